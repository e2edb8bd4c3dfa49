package slots

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/values"
)

// joinNumbers keeps a slot from taking one of several numbers that belong
// together: "eight two six" is one number, and "18 to 22" is none.
func (p *placing) joinNumbers() {
	for i := 0; i < len(p.spans); i++ {
		s := p.spans[i]
		if s.Slot.Kind != extract.Number || s.Slot.Repeats || s.Apart.Len() > 0 {
			continue
		}
		run := p.numberRun(s)
		if run == s.Range {
			continue
		}
		// "Twelve fifty" may be a price or a code.
		severalDigits := func(part extract.Value) bool {
			n, _ := part.Normalized.(float64)
			return part.Kind == extract.Number && run.From <= part.From && part.To <= run.To && n > 9
		}
		v, ok := p.Read(extract.Number, run)
		if !ok || slices.ContainsFunc(p.Found, severalDigits) {
			v = extract.Over(&p.Sentence.Sentence, extract.Number, run.From, run.To)
			v.Confidence, v.Problem = s.Value.Confidence, values.ProblemNumbers
		}
		p.spans[i].Range, p.spans[i].Value = run, &v
		rest := slices.DeleteFunc(p.spans[i+1:], func(o Span) bool { return o.Overlaps(run) })
		p.spans = p.spans[:i+1+len(rest)]
	}
}

// numberRun returns a span's words with the numbers next to them that no other slot has.
func (p *placing) numberRun(s Span) syntax.Range {
	const longestRun = 12 // words
	run := s.Range
	follows := func(left, right syntax.Range) bool {
		return left.To == right.From && !p.BreakBefore(right.From) || p.JoinedBy(lang.Through, left, right)
	}
	for grown := true; grown && run.Len() < longestRun; {
		grown = false
		for i := range p.Found {
			v := &p.Found[i]
			at := values.Words(v)
			if v.Kind != extract.Number || v.Strength != extract.Clear || !follows(run, at) && !follows(at, run) {
				continue
			}
			pronoun := p.Info[v.From].Roles&lang.AnswerLead != 0 && run == s.Range && v.To == p.End // "the 20 one"
			if !pronoun && p.fitnessOf(s.Slot, v) != unfit && !slices.ContainsFunc(p.spans, func(o Span) bool { return o.Slot != s.Slot && o.Overlaps(at) }) {
				run, grown = syntax.Range{From: min(run.From, at.From), To: max(run.To, at.To)}, true
			}
		}
	}
	return run
}
