package answer_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/internal/answer"
	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/engine/enginetest"
)

func TestActsAndAsides(t *testing.T) {
	e := enginetest.New(t)
	for text, want := range map[string]struct {
		act   dialog.Act
		aside dialog.Aside
	}{
		"yes please":          {act: dialog.Yes},
		"nope":                {act: dialog.No},
		"never mind":          {act: dialog.Cancel},
		"hold on":             {aside: dialog.Wait},
		"what are my options": {aside: dialog.Options},
		"drain the reef":      {},
	} {
		s := answer.Of(enginetest.Parse(t, e, text))
		assert.Equal(t, want.act, s.Act(), text)
		assert.Equal(t, want.aside, s.Aside(), text)
	}
}

func TestASentenceAnswersForASlot(t *testing.T) {
	e := enginetest.New(t)
	for _, c := range []struct {
		text, intent, asked string
		fit                 dialog.Fit
		values              []string
	}{
		{"the big basin", "heater.set", "tank", dialog.Bare, []string{"tank=lagoon"}},
		{"twenty five", "heater.set", "level", dialog.Bare, []string{"level=25"}},
		{"the reef, to 25", "heater.set", "tank", dialog.Bare, []string{"tank=reef", "level=25"}},
		{"the reef, and feed the fish", "tank.drain", "tank", dialog.Bare, []string{"tank=reef"}},
		{"the algae came back", "diary.add", "entry", dialog.Verbatim, []string{"entry=the algae came back"}},
		{"run the filter", "heater.set", "level", dialog.NoFit, nil},
	} {
		in := e.Schema.Intent(c.intent)
		a := answer.Of(enginetest.Parse(t, e, c.text)).Answer(dialog.Form{Intent: in, Asked: in.Slot(c.asked)})
		var values []string
		for _, v := range a.Values {
			values = append(values, fmt.Sprintf("%s=%v", v.Slot, v.Normalized))
		}
		assert.Equal(t, c.fit, a.Fit, c.text)
		assert.ElementsMatch(t, c.values, values, c.text)
	}
}

func TestAnOptionIsChosenByItsPlaceOrItsOwnWords(t *testing.T) {
	const none = -1
	e := enginetest.New(t)
	for text, want := range map[string]int{"the second one": 1, "the last": 2, "the flakes": 0, "frozen": none, "gravel": none} {
		chosen, ok := answer.Of(enginetest.Parse(t, e, text)).Choose([]string{"dried flakes", "frozen shrimp", "frozen worms"})
		if !ok {
			chosen = none
		}
		assert.Equal(t, want, chosen, text)
	}
}
