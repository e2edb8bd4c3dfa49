package intenttest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/intenttest"
	"github.com/intently/intently/pack"
)

func TestCheckSaysWhatALanguageLacks(t *testing.T) {
	warnings := func(locale string) (all string) {
		p, err := pack.Parse("p.yaml", []byte("{id: p, locale: "+locale+", words: {negator: [inte], yes: [ja]}, intents: [{id: a, examples: [stopp]}]}"))
		require.NoError(t, err)
		found, err := intenttest.Check(t.Context(), []*pack.Pack{p}, intenttest.Config{})
		require.NoError(t, err)
		for _, w := range found.Warnings {
			all += w.Message + "\n"
		}
		return all
	}
	assert.Contains(t, warnings("sv"), "no words under no, cancel, common,")
	assert.NotContains(t, warnings("de"), "not built in")
}
