// Package features says what the learners are given, and turns words into the
// keys that they learn weights for: stems, synonyms, pairs and character n-grams.
package features

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/text"
)

// The classifier's features come in blocks that are scaled separately, so
// that the many character n-grams don't drown the few words.
const (
	StemBlock = iota // stems and their families
	PairBlock
	GramBlock
	Blocks
)

// Edge stands before the first word and after the last.
const Edge hashed.Key = 1

// Salts keep the kinds of feature apart.
const (
	gramSalt hashed.Key = 2*iota + 3
	runSalt
	familySalt
)

const (
	shortestGram, longestGram = 3, 4 // bytes
	// longestWord is how many bytes of a word give character n-grams.
	longestWord = 32
)

// IsPlaceholder reports whether a word stands for a value, as "<File>" does.
func IsPlaceholder(word string) bool { return word != "" && word[0] == '<' }

// IsNumber reports whether a word starts with a digit.
func IsNumber(word string) bool { return word != "" && '0' <= word[0] && word[0] <= '9' }

// Character returns the character of a word in a script without spaces, else 0.
// A Hangul syllable loses its final consonant, which changes with inflection.
func Character(word string) rune {
	const firstThai, firstHangul, lastHangul, finals = 0xe00, 0xac00, 0xd7a3, 28
	if len(word) < 3 || word[0] < utf8.RuneSelf {
		return 0
	}
	switch r, size := utf8.DecodeRuneInString(word); {
	case size < len(word) || r < firstThai:
		return 0
	case firstHangul <= r && r <= lastHangul:
		return r - (r-firstHangul)%finals
	default:
		return r
	}
}

// AppendGrams appends the character n-grams of a word between spaces: " on",
// "on " and " on " for "on".
func AppendGrams(dst []hashed.Key, word string) []hashed.Key {
	if IsPlaceholder(word) {
		return dst
	}
	if r := Character(word); r != 0 {
		return append(dst, gramSalt.With(hashed.Key(r)))
	}
	word = word[:min(len(word), longestWord)]
	window := hashed.Key(' ')
	for i := 0; i <= len(word); i++ {
		c := hashed.Key(' ')
		if i < len(word) {
			c = hashed.Key(word[i])
		}
		window = window<<8 | c
		for n := shortestGram; n <= min(longestGram, i+2); n++ {
			dst = append(dst, gramSalt.With(window&(1<<(8*n)-1)))
		}
	}
	return dst
}

// A Link is a feature that joins words: to their neighbours or to their synonyms.
type Link struct {
	Key   hashed.Key
	Block uint8
}

// AppendLinks appends the families of the words, and each pair of neighbours,
// both as stems and as families. Where a word is one character, runs of two take
// the place of character n-grams.
func (v *Vocabulary) AppendLinks(dst []Link, words []string, stems []hashed.Key) []Link {
	last, lastFamily := Edge, Edge
	var lastCharacter hashed.Key
	for i, stem := range stems {
		family := stem
		for _, family = range v.Families(words[i], stem) {
			dst = append(dst, Link{family, StemBlock})
		}
		dst = append(dst, Link{last.With(stem), PairBlock})
		if family != stem || lastFamily != last {
			dst = append(dst, Link{lastFamily.With(family), PairBlock})
		}
		last, lastFamily = stem, family

		c := hashed.Key(Character(words[i]))
		if c != 0 && lastCharacter != 0 {
			dst = append(dst, Link{runSalt.With(lastCharacter).With(c), GramBlock})
		}
		lastCharacter = c
	}
	return append(dst, Link{last.With(Edge), PairBlock})
}

// NameWords returns the words of an intent's id, such as "lights.turnOn".
func NameWords(id string) []string {
	var b strings.Builder
	last := ' '
	for _, r := range id {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			b.WriteByte(' ')
		}
		b.WriteRune(r)
		last = r
	}
	return text.Words(b.String())
}
