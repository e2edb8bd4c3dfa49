package intent

import (
	"context"
	"fmt"

	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/embedding"
	"github.com/intently/intently/internal/engine"
)

// WithModel has the Processor also learn from the vectors of a sentence model that
// runs in the process, such as one of package pretrained. That finds a paraphrase
// with no word in common, and needs fewer examples.
//
// New and a change of packs embed the examples that are new, and fail if the model
// does. A sentence is embedded only if the rules and the words leave it unsure, or
// some of its words are unexplained. The model can change which intent is meant,
// but unexplained words stay so.
//
// Unlike WithEmbedder's, this model sees the text unredacted, has no time budget,
// and is used in ModeLocal too.
func WithModel(model llm.Embedder) Option {
	return func(c *config) {
		c.require(model != nil, "WithModel needs a model")
		c.model.Embedder = model
	}
}

// WithModelCache keeps the vectors that WithModel gives the examples in a folder,
// which makes the next start fast. The file there is rebuilt if it is damaged or of
// another model, and processes may share it. If it can't be written, that is logged.
func WithModelCache(dir string) Option {
	return func(c *config) { c.model.CacheDir = dir }
}

// learnVectors trains on the vectors of c's examples.
func (p *Processor) learnVectors(ctx context.Context, c *compiled) (err error) {
	c.vectors, err = p.model.Learn(ctx, c.engine, func(err error) {
		j := job{p: p}
		j.emit(ctx, Event{Kind: EventError, Error: &Error{Code: CodeUnknown, Message: "the model's cache was not written: " + err.Error(), Recoverable: true, Err: err}})
	})
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return &Error{Code: CodeLLMUnavailable, Message: "the model: " + err.Error(), Err: err}
}

func (j *job) modelSource(c *compiled) engine.Source {
	return &embedding.Source{Local: &j.p.model, Model: c.vectors, Fail: func(err error) { j.fail(CodeLLMUnavailable, fmt.Errorf("the model: %w", err)) }}
}
