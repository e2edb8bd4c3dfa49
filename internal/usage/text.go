package usage

import (
	"slices"

	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// Texts is what the examples show of a free-text slot's values.
type Texts struct {
	// Known has the values themselves, and Places where they stand.
	Known  text.Phrases[bool]
	Places []Place
	// Articles is true if one begins with an article, and Digits if one has a number.
	Articles, Digits bool

	count, withDigits, withCapital, messages int
	sentences                                float64
}

// A Place is what stands around a value in an example.
type Place struct {
	// Cue has the names of the word before it, articles aside. Or it is AfterColon,
	// AtStart, or the AfterValue of a kind.
	Cue []string
	// Next is the stem of the word after it, if that is no function word: the "timer" of "set an [egg] timer".
	Next string
}

// The cues that are no words.
const (
	AtStart    = "^"
	AfterColon = ":"
)

// AfterValue returns the cue that a value of a kind is: "text [Sam] [on my way]".
func AfterValue(kind string) string { return "<" + kind + ">" }

// manyTexts is the number of values from which the tagger knows their edges.
const manyTexts = 12

// Marked returns the number of values that the examples mark.
func (t *Texts) Marked() int { return t.count }

// WellKnown reports whether there are so many values that the tagger knows their edges.
func (t *Texts) WellKnown() bool { return t.count >= manyTexts }

// AreSentences reports whether the values are messages or tasks, in which any words may stand, and not names.
func (t *Texts) AreSentences() bool { return t.sentences > 0 && 3*t.sentences >= float64(t.count) }

// AreMarked reports whether an example that its author wrote marks a value.
func (t *Texts) AreMarked() bool { return t.count > 0 }

// AreNames reports whether there are several values, and those are titles or names of things.
func (t *Texts) AreNames() bool { return t.count > 1 && !t.AreSentences() }

// AreProperNames reports whether there are several values, and all have capitals.
func (t *Texts) AreProperNames() bool { return t.count > 1 && t.withCapital == t.count }

// AreMessages reports whether the values are words for somebody else, which may go on over several clauses.
func (t *Texts) AreMessages() bool { return t.AreSentences() && t.messages > 0 }

// Resemble reports whether some words are like the values. They aren't if they lack the number that all of several have, as addresses do.
func (t *Texts) Resemble(words []string) bool {
	const several = 3
	return t.count < several || t.withDigits < t.count || slices.ContainsFunc(words, IsDigits)
}

// IsDigits reports whether a word is a number in digits.
func IsDigits(word string) bool { return word[0] <= '9' }

// Has reports whether some words are one of the values.
func (t *Texts) Has(words []string) bool {
	n, _ := t.Known.Longest(words)
	return n == len(words)
}

// note notes a value of an example. names has those of each of its words.
func (t *Texts) note(e *schema.Example, s *values.Sentence, words syntax.Range, names [][]string) {
	if t.WellKnown() {
		return
	}
	t.notePlace(s, words, names)
	introduced := s.AfterColon(words.From) || s.ListBefore(list.Quoting, words.From) > 0
	said := s.Words[words.From:words.To]
	isName := len(said) == 1 || s.Capitalised(words.To-1)
	switch {
	case introduced || !isName && slices.ContainsFunc(said, s.Lexicon.List(list.Finite).Has):
		t.sentences, t.messages = t.sentences+1, t.messages+1
	case !isName && !e.Synthetic && s.ListAt(list.Verb, words.From) > 0:
		if t.sentences++; len(said) == 2 && s.ListAt(list.RoleTo, words.From-1) == 0 {
			t.sentences -= 0.5 // "phone case" begins with a verb too
		}
	}
	if e.Synthetic {
		return
	}
	if t.count++; s.Capitalised(words.From) && s.Capitalised(words.To-1) {
		t.withCapital++
	}
	t.Known.Add(said, true)
	t.Articles = t.Articles || s.ListAt(list.Article, words.From) > 0
	if slices.ContainsFunc(said, IsDigits) {
		t.Digits, t.withDigits = true, t.withDigits+1
	}
}

func (t *Texts) notePlace(s *values.Sentence, words syntax.Range, names [][]string) {
	place, before := Place{}, words.From-1
	for before >= s.Start && s.ListAt(list.Article, before) > s.ListAt(list.Quoting, before) {
		before--
	}
	switch {
	case s.AfterColon(words.From):
		place.Cue = []string{AfterColon}
	case before < s.Start:
		place.Cue = []string{AtStart}
	default:
		place.Cue = names[before]
	}
	if next := words.To; next < s.End && !s.BreakBefore(next) && s.ListAt(list.Function, next) == 0 && len(names[next]) > 0 && names[next][0][0] != '<' {
		place.Next = names[next][0]
	}
	if !slices.ContainsFunc(t.Places, func(p Place) bool { return p.Next == place.Next && slices.Equal(p.Cue, place.Cue) }) {
		t.Places = append(t.Places, place)
	}
}
