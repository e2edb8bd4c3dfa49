package learn_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/learn/learntest"
)

type trained struct {
	*learn.Model
	classes []learn.Class
}

func train(t testing.TB, classes ...learn.Class) trained {
	t.Helper()
	m, err := learn.Train(t.Context(), classes, nil)
	require.NoError(t, err)
	return trained{m, classes}
}

// accepted returns the best class's name, or "" if it is less likely than not.
func (m trained) accepted(s string) string {
	guesses := m.Predict(learntest.Say(s), nil, 1, new(learn.Scratch))
	if len(guesses) == 0 || guesses[0].Confidence < 0.5 {
		return ""
	}
	return m.classes[guesses[0].Class].Name
}

func TestPredictAcceptsParaphrasesAndRejectsTheRest(t *testing.T) {
	m := train(t, learntest.Garden()...)
	for sentence, want := range map[string]string{
		"water the grass":              "sprinkler.start",
		"put the sprinkler on":         "sprinkler.start",
		"put the sprinkler off":        "sprinkler.stop",
		"halt the sprinkler":           "sprinkler.stop", // by its family
		"deleting these photos":        "photo.delete",
		"wipe that picture":            "photo.delete",
		"plant some leeks by the gate": "plant",
		"lovely work":                  "praise",
		"qwfp zxcv":                    "",
		"the":                          "",
		"who won the cup final":        "",
		"":                             "",
	} {
		assert.Equal(t, want, m.accepted(sentence), sentence)
	}
}

func TestOneClassOfThreeExamples(t *testing.T) {
	m := train(t, learntest.Class("kettle", "boil the kettle", "put the kettle on", "heat some water"))
	assert.Equal(t, "kettle", m.accepted("boil some water"))
	assert.Empty(t, m.accepted("where is the nearest station"))
}

func TestSmallClassesHoldTheirOwn(t *testing.T) {
	big := learntest.Class("ticket.buy")
	for _, opening := range []string{"i need", "i would like", "get me", "can i have", "sell me", "i am after"} {
		for _, thing := range []string{"a ticket", "two tickets", "my usual ticket", "a day pass", "a return", "a seat", "a season ticket"} {
			big.Examples = append(big.Examples, learntest.Example(opening+" "+thing))
		}
	}
	m := train(t, big, learntest.Class("ticket.refund", "refund my ticket", "give me my refund back", "money back for this ticket"))
	assert.Equal(t, "ticket.refund", m.accepted("i would like a refund for my ticket"))
	assert.Equal(t, "ticket.buy", m.accepted("get me three tickets"))
}

func TestExamplesAreCertainUnlessShared(t *testing.T) {
	m := train(t, learntest.Class("a", "k", "go on"), learntest.Class("b", "go on", "proceed now"), learntest.Class("c", "leave"))
	var scratch learn.Scratch
	guesses := m.Predict(learntest.Say("k"), nil, 3, &scratch)
	assert.Equal(t, learn.Guess{Class: 0, Confidence: 0.99}, guesses[0])
	assert.Less(t, guesses[1].Confidence, 0.01)

	assert.Equal(t, []learn.Guess{{Class: 0, Confidence: 0.495}, {Class: 1, Confidence: 0.495}}, m.Predict(learntest.Say("go on"), nil, 2, &scratch))
	assert.Equal(t, []learn.Guess{{Class: 1, Confidence: 0.99}}, m.Predict(learntest.Say("go on"), []bool{false, true, true}, 1, &scratch))
}

func TestInactiveAndEmptyClassesAreNeverPredicted(t *testing.T) {
	m := train(t, learntest.Class("mow"), learntest.Class("a", "mow the lawn"), learntest.Class("b", "rake the leaves"), learntest.Class("c", "?!"))
	var scratch learn.Scratch
	classes := func(active []bool, k int) (list []int) {
		for _, g := range m.Predict(learntest.Say("mow"), active, k, &scratch) {
			list = append(list, g.Class)
		}
		return list
	}
	assert.Equal(t, []int{1, 2}, classes(nil, 9))
	assert.Equal(t, []int{2}, classes([]bool{true, false, true, true}, 9))
	assert.Empty(t, classes([]bool{true}, 9))
	assert.Empty(t, classes(nil, 0))
	assert.Empty(t, train(t).Predict(learntest.Say("mow"), nil, 1, &scratch))
}

func TestNamesAreExamplesButForUnknown(t *testing.T) {
	m := train(t, learntest.Class("garden.trimHedge", "cut the bushes back", "tidy the privet"), learntest.Class("unknown", "sing a shanty", "sing me a ballad"))
	assert.Equal(t, "garden.trimHedge", m.accepted("trim the hedge"))
	assert.Equal(t, "unknown", m.accepted("sing a ballad"))
	assert.False(t, m.Knows("unknown"))
}

func TestTheClassifierReadsPlaceholders(t *testing.T) {
	delexicalised := func(words ...string) learn.Sentence {
		return learn.Sentence{Words: []string{"x"}, Delexicalised: words}
	}
	m := train(t,
		learn.Class{Name: "a", Examples: []learn.Example{{Sentence: delexicalised("open", "<File>")}}},
		learn.Class{Name: "b", Examples: []learn.Example{{Sentence: delexicalised("open", "<Files>")}}})
	guesses := m.Predict(delexicalised("now", "open", "<Files>"), nil, 2, new(learn.Scratch))
	assert.Equal(t, 1, guesses[0].Class)
	assert.Greater(t, guesses[0].Confidence, 2*guesses[1].Confidence)
}

func TestTextWithoutSpaces(t *testing.T) {
	m := train(t,
		learntest.Class("open", "打开窗户", "把窗户打开", "请打开卧室的窗户", "창문을 열어 줘", "거실 창문 열어"),
		learntest.Class("close", "关上窗户", "把窗户关上", "请关上厨房的窗户", "창문을 닫아 줘", "거실 창문 닫아"))
	for sentence, want := range map[string]string{
		"把厨房的窗户打开": "open", "关上卧室的窗户": "close", "안방 창문을 닫아": "close", "거실 창문을 열어 줘": "open",
		"我的火车几点到": "", "내일 회의가 몇 시야": "",
	} {
		assert.Equal(t, want, m.accepted(sentence), sentence)
	}
}

func TestLongText(t *testing.T) {
	m := train(t, learntest.Garden()...)
	var b strings.Builder
	for i := 0; b.Len() < 64<<10; i++ {
		fmt.Fprintf(&b, "photo w%c%c%c ", 'a'+i%26, 'a'+i/26%26, 'a'+i/676%26)
	}
	for _, long := range []string{b.String(), strings.Repeat("the ", 16<<10), strings.Repeat("z", 64<<10)} {
		assert.Empty(t, m.accepted(long))
		for _, span := range m.Tag(3, learntest.Say("plant "+long), new(learn.Scratch)) {
			assert.InDelta(t, 0.5, span.Confidence, 0.5)
		}
	}
}

func TestExplainAndNearest(t *testing.T) {
	m := train(t, learntest.Garden()...)
	var scratch learn.Scratch
	m.Predict(learntest.Say("well done"), nil, 1, &scratch) // another sentence, which must not be explained
	words, nearest := m.Explain(2, learntest.Say("now erase that photo"), &scratch)
	assert.Subset(t, words, []string{"erase", "photo"})
	assert.NotContains(t, words, "now")
	assert.Equal(t, "erase that photo", nearest)

	words, nearest = m.Explain(2, learntest.Say("wipe"), &scratch)
	assert.Equal(t, []string{"wipe"}, words)
	assert.Empty(t, nearest)

	assert.Equal(t, []string{"delete the blurry photo", "delete this photo"}, m.Nearest(2, learntest.Say("delete blurry ones"), 2))
	assert.Len(t, m.Nearest(2, learntest.Say("zzz"), 99), 5)
}

func TestAWrittenExampleIsNearerThanASyntheticOne(t *testing.T) {
	c := learntest.Class("weed", "weed the north bed", "weed the south bed", "weed the south bed")
	c.Examples[0].Synthetic = true
	assert.Equal(t, []string{"weed the south bed", "weed the north bed"}, train(t, c).Nearest(0, learntest.Say("weed the bed"), 3))
}

func TestKnows(t *testing.T) {
	m := train(t, learntest.Garden()...)
	for word, want := range map[string]bool{"lawn": true, "watering": true, "the": true, "why": false, "wipe": false, "": false} {
		assert.Equal(t, want, m.Knows(word), word)
	}
}

func TestTrainingIsTheSameOnAnyNumberOfProcessors(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := train(t, append(learntest.Garden(), learntest.Trips()...)...)
	runtime.GOMAXPROCS(4)
	assert.Equal(t, one.Model, train(t, one.classes...).Model)
}

func TestProgressAndCancelling(t *testing.T) {
	var steps []int
	var total int
	_, err := learn.Train(t.Context(), append(learntest.Garden(), learntest.Trips()...), func(done, all int) { steps, total = append(steps, done), all })
	require.NoError(t, err)
	assert.IsIncreasing(t, steps)
	assert.Equal(t, total, steps[len(steps)-1])

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last int
	m, err := learn.Train(ctx, append(learntest.Garden(), learntest.Trips()...), func(done, _ int) { last = done; cancel() })
	require.ErrorIs(t, err, context.Canceled)
	assert.Nil(t, m)
	assert.Less(t, last, total/4)
}

func TestAWarmScratchNeedsNoMemory(t *testing.T) {
	m, s := train(t, learntest.Trips()...), learntest.Say("some [oslo](:city) thing to nowhere")
	var scratch learn.Scratch
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		best := m.Predict(s, nil, 3, &scratch)[0].Class
		m.Explain(best, s, &scratch)
		m.Tag(best, s, &scratch)
	}))
}

func TestConcurrentUse(t *testing.T) {
	m := train(t, learntest.Garden()...)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			assert.Equal(t, "plant", m.accepted("sow beans by the pond"))
			assert.Len(t, m.Tag(3, learntest.Say("sow beans by the pond"), new(learn.Scratch)), 2)
		})
	}
	wg.Wait()
}

func TestAnyExamplesGiveSoundAnswers(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"", "a", "to", "<X>", "7", "窗", "문", "copies", "delete", "\xff"}), 0, 6)
	spans := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) learn.Span {
		index := rapid.IntRange(-1, 7)
		return learn.Span{Start: index.Draw(t, "start"), End: index.Draw(t, "end"), Name: rapid.SampledFrom([]string{"x", "y"}).Draw(t, "name")}
	}), 0, 4)
	sentence := rapid.Custom(func(t *rapid.T) learn.Sentence {
		return learn.Sentence{Words: words.Draw(t, "words"), Delexicalised: words.Draw(t, "delexicalised"), Hints: spans.Draw(t, "hints")}
	})
	examples := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) learn.Example {
		return learn.Example{Sentence: sentence.Draw(t, "sentence"), Slots: spans.Draw(t, "slots")}
	}), 0, 4)
	models := make([]trained, 10)
	for i := range models {
		models[i] = train(t, learn.Class{Examples: examples.Example(2 * i), Tag: true}, learn.Class{Examples: examples.Example(2*i + 1), Tag: true})
	}
	var scratch learn.Scratch
	rapid.Check(t, func(r *rapid.T) {
		m := models[rapid.IntRange(0, len(models)-1).Draw(r, "model")]
		s, last := sentence.Draw(r, "s"), 1.0
		for _, g := range slices.Clone(m.Predict(s, nil, 2, &scratch)) {
			require.True(r, 0 <= g.Confidence && g.Confidence <= last, g)
			last = g.Confidence
			m.Explain(g.Class, s, &scratch)
			end := 0
			for _, span := range m.Tag(g.Class, s, &scratch) {
				require.True(r, end <= span.Start && span.Start < span.End && span.End <= len(s.Words), span)
				require.True(r, 0 < span.Confidence && span.Confidence <= 1, span)
				end = span.End
			}
		}
	})
}

func TestTheTaggerVotes(t *testing.T) {
	classes := []learn.Class{
		learntest.Class("a", "find [red dust](title) by [jo march](author)", "find [the long road](title) by [al reed](author)", "find [ember](title)"),
		learntest.Class("b", "find [shoes](item) in [the hall](room)", "find [my keys](item) in [the attic](room)", "find [socks](item)"),
	}
	oddsOfA := func() float64 {
		var confidence [2]float64
		for _, g := range train(t, classes...).Predict(learntest.Say("find the attic by sam low"), nil, 2, new(learn.Scratch)) {
			confidence[g.Class] = g.Confidence
		}
		return confidence[0] / confidence[1]
	}
	with := oddsOfA()
	classes[0].Tag, classes[1].Tag = false, false
	assert.Greater(t, with, max(1, 1.5*oddsOfA()))
}
