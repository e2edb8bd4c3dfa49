package pack_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/pack"
)

func TestWordsAreChecked(t *testing.T) {
	const many = "(a|b|c|d|e|f|g) (a|b|c|d|e|f|g) (a|b|c|d|e|f|g) (a|b|c|d|e|f|g)"
	for want, words := range map[string]map[string][]string{
		`there is no such heading; did you mean "negator"?`: {"negater": {"inte"}},
		"words.yes[1]: character 4":                         {"yes": {"ja", "ja [tack"}},
		"have no slot such as {thing}":                      {"no": {"ingen {thing}"}},
		"more than 2000 phrases":                            {"filler": {many}},
		"left and right of one bar":                         {"opposites": {"tänd släck"}},
		"it has several lines":                              {"paraphrases": {"a | b\nc | d"}},
	} {
		assert.ErrorContains(t, pack.Validate(&pack.Pack{ID: "p", Locale: "sv", Words: words}), want)
	}
	words := map[string][]string{"yes": {"ja [tack]"}, "value-ending": {"en | et"}, "paraphrases": {"tänd | slå på"}}
	assert.NoError(t, pack.Validate(&pack.Pack{ID: "p", Locale: "sv", Words: words}))
	assert.ErrorContains(t, pack.Validate(&pack.Pack{ID: "p", Words: words}), "needs a locale")
}
