package tag

import (
	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/learn/features"
)

// longestValue is the most words of a value that the gazetteer remembers.
const longestValue = 10

// A gazetteer remembers the slot values of all examples, whatever their class.
type gazetteer struct {
	vocabularies features.Vocabularies
	values       hashed.Table[[]tally] // every prefix of a value is a key too
	words        bigrams               // of all classes together
}

type tally struct {
	slot  hashed.Key
	count int32
}

func count(tallies *[]tally, slot hashed.Key) {
	for i := range *tallies {
		if t := &(*tallies)[i]; t.slot == slot {
			t.count++
			return
		}
	}
	*tallies = append(*tallies, tally{slot, 1})
}

func newGazetteer(classes []features.Class, vocabularies features.Vocabularies) *gazetteer {
	g := &gazetteer{vocabularies: vocabularies}
	var stems []hashed.Key
	for _, class := range classes {
		if !class.Tag {
			continue
		}
		for _, e := range class.Examples {
			stems = stems[:0]
			for _, word := range e.Words {
				stems = append(stems, vocabularies.For(e.Language).Stem(word))
			}
			slots := e.ValidSlots()
			walk(stems, slots, func(slot, last, next hashed.Key) {
				g.words.add(slot.With(last), next)
				g.words.add(slot, next)
				g.words.add(anywhere, next)
			})
			for _, span := range slots {
				k, slot := features.Edge, hashed.Of(span.Name)
				var tallies *[]tally
				for _, word := range e.Words[span.Start:min(span.End, span.Start+longestValue)] {
					k = k.With(hashed.Of(word))
					tallies, _ = g.values.Put(k)
				}
				if span.End-span.Start <= longestValue {
					count(tallies, slot)
				}
			}
		}
	}
	return g
}

// commonness grades how often examples have the stem outside their slots. own
// says that one of those times is the very word in question.
func (g *gazetteer) commonness(stem hashed.Key, own bool) hashed.Key {
	const often = 3
	var n float32
	if count := g.words.events.Find(features.Edge.With(stem)); count != nil {
		n = *count
	}
	if own {
		n--
	}
	switch {
	case n > often:
		return 2
	case n > 0:
		return 1
	}
	return 0
}

// match calls found for each known value among the words. An example's own
// slots don't count for it, or the tagger would learn that all values are known.
func (g *gazetteer) match(words []hashed.Key, own []features.Span, found func(start, end int, slot hashed.Key)) {
	for start := range words {
		for len(own) > 0 && own[0].Start < start {
			own = own[1:]
		}
		k := features.Edge
		for end := start + 1; end <= len(words); end++ {
			k = k.With(words[end-1])
			tallies := g.values.Find(k)
			if tallies == nil {
				break
			}
			isOwn := len(own) > 0 && own[0].Start == start && own[0].End == end
			for _, t := range *tallies {
				if t.count > 1 || !isOwn || hashed.Of(own[0].Name) != t.slot {
					found(start, end, t.slot)
				}
			}
		}
	}
}
