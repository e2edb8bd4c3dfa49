package intent_test

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/testkit"
)

func TestAModelFindsAParaphraseInAnyModeAndUnredacted(t *testing.T) {
	model := &topics{}
	p := newCinema(t, intent.WithModel(model), intent.WithMode(intent.ModeLocal))
	model.take()
	res := classifyText(t, p, paraphrase)
	assert.Equal(t, "query.schedule", res.Intent)
	assert.Equal(t, intent.MethodLearned, res.Metadata.Method)
	assert.Contains(t, res.Metadata.Explanation, "meaning")

	classifyText(t, p, sure)
	classifyText(t, p, "yes")
	classifyText(t, p, "listings to pat"+"@example.org")
	assert.Equal(t, [][]string{{paraphrase}, {"listings to pat" + "@example.org"}}, model.take(), "only what is unsure")

	assert.Equal(t, intent.Unknown, classifyText(t, p, "some lasagne").Intent)
	for _, text := range []string{"don't purchase anything", "how do I rent it", "she said rent it"} {
		assert.False(t, classifyText(t, p, text).Actionable(), text)
	}
}

func TestAFailingModel(t *testing.T) {
	for name, fault := range map[string]func(context.Context, []string) ([][]float32, error){
		"an error": func(context.Context, []string) ([][]float32, error) { return nil, errors.New("broken") },
		"a panic":  func(context.Context, []string) ([][]float32, error) { panic("oops") },
		"another length": func(_ context.Context, texts []string) ([][]float32, error) {
			return slices.Repeat([][]float32{{1}}, len(texts)), nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			model := &topics{}
			p := newCinema(t, intent.WithModel(model))
			model.fail(fault)
			assert.Equal(t, intent.Unknown, classifyText(t, p, paraphrase).Intent)
			assert.ErrorContains(t, p.AddPack(t.Context(), yamlPack(t, `{id: more, intents: [{id: subtitles.on, examples: [subtitles on]}]}`)), "the model: ")

			model.fail(nil)
			assert.Equal(t, "query.schedule", classifyText(t, p, paraphrase).Intent)
		})
	}
	_, err := intent.New(intent.WithModel(nil))
	assert.ErrorContains(t, err, "needs a model")
}

func TestTheModelCacheSparesARestartTheExamples(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "vectors")
	start := func(dir string, more ...intent.Option) (embedded int) {
		model := &topics{}
		p := newCinema(t, append(more, intent.WithModel(model), intent.WithModelCache(dir))...)
		embedded = len(slices.Concat(model.take()...))
		assert.Equal(t, "query.schedule", classifyText(t, p, paraphrase).Intent)
		return embedded
	}
	all := start(dir)
	assert.Equal(t, 1, start(dir), "only the text that identifies the model")

	files, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	require.NoError(t, os.Truncate(files[0], 500))
	assert.Equal(t, all, start(dir))
	assert.Equal(t, 1, start(dir))

	var log strings.Builder
	assert.Equal(t, all, start(files[0], intent.WithLogger(slog.New(slog.NewTextHandler(&log, nil)))))
	assert.Contains(t, log.String(), "cache was not written")
}

const workshop = `
id: workshop
locale: en
intents:
  - {id: saw.rent, category: query, description: Say what hiring a chainsaw costs for a weekend}
  - {id: paint.estimate, category: query, description: Work out how many tins of paint a wall needs}
  - {id: opening_hours, category: query, description: Tell when the shop opens and closes}
  - {id: nameless}
`

func TestAnIntentIsFoundByItsDescription(t *testing.T) {
	understands(t, fromYAML(t, workshop), map[string]string{
		"how much paint does my wall need": "paint.estimate",
		"when do you open":                 "opening_hours",
		"nameless":                         "unknown",
		"who wrote this symphony":          "unknown",
	})
	assert.NotContains(t, classifyText(t, fromYAML(t, workshop), "when do you open").Metadata.Explanation, "example")
}

func TestAModelExplainsNoWord(t *testing.T) {
	p := fromYAML(t, `{id: p, locale: en, intents: [{id: shed.lock, examples: [lock the shed, lock up the shed, bolt the shed]}, {id: film, examples: [play a film]}]}`,
		intent.WithModel(&topics{}))
	assert.True(t, classifyText(t, p, "lock the shed").Actionable())
	for _, text := range []string{"lock the piano", "lock the shed at midnight"} {
		assert.False(t, classifyText(t, p, text).Actionable(), text)
	}
}

func TestARealModelFindsWhatSharesNoWord(t *testing.T) {
	p, err := intent.New(intent.WithPacks(yamlPack(t, workshop)), intent.WithModel(testkit.Model(t)), intent.WithAlternatives(1))
	require.NoError(t, err)
	for text, want := range map[string]string{"is your store still serving customers at 9pm": "opening_hours", "price to borrow something for felling trees": "saw.rent"} {
		res := classifyText(t, p, text)
		assert.Equal(t, want, cmp.Or(strings.TrimPrefix(res.Intent, intent.Unknown), res.Alternatives[0].Intent), text)
	}
	assert.Equal(t, intent.Unknown, classifyText(t, p, "who wrote this symphony").Intent)
}

func TestAModelIsNotAskedAboutWhatASmallPackExplains(t *testing.T) {
	const text = "purchase cinema ticket seeds"
	model := &topics{}
	p := newGreenhouse(t, intent.WithModel(model))
	model.take()
	res := classifyText(t, p, text)
	require.Less(t, res.Confidence, 0.95, "or it wouldn't be asked anyway")
	assert.Equal(t, "seeds.order seed=cinema ticket", digest(res))
	assert.Empty(t, model.take())
}
