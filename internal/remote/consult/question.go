// Package consult words the question that a Processor puts to an LLM, and reads
// the answer without trusting it.
package consult

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/template"

	"github.com/intently/intently/intent/llm"
)

// None is the answer "none of these".
const None = "unknown"

// A Question has nothing in it that is still to be redacted.
type Question struct {
	Intents []Intent
	// Exhaustive is true if Intents are all that the sentence could have.
	Exhaustive bool
	Data       Data
}

// AboutAnExample returns a question with the same intents and nothing of the user's.
// Its sentence is the first intent's own, so a model of any use can answer it.
func (q Question) AboutAnExample() Question {
	first := q.Intents[0]
	sentence := cmp.Or(first.Description, first.ID)
	if len(first.Examples) > 0 {
		sentence = first.Examples[0]
	}
	return Question{Intents: q.Intents, Exhaustive: q.Exhaustive, Data: Data{Sentence: sentence}}
}

// An Intent is one on the shortlist. Callers' templates name its fields.
type Intent struct {
	ID, Description string
	Hints, Examples []string
	Slots           []Slot
}

// A Slot is one that the LLM may fill. Callers' templates name its fields.
type Slot struct{ Name, Type string }

// Data is all that comes from the user. It goes as JSON in a message of its
// own, so that no word of it can pass for an instruction's, under any template.
type Data struct {
	Locale    string    `json:"locale,omitempty"`
	Workspace Workspace `json:"workspace,omitzero"`
	Turns     []Turn    `json:"earlierTurns,omitempty"`
	Sentence  string    `json:"sentence"`
	// Unexplained has the words of the sentence that its local reading has no place for.
	Unexplained []string `json:"unexplained,omitempty"`
}

// A Workspace is what the user is looking at.
type Workspace struct {
	ActiveFile    string   `json:"activeFile,omitempty"`
	Language      string   `json:"language,omitempty"`
	Branch        string   `json:"branch,omitempty"`
	OpenFiles     []string `json:"openFiles,omitempty"`
	RecentSymbols []string `json:"recentSymbols,omitempty"`
	Selection     string   `json:"selection,omitempty"`
}

// A Turn is an earlier sentence of the same user.
type Turn struct {
	Sentence string `json:"sentence"`
	Intent   string `json:"intent"`
	Status   string `json:"status"`
}

// A Prompt makes a Question's system prompt.
type Prompt struct{ template *template.Template }

type promptData struct{ Intents []Intent }

// NewPrompt parses a template and tries it, so that a misspelt field is found now.
func NewPrompt(source string) (Prompt, error) {
	t, err := template.New("Prompt").Parse(source)
	if err != nil {
		return Prompt{}, err
	}
	full := Intent{"id", "description", []string{"hint"}, []string{"example"}, []Slot{{"name", "type"}}}
	return Prompt{t}, t.Execute(io.Discard, promptData{[]Intent{full}})
}

// Request returns what is sent for a question. Equal questions give equal requests.
func (p Prompt) Request(q Question, maxTokens int) (*llm.Request, error) {
	var system strings.Builder
	if err := p.template.Execute(&system, promptData{q.Intents}); err != nil {
		return nil, fmt.Errorf("the prompt could not be written: %w", err)
	}
	if len(q.Data.Unexplained) > 0 {
		system.WriteString(aboutUnexplained)
	}
	return &llm.Request{System: system.String(), Messages: []llm.Message{{Role: llm.RoleUser, Text: encode(q.Data)}},
		Schema: q.schema(), MaxTokens: maxTokens}, nil
}

// aboutUnexplained follows any prompt, and only in a question that has such words.
const aboutUnexplained = `

# Unexplained words
The JSON also has "unexplained": words of the sentence that the likeliest intent has no place for. Add two fields to your reply:
- "harmless": true only if doing your intent now, with your slots, is all that the sentence asks for. A time, a repetition, a condition, another object or another doer is not harmless.
- "requests": if the sentence makes several requests, the words of each, in order and letter for letter. Otherwise [].
`

// encode is for values made of strings, which always have JSON.
func encode(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

// Confidences are listed because bounds aren't portable, and a small model
// without them answers 95.
const schema = `{"type":"object","properties":{"intent":%s,` +
	`"confidence":{"type":"number","enum":[0.1,0.3,0.5,0.6,0.7,0.8,0.9,0.95,0.99]},` +
	`"slots":{"type":"array","items":{"type":"object","properties":{"name":{"type":"string"},"value":{"type":"string"}},` +
	`"required":["name","value"],"additionalProperties":false}}%s},` +
	`"required":["intent","confidence","slots"%s],"additionalProperties":false}`

// schema lists the intents only if they don't change with each sentence: some
// services take longer than the whole budget to compile a schema that is new.
func (q Question) schema() json.RawMessage {
	const longestEnum = 50
	properties, required := "", ""
	if len(q.Data.Unexplained) > 0 {
		properties, required = `,"harmless":{"type":"boolean"},"requests":{"type":"array","items":{"type":"string"}}`, `,"harmless","requests"`
	}
	if !q.Exhaustive || len(q.Intents) > longestEnum {
		return fmt.Appendf(nil, schema, `{"type":"string"}`, properties, required)
	}
	ids := q.answers()
	slices.Sort(ids)
	return fmt.Appendf(nil, schema, `{"type":"string","enum":`+encode(ids)+`}`, properties, required)
}

// answers returns the intents that an answer may name.
func (q Question) answers() []string {
	ids := []string{None}
	for _, in := range q.Intents {
		ids = append(ids, in.ID)
	}
	return ids
}
