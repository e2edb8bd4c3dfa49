package engine

import (
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// Beyond these, what follows the last correction is all that is read.
const (
	mostCorrections  = 4
	longestCorrected = 80 // words
)

// understand returns the best reading of tokens, with self-corrections applied
// from left to right.
func (a *Analysis) understand(tokens []text.Token) *reading {
	whole := a.interpret(tokens)
	first := a.readings[0]
	var markers []marker
	for at := 0; ; {
		words, weak, ok := first.Correction(at)
		if !ok {
			break
		}
		if at = words.To; a.mayCorrect(first, words, weak) {
			markers = append(markers, marker{words, weak})
		}
	}
	if len(markers) == 0 {
		return whole
	}
	if len(markers) > mostCorrections || len(first.Words) > longestCorrected {
		for _, m := range slices.Backward(markers) {
			if !m.weak {
				r := a.interpret(first.Span(m.To, len(first.Words)))
				r.corrected = true
				return r
			}
		}
		return whole
	}
	said := slices.Clone(first.Span(0, markers[0].From))
	r := a.interpret(said)
	changed := false
	for i, m := range markers {
		end := len(first.Words)
		if i+1 < len(markers) {
			end = markers[i+1].From
		}
		fixed := a.repair(r, first.Span(m.To, end), m.weak)
		if fixed == nil { // it corrected nothing after all
			said = appendSpan(said, first.Span(m.From, end))
			fixed = a.interpret(said)
		} else {
			fixed.corrected, changed = true, true
			said = slices.Clone(fixed.Tokens)
		}
		r = fixed
	}
	if !changed {
		return whole
	}
	r.corrected, r.hesitated = true, first.Hesitated
	return r
}

type marker struct {
	syntax.Range
	weak bool
}

// mayCorrect reports whether a marker isn't simply a part of the request.
func (a *Analysis) mayCorrect(r *reading, words syntax.Range, weak bool) bool {
	in, confidence := r.top()
	if len(r.scores) > 0 && r.settled {
		m := r.scores[0].match
		// In free text, only a clear marker with something after it counts.
		return m != nil && inCapture(m.Captures, words.From) && !weak && (words.To < r.End || r.BreakBefore(words.From)) &&
			!slices.ContainsFunc(m.Captures, func(c rules.Capture) bool { return c.From == words.From })
	}
	return !weak || words.To < r.End && (a.engine.acts || in != nil && len(in.Slots) > 0 || confidence < likely && len(a.engine.entities) > 0)
}

// repair returns the reading of what was said before a marker once the words
// after it have replaced a part, or nil if they replace nothing.
func (a *Analysis) repair(before *reading, after []text.Token, weak bool) *reading {
	in, confidence := before.top()
	fix := a.prepare(after)
	if len(fix.Words) == 0 || fix.Lexicon.Consists(fix.Words, lang.Postponement|lang.Negator|lang.No|lang.Cancel, lang.Closing|lang.Afterthought|lang.Social) {
		if in == nil || !in.Acts() && len(fix.Words) == 0 {
			return nil
		}
		before.negated = true
		return before
	}
	if in != nil && confidence >= likely && !fix.MayNegate() {
		if value, ok := a.replacement(before, in, fix); ok {
			before.replaced = slices.DeleteFunc(before.replaced, func(e entity.Entity) bool { return e.Slot == value.Slot })
			before.replaced = append(before.replaced, value)
			return before
		}
	}
	if a.used >= mostReadings || len(before.Words) == 0 {
		return a.interpret(after)
	}
	if r := a.splice(before, fix, weak); r != nil {
		r.negated, r.refused = r.negated || before.negated, r.refused || before.refused
		return r
	}
	alone := a.interpret(after)
	if alone.settled || !weak && alone.confidence() >= sure {
		return alone
	}
	if weak {
		return nil
	}
	// The words may replace the free text that the request ended in.
	if in != nil {
		if spans := a.spans(before, in); len(spans) > 0 && spans[len(spans)-1].To >= before.End && spans[len(spans)-1].From > 0 {
			if r := a.cut(before, spans[len(spans)-1].From, fix); r.confidence() >= likely && r.scores[0].Intent == in {
				r.negated, r.refused = r.negated || before.negated, r.refused || before.refused
				return r
			}
		}
	}
	if alone.confidence() < likely && (in == nil || !in.Acts()) {
		return nil
	}
	return alone
}

// cut reads the words before one index, followed by the correction.
func (a *Analysis) cut(before *reading, at int, fix *reading) *reading {
	r := a.interpret(appendSpan(slices.Clone(before.Span(0, at)), fix.Span(0, len(fix.Words))))
	r.cuts = append(slices.Clone(before.cuts), syntax.Range{From: before.Token(at).Start, To: fix.Token(0).Start})
	return r
}

// splice finds the place at which a correction starts over.
func (a *Analysis) splice(before, fix *reading, weak bool) *reading {
	// It repeats a word: "to the hall, I mean to the porch".
	for at := len(before.Words) - 1; at >= 0; at-- {
		if before.Words[at] != fix.Words[0] && before.Words[at] != fix.Words[fix.Start] {
			continue
		}
		if r := a.cut(before, at, fix); r.settled || !weak && r.confidence() >= likely {
			return r
		}
		break
	}
	if !before.settled {
		return nil
	}
	const mostWords = 12
	m := before.scores[0].match
	// It is one word in place of another: "turn on the fan, I mean off".
	for at := min(before.End, mostWords) - 1; at >= before.Start && fix.End-fix.Start == 1; at-- {
		if m == nil || inCapture(m.Captures, at) || before.Info[at].Common && !fix.Info[fix.Start].Common && before.Info[at].Roles&lang.AnswerLead == 0 {
			continue
		}
		tokens := slices.Clone(before.Tokens)
		tokens[before.Info[at].Token].Text = fix.Words[fix.Start]
		if r := a.read(tokens); r.settled && r.scores[0].Intent != before.scores[0].Intent && r.scores[0].match.Specificity > m.Specificity-0.05 {
			r.replaced = before.replaced
			return r
		}
	}
	return nil
}
