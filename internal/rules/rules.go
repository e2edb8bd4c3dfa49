// Package rules matches a sentence against templates, keywords and regexes.
package rules

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/syntax"
)

// A Rule is one pattern of an intent.
type Rule struct {
	Intent int
	// Name is how an explanation refers to it.
	Name string
	// Long is true of a template that Name can't quote whole.
	Long           bool
	Weight         float64
	Pack, Language string
	// Kinds gives the kind of value of each of the intent's slots; "" is free text.
	Kinds map[string]string
}

// A Match is a rule that fits a sentence, or a part of it.
type Match struct {
	Rule *Rule
	// Whole is true if the rule accounts for every word but fillers.
	Whole bool
	// Specificity is about the number of words that the rule spells out or
	// gives a type.
	Specificity float64
	Confidence  float64
	// Covers bounds the words that were matched.
	Covers   syntax.Range
	Captures []Capture
	// Fixed has the values that a template gives slots without words.
	Fixed []template.Fixed
	// Literals counts the words that the rule spells out, less common ones.
	Literals int
	// Spelt has the words that a regex spells out. It may cover others, as with ".*".
	Spelt []string
	// Vague is true if the rule doesn't say where each word stands.
	Vague bool
	// Exhaustive is true if no word outside Captures can be a value.
	Exhaustive bool

	// words are the sentence's, and skipped has a bit for each of the first 64
	// that a template passed over as a filler.
	words   []string
	skipped uint64
}

// A Capture is the words that fill a slot. Value is nil for free text, and for
// a regex's group.
type Capture struct {
	template.Capture
	syntax.Range
	Value *extract.Value
}

// Context is the sentence and what is known about it.
type Context interface {
	// Enabled reports whether a rule applies to this request.
	Enabled(r *Rule) bool
	// Candidates returns the values of a kind that may start at a word, with or
	// without guesses. They stay valid as long as the matches do.
	Candidates(kind string, from int, guess bool) []extract.Value
	// Values returns the values that the sentence has whatever is expected.
	Values() []extract.Value
}

// A Set is compiled rules. Add them, call Finish, and then match from any goroutine.
type Set struct {
	templates automaton
	keywords  map[string][]keywords // by their first word
	regexes   []regex
	// Words counts the words that the rules spell out.
	Words map[string]int
}

// NewSet returns an empty Set.
func NewSet() *Set {
	return &Set{templates: automaton{ids: map[string]int32{}, states: make([]state, 1)}, keywords: map[string][]keywords{}, Words: map[string]int{}}
}

// Empty reports whether the set has no rules.
func (set *Set) Empty() bool {
	return len(set.templates.states) == 1 && len(set.keywords) == 0 && len(set.regexes) == 0
}

// A Matcher holds one goroutine's buffers.
type Matcher struct {
	run
	matches  []Match
	captures []Capture
}

// Reset gives up all earlier matches, so that their memory can be used again.
func (m *Matcher) Reset() { m.matches, m.captures = m.matches[:0], m.captures[:0] }

// How often a match is taken to be right.
const (
	wholeConfidence     = 0.98 // of a rule that covers the sentence
	scatteredConfidence = 0.93 // of keywords or a regex, times the square of the share that they cover
	partialConfidence   = 0.8  // of a template inside the sentence, times the cube of that share
	// doubtWeight scales the doubt of a value that a template took.
	doubtWeight = 1.3
)

// commonWeight is what a word such as "the" counts for in a sentence's meaning.
const commonWeight = 0.3

// Match returns each intent's best match. It looks for templates inside the
// sentence only if goOn says so of the matches until then. It stops at a regex
// that times out, with an error that wraps pattern.ErrTimeout.
func (m *Matcher) Match(set *Set, s *syntax.Sentence, c Context, goOn func([]Match) bool) ([]Match, []error) {
	if len(s.Words) == 0 || set.Empty() {
		return nil, nil
	}
	first := len(m.matches)
	offer := func(match Match) {
		match.Confidence *= match.Rule.Weight
		if contradicted(&match, c) {
			match.Specificity -= invalidPenalty
		}
		i := slices.IndexFunc(m.matches[first:], func(old Match) bool { return old.Rule.Intent == match.Rule.Intent })
		if i < 0 {
			m.matches = append(m.matches, match)
			return
		}
		best := &m.matches[first+i]
		if better(match, *best) {
			*best, match = match, *best
		}
		if best.Fixed != nil && sameReading(best, &match) {
			best.Fixed = joinLists(best.Fixed, match.Fixed)
		}
	}
	m.matchTemplates(&set.templates, s, c, true, offer)
	m.matchKeywords(set, s, c, offer)
	if errs := m.matchRegexes(set, s, c, offer); errs != nil {
		return nil, errs
	}
	if goOn(m.matches[first:]) {
		m.matchTemplates(&set.templates, s, c, false, offer)
	}
	return slices.Clip(m.matches[first:]), nil
}

func better(a, b Match) bool {
	switch {
	case a.Whole != b.Whole:
		return a.Whole
	case a.Whole && a.Specificity != b.Specificity:
		return a.Specificity > b.Specificity
	}
	return a.Confidence > b.Confidence || a.Confidence == b.Confidence && a.Specificity > b.Specificity
}

// coverage returns the share of the sentence's meaning that lies in the covered
// words. Fillers count for nothing, and common words for little.
func coverage(s *syntax.Sentence, covered func(word int) bool) float64 {
	var in, all float64
	for i := 0; i < len(s.Words); i++ {
		weight := 1.0
		if s.Info[i].Common {
			weight = commonWeight
		}
		switch {
		case covered(i):
			in, all = in+weight, all+weight
		case s.Info[i].Skip > 0:
			i += s.Info[i].Skip - 1
		default:
			all += weight
		}
	}
	return in / max(all, commonWeight)
}

// scattered returns the match of a rule that names some words and leaves the
// rest open. A value that one of its intent's slots could take counts as covered.
func scattered(r *Rule, s *syntax.Sentence, c Context, covered func(word int) bool) Match {
	match := Match{Rule: r, Covers: syntax.Range{To: len(s.Words)}, Vague: true}
	if coverage(s, covered) == 1 {
		match.Whole, match.Confidence = true, wholeConfidence
		return match
	}
	valued := make([]bool, len(s.Words))
	for _, kind := range r.Kinds {
		for _, v := range c.Values() {
			for i := v.From; i < v.To && v.Kind == kind; i++ {
				valued[i] = true
			}
		}
	}
	share := coverage(s, func(i int) bool { return covered(i) || valued[i] })
	match.Confidence = scatteredConfidence * share * share
	return match
}
