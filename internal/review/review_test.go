package review_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/intent/llm/llmtest"
	"github.com/intently/intently/internal/review"
	"github.com/intently/intently/pack"
)

func garden(t testing.TB) []*pack.Pack {
	t.Helper()
	packs, err := pack.Load("testdata/garden.yaml")
	require.NoError(t, err)
	return packs
}

func read(t *testing.T, log string, packs ...*pack.Pack) (*review.Review, []*review.Group) {
	t.Helper()
	r, err := review.New(t.Context(), append(garden(t), packs...))
	require.NoError(t, err)
	require.NoError(t, r.ReadLog(strings.NewReader(log)))
	groups, err := r.Groups(t.Context())
	require.NoError(t, err)
	return r, groups
}

// summary has a line for each group, with a ! if it is settled.
func summary(groups []*review.Group) (lines []string) {
	for _, g := range groups {
		line := g.Intent + map[bool]string{true: "!"}[g.Settled] + ":"
		for _, s := range g.Sentences {
			line += fmt.Sprintf(" %s %v", s.Example, s.Reasons)
		}
		lines = append(lines, line)
	}
	return lines
}

// turn returns the two records of a turn of Process. A later field replaces an earlier one.
func turn(text, id, status, fields string) string {
	quoted, _ := json.Marshal(text)
	rest := fmt.Sprintf(`"session":"s","text":%s,"intent":%q,"confidence":0.95,"method":"learned","status":%q%s}`+"\n", quoted, id, status, fields)
	return `{"msg":"intently: classified",` + rest + `{"msg":"intently: replied",` + rest
}

const byLLM = `,"method":"hybrid","model":"m"`

func TestALiveLogTeachesThePacks(t *testing.T) {
	var log bytes.Buffer
	model := llmtest.Func(func(req *llm.Request) llmtest.Reply {
		if strings.Contains(req.Messages[0].Text, "open up") {
			return llmtest.Reply{Text: "no idea"}
		}
		return llmtest.Reply{Text: `{"intent": "water", "confidence": 0.95, "slots": [{"name": "bed", "value": "roses"}]}`}
	})
	p, err := intent.New(intent.WithPacks(garden(t)...), intent.WithLLM(model, intent.LLMOptions{}),
		intent.WithLogger(slog.New(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
	require.NoError(t, err)
	address := "gardener@" + "example.org"
	for session, texts := range [][]string{
		{"water the roses"}, {"quench those poor roses"}, {"Quench those poor roses!"}, {"irrigate roses " + address},
		{"hydration required", "the lawn"}, {"open up", "the second"}, {"burn the leaves", "no"}, {"yes"},
	} {
		for _, text := range texts {
			_, err := p.Process(t.Context(), intent.Request{Text: text, Session: fmt.Sprint(session)})
			require.NoError(t, err)
		}
	}
	r, groups := read(t, log.String())
	assert.Equal(t, 11, r.Turns)
	all := strings.Join(summary(groups), "\n")
	assert.Regexp(t, `^water!: (?i)quench those poor \[roses\]\(bed\)!? \[llm\]`, all)
	assert.Contains(t, all, "shed.open!: open up [chosen unsure]")
	assert.Contains(t, all, "burn: burn the leaves [refused]")
	assert.NotRegexp(t, `EMAIL|example.org|the lawn|second|yes|water the`, all)

	dir := t.TempDir()
	book := &review.Notebook{Pack: filepath.Join(dir, "a-first.yaml"), Cases: filepath.Join(dir, "cases.jsonl")}
	require.NoError(t, book.Accept(r, groups[0]))
	learned, err := pack.Load(book.Pack)
	require.NoError(t, err)
	taught, err := intent.New(intent.WithPacks(append(learned, garden(t)...)...))
	require.NoError(t, err)
	res, err := taught.Classify(t.Context(), intent.Request{Text: "quench those poor roses"})
	require.NoError(t, err)
	assert.True(t, res.Intent == "water" && res.Actionable())
	res, err = taught.Classify(t.Context(), intent.Request{Text: "water"})
	require.NoError(t, err)
	assert.Equal(t, []string{"bed"}, res.MissingSlots, "loaded first, it still leaves the intent as it was declared")

	_, groups = read(t, log.String(), learned...)
	assert.NotContains(t, strings.Join(summary(groups), "\n"), "poor")
	_, err = intent.New(intent.WithPacks(learned...))
	assert.ErrorContains(t, err, `there is no intent "water"`)
}

func TestACorrectedValueIsNoWrongIntent(t *testing.T) {
	for _, confirmed := range []bool{false, true} {
		packs := garden(t)
		packs[0].Intents = append(packs[0].Intents, pack.Intent{ID: "unplan", ConfirmationRequired: confirmed,
			Slots: packs[0].Intents[0].Slots, Patterns: []pack.Pattern{{Type: "template", Value: "cancel the {bed}"}}})
		var log bytes.Buffer
		p, err := intent.New(intent.WithPacks(packs...),
			intent.WithLogger(slog.New(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
		require.NoError(t, err)
		var reply *intent.Reply
		for _, text := range []string{"water", "the lawn", "cancel the roses", "no, the beans"} {
			reply, err = p.Process(t.Context(), intent.Request{Text: text, Session: "s"})
			require.NoError(t, err)
		}
		require.Equal(t, intent.StatusNeedsConfirmation, reply.Status)
		r, err := review.New(t.Context(), packs)
		require.NoError(t, err)
		require.NoError(t, r.ReadLog(&log))
		groups, err := r.Groups(t.Context())
		require.NoError(t, err)
		assert.Empty(t, summary(groups), "confirmed: %v", confirmed)
	}
}

func TestWhatIsSettled(t *testing.T) {
	const text, confirm = "parched out there", "needs_confirmation"
	words := func(reason string) string { return `,"unexplained":[{"text":"out there","reason":"` + reason + `"}]` }
	yes := turn("go for it", "water", "executed", byLLM)
	for name, c := range map[string]struct{ log, want string }{
		"the LLM's answer":         {turn(text, "water", "executed", byLLM), "water!: " + text + " [llm]"},
		"not if it is unsure":      {turn(text, "water", "executed", byLLM+`,"confidence":0.55`), "water: " + text + " [llm]"},
		"nor if it is negated":     {turn(text, "water", "declined", byLLM+`,"negated":true`), "water: " + text + " [llm]"},
		"nor of several requests":  {turn(text, "water", "executed", byLLM+`,"rest":1`), "water: " + text + " [llm]"},
		"nor two answers":          {turn(text, "water", "executed", byLLM) + turn(text, "mow", "executed", byLLM), "mow: " + text + " [llm]"},
		"nor its unknown":          {turn(text, "unknown", "unknown", byLLM), ": " + text + " [unknown]"},
		"nor an intent since gone": {turn(text, "flood", "executed", byLLM), ": " + text + " [llm]"},
		"nor a follow-up":          {turn("mow the lawn", "mow", "executed", "") + turn("and yonder", "mow", "executed", byLLM), "mow: and yonder [llm]"},
		"a yes to a wording":       {turn(text, "water", confirm, words("words")) + yes, "water!: " + text + " [chosen unexplained]"},
		"not a yes to a part":      {turn(text, "water", confirm, words("time")) + yes, ": " + text + " [chosen unexplained]"},
		"nor a stranger's yes": {turn(text, "water", confirm, words("words")+`,"session":"[EMAIL]"`) + turn("yes", "water", "executed", `,"session":"[EMAIL]"`),
			"water: " + text + " [unexplained]"},
		"a refusal":          {turn(text, "water", confirm, byLLM) + turn("no", "water", "cancelled", byLLM), "water: " + text + " [llm refused]"},
		"a correction":       {turn(text, "water", "executed", "") + turn("no, I meant mow the lawn", "mow", "executed", ""), "mow: " + text + " [corrected]"},
		"a cancellation":     {turn(text, "water", "executed", "") + turn("cancel that, mow the lawn", "mow", "executed", ""), "mow: " + text + " [corrected]"},
		"not a wrong value":  {turn(text, "water", "executed", byLLM) + turn("no, the beans", "water", confirm, `,"answer":true`), "water: " + text + " [llm]"},
		"not one much later": {turn(text, "water", "executed", "") + turn("no, mow the lawn", "mow", "executed", `,"time":"2031-05-09T12:00:00Z"`), ""},
		"an answer":          {turn("yonder", "water", "executed", byLLM+`,"answer":true`), ""},
		"a retry":            {turn(text, "water", "executed", byLLM+`,"replayed":true`), ""},
		"what is now known":  {turn("mow the meadow", "unknown", "unknown", ""), ""},
		"a pasted page":      {turn(strings.Repeat("weeds ", 100), "unknown", "unknown", ""), ""},
		"only a secret":      {turn("[PASSWORD]", "unknown", "unknown", ""), ""},
	} {
		t.Run(name, func(t *testing.T) {
			_, groups := read(t, c.log)
			assert.Equal(t, c.want, strings.Join(summary(groups), "\n"))
		})
	}
}

func unknown(texts ...string) (log string) {
	for _, text := range texts {
		log += turn(text, "unknown", "unknown", byLLM)
	}
	return log
}

type embedder map[string][]float32

func (e embedder) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		vectors = append(vectors, e[text])
	}
	return vectors, nil
}

func TestGroupsAreByMeaningAndTheMostFrequentFirst(t *testing.T) {
	log := unknown("any frost coming", "order compost", "please order more compost", "ordering compost", "Order compost.", "buy manure")
	_, groups := read(t, log)
	require.Len(t, groups, 3)
	assert.Equal(t, []int{4, 3, 2}, []int{groups[0].Count, len(groups[0].Split()), groups[0].Sentences[0].Count})
	assert.Empty(t, groups[0].Intent)

	r, err := review.New(t.Context(), garden(t))
	require.NoError(t, err)
	r.Embedder = embedder{"order compost": {9, 1}, "buy manure": {8, 2}, "any frost coming": {0, 3}}
	require.NoError(t, r.ReadLog(strings.NewReader(unknown("order compost", "buy manure", "any frost coming"))))
	groups, err = r.Groups(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []string{": buy manure [unknown] order compost [unknown]", ": any frost coming [unknown]"}, summary(groups))
}

func TestALabelMarksItsOwnSlots(t *testing.T) {
	r, groups := read(t, unknown("my roses look [thirsty](x)\x1b to me"))
	require.NoError(t, r.Label(t.Context(), groups[0], "water"))
	assert.Equal(t, "my [roses](bed) look thirsty (x) to me", groups[0].Sentences[0].Example)

	r, groups = read(t, unknown("yell to [PHONE]"))
	require.NoError(t, r.Label(t.Context(), groups[0], "summon"))
	assert.Equal(t, "yell to", groups[0].Sentences[0].Example)

	_, groups = read(t, turn("row 12 gets 2 cans", "water", "executed", byLLM+`,"slots":[{"slot":"cans","text":"2"},{"slot":"pin","text":"[REDACTED]"}]`))
	assert.Equal(t, "row 12 gets [2](cans) cans", groups[0].Sentences[0].Example)
}

func TestLogsAsTheyAreKept(t *testing.T) {
	classified := `{"msg":"intently: classified","text":"any frost coming","intent":"unknown","model":"m"}`
	r, groups := read(t, "\ufeffstarting\r\n"+`{"msg":"got intently: replied"}`+"\nweb-1 | "+classified+"\r\n\n"+classified[:50]+"\n"+classified)
	assert.Equal(t, []int{2, 1, 2}, []int{r.Turns, r.Unreadable, groups[0].Count})

	failure := errors.New("the disk failed")
	assert.ErrorIs(t, r.ReadLog(iotest.ErrReader(failure)), failure)
}

func TestTheNotebookOnlyAddsAndRemembers(t *testing.T) {
	dir := t.TempDir()
	book := &review.Notebook{Pack: filepath.Join(dir, "reviewed.yaml"), Cases: filepath.Join(dir, "reviewed.jsonl"), CaseShare: 1}
	const edited = "id: reviewed\nintents: []\nexamples:\n  # kept\n  - {transcript: shear the grass, expectedIntent: mow}"
	require.NoError(t, os.WriteFile(book.Pack, []byte(edited), 0o600))
	const ada = byLLM + `,"slots":[{"slot":"helper","text":"Ada"}]`
	log := strings.Repeat(turn("fetch Ada: now", "summon", "executed", ada+`,"locale":"no locale"`), 2) +
		turn("whistle for Ada", "summon", "executed", ada) + turn("yell to [PHONE]", "summon", "executed", byLLM) + unknown("any frost coming")
	r, groups := read(t, log)
	require.NoError(t, errors.Join(book.Accept(r, groups[0]), book.Reject(groups[1])))
	assert.Equal(t, []int{2, 1, 1}, []int{book.Learned, book.HeldOut, book.Rejected})

	data, err := os.ReadFile(book.Pack)
	require.NoError(t, err)
	assert.Equal(t, edited+`
  - {"transcript":"fetch [Ada](helper): now","expectedIntent":"summon"}
  - {"transcript":"yell to","expectedIntent":"summon"}
`, string(data))
	data, err = os.ReadFile(book.Cases)
	require.NoError(t, err)
	assert.JSONEq(t, `{"transcript": "whistle for Ada", "expectedIntent": "summon", "expectedEntities": {"helper": ["Ada"]},
		"values": {"helper": [{"value": "Ada"}]}, "states": ["outside"]}`, string(data))

	packs, err := book.Join(garden(t))
	require.NoError(t, err)
	again, err := book.Join(packs)
	require.NoError(t, err)
	require.Len(t, again, 2)
	r, err = review.New(t.Context(), packs)
	require.NoError(t, err)
	require.NoError(t, errors.Join(book.Recall(r), r.ReadLog(strings.NewReader(log))))
	groups, err = r.Groups(t.Context())
	require.NoError(t, err)
	assert.Empty(t, groups)
}

func TestTheNotebookWritesIntoNoOtherFile(t *testing.T) {
	t.Chdir(t.TempDir())
	others := []*pack.Pack{{ID: "taken", Intents: []pack.Intent{{ID: "a"}}}}
	for name, c := range map[string]struct{ text, want string }{
		"own.yaml":   {"{id: own, intents: [{id: a}]}", "has intents of its own"},
		"taken.yaml": {"", "has intents of its own"},
		"log.json":   {"", "a .yaml file"},
		"wide.yaml":  {"\xff\xfei\x00", "not UTF-8"},
	} {
		require.NoError(t, os.WriteFile(name, []byte(c.text), 0o600))
		_, err := (&review.Notebook{Pack: name, Cases: "c.jsonl"}).Join(others)
		assert.ErrorContains(t, err, c.want, name)
	}
	const reordered = "id: r\nexamples: [{transcript: a, expectedIntent: mow}]\nintents: []\n"
	require.NoError(t, os.WriteFile("r.yaml", []byte(reordered), 0o600))
	group := &review.Group{Intent: "mow", Sentences: []*review.Sentence{{Example: "b"}}}
	require.ErrorContains(t, (&review.Notebook{Pack: "r.yaml"}).Accept(nil, group), "must end with its list of examples")
	data, err := os.ReadFile("r.yaml")
	require.NoError(t, err)
	assert.Equal(t, reordered, string(data))
}

func FuzzAnyLogGivesAPackThatLoads(f *testing.F) {
	f.Add(turn("a [b](c) [KEY] \"d\" #e\u2028", "water", "executed", byLLM+`,"slots":[{"slot":"bed","text":"b"}]`))
	packs := garden(f)
	f.Fuzz(func(t *testing.T, log string) {
		r, err := review.New(t.Context(), packs)
		require.NoError(t, err)
		require.NoError(t, r.ReadLog(strings.NewReader(log)))
		groups, err := r.Groups(t.Context())
		require.NoError(t, err)
		book := &review.Notebook{Pack: filepath.Join(t.TempDir(), "r.yaml")}
		for _, g := range groups {
			require.NoError(t, r.Label(t.Context(), g, "water"))
			require.NoError(t, book.Accept(r, g))
		}
	})
}
