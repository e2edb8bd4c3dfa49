package intent

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/history"
	"github.com/intently/intently/internal/redact"
)

// Status says how a turn ended.
type Status string

// The statuses.
const (
	StatusExecuted          Status = "executed"           // a handler ran
	StatusFailed            Status = "failed"             // a handler failed, panicked or was refused
	StatusNeedsSlot         Status = "needs_slot"         // the Prompt asks for a value
	StatusNeedsChoice       Status = "needs_choice"       // the Prompt offers Choices
	StatusNeedsConfirmation Status = "needs_confirmation" // the Prompt asks for a yes
	StatusCancelled         Status = "cancelled"          // the pending request was dropped
	StatusDeclined          Status = "declined"           // the request was negated
	StatusUnknown           Status = "unknown"            // it wasn't understood
	StatusUnhandled         Status = "unhandled"          // no handler took it
)

// A Reply is the end of one turn.
type Reply struct {
	Status Status `json:"status"`
	// Prompt is what to say to the user: a question, or a handler's Message.
	Prompt string `json:"prompt"`
	// Slot is the one that StatusNeedsSlot asks for.
	Slot string `json:"slot,omitempty"`
	// Choices are what StatusNeedsChoice offers, in the Prompt's order.
	Choices []string `json:"choices,omitempty"`
	// Result is the request that is being worked on, with all its slots so far:
	// after "yes", the one that was confirmed.
	Result *Result `json:"result"`
	// Outcome is set when the Status is executed, failed or unhandled.
	Outcome *Outcome `json:"outcome,omitempty"`
	// Rest has the further requests that this turn worked on, in order.
	Rest []*Reply `json:"rest,omitempty"`
}

// Process is one turn of a conversation: it classifies the sentence, asks for
// what is missing, confirms, runs the handler and remembers. A question can be
// answered only if the request has a Session.
//
// After an error no handler has run. A handler's own failure is a Reply.
func (p *Processor) Process(ctx context.Context, req Request) (*Reply, error) {
	j := judgement{p: p, request: req}
	if err := j.start(ctx); err != nil {
		return nil, j.abort(ctx, err)
	}
	defer j.analysis.Release()

	// The question is consumed in the store before anything runs, so of two
	// turns that answer it at once, one finds it gone.
	var s step
	err := j.update(ctx, func(session *history.Session) error {
		state, err := j.stateOf(session)
		if err != nil {
			return err
		}
		s = j.converse(session, state.Question)
		j.encode(s.Result, &state)
		state.Question = s.question
		if s.Status != "" {
			session.Append(j.turn(s.Result, s.Status))
		}
		return state.save(session, req.User)
	})
	if _, ours := errors.AsType[*Error](err); err != nil && !ours {
		err = storeError(ctx, err)
	}
	if err != nil {
		return nil, j.abort(ctx, err)
	}
	j.classified(ctx, s.Result)
	reply := &s.Reply
	if reply.Status == "" {
		turn := j.turn(reply.Result, "") // before a handler can change the result
		j.dispatch(ctx, reply)
		turn.Status = string(reply.Status)
		j.remember(ctx, turn, reply.Result)
	}
	j.emit(ctx, Event{Kind: EventReplied, Result: reply.Result, Status: reply.Status, Duration: time.Since(j.began)})
	return reply, nil
}

// update changes the request's session. An empty Session is a new one each time.
func (j *judgement) update(ctx context.Context, change func(*history.Session) error) error {
	if j.request.Session == "" {
		return change(&history.Session{})
	}
	return j.p.store.Update(ctx, j.request.Session, change)
}

// remember stores the turn of a handler that has run. A failure is only an
// event, since an error would invite the caller to run the handler again.
func (j *judgement) remember(ctx context.Context, turn history.Turn, res *Result) {
	if ctx.Err() != nil {
		const grace = 2 * time.Second
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), grace)
		defer cancel()
	}
	if err := j.update(ctx, func(session *history.Session) error { session.Append(turn); return nil }); err != nil {
		j.emit(ctx, Event{Kind: EventError, Result: res,
			Error: &Error{Code: CodeStoreUnavailable, Message: "the turn could not be remembered: " + err.Error(), Recoverable: true}})
	}
}

// turn returns what history keeps of this turn: no value of a sensitive slot.
func (j *judgement) turn(res *Result, status Status) history.Turn {
	turn := history.Turn{Text: j.request.Text, User: j.request.User, Intent: res.Intent, Status: string(status),
		Entities: slices.Clone(res.Entities), Time: j.request.Now}
	spans := j.sensitiveSpans(res)
	if len(spans) > 0 {
		turn.Text = redact.Replace(turn.Text, spans)
	}
	for i := range turn.Entities {
		e := &turn.Entities[i]
		if e.Metadata.Sensitive || overlaps(*e, spans) {
			blank(e)
		}
		if len(spans) > 0 {
			e.Start, e.End = -1, -1
		}
	}
	return turn
}

func blank(e *entity.Entity) {
	e.Value, e.Normalized, e.Metadata.Choices, e.Metadata.Sensitive = hidden, nil, nil, true
	if e.Metadata.ValidationError != "" {
		e.Metadata.ValidationError = hidden
	}
}

// History returns a session's turns, the oldest first.
func (p *Processor) History(ctx context.Context, session string) ([]history.Turn, error) {
	s, err := p.store.Load(ctx, session)
	if err != nil {
		return nil, storeError(ctx, err)
	}
	return s.Turns(), nil
}

// ClearHistory forgets a session's turns and its pending questions.
func (p *Processor) ClearHistory(ctx context.Context, session string) error {
	if err := p.store.Delete(ctx, session); err != nil {
		return storeError(ctx, err)
	}
	return nil
}
