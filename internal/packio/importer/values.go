package importer

import (
	"strconv"
	"strings"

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
	switch {
	case s.Type != typeNumber:
		s.Default = value.String()
	case !isNumber || hasLow && number < low || hasHigh && number > high:
		b.note(at, "dropped the default %.40q of the slot %s, which is not a number that it allows", value.Text, s.Name)
	default:
		s.Default = number
	}
}
