package pack_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/pack"
)

func importOf(t *testing.T, texts map[string]string) *pack.Imported {
	t.Helper()
	imported, err := pack.Import(folderOf(t, texts))
	require.NoError(t, err)
	written(t, imported)
	return imported
}

// understood returns a function that gives a sentence's intent and valid slots, as "id slot=value".
func understood(t *testing.T, packs ...*pack.Pack) func(intent.Request) string {
	t.Helper()
	p, err := intent.New(intent.WithPacks(packs...))
	require.NoError(t, err)
	return func(req intent.Request) string {
		res, err := p.Classify(t.Context(), req)
		require.NoError(t, err)
		answer := res.Intent
		for _, e := range res.Entities {
			if answer += " " + e.Slot + "="; e.Metadata.ValidationError == "" {
				value, err := json.Marshal(e.Normalized)
				require.NoError(t, err)
				answer += string(value)
			}
		}
		return answer
	}
}

func TestAnImportedRegexKeepsItsMeaning(t *testing.T) {
	source := func(tool, expr string) map[string]string {
		quoted := jsonOf(t, expr)
		return map[string]map[string]string{
			"Rasa":       {"nlu.yml": `nlu: [{regex: e, examples: [` + quoted + `]}]`},
			"Persian":    {"nlu.yml": `nlu: [{regex: e, examples: [` + quoted + `]}]`, "config.yml": "{language: fa, pipeline: []}"},
			"LUIS":       {"a.json": `{"luis_schema_version": "7.0.0", "regex_entities": [{"name": "e", "regexPattern": ` + quoted + `}]}`},
			"Dialogflow": {"entities/e.json": `{"name": "e", "isRegexp": true, "entries": [` + quoted + `]}`, "intents/a.json": `{"name": "a"}`},
		}[tool]
	}
	for _, c := range []struct{ tool, expr, text, want, note string }{
		{"Rasa", `\b\w+gasse\b`, "zur Bärengasse 3", "Bärengasse", ""},
		{"Rasa", `in\b.\w\B\w`, "inöl in Öl", "in Öl", ""},
		{"Rasa", `[^\W\d_]+\W[\W\d]`, "7é-1", "é-1", ""},
		{"Rasa", `[\w-.]+\-\#{x}[]]`, "é.-#{x}]", "é.-#{x}]", ""},
		{"Rasa", `(?i)(?P<d>\d)(?P=d)(?#twice)x{,2}\U0001F600`, "1 22x😀", "22x😀", ""},
		{"Rasa", `^\d{3}$|^[a-z]\d\Z`, "from 1234 to b7 today", "b7", "for the ends of a value"},
		{"Persian", `\d+`, "کد ۱۲", "۱۲", ""},
		{"LUIS", `^(?'n'\w+)`, "Åsa and Bo", "Åsa", ""},
		{"Dialogflow", `[[:alpha:]-]+[[:digit:]]`, "1 ab-c2", "ab-c2", ""},
		{"Dialogflow", `\pL\p{^L}\p{Greek}\x{e9}(?i:\Q.*\E)`, "é1αé.*", "é1αé.*", ""},
		{"Dialogflow", `\w+`, "éa", "a", ""},
		{"Dialogflow", `a\Cb`, "", "", `JavaScript has no \C`},
		{"Dialogflow", `[[:^alpha:]]`, "", "", "JavaScript has no [:^alpha:]"},
		{"LUIS", `[a-z-[aeiou]]`, "", "", "can't subtract"},
	} {
		imported, err := pack.Import(folderOf(t, source(c.tool, c.expr)))
		if c.want == "" {
			assert.Contains(t, fmt.Sprint(imported, err), c.note)
			continue
		}
		require.NoError(t, err, c.expr)
		assert.Contains(t, fmt.Sprint(imported.Notes), c.note)
		re, err := pattern.Compile(imported.Packs[0].Entities[0].Patterns[0], false)
		require.NoError(t, err)
		spans, err := re.FindAll(c.text)
		require.NoError(t, err)
		require.Len(t, spans, 1, re.String())
		assert.Equal(t, c.want, c.text[spans[0].Start:spans[0].End], re.String())
	}
}

func TestASynonymLeavesANumberANumber(t *testing.T) {
	classify := understood(t, importOf(t, map[string]string{
		"nlu.yml": "nlu: [{intent: order, examples: ['order [3](number) pheasants', 'order [a brace of](number:2) pheasants']}]",
	}).Packs...)
	assert.Equal(t, "order number=17", classify(intent.Request{Text: "order seventeen pheasants"}))
	assert.Equal(t, "order number=2", classify(intent.Request{Text: "order a brace of pheasants"}))
}

func TestFourDigitsKeepTheirZeros(t *testing.T) {
	classify := understood(t, importOf(t, map[string]string{"en-US.json": `{"intents": [{"name": "open", "samples": ["open locker {code} of {classYear}"],
		"slots": [{"name": "code", "type": "AMAZON.FOUR_DIGIT_NUMBER"}, {"name": "classYear", "type": "AMAZON.FOUR_DIGIT_NUMBER"}]}]}`}).Packs...)
	assert.Equal(t, `open code="0042" classYear=2019`, classify(intent.Request{Text: "open locker 0042 of 2019"}))
}

func TestIntentsThatOnlyAnswerAreNoCommands(t *testing.T) {
	const long = `"userSays": [{"data": [{"text": "when does the shop open"}]}]`
	says := func(name, more string) string {
		return `{"name": "` + name + `", ` + long + `, "responses": [{"messages": [{"speech": "At nine."}]` + more + `}]}`
	}
	for tool, c := range map[string]struct {
		files map[string]string
		want  map[string]pack.Category
	}{
		"Rasa": {map[string]string{
			"nlu.yml": `nlu: [{intent: greet, examples: [hi]}, {intent: hours, examples: [when do you open]}, {intent: faq/cost, examples: [what does it cost]},
  {intent: pay, examples: [pay]}, {intent: stop, examples: [stop]}, {intent: book, examples: ['book [2](number)']}, {intent: unused, examples: [x]}]`,
			"stories.yml": `stories:
- steps: [{or: [{intent: greet}, {intent: hours}]}, {action: utter_hello}, {intent: stop}, {action: utter_ok}, {action: action_stop}]
- steps: [{intent: stop}, {action: utter_ok}, {intent: pay}, {action: utter_confirm_payment}, {intent: book}, {action: utter_booked}]`,
		}, map[string]pack.Category{"greet": "conversational", "hours": "query", "faq/cost": "query"}},
		"Dialogflow": {map[string]string{
			"intents/a.json": says("hours", ""), "intents/b.json": says("acts", `, "action": "door.open"`),
			"intents/c.json": says("leads", `, "affectedContexts": [{"name": "next"}]`), "intents/d.json": `{"webhookUsed": true, ` + says("calls", "")[1:],
		}, map[string]pack.Category{"hours": "query"}},
	} {
		imported, got := importOf(t, c.files), map[string]pack.Category{}
		for _, in := range imported.Packs[0].Intents {
			if in.Category != "" {
				got[in.ID] = in.Category
			}
		}
		assert.Equal(t, c.want, got, tool)
		assert.Contains(t, fmt.Sprint(imported.Notes), "only answer, so their category is query: hours", tool)
	}
}

func TestARepeatedNoteStandsOnce(t *testing.T) {
	imported := importOf(t, map[string]string{"a.csv": "text,intent\nhi,a\nb\nc\nd\ne\nf\n"})
	require.Len(t, imported.Notes, 1)
	assert.Equal(t, 3, imported.Notes[0].Line)
	assert.Equal(t, "dropped a row: the row has no intent (here and in 4 more places)", imported.Notes[0].Message)
}
