package account

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/usage"
)

// mostRuns bounds the runs of one reading. The last one takes the rest of the sentence.
const mostRuns = 8

// runs groups the left-over words, each run with the function words inside it and
// the preposition before it: "at sunset".
func (a *Accountant) runs() (runs []Run) {
	if at := a.Condition(); at >= 0 && a.ListAt(list.Function, at) <= 1 && !a.examples.Conditional && (a.parts[at] == function || a.parts[at] == wording && !a.spelt()) {
		a.parts[at] = leftOver
	}
	if slices.Contains(a.parts, leftOver) {
		a.noteValues()
	}
	for i := 0; i < len(a.parts); i++ {
		if a.parts[i] != leftOver {
			continue
		}
		run := Run{Range: syntax.Range{From: i, To: i + 1}, Reason: frame.ReasonWords}
		for k := i; k < len(a.parts) && (k == i || !a.BreakBefore(k)); k++ {
			if a.parts[k] == leftOver {
				run.To, run.Reason = k+1, graver(run.Reason, a.reason(k))
			} else if run.Reason == frame.ReasonCondition && k < a.End && !a.beginsRequest(run, k) {
				run.To = k + 1
			} else if a.Joined(k) { // the rest of "routes.go"
				run.To = k + 1
			} else if a.parts[k] != function {
				break
			}
		}
		if len(runs) == mostRuns-1 {
			run.To = len(a.parts)
		}
		const mostLeading = 2
		for run.Reason != frame.ReasonWords && run.From > max(a.Start, i-mostLeading) && a.parts[run.From-1] == function && !a.BreakBefore(run.From) {
			run.From--
		}
		runs, i = append(runs, run), run.To-1
	}
	return runs
}

// spelt reports whether a rule covers the sentence.
func (a *Accountant) spelt() bool { return a.Match != nil && a.Match.Whole }

// beginsRequest reports whether a condition that opens the sentence, with no comma after it, ends before word i.
func (a *Accountant) beginsRequest(condition Run, i int) bool {
	for k := i + 1; k < a.End; k++ {
		if a.BreakBefore(k) {
			return false
		}
	}
	return condition.From <= a.Start && a.parts[i] != function
}

// gravity orders the reasons: a run with words of several has the last of them.
var gravity = [...]string{frame.ReasonWords, frame.ReasonValue, frame.ReasonTime, frame.ReasonCondition}

func graver(x, y string) string {
	return gravity[max(slices.Index(gravity[:], x), slices.Index(gravity[:], y))]
}

// limits returns the reason for a word that is a condition or a time by itself, or "".
func (a *Accountant) limits(i int) string {
	switch {
	case a.Phrase(i, lang.Condition|lang.Sequel) > 0, a.ListAt(list.ConditionWord, i) > 0, a.Phrase(i, lang.Exception) > 0 && a.Condition() == i:
		return frame.ReasonCondition
	case a.Phrase(i, lang.Later) > 0, a.ListAt(list.TimeWord, i) > 0:
		return frame.ReasonTime
	}
	return ""
}

// reason says why a left-over word could change the deed.
func (a *Accountant) reason(i int) string {
	if a.inBound(i) {
		return frame.ReasonTime
	}
	if reason := a.limits(i); reason != "" {
		return reason
	}
	return a.byValue[i]
}

// noteValues finds for each word the reason that it has as a part of a time or another value.
func (a *Accountant) noteValues() {
	a.byValue = a.byValue[:0]
	for range a.Words {
		a.byValue = append(a.byValue, frame.ReasonWords)
	}
	times := extract.KindOf(extract.Date) | extract.KindOf(extract.Duration) | extract.KindOf(extract.Recurrence)
	for v := range a.FoundOr(times | extract.KindOf(extract.Number)) {
		for i := v.From; i < v.To && v.Strength == extract.Clear; i++ {
			if times.Has(v.Kind) {
				a.byValue[i] = frame.ReasonTime
			} else if v.Kind != extract.Number || a.Info[i].Roles&lang.AnswerLead == 0 { // not the "one" of "the red one"
				a.byValue[i] = graver(a.byValue[i], frame.ReasonValue)
			}
		}
	}
}

// misplaced returns the values that the words beside them give another role or unit
// than the examples do: "by 5" is not "to 5", nor is "5%" five dollars.
func (a *Accountant) misplaced() (runs []Run) {
	for _, s := range a.Spans {
		if s.Value != nil && s.Value.Problem != "" {
			continue // it is asked for anyway
		}
		if a.hasOtherUnit(s) {
			runs = append(runs, Run{s.Range, frame.ReasonValue})
		} else if words, ok := a.repetition(s); ok {
			runs = append(runs, Run{words, frame.ReasonTime})
		} else if marker, ok := a.otherRole(s); ok {
			runs = append(runs, Run{syntax.Range{From: marker.From, To: s.To}, frame.ReasonRole})
		} else if end := max(a.doerEnd(s), a.additionEnd(s)); end > 0 {
			runs = append(runs, Run{syntax.Range{From: s.From, To: end}, frame.ReasonRole})
		}
	}
	return runs
}

// doerEnd returns where the words end that make a value the doer, as in "get Bob to pay me", or 0.
func (a *Accountant) doerEnd(s slots.Span) int {
	verb := s.To + a.ListAt(list.Auxiliary, s.To)
	if !s.Slot.IsCustom() || a.spelt() || verb >= a.End || a.parts[verb] == value || a.parts[verb] == freeText || a.BreakBefore(s.To) {
		return 0
	}
	word := a.Words[verb]
	isVerb := a.Is(list.Verb, verb) || a.Lexicon.List(list.Verb).Has(a.stems[verb]) || a.Is(list.LightVerb, verb) && !a.Lexicon.Particle(word)
	subject := s.From == a.Start && !a.examples.Slots[s.Slot.Index].Opens
	caused := verb > s.To || a.ListAt(list.LightVerb, s.From-1) > 0 // "have Bob call me"
	if isVerb && (subject || caused && a.examples.Verbs[a.stems[verb]] && a.ListAt(list.Verb, verb) > 0) {
		return verb + 1
	}
	return 0
}

// additionEnd returns where the words end that add an amount to a thing which the examples only set: "put 5 minutes to the timer", or 0.
func (a *Accountant) additionEnd(s slots.Span) int {
	noun := s.To + a.ListAt(list.RoleTo, s.To)
	if extract.KindOf(s.Slot.Kind).Numeric() == 0 || noun == s.To || a.spelt() || a.ListAt(list.Article, noun) == 0 {
		return 0
	}
	if noun++; noun < a.End && a.parts[noun] == wording && len(a.examples.Goals) == 0 && a.examples.Slots[s.Slot.Index].Before != nil {
		return noun + 1
	}
	return 0
}

func (a *Accountant) otherRole(s slots.Span) (marker syntax.Range, ok bool) {
	role, marker := usage.RoleOf(&a.Sentence.Sentence, s.From)
	usual := a.examples.Slots[s.Slot.Index].Roles
	if role == usage.Plain || usual == 0 || usual&role != 0 || a.spelt() && a.Match.Exhaustive || a.Spans.Overlap(marker) {
		return marker, false
	}
	switch role {
	case usage.Goal: // "pay Bob" is "pay to Bob"
		changes := marker.Len() > 1 || s.Apart.Len() > 0 // "down to 2"
		return marker, usual&(usage.Change|usage.Source) != 0 || changes && s.Slot.Kind == extract.Number
	case usage.Change: // "by Friday", "by card"
		return marker, extract.KindOf(s.Slot.Kind).Numeric() != 0
	}
	return marker, true
}
