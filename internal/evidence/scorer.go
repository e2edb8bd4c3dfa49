package evidence

import (
	"math"
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/usage"
	"github.com/intently/intently/internal/values"
	"github.com/intently/intently/internal/veto"
	"github.com/intently/intently/pack"
)

const (
	// settling is the confidence from which a whole match needs no second opinion.
	settling = 0.85
	// sameSpecificity is the most that skipped fillers change a match's specificity.
	sameSpecificity = 0.05
	// overruledOdds is what is left of a rule's odds beside one that spells out more.
	overruledOdds = 1.0 / 50
	// paddedValue is the confidence below which "the app.go" is taken as only a value.
	paddedValue = 0.9
)

// A Scorer gives the opinions of the rules and the learned model. It serves one
// request at a time, in one goroutine.
type Scorer struct {
	Schema *schema.Schema
	Usage  *usage.Usage
	Model  *learn.Model
	// Guesses is how many intents the model is asked for.
	Guesses int
	Scope   schema.Scope
	Scratch learn.Scratch

	active, mask []bool // by intent; active is empty if all are
	matcher      rules.Matcher
	sentence     *values.Sentence
}

// Reset prepares sc for a request. It ends the life of all earlier matches.
func (sc *Scorer) Reset(scope schema.Scope) {
	sc.Scope, sc.active = scope, sc.Schema.Active(sc.active[:0], scope)
	sc.matcher.Reset()
}

// Active reports whether the request's states, packs and locale allow an intent.
func (sc *Scorer) Active(in *schema.Intent) bool { return len(sc.active) == 0 || sc.active[in.Index] }

// Score fills e with what the rules make of a sentence and, unless one of them
// settles it, what the model does. An intent that the stance bars gets no score.
func (sc *Scorer) Score(e *Evidence, s *values.Sentence, stance *veto.Stance) {
	e.Reset()
	if len(s.Words) == 0 {
		return
	}
	settles := func(m rules.Match) bool { return m.Whole && m.Confidence >= settling && !stance.BarsMatch(m) }
	sc.sentence = s
	matches, errs := sc.matcher.Match(sc.Schema.Rules, &s.Sentence, (*ruleContext)(sc), func(whole []rules.Match) bool {
		return !slices.ContainsFunc(whole, settles)
	})
	s.Reader.Errors = append(s.Reader.Errors, errs...)
	e.Matches = slices.DeleteFunc(matches, stance.BarsMatch)

	best := -1.0
	for _, m := range e.Matches {
		if m.Whole {
			best = max(best, m.Specificity)
		}
	}
	mostSpecific := func(m rules.Match) bool { return m.Whole && m.Specificity > best-sameSpecificity }
	e.Settled = slices.ContainsFunc(e.Matches, func(m rules.Match) bool { return mostSpecific(m) && settles(m) })
	if !e.Settled {
		e.proposals = sc.Guess(e.proposals, s, stance, func(among []bool, k int) []learn.Guess {
			return sc.Model.Predict(s.ForModel(), among, k, &sc.Scratch)
		})
		e.Add(Opinion{Source: Model, Proposals: e.proposals})
	}
	first := len(e.proposals)
	for i := range e.Matches {
		m := &e.Matches[i]
		p := Score{Intent: sc.Schema.Intents[m.Rule.Intent], Confidence: m.Confidence, Reason: m.Rule.Name, Match: m}
		if best >= 0 && !mostSpecific(*m) {
			if e.Settled && !m.Whole {
				continue
			}
			p.Confidence = TimesOdds(m.Confidence, overruledOdds)
		}
		e.proposals = append(e.proposals, p)
	}
	if len(e.proposals) > first {
		e.Add(Opinion{Source: Rules, Weight: 1, Proposals: e.proposals[first:]})
	}
}

// Guess appends a model's best intents among those that the sentence may ask for.
// predict returns the best k of some intents, or of all if among is nil.
func (sc *Scorer) Guess(dst []Score, s *values.Sentence, stance *veto.Stance, predict func(among []bool, k int) []learn.Guess) []Score {
	var active []bool
	if len(sc.active) > 0 {
		active = sc.active
	}
	guesses := predict(active, sc.Guesses)
	// Without the commands that a question only asks about, the next best looks
	// surer than it is. That is no ground for another command.
	masked := len(guesses) > 0 && stance.Bars(sc.Schema.Intents[guesses[0].Class])
	if masked {
		sc.mask = sc.mask[:0]
		for _, in := range sc.Schema.Intents {
			sc.mask = append(sc.mask, sc.Active(in) && !stance.Bars(in))
		}
		guesses = predict(sc.mask, sc.Guesses)
	}
	strange := 0
	if sc.allStrange(s) {
		strange = 1
	}
	for _, g := range guesses {
		in := sc.Schema.Intents[g.Class]
		greets := s.Start > 0 && in.Category == pack.CategoryConversational // the opening words are the point
		onlyValue := !sc.Usage.Of(in).BareValue && !greets && s.OnlyValues(g.Confidence < paddedValue)
		if stance.Bars(in) || masked && in.IsCommand() || onlyValue {
			continue
		}
		if n := max(strangeObject(s, in), strange); n > 0 {
			g.Confidence /= g.Confidence + math.Pow(4, float64(n))*(1-g.Confidence)
		}
		dst = append(dst, Score{Intent: in, Confidence: g.Confidence})
	}
	return dst
}

func (sc *Scorer) allStrange(r *values.Sentence) bool {
	strange := false
	for i := r.Start; i < r.End; i++ {
		if r.Info[i].Common {
			continue
		}
		if r.Evident(i) != nil || r.Info[i].Quoted || sc.Model.Knows(r.Words[i]) {
			return false
		}
		strange = true
	}
	return strange
}

func strangeObject(r *values.Sentence, in *schema.Intent) (n int) {
	needs := false
	for _, slot := range in.Slots {
		if !slot.Required || slot.DefaultValue != nil || slot.Kind == "" || slot.Kind == extract.Symbol || r.Reader.IsOpen(slot.Kind) {
			continue
		}
		if slices.ContainsFunc(r.Found, func(v extract.Value) bool { return v.Kind == slot.Kind }) {
			return 0
		}
		needs = true
	}
	for i := r.Start; needs && i < r.End && n < 3; i++ {
		if !r.Info[i].Common && r.Info[i].Skip == 0 && r.Reader.Wording[r.Words[i]] == 0 {
			n++
		}
	}
	return n
}

// ruleContext is a Scorer as package rules sees it.
type ruleContext Scorer

func (c *ruleContext) Enabled(r *rules.Rule) bool {
	return (len(c.active) == 0 || c.active[r.Intent]) && c.Scope.HasRule(r)
}

func (c *ruleContext) Values() []extract.Value { return c.sentence.Found }

func (c *ruleContext) Candidates(kind string, from int, guess bool) []extract.Value {
	return c.sentence.Candidates(kind, from, guess)
}

// AsSpecificAs reports whether the best intent's rule spells out as much as another's does.
func (e *Evidence) AsSpecificAs(other *Evidence) bool {
	m, o := e.TopMatch(), other.TopMatch()
	return m != nil && o != nil && m.Specificity > o.Specificity-sameSpecificity
}
