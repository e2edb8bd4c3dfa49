package usage

import (
	"maps"
	"slices"

	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/values"
)

// A fixedValue is one value that an intent's templates give a slot, with how many
// of their sentences do so, and how many of those have each word.
type fixedValue struct {
	sentences int
	words     map[string]int
}

// fixedValues is by slot and value.
type fixedValues map[string]map[string]*fixedValue

func newFixedValues(in *schema.Intent) fixedValues {
	all := fixedValues{}
	for _, e := range in.Examples {
		for _, f := range e.Fixed {
			if f.List != nil {
				continue
			}
			if all[f.Slot] == nil {
				all[f.Slot] = map[string]*fixedValue{}
			}
			if all[f.Slot][f.Value] == nil {
				all[f.Slot][f.Value] = &fixedValue{words: map[string]int{}}
			}
			v := all[f.Slot][f.Value]
			v.sentences++
			for _, edge := range e.Path {
				v.words[edge.Word]++
			}
		}
	}
	return all
}

// typicalShare is how many of a value's sentences must have a word for it to stand for that value.
const typicalShare = 0.15

// Fixed returns the fixed values that a sentence implies though no template fits
// it: "get the fans going" has the word that only templates with {domain=fan} have.
// A slot may get several.
func (in *Intent) Fixed(s *values.Sentence) (implied []template.Fixed) {
	for _, slot := range slices.Sorted(maps.Keys(in.fixed)) {
		var candidates []string
		for i, word := range s.Words {
			if value, ok := soleValue(in.fixed[slot], word); ok && !s.Info[i].Quoted && !slices.Contains(candidates, value) {
				candidates = append(candidates, value)
			}
		}
		for _, value := range candidates {
			implied = append(implied, template.Fixed{Slot: slot, Value: value})
		}
	}
	return implied
}

// soleValue returns the value, of several, that a word is typical of and that alone has it.
func soleValue(byValue map[string]*fixedValue, word string) (sole string, ok bool) {
	for value, v := range byValue {
		if v.words[word] == 0 {
			continue
		}
		if ok || float64(v.words[word]) < typicalShare*float64(v.sentences) {
			return "", false
		}
		sole, ok = value, true
	}
	return sole, ok && len(byValue) > 1
}
