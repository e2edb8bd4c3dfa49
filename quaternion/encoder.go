package quaternion

import (
	"math/bits"

	"github.com/intently/intently/quaternion/internal/lexicon"
)

// An Encoder turns texts into Vectors. It never changes, and is safe for
// concurrent use. The zero Encoder knows no words.
type Encoder struct {
	words  *lexicon.Lexicon
	senses []sense
	splits map[split]Action
}

// NewEncoder returns an Encoder of exactly the given vocabularies, or of
// [English] and [Arabic] if there are none. Where several list a word, the
// last one's meaning holds. Every problem is reported, with its list and entry.
func NewEncoder(vocabularies ...Vocabulary) (*Encoder, error) {
	if len(vocabularies) == 0 {
		vocabularies = []Vocabulary{English(), Arabic()}
	}
	return compile(vocabularies)
}

// Encode returns the Vector of text. A text in which it recognises nothing is
// a simple search with no entity and confidence 0. For ASCII text it allocates
// nothing.
func (e *Encoder) Encode(text string) Vector {
	var r reader
	r.read(e, text)
	return r.vector()
}

// Refine encodes text as the turn after previous. A follow-up ("from last
// month", "count them") keeps what it doesn't change, and moves the quaternion
// halfway to that of the whole request, by SLERP. A request that stands alone,
// a text that isn't understood, and any text after the zero Vector get what
// Encode gives.
func (e *Encoder) Refine(previous Vector, text string) Vector {
	var r reader
	r.read(e, text)
	if previous.Confidence == 0 || !r.continues(&previous) {
		return r.vector()
	}
	r.inherit(&previous)
	v := r.vector()
	v.Quaternion = previous.Quaternion.Slerp(v.Quaternion, 0.5)
	return v
}

// How clearly a part of a request was expressed; zero is not at all.
const (
	stated   = 0.95
	hinted   = 0.85
	guessed  = 0.6
	unstated = 0.2
)

// A reading is what a text said.
type reading struct {
	action                       Action
	entities                     entities
	attributes                   Attribute
	actionClarity, entityClarity float64

	outlook  bool // it is about what might happen
	hedged   bool
	negated  bool
	narrowed bool // a name or a number picks out records

	fragment bool // it opens as a follow-up does: "only…", "from…"
	aside    bool // its entity was named in passing: "with invoices"
	refers   bool // it points back: "them"
	strange  bool // it is about something unknown: "delete the file"
}

func (r *reading) continues(previous *Vector) bool {
	switch {
	case r.refers && (r.actionClarity > 0 || r.attributes != 0 || r.negated || !previous.Action.writes()):
		return true
	case r.actionClarity > 0 && r.entities.has(0):
		return r.fragment && !r.action.writes() && r.entities[0] == previous.entities[0]
	case r.actionClarity > 0:
		return !r.strange && !r.action.writes() // a bare "cancel" must not find a victim
	case r.entities.has(0):
		return r.fragment
	}
	if r.fragment {
		return r.attributes != 0 || r.narrowed || !previous.Action.writes()
	}
	return r.negated || r.attributes != 0 && !r.strange
}

func (r *reading) inherit(previous *Vector) {
	r.attributes |= previous.Attributes
	newSubject := r.entities.has(0) && !r.aside && r.entities[0] != previous.entities[0]
	switch {
	case !newSubject:
		named := r.entities
		r.entities, r.entityClarity = previous.entities, max(r.entityClarity, previous.Confidence)
		r.entities.addAll(&named)
	case r.refers: // "their invoices", where "what about invoices" leaves the old subject behind
		r.entities.addAll(&previous.entities)
	}
	// Leave to change one thing is no leave to change another.
	if r.actionClarity == 0 && !r.negated && (!newSubject || !previous.Action.writes()) {
		r.action, r.actionClarity, r.negated = previous.Action, previous.Confidence, previous.Negated
	}
	if previous.Type == Prediction && !r.action.writes() {
		r.outlook = true
		r.hedged = r.hedged || previous.Regime == Exploration
	}
}

func (r *reading) vector() Vector {
	v := Vector{Action: r.action, Attributes: r.attributes, Negated: r.negated, entities: r.entities}
	v.Type = v.classify(r.outlook)
	if r.actionClarity == 0 && !r.entities.has(0) && r.attributes == 0 {
		v.Quaternion = Quaternion{W: 1}
		return v
	}

	action, entity := r.actionClarity, r.entityClarity
	if !r.entities.has(0) {
		entity = unstated
	}
	if action == 0 {
		action = min(guessed, entity) // a bare "overdue invoices" is a search
	}
	certainty, regime := 1.0, 0.9
	v.Regime = Stabilization
	switch {
	case r.negated:
		v.Regime, certainty, regime = Exploration, 0.1, 0.7
	case r.action == Predict:
		v.Regime, certainty, regime = Optimization, 0.7, 0.8
	case r.action == Analyze:
		v.Regime, certainty, regime = Optimization, 0.6, 0.8
	case r.hedged || r.outlook:
		v.Regime, certainty, regime = Exploration, 0.3, 0.7
	case !r.entities.has(0) || v.Type == SimpleSearch && r.action == Search && r.attributes == 0 && !r.narrowed:
		v.Regime, certainty, regime = Exploration, 0.8, 0.7
	}

	scores, inverses, attributes := 3.0, 1/action+1/entity+1/certainty, 0.0
	if n := bits.OnesCount8(uint8(r.attributes)); n > 0 {
		attributes = min(1, 0.8+0.1*float64(n))
		scores, inverses = 4, inverses+1/attributes
	}
	v.Confidence = scores / inverses
	v.Quaternion = Quaternion{action, entity, attributes * v.Confidence, regime}.Normalize()
	return v
}
