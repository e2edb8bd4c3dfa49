package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/intent"
)

func TestClassifyShowsEachRequestAndWhatIsUnexplained(t *testing.T) {
	var out strings.Builder
	classified{&intent.Result{Intent: "water", Unexplained: []intent.Unexplained{{Text: "at dawn", Reason: "time"}}, Rest: []*intent.Result{{Intent: "mow"}}}}.describe(&out)
	assert.Regexp(t, `(?s)^water .*\n  unexplained "at dawn"  \(time\)\n.*\nmow `, out.String())
}

func TestClassifyTakesValues(t *testing.T) {
	phone := importSource(t, "phone.yaml", `{id: phone, entities: [{name: contact}], intents: [{id: call, patterns: [{type: template, value: "ring {contact}"}]}]}`)
	status, out, _ := runCommand(t, `{"text": "ring Ada", "values": {"contact": [{"value": "u7", "synonyms": ["Ada"]}]}}`, "classify", "--json", "--pack", phone)
	assert.Zero(t, status)
	assert.Contains(t, out, `"normalizedValue":"u7"`)
}
