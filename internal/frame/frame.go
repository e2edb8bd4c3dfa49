// Package frame has the semantic frame of a request: its intent, its values, and
// what speaks against running it. The engine makes frames, the dialog works on
// them, and package intent turns them into Results.
//
// Sessions store frames as JSON, so a field's name never changes.
package frame

import (
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/pack"
	"github.com/intently/intently/quaternion"
)

// Unknown is the Intent of a frame when no intent is likely enough.
const Unknown = "unknown"

// A Frame is one request. intent.Result documents its fields.
type Frame struct {
	Intent               string             `json:"intentId"`
	Category             pack.Category      `json:"category,omitempty"`
	Subcategory          string             `json:"subcategory,omitempty"`
	Action               string             `json:"action,omitempty"`
	Confidence           float64            `json:"confidence"`
	Negated              bool               `json:"negated"`
	RequiresConfirmation bool               `json:"requiresConfirmation"`
	Access               pack.Access        `json:"access"`
	MissingSlots         []string           `json:"missingSlots"`
	Modifiers            []string           `json:"modifiers"`
	Entities             []entity.Entity    `json:"entities"`
	Unexplained          []Unexplained      `json:"unexplained,omitempty"`
	Alternatives         []Alternative      `json:"alternatives"`
	Metadata             Metadata           `json:"metadata"`
	Timestamp            time.Time          `json:"timestamp"`
	Vector               *quaternion.Vector `json:"vector,omitempty"`
}

// An Alternative is an intent that lost.
type Alternative struct {
	Intent     string        `json:"intentId"`
	Category   pack.Category `json:"category,omitempty"`
	Confidence float64       `json:"confidence"`
	Reason     string        `json:"reason"`
}

// Metadata says how a Frame came about.
type Metadata struct {
	Method           string   `json:"classifierType"`
	ProcessingTimeMs float64  `json:"processingTimeMs"`
	Normalizations   []string `json:"normalizationApplied"`
	Ambiguous        bool     `json:"disambiguationRequired"`
	Explanation      string   `json:"explanation"`
	LLMModel         string   `json:"llmModel,omitempty"`
	LLMTokensUsed    int      `json:"llmTokensUsed,omitempty"`
	Span             [2]int   `json:"span,omitzero"`
	Asides           [][2]int `json:"asides,omitempty"`
}

// The values of Metadata.Method.
const (
	MethodRules   = "rule-based"
	MethodLearned = "learned"
	MethodHybrid  = "hybrid"
	MethodLLM     = "llm"
)

// Unexplained is a run of words that could change a command, and that its
// reading has no place for.
type Unexplained struct {
	Text   string `json:"text"`
	Start  int    `json:"startIndex"`
	End    int    `json:"endIndex"`
	Reason string `json:"reason"`
}

// The values of Unexplained.Reason.
const (
	ReasonWords     = "words"     // another object or verb, or only a wording that the pack lacks
	ReasonValue     = "value"     // a value that no slot takes
	ReasonTime      = "time"      // "at sunset", "every day"
	ReasonCondition = "condition" // "if it rains", "except the hall"
	ReasonRole      = "role"      // "by 5" where the examples say "to 5"
	ReasonRequest   = "request"   // a further request, beyond the limit
)

// Complete reports whether the frame names one intent that is asked for, with a
// valid value in every slot that needs one. It may have unexplained words.
func (f *Frame) Complete() bool {
	if f.Intent == Unknown || f.Intent == "" || f.Negated || f.Metadata.Ambiguous || len(f.MissingSlots) > 0 {
		return false
	}
	return !slices.ContainsFunc(f.Entities, func(e entity.Entity) bool { return e.Slot != "" && e.Metadata.ValidationError != "" })
}

// Slot returns the first entity that fills the named slot.
func (f *Frame) Slot(name string) (entity.Entity, bool) {
	for _, e := range f.Entities {
		if e.Slot == name {
			return e, true
		}
	}
	return entity.Entity{}, false
}
