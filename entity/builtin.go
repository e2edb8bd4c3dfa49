package entity

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// Builtin returns an Extractor of the given types, or of all. TypeCustom finds
// the values of Input.Values. Overlaps are settled as by [Chain].
//
// It reports only what the words themselves make clear. A Processor, which
// knows what an intent expects, also takes "settings" as a file.
func Builtin(types ...Type) Extractor {
	all := []Type{TypeCustom, TypeFilePath, TypeCodeSymbol, TypeLanguageName, TypeLineNumber, TypeDate, TypeDuration, TypeNumber}
	if len(types) == 0 {
		types = all
	}
	b := builtin{order: all}
	for _, t := range types {
		b.kinds |= extract.KindOf(string(t))
		b.custom = b.custom || t == TypeCustom
		if !slices.Contains(all, t) {
			b.err = fmt.Errorf("entity: there is no type %q; there are %v", t, all)
		}
	}
	return b
}

type builtin struct {
	kinds  extract.Kinds
	custom bool
	order  []Type // which wins the same words
	err    error
}

func (b builtin) Extract(ctx context.Context, in Input) ([]Entity, error) {
	if err := cmp.Or(b.err, ctx.Err()); err != nil {
		return nil, err
	}
	var s syntax.Sentence
	s.Reset(in.Text, text.Tokenize(nil, in.Text), lang.For(text.Language(in.Locale, in.Text)))
	finder := extract.Finder{Context: extract.Context{Locale: in.Locale, Now: in.Now, PreferPast: in.PreferPast}}
	if w := in.Workspace; w != nil {
		finder.Files, finder.Symbols = (*extract.Files)(w.Files), w.RecentSymbols
	}
	values := finder.Find(nil, &s, b.kinds)
	if b.custom {
		var lists extract.Lists
		for _, name := range slices.Sorted(maps.Keys(in.Values)) {
			for _, v := range in.Values[name] {
				lists.Add(name, v.Value, v.Synonyms)
			}
		}
		values, _ = lists.Find(values, &s) // only patterns fail, and there are none
	}
	var found []Entity
	for _, v := range values {
		if v.Strength != extract.Clear {
			continue
		}
		e := Entity{Type: Type(v.Kind), Value: in.Text[v.Start:v.End], Normalized: v.Normalized, Confidence: v.Confidence, Start: v.Start, End: v.End,
			Metadata: Metadata{Source: SourceRule, Resolved: v.Resolved, ValidationError: v.Problem, Choices: v.Choices}}
		if extract.KindOf(v.Kind) == 0 {
			e.Type, e.Name = TypeCustom, v.Kind
		} else if p, ok := v.Normalized.(extract.Period); ok {
			e.Normalized = Date{p.Start, p.End, Grain(p.Grain)}
		}
		found = append(found, e)
	}
	slices.SortStableFunc(found, func(x, y Entity) int { return slices.Index(b.order, x.Type) - slices.Index(b.order, y.Type) })
	return keepLongest(found, len(in.Text)), nil
}
