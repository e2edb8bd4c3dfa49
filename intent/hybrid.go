package intent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/intently/intently/history"
	"github.com/intently/intently/internal/engine"
)

// A Mode says when a Processor asks its LLM and its Embedder.
type Mode string

// The modes.
const (
	ModeHybrid Mode = "hybrid"     // when the local answer is unsure; the default
	ModeLocal  Mode = "rule-based" // never: the rules and the learned model decide
	ModeLLM    Mode = "llm"        // also when the local answer is sure, and the LLM's score counts alone
)

func (m Mode) check() error {
	if m != "" && m != ModeHybrid && m != ModeLocal && m != ModeLLM {
		return fmt.Errorf("the mode %.40q is none of %q, %q and %q", m, ModeHybrid, ModeLocal, ModeLLM)
	}
	return nil
}

// WithMode sets the Mode of requests whose Preferences have none.
func WithMode(mode Mode) Option {
	return func(c *config) {
		err := mode.check()
		c.require(err == nil, "WithMode: %v", err)
		c.mode = mode
	}
}

const (
	defaultAskBelow  = 0.8
	defaultBudget    = 1500 * time.Millisecond
	defaultShortlist = 20
)

// askRemote asks the Embedder and the LLM, as far as the mode wants them. Their
// failures are events; an error is the request's own.
func (j *judgement) askRemote(ctx context.Context) error {
	p, mode := j.p, cmp.Or(j.request.Preferences.Mode, j.p.mode)
	if err := mode.check(); err != nil {
		return &Error{Code: CodeUnknown, Message: "Preferences.Mode: " + err.Error()}
	}
	if mode == ModeLLM && p.llm == nil {
		j.fail(CodeLLMUnavailable, errors.New("the mode is llm, but the Processor was made without WithLLM"))
		mode = ModeHybrid
	}
	wantsLLM := func() bool { return p.llm != nil && (mode == ModeLLM || !j.sure(p.llm.AskBelow)) }
	wantsEmbedder := p.embedder != nil && !j.sure(p.embedder.AskBelow)
	if mode == ModeLocal || !wantsEmbedder && !wantsLLM() {
		return nil
	}
	session, ok := j.mayAsk(ctx)
	if !ok {
		return ctx.Err()
	}
	limited, cancel := context.WithTimeout(ctx, j.budget(ctx))
	defer cancel()
	leader := j.analysis.Leader()
	j.opinion = &opinion{local: j.localAnswer()}
	var near []*engine.Intent
	if wantsEmbedder {
		near = j.askEmbedder(limited, wantsLLM())
	}
	if wantsLLM() {
		j.askLLM(limited, mode, session, near)
	}
	j.analysis.HeedNegation(leader)
	return ctx.Err()
}

// sure reports whether the scores so far need no second opinion.
func (j *judgement) sure(from float64) bool {
	scores := j.analysis.Scores()
	if len(scores) > 0 && scores[0].Intent.ID == Unknown {
		return j.analysis.Settled() || scores[0].Confidence >= from
	}
	winner, tied := j.p.pick(scores)
	return winner.Intent != nil && len(tied) == 0 && (j.analysis.Settled() || winner.Confidence >= from)
}

// mayAsk returns the request's session, unless the sentence must stay here: an
// answer to a question may be a secret, and "yes" or "again" needs no help.
func (j *judgement) mayAsk(ctx context.Context) (*history.Session, bool) {
	a := j.analysis
	if a.Wordless() || a.Act() != engine.NoAct {
		return nil, false
	}
	stays := true
	session, err := j.load(ctx)
	if err == nil {
		stays, err = j.staysHere(session)
	}
	if err != nil {
		j.fail(CodeLLMUnavailable, fmt.Errorf("not called, as the session could not be read: %w", err))
	}
	return session, !stays
}

// budget is how long the Embedder and the LLM may take together. It leaves a
// caller who has a deadline the time to get the local answer.
func (j *judgement) budget(ctx context.Context) (budget time.Duration) {
	if j.p.embedder != nil {
		budget = j.p.embedder.Budget
	}
	if j.p.llm != nil {
		budget = j.p.llm.Budget
	}
	if deadline, ok := ctx.Deadline(); ok {
		budget = min(budget, time.Until(deadline)/5*4)
	}
	return budget
}

func (j *judgement) shortlist(near []*engine.Intent) (list []*engine.Intent, all bool) {
	return j.analysis.Shortlist(j.p.shortlistSize(), near)
}

func (p *Processor) shortlistSize() int {
	if p.llm != nil {
		return p.llm.Shortlist
	}
	return defaultShortlist
}
