package engine

import (
	"context"
	"errors"

	"github.com/intently/intently/internal/account"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/rewrite"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// Input is a sentence and its circumstances.
type Input struct {
	values.Input
	States, Packs []string
}

// A Parse is what the engine made of one sentence. It serves one goroutine, and
// must not be used after Release.
type Parse struct {
	*Engine
	// Said is the sentence as it stands, and Readings has every hypothesis that was read.
	Said     *rewrite.Reading
	Readings []*rewrite.Reading
	// Requests has what the sentence asks for, in order. There is at least one.
	Requests []*Request

	// These are the stages, with their memory.
	Reader values.Reader
	Scorer evidence.Scorer
	Placer slots.Placer

	accountant  account.Accountant
	resemblance account.Resemblance
	splitter    rewrite.Splitter
	// accountsForAll is false while only a command would need an account, and there is none.
	accountsForAll bool

	tokens []text.Token
	spare  []*rewrite.Reading // all that were ever made, of which Readings is the start
}

// Parse understands a sentence. The error is that of ctx, or of a regex that timed out.
func (e *Engine) Parse(ctx context.Context, in Input, sources ...Source) (*Parse, error) {
	p := e.newParse(ctx, in)
	p.tokens = p.Reader.Tokenize(p.tokens[:0])
	p.Said = p.read(rewrite.Hypothesis{Tokens: p.tokens})
	whole := p.rewritten(p.Said)
	p.listRequests(whole, p.split(whole))
	p.consultAll(ctx, sources)
	if parts := p.splitByAdvice(); parts != nil {
		cost := p.Requests[0].outside.llm
		p.listRequests(whole, parts)
		p.Requests[0].outside.llm = &Advice{Method: cost.Method, LLMModel: cost.LLMModel, LLMTokensUsed: cost.LLMTokensUsed}
		p.consultAll(ctx, sources)
	}
	if err := p.Err(); err != nil {
		p.Release()
		return nil, err
	}
	return p, nil
}

// read takes one hypothesis through the stages that find its meaning.
func (p *Parse) read(h rewrite.Hypothesis) *rewrite.Reading {
	r := p.newReading()
	p.Reader.Read(&r.Sentence, h.Tokens)
	r.Edits, r.Retracted = h.Edits, h.Retracted
	r.Stance.Reset(&r.Sentence, p.Usage, h.AfterNegator)
	p.Scorer.Score(&r.Evidence, &r.Sentence, &r.Stance)
	r.WeighTypos()
	p.place(r)
	if in := p.onlyExplanation(r); in != nil {
		r.Add(evidence.Explains(in))
		p.place(r)
	}
	return r
}

// rewritten returns the best of the other ways to take a reading, or the reading itself.
func (p *Parse) rewritten(r *rewrite.Reading) *rewrite.Reading {
	w := p.rewriter
	r = p.respelt(r)
	for _, step := range [...]rewrite.Step{w.Repetition, w.Name, w.Correction, w.Negation, w.Mention} {
		r = p.revise(r, step, func(h rewrite.Hypothesis) *rewrite.Reading { return p.respelt(p.read(h)) })
	}
	return r
}

// split returns the parts of a sentence that is better taken as several, or nil.
func (p *Parse) split(whole *rewrite.Reading) []rewrite.Part {
	if !p.Schema.HasCommands {
		if !whole.HasJoint() {
			return nil
		}
		p.accountsForAll = true
		p.place(whole)
	}
	s := &p.splitter
	s.Reset(p.rewriter, p.Said)
	p.revise(whole, s.Step, func(h rewrite.Hypothesis) *rewrite.Reading { return p.rewritten(p.read(h)) })
	return s.Parts
}

func (p *Parse) respelt(r *rewrite.Reading) *rewrite.Reading {
	if len(p.Readings) >= mostReadings {
		return r
	}
	return p.revise(r, p.rewriter.Spelling, p.read)
}

// mostReadings bounds the work on one sentence: after so many, none is respelt.
const mostReadings = 200

// revise reads the hypotheses that a step proposes, and returns the one that it chooses.
func (p *Parse) revise(r *rewrite.Reading, step rewrite.Step, read func(rewrite.Hypothesis) *rewrite.Reading) *rewrite.Reading {
	for round := step(r); round != nil && p.Err() == nil; {
		readings := make([]*rewrite.Reading, len(round.Hypotheses))
		for i, h := range round.Hypotheses {
			readings[i] = read(h)
		}
		r, round = round.Choose(readings)
	}
	return r
}

// Err returns what keeps the sentence from being judged: the end of the context,
// or a regex that timed out. An answer without that regex could be another.
func (p *Parse) Err() error {
	for _, err := range p.Reader.Errors {
		if errors.Is(err, pattern.ErrTimeout) {
			return err
		}
	}
	return p.Reader.Context.Err()
}

// guesses is how many intents the model proposes for a sentence.
const guesses = 4

func (e *Engine) newParse(ctx context.Context, in Input) *Parse {
	p, _ := e.parses.Get().(*Parse)
	if p == nil {
		p = &Parse{Engine: e,
			Reader:     values.Reader{Schema: e.Schema, Wording: e.Usage.Wording, Unlisted: e.Usage.Unlisted},
			Scorer:     evidence.Scorer{Schema: e.Schema, Usage: e.Usage, Model: e.Model, Guesses: guesses},
			accountant: account.Accountant{Usage: e.Usage}}
		p.Placer = slots.Placer{Usage: e.Usage, Model: e.Model, Scratch: &p.Scorer.Scratch}
	}
	p.Readings, p.Requests, p.accountsForAll = nil, p.Requests[:0], e.Schema.HasCommands
	p.Reader.Reset(ctx, in.Input)
	p.Scorer.Reset(schema.Scope{States: in.States, Packs: in.Packs, Language: text.BaseLanguage(in.Locale)})
	return p
}

func (p *Parse) newReading() *rewrite.Reading {
	n := len(p.Readings)
	if n == len(p.spare) {
		p.spare = append(p.spare, &rewrite.Reading{})
	}
	p.Readings = p.spare[:n+1]
	r := p.spare[n]
	*r = rewrite.Reading{Sentence: r.Sentence, Stance: r.Stance, Evidence: r.Evidence}
	return r
}

// Release lets the engine use p's memory for another sentence.
func (p *Parse) Release() {
	const mostTokens = 1024 // what a huge sentence needed isn't worth keeping
	if cap(p.tokens) <= mostTokens {
		p.Reader.Forget()
		p.parses.Put(p)
	}
}

// Read returns some of the sentence's tokens with their values, and no intent.
func (p *Parse) Read(tokens []text.Token) *values.Sentence {
	s := &values.Sentence{}
	p.Reader.Read(s, tokens)
	return s
}

// SpansOf returns the spans that a reading gives an intent's slots.
func (p *Parse) SpansOf(r *rewrite.Reading, in *schema.Intent) slots.Spans {
	if r.Placed == in {
		return r.Spans
	}
	return p.Placer.Place(&r.Sentence, in, r.MatchOf(in))
}

// Eligible reports whether an intent may be a request's: it is active, and the
// sentence doesn't merely ask about it.
func (p *Parse) Eligible(r *Request, in *schema.Intent) bool {
	return p.Scorer.Active(in) && !r.Stance.Bars(in)
}

// Ranked returns the model's best n of some intents for a reading, or of all if among is nil.
func (p *Parse) Ranked(r *rewrite.Reading, among []bool, n int) (ranked []evidence.Score) {
	for _, g := range p.Model.Predict(r.ForModel(), among, min(n, len(p.Schema.Intents)), &p.Scorer.Scratch) {
		ranked = append(ranked, evidence.Score{Intent: p.Schema.Intents[g.Class], Confidence: g.Confidence})
	}
	return ranked
}

// Nearest returns up to n of an intent's examples, the most similar to a reading first.
func (p *Parse) Nearest(r *rewrite.Reading, in *schema.Intent, n int) []string {
	return p.Model.Nearest(in.Index, r.ForModel(), n)
}
