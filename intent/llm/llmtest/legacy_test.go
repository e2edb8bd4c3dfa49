package llmtest_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/agent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/intent/llm/llmtest"
	"github.com/intently/intently/pack"
)

// The first release recorded this file, with its own Processor and agent.
const firstRelease = "testdata/v1-library.jsonl"

func TestTheFirstReleasesQuestionsReplayWhateverThePromptIsNow(t *testing.T) {
	packs, err := pack.Load("../../testdata/cinema.yaml")
	require.NoError(t, err)
	answered := func(model llm.Model, prompt string, req intent.Request) bool {
		p, err := intent.New(intent.WithPacks(packs...), intent.WithLLM(model, intent.LLMOptions{Budget: time.Minute, Prompt: prompt}))
		require.NoError(t, err)
		res, err := p.Classify(t.Context(), req)
		require.NoError(t, err)
		return res.Metadata.Method == intent.MethodHybrid && res.Intent == "query.schedule"
	}
	said := intent.Request{Text: "I fancy Blue Velvet"}
	old, err := llmtest.Replay(firstRelease)
	require.NoError(t, err)
	assert.True(t, answered(old, "", said))
	assert.True(t, answered(old, "Choose.", said))
	assert.False(t, answered(old, "", intent.Request{Text: "I fancy Green Velvet"}))
	assert.False(t, answered(old, "", intent.Request{Text: said.Text, Locale: "en-GB"}))

	path := write(t, "")
	recorder, err := llmtest.Record(path, old)
	require.NoError(t, err)
	require.True(t, answered(recorder, "Choose.", said))
	recent, err := llmtest.Replay(path)
	require.NoError(t, err)
	assert.True(t, answered(recent, "Choose.", said))
	assert.False(t, answered(recent, "Pick one.", said), "what is recorded now is found by its whole content")
}

func TestTheFirstReleasesAgentRunsReplay(t *testing.T) {
	type upload struct {
		Name string `json:"name"`
		Data []byte `json:"data,omitempty"`
	}
	var tools agent.Registry
	require.NoError(t, tools.Add(agent.NewTool(agent.Tool{Name: "upload", Effect: agent.Write}, func(context.Context, upload) (string, error) { return "", nil })))
	model, err := llmtest.Replay(firstRelease)
	require.NoError(t, err)
	p, err := intent.New(intent.WithPacks(pack.Copilot()))
	require.NoError(t, err)
	a, err := agent.New(p, &tools, agent.Options{Model: model})
	require.NoError(t, err)
	var last agent.Step
	for step, err := range a.Run(t.Context(), nil, agent.Request{Request: intent.Request{Text: "create a page"}}) {
		require.NoError(t, err)
		last = step
	}
	assert.Equal(t, "Hello.", last.Text)
}
