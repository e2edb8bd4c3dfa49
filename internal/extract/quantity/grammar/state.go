package grammar

import "slices"

// A state is one step of a compiled pattern.
type state struct {
	op operator
	outlook
	needs    needs
	next     *state
	branches []branch // of opEither; for a look-ahead, its one pattern
	choices  [][]branch
	choice   []uint16 // by word, which of choices
	word     word
	digits   string // what a digitsWord must be
	rule     *Rule
	terminal Terminal
	constant any
	action   Function
}

// An outlook says what can come next on the way from a state to its line's end.
type outlook struct {
	first set
	any   bool // any word
	empty bool // nothing need
}

func (o outlook) or(p outlook) outlook {
	return outlook{o.first.union(p.first), o.any || p.any, o.empty || p.empty}
}

// then returns the outlook of o followed by p.
func (o outlook) then(p outlook) outlook {
	if !o.empty {
		return o
	}
	o.empty = false
	return o.or(p)
}

func (o *outlook) admits(w word) bool { return o.first.has(w) || o.any || o.empty }

func accepting() *state { return &state{op: opAccept, outlook: outlook{empty: true}} }

func (c *compiler) either(branches ...*state) *state {
	if len(branches) == 1 {
		return branches[0]
	}
	s := &state{op: opEither, needs: c.ofEither(branches)}
	for _, b := range branches {
		if s.outlook = s.or(b.outlook); b.op == opEither && len(b.branches) <= few {
			s.branches = append(s.branches, b.branches...)
		} else {
			s.branches = append(s.branches, c.branch(b))
		}
	}
	if len(s.branches) > few {
		s.index()
	}
	return s
}

// few is how many branches are quicker tried one by one than looked up.
const few = 3

// index sorts the branches by the word that they can start with.
func (s *state) index() {
	// Words that admit the same branches share a list, and the first list is
	// for the words that no branch names.
	s.choice, s.choices = make([]uint16, len(s.first)*64), [][]branch{nil}
	for _, b := range s.branches {
		if b.any || b.empty {
			for i, list := range s.choices {
				s.choices[i] = append(slices.Clip(list), b)
			}
			continue
		}
		longer := map[uint16]uint16{}
		for w := range b.first.all {
			old := s.choice[w]
			if _, ok := longer[old]; !ok {
				longer[old] = uint16(len(s.choices))
				s.choices = append(s.choices, append(slices.Clip(s.choices[old]), b))
			}
			s.choice[w] = longer[old]
		}
	}
}

// branchesFor returns the branches that are worth trying at w.
func (s *state) branchesFor(w word) []branch {
	switch {
	case s.choices == nil:
		return s.branches
	case int(w) < len(s.choice):
		return s.choices[s.choice[w]]
	}
	return s.choices[0]
}
