package tag

import (
	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

// bigrams is a language model of a class's sentences with their slots: pairs
// of words around the slots, and pairs of words within each slot. It tells how
// natural a tagging is, which the tagger itself cannot.
type bigrams struct {
	events hashed.Table[float32]
	states hashed.Table[tallyOfState]
}

const (
	// smoothing is how many uses of new words each kind of word that was seen stands for.
	smoothing = 2
	// newWord is the chance of a word that no example has.
	newWord = 1e-4
	// ownShare is how far a class trusts its own single words over the pairs of all classes.
	ownShare = 0.65
	// anywhere is the state of every word, in a slot or not.
	anywhere hashed.Key = 9
)

type tallyOfState struct{ events, kinds float32 }

func (p *bigrams) add(state, word hashed.Key) {
	n, added := p.events.Put(state.With(word))
	*n++
	s, _ := p.states.Put(state)
	s.events++
	if added {
		s.kinds++
	}
}

// chance returns the probability of word in state, smoothed as by Witten and
// Bell towards prior.
func (p *bigrams) chance(state, word hashed.Key, prior float32) float32 {
	s := p.states.Find(state)
	if s == nil {
		return prior
	}
	seen := smoothing * s.kinds * prior
	if n := p.events.Find(state.With(word)); n != nil {
		seen += *n
	}
	return seen / (s.events + smoothing*s.kinds)
}

// walk visits the stems of a sentence, and the start and end of its slots. slot
// is features.Edge outside them.
func walk(stems []hashed.Key, spans []features.Span, visit func(slot, last, next hashed.Key)) {
	last, i := features.Edge, 0
	run := func(slot hashed.Key, end int) {
		for ; i < end; i++ {
			visit(slot, last, stems[i])
			last = stems[i]
		}
	}
	for _, span := range spans {
		slot := features.Edge.With(hashed.Of(span.Name))
		run(features.Edge, span.Start)
		visit(features.Edge, last, slot)
		last = features.Edge
		run(slot, span.End)
		visit(slot, last, features.Edge)
		last = slot
	}
	run(features.Edge, len(stems))
	visit(features.Edge, last, features.Edge)
}

// likelihood returns the log probability of some stems, as tagged, among the class's
// sentences. A pair of words that the class lacks is judged by its own single
// words and by the pairs of all classes, which keeps a small class in the running.
func (t *tagger) likelihood(spans []features.Span, stems []hashed.Key) (sum float32) {
	own, all := &t.bigrams, &t.values.words
	walk(stems, spans, func(slot, last, next hashed.Key) {
		p := all.chance(slot, next, all.chance(anywhere, next, newWord))
		p = ownShare*own.chance(slot, next, p) + (1-ownShare)*all.chance(slot.With(last), next, p)
		sum += numeric.Log(own.chance(slot.With(last), next, p))
	})
	return sum
}
