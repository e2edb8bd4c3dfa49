package engine

import (
	"slices"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// FollowsUp reports whether the sentence leans on the one before.
func (a *Analysis) FollowsUp() bool {
	r := a.said()
	return r.Phrase(0, lang.FollowUp) > 0 || r.PhraseBefore(len(r.Words), lang.FollowUp|lang.Again) > 0 || a.Reference() == Earlier
}

// A Reference is how a sentence points at a value that it doesn't say.
type Reference uint8

// The references.
const (
	NoReference Reference = iota
	Earlier               // "it"
	EarlierFile           // "that file"
	ActiveFile            // "this file"
)

// Reference returns how the sentence points at a value, if it does.
func (a *Analysis) Reference() Reference {
	r := a.best
	if !r.Has(lang.ActiveFile | lang.EarlierFile | lang.Pronoun) {
		return NoReference
	}
	var captures []rules.Capture
	if len(r.scores) > 0 && r.settled && r.scores[0].match != nil {
		captures = r.scores[0].match.Captures
	}
	for i := range r.Words {
		n := r.Phrase(i, lang.Pronoun)
		switch {
		case inCapture(captures, i):
		case r.Phrase(i, lang.ActiveFile) > 0:
			return ActiveFile
		case r.Phrase(i, lang.EarlierFile) > 0:
			return EarlierFile
		// The "that" of "the tests that failed" stands for nothing.
		case n > 0 && (n > 1 || i+n >= r.End || r.settled || i <= r.Start+2 && r.Info[i].Roles&lang.Subject == 0):
			return Earlier
		}
	}
	return NoReference
}

// SameFor reports whether the sentence asks for the last request with another value.
func (a *Analysis) SameFor() bool {
	r := a.said()
	for i := 0; i <= r.Start && i < len(r.Words) && r.Has(lang.SameFor); i++ {
		if r.Phrase(i, lang.SameFor) > 0 {
			return true
		}
	}
	return false
}

// Replacement returns the new value for one of a request's slots, if the
// sentence says no more than that: "no, line 41".
func (a *Analysis) Replacement(in *Intent, old []entity.Entity) (entity.Entity, bool) {
	r := a.bare()
	var slot *Slot
	var value *extract.Value
	var was entity.Entity
	for _, s := range in.Slots {
		v := a.soleValue(r, s.Kind, nil)
		i := slices.IndexFunc(old, func(e entity.Entity) bool { return e.Slot == s.Name })
		// A slot that had a value goes before one that had none, and of those the last.
		if v != nil && !a.ruledOut(v) && (i >= 0 || slot == nil) {
			if slot, value = s, v; i >= 0 {
				was = old[i]
			}
		}
	}
	if value != nil {
		// The tagger knows "from" from "to".
		for _, s := range a.spans(r, in) {
			if s.tagged >= sure && s.value == value && value.From > r.Start {
				slot = s.slot
			}
		}
		return a.replace(r, in, slot, *value, was), true
	}
	// What follows "same for" can only be the request's one name or free text.
	if start := r.Start + r.Phrase(r.Start, lang.SameFor); len(in.Slots) == 1 && start > r.Start+1 && start < r.End && r.Info[r.Start].Roles&lang.NoQuestion == 0 {
		s := span{slot: in.Slots[0], Range: syntax.Range{From: start, To: r.End}}
		if list := a.place(nil, r, s); len(list) == 1 && (s.slot.Kind == "" || s.slot.Kind == extract.Symbol) {
			return a.entity(r, in, list[0]), true
		}
	}
	return entity.Entity{}, false
}

// bare returns the words that are left of an answer after its last correction.
func (a *Analysis) bare() *reading {
	r := a.said()
	for at, from := 0, 0; ; {
		words, _, ok := r.Correction(at)
		if ok && words.To < len(r.Words) {
			at, from = words.To, words.To
		} else if from > 0 && a.used < mostReadings {
			return a.prepare(r.Span(from, len(r.Words)))
		} else {
			return r
		}
	}
}

// Latitude is how much of a sentence an answer may leave unexplained.
type Latitude uint8

// The latitudes.
const (
	Strictly  Latitude = iota // a value, and nothing else of substance
	Leniently                 // a value in any sentence, or words that could be one
)

// Answer reads the sentence as the answer to a question about a slot.
func (a *Analysis) Answer(in *Intent, slot *Slot, latitude Latitude) (entity.Entity, bool) {
	r := a.bare()
	if slot.Kind == "" {
		return a.freeAnswer(in, slot)
	}
	v := a.soleValue(r, slot.Kind, nil)
	if mood, _ := r.Mood(syntax.Range{To: len(r.Words)}); v == nil && latitude == Leniently && mood == syntax.Request && a.Act() == NoAct &&
		!slices.ContainsFunc(r.Clauses(nil), syntax.Clause.Negated) {
		if v = r.onlyValue(slot.Kind); v == nil && !r.Has(lang.NoNegator) {
			v = a.leniently(r, slot)
		}
		if v != nil && isNumber(slot.Kind) && a.isWait(r, in, slot, v) {
			v = nil
		}
	}
	if v == nil || a.ruledOut(v) {
		return entity.Entity{}, false
	}
	return a.entity(r, in, span{slot: slot, Range: syntax.Range{From: v.From, To: v.To}, value: v}), true
}

// ruledOut reports whether an answer names a value only to refuse it. A "no"
// that opens the answer is a correction with its comma unheard.
func (a *Analysis) ruledOut(v *extract.Value) bool {
	r := a.said()
	from, to := r.WordsIn(v.Start, v.End)
	return r.RulesOut(syntax.Range{From: from, To: to}) && r.PhraseBefore(from, lang.Interjection) == 0
}

// onlyValue returns the sentence's clear value of a kind, if it has just one.
func (r *reading) onlyValue(kind string) (only *extract.Value) {
	for i := range r.values {
		v := &r.values[i]
		if v.Kind != kind || v.Strength != extract.Clear && (kind != extract.Line || r.Info[v.From].Roles != 0) || only != nil && v.To <= only.To {
			continue
		}
		if only != nil {
			return nil
		}
		only = v
	}
	return only
}

func (a *Analysis) freeAnswer(in *Intent, slot *Slot) (entity.Entity, bool) {
	r := a.said()
	words := syntax.Range{To: len(r.Words)}
	if r.End < len(r.Words) && r.Info[r.End].Filler == lang.Closing && !r.Info[r.End].Quoted {
		words.To = r.End
	}
	if words.To == 0 {
		return entity.Entity{}, false
	}
	return a.entity(r, in, span{slot: slot, Range: words}), true
}

// Choose returns which of some options the sentence picks, by its place or by
// words that only it has.
func (a *Analysis) Choose(options []string) (int, bool) {
	r := a.bare()
	if len(r.Words) == 0 || len(r.Words) > longestRespelt || slices.ContainsFunc(r.Clauses(nil), syntax.Clause.Negated) {
		return 0, false
	}
	for _, v := range a.finder.Find(nil, &r.Sentence, extract.KindOf(extract.Number)) {
		// In "the second one", "one" is padding; in "one" alone, it is the number.
		n, _ := v.Normalized.(float64)
		alone := r.padded(syntax.Range{From: v.From, To: v.To}, nil) && (r.Info[v.From].Roles&lang.AnswerLead == 0 || v.From == r.Start || r.Info[v.From-1].Roles&lang.AnswerLead != 0 && !r.Info[v.From-1].Common)
		if alone && n == float64(int(n)) && n >= 1 && int(n) <= len(options) {
			return int(n) - 1, true
		}
	}
	for i := range r.Words {
		if n := r.Phrase(i, lang.Last); n > 0 && r.padded(syntax.Range{From: i, To: i + n}, nil) {
			return len(options) - 1, true
		}
	}
	chosen, most, tied := 0, 0, false
	for i, option := range options {
		words, shared := text.Words(option), 0
		echoes := slices.Clone(words)
		for w, word := range r.Words {
			if _, n := extract.SpokenSymbol(&r.Sentence, w); n > 0 || r.Info[w].Common {
				echoes = append(echoes, word)
			}
			if slices.Contains(words, word) {
				shared++
			}
		}
		if strings.EqualFold(strings.TrimSpace(a.in.Text), option) {
			return i, true
		}
		if !r.padded(syntax.Range{}, echoes) || shared < most {
			continue
		}
		chosen, most, tied = i, shared, shared == most
	}
	return chosen, most > 0 && !tied
}

// Recall makes a value that wasn't said in this sentence the value of a slot.
func (a *Analysis) Recall(slot *Slot, e entity.Entity, hint string) entity.Entity {
	e.Start, e.End, e.Metadata.ContextHint = -1, -1, hint
	a.check(&e, slot, false)
	return e
}

// Repeat is Recall for a request that is made anew: "in five minutes" is five
// minutes from now.
func (a *Analysis) Repeat(slot *Slot, e entity.Entity, hint string) entity.Entity {
	if was, ok := e.Normalized.(entity.Date); ok {
		// A correction may have given it a day that its words don't have.
		again := e
		if a.reread(&again, e.Value, a.finder.Locale) {
			if is, ok := again.Normalized.(entity.Date); ok && is.Start.After(was.Start) {
				e = again
			}
		}
	}
	return a.Recall(slot, e, hint)
}

// Chosen returns an ambiguous value with one of its choices in place.
func (a *Analysis) Chosen(slot *Slot, e entity.Entity, choice string) entity.Entity {
	e.Normalized, e.Metadata.Resolved, e.Metadata.ValidationError, e.Metadata.Choices = choice, true, "", nil
	a.check(&e, slot, true)
	return e
}
