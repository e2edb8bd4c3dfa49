package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/pack"
)

// A run is one Request on its way to an answer.
type run struct {
	*Agent
	veil
	conv  *Conversation
	req   Request
	yield func(Step, error) bool
	left  bool // the consumer has left the loop

	// These are settled before the model is first asked, and never change.
	box     toolbox
	access  pack.Access
	confirm bool
	agrees  bool // the request is a plain yes
	earlier []message
	said    message
	// The app's instructions and attachments, as the model gets them.
	system      string
	attachments []Attachment

	// chosen are the tools offered from the start, and found those that searches added.
	chosen, found toolbox

	next     *allowance // for a yes in the next run
	messages []message  // this run's, after the user's
	watch    watch
	ended    atomic.Bool
}

// runKey marks the context that a conversation's run gives its tools.
type runKey struct{ conv *Conversation }

func (r *run) do(ctx context.Context) (err *Error) {
	if within, ok := ctx.Value(runKey{r.conv}).(*run); ok && !within.ended.Load() {
		return fatal(CategoryInvalidInput, ErrBusy) // it would wait for itself
	}
	past, waitErr := r.conv.begin(ctx)
	if waitErr != nil {
		return fatal(CategoryUnknown, fmt.Errorf("%w: %w", ErrBusy, waitErr))
	}
	ctx = context.WithValue(ctx, runKey{r.conv}, r)
	r.earlier, r.box = slices.Clone(newest(past.messages, r.opts.MaxMessages)), r.tools.snapshot()
	if !r.opts.NoRedaction {
		r.vault = redact.NewVault(r.redactor, past.secrets)
	}

	// The conversation is released before the last step, so that the consumer
	// sees the final state there, and is released even if the consumer panics.
	var answer string
	func() {
		status := StatusStopped
		defer func() { r.end(past, status, err) }()
		if err = r.classify(ctx, past.previous); err == nil {
			answer, err = r.converse(ctx)
		}
		switch {
		case err == nil:
			status = StatusAnswered
		case r.left:
			err = fatal(CategoryUnknown, errLeft)
		case ctx.Err() != nil:
			err = fatal(CategoryUnknown, ctx.Err())
		default:
			status = StatusFailed
		}
	}()
	if err == nil {
		_ = r.emit(ctx, Step{Kind: StepAnswer, Text: answer})
	}
	return err
}

func (r *run) end(m memory, status Status, err *Error) {
	m.messages, m.previous = r.earlier, nil
	// A request that got no reply is left out, or a later run might carry it out.
	if len(r.messages) > 0 {
		m.messages = slices.Concat(m.messages, []message{r.said}, r.messages)
	}
	if status == StatusAnswered { // or there is no question for a yes to answer
		m.previous = r.next
	}
	if r.vault != nil {
		m.secrets = r.vault.Secrets()
	}
	r.ended.Store(true)
	r.conv.end(m, status, err)
}

// emit hands a step to the consumer, and says why if the run must not go on.
func (r *run) emit(ctx context.Context, step Step) *Error {
	step.Access = r.access
	r.left = r.left || !r.yield(step, nil)
	return r.interrupted(ctx)
}

func (r *run) interrupted(ctx context.Context) *Error {
	switch {
	case r.left:
		return fatal(CategoryUnknown, errLeft)
	case ctx.Err() != nil:
		return fatal(CategoryUnknown, ctx.Err())
	}
	return nil
}

// classify settles the run's access. It is the only place that sets it.
func (r *run) classify(ctx context.Context, previous *allowance) *Error {
	req := r.req.Request
	switch {
	case r.req.Model == nil:
		return fatal(CategoryInvalidInput, errors.New("neither the Options nor the Request has a Model"))
	case !valid(r.req.Grant):
		return fatal(CategoryInvalidInput, fmt.Errorf("the Grant is %s", r.req.Grant))
	}
	res, err := r.classifier.Classify(ctx, req)
	switch {
	case errors.Is(err, intent.CodeTranscriptEmpty), errors.Is(err, intent.CodeTranscriptTooLong):
		return fatal(CategoryInvalidInput, err)
	case err != nil:
		return fatal(CategoryUnknown, err)
	}
	asked := requestsOf(res)
	if slices.ContainsFunc(asked, func(one *intent.Result) bool { return one == nil || !valid(one.Access) }) {
		return fatal(CategoryUnknown, errors.New("the classifier gave no valid access"))
	}

	for _, one := range asked {
		r.access = max(r.access, one.Access)
		r.confirm = r.confirm || one.RequiresConfirmation || len(one.Unexplained) > 0
	}
	if r.agrees = lang.Choose(req.Locale, req.Text).IsYes(req.Text); r.agrees {
		// A yes asks for no change of its own, whatever the classifier makes of it.
		r.access = min(r.access, pack.AccessRead)
		if p := previous; p != nil && string(p.Session) == req.Session && string(p.User) == req.User {
			r.access, r.confirm = max(r.access, p.Access), r.confirm || p.Confirm
		}
	} else {
		r.next = &allowance{[]byte(req.Session), []byte(req.User), r.access, r.confirm}
	}
	r.access = max(r.access, r.req.Grant)
	r.conv.update(func(s *State) { s.Access = r.access })
	r.open(asked)
	return r.emit(ctx, Step{Kind: StepIntent, Result: res})
}

// requestsOf lists the requests of a sentence: "read the plan and delete it" has two.
func requestsOf(res *intent.Result) []*intent.Result {
	if res == nil {
		return []*intent.Result{nil}
	}
	return append([]*intent.Result{res}, res.Rest...)
}

func valid(a pack.Access) bool { return pack.AccessNone <= a && a <= pack.AccessFull }

// converse lets the model call tools until it answers.
func (r *run) converse(ctx context.Context) (string, *Error) {
	if err := r.chooseTools(ctx); err != nil {
		return "", fatal(CategoryUnknown, fmt.Errorf("choosing tools: %w", err))
	}
	for i := 1; i <= r.opts.MaxIterations; i++ {
		r.conv.update(func(s *State) { s.Iterations = i })
		r.watch.iteration = i
		reply, err := r.reply(ctx)
		if err != nil {
			// The user has seen the text, but calls from a broken reply never run.
			reply = llm.Message{Role: llm.RoleAssistant, Text: reply.Text}
		}
		if len(reply.ToolCalls) == 0 {
			answer := r.incoming(reply, r.box)
			if strings.TrimSpace(reply.Text) != "" {
				r.messages = append(r.messages, answer)
			}
			return answer.Text, err
		}
		if err := r.calls(ctx, reply); err != nil {
			return "", err
		}
	}
	return "", fatal(CategoryUnknown, fmt.Errorf("%w (%d)", ErrMaxIterations, r.opts.MaxIterations))
}

// calls handles a reply's calls in order. Providers reject a conversation with
// an unanswered call, so each has a result from the start.
func (r *run) calls(ctx context.Context, reply llm.Message) *Error {
	results := make([]llm.ToolResult, len(reply.ToolCalls))
	ids := map[string]bool{"": true}
	for i := range reply.ToolCalls {
		tc := &reply.ToolCalls[i]
		if ids[tc.ID] {
			tc.ID = fmt.Sprintf("call_%d_%d", len(r.earlier)+len(r.messages), i)
		}
		ids[tc.ID] = true
		results[i] = llm.ToolResult{CallID: tc.ID, Name: tc.Name, Content: noteStopped, IsError: true}
	}
	asked, sent := r.incoming(reply, r.box), slices.Clone(results)
	r.messages = append(r.messages, asked,
		r.message(llm.Message{Role: llm.RoleTool, ToolResults: results}, llm.Message{Role: llm.RoleTool, ToolResults: sent}))

	for i, tc := range asked.ToolCalls {
		call := Call{ID: tc.ID, Tool: Tool{Name: tc.Name}, Arguments: tc.Arguments}
		tool := r.box.find(tc.Name)
		if tool != nil {
			call.Tool = tool.Tool
		}
		if err := r.emit(ctx, Step{Kind: StepCall, Call: new(call)}); err != nil {
			return err
		}
		told, end := r.handle(ctx, tool, &call)
		results[i].Content, results[i].IsError = call.Output, call.Err != nil
		sent[i].Content, sent[i].IsError = told, call.Err != nil
		r.conv.update(func(s *State) {
			s.Calls, s.Created = append(s.Calls, call), append(s.Created, call.Created...)
		})
		if err := r.emit(ctx, Step{Kind: StepObservation, Call: new(call)}); err != nil {
			return err
		}
		if end != nil {
			return end
		}
	}
	return nil
}
