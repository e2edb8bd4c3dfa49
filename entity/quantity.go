package entity

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/text"
)

// Quantities returns an Extractor of TypeNumber, TypeDuration and TypeDate, or
// of those given. Among them the longest span wins, so "5 minutes" is no Number
// when Duration is wanted. With any other type, Extract fails.
//
// It reads English, Chinese and Korean in full, everyday dates in Russian,
// Portuguese and Dutch, and what is written in digits in any language.
func Quantities(types ...Type) Extractor {
	var q quantities
	for _, t := range types {
		switch t {
		case TypeNumber:
			q.kinds |= quantity.Number
		case TypeDuration:
			q.kinds |= quantity.Duration
		case TypeDate:
			q.kinds |= quantity.Date
		default:
			q.err = fmt.Errorf("entity: Quantities finds Number, Duration and Date, not %q", t)
		}
	}
	if len(types) == 0 {
		q.kinds = quantity.Number | quantity.Duration | quantity.Date
	}
	return q
}

type quantities struct {
	kinds quantity.Kind
	err   error
}

func (q quantities) Extract(ctx context.Context, in Input) ([]Entity, error) {
	if err := cmp.Or(q.err, ctx.Err()); err != nil {
		return nil, err
	}
	var (
		tokenSpace [32]text.Token
		matchSpace [8]quantity.Match
	)
	tokens := text.Tokenize(tokenSpace[:0], in.Text)
	matches := quantity.Find(matchSpace[:0], in.Text, tokens,
		quantity.Options{Kinds: q.kinds, Locale: in.Locale, Now: in.Now, PreferPast: in.PreferPast})
	if len(matches) == 0 {
		return nil, nil
	}
	found := make([]Entity, 0, len(matches))
	// Of equal spans the first is kept: a Date before a Duration before a Number.
	for _, m := range slices.Backward(matches) {
		e := Entity{Start: tokens[m.From].Start, End: tokens[m.To-1].End, Confidence: m.Confidence}
		e.Value = in.Text[e.Start:e.End]
		e.Metadata = Metadata{Source: SourceRule, Resolved: m.Problem == "", ValidationError: m.Problem}
		switch m.Kind {
		case quantity.Number:
			e.Type, e.Normalized = TypeNumber, m.Number
		case quantity.Duration:
			e.Type, e.Normalized = TypeDuration, m.Duration
		default:
			e.Type, e.Normalized = TypeDate, Date{Start: m.Start, End: m.End, Grain: Grain(m.Grain)}
		}
		if m.Problem != "" {
			e.Normalized = nil
		}
		found = append(found, e)
	}
	return keepLongest(found, len(in.Text)), nil
}
