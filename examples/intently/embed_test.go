package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/testkit"
)

func tinyModelDir(t *testing.T) string {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, testkit.TinyModel()))
	return dir
}

func TestEmbedAnswersEachLine(t *testing.T) {
	dir := tinyModelDir(t)
	status, out, errOut := runCommand(t, `{"text": "Ab"}`+"\n\n", "embed", "--json", "--model", dir)
	require.Zero(t, status, errOut)
	var tokens [][]int
	for line := range strings.Lines(out) {
		var e embedding
		require.NoError(t, json.Unmarshal([]byte(line), &e))
		assert.Len(t, e.Vector, 32)
		tokens = append(tokens, e.Tokens)
	}
	assert.Equal(t, [][]int{{1, 3, 6, 2}, {1, 2}}, tokens)

	_, out, _ = runCommand(t, "", "embed", "--model", dir, "ab")
	assert.Contains(t, out, "tokens  [1 3 6 2]\nvector  [")
}

func TestAModelIsAFolderOrAName(t *testing.T) {
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/acme/tiny/resolve/v2/config.json", r.URL.Path)
		http.NotFound(w, r)
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("HF_HUB_OFFLINE", "")
	t.Setenv("HF_HOME", t.TempDir())
	for source, want := range map[string]string{
		"":                                    "name a model",
		"acme/tiny@v2":                        "the hub has no such model",
		"./nowhere":                           "./nowhere: ",
		filepath.Join(t.TempDir(), "nowhere"): "nowhere: ",
	} {
		status, _, errOut := runCommand(t, "", "embed", "--model", source, "hello")
		assert.Equal(t, 1, status)
		assert.Contains(t, errOut, want)
	}
}

func TestProgressIsShownInTenths(t *testing.T) {
	var log strings.Builder
	show := progressOn(&log, "acme/tiny")
	show("empty.json", 0, 0)
	show("config.json", 0, 600)
	show("config.json", 600, 600)
	for _, done := range []int64{0, 1e6, 9e6, 10e6, 90e6} {
		show("model.safetensors", done, 90e6)
	}
	assert.Equal(t, "downloading empty.json of acme/tiny\ndownloading config.json of acme/tiny\ndownloading model.safetensors of acme/tiny\n"+
		"  9 of 90 MB\n  90 of 90 MB\n", log.String())
}
