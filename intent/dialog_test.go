package intent_test

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/intently/intently/history"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
	"github.com/intently/intently/quaternion"
)

var acceptAll = intent.HandlerFunc(func(context.Context, *intent.Call) (intent.Outcome, error) { return intent.Outcome{}, nil })

func handled(t testing.TB, p *intent.Processor) *intent.Processor {
	t.Helper()
	_, err := p.Handle("*", acceptAll)
	require.NoError(t, err)
	return p
}

func tell(t testing.TB, p *intent.Processor, req intent.Request) *intent.Reply {
	t.Helper()
	if req.Now.IsZero() {
		req.Now = noon
	}
	reply, err := p.Process(t.Context(), req)
	require.NoError(t, err)
	return reply
}

// converses plays dialogs, each a list of "text → status [digest]".
func converses(t *testing.T, p *intent.Processor, dialogs map[string][]string) {
	t.Helper()
	for name, turns := range dialogs {
		t.Run(name, func(t *testing.T) {
			w := testWorkspace(t)
			w.ActiveFile = "ui/NavBar.vue"
			for _, turn := range turns {
				text, want, _ := strings.Cut(turn, " → ")
				reply := tell(t, p, intent.Request{Text: text, Session: name, Workspace: w})
				got := string(reply.Status)
				if strings.Contains(want, " ") {
					got += " " + digest(reply.Result)
				}
				require.Equal(t, want, got, "%q", text)
			}
		})
	}
}

func TestDialogsAtHome(t *testing.T) {
	converses(t, handled(t, newHome(t)), map[string][]string{
		"a bare answer":        {"turn on the light → needs_slot", "uh, the snug please → executed lights.on room=den"},
		"in a sentence":        {"wake me up → needs_slot", "I suppose 7am would be fine → executed planning.alarm.set when=Thu07:00"},
		"in full":              {"turn on the light → needs_slot", "turn on the porch light → executed lights.on room=porch"},
		"a corrected answer":   {"turn on the light → needs_slot", "attic no wait porch → executed lights.on room=porch"},
		"an invalid value":     {"turn on the den light at 400 percent → needs_slot", "500 → needs_slot", "50 → executed lights.on room=den level=50"},
		"three useless":        {"turn on the light → needs_slot", "hmm → needs_slot", "garage → needs_slot", "not the den → cancelled", "den → unknown"},
		"cancel free text":     {"take a note → needs_slot", "oh, forget it → cancelled"},
		"free text is literal": {"take a note → needs_slot", "turn on the den light → executed planning.note.add body=turn on the den light"},
		"a new request":        {"wake me up → needs_slot", "what's the weather then → executed query.weather", "7am → executed planning.alarm.set when=Thu07:00"},
		"refusing the request": {"turn on the light → needs_slot", "don't turn on the light → cancelled"},
		"choose by place":      {"turn it up → needs_choice", "the second one → executed heat.up"},
		"choose by number":     {"turn it up → needs_choice", "3 → needs_choice", "number one → executed volume.up"},
		"choose the last":      {"turn it up → needs_choice", "not the first → needs_choice", "the last one → executed heat.up"},
		"choose by name":       {"turn it up → needs_choice", "the heating → executed heat.up"},
		"choose anew":          {"turn it up → needs_choice", "turn the music up → executed volume.up"},
		"choose neither":       {"turn it up → needs_choice", "neither → cancelled"},
		"a follow-up":          {"turn the heating up → executed", "turn it up → executed heat.up"},
		"same for":             {"turn on the den light at 30 percent → executed", "thanks → executed", "and the porch → executed lights.on room=porch level=30"},
		"same for free text":   {"note eggs → executed", "same for flour → executed planning.note.add body=flour"},
		"again forgets secrets": {"unlock the door with code 4 4 → needs_confirmation", "yes → executed command.door.unlock code=4 4",
			"once more → needs_slot"},
		"again after a refusal": {"turn on the den light → executed", "don't turn on the attic light → declined", "again → unknown"},
	})
}

func TestDialogsInTheEditor(t *testing.T) {
	p, err := intent.New(intent.WithPacks(pack.Editor()))
	require.NoError(t, err)
	converses(t, handled(t, p), map[string][]string{
		"several files":           {"open util.go at line 3 → needs_choice", "the one in cli → executed navigation.file.open file=cli/util.go line=3"},
		"a file by its kind":      {"show me the css file → executed navigation.file.open file=ui/price_list.css", "pull up the go file → needs_choice", "the last → executed navigation.file.open file=cli/util.go"},
		"an article is no symbol": {"jump to a definition → needs_slot", "the one for TCPPool → executed navigation.symbol.definition symbol=TCPPool"},
		"later is no yes":         {"delete LICENSE → needs_confirmation", "maybe another time → cancelled"},
		"choose then confirm":     {"delete util.go → needs_choice", "first → needs_confirmation", "sure, go ahead → executed command.file.delete file=api/util.go"},
		"a missing file":          {"open nope.go → needs_slot", "this file → executed navigation.file.open file=ui/NavBar.vue"},
		"this file":               {"open routes.go → executed", "delete this file → needs_confirmation command.file.delete file=ui/NavBar.vue"},
		"that file":               {"open routes.go → executed", "explain loadInvoice → executed", "close that file → executed command.editor.close file=api/routes.go"},
		"it, renamed":             {"rename TCPPool to ConnPool → executed", "list the references to it → executed navigation.symbol.references symbol=ConnPool"},
		"a new file's name":       {"create a file → needs_slot", "Justfile → executed command.file.create file=Justfile"},
		"a condition":             {"push → needs_confirmation", "yes if the build is green → cancelled", "yes → unknown"},
		"an echo":                 {"erase line 8 → needs_confirmation", "yes please, delete it → executed command.editor.delete_line line=8"},
		"an echo of another verb": {"delete LICENSE → needs_confirmation", "yes, open it → executed navigation.file.open file=LICENSE"},
		"an echo with a value":    {"erase line 8 → needs_confirmation", "yes, delete line 9 → needs_confirmation command.editor.delete_line line=9"},
		"an echo that is put off": {"push → needs_confirmation", "yes, push it tomorrow → cancelled"},
		"the last command":        {"open routes.go → executed", "repeat my previous request → executed navigation.file.open file=api/routes.go"},
		"a questioning yes":       {"push → needs_confirmation", "yes? → cancelled"},
		"another file":            {"delete LICENSE → needs_confirmation", "sorry, routes.go → needs_confirmation", "yep → executed command.file.delete file=api/routes.go"},
		"another request":         {"delete LICENSE → needs_confirmation", "no, open it → executed navigation.file.open file=LICENSE", "ok → unknown"},
	})
}

func TestAPackMayOwnYesAndAgain(t *testing.T) {
	converses(t, handled(t, fromYAML(t, `{id: p, intents: [{id: agree, examples: [yes, sure thing, of course]}, {id: brew, examples: [brew tea, make a cuppa]},
  {id: conversational.pardon, examples: [repeat that, pardon me, say that again, what did you say]}]}`)), map[string][]string{
		"own words": {"yes of course → executed agree", "brew tea → executed", "kindly repeat that → executed conversational.pardon", "once more → executed brew"},
	})
}

func TestPromptsNameTheValuesInTheUsersLanguage(t *testing.T) {
	p := newHome(t, intent.WithConfirmBelow(1))
	for text, want := range map[string]string{
		"turn on the light":                     "Which room?",
		"wake me":                               "What is the when?",
		"turn on the den light at 0 percent":    "It has to be between 1 and 100. What is the level?",
		"turn it up":                            "Which do you mean: (1) Raise the volume, (2) Raise the heating?",
		"gently turn on the snug light":         "Turn lights on: den, level 100, gently. Go ahead?",
		"wake me tomorrow at 7:30am":            "planning.alarm.set: tomorrow at 7:30 AM. Go ahead?",
		"wake me next month":                    "planning.alarm.set: Monday, June 1 to Tuesday, June 30. Go ahead?",
		"unlock the door with code rosebud {1}": "Unlock the door: code ••••. Go ahead?",
	} {
		assert.Equal(t, want, tell(t, p, intent.Request{Text: text}).Prompt)
	}
	korean := handled(t, fromYAML(t, `{id: p, intents: [{id: 청소, confirmationRequired: true, patterns: [{type: template, value: "청소해"}],
  slots: [{name: room, required: true, prompt: {en: "Which room?", ko: "어느 방인가요?"}}]}]}`))
	for _, turn := range [][2]string{{"청소해 줘", "어느 방인가요?"}, {"거실", `청소: "거실". 진행할까요?`}, {"아니요", "취소했습니다."}} {
		assert.Equal(t, turn[1], tell(t, korean, intent.Request{Text: turn[0], Session: "s"}).Prompt)
	}
}

func TestAYesMustComeFromTheSameUserInTime(t *testing.T) {
	const ask = "unlock the door with code 7"
	p := handled(t, newHome(t))
	for name, c := range map[string]struct {
		yes  intent.Request
		want intent.Status
	}{
		"in time":      {intent.Request{Now: noon.Add(2 * time.Minute)}, intent.StatusExecuted},
		"late":         {intent.Request{Now: noon.Add(2*time.Minute + time.Second)}, intent.StatusUnknown},
		"long before":  {intent.Request{Now: noon.Add(-time.Hour)}, intent.StatusUnknown},
		"another user": {intent.Request{User: "b"}, intent.StatusUnknown},
		"badly heard":  {intent.Request{RecognizerConfidence: 0.3}, intent.StatusNeedsConfirmation},
		"pack is off":  {intent.Request{Preferences: intent.Preferences{Packs: []string{"other"}}}, intent.StatusUnknown},
		"":             {intent.Request{}, intent.StatusUnknown},
	} {
		require.Equal(t, intent.StatusNeedsConfirmation, tell(t, p, intent.Request{Text: ask, Session: name}).Status)
		c.yes.Text, c.yes.Session = "yes", name
		assert.Equal(t, c.want, tell(t, p, c.yes).Status, name)
	}
}

func TestLowConfidenceIsConfirmedAndNoPreferenceRemovesThat(t *testing.T) {
	p := handled(t, newHome(t, intent.WithConfirmBelow(0.7)))
	status := func(heard, wish float64) intent.Status {
		return tell(t, p, intent.Request{Text: "turn on the den light", RecognizerConfidence: heard, Preferences: intent.Preferences{ConfirmBelow: wish}}).Status
	}
	assert.Equal(t, intent.StatusExecuted, status(0.9, 0))
	assert.Equal(t, intent.StatusNeedsConfirmation, status(0.6, 0.1))
	assert.Equal(t, intent.StatusNeedsConfirmation, status(0.9, 0.95))
	assert.Equal(t, intent.StatusNeedsConfirmation, status(-1, 0))
}

func TestClassifyReadsHistoryAndChangesNothing(t *testing.T) {
	p := handled(t, newHome(t))
	tell(t, p, intent.Request{Text: "wake me in 10 minutes", Session: "s"})
	res, err := p.Classify(t.Context(), intent.Request{Text: "again", Session: "s", Now: noon.Add(time.Hour)})
	require.NoError(t, err)
	assert.Equal(t, "planning.alarm.set when=Wed13:10", digest(res))
	assert.Equal(t, -1, res.Entities[0].Start)
	assert.NotEmpty(t, res.Entities[0].Metadata.ContextHint)
	turns, err := p.History(t.Context(), "s")
	require.NoError(t, err)
	assert.Len(t, turns, 1)
	require.NoError(t, p.ClearHistory(t.Context(), "s"))
	assert.Equal(t, intent.StatusUnknown, tell(t, p, intent.Request{Text: "again", Session: "s"}).Status)
}

func TestTheVectorIsRefinedWithinASession(t *testing.T) {
	encoder, err := quaternion.NewEncoder()
	require.NoError(t, err)
	p := newHome(t, intent.WithEncoder(encoder))
	first := tell(t, p, intent.Request{Text: "list our shipments", Session: "s"}).Result.Vector
	tell(t, p, intent.Request{Text: "thanks", Session: "s"})
	refined := tell(t, p, intent.Request{Text: "only the urgent ones", Session: "s"}).Result.Vector
	assert.Equal(t, first.Entity(), refined.Entity())
	assert.NotEqual(t, first.Attributes, refined.Attributes)
	assert.Empty(t, tell(t, p, intent.Request{Text: "only the urgent ones", Session: "s", User: "b"}).Result.Vector.Entity())
}

func storeWith(t testing.TB, state []byte) history.Store {
	store := history.NewMemory(history.MemoryOptions{})
	require.NoError(t, store.Update(context.Background(), "s", func(s *history.Session) error { s.SetState("", state); return nil }))
	return store
}

func TestStoredDialogsOfFormat1Open(t *testing.T) {
	data, err := os.ReadFile("testdata/dialog-v1.json")
	require.NoError(t, err)
	var states map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(data, &states))
	for answer, want := range map[string]string{"yes": "command.door.unlock code=4 4", "the porch": "lights.on level=30 room=porch", "the second": "heat.up"} {
		reply := tell(t, handled(t, newHome(t, intent.WithStore(storeWith(t, states[answer])))), intent.Request{Text: answer, Session: "s"})
		assert.Equal(t, intent.StatusExecuted, reply.Status)
		assert.Equal(t, want, digest(reply.Result))
	}
	_, err = newHome(t, intent.WithStore(storeWith(t, []byte(`{"version": 3}`)))).Process(t.Context(), intent.Request{Text: "yes", Session: "s"})
	require.ErrorIs(t, err, history.ErrNewerFormat)
}

func FuzzStoredDialog(f *testing.F) {
	data, err := os.ReadFile("testdata/dialog-v1.json")
	require.NoError(f, err)
	var states map[string]json.RawMessage
	require.NoError(f, json.Unmarshal(data, &states))
	for answer, state := range states {
		f.Add([]byte(state), answer)
	}
	data, err = os.ReadFile("testdata/dialog-v2.json")
	require.NoError(f, err)
	f.Add(data, "yes")
	f.Add([]byte(`{"version":1,"question":{"status":"needs_slot"}}`), "yes")
	store := history.NewMemory(history.MemoryOptions{})
	p := handled(f, newHome(f, intent.WithStore(store)))
	require.NoError(f, p.AddPack(f.Context(), kennel(f)))
	f.Fuzz(func(t *testing.T, state []byte, text string) {
		require.NoError(t, store.Update(t.Context(), "s", func(s *history.Session) error { s.SetState("", state); return nil }))
		if reply, err := p.Process(t.Context(), intent.Request{Text: text, Session: "s", Now: noon, ID: text}); err == nil && reply.Status == intent.StatusExecuted && !reply.Replayed {
			require.True(t, reply.Result.Actionable())
		}
	})
}

func TestWhatNeedsConfirmationRunsOnlyOnTheYesRightAfterItsQuestion(t *testing.T) {
	p, w := handled(t, newHome(t)), testWorkspace(t)
	require.NoError(t, p.AddPack(t.Context(), pack.Editor()))
	likely := rapid.SampledFrom([]string{"yes", "push", "delete util.go", "delete it", "again", "no, line 3", "delete line 2", "unlock the door", "1"})
	rapid.Check(t, func(rt *rapid.T) {
		require.NoError(rt, p.ClearHistory(t.Context(), "s"))
		asked := map[string]string{}
		for _, text := range rapid.SliceOfN(rapid.OneOf(likely, likely, sentences), 1, 12).Draw(rt, "turns") {
			user := rapid.SampledFrom([]string{"a", "a", "b"}).Draw(rt, "user")
			reply, err := p.Process(t.Context(), intent.Request{Text: text, Session: "s", User: user, Now: noon, Workspace: w})
			require.NoError(rt, err)
			if reply.Status == intent.StatusExecuted {
				require.True(rt, reply.Result.Actionable())
				if reply.Result.Access == pack.AccessFull {
					require.Equal(rt, asked[user], digest(reply.Result))
					require.Contains(rt, text, "yes")
				}
			}
			if asked[user] = ""; reply.Status == intent.StatusNeedsConfirmation {
				reply.Result.Unexplained = nil // a yes runs it without them
				asked[user] = digest(reply.Result)
			}
		}
	})
}
