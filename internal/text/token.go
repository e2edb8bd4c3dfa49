// Package text cuts a sentence into tokens that remember their place in the
// original. Every later step reads these tokens.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Kind says what a Token is made of.
type Kind uint8

// The kinds of Token.
const (
	Letters Kind = iota + 1 // a run of letters
	Digits                  // a run of digits, always ASCII in Token.Text
	Glyph                   // one character of a script that needs no spaces: Han, kana, Hangul, Thai
	Symbol                  // one punctuation mark, symbol or emoji
	blank                   // separates tokens
	ignored                 // invisible, and separates nothing
)

// A Token is a piece of the original. "Don't 1h30" has the tokens dont, 1, h
// and 30, "main.go" has main, . and go, and "l'eau" has l and eau, as if with a space.
type Token struct {
	Text       string // NFKC, lower case, without inner apostrophes
	Start, End int    // byte offsets in the original
	Kind       Kind
	Glued      bool // no space separates it from the token before
	Part       bool // it and the token before were written as one word, as in "Küchenlicht"
}

// Tokenize appends the tokens of s to dst. Invalid UTF-8 counts as space.
func Tokenize(dst []Token, s string) []Token {
	glued := false
	for i := 0; i < len(s); {
		kind, end := unit(s, i)
		switch kind {
		case blank:
			glued = false
		case ignored:
		default:
			if kind == Letters || kind == Digits {
				end = runEnd(s, end, kind)
			}
			if kind == Letters && end < len(s) && (s[end] == '+' || s[end] == '#') {
				end = nameEnd(s, end)
			}
			dst = append(dst, Token{Text: fold(s[i:end], kind), Start: i, End: end, Kind: kind, Glued: glued})
			glued = true
			if kind == Letters && end < len(s) && s[end] != ' ' {
				if r, size := utf8.DecodeRuneInString(s[end:]); isApostrophe(r) && Elides(s[:end], s[end+size:]) {
					end, glued = end+size, false
				}
			}
		}
		i = end
	}
	return dst
}

// Words returns the text of every token of s that is not a Symbol.
func Words(s string) []string {
	var buf [16]Token
	tokens := Tokenize(buf[:0], s)
	words := make([]string, 0, len(tokens))
	for _, t := range tokens {
		if t.Kind != Symbol {
			words = append(words, t.Text)
		}
	}
	return words
}

// runEnd returns where a run of letters or digits that has reached i ends.
func runEnd(s string, i int, kind Kind) int {
	end := i
	for i < len(s) {
		if c := s[i]; kind == Letters && 'a' <= c && c <= 'z' && (i+1 == len(s) || s[i+1] < utf8.RuneSelf) {
			i++
			end = i
			continue
		}
		k, next := unit(s, i)
		r, _ := utf8.DecodeRuneInString(s[i:])
		switch {
		case k == kind:
			end = next
		case k == ignored, kind == Letters && i == end && isApostrophe(r) && !Elides(s[:i], s[next:]):
		default:
			return end
		}
		i = next
	}
	return end
}

// Elides reports whether an apostrophe between two texts stands for a vowel that
// was dropped before another, and so parts two words: "l'eau", but not "don't".
func Elides(before, after string) bool {
	const vowels = "aeiouyœæ"
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	consonant := !strings.ContainsRune(vowels, unicode.ToLower(last)) || strings.EqualFold(before[max(0, len(before)-2):], "qu")
	return consonant && strings.ContainsAny(Unaccent(string(unicode.ToLower(first))), vowels+"h")
}

// nameEnd includes the signs at i if they end a name, so that C, C++ and C#
// stay three words. Those of "UTC+2" and "issue#7" don't.
func nameEnd(s string, i int) int {
	end := i + 1
	if strings.HasPrefix(s[i:], "++") {
		end++
	}
	if end < len(s) && s[end] < utf8.RuneSelf && strings.IndexByte(" \t\r\n.,;:?!)\"'", s[end]) < 0 {
		return i
	}
	return end
}

// unit classifies the character at s[i:] and returns where it ends, with the
// marks that combine with it.
func unit(s string, i int) (Kind, int) {
	if c := s[i]; c < utf8.RuneSelf {
		kind := asciiKind(c)
		if kind != Letters || i+1 == len(s) || s[i+1] < utf8.RuneSelf {
			return kind, i + 1
		}
	}
	r, size := utf8.DecodeRuneInString(s[i:])
	kind := runeKind(r)
	if kind == blank || kind == ignored {
		return kind, i + size
	}
	return kind, i + max(size, norm.NFKC.NextBoundaryInString(s[i:], true))
}

func asciiKind(c byte) Kind {
	switch {
	case 'a' <= c|0x20 && c|0x20 <= 'z':
		return Letters
	case '0' <= c && c <= '9':
		return Digits
	case c <= ' ' || c == 0x7f:
		return blank
	}
	return Symbol
}

func runeKind(r rune) Kind {
	const zeroWidthSpace, katakanaLong, halfwidthLong = 0x200b, 'ー', 'ｰ'
	switch {
	case r == utf8.RuneError, r == zeroWidthSpace, unicode.IsSpace(r), unicode.IsControl(r):
		return blank
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return ignored
	case unicode.IsDigit(r):
		return Digits
	case isApostrophe(r):
		return Symbol
	case '¼' <= r && r <= '¾', '⅐' <= r && r <= '⅞': // a fraction is a word by itself
		return Glyph
	case r == katakanaLong, r == halfwidthLong, r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hangul,
		unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return Glyph
	case unicode.IsLetter(r), unicode.IsMark(r):
		return Letters
	}
	return Symbol
}

func isApostrophe(r rune) bool {
	return r == '\'' || r == '’' || r == 'ʼ' || r == '＇' || r == '´'
}

func fold(s string, kind Kind) string {
	plain := true
	for i := 0; i < len(s) && plain; i++ {
		c := s[i]
		plain = c < utf8.RuneSelf && (c < 'A' || c > 'Z') && (c != '\'' || kind == Symbol)
	}
	if plain {
		return s
	}
	if kind == Symbol {
		if r, _ := utf8.DecodeRuneInString(s); isApostrophe(r) {
			return "'"
		}
		return norm.NFKC.String(s)
	}
	return strings.Map(foldRune, norm.NFKC.String(strings.Map(dropInvisible, s)))
}

func dropInvisible(r rune) rune {
	if isApostrophe(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return -1
	}
	return r
}

func foldRune(r rune) rune {
	if r < utf8.RuneSelf || !unicode.IsDigit(r) {
		return unicode.ToLower(r)
	}
	// Unicode encodes each script's digits as a run that starts at zero.
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}
