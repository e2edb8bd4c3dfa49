package remote

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/remote/similar"
	"github.com/intently/intently/internal/schema"
)

// An Embedder is a service with its settings, which intent.EmbedderOptions documents.
type Embedder struct {
	Embeddings       *similar.Embeddings
	AskBelow, Weight float64
	Budget           time.Duration
}

// embeddedExamples is the most of one intent, since each search reads them all.
const embeddedExamples = 500

// Examples returns an engine's examples and descriptions, redacted, for the Embedder.
func (s *Services) Examples(ctx context.Context, e *engine.Engine) *similar.Examples {
	examples := &similar.Examples{Reject: -1}
	for _, in := range e.Schema.Intents {
		texts := s.concealExamples(ctx, e, in, e.Examples(in, embeddedExamples))
		if in.ID == schema.Unknown {
			examples.Reject = in.Index
		} else {
			for _, prose := range in.Prose() {
				texts = append(texts, s.conceal(prose, nil))
			}
		}
		slices.Sort(texts)
		examples.Texts = append(examples.Texts, slices.DeleteFunc(slices.Compact(texts), func(s string) bool { return strings.TrimSpace(s) == "" }))
	}
	return examples
}

// embedderSource is a Call as the engine's source of the Embedder's opinion.
type embedderSource Call

func (s *embedderSource) Consult(ctx context.Context, p *engine.Parse, r *engine.Request) *engine.Advice {
	c, intents := (*Call)(s), p.Schema.Intents
	if p.Sure(r, c.Embedder.AskBelow) || !c.begin(ctx, p) {
		return nil
	}
	ctx, cancel := context.WithDeadline(ctx, c.deadline)
	defer cancel()
	budget := c.Embedder.Budget
	if c.wantsLLM(p, r) {
		budget = min(budget, time.Until(c.deadline)/2)
	}
	likely, _ := shortlist(p, r, c.shortlistSize(), nil)
	if len(likely) == 0 {
		return nil
	}
	sentence, _ := c.maskedSentence(p, likely)
	matches, err := c.Embedder.Embeddings.Search(ctx, budget, c.Examples, c.User, sentence.Text, func(i int) bool { return p.Scorer.Active(intents[i]) })
	if err != nil {
		c.Fail(fmt.Errorf("the Embedder: %w", err))
		return nil
	}
	const least = 0.02
	o := &evidence.Opinion{Source: evidence.Embedder, Weight: c.Embedder.Weight}
	for _, m := range matches {
		if c.near = append(c.near, intents[m.Class]); m.Confidence >= least {
			o.Proposals = append(o.Proposals, evidence.Score{Intent: intents[m.Class], Confidence: m.Confidence, Reason: "its meaning is near to that of the examples"})
		}
	}
	if len(o.Proposals) == 0 {
		return nil
	}
	return &engine.Advice{Opinion: o, Remote: true}
}
