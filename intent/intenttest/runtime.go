package intenttest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/text"
)

// runtimeValues are what the examples give to entities that only requests fill:
// the Alice of "call [Alice](contact)". A real request would bring them along.
type runtimeValues struct{ phrases text.Phrases[[]runtimeValue] }

type runtimeValue struct{ entity, value string }

func (c *corpus) findRuntimeValues() {
	for _, e := range c.examples {
		for _, slot := range slices.Sorted(maps.Keys(e.ExpectedEntities)) {
			if name := c.typeOf(e.ExpectedIntent, slot); c.unlisted[name] {
				for _, value := range values(e.ExpectedEntities[slot], nil) {
					c.runtime.add(runtimeValue{name, fmt.Sprint(value)})
				}
			}
		}
	}
}

// typeOf returns the name of the entity or the built-in type that a slot takes.
func (c *corpus) typeOf(id, slot string) string { return cmp.Or(c.types[[2]string{id, slot}], slot) }

func (r *runtimeValues) add(v runtimeValue) {
	if words := text.Words(v.value); len(words) > 0 {
		r.phrases.Update(words, func(known []runtimeValue) []runtimeValue {
			if slices.ContainsFunc(known, func(k runtimeValue) bool { return k.entity == v.entity }) {
				return known
			}
			return append(known, v)
		})
	}
}

// addTo returns the given values, and those that the sentence has of other entities.
func (r *runtimeValues) addTo(given map[string][]entity.Value, sentence string) map[string][]entity.Value {
	all, words := map[string][]entity.Value{}, text.Words(sentence)
	for i := range words {
		r.phrases.Each(words[i:], func(_ int, found []runtimeValue) {
			for _, v := range found {
				if !slices.ContainsFunc(all[v.entity], func(known entity.Value) bool { return known.Value == v.value }) {
					all[v.entity] = append(all[v.entity], entity.Value{Value: v.value})
				}
			}
		})
	}
	maps.Copy(all, given)
	return all
}
