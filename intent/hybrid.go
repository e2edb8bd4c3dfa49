package intent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/intently/intently/history"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/remote"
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
	defaultAskBelow = 0.8
	defaultBudget   = 1500 * time.Millisecond
)

// sources returns the evidence from outside the packs that a request's mode wants.
// Their failures are events; an error is the request's own.
func (j *job) sources(packs *compiled, in engine.Input) (sources []engine.Source, err error) {
	p, mode := j.p, cmp.Or(j.request.Preferences.Mode, j.p.mode)
	if err := mode.check(); err != nil {
		return nil, &Error{Code: CodeUnknown, Message: "Preferences.Mode: " + err.Error()}
	}
	if packs.vectors != nil {
		sources = append(sources, j.modelSource(packs))
	}
	if len(p.classifiers) > 0 {
		sources = append(sources, (*classifiers)(j))
	}
	if mode == ModeLLM && p.remote.LLM == nil {
		j.fail(CodeLLMUnavailable, errors.New("the mode is llm, but the Processor was made without WithLLM"))
	}
	if mode == ModeLocal || p.remote.LLM == nil && p.remote.Embedder == nil {
		return sources, nil
	}
	call := &remote.Call{Services: &p.remote, Input: in, User: j.request.User, Examples: packs.examples, Always: mode == ModeLLM,
		Conversation: j.earlierTurns, Fail: func(err error) { j.fail(CodeLLMUnavailable, err) }}
	return append(sources, call.Sources()...), nil
}

// earlierTurns returns the user's turns, unless the sentence must stay in the process.
func (j *job) earlierTurns(ctx context.Context, p *engine.Parse) (iter.Seq[history.Turn], bool) {
	j.parse = p
	stays := true
	session, err := j.load(ctx)
	if err == nil {
		stays, err = j.staysHere(session)
	}
	if err != nil {
		j.fail(CodeLLMUnavailable, fmt.Errorf("not called, as the session could not be read: %w", err))
		return nil, false
	}
	return session.Recent(j.request.User), !stays
}
