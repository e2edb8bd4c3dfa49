package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAConversation(t *testing.T) {
	s := start(t, nil, "--pack", packFile(t))
	const history = "/api/sessions/hall/history"
	assert.Equal(t, "door.open", s.do(classify, `{"text": "open a door", "session": "hall"}`).get("intentId"))
	assert.JSONEq(t, `{"turns": []}`, s.do("GET "+history, "").body, "classify has no side effects")

	status := func(body, user string) any { return s.do(turn, body, "X-User-Id", user).get("status") }
	assert.Equal(t, "needs_slot", status(say("open a door"), "a"))
	assert.Equal(t, "needs_confirmation", status(say("cellar"), "a"))
	assert.Equal(t, "unknown", status(`{"text": "yes", "user": "a"}`, "b"), "the body can't name the user")
	assert.Equal(t, "executed", status(`{"text": "yes", "now": "2999-01-01T00:00:00Z", "session": "other"}`, "a"), "nor the time or the session")
	assert.Len(t, s.do("GET "+history, "").get("turns"), 4)

	require.Equal(t, "needs_confirmation", status(say("open the garden door"), "a"))
	assert.Equal(t, http.StatusNoContent, s.do("DELETE "+history, "").status)
	assert.Empty(t, s.do("GET "+history, "").get("turns"))
	assert.Equal(t, "unknown", status(say("yes"), "a"))
	assert.NotContains(t, s.logged(), "hall")
}

func TestATurnCanBeRetried(t *testing.T) {
	s := start(t, nil, "--pack", packFile(t))
	first := s.do(turn, `{"text": "open the shed door", "values": {"door": ["shed"]}}`).get("question")
	second := s.do(turn, `{"text": "open a door", "defaults": {"door": "garden"}}`).get("question")
	yes := func(question any) string { return fmt.Sprintf(`{"text": "yes", "answers": %q}`, question) }
	assert.Equal(t, second, s.do(turn, yes(first)).get("question"), "a yes to the earlier question does nothing")

	assert.Nil(t, s.do(turn, yes(second), "Idempotency-Key", `"k1"`).get("replayed"))
	again := s.do(turn, `{"text": "yes", "id": "k1"}`)
	assert.Equal(t, []any{"executed", true}, []any{again.get("status"), again.get("replayed")})

	reused := s.do(turn, say("ring the bell"), "Idempotency-Key", "k1")
	assert.Equal(t, []any{422, "REQUEST_ID_REUSED"}, []any{reused.status, reused.get("error", "code")})
	assert.Equal(t, 400, s.do(turn, `{"text": "yes", "id": "k2"}`, "Idempotency-Key", "k3").status)
}

func TestASentenceHasSeveralRequestsOnlyIfTheFlagSaysSo(t *testing.T) {
	const both = "ring the bell and open the garden door"
	assert.Nil(t, start(t, nil, "--pack", packFile(t)).do(turn, say(both)).get("rest"))
	reply := start(t, nil, "--pack", packFile(t), "--max-requests", "2").do(turn, say(both))
	assert.Equal(t, "executed", reply.get("status"))
	assert.Len(t, reply.get("rest"), 1)
}

func TestRequestsBeyondTheLimitAreRefusedAtOnce(t *testing.T) {
	asked, release := make(chan struct{}), make(chan struct{})
	llm := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked <- struct{}{}
		<-release
		w.WriteHeader(http.StatusBadRequest)
	}))
	defer llm.Close()
	s := start(t, nil, "--pack", packFile(t), "--max-in-flight", "1", "--llm", "ollama", "--llm-model", "m", "--llm-url", llm.URL, "--llm-budget", "1m")
	var slow sync.WaitGroup
	slow.Go(func() { _, _ = s.send(classify, say("make some noise out front")) })
	<-asked

	refused := s.do(turn, say("ring the bell"))
	assert.Equal(t, []any{503, "1", "OVERLOADED"}, []any{refused.status, refused.header.Get("Retry-After"), refused.get("error", "code")})
	assert.Equal(t, 200, s.do("GET /healthz", "").status)
	close(release)
	slow.Wait()
	assert.Equal(t, 200, s.do(turn, say("ring the bell")).status)
}

func TestValuesAndVectors(t *testing.T) {
	s := start(t, nil, "--pack", packFile(t), "--workspace", ".")
	found := s.do("POST /api/entities/extract", `{"text": "config.go tomorrow", "now": "2026-05-06T23:30:00Z", "timeZone": "Asia/Seoul"}`).body
	assert.Contains(t, found, `"start":"2026-05-08T00:00:00+09:00"`)
	assert.Contains(t, found, `"normalizedValue":"config.go"`)
	assert.Equal(t, "delete", s.do("POST /api/intentions/encode", say("purge stale shipments")).get("action"))
}

func TestIntentsAreListedWithWhatEveryPackSaysOfThem(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"a.yaml": `{id: a, locale: en, entities: [{name: tree, values: [fig]}], examples: [{transcript: lop the fig, expectedIntent: prune}], intents: [
			{id: prune, patterns: [{type: template, value: "prune the {tree}"}, {type: regex, value: "trim (?<part>.+)"}]}, {id: unknown, examples: [nice day]}]}`,
		"b.yaml": `{id: b, locale: de, entities: [{name: tree, values: [oak]}], intents: [
			{id: prune, description: Prune, examples: ["schneide mit der [Schere](tool)"], slots: [{name: when, type: Date, required: true}]}]}`,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(strings.ReplaceAll(content, "\t", " ")), 0o600))
	}
	assert.JSONEq(t, `{"locales": ["en", "de"], "entities": {"tree": ["fig", "oak"]}, "intents": [{"id": "prune", "description": "Prune",
		"slots": [{"name": "tree", "type": "tree"}, {"name": "part", "type": "Text"}, {"name": "when", "type": "Date", "required": true}, {"name": "tool", "type": "Text"}],
		"patterns": [{"type": "template", "value": "prune the {tree}"}, {"type": "regex", "value": "trim (?<part>.+)"}],
		"examples": ["schneide mit der Schere", "lop the fig"]}]}`, start(t, nil, "--pack", dir).do("GET /api/intents", "").body)
}

func TestErrorsAreJSONWithACode(t *testing.T) {
	s := start(t, nil, "--pack", packFile(t), "--max-text", "50")
	for _, c := range []struct {
		request, body string
		status        int
		code, message string
	}{
		{classify, say(" "), 400, "TRANSCRIPT_EMPTY", "blank"},
		{"POST /api/entities/extract", "{}", 400, "TRANSCRIPT_EMPTY", "blank"},
		{turn, say(strings.Repeat("a", 51)), 413, "TRANSCRIPT_TOO_LONG", "the limit is 50"},
		{"POST /api/intentions/encode", say(strings.Repeat("a", 51)), 413, "TRANSCRIPT_TOO_LONG", "the limit is 50"},
		{classify, strings.Repeat(" ", 50_000), 413, "TRANSCRIPT_TOO_LONG", "the body"},
		{classify, "hello", 400, "UNKNOWN", "not a JSON request"},
		{classify, `{"text": 5}`, 400, "UNKNOWN", "text: a JSON number"},
		{classify, `{"text": "a", "now": "noon"}`, 400, "UNKNOWN", "RFC 3339"},
		{classify, `{"text": "a", "now": "9999-12-31T23:00:00Z"}`, 400, "UNKNOWN", "out of range"},
		{classify, `{"text": "a", "timeZone": "Mars"}`, 400, "UNKNOWN", "Europe/Paris"},
		{"POST /api/sessions/" + strings.Repeat("s", 257) + "/turns", say("a"), 400, "UNKNOWN", "the session's id"},
		{"GET /api/intents/classify", "", 405, "UNKNOWN", "Allow"},
		{"GET /nowhere", "", 404, "UNKNOWN", "/openapi.json"},
	} {
		a := s.do(c.request, c.body)
		assert.Equal(t, c.status, a.status, c.message)
		assert.Equal(t, "application/json", a.header.Get("Content-Type"))
		assert.Equal(t, c.code, a.get("error", "code"))
		assert.Contains(t, a.get("error", "message"), c.message)
	}
	assert.Equal(t, 400, s.do(turn, say("a"), "X-User-Id", "a", "X-User-Id", "b").status)
}

func TestWithoutATokenOtherSitesAreRefused(t *testing.T) {
	s := start(t, nil, "--pack", packFile(t))
	assert.Equal(t, 403, s.do(turn, say("ring the bell"), "Host", "rebound.example").status)
	assert.Equal(t, 403, s.do(turn, say("ring the bell"), "Origin", "https://other.example").status)
	assert.Equal(t, 200, s.do(turn, say("ring the bell"), "Origin", s.url).status)
}

func TestATokenIsDemanded(t *testing.T) {
	token := strings.Repeat("t", 20)
	s := start(t, map[string]string{tokenVariable: token}, "--pack", packFile(t))
	for _, header := range []string{"", "Bearer", "Bearer " + token[1:], "Basic " + token} {
		a := s.do("GET /api/sessions/hall/history", "", "Authorization", header)
		assert.Equal(t, 401, a.status)
		assert.Equal(t, "NOT_AUTHORIZED", a.get("error", "code"))
	}
	assert.Equal(t, 200, s.do(turn, say("ring the bell"), "Authorization", "Bearer "+token, "Host", "intents.example").status)
	assert.Equal(t, 200, s.do("GET /healthz", "").status)
	assert.NotContains(t, s.logged(), token[1:])
}

// closed forbids the fields that a schema doesn't list.
func closed(node any) {
	if object, ok := node.(map[string]any); ok {
		if object["type"] == "object" && object["properties"] != nil {
			object["additionalProperties"] = false
		}
		for _, child := range object {
			closed(child)
		}
	}
}

func TestTheAnswersAreThoseOfTheOpenAPIDocument(t *testing.T) {
	s := start(t, nil, "--pack", packFile(t), "--pack", "editor", "--workspace", ".", "--max-requests", "3")
	document := s.do("GET /openapi.json", "")
	document.body = strings.ReplaceAll(document.body, "#/components/schemas/", "#/$defs/")
	schemas := document.get("components", "schemas")
	closed(schemas)
	untried := map[string]bool{}
	for route, item := range document.get("paths").(map[string]any) {
		for method := range item.(map[string]any) {
			if method != "parameters" {
				untried[strings.ToUpper(method)+" "+route] = true
			}
		}
	}

	const turns = "POST /api/sessions/{id}/turns"
	for _, c := range [][2]string{
		{classify, say("um, open the cellar door tomorrow")}, {classify, say("purple")}, {classify, say("")}, {classify, say(strings.Repeat("a", 5000))},
		{classify, say("don't delete nothing.go")}, {turns, say("open a door")}, {turns, say("garden")}, {turns, say("yes")},
		{turns, say("open api.go")}, {turns, say("open packs")}, {turns, "?"},
		{classify, say("hello there, ring the bell at noon and open the garden door")},
		{turns, say("open a door")}, {turns, `{"text": "ring the bell", "id": "1"}`}, {turns, `{"text": "ring the bell", "id": "1"}`}, {turns, `{"text": "no", "id": "1"}`},
		{"GET /api/sessions/{id}/history"}, {"DELETE /api/sessions/{id}/history"},
		{"POST /api/entities/extract", say("3 python files in main.go line 4 for an hour on Friday")},
		{"POST /api/intentions/encode", say("chase late invoices of big customers")}, {"POST /api/intentions/encode", say("purple")},
		{classify, say("good morning, ring the bell and open the garden door, then disarm the alarm")},
		{turns, say("ring the bell and open the garden door")},
		{"GET /api/intents"}, {"GET /api/packs"}, {"GET /healthz"}, {"GET /readyz"},
	} {
		delete(untried, c[0])
		a := s.do(strings.Replace(c[0], "{id}", "hall", 1), c[1])
		method, route, _ := strings.Cut(c[0], " ")
		path := []string{"paths", route, strings.ToLower(method), "responses", strconv.Itoa(a.status)}
		require.NotNil(t, document.get(path...), "%s answered %d", c[0], a.status)
		if ref, ok := document.get(append(path, "$ref")...).(string); ok {
			path = strings.Split(ref, "/")[1:]
		}
		ref := document.get(append(path, "content", "application/json", "schema", "$ref")...)
		if ref == nil {
			assert.Empty(t, a.body, c[0])
			continue
		}
		data, err := json.Marshal(map[string]any{"$ref": ref, "$defs": schemas})
		require.NoError(t, err)
		var schema jsonschema.Schema
		require.NoError(t, json.Unmarshal(data, &schema))
		resolved, err := schema.Resolve(nil)
		require.NoError(t, err)
		assert.NoError(t, resolved.Validate(a.get()), "%s: %s", c[0], a.body)
	}
	assert.Empty(t, untried)
}
