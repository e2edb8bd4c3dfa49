package schema

import (
	"cmp"
	"math"

	"github.com/intently/intently/pack"
)

// A Scale is an entity whose values are the numbers of a range.
type Scale struct {
	Range            string // as the pack has it
	Low, High        *float64
	Step, Multiplier float64
}

func newScale(e pack.Entity) *Scale {
	s := &Scale{Range: e.Range, Step: e.Step, Multiplier: cmp.Or(e.Multiplier, 1)}
	s.Low, s.High, _ = numberRange(e.Range) // validated
	return s
}

func between(n float64, low, high *float64) bool {
	return (low == nil || n >= *low) && (high == nil || n <= *high)
}

// Spans reports whether a number that was said is within the range.
func (s *Scale) Spans(n float64) bool { return between(n, s.Low, s.High) }

// precision is what is kept of a float's digits, so that 3 steps of 0.1 are 0.3.
const precision = 1e9

// OnStep reports whether a number is a whole number of steps from the lower end, or from 0.
func (s *Scale) OnStep(n float64) bool {
	if s.Step == 0 {
		return true
	}
	steps := (n - *cmp.Or(s.Low, new(float64))) / s.Step
	return math.Abs(steps-math.Round(steps)) < 1/precision
}

// Value returns what a number that was said stands for.
func (s *Scale) Value(n float64) float64 {
	value := n * s.Multiplier
	if math.Abs(value) < precision {
		value = math.Round(value*precision) / precision
	}
	return cmp.Or(value, 0) // not -0
}

// expects reports whether a number that was said would be valid in the slot.
func (s *Slot) expects(n float64) bool {
	if s.Scale == nil {
		return between(n, s.Low, s.High)
	}
	return s.Scale.Spans(n) && s.Scale.OnStep(n)
}
