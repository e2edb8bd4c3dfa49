package engine

import (
	"cmp"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// This file has what asking an LLM or an Embedder needs of the engine.

// Examples returns up to n of the sentences that an intent was learned from.
func (e *Engine) Examples(in *Intent, n int) []string {
	return e.model.Nearest(in.Index, learn.Sentence{}, n)
}

// Wordless reports whether the sentence is nothing but marks and hesitations.
func (a *Analysis) Wordless() bool { return len(a.said().Words) == 0 }

// Shortlist returns up to n eligible intents that the sentence may mean, and
// whether there are no others. near has an Embedder's, the nearest first.
func (a *Analysis) Shortlist(n int, near []*Intent) (list []*Intent, all bool) {
	open, left := make([]bool, len(a.engine.Intents)), 0
	for _, in := range a.engine.Intents {
		if open[in.Index] = in.ID != Unknown && a.Eligible(in); open[in.Index] {
			left++
		}
	}
	add := func(intents []*Intent, most int) {
		for _, in := range intents {
			if open[in.Index] && most > 0 && len(list) < n {
				list, open[in.Index], most, left = append(list, in), false, most-1, left-1
			}
		}
	}
	learned, described := a.ranked(open, n), a.described(open)
	for _, s := range a.best.scores {
		if s.match != nil || s.Confidence >= plausible {
			add([]*Intent{s.Intent}, 1)
		}
	}
	add(near, n/3)
	add(described, n/4)
	add(learned, n)
	add(near, n)
	add(described, n)
	add(a.engine.Intents, n)
	return list, left == 0
}

// ranked returns the model's best n of some intents, or of all if among is nil.
func (a *Analysis) ranked(among []bool, n int) (list []*Intent) {
	a.summarise(a.best, nil)
	for _, g := range a.engine.model.Predict(a.best.learned, among, min(n, len(a.engine.Intents)), &a.scratch) {
		list = append(list, a.engine.Intents[g.Class])
	}
	return list
}

// described returns the intents that the model may overlook, as it doesn't read
// descriptions and llm-prompt patterns: those where these have words of the
// sentence, and then those that have nothing else.
func (a *Analysis) described(among []bool) (list []*Intent) {
	shared := map[*Intent]int{}
	for _, in := range a.engine.Intents {
		if !among[in.Index] || in.Description == "" && len(in.Hints) == 0 {
			continue
		}
		shared[in] = a.sharedWords(in.prose())
		if shared[in] > 0 || len(a.engine.Examples(in, 1)) == 0 {
			list = append(list, in)
		}
	}
	slices.SortStableFunc(list, func(x, y *Intent) int { return shared[y] - shared[x] })
	return list
}

func (in *Intent) prose() []string { return append([]string{in.Description}, in.Hints...) }

// sharedWords counts the words of some texts that the sentence has too, but for common ones.
func (a *Analysis) sharedWords(texts []string) (n int) {
	r, said := a.said(), map[string]bool{}
	for i, word := range r.Words {
		if !r.Info[i].Common {
			said[learn.Stem(word)] = true
		}
	}
	for _, t := range texts {
		for _, word := range text.Words(t) {
			if said[learn.Stem(word)] {
				n++
			}
		}
	}
	return n
}

// Blend makes each score the weighted mean of itself and an outside opinion that
// names one intent, or none if p.Intent is nil. p.Weight is the opinion's share.
// Scores that fall to 0 stay listed, for Sensitive to see.
func (a *Analysis) Blend(p Proposal) {
	r := a.best
	r.rescale(1 - p.Weight)
	if p.Intent == nil || !a.Eligible(p.Intent) {
		return
	}
	s, gain := r.scoreOf(p.Intent), p.Weight*p.Confidence
	if gain > s.Confidence {
		s.Ruled, s.Proposed = false, p.Reason
	}
	s.Confidence += gain
	r.rescale(1)
}

// Leader returns the intent with the best score, or nil.
func (a *Analysis) Leader() *Intent {
	in, _ := a.best.top()
	return in
}

// HeedNegation negates the request if outside evidence has put a command in the
// place of the former Leader, and the sentence negates a clause. That the
// negation could be set aside was judged for the former, and it may well be this
// command that the user refuses.
func (a *Analysis) HeedNegation(former *Intent) {
	if in := a.Leader(); in != nil && in != former && in.Acts() {
		a.best.negated = a.best.negated || slices.ContainsFunc(a.said().Clauses(nil), func(c syntax.Clause) bool { return c.Negated() && !c.Bare })
	}
}

// A Claim is an LLM's word that a slot's value stands at one of some places, in bytes.
type Claim struct {
	Slot       string
	Places     []syntax.Range
	Confidence float64
}

// SlotsWith is Slots with an LLM's values. They may replace what the tagger or a
// value's type placed, but not what a rule, a quotation or a correction did, nor
// a secret, nor a valid value by an invalid one.
func (a *Analysis) SlotsWith(in *Intent, claims []Claim) []entity.Entity {
	r, found := a.best, a.Slots(in)
	taken, exhaustive := a.certain(in)
	fixed := len(taken)
	for _, claim := range claims {
		slot := in.Slot(claim.Slot)
		if exhaustive || slot == nil || taken[:fixed].fill(slot) || taken.fill(slot) && !slot.repeats ||
			slices.ContainsFunc(r.replaced, func(e entity.Entity) bool { return e.Slot == slot.Name }) {
			continue
		}
		more := a.placeClaim(taken, slot, claim.Places)
		if len(more) == len(taken) {
			continue
		}
		e := a.entity(r, in, more[len(taken)])
		e.Metadata.Source, e.Confidence = entity.SourceLLM, min(e.Confidence, claim.Confidence)
		if slices.ContainsFunc(found, func(o entity.Entity) bool { return o.Slot == e.Slot && o.Start == e.Start && o.End == e.End }) {
			taken = more
			continue
		}
		rival := func(o entity.Entity) bool {
			return o.Slot == e.Slot && !slot.repeats || o.Start < e.End && e.Start < o.End
		}
		if !slices.ContainsFunc(found, func(o entity.Entity) bool {
			return rival(o) && o.Slot != "" && (o.Metadata.Sensitive || o.Metadata.ValidationError == "" && e.Metadata.ValidationError != "" ||
				slices.ContainsFunc(r.replaced, func(c entity.Entity) bool { return c.Slot == o.Slot }))
		}) {
			taken, found = more, append(slices.DeleteFunc(found, rival), e)
		}
	}
	slices.SortStableFunc(found, func(x, y entity.Entity) int {
		return cmp.Or(min(len(y.Slot), 1)-min(len(x.Slot), 1), x.Start-y.Start) // those that fill no slot stay last
	})
	return found
}

// certain returns the spans that a rule captured or quotes enclose, and whether
// the rule leaves no words for others.
func (a *Analysis) certain(in *Intent) (list spans, exhaustive bool) {
	r := a.best
	var m rules.Match
	if i := slices.IndexFunc(r.matches, func(m rules.Match) bool { return m.Rule.Intent == in.Index }); i >= 0 {
		m = r.matches[i]
	}
	for _, s := range a.spans(r, in) {
		captured := slices.ContainsFunc(m.Captures, func(c rules.Capture) bool { return c.Slot == s.slot.Name && c.From < s.To && s.From < c.To })
		if s.tagged == 0 && (captured || s.value == nil) {
			list = append(list, s)
		}
	}
	return list, m.Whole && m.Exhaustive
}

// placeClaim adds a span at the first place that is free, and is whole words that
// the speaker didn't take back.
func (a *Analysis) placeClaim(list spans, slot *Slot, places []syntax.Range) spans {
	r, said := a.best, a.said()
	for _, at := range places {
		from, to := r.WordsIn(at.From, at.To)
		first, last := said.WordsIn(at.From, at.To)
		if from == to || first == last {
			continue
		}
		start, end := r.Token(from).Start, r.Token(to-1).End
		if start < at.From || end > at.To || start != said.Token(first).Start || end != said.Token(last-1).End {
			continue
		}
		if from < r.End && to > r.End && r.Info[r.End].Filler == lang.Closing {
			to = r.End
		}
		more := a.place(list, r, span{slot: slot, Range: syntax.Range{From: from, To: to}})
		if len(more) > len(list) {
			return more
		}
	}
	return list
}

// TypeName says what a slot takes, for a prompt.
func (s *Slot) TypeName() string {
	if extract.KindOf(s.Kind) != 0 {
		return s.Kind
	}
	return cmp.Or(publicName(s.Kind), "Text")
}
