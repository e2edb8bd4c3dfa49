package intenttest_test

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/intenttest"
	"github.com/intently/intently/pack"
)

func office(t *testing.T) *intent.Processor {
	t.Helper()
	return home(intent.WithPacks(parse(t, `
id: office
entities: [{name: contact}]
intents:
  - id: call
    slots: [{name: contact, required: true}]
    patterns: [{type: template, value: "ring [{contact}]"}]
  - {id: hang_up, states: [calling], patterns: [{type: template, value: hang up}]}
  - {id: shred, confirmationRequired: true, patterns: [{type: template, value: shred the papers}]}
  - {id: query.mail, patterns: [{type: template, value: any letters}]}
`)))
}

func TestACaseIsHeldToAllThatItSays(t *testing.T) {
	type slots = map[string]any
	do := func(text string, actions ...pack.Action) pack.Case {
		return pack.Case{Transcript: text, Do: append([]pack.Action{}, actions...)}
	}
	lights := func(room any) pack.Action { return pack.Action{Intent: "lights.on", Slots: slots{"room": room}} }
	const timer, two = "set a timer for 120 seconds", "light up the kitchen and the lounge"
	p := office(t)
	for name, c := range map[string]struct {
		pack.Case
		fault string
		wrong bool
	}{
		"negated, as it says": {pack.Case{Transcript: "don't " + timer, ExpectedIntent: "timer.set", Negated: true}, "", false},
		"negated, unexpected": {expect("don't "+timer, "timer.set", nil), "timer.set is negated", false},
		"not negated":         {pack.Case{Transcript: timer, ExpectedIntent: "timer.set", Negated: true}, "timer.set is not negated", true},
		"another command":     {expect(timer, "lights.on", nil), "want lights.on, got timer.set", true},
		"another value":       {expect(timer, "timer.set", slots{"length": 12}), "slot length", true},
		"only a query":        {expect("any letters", "lights.on", nil), "got query.mail", false},
		"asked about first":   {expect("shred the papers", "lights.on", nil), "got shred", false},

		"it runs":               {do("lounge lights on", lights("living_room")), "", false},
		"one of some values":    {do("lounge lights on", lights(slots{"anyOf": []any{"den", "lounge"}})), "", false},
		"a list, as two":        {do(two, lights("kitchen"), lights("lounge")), "", false},
		"a list, as one":        {do(two, lights([]string{"kitchen", "lounge"})), "", false},
		"a value too many":      {do(two, lights("kitchen")), `ran lights.on room="living_room"`, true},
		"a value too few":       {do("lounge lights on", lights([]string{"kitchen", "lounge"})), `didn't run lights.on room="kitchen"`, true},
		"half is left out":      {do("lounge lights on", lights("lounge"), pack.Action{Intent: "timer.set"}), "didn't run timer.set", true},
		"nothing runs":          {do("don't " + timer), "", false},
		"a query is no command": {do("any letters"), "", false},
		"it must not run":       {do(timer), "ran timer.set length=2m0s", true},
		"a question instead":    {do("shred the papers", pack.Action{Intent: "shred"}), "the status is needs_confirmation", false},
		"another status":        {pack.Case{Transcript: "ring", Status: "unknown"}, "want the status unknown, got needs_slot", false},
		"an intent, not to run": {pack.Case{Transcript: "ring", ExpectedIntent: "shred", Do: []pack.Action{}}, "want shred, got call", false},

		"values": {pack.Case{Transcript: "ring Ada", ExpectedIntent: "call", ExpectedEntities: slots{"contact": "u7"},
			Values: map[string][]entity.Value{"contact": {{Value: "u7", Synonyms: []string{"Ada"}}}}}, "", false},
		"states": {pack.Case{Transcript: "hang up", ExpectedIntent: "hang_up", States: []string{"calling"}}, "", false},
		"a time": {pack.Case{Transcript: "heat the house tomorrow", ExpectedIntent: "heating.plan", ExpectedEntities: slots{"day": "2031-05-11"},
			Now: time.Date(2031, 5, 9, 20, 0, 0, 0, time.UTC), TimeZone: "Asia/Tokyo"}, "", false},
	} {
		t.Run(name, func(t *testing.T) {
			r := evaluate(t, p, c.Case)
			assert.Equal(t, c.wrong, r.WrongActions == 1)
			if c.fault == "" {
				assert.Empty(t, r.Misses)
				assert.InDelta(t, 1, r.Exact, 0)
				return
			}
			require.Len(t, r.Misses, 1)
			text, page := written(t, r, 0)
			assert.Contains(t, text, c.fault)
			assert.Contains(t, page, c.Transcript[len(c.Transcript)-4:])
			assert.Zero(t, r.Exact)
		})
	}
}

func TestDialogsRunNoHandlerAndLeaveNoSession(t *testing.T) {
	p, sessions := office(t), make(chan string, 100)
	_, err := p.Handle("*", intent.HandlerFunc(func(context.Context, *intent.Call) (intent.Outcome, error) {
		t.Error("a handler ran")
		return intent.Outcome{}, nil
	}))
	require.NoError(t, err)
	defer p.Subscribe(func(_ context.Context, e intent.Event) { sessions <- e.Session })()

	intenttest.AssertDialog(t, p, intenttest.Say("shred the papers").Ends(intent.StatusNeedsConfirmation), intenttest.Say("yes").Runs("shred", nil))
	turns, err := p.History(t.Context(), <-sessions)
	require.NoError(t, err)
	assert.Empty(t, turns)
}

func TestAssertDialogNamesTheTurnThatWentWrong(t *testing.T) {
	say, p := intenttest.Say, office(t)
	ring, ada := say("ring"), say("Ada")
	ada.Values = map[string][]entity.Value{"contact": {{Value: "Ada"}}}
	for want, turns := range map[string][]intenttest.Turn{
		`turn 2, "Ada": ran call contact="Ada"`:        {ring, ada},
		`turn 2, "Ada": didn't run call contact="Bo"`:  {ring, ada.Runs("call", intenttest.Slots{"contact": "Bo"})},
		`turn 1, "ring": didn't run call`:              {ring.Runs("call", nil), ada.Runs("call", nil)},
		`turn 2, "yes": ran shred`:                     {say("shred the papers").Ends(intent.StatusUnknown), say("yes")},
		`case 1, "ring →  ": TRANSCRIPT_EMPTY`:         {ring, say(" ")},
		`case 1, "ring": unknown time zone Mars/Hills`: {{Transcript: "ring", TimeZone: "Mars/Hills"}},
		"has no expected intent":                       nil,
	} {
		r := &recordingT{TB: t}
		intenttest.AssertDialog(r, p, turns...)
		assert.Contains(t, r.failure, want)
	}
}

func TestComparingReports(t *testing.T) {
	const gate = `{id: gate, patterns: [{type: template, value: open the gate}]}`
	const barn = `{id: barn, patterns: [{type: template, value: sweep the barn}]}`
	const hens = `{id: hens, patterns: [{type: template, value: feed the geese}]}`
	farm := func(intents string) *intent.Processor {
		p, err := intent.New(intent.WithPacks(parse(t, "{id: farm, intents: ["+intents+"]}")))
		require.NoError(t, err)
		return p
	}
	cases := []pack.Case{expect("open the gate", "gate", nil), expect("sweep the barn", "barn", nil), expect("feed the geese", "geese", nil),
		{Turns: []pack.Case{{Transcript: "plough a field", Do: []pack.Action{{Intent: "plough"}}}}, States: []string{}}}
	data, err := json.Marshal(evaluate(t, farm(gate), cases...))
	require.NoError(t, err)
	var earlier intenttest.Report
	require.NoError(t, json.Unmarshal(data, &earlier))

	r := evaluate(t, farm(barn+","+hens), append(cases, expect("milk a cow", "cow", nil))...)
	sentences := func(misses []intenttest.Miss) (all []string) {
		for _, m := range misses {
			all = append(all, m.Case.Transcript)
		}
		return all
	}
	r.CompareWith(&earlier)
	assert.Equal(t, 4, r.Changes.Shared)
	assert.ElementsMatch(t, []string{"open the gate", "feed the geese"}, sentences(r.Changes.Broke), "a new case didn't break, and a miss that now acts did")
	assert.Equal(t, []string{"sweep the barn"}, sentences(r.Changes.Mended))
	text, page := written(t, r, 0)
	assert.Regexp(t, `(?s)exact +20.0% .*was 25.0%.*Broke\n.*Mended\n +"sweep the barn"`, text)
	assert.Contains(t, page, "Broke: 2")

	earlier.Passed = nil // as the first release wrote it
	r.CompareWith(&earlier)
	assert.ElementsMatch(t, []string{"open the gate", "milk a cow"}, sentences(r.Changes.Broke))
	assert.Nil(t, r.Changes.EarlierWrongActions)
}
