package evidence

import "github.com/intently/intently/internal/schema"

// Surest is the highest confidence that a caller's or an LLM's word is taken at,
// which keeps its odds finite.
const Surest = 0.99

// A Policy says which score wins.
type Policy struct {
	// Below MinConfidence none does.
	MinConfidence float64
	// Intents tie if they are within TieMargin of the best, and together exceed TieSum.
	TieMargin, TieSum float64
}

// Pick returns the winning score, which has no Intent if none is likely enough,
// and those that tie with it. A higher priority wins a tie, with their sum.
func (p Policy) Pick(scores []Score) (winner Score, tied []Score) {
	if len(scores) == 0 || scores[0].Intent.ID == schema.Unknown {
		return winner, nil
	}
	best, near, sum := scores[0], 1, scores[0].Confidence
	for _, s := range scores[1:] {
		if s.Intent.ID == schema.Unknown || best.Confidence-s.Confidence > p.TieMargin {
			break
		}
		near, sum = near+1, sum+s.Confidence
	}
	if near == 1 || sum <= p.TieSum || sum < p.MinConfidence {
		if best.Confidence < p.MinConfidence {
			return winner, nil
		}
		return best, nil
	}
	winner = best
	for _, s := range scores[1:near] {
		switch {
		case s.Intent.Priority > winner.Intent.Priority:
			winner, tied = s, nil
		case s.Intent.Priority == winner.Intent.Priority:
			tied = append(tied, s)
		}
	}
	if len(tied) == 0 {
		winner.Confidence = min(sum, max(Surest, best.Confidence))
	}
	return winner, tied
}
