package consult

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/intently/intently/intent/llm"
)

// An Answer names an intent that was offered, or None. Its values are still to
// be found in the sentence.
type Answer struct {
	Intent     string
	Confidence float64
	Values     []Value
	// Harmless and Requests answer Data.Unexplained. Harmless is nil if the LLM left it out.
	Harmless *bool
	Requests []string
}

// A Value is the words that the LLM gave for a slot.
type Value struct {
	Slot  string `json:"name"`
	Words string `json:"value"`
}

const (
	longestReply = 32 << 10
	mostValues   = 32
)

// Ask returns a model's reply. It stops reading one that outlasts ctx or grows
// without end, and keeps none of its thinking.
func Ask(ctx context.Context, model llm.Model, req *llm.Request) (llm.Reply, error) {
	return llm.Collect(func(yield func(llm.Chunk, error) bool) {
		size := 0
		for chunk, err := range model.Generate(ctx, req) {
			if size += len(chunk.Text); size > longestReply {
				chunk = llm.Chunk{Finish: llm.FinishLength}
			}
			if err == nil {
				err = ctx.Err()
			}
			chunk = llm.Chunk{Text: chunk.Text, Finish: chunk.Finish, Usage: chunk.Usage, Model: chunk.Model}
			empty := err == nil && chunk.Text == "" && chunk.Finish == "" && chunk.Model == "" && chunk.Usage == llm.Usage{}
			if !empty && !yield(chunk, err) || size > longestReply {
				return
			}
		}
	})
}

// Read returns the answer in a reply, or why it can't be used. The error quotes
// none of the reply, which may repeat the user's words.
func (q Question) Read(reply llm.Reply) (Answer, error) {
	if reply.Finish != llm.FinishStop {
		return Answer{}, fmt.Errorf("it ended with %q", reply.Finish)
	}
	var said struct {
		Intent     string          `json:"intent"`
		Confidence *float64        `json:"confidence"`
		Slots      json.RawMessage `json:"slots"`
		Harmless   json.RawMessage `json:"harmless"`
		Requests   json.RawMessage `json:"requests"`
	}
	if json.Unmarshal([]byte(unwrap(reply.Message.Text)), &said) != nil {
		return Answer{}, errors.New("it is not the JSON that was asked for")
	}
	if c := said.Confidence; c == nil || *c < 0 || *c > 1 {
		return Answer{}, errors.New("it has no confidence from 0 to 1")
	}
	ids := q.answers()
	if !slices.Contains(ids, said.Intent) {
		// Some models change the case of a listed value.
		if ids = slices.DeleteFunc(ids, func(id string) bool { return !strings.EqualFold(id, said.Intent) }); len(ids) != 1 {
			return Answer{}, errors.New("it names no intent that was offered")
		}
		said.Intent = ids[0]
	}
	// A value of the wrong shape costs only itself: Unmarshal goes on past it.
	var values []Value
	_ = json.Unmarshal(said.Slots, &values)
	values = slices.DeleteFunc(values, func(v Value) bool { return v.Slot == "" || v.Words == "" })
	answer := Answer{Intent: said.Intent, Confidence: *said.Confidence, Values: slices.Clone(values[:min(len(values), mostValues)])}
	if len(q.Data.Unexplained) > 0 {
		_ = json.Unmarshal(said.Harmless, &answer.Harmless)
		_ = json.Unmarshal(said.Requests, &answer.Requests)
	}
	return answer, nil
}

// unwrap takes JSON out of a code fence, and from behind the thinking that some
// local servers leave in the text.
func unwrap(s string) string {
	const fence = "```"
	if s = strings.TrimSpace(s); strings.HasPrefix(s, "<think>") {
		_, s, _ = strings.Cut(s, "</think>")
		s = strings.TrimSpace(s)
	}
	first, last := strings.Index(s, fence), strings.LastIndex(s, fence)
	if strings.HasPrefix(s, "{") || last < first+len(fence) {
		return s
	}
	return strings.TrimLeft(s[first+len(fence):last], "jsonJSON")
}
