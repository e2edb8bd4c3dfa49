package values

import (
	"fmt"
	"slices"
	"time"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// A number is often a part of something else: a price, a size, a time. This file
// adds the rival readings of such words, and tells what a number belongs to.

// A Unit says what a number counts, as far as that changes its meaning.
type Unit struct {
	// Kind is that of the value which the number is a part of, and empty if it stands alone.
	Kind string
	// Name tells units of one Kind apart: "inch" from "gram", and cents from whole money.
	Name string
}

// Cents is the Unit of the 80 in "80 cents".
var Cents = Unit{extract.Money, "cent"}

// unitKinds are the kinds that can hold a number.
var unitKinds = extract.KindOf(extract.Money) | extract.KindOf(extract.Percent) | extract.KindOf(extract.Measure) |
	extract.KindOf(extract.Duration) | extract.KindOf(extract.Date)

// unitIn returns the Unit of a number among some values, and the value that gives it.
func unitIn(amounts []extract.Value, n *extract.Value) (Unit, *extract.Value) {
	count, _ := n.Normalized.(float64)
	for i := range amounts {
		v := &amounts[i]
		if v.Start > n.Start || v.End < n.End || v.End-v.Start == n.End-n.Start || v.Strength != extract.Clear {
			continue
		}
		switch amount := v.Normalized.(type) {
		case extract.Price:
			if count != 0 && amount.Amount < count && v.From == n.From {
				return Cents, v
			}
			return Unit{Kind: v.Kind}, v
		case extract.Size:
			return Unit{v.Kind, amount.Unit}, v
		case time.Duration:
			return Unit{v.Kind, fmt.Sprintf("%.3g", amount.Seconds()/count)}, v
		case extract.Period:
			if !v.Guessed() {
				return Unit{Kind: v.Kind}, v
			}
		case float64:
			if v.Kind == extract.Percent {
				return Unit{Kind: v.Kind}, v
			}
		}
	}
	if n.Ordinal {
		return Unit{Kind: extract.Ordinal}, n
	}
	return Unit{}, nil
}

// UnitOf returns what a number counts, and the value that it is a part of, or nil.
func (s *Sentence) UnitOf(n *extract.Value) (Unit, *extract.Value) {
	if !s.hasAmounts {
		s.hasAmounts = true
		for v := range s.FoundOr(unitKinds) {
			if unitKinds.Has(v.Kind) {
				s.amounts = append(s.amounts, *v)
			}
		}
		// "In 5 minutes" counts minutes before it is a date.
		isDate := func(v extract.Value) int { return int(extract.KindOf(v.Kind) & extract.KindOf(extract.Date)) }
		slices.SortStableFunc(s.amounts, func(a, b extract.Value) int { return isDate(a) - isDate(b) })
	}
	return unitIn(s.amounts, n)
}

// UnitAt returns the Unit that a number would have in place of some words, which
// in a template's sentence are no number.
func (s *Sentence) UnitAt(words syntax.Range) Unit {
	const count, digits = 3.0, "3"
	start, end := s.Token(words.From).Start, s.Token(words.To-1).End
	said := s.Raw[:start] + digits + s.Raw[end:]
	n := extract.Value{Start: start, End: start + len(digits), Normalized: count}
	if v, ok := s.Read(extract.Number, words); ok {
		n.Ordinal = v.Ordinal
	}
	amounts := s.Reader.Finder.FindInTokens(nil, said, text.Tokenize(nil, said), unitKinds)
	slices.Reverse(amounts) // a date last
	unit, _ := unitIn(amounts, &n)
	return unit
}

// Bounds returns the dates with a word such as "before". Found has only the dates themselves.
func (s *Sentence) Bounds() []extract.Value {
	if !s.hasBounds {
		s.bounds, s.hasBounds = s.Reader.Finder.FindBounds(s.bounds, &s.Sentence), true
	}
	return s.bounds
}

// HasBound reports whether a value is the time before or after a date.
func HasBound(v *extract.Value) bool {
	p, _ := v.Normalized.(extract.Period)
	return p.Bound != ""
}

// addRivals adds the other readings of the words that hold numbers.
func (s *Sentence) addRivals() {
	kinds, numbers := s.Reader.Schema.Kinds, s.numbers()
	if len(numbers) == 0 {
		return
	}
	if kinds.Has(extract.Number) {
		s.addPrices(numbers)
		s.addDatesAfterCounts(numbers)
	}
	for _, kind := range [...]string{extract.Money, extract.Percent, extract.Ordinal} {
		if kinds.Has(kind) {
			s.addBareNumbers(numbers, kind)
		}
	}
}

// numbers returns the sentence's plain numbers, if some slot could take one.
func (s *Sentence) numbers() (numbers []extract.Value) {
	switch kinds := s.Reader.Schema.Kinds; {
	case kinds.Has(extract.Number):
		for _, v := range s.Found {
			if v.Kind == extract.Number && v.Origin == 0 {
				numbers = append(numbers, v)
			}
		}
	case kinds.Has(extract.Money), kinds.Has(extract.Percent), kinds.Has(extract.Ordinal):
		numbers = s.Reader.Finder.Find(nil, &s.Sentence, extract.KindOf(extract.Number))
	}
	return numbers
}

// addPrices reads "80 cents" and "7 dollars 25" as one Number each.
func (s *Sentence) addPrices(numbers []extract.Value) {
	for money := range s.Quantities(extract.KindOf(extract.Money)) {
		v := *money
		price, ok := v.Normalized.(extract.Price)
		said := func(n extract.Value) bool { return n.From >= v.From && n.To <= v.To && n.Normalized == price.Amount }
		if ok && !slices.ContainsFunc(numbers, said) {
			v.Kind, v.Normalized, v.Price = extract.Number, price.Amount, true
			s.Found = append(s.Found, v)
		}
	}
}

// addDatesAfterCounts adds the "June 3" of "for 2 on June 3", where the 2 may count something and be no hour.
func (s *Sentence) addDatesAfterCounts(numbers []extract.Value) {
	for _, date := range s.Found {
		period, _ := date.Normalized.(extract.Period)
		if period.Grain != "hour" {
			continue
		}
		i := slices.IndexFunc(numbers, func(n extract.Value) bool { return n.From == date.From })
		if i < 0 || numbers[i].To >= date.To || s.Joined(numbers[i].To) {
			continue
		}
		rest := syntax.Range{From: numbers[i].To, To: date.To}
		v, ok := s.Read(extract.Date, rest)
		if !ok {
			continue
		}
		if s.Info[rest.From].Common && rest.Len() > 1 {
			if bare, ok := s.Read(extract.Date, syntax.Range{From: rest.From + 1, To: rest.To}); ok && bare.Normalized == v.Normalized {
				v = bare
			}
		}
		v.Strength = extract.Weak
		s.Found = append(s.Found, v)
	}
}

// DateAfter returns the date that is left if a number is taken to be no hour, or nil.
func (s *Sentence) DateAfter(count *extract.Value) *extract.Value {
	for from := count.To; from <= count.To+1; from++ {
		at := s.At(from)
		if i := slices.IndexFunc(at, func(v extract.Value) bool { return v.Kind == extract.Date && v.Strength == extract.Weak }); i >= 0 {
			return &at[i]
		}
	}
	return nil
}

// addBareNumbers reads the 50 of "send 50" as money, where a slot expects that.
func (s *Sentence) addBareNumbers(numbers []extract.Value, kind string) {
	for i := 0; i < len(numbers); i++ {
		if unit, _ := s.UnitOf(&numbers[i]); unit.Kind != "" {
			continue
		}
		v, ok := s.Read(kind, Words(&numbers[i]))
		// "Twelve fifty" may be 12.50 or 1250.
		for ; i+1 < len(numbers) && numbers[i+1].From == v.To && !s.BreakBefore(v.To); i++ {
			v.To, v.End = numbers[i+1].To, numbers[i+1].End
			v.Normalized, v.Resolved, v.Problem = nil, false, ProblemNumbers
		}
		if ok {
			v.Strength = extract.Weak
			s.Found = append(s.Found, v)
		}
	}
}

// ProblemNumbers is that of numbers side by side, where one is wanted.
const ProblemNumbers = "these are several numbers, and the request takes one"
