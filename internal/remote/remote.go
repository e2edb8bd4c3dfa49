// Package remote asks an Embedder and an LLM about a sentence. Both are sources of
// evidence for the engine. All that they get is redacted, in conceal.go, and they
// share one budget of time.
package remote

import (
	"context"
	"iter"
	"time"

	"github.com/intently/intently/history"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/internal/remote/similar"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
)

// Services are what a Processor may ask. It is safe for concurrent use.
type Services struct {
	// Either of these may be nil.
	LLM      *LLM
	Embedder *Embedder
	Redactor *redact.Redactor
}

// DefaultShortlist is how many intents an LLM is offered, unless it has its own number.
const DefaultShortlist = 20

func (s *Services) shortlistSize() int {
	if s.LLM != nil {
		return s.LLM.Shortlist
	}
	return DefaultShortlist
}

// A Call is the asking for one sentence.
type Call struct {
	*Services
	Input engine.Input
	User  string
	// Examples are those of the engine, for the Embedder.
	Examples *similar.Examples
	// Always has the LLM asked also when the local answer is sure, and count alone.
	Always bool
	// Conversation returns the user's earlier turns, the newest first. It returns
	// false if the sentence must stay here, as an answer to a question may be a secret.
	Conversation func(ctx context.Context, p *engine.Parse) (iter.Seq[history.Turn], bool)
	// Fail is told of a service's failure.
	Fail func(err error)

	begun, allowed bool
	earlier        iter.Seq[history.Turn]
	deadline       time.Time
	// near has the intents that the Embedder found, the nearest first.
	near []*schema.Intent
}

// Sources returns the services in the order in which they are asked.
func (c *Call) Sources() (sources []engine.Source) {
	if c.Embedder != nil {
		sources = append(sources, (*embedderSource)(c))
	}
	if c.LLM != nil {
		sources = append(sources, (*llmSource)(c))
	}
	return sources
}

func (c *Call) wantsLLM(p *engine.Parse, r *engine.Request) bool {
	return c.LLM != nil && (c.Always || !p.Sure(r, c.LLM.AskBelow))
}

// begin reports whether the sentence may leave the process. Its first call starts the budget.
func (c *Call) begin(ctx context.Context, p *engine.Parse) bool {
	if c.begun {
		return c.allowed
	}
	c.begun = true
	// "Yes" and "again" need no help.
	if len(p.Said.Words) == 0 || p.Said.DialogAct() != syntax.NoAct {
		return false
	}
	c.earlier, c.allowed = c.Conversation(ctx, p)
	c.deadline = time.Now().Add(c.budget(ctx))
	return c.allowed
}

// budget is how long the Embedder and the LLM may take together. It leaves a
// caller who has a deadline a fifth of the time, to get the local answer.
func (c *Call) budget(ctx context.Context) (budget time.Duration) {
	if c.Embedder != nil {
		budget = c.Embedder.Budget
	}
	if c.LLM != nil {
		budget = c.LLM.Budget
	}
	if deadline, ok := ctx.Deadline(); ok {
		budget = min(budget, time.Until(deadline)/5*4)
	}
	return budget
}
