package pack_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/pack"
)

var caseFiles = map[string]string{
	"a.jsonl": `{"transcript": "hall, \"on\"", "expectedIntent": "on", "expectedEntities": {"room": "hall"}, "locale": "en"}
{"id": 2, "Text": "no", "Intent": "unknown"}
`,
	"a.json": `[{"text": "hall, \"on\"", "intent": "on", "entities": {"room": "hall"}, "locale": "en"}, {"text": "no", "intent": "unknown"},]`,
	"a.yaml": "# A set\n- {text: 'hall, \"on\"', intent: on, slots: {room: hall}, locale: en}\n- {text: no, intent: unknown}\n",
	"p.yml":  "id: p\nintents: []\nexamples:\n- {text: 'hall, \"on\"', intent: on, slots: {room: hall}, locale: en}\n- {text: no, intent: unknown}\n",
	"a.csv":  "Spring set,,,\n,,,\n INTENT ,Text,slot:room,Language,Note\non, \"hall, \"\"on\"\"\",hall,en\n# a remark\nintent,text,slot:room,language,note\nunknown,no,,,\n",
	"b.csv":  "sep=;\nexpected_intent;transcript;category;locale;slots\non;hall, \"on\";x;en;\"{\"\"room\"\": \"\"hall\"\"}\"\nunknown;no\n",
	"a.tsv":  "utterances\tlabel\tlang\tslots\nhall, \"on\"\ton\ten\t{\"room\": \"hall\"}\nno\tunknown",
}

func TestCasesReadTheSameFromEveryFormat(t *testing.T) {
	want := []pack.Case{
		{Transcript: `hall, "on"`, ExpectedIntent: "on", ExpectedEntities: map[string]any{"room": "hall"}, Locale: "en"},
		{Transcript: "no", ExpectedIntent: "unknown"},
	}
	for name, text := range caseFiles {
		for how, save := range savings {
			for _, name := range []string{name, "cases.txt"} {
				got, err := pack.LoadCases(writeText(t, name, save(text)))
				require.NoError(t, err, "%s %s", name, how)
				assert.Equal(t, want, got, "%s %s", name, how)
			}
		}
	}
}

func TestATableWithoutAHeader(t *testing.T) {
	for _, text := range []string{"\"unclosed quote\tgreet\nsee you\tbye\n", "greet,\"unclosed quote\nbye,see you\n"} {
		got, err := pack.LoadCases(writeText(t, "a.csv", text))
		require.NoError(t, err)
		assert.Equal(t, []pack.Case{{Transcript: `"unclosed quote`, ExpectedIntent: "greet"}, {Transcript: "see you", ExpectedIntent: "bye"}}, got)
	}
}

func TestAStrayQuoteJoinsNoRows(t *testing.T) {
	for text, want := range map[string][]string{
		"text,intent\nhi,greet\n\"hello,greet\nmake it 5\",size\n":    {"hi", `"hello`, `make it 5"`},
		"intent,text\nsize,big\ngreet,\"hello\n\nsize,make it 5\"\n":  {"big", `"hello`, `make it 5"`},
		"text,intent\nhi,greet\n\"hello, Ann\nhow are you\",greet\n":  {"hi", "hello, Ann\nhow are you"},
		"intent,text\ngreet,hi\ngreet,\"hello\nwell, how are you\"\n": {"hi", "hello\nwell, how are you"},
	} {
		cases, err := pack.LoadCases(writeText(t, "a.csv", text))
		require.NoError(t, err)
		var got []string
		for _, c := range cases {
			got = append(got, c.Transcript)
		}
		assert.Equal(t, want, got)
	}
}

func TestBadCasesAreAllReported(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"a.csv", "text,intent,slots,locale\n\"two\nlines\",a\nx,y,z,w,v\n,a\nhi\nhi,a,room=hall\nhi,a,,klingon\n", []string{
			":4: the row has 5 cells, not 4", ":5: the row has no text", ":6: the row has no intent",
			`:7: the column "slots" must hold a JSON map`, `:8: locale: "klingon" is not a locale`,
		}},
		{"a.jsonl", "{\"text\":\"a\",\"intnet\":\"b\"}\n{\"text\":\"a\"}\n{\"intent\":\"a\"}\n7", []string{
			`:1: intnet: unknown field; did you mean "intent"?`, ":2: the case has no expectedIntent", ":3: the case has no transcript", ":4: expected a map",
		}},
		{"a.jsonl", "{}\n{\"text\"", []string{":2: the JSON ends"}},
		{"a.csv", "hi,greet\nciao,bye\n", []string{"can't tell which column"}},
		{"a.csv", "what they said,intent\nhi there,greet\n", []string{"can't tell which column"}},
		{"a.csv", "text,intent,Text\na,b,c\n", []string{`:1: two columns are headed "text"`}},
		{"a.csv", "text,intent\ncaf\xe9,a\n", []string{":2: the text is not UTF-8"}},
		{"a.yaml", "id: p\nintents: []\n", []string{"holds no cases"}},
	} {
		_, err := pack.LoadCases(writeText(t, c.name, c.text))
		got := problemsOf(t, err)
		require.Len(t, got, len(c.want), err.Error())
		for i, want := range c.want {
			assert.Contains(t, got[i], want)
		}
	}
	_, err := pack.LoadCases("testdata/absent.csv")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func FuzzLoadCases(f *testing.F) {
	for _, text := range caseFiles {
		f.Add(text)
	}
	f.Add(richCases)
	f.Fuzz(func(t *testing.T, text string) {
		cases, err := pack.LoadCases(writeText(t, "cases", text))
		if err != nil {
			require.NotEmpty(t, problemsOf(t, err))
		}
		for _, c := range cases {
			if c.Turns == nil {
				require.NotEmpty(t, c.Transcript)
				require.True(t, c.ExpectedIntent != "" || c.Do != nil)
			}
		}
	})
}
