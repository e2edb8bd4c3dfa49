package lang

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/lang/list"
)

// Each is Entries for the phrases that have a role.
func (l *Language) Each(words []string, found func(n int, role Role)) {
	l.Entries(words, func(n int, e *Entry) {
		if e.Roles != 0 {
			found(n, e.Roles)
		}
	})
}

// Match returns the length of the longest phrase with one of roles that words
// start with, or 0.
func (l *Language) Match(words []string, roles Role) (length int) {
	l.Each(words, func(n int, role Role) {
		if role&roles != 0 {
			length = max(length, n)
		}
	})
	return length
}

// Consists reports whether words are nothing but phrases of the roles core and
// padding, with at least one of core.
func (l *Language) Consists(words []string, core, padding Role) bool {
	const padded, cored = 1, 2
	reach := make([]uint8, len(words)+1)
	reach[0] = padded
	for i := range words {
		if reach[i] == 0 {
			continue
		}
		l.Each(words[i:], func(n int, role Role) {
			if role&core != 0 {
				reach[i+n] = cored
			} else if role&padding != 0 {
				reach[i+n] = max(reach[i+n], reach[i])
			}
		})
	}
	return reach[len(words)] == cored
}

// IsYes reports whether s is a plain yes: one with no hedge, question or
// further request.
func (l *Language) IsYes(s string) bool {
	return !strings.ContainsAny(s, "?？؟¿") && l.Consists(l.Words(s), Yes, Hesitation|Closing)
}

// HasYes reports whether the language has a word to confirm something by.
func (l *Language) HasYes() bool { return l.words().filled&Yes != 0 }

// Correctable returns the words that built-in entities are made of and that a
// near miss may be corrected to.
func (l *Language) Correctable() []string { return l.words().single[Correctable] }

// Inflected reports whether a word ends as a verb does that is no order.
func (l *Language) Inflected(word string) bool { return l.endsIn(word, Inflection) }

// Past reports whether a word ends as a verb in the past tense does.
func (l *Language) Past(word string) bool { return l.endsIn(word, Past) }

// HasTenses reports whether a verb's ending alone can make it a report.
func (l *Language) HasTenses() bool { return len(l.List(list.TenseEnding).Phrases()) > 0 }

// Tensed reports whether a word ends as a verb does that tells what someone did,
// does or will do: "apagó", "выключил".
func (l *Language) Tensed(word string) bool {
	ends := func(phrase []string) bool { return hasEnding(word, phrase[0]) }
	return slices.ContainsFunc(l.List(list.TenseEnding).Phrases(), ends) && !l.List(list.Uninflected).Has(word)
}

func (l *Language) endsIn(word string, endings Role) bool {
	ends := func(end string) bool { return hasEnding(word, end) }
	return slices.ContainsFunc(l.of(word).words().single[endings], ends) && !l.List(list.Uninflected).Has(word)
}

func hasEnding(word, end string) bool {
	return len(word) >= len(end)+shortestStem && strings.HasSuffix(word, end)
}
