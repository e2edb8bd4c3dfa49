package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
)

// handle takes a call from the model's wish to what the model is told. It
// returns an error too if the run must end.
func (r *run) handle(ctx context.Context, tool *entry, call *Call) (told string, end *Error) {
	args, argsErr := canonical(call.Arguments)
	if argsErr == nil {
		call.Arguments = args
	}
	var output string
	if err := r.watch.before(call); err != nil {
		call.Err = err
	} else if call.Err = r.gate(tool, call.Tool.Name); call.Err == nil {
		output, call.Err = r.perform(ctx, tool, call, argsErr)
	}

	var p report
	if call.Err == nil {
		p.quote(r.veil, cmp.Or(output, "(no output)"), r.opts.MaxOutput)
	} else {
		p.own("Error (" + string(call.Err.Category) + "): ")
		p.quote(r.veil, call.Err.Message, r.opts.MaxOutput)
		if call.Err.Guidance != "" {
			p.quote(r.veil, "\n"+call.Err.Guidance, math.MaxInt)
		}
	}
	if call.Err == nil && !call.Ran {
		p.own("\n\n[" + noteDone + "]")
	}
	call.Output = p.actual
	if call.Err != nil && call.Err.Severity == Fatal {
		return p.sent, call.Err
	}
	note, end := r.watch.after(call, output)
	if note != "" {
		p.own("\n\n[" + note + "]")
	}
	call.Output = p.actual
	return p.sent, end
}

func (r *run) allows(e *entry) bool { return e.Effect.Access() <= r.access }

// gate refuses what the access doesn't allow, since a model can name any tool.
func (r *run) gate(tool *entry, name string) *Error {
	if tool == nil {
		var offered []string
		for _, e := range r.offered() {
			offered = append(offered, e.Name)
		}
		err := recoverable(CategoryInvalidTool, "there is no tool %.80q", name)
		err.Guidance = "The tools that you can use: " + cmp.Or(strings.Join(offered, ", "), "none") + "."
		return err
	}
	if !r.allows(tool) {
		needs := tool.Effect.Access()
		r.conv.update(func(s *State) { s.Needs = max(s.Needs, needs) })
		return recoverable(CategoryPermission, "%s needs %s access, and the user's request gives %s", name, needs, r.access)
	}
	return nil
}

// perform validates an allowed call, plans it, gets it approved, and runs it.
func (r *run) perform(ctx context.Context, tool *entry, call *Call, err error) (string, *Error) {
	var fn bound
	if err == nil {
		fn, err = tool.prepare(call.Arguments)
	}
	if err != nil {
		return "", toolError(fmt.Errorf("the arguments of %s: %w", tool.Name, err), CategoryValidation)
	}
	if output, ok := r.watch.done[keyOf(call)]; ok {
		return output, nil
	}
	if r.watch.unsure[keyOf(call)] {
		err := recoverable(CategoryExecution, "not run again: this exact call was just interrupted")
		err.Guidance = noteUnsure
		return "", err
	}
	if err := r.askable(call); err != nil {
		return "", err
	}

	var do action
	defer func() { call.Plan = nil }() // the State would keep it alive
	if err := r.retry(ctx, func() *Error {
		if err := guard(func() (err error) {
			call.Plan, do, err = fn(ctx)
			return err
		}); err != nil {
			return toolError(err, CategoryExecution)
		}
		return nil
	}); err != nil {
		return "", err
	}
	if err := r.approve(ctx, call); err != nil {
		return "", err
	}
	return r.execute(ctx, do, call)
}

// execute runs an action: a read until it works, and any other once.
func (r *run) execute(ctx context.Context, do action, call *Call) (output string, err *Error) {
	if call.Tool.Effect == Read {
		err = r.retry(ctx, func() *Error {
			output, err = r.attempt(ctx, do, call)
			return err
		})
		return output, err
	}
	if err := r.interrupted(ctx); err != nil {
		return "", err
	}
	output, err = r.attempt(ctx, do, call)
	if err != nil && call.Ran && (err.Severity == Transient || errors.Is(err, errPanic) || ctx.Err() != nil) {
		r.watch.interrupted(call)
		err.Guidance = noteUnsure
	}
	return output, err
}

// retry repeats f, which changes nothing, while it fails transiently.
func (r *run) retry(ctx context.Context, f func() *Error) *Error {
	for attempt := 1; ; attempt++ {
		if err := r.interrupted(ctx); err != nil {
			return err
		}
		err := f()
		if err == nil || err.Severity != Transient || attempt >= r.opts.MaxAttempts || !sleep(ctx, backoff(attempt)) {
			return err
		}
	}
}

func (r *run) needsApproval(t Tool) bool {
	switch {
	case t.builtIn:
		return false
	case r.opts.Policy == AskAlways, r.confirm && t.Effect.changes():
		return true
	case r.opts.Policy == AskNever:
		return false
	}
	return t.Dangerous || t.NeedsApproval
}

// askable refuses a call that needs an approval which it can't get.
func (r *run) askable(call *Call) *Error {
	switch {
	case !r.needsApproval(call.Tool):
		return nil
	case r.req.Approve == nil:
		return recoverable(CategoryPermission, "%s needs the user's approval, and this app can't ask for it", call.Tool.Name)
	case r.watch.declined[keyOf(call)]:
		return recoverable(CategoryPermission, "the user has already declined this call")
	}
	return nil
}

func (r *run) approve(ctx context.Context, call *Call) *Error {
	if err := r.interrupted(ctx); err != nil || !r.needsApproval(call.Tool) {
		return err
	}
	r.conv.update(func(s *State) { s.Status = StatusWaiting })
	var approved bool
	err := guard(func() (err error) {
		approved, err = r.req.Approve(ctx, *call)
		return err
	})
	r.conv.update(func(s *State) { s.Status = StatusRunning })
	_, refused := errors.AsType[*Error](err)
	switch {
	case refused:
		return toolError(err, CategoryPermission)
	case err != nil:
		return fatal(CategoryPermission, fmt.Errorf("not run, as asking for approval failed: %w", err))
	case !approved:
		r.watch.decline(call)
		return recoverable(CategoryPermission, "the user declined this call")
	}
	return nil
}

// attempt runs the tool inside the Middleware, which can't make it run twice or
// hide its outcome.
func (r *run) attempt(ctx context.Context, do action, call *Call) (output string, failure *Error) {
	var (
		once    sync.Once
		ran     bool
		created createdList
	)
	next := func(ctx context.Context) error {
		once.Do(func() {
			ran = true
			if err := guard(func() (err error) {
				output, err = do(context.WithValue(ctx, createdKey{}, &created))
				return err
			}); err != nil {
				failure = toolError(err, CategoryExecution)
			}
		})
		if failure != nil {
			return failure
		}
		return nil
	}
	refusal := guard(func() error {
		if r.opts.Middleware == nil {
			return next(ctx)
		}
		return r.opts.Middleware(ctx, *call, next)
	})
	once.Do(func() {
		failure = toolError(cmp.Or(refusal, errors.New("the app did not run the tool")), CategoryExecution)
	})
	call.Ran, call.Created = call.Ran || ran, append(call.Created, created.all()...)
	return output, failure
}
