package dialog

import (
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/schema"
)

// leastHeardYes is the recogniser's confidence below which a yes is asked for again.
const leastHeardYes = 0.5

// answer takes the turn after a question.
func (t *turn) answer(q *Task) {
	in := t.intent(q.Frame)
	switch {
	case q.Status == NeedsConfirmation && (t.Response.Act() == Yes || t.Response.Echoes(in)): // even "yes, cancel it"
		t.confirm(q)
	case t.Response.Act() == Cancel:
		t.end(Cancelled, q)
	case q.Status == NeedsConfirmation:
		t.insteadOfYes(q, in)
	case q.Slot == "":
		t.chooseIntent(q)
	case q.Status != NeedsChoice || !t.chooseValue(q, in):
		t.fillSlot(q, in)
	}
}

func (t *turn) confirm(q *Task) {
	switch {
	case t.Heard < max(t.ConfirmBelow, leastHeardYes):
		t.askAgain(q)
	case q.Frame.Complete():
		q.Frame.Unexplained = nil // the user has agreed to do without them
		t.pass(Ready, q)
	default:
		t.end(Cancelled, q)
	}
}

// insteadOfYes takes what else is said to "Go ahead?". Whatever isn't understood
// ends the request, so that no later yes can run it.
func (t *turn) insteadOfYes(q *Task, in *schema.Intent) {
	if t.Response.Act() == No {
		t.end(Cancelled, q)
		return
	}
	answer := t.Response.Answer(Form{Intent: in, Values: q.Frame.Entities})
	requests, isClear := t.newRequests()
	f := requests[0].Frame
	same := f.Intent == in.ID
	// "Yes, if the tests pass" asks for no tests.
	isRequest := isClear && (same || t.Meaning.Settled() || !t.Response.Hedges())
	corrects := answer.Fit == Worded || answer.Fit == Loose && t.Response.Corrects()
	staysOnTask := !isRequest || !same && !answer.Request || same && (!f.Negated || len(answer.Refused) > 0) && len(requests) == 1
	switch {
	case same && len(requests) == 1 && !in.Lenient && t.Response.Agrees() && repeats(f, q.Frame): // "yes, get rid of it"
		t.confirm(q)
	case answer.Fit == Bare || corrects && staysOnTask:
		q.Frame.RequiresConfirmation = true
		t.fill(q, in, answer)
	case t.Response.Aside() != NoAside && !t.changesSubject(requests, isRequest):
		t.stay(q, in)
	case !isRequest || same && f.Negated:
		t.end(Cancelled, q)
	default:
		f.RequiresConfirmation = f.RequiresConfirmation || same
		t.serve(q, requests)
	}
}

// repeats reports whether a request says nothing that an earlier one for its intent doesn't.
func repeats(f, earlier *frame.Frame) bool {
	isNew := func(e entity.Entity) bool {
		return e.Start >= 0 && !slices.ContainsFunc(earlier.Entities, func(old entity.Entity) bool { return old.Slot == e.Slot && sameValue(e, old) })
	}
	// "Yes, lock the front door" leaves out the back door.
	omits := func(old entity.Entity) bool {
		e, named := f.Slot(old.Slot)
		return named && e.Start >= 0 && !slices.ContainsFunc(f.Entities, func(e entity.Entity) bool { return sameValue(e, old) })
	}
	plain := !f.Negated && !f.Metadata.Ambiguous && len(f.Unexplained)+len(f.Modifiers) == 0 && f.Confidence >= clearRequest
	return plain && !slices.ContainsFunc(f.Entities, isNew) && !slices.ContainsFunc(earlier.Entities, omits)
}

// chooseIntent takes the turn after "Which do you mean?" between intents.
func (t *turn) chooseIntent(q *Task) {
	options := t.options(q)
	for i, rival := range q.Rivals {
		options[i] += " " + rival.Intent
	}
	i, chosen := t.Response.Choose(options)
	if !chosen {
		requests, isClear := t.newRequests()
		f := requests[0].Frame
		// Naming one of them in other words keeps the values that were said.
		i = slices.IndexFunc(q.Rivals, func(rival *frame.Frame) bool { return rival.Intent == f.Intent })
		onlyNames := !f.Negated && !f.Metadata.Ambiguous && len(f.Entities)+len(f.Unexplained) == 0 && len(requests) == 1
		switch {
		case t.Response.Act() == No:
			t.end(Cancelled, q)
		case t.Response.Aside() != NoAside && !t.changesSubject(requests, isClear):
			t.stay(q, nil)
		case !isClear:
			t.askAgain(q)
		case i < 0:
			t.serve(q, requests)
		case !onlyNames:
			t.replace(q, requests)
		default:
			chosen = true
		}
	}
	if chosen {
		q.Request, q.Heard = Request{Frame: q.Rivals[i]}, min(q.Heard, t.Heard)
		t.advance(q)
	}
}

// chooseValue takes the turn after "Which do you mean?" between values, if it picks one.
func (t *turn) chooseValue(q *Task, in *schema.Intent) bool {
	options, slot := t.options(q), in.Slot(q.Slot)
	if rivals := rivalValues(q.Frame, q.Slot); len(rivals) > 1 {
		// Between 2 and 1, "2" is the value and not its place.
		if a := t.Response.Answer(Form{Intent: in, Asked: slot}); a.Fit == Bare && slices.ContainsFunc(rivals, func(e entity.Entity) bool {
			return slices.ContainsFunc(a.Values, func(said entity.Entity) bool { return sameValue(e, said) })
		}) {
			return false
		}
		i, ok := t.Response.Choose(options)
		if ok {
			rivals[i].Metadata.ValidationError = ""
			t.fill(q, in, Answer{Values: []entity.Entity{t.Meaning.Recall(slot, rivals[i], hintPending)}})
		}
		return ok
	}
	i, ok := t.Response.Choose(options)
	if ok {
		invalid := invalidValue(q.Frame, q.Slot)
		*invalid = t.Meaning.Chosen(slot, *invalid, options[i])
		q.Frame.Entities, q.Frame.MissingSlots = t.Meaning.Complete(in, q.Frame.Entities)
		t.fill(q, in, Answer{})
	}
	return ok
}

// fillSlot takes the turn after a question for a slot's value.
func (t *turn) fillSlot(q *Task, in *schema.Intent) {
	slot := in.Slot(q.Slot)
	answer := t.Response.Answer(Form{Intent: in, Values: slices.Concat(q.Rejected, q.Frame.Entities), Asked: slot, Number: q.Number})
	requests, isClear := t.newRequests()
	f := requests[0].Frame
	same := f.Intent == in.ID
	_, hasValue := f.Slot(q.Slot)
	restates := same && hasValue && !f.Negated && (t.Meaning.Settled() || slot.Kind != "" && answer.Fit == NoFit)
	other := t.intent(f)
	// Words that the other intent has no place for may be the answer's.
	isOther := isClear && !same && other != nil && answer.Request && (answer.Fit == NoFit || !hasUnknownWords(f))
	if answer.Fit == Verbatim && isOther {
		// A message may well read like a command, so the user has to say that it is one. To answer a question does no harm.
		isOther = t.Response.Interrupts() && t.changesSubject(requests, true) || answer.Question && !other.IsCommand() && !isSmallTalk(other)
	}
	switch {
	case answer.Fit == Bare:
		t.addFurther(q, answer.Further)
		t.fill(q, in, answer)
	case t.Response.Act() == No:
		t.end(Cancelled, q)
	case t.Response.Withdraws(slot) && isClear && (!same || t.Meaning.Settled()):
		t.plan.InContext = false
		t.begin(requests, nil)
	case t.Response.Withdraws(slot) && (answer.Fit != Worded || slot.Kind == ""):
		t.end(Cancelled, q)
	case restates:
		t.restate(q, in, requests)
	case answer.Fit == NoFit && t.Response.Aside() != NoAside && !t.changesSubject(requests, isOther):
		t.stay(q, in)
	case answer.Fit == NoFit && same && f.Negated:
		t.end(Cancelled, q)
	case isOther:
		t.serve(q, requests)
	case answer.Fit != NoFit:
		t.fill(q, in, answer)
	default:
		t.pointAt(q, in, slot)
	}
}

func hasUnknownWords(f *frame.Frame) bool {
	return slices.ContainsFunc(f.Unexplained, func(u frame.Unexplained) bool { return u.Reason == frame.ReasonWords })
}

// pointAt takes "this file" for an answer. Anything else is a useless one.
func (t *turn) pointAt(q *Task, in *schema.Intent, slot *schema.Slot) {
	values := t.referents([]*schema.Slot{slot})
	fits := len(values) == 1 || len(values) > 1 && slot.Repeats
	if fits && slot.Kind != "" && !slot.New && !t.Meaning.Negated(in) {
		t.fill(q, in, Answer{Values: values})
	} else {
		t.askAgain(q)
	}
}

// restate takes the request in full, as in "set a timer for ten minutes", for an answer.
func (t *turn) restate(q *Task, in *schema.Intent, requests []Request) {
	f := requests[0].Frame
	values := slices.DeleteFunc(f.Entities, func(e entity.Entity) bool {
		_, had := q.Frame.Slot(e.Slot)
		return e.Slot != q.Slot && (e.Start < 0 || had && !t.Meaning.Settled())
	})
	t.addFurther(q, requests[1:])
	t.fill(q, in, Answer{Values: values, Unexplained: f.Unexplained})
}

// addFurther lets more requests wait behind a task's own.
func (t *turn) addFurther(q *Task, requests []Request) {
	for _, r := range requests {
		t.addDefaults(r.Frame)
		q.Then = append(q.Then, &Task{Request: r, Heard: t.Heard})
	}
}

// fill goes on with the values of an answer. One that gets no further is a useless answer.
func (t *turn) fill(q *Task, in *schema.Intent, answer Answer) {
	f := q.Frame
	news := answer.Number != q.Number && answer.Number != "" || slices.ContainsFunc(answer.Values, func(e entity.Entity) bool {
		old, _ := f.Slot(e.Slot)
		return e.Metadata.ValidationError == "" && !sameValue(e, old)
	})
	t.setValues(f, in, answer.Values, answer.Refused...)
	if in.IsCommand() {
		f.RequiresConfirmation = f.RequiresConfirmation || answer.Doubtful
		if !in.Lenient {
			f.Unexplained = lastOf(append(f.Unexplained, answer.Unexplained...), mostUnexplained)
		}
	}
	q.Heard = min(q.Heard, t.Heard)
	if answer.Joined {
		t.oneRequestEach(q, in)
	}
	at := len(t.plan.Parts)
	t.advance(q)
	next := t.plan.pending
	if next == nil || next.Frame != f || next.Slot != q.Slot || next.Status == NeedsConfirmation {
		return
	}
	t.plan.Parts, t.plan.pending, next.Number, next.Rejected = t.plan.Parts[:at], nil, answer.Number, q.Rejected
	if news {
		t.ask(next)
	} else {
		next.Useless = q.Useless
		t.askAgain(next)
	}
}

// oneRequestEach makes a request of each value that the asked slot has too many, if there is room.
func (t *turn) oneRequestEach(q *Task, in *schema.Intent) {
	values := rivalValues(q.Frame, q.Slot)
	if len(values) < 2 || len(values) > t.MaxRequests {
		return
	}
	for i, value := range slices.Backward(values) {
		value.Metadata.ValidationError = ""
		f := q.Frame
		if i > 0 {
			f = new(*f)
			q.Then = slices.Insert(q.Then, 0, &Task{Request: Request{Frame: f}, Heard: q.Heard})
		}
		t.setValues(f, in, []entity.Entity{value})
	}
}

// mostUnexplained bounds what the answers of one request can add to the state.
const mostUnexplained = 16

// stay keeps a question open after a remark about it.
func (t *turn) stay(q *Task, in *schema.Intent) {
	if invalid := invalidValue(q.Frame, q.Slot); invalid != nil && q.Status == NeedsSlot { // the complaint has been made
		q.Rejected = []entity.Entity{*invalid}
		q.Frame.Entities = slices.DeleteFunc(q.Frame.Entities, func(e entity.Entity) bool { return e.Slot == q.Slot })
		t.setValues(q.Frame, in, nil, q.Slot)
	}
	t.ask(q)
	part, w := &t.plan.Parts[len(t.plan.Parts)-1], t.wording()
	switch t.Response.Aside() {
	case Wait:
		part.Prompt = w.say("wait", part.Prompt)
	case Options:
		if q.Status == NeedsSlot {
			part.Prompt = w.offer(t.Schema, in.Slot(q.Slot), part.Prompt)
		}
	default:
	}
}

// newRequests returns the sentence's own meaning, and whether that is clear
// enough to come before an open question.
func (t *turn) newRequests() ([]Request, bool) {
	requests := t.ownRequests()
	// "Before that" says only that the request comes before the open one.
	f := requests[0].Frame
	f.Unexplained = slices.DeleteFunc(f.Unexplained, func(u frame.Unexplained) bool { return t.Response.Announces(u.Start, u.End) })
	return requests, t.isClear(requests)
}

// changesSubject reports whether a sentence that could be a remark about a
// question is a request: "hang on, lock the door" is, and "hang on, let me look" isn't.
func (t *turn) changesSubject(requests []Request, isClear bool) bool {
	in := t.intent(requests[0].Frame)
	return isClear && in != nil && !isSmallTalk(in) && len(requests[0].Frame.Unexplained) == 0 &&
		(t.Meaning.Settled() || t.Response.Interrupts())
}

// serve takes new requests in the middle of a question. "No, open it" comes in
// place of the task, and anything else before it.
func (t *turn) serve(q *Task, requests []Request) {
	t.plan.InContext = false
	in := t.intent(requests[0].Frame)
	overrules := t.Response.Overrules() && (q.Status == NeedsConfirmation || in != nil && in.IsCommand())
	if overrules || requests[0].Frame.Intent == q.Frame.Intent {
		t.replace(q, requests)
	} else {
		t.interrupt(q, requests, nil)
	}
}

// replace takes new requests in place of a task. The rest of its sentence still waits.
func (t *turn) replace(q *Task, requests []Request) {
	for _, next := range q.Then {
		requests = append(requests, next.Request)
		t.Heard = min(t.Heard, next.Heard)
	}
	t.begin(requests, nil)
}
