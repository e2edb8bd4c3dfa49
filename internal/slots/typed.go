package slots

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// valueIn returns the value of a slot's kind that a span points at, or nil.
func (p *placing) valueIn(s Span) *extract.Value {
	var best *extract.Value
	tagged, refused := s.Tagged > 0, false
	for i := range p.Found {
		v := &p.Found[i]
		if v.Kind != s.Slot.Kind || !s.Overlaps(values.Words(v)) {
			continue
		}
		if tagged && p.fitnessOf(s.Slot, v) == unfit {
			refused = true
		} else if best == nil || outranks(v, best) {
			best = v
		}
	}
	switch {
	case best != nil || refused || tagged && s.Tagged < likelyTag:
		return best
	case s.Slot.IsCustom():
		return p.Unlisted(s.Slot.Kind, s.Range)
	case tagged && s.Slot.Kind == extract.File: // the tagger's guess at a file would be any noun
		return nil
	}
	rival := func(o extract.Value) bool {
		return o.Strength == extract.Clear && (o.Kind == s.Slot.Kind || s.Overlaps(values.Words(&o)))
	}
	if v, ok := p.Read(s.Slot.Kind, s.Range); ok && (!tagged || !slices.ContainsFunc(p.Found, rival)) {
		return &v
	}
	return nil
}

func outranks(v, other *extract.Value) bool {
	if v.Strength != other.Strength {
		return v.Strength < other.Strength
	}
	return v.To-v.From > other.To-other.From
}

// byType gives a slot the values of its kind that nothing has taken.
func (p *placing) byType(slot *schema.Slot, strength extract.Strength) {
	if slot.Kind == "" || p.spans.Fill(slot) && !slot.Repeats {
		return
	}
	var byFitness [unfit + 1][]*extract.Value
	for i, seen := 0, 0; i < len(p.Found) && seen < mostSpans; i++ {
		v := &p.Found[i]
		if v.Kind != slot.Kind || v.Strength != strength || partOfAnother(p.Sentence, v, p.intent) && !p.isCountInCents(v) || p.rulesOut(slot, values.Words(v)) {
			continue
		}
		if strength == extract.Clear || p.worthTheDoubt(slot, v) {
			f := p.fitnessOf(slot, v)
			byFitness[f], seen = append(byFitness[f], v), seen+1
		}
	}
	for _, v := range slices.Concat(byFitness[:unfit]...) {
		at := values.Words(v)
		if p.makeRoom(at); len(p.spans) == mostSpans || p.add(Span{Slot: slot, Range: at, Value: v}) && !slot.Repeats {
			return
		}
	}
}

// isCountInCents reports whether v is the 80 of "80 cents" to an intent that counts cents.
func (p *placing) isCountInCents(v *extract.Value) bool {
	return v.Kind == extract.Number && p.countsCents() && slices.ContainsFunc(around(p.Found, values.Words(v)), func(o *extract.Value) bool { return o.Price })
}

// worthTheDoubt reports whether there is a reason to take a weak value: the slot
// can't do without, it has several words, or it stands where the examples' do.
func (p *placing) worthTheDoubt(slot *schema.Slot, v *extract.Value) bool {
	if v.Kind != extract.Line {
		return v.Resolved && (slot.Required || v.To-v.From > 1 || p.followsItsWord(slot, v.From) && (v.Code || values.IsNumber(v.Kind)))
	}
	pronoun := p.Info[max(v.From-1, 0)].Common && p.Token(v.From).Kind != text.Digits // "that one"
	return v.Resolved && slot.Required && !pronoun
}

// partOfAnother reports whether a longer value that the intent could take
// includes v, as "lamp 2" does a number.
func partOfAnother(s *values.Sentence, v *extract.Value, in *schema.Intent) bool {
	const longestValue = 12
	for from := max(0, v.From-longestValue); from <= v.From; from++ {
		for _, o := range s.At(from) {
			if o.To >= v.To && o.To-o.From > v.To-v.From && o.Strength == extract.Clear && in.Takes(o.Kind) {
				return true
			}
		}
	}
	return false
}

// makeRoom shortens tagged free text that begins or ends with a typed value.
func (p *placing) makeRoom(value syntax.Range) {
	for i := range p.spans {
		s := &p.spans[i]
		if s.Value != nil || s.Tagged == 0 || !s.Overlaps(value) {
			continue
		}
		if value.To >= s.To && value.From > s.From {
			for s.To = value.From; s.Len() > 1 && p.Info[s.To-1].Roles&lang.AnswerLead != 0; {
				s.To--
			}
		} else if value.From <= s.From+1 && value.To < s.To {
			for s.From = value.To; s.Len() > 1 && p.Info[s.From].Roles&lang.AnswerLead != 0; {
				s.From++
			}
		}
	}
}

// byConjunction gives a slot the values that are listed with its own, as in "the
// hall and the porch". The start of a range is no value to act on.
func (p *placing) byConjunction() {
	for i := 0; i < len(p.spans) && len(p.spans) < mostSpans; i++ {
		s := p.spans[i]
		if s.Value == nil {
			continue
		}
		for k := range p.Found {
			v := &p.Found[k]
			at := values.Words(v)
			if v.Kind != s.Slot.Kind || v.Strength != extract.Clear && v.Kind != extract.Line || p.spans.Overlap(at) {
				continue
			}
			switch {
			case Listed(&p.Sentence.Sentence, s.Range, at) || Listed(&p.Sentence.Sentence, at, s.Range) && !p.BreakBefore(s.From) || v.From == s.To+p.ListAt(list.Alternative, s.To) && v.From > s.To:
				p.spans = append(p.spans, Span{Slot: s.Slot, Range: at, Value: v})
			case v.Kind == extract.Line && (p.JoinedBy(lang.Through, s.Range, at) || v.From == s.To && p.Joined(v.From)):
				ranged := *s.Value
				ranged.End, ranged.Normalized, ranged.Resolved, ranged.Problem = v.End, nil, false, "this is a range, and the request takes one line"
				p.spans[i].Value = &ranged
			}
		}
	}
}

// beforeTime cuts a name that no list has before a time: "call Tomas tomorrow", "call Tomas at 5pm".
func (p *placing) beforeTime(name syntax.Range) syntax.Range {
	if name.Len() == 1 {
		return name
	}
	times := slices.Collect(p.Quantities(extract.KindOf(extract.Date) | extract.KindOf(extract.Duration)))
	for i := name.From + 1; i < name.To; i++ {
		isTime := slices.ContainsFunc(times, func(v *extract.Value) bool { return v.From == i && v.Strength == extract.Clear })
		isSurname := p.Capitalised(i) && p.ListAt(list.Function, i-1) == 0 // "Ann May"
		if !isSurname && (isTime || p.ListAt(list.TimeWord, i) > 0) {
			for i > name.From+1 && p.ListAt(list.Function, i-1) > 0 {
				i--
			}
			return syntax.Range{From: name.From, To: i}
		}
	}
	return name
}
