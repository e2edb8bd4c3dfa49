package dialog

import (
	"slices"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/pack"
)

// An Outcome is what came of a request that was ready.
type Outcome struct {
	// Status is Executed, Failed, Unhandled, or NeedsSlot if the handler asks for Slot.
	Status  Status
	Slot    string
	Message string
	// Ends is true if the handler has ended the conversation.
	Ends bool
}

// Stops reports whether the requests after a part must not run. A greeting that
// no handler takes is no reason to stop.
func (o Outcome) Stops(part Part) bool {
	return o.Status != Executed && (o.Status != Unhandled || part.Frame.Category != pack.CategoryConversational)
}

// Finish ends a turn whose handlers have run. outcomes has one for each ready
// part, up to the first that stops. state is the stored one, which other turns may
// have changed meanwhile, and Finish takes it over. in.Clock is the present time.
func Finish(state State, in Input, plan Plan, outcomes []Outcome) (State, Plan) {
	t := turn{Input: in, state: state, plan: plan, ran: true}
	t.plan.Parts = nil
	at := slices.Index(state.Running, in.ID)
	if at >= 0 {
		t.state.Running = slices.Delete(state.Running, at, at+1)
	}
	ends := false
	for i, part := range plan.Parts {
		if part.Status != Ready {
			t.plan.Parts = append(t.plan.Parts, part)
			continue
		}
		o := outcomes[0]
		outcomes, ends = outcomes[1:], ends || o.Ends
		if o.Stops(part) {
			t.stop(part, o, plan.Parts[i+1:])
			break
		}
		part.Status, part.Prompt = o.Status, o.Message
		t.plan.Parts = append(t.plan.Parts, part)
	}
	if ends {
		t.state.Interrupted = nil
	}
	// The session may have been cleared, or another turn may have asked something.
	// A second question would leave a yes with two meanings.
	t.conclude(at >= 0 && !t.state.Awaits(in.Now))
	return t.state, t.plan
}

// stop ends the plan at a part whose handler failed, or asks for a slot.
func (t *turn) stop(part Part, o Outcome, later []Part) {
	var rest []*Task
	for _, next := range later {
		if next.task == nil { // it was to be left undone anyway
			continue
		}
		rest = append(rest, &Task{Request: next.task.Request, Heard: next.task.Heard})
		rest = append(rest, next.task.Then...)
	}
	t.plan.pending = nil
	if o.Status != NeedsSlot {
		part.Status, part.Prompt = o.Status, o.Message
		t.plan.Parts = append(t.plan.Parts, part)
		t.leaveUndone(rest)
		return
	}
	q, f := part.task.asking(NeedsSlot, o.Slot), *part.Frame
	q.Frame, q.Then, q.Prompt = &f, rest, o.Message
	q.Rejected = slices.DeleteFunc(slices.Clone(f.Entities), func(e entity.Entity) bool { return e.Slot != o.Slot })
	t.setValues(q.Frame, t.Schema.Intent(f.Intent), nil, o.Slot)
	t.ask(q)
}

// conclude opens the question that ends the turn: its own, or one that it interrupted.
func (t *turn) conclude(mayAsk bool) {
	q := t.plan.pending
	switch {
	case t.plan.Question != "": // it only repeats the open one
		return
	case !mayAsk && q != nil:
		t.plan.Parts = t.plan.Parts[:len(t.plan.Parts)-1]
		t.leaveUndone(append([]*Task{q}, q.Then...))
		return
	case !mayAsk:
		return
	case q == nil && t.Answers == "" || q == nil && t.plan.Parts[0].Status != Unknown:
		q = t.resume()
	}
	if q == nil {
		return
	}
	opened := *q // the plan is left as it was, for a store that retries
	if opened.Token == "" {
		opened.Token, opened.Opened, opened.Unseen = t.ID, t.Clock, !t.ran || t.plan.Late
	}
	t.state.Question, t.plan.Question = &opened, opened.Token
}

// resume asks the question that was interrupted last. A confirmation isn't
// repeated, since an "ok" that thanks for the reply would run it.
func (t *turn) resume() *Task {
	t.forgetStale()
	for i, q := range slices.Backward(t.state.Interrupted) {
		if q.Status != NeedsConfirmation {
			t.state.Interrupted = slices.Delete(t.state.Interrupted, i, i+1)
			t.take(q)
			t.ask(q)
			t.plan.Parts[len(t.plan.Parts)-1].Reminder = true
			return q
		}
	}
	return nil
}

// Prompt returns all that is to be said, the question last.
func (p *Plan) Prompt() string {
	var said []string
	for _, part := range p.Parts {
		if part.Prompt != "" {
			said = append(said, part.Prompt)
		}
	}
	return strings.Join(said, " ")
}

// Waiting returns the requests that wait behind the plan's question.
func (p *Plan) Waiting() (frames []*frame.Frame) {
	if p.pending != nil {
		for _, q := range p.pending.Then {
			frames = append(frames, q.Frame)
		}
	}
	return frames
}

// Frames returns the requests of the parts that are turns of the history.
func (p *Plan) Frames() (frames []*frame.Frame) {
	for i, part := range p.Parts {
		if i == 0 || !part.Reminder {
			frames = append(frames, part.Frame)
		}
	}
	return frames
}
