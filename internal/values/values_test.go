package values_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/internal/engine/enginetest"
	"github.com/intently/intently/internal/extract"
)

func TestValuesAreFoundWithTheirWords(t *testing.T) {
	e := enginetest.New(t)
	for _, c := range []struct {
		text, kind string
		want       []string
	}{
		{"drain the reef and the nursery", extract.Custom("tank"), []string{"reef", "nursery"}},
		{"drain the big basin", extract.Custom("tank"), []string{"big basin"}},
		{"heat the reef to twenty six", extract.Number, []string{"twenty six"}},
		{"drain the bathtub", extract.Custom("tank"), nil},
	} {
		s := enginetest.Read(t, e, c.text)
		var found []string
		for _, v := range s.Found {
			if v.Kind == c.kind {
				found = append(found, strings.Join(s.Words[v.From:v.To], " "))
			}
		}
		assert.Equal(t, c.want, found, c.text)
	}
}

func TestAValueMayBeAllThatASentenceSays(t *testing.T) {
	e := enginetest.New(t)
	for text, want := range map[string]bool{"nursery": true, "the nursery please": true, "drain the nursery": false, "26": false} {
		assert.Equal(t, want, enginetest.Read(t, e, text).Sole(extract.Custom("tank"), nil) != nil, text)
	}
}
