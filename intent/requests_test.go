package intent_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// requests writes the digest of each request of a result.
func requests(res *intent.Result) string {
	all := []string{digest(res)}
	for _, r := range res.Rest {
		all = append(all, digest(r))
	}
	return strings.Join(all, "; ")
}

func TestASentenceIsSplitIntoItsRequests(t *testing.T) {
	p := newGreenhouse(t, intent.WithMaxRequests(3))
	for text, want := range map[string]string{
		"open the roof vent and close the side vent":                      "vent.open vent=roof; vent.close vent=side",
		"water the herbs, then set the heater to 17. What's the humidity": "water bed=herbs; heater.set degrees=17; humidity",
		"water the herbs open the side vent":                              "water bed=herbs; vent.open vent=side",
		"water the herbs and the seedlings":                               "water bed=herbs; water bed=seedlings",
		"open the roof vent and then close it":                            "vent.open vent=roof; vent.close vent=roof",
		"water the herbs and book me a haircut":                           "water bed=herbs; unknown",
		"water the herbs and shut the roof vent at dusk":                  "water bed=herbs (time: at dusk); vent.close vent=roof (time: at dusk)",
		// These are one request.
		"water the salt and pepper bed": "water bed=salad",
		"order kale and radish seeds":   "seeds.order seed=kale seed=radish",
	} {
		assert.Equal(t, want, requests(classifyText(t, p, text)), text)
	}
}

func TestARequestBeyondTheLimitIsUnexplained(t *testing.T) {
	const text = "water the herbs and open the roof vent and set the heater to 17"
	first := classifyText(t, newGreenhouse(t), text)
	assert.Equal(t, "water bed=herbs (request: open the roof vent) (request: set the heater to 17)", requests(first))
	assert.False(t, first.Actionable())
	assert.Equal(t, "water bed=herbs; vent.open vent=roof (request: set the heater to 17)", requests(classifyText(t, newGreenhouse(t, intent.WithMaxRequests(2)), text)))
}

func TestRivalValuesAreAskedAbout(t *testing.T) {
	talks(t, handled(t, newGreenhouse(t, intent.WithMaxRequests(3))), "water the herbs or the tomatoes → choice | the tomatoes → water bed=tomatoes")
}

func TestAPronounIsNoFreeText(t *testing.T) {
	p := fromYAML(t, `{id: p, intents: [{id: sow, patterns: [{type: template, value: "sow {seed}"}], slots: [{name: seed, required: true}]}]}`)
	for _, text := range []string{"sow something", "sow it"} {
		res := classifyText(t, p, text)
		assert.Empty(t, res.Entities, text)
		assert.False(t, res.Actionable(), text)
	}
}

func TestTheNumberOfAlternativesCanBeSet(t *testing.T) {
	const text = "the roof vent"
	require.Greater(t, len(classifyText(t, newGreenhouse(t, intent.WithAlternatives(5)), text).Alternatives), 3)
	assert.Len(t, classifyText(t, newGreenhouse(t, intent.WithAlternatives(1)), text).Alternatives, 1)
}

func TestARequestIsFoundThoughAnotherIntentHasItsWords(t *testing.T) {
	p := fromYAML(t, `{id: p, intents: [{id: halt, examples: [stop the mower, halt the mower, stop mowing, cut the engine and park the mower]},
  {id: park, examples: [park, go home, return to the shed]}]}`, intent.WithMaxRequests(3))
	assert.Equal(t, "halt; park", requests(classifyText(t, p, "stop mowing, then park")))
}

func TestAWellLearnedQueryIsARequestInAnyForm(t *testing.T) {
	tides, ferries := pack.Intent{ID: "tide", Category: pack.CategoryQuery}, pack.Intent{ID: "ferry", Category: pack.CategoryQuery}
	for n := range 40 {
		tides.Examples = append(tides.Examples, pack.Example{Text: []string{"show the tide table for", "what is the tide like at", "tide times for"}[n%3] + " [" + word(n) + "](harbour)"})
		ferries.Examples = append(ferries.Examples, pack.Example{Text: []string{"list the ferry crossings to", "which ferry sails to", "ferry crossings to"}[n%3] + " [" + word(n+50) + "](island)"})
	}
	p, err := intent.New(intent.WithPacks(&pack.Pack{ID: "p", Intents: []pack.Intent{tides, ferries}}), intent.WithMaxRequests(2))
	require.NoError(t, err)
	assert.Equal(t, "tide harbour=Oban; ferry island=Mull", requests(classifyText(t, p, "show the tide table for Oban and I am after the ferry crossings to Mull")))
}

func TestAQueryThatGoesOnIsOneRequest(t *testing.T) {
	p := fromYAML(t, `
id: p
intents:
  - id: parcel.late
    category: query
    examples:
      - my parcel has still not turned up at the house after a week
      - I have been waiting for the parcel since last month and nothing came
      - the parcel that I ordered is late, where has it got to
      - why is my parcel taking so long to get here
  - id: refund.when
    category: query
    examples:
      - how long will it take until the refund reaches my account
      - when will the money for the returned shoes come back to me
      - how many days does a refund usually take to go through
      - when will I see the refund on my statement`, intent.WithMaxRequests(3))
	assert.Equal(t, "parcel.late", requests(classifyText(t, p, "my parcel from the shop is late and has not turned up at the house. How long will it take?")))
	assert.Equal(t, "refund.when", requests(classifyText(t, p, "when will I see the refund on my statement, because my parcel is late")))
	assert.Equal(t, "parcel.late; refund.when", requests(classifyText(t, p, "why is my parcel taking so long, and when will I see the refund")))
}

func TestASubtitleIsNoAside(t *testing.T) {
	films := pack.Intent{ID: "film", Category: pack.CategoryQuery}
	for n := range 40 {
		title := word(n) + []string{"", " " + word(n+60), ": the " + word(n+120) + " years"}[n%3]
		films.Examples = append(films.Examples, pack.Example{Text: []string{"find [", "look up ["}[n%2] + title + "](title)"})
	}
	p, err := intent.New(intent.WithPacks(&pack.Pack{ID: "p", Intents: []pack.Intent{films}}))
	require.NoError(t, err)
	assert.Equal(t, "film title=tundra: it is colder now", requests(classifyText(t, p, "find tundra: it is colder now")))
}
