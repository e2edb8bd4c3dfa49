package evidence_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/engine/enginetest"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/veto"
)

var (
	drain, feed     = &schema.Intent{ID: "drain"}, &schema.Intent{ID: "feed"}
	urgent, unknown = &schema.Intent{ID: "urgent", Priority: 1}, &schema.Intent{ID: schema.Unknown}
)

func score(in *schema.Intent, confidence float64) evidence.Score {
	return evidence.Score{Intent: in, Confidence: confidence}
}

func TestEachSourceIsJoinedInItsOwnWay(t *testing.T) {
	forFeed := []evidence.Score{score(feed, 0.8)}
	for name, c := range map[string]struct {
		opinion    evidence.Opinion
		top        *schema.Intent
		confidence float64
	}{
		"the model replaces itself":                {evidence.Opinion{Source: evidence.Model, Proposals: forFeed}, feed, 0.8},
		"a classifier adds odds against the doubt": {evidence.Opinion{Source: evidence.Classifier, Weight: 1, Proposals: forFeed}, feed, 1 / 1.8},
		"an LLM is averaged":                       {evidence.Opinion{Source: evidence.LLM, Weight: 0.5, Proposals: forFeed}, feed, 0.5},
		"spelling scales":                          {evidence.Opinion{Source: evidence.Spelling, Weight: 0.5}, drain, 0.3},
		"a follow-up doubles the odds":             {evidence.FollowUp(drain), drain, 0.75},
		"a follow-up proposes nothing new":         {evidence.FollowUp(urgent), drain, 0.6},
	} {
		var e evidence.Evidence
		e.Add(evidence.Opinion{Source: evidence.Model, Proposals: []evidence.Score{score(drain, 0.6), score(feed, 0.2)}})
		foreseen := e.With(c.opinion)
		assert.InDelta(t, 0.6, e.Confidence(), 0, "With changes nothing")
		e.Add(c.opinion)
		top, confidence := e.Top()
		assert.Same(t, c.top, top, name)
		assert.InDelta(t, c.confidence, confidence, 1e-9, name)
		assert.Equal(t, foreseen, e.Scores, name)
	}
}

func TestThePolicyPicksAWinnerAndItsTies(t *testing.T) {
	policy := evidence.Policy{MinConfidence: 0.5, TieMargin: 0.1, TieSum: 0.7}
	for name, c := range map[string]struct {
		first, second, winner evidence.Score
		tied                  []evidence.Score
	}{
		"clear":    {score(drain, 0.8), score(feed, 0.1), score(drain, 0.8), nil},
		"unlikely": {score(drain, 0.3), score(feed, 0.25), evidence.Score{}, nil},
		"unknown":  {score(unknown, 0.6), score(feed, 0.4), evidence.Score{}, nil},
		"tie":      {score(drain, 0.45), score(feed, 0.4), score(drain, 0.45), []evidence.Score{score(feed, 0.4)}},
		"priority": {score(drain, 0.4375), score(urgent, 0.375), score(urgent, 0.8125), nil},
	} {
		winner, tied := policy.Pick([]evidence.Score{c.first, c.second})
		assert.Equal(t, c.winner, winner, name)
		assert.Equal(t, c.tied, tied, name)
	}
}

func TestARuleSettlesASentenceAndTheModelGuessesTheOthers(t *testing.T) {
	e := enginetest.New(t)
	for text, source := range map[string]evidence.Source{"drain the reef": evidence.Rules, "empty the lagoon": evidence.Model} {
		s, scorer := enginetest.Read(t, e, text), evidence.Scorer{Schema: e.Schema, Usage: e.Usage, Model: e.Model, Guesses: 2}
		var stance veto.Stance
		var found evidence.Evidence
		stance.Reset(s, e.Usage, false)
		scorer.Reset(schema.Scope{})
		scorer.Score(&found, s, &stance)
		require.NotEmpty(t, found.Scores, text)
		assert.Equal(t, []any{"tank.drain", source, source == evidence.Rules}, []any{found.Scores[0].Intent.ID, found.Scores[0].Source, found.Settled}, text)
	}
}
