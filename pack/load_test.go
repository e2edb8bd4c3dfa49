package pack_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/pack"
)

const format1 = "testdata/format1/home.yaml"

func jsonOf(t require.TestingT, v any) string {
	data, err := json.Marshal(v)
	require.NoError(t, err)
	return string(data)
}

func mustParse(t require.TestingT, name, text string) *pack.Pack {
	p, err := pack.Parse(name, []byte(text))
	require.NoError(t, err)
	return p
}

func problemsOf(t *testing.T, err error) []string {
	t.Helper()
	var e *pack.Error
	require.ErrorAs(t, err, &e)
	var lines []string
	for _, p := range e.Problems {
		lines = append(lines, p.String())
	}
	return lines
}

func readText(t require.TestingT, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func writeText(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// savings are the ways in which editors and spreadsheets save one text.
var savings = map[string]func(string) string{
	"BOM":                  func(s string) string { return "\ufeff" + s },
	"CRLF":                 func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":                   func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"UTF-16LE":             func(s string) string { return inUTF16("\ufeff"+s, binary.LittleEndian) },
	"UTF-16BE":             func(s string) string { return inUTF16("\ufeff"+s, binary.BigEndian) },
	"UTF-16 without a BOM": func(s string) string { return inUTF16(s, binary.LittleEndian) },
	"blank lines":          func(s string) string { return strings.ReplaceAll(s, "\n", "\n\n") },
}

func TestFormat1LoadsForEver(t *testing.T) {
	packs, err := pack.Load(format1)
	require.NoError(t, err)
	want := &pack.Pack{
		ID: "home", Name: "Smart home", Description: "Lights and heating", Version: "1.10", Locale: "en-US",
		Intents: []pack.Intent{{
			ID: "lights.on", Description: "Turn lights on", Category: pack.CategoryCommand, Subcategory: "lights", Action: "on",
			Patterns: []pack.Pattern{
				{Type: pack.PatternTemplate, Value: "(turn|switch) on [the] {room} light[s]"},
				{Type: pack.PatternKeywords, Value: "lights on"},
				{Type: pack.PatternKeywords, Value: "lamp on"},
				{Type: pack.PatternRegex, Value: "^Lights in (?<room>.+)$", CaseSensitive: true, Weight: 0.9},
				{Type: pack.PatternLLMPrompt, Value: "also when the user says that it is dark", Locale: "en"},
			},
			Examples: []pack.Example{{Text: "it's too dark in the [kitchen](room)"}, {Text: "[부엌](room) 불 켜 줘", Locale: "ko"}},
			Slots: []pack.Slot{
				{Name: "room", Type: "room", Required: true, Prompt: "Which room?", Prompts: map[string]string{"ko": "어느 방이요?"}},
				{Name: "level", Type: "Number", DefaultValue: 100.0, ValidationRule: "0..100"},
				{Name: "scene", Type: "Text", Prompts: map[string]string{"en": "What is it called?"}, Resolve: new(false), Sensitive: true},
			},
			ConfirmationRequired: true, Priority: 10, Access: new(pack.AccessWrite), States: []string{"at_home"},
		}, {
			ID:    "heating.boost",
			Slots: []pack.Slot{{Name: "zone", Type: "Custom", Required: true}, {Name: "time", Type: "Duration", DefaultValue: "half an hour"}},
		}, {
			ID: "unknown", Examples: []pack.Example{{Text: "no"}, {Text: "1.0"}},
		}},
		Entities: []pack.Entity{
			{Name: "room", Values: []entity.Value{{Value: "kitchen"}, {Value: "living_room", Synonyms: []string{"living room", "lounge"}}}},
			{Name: "ticket", Patterns: []string{`[A-Z]{2,5}-\d+`}, Normalizer: "upper", Validator: "known_project"},
			{Type: entity.TypeCustom, Patterns: []string{`\b(up|down)stairs\b`}},
		},
		Modifiers: map[string][]string{"force": {"anyway", "no matter what"}},
		Examples: []pack.Case{{
			Transcript: "lounge lights on at 40", ExpectedIntent: "lights.on", Locale: "en-US",
			ExpectedEntities: map[string]any{"room": []any{"living_room"}, "level": 40.0},
		}},
	}
	assert.EqualExportedValues(t, []*pack.Pack{want}, packs)
	assert.EqualExportedValues(t, want, mustParse(t, "p.json", jsonOf(t, want)))
	var written bytes.Buffer
	require.NoError(t, want.WriteYAML(&written))
	assert.EqualExportedValues(t, want, mustParse(t, "p.yaml", written.String()))
}

func TestWordingsAreReadAndChecked(t *testing.T) {
	p, err := pack.Parse("p.yaml", []byte(`{id: p, intents: [{id: a, confirmationPrompt: "Open {s}", confirmationPrompts: {de: "{s} öffnen"},
  slots: [{name: s, complaint: {en: "Not {s}."}}]}]}`))
	require.NoError(t, err)
	in := p.Clone().Intents[0]
	assert.Equal(t, []string{"Open {s}", "{s} öffnen", "Not {s}."}, []string{in.ConfirmationPrompt, in.ConfirmationPrompts["de"], in.Slots[0].Complaints["en"]})

	_, err = pack.Parse("p.yaml", []byte(`{id: p, intents: [{id: a, confirmationPrompt: "Open {door}"}]}`))
	require.ErrorContains(t, err, `"door" is not declared under the intent's slots`)
}

func TestLenientIsReadWrittenAndCloned(t *testing.T) {
	p := mustParse(t, "p.yaml", "id: p\nlenient: yes\nintents: [{id: a, lenient: true}, {id: b}]")
	want := &pack.Pack{ID: "p", Lenient: true, Intents: []pack.Intent{{ID: "a", Lenient: true}, {ID: "b"}}}
	assert.EqualExportedValues(t, want, p.Clone())
	var written bytes.Buffer
	require.NoError(t, p.WriteYAML(&written))
	assert.EqualExportedValues(t, want, mustParse(t, "p.yaml", written.String()))
}

func TestRangesAndTypedCapturesAreChecked(t *testing.T) {
	entity := func(fields string) string { return "intents: []\nentities: [{" + fields + "}]" }
	template := func(value string) string {
		return "intents: [{id: a, slots: [{name: n, type: Number}], patterns: [{type: template, value: '" + value + "'}]}]"
	}
	for text, want := range map[string]string{
		entity("name: e, range: 9..1"):                "the lower end comes first",
		entity("name: e, range: 1-9"):                 "is not a range such as",
		entity("name: e, step: 5"):                    "needs a range",
		entity("name: e, range: 1..9, step: -1"):      "a step is a number above 0",
		entity("name: e, range: 1..9, multiplier: 0"): "every value 0",
		entity("name: e, range: 1..9, values: [few]"): "has only a name",
		template("go {Numbr:n}"):                      `did you mean "Number"?`,
		template("go {n=far}"):                        "{n=far} doesn't give a value of the type Number",
	} {
		_, err := pack.Parse("p.yaml", []byte("id: p\n"+text))
		assert.ErrorContains(t, err, want)
	}
}

func TestSavedInAnyWay(t *testing.T) {
	want := mustParse(t, "p.yaml", readText(t, format1))
	indented, err := json.MarshalIndent(want, "", "\t")
	require.NoError(t, err)
	for name, text := range map[string]string{"p.yaml": readText(t, format1), "p.json": string(indented)} {
		for how, save := range savings {
			t.Run(name+" "+how, func(t *testing.T) {
				assert.EqualExportedValues(t, want, mustParse(t, name, save(text)))
				assert.EqualExportedValues(t, want, mustParse(t, "", save(text)), "without an extension")
			})
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	want := mustParse(t, "p.json", `{"id":"p","intents":[{"id":"no","category":"query","confirmationRequired":true,"priority":2,"access":"full",
		"patterns":[{"type":"llm-prompt","value":"on"}],"examples":["null"],
		"slots":[{"name":"n","type":"Number","defaultValue":1,"prompt":"How many?"},{"name":"v","defaultValue":"1.0"}]}],
		"examples":[{"transcript":"007","expectedIntent":"no","expectedEntities":{"n":1,"v":"1.0","code":"007","on":true}}]}`)
	for name, text := range map[string]string{
		"loose.json": `/* a
			title */ {"$schema":"schema.json", "ID":"p", // the id
			"Intents":[{"Id":"no","Category":"QUERY","confirmation_required":"true","priority":"2","access":"Full","description":null,
			"patterns":{"type":"LLM_Prompt","value":"on"},"examples":"\u006eull",
			"slots":[{"name":"n","type":"number","default-value":"1","prompt":"How many?",},{"name":"v","defaultValue":1.0}],},],
			"examples":[{"transcript":"007","Expected Intent":"no","expectedEntities":{"n":1.0,"v":1.0,"code":"007","on":True}}]} # end`,
		"bare.yaml": `---
examples:
- {transcript: 007, expectedIntent: &id no, expectedEntities: {n: 1.0, v: 1.0, code: 007, on: true}}
id: p
intents:
- <<: [{id: *id, priority: 9}, {category: query}]
  priority: 2.0
  confirmationRequired: yes
  access: full
  patterns: [{type: llm-prompt, value: on}]
  examples: [null]
  slots: [{name: n, type: Number, defaultValue: 1.0, prompt: How many?}, {name: v, defaultValue: 1.0, required: off}]
---
`,
	} {
		assert.EqualExportedValues(t, want, mustParse(t, name, text), name)
	}
}

func TestAnEntityMayBeNamedLikeABuiltInTypeInLowerCase(t *testing.T) {
	p := mustParse(t, "p.yaml", "{id: p, intents: [{id: a, slots: [{name: d, type: date}]}], entities: [{name: date}]}")
	assert.Equal(t, "date", p.Intents[0].Slots[0].Type)
}

func TestEveryProblemIsReportedWithItsPlace(t *testing.T) {
	_, err := pack.Parse("p.yaml", []byte(`id: p
locale: english
intents:
  - id: a
    catgory: query
    access: wirte
    priority: high
    confirmationRequired: perhaps
    patterns:
      - {type: keywords, value: [one, two]}
      - {type: regex, value: "(", weight: 0}
      - {type: templat, value: x, weight: lots}
      - {type: template, value: "(a|b"}
      - {type: template, vlaue: x}
      - {type: keywords, value: [x, " "]}
      - just words
    examples:
      - fine
      - note: buy milk
      - [kitchen]
      -
      - {text: hej, locale: "?"}
    requiredEntities:
      - {name: r, type: rooom}
    optionalEntities:
      - {name: r, default: 1}
  - id: a
    id: b
entities:
  - name: room
    values: [{value: x, synonyms: [""]}, {synonyms: [y]}]
modifiers: [force]
examples:
  - {transcript: hi, expectedIntent: unknwon}
`))
	want := []string{
		`p.yaml:2: locale: "english" is not a locale`,
		`p.yaml:5: intents[0].catgory: unknown field; did you mean "category"?`,
		`p.yaml:6: intents[0].access: "wirte" is not a level of access; did you mean "write"?`,
		`p.yaml:7: intents[0].priority: expected a whole number`,
		`p.yaml:8: intents[0].confirmationRequired: expected true or false, found "perhaps"`,
		`p.yaml:11: intents[0].patterns[1].weight: a weight is above 0`,
		`p.yaml:11: intents[0].patterns[1].value: invalid regex`,
		`p.yaml:12: intents[0].patterns[2].weight: expected a number`,
		`p.yaml:12: intents[0].patterns[2].type: "templat" is not a type of pattern; did you mean "template"?`,
		`p.yaml:13: intents[0].patterns[3].value: invalid template`,
		`p.yaml:14: intents[0].patterns[4].vlaue: unknown field; did you mean "value"?`,
		`p.yaml:15: intents[0].patterns[5].value[1]: a pattern needs a value`,
		`p.yaml:16: intents[0].patterns[6]: expected a map with fields such as type and value`,
		`p.yaml:19: intents[0].examples[1]: expected text, found a map; in YAML, put text that`,
		`p.yaml:20: intents[0].examples[2]: expected text, found a list; in YAML, put text that starts with "["`,
		`p.yaml:21: intents[0].examples[3]: the example is empty`,
		`p.yaml:22: intents[0].examples[4].locale: "?" is not a locale`,
		`p.yaml:24: intents[0].requiredEntities[0].type: "rooom" is neither a built-in type nor declared under entities; did you mean "room"?`,
		`p.yaml:26: intents[0].optionalEntities[0].default: unknown field; did you mean "defaultValue"?`,
		`p.yaml:26: intents[0].optionalEntities[0].name: the intent already has a slot "r"`,
		`p.yaml:28: intents[1].id: the field is given twice`,
		`p.yaml:31: entities[0].values[0].synonyms[0]: the text is empty`,
		`p.yaml:31: entities[0].values[1]: the value is empty`,
		`p.yaml:32: modifiers: expected a map, found a list`,
		`p.yaml:34: examples[0].expectedIntent: there is no intent "unknwon"; did you mean "unknown"?`,
	}
	got := problemsOf(t, err)
	require.Len(t, got, len(want), err.Error())
	for i := range want {
		assert.Contains(t, got[i], want[i])
	}
	assert.True(t, strings.HasPrefix(err.Error(), "25 problems:\n  p.yaml:2: "))
}

func TestARefusalNamesItsCause(t *testing.T) {
	bomb := "id: p\na0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 10; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	const head = "id: p\nintents:\n  - id: a\n    examples:\n      - fine\n"
	for _, c := range []struct{ name, text, want string }{
		{"p.yaml", "# nothing\n", "p.yaml:1: the file is empty"},
		{"p.json", " ", "the file is empty"},
		{"p.yaml", "id: p\n", "intents: a pack needs a list of intents"},
		{"p.yaml", "id: p\nintnets: []\n", `p.yaml:2: intnets: unknown field; did you mean "intents"?`},
		{"p.yaml", "[1]", "expected a map"},
		{"p.yaml", "format: 2\nid: p\nskills: []", `p.yaml:1: format: this release reads format 1, not "2"`},
		{"p.yaml", "id: p\nname: caf\xe9\n", "p.yaml:2: the text is not UTF-8"},
		{"p.yaml", "\xff\xfei\x00d", "half a character"},
		{"p.yaml", head + "      - [hall](room) on\n      - last\n", `p.yaml:6: invalid YAML: did not find expected '-' indicator; put text that starts with "[" or "{" in quotes`},
		{"p.yaml", head + "\t- x\n", "indent with spaces, not tabs"},
		{"p.yaml", head + "      - \"\\d\"\n", "put a regex in single quotes"},
		{"p.yaml", "id: p\nname: a: b\n", `p.yaml:2: invalid YAML: mapping values are not allowed in this context; check the indentation, and put text that holds ": " in quotes`},
		{"p.yaml", head + "   priority: 1\n", "p.yaml:6: invalid YAML: did not find expected '-' indicator; check the indentation"},
		{"p.yaml", head + "      - !help me\n", `put text that starts with "!" in quotes`},
		{"p.yaml", head + "      - [a]: b\n", "a field's name must be plain text"},
		{"p.yaml", head + "    <<: 1\n", `"<<" merges maps`},
		{"p.yaml", head + "    access: [read]\n", "expected none, read, write or full, found a list"},
		{"p.yaml", head + "    slots: {name: s, prompt: {en: a}, prompts: {de: b}}\n", "given twice, in prompt and in prompts"},
		{"p.yaml", head + "    patterns: {type: regex, value: \"\\bhi\"}\n", "holds a backspace"},
		{"p.yaml", head + "modifiers: {a: [x], a: [y]}\n", "modifiers.a: the name is given twice"},
		{"p.yaml", head + "---\nid: q\n", "p.yaml:7: a second YAML document"},
		{"p.yaml", bomb, "aliases repeat more than 1000000 values"},
		{"p.yaml", "id: &a [*a]", "nested more than 64 deep"},
		{"p.yaml", "id: " + strings.Repeat("[", 20_000), "nested more than 64 deep"},
		{"p.yaml", "id: " + strings.Repeat(",", 4_000_001), "more than 4000000 values"},
		{"p.json", strings.Repeat("[", 100), "nested more than 64 deep"},
		{"p.json", "{\n\"id\": \"p\"\n\"intents\": []}", "p.json:3: invalid JSON: expected a comma or }"},
		{"p.json", `{"id": "p", "intents": [`, "is the file cut short?"},
		{"p.json", `{'id': 'p'}`, "straight double quotes"},
		{"p.json", "```json\n{}\n```", "remove the Markdown fence"},
		{"p.yaml", "```yaml\nid: p\n```", "remove the Markdown fence"},
		{"p.yaml", "id:\u00a0p\nintents: []", "a no-break space"},
		{"p.yaml", "id: p\nname: a\x00", "p.yaml:2: the text holds a NUL"},
		{"p.json", strings.Repeat(",", 4_000_001), "more than 4000000 values"},
		{"p.json", `{"id" "p"}`, "expected a colon"},
		{"p.json", `{"id": p}`, "expected a value"},
		{"p.json", `{"id": "\d"}`, `write a backslash as \\`},
		{"p.json", `{"\u12": 1}`, "invalid JSON"},
		{"p.json", "{\"id\": \"p\n}", "not closed on its line"},
		{"p.json", `{} /* x`, "the comment is never closed"},
		{"p.json", "{}\n{}", "p.json:2: a second JSON value"},
		{"", `{"id": "p" "x"]`, "line:1: invalid JSON"},
		{"nlu.yml", "nlu: []", `a file of Rasa, not a pack; convert it with "intently import"`},
		{"a.json", `{"luis_schema_version": "7"}`, "a file of LUIS"},
		{"a.json", `{"interactionModel": {}}`, "a file of Alexa"},
		{"a.yaml", "language: en\nintents: {A: {}}", "a file of hassil"},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, err := pack.Parse(c.name, []byte(c.text))
			got := problemsOf(t, err)
			require.Len(t, got, 1)
			assert.Contains(t, got[0], c.want)
		})
	}
}

func TestAFileOverTheLimitIsNotRead(t *testing.T) {
	path := writeText(t, "p.yaml", "")
	require.NoError(t, os.Truncate(path, 64<<20+1))
	_, err := pack.Load(path)
	assert.ErrorContains(t, err, "larger than 64 MiB")
	_, err = pack.Import(path)
	assert.ErrorContains(t, err, "larger than 64 MiB")
	_, err = pack.Parse("p.yaml", make([]byte, 64<<20+1))
	assert.ErrorContains(t, err, "larger than 64 MiB")
}

func TestProblemsStopAtAThousand(t *testing.T) {
	_, err := pack.Parse("p.json", []byte(`{"id":"p","intents":[{"id":"a","examples":[`+strings.Repeat("[],", 5000)+`]}]}`))
	got := problemsOf(t, err)
	assert.Len(t, got, 1001)
	assert.Equal(t, "there are more problems than these 1000", got[1000])
}

func files(texts map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestAFolderMayHoldOtherFiles(t *testing.T) {
	fsys := files(map[string]string{
		"w/b.YML":              "{id: b, intents: [{id: x, slots: [{name: r, type: room}]}]}",
		"w/a/rooms.json":       `{"id": "a", "intents": [], "entities": [{"name": "room"}]}`,
		"w/.agentvoice/c.json": `{"id": "c", "intents": [{"id": "y"}]}`,
		"w/schema.json":        readText(t, "schema.json"),
		"w/README.md":          "id: intents",
		"w/package.json":       `{"name": "app"}`,
		"w/cases.yaml":         "- {text: hi, intent: x}",
		"w/chart.yaml":         "{{ if .Values }}: [",
		"w/empty.yaml":         "",
		"w/domain.yml":         "intents: [greet]\nresponses: {}",
		"w/.#b.yaml":           "id: [",
		"w/.git/p.yaml":        "id: [",
	})
	packs, err := pack.LoadFS(fsys, "./w/")
	require.NoError(t, err)
	var ids []string
	for _, p := range packs {
		ids = append(ids, p.ID)
	}
	assert.Equal(t, []string{"c", "a", "b"}, ids)

	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, fsys))
	packs, err = pack.Load(filepath.Join(dir, "w", ".agentvoice"))
	require.NoError(t, err)
	assert.Len(t, packs, 1)
}

func TestABrokenPackInAFolderIsNotPassedOver(t *testing.T) {
	_, err := pack.LoadFS(files(map[string]string{
		"a.json": `{"id": "a", `,
		"b.yaml": "id: b\nintent: []",
		"c.yaml": "intents: [{id: x, slots: [{name: r, type: declared_in_a}]}]",
		"d.yaml": "{id: d, intents: [{id: x}]}",
		"e.yaml": "{id: d, intents: [{id: x}]}",
		"f.json": `[{"id": "f", "intents": []}]`,
	}), ".")
	got := problemsOf(t, err)
	require.Len(t, got, 5, err.Error())
	for i, want := range []string{"a.json:1: the JSON ends", "b.yaml:2: intent:", "c.yaml:1: id: a pack needs an id", "e.yaml:1: id: the pack in d.yaml has", "f.json:1: expected a map"} {
		assert.Contains(t, got[i], want)
	}
}

func TestNothingToLoad(t *testing.T) {
	_, err := pack.Load(filepath.Join(t.TempDir(), "absent"))
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, err = pack.Load("")
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, err = pack.Load(t.TempDir())
	assert.ErrorContains(t, err, "the folder holds no pack")
	_, err = pack.LoadFS(nil, ".")
	assert.ErrorContains(t, err, "nil")
}

func TestProblemPlacesAFinding(t *testing.T) {
	p := mustParse(t, "home.yaml", readText(t, format1)).Clone()
	for field, want := range map[string]string{
		"entities[1].normalizer":       "home.yaml:44: entities[1].normalizer: m",
		"intents[0].examples[1]":       "home.yaml:21: intents[0].examples[1]: m",
		"intents[0].patterns[3].value": "home.yaml:17: intents[0].patterns[2].value: m",
		"intents[1].slots[1].type":     "home.yaml:38: intents[1].optionalEntities[0].type: m",
		"examples[0].expectedIntent":   "home.yaml:49: examples[0].expectedIntent: m",
		"intents[0].examples[99]":      "home.yaml:19: intents[0].examples[99]: m",
		"":                             "home.yaml:2: m",
	} {
		assert.Equal(t, want, p.Problem(field, "m").String())
	}
	assert.Equal(t, "built: id: one line", (&pack.Pack{ID: "built"}).Problem("id", "one\nline").String())
	assert.Equal(t, "id: m", (*pack.Pack)(nil).Problem("id", "m").String())
}

func TestAnyTextSurvivesWriting(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", "é", "😀", " ", "\t", "\n", "\r", ":", "#", "-", "?", ",", "[", "]", "{", "}", "'", `"`, `\`, "&", "*", "!", "|", ">", "%", "@", "`",
		`\U0001F600`, "no", "null", "~", "1.0", "0x1F", "2024-01-01", "<<", "\u00a0", "\u0085", "\u2028", "\ufeff", "\x00", "\x7f",
	})
	text := rapid.Custom(func(t *rapid.T) string { return strings.Join(rapid.SliceOfN(pieces, 1, 6).Draw(t, "pieces"), "") }).
		Filter(func(s string) bool { return strings.TrimSpace(s) != "" })
	rapid.Check(t, func(t *rapid.T) {
		s := text.Draw(t, "text")
		p := &pack.Pack{
			ID: "p", Name: s,
			Intents:  []pack.Intent{{ID: "a", Examples: []pack.Example{{Text: s}}, Slots: []pack.Slot{{Name: "s", Prompt: s, DefaultValue: s}}}},
			Entities: []pack.Entity{{Name: "e", Values: []entity.Value{{Value: s, Synonyms: []string{s, strings.Repeat(s, 30)}}}}},
			Examples: []pack.Case{{Transcript: s, ExpectedIntent: "a", ExpectedEntities: map[string]any{s: []any{s, nil, map[string]any{}}}}},
		}
		var out bytes.Buffer
		require.NoError(t, p.WriteYAML(&out))
		assert.Equal(t, jsonOf(t, p), jsonOf(t, mustParse(t, "p.yaml", out.String())))
		assert.Equal(t, jsonOf(t, p), jsonOf(t, mustParse(t, "p.json", jsonOf(t, p))))
	})
}

func TestWriteYAMLFails(t *testing.T) {
	var out bytes.Buffer
	assert.ErrorContains(t, (*pack.Pack)(nil).WriteYAML(&out), "nil")
	p := &pack.Pack{ID: "p", Intents: []pack.Intent{{Slots: []pack.Slot{{DefaultValue: func() {}}}}}}
	assert.ErrorContains(t, p.WriteYAML(&out), "writing the pack p")
	assert.Zero(t, out.Len())
}

// FuzzParse checks that whatever loads is valid, and loads again from either form.
func FuzzParse(f *testing.F) {
	f.Add(readText(f, format1))
	f.Add(jsonOf(f, mustParse(f, "", readText(f, format1))))
	f.Add("{id: &a p, intents: [{<<: {id: *a}, slots: [{name: s, defaultValue: {a: [1e3, ~]}}]}]}")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := pack.Parse("p", []byte(text))
		if err != nil {
			require.NotEmpty(t, problemsOf(t, err))
			return
		}
		require.NoError(t, pack.Validate(p))
		want := jsonOf(t, p)
		require.Equal(t, want, jsonOf(t, mustParse(t, "p.json", want)))
		var out bytes.Buffer
		require.NoError(t, p.Clone().WriteYAML(&out))
		require.Equal(t, want, jsonOf(t, mustParse(t, "p.yaml", out.String())))
	})
}

func generated(examples, values int) *pack.Pack {
	p := &pack.Pack{ID: "p", Intents: make([]pack.Intent, 100), Entities: []pack.Entity{{Name: "town"}}}
	for i := range p.Intents {
		p.Intents[i].ID = fmt.Sprint("intent", i)
	}
	for i := range examples {
		in := &p.Intents[i%100]
		in.Examples = append(in.Examples, pack.Example{Text: fmt.Sprintf("take me to [town %d](town) as soon as you can", i)})
	}
	for i := range values {
		p.Entities[0].Values = append(p.Entities[0].Values, entity.Value{Value: fmt.Sprint("town ", i), Synonyms: []string{fmt.Sprint("t", i)}})
	}
	return p
}

func BenchmarkParse(b *testing.B) {
	for _, size := range [][2]int{{4000, 0}, {15_000, 0}, {0, 30_000}, {0, 300_000}} {
		p := generated(size[0], size[1])
		var yaml bytes.Buffer
		require.NoError(b, p.WriteYAML(&yaml))
		for _, file := range [][2]string{{"json", jsonOf(b, p)}, {"yaml", yaml.String()}} {
			b.Run(fmt.Sprintf("%s/examples=%d/values=%d", file[0], size[0], size[1]), func(b *testing.B) {
				for b.Loop() {
					mustParse(b, "p."+file[0], file[1])
				}
			})
		}
	}
}

func BenchmarkValidate(b *testing.B) {
	p := generated(15_000, 0)
	for b.Loop() {
		require.NoError(b, pack.Validate(p))
	}
}
