package evidence

import "github.com/intently/intently/internal/schema"

// The chance that a word was rightly read as the one that it is a typo for, or sounds like.
const (
	typoReliability  = 0.93
	soundReliability = 0.85
)

// Respelt returns the opinion that doubts a reading for one respelt word.
func Respelt(bySound bool) Opinion {
	if bySound {
		return Opinion{Source: Spelling, Weight: soundReliability}
	}
	return Opinion{Source: Spelling, Weight: typoReliability}
}

// followUpOdds multiplies the odds of the intent that a follow-up follows.
const followUpOdds = 2

// FollowUp returns the opinion that a sentence goes on with the last request's intent.
func FollowUp(last *schema.Intent) Opinion {
	return Opinion{Source: History, Weight: followUpOdds, Proposals: []Score{{Intent: last}}}
}

// OnlyExplanation is the chance that an intent is meant if it alone explains every word.
const OnlyExplanation = 0.7

// Explains returns the opinion that an intent alone explains every word.
func Explains(in *schema.Intent) Opinion {
	return Opinion{Source: Account, Weight: OnlyExplanation, Proposals: []Score{{Intent: in, Confidence: 1, Reason: "it alone explains every word"}}}
}
