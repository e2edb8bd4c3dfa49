package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/intently/intently/internal/account"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/rewrite"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/values"
	"github.com/intently/intently/pack"
)

// A trial is what came of one source's sentences.
type trial struct {
	weight  float64
	samples []sample
	// These count the readings that rest on each kind of evidence.
	onlyExplanation, typo, sound tally
}

// A sample is a reading with left-over words.
type sample struct {
	features account.Features
	harmless bool
}

type tally struct{ right, all float64 }

func (t *tally) add(right bool) {
	if t.all++; right {
		t.right++
	}
}

const (
	// A small pack is divided so many times, since one division has few sentences to try.
	rounds = 30
	// One example in so many is held out.
	heldOutOneIn = 5
	// mostHeldOut bounds the sentences that are tried of one source.
	mostHeldOut = 1500
)

// try trains on about four fifths of a source's examples and reads the rest, many times over.
func try(ctx context.Context, s source, foreign []string) (*trial, error) {
	t, tried := &trial{weight: s.weight}, 0
	p := perturber{rand.New(rand.NewPCG(1, 2)), foreign}
	for round := 0; round < rounds && tried < mostHeldOut; round++ {
		packs, heldOut, kept := holdOut(s.packs, p.rng)
		e, err := engine.Compile(ctx, packs, engine.Config{MaxRequests: 1})
		if err != nil {
			return nil, err
		}
		p.rng.Shuffle(len(heldOut), func(i, k int) { heldOut[i], heldOut[k] = heldOut[k], heldOut[i] })
		r := reader{ctx, e, t}
		for _, x := range heldOut[:min(len(heldOut), mostHeldOut-tried)] {
			tried++
			r.unchanged(x)
			r.misspelt(x, p.typo(x.text))
			// What a pack doesn't foresee is often a near copy of what it does.
			for _, base := range []example{x, kept[p.rng.IntN(len(kept))]} {
				if changed, ok := p.change(base); ok {
					r.changed(base, changed)
				}
			}
		}
	}
	return t, nil
}

// An example is one that a pack's author wrote.
type example struct {
	intent, text string
	marks        []template.Mark
	// exact is true if each word of its intent's examples says what is to be done.
	exact bool
}

// holdOut returns copies of packs without some examples, those examples, and the others.
func holdOut(all []*pack.Pack, rng *rand.Rand) (packs []*pack.Pack, heldOut, kept []example) {
	for _, original := range all {
		p := original.Clone()
		for i := range p.Intents {
			in := &p.Intents[i]
			written, exact := in.Examples, isExact(in)
			in.Examples = nil
			stays := rng.IntN(max(len(written), 1))
			for k, e := range written {
				x := example{intent: in.ID, exact: exact}
				x.text, x.marks = template.ParseExample(e.Text)
				if in.ID != schema.Unknown && k != stays && rng.IntN(heldOutOneIn) == 0 {
					heldOut = append(heldOut, x)
				} else if in.Examples = append(in.Examples, e); in.ID != schema.Unknown {
					kept = append(kept, x)
				}
			}
		}
		packs = append(packs, p)
	}
	return packs, heldOut, kept
}

type reader struct {
	ctx    context.Context
	engine *engine.Engine
	*trial
}

// read calls visit with the likely readings of a sentence as it stands, and as it was rewritten.
func (r reader) read(text string, visit func(said, best *rewrite.Reading)) {
	p, err := r.engine.Parse(r.ctx, engine.Input{Input: values.Input{Text: text, Now: time.Date(2024, time.May, 2, 9, 0, 0, 0, time.UTC)}})
	if err == nil {
		defer p.Release()
		visit(p.Said, p.Requests[0].Reading)
	}
}

const likely = 0.5

func means(r *rewrite.Reading, intent string) bool {
	return r.Placed != nil && r.Placed.ID == intent && r.Confidence() >= likely
}

// note keeps a reading that takes a sentence for an intent, if words are left over.
func (r reader) note(said *rewrite.Reading, intent string, harmless bool) {
	if means(said, intent) && said.Placed.IsCommand() && said.Account.LeftOver > 0 {
		r.samples = append(r.samples, sample{said.Account.Features, harmless})
	}
}

func (r reader) unchanged(x example) {
	r.read(x.text, func(said, _ *rewrite.Reading) {
		r.note(said, x.intent, true)
		if explainer := said.Proposed(evidence.Account); explainer != nil {
			r.onlyExplanation.add(explainer.ID == x.intent)
		}
	})
}

func (r reader) changed(x example, text string) {
	r.read(text, func(said, best *rewrite.Reading) {
		r.note(said, x.intent, false)
		r.noteTypos(best, false) // any respelling of a real word is wrong
	})
}

func (r reader) misspelt(x example, text string) {
	r.read(text, func(_, best *rewrite.Reading) { r.noteTypos(best, means(best, x.intent)) })
}

func (r reader) noteTypos(best *rewrite.Reading, right bool) {
	switch {
	case len(best.Typos) != 1 || best.Confidence() < likely:
	case best.Typos[0].BySound():
		r.sound.add(right)
	default:
		r.typo.add(right)
	}
}

// report says how many of the samples the weights would let run.
func (t *trial) report(weights []float64) string {
	var harmless, changed tally
	for _, s := range t.samples {
		odds := 0.0
		for i, x := range s.features {
			odds += weights[i] * x
		}
		if s.harmless {
			harmless.add(odds > 0)
		} else {
			changed.add(odds > 0)
		}
	}
	return fmt.Sprintf("%.0f of %.0f unchanged and %.0f of %.0f changed ones would run; the only explanation was right %.0f of %.0f times",
		harmless.right, harmless.all, changed.right, changed.all, t.onlyExplanation.right, t.onlyExplanation.all)
}
