package provider_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/adapter/internal/fixture"
	"github.com/intently/intently/intent/adapter/provider"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/testkit"
)

func TestAgainstLlamaServer(t *testing.T) {
	cfg := provider.Config{Model: "tiny", BaseURL: testkit.Llama(t) + "/v1"}
	rooms := []string{"hall", "attic"}

	// The three names reach /v1/chat/completions, /v1/responses and /v1/messages.
	for _, name := range []string{"openai-compatible", "openai", "anthropic"} {
		t.Run("a streamed tool loop through "+name, func(t *testing.T) {
			m := route{provider: name}.model(t, cfg)
			req := fixture.WithTool()
			req.System, req.MaxTokens = "Be brief.", 400
			reply := fixture.Generate(t, m, req)
			require.Equal(t, llm.FinishToolCalls, reply.Finish)
			require.Len(t, reply.Message.ToolCalls, 1)
			call := reply.Message.ToolCalls[0]
			assert.Equal(t, "light", call.Name)
			var args struct{ Room string }
			require.NoError(t, json.Unmarshal([]byte(call.Arguments), &args))
			assert.Contains(t, rooms, args.Room)
			assert.Positive(t, reply.Usage.InputTokens)
			assert.Positive(t, reply.Usage.OutputTokens)

			last := fixture.Generate(t, m, fixture.Continue(t, req, reply))
			assert.Equal(t, llm.FinishStop, last.Finish)
			assert.NotEmpty(t, last.Message.Text)
			assert.Greater(t, last.Usage.InputTokens, reply.Usage.InputTokens)
			assert.Equal(t, "tiny", last.Model)
		})
	}

	for _, name := range []string{"openai-compatible", "openai", "ollama", "lmstudio"} {
		t.Run("structured output through "+name, func(t *testing.T) {
			m, req := route{provider: name}.model(t, cfg), fixture.Structured()
			reply := fixture.Generate(t, m, req)
			assert.Equal(t, llm.FinishStop, reply.Finish)
			var answer struct{ Room string }
			require.NoError(t, json.Unmarshal([]byte(reply.Message.Text), &answer))
			assert.Contains(t, rooms, answer.Room)

			req.MaxTokens = 3
			assert.Equal(t, llm.FinishLength, fixture.Generate(t, m, req).Finish)
		})
	}

	t.Run("embeddings", func(t *testing.T) {
		vectors, err := embed(t.Context(), t, "openai-compatible", cfg, "light the hall", "42 42 42", "light the hall")
		require.NoError(t, err)
		require.Len(t, vectors, 3)
		assert.Len(t, vectors[0], 64)
		assert.InDeltaSlice(t, vectors[0], vectors[2], 0.01)
		assert.NotEqual(t, vectors[0], vectors[1])
	})
}
