package extract

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// Lists finds custom entities by their listed values and by patterns. The zero
// value is empty. Once filled, it is safe for concurrent use.
type Lists struct {
	phrases  text.Phrases[[]listed]
	names    text.Phrases[[]listed] // those with a number or a sign, by their notation
	patterns []kindPattern
	kinds    []string
	// nameWords has a word of each of the names, unless hasBareNames, which have only numbers and signs.
	nameWords              map[string]bool
	hasBareNames, hasSigns bool
	filled                 bool
	accented               bool // some value may be
	forms                  *formIndexes
}

type listed struct {
	kind, value, spelling string
	variant               bool // derived from the spelling, so it yields to one that was listed
}

type kindPattern struct {
	kind string
	*pattern.Pattern
}

// Add lists a value with its synonyms, and returns their words. Two words also
// match when written as one: "wi-fi" as "wifi". The locale, which may be empty,
// is that of the numbers and signs that they spell out.
func (l *Lists) Add(locale, kind, value string, synonyms []string) (all []string) {
	if !l.filled {
		l.filled, l.forms = true, &formIndexes{}
	}
	var space [16]text.Token
	for _, spelling := range append([]string{value}, synonyms...) {
		words := text.Words(spelling)
		all = append(all, words...)
		l.accented = l.accented || text.HasAccents(spelling)
		if !l.addName(listed{kind, value, spelling, false}, text.Tokenize(space[:0], spelling), locale) {
			continue
		}
		addEntry(&l.phrases, words, listed{kind, value, spelling, false})
		if len(words) == 2 && words[0][0] > '9' && words[1][0] > '9' && words[0][0] < 0xe0 {
			addEntry(&l.phrases, []string{words[0] + words[1]}, listed{kind, value, spelling, true})
		}
	}
	return all
}

// Declare notes that l has all of a kind's values, which may be none.
func (l *Lists) Declare(kind string) { l.kinds = append(l.kinds, kind) }

// Has reports whether a kind was declared.
func (l *Lists) Has(kind string) bool { return slices.Contains(l.kinds, kind) }

func addEntry(phrases *text.Phrases[[]listed], words []string, entry listed) {
	phrases.Update(words, func(entries []listed) []listed {
		// A spelling shared by thousands of values needs only enough of them to offer.
		same := 0
		for _, e := range entries {
			if e.kind == entry.kind && (e.value == entry.value && e.variant == entry.variant || same == mostChoices) {
				return entries
			} else if e.kind == entry.kind {
				same++
			}
		}
		return append(entries, entry)
	})
}

// AddPattern makes whatever p matches a value of the kind.
func (l *Lists) AddPattern(kind string, p *pattern.Pattern) {
	l.patterns = append(l.patterns, kindPattern{kind, p})
}

// Find appends the values in s to dst. It stops at a pattern that times out.
func (l *Lists) Find(dst []Value, s *syntax.Sentence) ([]Value, []error) {
	first, forms := len(dst), l.filled && l.hasForms(s)
	for i := 0; l.filled && i < len(s.Words); i++ {
		before := len(dst)
		l.phrases.Each(s.Words[i:], func(n int, entries []listed) { dst = appendListed(dst, s, i, i+n, entries) })
		if forms {
			dst = l.findForms(dst, before, s, i)
		}
		if len(dst) == before {
			dst = l.findPlural(dst, s, i)
		}
	}
	if l.maySayName(s) {
		dst = mergeLongest(dst, first, l.findNames(s))
	}
	for _, p := range l.patterns {
		spans, err := p.FindAll(s.Raw)
		if err != nil {
			return dst, []error{err}
		}
		for _, span := range spans {
			if v, ok := overBytes(s, p.kind, span.Start, span.End); ok {
				v.Said = s.Raw[span.Start:span.End]
				v.Normalized, v.Confidence, v.Resolved = v.Said, 0.93, true
				dst = append(dst, v)
			}
		}
	}
	return dst, nil
}

// findPlural finds a value that was said with an "s" after it: a plural, or a
// possessive, as apostrophes are gone.
func (l *Lists) findPlural(dst []Value, s *syntax.Sentence, from int) []Value {
	const mostWords, shortest = 3, 4
	for to := from + 1; to <= min(len(s.Words), from+mostWords); to++ {
		last := s.Words[to-1]
		if len(last) < shortest || last[len(last)-1] != 's' {
			continue
		}
		var buf [mostWords]string
		words := append(append(buf[:0], s.Words[from:to-1]...), last[:len(last)-1])
		if n, entries := l.phrases.Longest(words); n == len(words) {
			before := len(dst)
			dst = appendListed(dst, s, from, to, entries)
			for i := range dst[before:] {
				dst[before+i].Confidence = 0.9
			}
		}
	}
	return dst
}

// appendListed appends one Value for each kind among entries.
func appendListed(dst []Value, s *syntax.Sentence, from, to int, entries []listed) []Value {
	return appendListedAt(dst, s, Over(s, "", from, to), entries)
}

func appendListedAt(dst []Value, s *syntax.Sentence, at Value, entries []listed) []Value {
	for i, entry := range entries {
		if slices.ContainsFunc(entries[:i], func(e listed) bool { return e.kind == entry.kind }) {
			continue
		}
		v := at
		v.Kind, v.Said = entry.kind, s.Raw[v.Start:v.End]
		values := bestValues(entries[i:], v.Said)
		v.Normalized, v.Confidence, v.Resolved = values[0], 0.98, true
		if len(values) > 1 {
			v.Normalized, v.Resolved, v.Problem, v.Choices = v.Said, false, ProblemSeveral, values
		}
		if isSmallWord(s, v, entry.spelling) {
			v.Strength, v.Code = Weak, isCode(entry.spelling)
		}
		dst = append(dst, v)
	}
	return dst
}

// isSmallWord reports whether a listed value may well be one of the language's own
// words. An airport's code may spell "the", and a state's "ok": only their own
// spelling makes them clear.
func isSmallWord(s *syntax.Sentence, v Value, spelling string) bool {
	if v.To != v.From+1 || v.End > s.Token(v.From).End {
		return false
	}
	known := s.Info[v.From].Common || isCode(spelling) && s.Lexicon.Match(s.Words[v.From:v.To], ^lang.Role(0)) > 0
	ownSpelling := v.Said == spelling && v.Said != s.Words[v.From] && len(v.Said) > 1
	return known && !ownSpelling
}

// isCode reports whether a spelling is in capitals. A single letter may be a size or a grade.
func isCode(spelling string) bool {
	return len(spelling) > 1 && spelling == strings.ToUpper(spelling) && spelling != strings.ToLower(spelling)
}

// bestValues returns the values of the first entry's kind that said fits best:
// a value's own name before a synonym, and a listed spelling before a variant.
func bestValues(entries []listed, said string) []string {
	var values []string
	best := -1
	for _, e := range entries {
		if e.kind != entries[0].kind {
			continue
		}
		rank := 0
		switch {
		case e.value == said:
			rank = 3
		case strings.EqualFold(e.value, said):
			rank = 2
		case !e.variant:
			rank = 1
		}
		if rank > best {
			values, best = values[:0], rank
		}
		if rank == best && !slices.Contains(values, e.value) {
			values = append(values, e.value)
		}
	}
	return values
}
