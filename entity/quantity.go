package entity

import (
	"cmp"
	"context"
	"fmt"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/text"
)

// Quantities returns an Extractor of TypeNumber, TypeDuration and TypeDate, or
// of those given, which may also be TypeMoney, TypeMeasure, TypePercent,
// TypeOrdinal and TypeRecurrence. Among them the longest span wins, so "5
// minutes" is no Number when Duration is wanted. With any other type, Extract fails.
func Quantities(types ...Type) Extractor {
	all := extract.All.Quantities()
	if len(types) == 0 {
		return quantities{kinds: all.Standard()}
	}
	var q quantities
	for _, t := range types {
		if q.kinds |= extract.KindOf(string(t)); !all.Has(string(t)) {
			q.err = fmt.Errorf("entity: Quantities finds %v, not %q", all.Names(), t)
		}
	}
	return q
}

type quantities struct {
	kinds extract.Kinds
	err   error
}

func (q quantities) Extract(ctx context.Context, in Input) ([]Entity, error) {
	if err := cmp.Or(q.err, ctx.Err()); err != nil {
		return nil, err
	}
	var (
		tokens [32]text.Token
		values [8]extract.Value
	)
	c := in.context(ctx)
	return entitiesOf(ctx, c.FindInTokens(values[:0], in.Text, text.Tokenize(tokens[:0], in.Text), q.kinds), in.Text)
}
