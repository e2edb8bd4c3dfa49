package extract

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// A formIndex has the phrases of Lists by each base of their first word, for
// finding a value that was typed with other accents or said in another case.
type formIndex map[string][]form

type form struct {
	bases   [][]string // of each word
	entries []listed
}

// formIndexes has a formIndex for each language that has needed one.
type formIndexes struct{ sync.Map }

func (l *Lists) formsIn(language *lang.Language) formIndex {
	// Languages that aren't built in, and that no pack extends, are all alike.
	var key *lang.Language
	if language.Name() != "" || language.VariesValues() {
		key = language
	}
	if index, ok := l.forms.Load(key); ok {
		return index.(formIndex)
	}
	index := formIndex{}
	for words, entries := range l.phrases.All() {
		f := form{entries: entries}
		for _, word := range words {
			f.bases = append(f.bases, language.Bases(nil, word))
		}
		for _, base := range f.bases[0] {
			index[base] = append(index[base], f)
		}
	}
	l.forms.Store(key, index)
	return index
}

// findForms appends the values that start at word i in another form than was
// listed: "atico" for "ático", "кухне" for "кухня", "Wohn Zimmer" for "Wohnzimmer".
// It looks only for those longer than the exact matches in dst[exact:].
func (l *Lists) findForms(dst []Value, exact int, s *syntax.Sentence, i int) []Value {
	language, longest := s.Lexicon, i
	for _, v := range dst[exact:] {
		longest = max(longest, v.To)
	}
	found := map[int][]listed{} // by the word that they end before
	if language.Compounds() && i+1 < len(s.Words) && !s.Info[i].Common && !s.Info[i+1].Common {
		if n, entries := l.phrases.Longest([]string{s.Words[i] + s.Words[i+1]}); n > 0 {
			found[i+2] = slices.Clone(entries)
		}
	}
	index := l.formsIn(language)
	for _, base := range language.Bases(nil, s.Words[i]) {
		for _, f := range index[base] {
			if to := i + len(f.bases); to <= len(s.Words) && f.fits(s, i) {
				found[to] = append(found[to], f.entries...)
			}
		}
	}
	for to := longest + 1; len(found) > 0 && to <= len(s.Words); to++ {
		entries := found[to]
		delete(found, to)
		// A small word is what it seems: Spanish "se" is not the listed "SÉ".
		if len(entries) == 0 || to == i+1 && s.Info[i].Common {
			continue
		}
		slices.SortFunc(entries, func(a, b listed) int {
			return cmp.Or(strings.Compare(a.kind, b.kind), strings.Compare(a.value, b.value), strings.Compare(a.spelling, b.spelling))
		})
		entries = slices.CompactFunc(entries, func(a, b listed) bool { return a.kind == b.kind && a.value == b.value })
		dst = appendListed(dst, s, i, to, entries)
	}
	return dst
}

// fits reports whether each word after word i shares a base with the form's.
func (f form) fits(s *syntax.Sentence, i int) bool {
	for k, bases := range f.bases[1:] {
		said := s.Lexicon.Bases(nil, s.Words[i+1+k])
		if !slices.ContainsFunc(said, func(base string) bool { return slices.Contains(bases, base) }) {
			return false
		}
	}
	return true
}

// hasForms reports whether a sentence may have a value in another form than was listed.
func (l *Lists) hasForms(s *syntax.Sentence) bool {
	return l.accented || s.Lexicon.VariesValues() || s.Lexicon.Compounds() || text.HasAccents(s.Raw)
}
