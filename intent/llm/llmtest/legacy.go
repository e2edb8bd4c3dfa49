package llmtest

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/intently/intently/intent/llm"
)

// wording numbers the ways in which this library has worded its own requests. An
// exchange without the number was recorded by the first release. Since then a
// Processor picks and orders its prompt's intents and examples differently, and an
// agent infers another schema for bytes. Such an exchange is found without those parts.
const wording = 1

// bytesAsIntegers is in the requestKey of a tool whose schema has changed.
const bytesAsIntegers = `"items":{"maximum":255,"minimum":0,"type":"integer"}`

// outdated reports whether the library may now word a recorded request differently.
func (e exchange) outdated(key string) bool {
	_, isQuestion := questionOf(e.Request)
	return e.Wording < wording && (isQuestion || strings.Contains(key, bytesAsIntegers))
}

// legacyKey is a key of the parts of a request that no release words differently.
// It is never that of a whole request.
func legacyKey(req *llm.Request) string {
	stable := *req
	if text, ok := questionOf(req); ok {
		stable = llm.Request{Messages: []llm.Message{{Text: text}}}
	}
	stable.Tools = slices.Clone(stable.Tools)
	for i := range stable.Tools {
		stable.Tools[i].Parameters = nil
	}
	key, _ := requestKey(&stable) // the whole request had one
	return "legacy " + key
}

// questionOf returns the user's sentence and its context, if req is a Processor's.
func questionOf(req *llm.Request) (string, bool) {
	var data struct {
		Sentence                        string
		Locale, Workspace, EarlierTurns any
	}
	if len(req.Schema) == 0 || len(req.Messages) != 1 || json.Unmarshal([]byte(req.Messages[0].Text), &data) != nil {
		return "", false
	}
	text, _ := json.Marshal(data) // it came from JSON
	return string(text), data.Sentence != ""
}
