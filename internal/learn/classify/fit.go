package classify

import (
	"math"
	"slices"

	"github.com/intently/intently/internal/learn/numeric"
)

const (
	learningRate = 6 // for usualEpochs
	usualEpochs  = 10
	margin       = 6    // by which the right class should lead
	dropout      = 0.25 // the share of features hidden in each step
	leastStep    = 0.05 // smaller errors are let be
	restEpochs   = 2    // that a sample sits out after it was right with room to spare

	// A small corpus gets more epochs, so that it takes about usualSteps.
	leastEpochs, mostEpochs, usualSteps = 8, 100, 20000

	// mostRivals is how many classes a sample competes with in one step.
	mostRivals = 512

	// A row in training becomes an array once it has more than 1/denseShare of the rivals.
	denseShare = 8
	// arenaRows is how many such arrays are allocated at once.
	arenaRows = 256
)

// A weight is what a feature says for a class.
type weight struct {
	class int32
	value float32
}

// A growingRow is one feature's weights in training: a list while few classes
// have one, and then an array.
type growingRow struct {
	sparse []weight
	dense  []float32
}

func (r *growingRow) addTo(scores []float32, x float32) {
	if r.dense != nil {
		numeric.AddScaled(scores, x, r.dense)
		return
	}
	for _, w := range r.sparse {
		scores[w.class] += x * w.value
	}
}

// appendScaled appends x times each weight, if that exceeds least.
func (r *growingRow) appendScaled(dst []weight, x, least float32) []weight {
	for c, w := range r.dense {
		if w *= x; w*w > least*least {
			dst = append(dst, weight{int32(c), w})
		}
	}
	for _, s := range r.sparse {
		if w := x * s.value; w*w > least*least {
			dst = append(dst, weight{s.class, w})
		}
	}
	return dst
}

func (d *Corpus) epochs() int { return max(leastEpochs, min(mostEpochs, usualSteps/len(d.samples))) }

// Steps returns the number of steps that Train takes.
func (d *Corpus) Steps() int { return d.epochs() * len(d.samples) }

// A fitter trains a softmax model by stochastic gradient descent.
//
// With more than mostRivals classes it is a sampled softmax: a sample competes only
// with a window of them, which moves on through each epoch. So a step takes the same
// time however many classes there are.
type fitter struct {
	rows     []growingRow
	rng      numeric.Random
	from, to int // the window
	scores   []float32
	kept     []term
	steps    []weight // the gradient
	arena    []float32
}

// fit returns nil if step stops it.
func fit(d *Corpus, step func(i, n int) bool) []growingRow {
	f := fitter{rows: make([]growingRow, len(d.features)), scores: make([]float32, d.columns())}
	order := make([]int32, len(d.samples))
	for i := range order {
		order[i] = int32(i)
	}
	due, windows := make([]int, len(order)), (d.columns()+mostRivals-1)/mostRivals
	fullRate := learningRate * numeric.Sqrt(numeric.Sqrt(usualEpochs/float32(d.epochs())))
	for epoch := range d.epochs() {
		numeric.Shuffle(&f.rng, order)
		for n, i := range order {
			window := n * windows / len(order)
			f.from, f.to = window*d.columns()/windows, (window+1)*d.columns()/windows
			rate := fullRate * (1 - float32(epoch*len(order)+n)/float32(d.Steps()))
			if due[i] <= epoch && !f.learn(&d.samples[i], rate) && windows == 1 {
				due[i] = epoch + 1 + restEpochs
			}
			if !step(n, len(order)) {
				return nil
			}
		}
	}
	return f.rows
}

// learn takes one step, and reports whether there was anything to learn.
func (f *fitter) learn(s *sample, rate float32) bool {
	// Without a branch, which would be mispredicted half the time.
	kept, n := slices.Grow(f.kept[:0], len(s.terms))[:len(s.terms)], 0
	for _, t := range s.terms {
		kept[n] = t
		n += f.rng.Unless(dropout)
	}
	f.kept = kept[:n]
	f.gradient(int(s.class), f.score(int(s.class)))
	if len(f.steps) == 0 {
		return false
	}
	for _, t := range f.kept {
		f.update(&f.rows[t.id], rate*t.value)
	}
	return true
}

// score fills in the window's scores, and returns that of the right class.
func (f *fitter) score(truth int) float32 {
	window, outside := f.scores[f.from:f.to], truth < f.from || truth >= f.to
	clear(window)
	f.scores[truth] = 0
	for _, t := range f.kept {
		r := &f.rows[t.id]
		if r.dense == nil {
			r.addTo(f.scores, t.value)
			continue
		}
		numeric.AddScaled(window, t.value, r.dense[f.from:f.to])
		if outside {
			f.scores[truth] += t.value * r.dense[truth]
		}
	}
	return f.scores[truth]
}

// gradient lists in f.steps the classes whose score must move, and by how much.
// An imaginary class that always scores 0 competes too, so that a low score
// means something in itself.
func (f *fitter) gradient(truth int, right float32) {
	rivals := f.scores[f.from:f.to]
	f.scores[truth] = -math.MaxFloat32
	right -= margin
	top := max(0, right, numeric.Max(rivals))
	wrong := numeric.Exp(-top) + numeric.ExpAll(rivals, -top)
	sum := wrong + numeric.Exp(right-top)
	f.steps = f.steps[:0]
	if wrong <= leastStep*sum {
		return
	}
	f.steps = append(f.steps, weight{int32(truth), wrong / sum})
	for c, p := range rivals {
		if p > leastStep*sum {
			f.steps = append(f.steps, weight{int32(f.from + c), -p / sum})
		}
	}
}

// update adds x times the gradient to a row.
func (f *fitter) update(r *growingRow, x float32) {
	if classes := len(f.scores); r.dense == nil && len(r.sparse)+len(f.steps) > min(classes, mostRivals)/denseShare {
		if len(f.arena) < classes {
			f.arena = make([]float32, arenaRows*classes)
		}
		dense := f.arena[:classes]
		f.arena = f.arena[classes:]
		r.addTo(dense, 1)
		*r = growingRow{dense: dense}
	}
	for _, s := range f.steps {
		if r.dense != nil {
			r.dense[s.class] += x * s.value
		} else {
			r.sparse = addWeight(r.sparse, s.class, x*s.value)
		}
	}
}

func addWeight(list []weight, class int32, value float32) []weight {
	for i := range list {
		if list[i].class == class {
			list[i].value += value
			return list
		}
	}
	return append(list, weight{class, value})
}
