package quaternion

import "github.com/intently/intently/quaternion/internal/lexicon"

// subject is the evidence for the primary entity.
type subject struct {
	head          entityName // of the first noun phrase that the request is about
	first         entityName // the first noun of that phrase
	suggested     entityName // by a word such as "paid", in case none is named
	firstIsPlural bool
	partOnly      bool // the verb acts on a part of one record: "remove the discount from order 12"
	reopened      bool // a verb that changes data has come since, and its object takes over
	compound      bool // the next noun would join that phrase
	owned         bool // the phrase has a possessive, so adjectives may come between
}

func (r *reader) readNoun() {
	w := &r.word
	if !w.names() {
		if w.is(isEntity) && r.suggested == (entityName{}) {
			r.suggested = w.entity
		}
		if r.compound {
			r.extendCompound()
		}
		return
	}
	r.entities.add(w.entity)
	switch {
	case r.compound:
		r.head = w.entity
	case r.head != entityName{} && (!r.reopened || r.governed) || r.fronted || r.forbidding:
		return
	default:
		r.head, r.first, r.firstIsPlural = w.entity, w.entity, w.is(plural)
		r.reopened = false
		r.partOnly = r.targeted && !w.is(plural) &&
			(w.is(document) || r.next.looks(lexicon.Number|boundary) || r.after.looks(lexicon.Number))
	}
	// A plural ends its phrase: in "which customers order gin", a verb follows.
	r.owned = w.looks(lexicon.Possessive)
	r.compound = !w.headFirst && (!w.is(plural) || r.owned)
}

// extendCompound reads a word that follows the subject's noun and names no entity.
func (r *reader) extendCompound() {
	w := &r.word
	switch {
	case w.is(topic) && !r.next.is(document):
		// The head of "customer purchase patterns" is no entity, so the first one named stands.
		r.head, r.compound = r.first, false
	case w.unknown() && w.looks(lexicon.Possessive): // "customer Acme's invoices"
		r.owned = true
	case w.identifies() && r.next.looks(lexicon.Possessive):
	case r.next.is(document) && w.roles&^(isEntity|implied|isCue|topic|isVerb|noun|plural) == 0: // "customer satisfaction report"
	default:
		r.compound = r.owned && w.attributes != 0
	}
}

func (r *reader) decideEntity() {
	switch {
	case r.head != entityName{}:
		r.entities.promote(r.head)
		r.entityClarity = stated
		if r.entities.has(1) {
			r.entityClarity = hinted
		}
	case r.entities.has(0):
		r.entityClarity, r.aside = hinted, true
	case r.suggested != entityName{}:
		r.entities.add(r.suggested)
		r.entityClarity, r.aside = guessed, true
	}
}
