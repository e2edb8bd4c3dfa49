package pack_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// checkout has the layout of Home Assistant's intents.
var checkout = map[string]string{
	"intents.yaml": `Start: {slot_combinations: {named: {name_domain_groups: {usual: [pump, heater]}}, nearby: {context_area: true}}}`,
	"lists/numbers.yaml": `lists:
  less: {range: {from: 0, to: 50, multiplier: -1}}
  more: {range: {from: 0, to: 50, step: 5}}
  hours: {range: {from: 1, to: 12}}
  label: {wildcard: true}`,
	"lists/en/words.yaml":       `{language: en, lists: {way: {values: [{in: warmer, out: up}]}, part: {values: [{in: half, out: 30}]}}}`,
	"lists/sv/words.yaml":       `{language: sv, lists: {way: {values: [{in: varmare, out: up}]}}}`,
	"rules/en/verbs.yaml":       `{language: en, expansion_rules: {start: "(start|fire up)"}}`,
	"rules/sv/verbs.yaml":       `{language: sv, expansion_rules: {start: starta}}`,
	"sentences/en/_common.yaml": `{language: en, skip_words: [kindly]}`,
	"sentences/sv/_common.yaml": `{language: sv, skip_words: [tack]}`,
	"sentences/en/Start/named.yaml": `language: en
data:
  - {sentences: ["<start> the {name}"], name_domains: usual, response: done, example: start the boiler}
  - {sentences: ["<start> [the] {name}", "ignite the {name}"], name_domains: [stove]}`,
	"sentences/en/Start/placed.yaml": `language: en
data:
  - {sentences: ["<start> the {area} pump[s]"], inferred_domain: pump}
  - {sentences: ["<start> the {area} heater[s]"], inferred_domain: heater}`,
	"sentences/en/Start/nearby.yaml": `{language: en, data: [{sentences: ["<start> the pumps"], inferred_domain: pump}]}`,
	"sentences/en/Adjust/default.yaml": `language: en
data: [{sentences: ["make it {way:by}", "lower it by {less:by}", "raise it by {more:by}", "make it as {label:by}"]}, {sentences: [cool it], slots: {by: down}}]`,
	"sentences/en/Mute/default.yaml": `{language: en, data: [{sentences: ["damp the {name}"], name_domains: [speaker]}]}`,
	"sentences/en/Bank/default.yaml": `{language: en, data: [{sentences: ["damp the {name}"], name_domains: [stove]}]}`,
	"sentences/en/Dim/default.yaml":  `{language: en, data: [{sentences: ["dim by {1..9:by}"]}, {sentences: [dim a bit], slots: {by: down}}]}`,
	"sentences/en/Soak/default.yaml": `language: en
data: [{sentences: ["soak {hours}[ ]hour[s] [{1..59:minutes} minutes]", "soak {hours} and a {part:minutes} hours", "{area} soak", "{label}[ |-]soak"]}]`,
	"sentences/en/HassGetState/default.yaml": `language: en
data: [{sentences: [which pumps run], response: which}, {sentences: [how many pumps run], response: count}]`,
	"sentences/sv/Start/named.yaml": `{language: sv, data: [{sentences: ["<start> {name}"]}]}`,
	"tests/en/Start/named.yaml":     `{language: en, tests: [{sentences: [start the boiler]}]}`,
}

func TestHomeAssistantsSentencesKeepTheirMeaning(t *testing.T) {
	imported, err := pack.ImportLanguage(folderOf(t, checkout), "en-GB")
	require.NoError(t, err)
	written(t, imported)
	classify := understood(t, imported.Packs...)
	home := map[string][]entity.Value{"name": {{Value: "Boiler"}, {Value: "Pond Pump"}}, "area": {{Value: "Pond"}, {Value: "Shed"}}}
	for text, want := range map[string]string{
		"start the shed heaters":                       `Start area="Shed" domain="heater"`,
		"fire up the pond pumps":                       `Start area="Pond" domain="pump"`,
		"start the heaters of the shed":                `Start area="Shed" domain="heater"`,
		"start the pumps with the heaters of the shed": `Start area="Shed" domain= domain=`,
		"start the pumps":                              `Start domain="pump" from_context=["area"]`,
		"start the pond pump":                          `Start name="Pond Pump" name_domains=["heater","pump","stove"]`,
		"ignite the boiler":                            `Start name="Boiler" name_domains=["stove"]`,
		"make it warmer":                               `Adjust by="up"`,
		"make it as in July":                           `Adjust by="in July"`,
		"cool it":                                      `Adjust by="down"`,
		"dim a bit":                                    `Dim by="down"`,
		"lower it by 20":                               `Adjust by=-20`,
		"lower it by 0":                                `Adjust by=0`,
		"lower it by 70":                               `Adjust by=`,
		"raise it by fifteen":                          `Adjust by=15`,
		"raise it by 12":                               `Adjust by=`,
		"soak an hour":                                 `Soak hours=1`,
		"soak fivehours":                               `Soak hours=5`,
		"soak 2 hours 10 minutes":                      `Soak hours=2 minutes=10`,
		"soak two and a half hours":                    `Soak hours=2 minutes=30`,
		"kindly how many pumps run":                    `HassGetState response="count"`,
	} {
		assert.Equal(t, want, classify(intent.Request{Text: text, Values: home}), text)
	}
	for domain, want := range map[string]string{"stove": "Bank", "speaker": "Mute"} {
		sorted := map[string][]entity.Value{"name": home["name"], "name_domains." + domain: {{Value: "Boiler"}}}
		assert.Equal(t, want+` name="Boiler" name_domains=["`+domain+`"]`, classify(intent.Request{Text: "damp the boiler", Values: sorted}))
	}
	assert.Equal(t, `Soak area="lentil"`, classify(intent.Request{Text: "lentil soak"}), "a list that is left out is open")
	assert.Equal(t, `Soak label="lentil"`, classify(intent.Request{Text: "lentil soak", Values: map[string][]entity.Value{"area": {}}}))
	for _, text := range []string{"Lentilsoak", "Lentil-soak"} {
		assert.Equal(t, `Soak label="Lentil"`, classify(intent.Request{Text: text, Values: home}))
	}
	assert.Contains(t, fmt.Sprint(imported.Notes), "their category is query: HassGetState")
	assert.NotContains(t, fmt.Sprint(imported.Notes), "example")
}

func TestOneLanguageOfACheckoutIsRead(t *testing.T) {
	dir := folderOf(t, checkout)
	swedish, err := pack.ImportLanguage(dir, "sv")
	require.NoError(t, err)
	assert.Equal(t, "sv", swedish.Packs[0].Locale)
	assert.Equal(t, []pack.Pattern{{Type: pack.PatternTemplate, Value: "starta {name}"}}, swedish.Packs[0].Intents[0].Patterns)
	byFolder, err := pack.Import(filepath.Join(dir, "sentences", "sv"))
	require.NoError(t, err)
	assert.Equal(t, swedish.Packs[0].Intents, byFolder.Packs[0].Intents)

	for language, want := range map[string]string{"": "choose one with --language: en, sv", "fi": "only in en, sv", "elvish": "is not a language"} {
		_, err = pack.ImportLanguage(dir, language)
		assert.ErrorContains(t, err, want)
	}
	table, err := pack.ImportLanguage(writeText(t, "a.csv", "text,intent\nhej,greet"), "sv")
	require.NoError(t, err)
	assert.Equal(t, "sv", table.Packs[0].Locale)
}

func TestASentenceTooLongForOneTemplateBecomesSeveral(t *testing.T) {
	rule := func(word string) string { return strings.Repeat(word+"x|", 200) + word }
	imported := importOf(t, map[string]string{"a.yaml": fmt.Sprintf(`intents: {A: {data: [{sentences: ["go (<a>;<b>;<c>)"]}]}}
expansion_rules: {a: %q, b: %q, c: %q}`, rule("north"), rule("twice"), rule("slowly"))})
	assert.Empty(t, imported.Notes)
	assert.Equal(t, "A", understood(t, imported.Packs...)(intent.Request{Text: "go slowly north twice"}))
}
