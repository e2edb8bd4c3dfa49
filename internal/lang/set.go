package lang

import (
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/intently/intently/internal/text"
)

// Material is what some packs have to say about their languages. The key "" is
// for packs without a locale.
type Material struct {
	// Codes are the packs' languages, the first of them preferred.
	Codes []string
	// Added has the lines that packs add to a language, by heading. Check must pass each.
	Added map[string]map[string][]string
	// Examples has the sentences of each language.
	Examples map[string][]string
	// RuleWords and ValueWords are the words that rules and lists spell out.
	RuleWords, ValueWords map[string]int
	// Endings are the words that templates tie to the end of any value.
	Endings map[string]bool
}

// A Set is the languages as some packs use them. It is safe for concurrent use.
type Set struct {
	material Material
	// likely are the languages that a sentence without a locale may be in.
	likely   []string
	extended map[string]*Language
	accented bool // some word of the packs may be
	// vocabularies has a func() *vocabulary for each of likely and each built-in language.
	vocabularies map[string]func() *vocabulary
}

// NewSet reads no language yet. It keeps m.
func NewSet(m Material) *Set {
	s := &Set{material: m, extended: map[string]*Language{}, vocabularies: map[string]func() *vocabulary{}}
	for code, added := range m.Added {
		s.extended[code] = open(code, added)
	}
	for _, code := range m.Codes {
		if code == "" {
			s.likely = append(s.likely, guess(m.Examples[""])...)
		} else {
			s.likely = append(s.likely, code)
		}
	}
	if s.likely = unique(s.likely); len(s.likely) == 0 {
		s.likely = []string{scriptOf("").code}
	}
	for _, code := range slices.Concat(s.likely, Codes(), []string{""}) {
		s.vocabularies[code] = sync.OnceValue(func() *vocabulary { return s.readVocabulary(code) })
	}
	s.accented = anyAccents(maps.Keys(m.RuleWords)) || anyAccents(maps.Keys(m.ValueWords))
	for _, examples := range m.Examples {
		s.accented = s.accented || anyAccents(slices.Values(examples))
	}
	return s
}

func unique(codes []string) (once []string) {
	for _, code := range codes {
		if !slices.Contains(once, code) {
			once = append(once, code)
		}
	}
	return once
}

func anyAccents(texts iter.Seq[string]) bool {
	for s := range texts {
		if text.HasAccents(s) {
			return true
		}
	}
	return false
}

func (s *Set) readVocabulary(code string) *vocabulary {
	l, v := s.For(code), newVocabulary()
	for _, example := range slices.Concat(s.material.Examples[code], s.material.Examples[""]) {
		for _, word := range text.Words(example) {
			v.add(l, word, ofExample)
		}
	}
	v.endings = s.material.Endings
	for word := range s.material.RuleWords {
		v.add(l, word, ofRule)
	}
	for word := range s.material.ValueWords {
		v.add(l, word, ofValue)
	}
	return v
}

// For is the package's For, with what the packs add. So is that of a nil Set.
func (s *Set) For(code string) *Language {
	if s != nil && s.extended[code] != nil {
		return s.extended[code]
	}
	return For(code)
}

// Codes returns the languages of the packs. That of a pack without a locale is
// guessed from its examples.
func (s *Set) Codes() []string { return s.likely }

// Tokenize appends the tokens of a sentence in l to dst. A word that is typed
// with other accents becomes the known one, and one that is several known words
// written together becomes these. Offsets are those of the sentence.
func (s *Set) Tokenize(dst []text.Token, sentence string, l *Language) []text.Token {
	packs := s.vocabularies[l.code]
	if packs == nil {
		packs = s.vocabularies[""]
	}
	return l.tokenize(dst, sentence, packs, s.accented || len(s.material.Endings) > 0)
}
