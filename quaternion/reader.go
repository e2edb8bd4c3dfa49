package quaternion

import "github.com/intently/intently/quaternion/internal/lexicon"

// A word is a token with its meaning.
type word struct {
	sense
	id    uint32 // of the sense
	shape lexicon.Shape
}

func (w *word) is(r role) bool             { return w.roles&r != 0 }
func (w *word) looks(s lexicon.Shape) bool { return w.shape&s != 0 }
func (w *word) unknown() bool {
	return w.roles&^(opener|particle) == 0 && w.attributes == 0 && !w.looks(boundary)
}
func (w *word) names() bool                 { return w.roles&(isEntity|implied) == isEntity }
func (w *word) namesOne() bool              { return w.names() && !w.is(plural) }
func (w *word) commands(action Action) bool { return w.is(isVerb) && w.verb == action }
func (w *word) identifies() bool            { return w.unknown() && w.looks(identifier) }

const (
	boundary   = lexicon.Stop | lexicon.Pause
	identifier = lexicon.Number | lexicon.Capital | lexicon.Quoted
)

// A reader goes through a text once, seeing one word behind and two ahead.
type reader struct {
	reading
	prev, word, next, after word
	splits                  map[split]Action
	lowerCase               bool // the text has a word in lower case, so capitals mark names
	open                    openVerb
	clause
	verbs
	subject
}

// A clause is where the reader stands in the sentence.
type clause struct {
	begun      bool // something other than a lead-in has been read, in any clause
	inside     bool // past the place where a command stands
	opaque     bool // in a question or a description, whose verbs command nothing
	fronted    bool // in a phrase put before the command: "for each customer, …"
	qualifying bool // past the subject, among its filters
	thing      bool // an unknown common noun has been read
	targeted   bool // and after it, "to" or "from"
	governed   bool // after a preposition
	forbidding bool // after a negation
}

func (r *reader) read(e *Encoder, text string) {
	if e.words == nil {
		return
	}
	scanner := e.words.Scan(text)
	first, second := scanner.Next(), scanner.Next()
	r.word.shape = lexicon.Stop
	r.next, r.after = word{e.senses[first.Value], first.Value, first.Shape}, word{e.senses[second.Value], second.Value, second.Shape}
	r.splits = e.splits
	for !r.next.looks(lexicon.End) {
		r.prev = r.word
		r.word = r.next
		r.next = r.after
		t := scanner.Next()
		r.after.sense, r.after.id, r.after.shape = e.senses[t.Value], t.Value, t.Shape
		r.step()
	}
	r.decideAction()
	r.decideEntity()
}

func (r *reader) step() {
	w := &r.word
	if w.looks(boundary) {
		r.endClause()
		return
	}
	if !w.looks(identifier) {
		r.lowerCase = true
	} else if r.inName() {
		w.sense, w.id = sense{}, 0
	}
	if (w.is(opener) || r.open.id != 0) && r.readSplitVerb() {
		return
	}
	if w.is(lead|negation|retraction|conjunction|contrast|followUp) && r.connect() {
		return
	}
	if w.is(isVerb) && r.readVerb() {
		r.begun, r.inside = true, true
		return
	}
	if w.is(question | auxiliary | relative | preposition | reference) {
		r.readGrammar()
	}
	if w.is(isCue | fault | outlook | hedge | novelty) {
		r.readCue()
	}
	r.readNoun()
	r.readAttributes()
	r.begun, r.inside = true, true
}

// inName reports whether a known word is only part of a name: "the Late Night
// Bar", "May Street".
func (r *reader) inName() bool {
	w, next := &r.word, &r.next
	if !r.lowerCase || !r.inside || w.shape != lexicon.Capital || w.is(negation|retraction|neutral) {
		return false
	}
	if w.is(isEntity) && (!r.entities.has(0) || next.looks(lexicon.Number) || r.after.looks(lexicon.Number)) {
		return false // "for Invoice INV-7"
	}
	return r.prev.shape == lexicon.Capital && r.prev.unknown() || r.prev.is(relative) && !r.prev.is(question|determiner) ||
		next.shape == lexicon.Capital && (next.unknown() || r.after.shape == lexicon.Capital && r.after.unknown())
}

func (r *reader) endClause() {
	if r.word.looks(lexicon.Asks) {
		r.asked = r.asked || r.said == 0 && !r.fragment && r.entities.has(0)
	}
	// After a comma, a negation may still be listing what it forbids.
	forbidding := r.forbidding && r.word.looks(lexicon.Pause) && (r.forbade || !r.entities.has(0))
	r.clause = clause{begun: r.begun, forbidding: forbidding}
	r.compound, r.owned, r.open = false, false, openVerb{}
}

// connect reads the words that lead into a command, or cancel one. It reports
// whether that was all there is to the word.
func (r *reader) connect() bool {
	w := &r.word
	if w.is(followUp) && !r.begun {
		r.fragment = true
	}
	switch {
	case w.is(retraction), w.is(negation) && !r.inside && r.next.looks(lexicon.Stop):
		r.verbs = verbs{forbade: true}
	case w.is(negation):
		// In "customers who don't pay" it only describes.
		if !r.opaque && (!r.inside || !r.entities.has(0)) || r.next.is(isVerb) && !r.next.is(isEntity) && !r.opaque {
			r.forbidding, r.inside = true, false
		}
		r.forbade = r.forbade || w.is(isCue)
		r.fragment = r.fragment || !r.begun && r.next.attributes != 0
	case w.is(contrast):
		if !r.prev.is(negation) { // "don't just delete"
			r.forbidding = false
		}
		r.inside = r.inside && (r.opaque || !w.is(conjunction))
	case w.is(conjunction):
		// "…that are late and cancel them" leaves the description; "…who order and cancel" doesn't.
		if !r.opaque || r.said != 0 && r.after.is(reference|determiner) && !r.doubting {
			r.inside, r.opaque = false, false
		}
	case w.is(lead):
		// "the client wants to cancel" commands; "show orders we need to cancel" doesn't.
		if !r.opaque && r.said == 0 && !r.firstIsPlural && !w.is(neutral) {
			r.inside = false
		}
	default:
		return !w.is(preposition|isVerb) && w.attributes == 0
	}
	if w.is(novelty) && !r.opaque && !r.forbidding && r.opensCreation() { // "we need a new invoice"
		r.cued |= 1 << Create
	}
	r.compound = false
	r.hedged = r.hedged || w.is(hedge)
	r.attributes |= w.attributes
	return true
}

func (r *reader) readGrammar() {
	w := &r.word
	opens := !r.inside || r.fronted
	switch {
	case w.is(auxiliary) && !r.inside:
		r.asked, r.polar, r.opaque = true, true, true
	case w.is(question) && opens:
		r.asked, r.opaque, r.fronted, r.governed = true, true, false, false
	case w.is(relative|question) && r.inside && (r.entities.has(0) || !w.is(determiner)):
		r.opaque, r.qualifying = true, r.entities.has(0)
	case w.is(preposition):
		r.fragment = r.fragment || !r.begun
		r.targeted = r.thing && w.is(target)
		r.fronted = r.fronted || !r.inside && r.said == 0
		r.qualifying, r.governed = r.entities.has(0) && !r.fronted, true
	}
	if w.is(question) && w.is(hedge) {
		r.doubting = true
	}
	// "those" points back in "delete those", but not in "delete those files".
	if w.is(reference) && !r.entities.has(0) && !r.strange && (!w.is(determiner) || !r.next.unknown()) {
		r.refers = true
	}
}

func (r *reader) readAttributes() {
	w := &r.word
	switch {
	case w.is(novelty) && r.said.has(Create):
		// "create a new customer" filters on nothing.
	case w.is(outlook) && w.attributes.Has(TimeRange) && r.foresees():
		r.attributes |= Confidence
	case w.is(outlook) && !r.foresees():
		r.attributes |= w.attributes &^ Confidence
	case w.looks(lexicon.Year) && !r.prev.namesOne() && !r.prev.is(unit) && !r.prev.attributes.Has(ValueRange) && !r.next.is(unit):
		r.attributes |= TimeRange
	default:
		r.attributes |= w.attributes
	}
	r.thing = r.thing || w.is(unit)
	if w.unknown() || w.is(isVerb) && !w.is(isEntity) { // here a verb is a noun: "the discount"
		r.thing = r.thing || !r.governed && !w.looks(identifier)
		r.narrowed = r.narrowed || w.looks(identifier) && r.begun
		r.strange = r.strange || !r.governed && !w.looks(lexicon.Number)
	}
}
