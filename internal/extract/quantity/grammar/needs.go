package grammar

import (
	"encoding/binary"
	"slices"
)

// Hundreds of lines start with a number, and nearly all need some word that the input
// doesn't have: a month, a unit. This file finds those words, so that such a line isn't tried.

// needs are sets of words, the rarest first. The input must have a word of each.
type needs []set

const mostNeeds = 2

// and returns the needs of n and some more.
func (c *compiler) and(n needs, more ...set) needs {
	all := slices.Clone(n)
	for _, words := range more {
		if !slices.ContainsFunc(all, func(s set) bool { return slices.Equal(s, words) }) {
			all = append(all, words)
		}
	}
	slices.SortStableFunc(all, func(a, b set) int { return c.frequency(a) - c.frequency(b) })
	return all[:min(len(all), mostNeeds)]
}

// ofEither returns the needs that hold whichever of some branches is taken.
func (c *compiler) ofEither(branches []*state) (shared needs) {
	for k := range mostNeeds {
		var words set
		for _, b := range branches {
			if len(b.needs) == 0 {
				return nil
			}
			words = words.union(b.needs[min(k, len(b.needs)-1)])
		}
		shared = c.and(shared, words)
	}
	return shared
}

// A branch is a state with the numbers of its needs, which can be tested without reading the state.
type branch struct {
	*state
	needs [mostNeeds]uint16
}

// always is the number of a need that every input meets.
const always = 0

func (c *compiler) branch(s *state) branch {
	b := branch{state: s}
	for i, words := range s.needs {
		c.key, _ = binary.Append(c.key[:0], binary.LittleEndian, []uint64(words)) // their size is fixed
		number, ok := c.needNumbers[string(c.key)]
		if !ok {
			c.needs = append(c.needs, words)
			number = uint16(len(c.needs))
			c.needNumbers[string(c.key)] = number
		}
		b.needs[i] = number
	}
	return b
}

// indexNeeds notes for each word the needs that it meets.
func (c *compiler) indexNeeds() {
	c.needsSize = len(c.needs)/64 + 1
	c.meets = make([]uint64, (len(c.words)+int(firstWord))*c.needsSize)
	for i, words := range c.needs {
		for w := range words.all {
			c.needsOf(w)[(i+1)/64] |= 1 << ((i + 1) % 64)
		}
	}
}

func (g *Grammar) needsOf(w word) set { return g.meets[int(w)*g.needsSize:][:g.needsSize] }

// noteNeeds finds the needs that the input meets.
func (m *Matcher) noteNeeds(g *Grammar) {
	m.met = slices.Grow(m.met[:0], g.needsSize)[:g.needsSize]
	clear(m.met)
	m.met[0] = 1 << always
	for _, w := range m.words {
		if w != otherWord {
			for i, bits := range g.needsOf(w) {
				m.met[i] |= bits
			}
		}
	}
}

func (m *Matcher) meets(b *branch) bool {
	return m.met.has(word(b.needs[0])) && m.met.has(word(b.needs[1]))
}
