package lang

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/lang/list"
)

func TestEveryLanguageHasTheMessagesOfEnglish(t *testing.T) {
	placeholders := func(message string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`\{\d\}`).FindAllString(message, -1)))
	}
	english := For("en").messages()
	for _, code := range Codes() {
		messages := For(code).messages()
		assert.ElementsMatch(t, slices.Collect(maps.Keys(english)), slices.Collect(maps.Keys(messages)), code)
		for name, message := range messages {
			// The {0} of "invalid" is a validator's error, which is in English.
			if name != "invalid" {
				assert.Equal(t, placeholders(english[name]), placeholders(message), "%s: %s", code, name)
			}
		}
	}
}

func TestNoBuiltinLanguageLacksAnything(t *testing.T) {
	for _, code := range Codes() {
		assert.Empty(t, For(code).Lacks(), code)
		for _, table := range []string{"paraphrases", "frames", "opposites", "secrets"} {
			assert.NotEmpty(t, For(code).Table(table), "%s: %s", code, table)
		}
	}
}

// A language that needs nothing under one of English's lists says so with the bare heading.
func TestEveryLanguageHasTheListsOfEnglish(t *testing.T) {
	english := For("en").words()
	ofSlotNames := []list.Name{list.LongText, list.ShortText, list.ClockSlot} // slots are named in English
	require.Len(t, list.Headings(), int(list.Count))
	for name := range list.Count {
		assert.True(t, english.declared.Has(name), "English explains %s", name)
		for _, code := range Codes() {
			if len(english.lists[name]) > 0 && !slices.Contains(ofSlotNames, name) {
				assert.True(t, For(code).words().declared.Has(name), "%s: %s", code, name)
			}
		}
	}
}
