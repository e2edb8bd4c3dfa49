package entity

import (
	"maps"
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
)

// An Index holds custom entities' values, ready to be searched. It is immutable.
// Build one for lists that serve many sentences, such as a user's contacts, and
// again when they change.
type Index extract.Lists

// NewIndex indexes values by their entity's name. The locale, which may be empty,
// is the language of the numbers that they spell out, as in "heater two".
func NewIndex(locale string, values map[string][]Value) *Index {
	return (*Index)(listsOf(locale, values, func(Value) bool { return true }))
}

// lists indexes those of in.Values that in.Text may hold.
func (in Input) lists(language *lang.Language) *extract.Lists {
	if len(in.Values) == 0 {
		return nil
	}
	sieve := extract.NewSieve(in.Text, language)
	return listsOf(in.Locale, in.Values, func(v Value) bool { return sieve.Passes(in.Locale, v.Value, v.Synonyms) })
}

func listsOf(locale string, values map[string][]Value, wanted func(Value) bool) *extract.Lists {
	var lists extract.Lists
	for _, name := range slices.Sorted(maps.Keys(values)) {
		lists.Declare(extract.Custom(name))
		for _, v := range values[name] {
			if wanted(v) {
				lists.Add(locale, extract.Custom(name), v.Value, v.Synonyms)
			}
		}
	}
	return &lists
}
