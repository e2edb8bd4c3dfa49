package testkit_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/testkit"
)

func TestLlamaServesTheTinyModel(t *testing.T) {
	res, err := http.Get(testkit.Llama(t) + "/v1/models")
	require.NoError(t, err)
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	require.NoError(t, err)
	require.Contains(t, string(body), `"id":"tiny"`)
}
