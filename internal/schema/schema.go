// Package schema holds what packs declare: intents, slots, entities, rules and
// examples, merged and with the defaults filled in. Nothing changes a Schema
// after Compile; what is learned from its examples is in package usage.
package schema

import (
	"context"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/text"
)

// A Schema is safe for concurrent use.
type Schema struct {
	Intents []*Intent
	// Entities is by kind, and has no built-in kind that the packs don't add to.
	Entities map[string]*Entity
	// Lists finds the values of Entities, and ListWords counts their words.
	Lists     extract.Lists
	ListWords map[string]int
	Rules     *rules.Set
	Modifiers text.Phrases[Modifier]
	// ModifierWords are the words of Modifiers.
	ModifierWords []string
	// Kinds are the built-in kinds that some slot takes.
	Kinds extract.Kinds
	// Languages are those of the packs, in order; "" stands for any.
	Languages []string
	// LanguageSet has those languages with the words that the packs add.
	LanguageSet *lang.Set
	// Locales has the first locale of each language, for requests without one.
	Locales map[string]string

	// Each of these is true if it is of some intent or slot.
	HasCommands, HasFreeText, HasSecrets, HasTwoDates bool

	hasStates bool
	byID      map[string]*Intent
}

// Intent returns the intent with an id, or nil.
func (s *Schema) Intent(id string) *Intent { return s.byID[id] }

// An Entity is what the packs say about a kind of value besides how to find it.
type Entity struct {
	Normalize Normalizer
	Validate  Validator
	// Sample is one of its values, and Names has them all.
	Sample string
	Names  []string
	// Listed is true if it has values or patterns, and Open if there are more than those.
	Listed, Open bool
}

// A Modifier is a phrase such as "recursively", and the pack that it is of.
type Modifier struct{ Name, Pack string }

// A Normalizer turns a value into what it means.
type Normalizer = func(ctx context.Context, e entity.Entity) (any, error)

// A Validator says why a value must not be used.
type Validator = func(ctx context.Context, e entity.Entity) error

// Functions are the caller's, by the names that entities refer to.
type Functions struct {
	Normalizers map[string]Normalizer
	Validators  map[string]Validator
}

// A Scope is what limits the intents and rules of one request.
type Scope struct {
	States, Packs []string
	// Language is that of the request's locale, or "" for any.
	Language string
}

// Active appends to dst whether the scope allows each intent. It appends nothing
// if it allows all.
func (s *Schema) Active(dst []bool, scope Scope) []bool {
	otherLanguages := scope.Language != "" && !slices.Equal(s.Languages, []string{scope.Language})
	if !s.hasStates && len(scope.Packs) == 0 && !otherLanguages {
		return dst
	}
	for _, in := range s.Intents {
		dst = append(dst, scope.allows(in))
	}
	return dst
}

func (s Scope) allows(in *Intent) bool {
	inState := len(in.states) == 0 || shares(in.states, s.States)
	inPacks := len(s.Packs) == 0 || len(in.packs) == 0 || shares(in.packs, s.Packs)
	return inState && inPacks && (s.Language == "" || shares(in.languages, []string{s.Language, ""}))
}

// HasPack reports whether the request may use a pack.
func (s Scope) HasPack(id string) bool { return len(s.Packs) == 0 || slices.Contains(s.Packs, id) }

// HasRule reports whether a rule is of the request's language and packs.
func (s Scope) HasRule(r *rules.Rule) bool {
	return (s.Language == "" || r.Language == "" || r.Language == s.Language) && s.HasPack(r.Pack)
}

func shares(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}
