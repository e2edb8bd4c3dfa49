// Package spell finds the known words that a typo or a mishearing stands for.
package spell

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// Closeness says how likely one word is a slip for another.
type Closeness uint8

// The degrees of Closeness.
const (
	Unrelated Closeness = iota
	Sound               // they sound alike, or are short and differ by a letter
	Typo                // a slip of the finger explains it
)

const longestWord = 32

// Compare returns how close what was said is to a known word. Both are folded.
func Compare(said, known string) Closeness {
	if c := compareSpelling(said, known); c != Unrelated {
		return c
	}
	if SoundAlike(said, known) {
		return Sound
	}
	return Unrelated
}

// SoundAlike reports whether two words are said in the same way.
func SoundAlike(said, known string) bool {
	key := sound(said)
	return key != "" && key == sound(known)
}

// CompareLoosely is Compare for a name that may be said the French way, as
// "niche" and "machine" are.
func CompareLoosely(said, known string) Closeness {
	if key := sound(said); key != "" && key == sound(strings.ReplaceAll(known, "ch", "sh")) {
		return Sound
	}
	return Unrelated
}

// compareSpelling allows one edit, and none to the first letter, which people
// rarely get wrong and which tells "resend" from "send".
func compareSpelling(said, known string) Closeness {
	if said == known || len(said) < 3 || len(known) < 3 || len(said) > longestWord || len(said)-len(known) > 2 || len(known)-len(said) > 2 {
		return Unrelated
	}
	var bufA, bufB [longestWord + 2]rune
	a, b := appendRunes(bufA[:0], said), appendRunes(bufB[:0], known)
	shortest, longest := min(len(a), len(b)), max(len(a), len(b))
	same := 0
	for same < shortest && a[same] == b[same] {
		same++
	}
	a, b = a[same:], b[same:]
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	switch {
	case len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]:
		return Typo
	case same == 0 || len(a) > 1 || len(b) > 1 || longest < 4:
		return Unrelated
	case len(a) == 1 && len(b) == 1 && longest < 6:
		if neighbours(a[0], b[0]) {
			return Sound
		}
		return Unrelated
	case shortest < 5:
		return Sound
	}
	return Typo
}

func appendRunes(dst []rune, s string) []rune {
	for _, r := range s {
		dst = append(dst, r)
	}
	return dst
}

func neighbours(a, b rune) bool {
	const keyboard = "qwertyuiop asdfghjkl zxcvbnm"
	i, j := strings.IndexRune(keyboard, a), strings.IndexRune(keyboard, b)
	return i >= 0 && j >= 0 && (i-j == 1 || j-i == 1) || a > 0x7f || b > 0x7f // or an accent was left out
}

// spellings maps English letter groups to one letter for each sound.
var spellings = strings.NewReplacer(
	"tch", "C", "sch", "sk", "tion", "Son", "sion", "Son", "ight", "it", "ch", "C", "sh", "S", "ph", "f", "th", "t",
	"gh", "g", "wh", "w", "wr", "r", "kn", "n", "ck", "k", "ce", "se", "ci", "si", "cy", "si", "qu", "kw", "ui", "i", "eak", "ak", "ew", "u",
	"c", "k", "q", "k", "x", "ks", "z", "s", "v", "f", "d", "t", "y", "i",
)

// sound returns a word's consonants and the rough quality of its first vowel,
// or "" for a word that is too short or not in plain Latin letters.
func sound(word string) string {
	if len(word) < 3 || len(word) > longestWord || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return ""
	}
	key := make([]byte, 0, longestWord)
	voiced, last := false, byte(0)
	for _, c := range []byte(spellings.Replace(word)) {
		if vowel := strings.IndexByte("aeiou", c); vowel >= 0 {
			if !voiced {
				key = append(key, "aiiuu"[vowel])
			}
			voiced = true
		} else if c != last {
			key = append(key, c)
		}
		last = c
	}
	// In a long word, a last "r" is the vowel before it to many speakers: "pizzeria" and "pizzerier".
	const longWord = 6
	if plural := strings.TrimSuffix(word, "s"); len(plural) > longWord && strings.HasSuffix(plural, "r") {
		r := bytes.LastIndexByte(key, 'r')
		key = slices.Delete(key, r, r+1)
	}
	return string(key)
}

// An Index holds the words that slips may be corrected to.
type Index struct {
	byShape map[shape][]string
	bySound map[string][]string
	uses    map[string]int
}

type shape struct {
	first  byte
	length int
}

// NewIndex indexes words, each with how often it is used.
func NewIndex(uses map[string]int) *Index {
	ix := &Index{byShape: map[shape][]string{}, bySound: map[string][]string{}, uses: uses}
	for word := range uses {
		if len(word) < 2 || len(word) > longestWord || word[0] <= '9' {
			continue
		}
		at := shape{word[0], len(word)}
		ix.byShape[at] = append(ix.byShape[at], word)
		if key := sound(word); key != "" {
			ix.bySound[key] = append(ix.bySound[key], word)
		}
	}
	return ix
}

// Has reports whether word is in the index.
func (ix *Index) Has(word string) bool { return ix.uses[word] > 0 }

// A Suggestion is a word that may have been meant.
type Suggestion struct {
	Word      string
	Closeness Closeness
}

// Suggest returns the words close to said: the closest first, then the most used.
func (ix *Index) Suggest(said string) []Suggestion {
	if len(said) < 3 || len(said) > longestWord {
		return nil
	}
	var found []Suggestion
	look := func(at shape) {
		for _, word := range ix.byShape[at] {
			if c := compareSpelling(said, word); c != Unrelated {
				found = append(found, Suggestion{word, c})
			}
		}
	}
	for length := len(said) - 1; length <= len(said)+1; length++ {
		look(shape{said[0], length})
	}
	if said[1] != said[0] {
		look(shape{said[1], len(said)})
	}
	for _, word := range ix.bySound[sound(said)] {
		if word != said && compareSpelling(said, word) == Unrelated {
			found = append(found, Suggestion{word, Sound})
		}
	}
	slices.SortFunc(found, func(a, b Suggestion) int {
		return cmp.Or(cmp.Compare(b.Closeness, a.Closeness), cmp.Compare(ix.uses[b.Word], ix.uses[a.Word]), cmp.Compare(a.Word, b.Word))
	})
	return found
}
