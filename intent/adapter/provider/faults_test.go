package provider_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/intently/intently/intent/adapter/internal/fixture"
	"github.com/intently/intently/intent/adapter/provider"
	"github.com/intently/intently/intent/llm"
)

// Importing Gemini's SDK starts a goroutine.
func TestMain(m *testing.M) { goleak.VerifyTestMain(m, goleak.IgnoreCurrent()) }

// A protocol has the events with which a service says "Hi", and then ends in various ways.
type protocol struct {
	start                    []string
	stop, filtered, overload string
}

var (
	chat = protocol{
		start:    []string{`{"choices":[{"index":0,"delta":{"content":"Hi"}}]}`},
		stop:     `{"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}`,
		filtered: `{"choices":[{"index":0,"finish_reason":"content_filter"}]}`,
		overload: `{"error":{"message":"overloaded","type":"server_error"}}`,
	}
	responses = protocol{
		start:    []string{`{"type":"response.output_text.delta","delta":"Hi"}`},
		stop:     `{"type":"response.completed","response":{"status":"completed"}}`,
		filtered: `{"type":"response.incomplete","response":{"incomplete_details":{"reason":"content_filter"}}}`,
		overload: `{"type":"response.failed","response":{"error":{"code":"server_error","message":"overloaded"}}}`,
	}
	messages = protocol{
		start: []string{
			`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}`,
			`{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Hi"}}`,
		},
		stop:     `{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`,
		filtered: `{"type":"message_delta","delta":{"stop_reason":"refusal"}}`,
		overload: `{"type":"error","error":{"type":"overloaded_error","message":"overloaded"}}`,
	}
	generateContent = protocol{
		start:    []string{`{"candidates":[{"content":{"parts":[{"text":"Hi"}]}}]}`},
		stop:     `{"candidates":[{"finishReason":"STOP"}]}`,
		filtered: `{"candidates":[{"finishReason":"SAFETY"}]}`,
		overload: `{"error":{"code":503,"message":"overloaded","status":"UNAVAILABLE"}}`,
	}
)

func (p protocol) then(events ...string) []string {
	return append(p.start[:len(p.start):len(p.start)], events...)
}

// A route is a provider with one of its protocols.
type route struct {
	protocol
	provider string
	request  *llm.Request
}

func routes() map[string]route {
	all := map[string]route{
		"openai responses": {responses, "openai", fixture.WithTool()},
		"azure responses":  {responses, "azure", fixture.WithTool()},
		"anthropic":        {messages, "anthropic", fixture.Structured()},
		"gemini":           {generateContent, "gemini", fixture.Structured()},
	}
	for _, info := range provider.List() {
		if _, ok := all[info.Name]; !ok {
			all[info.Name] = route{chat, info.Name, fixture.Structured()}
		}
	}
	return all
}

func eachRoute(t *testing.T, test func(*testing.T, route)) {
	for name, r := range routes() {
		t.Run(name, func(t *testing.T) { test(t, r) })
	}
}

func config(url string) provider.Config {
	return provider.Config{Model: "m", APIKey: fixture.Key(), BaseURL: url}
}

// unsent is a config whose requests go no further than the client.
func unsent(client *http.Client) provider.Config {
	cfg := config("https://service.invalid")
	cfg.HTTPClient = client
	return cfg
}

func (r route) model(t testing.TB, cfg provider.Config) llm.Model {
	m, err := provider.New(r.provider, cfg)
	require.NoError(t, err)
	return m
}

func (r route) ask(ctx context.Context, t testing.TB, cfg provider.Config) (llm.Reply, error) {
	return llm.Collect(r.model(t, cfg).Generate(ctx, r.request))
}

// sorted checks what holds for every error.
func sorted(t testing.TB, err error, providerName string, kind llm.Kind) *llm.Error {
	t.Helper()
	var e *llm.Error
	require.ErrorAs(t, err, &e)
	assert.Equal(t, kind, e.Kind, "%v", err)
	assert.Equal(t, providerName, e.Provider)
	assert.NotContains(t, e.Error(), "\n")
	assert.Less(t, len(e.Error()), 700)
	for ; err != nil; err = errors.Unwrap(err) {
		assert.NotContains(t, fmt.Sprintf("%v %#v", err, err), fixture.Key()[:12])
	}
	return e
}

// quiet fails the test if anything writes to the standard log.
func quiet(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	t.Cleanup(func() {
		log.SetOutput(os.Stderr)
		assert.Empty(t, logged.String())
	})
}

func withHeader(name, value string, h http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(name, value)
		h(w, r)
	}
}

func TestBadAnswersAreSortedAndNotRetried(t *testing.T) {
	quiet(t)
	key := fixture.Key()
	page := "\n<!DOCTYPE html><html><body>Sign in to the network</body></html>"
	tests := map[string]struct {
		answer http.HandlerFunc
		kind   llm.Kind
		says   string
		wait   time.Duration
	}{
		"429, come back in an hour": {withHeader("Retry-After", "3600", fixture.JSON(429, `{"error":{"message":"slow down"}}`)), llm.KindRateLimit, "(HTTP 429): slow down", time.Hour},
		"429 in milliseconds":       {withHeader("Retry-After-Ms", "250", fixture.JSON(429, ``)), llm.KindRateLimit, "Too Many Requests", 250 * time.Millisecond},
		"429 with a past date":      {withHeader("Retry-After", "Mon, 02 Jan 2006 15:04:05 GMT", fixture.JSON(429, ``)), llm.KindRateLimit, "429", 0},
		"429 from Gemini":           {fixture.JSON(429, `[{"error":{"code":429,"message":"quota","details":[{"retryDelay":"37s"}]}}]`), llm.KindRateLimit, "quota", 37 * time.Second},
		"no credit at OpenAI":       {fixture.JSON(429, `{"error":{"message":"pay","code":"insufficient_quota"}}`), llm.KindQuota, "pay", 0},
		"no credit at Z.ai":         {fixture.JSON(429, `{"error":{"message":"pay","code":"1113"}}`), llm.KindQuota, "pay", 0},
		"no credit at Anthropic":    {fixture.JSON(400, `{"error":{"type":"invalid_request_error","message":"Your credit balance is too low"}}`), llm.KindQuota, "credit", 0},
		"a limit of one's own":      {fixture.JSON(400, `{"error":{"type":"invalid_request_error","message":"You have reached your specified workspace API usage limits."}}`), llm.KindQuota, "limits", 0},
		"a tier's spend limit":      {fixture.JSON(429, `{"error":{"type":"rate_limit_error","message":"pay","details":{"error_code":"enforced_spend_limit_reached"}}}`), llm.KindQuota, "pay", 0},
		"429 with other details":    {fixture.JSON(429, `{"error":{"message":"slow","details":{"error_code":"ramp_limit_exceeded"}}}`), llm.KindRateLimit, "slow", 0},
		"a project's spend limit":   {fixture.JSON(429, `{"error":{"message":"pay","code":"project_spend_limit_exceeded"}}`), llm.KindQuota, "pay", 0},
		"flagged at OpenAI":         {fixture.JSON(400, `{"error":{"type":"invalid_request_error","code":"invalid_prompt","message":"flagged"}}`), llm.KindFiltered, "flagged", 0},
		"against a policy":          {fixture.JSON(403, `{"error":{"code":"cyber_policy","message":"flagged"}}`), llm.KindFiltered, "flagged", 0},
		"402":                       {fixture.JSON(402, `{"detail":"pay"}`), llm.KindQuota, "pay", 0},
		"500":                       {withHeader("X-Should-Retry", "true", fixture.JSON(500, `{"error":{"message":"oops"}}`)), llm.KindServer, "oops", 0},
		"501":                       {fixture.JSON(501, `{"error":{"message":"not supported"}}`), llm.KindBadRequest, "not supported", 0},
		"504":                       {fixture.JSON(504, `upstream is slow`), llm.KindTimeout, "upstream is slow", 0},
		"529, at length":            {fixture.JSON(529, strings.Repeat("busy\r\n\x1b", 50_000)), llm.KindServer, "busy busy", 0},
		"401 that quotes the key":   {fixture.JSON(401, `{"error":{"message":"Wrong key: '`+key+`'.","type":"invalid_request_error"}}`), llm.KindAuth, "Wrong key: [redacted]", 0},
		"401 that shortens it":      {fixture.JSON(401, `Wrong key `+key[:12]+`****`), llm.KindAuth, "Wrong key [redacted]", 0},
		"wrong key at Gemini":       {fixture.JSON(400, `{"error":{"code":400,"message":"no","details":[{"reason":"API_KEY_INVALID"}]}}`), llm.KindAuth, "no", 0},
		"an error that is a string": {fixture.JSON(400, `{"error":"unknown model"}`), llm.KindBadRequest, "(HTTP 400): unknown model", 0},
		"filtered at Azure":         {fixture.JSON(400, `{"error":{"code":"content_filter","message":"filtered","param":"prompt"}}`), llm.KindFiltered, "filtered", 0},
		"filtered at Z.ai":          {fixture.JSON(400, `{"error":{"code":"1301","message":"unsafe"}}`), llm.KindFiltered, "unsafe", 0},
		"HTML with 200":             {fixture.JSON(200, page), llm.KindBadResponse, "HTML page", 0},
		"HTML with 502":             {fixture.JSON(502, page), llm.KindServer, "HTML page", 0},
		"an error with 200":         {fixture.JSON(200, `{"error":"Unexpected endpoint"}`), llm.KindBadResponse, "", 0},
		"other JSON":                {fixture.JSON(200, `{"ok":true}`), llm.KindBadResponse, "", 0},
		"plain text":                {fixture.JSON(200, `Welcome, `+key), llm.KindBadResponse, "", 0},
		"a hang-up":                 {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, llm.KindNetwork, "", 0},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			check := func(t *testing.T, name string, call func(provider.Config) error) {
				server := fixture.Serve(t, tt.answer)
				e := sorted(t, call(config(server.URL)), name, tt.kind)
				assert.Contains(t, e.Error(), tt.says)
				assert.Equal(t, tt.wait, e.RetryAfter)
				assert.Len(t, server.Requests(), 1)
			}
			eachRoute(t, func(t *testing.T, r route) {
				check(t, r.provider, func(cfg provider.Config) error {
					_, err := r.ask(t.Context(), t, cfg)
					return err
				})
			})
			eachEmbedder(t, func(t *testing.T, name string) {
				check(t, name, func(cfg provider.Config) error {
					_, err := embed(t.Context(), t, name, cfg, "a")
					return err
				})
			})
		})
	}
}

func TestStreamsThatGoWrong(t *testing.T) {
	quiet(t)
	eachRoute(t, func(t *testing.T, r route) {
		for name, tt := range map[string]struct {
			answer http.HandlerFunc
			kind   llm.Kind
		}{
			"killed": {func(w http.ResponseWriter, req *http.Request) {
				fixture.Stream(r.start...)(w, req)
				fmt.Fprint(w, `data: {"half`)
				w.(http.Flusher).Flush()
				panic(http.ErrAbortHandler)
			}, llm.KindNetwork},
			"closed early": {fixture.Stream(r.start...), llm.KindNetwork},
			"overloaded":   {fixture.Stream(r.then(r.overload)...), llm.KindServer},
			"not JSON": {func(w http.ResponseWriter, req *http.Request) {
				fixture.Stream(r.start...)(w, req)
				prefix := map[bool]string{true: "event: message_delta\n"}[r.provider == "anthropic"]
				fmt.Fprint(w, prefix+"data: {"+fixture.Key()+"\n\n")
			}, llm.KindBadResponse},
		} {
			t.Run(name, func(t *testing.T) {
				server := fixture.Serve(t, tt.answer)
				reply, err := r.ask(t.Context(), t, config(server.URL))
				_ = sorted(t, err, r.provider, tt.kind)
				assert.Equal(t, "Hi", reply.Message.Text)
				assert.Empty(t, reply.Finish)
				assert.Len(t, server.Requests(), 1)
			})
		}
	})
}

func TestAConnectionThatWentStaleIsReplaced(t *testing.T) {
	eachRoute(t, func(t *testing.T, r route) {
		var used sync.Map
		m := r.model(t, config(fixture.Serve(t, func(w http.ResponseWriter, req *http.Request) {
			assert.NotContains(t, req.Header, "Idempotency-Key")
			if _, again := used.LoadOrStore(req.RemoteAddr, true); again {
				panic(http.ErrAbortHandler)
			}
			fixture.Stream(r.then(r.stop)...)(w, req)
		}).URL))
		for range 3 {
			assert.Equal(t, "Hi", fixture.Generate(t, m, r.request).Message.Text)
		}
	})
}

func TestARequestThatWasNotWrittenIsWrittenAgain(t *testing.T) {
	eachRoute(t, func(t *testing.T, r route) {
		var bodies []string
		_, err := r.ask(t.Context(), t, unsent(&http.Client{Transport: fixture.Transport(func(req *http.Request) (*http.Response, error) {
			body, err := io.ReadAll(req.Body)
			require.NoError(t, err)
			bodies = append(bodies, string(body))
			return nil, &net.OpError{Op: "write", Net: "tcp", Err: io.ErrClosedPipe}
		})}))
		_ = sorted(t, err, r.provider, llm.KindNetwork)
		require.Len(t, bodies, 4)
		assert.Equal(t, bodies[0], bodies[3])
	})
}

func TestAFilterVerdictIsARefusal(t *testing.T) {
	eachRoute(t, func(t *testing.T, r route) {
		reply, err := r.ask(t.Context(), t, config(fixture.Serve(t, fixture.Stream(r.then(r.filtered)...)).URL))
		require.NoError(t, err)
		assert.Equal(t, llm.FinishRefusal, reply.Finish)
	})
}

func TestAServerThatHangsCostsOnlyTheDeadline(t *testing.T) {
	quiet(t)
	eachRoute(t, func(t *testing.T, r route) {
		for name, begin := range map[string]http.HandlerFunc{
			"before the headers": func(http.ResponseWriter, *http.Request) {},
			"mid-stream":         fixture.Stream(r.start...),
		} {
			t.Run(name, func(t *testing.T) {
				server := fixture.Serve(t, func(w http.ResponseWriter, req *http.Request) {
					begin(w, req)
					<-req.Context().Done()
				})
				ctx, cancel := context.WithTimeout(t.Context(), 80*time.Millisecond)
				defer cancel()
				_, err := r.ask(ctx, t, config(server.URL))
				assert.True(t, sorted(t, err, r.provider, llm.KindTimeout).Retryable())
				assert.ErrorIs(t, err, context.DeadlineExceeded)
			})
		}
	})
}

type silence struct{ ctx context.Context }

func (s silence) Read([]byte) (int, error) {
	<-s.ctx.Done()
	return 0, s.ctx.Err()
}

func TestSilenceEndsWithoutADeadline(t *testing.T) {
	eachRoute(t, func(t *testing.T, r route) {
		for timeout, want := range map[time.Duration]time.Duration{0: 10 * time.Minute, time.Second: time.Second} {
			synctest.Test(t, func(t *testing.T) {
				client := &http.Client{Timeout: timeout, Transport: fixture.Transport(func(req *http.Request) (*http.Response, error) {
					body := io.MultiReader(strings.NewReader(fixture.Events(r.start...)), silence{req.Context()})
					return &http.Response{StatusCode: 200, Body: io.NopCloser(body)}, nil
				})}
				start := time.Now()
				_, err := r.ask(t.Context(), t, unsent(client))
				_ = sorted(t, err, r.provider, llm.KindTimeout)
				assert.Equal(t, want, time.Since(start))
			})
		}
	})
}

func TestTheReaderMayStop(t *testing.T) {
	quiet(t)
	eachRoute(t, func(t *testing.T, r route) {
		hungUp := make(chan struct{}, 3)
		m := r.model(t, config(fixture.Serve(t, func(w http.ResponseWriter, req *http.Request) {
			fixture.Stream(r.then(r.start[len(r.start)-1])...)(w, req)
			<-req.Context().Done()
			hungUp <- struct{}{}
		}).URL))

		for chunk, err := range m.Generate(t.Context(), r.request) {
			require.NoError(t, err)
			assert.Equal(t, "Hi", chunk.Text)
			break
		}
		<-hungUp

		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var last error
		for _, last = range m.Generate(ctx, r.request) {
			cancel()
		}
		assert.False(t, sorted(t, last, r.provider, llm.KindCanceled).Retryable())
		assert.ErrorIs(t, last, context.Canceled)
		<-hungUp

		assert.PanicsWithValue(t, "mine", func() {
			for _, err := range m.Generate(t.Context(), r.request) {
				require.NoError(t, err)
				panic("mine")
			}
		})
		<-hungUp
	})
}

type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestAnEndlessAnswerIsCutOff(t *testing.T) {
	r := routes()["ollama"]
	comment := endless(":" + strings.Repeat("x", 4000) + "\n")
	_, err := r.ask(t.Context(), t, unsent(fixture.Answer(func() io.Reader { return comment })))
	assert.Contains(t, sorted(t, err, r.provider, llm.KindBadResponse).Message, "longer than 64 MB")
}

func TestBadRequestsAreNotSent(t *testing.T) {
	eachRoute(t, func(t *testing.T, r route) {
		server := fixture.Serve(t, fixture.Stream())
		m := r.model(t, config(server.URL))
		for says, spoil := range map[string]func(*llm.Request){
			"no messages":  func(q *llm.Request) { q.Messages = nil },
			"MaxTokens":    func(q *llm.Request) { q.MaxTokens = -1 },
			"Schema":       func(q *llm.Request) { q.Schema = []byte("{") },
			"ToolChoice":   func(q *llm.Request) { q.ToolChoice = "any" },
			"Tools[0]":     func(q *llm.Request) { q.Tools[0].Parameters = []byte("[]") },
			"unknown Role": func(q *llm.Request) { q.Messages[0].Role = "system" },
			"can't carry":  func(q *llm.Request) { q.Messages[0].ToolResults = []llm.ToolResult{{}} },
		} {
			req := fixture.WithTool()
			spoil(req)
			_, err := llm.Collect(m.Generate(t.Context(), req))
			assert.Contains(t, sorted(t, err, r.provider, llm.KindBadRequest).Message, says)
		}
		_, err := llm.Collect(m.Generate(t.Context(), nil))
		_ = sorted(t, err, r.provider, llm.KindBadRequest)
		assert.Empty(t, server.Requests())
	})
}

// FuzzAnswer lets a server say anything. A stream must end in one Finish or one sorted error.
func FuzzAnswer(f *testing.F) {
	for _, p := range []protocol{chat, responses, messages, generateContent} {
		for _, last := range []string{p.stop, p.filtered, p.overload} {
			f.Add(fixture.Events(p.then(last)...), false)
		}
		f.Add(p.overload, true)
	}
	f.Add(fixture.Events(`{"candidates":7}`), false)
	f.Add(fixture.Events(`{"candidates":[{"content":{"parts":[null]}},null]}`), false)
	f.Add(`{"data":[{"index":0,"embedding":[1]}],"embeddings":[{"values":[1]}]}`, false)
	f.Add(`null`, false)
	all := routes()
	f.Fuzz(func(t *testing.T, body string, fail bool) {
		cfg := unsent(&http.Client{Transport: fixture.Transport(func(*http.Request) (*http.Response, error) {
			status := map[bool]int{false: 200, true: 400}[fail]
			return &http.Response{StatusCode: status, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(strings.NewReader(body))}, nil
		})})
		for _, name := range []string{"openai", "openai responses", "anthropic", "gemini"} {
			ends, r := 0, all[name]
			for chunk, err := range r.model(t, cfg).Generate(t.Context(), r.request) {
				require.Zero(t, ends)
				if err != nil {
					require.IsType(t, &llm.Error{}, err)
				}
				if err != nil || chunk.Finish != "" {
					ends++
				}
			}
			require.Equal(t, 1, ends)
		}
		for _, name := range []string{"openai", "gemini"} {
			if vectors, err := embed(t.Context(), t, name, cfg, "a"); err == nil {
				require.Len(t, vectors, 1)
				require.NotEmpty(t, vectors[0])
			}
		}
	})
}
