// Package otel reports what a Processor and an agent's tools do, as
// OpenTelemetry spans and metrics. docs/operations.md lists them.
//
// Nothing that a user said is reported, and no session, user, value or error
// message. Every label has a bounded number of values. A nil provider turns its
// signal off; the global providers are never used.
package otel

import (
	"context"
	"errors"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/intently/intently/intent"
)

// Instrument reports p's events until undo is called.
//
// A span is made when its work has ended, as a child of the span in the call's
// context. That happens on a subscriber's goroutine, so a slow exporter delays
// no turn, and undo drops what has not been reported yet.
func Instrument(p *intent.Processor, tracers trace.TracerProvider, meters metric.MeterProvider) (undo func(), err error) {
	if p == nil {
		return nil, errors.New("otel: the Processor is nil")
	}
	s := newScope(tracers, meters)
	r := &reporter{
		tracer:          s.tracer,
		classifications: s.counter("intently.classifications", "{sentence}", "Sentences classified."),
		classifyTime:    s.timer("intently.classify.duration", "Time to classify a sentence."),
		confidence:      s.histogram("intently.classify.confidence", "1", "Confidence of the results that are not unknown.", confidenceBounds),
		fallbacks:       s.counter("intently.fallbacks", "{fallback}", "Classifications that settled for less."),
		turnTime:        s.timer("intently.turn.duration", "Time of a turn, with its handler."),
		handlerRuns:     s.counter("intently.handler.runs", "{run}", "Handlers run."),
		handlerTime:     s.timer("intently.handler.duration", "Time in a handler."),
		errors:          s.counter("intently.errors", "{error}", "Failures of calls, handlers and the store."),
		dropped:         s.counter("intently.events.dropped", "{event}", "Events that telemetry was too slow for."),
	}
	if s.err != nil {
		return nil, s.err
	}
	return p.Subscribe(r.report), nil
}

type reporter struct {
	tracer trace.Tracer

	classifications, fallbacks, handlerRuns, errors, dropped metric.Int64Counter
	classifyTime, confidence, turnTime, handlerTime          metric.Float64Histogram

	intents, handlers names
}

func (r *reporter) report(ctx context.Context, e intent.Event) {
	if e.Dropped > 0 {
		r.dropped.Add(ctx, int64(e.Dropped))
	}
	switch e.Kind {
	case intent.EventClassified:
		r.classified(ctx, e)
	case intent.EventExecuted:
		handler, status := keyHandler.String(r.handlers.label(e.Handler)), keyStatus.String(string(e.Status))
		r.handlerRuns.Add(ctx, 1, metric.WithAttributes(handler, status))
		r.handlerTime.Record(ctx, e.Duration.Seconds(), withError(e, handler))
		r.span(ctx, "intently.handle", e, handler, status, r.intent(e))
	case intent.EventReplied:
		status := keyStatus.String(string(e.Status))
		r.turnTime.Record(ctx, e.Duration.Seconds(), withError(e, status))
		r.span(ctx, "intently.turn", e, status, r.intent(e))
	case intent.EventError:
		r.failed(ctx, e)
	}
}

// failedTurns has the kind of error for each status that is one, as a turn's event has no Error.
var failedTurns = map[intent.Status]intent.Code{
	intent.StatusFailed:    intent.CodeHandlerFailed,
	intent.StatusUnhandled: intent.CodeHandlerNotFound,
}

// withError labels a duration, and with error.type too if the work failed, as
// OpenTelemetry's conventions ask.
func withError(e intent.Event, label attribute.KeyValue) metric.RecordOption {
	code, failed := failedTurns[e.Status]
	if e.Error != nil {
		code, failed = e.Error.Code, true
	}
	if !failed {
		return metric.WithAttributes(label)
	}
	return metric.WithAttributes(label, errorType(code, knownCodes))
}

func (r *reporter) intent(e intent.Event) attribute.KeyValue {
	return keyIntent.String(r.intents.label(e.Result.Intent))
}

func (r *reporter) classified(ctx context.Context, e intent.Event) {
	res := e.Result
	id, method := r.intent(e), keyMethod.String(string(res.Metadata.Method))
	byMethod := metric.WithAttributes(method)
	r.classifications.Add(ctx, 1, metric.WithAttributes(id, method))
	r.classifyTime.Record(ctx, e.Duration.Seconds(), byMethod)
	// Unknown's 0 is no estimate, and would hide a drift among the real ones.
	if res.Intent != intent.Unknown {
		r.confidence.Record(ctx, res.Confidence, byMethod)
	}
	r.span(ctx, "intently.classify", e, id, method,
		keyConfidence.Float64(res.Confidence), keyNegated.Bool(res.Negated), keyAmbiguous.Bool(res.Metadata.Ambiguous))
}

func (r *reporter) failed(ctx context.Context, e intent.Event) {
	code := e.Error.Code
	byCode := metric.WithAttributes(errorType(code, knownCodes))
	// Before a turn has a status, an error with a result is one that the
	// classification got round, unless it is the store's.
	if e.Result != nil && e.Status == "" && code != intent.CodeStoreUnavailable {
		r.fallbacks.Add(ctx, 1, byCode)
		if code == intent.CodeNoConfidentMatch || code == intent.CodeAmbiguousIntent {
			return // these are answers, and the classification's span shows them
		}
	} else {
		r.errors.Add(ctx, 1, byCode)
	}
	r.span(ctx, "intently.error", e)
}

func (r *reporter) span(ctx context.Context, name string, e intent.Event, attrs ...attribute.KeyValue) {
	_, span := r.tracer.Start(ctx, name, trace.WithTimestamp(e.Time.Add(-e.Duration)), trace.WithAttributes(attrs...))
	if e.Error != nil {
		fail(span, errorType(e.Error.Code, knownCodes))
	}
	span.End(trace.WithTimestamp(e.Time))
}

// fail marks a span with the kind of its error. The message may quote a user.
func fail(span trace.Span, kind attribute.KeyValue) {
	span.SetAttributes(kind)
	span.SetStatus(codes.Error, kind.Value.AsString())
}
