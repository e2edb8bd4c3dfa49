package extract

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/text"
)

// A Sieve tells quickly which values a text can't hold, so that a list which
// serves one text needn't be indexed whole.
type Sieve struct {
	folded    string
	hasDigits bool
	passAll   bool
}

// NewSieve returns the Sieve of a text.
func NewSieve(said string, language *lang.Language) Sieve {
	folded := strings.Join(text.Words(said), " ")
	return Sieve{folded + " " + language.Fold(folded), strings.ContainsAny(folded, "0123456789"), language.VariesValues()}
}

// Passes reports whether the text may hold a value or one of its synonyms.
func (s Sieve) Passes(locale, value string, synonyms []string) bool {
	return s.passAll || s.holds(locale, value) || slices.ContainsFunc(synonyms, func(synonym string) bool { return s.holds(locale, synonym) })
}

// holds looks for a spelling's first letters, if they are plain ones.
func (s Sieve) holds(locale, spelling string) bool {
	var start [3]byte
	for i := range start {
		if i == len(spelling) || spelling[i]|0x20 < 'a' || spelling[i]|0x20 > 'z' {
			return true
		}
		start[i] = spelling[i] | 0x20
	}
	if strings.Contains(s.folded, string(start[:])) {
		return true
	}
	// "Three Sisters" may be typed "3 sisters".
	var space [8]text.Token
	first, _, _ := strings.Cut(spelling, " ")
	return s.hasDigits && len(quantity.Find(nil, first, text.Tokenize(space[:0], first), quantity.Options{Kinds: quantity.Number, Locale: locale})) > 0
}
