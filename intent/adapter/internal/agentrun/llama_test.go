package agentrun_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/adapter/openai"
	"github.com/intently/intently/intent/agent"
	"github.com/intently/intently/internal/testkit"
	"github.com/intently/intently/pack"
)

// The model understands nothing: offered a tool it calls it, and otherwise it
// says a word. So this proves the protocol and the gate, not good answers.
func TestAWholeConversationWithLlamaServer(t *testing.T) {
	model, err := openai.New(openai.Config{Service: openai.Compatible, Model: "tiny", BaseURL: testkit.Llama(t) + "/v1"})
	require.NoError(t, err)
	p, err := intent.New(intent.WithPacks(pack.Copilot()))
	require.NoError(t, err)

	var deleted []string
	var tools agent.Registry
	require.NoError(t, tools.Add(agent.NewTool(agent.Tool{
		Name: "delete_page", Effect: agent.Destroy, Dangerous: true,
		Schema: []byte(`{"type":"object","properties":{"page":{"type":"string","enum":["Drafts"]}},"required":["page"],"additionalProperties":false}`),
	}, func(_ context.Context, in struct{ Page string }) (string, error) {
		deleted = append(deleted, in.Page)
		return "deleted", nil
	})))
	var asked []string
	a, err := agent.New(p, &tools, agent.Options{Model: model, MaxTokens: 400, Approve: func(_ context.Context, call agent.Call) (bool, error) {
		asked = append(asked, call.Arguments)
		return true, nil
	}})
	require.NoError(t, err)

	var conv agent.Conversation
	say := func(text string) agent.State {
		var streamed strings.Builder
		var last agent.Step
		for step, err := range a.Run(t.Context(), &conv, agent.Request{Request: intent.Request{Text: text}}) {
			require.NoError(t, err)
			if last = step; step.Kind == agent.StepText {
				streamed.WriteString(step.Text)
			}
		}
		assert.Equal(t, agent.StepAnswer, last.Kind)
		assert.NotEmpty(t, last.Text)
		assert.True(t, strings.HasSuffix(streamed.String(), last.Text))
		return conv.State()
	}

	state := say("delete the Drafts page")
	assert.Equal(t, pack.AccessFull, state.Access)
	assert.Equal(t, 2, state.Iterations)
	assert.Positive(t, state.Usage.Total())
	assert.Equal(t, []string{`{"page":"Drafts"}`}, asked)
	assert.Equal(t, []string{"Drafts"}, deleted)

	state = say("which pages are left?")
	assert.Equal(t, pack.AccessRead, state.Access)
	assert.Len(t, deleted, 1)
	assert.Len(t, conv.Messages(), 6)
}
