package intent_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

func TestALongTemplateIsExplainedByThePathThatMatched(t *testing.T) {
	template := func(id, value string) pack.Intent {
		return pack.Intent{ID: id, Patterns: []pack.Pattern{{Type: pack.PatternTemplate, Value: value}}}
	}
	others := strings.Repeat("drench|soak|", 12)
	p, err := intent.New(intent.WithPacks(&pack.Pack{ID: "garden", Intents: []pack.Intent{
		template("bed.water", "("+others+"water|浇灌) [the|my] {bed} [bed[s]]"),
		template("note.add", "("+others+"jot down) that {note}"),
		template("lawn.mow", "(mow|cut) [the] lawn"),
	}}))
	require.NoError(t, err)
	for text, want := range map[string]string{
		"water my tulip beds":                     "the template's path `water my {bed} beds` covers the sentence",
		"um, please water the, uh, rose bed":      "the template's path `water the {bed} bed` covers the sentence",
		"don't water the rose bed":                "the template's path `water the {bed} bed`",
		"jot down that the hose leaks, thank you": "the template's path `jot down that {note}` covers the sentence",
		"浇灌玫瑰":                                    "the template's path `浇灌{bed}` covers the sentence",
		"cut the lawn":                            "the template `(mow|cut) [the] lawn` covers the sentence",
	} {
		res, err := p.Classify(t.Context(), intent.Request{Text: text})
		require.NoError(t, err)
		assert.Contains(t, res.Metadata.Explanation, want, text)
	}
}
