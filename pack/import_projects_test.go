package pack_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

// TestImportOfProjectShapes covers the ways in which projects combine a format's parts.
func TestImportOfProjectShapes(t *testing.T) {
	type texts = map[string]string
	rasa := func(steps, domain string) texts {
		return texts{
			"nlu.yml":    "nlu: [{intent: buy, examples: [get 3 stamps for tomorrow]}, {intent: sell, examples: ['offer [rare](grade) ones']}]",
			"rules.yml":  "rules: [{steps: [" + steps + ", {action: f}]}]",
			"domain.yml": domain,
		}
	}
	luis := func(parts, text, labels string) texts {
		return texts{"app.json": fmt.Sprintf(`{"luis_schema_version": "7.0.0", %s, "utterances": [{"intent": "a", "text": %q, "entities": [%s]}]}`, parts, text, labels)}
	}
	const berth = `"composites": [{"name": "Berth", "children": [{"name": "Port"}]}], "closedLists": [{"name": "Port", "subLists": [{"canonicalForm": "Oban"}]}]`
	cargo := func(entries string) texts {
		return texts{
			"entities/cargo.json": `{"name": "cargo", "entries": [` + entries + `]}`,
			"entities/grain.json": `{"name": "grain", "entries": ["oats"]}`,
			"intents/a.json":      `{"name": "a"}`,
		}
	}
	parameters := func(list string) texts {
		return texts{"intents/a.json": `{"name": "a", "responses": [{"parameters": [` + list + `]}]}`}
	}
	month := func(file string) texts {
		return texts{file: `{"intents": [{"name": "a", "slots": [{"name": "m", "type": "AMAZON.Month"}], "samples": ["in {m}"]}]}`}
	}
	for _, c := range []struct {
		name        string
		files       texts
		packs, note string
	}{
		{"a form that either intent starts", rasa("{or: [{intent: buy}, {intent: sell}]}", "forms: {f: {required_slots: [grade]}}"),
			"id: sell\n    slots:\n      - {name: grade, type: Text, required: true}", ""},
		{"a form after any turn", rasa("'...', {intent: buy}", "forms: {f: {required_slots: [size]}}"), "{name: size, type: Text, required: true}", ""},
		{"a slot that the opening intent fills", rasa("{intent: buy}",
			"forms: {f: {side: [{type: from_trigger_intent, intent: buy, value: bid}, {type: from_trigger_intent, intent: sell, value: ask}]}}"), "defaultValue: bid", ""},
		{"a slot that an answer's intent fills", rasa("{intent: buy}", "forms: {f: {sure: [{type: from_intent, intent: agree, value: true}]}}"),
			"id: buy\n    examples", `dropped the slot sure, which steers its form`},
		{"a slot that an answer's intent fills, with examples", rasa("{intent: sell}", "forms: {f: {side: [{type: from_intent, intent: buy, value: bid}]}}"),
			"{value: bid, synonyms: [get 3 stamps for tomorrow]}", ""},
		{"a slot that an entity or an intent fills", rasa("{intent: buy}", "forms: {f: {grade: [{entity: grade}, {type: from_intent, intent: any, value: all}]}}"),
			"{name: grade, type: Text, required: true}", "values that intents give the slot grade"},
		{"a form that asks for a yes", rasa("{intent: buy}", "forms: {f: {required_slots: [zz_confirm]}}\nslots: {zz_confirm: {type: bool}}"),
			"id: buy\n    confirmationRequired: true\n    examples", "became confirmationRequired"},
		{"a slot that code fills", rasa("{intent: buy}", "forms: {f: {required_slots: [step]}}\nslots: {step: {mappings: [{type: custom}]}}"),
			"id: buy\n    examples", "dropped the slot step"},
		{"a synonym of a number", texts{"nlu.yml": "nlu: [{intent: a, examples: ['take [3](number)', 'take [a brace](number:2)', 'take [lots](number:many)']}]"},
			"{name: number, type: Number}", `dropped the synonyms of "many"`},
		{"a lookup called time", texts{"nlu.yml": "nlu: [{intent: a, examples: ['at [noon](time)']}, {lookup: time, examples: [noon]}]"}, "{name: time, type: time}", ""},
		{"a document of no known type", texts{"a.yaml": "type: Intent\nname: a\nutterances: [hi]\n---\ntype: entitty\nname: e"}, "- hi\n", "(1 in all)"},
		{"Snips intents alone", texts{"a.json": `{"Moor": [{"data": [{"text": "moor at "}, {"text": "Oban", "entity": "port"}]}]}`}, "moor at [Oban](port)", "port has no values here"},
		{"CLU utterances alone", texts{"a.json": `[{"text": "moor", "intent": "Moor", "language": "en-gb"}]`}, "id: Moor", ""},
		{"inline values", texts{"a.json": `{"languageModel": {"intents": [{"name": "a", "slots": [{"name": "s", "type": "T"}]}], "types": [
			{"name": "T", "valueSupplier": {"type": "InlineValueSupplier", "values": [{"name": {"value": "oak"}}]}},
			{"name": "U", "valueSupplier": {"type": "CatalogValueSupplier", "valueCatalog": {"catalogId": "c"}}}]}}`}, "values: [oak]", "values of U are in a catalog"},
		{"a slot of two entities", rasa("{intent: buy}", "forms: {f: {lot: [{entity: grade}, {entity: number}]}}"),
			"{name: lot, type: Number, required: true}", "not from grade"},
		{"a prompt with a placeholder", rasa("{intent: buy}", "forms: {f: {required_slots: [size]}}\nresponses: {utter_ask_size: [{text: 'How big, {who}?'}]}"),
			"How big, {who}?", "{who} is not filled in"},
		{"entities left to Duckling", rasa("{intent: buy}", "entities: [amount-of-money, time, {number: {roles: [a]}}, GPE]"),
			"get [3](number) stamps for [tomorrow](time)", `dropped the entity "GPE"`},
		{"a block without dashes", texts{"nlu.yml": "nlu:\n- intent: a\n  examples: |\n    one\n    two\n"}, "- one\n      - two\n", "kept the block's lines"},
		{"a composite's child as a map", luis(berth, "sail to oban", `{"entity": "Berth", "startPos": 8, "endPos": 11}`), "{name: Berth, type: Port}", ""},
		{"a composite's list by itself", luis(berth+`, "patterns": [{"intent": "b", "pattern": "dock at {Berth}"}]`, "tides at oban", ""), "tides at [oban](Port)", ""},
		{"prebuilts for addresses", luis(`"bing_entities": ["number", "email", "phonenumber", "url"]`, "try 01632 960123, jo@example.org or www.example.org.", ""),
			"try [01632 960123](phonenumber), [jo@example.org](email) or [www.example.org](url).", ""},
		{"a tokenized contraction", luis(`"name": "a"`, "who ' s aboard", ""), "who's aboard", ""},
		{"an entity that joins others", cargo(`"coal", "@grain:grain "`), "name: cargo\n    values: [coal, oats]\n", ""},
		{"an entity that joins itself", cargo(`"coal", "@cargo"`), "name: cargo\n    values: [coal]\n", ""},
		{"an entity that is partly composite", cargo(`"coal", "@grain", "bales of @grain"`), "values: [coal]\n    open: true", "name one other entity"},
		{"a system entity for an address", parameters(`{"name": "to", "dataType": "@sys.email"}`), "{name: to, type: Email}", ""},
		{"a list parameter", parameters(`{"name": "n", "dataType": "@sys.number", "isList": true}`), "name: \"n\"", "takes one value"},
		{"a day and a time", parameters(`{"name": "d", "dataType": "@sys.date"}, {"name": "t", "dataType": "@sys.time"}`), "type: Date", "only one of d and t"},
		{"defaults of amounts", parameters(`{"name": "p", "dataType": "@sys.percentage", "defaultValue": "20"}, {"name": "o", "dataType": "@sys.ordinal", "defaultValue": "0"}`),
			"{name: p, type: Percent, defaultValue: 20}", `dropped the default "0"`},
		{"months", month("fr-CA.json"), "janvier", ""},
		{"months in another language", month("hi-IN.json"), "{name: m, type: Text}", "any words"},
		{"a file that is one group", texts{"Mow/lawn.yaml": "language: en\nsentences: [mow it]\nresponse: done"}, "id: Mow\n", `dropped "response"`},
		{"one list for two slots", texts{"a.yaml": "intents: {A: {data: [{sentences: ['{1..9:w} by {1..9:h}', '{few:w} by {few:h}']}]}}\nlists: {few: {values: [some]}}"},
			"{few:w} by {few:h}", ""},
		{"a label before its value", texts{"a.csv": "text,intent\nsail to [port_name : Port Ellen],go"}, "sail to [Port Ellen](port_name)", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			packs, notes := importText(t, folderOf(t, c.files))
			assert.Contains(t, packs, c.packs)
			assert.Contains(t, fmt.Sprint(notes), c.note)
		})
	}
}
