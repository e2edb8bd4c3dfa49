package tag

import (
	"slices"

	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

const (
	// A class with fewer than enough examples is first trained on other classes'
	// examples of its slots.
	enough            = 200
	pretrainingEpochs = 2

	// Few examples get more epochs, so that they take about usualSteps.
	leastEpochs, mostEpochs, usualSteps = 8, 20, 1000
	// A step costs the words times the slots. Where an example marks more than
	// manySlots different ones, there are that many times fewer epochs.
	manySlots, fewestEpochs = 12, 2
)

// A plan is what one class's tagger learns from.
type plan struct {
	class            int
	names            []string
	mostMarked       int // different slots in one example
	examples, others []*features.Example
}

type classExample struct {
	class   int
	example *features.Example
}

// newPlans returns a plan for each class that needs a tagger, the longest first.
func newPlans(classes []features.Class) []*plan {
	var plans []*plan
	bySlot := map[string][]classExample{}
	for c, class := range classes {
		if !class.Tag {
			continue
		}
		p := &plan{class: c}
		for i := range class.Examples {
			e := &class.Examples[i]
			if len(e.Words) > 0 {
				p.examples = append(p.examples, e)
			}
			marked := map[string]bool{}
			for _, s := range e.ValidSlots() {
				marked[s.Name] = true
				if users := bySlot[s.Name]; len(users) == 0 || users[len(users)-1].class != c {
					p.names = append(p.names, s.Name)
				}
				bySlot[s.Name] = append(bySlot[s.Name], classExample{c, e})
			}
			p.mostMarked = max(p.mostMarked, len(marked))
		}
		if len(p.names) > 0 {
			plans = append(plans, p)
		}
	}
	for _, p := range plans {
		p.drawOthers(bySlot)
	}
	slices.SortStableFunc(plans, func(a, b *plan) int { return b.steps()*len(b.names) - a.steps()*len(a.names) })
	return plans
}

// drawOthers draws examples for each of its slots in turn, so that rare slots get their share.
func (p *plan) drawOthers(bySlot map[string][]classExample) {
	var rng numeric.Random
	for try := 0; try < 2*enough && len(p.examples)+len(p.others) < enough; try++ {
		users := bySlot[p.names[try%len(p.names)]]
		if drawn := users[rng.Below(len(users))]; drawn.class != p.class && !slices.Contains(p.others, drawn.example) {
			p.others = append(p.others, drawn.example)
		}
	}
}

func (p *plan) epochs() int {
	epochs := max(leastEpochs, min(mostEpochs, usualSteps/len(p.examples)))
	return max(fewestEpochs, min(epochs, epochs*manySlots/p.mostMarked))
}

func (p *plan) steps() int { return pretrainingEpochs*len(p.others) + p.epochs()*len(p.examples) }
