package learn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/text"
)

// The classifier's features come in blocks that are scaled separately, so
// that the many character n-grams don't drown the few words.
const (
	stemBlock = iota // stems and their families
	pairBlock
	gramBlock
	blocks
)

// floors has, for each block, how many unseen features a sentence is taken to
// weigh at least.
var floors = [blocks]float32{1, 2, 8}

// Salts keep the kinds of feature apart.
const (
	edge key = 2*iota + 1 // stands before the first word and after the last
	gramSalt
	runSalt
	kinSalt
	anywhere
	cutsHint // the clue that a span would start or end within a hint
)

// longestWord is how many bytes of a word give character n-grams.
const longestWord = 32

// Stem strips an English word's inflection.
func Stem(word string) string { return lang.StemEnglish(word) }

// stemKey identifies Stem(word), without building it.
func stemKey(word string) key {
	root, y := lang.CutEnglishSuffix(word)
	if !y {
		root, y = strings.CutSuffix(root, "y")
	}
	if y {
		return hash(root).with('y')
	}
	return hash(root)
}

func isPlaceholder(word string) bool { return word != "" && word[0] == '<' }

// glyph returns the character of a word in a script without spaces, else 0.
// A Hangul syllable loses its final consonant, which changes with inflection.
func glyph(word string) rune {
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

// appendGrams appends the runs of three and four bytes of a word between spaces.
func appendGrams(dst []key, word string) []key {
	if isPlaceholder(word) {
		return dst
	}
	if r := glyph(word); r != 0 {
		return append(dst, gramSalt.with(key(r)))
	}
	word = word[:min(len(word), longestWord)]
	window := key(' ')
	for i := 0; i <= len(word); i++ {
		c := key(' ')
		if i < len(word) {
			c = key(word[i])
		}
		window = window<<8 | c
		for n := 3; n <= min(4, i+2); n++ {
			dst = append(dst, gramSalt.with(window&(1<<(8*n)-1)))
		}
	}
	return dst
}

// A link is a feature that joins words: to their neighbours or to their kin.
type link struct {
	key   key
	block uint8
}

// appendLinks appends the families of the words, and each pair of neighbours,
// both as stems and as families. Where a word is one character, longer runs take
// the place of character n-grams.
func appendLinks(dst []link, words []string, stems []key) []link {
	last, lastKind := edge, edge
	var g1, g2 key
	for i, stem := range stems {
		kind := stem
		for _, family := range families(words[i], stem) {
			dst, kind = append(dst, link{family, stemBlock}), family
		}
		dst = append(dst, link{last.with(stem), pairBlock})
		if kind != stem || lastKind != last {
			dst = append(dst, link{lastKind.with(kind), pairBlock})
		}
		last, lastKind = stem, kind

		g := key(glyph(words[i]))
		if g != 0 && g1 != 0 {
			dst = append(dst, link{runSalt.with(g1).with(g), gramBlock})
			if g2 != 0 {
				dst = append(dst, link{runSalt.with(g2).with(g1).with(g), gramBlock})
			}
		}
		g1, g2 = g, g1
	}
	return append(dst, link{last.with(edge), pairBlock})
}

// nameWords returns the words of an intent's id, such as "lights.turnOn".
func nameWords(id string) []string {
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

// scales turns each block's sum of squared importances into the factor that gives
// a sentence a length of at most 1. Features that no example has count in the
// sum, so unfamiliar text gets low scores, and the floors keep a lone common
// word from being scaled up.
func scales(squares [blocks]float32, unseen float32) (scale [blocks]float32) {
	for b, floor := range floors {
		scale[b] = 1 / sqrt(blocks*max(squares[b], floor*unseen*unseen))
	}
	return scale
}
