package importer

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/text"
)

var quantityKinds = map[string]quantity.Kind{typeNumber: quantity.Number, typeDate: quantity.Date, typeDuration: quantity.Duration}

// quantityOptions has a fixed day, so that an import doesn't depend on the clock.
func (b *Bot) quantityOptions(kinds quantity.Kind) quantity.Options {
	return quantity.Options{Kinds: kinds, Locale: cmp.Or(b.locale, b.Locale), Now: time.Date(2024, 1, 10, 12, 0, 0, 0, time.UTC)}
}

// allAre reports whether every value reads as a built-in type, so that giving
// their slot that type loses none of them.
func (b *Bot) allAre(slotType string, values []string) bool {
	return !slices.ContainsFunc(values, func(value string) bool {
		kind := quantityKinds[slotType]
		_, ok := quantity.Whole(value, text.Tokenize(nil, value), kind, b.quantityOptions(kind))
		return !ok
	})
}

// A finder marks what a tool extracts without labels: lists, regexes, numbers
// and dates. Here an intent reports only the slots that it has.
type finder struct {
	*Bot
	types    map[string]string    // the slot type of each name
	lists    text.Phrases[string] // to the list's name
	patterns []namedPattern
	kinds    quantity.Kind
	names    map[quantity.Kind]string
	// labelled has the types that an intent's labels already cover.
	labelled map[*Intent]map[string]bool
}

type namedPattern struct {
	name string
	*regexp.Regexp
}

type found struct {
	start, end     int
	name, slotType string
}

// newFinder looks for the names, each of a built-in type or an entity.
func (b *Bot) newFinder(names []string, types map[string]string) *finder {
	f := &finder{Bot: b, types: types, names: map[quantity.Kind]string{}, labelled: map[*Intent]map[string]bool{}}
	for _, in := range b.Intents {
		f.labelled[in] = map[string]bool{}
		for _, s := range in.Slots {
			f.labelled[in][s.Type] = true
		}
	}
	for _, name := range names {
		if kind, ok := quantityKinds[types[name]]; ok {
			f.kinds, f.names[kind] = f.kinds|kind, cmp.Or(f.names[kind], name)
			continue
		}
		e := b.entities[name]
		if e == nil {
			continue
		}
		for _, v := range e.Values {
			for _, phrase := range append([]string{v.Value}, v.Synonyms...) {
				if words := text.Words(phrase); len(words) > 0 && len(words) <= 16 {
					f.lists.Add(words, name)
				}
			}
		}
		for _, re := range linearPatterns(e) {
			if len(f.patterns) < 32 {
				f.patterns = append(f.patterns, namedPattern{name, re})
			}
		}
	}
	return f
}

// durationsWithDates is for a tool that has one type for both.
func (f *finder) durationsWithDates() {
	if f.kinds&quantity.Date != 0 {
		f.kinds, f.names[quantity.Duration] = f.kinds|quantity.Duration, "duration"
	}
}

func (f *finder) mark(at *node, in *Intent, chunks []chunk) []chunk {
	if in.ID == unknownID {
		return chunks
	}
	var out []chunk
	for _, c := range chunks {
		done := 0
		for _, m := range f.find(c) {
			if m.start >= done && (!f.labelled[in][m.slotType] || in.slots[m.name] != nil) {
				out = append(out, chunk{text: c.text[done:m.start]}, chunk{c.text[m.start:m.end], f.slot(at, in, m.name, m.slotType)})
				done = m.end
			}
		}
		out = append(out, chunk{c.text[done:], c.slot})
	}
	return out
}

// find returns the matches in plain text from left to right, the longest first.
func (f *finder) find(c chunk) []found {
	if c.slot != nil || len(c.text) > 1000 { // LUIS allows 500 characters
		return nil
	}
	var all []found
	for _, p := range f.patterns {
		for _, m := range p.FindAllStringIndex(c.text, -1) {
			if m[1] > m[0] {
				all = append(all, found{m[0], m[1], p.name, f.types[p.name]})
			}
		}
	}
	tokens := text.Tokenize(nil, c.text)
	wordTokens := slices.DeleteFunc(slices.Clone(tokens), func(t text.Token) bool { return t.Kind == text.Symbol })
	words := text.Words(c.text)
	for i := range words {
		if n, name := f.lists.Longest(words[i:]); n > 0 {
			all = append(all, found{wordTokens[i].Start, wordTokens[i+n-1].End, name, f.types[name]})
		}
	}
	for _, slotType := range []string{typeDate, typeDuration, typeNumber} {
		if kind := quantityKinds[slotType]; f.kinds&kind != 0 {
			for _, m := range quantity.Find(nil, c.text, tokens, f.quantityOptions(kind)) {
				all = append(all, found{tokens[m.From].Start, tokens[m.To-1].End, f.names[kind], slotType})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b found) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	return all
}
