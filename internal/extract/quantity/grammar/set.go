package grammar

import (
	"math/bits"
	"slices"
)

// A set of words is never changed once it is made.
type set []uint64

func (s set) has(w word) bool { return int(w>>6) < len(s) && s[w>>6]&(1<<(w&63)) != 0 }

func (s set) with(w word) set {
	one := make(set, w>>6+1)
	one[w>>6] = 1 << (w & 63)
	return s.union(one)
}

func (s set) union(t set) set {
	if len(s) < len(t) {
		s, t = t, s
	}
	if len(t) > 0 {
		s = slices.Clone(s)
	}
	for i := range t {
		s[i] |= t[i]
	}
	return s
}

// shared counts the words that are in both sets.
func (s set) shared(t set) (n int) {
	for i := range min(len(s), len(t)) {
		n += bits.OnesCount64(s[i] & t[i])
	}
	return n
}

func (s set) all(yield func(word) bool) {
	for i, rest := range s {
		for ; rest != 0; rest &= rest - 1 {
			if !yield(word(i<<6 + bits.TrailingZeros64(rest))) {
				return
			}
		}
	}
}
