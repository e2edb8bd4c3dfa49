package entity

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// Types returns every built-in Type.
func Types() []Type {
	types := []Type{TypeCustom}
	for _, name := range extract.All.Names() {
		types = append(types, Type(name))
	}
	return types
}

// Builtin returns an Extractor of the given types. Without any, it finds those
// from TypeNumber to TypeCustom, which finds the values of Input.Values and Input.Index.
// Overlaps are settled as by [Chain].
//
// It reports only what the words themselves make clear. A Processor, which
// knows what an intent expects, also takes "settings" as a file.
func Builtin(types ...Type) Extractor {
	if len(types) == 0 {
		return builtin{kinds: extract.All.Standard(), custom: true}
	}
	var b builtin
	for _, t := range types {
		b.kinds |= extract.KindOf(string(t))
		b.custom = b.custom || t == TypeCustom
		if !slices.Contains(Types(), t) {
			b.err = fmt.Errorf("entity: there is no type %q; there are %v", t, Types())
		}
	}
	return b
}

type builtin struct {
	kinds  extract.Kinds
	custom bool
	err    error
}

func (b builtin) Extract(ctx context.Context, in Input) ([]Entity, error) {
	if err := cmp.Or(b.err, ctx.Err()); err != nil {
		return nil, err
	}
	var s syntax.Sentence
	s.Reset(in.Text, text.Tokenize(nil, in.Text), lang.Choose(in.Locale, in.Text))
	finder := extract.Finder{Context: in.context(ctx)}
	if w := in.Workspace; w != nil {
		finder.Files, finder.Symbols = (*extract.Files)(w.Files), w.RecentSymbols
	}
	values := finder.Find(nil, &s, b.kinds)
	if b.custom {
		for _, lists := range []*extract.Lists{in.lists(s.Lexicon), (*extract.Lists)(in.Index)} {
			if lists != nil {
				values, _ = lists.Find(lists.FindSigns(values, &s), &s) // only patterns fail, and there are none
			}
		}
	}
	// Of equally long values the first is kept: a listed one, and then by the order of the kinds.
	slices.SortStableFunc(values, func(v, w extract.Value) int { return cmp.Compare(extract.KindOf(v.Kind), extract.KindOf(w.Kind)) })
	return entitiesOf(ctx, values, in.Text)
}

func (in Input) context(ctx context.Context) extract.Context {
	return extract.Context{Locale: in.Locale, Now: in.Now, PreferPast: in.PreferPast, Bounds: true, Done: ctx.Done()}
}

// entitiesOf returns the clear values that no longer one overlaps.
func entitiesOf(ctx context.Context, values []extract.Value, said string) ([]Entity, error) {
	if err := ctx.Err(); err != nil || len(values) == 0 {
		return nil, err
	}
	found := make([]Entity, 0, len(values))
	for _, v := range values {
		if v.Strength != extract.Clear {
			continue
		}
		e := Entity{Type: Type(v.Kind), Value: said[v.Start:v.End], Confidence: v.Confidence, Start: v.Start, End: v.End,
			Normalized: normalized(v),
			Metadata:   Metadata{Source: SourceRule, Resolved: v.Resolved, ValidationError: v.Problem, Choices: v.Choices}}
		if extract.KindOf(v.Kind) == 0 {
			e.Type, e.Name = TypeCustom, extract.NameOf(v.Kind)
		}
		found = append(found, e)
	}
	return keepLongest(found, len(said)), nil
}
