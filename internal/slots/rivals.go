package slots

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/values"
)

// settle lets the intent's slots choose among the rival readings of the words
// that they were given, and of the words around them.
func (p *placing) settle() {
	for i := 0; i < len(p.spans); i++ {
		switch s := p.spans[i]; {
		case s.Value == nil || s.Value.Origin > 0 || s.isRetyped():
		case s.Slot.IsCustom():
			p.takeLongerName(s)
		case s.Slot.Kind == extract.Number:
			p.takePrice(s)
		}
	}
	for _, slot := range p.intent.Slots {
		p.splitOffCount(slot)
		p.takeNewValue(slot)
		p.takeBound(slot)
	}
	p.joinDates()
	slices.SortFunc(p.spans, func(x, y Span) int { return x.From - y.From })
}

// replace gives a slot a value in place of the spans inside it. It does nothing
// if a span that may not go has some of its words.
func (p *placing) replace(slot *schema.Slot, v *extract.Value, mayGo func(Span) bool) bool {
	at := values.Words(v)
	stays := func(s Span) bool {
		return s.Overlaps(at) && (s.Value == nil || s.isRetyped() || s.To > at.To || !mayGo(s))
	}
	if slices.ContainsFunc(p.spans, stays) {
		return false
	}
	first := slices.IndexFunc(p.spans, func(s Span) bool { return s.Overlaps(at) })
	if first < 0 {
		p.spans = append(p.spans, Span{Slot: slot, Range: at, Value: v})
		return true
	}
	p.spans[first].Slot, p.spans[first].Range, p.spans[first].Value = slot, at, v
	rest := slices.DeleteFunc(p.spans[first+1:], func(s Span) bool { return s.Overlaps(at) })
	p.spans = p.spans[:first+1+len(rest)]
	return true
}

// around returns the values that hold all of some words, and more.
func around(found []extract.Value, words syntax.Range) (longer []*extract.Value) {
	for i := range found {
		if v := &found[i]; v.From <= words.From && words.To <= v.To && v.To-v.From > words.Len() {
			longer = append(longer, v)
		}
	}
	return longer
}

// takeLongerName prefers the listed "garden shed lamp" to a room and a lamp.
func (p *placing) takeLongerName(s Span) {
	for _, v := range around(p.Found, s.Range) {
		if v.Strength != extract.Clear || extract.KindOf(v.Kind) != 0 {
			continue
		}
		for _, slot := range p.intent.Slots {
			elsewhere := func(o Span) bool { return o.Slot == slot && !slot.Repeats && !o.Overlaps(values.Words(v)) }
			if slot.Kind == v.Kind && !slices.ContainsFunc(p.spans, elsewhere) && p.replace(slot, v, func(o Span) bool { return o.From >= v.From }) {
				return
			}
		}
	}
}

// takePrice gives a Number slot all of "7 dollars and 25 cents".
func (p *placing) takePrice(s Span) {
	for _, v := range around(p.Found, s.Range) {
		if v.Price && !p.countsCents() {
			p.replace(s.Slot, v, func(o Span) bool { return o.Slot == s.Slot })
		}
	}
}

// countsCents reports whether the intent has a slot whose examples are in cents, and never in whole money.
func (p *placing) countsCents() bool {
	return p.usage != nil && slices.ContainsFunc(p.intent.Slots, func(slot *schema.Slot) bool {
		units := p.usage.Slots[slot.Index].Units
		return slices.Contains(units, values.Cents) && !slices.Contains(units, values.Unit{Kind: extract.Money})
	})
}

// splitOffCount gives the 2 of "a table for 2 on June 3" to an empty slot whose numbers stand after "for".
func (p *placing) splitOffCount(slot *schema.Slot) {
	if slot.Kind != extract.Number || p.spans.Fill(slot) || !p.intent.Takes(extract.Date) {
		return
	}
	for i := range p.Found {
		count := &p.Found[i]
		if count.Kind != extract.Number || !p.followsItsWord(slot, count.From) {
			continue
		}
		day := p.DateAfter(count)
		if day == nil {
			continue
		}
		if k := slices.IndexFunc(p.spans, func(s Span) bool { return s.Slot.Kind == extract.Date && s.Contains(count.From) }); k >= 0 {
			p.spans[k].Range, p.spans[k].Value = values.Words(day), day
		}
		if p.add(Span{Slot: slot, Range: values.Words(count), Value: count}) {
			return
		}
	}
}

// followsItsWord reports whether a word stands after one that the slot's examples have before its values.
func (p *placing) followsItsWord(slot *schema.Slot, word int) bool {
	return word > 0 && slices.Contains(p.usage.Slots[slot.Index].Before, p.Words[word-1])
}

// takeBound gives "before 5pm" to a slot that takes a bound. Any other is left with just "5pm".
func (p *placing) takeBound(slot *schema.Slot) {
	if !slot.Bounds {
		return
	}
	bounds := p.Bounds()
	for i := range bounds {
		holds := func(s Span) bool { return s.Slot == slot && s.Overlaps(values.Words(&bounds[i])) }
		if !p.spans.Fill(slot) || slices.ContainsFunc(p.spans, holds) {
			p.replace(slot, &bounds[i], func(s Span) bool { return s.Slot == slot })
		}
	}
}

// takeNewValue gives the 60 of "from 20 to 60" to the only slot that could take either.
func (p *placing) takeNewValue(slot *schema.Slot) {
	another := func(o *schema.Slot) bool { return o != slot && o.Kind == slot.Kind }
	if !isAmount(slot.Kind) || slot.Repeats || slices.ContainsFunc(p.intent.Slots, another) {
		return
	}
	for i := range p.Found {
		is := &p.Found[i]
		if is.Kind != slot.Kind {
			continue
		}
		was, ok := p.oldValue(slot, is)
		change := syntax.Range{From: was.From, To: is.To}
		inside := func(s Span) bool { return s.Overlaps(change) }
		if ok && !slices.ContainsFunc(p.spans, func(s Span) bool { return inside(s) != (s.Slot == slot) }) {
			p.spans = append(slices.DeleteFunc(p.spans, inside), Span{Slot: slot, Range: values.Words(is), Value: is, Apart: was})
			return
		}
	}
}

// oldValue returns the "from 20" before the "to 60" of a value.
func (p *placing) oldValue(slot *schema.Slot, is *extract.Value) (syntax.Range, bool) {
	const longestValue, longestUnit = 8, 2 // words: "from twenty five per cent to"
	to := is.From - p.PhraseBefore(is.From, lang.Through)
	for from := to - 1; to < is.From && from >= max(0, to-longestValue); from-- {
		start := from + p.ListIn(list.RangeStart, from, to)
		if start == from || p.followsItsWord(slot, start) {
			continue
		}
		number, ok := p.numberAt(start, to)
		// "From 8 to 14" may be hours.
		_, hours := p.Read(extract.Date, syntax.Range{From: from, To: is.To})
		unit, _ := p.UnitOf(is)
		unclear := hours && is.Kind == extract.Number && (unit.Kind == "" || unit.Kind == extract.Date)
		return syntax.Range{From: from, To: to}, ok && to-number.To <= longestUnit && !unclear
	}
	return syntax.Range{}, false
}

// numberAt returns the longest number that starts at a word and ends before another.
func (p *placing) numberAt(from, end int) (syntax.Range, bool) {
	for to := end; to > from; to-- {
		if _, ok := p.Read(extract.Number, syntax.Range{From: from, To: to}); ok {
			return syntax.Range{From: from, To: to}, true
		}
	}
	return syntax.Range{}, false
}

func isAmount(kind string) bool {
	return kind == extract.Number || kind == extract.Money || kind == extract.Percent || kind == extract.Measure
}

// isRetyped reports whether a template reads a span's words as another type than its slot's.
func (s Span) isRetyped() bool { return s.Reader != nil && s.Reader != s.Slot }
