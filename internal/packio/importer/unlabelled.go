package importer

import (
	"cmp"
	"slices"
	"time"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// reader returns a finder of built-in values in a text of the language being read.
// It has a fixed day, so that an import doesn't depend on the clock.
func (b *Bot) reader(said string) (*extract.Finder, *syntax.Sentence) {
	locale := cmp.Or(b.locale, b.Locale, b.assumed)
	s := &syntax.Sentence{}
	s.Reset(said, text.Tokenize(nil, said), lang.Choose(locale, said))
	return &extract.Finder{Context: extract.Context{Locale: locale, Now: time.Date(2024, 1, 10, 12, 0, 0, 0, time.UTC)}}, s
}

// allAre reports whether every value reads as a built-in type, so that giving
// their slot that type loses none of them.
func (b *Bot) allAre(slotType string, values []string) bool {
	return !slices.ContainsFunc(values, func(value string) bool {
		reader, s := b.reader(value)
		if len(s.Words) == 0 || len(value) > longestText {
			return true
		}
		_, ok := reader.Read(s, slotType, 0, len(s.Words))
		return !ok
	})
}

// What a finder spends time on.
const (
	mostPatterns  = 32
	longestPhrase = 16   // words
	longestText   = 1000 // bytes; LUIS allows 500 characters
)

// A finder marks what a tool extracts without labels: lists, regexes, numbers
// and dates. Here an intent reports only the slots that it has.
type finder struct {
	*Bot
	types    map[string]string    // the slot type of each name
	lists    text.Phrases[string] // to the list's name
	patterns []namedPattern
	kinds    extract.Kinds
	names    map[string]string // by built-in type
	// labelled has the types that an intent's labels already cover.
	labelled map[*Intent]map[string]bool
}

type namedPattern struct {
	name string
	*pattern.Pattern
}

type found struct {
	start, end     int
	name, slotType string
}

// newFinder looks for the names, each of a built-in type or an entity.
func (b *Bot) newFinder(names []string, types map[string]string) *finder {
	f := &finder{Bot: b, types: types, names: map[string]string{}, labelled: map[*Intent]map[string]bool{}}
	for _, in := range b.Intents {
		f.labelled[in] = map[string]bool{}
		for _, s := range in.Slots {
			f.labelled[in][s.Type] = true
		}
	}
	for _, name := range names {
		if kind := types[name]; extract.All.Has(kind) {
			f.kinds, f.names[kind] = f.kinds|extract.KindOf(kind), cmp.Or(f.names[kind], name)
			continue
		}
		e := b.entities[name]
		if e == nil {
			continue
		}
		for _, v := range e.Values {
			for _, phrase := range append([]string{v.Value}, v.Synonyms...) {
				if words := text.Words(phrase); len(words) > 0 && len(words) <= longestPhrase {
					f.lists.Add(words, name)
				}
			}
		}
		for _, expr := range e.Patterns[:min(len(e.Patterns), mostPatterns-len(f.patterns))] {
			if re, err := pattern.Compile(expr, false); err == nil {
				f.patterns = append(f.patterns, namedPattern{name, re})
			}
		}
	}
	return f
}

// durationsWithDates is for a tool that has one type for both.
func (f *finder) durationsWithDates() {
	if f.kinds.Has(typeDate) {
		f.kinds, f.names[typeDuration] = f.kinds|extract.KindOf(typeDuration), "duration"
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
	if c.slot != nil || len(c.text) > longestText {
		return nil
	}
	var all []found
	for _, p := range f.patterns {
		spans, err := p.FindAll(c.text)
		if err != nil {
			f.note(nil, "no more values are marked by regexes: %v", err)
			f.patterns = nil
			break
		}
		for _, span := range spans {
			all = append(all, found{span.Start, span.End, p.name, f.types[p.name]})
		}
	}
	reader, s := f.reader(c.text)
	for i := range s.Words {
		if n, name := f.lists.Longest(s.Words[i:]); n > 0 {
			all = append(all, found{s.Token(i).Start, s.Token(i + n - 1).End, name, f.types[name]})
		}
	}
	values := reader.Find(nil, s, f.kinds)
	slices.SortStableFunc(values, func(v, w extract.Value) int { return cmp.Compare(extract.KindOf(v.Kind), extract.KindOf(w.Kind)) })
	for _, v := range values {
		if v.Strength == extract.Clear {
			all = append(all, found{v.Start, v.End, f.names[v.Kind], v.Kind})
		}
	}
	slices.SortStableFunc(all, func(a, b found) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	return all
}
