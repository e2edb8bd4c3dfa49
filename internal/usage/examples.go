package usage

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// exampleTime is when examples are read, so that the same packs always give the
// same model. It is in a leap year, where "February 29" is a date.
var exampleTime = time.Date(2024, time.January, 10, 9, 0, 0, 0, time.UTC)

// A reader reads examples as requests will be read.
type reader struct {
	values.Reader
	tokens   []text.Token
	sentence values.Sentence
}

// read returns a sentence that holds until the next call.
func (r *reader) read(ctx context.Context, e *schema.Example) *values.Sentence {
	r.Reset(ctx, values.Input{Text: e.Text, Locale: e.Language, Now: exampleTime})
	r.tokens = r.Tokenize(r.tokens[:0])
	r.Read(&r.sentence, r.tokens)
	return &r.sentence
}

// complete returns a copy of an intent's examples in which each has its text and all its marks.
func (r *reader) complete(ctx context.Context, in *schema.Intent) []schema.Example {
	examples := slices.Clone(in.Examples)
	type slotIn struct{ slot, language string }
	said := map[slotIn][]string{}
	for _, e := range examples {
		for _, m := range e.Marks {
			said[slotIn{m.Slot, e.Language}] = append(said[slotIn{m.Slot, e.Language}], e.Text[m.Start:m.End])
		}
	}
	for i := range examples {
		e := &examples[i]
		if e.Path != nil {
			spellOut(e, func(c template.Capture) string {
				if some := said[slotIn{c.Slot, e.Language}]; len(some) > 0 && c.Type == "" {
					return some[i%len(some)]
				}
				return r.sample(in.Reader(c))
			})
		}
		for _, name := range slices.Sorted(maps.Keys(e.Expected)) {
			list, several := e.Expected[name].([]any)
			if !several {
				list = []any{e.Expected[name]}
			}
			for _, value := range list {
				mark(e, r.read(ctx, e), in.Slot(name), fmt.Sprint(value))
			}
		}
	}
	return examples
}

// sample returns a value for a slot of which no example has one.
func (r *reader) sample(slot *schema.Slot) string {
	const nonsense = "xx"
	if def := r.Schema.Entities[slot.Kind]; def != nil {
		return cmp.Or(def.Sample, nonsense)
	}
	return nonsense
}

// spellOut gives a template's sentence its text and marks.
func spellOut(e *schema.Example, value func(template.Capture) string) {
	var b strings.Builder
	for k, edge := range e.Path {
		if k > 0 {
			b.WriteByte(' ')
		}
		word := edge.Word
		if edge.Slot != "" {
			word = value(edge.Capture)
			e.Marks = append(e.Marks, template.Mark{Slot: edge.Slot, Type: edge.Type, Start: b.Len(), End: b.Len() + len(word)})
		}
		b.WriteString(word)
	}
	e.Text = b.String()
}

// mark marks where an example says a value, in those words or in others.
func mark(e *schema.Example, s *values.Sentence, slot *schema.Slot, want string) {
	var places []extract.Value
	for _, v := range s.Found {
		normalized := v.Normalized
		if d, ok := normalized.(time.Duration); ok {
			normalized = d.Seconds()
		}
		if v.Kind == slot.Kind && fmt.Sprint(normalized) == want {
			places = append(places, v)
		}
	}
	words := text.Words(want)
	for i := 0; len(words) > 0 && i+len(words) <= len(s.Words); i++ {
		if slices.Equal(s.Words[i:i+len(words)], words) {
			places = append(places, extract.Over(&s.Sentence, "", i, i+len(words)))
		}
	}
	for _, v := range places {
		if !marked(e, v.Start, v.End) {
			e.Marks = append(slices.Clone(e.Marks), template.Mark{Slot: slot.Name, Start: v.Start, End: v.End})
			slices.SortFunc(e.Marks, func(a, b template.Mark) int { return a.Start - b.Start })
			return
		}
	}
}

// marked reports whether some bytes of an example touch one of its values.
func marked(e *schema.Example, start, end int) bool {
	return slices.ContainsFunc(e.Marks, func(m template.Mark) bool { return m.Start < end && start < m.End })
}
