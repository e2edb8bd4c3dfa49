package otel

import (
	"context"
	"errors"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/intently/intently/intent/agent"
)

// ToolMiddleware returns an [agent.Middleware] that counts and times each
// attempt to run a tool, in a span that is the parent of the tool's own. A call
// that the agent refuses is no attempt. Arguments and output are not reported.
func ToolMiddleware(tracers trace.TracerProvider, meters metric.MeterProvider) (agent.Middleware, error) {
	s := newScope(tracers, meters)
	calls := s.counter("intently.tool.calls", "{call}", "Attempts to run a tool.")
	duration := s.timer("intently.tool.duration", "Time in a tool.")
	if s.err != nil {
		return nil, s.err
	}
	var tools names
	return func(ctx context.Context, call agent.Call, next func(context.Context) error) error {
		tool := keyTool.String(tools.label(call.Tool.Name))
		ctx, span := s.tracer.Start(ctx, "intently.tool", trace.WithAttributes(tool, keyEffect.String(string(call.Tool.Effect))))
		defer span.End()

		began := time.Now()
		err := next(ctx)
		took := time.Since(began)
		labels := []attribute.KeyValue{tool}
		if err != nil {
			category := agent.CategoryUnknown
			if failure, ok := errors.AsType[*agent.Error](err); ok {
				category = failure.Category
			}
			kind := errorType(category, knownCategories)
			labels = append(labels, kind)
			fail(span, kind)
		}
		duration.Record(ctx, took.Seconds(), metric.WithAttributes(labels...))
		calls.Add(ctx, 1, metric.WithAttributes(labels...))
		return err
	}, nil
}
