// Package engine runs the stages in their order. [Compile] has those that make an
// Engine of packs, and [Engine.Parse] those that one sentence goes through.
package engine

import (
	"context"
	"sync"

	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rewrite"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/usage"
	"github.com/intently/intently/pack"
)

// An Engine is immutable, and safe for concurrent use.
type Engine struct {
	Config
	// Schema is what the packs declare, Usage what their examples show, and Model
	// the weights that were trained on those.
	Schema *schema.Schema
	Usage  *usage.Usage
	Model  *learn.Model

	rewriter *rewrite.Rewriter
	parses   sync.Pool
}

// Config is what an Engine needs besides packs.
type Config struct {
	schema.Functions
	Policy evidence.Policy
	// MaxRequests is how many requests a sentence may make.
	MaxRequests int
	// Alternatives, if not 0, is how many a frame lists, however unlikely.
	Alternatives int
	Progress     func(done, total int)
}

// Compile builds an Engine. The error is a *pack.Error, or that of ctx. The
// packs must not change afterwards.
func Compile(ctx context.Context, packs []*pack.Pack, config Config) (*Engine, error) {
	declared, err := schema.Compile(packs, config.Functions)
	if err != nil {
		return nil, err
	}
	used, classes := usage.Learn(ctx, declared)
	model, err := learn.Train(ctx, classes, config.Progress)
	if err != nil {
		return nil, err
	}
	return &Engine{Config: config, Schema: declared, Usage: used, Model: model,
		rewriter: &rewrite.Rewriter{Schema: declared, Usage: used, Model: model}}, nil
}

// Examples returns up to n of the sentences that an intent was learned from.
func (e *Engine) Examples(in *schema.Intent, n int) []string {
	return e.Model.Nearest(in.Index, learn.Sentence{}, n)
}
