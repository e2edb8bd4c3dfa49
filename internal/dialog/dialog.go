// Package dialog decides the turns of a conversation, as pure functions of a
// user's state and an understood sentence.
//
// [Step] returns the next state and a [Plan]. If the plan has requests that are
// ready, the caller stores the state, runs them, and gives their outcomes to
// [Finish], which returns the state and the reply that end the turn. A question
// is so consumed in the store before anything runs, and of two turns that answer
// it at once, one finds it gone.
package dialog

import (
	"iter"
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/history"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/schema"
)

// Input is a sentence and its circumstances.
type Input struct {
	Schema   *schema.Schema
	Meaning  Meaning
	Response Response
	// Earlier yields the user's turns, the newest first.
	Earlier iter.Seq[history.Turn]

	// ID is unique to this turn, and is the token of a question that it opens.
	ID string
	// Answers is the token of the question that the user saw, if the client knows it.
	Answers string
	// Late is true if the open question is known to be newer than the sentence.
	Late bool
	// Now is the request's time, and Clock the host's when the call began.
	Now, Clock time.Time
	// Heard is the recogniser's confidence. A request is confirmed if its own,
	// times Heard, is below ConfirmBelow.
	Heard, ConfirmBelow float64
	// MaxRequests is how many requests one sentence may make.
	MaxRequests int
	// HasLocale is true if the host names the language, so that the conversation doesn't.
	HasLocale  bool
	ActiveFile string
	// Defaults are the host's values for slots that the sentence leaves empty.
	Defaults map[string]any
	// Messages replace built-in ones, by language and name. The language "" is any.
	Messages map[string]map[string]string
}

// Status is that of a request. All but Ready are documented by intent.Status.
type Status string

// The statuses.
const (
	Ready             Status = "running" // its handler is to run, or is running
	Executed          Status = "executed"
	Failed            Status = "failed"
	Unhandled         Status = "unhandled"
	NeedsSlot         Status = "needs_slot"
	NeedsChoice       Status = "needs_choice"
	NeedsConfirmation Status = "needs_confirmation"
	Cancelled         Status = "cancelled"
	Declined          Status = "declined"
	Unknown           Status = "unknown"
)

// A Plan is what a turn does, or after Finish what it did.
type Plan struct {
	// Parts has the requests that the turn works on, in order. There is at least one.
	Parts []Part
	// Question is the token of the question that ends the turn, if one does.
	Question string
	// InContext is true if the sentence was an answer, or leaned on an earlier turn.
	InContext bool
	// Late is true if the sentence is older than the question that was open. Its
	// user is looking at that one, and mustn't be taken to have seen another.
	Late bool

	// pending is the question of the last part, until Finish opens it.
	pending  *Task
	language string
}

// A Part is one request of a turn.
type Part struct {
	Status Status
	Frame  *frame.Frame
	Prompt string
	// Slot is the one that is asked for, and Choices are what is offered.
	Slot    string
	Choices []string
	// Replaces has the values of the request that this one corrects.
	Replaces []entity.Entity
	// Reminder is true if the part only repeats a question, and so is no turn of the history.
	Reminder bool

	task *Task
}

// Runs reports whether the plan has requests for handlers.
func (p *Plan) Runs() bool {
	return slices.ContainsFunc(p.Parts, func(part Part) bool { return part.Status == Ready })
}

// A turn is the work on one sentence.
type turn struct {
	Input
	state State
	plan  Plan
	// turns are those of Earlier, once they are needed.
	turns []history.Turn
	// ran is true once handlers have run. The reply is then returned whatever the store says.
	ran bool
}

// Step decides a turn. It takes over state, and has no other effect, so a store may retry it.
func Step(state State, in Input) (State, Plan) {
	t := turn{Input: in, state: state}
	t.plan.language = in.Meaning.Language()
	t.forgetStale()
	t.converse()
	t.guardSecrets()
	if t.plan.Runs() {
		t.state.Running = lastOf(append(t.state.Running, in.ID), mostRunning)
	} else {
		t.conclude(true)
	}
	return t.state, t.plan
}

// Understand returns what a sentence asks for after a user's earlier turns,
// whatever question is open.
func Understand(in Input) []Request {
	t := turn{Input: in}
	requests, _ := t.understand()
	return requests
}

func (t *turn) converse() {
	q := t.state.Question
	answersOpen := q != nil && t.Answers != "" && t.Answers == q.Token
	t.plan.Late = q != nil && !answersOpen && (t.Late || t.Now.Before(q.Asked) || t.Clock.Before(q.Opened))
	switch {
	case t.Answers != "" && q == nil:
		t.plan.InContext = true
		t.end(Unknown, &Task{Request: Request{Frame: t.Meaning.Frame(nil, nil, "it answers a question that is no longer open")}})
	case t.Answers != "" && !answersOpen:
		t.remind(q)
	case q == nil:
		t.withoutQuestion()
	case t.plan.Late || q.Unseen && !answersOpen:
		t.beforeQuestion(q)
	default:
		t.state.Question, q.Unseen, t.plan.InContext = nil, false, true
		t.take(q)
		t.answer(q)
	}
}

// withoutQuestion takes a sentence when no question is open. A yes after an
// interruption only brings the confirmation back: it may mean something else by now.
func (t *turn) withoutQuestion() {
	last := len(t.state.Interrupted) - 1
	act := t.Response.Act()
	if last < 0 || act == NoAct || act == Again {
		t.begin(t.understand())
		return
	}
	q := t.state.Interrupted[last]
	t.state.Interrupted, t.plan.InContext = t.state.Interrupted[:last], true
	if t.take(q); act == Yes {
		t.ask(q)
	} else {
		t.end(Cancelled, q)
	}
}

// beforeQuestion takes a sentence whose speaker may not know of the open
// question. It can be a request of its own, but no answer.
func (t *turn) beforeQuestion(q *Task) {
	requests, replaces := t.understand()
	if t.plan.InContext || t.Response.Act() != NoAct || !t.isClear(requests) {
		t.remind(q)
		return
	}
	t.state.Question = nil
	t.interrupt(q, requests, replaces)
}

// remind repeats the open question, and changes nothing.
func (t *turn) remind(q *Task) {
	t.take(q)
	if q.Token == "" { // it was stored by the first release
		q.Token = t.ID
	}
	part := t.question(q)
	part.Reminder = true
	t.plan.Parts, t.plan.Question, t.plan.InContext = []Part{part}, q.Token, true
}

// take brings a stored task into this turn, whose text its offsets don't fit.
func (t *turn) take(q *Task) {
	if q.Language != "" && !t.HasLocale {
		t.plan.language = q.Language
	}
	for _, task := range append([]*Task{q}, q.Then...) {
		for _, f := range append([]*frame.Frame{task.Frame}, task.Rivals...) {
			for i, e := range f.Entities {
				if e.Start, e.End = -1, -1; e.Metadata.ContextHint == "" {
					e.Metadata.ContextHint = hintPending
				}
				f.Entities[i] = t.inZone(e)
			}
			for i := range f.Unexplained {
				f.Unexplained[i].Start, f.Unexplained[i].End = -1, -1
			}
			f.Metadata.Span, f.Metadata.Asides = [2]int{}, nil
			f.Timestamp, f.Metadata.Explanation = t.Now, "it continues an earlier request"
		}
	}
}

// intent returns a frame's intent, or nil if it is unknown, gone or switched off.
func (t *turn) intent(f *frame.Frame) *schema.Intent {
	if in := t.Schema.Intent(f.Intent); in != nil && in.ID != frame.Unknown && t.Meaning.Active(in) {
		return in
	}
	return nil
}

func (t *turn) wording() wording { return newWording(t.plan.language, t.Messages, t.Now) }

func lastOf[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }
