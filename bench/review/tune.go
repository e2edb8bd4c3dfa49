package main

import (
	"context"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/intenttest"
	"github.com/intently/intently/internal/measure"
	"github.com/intently/intently/pack"
)

const (
	defaultAskBelow = 0.8
	// lowestAskBelow is the default minimum confidence. Below it, a sentence would get no answer at all.
	lowestAskBelow = 0.5
)

// A tuner picks LLMOptions.AskBelow as an operator would, from the table of
// thresholds that "intently eval" prints for cases that no review has seen.
type tuner struct {
	started bool
	// precision is that of the first packs at the default threshold.
	precision float64
}

// threshold returns the default for the first packs, and for later ones the
// lowest that is still as precise.
func (t *tuner) threshold(ctx context.Context, packs []*pack.Pack, valid []pack.Case) (float64, error) {
	p, err := intent.NewContext(ctx, intent.WithPacks(packs...))
	if err != nil {
		return 0, err
	}
	report, err := intenttest.Evaluate(ctx, p, valid, intenttest.Config{})
	if err != nil {
		return 0, err
	}
	for _, row := range report.Thresholds {
		switch precision := measure.Share(row.Right, row.Right+row.Wrong); {
		case !t.started && row.MinConfidence == defaultAskBelow:
			t.started, t.precision = true, precision
			return defaultAskBelow, nil
		case t.started && row.MinConfidence >= lowestAskBelow && precision >= t.precision:
			return row.MinConfidence, nil
		}
	}
	return defaultAskBelow, nil
}
