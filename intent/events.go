package intent

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

// EventKind says what an Event tells.
type EventKind string

// The kinds of Event, in the order in which a turn has them.
const (
	EventClassified EventKind = "classified" // Classify or Process has a Result
	EventExecuted   EventKind = "executed"   // a handler ran, well or not
	EventError      EventKind = "error"      // something failed, whether or not the call did
	EventReplied    EventKind = "replied"    // a turn of Process ended
)

// An Event tells what a Processor did. Its Text, Result and Error are redacted,
// and shared between subscribers, which must not change them.
type Event struct {
	Kind EventKind
	// Session and User are the request's, as they were given.
	Session, User string
	Text          string
	// Result is nil if the call failed. With an Error, it is the one used instead.
	Result *Result
	// Status is set from when the turn has one.
	Status Status
	// Handler and Next are set once a handler has been called.
	Handler string
	Next    Next
	Error   *Error
	// Time is when it happened, by the host's clock. Duration is how long the
	// classification, the handler or the whole turn took.
	Time     time.Time
	Duration time.Duration
	// Dropped counts the events before this one that the subscriber was too slow for.
	Dropped int
}

// queuedEvents is how far a subscriber may fall behind.
const queuedEvents = 4096

// Subscribe has f called for each Event, in order, from another goroutine, with
// a context that has the call's values. A subscriber that is slow or panics
// can't stall or break a turn. After undo, f gets at most the event that it has.
func (p *Processor) Subscribe(f func(ctx context.Context, e Event)) (undo func()) {
	s := &subscriber{f: f}
	remove := p.subscribers.add(s, func(*subscriber) bool { return false })
	return func() {
		remove()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.closed, s.queue = true, nil
	}
}

// A subscriber has a goroutine only while it has events to be told.
type subscriber struct {
	f func(context.Context, Event)

	mu              sync.Mutex
	queue           []queued
	dropped         int
	running, closed bool
}

type queued struct {
	ctx   context.Context
	event Event
}

func (s *subscriber) post(ctx context.Context, e Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || len(s.queue) == queuedEvents {
		s.dropped++
		return
	}
	e.Dropped, s.dropped = s.dropped, 0
	s.queue = append(s.queue, queued{ctx, e})
	if !s.running {
		s.running = true
		go s.deliver()
	}
}

func (s *subscriber) deliver() {
	for {
		s.mu.Lock()
		if len(s.queue) == 0 {
			s.running, s.queue = false, nil
			s.mu.Unlock()
			return
		}
		next := s.queue[0]
		s.queue[0], s.queue = queued{}, s.queue[1:]
		s.mu.Unlock()
		// Its panic has nobody to be told to but itself.
		_, _ = safely(func() (struct{}, error) { s.f(next.ctx, next.event); return struct{}{}, nil })
	}
}

func level(e Event) slog.Level {
	if e.Kind == EventError && e.Error.Code != CodeNoConfidentMatch && e.Error.Code != CodeAmbiguousIntent {
		return slog.LevelWarn
	}
	return slog.LevelDebug
}

// emit redacts an event, logs it and posts it. Without a listener it costs nothing.
func (j *job) emit(ctx context.Context, e Event, logged ...slog.Attr) {
	subscribers, logs := j.p.subscribers.all(), j.p.logger.Enabled(ctx, level(e))
	if len(subscribers) == 0 && !logs {
		return
	}
	e.Session, e.User, e.Time = j.request.Session, j.request.User, time.Now()
	j.redactEvent(&e)
	if logs {
		j.log(ctx, e, logged)
	}
	for _, s := range subscribers {
		s.post(context.WithoutCancel(ctx), e)
	}
}

func (j *job) log(ctx context.Context, e Event, more []slog.Attr) {
	attrs := []slog.Attr{slog.String("session", j.p.redactor.Text(e.Session)), slog.String("text", e.Text), slog.Duration("duration", e.Duration)}
	if e.Result != nil {
		attrs = append(attrs, slog.String("intent", e.Result.Intent), slog.Float64("confidence", e.Result.Confidence))
		attrs = append(attrs, reviewAttrs(e.Text, e.Result)...)
	}
	if j.request.Locale != "" {
		attrs = append(attrs, slog.String("locale", j.p.redactor.Text(j.request.Locale)))
	}
	if e.Status != "" {
		attrs = append(attrs, slog.String("status", string(e.Status)))
	}
	if e.Handler != "" {
		attrs = append(attrs, slog.String("handler", e.Handler))
	}
	if e.Error != nil {
		attrs = append(attrs, slog.String("code", string(e.Error.Code)), slog.String("error", e.Error.Message))
	}
	j.p.logger.LogAttrs(ctx, level(e), "intently: "+string(e.Kind), append(attrs, more...)...)
}

// classified stamps a result, and tells of it and of what failed on the way.
func (j *job) classified(ctx context.Context, res *Result) {
	took := time.Since(j.began)
	res.Metadata.ProcessingTimeMs = milliseconds(took)
	j.emit(ctx, Event{Kind: EventClassified, Result: res, Duration: took})
	for _, err := range j.parse.Reader.Errors {
		j.fail(CodeEntityExtractionFailed, err)
	}
	for _, failure := range j.failures {
		j.emit(ctx, Event{Kind: EventError, Result: res, Error: failure})
	}
	switch {
	case res.Intent == Unknown:
		j.emit(ctx, Event{Kind: EventError, Result: res, Error: &Error{Code: CodeNoConfidentMatch, Message: "no intent is likely enough", Recoverable: true}})
	case res.Metadata.Ambiguous:
		j.emit(ctx, Event{Kind: EventError, Result: res, Error: &Error{Code: CodeAmbiguousIntent, Message: "several intents fit", Recoverable: true}})
	}
}

// abort tells of an error that fails the call, and returns it.
func (j *job) abort(ctx context.Context, err error) error {
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		failure = &Error{Code: CodeUnknown, Message: err.Error()}
	}
	j.emit(ctx, Event{Kind: EventError, Error: failure, Duration: time.Since(j.began)})
	return err
}
