package engine

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/syntax"
)

// isWait reports whether a number begins a duration, as in "give me 2 seconds",
// whose unit is not the slot's.
func (a *Analysis) isWait(r *reading, in *Intent, slot *Slot, v *extract.Value) bool {
	if v.To >= len(r.Words) {
		return false
	}
	_, timed := a.finder.Read(&r.Sentence, extract.Duration, v.From, v.To+1)
	return timed && !slices.ContainsFunc(append(a.Nearest(in, 5), slot.Name, slot.Prompt), func(s string) bool {
		return strings.Contains(strings.ToLower(s), learn.Stem(r.Words[v.To]))
	})
}

// joinNumbers keeps a slot from taking one of several numbers that belong
// together: "eight two six" is one number, and "18 to 22" is none.
func (a *Analysis) joinNumbers(r *reading, list spans) spans {
	const longestRun = 12 // words
	for i := 0; i < len(list); i++ {
		s := list[i]
		if s.slot.Kind != extract.Number || s.slot.repeats {
			continue
		}
		run := s.Range
		follows := func(left, right syntax.Range) bool {
			return left.To == right.From && !r.BreakBefore(right.From) || r.joinedBy(lang.Through, left, right)
		}
		for grown := true; grown && run.To-run.From < longestRun; {
			grown = false
			for _, v := range r.values {
				at := syntax.Range{From: v.From, To: v.To}
				if v.Kind != extract.Number || v.Strength != extract.Clear || !follows(run, at) && !follows(at, run) || r.Info[v.From].Roles&lang.AnswerLead != 0 && run == s.Range && v.To == r.End ||
					slices.ContainsFunc(list, func(o span) bool { return o.slot != s.slot && o.From < at.To && at.From < o.To }) {
					continue
				}
				run, grown = syntax.Range{From: min(run.From, at.From), To: max(run.To, at.To)}, true
			}
		}
		if run == s.Range {
			continue
		}
		v, ok := a.finder.Read(&r.Sentence, extract.Number, run.From, run.To)
		// "Twelve fifty" may be a price or a code.
		if !ok || slices.ContainsFunc(r.values, func(part extract.Value) bool {
			n, _ := part.Normalized.(float64)
			return part.Kind == extract.Number && run.From <= part.From && part.To <= run.To && n > 9
		}) {
			v = extract.Over(&r.Sentence, extract.Number, run.From, run.To)
			v.Confidence, v.Problem = s.value.Confidence, "these are several numbers, and the request takes one"
		}
		list[i].Range, list[i].value = run, &v
		rest := slices.DeleteFunc(list[i+1:], func(o span) bool { return o.From < run.To && run.From < o.To })
		list = list[:i+1+len(rest)]
	}
	return list
}
