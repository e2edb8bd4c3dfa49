package evidence

import (
	"github.com/intently/intently/internal/fitted"
	"github.com/intently/intently/internal/schema"
)

// Respelt returns the opinion that doubts a reading for one respelt word.
func Respelt(bySound bool) Opinion {
	if bySound {
		return Opinion{Source: Spelling, Weight: fitted.Sound}
	}
	return Opinion{Source: Spelling, Weight: fitted.Typo}
}

// followUpOdds multiplies the odds of the intent that a follow-up follows.
const followUpOdds = 2

// FollowUp returns the opinion that a sentence goes on with the last request's intent.
func FollowUp(last *schema.Intent) Opinion {
	return Opinion{Source: History, Weight: followUpOdds, Proposals: []Score{{Intent: last}}}
}

// Explains returns the opinion that an intent alone explains every word.
func Explains(in *schema.Intent) Opinion {
	return Opinion{Source: Account, Weight: fitted.OnlyExplanation, Proposals: []Score{{Intent: in, Confidence: 1, Reason: "it alone explains every word"}}}
}
