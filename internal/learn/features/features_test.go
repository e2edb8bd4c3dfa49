package features_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn/features"
)

func in(code string, examples int) features.Class {
	return features.Class{Examples: slices.Repeat([]features.Example{{Sentence: features.Sentence{Language: lang.For(code)}}}, examples)}
}

func TestEachLanguageHasItsOwnStemsAndSynonyms(t *testing.T) {
	all := features.NewVocabularies([]features.Class{in("en", 1), in("de", 2)})
	english, german := all.For(lang.For("en")), all.For(lang.For("de"))
	assert.Equal(t, english.Stem("copy"), english.Stem("copying"))
	assert.NotEqual(t, german.Stem("copy"), german.Stem("copying"))
	assert.Equal(t, german.Stem("lampe"), german.Stem("lampen"))
	assert.NotEqual(t, english.Stem("<Files>"), english.Stem("<File>"))

	families := func(v *features.Vocabulary, word string) []hashed.Key { return v.Families(word, v.Stem(word)) }
	assert.Subset(t, families(english, "wiped"), families(english, "erases"))
	assert.NotEmpty(t, families(english, "erases"))
	assert.Empty(t, families(german, "erases"))
	assert.Equal(t, families(english, "seven"), families(english, "1984"))

	assert.Same(t, german, all.For(lang.For("fr")), "no example is French, and most are German")
	assert.Same(t, german, all.For(nil))
}

func TestALanguageWithoutFramesHasABackground(t *testing.T) {
	assert.NotEmpty(t, features.NewVocabularies([]features.Class{in("tlh", 1)}).Background())
}

func TestGrams(t *testing.T) {
	assert.Len(t, features.AppendGrams(nil, "on"), 3)
	assert.Empty(t, features.AppendGrams(nil, "<File>"))
	assert.Equal(t, features.AppendGrams(nil, "여"), features.AppendGrams(nil, "열"), "a final consonant changes with inflection")
	long := strings.Repeat("ab", 50)
	assert.Equal(t, features.AppendGrams(nil, long), features.AppendGrams(nil, long+long))
}

func TestProse(t *testing.T) {
	assert.Equal(t, []string{"garden trim hedge"}, features.Prose("garden.trimHedge", ""))
	assert.Equal(t, []string{"trim hedge: Cut it back.", "Cut it back."}, features.Prose("TRIM_HEDGE", "Cut it back."))
}

func TestValidSlotsAreInOrderAndApart(t *testing.T) {
	e := features.Example{Slots: []features.Span{{Start: 2, End: 3}, {Start: 0, End: 2}, {Start: 1, End: 3}, {Start: 3, End: 9}}}
	e.Words = strings.Fields("a b c d")
	assert.Equal(t, []features.Span{{Start: 0, End: 2}, {Start: 2, End: 3}}, e.ValidSlots())
}
