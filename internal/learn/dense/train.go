package dense

import (
	"context"
	"slices"

	"github.com/intently/intently/internal/learn/numeric"
)

const (
	sharpness    = 10 // turns a score into log odds
	margin       = 4  // by which the right class should lead, in log odds
	learningRate = 0.4
	leastStep    = 0.005 // smaller errors are let be

	// Few examples get more epochs, so that they take about usualSteps.
	leastEpochs, mostEpochs, usualSteps = 3, 20, 30000
)

// A Training is a Model on its way, by stochastic gradient descent.
type Training struct {
	model       Model
	samples     []sample
	done, steps int
	rng         numeric.Random
	scores      []float32
}

type sample struct {
	class  int
	vector Vector
}

// NewTraining takes the vectors of each class's examples, and those of some
// sentences that have nothing in common. All have the same number of elements.
func NewTraining(classes [][]Vector, unrelated []Vector) *Training {
	t := &Training{model: Model{origin: originOf(unrelated), examples: make([][]Vector, len(classes))}}
	m := &t.model
	for c, vectors := range classes {
		for _, v := range vectors {
			if centered := m.Center(nil, v); centered != nil {
				m.examples[c] = append(m.examples[c], centered)
				t.samples = append(t.samples, sample{c, centered})
			}
		}
		m.means = append(m.means, mean(m.examples[c]))
		normalize(m.means[c])
		m.weights = append(m.weights, slices.Clone(m.means[c]))
	}
	if n := len(t.samples); n > 0 {
		t.steps = n * max(leastEpochs, min(mostEpochs, usualSteps/n))
	}
	return t
}

// originOf returns the mean of some vectors of length 1, less the share of it that is only
// the noise of so small a sample.
func originOf(unrelated []Vector) Vector {
	origin := mean(unrelated)
	square := numeric.Dot(origin, origin)
	if n := float32(len(unrelated)); n > 1 && square > 0 {
		noise := (1 - square) / (n - 1)
		numeric.AddScaled(origin, -min(noise/square, 1), origin)
	}
	return origin
}

// Run finishes the Model. If ctx ends first, the next call goes on from there.
func (t *Training) Run(ctx context.Context) (*Model, error) {
	for ; t.done < t.steps; t.done++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		i := t.done % len(t.samples)
		if i == 0 {
			numeric.Shuffle(&t.rng, t.samples)
		}
		t.learn(t.samples[i], learningRate*(1-float32(t.done)/float32(t.steps)))
	}
	return &t.model, nil
}

func (t *Training) learn(s sample, rate float32) {
	t.scores = t.model.Scores(s.vector, t.scores)
	scores := t.scores
	for c := range scores {
		scores[c] *= sharpness
	}
	scores[s.class] -= margin
	sum := numeric.ExpAll(scores, -numeric.Max(scores))
	scores[s.class] -= sum
	for c, p := range scores {
		if p /= sum; p*p > leastStep*leastStep {
			numeric.AddScaled(t.model.weights[c], -rate*p, s.vector)
		}
	}
}
