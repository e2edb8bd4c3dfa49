package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// A lesson is one sentence for the model to learn from.
type lesson struct {
	text           string
	marks          []template.Mark
	expected       map[string]any  // slots that are given by value, not by place
	path           []template.Edge // in place of a text, for a template's sentence
	pack, language string
	synthetic      bool
}

// lessonTime is when examples are read, so that the same packs always give the
// same model. It is in a leap year, where "February 29" is a date.
var lessonTime = time.Date(2024, time.January, 10, 9, 0, 0, 0, time.UTC)

// classes turns the lessons into what the model trains on.
func (c *compiler) classes(ctx context.Context) []learn.Class {
	for word, n := range c.rules.Words {
		c.carriers[word] += n
	}
	var tokens []text.Token
	for _, in := range c.Intents {
		c.spellOut(in)
		for i := range c.lessons[in.Index] {
			tokens = c.countWords(in, &c.lessons[in.Index][i], tokens[:0])
		}
	}
	c.dropForeignUnknowns()
	classes := make([]learn.Class, len(c.Intents))
	opened := make([][]string, len(c.Intents))
	var next atomic.Int64
	var wg sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			a := &Analysis{engine: c.Engine}
			for i := int(next.Add(1)) - 1; i < len(classes) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				classes[i], opened[i] = a.class(c.Intents[i], c.lessons[i])
			}
		})
	}
	wg.Wait()
	for _, kind := range slices.Concat(opened...) {
		c.entities[kind].open = true
	}
	return classes
}

// standIn fills a slot of a template's sentence when no example has a value for it.
const standIn = "xx"

// spellOut gives the sentences of an intent's templates their text, with values
// from its examples.
func (c *compiler) spellOut(in *Intent) {
	lessons := c.lessons[in.Index]
	values := map[[2]string][]string{}
	for _, l := range lessons {
		for _, m := range l.marks {
			key := [2]string{m.Slot, l.language}
			values[key] = append(values[key], l.text[m.Start:m.End])
		}
	}
	for i := range lessons {
		l := &lessons[i]
		var b strings.Builder
		for k, edge := range l.path {
			if k > 0 {
				b.WriteByte(' ')
			}
			word := edge.Word
			if edge.Slot != "" {
				word = standIn
				if said := values[[2]string{edge.Slot, l.language}]; len(said) > 0 {
					word = said[i%len(said)]
				} else if def := c.entities[in.kinds[edge.Slot]]; def != nil {
					word = cmp.Or(def.sample, standIn)
				}
				l.marks = append(l.marks, template.Mark{Slot: edge.Slot, Start: b.Len(), End: b.Len() + len(word)})
			}
			b.WriteString(word)
		}
		l.text = cmp.Or(l.text, b.String())
	}
}

func (c *compiler) countWords(in *Intent, l *lesson, tokens []text.Token) []text.Token {
	if l.path != nil {
		return tokens
	}
	for _, name := range slices.Sorted(maps.Keys(l.expected)) {
		values, several := l.expected[name].([]any)
		if !several {
			values = []any{l.expected[name]}
		}
		for _, value := range values {
			c.markExpected(in.Slot(name), l, value)
		}
	}
	tokens = text.Tokenize(tokens, l.text)
	for _, t := range tokens {
		if t.Kind == text.Symbol {
			continue
		}
		c.known[t.Text]++
		if in.ID != Unknown && !slices.ContainsFunc(l.marks, func(m template.Mark) bool { return m.Start < t.End && t.Start < m.End }) {
			c.carriers[t.Text]++
		}
	}
	return tokens
}

// markExpected marks where a lesson says a value, in those words or in others.
func (c *compiler) markExpected(slot *Slot, l *lesson, value any) {
	a := &Analysis{engine: c.Engine}
	r := a.lessonReading(l)
	want := fmt.Sprint(value)
	var places []extract.Value
	for _, v := range r.values {
		normalized := v.Normalized
		if d, ok := normalized.(time.Duration); ok {
			normalized = d.Seconds()
		}
		if v.Kind == slot.Kind && fmt.Sprint(normalized) == want {
			places = append(places, v)
		}
	}
	words := text.Words(want)
	for i := 0; len(words) > 0 && i+len(words) <= len(r.Words); i++ {
		if slices.Equal(r.Words[i:i+len(words)], words) {
			places = append(places, extract.Over(&r.Sentence, "", i, i+len(words)))
		}
	}
	for _, v := range places {
		if !slices.ContainsFunc(l.marks, func(m template.Mark) bool { return m.Start < v.End && v.Start < m.End }) {
			l.marks = append(l.marks, template.Mark{Slot: slot.Name, Start: v.Start, End: v.End})
			slices.SortFunc(l.marks, func(a, b template.Mark) int { return a.Start - b.Start })
			return
		}
	}
}

func (a *Analysis) lessonReading(l *lesson) *reading {
	a.start(Input{Text: l.text, Locale: l.language, Now: lessonTime})
	return a.prepare(a.tokens)
}

// class reads an intent's lessons as requests will be read. It also returns the
// entities of which they have values that aren't listed.
func (a *Analysis) class(in *Intent, lessons []lesson) (class learn.Class, opened []string) {
	class = learn.Class{Name: in.ID, Examples: make([]learn.Example, 0, len(lessons))}
	used := usage{}
	for i := range lessons {
		l := &lessons[i]
		r := a.lessonReading(l)
		if len(r.Words) == 0 {
			continue
		}
		if !l.synthetic {
			in.spoken[a.Act()]++
		}
		r = a.noteMood(in, l, r)
		example := learn.Example{Text: l.text, Synthetic: l.synthetic}
		var omitted []syntax.Range
		for _, m := range l.marks {
			from, to := r.WordsIn(m.Start, m.End)
			if from == to {
				continue
			}
			example.Slots = append(example.Slots, learn.Span{Start: from, End: to, Name: m.Slot})
			kind := in.kinds[m.Slot]
			def := a.engine.entities[kind]
			found := slices.ContainsFunc(r.values, func(v extract.Value) bool { return v.Kind == kind && v.From < to && from < v.To })
			switch {
			case kind == "" && l.synthetic:
				omitted = append(omitted, syntax.Range{From: from, To: to})
			case kind == "" || found:
			case l.synthetic || def != nil && !def.listed || kind == extract.File:
				// A request will bring such values, so the model must expect them.
				r.values = append(r.values, extract.Over(&r.Sentence, kind, from, to))
			case def != nil:
				opened = append(opened, kind)
			}
			class.Tag = class.Tag || needsTagger(in, kind)
		}
		noteNeighbours(in, r, example.Slots)
		if in.Acts() {
			used.add(in, r, example.Slots)
		}
		a.summarise(r, omitted)
		in.bare = in.bare || r.onlyValues(false)
		example.Words, example.Hints = slices.Clone(r.Words), slices.Clone(r.learned.Hints)
		if example.Gist = example.Words; !slices.Equal(r.learned.Gist, r.Words) {
			example.Gist = slices.Clone(r.learned.Gist)
		}
		class.Examples = append(class.Examples, example)
	}
	if in.Acts() {
		in.opposites = used.opposites(in)
	}
	return class, opened
}

// needsTagger reports whether finding a kind's values isn't enough to fill a slot.
func needsTagger(in *Intent, kind string) bool {
	slots := 0
	for _, slot := range in.Slots {
		if slot.Kind == kind || isNumber(slot.Kind) && isNumber(kind) {
			slots++
		}
	}
	return slots > 1 || extract.KindOf(kind) == 0 || kind == extract.Symbol
}

func isNumber(kind string) bool { return kind == extract.Number || kind == extract.Line }

// noteMood records whether an intent is asked for in questions or in refusals,
// and returns the part of the lesson that asks for it.
func (a *Analysis) noteMood(in *Intent, l *lesson, r *reading) *reading {
	if !a.engine.acts && !r.MayNegate() {
		return r
	}
	inSlot := func(word int) bool {
		at := r.Token(word).Start
		return slices.ContainsFunc(l.marks, func(m template.Mark) bool { return m.Start <= at && at < m.End })
	}
	clauses, asks := r.Clauses(nil), false
	for _, c := range clauses {
		if mood, at := r.Mood(c.Range); mood != syntax.Request && (len(clauses) == 1 || mood == syntax.Question) {
			in.asks[r.Words[at]], asks = true, true
		}
	}
	if in.lessons++; asks {
		in.questions++
	}
	if at := r.Condition(); at >= 0 && !inSlot(at) {
		in.conditional = true
	}
	for _, verb := range r.Reported(nil, asks) {
		in.reports[verb] = true
	}
	in.verbs[learn.Stem(r.Words[r.Start])] = true
	if !slices.ContainsFunc(clauses, func(c syntax.Clause) bool { return c.Negated() && !inSlot(c.Negator.From) }) {
		return r
	}
	rest := r.without(clauses, syntax.Clause.Negated)
	if len(rest) == 0 {
		in.refusals = append(in.refusals, l.text)
	}
	// Of "don't edit it, write a new one", editing is not what the intent means.
	if len(rest) == 0 || !in.Acts() {
		return r
	}
	return a.prepare(rest)
}
