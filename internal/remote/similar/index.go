// Package similar finds the class whose examples a sentence's embedding lies
// nearest to, and says how much that means.
package similar

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// An Index is immutable once it is calibrated.
//
// What a cosine means differs between models: on some, unrelated texts score
// 0.9. So the scale comes from the examples. Each has a nearest neighbour in its
// own class, as a sentence in scope does, and one among the other classes, as a
// sentence does whose class is missing.
type Index struct {
	classes [][]Vector
	reject  int // the class that teaches what to reject, or -1

	probes     []probe // those still to be measured
	own, other []float64
	// Of the probes with both neighbours, hits were nearer to their own class.
	hits, trials int

	// From bar on, a similarity is more likely in scope than not. A step
	// multiplies the odds by e, and is 0 if similarity tells nothing.
	bar, step float64
}

type probe struct{ class, example int }

const (
	mostProbes = 200
	// reach is how far the own neighbour is taken to be, at most, on the way from
	// the other one to identity. Examples that nearly repeat each other would
	// otherwise leave no room for a paraphrase.
	reach = 0.7
	// steps is how many lie between the two neighbours.
	steps  = 8
	surest = 0.95
)

func newIndex(classes [][]Vector, reject int) *Index {
	x := &Index{classes: classes, reject: reject}
	var all []probe
	for c, vectors := range classes {
		for e := 0; e < len(vectors) && c != reject; e++ {
			all = append(all, probe{c, e})
		}
	}
	n := min(len(all), mostProbes)
	for i := range n {
		x.probes = append(x.probes, all[i*len(all)/n])
	}
	return x
}

// calibrate finds the scale. If ctx ends first, the next call goes on from there.
func (x *Index) calibrate(ctx context.Context) error {
	for ; len(x.probes) > 0; x.probes = x.probes[1:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		x.measure(x.probes[0])
	}
	own, _ := spread(x.own)
	other, deviation := spread(x.other)
	switch {
	case len(x.own)+len(x.other) == 0:
		return nil
	case len(x.own) == 0: // one example a class
		own = 1
	case len(x.other) == 0: // one class
		other = 1 - max(1-own, 1e-3)/(1-reach)
	}
	// A model that can't tell the classes apart has nothing to say.
	if gap := min(own-other, reach*(1-other)); gap > max(deviation/2, 1e-6) {
		x.bar, x.step = other+max(gap/2, deviation), gap/steps
	}
	return nil
}

func (x *Index) measure(p probe) {
	v := x.classes[p.class][p.example]
	own, other := math.Inf(-1), math.Inf(-1)
	for c, vectors := range x.classes {
		if c == p.class {
			own = max(v.nearest(vectors[:p.example]), v.nearest(vectors[p.example+1:]))
		} else {
			other = max(other, v.nearest(vectors))
		}
	}
	hasOwn, hasOther := !math.IsInf(own, -1), !math.IsInf(other, -1)
	if hasOwn {
		x.own = append(x.own, own)
	}
	if hasOther {
		x.other = append(x.other, other)
	}
	if hasOwn && hasOther {
		if x.trials++; own > other {
			x.hits++
		}
	}
}

func spread(values []float64) (mean, deviation float64) {
	for _, v := range values {
		mean += v / float64(len(values))
	}
	for _, v := range values {
		deviation += (v - mean) * (v - mean) / float64(len(values))
	}
	return mean, math.Sqrt(deviation)
}

// A Match is a class, and the chance that a sentence has it.
type Match struct {
	Class      int
	Confidence float64
	similarity float64
}

// Match returns the active classes, the nearest first. Their confidences are 0
// if the sentence seems out of scope. The rejecting class is left out.
func (x *Index) Match(v Vector, active func(class int) bool) []Match {
	var matches []Match
	for c, vectors := range x.classes {
		if len(vectors) > 0 && active(c) {
			matches = append(matches, Match{Class: c, similarity: v.nearest(vectors)})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.similarity, a.similarity) })
	if len(matches) > 0 && x.step > 0 && matches[0].similarity >= x.bar && matches[0].Class != x.reject {
		best := matches[0].similarity
		odds := func(similarity float64) float64 { return math.Exp((similarity - best) / x.step) }
		total := odds(x.bar)
		for _, m := range matches {
			total += odds(m.similarity)
		}
		reliability := min(surest, float64(x.hits+1)/float64(x.trials+1))
		for i, m := range matches {
			matches[i].Confidence = reliability * odds(m.similarity) / total
		}
	}
	return slices.DeleteFunc(matches, func(m Match) bool { return m.Class == x.reject })
}

// A Vector has length 1, unless it is all zeros.
type Vector []float32

// nearest returns the highest cosine with any of others, or -Inf.
func (v Vector) nearest(others []Vector) float64 {
	best := math.Inf(-1)
	for _, other := range others {
		other = other[:len(v)]
		var sum float32
		for i, f := range v {
			sum += f * other[i]
		}
		best = max(best, float64(sum))
	}
	return best
}
