// Package api puts a Processor behind HTTP: the JSON API that openapi.yaml
// describes, and the playground.
package api

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-yaml"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/examples/server/internal/packs"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/quaternion"
)

var (
	//go:embed openapi.yaml
	openAPI []byte
	//go:embed static
	static embed.FS
)

// Config is what the API serves, and its limits. Only Files, Token and the
// providers may be zero.
type Config struct {
	Processor *intent.Processor
	Packs     *packs.Loader
	Files     *entity.Files // that a sentence can name

	// Token is demanded under /api/. Without one, only loopback host names are served.
	Token   string
	MaxText int           // bytes; the Processor's limit
	Timeout time.Duration // of the work on one request
	// MaxInFlight is how many requests under /api/ are worked on at once.
	MaxInFlight int

	Logger  *slog.Logger
	Tracers trace.TracerProvider
	Meters  metric.MeterProvider
}

type server struct {
	Config
	extractor entity.Extractor
	encoder   *quaternion.Encoder
	observer  *observer
	origins   http.CrossOriginProtection
	inFlight  chan struct{}
}

// An endpoint returns the answer's body, or nil for none.
type endpoint func(r *http.Request) (any, error)

type methods map[string]endpoint

// New returns the handler of everything that the server serves.
func New(cfg Config) (http.Handler, error) {
	s := &server{Config: cfg, extractor: entity.Builtin(), inFlight: make(chan struct{}, cfg.MaxInFlight)}
	document, err := yaml.YAMLToJSON(openAPI)
	if err != nil {
		return nil, fmt.Errorf("openapi.yaml: %w", err)
	}
	if s.encoder, err = quaternion.NewEncoder(quaternion.English(), quaternion.Arabic()); err != nil {
		return nil, err
	}
	if s.observer, err = newObserver(cfg); err != nil {
		return nil, err
	}
	files, err := fs.Sub(static, "static")
	if err != nil {
		return nil, err
	}

	mux := http.NewServeMux()
	for route, m := range map[string]methods{
		"/api/intents/classify":      {"POST": s.classify},
		"/api/sessions/{id}/turns":   {"POST": s.turn},
		"/api/sessions/{id}/history": {"GET": s.history, "DELETE": s.forget},
		"/api/entities/extract":      {"POST": s.extract},
		"/api/intentions/encode":     {"POST": s.encode},
		"/api/packs":                 {"GET": s.packs},
		"/api/intents":               {"GET": s.intents},
		"/healthz":                   {"GET": alive},
		"/readyz":                    {"GET": s.ready},
		"/openapi.json":              {"GET": func(*http.Request) (any, error) { return json.RawMessage(document), nil }},
		"/":                          nil,
	} {
		mux.Handle(route, s.serve(route, m))
	}
	mux.Handle("GET /{$}", http.FileServerFS(files))
	mux.Handle("GET /static/{file}", http.FileServerFS(static))
	return withHeaders(mux), nil
}

// serve does what all endpoints share. It picks the method itself, as the mux
// would refuse a wrong one in plain text.
func (s *server) serve(route string, m methods) http.HandlerFunc {
	allow := strings.Join(slices.Sorted(maps.Keys(m)), ", ")
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, done := s.observer.begin(r, route)
		ctx, cancel := context.WithTimeout(ctx, s.Timeout)
		defer cancel()
		r = r.WithContext(ctx)
		r.Body = http.MaxBytesReader(w, r.Body, s.maxBody())

		status := http.StatusOK
		body, err := s.answer(r, route, m)
		if err != nil {
			f := s.explain(ctx, err)
			status = f.status
			body, _ = marshal(map[string]any{"error": f}) // two strings always marshal
		}
		switch {
		case body == nil:
			status = http.StatusNoContent
		case status == http.StatusUnauthorized:
			w.Header().Set("WWW-Authenticate", "Bearer")
		case status == http.StatusMethodNotAllowed:
			w.Header().Set("Allow", allow)
		case status == http.StatusServiceUnavailable, status == http.StatusConflict:
			w.Header().Set("Retry-After", "1")
		}
		if body != nil {
			w.Header().Set("Content-Type", "application/json")
		}
		w.WriteHeader(status)
		_, _ = w.Write(body) // a client that has gone can't be told
		done(status)
	}
}

func (s *server) answer(r *http.Request, route string, m methods) (body []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if strings.HasPrefix(route, "/api/") {
		if err := s.admit(r); err != nil {
			return nil, err
		}
		leave, err := s.enter(r)
		if err != nil {
			return nil, err
		}
		defer leave()
	}
	f := m[r.Method]
	if r.Method == http.MethodHead {
		f = m[http.MethodGet]
	}
	switch {
	case m == nil:
		return nil, refuse(http.StatusNotFound, intent.CodeUnknown, "there is no such path; /openapi.json lists them")
	case f == nil:
		return nil, refuse(http.StatusMethodNotAllowed, intent.CodeUnknown, "the path does not take this method; the Allow header has those that it takes")
	}
	value, err := f(r)
	if err != nil || value == nil {
		return nil, err
	}
	return marshal(value)
}

func marshal(value any) ([]byte, error) {
	var body bytes.Buffer
	out := json.NewEncoder(&body)
	out.SetEscapeHTML(false)
	err := out.Encode(value)
	return body.Bytes(), err
}
