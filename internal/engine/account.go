package engine

import (
	"fmt"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/account"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/fitted"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rewrite"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
)

// place gives a reading's best intent its veto, its spans and its account.
func (p *Parse) place(r *rewrite.Reading) {
	in, _ := r.Evidence.Top()
	if in == nil {
		return
	}
	r.Veto, r.Spans, r.Placed = r.VetoOn(in), p.SpansOf(r, in), in
	if p.accountsForAll {
		r.Account = p.accountOf(r, in, r.Spans)
	}
}

func (p *Parse) accountOf(r *rewrite.Reading, in *schema.Intent, spans slots.Spans) account.Account {
	return p.accountant.Of(account.Reading{Sentence: &r.Sentence, Intent: in, Match: r.MatchOf(in), Spans: spans})
}

// onlyExplanation returns the one scored intent that explains every word, if the
// best one is unsure or doesn't. The model knows which words an intent's examples
// have, and not which words mean the same.
func (p *Parse) onlyExplanation(r *rewrite.Reading) (only *schema.Intent) {
	if !p.Schema.HasCommands || r.Settled || r.Placed == nil || complete(&r.Account) && r.Confidence() >= fitted.OnlyExplanation {
		return nil
	}
	// Many or long examples have so many words that some intent explains any short sentence.
	if p.Usage.Of(r.Placed).Examples >= enoughExamples || p.accountant.Tolerates(r.Placed) {
		return nil
	}
	candidates := r.Scores
	if !complete(&r.Account) {
		candidates = p.Scorer.Guess(slices.Clone(candidates), &r.Sentence, &r.Stance, func(among []bool, _ int) []learn.Guess {
			return p.Model.Predict(r.ForModel(), among, min(mostExplanations, len(p.Schema.Intents)), &p.Scorer.Scratch)
		})
	}
	p.resemblance.Reset(p.Usage, &r.Sentence)
	for i, s := range candidates {
		again := slices.ContainsFunc(candidates[:i], func(o evidence.Score) bool { return o.Intent == s.Intent })
		if again || s.Intent.ID == schema.Unknown || r.VetoOn(s.Intent).Reason != "" {
			continue
		}
		a := r.Account
		if s.Intent != r.Placed {
			if r.MatchOf(s.Intent) == nil && !p.resemblance.To(s.Intent) {
				continue
			}
			a = p.accountOf(r, s.Intent, p.SpansOf(r, s.Intent))
		}
		// Free text explains any word, so mostly that is no ground to pass over a likely intent.
		if complete(&a) && (a.FreeText == 0 || r.Stance.Plain()) && (a.FreeText < a.Explained || p.opensAsExamplesDo(r, s.Intent) || s.Intent == r.Placed || r.Confidence() < p.Policy.MinConfidence) {
			if only != nil {
				return nil
			}
			only = s.Intent
		}
	}
	return only
}

// complete reports whether a reading has a place for every word, and says all that some example does.
func complete(a *account.Account) bool {
	return a.LeftOver+a.Missing == 0 && len(a.Unexplained) == 0 && a.Explained > 0
}

// Explained reports whether a request is understood, and its intent, which has few
// examples, explains it completely. An embedding could then only mislead, as it also
// takes in the values: "text Ana what's the weather".
func (p *Parse) Explained(r *Request) bool {
	return p.Schema.HasCommands && p.Sure(r, p.Policy.MinConfidence) && r.Placed != nil && complete(&r.Account) &&
		!r.Placed.Lenient && p.Usage.Of(r.Placed).Examples < enoughExamples
}

func (p *Parse) opensAsExamplesDo(r *rewrite.Reading, in *schema.Intent) bool {
	return r.ListAt(list.Verb, r.Start) > r.ListAt(list.LightVerb, r.Start) && p.Usage.Of(in).Opens(&r.Sentence.Sentence)
}

// enoughExamples is the number from which the model chooses better than the account of the words.
const enoughExamples = 12

// mostExplanations is how many of the model's best intents are tried as the only explanation.
const mostExplanations = 8

// accounted returns the frame of a winning score, with its unexplained words. If
// little of the sentence is explained, the frame is unknown, and only says why.
func (p *Parse) accounted(r *Request, s evidence.Score) *frame.Frame {
	in := s.Intent
	spans, a := p.SpansOf(r.Reading, in), r.Account
	f := p.Frame(r, s, p.entities(r, in, spans))
	if !in.IsCommand() || in.Lenient {
		return f
	}
	if in != r.Placed || r.outside.local != nil {
		a = p.accountOf(r.Reading, in, r.withClaimed(spans, f))
	}
	for _, run := range a.Unexplained {
		if start, end := r.Bytes(run.Range); !r.vouchedFor(s, run.Reason) {
			f.Unexplained = append(f.Unexplained, p.unexplained(start, end, run.Reason))
		}
	}
	for _, limit := range r.Limits {
		if !r.vouchedFor(s, frame.ReasonCondition) {
			f.Unexplained = append(f.Unexplained, p.unexplained(limit.From, limit.To, frame.ReasonCondition))
		}
	}
	f.Unexplained = append(f.Unexplained, r.shared...)
	switch {
	case len(f.Unexplained) == 0 || f.Negated:
		f.Unexplained = nil // nothing is to be done
	case a.Foreign() && !r.vouchedFor(s, frame.ReasonWords) && (a.Remark || !r.outside.advised):
		f.Intent, f.Metadata.Explanation = frame.Unknown, fmt.Sprintf("it resembles %s, which doesn't explain %q", in.ID, f.Unexplained[0].Text)
	case !r.Lexicon.HasYes():
		f.Intent, f.Metadata.Explanation = frame.Unknown, fmt.Sprintf("it resembles %s, which doesn't explain %q, and the language has no word for yes to confirm it by", in.ID, f.Unexplained[0].Text)
	default:
		f.Metadata.Explanation += whyUnexplained(f.Unexplained[0])
	}
	return f
}

func (p *Parse) unexplained(start, end int, reason string) frame.Unexplained {
	return frame.Unexplained{Text: p.Said.Raw[start:end], Start: start, End: end, Reason: reason}
}

// withClaimed returns spans and those of the values that an LLM gave a frame.
func (r *Request) withClaimed(spans slots.Spans, f *frame.Frame) slots.Spans {
	for _, e := range f.Entities {
		if from, to := r.WordsIn(e.Start, e.End); e.Metadata.Source == entity.SourceLLM && from < to {
			spans = append(slices.Clip(spans), slots.Span{Slot: r.outside.llm.Opinion.Proposals[0].Intent.Slot(e.Slot), Range: syntax.Range{From: from, To: to}})
		}
	}
	return spans
}

// vouchedFor reports whether a source that read the sentence answers for words
// that are unexplained for a reason. One that chose the intent answers for its
// wording. Only an LLM that was asked about them can answer for the others.
func (r *Request) vouchedFor(s evidence.Score, reason string) bool {
	if llm := r.outside.llm; llm != nil && llm.Opinion != nil && len(llm.Opinion.Proposals) > 0 && llm.Opinion.Proposals[0].Intent == s.Intent {
		if llm.Harmless != nil {
			return *llm.Harmless
		}
		return reason == frame.ReasonWords
	}
	return s.Source == evidence.Classifier && reason == frame.ReasonWords
}
