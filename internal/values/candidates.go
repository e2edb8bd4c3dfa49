package values

import (
	"math"
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/syntax"
)

// candidatesAt remembers an answer of Candidates, which many rules ask for alike.
type candidatesAt struct {
	kind   string
	from   int
	guess  bool
	values []extract.Value
}

// Candidates returns the values of a kind that may start at a word, where a rule
// expects one. With guess, it also tries the next few words as one.
func (s *Sentence) Candidates(asked string, from int, guess bool) []extract.Value {
	kind := asked
	if asked == extract.DateOrBound {
		kind = extract.Date
	}
	if len(s.asked) > 0 && s.asked[0].from != from {
		s.asked = s.asked[:0]
	}
	for _, earlier := range s.asked {
		if earlier.kind == asked && earlier.guess == guess {
			return earlier.values
		}
	}
	first := len(s.candidates)
	if asked == extract.DateOrBound {
		s.candidates = append(s.candidates, slices.DeleteFunc(slices.Clone(s.Bounds()), func(v extract.Value) bool { return v.From != from })...)
	}
	for _, v := range s.At(from) {
		if v.Kind == kind {
			s.candidates = append(s.candidates, v)
			s.withoutUnit(v)
		}
	}
	if len(s.candidates) == first {
		s.withPreposition(kind, from)
	}
	if guess && kind == extract.Number && len(s.candidates) > first {
		s.wholePart(s.candidates[first])
	} else if guess && kind == extract.Number {
		s.countBefore(from)
	}
	// One date may be two slots' values: "{day} at {time}".
	divisible := kind == extract.Symbol || kind == extract.Date && s.Reader.Schema.HasTwoDates
	if guess && (len(s.candidates) == first || divisible) {
		s.guess(kind, from)
	}
	values := slices.Clip(s.candidates[first:])
	s.asked = append(s.asked, candidatesAt{asked, from, guess, values})
	return values
}

// wholePart adds the "2" of "2 and a half", for a template that takes the rest itself.
func (s *Sentence) wholePart(v extract.Value) {
	n, _ := v.Normalized.(float64)
	for to := v.From + 1; to < v.To && n != math.Trunc(n); to++ {
		if part, ok := s.Read(v.Kind, syntax.Range{From: v.From, To: to}); ok && part.Normalized == math.Trunc(n) && !s.Joined(to) {
			s.candidates = append(s.candidates, part)
			return
		}
	}
}

// countBefore adds a word that is a number only by what follows it: the "an" of
// "an hour", and the "fünf" of "fünfminütig".
func (s *Sentence) countBefore(from int) {
	if from+1 == len(s.Words) {
		return
	}
	counts := s.Token(from + 1).Part
	if !counts && s.Info[from].Common && !s.Info[from+1].Common {
		_, counts = s.Read(extract.Duration, syntax.Range{From: from, To: from + 2})
	}
	if !counts {
		return
	}
	if v, ok := s.Read(extract.Number, syntax.Range{From: from, To: from + 1}); ok {
		s.candidates = append(s.candidates, v)
	}
}

// withoutUnit lets a rule spell out a value's unit, as "{amount} dollars" does. The value keeps it.
func (s *Sentence) withoutUnit(v extract.Value) {
	if v.Kind != extract.Money && v.Kind != extract.Percent && v.Kind != extract.Measure {
		return
	}
	for v.To--; v.To > v.From; v.To-- {
		if _, ok := s.Read(extract.Number, Words(&v)); ok {
			s.candidates = append(s.candidates, v)
			return
		}
	}
}

func isTime(kind string) bool { return kind == extract.Date || kind == extract.Duration }

// withPreposition gives a slot the "on" of "on Friday", though not the value.
func (s *Sentence) withPreposition(kind string, from int) {
	if !isTime(kind) || !s.Info[from].Common {
		return
	}
	for _, v := range s.At(from + 1) {
		if v.Kind != kind {
			continue
		}
		if _, ok := s.Read(kind, syntax.Range{From: from, To: v.To}); ok {
			v.From = from
			s.candidates = append(s.candidates, v)
			return
		}
	}
}

func (s *Sentence) guess(kind string, from int) {
	const mostWords = 4
	timed, named := isTime(kind), kind == extract.Symbol || s.Reader.IsOpen(kind)
	// At the start nothing says that a time is expected.
	if timed && from <= s.Start || !timed && !named {
		return
	}
	isName := func(v extract.Value) bool {
		return v.Strength == extract.Clear && (v.Kind == kind || v.Kind == extract.File)
	}
	read := kind
	if named {
		read = extract.Symbol // any name
	}
	for to := from + 1; to <= min(len(s.Words), from+mostWords); to++ {
		// A name doesn't run on past one that is clear.
		if named && slices.ContainsFunc(s.At(to-1), isName) {
			return
		}
		if v, ok := s.Read(read, syntax.Range{From: from, To: to}); ok {
			v.Kind, v.Strength = kind, extract.Guess
			s.candidates = append(s.candidates, v)
		}
	}
}
