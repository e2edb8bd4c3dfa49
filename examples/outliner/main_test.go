package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/examples/outliner/internal/notes/notestest"
	"github.com/intently/intently/internal/testkit"
)

// start runs the program until the test ends, and returns its address.
func start(t *testing.T, dir string, env map[string]string) string {
	ctx, stop := context.WithCancel(context.Background())
	output, stdout := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		err := run(ctx, []string{"--notes", dir, "--addr", "127.0.0.1:0"}, func(name string) string { return env[name] }, stdout, t.Output())
		stdout.CloseWithError(err)
		ended <- err
	}()
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-ended)
	})
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	return strings.TrimSpace(line[strings.Index(line, "http://"):])
}

func body(t *testing.T) func(*http.Response, error) string {
	return func(res *http.Response, err error) string {
		require.NoError(t, err)
		defer res.Body.Close()
		data, err := io.ReadAll(res.Body)
		require.NoError(t, err)
		require.Equal(t, http.StatusOK, res.StatusCode, "%s", data)
		return string(data)
	}
}

func TestBadArguments(t *testing.T) {
	for args, want := range map[string]string{
		"--addr :0":        "set OUTLINER_PASSWORD",
		"--addr 0.0.0.0:0": "set OUTLINER_PASSWORD",
		"--addr 8081":      "missing port",
		"--notes main.go":  "opening the notes folder",
		"folder":           "name the folder with --notes",
	} {
		err := run(t.Context(), strings.Fields(args), func(string) string { return "" }, io.Discard, io.Discard)
		assert.ErrorContains(t, err, want, args)
	}
}

func TestKeysStayOnTheServer(t *testing.T) {
	key := "key-" + strings.Repeat("k", 24)
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer "+key, r.Header.Get("Authorization"))
		w.WriteHeader(http.StatusUnauthorized)
		_, _ = io.WriteString(w, `{"error":{"message":"Incorrect key: `+key+`"}}`)
	}))
	defer service.Close()
	url := start(t, t.TempDir(), map[string]string{
		"OPENAI_COMPATIBLE_API_KEY": key, "OPENAI_COMPATIBLE_BASE_URL": service.URL, "OPENAI_COMPATIBLE_MODEL": "small, large",
		"AZURE_OPENAI_API_KEY": key, // without an address
	})

	listed := body(t)(http.Get(url + "/api/providers"))
	assert.Contains(t, listed, `"providers":[{"name":"openai-compatible","label":"OpenAI-compatible server","models":["small","large"]}]`)
	assert.Contains(t, listed, "AZURE_OPENAI_API_KEY=… AZURE_OPENAI_BASE_URL=… AZURE_OPENAI_MODEL=…")
	answer := body(t)(http.Post(url+"/api/chat", "application/json", strings.NewReader(`{"text":"hello"}`)))
	assert.Contains(t, answer, "401")
	assert.NotContains(t, listed+answer, key)
}

func TestShutdownEndsOpenStreams(t *testing.T) {
	var stream io.ReadCloser
	t.Cleanup(func() { stream.Close() }) // after the program has ended
	res, err := http.Get(start(t, t.TempDir(), nil) + "/api/changes")
	require.NoError(t, err)
	stream = res.Body
	line, err := bufio.NewReader(stream).ReadString('\n')
	require.NoError(t, err)
	assert.Equal(t, "data: 0\n", line)
}

// The tiny model understands nothing, so this shows that a real server takes
// the prompt and the tools' schemas, and that a call, its result and an answer make the round.
func TestAgainstLlamaServer(t *testing.T) {
	llama := testkit.Llama(t)
	files := map[string]string{"Garden.md": "- Beans\n"}
	folder := notestest.Open(t, files)
	url := start(t, folder.Dir, map[string]string{"OPENAI_COMPATIBLE_BASE_URL": llama + "/v1", "OPENAI_COMPATIBLE_MODEL": "tiny"})

	lines := body(t)(http.Post(url+"/api/chat", "application/json", strings.NewReader(`{"text":"What is in @Garden?"}`)))
	t.Log(lines)
	var types []string
	for line := range strings.Lines(lines) {
		var event struct{ Type string }
		require.NoError(t, json.Unmarshal([]byte(line), &event))
		if event.Type != "view" {
			types = append(types, event.Type)
		}
	}
	assert.Regexp(t, `^intent call result( text)+ done$`, strings.Join(types, " "))
	assert.Contains(t, lines, `"access":"read"`)
	assert.Equal(t, files, folder.Files())
}
