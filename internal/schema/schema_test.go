package schema_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/engine/enginetest"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/pack"
)

func compile(t *testing.T, sources ...string) *schema.Schema {
	t.Helper()
	s, err := schema.Compile(enginetest.Packs(t, sources...), schema.Functions{})
	require.NoError(t, err)
	return s
}

func TestAnIDGivesAnIntentItsDefaults(t *testing.T) {
	for _, c := range []struct {
		id                  string
		category            pack.Category
		subcategory, action string
		command             bool
	}{
		{"tank.drain", pack.CategoryCommand, "tank", "drain", true},
		{"query.water.salinity", pack.CategoryQuery, "water", "salinity", false},
		{"conversational.greet", pack.CategoryConversational, "", "greet", false},
	} {
		in := compile(t, "{id: p, intents: [{id: "+c.id+", examples: [some words]}]}").Intent(c.id)
		assert.Equal(t, []any{c.category, c.subcategory, c.action, c.command}, []any{in.Category, in.Subcategory, in.Action, in.IsCommand()}, c.id)
	}
}

func TestSlotsGetTheKindOfTheirTypeOrName(t *testing.T) {
	s := compile(t, enginetest.Aquarium)
	for _, c := range []struct{ intent, slot, kind string }{
		{"heater.set", "level", extract.Number},
		{"heater.set", "tank", extract.Custom("tank")},
		{"diary.add", "entry", ""},
	} {
		assert.Equal(t, c.kind, s.Intent(c.intent).Slot(c.slot).Kind, c.slot)
	}
	level := s.Intent("heater.set").Slot("level")
	assert.Equal(t, []float64{18, 30}, []float64{*level.Low, *level.High})
}

func TestALaterPackAddsToAnIntentButRequiresNoSlot(t *testing.T) {
	in := compile(t, enginetest.Aquarium,
		`{id: more, intents: [{id: tank.drain, confirmationRequired: true, examples: [pull the plug], slots: [{name: litres, type: Number, required: true}]}]}`).Intent("tank.drain")
	assert.True(t, in.Confirm)
	assert.True(t, in.Slot("tank").Required)
	assert.False(t, in.Slot("litres").Required)
}

func TestAScopeLimitsTheIntents(t *testing.T) {
	s := compile(t, `{id: a, intents: [{id: siphon, examples: [siphon it], states: [cleaning]}]}`, `{id: b, intents: [{id: scrub, examples: [scrub it]}]}`)
	assert.Equal(t, []bool{false, true}, s.Active(nil, schema.Scope{}))
	assert.Equal(t, []bool{true, false}, s.Active(nil, schema.Scope{States: []string{"cleaning"}, Packs: []string{"a"}}))
}

func TestAScaleHasEndsStepsAndAMultiplier(t *testing.T) {
	scale := compile(t, `{id: p, entities: [{name: flow, range: "10..50", step: 5, multiplier: 2}], intents: [{id: pump, examples: ["pump at [20](flow)"]}]}`).Intent("pump").Slot("flow").Scale
	for n, want := range map[float64][2]bool{10: {true, true}, 12: {true, false}, 55: {false, true}} {
		assert.Equal(t, want, [2]bool{scale.Spans(n), scale.OnStep(n)}, n)
	}
	assert.InDelta(t, 40, scale.Value(20), 0)
}

func TestAnUnregisteredFunctionIsAProblemOfThePack(t *testing.T) {
	for _, field := range []string{"normalizer", "validator"} {
		_, err := schema.Compile(enginetest.Packs(t, "{id: p, entities: [{name: fish, values: [cod], "+field+": latin}], intents: [{id: net, examples: ['net a [cod](fish)']}]}"), schema.Functions{})
		var problems *pack.Error
		require.ErrorAs(t, err, &problems)
		assert.ErrorContains(t, err, "no "+field+` is registered as "latin"`)
	}
}
