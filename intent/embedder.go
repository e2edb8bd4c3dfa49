package intent

import (
	"cmp"
	"context"
	"time"

	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/remote"
	"github.com/intently/intently/internal/remote/similar"
)

// EmbedderOptions tune WithEmbedder. A field that is zero has its default.
type EmbedderOptions struct {
	// AskBelow is the local confidence below which a sentence is embedded. The
	// default is 0.8.
	AskBelow float64
	// Weight multiplies the odds of the intents that are found with an embedding.
	// The default is 1.
	Weight float64
	// Budget is the longest that a request waits for the Embedder. The default
	// is 1.5 s. Before an LLM, it gets at most half of the LLM's.
	Budget time.Duration
	// BatchSize is the most texts in one call. The default is 64.
	BatchSize int
}

// WithEmbedder has the Processor also learn from a service's embeddings, as
// WithModel does. A sentence is sent only if the local answer is unsure.
//
// New and a change of packs embed the examples that are new, redacted. If the
// Embedder fails, all else still works, and later requests try it again.
func WithEmbedder(embedder llm.Embedder, o EmbedderOptions) Option {
	return func(c *config) {
		c.require(embedder != nil, "WithEmbedder needs an Embedder")
		c.require(isShare(o.AskBelow), "WithEmbedder: AskBelow (%v) is from 0 to 1", o.AskBelow)
		c.require(isWeight(cmp.Or(o.Weight, 1)) && o.Budget >= 0 && o.BatchSize >= 0, "WithEmbedder: Weight, Budget and BatchSize are finite and not negative")
		c.remote.Embedder = &remote.Embedder{Embeddings: similar.New(embedder, cmp.Or(o.BatchSize, 64)),
			AskBelow: cmp.Or(o.AskBelow, defaultAskBelow), Weight: cmp.Or(o.Weight, 1), Budget: cmp.Or(o.Budget, defaultBudget)}
	}
}

// embedExamples gives c its examples. Only the end of ctx is an error.
func (p *Processor) embedExamples(ctx context.Context, c *compiled) error {
	c.examples = p.remote.Examples(ctx, c.engine)
	if p.mode == ModeLocal { // nothing is sent until a request wants it
		return nil
	}
	if err := p.remote.Embedder.Embeddings.Prepare(ctx, c.examples); err != nil && ctx.Err() == nil {
		j := job{p: p}
		j.emit(ctx, Event{Kind: EventError, Error: &Error{Code: CodeLLMUnavailable, Message: "the Embedder: " + err.Error(), Recoverable: true}})
	}
	return ctx.Err()
}
