package intent

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/intently/intently/history"
	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/redact"
)

// Process is one turn of a conversation: it classifies the sentence, asks for
// what is missing, confirms, runs the handlers and remembers. A question can be
// answered only if the request has a Session.
//
// After an error no handler has run in this call. A handler's own failure is a
// Reply. To retry safely, give the request an ID.
func (p *Processor) Process(ctx context.Context, req Request) (*Reply, error) {
	j := job{p: p, request: req}
	if err := j.start(ctx); err != nil {
		return nil, j.abort(ctx, err)
	}
	defer j.parse.Release()

	t := turn{job: &j, id: rand.Text()}
	if err := t.update(ctx, t.decide); err != nil {
		return nil, j.abort(ctx, t.failure(ctx, err))
	}
	if t.reply == nil || !t.reply.Replayed {
		j.classified(ctx, t.understanding())
	}
	switch {
	case t.reply == nil:
		t.run(ctx)
	case t.unseen:
		t.afterwards(ctx, t.markSeen)
	}
	return t.replied(ctx), nil
}

// A turn is one call of Process.
type turn struct {
	*job
	id string
	// local stands in for the store, if the request has no Session.
	local history.Session
	// tries counts the calls of decide, and firstOpen is the question that the first found.
	tries     int
	firstOpen string

	input dialog.Input
	plan  dialog.Plan
	// reply is nil until the turn has ended. unseen is true if its question is yet to be marked as seen.
	reply  *Reply
	unseen bool
	// hidden is true if the request is a retry of one that had a secret.
	hidden bool
}

func (t *turn) update(ctx context.Context, change func(*history.Session) error) error {
	if t.request.Session == "" {
		return change(&t.local)
	}
	return t.p.store.Update(ctx, t.request.Session, change)
}

// decide takes the dialog's step, and stores its turns before any handler runs,
// so that they keep the order in which they were taken.
func (t *turn) decide(session *history.Session) error {
	state, in, err := t.conversation(session)
	if err != nil {
		return err
	}
	if t.reply, err = t.replay(&state); t.reply != nil || err != nil {
		t.unseen = err == nil && state.Unseen(t.reply.Question)
		return err
	}
	// A "yes" that lost the race for one question must not go on to answer the next.
	if t.tries++; t.tries == 1 {
		t.firstOpen = state.Token()
	}
	in.ID, in.Late = t.id, state.Token() != t.firstOpen
	state, t.plan = dialog.Step(state, in)
	t.input = in
	t.encode(t.plan.Parts[0].Frame, &state)
	frames := t.plan.Frames()
	spans := t.sensitiveSpans(resultOfAll(slices.Concat(frames, t.plan.Waiting())))
	t.filled = spans
	for i, f := range frames {
		session.Append(t.historyTurn(dialog.TurnID(t.id, i), f, t.plan.Parts[i].Status, spans))
	}
	t.openReceipt(&state, spans)
	if !t.plan.Runs() {
		t.reply, t.unseen = t.replyOf(t.plan, nil), state.Unseen(t.plan.Question) && !t.plan.Late
		t.closeReceipt(&state)
	}
	return t.save(session, state)
}

// failure returns the error of a turn that could not be decided or stored.
func (t *turn) failure(ctx context.Context, err error) error {
	if _, ours := errors.AsType[*Error](err); ours {
		return err
	}
	if t.tries == 0 || ctx.Err() != nil {
		return storeError(ctx, err)
	}
	return &Error{Code: CodeStoreUnavailable, Recoverable: true, Err: err,
		Message: "the session store failed; no handler ran, but the turn may have been saved: " + err.Error()}
}

// understanding returns what the turn works on, as events tell it.
func (t *turn) understanding() *Result {
	frames, took := t.plan.Frames(), milliseconds(time.Since(t.began))
	for _, f := range frames {
		f.Metadata.ProcessingTimeMs = took
	}
	if t.reply != nil {
		for _, r := range t.reply.all() {
			r.Result.Metadata.ProcessingTimeMs = took
		}
	}
	return resultOfAll(frames)
}

// run calls the handlers of the ready requests in order, and ends the turn.
func (t *turn) run(ctx context.Context) {
	var results []dialog.Outcome
	outcomes := map[int]*Outcome{}
	for i, part := range t.plan.Parts {
		if part.Status != dialog.Ready {
			continue
		}
		res := resultOf(part.Frame)
		res.Entities = slices.Clone(res.Entities) // a handler may change its own
		status, o := t.dispatch(ctx, &Call{Request: t.request, Result: res, Replaces: part.Replaces})
		result := dialog.Outcome{Status: dialog.Status(status), Slot: o.Ask, Message: o.Message, Ends: o.Next == NextTerminate}
		if outcomes[i], results = o, append(results, result); result.Stops(part) {
			break
		}
	}
	finish := func(state dialog.State) dialog.State {
		t.input.Clock = time.Now().Round(0)
		state, plan := dialog.Finish(state, t.input, t.plan, results)
		t.reply = t.replyOf(plan, outcomes)
		return state
	}
	t.afterwards(ctx, func(session *history.Session) error {
		state, err := dialog.Decode(session.State(t.request.User))
		if err != nil {
			return err
		}
		state = finish(state)
		t.closeReceipt(&state)
		for i, r := range t.reply.all() {
			session.SetStatus(dialog.TurnID(t.id, i), string(r.Status))
		}
		return t.save(session, state)
	})
	if t.reply == nil { // the store wasn't reached, so no question could be answered
		finish(dialog.State{})
	}
}

// markSeen lets the reply's question be answered. Had decide done that, a store
// that saved it and then failed would leave a question that nobody was shown.
func (t *turn) markSeen(session *history.Session) error {
	state, err := dialog.Decode(session.State(t.request.User))
	if err != nil {
		return err
	}
	state.MarkSeen(t.reply.Question)
	return t.save(session, state)
}

// afterwards makes a change on which the reply doesn't depend. A failure is only
// an event, since an error would invite the caller to run the handlers again.
func (t *turn) afterwards(ctx context.Context, change func(*history.Session) error) {
	if ctx.Err() != nil {
		const grace = 2 * time.Second
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), grace)
		defer cancel()
	}
	if err := t.update(ctx, change); err != nil {
		t.emit(ctx, Event{Kind: EventError, Result: t.result(),
			Error: &Error{Code: CodeStoreUnavailable, Message: "the turn could not be remembered: " + err.Error(), Recoverable: true}})
	}
}

func (t *turn) result() *Result {
	if t.reply != nil && t.reply.Replayed {
		return t.reply.Result
	}
	return resultOfAll(t.plan.Frames())
}

func (t *turn) replied(ctx context.Context) *Reply {
	if t.request.Session == "" {
		t.reply.Question = "" // nothing can answer it
	}
	var attrs []slog.Attr
	if t.reply.Replayed {
		t.secret = t.secret || t.hidden
		attrs = append(attrs, slog.Bool("replayed", true))
	} else if t.plan.InContext {
		attrs = append(attrs, slog.Bool("answer", true))
	}
	all := t.reply.all()
	last := all[min(len(all), max(len(t.plan.Frames()), 1))-1]
	t.emit(ctx, Event{Kind: EventReplied, Result: t.result(), Status: last.Status, Duration: time.Since(t.began)}, attrs...)
	return t.reply
}

func (t *turn) save(session *history.Session, state dialog.State) error {
	if t.request.Session == "" && t.reply != nil {
		return nil
	}
	data, err := state.Encode()
	if err != nil {
		return &Error{Code: CodeEntityExtractionFailed, Message: "a slot's value can't be kept for the next turn, as it is no JSON value", Err: err}
	}
	session.SetState(t.request.User, data)
	return nil
}

// historyTurn returns what the history keeps of a request: no value of a sensitive slot.
func (t *turn) historyTurn(id string, f *frame.Frame, status dialog.Status, secrets []redact.Span) history.Turn {
	return history.Turn{ID: id, Text: redact.Replace(t.request.Text, secrets), User: t.request.User, Intent: f.Intent, Status: string(status),
		Entities: withoutSensitive(f.Entities, secrets), Time: t.request.Now}
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
