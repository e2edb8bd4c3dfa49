package remote

import (
	"slices"

	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/secrets"
)

// shortlist returns up to n eligible intents that a request may mean, and whether
// there are no others. near has an Embedder's, the nearest first.
func shortlist(p *engine.Parse, r *engine.Request, n int, near []*schema.Intent) (list []*schema.Intent, all bool) {
	open, left := make([]bool, len(p.Schema.Intents)), 0
	for _, in := range p.Schema.Intents {
		if open[in.Index] = in.ID != schema.Unknown && p.Eligible(r, in); open[in.Index] {
			left++
		}
	}
	add := func(intents []*schema.Intent, most int) {
		for _, in := range intents {
			if open[in.Index] && most > 0 && len(list) < n {
				list, open[in.Index], most, left = append(list, in), false, most-1, left-1
			}
		}
	}
	var learned []*schema.Intent
	for _, s := range p.Ranked(r.Reading, open, n) {
		learned = append(learned, s.Intent)
	}
	described := described(p, open)
	for _, s := range r.Scores {
		if s.Match != nil || s.Confidence >= secrets.Plausible {
			add([]*schema.Intent{s.Intent}, 1)
		}
	}
	add(near, n/3)
	add(described, n/4)
	for _, rest := range [][]*schema.Intent{learned, near, described, p.Schema.Intents} {
		add(rest, n)
	}
	return list, left == 0
}

// described returns the intents whose description or llm-prompt patterns have words
// of the sentence, and then those that have nothing but these.
func described(p *engine.Parse, among []bool) (list []*schema.Intent) {
	shared := map[*schema.Intent]int{}
	for _, in := range p.Schema.Intents {
		if !among[in.Index] || in.Description == "" && len(in.Hints) == 0 {
			continue
		}
		if shared[in] = p.Said.SharedWords(in.Prose()); shared[in] > 0 || len(in.Examples) == 0 {
			list = append(list, in)
		}
	}
	slices.SortStableFunc(list, func(x, y *schema.Intent) int { return shared[y] - shared[x] })
	return list
}
