package learn

const (
	longestVoted = 64 // words that are worth tagging several times
	contenders   = 3
	closeCall    = 5 // the lead in score below which there is a vote
	greatestVote = 2 * closeCall

	// The worth of each log probability, in units of score.
	wordsVote = 0.15
	slotsVote = 0.35
)

// vote settles a close call. The classifier weighs only what tells classes apart,
// so it errs differently from models of how likely each class is to say these
// words, with these slots, at all.
func (m *Model) vote(s Sentence, scratch *Scratch) {
	scores := scratch.byWords
	top := scratch.best(scores, contenders)
	n, tagged := 0, len(s.Words) > 0 && len(s.Words) <= longestVoted
	for ; n < len(top) && scores[top[0].Class]-scores[top[n].Class] < closeCall; n++ {
		tagged = tagged && m.taggers.Has(top[n].Class)
	}
	if n < 2 {
		return
	}
	voteFor := func(class int) float32 {
		if tagged {
			return slotsVote * m.taggers.Likelihood(class, s, &scratch.tagging)
		}
		return wordsVote * m.classifier.Likelihood(class, &scratch.input)
	}
	first := voteFor(top[0].Class)
	for _, c := range top[1:n] {
		scores[c.Class] += max(-greatestVote, min(voteFor(c.Class)-first, greatestVote))
	}
}
