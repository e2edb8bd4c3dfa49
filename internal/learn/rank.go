package learn

import (
	"cmp"
	"math"
	"slices"

	"github.com/intently/intently/internal/learn/calibrate"
	"github.com/intently/intently/internal/learn/dense"
	"github.com/intently/intently/internal/learn/numeric"
)

// A Ranking is all that a confidence rests on.
type Ranking struct {
	Candidates []Candidate // the best first
	// Verbatim is how many of the first have this very sentence as an example.
	Verbatim int
	Evidence calibrate.Evidence // for the best
}

// A Candidate is a class that a sentence may have.
type Candidate struct {
	Class   int
	Scores  calibrate.Scores
	logOdds float32
}

const (
	// An embedding is compared with the means of so many finalists, and with each example
	// of the closest. Reading those takes as long as the embedding, and empties the caches.
	finalists, closest = 16, 4
	// The calibration is fitted on packs up to about this size, and takes a greater one as this.
	mostClasses, mostExamples = 200, 100
	// verbatimLead is the log odds of a class that has the sentence as an example, against any other.
	verbatimLead = 5
	// greatestLead is the log odds beyond which a lead says no more.
	greatestLead = 15
	excluded     = -math.MaxFloat32
)

// Rank orders at least k of the active classes, if there are so many. It is
// PredictWith before the confidence, for the program that fits the calibration.
func (m *Model) Rank(s Sentence, e Embedding, c *calibrate.Calibration, active []bool, k int, scratch *Scratch) (r Ranking) {
	if len(s.Classified()) == 0 || k <= 0 {
		return r
	}
	m.classifier.Read(s, &scratch.input)
	scratch.byWords = m.classifier.Scores(&scratch.input, scratch.byWords)
	eligible := m.exclude(scratch.byWords, active)
	if r.Verbatim = m.favourVerbatim(c, scratch); r.Verbatim == 0 {
		m.vote(s, scratch)
	}
	if r.Verbatim == 0 && scratch.center(e) {
		r.Candidates = m.byVector(e.Model, c, k, scratch)
	} else {
		r.Candidates = scratch.byWordsAlone(c, k)
	}
	if len(r.Candidates) == 0 {
		return r
	}
	best, evidence := &r.Candidates[0], &r.Evidence
	m.classifier.Describe(best.Class, &scratch.input, evidence)
	evidence[calibrate.Lead] = lead(best, scratch.logOdds, c)
	evidence[calibrate.Size] = min(m.classifier.LogSize(best.Class), numeric.Log(mostExamples))
	evidence[calibrate.Classes] = numeric.Log(float32(min(eligible, mostClasses)))
	evidence[calibrate.SizeByClasses] = evidence[calibrate.Size] * evidence[calibrate.Classes]
	evidence[calibrate.LeadBySize] = evidence[calibrate.Lead] * evidence[calibrate.Size]
	evidence[calibrate.Nearness], evidence[calibrate.Vector] = best.Scores[calibrate.FromNearness], best.Scores[calibrate.FromVector]
	evidence[calibrate.Mean] = best.Scores[calibrate.FromMean]
	return r
}

// exclude takes out the classes that can't be predicted, and counts the others.
func (m *Model) exclude(scores []float32, active []bool) (eligible int) {
	for _, c := range m.untaught {
		scores[c] = excluded
	}
	if active == nil {
		return len(scores) - len(m.untaught)
	}
	for c := range scores {
		if c >= len(active) || !active[c] {
			scores[c] = excluded
		} else if scores[c] != excluded {
			eligible++
		}
	}
	return eligible
}

// favourVerbatim puts the active classes that have this very sentence as an
// example level with each other and far ahead of the rest, and counts them.
func (m *Model) favourVerbatim(c *calibrate.Calibration, scratch *Scratch) (owners int) {
	classes, scores := m.classifier.Verbatim(&scratch.input), scratch.byWords
	if len(classes) == 0 {
		return 0
	}
	ahead := numeric.Max(scores) + verbatimLead/c.Mix[calibrate.FromWords]
	for _, class := range classes {
		if scores[class] != excluded {
			scores[class] = ahead
			owners++
		}
	}
	return owners
}

// best returns the k classes with the highest scores, each with its score by words.
func (s *Scratch) best(scores []float32, k int) []Candidate {
	top := s.candidates[:0]
	var bar float32 = excluded
	for c, z := range scores {
		if z <= bar {
			continue
		}
		if len(top) < k {
			top = append(top, Candidate{})
		}
		i := len(top) - 1
		for ; i > 0 && scores[top[i-1].Class] < z; i-- {
			top[i] = top[i-1]
		}
		top[i] = Candidate{Class: c, Scores: calibrate.Scores{calibrate.FromWords: s.byWords[c]}}
		if len(top) == k {
			bar = scores[top[k-1].Class]
		}
	}
	s.candidates = top
	return top
}

// byWordsAlone returns the k best classes, and leaves the log odds of all in s.
func (s *Scratch) byWordsAlone(c *calibrate.Calibration, k int) []Candidate {
	s.logOdds = numeric.Zeroed(s.logOdds, len(s.byWords))
	numeric.AddScaled(s.logOdds, c.Mix[calibrate.FromWords], s.byWords)
	candidates := s.best(s.byWords, k)
	for i := range candidates {
		candidates[i].logOdds = s.logOdds[candidates[i].Class]
	}
	return candidates
}

// byVector returns at least the k best classes by words and vector, and leaves
// the log odds of the finalists in s.
func (m *Model) byVector(model *dense.Model, c *calibrate.Calibration, k int, s *Scratch) []Candidate {
	s.byVector, s.logOdds = model.Scores(s.centered, s.byVector), s.logOdds[:0]
	for class, z := range s.byWords {
		if z != excluded { // the linear score stands in for the cosines, which cost more
			linear := s.byVector[class]
			z = c.LogOdds(&calibrate.Scores{calibrate.FromWords: z, calibrate.FromVector: linear, calibrate.FromNearness: linear, calibrate.FromMean: linear})
		}
		s.logOdds = append(s.logOdds, z)
	}
	candidates := s.best(s.logOdds, max(k, finalists))
	for i := range candidates {
		class, scores := candidates[i].Class, &candidates[i].Scores
		scores[calibrate.FromVector] = s.byVector[class]
		scores[calibrate.FromMean] = model.Likeness(class, s.centered)
		scores[calibrate.FromNearness] = scores[calibrate.FromMean] // until it is known
		scores[calibrate.FromSize] = m.classifier.LogSize(class)
		candidates[i].logOdds = c.LogOdds(scores)
	}
	final := candidates[:min(finalists, len(candidates))]
	byOdds := func(a, b Candidate) int { return cmp.Compare(b.logOdds, a.logOdds) }
	slices.SortStableFunc(final, byOdds)
	for i := range final[:min(closest, len(final))] {
		f := &final[i]
		f.Scores[calibrate.FromNearness] = model.Nearness(f.Class, s.centered)
		f.logOdds = c.LogOdds(&f.Scores)
	}
	slices.SortStableFunc(final[:min(closest, len(final))], byOdds)
	// The others stay behind, so that asking for more alternatives never changes the winner.
	for i := closest; i < len(candidates); i++ {
		candidates[i].logOdds = min(candidates[i].logOdds, candidates[i-1].logOdds)
	}
	s.logOdds = s.logOdds[:0]
	for _, finalist := range final {
		s.logOdds = append(s.logOdds, finalist.logOdds)
	}
	return candidates
}

// lead returns the log odds of the best class against the others, and against a
// class of its size that has nothing to do with the sentence. It overwrites all,
// which has the log odds of the best and the others.
func lead(best *Candidate, all []float32, c *calibrate.Calibration) float32 {
	all[slices.Index(all, best.logOdds)] = c.LogOdds(&calibrate.Scores{calibrate.FromSize: best.Scores[calibrate.FromSize]})
	return min(-numeric.Log(numeric.ExpAll(all, -best.logOdds)), greatestLead)
}
