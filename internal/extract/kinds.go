package extract

import (
	"strings"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/syntax"
)

// The built-in kinds of Value, each named as its entity.Type is. Any other kind
// comes from Custom.
const (
	Number     = "Number"
	Duration   = "Duration"
	Date       = "Date"
	Recurrence = "Recurrence"
	Money      = "Money"
	Percent    = "Percent"
	Measure    = "Measure"
	Ordinal    = "Ordinal"
	Email      = "Email"
	URL        = "URL"
	Phone      = "Phone"
	File       = "FilePath"
	Symbol     = "CodeSymbol"
	Line       = "LineNumber"
	Language   = "LanguageName"
)

// DateOrBound is what a rule asks for where a Date may have a bound. No Value has this kind.
const DateOrBound = ownPrefix + Date

// A builtin says how to find one kind of value.
type builtin struct {
	name string
	// A standard kind is found without being named, and its name is reserved. Any
	// other gives way to a pack's own entity of the same name.
	standard bool
	numeric  bool // a range can validate it

	// grammar is what package quantity reads for it, and value the Normalized of such a match.
	grammar quantity.Kind
	value   func(m quantity.Match) any
	// refine adjusts a match that the grammar found, or rejects it.
	refine func(s *syntax.Sentence, v *Value, m quantity.Match) bool
	// find searches a sentence, and read takes given words, in ways of their own.
	find func(f *Finder, dst []Value, s *syntax.Sentence) []Value
	read func(f *Finder, s *syntax.Sentence, from, to int) (Value, bool)
}

// builtins has a row for each kind. Of two that read the same words, the earlier is the likelier.
var builtins = [...]builtin{
	{name: Email, find: findEmails, read: readEmail},
	{name: URL, find: findURLs, read: readURL},
	{name: File, standard: true, find: (*Finder).findFiles, read: readFile},
	{name: Symbol, standard: true, find: (*Finder).findSymbols, read: readSymbol},
	{name: Language, standard: true, find: findLanguages},
	{name: Line, standard: true, numeric: true, grammar: quantity.Number, value: numberOf, refine: asLine, find: findMisheardLine},
	{name: Recurrence, grammar: quantity.Recurrence, value: repetitionOf},
	{name: Date, standard: true, grammar: quantity.Date | quantity.Bound, value: periodOf},
	{name: Duration, standard: true, numeric: true, grammar: quantity.Duration, value: durationOf, find: (*Finder).findMisheardDurations},
	{name: Money, numeric: true, grammar: quantity.Money, value: priceOf},
	{name: Percent, numeric: true, grammar: quantity.Percent, value: numberOf},
	{name: Measure, numeric: true, grammar: quantity.Measure, value: sizeOf},
	{name: Phone, grammar: quantity.Phone, value: textOf, refine: asPhone, find: findPhones, read: readPhone},
	{name: Ordinal, numeric: true, grammar: quantity.Ordinal, value: func(m quantity.Match) any { return int(m.Number) }},
	{name: Number, standard: true, numeric: true, grammar: quantity.Number, value: numberOf},
}

// Kinds is a set of built-in kinds.
type Kinds uint64

// All is the set of all built-in kinds.
const All Kinds = 1<<len(builtins) - 1

// KindOf returns the set of just that kind, which is empty for a custom one.
func KindOf(kind string) Kinds {
	for i := range builtins {
		if builtins[i].name == kind {
			return 1 << i
		}
	}
	return 0
}

// Has reports whether the set holds a kind.
func (k Kinds) Has(kind string) bool { return k&KindOf(kind) != 0 }

// rows yields the rows of the set.
func (k Kinds) rows(yield func(*builtin) bool) {
	for i := range builtins {
		if k&(1<<i) != 0 && !yield(&builtins[i]) {
			return
		}
	}
}

func (k Kinds) where(keep func(b *builtin) bool) (kept Kinds) {
	for i := range builtins {
		if keep(&builtins[i]) {
			kept |= 1 << i
		}
	}
	return k & kept
}

// Names lists the set, the likelier reading of the same words first.
func (k Kinds) Names() (names []string) {
	for b := range k.rows {
		names = append(names, b.name)
	}
	return names
}

// Standard returns the kinds that are found without being named. No entity of a
// pack can have their names.
func (k Kinds) Standard() Kinds { return k.where(func(b *builtin) bool { return b.standard }) }

// Numeric returns the kinds that a range can validate.
func (k Kinds) Numeric() Kinds { return k.where(func(b *builtin) bool { return b.numeric }) }

// Quantities returns the kinds that need only tokens, and no Sentence.
func (k Kinds) Quantities() Kinds {
	return k.where(func(b *builtin) bool { return b.grammar != 0 && b.refine == nil })
}

// ownPrefix tells a custom entity from the built-in kind whose name it has.
const ownPrefix = "\x01"

// Custom returns the kind of the entity that a pack or a caller gave a name. It
// is that name, unless a kind that gives way has it too.
func Custom(name string) string {
	if kind := KindOf(name); kind != 0 && kind.Standard() == 0 {
		return ownPrefix + name
	}
	return name
}

// NameOf undoes Custom.
func NameOf(kind string) string { return strings.TrimPrefix(kind, ownPrefix) }
