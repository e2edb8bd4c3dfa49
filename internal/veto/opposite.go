package veto

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// Reverses returns the veto on a command if the sentence has the opposite of a
// word that is typical of it. The model weighs all words, and misses that one can
// turn a request round.
func (st *Stance) Reverses(in *schema.Intent) Veto {
	s, opposites := st.sentence, st.usage.Of(in).Opposites
	if !in.IsCommand() || len(opposites) == 0 {
		return Veto{}
	}
	free := in.Takes("")
	open := free || slices.ContainsFunc(in.Slots, func(slot *schema.Slot) bool { return s.Reader.IsOpen(slot.Kind) })
	for i := s.Start; i < s.End; i++ {
		early, last := besideVerb(s, i), i == s.End-1
		mayBeValue := free || open && !last
		if !early && mayBeValue || s.Info[i].Quoted {
			continue
		}
		own := opposites[s.Stem(i)]
		if own == "" {
			continue
		}
		if preposition := !early && !last && s.Lexicon.Particle(s.Words[i]); preposition || inOwnValue(s, in, i) {
			continue
		}
		if !slices.ContainsFunc(s.Words, func(word string) bool { return s.Lexicon.Stem(word) == own }) {
			return st.veto(Opposite, i)
		}
	}
	return Veto{}
}

// besideVerb reports whether a word stands where an order has its verb: first, or
// in a script without spaces also last, as Korean has it.
func besideVerb(s *values.Sentence, i int) bool {
	const verbGlyphs = 3
	return i <= s.Start+1 || s.Token(i).Kind == text.Glyph && i >= s.End-verbGlyphs
}

func inOwnValue(s *values.Sentence, in *schema.Intent, word int) bool {
	return slices.ContainsFunc(s.Found, func(v extract.Value) bool { return v.From <= word && word < v.To && in.Takes(v.Kind) })
}
