package lang

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"

	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/text"
)

// stemmers are those that an about.table can name.
var stemmers = map[string]func(string) string{
	"english":    StemEnglish,
	"dutch":      snowball(dutch.Stem),
	"french":     snowball(french.Stem),
	"german":     snowball(german.Stem),
	"italian":    snowball(italian.Stem),
	"portuguese": snowball(portuguese.Stem),
	"russian":    snowball(russian.Stem),
	"spanish":    snowball(spanish.Stem),
}

func snowball(stem func(*snowballstem.Env) bool) func(string) string {
	return func(word string) string {
		if first, _ := utf8.DecodeRuneInString(word); !unicode.IsLetter(first) || len(word) > longestWord {
			return word
		}
		env := snowballstem.NewEnv(word)
		stem(env)
		return text.Unaccent(env.Current())
	}
}

// shortestStem is the fewest letters that stripping an affix may leave.
const shortestStem = 3

// Stem strips a word's inflection. The result need not be a word. After the
// language's stemmer, if it has one, the affixes that its lists name come off.
func (l *Language) Stem(word string) string {
	l = l.of(word)
	if stem := l.about().stem; stem != nil {
		word = stem(word)
	} else {
		word = l.Fold(word)
	}
	p := l.words()
	return strip(strip(word, p.folded[list.StemPrefix], strings.CutPrefix), p.folded[list.StemEnding], strings.CutSuffix)
}

// strip takes the longest of some affixes off a folded word.
func strip(word string, affixes []string, cut func(word, affix string) (string, bool)) string {
	stem := word
	for _, affix := range affixes {
		if rest, ok := cut(word, affix); ok && len(rest) < len(stem) && utf8.RuneCountInString(rest) >= shortestStem {
			stem = rest
		}
	}
	return stem
}

// Fold returns the spelling that all ways of typing a word share: "kuche" for
// "küche" and "kueche".
func (l *Language) Fold(word string) string {
	word = text.Unaccent(word)
	if same := l.about().same; same != nil {
		return same.Replace(word)
	}
	return word
}

// VariesValues reports whether a name can be written in several ways, accents apart:
// with a case ending, or in traditional characters.
func (l *Language) VariesValues() bool {
	affixes := &l.words().folded
	return affixes[list.ValueEnding] != nil || affixes[list.ValuePrefix] != nil || l.about().same != nil
}

// Bases appends a word's folded form to dst, and each that is left without an
// article or a case ending. Two forms of a name share a base: "кухня" and "кухне".
func (l *Language) Bases(dst []string, word string) []string {
	const shortestBase = 2
	affixes := &l.words().folded
	word = strip(l.Fold(word), affixes[list.ValuePrefix], strings.CutPrefix)
	dst = append(dst, word)
	for _, ending := range affixes[list.ValueEnding] {
		if base, ok := strings.CutSuffix(word, ending); ok && utf8.RuneCountInString(base) >= shortestBase {
			dst = append(dst, base)
		}
	}
	return dst
}

// StemEnglish gives "copy" for "copies", "copied" and "copying".
func StemEnglish(word string) string {
	root, y := CutEnglishSuffix(word)
	if y {
		return root + "y"
	}
	return root
}

// CutEnglishSuffix returns the stem, less a final y that the word spells as i.
// A placeholder, which starts with "<", stays whole.
func CutEnglishSuffix(w string) (root string, y bool) {
	n := len(w)
	if n <= 3 || w[0] == '<' || w[n-1] < 'a' || w[n-1] > 'z' {
		return w, false
	}
	switch {
	case n >= 6 && (w[n-3:] == "ies" || w[n-3:] == "ied"):
		return w[:n-3], true
	case n >= 6 && w[n-3:] == "ing":
		n -= 3
	case n >= 5 && w[n-2:] == "ed":
		n -= 2
	case w[n-1] == 's' && w[n-2] != 's':
		n--
	}
	if n > 3 && w[n-1] == 'e' {
		n--
	}
	if n > 3 && w[n-1] == w[n-2] && w[n-1] < utf8.RuneSelf {
		n--
	}
	return w[:n], false
}
