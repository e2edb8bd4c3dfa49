// Package engine compiles packs and understands sentences with them. An Engine
// is immutable; an Analysis holds the work on one request.
//
// A sentence is read (reading.go) once, and again in other ways where it
// corrects itself (correction.go), negates or asks (mood.go) or is misspelt
// (spelling.go). The best reading scores the intents (scores.go) and fills the
// slots of whichever the caller picks (slots.go).
package engine

import (
	"context"
	"slices"
	"sync"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rewrite/spell"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

// Unknown is the id of the intent whose examples teach what to reject.
const Unknown = "unknown"

// An Engine is safe for concurrent use.
type Engine struct {
	Schema  *schema.Schema
	Intents []*Intent
	byID    map[string]*Intent

	rules     *rules.Set
	lists     extract.Lists
	entities  map[string]*custom
	kinds     extract.Kinds // the built-in ones that some slot takes
	modifiers text.Phrases[modifier]
	model     *learn.Model

	// languages are those of the packs, in order; "" stands for any.
	languages []string
	// locales has the first locale of each language, for requests without one.
	locales map[string]string
	// restricted is true if some intent has states.
	restricted bool
	// splitsDates is true if some intent has two slots for dates.
	splitsDates bool
	freeText    bool // some slot is
	sensitive   bool // some slot is
	acts        bool // some intent does
	// carriers counts the words that the packs use outside slots, and known
	// those that they use anywhere.
	carriers, known map[string]int
	speller         func() *spell.Index

	analyses sync.Pool
}

// An Intent is what all packs say about one id, with the defaults filled in.
type Intent struct {
	Index               int
	ID, Description     string
	Category            pack.Category
	Subcategory, Action string
	Access              pack.Access
	Confirm             bool
	Priority            int
	Slots               []*Slot
	// Hints are its llm-prompt patterns.
	Hints []string

	declaredCommand          bool
	states, packs, languages []string
	kinds                    map[string]string // by slot
	// asks has the first words of its examples that are questions.
	asks map[string]bool
	// verbs has the stems that its examples start with, and reports the verbs
	// with which they tell what was done.
	verbs, reports map[string]bool
	conditional    bool // some example is
	// lessons counts its examples and templates' sentences, and questions those that ask.
	lessons, questions int
	// deferrals are the roles of the words in its examples that put a request
	// off, and opposites the stems that would turn it round, with its own.
	deferrals lang.Role
	opposites map[string]string
	// refusals are its examples such as "don't disturb me".
	refusals []string
	// spoken counts its examples by their Act, such as "yes".
	spoken [Again + 1]int
	// bare is true if it has examples that are only a value.
	bare bool
}

// Acts reports whether mistaking a question for this intent would do something.
func (in *Intent) Acts() bool {
	return in.ID != Unknown && (in.Category == pack.CategoryCommand || in.Access >= pack.AccessWrite || in.Confirm)
}

// answers reports whether an intent that is a command only by default is asked
// for in questions so often that any question may mean it.
func (in *Intent) answers() bool {
	return !in.Confirm && in.Access < pack.AccessWrite && !in.declaredCommand && in.questions >= 3 && 3*in.questions >= in.lessons
}

// takes reports whether the intent has a slot of a kind, which is "" for free text.
func (in *Intent) takes(kind string) bool {
	return slices.ContainsFunc(in.Slots, func(s *Slot) bool { return s.Kind == kind })
}

// snaps reports whether the intent has a slot of a kind that takes the value
// which a slip resembles. One that destroys doesn't: it has to be the very file.
func (in *Intent) snaps(kind string) bool {
	return in.Access < pack.AccessFull && slices.ContainsFunc(in.Slots, func(s *Slot) bool { return s.Kind == kind && !s.New })
}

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
	// Kind is a built-in type or an entity's name, and "" for free text.
	Kind string
	// New is true if the value names something that needn't exist.
	New bool

	locale    string
	repeats   bool // an example fills it twice
	low, high *float64
	shape     *pattern.Pattern
	// heads are the words that follow it in examples, if it is optional and its intent acts.
	heads []string
	// leads are the common words that come before it in examples, and denied
	// is true if one of them rules its value out: "no onions".
	leads  []string
	denied bool
}

// EntityType returns the type and the name that the slot's values report.
func (s *Slot) EntityType() (entity.Type, string) {
	if extract.KindOf(s.Kind) != 0 {
		return entity.Type(s.Kind), ""
	}
	return entity.TypeCustom, publicName(s.Kind)
}

// custom is what the packs say about a kind of value besides how to find it.
type custom struct {
	normalize Normalizer
	validate  Validator
	sample    string // one of its values
	// listed is true if it has values or patterns. Then they are all there are,
	// unless it is open: its pack says so, or an example has a value that they lack.
	listed, open bool
}

type modifier struct{ name, pack string }

// A Normalizer turns a value into what it means.
type Normalizer = func(ctx context.Context, e entity.Entity) (any, error)

// A Validator says why a value must not be used.
type Validator = func(ctx context.Context, e entity.Entity) error

// Config is what an Engine needs besides packs.
type Config struct {
	Normalizers map[string]Normalizer
	Validators  map[string]Validator
	Progress    func(done, total int)
}

// Intent returns the intent with an id, or nil.
func (e *Engine) Intent(id string) *Intent { return e.byID[id] }

// SlotFor returns a slot of the schema as the engine has it.
func SlotFor(s *schema.Slot) *Slot {
	return &Slot{Slot: s.Slot, Kind: s.Kind, New: s.New, locale: s.Locale, low: s.Low, high: s.High, shape: s.Shape}
}
