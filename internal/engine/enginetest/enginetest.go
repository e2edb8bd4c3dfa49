// Package enginetest gives the tests of the stages one small pack, and an engine for it.
package enginetest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/values"
	"github.com/intently/intently/pack"
)

// Aquarium is a pack for the keeper of some fish tanks.
const Aquarium = `
id: aquarium
locale: en
entities:
  - {name: tank, values: [reef, nursery, {value: lagoon, synonyms: [big basin]}]}
modifiers:
  gently: [gently, with care]
intents:
  - id: tank.drain
    patterns: [{type: template, value: "drain [the] {tank}"}]
    examples: ["empty the [reef](tank)", "drain the [lagoon](tank) tank", "empty the [nursery](tank) tank"]
    slots: [{name: tank, required: true}]
  - id: heater.set
    patterns: [{type: template, value: "heat [the] {tank} to {level}"}]
    examples: ["warm the [reef](tank) to [26](level)", "set the [lagoon](tank) heater to [24](level)"]
    slots: [{name: tank, required: true}, {name: level, type: Number, required: true, validationRule: "18..30"}]
  - id: fish.feed
    patterns: [{type: template, value: "feed the fish [{pinches} pinches]"}]
    examples: [feed the guppies, "give the fish [3](pinches) pinches"]
    slots: [{name: pinches, type: Number, defaultValue: 2}]
  - id: filter.start
    examples: [start the filter, start filtering, start the water filter, run the filter]
  - id: diary.add
    patterns: [{type: template, value: "log {entry}"}]
    examples: ["log [the snails laid eggs](entry)", "jot down [we bought new gravel](entry)"]
    slots: [{name: entry, type: Text, required: true}]
  - id: query.salinity
    examples: [how salty is the water, what is the salinity, show the salinity]
`

// Packs parses packs in YAML.
func Packs(t testing.TB, sources ...string) (packs []*pack.Pack) {
	t.Helper()
	for _, source := range sources {
		p, err := pack.Parse("pack.yaml", []byte(source))
		require.NoError(t, err)
		packs = append(packs, p)
	}
	return packs
}

// New returns an engine for Aquarium that takes up to three requests in a sentence.
func New(t testing.TB) *engine.Engine {
	t.Helper()
	e, err := engine.Compile(t.Context(), Packs(t, Aquarium),
		engine.Config{MaxRequests: 3, Policy: evidence.Policy{MinConfidence: 0.5, TieMargin: 0.1, TieSum: 0.7}})
	require.NoError(t, err)
	return e
}

// Input returns a sentence as said in English on a fixed day.
func Input(text string) values.Input {
	return values.Input{Text: text, Locale: "en", Now: time.Date(2024, time.May, 2, 9, 0, 0, 0, time.UTC)}
}

// Read returns a sentence with its values, and nothing of the later stages.
func Read(t testing.TB, e *engine.Engine, text string) *values.Sentence {
	r, s := &values.Reader{Schema: e.Schema, Wording: e.Usage.Wording, Unlisted: e.Usage.Unlisted}, &values.Sentence{}
	r.Reset(t.Context(), Input(text))
	r.Read(s, r.Tokenize(nil))
	return s
}

// Parse takes a sentence through all stages. The result lasts as long as the test.
func Parse(t testing.TB, e *engine.Engine, text string, sources ...engine.Source) *engine.Parse {
	t.Helper()
	p, err := e.Parse(t.Context(), engine.Input{Input: Input(text)}, sources...)
	require.NoError(t, err)
	t.Cleanup(p.Release)
	return p
}
