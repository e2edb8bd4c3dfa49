package evidence

import (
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
	sc.Scratch.Reset()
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
		e.NoKnownWord = !sc.knowsAWord(s)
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
	for _, g := range guesses {
		in := sc.Schema.Intents[g.Class]
		greets := s.Start > 0 && in.Category == pack.CategoryConversational // the opening words are the point
		onlyValue := !sc.Usage.Of(in).BareValue && !greets && s.OnlyValues(g.Confidence < paddedValue)
		if stance.Bars(in) || masked && in.IsCommand() || onlyValue || sc.isStrayWord(s, in) {
			continue
		}
		dst = append(dst, Score{Intent: in, Confidence: g.Confidence})
	}
	return dst
}

// knowsAWord reports whether the model knows any of the words that carry meaning.
// "How do I" alone must not decide for "how do I polish brass".
func (sc *Scorer) knowsAWord(s *values.Sentence) bool {
	onlyCommon := true
	for i := s.Start; i < s.End; i++ {
		if s.Info[i].Common {
			continue
		}
		if s.Evident(i) != nil || s.Info[i].Quoted || sc.Model.Knows(s.Words[i]) {
			return true
		}
		onlyCommon = false
	}
	return onlyCommon
}

// isStrayWord reports whether the sentence is one small word that no example of an
// intent is by itself. A recogniser writes "you" for silence, which is no "thank you".
func (sc *Scorer) isStrayWord(s *values.Sentence, in *schema.Intent) bool {
	small := len(s.Words) == 1 && (s.Info[0].Common || s.Lexicon.Particle(s.Words[0]))
	return small && !slices.Contains(sc.Usage.Of(in).LoneWords, s.Words[0])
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
