package account

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// markUnit marks the unit after a number, if the slot's examples have the same or
// the slot is named for it: "3 nights". A currency has to be the examples' own word.
func (a *Accountant) markUnit(s slots.Span) {
	if s.Slot.Kind != extract.Number || s.Value == nil || s.To == len(a.Words) || a.Info[s.To].Common {
		return
	}
	unit, whole := a.UnitOf(s.Value)
	usual := slices.Contains(a.examples.Slots[s.Slot.Index].Units, unit)
	switch {
	case whole != nil && usual && (unit.Kind != extract.Money || unit == values.Cents):
		a.mark(values.Words(whole), function)
	case a.Stem(s.To) == a.Lexicon.Stem(s.Slot.Name):
		a.mark(syntax.Range{From: s.To, To: s.To + 1}, function)
	}
}

// hasOtherUnit reports whether a number has a unit that the examples don't, in a sign
// or inside its own words. A unit in other words is left over.
func (a *Accountant) hasOtherUnit(s slots.Span) bool {
	seen := &a.examples.Slots[s.Slot.Index]
	if s.Slot.Kind != extract.Number || s.Value == nil || len(seen.Units) == 0 && !seen.Counts {
		return false
	}
	unit, whole := a.UnitOf(s.Value)
	if s.Value.Price {
		unit, whole = values.Unit{Kind: extract.Money}, s.Value
	}
	if whole == nil || unit.Kind == extract.Ordinal || !s.Value.Price && values.Words(whole) != values.Words(s.Value) {
		return false
	}
	if !slices.ContainsFunc(seen.Units, func(u values.Unit) bool { return u.Kind == unit.Kind }) {
		return true
	}
	return unit.Kind == extract.Money && a.hasOtherCurrency(whole)
}

// hasOtherCurrency reports whether the sign or the word beside a price's first number is none of the examples'.
func (a *Accountant) hasOtherCurrency(price *extract.Value) bool {
	thesaurus := a.Usage.Thesaurus(a.Lexicon)
	return slices.ContainsFunc(a.Tokens, func(t text.Token) bool {
		if t.Start < price.Start || t.End > price.End || t.Kind == text.Digits {
			return false
		}
		families := thesaurus.Families(t.Text)
		if t.Kind != text.Symbol {
			families = a.currencyFamilies(t)
		}
		return len(families) > 0 && !slices.ContainsFunc(families, func(name string) bool { return a.examples.Names[name] })
	})
}

// currencyFamilies returns a word's stem and families if it names a currency, and not its cents.
func (a *Accountant) currencyFamilies(t text.Token) []string {
	const count = 3
	said := "3 " + t.Text
	found := a.Reader.Finder.FindInTokens(nil, said, text.Tokenize(nil, said), extract.KindOf(extract.Money))
	if len(found) != 1 || found[0].Normalized.(extract.Price).Amount != count {
		return nil
	}
	stem := a.Lexicon.Stem(t.Text)
	return append([]string{stem}, a.Usage.Thesaurus(a.Lexicon).Families(stem)...)
}

// repetition returns the words of a date that say that it repeats, where none of them
// is left over to show it: "on Mondays".
func (a *Accountant) repetition(s slots.Span) (syntax.Range, bool) {
	if s.Slot.Kind != extract.Date {
		return syntax.Range{}, false
	}
	for v := range a.Quantities(extract.KindOf(extract.Recurrence)) {
		words := values.Words(v)
		silent := !slices.ContainsFunc(a.parts[v.From:v.To], func(p part) bool { return p != value && p != function && p != freeText })
		if silent && s.Overlaps(words) && !a.Info[v.From].Quoted {
			return words, true
		}
	}
	return syntax.Range{}, false
}

// inBound reports whether a word is the "before" of "before 5pm", or the like.
func (a *Accountant) inBound(i int) bool {
	return a.Intent.Takes(extract.Date) && slices.ContainsFunc(a.Bounds(), func(v extract.Value) bool { return values.Words(&v).Contains(i) })
}
