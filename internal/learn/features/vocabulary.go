package features

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/lang"
)

// A Vocabulary has one language's stems and families of synonyms, as keys.
type Vocabulary struct {
	language *lang.Language
	families hashed.Table[[]hashed.Key] // by stem
}

// Vocabularies has a Vocabulary for each language of some classes. The language
// of most examples comes first.
type Vocabularies []*Vocabulary

// NewVocabularies never returns an empty list. Classes that name no language are
// taken to be in the default one.
func NewVocabularies(classes []Class) Vocabularies {
	var languages []*lang.Language
	uses := map[string]int{}
	count := func(l *lang.Language) {
		if l == nil {
			return
		}
		if uses[l.Code()]++; uses[l.Code()] == 1 {
			languages = append(languages, l)
		}
	}
	for _, class := range classes {
		if len(class.Description.Words) > 0 {
			count(class.Description.Language)
		}
		for i := range class.Examples {
			count(class.Examples[i].Language)
		}
	}
	if len(languages) == 0 {
		count(lang.For("en"))
	}
	slices.SortStableFunc(languages, func(a, b *lang.Language) int { return uses[b.Code()] - uses[a.Code()] })
	all := make(Vocabularies, len(languages))
	for i, l := range languages {
		all[i] = newVocabulary(l)
	}
	return all
}

// For returns the vocabulary of a language. One that no example is in gets the
// first, since stems are of use only if they agree with those of the examples.
func (all Vocabularies) For(l *lang.Language) *Vocabulary {
	for _, v := range all[1:] {
		if l != nil && v.language.Code() == l.Code() {
			return v
		}
	}
	return all[0]
}

func newVocabulary(l *lang.Language) *Vocabulary {
	v := &Vocabulary{language: l}
	for words := range rows(l.Synonyms()) {
		family := familySalt.With(hashed.Of(strings.Join(words, " ")))
		for _, word := range words {
			if families, _ := v.families.Put(v.Stem(word)); !slices.Contains(*families, family) {
				*families = slices.Insert(*families, 0, family)
			}
		}
	}
	return v
}

// rows yields the words of each line of a table that isn't blank or a comment.
func rows(table string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.Lines(table) {
			if words := strings.Fields(line); len(words) > 0 && line[0] != '#' && !yield(words) {
				return
			}
		}
	}
}

// Stem returns the key of a word's stem. A placeholder stays whole.
func (v *Vocabulary) Stem(word string) hashed.Key {
	if IsPlaceholder(word) {
		return hashed.Of(word)
	}
	return hashed.Of(v.language.Stem(word))
}

// Families returns the families of synonyms that a word is in, the first in the
// table last. Any number is in that of "0".
func (v *Vocabulary) Families(word string, stem hashed.Key) []hashed.Key {
	if IsNumber(word) {
		stem = hashed.Of("0")
	}
	if f := v.families.Find(stem); f != nil {
		return *f
	}
	return nil
}

// Background returns sentences about nothing in particular, such as "what is the
// _ of _", in each of the languages. Every blank is a word like no other.
func (all Vocabularies) Background() (examples []Example) {
	const anyLanguage = "\n_ _ _\n_\n"
	blanks := 0
	for _, v := range all {
		for words := range rows(v.language.Table("frames") + anyLanguage) {
			for i, word := range words {
				if word == "_" {
					blanks++
					words[i] = "< " + strconv.Itoa(blanks)
				}
			}
			examples = append(examples, Example{Sentence: Sentence{Words: words, Language: v.language}})
		}
	}
	return examples
}

// Unrelated returns sentences that have nothing in common, for dense.NewTraining.
// They are English whatever the packs are in: an embedder that reads several
// languages gives a sentence and its translation nearly the same vector.
func Unrelated() (sentences []string) {
	for words := range rows(lang.For("en").Table("unrelated")) {
		sentences = append(sentences, strings.Join(words, " "))
	}
	return sentences
}

// Prose returns the texts that stand for a class's name and description, to be
// embedded beside its examples: "lights turn on: Light a room" and "Light a room".
func Prose(name, description string) []string {
	words := strings.Join(NameWords(name), " ")
	if description == "" {
		return []string{words}
	}
	return []string{words + ": " + description, description}
}
