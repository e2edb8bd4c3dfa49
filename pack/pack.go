// Package pack describes what a Processor understands: intents with their
// rules, examples and slots. A Pack is plain data, read from JSON or YAML or
// built in Go. It can never run code or read a file.
package pack

import "github.com/intently/intently/entity"

// A Pack is a set of intents and the entities that they use. Only ID and
// Intents are required.
type Pack struct {
	ID          string `json:"id"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	Version     string `json:"version,omitempty"`
	// Locale is the language of whatever names none of its own. Without it,
	// the pack serves requests in every language.
	Locale   string   `json:"locale,omitempty"`
	Intents  []Intent `json:"intents"`
	Entities []Entity `json:"entities,omitempty"`
	// Modifiers maps a name to phrases. Those said outside a slot are listed
	// in the result.
	Modifiers map[string][]string `json:"modifiers,omitempty"`
	// Words adds to the small words of the language of Locale, which needn't be
	// built in. It maps a heading such as "negator" or "yes" to templates.
	Words map[string][]string `json:"words,omitempty"`
	// Examples are trained on, and checked by "intently check".
	Examples []Case `json:"examples,omitempty"`
	// Lenient makes each of the pack's intents lenient.
	Lenient bool `json:"lenient,omitempty"`

	source *source // nil for a pack built in Go
}

// An Intent is one thing that a user can ask for. The examples of an intent
// with the ID "unknown" teach what to reject.
type Intent struct {
	ID          string `json:"id"`
	Description string `json:"description,omitempty"`
	// Category, Subcategory and Action default to the dotted parts of ID.
	Category             Category  `json:"category,omitempty"`
	Subcategory          string    `json:"subcategory,omitempty"`
	Action               string    `json:"action,omitempty"`
	Patterns             []Pattern `json:"patterns,omitempty"`
	Examples             []Example `json:"examples,omitempty"`
	Slots                []Slot    `json:"slots,omitempty"`
	ConfirmationRequired bool      `json:"confirmationRequired,omitempty"`
	// ConfirmationPrompt words the confirmation, as in "Unlock the {door} door".
	// ConfirmationPrompts has it in other languages, by locale.
	ConfirmationPrompt  string            `json:"confirmationPrompt,omitempty"`
	ConfirmationPrompts map[string]string `json:"confirmationPrompts,omitempty"`
	// Priority settles a tie between two intents: the higher wins.
	Priority int `json:"priority,omitempty"`
	// Access defaults to none for a conversational intent, otherwise to read.
	Access *Access `json:"access,omitempty"`
	// States makes the intent active only when a request names one of them.
	States []string `json:"states,omitempty"`
	// Lenient lets the intent run though some words are unexplained. It suits a
	// command that is harmless, or whose handler reads the text itself.
	Lenient bool `json:"lenient,omitempty"`
}

// Category is the broad kind of an Intent.
type Category string

// The categories.
const (
	CategoryCommand        Category = "command"
	CategoryQuery          Category = "query"
	CategoryNavigation     Category = "navigation"
	CategoryPlanning       Category = "planning"
	CategoryConversational Category = "conversational"
)

// A Pattern is a rule that recognises an Intent.
type Pattern struct {
	Type  PatternType `json:"type"`
	Value string      `json:"value"`
	// CaseSensitive applies to a regex.
	CaseSensitive bool `json:"caseSensitive,omitempty"`
	// Weight, up to 1, scales the confidence of a match. Zero means 1.
	Weight float64 `json:"weight,omitempty"`
	Locale string  `json:"locale,omitempty"`
}

// PatternType says how a Pattern's Value is read.
type PatternType string

// The types of Pattern.
const (
	PatternTemplate  PatternType = "template"   // "(turn|switch) on [the] {room} light[s]"
	PatternRegex     PatternType = "regex"      // JavaScript syntax; named groups fill slots
	PatternKeywords  PatternType = "keywords"   // all of these words, in any order
	PatternLLMPrompt PatternType = "llm-prompt" // a hint that only an LLM reads
)

// An Example is a sentence to learn from, with slots marked as [value](slot).
type Example struct {
	Text   string `json:"text"`
	Locale string `json:"locale,omitempty"`
}

// A Slot is a value that an Intent takes.
type Slot struct {
	Name string `json:"name"`
	// Type is a built-in entity.Type, "Text" for free words, or an Entity's
	// name. Empty means the Entity named like the slot, else Text.
	Type     string `json:"type,omitempty"`
	Required bool   `json:"required,omitempty"`
	// Prompt asks for the value. Prompts has it in other languages, by locale.
	Prompt       string            `json:"prompt,omitempty"`
	Prompts      map[string]string `json:"prompts,omitempty"`
	DefaultValue any               `json:"defaultValue,omitempty"`
	// ValidationRule is a range such as "0..100", or a regex.
	ValidationRule string `json:"validationRule,omitempty"`
	// Complaint says that a value won't do, before Prompt asks again. Complaints
	// has it in other languages, by locale.
	Complaint  string            `json:"complaint,omitempty"`
	Complaints map[string]string `json:"complaints,omitempty"`
	// Resolve, when false, says that the value names something new, so it is
	// never snapped to what exists.
	Resolve *bool `json:"resolve,omitempty"`
	// Sensitive keeps the value out of events, logs and LLM prompts.
	Sensitive bool `json:"sensitive,omitempty"`
	// Bounds lets a Date be open at one end, as "before 5pm" is.
	Bounds bool `json:"bounds,omitempty"`
	// PreferPast reads a Date such as "February" as the last one, not the next.
	PreferPast bool `json:"preferPast,omitempty"`
}

// An Entity is a kind of value. Entities of one name merge across packs, and
// one with only a Name gets its values from requests or a caller's Extractor.
type Entity struct {
	Name string `json:"name,omitempty"`
	// Type, in place of a Name, adds the patterns and values to that type.
	Type     entity.Type    `json:"type,omitempty"`
	Values   []entity.Value `json:"values,omitempty"`
	Patterns []string       `json:"patterns,omitempty"`
	// Open lets a slot take values beyond those that are listed.
	Open bool `json:"open,omitempty"`
	// Range, such as "0..100", makes the entity those numbers, in place of values.
	// They may have to be on a Step from the lower end, and a slot reports them
	// times Multiplier. Zero means any step, and a multiplier of 1.
	Range      string  `json:"range,omitempty"`
	Step       float64 `json:"step,omitempty"`
	Multiplier float64 `json:"multiplier,omitempty"`
	// Normalizer and Validator name functions that the caller registered.
	Normalizer string `json:"normalizer,omitempty"`
	Validator  string `json:"validator,omitempty"`
}
