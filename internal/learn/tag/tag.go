// Package tag finds the slots of a sentence whose intent is known, with one
// conditional random field over spans for each intent.
package tag

import (
	"slices"
	"sync"

	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

// A Model is immutable once all its jobs have run, and then safe for concurrent use.
type Model struct {
	taggers []*tagger // by class
}

// A Job trains one class's tagger. Jobs may run at the same time.
type Job struct {
	Steps int
	// Run calls goOn after sample i of an epoch of n, Steps times in all, and stops
	// as soon as that returns false.
	Run func(goOn func(i, n int) bool)
}

// New returns a Model, and the jobs that train it, the longest first.
func New(classes []features.Class, vocabularies features.Vocabularies) (*Model, []Job) {
	m := &Model{taggers: make([]*tagger, len(classes))}
	values := sync.OnceValue(func() *gazetteer { return newGazetteer(classes, vocabularies) })
	var jobs []Job
	for _, p := range newPlans(classes) {
		jobs = append(jobs, Job{p.steps(), func(goOn func(i, n int) bool) { m.taggers[p.class] = p.train(values(), goOn) }})
	}
	return m, jobs
}

// Has reports whether a class has a tagger.
func (m *Model) Has(class int) bool { return m.taggers[class] != nil }

// Tag returns the slots of a sentence of the class, in order, each with the
// probability of exactly that span. It returns nil if the class has no tagger.
func (m *Model) Tag(class int, s features.Sentence, scratch *Scratch) []features.Span {
	if !m.Has(class) || len(s.Words) == 0 {
		return nil
	}
	return scratch.tagged(m.taggers[class], s).spans
}

// Likelihood returns the log probability of a sentence, as tagged, among those
// of a class that has a tagger. The sentence must have words.
func (m *Model) Likelihood(class int, s features.Sentence, scratch *Scratch) float32 {
	t := m.taggers[class]
	return t.likelihood(scratch.tagged(t, s).spans, scratch.extractor.bareStems())
}

// Scratch holds one goroutine's buffers. The zero value is ready. Spans hold
// until it is next used.
type Scratch struct {
	extractor extractor
	scores    []float32 // words × roles × slots
	lattice   lattice
	taken     []bool

	// The features of a sentence are collected once, and each tagger reads them once.
	sentence hashed.Key
	language *lang.Language
	taggings []tagging
}

type tagging struct {
	tagger *tagger
	spans  []features.Span
}

// Reset makes b forget the last sentence.
func (b *Scratch) Reset() { b.sentence = 0 }

func (b *Scratch) tagged(t *tagger, s features.Sentence) *tagging {
	if key := keyOf(s); key != b.sentence || b.taggings[0].tagger.values != t.values || b.language != s.Language {
		b.sentence, b.language, b.taggings = key, s.Language, b.taggings[:0]
		b.extractor.collect(s, t.values, nil)
	}
	i := slices.IndexFunc(b.taggings, func(done tagging) bool { return done.tagger == t })
	if i < 0 {
		i = len(b.taggings)
		b.taggings = slices.Grow(b.taggings, 1)[:i+1]
		b.taggings[i] = tagging{t, t.tag(b.taggings[i].spans[:0], len(s.Words), b)}
	}
	return &b.taggings[i]
}

func keyOf(s features.Sentence) hashed.Key {
	key := features.Edge
	for _, word := range s.Words {
		key = key.With(hashed.Of(word))
	}
	for _, h := range s.Hints {
		key = key.With(hashed.Of(h.Name)).With(hashed.Key(h.Start)).With(hashed.Key(h.End))
	}
	return key
}

// A tagger finds the slots of one class.
type tagger struct {
	names   []string
	rows    hashed.Table[int32]
	weights []float32 // for each feature, one for each slot
	order   order
	values  *gazetteer
	bigrams bigrams
}

// leastSpan is the probability below which a span is not worth reporting.
const leastSpan = 0.3

// tag appends the spans of the sentence whose features b has.
func (t *tagger) tag(dst []features.Span, words int, b *Scratch) []features.Span {
	n := len(t.names)
	b.scores = numeric.Zeroed(b.scores, words*roles*n)
	for _, f := range b.extractor.list {
		if row := t.rows.Find(f.key); row != nil {
			scores := b.scores[int(f.at)*n:][:n] // too few for a call of numeric.AddScaled to pay
			for slot, w := range t.weights[int(*row)*n:][:n] {
				scores[slot] += w
			}
		}
	}
	b.lattice.fill(b.scores, words, n)
	b.lattice.sum(t.order)
	b.taken = numeric.Zeroed(b.taken, words)
	return b.lattice.spans(dst, t.names, leastSpan, b.taken)
}
