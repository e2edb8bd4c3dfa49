package learn

import (
	"math"

	"github.com/intently/intently/internal/learn/calibrate"
	"github.com/intently/intently/internal/learn/dense"
)

// A Guess is a class, by its index in the list given to Train.
type Guess struct {
	Class      int
	Confidence float64
}

// An Embedding is a sentence's vector, and what was learned from those of the
// examples, class by class as given to Train. The zero value is none.
type Embedding struct {
	Model  *dense.Model
	Vector dense.Vector
}

// Predict returns up to k of the active classes (nil: all), best first. The
// first confidence is the chance that the sentence is in scope and has that
// class; a runner-up's is the winner's, scaled by their odds.
func (m *Model) Predict(s Sentence, active []bool, k int, scratch *Scratch) []Guess {
	return m.PredictWith(s, Embedding{}, active, k, scratch)
}

// PredictWith is Predict for a sentence that also has an embedding.
func (m *Model) PredictWith(s Sentence, e Embedding, active []bool, k int, scratch *Scratch) []Guess {
	calibration := &calibrate.Words
	if scratch.center(e) {
		calibration = &calibrate.WordsAndVector
	}
	r := m.Rank(s, e, calibration, active, k, scratch)
	if len(r.Candidates) == 0 {
		return nil
	}
	confidence := calibrate.Certain / float64(max(r.Verbatim, 1))
	if r.Verbatim == 0 {
		confidence = calibration.Confidence(&r.Evidence)
	}
	scratch.guesses = scratch.guesses[:0]
	for _, c := range r.Candidates[:min(k, len(r.Candidates))] {
		scratch.guesses = append(scratch.guesses, Guess{c.Class, confidence * math.Exp(float64(c.logOdds-r.Candidates[0].logOdds))})
	}
	return scratch.guesses
}

// center reports whether an embedding says anything, and readies it if so.
func (s *Scratch) center(e Embedding) bool {
	if s.centered = s.centered[:0]; e.Model != nil {
		s.centered = e.Model.Center(s.centered, e.Vector)
	}
	return len(s.centered) > 0
}
