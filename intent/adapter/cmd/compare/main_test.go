package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// mock serves Chat Completions on loopback. To the right key it always answers with one intent.
func mock(t *testing.T, id string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer sesame" {
			http.Error(w, `{"error": {"message": "wrong key"}}`, http.StatusUnauthorized)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, `data: {"model": "m", "choices": [{"index": 0, "delta": {"content": %q}, "finish_reason": "stop"}], `+
			`"usage": {"prompt_tokens": 100, "completion_tokens": 7}}`+"\n\ndata: [DONE]\n\n", `{"intent": "`+id+`", "confidence": 0.95, "slots": []}`)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

func compare(t *testing.T, args ...string) (status int, out, errs string) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("garden.yaml", []byte(`{id: garden, lenient: true, intents: [
  {id: water, patterns: [{type: template, value: hose the roses}]}, {id: mow, patterns: [{type: template, value: cut the grass}]}]}`), 0o600))
	require.NoError(t, os.WriteFile("cases.csv", []byte("text,intent\nhose the roses,water\nquench my beans,water\n"), 0o600))
	var o, e strings.Builder
	getenv := func(name string) string { return map[string]string{"OPENAI_COMPATIBLE_API_KEY": "sesame"}[name] }
	status = run(t.Context(), append([]string{"--pack", "garden.yaml"}, args...), getenv, &o, &e)
	return status, o.String(), e.String()
}

func TestModesAndProvidersSideBySide(t *testing.T) {
	status, out, errs := compare(t, "--llm", "openai-compatible:wise:8b@"+mock(t, "water"), "--llm", "openai-compatible:rash@"+mock(t, "mow"), "cases.csv")
	assert.Zero(t, status, errs)
	for _, want := range []string{
		`local +50.0% +0.0% +50.0% +0.0% +0 +0 +0 `,
		`hybrid +openai-compatible:wise:8b +100.0% +0.0% +100.0% +50.0% +100 +7 +0 +[\d.]+ ms`,
		`llm +openai-compatible:wise:8b +100.0% +0.0% +100.0% +100.0% +200 +14 +0 `,
		`hybrid +openai-compatible:rash +50.0% +50.0% +50.0% +50.0% `,
	} {
		assert.Regexp(t, want, out)
	}
}

func TestAFailingProviderIsNotMistakenForAWeakOne(t *testing.T) {
	status, out, errs := compare(t, "--json", "--llm", "lmstudio:m@"+mock(t, "water"), "cases.csv")
	assert.Equal(t, 1, status)
	assert.Regexp(t, `lmstudio:m in hybrid mode: the local answer stood in for 1 .*wrong key`, errs)
	var rows []row
	require.NoError(t, json.Unmarshal([]byte(out), &rows))
	require.Len(t, rows, 3)
	assert.Equal(t, 2, rows[2].Failures)
}

func TestBadUsage(t *testing.T) {
	for args, want := range map[string]string{
		"": "Usage:", "--llm nobody:m cases.csv": "unknown provider", "--pack absent.yaml cases.csv": "absent.yaml",
		"--now noon cases.csv": "-now", "absent.csv": "absent.csv",
	} {
		status, out, errs := compare(t, strings.Fields(args)...)
		assert.NotZero(t, status)
		assert.Empty(t, out)
		assert.Contains(t, errs, want)
	}
}
