package tag_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/learntest"
	"github.com/intently/intently/internal/learn/tag"
)

func train(classes ...features.Class) *tag.Model {
	m, jobs := tag.New(classes, features.NewVocabularies(classes))
	for _, job := range jobs {
		job.Run(func(int, int) bool { return true })
	}
	return m
}

// assertTags checks that the tagger finds the slots that each sentence marks.
func assertTags(t *testing.T, m *tag.Model, class int, sentences ...string) {
	t.Helper()
	for _, s := range sentences {
		want, got := learntest.Example(s), []features.Span(nil)
		for _, span := range m.Tag(class, want.Sentence, new(tag.Scratch)) {
			span.Confidence = 0
			got = append(got, span)
		}
		assert.Equal(t, want.Slots, got, s)
	}
}

func TestTagKeepsTwoSlotsOfOneListApart(t *testing.T) {
	assertTags(t, train(learntest.Trips()...), 0,
		"a train to [derby](to:city) from [york](from:city)",
		"from [hull](from:city) to [bath](to:city)",
		"next train from [kings lynn](from:city) to [newcastle upon tyne](to:city)",
		"get me a train")
}

func TestTagFindsNewValues(t *testing.T) {
	assertTags(t, train(learntest.Garden()...), 3,
		"plant [leeks](what) by the [gate](where)",
		"sow some [runner beans](what) by the [compost heap](where)")
}

func TestTagLearnsFromOtherClassesWithTheSlot(t *testing.T) {
	m := train(
		learntest.Class("post", "post it addressed to [ann](who)", "post the parcel addressed to [bo li](who) today",
			"send one addressed to [cy](who) today", "a card addressed to [dee](who)"),
		learntest.Class("track", "track the one for [eve](who)", "where is my parcel"))
	assertTags(t, m, 1, "track the card addressed to [flo](who) today")
}

func TestTagIsSurerOfWhatItHasSeen(t *testing.T) {
	m := train(learntest.Garden()...)
	seen := m.Tag(3, learntest.Say("plant garlic by the pond"), new(tag.Scratch))
	odd := m.Tag(3, learntest.Say("plant whatever grows best"), new(tag.Scratch))
	require.NotEmpty(t, seen)
	require.NotEmpty(t, odd)
	assert.Greater(t, seen[0].Confidence, 0.8)
	assert.Less(t, odd[0].Confidence, seen[0].Confidence)
}

func TestTagNeedsATagger(t *testing.T) {
	classes := learntest.Garden()
	classes[0].Tag, classes[3].Tag = true, false
	m := train(classes...)
	assert.Nil(t, m.Tag(0, learntest.Say("water the lawn"), new(tag.Scratch)))
	assert.Nil(t, m.Tag(3, learntest.Say("plant garlic"), new(tag.Scratch)))
}
