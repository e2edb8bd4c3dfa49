package dialog_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/pack"
)

const farm = `{id: farm, entities: [{name: field, values: [east, west]}], intents: [
  {id: mow, description: Mow a field, confirmationPrompt: "Mow the {field} field", slots: [{name: field, required: true, prompt: "Which field?"}]},
  {id: burn, description: Burn the stubble, confirmationRequired: true},
  {id: sell, description: Sell the herd, confirmationPrompt: "Shall I sell the herd?"},
  {id: milk, description: Milk the cows}, {id: jam, description: Start the baler}, {id: fuss, description: Feed the hens, slots: [{name: field}]}]}`

// A script is a sentence that is already understood: requests between commas, each
// an intent with values, "!" if negated, and "+reason" for unexplained words.
type script struct {
	dialog.Meaning
	dialog.Response
	schema *schema.Schema
	text   string
}

func (s script) Requests(*schema.Intent) (requests []dialog.Request) {
	for part := range strings.SplitSeq(s.text, ", ") {
		words := strings.Fields(part)
		f := &frame.Frame{Intent: strings.TrimPrefix(words[0], "!"), Negated: part[0] == '!', Confidence: 1}
		in := s.schema.Intent(f.Intent)
		if in == nil {
			requests = append(requests, dialog.Request{Frame: &frame.Frame{Intent: frame.Unknown}, Text: part})
			continue
		}
		for _, word := range words[1:] {
			if reason, ok := strings.CutPrefix(word, "+"); ok {
				f.Unexplained = append(f.Unexplained, frame.Unexplained{Text: "at dawn", Reason: reason})
			} else {
				f.Entities = append(f.Entities, field(word))
			}
		}
		for i := 0; len(f.Entities) > 1 && i < len(f.Entities); i++ {
			f.Entities[i].Metadata.ValidationError = frame.ProblemRival
		}
		f.Entities, f.MissingSlots = s.Complete(in, f.Entities)
		requests = append(requests, dialog.Request{Frame: f})
	}
	return requests
}

func field(name string) entity.Entity {
	return entity.Entity{Slot: "field", Type: entity.TypeCustom, Name: "field", Value: name, Normalized: name}
}

func (s script) Complete(in *schema.Intent, values []entity.Entity) (all []entity.Entity, missing []string) {
	if in.ID == "mow" && len(values) == 0 {
		missing = []string{"field"}
	}
	return values, missing
}

func (s script) Answer(form dialog.Form) dialog.Answer {
	if form.Asked != nil && (s.text == "east" || s.text == "west") {
		return dialog.Answer{Values: []entity.Entity{field(s.text)}, Fit: dialog.Bare}
	}
	return dialog.Answer{Request: true}
}

func (s script) Choose([]string) (int, bool) {
	n, err := strconv.Atoi(s.text)
	return n - 1, err == nil
}

func (s script) Act() dialog.Act {
	return map[string]dialog.Act{"yes": dialog.Yes, "no": dialog.No, "cancel": dialog.Cancel}[s.text]
}

func (script) Recall(_ *schema.Slot, e entity.Entity, _ string) entity.Entity { return e }

func (script) Language() string            { return "en" }
func (script) Active(*schema.Intent) bool  { return true }
func (script) Settled() bool               { return true }
func (script) Aside() dialog.Aside         { return dialog.NoAside }
func (script) Reference() dialog.Reference { return dialog.NoReference }
func (script) Echoes(*schema.Intent) bool  { return false }
func (script) Withdraws(*schema.Slot) bool { return false }
func (script) Corrects() bool              { return false }
func (script) Overrules() bool             { return false }
func (script) Continues() bool             { return false }
func (script) Agrees() bool                { return false }
func (script) Announces(int, int) bool     { return false }
func (script) Hedges() bool                { return false }

// A talk is one user's conversation, whose state is stored between any two steps.
type talk struct {
	t      *testing.T
	schema *schema.Schema
	stored []byte
	turns  int
	// during is called while the next handler runs.
	during func()
}

func newTalk(t *testing.T) *talk {
	p, err := pack.Parse("farm.yaml", []byte(farm))
	require.NoError(t, err)
	s, err := schema.Compile([]*pack.Pack{p}, schema.Functions{})
	require.NoError(t, err)
	return &talk{t: t, schema: s}
}

func (k *talk) update(change func(dialog.State) dialog.State) {
	state, err := dialog.Decode(k.stored)
	require.NoError(k.t, err)
	k.stored, err = change(state).Encode()
	require.NoError(k.t, err)
}

// say returns each part's intent and status, and the prompt. "jam" fails, and "fuss" asks for a field.
func (k *talk) say(text string) string {
	k.turns++
	s := script{schema: k.schema, text: text}
	in := dialog.Input{Schema: k.schema, Meaning: s, Response: s, ID: fmt.Sprint(k.turns), Heard: 1, MaxRequests: 10, Now: time.Unix(0, 0)}
	var plan dialog.Plan
	k.update(func(state dialog.State) dialog.State { state, plan = dialog.Step(state, in); return state })
	var outcomes []dialog.Outcome
	for _, part := range plan.Parts {
		if part.Status != dialog.Ready {
			continue
		}
		require.True(k.t, part.Frame.Complete() && len(part.Frame.Unexplained) == 0)
		if during := k.during; during != nil {
			k.during = nil
			during()
		}
		o := dialog.Outcome{Status: dialog.Executed}
		if part.Frame.Intent == "jam" {
			o = dialog.Outcome{Status: dialog.Failed, Message: "It jammed."}
		} else if part.Frame.Intent == "fuss" && len(part.Frame.Entities) == 0 {
			o = dialog.Outcome{Status: dialog.NeedsSlot, Slot: "field", Message: "Where are they?"}
		}
		if outcomes = append(outcomes, o); o.Stops(part) {
			break
		}
	}
	k.update(func(state dialog.State) dialog.State {
		if plan.Runs() {
			state, plan = dialog.Finish(state, in, plan, outcomes)
		}
		state.MarkSeen(plan.Question)
		return state
	})
	var parts []string
	for _, part := range plan.Parts {
		parts = append(parts, part.Frame.Intent+" "+strings.TrimPrefix(string(part.Status), "needs_"))
	}
	return strings.TrimSuffix(strings.Join(parts, ", ")+": "+plan.Prompt(), ": ")
}

func play(t *testing.T, dialogs map[string][]string) {
	for name, turns := range dialogs {
		k := newTalk(t)
		for _, turn := range turns {
			text, want, _ := strings.Cut(turn, " → ")
			assert.Equal(t, want, k.say(text), "%s: %s", name, text)
		}
		assert.Empty(t, string(k.stored), "%s leaves no state", name)
	}
}

func TestSeveralRequestsRunInOrder(t *testing.T) {
	play(t, map[string][]string{
		"all ready": {"milk, mow east → milk executed, mow executed"},
		"a question stops them": {"milk, mow, burn, milk → milk executed, mow slot: Which field?",
			"west → mow executed, burn confirmation: Burn the stubble. Go ahead?", "yes → burn executed, milk executed"},
		"a failure": {"milk, jam, mow east, burn, milk → milk executed, jam failed, mow cancelled, burn cancelled, milk cancelled: " +
			"It jammed. I didn't mow the east field, burn the stubble and milk the cows.", "yes → unknown unknown: Sorry, I didn't understand."},
		"a refusal":                        {"burn, milk → burn confirmation: Burn the stubble. Go ahead?", "no → burn cancelled, milk cancelled: Cancelled. I didn't milk the cows."},
		"an unknown part":                  {`milk, juggle eggs, burn → milk executed, unknown unknown, burn cancelled: Sorry, I didn't understand "juggle eggs". I didn't burn the stubble.`},
		"a failure before an unknown part": {`jam, juggle eggs, burn → jam failed, unknown unknown, burn cancelled: It jammed. Sorry, I didn't understand "juggle eggs". I didn't burn the stubble.`},
		"a negated part":                   {"!burn, milk → burn declined, milk executed: All right, I won't."},
		"a handler asks": {"fuss, milk, burn → fuss slot: Where are they?",
			"east → fuss executed, milk executed, burn confirmation: Burn the stubble. Go ahead?", "yes → burn executed"},
		"an interruption": {"mow, jam → mow slot: Which field?", "milk → milk executed, mow slot: Which field?", "east → mow executed, jam failed: It jammed."},
		"said anew":       {"mow, milk → mow slot: Which field?", "mow west → mow executed, milk executed"},
	})
}

func TestUnexplainedWordsAreConfirmed(t *testing.T) {
	play(t, map[string][]string{
		"a time":      {`mow east +time → mow confirmation: I can mow the east field now, but not "at dawn". Go ahead?`, "yes → mow executed"},
		"a condition": {`milk +condition → milk confirmation: I can milk the cows, but not "at dawn". Go ahead?`, "no → milk cancelled: Cancelled."},
		"a wording":   {"mow +words → mow slot: Which field?", "west → mow confirmation: Mow the west field?", "yes → mow executed"},
		"a question":  {`sell +time → sell confirmation: I can't do "at dawn". Shall I sell the herd?`, "yes → sell executed"},
	})
}

func TestRivalValuesAreAskedAbout(t *testing.T) {
	const asked = "mow east west → mow choice: Which do you mean: (1) east, (2) west?"
	play(t, map[string][]string{"by place": {asked, "2 → mow executed"}, "by value": {asked, "east → mow executed"}})
}

func TestASlowHandlersQuestionGivesWayToALaterOne(t *testing.T) {
	k := newTalk(t)
	k.during = func() { k.say("sell +words") }
	assert.Equal(t, "milk executed, burn cancelled: I didn't burn the stubble.", k.say("milk, burn"))
	assert.Equal(t, "sell executed", k.say("yes"))
}

func TestTheStateIsBounded(t *testing.T) {
	k := newTalk(t)
	var sizes []int
	for range 40 {
		for _, first := range []string{"mow", "burn", "fuss", "sell +words", "sell +words", "sell +words"} {
			k.say(first + strings.Repeat(", milk +words", 9))
		}
		sizes = append(sizes, len(k.stored))
	}
	assert.InDelta(t, slices.Max(sizes[:5]), slices.Max(sizes), 100)
}
