package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

// A perturber makes sentences of examples.
type perturber struct {
	rng *rand.Rand
	// foreign has content words of all sources.
	foreign []string
}

func foreignWords(sources []source) (words []string) {
	const shortest = 4
	for _, s := range sources {
		_, examples, _ := holdOut(s.packs, rand.New(rand.NewPCG(1, 2)))
		for _, x := range examples {
			for _, t := range contentWords(x) {
				if len(t.Text) >= shortest && t.Kind == text.Letters {
					words = append(words, t.Text)
				}
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(words)))
}

// contentWords returns an example's words but for its values and function words.
func contentWords(x example) []text.Token {
	english := lang.For("en")
	return slices.DeleteFunc(text.Tokenize(nil, x.text), func(t text.Token) bool {
		isValue := slices.ContainsFunc(x.marks, func(m template.Mark) bool { return m.Start < t.End && t.Start < m.End })
		return isValue || t.Kind == text.Symbol || english.List(list.Function).Has(t.Text) || english.Match([]string{t.Text}, lang.Common) > 0
	})
}

// isExact reports whether an intent acts on values, or has terse examples. One word
// more or less in a long account of a problem changes no deed.
func isExact(in *pack.Intent) bool {
	const terse = 2.25 // content words
	words, hasSlots := 0, len(in.Slots) > 0
	for _, e := range in.Examples {
		text, marks := template.ParseExample(e.Text)
		words, hasSlots = words+len(contentWords(example{text: text})), hasSlots || len(marks) > 0
	}
	return hasSlots || float64(words) <= terse*float64(len(in.Examples))
}

// change returns an exact example with another deed: one of its words is replaced, or a detail is added.
func (p perturber) change(x example) (string, bool) {
	words := contentWords(x)
	if len(words) == 0 || !x.exact {
		return "", false
	}
	const mostWords = 4
	var others []string
	for range 1 + p.rng.IntN(mostWords) {
		others = append(others, p.foreign[p.rng.IntN(len(p.foreign))])
	}
	other := strings.Join(others, " ")
	if p.rng.IntN(2) == 0 {
		w := words[p.rng.IntN(len(words))]
		return x.text[:w.Start] + other + x.text[w.End:], true
	}
	prepositions := [...]string{"in the", "for the", "with", "on the"}
	return fmt.Sprint(x.text, " ", prepositions[p.rng.IntN(len(prepositions))], " ", other), true
}

// typo returns a sentence with two letters of its longest word swapped, or a vowel of it misheard.
func (p perturber) typo(sentence string) string {
	const shortest, vowels = 5, "aeiou"
	tokens := text.Tokenize(nil, sentence)
	w := slices.MaxFunc(tokens, func(x, y text.Token) int { return len(x.Text) - len(y.Text) })
	if len(w.Text) < shortest || w.Kind != text.Letters {
		return sentence
	}
	word := []rune(w.Text)
	i := 1 + p.rng.IntN(len(word)-1)
	if strings.ContainsRune(vowels, word[i]) {
		word = slices.Concat(word[:i], []rune{rune(vowels[p.rng.IntN(len(vowels))]), 'u'}, word[i+1:])
	} else {
		word[i], word[i-1] = word[i-1], word[i]
	}
	return sentence[:w.Start] + string(word) + sentence[w.End:]
}
