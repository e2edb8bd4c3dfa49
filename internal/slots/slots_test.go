package slots_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/engine/enginetest"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
)

func TestSlotsAreFilledCheckedAndCompleted(t *testing.T) {
	e := enginetest.New(t)
	for _, c := range []struct {
		text, intent    string
		values, missing []string
	}{
		{"warm the big basin to twenty five", "heater.set", []string{"tank=lagoon", "level=25"}, nil},
		{"warm the reef", "heater.set", []string{"tank=reef"}, []string{"level"}},
		{"warm the reef to 45", "heater.set", []string{"tank=reef", "level=45" + frame.ProblemRange + "18..30"}, []string{"level"}},
		{"feed the guppies", "fish.feed", []string{"pinches=2"}, nil},
		{"give the fish 5 pinches", "fish.feed", []string{"pinches=5"}, nil},
		{"jot down the algae came back", "diary.add", []string{"entry=the algae came back"}, nil},
	} {
		s, in, placer := enginetest.Read(t, e, c.text), e.Schema.Intent(c.intent), slots.Placer{Usage: e.Usage, Model: e.Model, Scratch: &learn.Scratch{}}
		entities, missing := slots.Complete(s.Reader, in, slots.Entities(s, in, placer.Place(s, in, nil), nil))
		var values []string
		for _, v := range entities {
			values = append(values, fmt.Sprintf("%s=%v%s", v.Slot, v.Normalized, v.Metadata.ValidationError))
		}
		assert.Equal(t, c.values, values, c.text)
		assert.ElementsMatch(t, c.missing, missing, c.text)
	}
}

func TestAListInASlotIsOneRequestForEachValue(t *testing.T) {
	e := enginetest.New(t)
	for text, want := range map[string]int{"empty the reef": 0, "empty the reef, the lagoon and the nursery": 3, "empty the reef or the lagoon": 0} {
		s, placer := enginetest.Read(t, e, text), slots.Placer{Usage: e.Usage, Model: e.Model, Scratch: &learn.Scratch{}}
		assert.Len(t, placer.Place(s, e.Schema.Intent("tank.drain"), nil).Each(&s.Sentence), want, text)
	}
}

func TestModifiersAreNamed(t *testing.T) {
	s := enginetest.Read(t, enginetest.New(t), "drain the reef with care")
	assert.Equal(t, []string{"gently"}, slots.Modifiers(s, schema.Scope{}, nil))
	assert.Empty(t, slots.Modifiers(s, schema.Scope{Packs: []string{"other"}}, nil))
}

func TestATemplateFixesAValueAlsoForOtherWordings(t *testing.T) {
	e, err := engine.Compile(t.Context(), enginetest.Packs(t, `
id: gear
locale: en
intents:
  - id: gear.clean
    patterns:
      - {type: template, value: "clean the pump {part=motor}"}
      - {type: template, value: "clean the glass {part=pane}"}
`), engine.Config{MaxRequests: 1})
	require.NoError(t, err)
	in, placer := e.Schema.Intent("gear.clean"), slots.Placer{Usage: e.Usage, Model: e.Model, Scratch: &learn.Scratch{}}
	for text, want := range map[string][]any{"clean the pump": {"motor"}, "give the glass a clean": {"pane"}, "clean up": nil} {
		said := enginetest.Parse(t, e, text).Said
		var fixed []any
		for _, v := range placer.Fix(&said.Sentence, in, said.MatchOf(in), nil) {
			fixed = append(fixed, v.Normalized)
		}
		assert.Equal(t, want, fixed, text)
	}
}
