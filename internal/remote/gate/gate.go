// Package gate keeps a remote service from holding up or breaking its caller:
// a Gate bounds each call's time and stops calling a service that fails, and a
// Cache spares calls.
package gate

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/intently/intently/intent/llm"
)

const (
	mostFailures = 3 // in a row
	pause        = 30 * time.Second
	longestPause = 10 * time.Minute // whatever Retry-After says
	// mostStuck is how many abandoned calls may be running when another starts.
	mostStuck = 16
)

// ErrPaused is wrapped, with the last failure, by the error of a call that wasn't made.
var ErrPaused = errors.New("not called for a while after this failure")

// A Gate stands before one service. The zero value is open. It is safe for
// concurrent use.
type Gate struct {
	mu       sync.Mutex
	failures int
	cause    error
	until    time.Time
	probing  bool
	stuck    int
}

// Call returns what f does, or an error once the budget is spent or ctx is done,
// whether or not f has returned. f must share no memory with its caller.
func Call[T any](ctx context.Context, g *Gate, budget time.Duration, f func(context.Context) (T, error)) (T, error) {
	var none T
	if err := ctx.Err(); err != nil {
		return none, fmt.Errorf("no time was left to call it: %w", err)
	}
	probe, err := g.enter()
	if err != nil {
		return none, err
	}
	began := time.Now()
	limited, cancel := context.WithTimeout(ctx, budget)
	defer cancel()

	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	var returned, abandoned bool // under g.mu
	go func() {
		out := outcome{err: errors.New("it ended its goroutine")}
		defer func() {
			if cause := recover(); cause != nil {
				out.err = fmt.Errorf("panic: %v", cause)
			}
			g.mu.Lock()
			defer g.mu.Unlock()
			if returned = true; abandoned {
				g.stuck--
			}
			done <- out
		}()
		out.value, out.err = f(limited)
	}()
	var out outcome
	select {
	case out = <-done:
	case <-limited.Done():
		out.err = limited.Err()
	}
	waited := time.Since(began)
	if out.err != nil && errors.Is(limited.Err(), context.DeadlineExceeded) {
		out.err = &llm.Error{Kind: llm.KindTimeout, Err: context.DeadlineExceeded,
			Message: fmt.Sprintf("no answer within %v", waited.Round(time.Millisecond))}
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	if abandoned = !returned; abandoned {
		g.stuck++
	}
	g.probing = g.probing && !probe
	// One caller's hurry says nothing about the service.
	if hurried := ctx.Err() != nil && waited < budget/3; !hurried || out.err == nil {
		g.record(out.err)
	}
	return out.value, out.err
}

// enter says whether a call may start, and whether it is the one that tries a
// failing service again.
func (g *Gate) enter() (probe bool, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.stuck >= mostStuck {
		return false, fmt.Errorf("not called, as %d earlier calls ignore their context and have not returned", g.stuck)
	}
	if g.probing || time.Now().Before(g.until) {
		return false, fmt.Errorf("%w: %w", ErrPaused, g.cause)
	}
	g.probing = g.failures >= mostFailures
	return g.probing, nil
}

func (g *Gate) record(err error) {
	failure, _ := errors.AsType[*llm.Error](err)
	// A filter's verdict is on one sentence, and must not cost other users the service.
	if err == nil || failure != nil && failure.Kind == llm.KindFiltered {
		g.failures = 0
		return
	}
	var wait time.Duration
	if g.failures++; g.failures >= mostFailures {
		wait = pause
	}
	if failure != nil {
		wait = max(wait, min(failure.RetryAfter, longestPause))
	}
	if until := time.Now().Add(wait); until.After(g.until) {
		g.until, g.cause = until, err
	}
}
