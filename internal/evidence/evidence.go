// Package evidence turns opinions about a sentence into one score for each
// intent. The learned model, the rules, the caller's classifiers, an embedder, an
// LLM and the conversation each give an Opinion, and Add is the only place where
// a score changes.
package evidence

import (
	"cmp"
	"slices"

	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/schema"
)

// A Source is who gives an Opinion. It decides how that is joined with the others.
type Source uint8

// The sources.
const (
	// Model gives the first scores. A later opinion of the Model replaces an earlier one.
	Model Source = iota
	// Rules, a Classifier and an Embedder add odds against the doubt that is left,
	// so they count for little beside an answer that is sure.
	Rules
	Classifier
	Embedder
	// The Account of the words and an LLM are averaged with the scores so far, and Weight is their share.
	Account
	LLM
	// Spelling proposes nothing. Its Weight is the chance that the words were read right.
	Spelling
	// History multiplies the odds of the intents that it proposes by its Weight.
	History
)

// An Opinion is what one source makes of a sentence.
type Opinion struct {
	Source    Source
	Weight    float64
	Proposals []Score
}

// A Score is the chance that a sentence means an intent.
type Score struct {
	Intent     *schema.Intent
	Confidence float64
	// Source gave most of it, and Reason is what that source said, if anything.
	Source Source
	Reason string
	// Match is the intent's best rule, whether or not it decided.
	Match *rules.Match
}

// Why says briefly where a score comes from.
func (s Score) Why() string {
	if s.Source == Rules {
		return s.Match.Name()
	}
	return cmp.Or(s.Reason, "it resembles the examples")
}

// Evidence is all that speaks for the intents of one sentence.
type Evidence struct {
	// Scores has the likely intents, the best first. "unknown" may be one.
	Scores []Score
	// Matches has each intent's best rule.
	Matches []rules.Match
	// Settled is true if a rule covers the whole sentence and leaves no doubt.
	Settled bool
	// NoKnownWord is true if the scores rest on small words alone, until a source that knows more words speaks.
	NoKnownWord bool

	opinions  []Opinion
	proposals []Score // the memory of the first opinions
}

// Reset empties e, and keeps its memory.
func (e *Evidence) Reset() {
	*e = Evidence{Scores: e.Scores[:0], opinions: e.opinions[:0], proposals: e.proposals[:0]}
}

// With returns the scores as they would be with one more opinion.
func (e *Evidence) With(o Opinion) []Score {
	other := Evidence{opinions: slices.Clone(e.opinions)}
	other.Add(o)
	return other.Scores
}

// Add joins an opinion with the others.
func (e *Evidence) Add(o Opinion) {
	if o.Source == Model {
		e.opinions = slices.DeleteFunc(e.opinions, func(old Opinion) bool { return old.Source == Model })
		e.opinions = slices.Insert(e.opinions, 0, o)
	} else {
		e.opinions = append(e.opinions, o)
	}
	e.NoKnownWord = e.NoKnownWord && (o.Source == Spelling || o.Source == History || len(o.Proposals) == 0)
	e.Scores = e.Scores[:0]
	for _, o := range e.opinions {
		e.join(o)
	}
	slices.SortStableFunc(e.Scores, func(a, b Score) int { return cmp.Compare(b.Confidence, a.Confidence) })
}

// leastDoubt keeps a sure answer open to other evidence.
const leastDoubt = 0.02

func (e *Evidence) join(o Opinion) {
	switch o.Source {
	case Model:
		e.Scores = append(e.Scores, o.Proposals...)
	case Rules, Classifier, Embedder:
		doubt, total := 1.0, 1.0
		for _, s := range e.Scores {
			doubt -= s.Confidence
		}
		for _, p := range o.Proposals {
			gain := max(doubt, leastDoubt) * o.Weight * odds(p.Confidence)
			e.credit(o.Source, p, gain)
			total += gain
		}
		e.scale(1 / total)
	case Account, LLM:
		e.scale(1 - o.Weight) // scores that fall to 0 stay listed, so that their secrets are still hidden
		for _, p := range o.Proposals {
			e.credit(o.Source, p, o.Weight*p.Confidence)
		}
	case Spelling:
		e.scale(o.Weight)
	case History:
		for _, p := range o.Proposals {
			if i := e.index(p.Intent); i >= 0 {
				gain := (o.Weight - 1) * e.Scores[i].Confidence
				e.Scores[i].Confidence += gain
				e.scale(1 / (1 + gain))
			}
		}
	}
}

func (e *Evidence) index(in *schema.Intent) int {
	return slices.IndexFunc(e.Scores, func(s Score) bool { return s.Intent == in })
}

func (e *Evidence) credit(source Source, p Score, gain float64) {
	i := e.index(p.Intent)
	if i < 0 {
		i, e.Scores = len(e.Scores), append(e.Scores, Score{Intent: p.Intent})
	}
	s := &e.Scores[i]
	if gain > s.Confidence {
		s.Source, s.Reason = source, p.Reason
	}
	s.Confidence, s.Match = s.Confidence+gain, cmp.Or(p.Match, s.Match)
}

func (e *Evidence) scale(by float64) {
	for i := range e.Scores {
		e.Scores[i].Confidence *= by
	}
}

// Top returns the best intent and its confidence, or nil if that is "unknown".
func (e *Evidence) Top() (*schema.Intent, float64) {
	if len(e.Scores) == 0 || e.Scores[0].Intent.ID == schema.Unknown {
		return nil, 0
	}
	return e.Scores[0].Intent, e.Scores[0].Confidence
}

// Confidence returns that of Top.
func (e *Evidence) Confidence() float64 {
	_, confidence := e.Top()
	return confidence
}

// TopMatch returns the best intent's rule, or nil.
func (e *Evidence) TopMatch() *rules.Match {
	if len(e.Scores) == 0 {
		return nil
	}
	return e.Scores[0].Match
}

// MatchOf returns an intent's best rule, or nil.
func (e *Evidence) MatchOf(in *schema.Intent) *rules.Match {
	if i := slices.IndexFunc(e.Matches, func(m rules.Match) bool { return m.Rule.Intent == in.Index }); i >= 0 {
		return &e.Matches[i]
	}
	return nil
}

// TimesOdds returns a confidence with its odds multiplied by a factor. The result is below 1.
func TimesOdds(confidence, factor float64) float64 {
	scaled := min(factor*odds(confidence), highestOdds)
	return scaled / (1 + scaled)
}

// highestOdds stand for certainty, and keep sums finite.
const highestOdds = 1e12

func odds(confidence float64) float64 { return min(confidence/(1-confidence), highestOdds) }

// Clone returns a copy that opinions can be added to apart.
func (e *Evidence) Clone() Evidence {
	return Evidence{Scores: slices.Clone(e.Scores), Matches: e.Matches, Settled: e.Settled, NoKnownWord: e.NoKnownWord, opinions: slices.Clone(e.opinions)}
}

// Proposed returns the first intent that a source has proposed, or nil.
func (e *Evidence) Proposed(source Source) *schema.Intent {
	if i := slices.IndexFunc(e.opinions, func(o Opinion) bool { return o.Source == source && len(o.Proposals) > 0 }); i >= 0 {
		return e.opinions[i].Proposals[0].Intent
	}
	return nil
}
