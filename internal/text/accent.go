package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// accents are the marks that people leave out when they type: those of Latin,
// Greek and Cyrillic, the points of Hebrew, and the vowels and hamza of Arabic.
// The vowel signs of Indian scripts aren't among them.
var accents = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x300, Hi: 0x36f, Stride: 1},
	{Lo: 0x5b0, Hi: 0x5bd, Stride: 1},
	{Lo: 0x640, Hi: 0x640, Stride: 1},
	{Lo: 0x64b, Hi: 0x65f, Stride: 1},
	{Lo: 0x670, Hi: 0x670, Stride: 1},
}}

// unmarked has the letters whose mark Unicode doesn't take apart.
var unmarked = strings.NewReplacer("ı", "i", "ł", "l", "ø", "o", "đ", "d", "ß", "ss", "œ", "oe", "æ", "ae", "ς", "σ")

// HasAccents reports whether s has a letter of an alphabet beyond ASCII, and so
// may have an accent.
func HasAccents(s string) bool {
	const firstHan = 0x2e80 // from here on, scripts have no accents
	for _, r := range s {
		if r >= utf8.RuneSelf && r < firstHan && (unicode.IsLetter(r) || unicode.IsMark(r)) {
			return true
		}
	}
	return false
}

// Unaccent returns a word in lower case as it is typed in a hurry: "atico" for
// "ático", and "igdir" for "ığdır".
func Unaccent(word string) string {
	if !HasAccents(word) {
		return word
	}
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(accents, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
	return unmarked.Replace(norm.NFC.String(bare))
}

// Cut parts a token of s after n bytes of its Text. It fails if no character of
// the original ends there.
func Cut(s string, t Token, n int) (first, second Token, ok bool) {
	at := t.Start + n // unless folding changed a length
	if at >= t.End || !utf8.RuneStart(s[at]) || fold(s[t.Start:at], t.Kind) != t.Text[:n] || t.End-t.Start != len(t.Text) {
		for at = t.Start; at < t.End && len(fold(s[t.Start:at], t.Kind)) < n; {
			_, at = unit(s, at)
		}
		if at >= t.End || fold(s[t.Start:at], t.Kind) != t.Text[:n] {
			return t, t, false
		}
	}
	first, second = t, t
	first.Text, first.End = t.Text[:n], at
	second.Text, second.Start, second.Glued, second.Part = t.Text[n:], at, true, true
	return first, second, true
}
