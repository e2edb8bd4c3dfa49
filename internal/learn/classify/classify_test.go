package classify_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/learn/calibrate"
	"github.com/intently/intently/internal/learn/classify"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/learntest"
)

func train(t *testing.T, classes ...features.Class) *classify.Model {
	t.Helper()
	corpus, err := classify.NewCorpus(t.Context(), classes, features.NewVocabularies(classes))
	require.NoError(t, err)
	return classify.Train(corpus, func(int, int) bool { return true })
}

func read(m *classify.Model, sentence string) *classify.Input {
	var r classify.Input
	m.Read(learntest.Say(sentence), &r)
	return &r
}

func TestUnfamiliarWordsLowerTheScore(t *testing.T) {
	m := train(t, learntest.Garden()...)
	const photo = 2
	score := func(sentence string) float32 { return m.Scores(read(m, sentence), nil)[photo] }
	assert.Equal(t, slices.Max(m.Scores(read(m, "wipe my photos"), nil)), score("wipe my photos"))
	assert.Greater(t, score("wipe my photos"), score("wipe my photos qwfp zxcv jluy"))
	assert.InDelta(t, 0, score("qwfp"), 0.1)
}

func TestDescribe(t *testing.T) {
	m := train(t, learntest.Garden()...)
	var near, far calibrate.Evidence
	m.Describe(2, read(m, "erase that photo"), &near)
	m.Describe(2, read(m, "erase that blackboard"), &far)
	assert.InDelta(t, 1, near[calibrate.Content], 1e-6)
	assert.InDelta(t, 0.6, far[calibrate.Content], 1e-6)
	assert.Greater(t, near[calibrate.Similarity], far[calibrate.Similarity])
	assert.Less(t, near[calibrate.Missing], far[calibrate.Missing])
}

func TestADescriptionStandsInForExamples(t *testing.T) {
	classes := append(learntest.Garden(), features.Class{Name: "compost", Description: learntest.Say("turn the heap of kitchen scraps")}, features.Class{Name: "mute"})
	classes[0].Description = learntest.Say("irrigates")
	m := train(t, classes...)
	assert.True(t, m.Taught(5))
	assert.False(t, m.Taught(6), "a name alone")
	assert.True(t, m.Knows("heaps"))
	assert.False(t, m.Knows("irrigates"), "it has examples")
	assert.Empty(t, m.Nearest(5, read(m, "the heap"), 1), "a description is no example")
}

func TestReadingTheExamplesHeedsTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := classify.NewCorpus(ctx, learntest.Garden(), features.NewVocabularies(nil))
	assert.ErrorIs(t, err, context.Canceled)
}
