package rewrite

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
)

// Beyond these, what follows the last correction is all that is read.
const (
	mostCorrections  = 4
	longestCorrected = 80 // words
)

// A marker is a phrase such as "no wait". A weak one, such as "no", often means something else.
type marker struct {
	syntax.Range
	weak bool
}

// Correction is the Step that applies self-corrections, from left to right:
// "wake me at 7, no, at 8".
func (w *Rewriter) Correction(r *Reading) *Round {
	var markers []marker
	for at := 0; ; {
		words, weak, ok := r.Correction(at)
		if !ok {
			break
		}
		if at = words.To; w.mayCorrect(r, marker{words, weak}) {
			markers = append(markers, marker{words, weak})
		}
	}
	if len(markers) == 0 {
		return nil
	}
	if len(markers) <= mostCorrections && len(r.Words) <= longestCorrected {
		c := &corrector{whole: r, markers: markers}
		return &Round{[]Hypothesis{r.with(r.Span(0, markers[0].From))}, func(read []*Reading) (*Reading, *Round) { return c.from(read[0]) }}
	}
	for _, m := range slices.Backward(markers) {
		if !m.weak {
			last := r.with(r.Span(m.To, len(r.Words)))
			last.Corrected = true
			return &Round{[]Hypothesis{last}, func(read []*Reading) (*Reading, *Round) { return read[0], nil }}
		}
	}
	return nil
}

// mayCorrect reports whether a marker isn't simply a part of the request.
func (w *Rewriter) mayCorrect(r *Reading, m marker) bool {
	in, confidence := r.Top()
	if r.Settled {
		// In free text, only a clear marker that is set off or has something after it counts.
		match := r.TopMatch()
		inside := inCapture(match, m.From) && !slices.ContainsFunc(match.Captures, func(c rules.Capture) bool { return c.From == m.From })
		return inside && !m.weak && (m.To < r.End || r.BreakBefore(m.From))
	}
	mayHaveValues := in != nil && len(in.Slots) > 0 || confidence < likely && len(w.Schema.Entities) > 0
	return !m.weak || m.To < r.End && (w.Schema.HasCommands || mayHaveValues)
}

// A corrector works through a sentence's markers.
type corrector struct {
	whole   *Reading
	markers []marker // those that are left
	changed bool
}

// from goes on from the reading of all that stands before the next marker.
func (c *corrector) from(before *Reading) (*Reading, *Round) {
	if len(c.markers) == 0 {
		if !c.changed {
			return c.whole, nil
		}
		before.Corrected = true
		return before, nil
	}
	m, end := c.markers[0], len(c.whole.Words)
	if c.markers = c.markers[1:]; len(c.markers) > 0 {
		end = c.markers[0].From
	}
	fix := c.whole.with(c.whole.Span(m.To, end))
	unchanged := before.with(syntax.AppendSpan(slices.Clone(before.Tokens), c.whole.Span(m.From, end)))
	goOn := func(repaired *Reading) (*Reading, *Round) {
		if repaired == nil { // the marker corrected nothing after all
			return before, &Round{[]Hypothesis{unchanged}, func(read []*Reading) (*Reading, *Round) { return c.from(read[0]) }}
		}
		c.changed = true
		return c.from(repaired)
	}
	return before, &Round{[]Hypothesis{fix}, func(read []*Reading) (*Reading, *Round) {
		r := repair{before: before, fix: read[0], weak: m.weak}
		if repaired, done := r.inPlace(); done {
			return goOn(repaired)
		}
		return before, &Round{r.splices(), func(read []*Reading) (*Reading, *Round) { return goOn(r.choose(read)) }}
	}}
}

// A repair is the words after one marker, and the reading of those before it.
type repair struct {
	before, fix *Reading
	weak        bool
	kinds       []splice // by hypothesis
}

// A splice is a way in which the words of a repair replace earlier ones.
type splice uint8

const (
	fromRepeatedWord splice = iota // "to the hall, I mean to the porch"
	oneWord                        // "turn on the fan, I mean off"
	fromFreeText                   // "note buy milk, I mean sell eggs"
)

// inPlace applies a repair that takes the request back, or gives one of its slots
// another value. If that is not all that it does, done is false.
func (r *repair) inPlace() (repaired *Reading, done bool) {
	before, fix := r.before, r.fix
	in, confidence := before.Top()
	const refusal, padding = lang.Postponement | lang.Negator | lang.No | lang.Cancel, lang.Closing | lang.Afterthought | lang.Social
	switch {
	case len(fix.Words) == 0 && !isCommand(in):
		return nil, true
	case len(fix.Words) == 0 || fix.Lexicon.Consists(fix.Words, refusal, padding):
		if in == nil {
			return nil, true
		}
		before.Negated = true
		return before, true
	case len(before.Words) == 0:
		return fix, true
	case confidence >= likely && !fix.MayNegate():
		if c, ok := r.newValue(); ok {
			before.Corrections = append(slices.Clone(before.Corrections), c)
			return before, true
		}
	}
	return nil, false
}

// newValue returns the value that is all that the repair says. Of two slots of
// its kind it is for the one after the same words, and else for the later.
func (r *repair) newValue() (c slots.Correction, ok bool) {
	before, fix, mostShared := r.before, r.fix, 0
	for _, s := range before.Spans {
		v := fix.Sole(s.Slot.Kind, before.Words)
		if v == nil && s.Slot.Kind == extract.Date {
			v = fix.AsValue(extract.Date)
		}
		if v == nil {
			continue
		}
		shared := 0
		for shared < min(v.From, s.From) && fix.Words[v.From-1-shared] == before.Words[s.From-1-shared] {
			shared++
		}
		if shared >= mostShared {
			c, ok, mostShared = slots.Correction{Slot: s.Slot, Sentence: &fix.Sentence, Value: *v}, true, shared
		}
	}
	return c, ok
}

// splices returns the places at which the repair may start over, the likeliest first.
func (r *repair) splices() (hypotheses []Hypothesis) {
	const mostWords = 12
	before, fix := r.before, r.fix
	cut := func(kind splice, at int) {
		h := before.with(syntax.AppendSpan(slices.Clone(before.Span(0, at)), fix.Span(0, len(fix.Words))))
		h.Retracted = append(slices.Clone(h.Retracted), syntax.Range{From: before.Token(at).Start, To: fix.Token(0).Start})
		h.Corrections = nil
		hypotheses, r.kinds = append(hypotheses, h), append(r.kinds, kind)
	}
	for at, word := range slices.Backward(before.Words) {
		if word == fix.Words[0] || word == fix.Words[fix.Start] {
			cut(fromRepeatedWord, at)
			break
		}
	}
	for at := min(before.End, mostWords) - 1; before.Settled && fix.End-fix.Start == 1 && at >= before.Start; at-- {
		w := before.Info[at]
		if unlike := w.Common && !fix.Info[fix.Start].Common && w.Roles&lang.AnswerLead == 0; !unlike && !inCapture(before.TopMatch(), at) {
			h := before.with(slices.Clone(before.Tokens))
			h.Tokens[w.Token].Text = fix.Words[fix.Start]
			hypotheses, r.kinds = append(hypotheses, h), append(r.kinds, oneWord)
		}
	}
	if last := len(before.Spans) - 1; last >= 0 && before.Spans[last].To >= before.End && before.Spans[last].From > 0 {
		cut(fromFreeText, before.Spans[last].From)
	}
	return hypotheses
}

// choose returns the repaired reading, or nil if the repair replaces nothing.
func (r *repair) choose(splices []*Reading) *Reading {
	in, _ := r.before.Top()
	var ofFreeText *Reading
	for i, s := range splices {
		other, confidence := s.Top()
		switch r.kinds[i] {
		case fromRepeatedWord:
			if s.Settled || !r.weak && confidence >= likely {
				return s
			}
		case oneWord:
			if s.Settled && other != in && len(s.Typos) == len(r.before.Typos) && s.AsSpecificAs(&r.before.Evidence) {
				return s
			}
		case fromFreeText:
			if other == in && confidence >= likely {
				ofFreeText = s
			}
		}
	}
	switch alone := r.fix; {
	case r.weak && r.before.Stance.Mood == syntax.About: // "how does it actually lock the door"
		return nil
	case alone.Settled || !r.weak && alone.Confidence() >= sure:
		return alone
	case r.weak:
		return nil
	case ofFreeText != nil:
		return ofFreeText
	case alone.Confidence() < likely && !isCommand(in):
		return nil
	default:
		return alone
	}
}
