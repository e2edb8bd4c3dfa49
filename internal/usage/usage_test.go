package usage_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/engine/enginetest"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/usage"
)

func TestUsageIsWhatTheExamplesShow(t *testing.T) {
	s, err := schema.Compile(enginetest.Packs(t, enginetest.Aquarium), schema.Functions{})
	require.NoError(t, err)
	u, classes := usage.Learn(t.Context(), s)
	assert.Len(t, classes, len(s.Intents))

	for word, want := range map[string][2]bool{"guppies": {true, true}, "gravel": {true, false}, "walrus": {false, false}} {
		assert.Equal(t, want, [2]bool{u.Knows(word), u.Wording[word] > 0}, "whether %q is known, and known outside slots", word)
	}
	assert.Equal(t, map[string]bool{"how": true, "what": true}, u.Of(s.Intent("query.salinity")).QuestionWords)
	assert.Empty(t, u.Of(s.Intent("tank.drain")).QuestionWords)
	assert.Equal(t, 3, u.Of(s.Intent("tank.drain")).Examples, "a template's sentences don't count")
	assert.Equal(t, "start", u.Of(s.Intent("filter.start")).Opposites["stop"])

	level := u.Of(s.Intent("heater.set")).Slots[1]
	assert.Equal(t, usage.Goal, level.Roles)
	assert.Contains(t, level.Before, "to")

	entry := &u.Of(s.Intent("diary.add")).Slots[0].Texts
	assert.True(t, entry.Has([]string{"we", "bought", "new", "gravel"}))
	assert.False(t, entry.Has([]string{"new", "gravel"}))
}

func TestTheWordBeforeAValueGivesItsRole(t *testing.T) {
	e := enginetest.New(t)
	for text, want := range map[string]usage.Role{"warm it to 25": usage.Goal, "warm it by 2": usage.Change, "warm it from 20": usage.Source, "hold it at 25": usage.Plain} {
		role, _ := usage.RoleOf(&enginetest.Read(t, e, text).Sentence, 3)
		assert.Equal(t, want, role, text)
	}
}
