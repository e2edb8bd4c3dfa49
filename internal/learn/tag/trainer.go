package tag

import (
	"slices"

	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

const (
	learningRate   = 0.15
	featureDropout = 0.1
	wordDropout    = 0.3   // the share of words in slots that are treated as new
	leastError     = 0.005 // smaller errors are let be
	leastWeight    = 0.02  // a feature without a greater weight is dropped
	leastOpening   = 1e-3  // the chance of a span below which it teaches nothing about their order
	cutPrior       = -2    // the first weight of cutsHint
)

// A sample is an example, ready for training.
type sample struct {
	words    int
	features []sampleFeature
	spans    []sampleSpan
}

type sampleFeature struct {
	row, at int32
	lexical bool
}

type sampleSpan struct{ start, end, slot int }

// A trainer fits a tagger by stochastic gradient descent.
type trainer struct {
	*tagger
	Scratch
	steps  [][2]float32 // the logarithms of order
	rng    numeric.Random
	kept   []sampleFeature
	hidden []bool
	wrong  []bool
}

func (p *plan) train(values *gazetteer, goOn func(i, n int) bool) *tagger {
	n := len(p.names)
	t := trainer{tagger: &tagger{names: p.names, values: values, order: make(order, (n+1)*(n+1))}}
	t.steps = make([][2]float32, len(t.order))
	for i := range t.order {
		t.order[i] = step{1, 1}
	}
	hashed.Number(&t.rows, cutsHint)
	samples := make([]sample, 0, len(p.examples)+len(p.others))
	for _, e := range p.examples {
		samples = append(samples, t.prepare(e))
		walk(t.extractor.bareStems(), e.ValidSlots(), func(slot, last, next hashed.Key) {
			t.bigrams.add(slot, next)
			t.bigrams.add(slot.With(last), next)
		})
	}
	for _, e := range p.others {
		samples = append(samples, t.prepare(e))
	}
	t.weights = make([]float32, t.rows.Len()*n)
	for s := range n {
		t.weights[s] = cutPrior // the examples may have no hint to cut
	}
	own, others := samples[:len(p.examples)], samples[len(p.examples):]
	if t.descend(others, pretrainingEpochs, learningRate, goOn) {
		t.descend(own, p.epochs(), 0, goOn)
	}
	t.prune()
	return t.tagger
}

func (t *trainer) prune() {
	n, rows, weights := len(t.names), t.rows, t.weights
	t.rows, t.weights = hashed.Table[int32]{}, nil
	for k, id := range rows.All() {
		if row := weights[int(*id)*n:][:n]; max(slices.Max(row), -slices.Min(row)) > leastWeight {
			hashed.Number(&t.rows, k)
			t.weights = append(t.weights, row...)
		}
	}
}

// descend lowers the rate from learningRate to lastRate, and reports whether it finished.
func (t *trainer) descend(samples []sample, epochs int, lastRate float32, goOn func(i, n int) bool) bool {
	for epoch := range epochs {
		numeric.Shuffle(&t.rng, samples)
		for i := range samples {
			done := float32(epoch*len(samples)+i) / float32(epochs*len(samples))
			t.learn(&samples[i], learningRate+(lastRate-learningRate)*done)
			if !goOn(i, len(samples)) {
				return false
			}
		}
	}
	return true
}

func (t *trainer) prepare(e *features.Example) sample {
	slots := e.ValidSlots()
	t.extractor.collect(e.Sentence, t.values, slots)
	d := sample{words: len(e.Words), features: make([]sampleFeature, len(t.extractor.list))}
	for i, c := range t.extractor.list {
		row, _ := hashed.Number(&t.rows, c.key)
		d.features[i] = sampleFeature{row, c.at, c.lexical}
	}
	for _, s := range slots {
		if slot := slices.Index(t.names, s.Name); slot >= 0 {
			d.spans = append(d.spans, sampleSpan{s.Start, s.End, slot})
		}
	}
	return d
}

func (t *trainer) learn(d *sample, rate float32) {
	n := len(t.names)
	t.hidden = numeric.Zeroed(t.hidden, d.words)
	for _, s := range d.spans {
		for i := s.start; i < s.end; i++ {
			t.hidden[i] = t.rng.Chance(wordDropout)
		}
	}
	t.kept, t.scores = t.kept[:0], numeric.Zeroed(t.scores, d.words*roles*n)
	for _, c := range d.features {
		if c.lexical && t.hidden[c.at/roles] || t.rng.Chance(featureDropout) {
			continue
		}
		t.kept = append(t.kept, c)
		numeric.AddScaled(t.scores[int(c.at)*n:], 1, t.weights[int(c.row)*n:][:n])
	}
	t.lattice.fill(t.scores, d.words, n)
	t.lattice.sum(t.order)
	errs := t.errors(d)
	for _, c := range t.kept {
		if t.wrong[c.at] {
			numeric.AddScaled(t.weights[int(c.row)*n:], rate, errs[int(c.at)*n:][:n])
		}
	}
	t.learnOrder(d, rate)
}

// errors returns the truth less the model's belief, laid out as the scores are,
// and notes in t.wrong where that is worth a step.
func (t *trainer) errors(d *sample) []float32 {
	n, errs := len(t.names), t.scores
	for w := range d.words {
		cells := t.lattice.at(w)
		for s := range n {
			for role, p := range cells[s].chances() {
				errs[(w*roles+role)*n+s] = -float32(p)
			}
		}
	}
	for _, s := range d.spans {
		errs[(s.start*roles+opens)*n+s.slot]++
		errs[((s.end-1)*roles+closes)*n+s.slot]++
		for w := s.start; w < s.end; w++ {
			errs[(w*roles+inside)*n+s.slot]++
		}
		if s.end-s.start == 1 {
			errs[(s.start*roles+alone)*n+s.slot]++
		}
	}
	t.wrong = numeric.Zeroed(t.wrong, d.words*roles)
	for at := range t.wrong {
		t.wrong[at] = slices.ContainsFunc(errs[at*n:][:n], func(e float32) bool { return e*e > leastError*leastError })
	}
	return errs
}

func (t *trainer) learnOrder(d *sample, rate float32) {
	n, l := len(t.names), &t.lattice
	expect := func(w, s int, entry float64) {
		before := l.at(w - 1)
		for p := range before {
			i := p*(n+1) + s
			t.steps[i][0] -= rate * float32(before[p].last*t.order[i].touching*entry)
			t.steps[i][1] -= rate * float32(before[p].after*t.order[i].apart*entry)
		}
	}
	for w := range d.words {
		cells := l.at(w)
		for s := range n {
			if c := &cells[s]; c.first*c.ifFirst() > leastOpening {
				expect(w, s, l.shrink[w]*c.entry())
			}
		}
	}
	expect(d.words, n, l.at(d.words - 1)[n].rest/t.order[n*(n+1)+n].apart)
	last := sampleSpan{end: -1, slot: n}
	observe := func(next sampleSpan) {
		gap := 0
		if next.start != last.end {
			gap = 1
		}
		t.steps[last.slot*(n+1)+next.slot][gap] += rate
		last = next
	}
	for _, s := range d.spans {
		observe(s)
	}
	observe(sampleSpan{start: d.words, slot: n})
	for i, s := range t.steps {
		t.order[i] = step{float64(numeric.Exp(s[0])), float64(numeric.Exp(s[1]))}
	}
}
