package remote

import (
	"context"
	"fmt"
	"time"

	"github.com/intently/intently/internal/embedding"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/remote/similar"
)

// An Embedder is a service with its settings, which intent.EmbedderOptions documents.
type Embedder struct {
	Embeddings       *similar.Embeddings
	AskBelow, Weight float64
	Budget           time.Duration
}

// Examples returns an engine's examples and descriptions, redacted, for the Embedder.
func (s *Services) Examples(ctx context.Context, e *engine.Engine) *similar.Examples {
	examples := &similar.Examples{}
	for _, in := range e.Schema.Intents {
		concealed := s.concealExamples(ctx, e, in, embedding.Examples(e, in))
		examples.Texts = append(examples.Texts, embedding.Texts(in, concealed, func(prose string) string { return s.conceal(prose, nil) }))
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
	sentence, _ := c.maskedSentence(p, r, likely)
	embedded, err := c.Embedder.Embeddings.Embed(ctx, budget, c.Examples, c.User, sentence.Text)
	if err != nil {
		c.Fail(fmt.Errorf("the Embedder: %w", err))
		return nil
	}
	for _, g := range p.Model.PredictWith(r.ForModel(), embedded, nil, c.shortlistSize(), &p.Scorer.Scratch) {
		c.near = append(c.near, intents[g.Class])
	}
	return embedding.Advise(p, r, embedded, c.Embedder.Weight, evidence.Embedder)
}
