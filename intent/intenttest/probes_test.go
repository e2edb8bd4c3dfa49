package intenttest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/intent/intenttest"
	"github.com/intently/intently/pack"
)

func checkYAML(t *testing.T, source string) *intenttest.Findings {
	t.Helper()
	return check(t, []*pack.Pack{parse(t, source)})
}

func TestProbesFindRulesThatTakeTooMuch(t *testing.T) {
	const greedy = `
id: garden
intents:
  - id: water
    examples: [water the lawn]
    patterns: [{type: template, value: "(water|photograph) the (lawn|aquarium) [at dawn|and prune the geraniums]"},
      {type: template, value: "we used to water the lawn"}]
  - {id: mow, patterns: [{type: template, value: mow the meadow}]}
`
	found := checkYAML(t, greedy)
	for _, want := range []string{
		`test.yaml:5: intents\[0\].examples\[0\]: object \(\d+ of \d+\): "water the aquarium" would run water`,
		`verb \(.*"photograph the lawn" would run water`, `time \(.*"water the lawn at dawn" would run water`,
		`joined \(.*: "water the lawn.* would run only `, `remark \(.* water the lawn" would run water`,
	} {
		assert.Regexp(t, want, lines(found.Probes))
	}
	assert.NotContains(t, lines(found.Probes), `"don't`)
	assert.Greater(t, found.Tried, 30, "a template gives orders too")

	assert.NotRegexp(t, `(object|verb|time|joined) \(`, lines(checkYAML(t, "lenient: true"+greedy).Probes), "a lenient pack has chosen to ignore such words")
}

func TestProbesLeaveAloneWhatCannotRunByMistake(t *testing.T) {
	for _, in := range []string{
		"{id: water, confirmationRequired: true, examples: [water the lawn]}",
		"{id: water, category: query, examples: [check the lawn]}",
	} {
		assert.Zero(t, checkYAML(t, "{id: garden, intents: ["+in+"]}").Tried, in)
	}
	found := checkYAML(t, `{id: garden, intents: [{id: note, examples: ["note the [hose is split](text)"], patterns: [{type: template, value: "note the {text}"}]}]}`)
	assert.Positive(t, found.Tried)
	assert.NotContains(t, lines(found.Probes), "at dawn", "it is a part of the note")
}

func TestCheckWarnsOfAQuestionLeftAsACommand(t *testing.T) {
	const examples = "examples: [how wet is the soil, is the lawn dry, tell me the moisture, moisture]"
	for in, warns := range map[string]bool{
		"id: soil, " + examples: true, "id: query.soil, " + examples: false, "id: soil, category: command, " + examples: false,
		"id: soil, access: write, " + examples: false, "id: soil, examples: [can you wet the soil, could you water it]": false,
	} {
		found := lines(checkYAML(t, "{id: garden, intents: [{"+in+"}]}").Warnings)
		if warns {
			assert.Contains(t, found, "looks like a question: 3 of the 4 examples of soil")
		} else {
			assert.NotContains(t, found, "looks like a question", in)
		}
	}
}

func TestExamplesBringTheValuesThatRequestsWould(t *testing.T) {
	found := checkYAML(t, `
id: car
entities: [{name: contact}, {name: playlist}]
intents:
  - id: call
    slots: [{name: who, type: contact, required: true}]
    patterns: [{type: template, value: "start {who}"}]
    examples: ["phone [Ines](who)", "get [Piet](who) on the line", "[Uma](who) please", "dial Ines", "ring [Piet](who)"]
  - id: play
    slots: [{name: playlist, required: true}]
    patterns: [{type: template, value: "start {playlist}"}]
    examples: ["play [Focus](playlist)", "put on [Sprint](playlist)", "shuffle [Long drive](playlist)", "play [Phone home](playlist)", "queue [Rain](playlist)"]
`)
	assert.Empty(t, found.Errors)
	assert.Empty(t, found.Warnings)
}
