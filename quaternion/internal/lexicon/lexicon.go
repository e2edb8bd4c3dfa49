// Package lexicon finds known words and phrases in a text without allocating.
// It never builds a word's string: it folds and hashes the letters in one pass,
// and knows an entry by its 64-bit hash alone. That is why it does not use the
// tokens of package text.
package lexicon

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// MaxWords bounds a phrase, and with it how often a word can be scanned.
const MaxWords = 16

// A Key identifies a phrase, whatever its case and spacing.
type Key uint64

// A Lexicon maps phrases to numbers above zero. Once filled, it is safe for
// concurrent use.
type Lexicon struct {
	slots              []slot // open addressing, at most half full
	used               int
	prefixes, suffixes []string
	asciiAffixes       bool
}

type slot struct {
	key       Key
	value     uint32
	continues bool // a longer phrase starts with this one
}

// New returns an empty Lexicon that takes the given affixes off unknown words.
func New(prefixes, suffixes []string) *Lexicon {
	l := &Lexicon{slots: make([]slot, 1024)}
	l.prefixes, l.suffixes = l.affixes(prefixes), l.affixes(suffixes)
	return l
}

func (l *Lexicon) affixes(list []string) []string {
	folded := []string{""}
	for _, affix := range list {
		if affix = strings.Map(fold, normalize(affix)); affix != "" {
			folded = append(folded, affix)
			l.asciiAffixes = l.asciiAffixes || affix[0] < utf8.RuneSelf
		}
	}
	return folded
}

// Add makes room for phrase and returns its key.
func (l *Lexicon) Add(phrase string) (Key, error) {
	s := Scanner{text: normalize(phrase)}
	var key Key
	for n := 0; ; n++ {
		word, shape := s.word()
		switch {
		case shape&End != 0 && n == 0:
			return 0, errors.New("it has no words")
		case shape&End != 0:
			return key, nil
		case n == MaxWords:
			return 0, fmt.Errorf("it has more than %d words", MaxWords)
		case n == 0:
			key = word
		default:
			l.claim(key).continues = true
			key = join(key, word)
		}
		l.claim(word) // so that it is found under its affixes
	}
}

// Set gives a key its value.
func (l *Lexicon) Set(key Key, value uint32) { l.claim(key).value = value }

// Get returns a key's value, or zero.
func (l *Lexicon) Get(key Key) uint32 { return l.find(key).value }

// find returns the key's slot, or the empty one where it would go.
func (l *Lexicon) find(key Key) *slot {
	mask := uint64(len(l.slots) - 1)
	for i := uint64(key) * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		if s := &l.slots[i&mask]; s.key == key || s.key == 0 {
			return s
		}
	}
}

func (l *Lexicon) claim(key Key) *slot {
	if l.used*2 >= len(l.slots) {
		old := l.slots
		l.slots = make([]slot, 2*len(old))
		for _, s := range old {
			if s.key != 0 {
				*l.find(s.key) = s
			}
		}
	}
	s := l.find(key)
	if s.key == 0 {
		s.key = key
		l.used++
	}
	return s
}

// stem finds a known word inside word's affixes, and the value of its prefix.
func (l *Lexicon) stem(word string) (stem Key, prefix uint32) {
	const minStem = 2
	word = strings.Map(fold, word)
	for _, suffix := range l.suffixes {
		front, ok := strings.CutSuffix(word, suffix)
		if !ok {
			continue
		}
		for _, prefix := range l.prefixes {
			rest, ok := strings.CutPrefix(front, prefix)
			if !ok || utf8.RuneCountInString(rest) < minStem {
				continue
			}
			if key := hash(rest); l.find(key).key != 0 {
				return key, l.Get(hash(prefix))
			}
		}
	}
	return 0, 0
}

// The hash is FNV-1a over folded runes.
const (
	seed  Key = 14695981039346656037
	prime Key = 1099511628211
)

func hash(folded string) Key {
	key := seed
	for _, r := range folded {
		key = (key ^ Key(r)) * prime
	}
	return key
}

func join(phrase, word Key) Key { return (phrase<<23|phrase>>41)*prime + word }
