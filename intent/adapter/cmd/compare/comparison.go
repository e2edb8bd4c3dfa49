package main

import (
	"cmp"
	"context"
	"iter"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/intenttest"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/standin"
	"github.com/intently/intently/pack"
)

type comparison struct {
	packs   []*pack.Pack
	models  []namedModel
	options intent.LLMOptions
	request intent.Request
}

type namedModel struct {
	name string
	llm.Model
}

// A row is one run over all the cases.
type row struct {
	Mode  string `json:"mode"`
	Model string `json:"model,omitempty"`
	// Sent is the share of cases for which the model was called.
	Sent   float64   `json:"sent"`
	Tokens llm.Usage `json:"tokens"`
	// Failures counts the sentences that got the local answer because the model
	// failed, was late or gave an unusable reply.
	Failures     int    `json:"failures"`
	FirstFailure string `json:"firstFailure,omitempty"`
	// The times are of a whole case.
	MedianMs float64            `json:"medianMs"`
	P95Ms    float64            `json:"p95Ms"`
	Report   *intenttest.Report `json:"report"`
}

// run returns the rows that it finished, also with an error: they may have cost money.
func (c *comparison) run(ctx context.Context, files []string) ([]row, error) {
	var cases []pack.Case
	for _, file := range files {
		loaded, err := pack.LoadCases(file)
		if err != nil {
			return nil, err
		}
		cases = append(cases, loaded...)
	}
	local, err := c.measure(ctx, cases, intent.ModeLocal, namedModel{})
	if err != nil {
		return nil, err
	}
	local.Mode = "local"
	rows := []row{local}
	for _, model := range c.models {
		for _, mode := range []intent.Mode{intent.ModeHybrid, intent.ModeLLM} {
			r, err := c.measure(ctx, cases, mode, model)
			if err != nil {
				return rows, err
			}
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// measure trains anew, so that no run inherits another's pause after failures.
func (c *comparison) measure(ctx context.Context, cases []pack.Case, mode intent.Mode, model namedModel) (row, error) {
	const mostRequests = 10 // as on the command line
	m := &meter{Handler: slog.DiscardHandler, model: model.Model, row: row{Mode: string(mode), Model: model.name}}
	options := append(standin.Functions(c.packs), intent.WithPacks(c.packs...), intent.WithMode(mode), intent.WithMaxRequests(mostRequests), intent.WithLogger(slog.New(m)))
	if model.Model != nil {
		uncached := c.options
		uncached.CacheSize = -1
		options = append(options, intent.WithLLM(m, uncached))
	}
	p, err := intent.NewContext(ctx, options...)
	if err != nil {
		return row{}, err
	}
	m.began = time.Now()
	report, err := intenttest.Evaluate(ctx, p, cases, intenttest.Config{Request: c.request, Progress: m.endCase})
	if err != nil {
		return row{}, err
	}
	return m.summary(report), nil
}

// A meter stands between a Processor and its model, and reads its log.
type meter struct {
	slog.Handler
	model llm.Model

	mu     sync.Mutex // a call that is late goes on beside the next case
	row    row
	began  time.Time
	called bool
	sent   int
	times  []time.Duration
}

func (m *meter) locked(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

func (m *meter) Generate(ctx context.Context, req *llm.Request) iter.Seq2[llm.Chunk, error] {
	return func(yield func(llm.Chunk, error) bool) {
		m.locked(func() { m.called = true })
		for chunk, err := range m.model.Generate(ctx, req) {
			m.locked(func() {
				m.row.Tokens.InputTokens += chunk.Usage.InputTokens
				m.row.Tokens.OutputTokens += chunk.Usage.OutputTokens
			})
			if !yield(chunk, err) {
				return
			}
		}
	}
}

func (m *meter) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }

func (m *meter) Handle(_ context.Context, record slog.Record) error {
	attrs := map[string]string{}
	for attr := range record.Attrs {
		attrs[attr.Key] = attr.Value.String()
	}
	if attrs["code"] == string(intent.CodeLLMUnavailable) {
		m.locked(func() {
			m.row.Failures, m.row.FirstFailure = m.row.Failures+1, cmp.Or(m.row.FirstFailure, attrs["error"])
		})
	}
	return nil
}

func (m *meter) endCase(int, int) {
	m.locked(func() {
		if m.called {
			m.sent++
		}
		m.times, m.began, m.called = append(m.times, time.Since(m.began)), time.Now(), false
	})
}

func (m *meter) summary(report *intenttest.Report) row {
	m.mu.Lock()
	defer m.mu.Unlock()
	slices.Sort(m.times)
	percentile := func(n int) float64 { return float64(m.times[len(m.times)*n/100]) / float64(time.Millisecond) }
	r := m.row
	r.Report, r.Sent, r.MedianMs, r.P95Ms = report, float64(m.sent)/float64(len(m.times)), percentile(50), percentile(95)
	return r
}
