// Package answer shows a parsed sentence to the dialog: as requests, and as an
// answer to what came before.
package answer

import (
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
)

// A Sentence is a dialog.Meaning and a dialog.Response.
type Sentence struct{ p *engine.Parse }

// Of returns the Sentence of a parse.
func Of(p *engine.Parse) *Sentence { return &Sentence{p} }

func (a *Sentence) said() *syntax.Sentence { return &a.p.Said.Sentence.Sentence }

func (a *Sentence) first() *engine.Request { return a.p.Requests[0] }

// Requests is part of dialog.Meaning.
func (a *Sentence) Requests(last *schema.Intent) []dialog.Request {
	requests := make([]dialog.Request, 0, len(a.p.Requests))
	for i, r := range a.p.Requests {
		scores := r.Scores
		switch {
		case i > 0:
		case last != nil && a.cancelsSomething():
		case a.said().DialogAct() != syntax.NoAct && !a.Owned():
			scores = nil // by themselves these words ask for nothing, whatever they resemble
		case last != nil && a.leansOnLast():
			scores = r.With(evidence.FollowUp(last))
		}
		f, rivals := a.p.Decide(r, scores)
		requests = append(requests, dialog.Request{Frame: f, Rivals: rivals, Text: a.p.Said.Raw[f.Metadata.Span[0]:f.Metadata.Span[1]]})
	}
	return requests
}

// cancelsSomething reports whether "cancel it" can be a request: one for an intent with that verb.
func (a *Sentence) cancelsSomething() bool {
	in, _ := a.first().Top()
	return a.said().DialogAct() == syntax.Cancel && a.said().Has(lang.Pronoun) && in != nil && a.isOrder(in)
}

// leansOnLast reports whether the sentence follows the last request up, or ties.
func (a *Sentence) leansOnLast() bool {
	_, tied := a.p.Policy.Pick(a.first().Scores)
	return len(tied) > 0 || !a.Settled() && a.followsUp()
}

// repeatedConfidence is that of a request which is made anew.
const repeatedConfidence = 0.95

// Frame is part of dialog.Meaning.
func (a *Sentence) Frame(in *schema.Intent, values []entity.Entity, why string) *frame.Frame {
	if in == nil {
		f, _ := a.p.Decide(a.first(), nil)
		f.Metadata.Explanation = why
		return f
	}
	return a.p.Frame(a.first(), evidence.Score{Intent: in, Confidence: repeatedConfidence, Source: evidence.History, Reason: why}, values)
}

// Settled is part of dialog.Meaning.
func (a *Sentence) Settled() bool {
	return !slices.ContainsFunc(a.p.Requests, func(r *engine.Request) bool { return !r.Settled })
}

// Owned is part of dialog.Meaning.
func (a *Sentence) Owned() bool {
	act, scores := a.p.Said.DialogAct(), a.first().Scores
	return a.Settled() || act != syntax.NoAct && len(scores) > 0 && a.p.Usage.Of(scores[0].Intent).Means(act)
}

// Active is part of dialog.Meaning.
func (a *Sentence) Active(in *schema.Intent) bool { return a.p.Scorer.Active(in) }

// Negated is part of dialog.Meaning.
func (a *Sentence) Negated(in *schema.Intent) bool { return a.first().Negates(in) }

// Language is part of dialog.Meaning.
func (a *Sentence) Language() string { return a.p.Reader.Language.Code() }

// Complete is part of dialog.Meaning.
func (a *Sentence) Complete(in *schema.Intent, values []entity.Entity) ([]entity.Entity, []string) {
	return slots.Complete(&a.p.Reader, in, values)
}

// Default is part of dialog.Meaning.
func (a *Sentence) Default(slot *schema.Slot, value any) entity.Entity {
	with := *slot
	with.DefaultValue = value
	return a.Recall(slot, slots.Default(&a.p.Reader, &with), frame.HintDefault)
}

// Recall is part of dialog.Meaning.
func (a *Sentence) Recall(slot *schema.Slot, e entity.Entity, hint string) entity.Entity {
	e.Start, e.End, e.Metadata.ContextHint = -1, -1, hint
	slots.Validate(&a.p.Reader, &e, slot)
	return e
}

// Repeat is part of dialog.Meaning.
func (a *Sentence) Repeat(slot *schema.Slot, e entity.Entity, hint string) entity.Entity {
	if was, ok := e.Normalized.(entity.Date); ok {
		// A correction may have given it a day that its words don't have.
		again := e
		if slots.Reread(&a.p.Reader, &again, slot, e.Value, a.p.Reader.Finder.Locale) {
			if is, ok := again.Normalized.(entity.Date); ok && is.Start.After(was.Start) {
				e = again
			}
		}
	}
	return a.Recall(slot, e, hint)
}

// Chosen is part of dialog.Meaning.
func (a *Sentence) Chosen(slot *schema.Slot, e entity.Entity, choice string) entity.Entity {
	e.Normalized, e.Metadata.Resolved, e.Metadata.ValidationError, e.Metadata.Choices = choice, true, "", nil
	slots.Normalize(&a.p.Reader, &e, slot)
	return e
}
