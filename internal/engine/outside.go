package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/account"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/rewrite"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/pack"
)

// A Source is evidence from outside the packs: the caller's classifiers, an
// embedder or an LLM. It sees the scores so far, and returns nil if it has nothing
// to add. It tells of its own failures.
type Source interface {
	Consult(ctx context.Context, p *Parse, r *Request) *Advice
}

// Advice is what a Source adds to a request.
type Advice struct {
	// Opinion is nil if the source replied in vain.
	Opinion *evidence.Opinion
	// Remote is true if the source reads more than the sentence, or runs elsewhere.
	// Words in a selection or an earlier turn can steer it, so its advice is taken with care.
	Remote bool
	// Claims are values for the slots of the intent that Opinion proposes first.
	Claims []slots.Claim
	// Harmless, unless nil, says whether the unexplained words change nothing.
	Harmless *bool
	// Split, unless nil, has the bytes of the several requests that the sentence makes.
	Split []syntax.Range
	// These are for the frame's Metadata.
	Method, LLMModel string
	LLMTokensUsed    int
}

// outside is what sources have added to a request.
type outside struct {
	llm *Advice
	// advised is true if a source proposed an intent. It may know a wording that the packs don't.
	advised bool
	// local is the answer before the first remote opinion, and nil without one.
	local *localAnswer
}

type localAnswer struct {
	leader           *schema.Intent // with the best score, however low
	intent           *schema.Intent // nil if unknown or ambiguous
	negated, confirm bool
}

// consultAll asks each source about each request.
func (p *Parse) consultAll(ctx context.Context, sources []Source) {
	for _, r := range p.Requests {
		for _, source := range sources {
			if p.Err() == nil {
				p.consult(ctx, source, r)
			}
		}
	}
}

// splitByAdvice returns the parts into which an LLM has split a sentence that was
// taken as one request, or nil. They must leave out nothing but the words that join them.
func (p *Parse) splitByAdvice() (parts []rewrite.Part) {
	advice, said := p.Requests[0].outside.llm, p.Said
	if len(p.Requests) > 1 || advice == nil || advice.Split == nil {
		return nil
	}
	end := 0
	for _, bytes := range advice.Split {
		from, to := said.WordsIn(bytes.From, bytes.To)
		if from == to || !said.OnlyJoins(syntax.Range{From: end, To: from}) {
			return nil
		}
		parts, end = append(parts, rewrite.Part{Reading: p.rewritten(p.read(rewrite.Hypothesis{Tokens: said.Span(from, to)})), Bytes: bytes}), to
	}
	// Taken apart, a negated sentence could lose its "don't".
	if !said.OnlyJoins(syntax.Range{From: end, To: len(said.Words)}) || p.Requests[0].Negated {
		return nil
	}
	return parts
}

// consult joins a source's advice with a request's evidence. No source can propose
// an intent that isn't eligible.
func (p *Parse) consult(ctx context.Context, source Source, r *Request) {
	advice := source.Consult(ctx, p, r)
	if advice == nil {
		return
	}
	if advice.LLMModel != "" || advice.Method != "" || advice.LLMTokensUsed > 0 {
		if earlier := r.outside.llm; earlier != nil {
			advice.LLMTokensUsed += earlier.LLMTokensUsed
		}
		r.outside.llm = advice
	}
	if advice.Opinion == nil {
		return
	}
	if advice.Remote && r.outside.local == nil {
		r.outside.local = p.localAnswer(r)
	}
	o := *advice.Opinion
	o.Proposals = slices.DeleteFunc(slices.Clone(o.Proposals), func(s evidence.Score) bool { return !p.Eligible(r, s.Intent) })
	r.Add(o)
	r.outside.advised = r.outside.advised || len(o.Proposals) > 0
}

func (p *Parse) localAnswer(r *Request) *localAnswer {
	local := &localAnswer{}
	local.leader, _ = r.Evidence.Top()
	winner, tied := p.Policy.Pick(r.Scores)
	if winner.Intent == nil {
		return local
	}
	local.negated = r.Negates(winner.Intent)
	local.confirm = slices.ContainsFunc(append(tied, winner), func(s evidence.Score) bool { return s.Intent.Confirm })
	if len(tied) == 0 {
		local.intent = winner.Intent
	}
	return local
}

// Sure reports whether a request's scores need no second opinion.
func (p *Parse) Sure(r *Request, from float64) bool {
	if len(r.Scores) > 0 && r.Scores[0].Intent.ID == schema.Unknown {
		return r.Settled || r.Scores[0].Confidence >= from
	}
	winner, tied := p.Policy.Pick(r.Scores)
	if winner.Intent == nil || len(tied) > 0 || winner.Intent == r.Placed && len(r.Account.Unexplained)+len(r.Limits) > 0 && !r.Negated {
		return false
	}
	return r.Settled || winner.Confidence >= from && r.VetoOn(winner.Intent).Reason == ""
}

// Doubts returns the bytes of a request's unexplained words, if an LLM is to be asked
// about those. Where they may only be a wording and the intent is unsure anyway,
// asking for the intent is enough.
func (p *Parse) Doubts(r *Request, sure float64) (doubts []syntax.Range) {
	runs := r.Account.Unexplained
	onlyWords := !slices.ContainsFunc(runs, func(run account.Run) bool { return run.Reason != frame.ReasonWords })
	if len(r.Limits) == 0 && onlyWords && r.Confidence() < sure || r.Confidence() < p.Policy.MinConfidence {
		return nil
	}
	for _, run := range runs {
		start, end := r.Bytes(run.Range)
		doubts = append(doubts, syntax.Range{From: start, To: end})
	}
	return append(doubts, r.Limits...)
}

// withClaims returns an intent's values with those that an LLM gave for it.
func (p *Parse) withClaims(r *Request, in *schema.Intent, spans slots.Spans, found []entity.Entity) []entity.Entity {
	advice := r.outside.llm
	if advice == nil || len(advice.Claims) == 0 || advice.Opinion.Proposals[0].Intent != in {
		return found
	}
	for _, span := range slots.Claimed(&r.Sentence, &p.Said.Sentence, in, r.MatchOf(in), spans, advice.Claims) {
		e := slots.Entity(&r.Sentence, in, span)
		e.Metadata.Source, e.Confidence = entity.SourceLLM, min(e.Confidence, advice.Opinion.Proposals[0].Confidence)
		overCorrected := slices.ContainsFunc(spans, func(s slots.Span) bool { return s.Overlaps(span.Range) && r.corrects(s.Slot) })
		if !r.corrects(span.Slot) && !overCorrected {
			found = slots.Admit(found, e, span.Slot)
		}
	}
	return found
}

func (r *Request) corrects(slot *schema.Slot) bool {
	return slices.ContainsFunc(r.Corrections, func(c slots.Correction) bool { return c.Slot.Name == slot.Name })
}

// takeCare notes an LLM's part in a frame, and keeps the frame as careful as the
// local answer was.
func (p *Parse) takeCare(r *Request, f *frame.Frame) {
	m, local := &f.Metadata, r.outside.local
	if llm := r.outside.llm; llm != nil {
		m.LLMModel, m.LLMTokensUsed, m.Method = llm.LLMModel, llm.LLMTokensUsed, cmp.Or(llm.Method, m.Method)
		if f.Intent == frame.Unknown && llm.Opinion != nil && len(llm.Opinion.Proposals) == 0 {
			m.Explanation = "the LLM found that none of the intents fits"
		}
	}
	if local == nil {
		return
	}
	in := p.Schema.Intent(f.Intent)
	replaced := in != nil && in.IsCommand() && in != local.leader
	// That a negation could be set aside was judged for the local leader, and it
	// may well be this command that the user refuses.
	if local.negated || replaced && slices.ContainsFunc(p.Said.Clauses(nil), func(c syntax.Clause) bool { return c.Negated() && !c.Bare }) {
		f.Negated, f.Access = true, min(f.Access, pack.AccessRead)
	}
	if f.Intent == frame.Unknown {
		return
	}
	overruled := len(r.Account.Unexplained) > 0 && len(f.Unexplained) == 0
	notLocal := overruled || in != local.intent || slices.ContainsFunc(f.Entities, func(e entity.Entity) bool { return e.Metadata.Source == entity.SourceLLM })
	if local.confirm && in.IsCommand() || notLocal && f.Access == pack.AccessFull {
		f.RequiresConfirmation = true
	}
}
