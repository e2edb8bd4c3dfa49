package pack_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/pack"
)

const richCases = `
- {text: leave the fan off, intent: fan.on, negated: yes, status: reviewed, state: draft}
- {text: fan on at dusk, do: []}
- text: ring Ada and hang up
  do: [{intent: call, slots: {contact: ada}}, hang_up]
  values: {contact: [{value: ada, synonyms: [Ada]}, Bo]}
  states: idle
- now: 2031-05-09 12:00:00+02:00
  time_zone: Europe/Paris
  turns:
    - {text: ring somebody, status: needs_slot}
    - {text: Bo, do: {intent: call, slots: {contact: Bo}}}
`

func TestCasesSayWhatRunsAndInWhichCircumstances(t *testing.T) {
	call := func(who string) pack.Action {
		return pack.Action{Intent: "call", Slots: map[string]any{"contact": who}}
	}
	want := []pack.Case{
		{Transcript: "leave the fan off", ExpectedIntent: "fan.on", Negated: true},
		{Transcript: "fan on at dusk", Do: []pack.Action{}},
		{Transcript: "ring Ada and hang up", Do: []pack.Action{call("ada"), {Intent: "hang_up", Slots: map[string]any{}}},
			Values: map[string][]entity.Value{"contact": {{Value: "ada", Synonyms: []string{"Ada"}}, {Value: "Bo"}}}, States: []string{"idle"}},
		{Now: time.Date(2031, 5, 9, 12, 0, 0, 0, time.FixedZone("", 7200)), TimeZone: "Europe/Paris", Turns: []pack.Case{
			{Transcript: "ring somebody", Status: "needs_slot"}, {Transcript: "Bo", Do: []pack.Action{call("Bo")}}}},
	}
	asJSON, err := json.Marshal(want)
	require.NoError(t, err)
	for name, text := range map[string]string{"a.yaml": richCases, "a.json": string(asJSON)} {
		got, err := pack.LoadCases(writeText(t, name, text))
		require.NoError(t, err)
		assert.Equal(t, want, got, name)
	}
}

func TestATableHasColumnsForThem(t *testing.T) {
	got, err := pack.LoadCases(writeText(t, "a.tsv", "text\tintent\tNegated\tdo\tstates\tvalues\tstatus\n"+
		"leave it off\tfan.on\tTRUE\t\tidle\t\tdone\nfan on at dusk\tfan.on\t\t[]\t[\"a\", \"b\"]\t{\"fan\": [\"attic\"]}\t\n"))
	require.NoError(t, err)
	assert.Equal(t, []pack.Case{
		{Transcript: "leave it off", ExpectedIntent: "fan.on", Negated: true, States: []string{"idle"}},
		{Transcript: "fan on at dusk", ExpectedIntent: "fan.on", Do: []pack.Action{}, States: []string{"a", "b"},
			Values: map[string][]entity.Value{"fan": {{Value: "attic"}}}},
	}, got)
}

func TestACaseThatCannotBeJudgedIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{text: a, intent: b, negatd: true}`:               `did you mean "negated"`,
		`{text: a, do: [], staus: unknown}`:                `did you mean "status"`,
		`{text: a, do: [], slots: {b: c}}`:                 "has no expectedIntent",
		`{text: a, do: [{slots: {b: c}}]}`:                 "do[0]: an action needs an intent",
		`{text: a, do: [{intent: b, slot: {c: d}}]}`:       `did you mean "slots"`,
		`{text: a, do: [], now: noon}`:                     `now: expected a time such as`,
		`{text: a, do: [], timeZone: Mars/Olympus}`:        `timeZone: expected a zone`,
		`{text: a, do: [], values: [b]}`:                   `values: expected a map`,
		`{turns: []}`:                                      "at least one turn",
		`{text: a, turns: [{text: b, do: []}]}`:            "belong in its turns",
		`{turns: [{do: []}]}`:                              "turns[0]: the turn has no transcript",
		`{turns: [{text: a}]}`:                             `what runs in "do"`,
		`{turns: [{text: a, intent: b, do: []}]}`:          "no intent or slots of its own",
		`{turns: [{text: a, turns: [{text: b, do: []}]}]}`: "no turns of its own",
	} {
		_, err := pack.LoadCases(writeText(t, "a.yaml", "- "+text))
		assert.ErrorContains(t, err, want, text)
	}
	_, err := pack.LoadCases(writeText(t, "a.tsv", "text\tintent\tdo\na\tb\t[{\n"))
	require.ErrorContains(t, err, `:2: the column "do" holds broken JSON`)

	trained := &pack.Pack{ID: "p", Intents: []pack.Intent{{ID: "a"}}, Examples: []pack.Case{{Transcript: "not a", ExpectedIntent: "a", Negated: true}}}
	assert.ErrorContains(t, pack.Validate(trained), "keep the rest in a file of cases")
}
