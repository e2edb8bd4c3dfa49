package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/text"
)

// The model weighs all of a sentence's words, but a single one can turn a
// request round or put it off. This file finds such words.

// deferrals are the roles of words that put a request off.
const deferrals = lang.Later | lang.Sequel

// A usage counts the lessons of an intent that have each stem outside their slots.
type usage map[string]int

func (u usage) add(in *Intent, r *reading, slots []learn.Span) {
	for i, word := range r.Words {
		if slices.ContainsFunc(slots, func(s learn.Span) bool { return s.Start <= i && i < s.End }) {
			continue
		}
		u[learn.Stem(word)]++
		for _, role := range [...]lang.Role{lang.Later, lang.Sequel} {
			if r.Phrase(i, role) > 0 {
				in.deferrals |= role
			}
		}
	}
}

// opposites returns the stems that the lessons never use, each with a stem of
// the opposite meaning that is typical of them.
func (u usage) opposites(in *Intent) map[string]string {
	english, found := lang.For("en"), map[string]string{}
	note := func(opposite, stem string) {
		if opposite = learn.Stem(opposite); u[opposite] == 0 && (found[opposite] == "" || stem < found[opposite]) {
			found[opposite] = stem
		}
	}
	named := text.Words(strings.ReplaceAll(in.ID, "_", " "))
	for stem, uses := range u {
		if uses > in.lessons/10 || slices.ContainsFunc(named, func(word string) bool { return learn.Stem(word) == stem }) {
			for _, opposite := range english.OppositesOfStem(stem) {
				note(opposite, stem)
			}
		}
	}
	const shortest = 3
	for verb := range in.verbs {
		for _, prefix := range english.ReversingPrefixes(verb) {
			if rest, ok := strings.CutPrefix(verb, prefix); ok && len(rest) >= shortest {
				note(rest, verb)
			} else if len(verb) >= shortest {
				note(prefix+verb, verb)
			}
		}
	}
	return found
}

// caveat returns a word that speaks against running an intent now, and which
// its examples don't prepare for, and the reason. Without one it returns -1.
func (r *reading) caveat(in *Intent) (at int, reason string) {
	free := in.takes("")
	open := free || slices.ContainsFunc(in.Slots, func(s *Slot) bool { return r.analysis.takesAny(s.Kind) })
	timed := open || in.takes(extract.Date) || in.takes(extract.Duration)
	for i := r.Start; i < r.End; i++ {
		if !timed && r.Phrase(i, deferrals&^in.deferrals) > 0 && !r.inOwnValue(in, i) {
			return i, "puts it off"
		}
		// Further on, it may be a part of a value.
		early, last := i <= r.Start+1, i == r.End-1
		if r.Token(i).Kind == text.Glyph { // Korean has the verb last
			early = early || i >= r.End-3
		}
		if len(in.opposites) == 0 || !early && (free || open && !last) || r.Info[i].Quoted {
			continue
		}
		own := in.opposites[learn.Stem(r.Words[i])]
		if own == "" || lang.For("en").Particle(r.Words[i]) && !early && !last || r.inOwnValue(in, i) {
			continue
		}
		if !slices.ContainsFunc(r.Words, func(word string) bool { return learn.Stem(word) == own }) {
			return i, "asks for the opposite"
		}
	}
	return -1, ""
}

func (r *reading) inOwnValue(in *Intent, word int) bool {
	return slices.ContainsFunc(r.values, func(v extract.Value) bool {
		return v.From <= word && word < v.To && in.takes(v.Kind)
	})
}

// explainCaveat returns what to add to the explanation of an intent's score.
func (r *reading) explainCaveat(in *Intent) string {
	if r.settled || !in.Acts() {
		return ""
	}
	at, reason := r.caveat(in)
	if at < 0 {
		return ""
	}
	return fmt.Sprintf("; but %q %s", r.Words[at], reason)
}
