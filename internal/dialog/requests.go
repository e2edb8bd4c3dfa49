package dialog

import (
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/pack"
)

const (
	// mostUseless is the number of turns without an answer at which a request is dropped.
	mostUseless = 3
	// clearRequest is the confidence from which a sentence is a request, though a question is open.
	clearRequest = 0.75
)

func (t *turn) isClear(requests []Request) bool {
	f := requests[0].Frame
	return f.Intent != frame.Unknown && (f.Confidence >= clearRequest || t.Meaning.Settled())
}

// begin takes a sentence as new requests. replaces is what the first corrects, if anything.
func (t *turn) begin(requests []Request, replaces []entity.Entity) {
	t.plan.language = t.Meaning.Language()
	tasks := make([]*Task, len(requests))
	for i, r := range requests {
		if len(requests) == 1 || r.Frame.Intent != frame.Unknown {
			r.Text = ""
		}
		tasks[i] = &Task{Request: r, Heard: t.Heard}
		// Whoever asks for something anew has given up the first attempt.
		t.state.Interrupted = slices.DeleteFunc(t.state.Interrupted, func(q *Task) bool { return q.Frame.Intent == r.Frame.Intent })
	}
	tasks[0].Then, tasks[0].Replaces = tasks[1:], replaces
	t.advance(tasks[0])
}

// interrupt serves new requests, and keeps the task whose question they don't answer.
func (t *turn) interrupt(q *Task, requests []Request, replaces []entity.Entity) {
	if q.Useless++; q.Useless < mostUseless {
		q.Token = ""
		t.state.Interrupted = lastOf(append(t.state.Interrupted, q), mostInterrupted)
	}
	t.begin(requests, replaces)
}

// advance asks the next question that a task raises, or finds it ready.
func (t *turn) advance(q *Task) {
	f, in := q.Frame, t.intent(q.Frame)
	switch {
	case f.Intent == frame.Unknown:
		t.end(Unknown, q)
	case in == nil:
		t.end(Cancelled, q)
	case f.Negated:
		t.pass(Declined, q)
	case f.Metadata.Ambiguous:
		t.ask(q.asking(NeedsChoice, ""))
	default:
		t.complete(q, in)
	}
}

func (t *turn) complete(q *Task, in *schema.Intent) {
	f := q.Frame
	for _, slot := range in.Slots {
		takeUnlistedName(f, slot)
		invalid := invalidValue(f, slot.Name)
		switch {
		case len(rivalValues(f, slot.Name)) > 1 || invalid != nil && len(invalid.Metadata.Choices) > 1:
			t.ask(q.asking(NeedsChoice, slot.Name))
			return
		case invalid != nil || slices.Contains(f.MissingSlots, slot.Name):
			t.ask(q.asking(NeedsSlot, slot.Name))
			return
		}
	}
	smallTalk := in.Category == pack.CategoryConversational && in.Access == pack.AccessNone
	unsure := f.Confidence*q.Heard < t.ConfirmBelow && !smallTalk
	f.RequiresConfirmation = f.RequiresConfirmation || in.Confirm || unsure
	switch {
	case !f.Complete(): // it has a slot that its pack no longer does
		t.end(Cancelled, q)
	case f.RequiresConfirmation || len(f.Unexplained) > 0:
		t.ask(q.asking(NeedsConfirmation, ""))
	default:
		t.pass(Ready, q)
	}
}

// takeUnlistedName makes the "Bob" of "call Bob" the invalid value of a missing slot,
// so that the question says what is wrong, and its answer leaves nothing unexplained.
func takeUnlistedName(f *frame.Frame, slot *schema.Slot) {
	if _, filled := f.Slot(slot.Name); filled || !slot.IsCustom() || len(f.Unexplained) != 1 || !slices.Equal(f.MissingSlots, []string{slot.Name}) {
		return
	}
	u := f.Unexplained[0]
	isName := !slices.ContainsFunc(strings.Fields(u.Text), func(word string) bool { return strings.IndexFunc(word, unicode.IsUpper) != 0 })
	if u.Reason != frame.ReasonWords || u.Start <= 0 || !isName {
		return
	}
	e := entity.Entity{Slot: slot.Name, Value: u.Text, Normalized: u.Text, Start: u.Start, End: u.End,
		Metadata: entity.Metadata{Source: entity.SourceRule, ValidationError: frame.ProblemUnlisted, Sensitive: slot.Sensitive}}
	e.Type, e.Name = slot.EntityType()
	f.Entities, f.Unexplained = append(slices.Clip(f.Entities), e), nil
}

// asking returns the task with a new question.
func (q *Task) asking(status Status, slot string) *Task {
	return &Task{Request: q.Request, Heard: q.Heard, Replaces: q.Replaces, Then: q.Then, Status: status, Slot: slot}
}

// pass is done with a task, and goes on to the next request of its sentence.
func (t *turn) pass(status Status, q *Task) {
	then := q.Then
	q.Then = nil
	t.add(status, q)
	if len(then) > 0 {
		then[0].Then = then[1:]
		t.advance(then[0])
	}
}

// end gives up a task, and the rest of its sentence, which may depend on it.
func (t *turn) end(status Status, q *Task) {
	t.add(status, q)
	t.leaveUndone(q.Then)
}

func (t *turn) add(status Status, q *Task) {
	part, w := Part{Status: status, Frame: q.Frame, Replaces: q.Replaces, task: q}, t.wording()
	switch {
	case status == Unknown && q.Text != "":
		part.Prompt = w.say("unknownPart", q.Text)
	case status != Ready:
		part.Prompt = w.say(string(status))
	}
	t.plan.Parts = append(t.plan.Parts, part)
}

// leaveUndone says which requests won't be served.
func (t *turn) leaveUndone(tasks []*Task) {
	w := t.wording()
	var undone []string
	for _, q := range tasks {
		part := Part{Status: Cancelled, Frame: q.Frame}
		switch in := t.Schema.Intent(q.Frame.Intent); {
		case q.Frame.Intent == frame.Unknown:
			part.Status, part.Prompt = Unknown, w.say("unknownPart", q.Text)
		case q.Frame.Negated:
			part.Status = Declined
		case in != nil:
			undone = append(undone, w.lower(w.action(in, q.Frame, nil)))
		}
		t.plan.Parts = append(t.plan.Parts, part)
	}
	if len(undone) > 0 {
		last := &t.plan.Parts[len(t.plan.Parts)-1]
		last.Prompt = strings.TrimSpace(last.Prompt + " " + w.say("undone", w.list("and", undone)))
	}
}

// ask ends the plan with a task's question.
func (t *turn) ask(q *Task) {
	q.Asked, q.Language = t.Now, t.plan.language
	if len(q.Then) > mostWaiting {
		t.leaveUndone(q.Then[mostWaiting:])
		q.Then = q.Then[:mostWaiting]
	}
	t.plan.Parts, t.plan.pending = append(t.plan.Parts, t.question(q)), q
}

// askAgain repeats a question after a useless answer, or gives up.
func (t *turn) askAgain(q *Task) {
	if q.Useless++; q.Useless < mostUseless {
		t.ask(q)
		return
	}
	at := len(t.plan.Parts)
	t.end(Cancelled, q)
	t.plan.Parts[at].Prompt = t.wording().say("gaveUp")
}

// question words a task's question.
func (t *turn) question(q *Task) Part {
	w, in := t.wording(), t.Schema.Intent(q.Frame.Intent)
	part := Part{Status: q.Status, Frame: q.Frame, task: q}
	switch q.Status {
	case NeedsConfirmation:
		part.Prompt = w.confirmation(in, q.Frame, q.Replaces)
	case NeedsChoice:
		part.Choices = t.options(q)
		part.Prompt = w.choice(part.Choices)
	default:
		part.Slot, part.Prompt = q.Slot, w.slotQuestion(in.Slot(q.Slot), q)
	}
	return part
}

// options returns what a choice is between.
func (t *turn) options(q *Task) (options []string) {
	if q.Slot == "" {
		for _, rival := range q.Rivals {
			options = append(options, description(t.Schema.Intent(rival.Intent), rival))
		}
		return options
	}
	if rivals := rivalValues(q.Frame, q.Slot); len(rivals) > 1 {
		for _, e := range rivals {
			options = append(options, t.wording().value(e))
		}
	} else if invalid := invalidValue(q.Frame, q.Slot); invalid != nil {
		options = slices.Clone(invalid.Metadata.Choices)
	}
	return options
}

func invalidValue(f *frame.Frame, slot string) *entity.Entity {
	for i, e := range f.Entities {
		if e.Slot == slot && e.Metadata.ValidationError != "" {
			return &f.Entities[i]
		}
	}
	return nil
}

// rivalValues returns the values that a sentence gave a slot that takes only one.
func rivalValues(f *frame.Frame, slot string) (rivals []entity.Entity) {
	for _, e := range f.Entities {
		if e.Slot == slot && e.Metadata.ValidationError == frame.ProblemRival {
			rivals = append(rivals, e)
		}
	}
	return rivals
}

// setValues replaces the values of the slots that values fill, and of those that are emptied.
func (t *turn) setValues(f *frame.Frame, in *schema.Intent, values []entity.Entity, emptied ...string) {
	fills := func(slot string) bool {
		return slot != "" && slices.ContainsFunc(values, func(e entity.Entity) bool { return e.Slot == slot })
	}
	// A slot can be missing though it is optional: a secret after "again", or one that a handler asks for.
	missing := slices.DeleteFunc(slices.Concat(f.MissingSlots, emptied), fills)
	kept := slices.DeleteFunc(slices.Clone(f.Entities), func(e entity.Entity) bool { return fills(e.Slot) })
	f.Entities, f.MissingSlots = t.Meaning.Complete(in, append(kept, values...))
	f.Entities = slices.DeleteFunc(f.Entities, func(e entity.Entity) bool {
		return slices.Contains(missing, e.Slot) && e.Metadata.ValidationError == ""
	})
	for _, name := range missing {
		if !slices.Contains(f.MissingSlots, name) {
			f.MissingSlots = append(f.MissingSlots, name)
		}
	}
}
