package pack_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/intently/intently/pack"
)

var updateImports = flag.Bool("update-imports", false, "rewrite testdata/import/*.want")

const importFixtures = "testdata/import"

var importSources = []string{"rasa", "luis7.json", "luis2.json", "dialogflow", "alexa", "hassil", "table.csv", "clu.json", "snips"}

// importText returns the packs as YAML, after checking that each loads alone and unchanged.
func importText(t *testing.T, source string) (packs string, notes []pack.Problem) {
	t.Helper()
	imported, err := pack.Import(source)
	require.NoError(t, err)
	return written(t, imported), imported.Notes
}

func written(t require.TestingT, imported *pack.Imported) (packs string) {
	for _, p := range imported.Packs {
		var out bytes.Buffer
		require.NoError(t, p.WriteYAML(&out))
		require.Equal(t, jsonOf(t, p), jsonOf(t, mustParse(t, "p.yaml", out.String())))
		packs += out.String()
	}
	return packs
}

// copySource copies a fixture, with each file passed through change.
func copySource(t *testing.T, source string, change func(name, text string) string) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, fs.WalkDir(os.DirFS(importFixtures), source, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		require.NoError(t, os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o700))
		return os.WriteFile(filepath.Join(dir, name), []byte(change(name, readText(t, path.Join(importFixtures, name)))), 0o600)
	}))
	return filepath.Join(dir, source)
}

func folderOf(t *testing.T, texts map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "bot")
	require.NoError(t, os.CopyFS(dir, files(texts)))
	return dir
}

func zipOf(t *testing.T, fill func(*zip.Writer)) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	fill(w)
	require.NoError(t, w.Close())
	return writeText(t, "export.zip", data.String())
}

func TestImport(t *testing.T) {
	for _, source := range importSources {
		t.Run(source, func(t *testing.T) {
			packs, notes := importText(t, path.Join(importFixtures, source))
			got := packs + "\n"
			for _, note := range notes {
				got += "# " + strings.TrimPrefix(note.String(), importFixtures+"/") + "\n"
			}
			want := path.Join(importFixtures, strings.TrimSuffix(source, path.Ext(source))+".want")
			if *updateImports {
				require.NoError(t, os.WriteFile(want, []byte(got), 0o600))
			}
			assert.Equal(t, readText(t, want), got)

			for how, save := range savings {
				saved, _ := importText(t, copySource(t, source, func(_, text string) string { return save(text) }))
				assert.Equal(t, packs, saved, how)
			}
		})
	}
}

func TestImportFromAZip(t *testing.T) {
	want, _ := importText(t, importFixtures+"/dialogflow")
	archive := zipOf(t, func(w *zip.Writer) {
		require.NoError(t, w.AddFS(os.DirFS(importFixtures+"/dialogflow")))
		for _, name := range []string{"__MACOSX/intents/._old.json", "../outside.json", "readme.txt"} {
			f, err := w.Create(name)
			require.NoError(t, err)
			fmt.Fprint(f, "{}")
		}
	})
	got, notes := importText(t, archive)
	assert.Equal(t, want, got)
	assert.Equal(t, filepath.ToSlash(archive)+"/entities/loan.json", notes[0].File)
	assert.NoFileExists(t, filepath.Join(filepath.Dir(archive), "..", "outside.json"))
}

func TestImportRefusesAZipThatIsTooMuch(t *testing.T) {
	entry := func(h zip.FileHeader) func(*zip.Writer) {
		return func(w *zip.Writer) {
			_, err := w.CreateRaw(&h)
			require.NoError(t, err)
		}
	}
	for want, fill := range map[string]func(*zip.Writer){
		"more than 256 MiB":    entry(zip.FileHeader{Name: "a.json", UncompressedSize64: 1 << 40}),
		"too long or too deep": entry(zip.FileHeader{Name: strings.Repeat("a/", 100) + "a.json"}),
		"an Excel workbook":    entry(zip.FileHeader{Name: "xl/workbook.xml"}),
		"left the file out":    entry(zip.FileHeader{Name: "a.json", UncompressedSize64: 9}),
		"more than 50000 files": func(w *zip.Writer) {
			for i := range 50_001 {
				entry(zip.FileHeader{Name: fmt.Sprint(i)})(w)
			}
		},
	} {
		_, err := pack.Import(zipOf(t, fill))
		assert.ErrorContains(t, err, want)
	}
}

func TestImportSaysWhyItFoundNothing(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.json", `{"a": 1}`, "found nothing to import; the formats are"},
		{"a.yaml", "", "found nothing to import"},
		{"a.yaml", "nlu:\n- intent: a\n examples: x", "a.yaml:3: invalid YAML"},
		{"a.yaml", "nlu: []", "there are no intents to import"},
		{"a.yaml", "{id: p, intents: [{id: a}]}", "a pack already"},
		{"a.zip", "PK\x03\x04 cut short", "the archive is damaged"},
		{"nlu.md", "## intent:greet", "rasa data convert"},
		{"a.json", `{"rasa_nlu_data": {}}`, "rasa data convert"},
		{"a.json", `{"luis_schema_version": "1.3.0"}`, "counts words, not characters"},
		{"domain.yml", "intents: [a]\nslots: {}", "give the project's folder"},
		{"agent.json", `{"language": "en"}`, "give the whole folder or zip"},
		{"agent.json", `{"defaultLanguageCode": "en", "startFlow": "a"}`, "Dialogflow CX"},
		{"en.json", `{"trainingPhrases": [{"parts": []}]}`, "Dialogflow CX, and only Dialogflow ES is imported; put each phrase"},
		{"app.lu", "# Greet\n- hi, you\n- hello, all", "bf luis:convert"},
		{"bot.json", `{"metadata": {"importType": "LEX"}, "resource": {"intents": []}}`, "Amazon Lex"},
		{"Intent.json", `{"name": "Order", "sampleUtterances": [{"utterance": "hi"}]}`, "Amazon Lex"},
		{"a.txt", "hello", "can't tell which column"},
	} {
		_, err := pack.Import(writeText(t, c.name, c.text))
		assert.Contains(t, strings.Join(problemsOf(t, err), "\n"), c.want)
	}
	_, err := pack.Import("testdata/absent")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestImportSplitsAtAHundredIntents(t *testing.T) {
	text := "nlu:\n- lookup: town\n  examples: [Ely]\n"
	for i := range 201 {
		text += fmt.Sprintf("- intent: i%d\n  examples: |\n    - stop %d in [Ely](town)\n", i, i)
	}
	source := writeText(t, "Bus Stops.yml", text)
	importText(t, source)
	imported, err := pack.Import(source)
	require.NoError(t, err)
	sizes := map[string]int{}
	for _, p := range imported.Packs {
		sizes[p.ID] = len(p.Intents)
	}
	assert.Equal(t, map[string]int{"bus-stops-1": 100, "bus-stops-2": 100, "bus-stops-3": 1, "bus-stops-entities": 0}, sizes)
}

func TestImportQuirks(t *testing.T) {
	rules := "r0: ab"
	for i := 1; i < 30; i++ {
		rules += fmt.Sprintf(", r%d: '<r%d> <r%d>'", i, i-1, i-1)
	}
	hassil := func(sentence, rest string) map[string]string {
		return map[string]string{"a.yaml": "intents: {A: {data: [{sentences: [" + sentence + "]}]}}\n" + rest}
	}
	rasa := func(block string) map[string]string {
		return map[string]string{"nlu.yml": "nlu:\n- intent: a\n" + block}
	}
	line := func(example string) map[string]string { return rasa("  examples: |\n    - " + example + "\n") }
	for _, c := range []struct {
		name        string
		files       map[string]string
		packs, note string
	}{
		{"several entities", line(`to [Ely][{"entity": "town"}, {"entity": "stop"}]`), "to [Ely](town)", "kept only the first"},
		{"groups", line(`a [red]{'entity': 'colour', 'group': 1} one`), "a [red](colour) one", "dropped the groups"},
		{"one role in two entities", line(`go [Ely]{"entity":"town","role":"to"} [noon]{"entity":"hour","role":"to"}`), "[Ely](to) [noon](hour_to)", ""},
		{"attributes never closed", line(`to [Ely]{"entity": "town"`), "- to Ely\n", "broken annotation"},
		{"no opening bracket", line(`to Ely](town) by [bus](mode)`), "- to Ely by [bus](mode)\n", "broken annotation"},
		{"no closing bracket", line(`to [Ely by bus (the fast one)`), "- to Ely by bus (the fast one)\n", "broken annotation"},
		{"a number that is none", line(`call [the office](number)`), "{name: number, type: Text}", ""},
		{"folded examples", rasa("  examples: >\n    - one\n    - two\n"), "- one\n      - two\n", ""},
		{"examples as a list", rasa("  examples:\n  - one\n  - [two]\n"), "- one\n", `write "examples: |"`},
		{"a missing dash", rasa("  examples: [one]\n  intent: b\n"), "- one\n", `lacks the "-"`},
		{"an unknown block", rasa("  examples: [one]\n- story: b\n"), "- one\n", "names no intent"},
		{"a form of Rasa 2", map[string]string{
			"nlu.yml":    "nlu: [{intent: a, examples: ['to [Ely](town)']}]\nstories: [{steps: [{intent: a}, {action: f}]}]",
			"domain.yml": "forms: {f: {from: [{entity: town}], to: [{entity: town}]}}",
		}, "{name: town, type: Text, required: true}\n      - {name: to, type: Text, required: true}", ""},
		{"a stray quote", map[string]string{"a.csv": "text,intent\nhi,a\n\"hey,a\nfive\",b"}, `- five"`, "a.csv:3: a quote is not closed"},
		{"what may be a stray quote", map[string]string{"a.csv": "text,intent\n\"hey,a\nfive\",b"}, "- hey,a five", "a.csv:2: a quote joins 2 lines"},
		{"two formats", map[string]string{"nlu.yml": "nlu: [{intent: a, examples: [one]}]", "b.csv": "text,intent\nx,y"}, "- one\n", "another format (table)"},
		{"a broken file beside", map[string]string{"a.csv": "text,intent\nx,y", "b.json": "{"}, "- x\n", "left the file out"},
		{"a link in a table", map[string]string{"a.csv": "text,intent\nsee [this](docs/a.md),y*"}, "- see [this] (docs/a.md)\n", `renamed the intent "y*"`},
		{"a table in languages", map[string]string{"a.csv": "text,intent,lang\nhi,a,\nhej,a,sv\nho,a,elvish"}, "- hi\n      - {text: hej, locale: sv}\n      - ho\n", "not a locale"},
		{"a table without a header", map[string]string{"a.tsv": "greet\thi there\n"}, "- hi there\n", "column 2 as the text"},
		{"labels in two cases", map[string]string{"a.csv": "text,intent\nx,Greet\ny,greet"}, "- x\n      - \"y\"\n", `read the intent "greet" as "Greet"`},
		{"intents in two cases", rasa("  examples: [one]\n- {intent: A, examples: [two]}\n"), "id: A\n", "differ only in letter case"},
		{"a title", map[string]string{"a.csv": "My bot\ntext;intent\nx;y"}, "- x\n", `"My bot" above the header`},
		{"a marked value that a list lacks", map[string]string{
			"entities/e.json": `{"name": "e", "entries": [{"value": "x"}]}`,
			"intents/a.json":  `{"name": "a", "userSays": [{"data": [{"text": "z", "meta": "@e"}]}]}`,
		}, "values: [x, z]", `added "z" to e`},
		{"two Alexa locales", map[string]string{
			"de-DE.json": `{"languageModel": {"intents": [{"name": "AMAZON.NoIntent"}]}}`,
			"fr-FR.json": `{"intents": [{"name": "AMAZON.NoIntent", "samples": []}]}`,
		}, "- lieber nicht\n      - {text: non, locale: fr-FR}", ""},
		{"Alexa without a locale", map[string]string{"model.json": `{"languageModel": {"intents": [{"name": "AMAZON.YesIntent"}]}}`}, "- yeah\n", "English examples"},
		{"a rule that doubles", hassil("'<r29>', ok", "expansion_rules: {"+rules+"}"), "value: ok", "expands to more than 64 KiB"},
		{"a long permutation", hassil("'(a;b;c;d;e)', ok", ""), "value: ok", "permutes more than 4"},
		{"a broken rule", hassil("'<r>', ok", "expansion_rules: {r: 'a}'}"), "value: ok", "in the rule <r>"},
		{"an escape", hassil(`'say \(this\) (a|)'`, ""), `'say \(this\) [a]'`, ""},
		{"a sentence without quotes", hassil("[a], ok", ""), "value: ok", "put it in quotes"},
		{"a value said in many ways", hassil("'{l}'", "lists: {l: {values: [x, '"+strings.Repeat("(a|b)", 11)+"']}}"), "values: [x]", "more than 1000 ways"},
		{"lists that disagree", hassil("'a {l:s}', 'b {m:s}'", "lists: {l: {values: [{in: up, out: a}]}, m: {values: [{in: up, out: b}]}}"), "b {m:s}", ""},
		{"an intent to a folder", map[string]string{
			"Mow/default.yaml": "language: en\ndata: [{sentences: ['mow {l}'], slots: {height: 3}}]",
			"a.yaml":           "language: en\nlists: {l: {values: [lawn]}}",
			"b.yaml":           "language: en\nlists: {l: {values: [verge]}}",
		}, "id: Mow\n    slots:\n      - {name: l, type: l}\n      - {name: height, type: Number, defaultValue: 3}", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			packs, notes := importText(t, folderOf(t, c.files))
			assert.Contains(t, packs, c.packs)
			assert.Contains(t, fmt.Sprint(notes), c.note)
		})
	}
}

func importOriginals(t require.TestingT) map[string]string {
	originals := map[string]string{}
	for _, source := range importSources {
		require.NoError(t, fs.WalkDir(os.DirFS(importFixtures), source, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				originals[name] = readText(t, path.Join(importFixtures, name))
			}
			return err
		}))
	}
	return originals
}

// importReplacing changes one file of a fixture. Whatever is imported must be valid and load back.
func importReplacing(t require.TestingT, originals map[string]string, name, text string) {
	source, _, _ := strings.Cut(name, "/")
	texts := maps.Clone(originals)
	texts[name] = text
	if imported, err := pack.ImportFS(files(texts), source); err != nil {
		require.NotContains(t, err.Error(), "gave an invalid pack")
	} else {
		written(t, imported)
	}
}

func FuzzImport(f *testing.F) {
	originals := importOriginals(f)
	names := slices.Sorted(maps.Keys(originals))
	for i, name := range names {
		f.Add(uint8(i), originals[name])
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		importReplacing(t, originals, names[int(which)%len(names)], text)
	})
}

// TestImportOfAnyShape damages the fixtures' structure, which changing bytes rarely does.
func TestImportOfAnyShape(t *testing.T) {
	originals := importOriginals(t)
	var names []string
	for _, name := range slices.Sorted(maps.Keys(originals)) {
		if path.Ext(name) != ".csv" { // a larger file is drawn more often
			names = append(names, slices.Repeat([]string{name}, 1+len(originals[name])/200)...)
		}
	}
	oddities := rapid.SampledFrom([]any{
		nil, true, -1, 0.5, 1e30, "", " ", "*", "Text", "unknown", "None", "@", "$", "#", "{}", "{a}", "[a](b)", "<a>", "a::b", "(", "\x00", "\u0301",
		strings.Repeat("é", 200), []any{}, []any{nil}, []any{[]any{"a"}}, map[string]any{}, map[string]any{"name": map[string]any{}},
	})
	rapid.Check(t, func(rt *rapid.T) {
		name := rapid.SampledFrom(names).Draw(rt, "file")
		var root any
		require.NoError(rt, yaml.Unmarshal([]byte(strings.ReplaceAll(originals[name], "?", "")), &root))
		for range rapid.IntRange(1, 6).Draw(rt, "changes") {
			var values []any
			var setters []func(any)
			visit(root, func(v any) { root = v }, func(v any, set func(any)) { values, setters = append(values, v), append(setters, set) })
			place := rapid.IntRange(0, 1<<30).Draw(rt, "place") * 7919
			var value any
			require.NoError(rt, json.Unmarshal([]byte(jsonOf(rt, rapid.OneOf(oddities, rapid.SampledFrom(values)).Draw(rt, "value"))), &value))
			setters[place%len(setters)](value)
		}
		importReplacing(rt, originals, name, jsonOf(rt, root))
	})
}

func visit(v any, set func(any), f func(v any, set func(any))) {
	switch v := v.(type) {
	case []any:
		for i := range v {
			visit(v[i], func(item any) { v[i] = item }, f)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			visit(v[key], func(member any) {
				if v[key] = member; member == nil {
					delete(v, key)
				}
			}, f)
		}
	}
	f(v, set)
}
