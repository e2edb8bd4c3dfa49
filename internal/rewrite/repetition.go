package rewrite

import (
	"slices"
)

// Repetition is the Step that reads a sentence once that a speaker or a recogniser
// repeated: "stop it, stop it".
func (w *Rewriter) Repetition(r *Reading) *Round {
	n := len(r.Words)
	for length := 1; 2*length <= n && (!r.Settled || len(r.Spans) > 0); length++ {
		if n%length == 0 && r.Words[length] == r.Words[0] && slices.Equal(r.Words[length:], r.Words[:n-length]) {
			return &Round{[]Hypothesis{r.with(r.Span(0, length))}, func(read []*Reading) (*Reading, *Round) {
				if read[0].Confidence() >= likely {
					return read[0], nil
				}
				return r, nil
			}}
		}
	}
	return nil
}
