package schema

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/pack"
)

// Unknown is the id of the intent whose examples teach what to reject.
const Unknown = "unknown"

// An Intent is what all packs say about one id.
type Intent struct {
	Index               int // in Schema.Intents
	ID, Description     string
	Category            pack.Category
	Subcategory, Action string
	Access              pack.Access
	Confirm             bool
	Priority            int
	Slots               []*Slot
	// ConfirmationPrompt and ConfirmationPrompts are those of the first pack that has any.
	ConfirmationPrompt  string
	ConfirmationPrompts map[string]string
	// Hints are its llm-prompt patterns.
	Hints []string
	// RuleWords are those that its rules spell out.
	RuleWords []string
	// Examples has its examples, and some sentences of each of its rules.
	Examples []Example
	// DeclaredCommand is true if its pack calls it a command, and it isn't one only by default.
	DeclaredCommand bool
	// Lenient is true if unexplained words don't keep it from running.
	Lenient bool

	states, packs, languages []string
	kinds                    map[string]string // by slot
	readers                  map[template.Capture]*Slot
	fixed                    []template.Fixed // until each has its slot
}

// IsCommand reports whether mistaking a sentence for this intent would do something.
func (in *Intent) IsCommand() bool {
	return in.ID != Unknown && (in.Category == pack.CategoryCommand || in.Access >= pack.AccessWrite || in.Confirm)
}

// Takes reports whether the intent has a slot of a kind, which is "" for free text.
func (in *Intent) Takes(kind string) bool {
	return slices.ContainsFunc(in.Slots, func(s *Slot) bool { return s.Kind == kind })
}

// TakesNearMiss reports whether the intent has a slot of a kind that takes the
// value which a typo resembles. One that destroys doesn't: it has to be the very file.
func (in *Intent) TakesNearMiss(kind string) bool {
	return in.Access < pack.AccessFull && slices.ContainsFunc(in.Slots, func(s *Slot) bool { return s.Kind == kind && !s.New })
}

// HasSecrets reports whether the intent has a sensitive slot.
func (in *Intent) HasSecrets() bool {
	return slices.ContainsFunc(in.Slots, func(s *Slot) bool { return s.Sensitive })
}

// Prose returns what the packs say about the intent for people and LLMs to read.
func (in *Intent) Prose() []string { return append([]string{in.Description}, in.Hints...) }

// Slot returns the named slot, or nil.
func (in *Intent) Slot(name string) *Slot {
	for _, slot := range in.Slots {
		if slot.Name == name {
			return slot
		}
	}
	return nil
}

// A Slot is a pack's slot with its type resolved.
type Slot struct {
	pack.Slot
	Index int // in Intent.Slots
	// Kind is a built-in type or an entity's name, and "" for free text.
	Kind string
	// New is true if the value names something that needn't exist.
	New bool
	// Repeats is true if an example marks it twice, which is how a pack declares a list.
	Repeats bool
	// Locale is that of its pack, and so of its default value.
	Locale string
	// Its validation rule is a range from Low to High, either of which may be nil, or else Shape.
	Low, High *float64
	Shape     *pattern.Pattern
	// Scale is set if its type is an entity with a range. Its Kind is then Number.
	Scale *Scale
}

// Label returns the slot's name in words: "new name" for newName or new_name.
func (s *Slot) Label() string {
	var b strings.Builder
	for i, r := range s.Name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(s.Name[i-1])) {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return strings.ReplaceAll(b.String(), "_", " ")
}

// IsCustom reports whether the slot takes an entity of the packs' own.
func (s *Slot) IsCustom() bool { return s.Kind != "" && extract.KindOf(s.Kind) == 0 }

// EntityType returns the type and the name that the slot's values report.
func (s *Slot) EntityType() (entity.Type, string) {
	if extract.KindOf(s.Kind) != 0 {
		return entity.Type(s.Kind), ""
	}
	if strings.HasPrefix(s.Kind, unnamed) {
		return entity.TypeCustom, ""
	}
	return entity.TypeCustom, extract.NameOf(s.Kind)
}

// TypeName says what a slot takes, for a prompt.
func (s *Slot) TypeName() string {
	if kind, name := s.EntityType(); kind == entity.TypeCustom {
		return cmp.Or(name, "Text")
	}
	return s.Kind
}

// An Example is a sentence that asks for an intent.
type Example struct {
	Text  string
	Marks []template.Mark
	// Expected has the slots that are given by value, not by place.
	Expected map[string]any
	// Path is in place of Text, for a sentence of a template.
	Path           []template.Edge
	Fixed          []template.Fixed
	Pack, Language string
	// Synthetic is true if it was made from a rule.
	Synthetic bool
	// Builtin is true if its pack is one of the library's own.
	Builtin bool
}
