package intent

import (
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/pack"
	"github.com/intently/intently/quaternion"
)

// Unknown is the Intent of a Result when no intent is likely enough.
const Unknown = "unknown"

// A Result is what a sentence was understood as. It survives a JSON round trip.
type Result struct {
	Intent      string        `json:"intentId"`
	Category    pack.Category `json:"category,omitempty"`
	Subcategory string        `json:"subcategory,omitempty"`
	Action      string        `json:"action,omitempty"`
	// Confidence is the chance that Intent is right. It is 0 for Unknown.
	Confidence float64 `json:"confidence"`
	// Negated is true when the user asked for Intent not to be done.
	Negated              bool `json:"negated"`
	RequiresConfirmation bool `json:"requiresConfirmation"`
	// Access is the intent's, but at most read when unknown or negated, and
	// the lowest candidate's when ambiguous.
	Access pack.Access `json:"access"`
	// MissingSlots names the required slots that have no valid value.
	MissingSlots []string        `json:"missingSlots"`
	Modifiers    []string        `json:"modifiers"`
	Entities     []entity.Entity `json:"entities"`
	// Unexplained lists the words that could change a command, and that its
	// reading has no place for: the "at sunset" of "porch light on at sunset".
	Unexplained []Unexplained `json:"unexplained,omitempty"`
	// Alternatives are the next best intents, best first.
	Alternatives []Alternative `json:"alternatives"`
	Metadata     Metadata      `json:"metadata"`
	Timestamp    time.Time     `json:"timestamp"`
	// Vector is the sentence's intention, if the Processor has an encoder.
	Vector *quaternion.Vector `json:"vector,omitempty"`
	// Rest has the sentence's further requests, in order; see WithMaxRequests.
	// None of them has a Rest of its own.
	Rest []*Result `json:"rest,omitempty"`
}

// Unexplained is a run of words that keeps a command from running unasked.
type Unexplained struct {
	// Text is the request's bytes from Start to End.
	Text  string `json:"text"`
	Start int    `json:"startIndex"`
	End   int    `json:"endIndex"`
	// Reason is "words", "value", "time", "condition", "role" or "request".
	Reason string `json:"reason"`
}

// An Alternative is an intent that lost.
type Alternative struct {
	Intent     string        `json:"intentId"`
	Category   pack.Category `json:"category,omitempty"`
	Confidence float64       `json:"confidence"`
	Reason     string        `json:"reason"`
}

// Metadata says how a Result came about.
type Metadata struct {
	Method           Method  `json:"classifierType"`
	ProcessingTimeMs float64 `json:"processingTimeMs"`
	// Normalizations names what was done to the text: fillers, spoken-forms,
	// self-correction, spelling.
	Normalizations []string `json:"normalizationApplied"`
	// Ambiguous is true when the first Alternative fits about as well.
	Ambiguous bool `json:"disambiguationRequired"`
	// Explanation names the rule, or the words and nearest example, that decided.
	Explanation string `json:"explanation"`
	// LLMModel and LLMTokensUsed are set if an LLM replied, even in vain. An
	// answer from the cache uses no tokens.
	LLMModel      string `json:"llmModel,omitempty"`
	LLMTokensUsed int    `json:"llmTokensUsed,omitempty"`
	// Span is the start and end, in bytes, of the request in a sentence that has more
	// than it. Asides are those of the sentence's greetings, reasons and remarks,
	// which were passed over; only the first request lists them.
	Span   [2]int   `json:"span,omitzero"`
	Asides [][2]int `json:"asides,omitempty"`
}

// Method is what decided a Result.
type Method string

// The methods.
const (
	MethodRules   Method = "rule-based"
	MethodLearned Method = "learned"
	MethodHybrid  Method = "hybrid" // a local answer joined with a plug-in's
	MethodLLM     Method = "llm"    // an LLM alone, in ModeLLM
)

// Actionable reports whether a program may act on r. It is false when r is
// unknown, ambiguous or negated, has unexplained words, or a slot is missing or
// invalid. It does not cover RequiresConfirmation, nor the requests in Rest.
func (r *Result) Actionable() bool {
	if r.Intent == Unknown || r.Intent == "" || r.Negated || r.Metadata.Ambiguous || len(r.MissingSlots)+len(r.Unexplained) > 0 {
		return false
	}
	for _, e := range r.Entities {
		if e.Slot != "" && e.Metadata.ValidationError != "" {
			return false
		}
	}
	return true
}

// Slot returns the first entity that fills the named slot.
func (r *Result) Slot(name string) (entity.Entity, bool) {
	for _, e := range r.Entities {
		if e.Slot == name {
			return e, true
		}
	}
	return entity.Entity{}, false
}
