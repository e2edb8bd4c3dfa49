package importer

import (
	"math"
	"strconv"
	"strings"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/packio/datafile"
)

func decimal(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func (e *Entity) merge(other *Entity) {
	for _, v := range other.Values {
		e.add(v.Value, v.Synonyms...)
	}
	e.Patterns = append(e.Patterns, other.Patterns...)
}

// setDefault keeps a default that suits the slot's type and range.
func (b *Bot) setDefault(at *node, s *Slot, value *node) {
	number, isNumber := value.Float()
	from, to, _ := strings.Cut(s.Rule, "..")
	low, hasLow := (&node{Kind: datafile.Number, Text: from}).Float()
	high, hasHigh := (&node{Kind: datafile.Number, Text: to}).Float()
	outside := hasLow && number < low || hasHigh && number > high
	// These have no unit, so nothing but a number can stand for one.
	bare := s.Type == typeNumber || s.Type == typePercent || s.Type == typeOrdinal
	switch {
	case !extract.All.Numeric().Has(s.Type), !isNumber && !bare:
		s.Default = value.String()
	case !isNumber || outside || !suits(number, s.Type):
		b.note(at, "dropped the default %.40q of the slot %s, which is not a number that it allows", value.Text, s.Name)
	default:
		s.Default = number
	}
}

// suits reports whether a bare number can be a value of a type.
func suits(number float64, slotType string) bool {
	switch slotType {
	case typeOrdinal:
		return number != 0 && number == math.Trunc(number)
	case typeDuration:
		return number >= 0 && number <= math.MaxInt32
	}
	return slotType != typeMeasure
}
