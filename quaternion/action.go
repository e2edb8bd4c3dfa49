package quaternion

import (
	"math/bits"

	"github.com/intently/intently/quaternion/internal/lexicon"
)

type actionSet uint8

func (s actionSet) has(a Action) bool { return s&(1<<a) != 0 }

// weightiest returns the last in the order of the constants.
func (s actionSet) weightiest() Action { return Action(bits.Len8(uint8(s)) - 1) }

const writing actionSet = 1<<Create | 1<<Update | 1<<Delete

// verbs is the evidence for the action.
type verbs struct {
	said     actionSet // commanded
	cued     actionSet // implied
	hinted   actionSet // implied unless a firm verb says otherwise
	firm     bool      // a verb was more than a general "give me" or "calculate"
	checks   bool      // the verb was "check"
	asked    bool
	polar    bool // the question wants a yes or a no
	doubting bool // "what if…", "should I…"
	faulty   bool // errors or duplicates were mentioned
	forbade  bool
}

// An openVerb may turn out to be the first part of a split verb.
type openVerb struct {
	id        uint32
	said      actionSet // before it
	object    bool      // its object has been read
	forbidden bool
}

// readSplitVerb reports whether the word completes a split verb.
func (r *reader) readSplitVerb() bool {
	w, open := &r.word, &r.open
	if open.object && w.is(particle) {
		if action, ok := r.splits[split{open.id, w.id}]; ok {
			if open.forbidden {
				r.forbade = true
			} else {
				r.said, r.firm = open.said|1<<action, true
			}
			*open = openVerb{}
			r.compound = false
			return true
		}
	}
	switch {
	case w.is(opener) && !r.inside && !r.opaque:
		*open = openVerb{id: w.id, said: r.said, forbidden: r.forbidding}
	case w.is(reference) || w.names() || w.identifies() && !w.looks(lexicon.Number): // not "take 10% off"
		open.object = true
	case w.is(preposition|question|auxiliary|conjunction) || w.is(relative) && open.object:
		*open = openVerb{}
	}
	return false
}

// readVerb reports whether the word is a verb here.
func (r *reader) readVerb() bool {
	w := &r.word
	if !r.isCommand() {
		return false
	}
	// A comma ends a negation for a verb that can do no harm.
	if r.forbidding && (w.verb.writes() || !r.prev.looks(lexicon.Pause)) || r.next.is(negation) && w.verb.writes() {
		r.forbade = true
		return true
	}
	// "list the customers and delete their orders" must not delete customers.
	if w.verb.writes() && r.said < 1<<w.verb && (!r.next.is(reference) || r.next.is(determiner)) {
		r.reopened = true
	}
	r.said |= 1 << w.verb
	r.firm = r.firm || !w.is(general|inspect)
	r.checks = r.checks || w.is(inspect)
	r.clause = clause{}
	r.compound = false
	if !w.is(noun) { // "open" is a status only when it is no verb
		r.attributes |= w.attributes
	}
	if w.is(isEntity) { // "invoice the client"
		r.readNoun()
		r.compound = false
	}
	return true
}

func (r *reader) isCommand() bool {
	w, next := &r.word, &r.next
	if r.opaque && r.inside {
		return false
	}
	object := next.is(determiner | reference)
	if r.inside {
		// "for Acme change the address" has no comma to mark where the command starts.
		// Nor has "it's a duplicate delete it".
		return r.said == 0 && !r.prev.is(determiner|preposition|neutral) &&
			(r.fronted && (object || !w.is(noun|isEntity)) || r.forbidding && !w.is(isEntity) ||
				next.is(reference) && r.entities.has(0) && !r.prev.is(plural|outlook|auxiliary|negation))
	}
	switch {
	case w.names():
		// "order 20 cases" and "invoice Acme", but not "order 20" or "invoice totals".
		return object && !next.is(relative) && next.attributes == 0 ||
			next.looks(lexicon.Number) && (r.after.is(unit) || r.after.names() && r.after.is(plural)) ||
			next.identifies() && !next.looks(lexicon.Number) && !r.after.looks(lexicon.Number)
	case w.is(noun):
		// "draft an invoice", but not "draft invoices".
		return object || next.is(novelty) || next.namesOne() || next.identifies()
	case !w.verb.writes():
		return true
	case r.said != 0 && r.prev.is(conjunction):
		// "…and delete them", but not "…and change requests".
		return object || next.is(isEntity|novelty) || next.attributes != 0 || next.looks(lexicon.Stop)
	}
	// "update on the order" and "drop in sales" are nouns.
	return !next.is(preposition|topic) || w.commands(Create)
}

func (r *reader) readCue() {
	w := &r.word
	if r.forbidding {
		r.forbade = r.forbade || w.is(isCue)
		return
	}
	r.outlook = r.outlook || w.is(outlook) && r.foresees()
	r.hedged = r.hedged || w.is(hedge)
	r.faulty = r.faulty || w.is(fault)
	if w.is(novelty) && r.opensCreation() {
		r.cued |= 1 << Create
	}
	switch {
	case !w.is(isCue), r.inTitle():
	case w.cue.writes():
		if !r.opaque {
			r.cued |= 1 << w.cue
		}
	case w.is(general):
		r.hinted |= 1 << w.cue
	case !r.qualifying || w.is(anywhere) || w.cue == Validate: // "orders with a total over 50" sums nothing
		r.cued |= 1 << w.cue
	}
}

// foresees reports whether a word of outlook is one here.
func (r *reader) foresees() bool {
	w, next := &r.word, &r.next
	switch {
	case w.is(preposition): // "going to be late", but not "going to Cork"
		return !next.looks(identifier) && !next.is(determiner) && !next.attributes.Has(Location)
	case w.attributes.Has(TimeRange): // "staff may quit", but not "in May"
		return r.prev.is(isEntity|relative|question|neutral) && !w.looks(lexicon.Capital) && !next.looks(boundary|lexicon.Number) && !next.names()
	}
	return !r.inTitle()
}

// inTitle reports whether the word only says which document is meant, as in
// "the sales forecast report".
func (r *reader) inTitle() bool {
	return r.next.is(document) && !r.next.is(plural) || r.after.is(document) && !r.after.is(plural) && (r.next.is(isEntity) || r.next.unknown())
}

// opensCreation tells "new order for Acme" from "new orders" and "new customer list".
func (r *reader) opensCreation() bool {
	after := &r.after
	return !r.inside &&
		r.next.namesOne() && (after.looks(boundary) || after.is(preposition|relative) || after.identifies())
}

func (r *reader) decideAction() {
	said, cued := r.said, r.cued
	if !r.firm {
		cued |= r.hinted
	}
	if said != 0 || r.asked {
		cued &^= writing // "which orders should be cancelled?" cancels nothing
	}
	// Correctness is in question in "check that it is right" and "is it
	// right?", and only a filter in "list those that are right".
	if r.faulty && r.checks {
		cued |= 1 << Validate
	} else if !r.checks && !r.polar {
		cued &^= 1 << Validate
	}
	if r.outlook && said == 0 && cued&writing == 0 {
		cued |= 1 << Predict
	}
	switch commanded := said &^ (1 << Search); {
	case commanded != 0 && (r.firm || cued == 0):
		r.action, r.actionClarity = commanded.weightiest(), stated
		if r.partOnly && r.action.writes() {
			r.action = Update
		}
	case cued != 0:
		r.action, r.actionClarity = cued.weightiest(), hinted
	case said != 0:
		r.actionClarity = stated
	case r.asked:
		r.actionClarity = hinted
	default:
		r.negated = r.forbade
	}
}
