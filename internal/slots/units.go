package slots

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/values"
)

// A fitness says how well a value suits a slot. Lower is better.
type fitness int

const (
	usual   fitness = iota // its unit is one that the slot's examples have
	plain                  // it has no unit
	strange                // it may be no number at all, or has another unit, which the request must explain
	unfit                  // it counts something else
)

// fitnessOf judges a value by what stands around it.
func (p *placing) fitnessOf(slot *schema.Slot, v *extract.Value) fitness {
	switch {
	case p.usage == nil || v.Origin > 0:
	case v.Code && !p.expectsCode(slot, v), v.Price && p.countsCents():
		return unfit
	case v.Price:
		return usual
	case v.Kind == extract.Number:
		return p.fitnessOfNumber(slot, v)
	}
	return plain
}

// expectsCode reports whether a small word stands where only a listed code would: "shops in ok".
func (p *placing) expectsCode(slot *schema.Slot, v *extract.Value) bool {
	return p.followsItsWord(slot, v.From) && (v.To >= p.End || p.BreakBefore(v.To))
}

func (p *placing) fitnessOfNumber(slot *schema.Slot, n *extract.Value) fitness {
	unit, whole := p.UnitOf(n)
	if whole == nil && p.isRatherADate(slot, n) {
		return unfit
	}
	if whole == nil && n.Guessed() {
		return strange
	}
	if whole == nil {
		return plain
	}
	seen := p.usage.Slots[slot.Index]
	next := p.Stem(min(n.To, len(p.Words)-1))
	if slices.Contains(seen.Units, unit) || n.To < len(p.Words) && next == p.Lexicon.Stem(slot.Name) {
		return usual
	}
	// "A 12 inch pizza" and "the second pizza" are one pizza each.
	describes := whole.To < p.End && !p.Info[whole.To].Common && !p.BreakBefore(whole.To) && len(p.At(whole.To)) == 0 || p.namesThing(whole.To)
	switch unit.Kind {
	case extract.Date:
		return unfit
	case extract.Ordinal:
		// "The third song" is "song 3".
		if describes && !slices.Contains(seen.Labels, next) {
			return unfit
		}
	case extract.Money, extract.Percent:
		// "Order 2% milk" is not two of them.
		if describes && seen.Counts {
			return unfit
		}
	case extract.Measure, extract.Duration:
		otherUnit := slices.ContainsFunc(seen.Units, func(u values.Unit) bool { return u.Kind == extract.Measure || u.Kind == extract.Duration })
		if !isDegrees(unit) && (describes || otherUnit) {
			return unfit
		}
	}
	return strange
}

// isRatherADate reports whether a number is also a date that the intent could take,
// as the 8 of "at 8" is, and the slot's own numbers stand after other words.
func (p *placing) isRatherADate(slot *schema.Slot, n *extract.Value) bool {
	isDate := func(v extract.Value) bool { return v.Kind == extract.Date && v.To == n.To }
	elsewhere := len(p.usage.Slots[slot.Index].Before) > 0 && !p.followsItsWord(slot, n.From)
	return elsewhere && p.intent.Takes(extract.Date) && slices.ContainsFunc(p.At(n.From), isDate)
}

// namesThing reports whether a listed value starts at a word.
func (p *placing) namesThing(word int) bool {
	return word < p.End && !p.BreakBefore(word) && slices.ContainsFunc(p.At(word), func(v extract.Value) bool { return extract.KindOf(v.Kind) == 0 })
}

// isDegrees reports whether a unit is one that people say or leave out as they please.
func isDegrees(u values.Unit) bool {
	return u.Name == "degree" || u.Name == "celsius" || u.Name == "fahrenheit"
}
