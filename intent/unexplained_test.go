package intent_test

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/intent/llm/llmtest"
	"github.com/intently/intently/pack"
)

func newGreenhouse(t testing.TB, options ...intent.Option) *intent.Processor {
	t.Helper()
	packs, err := pack.Load("testdata/greenhouse.yaml")
	require.NoError(t, err)
	p, err := intent.New(append(options, intent.WithPacks(packs...))...)
	require.NoError(t, err)
	return p
}

func TestWordsThatCouldChangeTheDeedAreUnexplained(t *testing.T) {
	p := newGreenhouse(t)
	for text, want := range map[string]string{
		"water the herbs at dusk":               "water bed=herbs (time: at dusk)",
		"water the herbs after dark":            "water bed=herbs (condition: after dark)",
		"water the herbs every morning":         "water bed=herbs (time: every morning)",
		"open the roof vent if it gets too hot": "vent.open vent=roof (condition: if it gets too hot)",
		"open the roof vent 30 percent":         "vent.open vent=roof (value: 30 percent)",
		"water the herbs with fertiliser":       "water bed=herbs (words: fertiliser)",
		"set the heater up by 3":                "heater.set degrees=3 (role: by 3)",
	} {
		res := classifyText(t, p, text)
		assert.Equal(t, want, digest(res), text)
		assert.False(t, res.Actionable(), text)
		for _, u := range res.Unexplained {
			assert.Equal(t, text[u.Start:u.End], u.Text)
		}
	}
}

func TestASentenceAboutSomethingElseIsUnknown(t *testing.T) {
	understands(t, newGreenhouse(t), map[string]string{
		"set the microwave to 18":           "unknown",
		"open my inbox":                     "unknown",
		"cancel the kale seeds order":       "unknown",
		"my neighbour waters the seedlings": "unknown",
	})
}

func TestPolitenessAsidesAndSynonymsAreExplained(t *testing.T) {
	understands(t, newGreenhouse(t), map[string]string{
		"hi there, could you water the herbs please":     "water bed=herbs",
		"it's boiling in here, open the roof vent":       "vent.open vent=roof",
		"water the tomatoes because they look terrible":  "water bed=tomatoes",
		"it is dark, so shut the roof vent":              "vent.close vent=roof",
		"change the heater to 19":                        "heater.set degrees=19",
		"what is the humidity near the old wooden bench": "humidity", // a query does no harm
		"water the herbs water the herbs":                "water bed=herbs",
	})
}

func TestAnAsideHasItsPlaceInTheText(t *testing.T) {
	const text = "it's boiling in here, open the roof vent"
	m := classifyText(t, newGreenhouse(t), text).Metadata
	require.Len(t, m.Asides, 1)
	assert.Equal(t, "it's boiling in here", text[m.Asides[0][0]:m.Asides[0][1]])
	assert.Equal(t, "open the roof vent", text[m.Span[0]:m.Span[1]])
}

func TestUnexplainedWordsAreAskedAbout(t *testing.T) {
	talks(t, handled(t, newGreenhouse(t)),
		"water the herbs at dusk → confirmation water bed=herbs (time: at dusk) | yes → water bed=herbs",
		"water the herbs at dusk → confirmation water bed=herbs (time: at dusk) | no → cancelled")
}

func TestALenientIntentHasNoUnexplainedWords(t *testing.T) {
	const source = `{id: p, intents: [{id: mist, lenient: LENIENT, examples: [mist the ferns, spray the ferns, give the ferns a mist]}]}`
	understands(t, fromYAML(t, strings.Replace(source, "LENIENT", "false", 1)), map[string]string{"mist the ferns at dusk": "mist (time: at dusk)"})
	understands(t, fromYAML(t, strings.Replace(source, "LENIENT", "true", 1)), map[string]string{"mist the ferns at dusk": "mist"})
}

func TestSayingARequestOftenHidesNoOtherWords(t *testing.T) {
	p := fromYAML(t, `{id: p, intents: [{id: lamp, examples: [turn on the lamp, start the lamp, lamp on]}]}`)
	for _, times := range []int{5, 30, 90} {
		assert.False(t, classifyText(t, p, strings.Repeat("turn on the lamp and ", times)+"bolt it").Actionable(), times)
	}
}

func TestANameThatNoListHasEndsBeforeATime(t *testing.T) {
	understands(t, fromYAML(t, `{id: p, entities: [{name: who, open: true, values: [Ada]}], intents: [{id: ring, patterns: [{type: template, value: "ring {who}"}]}]}`), map[string]string{
		"ring Piet tomorrow":       "ring who=Piet (time: tomorrow)",
		"ring Piet in ten minutes": "ring who=Piet (time: in ten minutes)",
		"ring Piet May":            "ring who=Piet May",
	})
}

func TestAnLLMIsAskedAboutUnexplainedWords(t *testing.T) {
	const text = "water the herbs at dusk"
	for fields, runs := range map[string]bool{`,"harmless":true`: true, `,"harmless":false`: false, "": false} {
		var schema struct {
			Properties map[string]any
			Required   []string
		}
		model := llmtest.Func(func(req *llm.Request) llmtest.Reply {
			assert.NoError(t, json.Unmarshal(req.Schema, &schema))
			return llmtest.Reply{Text: strings.TrimSuffix(verdict("water", 0.9, "bed", "herbs"), "}") + fields + "}"}
		})
		assert.Equal(t, runs, classifyText(t, newGreenhouse(t, withLLM(model)), text).Actionable(), fields)
		assert.Contains(t, schema.Required, "harmless")
		assert.ElementsMatch(t, schema.Required, slices.Collect(maps.Keys(schema.Properties)))
	}
}

func TestAnLLMCanSplitASentenceButDropNoWord(t *testing.T) {
	model := saying(strings.TrimSuffix(verdict("water", 0.9, "bed", "herbs"), "}") + `,"harmless":false,"requests":["water the herbs","roof vent open"]}`)
	p := newGreenhouse(t, withLLM(model), intent.WithMaxRequests(3))
	const text, both = "water the herbs roof vent open", "water bed=herbs; vent.open vent=roof"
	require.NotEqual(t, both, requests(classifyText(t, newGreenhouse(t, intent.WithMaxRequests(3)), text)))
	assert.Equal(t, both, requests(classifyText(t, p, text)))
	assert.False(t, classifyText(t, p, "water the herbs plonk roof vent open").Actionable())
}

func TestAVetoHoldsAtAnyThreshold(t *testing.T) {
	const source = `{id: p, intents: [{id: pump.on, examples: [turn on the pump, switch on the pump, pump on]}]}`
	for _, threshold := range []float64{0.4, 0.01} {
		p := fromYAML(t, source, intent.WithMinConfidence(threshold))
		for _, text := range []string{"turn off the pump", "how do I turn on the pump", "I turned on the pump"} {
			assert.False(t, classifyText(t, p, text).Actionable(), "%s at %v", text, threshold)
		}
	}
}

func TestUnknownExamplesCountWhateverThePackIsCalled(t *testing.T) {
	for _, id := range []string{"mine", "editor", "copilot"} {
		p := fromYAML(t, `{id: `+id+`, intents: [{id: price, category: query, examples: [price of the tickets, how much are the tickets]},
  {id: unknown, examples: [price of the parking tickets]}]}`)
		assert.Equal(t, intent.Unknown, classifyText(t, p, "price of the parking tickets").Intent, id)
	}
}

// endsOnceStarted is a context that has ended, but passes the first check.
type endsOnceStarted struct {
	context.Context
	checked bool
}

func (c *endsOnceStarted) Err() error {
	if !c.checked {
		c.checked = true
		return nil
	}
	return c.Context.Err()
}

func TestClassifyHeedsItsContextOnceStarted(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := sharedEditor().Classify(&endsOnceStarted{Context: ended}, intent.Request{Text: strings.Repeat("1.", 32_000)})
	require.ErrorIs(t, err, context.Canceled)
}

func TestTheCopilotGrantsNothingForWordsThatAreOnlyMentioned(t *testing.T) {
	p, err := intent.New(intent.WithPacks(pack.Copilot()))
	require.NoError(t, err)
	for _, text := range []string{
		"show what erasing the budget page would do, don't really do it",
		"the note called remove all drafts, read it to me",
		"my colleague said remove the budget page",
	} {
		assert.Contains(t, []pack.Access{pack.AccessNone, pack.AccessRead}, classifyText(t, p, text).Access, text)
	}
}
