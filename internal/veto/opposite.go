package veto

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
	"github.com/intently/intently/pack"
)

// Reverses returns the veto on a command if the sentence has the opposite of a
// word that is typical of it. The model weighs all words, and misses that one can
// turn a request round.
func (st *Stance) Reverses(in *schema.Intent) Veto {
	s, opposites := st.sentence, st.usage.Of(in).Opposites
	if !in.IsCommand() {
		return Veto{}
	}
	free := in.Takes("")
	open := free || slices.ContainsFunc(in.Slots, func(slot *schema.Slot) bool { return s.Reader.IsOpen(slot.Kind) })
	timed := open || in.Takes(extract.Date) || in.Takes(extract.Duration)
	for i := s.Start; i < s.End; i++ {
		if !timed && s.Phrase(i, (lang.Later|lang.Sequel)&^st.usage.Of(in).Deferrals) > 0 && !inOwnValue(s, in, i) {
			return st.veto(Later, i)
		}
		early, last := besideVerb(s, i), i == s.End-1
		mayBeValue := free || open && !last
		if len(opposites) == 0 || !early && mayBeValue || s.Info[i].Quoted {
			continue
		}
		own := opposites[s.Lexicon.Stem(s.Words[i])]
		preposition := !early && !last && s.Lexicon.Particle(s.Words[i])
		if own == "" || preposition || inOwnValue(s, in, i) {
			continue
		}
		if !slices.ContainsFunc(s.Words, func(word string) bool { return s.Lexicon.Stem(word) == own }) {
			return st.veto(Opposite, i)
		}
	}
	if at := stray(s, in); at >= 0 && in.Access == pack.AccessFull {
		return st.veto(Stray, at)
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

func stray(r *values.Sentence, in *schema.Intent) int {
	taken := 0 // the word up to which the intent's values reach
	for _, v := range r.Found {
		if in.Takes(v.Kind) || in.Takes("") {
			taken = max(taken, v.To)
		}
		stray := v.Kind == extract.File || v.Kind == extract.Symbol || v.Kind == extract.Line || v.Kind == extract.Date
		if when, ok := v.Normalized.(extract.Period); ok && !when.Start.After(r.Reader.Now) {
			stray = false // "today" puts nothing off
		}
		if stray && v.Strength == extract.Clear && v.From >= taken && v.From < r.End && r.Info[v.From].Roles&lang.Social == 0 &&
			!slices.ContainsFunc(r.At(v.From), func(o extract.Value) bool { return in.Takes(o.Kind) }) {
			return v.From
		}
	}
	return -1
}
