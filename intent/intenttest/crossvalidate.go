package intenttest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// CrossValidate measures packs on their own examples. It deals each intent's
// examples into folds, and tests each fold on a Processor that is trained without
// it. The same packs always give the same Report.
//
// Examples that differ only in case, punctuation, fillers or markup share a fold,
// whatever their intent or pack. Rules and entities stay in every fold. The
// options go to [intent.New], and packs among them are trained on whole.
func CrossValidate(ctx context.Context, packs []*pack.Pack, folds int, config Config, options ...intent.Option) (*Report, error) {
	if folds < 2 {
		return nil, fmt.Errorf("intenttest: cross-validation needs at least 2 folds, not %d", folds)
	}
	if i := slices.Index(packs, nil); i >= 0 {
		return nil, fmt.Errorf("intenttest: pack %d is nil", i+1)
	}
	c := newCorpus(packs)
	foldOf := c.deal(folds)
	if folds = min(folds, len(foldOf)); folds < 2 {
		return nil, errors.New("intenttest: cross-validation needs at least 2 different examples")
	}
	c.expectNoSlotsWhereUnmarked()
	trials := make([]trial, len(c.examples))
	for fold := range folds {
		const steps = 100 // of progress in a fold; the last is for testing it
		heldOut := func(e example) bool { return foldOf[e.key] == fold }
		own := []intent.Option{intent.WithPacks(c.without(heldOut)...)}
		if config.Progress != nil {
			own = append(own, intent.WithProgress(func(done, total int) {
				config.Progress(fold*steps+(steps-1)*done/max(total, 1), folds*steps)
			}))
		}
		p, err := intent.NewContext(ctx, slices.Concat(options, own)...)
		if err != nil {
			// A fold's fields have moved, so the whole packs place a problem better.
			_, whole := intent.NewContext(ctx, append(slices.Clip(options), intent.WithPacks(packs...))...)
			return nil, cmp.Or(whole, err)
		}
		for i, e := range c.examples {
			if !heldOut(e) {
				continue
			}
			res, err := p.Classify(ctx, c.request(config, e.Case))
			if err != nil {
				return nil, fmt.Errorf("intenttest: %s: %w", e.pack.Problem(e.field, quote(e.Transcript)), err)
			}
			trials[i] = trial{Case: e.Case, got: res}
		}
		config.progress((fold+1)*steps, folds*steps)
	}
	r := summarize(trials)
	r.Folds = folds
	for _, p := range packs {
		r.Packs = append(r.Packs, p.ID)
	}
	return r, nil
}

// deal returns the fold of each key. It shuffles by hash, because neighbours in
// a file resemble each other.
func (c *corpus) deal(folds int) map[string]int {
	type card struct{ intent, hash, key string }
	cards := make([]card, len(c.examples))
	for i, e := range c.examples {
		hash := sha256.Sum256([]byte(e.key))
		cards[i] = card{e.ExpectedIntent, string(hash[:]), e.key}
	}
	slices.SortFunc(cards, func(a, b card) int { return cmp.Or(cmp.Compare(a.intent, b.intent), cmp.Compare(a.hash, b.hash)) })
	foldOf := map[string]int{}
	for _, card := range cards {
		if _, dealt := foldOf[card.key]; !dealt {
			foldOf[card.key] = len(foldOf) % folds
		}
	}
	return foldOf
}

// expectNoSlotsWhereUnmarked reads an example without markup as having no slots,
// if its author marks them in other examples of the intent.
func (c *corpus) expectNoSlotsWhereUnmarked() {
	marks := map[string]bool{}
	for _, e := range c.examples {
		marks[e.ExpectedIntent] = marks[e.ExpectedIntent] || !e.checked && len(e.ExpectedEntities) > 0
	}
	for i, e := range c.examples {
		if !e.checked && e.ExpectedEntities == nil && marks[e.ExpectedIntent] {
			c.examples[i].ExpectedEntities = map[string]any{}
		}
	}
}

// without returns copies of the packs that lack some examples.
func (c *corpus) without(drop func(example) bool) []*pack.Pack {
	next := 0 // c.examples has the order of this walk
	dropNext := func() bool {
		next++
		return drop(c.examples[next-1])
	}
	var copies []*pack.Pack
	for _, original := range c.packs {
		p := original.Clone()
		for k := range p.Intents {
			p.Intents[k].Examples = thin(p.Intents[k].Examples, dropNext)
		}
		p.Examples = thin(p.Examples, dropNext)
		// A pack that held only examples may now be empty, which is invalid.
		if len(original.Examples) == 0 || len(p.Intents)+len(p.Entities)+len(p.Modifiers)+len(p.Examples) > 0 {
			copies = append(copies, p)
		}
	}
	return copies
}

func thin[T any](items []T, dropNext func() bool) []T {
	var kept []T
	for _, item := range items {
		if !dropNext() {
			kept = append(kept, item)
		}
	}
	return kept
}
