// Package list names the lists of phrases that a language has. English's files in
// package lang explain each, under a heading such as "= list time-word".
package list

import (
	"slices"
	"strings"
)

// A Name is that of a list.
type Name uint8

// The lists, in the order of headings.
const (
	// account.txt

	Function Name = iota
	LightVerb
	Copula
	Doer
	TimeWord
	ConditionWord
	RoleTo
	RoleBy
	RoleFrom
	Joiner
	Reason
	StatementStart
	Finite
	Wish
	Vague
	Quoting
	Speech
	TitleCue
	Pair
	Verb
	Desire
	ValueJoiner
	Alternative
	PluralPronoun
	Article
	Preposition
	NameLink
	Auxiliary
	Abbreviation
	Manner
	UndoingVerb
	Contraction
	PersonalPronoun
	StandIn

	// dialog.txt

	Agreement
	Irony
	AfterYes
	Rhetorical
	GiveUp
	Wait
	BareWait
	Looking
	Pardon
	BarePardon
	Options
	BareOptions
	Interruption
	Replacement
	Addition
	Indefinite
	Lead
	Tail
	Zero
	Without
	Source
	Goal
	CopulaOfSlot
	Naming
	SelfNaming
	MessageLead
	ClauseLead
	LongText
	ShortText
	ClockSlot
	Person
	Definite

	// values.txt

	AtSign
	Colon
	EmailLabels
	PhoneLabels
	OtherNumberLabels
	BeforePlace
	PlusSign
	MinusSign
	AndSign
	SharpSign
	NumberSign
	RangeStart

	// writing.txt

	AttachedBefore
	AttachedAfter
	CompoundLink
	ValuePrefix
	ValueEnding
	StemPrefix
	StemEnding
	TenseEnding
	Uninflected
	Subordinator
	InfinitiveMarker
	Connective
	OrderEnding
	Deliberation
	DeliberationEnding
	NounParticle

	// Count is the number of lists.
	Count
)

var headings = strings.Fields(`function light-verb copula doer time-word condition-word role-to role-by role-from joiner reason statement-start finite wish
	vague quoting speech title-cue pair verb desire value-joiner alternative plural-pronoun article preposition name-link
	auxiliary abbreviation manner undoing-verb contraction personal-pronoun stand-in

	agreement irony after-yes rhetorical give-up wait bare-wait looking pardon bare-pardon options bare-options interruption
	replacement addition indefinite lead tail zero without source goal copula-of-slot naming self-naming message-lead clause-lead
	long-text short-text clock-slot person definite

	at-sign colon email-labels phone-labels other-number-labels before-place plus-sign minus-sign and-sign sharp-sign number-sign
	range-start

	attached-before attached-after compound-link value-prefix value-ending stem-prefix stem-ending tense-ending uninflected
	subordinator infinitive-marker connective order-ending deliberation deliberation-ending noun-particle`)

// Headings returns those of all lists, by Name.
func Headings() []string { return slices.Clone(headings) }

// Named returns the list that has a heading.
func Named(heading string) (name Name, ok bool) {
	i := slices.Index(headings, heading)
	return Name(i), i >= 0
}

// String returns the list's heading.
func (n Name) String() string { return headings[n] }

// A Set has some lists.
type Set [(Count + 63) / 64]uint64

// Has reports whether a list is in the set.
func (s *Set) Has(n Name) bool { return s[n/64]&(1<<(n%64)) != 0 }

// Add puts a list into the set.
func (s *Set) Add(n Name) { s[n/64] |= 1 << (n % 64) }

// AddAll puts the lists of another set into s.
func (s *Set) AddAll(other Set) {
	for i := range s {
		s[i] |= other[i]
	}
}
