package values

import (
	"cmp"
	"slices"
	"sort"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/syntax"
)

// A Sentence is words with their values.
type Sentence struct {
	syntax.Sentence
	Reader *Reader
	// Found is sorted by first word, the longest first.
	Found []extract.Value
	// Retracted has the byte ranges between its words that the speaker took back.
	Retracted []syntax.Range

	// builtin has the values of the kinds that were searched for.
	builtin  []extract.Value
	searched extract.Kinds

	amounts, bounds       []extract.Value // found on demand
	hasAmounts, hasBounds bool

	candidates    []extract.Value
	asked         []candidatesAt
	forModel      learn.Sentence
	delexicalised bool
}

// Words returns the words that a value covers.
func Words(v *extract.Value) syntax.Range { return syntax.Range{From: v.From, To: v.To} }

// IsNumber reports whether a kind's values can be said as plain numbers.
func IsNumber(kind string) bool {
	return kind == extract.Number || kind == extract.Line || kind == extract.Money || kind == extract.Percent || kind == extract.Ordinal
}

// Signs returns the listed values that are only a sign, such as "$". They have no words.
func (s *Sentence) Signs() (signs []extract.Value) {
	for lists := range s.Reader.allLists {
		signs = lists.FindSigns(signs, &s.Sentence)
	}
	return signs
}

// Sort restores the order of Found.
func (s *Sentence) Sort() {
	slices.SortStableFunc(s.Found, func(a, b extract.Value) int { return cmp.Or(a.From-b.From, b.To-a.To) })
}

// At returns the values that start at a word.
func (s *Sentence) At(from int) []extract.Value {
	first := sort.Search(len(s.Found), func(i int) bool { return s.Found[i].From >= from })
	last := first
	for last < len(s.Found) && s.Found[last].From == from {
		last++
	}
	return s.Found[first:last]
}

// Read takes exactly some words as a value of a built-in kind.
func (s *Sentence) Read(kind string, words syntax.Range) (extract.Value, bool) {
	return s.Reader.Finder.Read(&s.Sentence, kind, words.From, words.To)
}

// unlistedConfidence is that of a value which only its place in the sentence suggests.
const unlistedConfidence = 0.6

// Unlisted takes some words as a custom entity's value that none of its lists has.
func (s *Sentence) Unlisted(kind string, words syntax.Range) *extract.Value {
	v := extract.Over(&s.Sentence, kind, words.From, words.To)
	v.Normalized, v.Confidence, v.Strength = s.Raw[v.Start:v.End], unlistedConfidence, extract.Guess
	if !s.Reader.IsOpen(kind) {
		v.Problem = frame.ProblemUnlisted
	}
	return &v
}

// Sole returns the value of a kind that is all that the sentence says, apart
// from padding and from the words of an earlier sentence. Otherwise it returns nil.
func (s *Sentence) Sole(kind string, earlier []string) *extract.Value {
	const mostWords = 80
	if len(s.Words) > mostWords {
		return nil
	}
	for i := range s.Found {
		if v := &s.Found[i]; v.Kind == kind && s.Padded(Words(v), earlier) {
			return v
		}
	}
	return nil
}

// AsValue reads all but the padding as a value of a kind, because one is
// expected. It returns nil if the words can't be one.
func (s *Sentence) AsValue(kind string) *extract.Value {
	const mostWords = 12
	if len(s.Words) > mostWords {
		return nil
	}
	for from := len(s.Words) - 1; from >= 0; from-- {
		words := syntax.Range{From: from, To: max(s.End, from+1)}
		if !s.Padded(words, nil) || s.Joined(from) || s.Lexicon.Match(s.Words[from:words.To], syntax.Padding) == words.Len() {
			continue
		}
		// A name that can be anything has to be short, and not a sentence.
		name := !slices.ContainsFunc(s.Info[words.From:words.To], func(w syntax.Info) bool { return w.Common })
		if v, ok := s.Read(kind, words); ok && (name || v.Strength != extract.Guess) {
			return &v
		}
		if extract.KindOf(kind) == 0 && name {
			return s.Unlisted(kind, words)
		}
	}
	return nil
}
