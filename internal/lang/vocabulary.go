package lang

import (
	"maps"
	"slices"
	"strings"

	"github.com/intently/intently/internal/text"
)

// A vocabulary is the words that a language, or the packs in a language, know.
type vocabulary struct {
	words map[string]origin
	// byFold has the word of each folded spelling, or "" if two words share it.
	byFold  map[string]string
	stems   map[string]bool
	endings map[string]bool // see Material
}

// An origin says where a word is known from. A word may have several.
type origin uint8

const (
	ofExample origin = 1 << iota
	ofRule
	ofValue
	ofPhrase // one of the language's small words
	ofTable  // one of its paraphrases or opposites

	// asWritten are the words that something matches letter by letter.
	asWritten = ofRule | ofValue | ofPhrase | ofTable
)

func newVocabulary() *vocabulary {
	return &vocabulary{words: map[string]origin{}, byFold: map[string]string{}, stems: map[string]bool{}}
}

func (v *vocabulary) add(l *Language, word string, from origin) {
	before := v.words[word]
	v.words[word] |= from
	if from != ofPhrase && before&^ofPhrase == 0 {
		v.stems[l.Stem(word)] = true
	}
	if before == 0 {
		fold := l.Fold(word)
		if _, shared := v.byFold[fold]; shared {
			word = ""
		}
		v.byFold[fold] = word
	}
}

func (l *Language) readVocabulary() *vocabulary {
	v, p := newVocabulary(), l.words()
	add := func(words []string, from origin) {
		for _, word := range words {
			v.add(l, word, from)
		}
	}
	add(slices.Collect(maps.Keys(p.roleWords)), ofPhrase)
	for name, phrases := range p.lists {
		for i := 0; i < len(phrases) && p.folded[name] == nil; i++ {
			add(phrases[i], ofPhrase)
		}
	}
	for _, table := range packTables {
		for line := range strings.Lines(l.Table(table)) {
			if line[0] != '#' && !strings.Contains(line, ":") {
				add(text.Words(line), ofTable)
			}
		}
	}
	return v
}
