package otel_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/metric/noop"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/history"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/adapter/otel"
	"github.com/intently/intently/intent/agent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/intent/llm/llmtest"
	"github.com/intently/intently/pack"
)

const shop = `
id: shop
intents:
  - id: order.place
    patterns: [{type: template, value: "order some {item}"}]
  - id: order.cancel
    confirmationRequired: true
    patterns: [{type: template, value: "withdraw my order"}]
`

// A rig runs in a synctest bubble, so that it can wait for the subscriber and times are exact.
type rig struct {
	t       *testing.T
	p       *intent.Processor
	spans   *tracetest.InMemoryExporter
	reader  *sdkmetric.ManualReader
	tracers *sdktrace.TracerProvider
	meters  *sdkmetric.MeterProvider
	undo    func()
}

func instrumented(t *testing.T, test func(*testing.T, *rig), options ...intent.Option) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, p: processor(t, options...), spans: tracetest.NewInMemoryExporter(), reader: sdkmetric.NewManualReader()}
		r.tracers = sdktrace.NewTracerProvider(sdktrace.WithSyncer(r.spans))
		r.meters = sdkmetric.NewMeterProvider(sdkmetric.WithReader(r.reader))
		var err error
		r.undo, err = otel.Instrument(r.p, r.tracers, r.meters)
		require.NoError(t, err)
		test(t, r)
	})
}

func processor(t *testing.T, options ...intent.Option) *intent.Processor {
	loaded, err := pack.Parse("shop.yaml", []byte(shop))
	require.NoError(t, err)
	p, err := intent.New(append(options, intent.WithPacks(loaded))...)
	require.NoError(t, err)
	return p
}

func (r *rig) handle(name string, f func() error) (undo func()) {
	undo, err := r.p.Handle("*", intent.HandlerFunc(func(context.Context, *intent.Call) (intent.Outcome, error) {
		return intent.Outcome{}, f()
	}), intent.HandlerName(name))
	require.NoError(r.t, err)
	return undo
}

func (r *rig) say(text string) {
	_, _ = r.p.Process(r.t.Context(), intent.Request{Text: text, Session: "session-of-marisol", User: "marisol"})
	synctest.Wait()
}

func (r *rig) collect() (data metricdata.ResourceMetrics) {
	synctest.Wait()
	require.NoError(r.t, r.reader.Collect(r.t.Context(), &data))
	return data
}

// series returns a metric's points by their labels: a counter's value, or a histogram's sum.
func (r *rig) series(name string) map[string]float64 {
	points := map[string]float64{}
	key := func(set attribute.Set) string {
		return strings.ReplaceAll(set.Encoded(attribute.DefaultEncoder()), "intently.", "")
	}
	for _, scope := range r.collect().ScopeMetrics {
		for _, m := range scope.Metrics {
			if m.Name != name {
				continue
			}
			switch data := m.Data.(type) {
			case metricdata.Sum[int64]:
				for _, p := range data.DataPoints {
					points[key(p.Attributes)] = float64(p.Value)
				}
			case metricdata.Histogram[float64]:
				for _, p := range data.DataPoints {
					points[key(p.Attributes)] = p.Sum
				}
			}
		}
	}
	return points
}

func (r *rig) named(name string) (spans tracetest.SpanStubs) {
	synctest.Wait()
	for _, span := range r.spans.GetSpans() {
		if span.Name == name {
			spans = append(spans, span)
		}
	}
	return spans
}

// exported is everything that would leave the process.
func (r *rig) exported() string {
	data, err := json.Marshal([]any{r.collect(), r.spans.GetSpans()})
	require.NoError(r.t, err)
	return string(data)
}

type points = map[string]float64

func TestATurnIsTracedUnderItsCaller(t *testing.T) {
	instrumented(t, func(t *testing.T, r *rig) {
		r.handle("till", func() error { time.Sleep(3 * time.Second); return nil })
		ctx, parent := r.tracers.Tracer("app").Start(t.Context(), "request")
		began := time.Now()
		reply, err := r.p.Process(ctx, intent.Request{Text: "order some figs"})
		require.NoError(t, err)
		parent.End()

		for name, took := range map[string]time.Duration{"intently.classify": 0, "intently.handle": 3 * time.Second, "intently.turn": 3 * time.Second} {
			spans := r.named(name)
			require.Len(t, spans, 1, name)
			assert.Equal(t, parent.SpanContext(), spans[0].Parent, name)
			assert.WithinDuration(t, began, spans[0].StartTime, 0, name)
			assert.Equal(t, took, spans[0].EndTime.Sub(spans[0].StartTime), name)
			assert.Contains(t, spans[0].Attributes, attribute.String("intently.intent", "order.place"), name)
			assert.Equal(t, codes.Unset, spans[0].Status.Code, name)
		}
		assert.Equal(t, points{"intent=order.place,method=rule-based": 1}, r.series("intently.classifications"))
		assert.Equal(t, points{"method=rule-based": reply.Result.Confidence}, r.series("intently.classify.confidence"))
		assert.Equal(t, points{"handler=till,status=executed": 1}, r.series("intently.handler.runs"))
		assert.Equal(t, points{"handler=till": 3}, r.series("intently.handler.duration"))
		assert.Equal(t, points{"status=executed": 3}, r.series("intently.turn.duration"))
		assert.Empty(t, r.series("intently.errors"))
		assert.Empty(t, r.series("intently.fallbacks"))
	})
}

func TestUnknownIsAFallbackAndNoError(t *testing.T) {
	instrumented(t, func(t *testing.T, r *rig) {
		r.say("???")
		assert.Equal(t, points{"error.type=NO_CONFIDENT_MATCH": 1}, r.series("intently.fallbacks"))
		assert.Empty(t, r.series("intently.classify.confidence"))
		assert.Empty(t, r.series("intently.errors"))
		assert.Empty(t, r.named("intently.error"))
	})
}

func TestAPlugInThatFailsIsAFallback(t *testing.T) {
	slow := entity.ExtractorFunc(func(context.Context, entity.Input) ([]entity.Entity, error) {
		time.Sleep(2 * time.Second)
		return nil, errors.New("the directory is down")
	})
	instrumented(t, func(t *testing.T, r *rig) {
		r.say("withdraw my order")
		assert.Equal(t, points{"error.type=ENTITY_EXTRACTION_FAILED": 1}, r.series("intently.fallbacks"))
		assert.Equal(t, points{"method=rule-based": 2}, r.series("intently.classify.duration"))
		assert.Equal(t, points{"status=needs_confirmation": 2}, r.series("intently.turn.duration"))
		assert.Len(t, r.named("intently.error"), 1)
	}, intent.WithExtractor(slow))
}

// forgetful fails every second update, which is the one after a handler.
type forgetful struct {
	history.Memory
	updates int
}

func (s *forgetful) Update(ctx context.Context, id string, change func(*history.Session) error) error {
	if s.updates++; s.updates%2 == 0 {
		return errors.New("the disk is full")
	}
	return s.Memory.Update(ctx, id, change)
}

func TestErrorsAreCountedOnceByCode(t *testing.T) {
	instrumented(t, func(t *testing.T, r *rig) {
		r.say(" ")
		r.say("order some figs")
		r.handle("till", func() error { return errors.New("jammed") })
		r.say("order some figs")
		assert.Equal(t, points{"error.type=TRANSCRIPT_EMPTY": 1, "error.type=HANDLER_NOT_FOUND": 1,
			"error.type=HANDLER_FAILED": 1, "error.type=STORE_UNAVAILABLE": 2}, r.series("intently.errors"))
		assert.Equal(t, points{"handler=till,status=failed": 1}, r.series("intently.handler.runs"))
		assert.Equal(t, points{"error.type=HANDLER_FAILED,handler=till": 0}, r.series("intently.handler.duration"))
		assert.Equal(t, points{"error.type=HANDLER_FAILED,status=failed": 0, "error.type=HANDLER_NOT_FOUND,status=unhandled": 0}, r.series("intently.turn.duration"))
		assert.Empty(t, r.series("intently.fallbacks"))
		assert.Equal(t, sdktrace.Status{Code: codes.Error, Description: "HANDLER_FAILED"}, r.named("intently.handle")[0].Status)
	}, intent.WithStore(&forgetful{}))
}

func TestNothingOfTheUserIsExported(t *testing.T) {
	instrumented(t, func(t *testing.T, r *rig) {
		r.handle("till", func() error { return &intent.Error{Code: "NO_quinces", Message: "marisol wants quinces"} })
		r.say("order some quinces")
		assert.Equal(t, points{"error.type=_OTHER": 1}, r.series("intently.errors"))
		exported := r.exported()
		require.Contains(t, exported, "order.place")
		assert.NotContains(t, exported, "quinces")
		assert.NotContains(t, exported, "marisol")
	})
}

func TestLabelsAreBounded(t *testing.T) {
	instrumented(t, func(t *testing.T, r *rig) {
		for i := range 451 {
			undo := r.handle(fmt.Sprint("till", i%450), func() error { return nil })
			r.say("order some figs")
			undo()
		}
		runs := r.series("intently.handler.runs")
		assert.Len(t, runs, 401)
		assert.Equal(t, 50.0, runs["handler=_OTHER,status=executed"])
		assert.Equal(t, 2.0, runs["handler=till0,status=executed"], "a name that was admitted stays")
	})
}

func TestUndoEndsTheReports(t *testing.T) {
	instrumented(t, func(t *testing.T, r *rig) {
		r.say("withdraw my order")
		r.undo()
		r.say("withdraw my order")
		assert.Len(t, r.named("intently.turn"), 1)
	})
}

type stuck struct {
	*tracetest.InMemoryExporter
	until chan struct{}
}

func (s stuck) ExportSpans(context.Context, []sdktrace.ReadOnlySpan) error { <-s.until; return nil }

func TestAStuckExporterStallsNoCallAndItsLossIsCounted(t *testing.T) {
	instrumented(t, func(t *testing.T, r *rig) {
		exporter := stuck{r.spans, make(chan struct{})}
		r.tracers.RegisterSpanProcessor(sdktrace.NewSimpleSpanProcessor(exporter))
		classify := func() {
			_, err := r.p.Classify(t.Context(), intent.Request{Text: "withdraw my order"})
			require.NoError(t, err)
		}
		const calls = 4200
		for range calls - 1 {
			classify()
		}
		close(exporter.until)
		synctest.Wait()
		classify()
		dropped := r.series("intently.events.dropped")[""]
		assert.Positive(t, dropped)
		assert.EqualValues(t, calls, dropped+r.series("intently.classifications")["intent=order.cancel,method=rule-based"])
	})
}

func TestANilProviderTurnsItsSignalOff(t *testing.T) {
	instrumented(t, func(t *testing.T, r *rig) {
		r.undo()
		undo, err := otel.Instrument(r.p, nil, r.meters)
		require.NoError(t, err)
		r.say("withdraw my order")
		undo()
		_, err = otel.Instrument(r.p, r.tracers, nil)
		require.NoError(t, err)
		r.say("withdraw my order")
		assert.Len(t, r.named("intently.classify"), 1)
		assert.Equal(t, points{"intent=order.cancel,method=rule-based": 1}, r.series("intently.classifications"))
	})
}

type (
	refusingProvider struct{ noop.MeterProvider }
	refusingMeter    struct{ noop.Meter }
)

func (refusingProvider) Meter(string, ...metric.MeterOption) metric.Meter { return refusingMeter{} }

func (refusingMeter) Int64Counter(string, ...metric.Int64CounterOption) (metric.Int64Counter, error) {
	return nil, errors.New("no room")
}

func TestSetUpErrors(t *testing.T) {
	_, err := otel.Instrument(nil, nil, nil)
	assert.ErrorContains(t, err, "the Processor is nil")
	_, err = otel.Instrument(processor(t), nil, refusingProvider{})
	assert.ErrorContains(t, err, "intently.classifications: no room")
	_, err = otel.ToolMiddleware(nil, refusingProvider{})
	assert.ErrorContains(t, err, "intently.tool.calls: no room")
}

func TestToolsAreCountedAndTimed(t *testing.T) {
	instrumented(t, func(t *testing.T, r *rig) {
		type query struct {
			Item string `json:"item"`
		}
		var inside trace.SpanContext
		var tools agent.Registry
		require.NoError(t, tools.Add(agent.NewTool(agent.Tool{Name: "stock", Description: "Counts an item", Effect: agent.Read},
			func(ctx context.Context, q query) (string, error) {
				time.Sleep(time.Second)
				switch q.Item {
				case "quinces":
					return "", fmt.Errorf("quinces: %w", fs.ErrNotExist)
				case "medlars":
					return "", &agent.Error{Category: "medlars"}
				}
				inside = trace.SpanContextFromContext(ctx)
				return "nine damsons", nil
			})))
		middleware, err := otel.ToolMiddleware(r.tracers, r.meters)
		require.NoError(t, err)
		var calls []llm.ToolCall
		for _, item := range []string{"damsons", "quinces", "medlars"} {
			calls = append(calls, llm.ToolCall{Name: "stock", Arguments: fmt.Sprintf(`{"item": %q}`, item)})
		}
		model := llmtest.Script(llmtest.Reply{ToolCalls: calls}, llmtest.Reply{Text: "There are some."})
		a, err := agent.New(r.p, &tools, agent.Options{Model: model, Middleware: middleware})
		require.NoError(t, err)
		var conversation agent.Conversation
		for _, err := range a.Run(t.Context(), &conversation, agent.Request{Request: intent.Request{Text: "order some fruit"}}) {
			require.NoError(t, err)
		}

		assert.Equal(t, "nine damsons", conversation.State().Calls[0].Output)
		assert.Equal(t, points{"tool=stock": 1, "error.type=not_found,tool=stock": 1, "error.type=_OTHER,tool=stock": 1}, r.series("intently.tool.calls"))
		assert.Equal(t, points{"tool=stock": 1, "error.type=not_found,tool=stock": 1, "error.type=_OTHER,tool=stock": 1}, r.series("intently.tool.duration"))
		spans := r.named("intently.tool")
		require.Len(t, spans, 3)
		assert.Equal(t, spans[0].SpanContext, inside, "the tool's own spans are its children")
		assert.Equal(t, codes.Error, spans[1].Status.Code)
		assert.NotRegexp(t, "damsons|quinces|medlars", r.exported())
	})
}
