package intent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/remote/similar"
)

// EmbedderOptions tune WithEmbedder. A field that is zero has its default.
type EmbedderOptions struct {
	// AskBelow is the local confidence below which a sentence is embedded. The
	// default is 0.8.
	AskBelow float64
	// Weight multiplies the odds that similarity gives, as in WithClassifier.
	// The default is 1.
	Weight float64
	// Budget is the longest that a request waits for the Embedder. The default
	// is 1.5 s. Before an LLM, it gets at most half of the LLM's.
	Budget time.Duration
	// BatchSize is the most texts in one call. The default is 64.
	BatchSize int
}

// WithEmbedder adds a sentence's similarity to the examples to the local score,
// when that is unsure, so that a paraphrase with no word in common is found.
//
// New and a change of packs embed the examples that are new, redacted. If the
// Embedder fails, all else still works, and later requests try it again.
func WithEmbedder(embedder llm.Embedder, o EmbedderOptions) Option {
	return func(c *config) {
		c.require(embedder != nil, "WithEmbedder needs an Embedder")
		c.require(isShare(o.AskBelow), "WithEmbedder: AskBelow (%v) is from 0 to 1", o.AskBelow)
		c.require(isWeight(cmp.Or(o.Weight, 1)) && o.Budget >= 0 && o.BatchSize >= 0, "WithEmbedder: Weight, Budget and BatchSize are finite and not negative")
		c.embedder = &remoteEmbedder{embeddings: similar.New(embedder, cmp.Or(o.BatchSize, 64)),
			EmbedderOptions: EmbedderOptions{AskBelow: cmp.Or(o.AskBelow, defaultAskBelow), Weight: cmp.Or(o.Weight, 1), Budget: cmp.Or(o.Budget, defaultBudget)}}
	}
}

type remoteEmbedder struct {
	EmbedderOptions
	embeddings *similar.Embeddings
}

// embeddedExamples is the most of one intent, since each search reads them all.
const embeddedExamples = 500

// embedExamples gives c its examples. Only the end of ctx is an error.
func (p *Processor) embedExamples(ctx context.Context, c *compiled) error {
	c.examples = &similar.Examples{Reject: -1}
	for _, in := range c.engine.Intents {
		texts := p.concealExamples(ctx, c, in, c.engine.Examples(in, embeddedExamples))
		if in.ID == Unknown {
			c.examples.Reject = in.Index
		} else {
			for _, prose := range append([]string{in.Description}, in.Hints...) {
				texts = append(texts, p.conceal(prose, nil))
			}
		}
		slices.Sort(texts)
		c.examples.Texts = append(c.examples.Texts, slices.DeleteFunc(slices.Compact(texts), func(s string) bool { return strings.TrimSpace(s) == "" }))
	}
	if p.mode == ModeLocal { // nothing is sent until a request wants it
		return nil
	}
	if err := p.embedder.embeddings.Prepare(ctx, c.examples); err != nil && ctx.Err() == nil {
		j := judgement{p: p}
		j.emit(ctx, Event{Kind: EventError, Error: &Error{Code: CodeLLMUnavailable, Message: "the Embedder: " + err.Error(), Recoverable: true}})
	}
	return ctx.Err()
}

// askEmbedder adds similarity to the scores, and returns the intents, the nearest first.
func (j *judgement) askEmbedder(ctx context.Context, beforeLLM bool) (near []*engine.Intent) {
	e, a, intents := j.p.embedder, j.analysis, j.engine.Intents
	budget := e.Budget
	if deadline, ok := ctx.Deadline(); ok && beforeLLM {
		budget = min(budget, time.Until(deadline)/2)
	}
	likely, _ := j.shortlist(nil)
	if len(likely) == 0 {
		return nil
	}
	sentence, _ := j.maskedSentence(likely)
	matches, err := e.embeddings.Search(ctx, budget, j.compiled.examples, j.request.User, sentence.Text, func(i int) bool { return a.Active(intents[i]) })
	if err != nil {
		j.fail(CodeLLMUnavailable, fmt.Errorf("the Embedder: %w", err))
		return nil
	}
	const least = 0.02
	var proposals []engine.Proposal
	for _, m := range matches {
		if near = append(near, intents[m.Class]); m.Confidence >= least {
			proposals = append(proposals, engine.Proposal{Intent: intents[m.Class], Confidence: m.Confidence, Weight: e.Weight,
				Reason: "its meaning is near to that of the examples"})
		}
	}
	a.Propose(proposals)
	j.opinion.counted = len(proposals) > 0
	return near
}
