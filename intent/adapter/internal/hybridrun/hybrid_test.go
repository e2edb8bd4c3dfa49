package hybridrun_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/adapter/internal/fixture"
	"github.com/intently/intently/intent/adapter/provider"
	"github.com/intently/intently/internal/testkit"
	"github.com/intently/intently/pack"
)

// newHome returns a Processor, and the log of its failures.
func newHome(t *testing.T, options ...intent.Option) (*intent.Processor, *bytes.Buffer) {
	t.Helper()
	home, err := pack.Parse("home.yaml", []byte(`
id: home
intents:
  - {id: lights.on, examples: [switch on the lamps, light the hall]}
  - {id: heating.up, examples: [make it warmer, raise the heating]}
`))
	require.NoError(t, err)
	log := &bytes.Buffer{}
	p, err := intent.New(append(options, intent.WithPacks(home), intent.WithLogger(slog.New(slog.NewTextHandler(log, nil))))...)
	require.NoError(t, err)
	return p, log
}

func classify(t *testing.T, p *intent.Processor, text string) *intent.Result {
	t.Helper()
	res, err := p.Classify(t.Context(), intent.Request{Text: text})
	require.NoError(t, err)
	return res
}

// The model understands nothing, so this shows that an answer arrives and is read.
func TestAgainstLlamaServer(t *testing.T) {
	cfg := provider.Config{Model: "tiny", BaseURL: testkit.Llama(t) + "/v1"}
	model, err := provider.New("openai", cfg)
	require.NoError(t, err)

	t.Run("hybrid classification", func(t *testing.T) {
		p, log := newHome(t, intent.WithLLM(model, intent.LLMOptions{Budget: 2 * time.Minute}))
		assert.Empty(t, classify(t, p, "make it warmer").Metadata.LLMModel)
		res := classify(t, p, "so gloomy in here")
		assert.Empty(t, log.String())
		assert.Equal(t, intent.MethodHybrid, res.Metadata.Method)
		assert.Equal(t, "tiny", res.Metadata.LLMModel)
		assert.Positive(t, res.Metadata.LLMTokensUsed)
	})
	t.Run("embeddings", func(t *testing.T) {
		calls := 0
		cfg.HTTPClient = &http.Client{Transport: fixture.Transport(func(r *http.Request) (*http.Response, error) {
			calls++
			return http.DefaultTransport.RoundTrip(r)
		})}
		counted, err := provider.NewEmbedder("openai", cfg)
		require.NoError(t, err)
		p, log := newHome(t, intent.WithEmbedder(counted, intent.EmbedderOptions{Budget: 2 * time.Minute}))
		classify(t, p, "so gloomy in here")
		assert.Empty(t, log.String())
		assert.Equal(t, 2, calls, "one for the examples, and one for the sentence")
	})
}

func TestEachFaultLeavesTheLocalResult(t *testing.T) {
	const text = "warmer please"
	local, _ := newHome(t)
	want := classify(t, local, text)
	require.Equal(t, "heating.up", want.Intent)

	for name, fault := range map[string]http.HandlerFunc{
		"hangs": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"is killed mid-stream": func(w http.ResponseWriter, r *http.Request) {
			fixture.Stream(`{"choices":[{"index":0,"delta":{"content":"{\"intent\":"}}]}`)(w, r)
			panic(http.ErrAbortHandler)
		},
		"429": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Retry-After", "3600")
			fixture.JSON(http.StatusTooManyRequests, `{"error":{"message":"slow down"}}`)(w, r)
		},
		"500":    fixture.JSON(http.StatusInternalServerError, `{"error":{"message":"broken"}}`),
		"401":    fixture.JSON(http.StatusUnauthorized, `{"error":{"message":"bad key `+fixture.Key()+`"}}`),
		"HTML":   func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html><body>Sign in</body></html>") },
		"filter": fixture.JSON(http.StatusBadRequest, `{"error":{"code":"content_filter","message":"filtered"}}`),
	} {
		for _, service := range []string{"openai", "azure", "anthropic", "gemini", "zai"} {
			t.Run(service+" "+name, func(t *testing.T) {
				t.Parallel()
				server := fixture.Serve(t, fault)
				model, err := provider.New(service, provider.Config{Model: "m", APIKey: fixture.Key(), BaseURL: server.URL})
				require.NoError(t, err)
				p, log := newHome(t, intent.WithLLM(model, intent.LLMOptions{Budget: 500 * time.Millisecond}), intent.WithMode(intent.ModeLLM))
				began := time.Now()
				res := classify(t, p, text)
				assert.Less(t, time.Since(began), 30*time.Second, "nothing waits for the server or sleeps as it asks")
				assert.Equal(t, want.Intent, res.Intent)
				assert.InDelta(t, want.Confidence, res.Confidence, 1e-12)
				assert.Contains(t, log.String(), intent.CodeLLMUnavailable)
				assert.NotContains(t, log.String(), fixture.Key())
				assert.LessOrEqual(t, len(server.Requests()), 1)
			})
		}
	}
}
