package intent_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// ran says the turns of a dialog, which " / " parts, and returns what was run.
func ran(t *testing.T, p *intent.Processor, dialog string) string {
	t.Helper()
	var calls []string
	undo, err := p.Handle("*", intent.HandlerFunc(func(_ context.Context, call *intent.Call) (intent.Outcome, error) {
		words := call.Result.Intent
		for _, name := range []string{"room", "degrees", "number"} {
			if e, ok := call.Result.Slot(name); ok {
				words += fmt.Sprintf(" %s=%v", name, e.Normalized)
			}
		}
		calls = append(calls, words)
		return intent.Outcome{}, nil
	}))
	require.NoError(t, err)
	defer undo()
	for turn := range strings.SplitSeq(dialog, " / ") {
		_, err := p.Process(t.Context(), intent.Request{Text: turn, Now: noon, Session: "s"})
		require.NoError(t, err)
	}
	require.NoError(t, p.ClearHistory(t.Context(), "s"))
	return cmp.Or(strings.Join(calls, "; "), "nothing")
}

func languagePacks(t *testing.T, codes ...string) *intent.Processor {
	t.Helper()
	var packs []*pack.Pack
	for _, code := range codes {
		loaded, err := pack.Load("testdata/languages/" + code + ".yaml")
		require.NoError(t, err)
		packs = append(packs, loaded...)
	}
	p, err := intent.New(intent.WithPacks(packs...), intent.WithMaxRequests(3))
	require.NoError(t, err)
	return p
}

// Each language has a pack in testdata/languages, and beside it lines of "sentence => what runs".
func TestEachLanguage(t *testing.T) {
	files, err := filepath.Glob("testdata/languages/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		code := strings.TrimSuffix(filepath.Base(file), ".txt")
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			p := languagePacks(t, code)
			lines, err := os.ReadFile(file)
			require.NoError(t, err)
			for line := range strings.Lines(string(lines)) {
				if dialog, want, ok := strings.Cut(strings.TrimSpace(line), " => "); ok {
					if got := ran(t, p, dialog); got != want {
						t.Errorf("%s: got %s, want %s", dialog, got, want)
					}
				}
			}
		})
	}
}

func TestWithoutALocaleEachLanguageKeepsItsNegation(t *testing.T) {
	p := languagePacks(t, "pt", "es", "de", "it", "fr")
	for sentence, want := range map[string]string{
		"no abras la ventana del garaje":          "nothing",
		"abre a janela no escritório":             "window.open room=office",
		"Fenster im Keller nicht öffnen":          "nothing",
		"non aprire la finestra in cantina":       "nothing",
		"ouvre pas la fenêtre du garage":          "nothing",
		"ouvre la fenêtre du garage":              "window.open room=garage",
		"bezahle Rechnung zwölf / ja":             "invoice.pay number=12",
		"paga la fattura sette / sì":              "invoice.pay number=7",
		"paga la factura ocho / no / sí":          "nothing",
		"ouvre la fenêtre du garage 不要":           "nothing",
		"не надо, Fenster im Keller nicht öffnen": "nothing",
	} {
		assert.Equal(t, want, ran(t, p, sentence), sentence)
	}
}

func TestAPackWithoutALocaleIsReadInTheLanguageOfItsExamples(t *testing.T) {
	source, err := os.ReadFile("testdata/languages/de.yaml")
	require.NoError(t, err)
	p := fromYAML(t, strings.Replace(string(source), "locale: de-DE\n", "", 1))
	assert.True(t, classifyText(t, p, "die Bestellung nicht stornieren").Negated)
	assert.Equal(t, "invoice.pay number=3", ran(t, p, "bezahle Rechnung drei / ja"))
}

const swedish = `
id: sv
locale: sv-SE
intents:
  - id: window.open
    slots: [{name: room, required: true}]
    examples: ["öppna fönstret i [kök](room)", "öppna [hall](room)fönstret", "vädra i [garage](room)"]
  - id: order.cancel
    examples: [avbryt min beställning, avbryt beställningen, makulera ordern]
entities:
  - {name: room, values: [kök, hall, garage]}
`

func TestALanguageWithoutWordsRunsNoCommandWithAnUnexplainedWord(t *testing.T) {
	p := fromYAML(t, swedish)
	assert.Equal(t, "window.open room=garage", ran(t, p, "öppna garagefönstret"))
	assert.Equal(t, intent.Unknown, classifyText(t, p, "avbryt inte min beställning").Intent)
}

func TestAPackBringsTheWordsOfItsLanguage(t *testing.T) {
	p := fromYAML(t, swedish+`
words:
  negator: ["inte | aldrig"]
  yes: ["ja [tack]"]
  no: [nej]
  opener: [kan du]
  value-ending: ["en | et"]
  paraphrases: ["avbryt | annullera"]
`)
	assert.True(t, classifyText(t, p, "avbryt inte min beställning").Negated)
	assert.Equal(t, "window.open room=kök", ran(t, p, "kan du öppna fönstret i köket"))
	assert.Equal(t, "order.cancel", ran(t, p, "annullera min beställning"))
	assert.Equal(t, "nothing", ran(t, p, "avbryt min beställning omgående"))
	assert.Equal(t, "order.cancel", ran(t, p, "avbryt min beställning omgående / ja tack"))
}

func TestAPackExtendsABuiltInLanguageForItsProcessorAlone(t *testing.T) {
	source, err := os.ReadFile("testdata/languages/de.yaml")
	require.NoError(t, err)
	const dialog = "bezahle Rechnung 5 / freilich"
	assert.Equal(t, "invoice.pay number=5", ran(t, fromYAML(t, string(source)+"words: {yes: [freilich]}"), dialog))
	assert.Equal(t, "nothing", ran(t, languagePacks(t, "de"), dialog))
}

func TestAccentsAreRestoredUnlessTwoWordsDifferByThem(t *testing.T) {
	p := fromYAML(t, `
id: p
locale: tr
intents:
  - {id: visit, patterns: [{type: template, value: "{place} göster"}]}
entities:
  - {name: place, values: [Işıklı, Çınar, kır, kir]}
`)
	understands(t, p, map[string]string{
		"ışıklı göster": "visit place=Işıklı",
		"CINAR GOSTER":  "visit place=Çınar",
		"kır göster":    "visit place=kır",
		"kir göster":    "visit place=kir",
	})
}

func TestANegatorInsideANameNegatesNothing(t *testing.T) {
	p := fromYAML(t, `
id: p
locale: zh
intents:
  - {id: fly, examples: ["订一张去[法国](place)的机票", "我要飞[日本](place)", "买去[巴西](place)的机票"]}
`)
	assert.False(t, classifyText(t, p, "订一张去乌兹别克斯坦的机票").Negated)
	assert.True(t, classifyText(t, p, "别订去法国的机票").Negated)
}

func TestSecretsAreHiddenInEachLanguage(t *testing.T) {
	p := newHome(t)
	for sentence, secret := range map[string]string{
		"mein Passwort lautet Apfelbaum": "Apfelbaum",
		"mi contraseña es girasol":       "girasol",
		"mon mot de passe est tournesol": "tournesol",
		"il codice pin è 4821":           "4821",
		"a minha senha é abacaxi":        "abacaxi",
		"mijn wachtwoord is fietsbel":    "fietsbel",
		"мой пароль — ромашка":           "ромашка",
		"الرقم السري هو 4821":            "4821",
		"パスワードはsakura77です":               "sakura77",
	} {
		assert.NotContains(t, p.Redact(sentence), secret)
	}
	for _, sentence := range []string{"mein Passwort ist abgelaufen", "mon mot de passe est incorrect", "パスワードを忘れました"} {
		assert.Equal(t, sentence, p.Redact(sentence))
	}
}

func TestFreeTextHasItsEdgesInOtherLanguages(t *testing.T) {
	for locale, c := range map[string]struct {
		examples string
		want     map[string]string
	}{
		"de": {`"Setz [Mehl](item) auf die Liste", "Füge [Reis](item) zur Liste hinzu", "[Salz](item) auf die Liste"`,
			map[string]string{"Setz bitte Seife auf die Liste": "add item=Seife"}},
		"ja": {`"[米](item)をリストに追加して", "[パン](item)をリストに入れて", "リストに[塩](item)を追加"`,
			map[string]string{"焼き芋をリストに追加してください": "add item=焼き芋"}},
		"ko": {`"[쌀](item) 목록에 추가해 줘", "[빵](item)을 목록에 넣어 줘", "목록에 [소금](item) 추가"`,
			map[string]string{"바나나 목록에 넣어 줘": "add item=바나나"}},
		"zh": {`"播放[晴天](item)", "放一首[爵士](item)", "我想听[大海](item)"`,
			map[string]string{"播放月亮": "add item=月亮"}},
	} {
		understands(t, fromYAML(t, fmt.Sprintf("{id: p, locale: %s, intents: [{id: add, examples: [%s]}]}", locale, c.examples)), c.want)
	}
}
