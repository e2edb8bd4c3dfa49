package usage

import (
	"slices"

	"github.com/intently/intently/internal/hashed"
)

// Outlines is what an intent's examples say, less their values and function words.
// Its terms are numbered, so that a sentence is compared with each only once.
type Outlines struct {
	// All has one for each different example.
	All []Outline

	terms  int
	byName hashed.Table[namedTerms]
}

type namedTerms struct {
	terms []int32
	// isStem is true if an example has this very stem, and not only one of its family.
	isStem bool
}

// An Outline is that of one example.
type Outline struct {
	// Terms has the number of each of its content words.
	Terms []int32
	// States is true if it is a statement: "it's too dark".
	States bool
}

// Says reports whether an example has a stem outside its slots.
func (o *Outlines) Says(stem string) bool {
	named := o.byName.Find(hashed.Of(stem))
	return named != nil && named.isStem
}

// Said says of each term whether a sentence has it, or a word that means the same.
type Said []bool

// Said returns which terms have one of a sentence's names, in the memory of buf if it fits.
func (o *Outlines) Said(names []hashed.Key, buf Said) Said {
	said := slices.Grow(buf[:0], o.terms)[:o.terms]
	clear(said)
	for _, name := range names {
		if named := o.byName.Find(name); named != nil {
			for _, term := range named.terms {
				said[term] = true
			}
		}
	}
	return said
}

// Lacks returns how many of an example's terms weren't said.
func (s Said) Lacks(o Outline) (n int) {
	for _, term := range o.Terms {
		if !s[term] {
			n++
		}
	}
	return n
}

// addOutline adds an example's outline. terms has the names of each of its content words, the stem first.
func (l *learner) addOutline(terms [][]string, states bool) {
	outline, whole := Outline{Terms: make([]int32, len(terms)), States: states}, hashed.Key(1)
	for i, names := range terms {
		key := hashed.Key(1)
		for _, name := range names {
			key = key.With(hashed.Of(name))
		}
		term, isNew := hashed.Number(&l.termNumbers, key)
		outline.Terms[i], whole = term, whole.With(key)
		for k := 0; isNew && k < len(names); k++ {
			named, _ := l.byName.Put(hashed.Of(names[k]))
			named.terms, named.isStem = append(named.terms, term), named.isStem || k == 0
		}
	}
	if states {
		whole = whole.With(1)
	}
	if _, isNew := l.outlines.Put(whole); isNew {
		l.All, l.terms = append(l.All, outline), l.termNumbers.Len()
	}
}
