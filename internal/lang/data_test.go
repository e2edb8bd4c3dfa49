package lang

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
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
	english := For("en").words().lists
	ofSlotNames := []string{"long-text", "short-text", "clock-slot"} // slots are named in English
	for _, code := range Codes() {
		lists := For(code).words().lists
		for name, list := range english {
			if len(list.all) > 0 && !slices.Contains(ofSlotNames, name) {
				assert.Contains(t, slices.Collect(maps.Keys(lists)), name, code)
			}
		}
		for name := range lists {
			assert.Contains(t, Headings(), name, code)
		}
	}
}
