package intent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/dryrun"
)

// A Handler does what an intent asks. It is called only for a Result that is
// actionable and, if need be, confirmed. It must be safe for concurrent use.
type Handler interface {
	Handle(ctx context.Context, call *Call) (Outcome, error)
}

// HandlerFunc makes a Handler of a function.
type HandlerFunc func(ctx context.Context, call *Call) (Outcome, error)

// Handle calls f.
func (f HandlerFunc) Handle(ctx context.Context, call *Call) (Outcome, error) { return f(ctx, call) }

// ErrSkip is what a Handler returns to pass the turn to the next one.
var ErrSkip = errors.New("intent: the handler skips this call")

// A Call is what a Handler gets, with nothing redacted.
type Call struct {
	// Request is this turn's, so its Text may be "yes".
	Request Request
	Result  *Result
	// Replaces is set if the user corrects a request for this intent that has just
	// run ("no, I said 15 minutes"). It has that request's values.
	Replaces []entity.Entity
}

// An Outcome is what came of a Call.
type Outcome struct {
	// Message is for the user, and Data for the host.
	Message string `json:"message,omitempty"`
	Data    any    `json:"data,omitempty"`
	// Ask names a slot that the handler needs a value for, or another one than it
	// got. Message is then the question, and the handler is called again with the answer.
	Ask string `json:"ask,omitempty"`
	// Next is advice to the host. Empty means NextContinue.
	Next Next `json:"nextAction"`
	// Error makes the turn StatusFailed, as does an error that the Handler returns.
	Error *Error `json:"error,omitempty"`
}

// Next is what the host should do after a turn.
type Next string

// The next actions.
const (
	NextContinue  Next = "continue"  // keep listening
	NextWait      Next = "wait"      // the work goes on in the background
	NextTerminate Next = "terminate" // the conversation is over
)

// An Authorization is what an authorizer decides on.
type Authorization struct {
	Handler, Pattern string
	// Call is nil when the handler is being registered.
	Call *Call
}

// A HandlerOption configures one registration.
type HandlerOption func(*registration)

// HandlerName names a handler for events and the authorizer. The default is its pattern.
func HandlerName(name string) HandlerOption { return func(r *registration) { r.name = name } }

// HandlerPriority orders the handlers of one pattern: the higher goes first.
func HandlerPriority(priority int) HandlerOption {
	return func(r *registration) { r.priority = priority }
}

type registration struct {
	Handler
	name, pattern string
	priority      int
}

func (r *registration) matches(id string) bool {
	prefix, wild := strings.CutSuffix(r.pattern, "*")
	return id == r.pattern || wild && strings.HasPrefix(id, prefix)
}

func (r *registration) specificity() int {
	if strings.HasSuffix(r.pattern, "*") {
		return len(r.pattern)
	}
	return math.MaxInt
}

// Handle registers a handler for an intent's id, for a prefix such as
// "command.*", or for "*". The most specific pattern goes first, then the higher
// priority, then the earlier registration.
func (p *Processor) Handle(pattern string, handler Handler, options ...HandlerOption) (undo func(), err error) {
	if stem := strings.TrimSuffix(pattern, ".*"); pattern != "*" && (stem == "" || strings.Contains(stem, "*")) {
		return nil, fmt.Errorf(`intent: the pattern %q is not an intent's id, a prefix such as "command.*", or "*"`, pattern)
	}
	if handler == nil {
		return nil, fmt.Errorf("intent: the handler for %q is nil", pattern)
	}
	r := &registration{Handler: handler, name: pattern, pattern: pattern}
	for _, option := range options {
		option(r)
	}
	if refusal := p.authorize(context.Background(), r, nil); refusal != nil {
		return nil, refusal
	}
	return p.handlers.add(r, func(other *registration) bool {
		return cmp.Or(cmp.Compare(r.specificity(), other.specificity()), cmp.Compare(r.priority, other.priority)) > 0
	}), nil
}

func (p *Processor) authorize(ctx context.Context, r *registration, call *Call) *Error {
	if p.authorizer == nil {
		return nil
	}
	_, err := safely(func() (struct{}, error) {
		return struct{}{}, p.authorizer(ctx, Authorization{Handler: r.name, Pattern: r.pattern, Call: call})
	})
	if err == nil {
		return nil
	}
	return &Error{Code: CodeNotAuthorized, Message: fmt.Sprintf("the handler %q was refused: %v", r.name, err), Err: err}
}

// dispatch runs the handlers of a ready request until one takes it. A refusal
// ends the turn: a more general handler is no way round the authorizer.
func (t *turn) dispatch(ctx context.Context, call *Call) (Status, *Outcome) {
	if dryrun.In(ctx) {
		return StatusExecuted, &Outcome{Next: NextContinue}
	}
	id := call.Result.Intent
	told := *call.Result // events must know its secrets, whatever a handler does to it
	told.Entities = slices.Clone(told.Entities)
	for _, r := range t.p.handlers.all() {
		if !r.matches(id) {
			continue
		}
		began := time.Now()
		outcome, err := Outcome{Error: t.p.authorize(ctx, r, call)}, ctx.Err()
		ran := outcome.Error == nil && err == nil
		if ran {
			outcome, err = safely(func() (Outcome, error) { return r.Handle(ctx, call) })
		}
		if errors.Is(err, ErrSkip) {
			continue
		}
		if err == nil && outcome.Ask != "" && t.input.Schema.Intent(id).Slot(outcome.Ask) == nil {
			outcome.Message, err = "", fmt.Errorf("it asks for %q, which is no slot of %s", outcome.Ask, id)
		}
		if own, ok := errors.AsType[*Error](err); ok && own != nil {
			outcome.Error = own
		} else if err != nil && !ok {
			outcome.Error = &Error{Code: CodeHandlerFailed, Message: fmt.Sprintf("the handler %q failed: %v", r.name, err), Err: err}
		}
		outcome.Next = cmp.Or(outcome.Next, NextContinue)
		event := Event{Kind: EventExecuted, Result: &told, Status: outcome.status(), Handler: r.name, Next: outcome.Next,
			Error: outcome.Error, Duration: time.Since(began)}
		if ran {
			t.emit(ctx, event)
		}
		if event.Kind = EventError; outcome.Error != nil {
			t.emit(ctx, event)
		}
		return outcome.status(), &outcome
	}
	missing := &Error{Code: CodeHandlerNotFound, Message: fmt.Sprintf("no handler takes %s", id), Remediation: "register one with Handle"}
	t.emit(ctx, Event{Kind: EventError, Result: &told, Status: StatusUnhandled, Error: missing})
	return StatusUnhandled, &Outcome{Next: NextContinue, Error: missing}
}

func (o *Outcome) status() Status {
	switch {
	case o.Error != nil:
		return StatusFailed
	case o.Ask != "":
		return StatusNeedsSlot
	}
	return StatusExecuted
}
