package api

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	metricnoop "go.opentelemetry.io/otel/metric/noop"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	tracenoop "go.opentelemetry.io/otel/trace/noop"
)

// An observer logs, traces and times requests. It names a request by its route
// and never by its path, which has the session's id.
type observer struct {
	logger   *slog.Logger
	tracer   trace.Tracer
	duration metric.Float64Histogram
}

func newObserver(cfg Config) (*observer, error) {
	const scope = "github.com/intently/intently/examples/server"
	if cfg.Tracers == nil {
		cfg.Tracers = tracenoop.NewTracerProvider()
	}
	if cfg.Meters == nil {
		cfg.Meters = metricnoop.NewMeterProvider()
	}
	duration, err := cfg.Meters.Meter(scope).Float64Histogram("http.server.request.duration", metric.WithUnit("s"),
		metric.WithExplicitBucketBoundaries(0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10))
	return &observer{cfg.Logger, cfg.Tracers.Tracer(scope), duration}, err
}

// begin continues the caller's trace, and returns the function that ends the request.
func (o *observer) begin(r *http.Request, route string) (context.Context, func(status int)) {
	began, method := time.Now(), r.Method
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodDelete:
	default:
		method = "_OTHER" // a client can make up any number of them
	}
	ctx := propagation.TraceContext{}.Extract(r.Context(), propagation.HeaderCarrier(r.Header))
	ctx, span := o.tracer.Start(ctx, method+" "+route, trace.WithSpanKind(trace.SpanKindServer))
	return ctx, func(status int) {
		took := time.Since(began)
		attrs := []attribute.KeyValue{
			attribute.String("http.request.method", method), attribute.String("http.route", route), attribute.Int("http.response.status_code", status),
		}
		span.SetAttributes(attrs...)
		if status >= http.StatusInternalServerError {
			span.SetStatus(codes.Error, "")
		}
		span.End()
		o.duration.Record(ctx, took.Seconds(), metric.WithAttributes(attrs...))

		level := slog.LevelInfo
		// Probes and the playground ask for these all the time.
		polled := route == "/healthz" || route == "/readyz" || route == "/api/packs"
		if status == http.StatusOK && polled {
			level = slog.LevelDebug
		}
		o.logger.LogAttrs(ctx, level, "request",
			slog.String("method", method), slog.String("route", route), slog.Int("status", status), slog.Duration("duration", took))
	}
}
