package features

import (
	"cmp"
	"slices"

	"github.com/intently/intently/internal/lang"
)

// A Span is a run of words.
type Span struct {
	Start, End int // word indexes, End exclusive
	Name       string
	Confidence float64
}

// Within reports whether the span has some of a sentence's words, and no others.
func (s Span) Within(words int) bool { return 0 <= s.Start && s.Start < s.End && s.End <= words }

// A Sentence is what the model reads.
type Sentence struct {
	// Words has every word, as text.Words gives them. The tagger reads these.
	Words []string
	// Delexicalised is Words less politeness, with known values replaced by
	// placeholders that start with '<': "open <File>" for "please open main.go".
	Delexicalised []string
	// Hints says where entities matched in Words, by entity name. They may overlap.
	Hints []Span
	// Language gives the stems and the synonyms. See Vocabularies.For.
	Language *lang.Language
}

// Classified returns the words that the classifier reads.
func (s Sentence) Classified() []string {
	if len(s.Delexicalised) == 0 {
		return s.Words
	}
	return s.Delexicalised
}

// An Example is a sentence whose intent and slots are known.
type Example struct {
	Sentence
	Slots     []Span
	Text      string // shown as the nearest example
	Synthetic bool   // expanded from a template
}

// ValidSlots returns the slots in order, less any that are out of range or
// overlap. It never returns nil.
func (e *Example) ValidSlots() []Span {
	spans := append([]Span{}, e.Slots...)
	slices.SortStableFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	kept, end := spans[:0], 0
	for _, s := range spans {
		if s.Within(len(e.Words)) && s.Start >= end {
			kept, end = append(kept, s), s.End
		}
	}
	return kept
}

// A Class is an intent.
type Class struct {
	Name        string
	Description Sentence
	Examples    []Example
	Tag         bool // train a tagger for its slots
}

// Unknown is the name of the class whose examples teach what to reject.
const Unknown = "unknown"
