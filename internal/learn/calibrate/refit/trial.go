package main

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/intently/intently/internal/embedding"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/learn/dense"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

// A trial is one pack, and the questions that it is tried on.
type trial struct {
	classes   []class
	questions []question
	byWords   *learn.Model
	byVector  *dense.Model
}

// A question is a sentence and its class, which is outOfScope if the pack lacks it.
type question struct {
	learn.Example
	class int
	kind  kind
	// weight is set by weigh.
	weight float64
}

const outOfScope = -1

// A kind is what a question is to its pack.
type kind int

const (
	inside    kind = iota
	neighbour      // from the pack's corpus, and out of its scope
	foreigner      // from another corpus
	decoy          // made to look as if it were in scope
	kinds
)

// The most questions of each kind for one pack.
const mostInside, mostOutside = 200, 30

// traffic has the share of all sentences that is of each kind out of scope. More would lower every confidence.
type traffic [kinds]float64

// trafficFor returns that of a pack of some intents. One of few is about less, so it gets more
// that is only near its subject. Words alone hardly tell those from requests, and many would
// only flatten every weight; with a vector there is something to learn from them.
func trafficFor(intents int, withVectors bool) traffic {
	t := traffic{neighbour: 0.012, foreigner: 0.12, decoy: 0.012}
	if withVectors {
		t = traffic{neighbour: 0.042, foreigner: 0.042, decoy: 0.036}
	}
	const ofSoleIntent = 0.1 // more of each kind
	for k := neighbour; k < kinds; k++ {
		t[k] += ofSoleIntent / float64(intents)
	}
	return t
}

// weigh gives the questions the weights by which they stand for some traffic.
func (t *trial) weigh(shares traffic) {
	shares[inside] = 1 - shares[neighbour] - shares[foreigner] - shares[decoy]
	var counts [kinds]float64
	for _, q := range t.questions {
		counts[q.kind]++
	}
	for i := range t.questions {
		q := &t.questions[i]
		q.weight = shares[q.kind] / counts[q.kind]
	}
}

// exampleCounts are the numbers of examples that a pack's intents may have.
var exampleCounts = []int{3, 5, 10, 10, 25, 100}

// drawTrials draws n packs from each corpus, or two for each of its intents if that is fewer. Their
// sizes are spread evenly on a logarithmic scale, from one intent to all.
func drawTrials(corpora []*corpus, n int) (trials []*trial) {
	var rng numeric.Random
	for _, c := range corpora {
		var foreign []learn.Example
		for _, other := range corpora {
			if other != c && !other.overlaps(c) {
				foreign = slices.Concat(foreign, other.outside, slices.Concat(other.heldOut...))
			}
		}
		packs := min(n, 2*len(c.classes))
		for i := range packs {
			size := math.Pow(float64(len(c.classes)), float64(i+1)/float64(packs))
			trials = append(trials, c.draw(&rng, int(math.Round(size)), exampleCounts[i%len(exampleCounts)], foreign))
		}
	}
	return trials
}

// overlaps reports whether two corpora have an intent of the same name, so that
// one's sentences may be in the other's scope.
func (c *corpus) overlaps(other *corpus) bool {
	return slices.ContainsFunc(c.classes, func(a class) bool {
		return slices.ContainsFunc(other.classes, func(b class) bool { return a.Name == b.Name })
	})
}

func (c *corpus) draw(rng *numeric.Random, size, examples int, foreign []learn.Example) *trial {
	order := make([]int, len(c.classes))
	for i := range order {
		order[i] = i
	}
	numeric.Shuffle(rng, order)
	t := &trial{}
	var own []question
	for i, chosen := range order[:size] {
		class := c.classes[chosen]
		class.Examples = some(rng, class.Examples, examples)
		t.classes = append(t.classes, class)
		for _, e := range c.heldOut[chosen] {
			own = append(own, question{Example: e, class: i})
		}
	}
	neighbours := slices.Clone(c.outside)
	for _, left := range order[size:] {
		neighbours = append(neighbours, c.heldOut[left]...)
	}
	near, far := some(rng, neighbours, mostOutside), some(rng, foreign, mostOutside)
	t.questions = some(rng, own, mostInside)
	t.ask(neighbour, near)
	t.ask(foreigner, far)
	t.ask(decoy, t.decoys(rng, slices.Concat(near, far)))
	return t
}

// decoys returns sentences that only look as if they were in scope: a part of one
// that isn't, with one word changed for a word of an intent.
func (t *trial) decoys(rng *numeric.Random, outside []learn.Example) (decoys []learn.Example) {
	for _, e := range some(rng, outside, mostOutside) {
		c := t.classes[rng.Below(len(t.classes))]
		own := features.NameWords(c.Name)
		if len(c.Examples) > 0 && rng.Below(2) == 0 {
			own = c.Examples[rng.Below(len(c.Examples))].Words
		}
		if len(own) == 0 || len(e.Words) < shortestDecoy {
			continue
		}
		length := shortestDecoy + rng.Below(1+rng.Below(len(e.Words)-shortestDecoy+1)) // mostly short, as commands are
		words := slices.Clone(e.Words[len(e.Words)-length:])
		words[rng.Below(length-1)] = own[rng.Below(len(own))]
		decoys = append(decoys, example(strings.Join(words, " "), e.Language))
	}
	return decoys
}

const shortestDecoy = 2 // words

// ask adds sentences that are out of scope.
func (t *trial) ask(k kind, sentences []learn.Example) {
	for _, e := range sentences {
		t.questions = append(t.questions, question{Example: e, class: outOfScope, kind: k})
	}
}

// some returns up to n elements, drawn at random.
func some[T any](rng *numeric.Random, all []T, n int) []T {
	all = slices.Clone(all)
	numeric.Shuffle(rng, all)
	return all[:min(n, len(all))]
}

func (t *trial) train(ctx context.Context, vectors *embedding.Local) (err error) {
	var classes []learn.Class
	var examples [][]dense.Vector
	for _, c := range t.classes {
		classes, examples = append(classes, c.Class), append(examples, vectors.Vectors(c.embedded()))
	}
	if t.byWords, err = learn.Train(ctx, classes, nil); err != nil {
		return err
	}
	t.byVector, err = dense.NewTraining(examples, vectors.Vectors(features.Unrelated())).Run(ctx)
	return err
}
