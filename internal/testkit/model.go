package testkit

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/pretrained"
	"github.com/intently/intently/internal/hub"
)

// ModelName is the pretrained model that tests use.
const ModelName = "sentence-transformers/all-MiniLM-L6-v2"

// Model loads ModelName, as ModelFiles finds it.
func Model(t testing.TB) *pretrained.Model {
	t.Helper()
	model, err := pretrained.LoadFS(ModelFiles(t, ModelName))
	require.NoError(t, err)
	return model
}

// ModelFiles returns a model in the Hugging Face cache. If it isn't there, the
// test is skipped, unless CI=true: then it is downloaded.
func ModelFiles(t testing.TB, name string) fs.FS {
	t.Helper()
	var options hub.Options
	if os.Getenv("CI") != "true" {
		options.Client = &http.Client{Transport: noNetwork{}}
	}
	files, err := hub.Open(context.Background(), name, options)
	require.NoError(t, err)
	if _, err := fs.Stat(files, "model.safetensors"); err != nil && options.Client != nil {
		t.Skipf("%s is not downloaded; \"intently embed --model %[1]s hello\" fetches it", name)
	}
	return files
}

type noNetwork struct{}

func (noNetwork) RoundTrip(*http.Request) (*http.Response, error) {
	return nil, errors.New("tests download only in CI")
}
