package engine

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rewrite/spell"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/pack"
)

// A Score is the chance that the request means an intent.
type Score struct {
	Intent     *Intent
	Confidence float64
	// Ruled is true if a rule gave most of it.
	Ruled bool
	// Proposed is the reason that Propose gave, if it gave most of it.
	Proposed string

	match *rules.Match
}

const (
	// settling is the confidence from which a whole match needs no second opinion.
	settling = 0.85
	// guesses is how many intents the model is asked for.
	guesses = 4
	// leastDoubt keeps a sure answer open to other evidence.
	leastDoubt = 0.02
	// afterCaveat is what is left of the confidence; see caveat and hasStrayValue.
	afterCaveat = 0.45
)

func (r *reading) settles(m rules.Match) bool {
	return m.Whole && m.Confidence >= settling && !r.asksAbout(m)
}

func (a *Analysis) score(r *reading) {
	r.matches = slices.DeleteFunc(r.matches, r.asksAbout)
	specific := -1.0
	for _, m := range r.matches {
		if m.Whole {
			specific = max(specific, m.Specificity)
		}
	}
	// Skipped fillers make small differences, which are none.
	mostSpecific := func(m rules.Match) bool { return m.Whole && m.Specificity > specific-0.05 }
	r.settled = slices.ContainsFunc(r.matches, func(m rules.Match) bool { return mostSpecific(m) && r.settles(m) })
	if !r.settled {
		a.predict(r, guesses)
	}
	doubt, added := r.doubt(), 0.0
	for i := range r.matches {
		m := &r.matches[i]
		odds := m.Confidence / (1 - m.Confidence)
		if specific >= 0 && !mostSpecific(*m) {
			if r.settled && !m.Whole {
				continue
			}
			odds /= 50
		}
		s := r.scoreOf(a.engine.Intents[m.Rule.Intent])
		s.match, s.Ruled = m, doubt*odds > s.Confidence
		s.Confidence += doubt * odds
		added += doubt * odds
	}
	r.rescale(1 / (1 + added))
	if in, _ := r.top(); in != nil && !r.settled && in.Acts() {
		if at, _ := r.caveat(in); at >= 0 || in.Access == pack.AccessFull && r.hasStrayValue(in) {
			r.rescale(afterCaveat)
		}
	}
	if in, _ := r.top(); in != nil && slices.ContainsFunc(r.values, func(v extract.Value) bool { return v.NearMiss && in.snaps(v.Kind) }) {
		r.rescale(afterSlip[spell.Typo])
	}
}

// doubt is the chance that no scored intent is meant. New evidence is given as
// odds against that, so it counts for little beside an answer that is sure.
func (r *reading) doubt() float64 {
	doubt := 1.0
	for _, s := range r.scores {
		doubt -= s.Confidence
	}
	return max(doubt, leastDoubt)
}

func (r *reading) scoreOf(in *Intent) *Score {
	i := slices.IndexFunc(r.scores, func(s Score) bool { return s.Intent == in })
	if i < 0 {
		i, r.scores = len(r.scores), append(r.scores, Score{Intent: in})
	}
	return &r.scores[i]
}

func (r *reading) rescale(by float64) {
	for i := range r.scores {
		r.scores[i].Confidence *= by
	}
	slices.SortStableFunc(r.scores, func(a, b Score) int { return cmp.Compare(b.Confidence, a.Confidence) })
}

func (a *Analysis) predict(r *reading, k int) {
	a.summarise(r, nil)
	e := a.engine
	var active []bool
	if len(a.active) > 0 {
		active = a.active
	}
	found := e.model.Predict(r.learned, active, k, &a.scratch)
	// Without the commands that a question only asks about, the next best
	// looks surer than it is. That is no ground for another command.
	masked := len(found) > 0 && r.onlyAsks(e.Intents[found[0].Class])
	if masked {
		a.mask = a.mask[:0]
		for _, in := range e.Intents {
			a.mask = append(a.mask, a.Active(in) && !r.onlyAsks(in))
		}
		found = e.model.Predict(r.learned, a.mask, k, &a.scratch)
	}
	strange := 0
	if r.allStrange() {
		strange = 1
	}
	for _, g := range found {
		in := e.Intents[g.Class]
		greets := r.Start > 0 && in.Category == pack.CategoryConversational // the opening words are the point
		if r.onlyAsks(in) || masked && in.Acts() || !in.bare && !greets && r.onlyValues(g.Confidence < 0.9) {
			continue
		}
		// Each strange word in the place of a value divides the odds.
		if n := max(r.strangeObject(in), strange); n > 0 {
			g.Confidence /= g.Confidence + math.Pow(4, float64(n))*(1-g.Confidence)
		}
		r.scores = append(r.scores, Score{Intent: in, Confidence: g.Confidence})
	}
}

// onlyValues reports whether the model would read nothing but placeholders, and
// perhaps words such as "the". A value by itself asks for nothing, and nor
// does "this file".
func (r *reading) onlyValues(padded bool) bool {
	if r.Phrase(r.Start, lang.ActiveFile|lang.EarlierFile|lang.Pronoun) == r.End-r.Start {
		return true
	}
	values := 0
	for i, word := range r.learned.Gist {
		if word[0] == '<' {
			values++
		} else if !padded || len(r.values) == 0 || r.Lexicon.Match(r.learned.Gist[i:i+1], lang.Common) == 0 || r.Lexicon.Match(r.learned.Gist[i:i+1], lang.AnswerLead) == 0 {
			return false
		}
	}
	return values > 0
}

// allStrange reports whether the model knows none of the words that carry
// meaning. "How do I" alone must not decide for "how do I polish brass".
func (r *reading) allStrange() bool {
	strange := false
	for i := r.Start; i < r.End; i++ {
		if r.Info[i].Common {
			continue
		}
		if r.valueForModel(i) != nil || r.Info[i].Quoted || r.analysis.engine.model.Knows(r.Words[i]) {
			return false
		}
		strange = true
	}
	return strange
}

// strangeObject counts the words that the packs don't know, up to 3, if the
// sentence has none of the values that an intent needs. Then they are likely
// what it is about: "delete my playlist" doesn't forget to name a file.
func (r *reading) strangeObject(in *Intent) (n int) {
	needs := false
	for _, slot := range in.Slots {
		if !slot.Required || slot.DefaultValue != nil || slot.Kind == "" || slot.Kind == extract.Symbol || r.analysis.takesAny(slot.Kind) {
			continue
		}
		if slices.ContainsFunc(r.values, func(v extract.Value) bool { return v.Kind == slot.Kind }) {
			return 0
		}
		needs = true
	}
	for i := r.Start; needs && i < r.End && n < 3; i++ {
		if !r.Info[i].Common && r.Info[i].Skip == 0 && r.analysis.engine.carriers[r.Words[i]] == 0 {
			n++
		}
	}
	return n
}

// hasStrayValue reports whether the sentence has a value that an intent can't
// take. For one that destroys, that is too much to overlook: "delete line 5 of
// app.go" doesn't mean the file that is open.
func (r *reading) hasStrayValue(in *Intent) bool {
	taken := 0 // the word up to which the intent's values reach
	for _, v := range r.values {
		if in.takes(v.Kind) || in.takes("") {
			taken = max(taken, v.To)
		}
		stray := v.Kind == extract.File || v.Kind == extract.Symbol || v.Kind == extract.Line || v.Kind == extract.Date
		if when, ok := v.Normalized.(extract.Period); ok && !when.Start.After(r.analysis.in.Now) {
			stray = false // "today" puts nothing off
		}
		if stray && v.Strength == extract.Clear && v.From >= taken && v.From < r.End && r.Info[v.From].Roles&lang.Social == 0 &&
			!slices.ContainsFunc(r.valuesAt(v.From), func(o extract.Value) bool {
				return in.takes(o.Kind)
			}) {
			return true
		}
	}
	return false
}

// top returns the best intent and its confidence, or nil if that is "unknown".
func (r *reading) top() (*Intent, float64) {
	if len(r.scores) == 0 || r.scores[0].Intent.ID == Unknown {
		return nil, 0
	}
	return r.scores[0].Intent, r.scores[0].Confidence
}

// favours reports whether an intent is the best, and clearly so.
func (r *reading) favours(in *Intent) bool {
	best, confidence := r.top()
	return best == in && confidence >= 0.7
}

func (r *reading) confidence() float64 {
	_, confidence := r.top()
	return confidence
}

// Scores returns the likely intents, the best first. "unknown" may be one.
func (a *Analysis) Scores() []Score { return a.best.scores }

// A Proposal is evidence for an intent from outside the engine.
type Proposal struct {
	Intent *Intent
	// Confidence is below 1, and Weight multiplies its odds.
	Confidence, Weight float64
	Reason             string
}

// Propose adds evidence to the scores, but not for intents that aren't eligible.
func (a *Analysis) Propose(proposals []Proposal) {
	r := a.best
	doubt, added := r.doubt(), 0.0
	for _, p := range proposals {
		if !a.Eligible(p.Intent) {
			continue
		}
		gain := doubt * p.Weight * p.Confidence / (1 - p.Confidence)
		s := r.scoreOf(p.Intent)
		if gain > s.Confidence {
			s.Ruled, s.Proposed = false, p.Reason
		}
		s.Confidence += gain
		added += gain
	}
	r.rescale(1 / (1 + added))
}

// Reason says briefly where a score comes from.
func (s Score) Reason() string {
	switch {
	case s.Proposed != "":
		return s.Proposed
	case s.Ruled:
		return s.match.Rule.Name
	}
	return "it resembles the examples"
}

// Explain names the rule, or the words and nearest example, behind a score.
func (a *Analysis) Explain(s Score) string {
	r := a.best
	var b strings.Builder
	b.Grow(160)
	switch {
	case s.Proposed != "":
		b.WriteString(s.Proposed)
	case s.Ruled:
		b.WriteString(s.match.Rule.Name)
		if s.match.Whole {
			b.WriteString(" covers the sentence")
		} else {
			b.WriteString(" covers a part of the sentence")
		}
	default:
		a.summarise(r, nil)
		words, nearest := a.engine.model.Explain(s.Intent.Index, r.learned, &a.scratch)
		b.WriteString("learned")
		for i, word := range words {
			if i == 0 {
				b.WriteString(" from the words ")
			} else {
				b.WriteString(", ")
			}
			b.WriteString(`"` + strings.ReplaceAll(word, "\x00", "") + `"`)
		}
		b.WriteString(`; the nearest example is "`)
		b.WriteString(nearest)
		b.WriteByte('"')
	}
	for _, slip := range r.slips {
		b.WriteString(`; "` + slip.said + `" was read as "` + slip.meant + `"`)
	}
	b.WriteString(r.explainCaveat(s.Intent))
	if a.Negated(s.Intent) {
		b.WriteString("; it is negated")
	}
	return b.String()
}
