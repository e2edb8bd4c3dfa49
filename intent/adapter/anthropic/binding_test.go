package anthropic_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/adapter/anthropic"
	"github.com/intently/intently/intent/adapter/internal/fixture"
	"github.com/intently/intently/intent/agent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/pack"
)

// bindThinking plays a model that signs its thinking with all that came before it. It
// refuses a block behind another prefix, and a tool's result without the call's thinking.
func bindThinking(w http.ResponseWriter, r *http.Request) {
	var req struct {
		System, Tools any
		Messages      []struct{ Content []map[string]any }
	}
	_ = json.NewDecoder(r.Body).Decode(&req) // the SDK wrote it
	signature := func(n int) string {
		return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, req.System, req.Tools, req.Messages[:n])))
	}
	n := len(req.Messages)
	inLoop := req.Messages[n-1].Content[0]["type"] == "tool_result"
	for i, m := range req.Messages {
		thinks := m.Content[0]["type"] == "thinking"
		if thinks && m.Content[0]["signature"] != signature(i) || !thinks && inLoop && i == n-2 {
			fixture.JSON(http.StatusBadRequest, `{"error":{"type":"invalid_request_error","message":"the thinking is missing, or of another conversation"}}`)(w, r)
			return
		}
	}
	thinking := start(0, `{"type":"thinking","thinking":"Hm.","signature":"`+signature(n)+`"}`)
	if inLoop {
		fixture.Stream(thinking, start(1, `{"type":"text","text":"It is on."}`), finish("end_turn"))(w, r)
	} else {
		fixture.Stream(thinking, start(1, fmt.Sprintf(`{"type":"tool_use","id":"c%d","name":"look","input":{}}`, n)), finish("tool_use"))(w, r)
	}
}

type readOnly struct{}

func (readOnly) Classify(context.Context, intent.Request) (*intent.Result, error) {
	return &intent.Result{Access: pack.AccessRead}, nil
}

func TestThinkingGoesBackOnlyBehindItsOwnPrefix(t *testing.T) {
	var tools agent.Registry
	lamp := func(context.Context, struct{}) (string, error) { return "on", nil }
	require.NoError(t, tools.Add(agent.NewTool(agent.Tool{Name: "look", Effect: agent.Read}, lamp), agent.NewTool(agent.Tool{Name: "add", Effect: agent.Write}, lamp)))
	for name, tt := range map[string]struct {
		runs        []agent.Request
		maxMessages int
		blocks      int // in the last request
	}{
		"nothing changes":      {runs: []agent.Request{{}, {}}, blocks: 3},
		"the access changes":   {runs: []agent.Request{{}, {Grant: pack.AccessWrite}}, blocks: 1},
		"and changes back":     {runs: []agent.Request{{}, {Grant: pack.AccessWrite}, {}, {}}, blocks: 5},
		"an attachment goes":   {runs: []agent.Request{{Attachments: make([]agent.Attachment, 1)}, {}}, blocks: 1},
		"old runs are trimmed": {runs: []agent.Request{{}, {}, {}}, maxMessages: 4, blocks: 1},
	} {
		t.Run(name, func(t *testing.T) {
			server := fixture.Serve(t, bindThinking)
			m, err := anthropic.New(anthropic.Config{Model: "m", BaseURL: server.URL})
			require.NoError(t, err)
			a, err := agent.New(readOnly{}, &tools, agent.Options{Model: m, MaxMessages: tt.maxMessages})
			require.NoError(t, err)
			var conv agent.Conversation
			for _, req := range tt.runs {
				req.Text = "is the lamp on?"
				for _, err := range a.Run(t.Context(), &conv, req) {
					require.NoError(t, err)
				}
				stored, err := json.Marshal(&conv)
				require.NoError(t, err)
				require.NoError(t, json.Unmarshal(stored, &conv))
			}
			assert.Equal(t, tt.blocks, strings.Count(server.Last().Body, `"signature"`))
		})
	}
}

func TestThinkingThatWasStoredWithoutItsPrefixStaysBehind(t *testing.T) {
	server := fixture.Serve(t, bindThinking)
	m, err := anthropic.New(anthropic.Config{Model: "m", BaseURL: server.URL})
	require.NoError(t, err)
	req := fixture.WithTool()
	reply := fixture.Generate(t, m, req)
	data := reply.Message.ProviderData
	data.Value = json.RawMessage(strings.Replace(string(data.Value), `"prefix"`, `"unknown"`, 1))

	req = fixture.Continue(t, req, reply)
	req.System, req.Messages = "Be brief.", append(req.Messages, llm.Message{Role: llm.RoleUser, Text: "and the attic"})
	fixture.Generate(t, m, req)
	assert.Contains(t, server.Last().Body, `"tool_use"`)
}
