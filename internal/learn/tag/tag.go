// Package tag finds the slots of a sentence whose intent is known, with one
// conditional random field over spans for each intent.
package tag

import (
	"sync"

	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/hashed"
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
	return m.taggers[class].tag(s, scratch)
}

// Likelihood returns the log probability of a sentence, as tagged, among those
// of a class that has a tagger. The sentence must have words.
func (m *Model) Likelihood(class int, s features.Sentence, scratch *Scratch) float32 {
	return m.taggers[class].likelihood(s, scratch)
}

// Scratch holds one goroutine's buffers. The zero value is ready. Spans hold
// until it is next used.
type Scratch struct {
	extractor extractor
	scores    []float32 // words × roles × slots
	lattice   lattice
	spans     []features.Span
	taken     []bool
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

func (t *tagger) tag(s features.Sentence, b *Scratch) []features.Span {
	n := len(t.names)
	b.extractor.collect(s, t.values, nil)
	b.scores = numeric.Zeroed(b.scores, len(s.Words)*roles*n)
	for _, f := range b.extractor.list {
		if row := t.rows.Find(f.key); row != nil {
			numeric.AddScaled(b.scores[int(f.at)*n:], 1, t.weights[int(*row)*n:][:n])
		}
	}
	b.lattice.fill(b.scores, len(s.Words), n)
	b.lattice.sum(t.order)
	b.taken = numeric.Zeroed(b.taken, len(s.Words))
	b.spans = b.lattice.spans(b.spans[:0], t.names, leastSpan, b.taken)
	return b.spans
}
