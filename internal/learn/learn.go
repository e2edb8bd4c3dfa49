// Package learn learns from examples which intent a sentence has, how sure
// that is, and where its slots are. docs/learning.md explains the method.
//
// It joins the packages below it: features turns words into keys, classify scores
// the intents by those, dense scores them by an embedding, calibrate makes a
// confidence of the scores, and tag finds the slots.
package learn

import (
	"github.com/intently/intently/internal/learn/classify"
	"github.com/intently/intently/internal/learn/dense"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/tag"
)

type (
	// A Class is an intent, as Train is given it.
	Class = features.Class
	// An Example is a sentence whose intent and slots are known.
	Example = features.Example
	// A Sentence is what the model reads.
	Sentence = features.Sentence
	// A Span is a run of words.
	Span = features.Span
)

// A Model is immutable, and safe for concurrent use.
type Model struct {
	classifier *classify.Model
	taggers    *tag.Model
	untaught   []int // classes with nothing to learn from
}

// Scratch holds one goroutine's buffers. The zero value is ready. What a method
// returns holds until that method is next called with the same Scratch.
type Scratch struct {
	input                      classify.Input
	centered                   dense.Vector
	byWords, byVector, logOdds []float32
	candidates                 []Candidate
	guesses                    []Guess
	tagging                    tag.Scratch
}

// Reset makes s forget the sentences that it has seen.
func (s *Scratch) Reset() {
	s.input.Reset()
	s.tagging.Reset()
}

// Tag returns the slots of a sentence of the class, in order, each with the
// probability of exactly that span. It returns nil if the class has no tagger.
func (m *Model) Tag(class int, s Sentence, scratch *Scratch) []Span {
	return m.taggers.Tag(class, s, &scratch.tagging)
}

// Explain returns up to three words that counted most for the class, and the
// text of its nearest example, if any shares a word.
func (m *Model) Explain(class int, s Sentence, scratch *Scratch) (words []string, nearest string) {
	m.classifier.Read(s, &scratch.input)
	return m.classifier.Explain(class, &scratch.input)
}

// Nearest returns the texts of up to n examples of the class, the most similar first.
func (m *Model) Nearest(class int, s Sentence, n int) []string {
	var input classify.Input
	m.classifier.Read(s, &input)
	return m.classifier.Nearest(class, &input, n)
}

// Knows reports whether the word, or its stem, is in some example, description or intent id.
func (m *Model) Knows(word string) bool { return m.classifier.Knows(word) }
