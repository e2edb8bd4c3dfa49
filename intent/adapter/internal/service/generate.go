package service

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/intently/intently/intent/llm"
)

// A Generator sends a valid request through an SDK and emits the reply's text
// and thought. When the reader has had enough, its context ends.
type Generator func(ctx context.Context, req *llm.Request, emit func(llm.Chunk)) (End, error)

// End is what a Generator knows once the stream is over.
type End struct {
	Finish llm.Finish // empty if the service never said; FinishStop stands for FinishToolCalls too
	Calls  []llm.ToolCall
	Usage  llm.Usage
	Model  string
	Keep   any // if not nil, what Recall returns for this message
}

// localID starts the ID of a call that the service gave none.
const localID = "local_"

// RemoteID is the ID that the service gave a call, or "" if we made it up.
func RemoteID(id string) string {
	if strings.HasPrefix(id, localID) {
		return ""
	}
	return id
}

// Generate implements llm.Model with g.
func (c *Conn) Generate(ctx context.Context, req *llm.Request, g Generator) iter.Seq2[llm.Chunk, error] {
	return func(yield func(llm.Chunk, error) bool) {
		var (
			end              End
			text             strings.Builder
			stopped, outside bool
		)
		err := c.run(ctx, true, func(k *call) (err error) {
			if err := validate(req); err != nil {
				return &llm.Error{Kind: llm.KindBadRequest, Message: err.Error()}
			}
			defer func() {
				if !outside { // a panic in the caller's loop is the caller's
					err = cmp.Or(panicError(recover()), err)
				}
			}()
			end, err = g(k.ctx, req, func(chunk llm.Chunk) {
				if stopped || chunk.Text == "" && chunk.Thought == "" {
					return
				}
				text.WriteString(chunk.Text)
				outside = true
				stopped = !yield(chunk, nil)
				outside = false
				if stopped {
					k.cancel(nil)
				}
			})
			if err == nil && end.Finish == "" {
				return &llm.Error{Kind: llm.KindNetwork, Message: "the reply ended before it was finished"}
			}
			return err
		})
		switch {
		case stopped:
		case err != nil:
			yield(llm.Chunk{}, err)
		default:
			yield(c.lastChunk(end, text.String()), nil)
		}
	}
}

// panicError is needed because Gemini's SDK panics on JSON of an unexpected shape.
func panicError(recovered any) error {
	if recovered == nil {
		return nil
	}
	return fmt.Errorf("the answer could not be read: %v", recovered)
}

func (c *Conn) lastChunk(end End, text string) llm.Chunk {
	last := llm.Chunk{Finish: end.Finish, Usage: end.Usage, Model: cmp.Or(end.Model, c.model)}
	if end.Finish != llm.FinishStop {
		return last // the calls of a reply that was cut off must not run
	}
	seen := map[string]bool{}
	for _, call := range end.Calls {
		if call.ID == "" || seen[call.ID] {
			call.ID = localID + rand.Text()
		}
		seen[call.ID] = true
		call.Arguments = cmp.Or(strings.TrimSpace(call.Arguments), "{}")
		last.ToolCalls, last.Finish = append(last.ToolCalls, call), llm.FinishToolCalls
	}
	if end.Keep != nil {
		// What was decoded from JSON encodes again.
		value, _ := json.Marshal(kept{Version: 1, Of: digest(text, last.ToolCalls), Data: end.Keep})
		last.ProviderData = &llm.ProviderData{Provider: c.provider, Value: value}
	}
	return last
}

// kept is the form of llm.ProviderData.Value, which callers store.
type kept struct {
	Version int    `json:"version"`
	Of      string `json:"of"`
	Data    any    `json:"data"`
}

// Recall decodes into data what this provider asked to keep with m. It reports
// false if m has been edited since, as the kept data would undo the edit.
func (c *Conn) Recall(m llm.Message, data any) bool {
	k := kept{Data: data}
	return m.ProviderData != nil && m.ProviderData.Provider == c.provider &&
		json.Unmarshal(m.ProviderData.Value, &k) == nil && k.Version == 1 && k.Of == digest(m.Text, m.ToolCalls)
}

func digest(text string, calls []llm.ToolCall) string {
	h := sha256.New()
	fmt.Fprintf(h, "%d:%s", len(text), text)
	for _, c := range calls {
		for _, s := range []string{c.ID, c.Name, c.Arguments} {
			fmt.Fprintf(h, "%d:%s", len(s), s)
		}
	}
	return hex.EncodeToString(h.Sum(nil)[:12])
}

func validate(req *llm.Request) error {
	switch {
	case req == nil || len(req.Messages) == 0:
		return errors.New("the request has no messages")
	case req.MaxTokens < 0:
		return errors.New("MaxTokens is negative")
	case len(req.Schema) > 0 && !isObject(req.Schema):
		return errors.New("the Schema is not a JSON object")
	case req.ToolChoice != llm.ToolsAuto && req.ToolChoice != llm.ToolsRequired && req.ToolChoice != llm.ToolsNone:
		return fmt.Errorf("unknown ToolChoice %q", req.ToolChoice)
	}
	for i, t := range req.Tools {
		if t.Name == "" || len(t.Parameters) > 0 && !isObject(t.Parameters) {
			return fmt.Errorf("req.Tools[%d] needs a Name, and Parameters that are a JSON object", i)
		}
	}
	for i, m := range req.Messages {
		switch {
		case m.Role != llm.RoleUser && m.Role != llm.RoleAssistant && m.Role != llm.RoleTool:
			return fmt.Errorf("req.Messages[%d] has the unknown Role %q", i, m.Role)
		case m.Role != llm.RoleAssistant && len(m.ToolCalls) > 0,
			m.Role != llm.RoleTool && len(m.ToolResults) > 0,
			m.Role == llm.RoleTool && m.Text != "":
			return fmt.Errorf("req.Messages[%d] holds something that the Role %q can't carry", i, m.Role)
		}
	}
	return nil
}

func isObject(data []byte) bool {
	var fields map[string]json.RawMessage
	return json.Unmarshal(data, &fields) == nil && fields != nil
}

// Arguments are a past call's, as a JSON object. Services reject a conversation
// with anything else, even if their own model wrote it.
func Arguments(call llm.ToolCall) json.RawMessage {
	if !isObject([]byte(call.Arguments)) {
		return json.RawMessage("{}")
	}
	return json.RawMessage(call.Arguments)
}
