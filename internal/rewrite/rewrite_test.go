package rewrite_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/engine/enginetest"
	"github.com/intently/intently/internal/rewrite"
)

func TestAStepProposesOtherWordsOnlyWhereItApplies(t *testing.T) {
	e := enginetest.New(t)
	w := &rewrite.Rewriter{Schema: e.Schema, Usage: e.Usage, Model: e.Model}
	for _, c := range []struct {
		step       rewrite.Step
		text, want string
	}{
		{w.Spelling, "start the fitler", "start the filter"},
		{w.Repetition, "run the filter, run the filter", "run the filter"},
		{w.Negation, "never drain the reef", "drain the reef"},
	} {
		round := c.step(enginetest.Parse(t, e, c.text).Said)
		require.NotNil(t, round, c.text)
		var proposed []string
		for _, h := range round.Hypotheses {
			proposed = append(proposed, strings.Join(enginetest.Parse(t, e, c.text).Read(h.Tokens).Words, " "))
		}
		assert.Contains(t, proposed, c.want)
		assert.Nil(t, c.step(enginetest.Parse(t, e, "drain the reef").Said), "the step of %q", c.text)
	}
}

func TestTheChosenReadingSaysWhatWasDoneToIt(t *testing.T) {
	e := enginetest.New(t)
	for _, c := range []struct {
		text, intent string
		negated      bool
		done         []string
	}{
		{"drain the reef", "tank.drain", false, nil},
		{"um, drain the reef", "tank.drain", false, []string{"fillers"}},
		{"start the fitler", "filter.start", false, []string{"spelling"}},
		{"drain the reef, no wait, feed the fish", "fish.feed", false, []string{"self-correction"}},
		{"don't drain the reef", "tank.drain", true, nil},
	} {
		r := enginetest.Parse(t, e, c.text).Requests[0].Reading
		require.NotNil(t, r.Placed, c.text)
		assert.Equal(t, c.intent, r.Placed.ID, c.text)
		assert.Equal(t, c.negated, r.Negates(r.Placed), c.text)
		assert.ElementsMatch(t, c.done, r.Normalizations(), c.text)
	}
}
