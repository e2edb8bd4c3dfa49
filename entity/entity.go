// Package entity finds values in a sentence: numbers, times, money, measures,
// addresses, files, code symbols, and a caller's own lists. It needs no pack and
// is useful alone.
package entity

import (
	"context"
	"time"
)

// Type says what an Entity is, and so which Go type its Normalized value has.
type Type string

// The types of Entity, each with the Go type of its Normalized value.
const (
	TypeNumber       Type = "Number"       // float64
	TypeDuration     Type = "Duration"     // time.Duration; seconds in JSON
	TypeDate         Type = "Date"         // Date
	TypeFilePath     Type = "FilePath"     // string, with forward slashes
	TypeCodeSymbol   Type = "CodeSymbol"   // string
	TypeLineNumber   Type = "LineNumber"   // int
	TypeLanguageName Type = "LanguageName" // string, a VS Code language id
	TypeCustom       Type = "Custom"       // string, or any JSON value
)

// These types are found only when they are asked for by name. A pack's own
// entity with one of these names takes the type's place.
const (
	TypeMoney      Type = "Money"      // Money
	TypeMeasure    Type = "Measure"    // Measure
	TypePercent    Type = "Percent"    // float64; 20 for 20%
	TypeOrdinal    Type = "Ordinal"    // int; -1 is the last
	TypeRecurrence Type = "Recurrence" // Recurrence
	TypeEmail      Type = "Email"      // string
	TypeURL        Type = "URL"        // string
	TypePhone      Type = "Phone"      // string: digits, after a + if one was said
)

// An Entity is one value found in a sentence.
type Entity struct {
	// Slot is the intent's slot that the value fills, if any.
	Slot string `json:"slot,omitempty"`
	Type Type   `json:"type"`
	// Name tells one kind of TypeCustom entity from another, such as "room".
	Name string `json:"name,omitempty"`
	// Value is exactly the input's bytes from Start to End.
	Value string `json:"value"`
	// Normalized is what Value means. It is nil if that could not be held.
	Normalized any     `json:"normalizedValue"`
	Confidence float64 `json:"confidence"`
	// Start and End are both -1 for a value from history or a default.
	Start    int      `json:"startIndex"`
	End      int      `json:"endIndex"`
	Metadata Metadata `json:"metadata"`
}

// Metadata says how an Entity was found and whether it can be used.
type Metadata struct {
	Source Source `json:"extractorType"`
	// Resolved is true when Normalized is known to be a real value: a file
	// that exists, a listed value, a valid date.
	Resolved bool `json:"resolved"`
	// ValidationError says why the value must not be acted on.
	ValidationError string `json:"validationError,omitempty"`
	// ContextHint says where a value that was not said came from.
	ContextHint string `json:"contextHint,omitempty"`
	// Choices lists the candidates when the words fit several.
	Choices []string `json:"choices,omitempty"`
	// Sensitive is true for a slot that events, logs and LLMs must not see.
	Sensitive bool `json:"sensitive,omitempty"`
}

// Source is the kind of extractor that found an Entity.
type Source string

// The sources of an Entity.
const (
	SourceRule    Source = "regex"  // a grammar, a list, a template or a regex
	SourceLearned Source = "ner"    // the tagger that learned from examples
	SourceLLM     Source = "llm"    // a language model
	SourceCustom  Source = "custom" // a caller's Extractor
)

// A Value is one member of a custom entity's list.
type Value struct {
	Value    string   `json:"value"`
	Synonyms []string `json:"synonyms,omitempty"`
}

// Input is what an Extractor reads. Only Text is required.
type Input struct {
	Text string
	// Locale is a BCP 47 tag. Without one the text's script decides.
	Locale string
	// Now anchors relative dates, and its zone is the user's. Zero means the
	// host's clock and zone.
	Now time.Time
	// PreferPast reads "March" or "Friday" as the last one, not the next.
	PreferPast bool
	Workspace  *Workspace
	// Values lists custom entities' values by the entity's name. Index
	// does the same, at no cost for each sentence.
	Values map[string][]Value
	Index  *Index
}

// An Extractor finds entities. It must be safe for concurrent use.
type Extractor interface {
	Extract(ctx context.Context, in Input) ([]Entity, error)
}

// ExtractorFunc makes an Extractor of a function.
type ExtractorFunc func(ctx context.Context, in Input) ([]Entity, error)

// Extract calls f.
func (f ExtractorFunc) Extract(ctx context.Context, in Input) ([]Entity, error) { return f(ctx, in) }
