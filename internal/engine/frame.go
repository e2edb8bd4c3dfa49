package engine

import (
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/pack"
)

// Decide picks a request's intent from some scores, and fills its slots. If
// intents tie, the frame is ambiguous, and rivals has one for each, its own first.
func (p *Parse) Decide(r *Request, scores []evidence.Score) (f *frame.Frame, rivals []*frame.Frame) {
	winner, tied := p.Policy.Pick(scores)
	if winner.Intent == nil {
		f = p.unknown(r, scores, p.whyUnknown(r, scores))
	} else if v := r.VetoOn(winner.Intent); v.Reason != "" {
		f = p.unknown(r, scores, p.objection(r, winner))
		winner, tied = evidence.Score{}, nil
	} else if f = p.accounted(r, winner); f.Intent == frame.Unknown {
		f, winner, tied = p.unknown(r, scores, f.Metadata.Explanation), evidence.Score{}, nil
	}
	if f.Metadata.Span, f.Metadata.Asides = r.span, r.asides; r.beyondLimit != nil && f.Intent != frame.Unknown {
		f.Unexplained = append(f.Unexplained, r.beyondLimit...)
	}
	// Those that tie come first, though one of lower priority may score higher.
	f.Metadata.Ambiguous = len(tied) > 0
	for _, s := range tied {
		f.Access, f.RequiresConfirmation = min(f.Access, s.Intent.Access), f.RequiresConfirmation || s.Intent.Confirm
		f.Alternatives = append(f.Alternatives, alternative(s))
	}
	p.listAlternatives(r, f, scores)
	p.takeCare(r, f)
	if len(tied) > 0 {
		for _, s := range slices.Insert(tied, 0, winner) {
			chosen := evidence.Score{Intent: s.Intent, Confidence: 1, Source: evidence.History, Reason: "the user chose it"}
			rival := p.Frame(r, chosen, p.entities(r, s.Intent, p.SpansOf(r.Reading, s.Intent)))
			rival.Unexplained = f.Unexplained
			rival.Metadata.Method = f.Metadata.Method
			rivals = append(rivals, rival)
		}
	}
	return f, rivals
}

// Frame returns the frame of a scored intent with some values, and the defaults of its other slots.
func (p *Parse) Frame(r *Request, s evidence.Score, entities []entity.Entity) *frame.Frame {
	in := s.Intent
	f := &frame.Frame{Intent: in.ID, Category: in.Category, Subcategory: in.Subcategory, Action: in.Action,
		Confidence: s.Confidence, Negated: r.Negates(in), RequiresConfirmation: in.Confirm, Access: in.Access,
		Modifiers: slots.Modifiers(&r.Sentence, p.Scorer.Scope, entities), Alternatives: []frame.Alternative{}, Timestamp: p.Reader.Now,
		Metadata: frame.Metadata{Method: method(s), Normalizations: r.Normalizations(), Explanation: p.explain(r, s)}}
	f.Entities, f.MissingSlots = slots.Complete(&p.Reader, in, entities)
	if f.Negated {
		f.Access = min(f.Access, pack.AccessRead)
	}
	return f
}

func (p *Parse) unknown(r *Request, scores []evidence.Score, why string) *frame.Frame {
	f := &frame.Frame{Intent: frame.Unknown, MissingSlots: []string{}, Modifiers: []string{}, Entities: []entity.Entity{},
		Alternatives: []frame.Alternative{}, Timestamp: p.Reader.Now,
		Metadata: frame.Metadata{Method: frame.MethodLearned, Normalizations: r.Normalizations(), Explanation: why}}
	if len(scores) > 0 {
		if f.Metadata.Method = method(scores[0]); scores[0].Intent.ID != schema.Unknown {
			f.Access = min(scores[0].Intent.Access, pack.AccessRead)
		}
	}
	return f
}

// entities returns the values that a request gives an intent's slots, and then the
// caller's entities that fill none.
func (p *Parse) entities(r *Request, in *schema.Intent, spans slots.Spans) []entity.Entity {
	found := p.withClaims(r, in, spans, slots.Entities(&r.Sentence, in, spans, r.Corrections))
	found = append(found, p.antecedent(r, in, spans, len(found) == 0)...)
	found = p.Placer.Fix(&r.Sentence, in, r.MatchOf(in), found)
	slotted := len(found)
	for _, e := range p.Reader.Extracted {
		if !slices.ContainsFunc(found[:slotted], func(f entity.Entity) bool { return f.Start < e.End && e.Start < f.End }) {
			e.Slot = ""
			found = append(found, e)
		}
	}
	return found
}

// antecedent returns the value that a pronoun stands for: one of the request before,
// as in "open app.go and format it", or else of words that were set aside.
func (p *Parse) antecedent(r *Request, in *schema.Intent, spans slots.Spans, hasNoValue bool) []entity.Entity {
	if len(r.Words) == 0 || r.Reading == p.Said {
		return nil
	}
	if !r.RefersBack(spans) {
		return nil
	}
	for before := r.previous; before != nil; before = before.previous {
		if found := slots.Inherited(&before.Sentence, before.Spans, in, spans); found != nil {
			return found
		}
	}
	if e, ok := slots.Antecedent(&p.Said.Sentence, r.Token(0).Start, in); ok && hasNoValue {
		return []entity.Entity{e}
	}
	return nil
}

// usualAlternatives is how many a frame lists, if they are scored at all.
const usualAlternatives = 3

func (p *Parse) listAlternatives(r *Request, f *frame.Frame, scores []evidence.Score) {
	list := func(s evidence.Score, most int) {
		listed := s.Intent.ID == f.Intent || slices.ContainsFunc(f.Alternatives, func(a frame.Alternative) bool { return a.Intent == s.Intent.ID })
		if !listed && s.Intent.ID != schema.Unknown && len(f.Alternatives) < most {
			f.Alternatives = append(slices.Grow(f.Alternatives, max(usualAlternatives-len(f.Alternatives), 0)), alternative(s))
		}
	}
	most := p.Alternatives
	if most == 0 {
		most = usualAlternatives
	}
	least := 1.0
	for _, s := range scores {
		if s.Confidence > 0 {
			list(s, most)
			least = min(s.Confidence, 1-f.Confidence)
		}
	}
	if p.Alternatives == 0 {
		return
	}
	active := make([]bool, len(p.Schema.Intents))
	for i, in := range p.Schema.Intents {
		active[i] = p.Scorer.Active(in)
	}
	for _, s := range p.Ranked(r.Reading, active, most+len(scores)+1) {
		s.Confidence = min(s.Confidence, least)
		list(s, most)
	}
}

func alternative(s evidence.Score) frame.Alternative {
	return frame.Alternative{Intent: s.Intent.ID, Category: s.Intent.Category, Confidence: s.Confidence, Reason: s.Why()}
}

func method(s evidence.Score) string {
	switch s.Source {
	case evidence.Model, evidence.Account:
		return frame.MethodLearned
	case evidence.Rules, evidence.History:
		return frame.MethodRules
	}
	return frame.MethodHybrid
}
