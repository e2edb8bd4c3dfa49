package tag

import (
	"cmp"
	"slices"

	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

// A word is scored in four roles for each slot. A span's score is that of its
// first word opening it, all its words being inside it and its last word closing
// it, plus a bonus if it is one word alone. A word outside any span scores 0.
const (
	opens = iota
	inside
	closes
	alone
	roles
)

// A lattice sums over all the ways to cut a sentence into spans: the forward-
// backward algorithm of a conditional random field. Between spans it remembers
// the last slot, so it learns their order however far apart they are.
type lattice struct {
	words, slots int
	cells        []cell    // (words+1) × (slots+1); the last column is "no slot yet"
	shrink       []float64 // for each word, the factor that keeps the sums near 1
}

// A cell is one slot at one word.
type cell struct {
	factor [roles]float64 // e to the score

	// Forward sums: the word is the first of a span, a later one, the last one,
	// or outside after this slot.
	first, later, last, after float64
	// Backward sums: of all that follows, if the span goes on, if it has just
	// closed, or if the word is outside.
	goOn, closed, rest float64
}

// An order has a factor for each slot following each other. It is indexed by the
// earlier slot, then the later. The extra row is the start and the extra column the end.
type order []step

type step struct{ touching, apart float64 }

func (l *lattice) reset(words, slots int) {
	l.words, l.slots = words, slots
	l.cells = numeric.Zeroed(l.cells, (words+1)*(slots+1))
	l.shrink = numeric.Zeroed(l.shrink, words)
}

// at returns the cells of word t, or for -1 those before the first word.
func (l *lattice) at(t int) []cell { return l.cells[(t+1)*(l.slots+1):][:l.slots+1] }

// negligible is the share of the forward sum below which a slot isn't followed up.
const negligible = 1e-7

// sum fills in the forward and backward sums, scaled so that their product is a probability.
func (l *lattice) sum(o order) {
	n := l.slots
	l.at(-1)[n].after = 1
	for t := range l.words {
		before, now := l.at(t-1), l.at(t)
		var total float64
		for p := range before {
			b := &before[p]
			now[p].after = b.after + b.last
			total += now[p].after
		}
		for p := range before {
			if b := &before[p]; now[p].after > negligible*total {
				for s, step := range o[p*(n+1):][:n] {
					now[s].first += b.last*step.touching + b.after*step.apart
				}
			}
		}
		for s := range n {
			c := &now[s]
			c.first *= c.factor[opens] * c.factor[inside]
			c.later = (before[s].first + before[s].later) * c.factor[inside]
			total += c.first + c.later
		}
		shrink := 1 / total
		l.shrink[t] = shrink
		for s := range now {
			c := &now[s]
			c.first, c.later, c.after = c.first*shrink, c.later*shrink, c.after*shrink
			c.last = (c.first*c.factor[alone] + c.later) * c.factor[closes]
		}
	}
	l.sumBackward(o)
}

func (l *lattice) sumBackward(o order) {
	n := l.slots
	end := l.at(l.words - 1)
	var total float64
	for p := range end {
		step := o[p*(n+1)+n]
		total += end[p].last*step.touching + end[p].after*step.apart
	}
	for p := range end {
		step := o[p*(n+1)+n]
		end[p].closed, end[p].rest = step.touching/total, step.apart/total
	}
	for t := l.words - 1; t >= 0; t-- {
		before, now, shrink := l.at(t-1), l.at(t), l.shrink[t]
		for p := range before {
			b, c := &before[p], &now[p]
			b.goOn = shrink * c.factor[inside] * c.ifLater()
			b.closed, b.rest = shrink*c.rest, shrink*c.rest
		}
		for s := range n {
			c := &now[s]
			if c.first*c.ifFirst() < negligible {
				continue
			}
			entry := shrink * c.entry()
			for p := range before {
				step := o[p*(n+1)+s]
				before[p].closed += entry * step.touching
				before[p].rest += entry * step.apart
			}
		}
	}
}

// ifFirst and ifLater are the backward sums that go with first and later.
func (c *cell) ifFirst() float64 { return c.goOn + c.factor[alone]*c.factor[closes]*c.closed }
func (c *cell) ifLater() float64 { return c.goOn + c.factor[closes]*c.closed }

// entry is the backward sum of opening a span here.
func (c *cell) entry() float64 { return c.factor[opens] * c.factor[inside] * c.ifFirst() }

// chances returns the probability of each role.
func (c *cell) chances() [roles]float64 {
	first := c.first * c.ifFirst()
	return [roles]float64{
		opens:  first,
		inside: first + c.later*c.ifLater(),
		closes: c.last * c.closed,
		alone:  c.first * c.factor[alone] * c.factor[closes] * c.closed,
	}
}

// spans appends the likeliest spans that don't overlap, in order, leaving out
// those less likely than least. taken has a false for each word.
func (l *lattice) spans(dst []features.Span, names []string, least float64, taken []bool) []features.Span {
	for t := range l.words {
		for s, name := range names {
			c := &l.at(t)[s]
			reach, bonus := c.first, c.factor[alone]
			for end := t + 1; ; end++ {
				if p := reach * bonus * c.factor[closes] * c.closed; p >= least {
					dst = append(dst, features.Span{Start: t, End: end, Name: name, Confidence: min(p, 1)})
				}
				if !(reach*c.goOn >= least) {
					break
				}
				c = &l.at(end)[s]
				reach, bonus = reach*c.factor[inside]*l.shrink[end], 1
			}
		}
	}
	slices.SortStableFunc(dst, func(a, b features.Span) int { return cmp.Compare(b.Confidence, a.Confidence) })
	kept := dst[:0]
	for _, span := range dst {
		if words := taken[span.Start:span.End]; !slices.Contains(words, true) {
			for i := range words {
				words[i] = true
			}
			kept = append(kept, span)
		}
	}
	slices.SortFunc(kept, func(a, b features.Span) int { return a.Start - b.Start })
	return kept
}

// fill starts over with scores that are laid out as words × roles × slots.
func (l *lattice) fill(scores []float32, words, slots int) {
	l.reset(words, slots)
	for t := range words {
		cells := l.at(t)
		for role := range roles {
			for s, z := range scores[(t*roles+role)*slots:][:slots] {
				cells[s].factor[role] = float64(numeric.Exp(z))
			}
		}
	}
}
