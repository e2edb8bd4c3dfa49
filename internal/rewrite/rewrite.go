// Package rewrite proposes other ways to take a sentence than as it stands:
// respelt, with a self-correction applied, without its negator, or cut into
// several requests. It reads nothing itself. A Step lists hypotheses, the engine
// reads each, and the Step chooses among the readings.
package rewrite

import (
	"slices"

	"github.com/intently/intently/internal/account"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/usage"
	"github.com/intently/intently/internal/values"
	"github.com/intently/intently/internal/veto"
)

// How confident a reading must be to be taken over another.
const (
	likely = 0.5
	firm   = 0.7
	sure   = 0.85
	surest = 0.95
)

// A Hypothesis is some of a request's tokens, and what was done to get them.
type Hypothesis struct {
	Tokens []text.Token
	Edits
	// Retracted has the byte ranges between the tokens that the speaker took back.
	Retracted []syntax.Range
	// AfterNegator is true if the tokens are what a negator refuses.
	AfterNegator bool
}

// Edits are what a hypothesis assumes about the sentence.
type Edits struct {
	// Negated is true if the speaker asks for the reading not to be done.
	Negated bool
	// Refused is true if it has a negation that doesn't touch its best intent, but
	// would touch any command other than AskedByRefusal.
	Refused        bool
	AskedByRefusal *schema.Intent

	// Limits has the bytes of the negated clauses that were left out, though they limit the request: "but not the hall".
	Limits []syntax.Range

	// AddedQuotes is true if capitals were read as quotes.
	AddedQuotes bool

	Corrected, DroppedHesitation bool
	Typos                        []Typo
	Corrections                  []slots.Correction
}

// A Reading is a hypothesis that went through the stages.
type Reading struct {
	values.Sentence
	Edits
	Stance veto.Stance
	evidence.Evidence
	// Placed is the best intent of the rules and the model, with its Veto and its slots' Spans.
	Placed *schema.Intent
	Veto   veto.Veto
	Spans  slots.Spans
	// Account is that of Placed. It is made only where it matters: for a command, or to split the sentence.
	Account account.Account
}

// A Round is hypotheses to read, and the choice among their readings, which come
// in the same order. The choice may take another Round.
type Round struct {
	Hypotheses []Hypothesis
	Choose     func(read []*Reading) (best *Reading, next *Round)
}

// A Step returns the Round that may improve a reading, or nil if it has none.
type Step func(r *Reading) *Round

// A Rewriter has the Steps. It is safe for concurrent use.
type Rewriter struct {
	Schema *schema.Schema
	Usage  *usage.Usage
	Model  *learn.Model
}

// Top returns the best intent and its confidence, which is 0 if it is vetoed.
func (r *Reading) Top() (*schema.Intent, float64) {
	in, confidence := r.Evidence.Top()
	if r.Veto.Reason != "" {
		return in, 0
	}
	return in, confidence
}

// VetoOn returns the veto on an intent that no rule has settled.
func (r *Reading) VetoOn(in *schema.Intent) veto.Veto {
	if m := r.MatchOf(in); r.Settled && m != nil && m.Whole {
		return veto.Veto{}
	}
	if r.NoKnownWord {
		if v := r.Stance.Unrelated(in); v.Reason != "" {
			return v
		}
	}
	return r.Stance.Reverses(in)
}

// Confidence returns that of Top.
func (r *Reading) Confidence() float64 {
	_, confidence := r.Top()
	return confidence
}

// Negates reports whether the reading asks for an intent not to be done.
func (r *Reading) Negates(in *schema.Intent) bool {
	return r.Negated || r.Refused && in.IsCommand() && in != r.AskedByRefusal
}

// with returns the hypothesis of other tokens that assumes what r does.
func (r *Reading) with(tokens []text.Token) Hypothesis {
	h := Hypothesis{Tokens: tokens, Edits: r.Edits, Retracted: r.Retracted}
	h.DroppedHesitation = h.DroppedHesitation || r.Hesitated
	return h
}

// Normalizations names what was done to the text.
func (r *Reading) Normalizations() []string {
	done := []string{}
	polite := func(w syntax.Info) bool { return w.Filler&(lang.Opener|lang.Closing|lang.Filler) != 0 }
	if r.Hesitated || r.DroppedHesitation || slices.ContainsFunc(r.Info, polite) {
		done = append(done, "fillers")
	}
	if slices.ContainsFunc(r.Found, func(v extract.Value) bool { return v.Spoken }) {
		done = append(done, "spoken-forms")
	}
	if r.Corrected {
		done = append(done, "self-correction")
	}
	if len(r.Typos) > 0 || slices.ContainsFunc(r.Found, func(v extract.Value) bool { return v.NearMiss }) {
		done = append(done, "spelling")
	}
	return done
}

func inCapture(m *rules.Match, word int) bool {
	return m != nil && slices.ContainsFunc(m.Captures, func(c rules.Capture) bool { return c.Contains(word) })
}

func isCommand(in *schema.Intent) bool { return in != nil && in.IsCommand() }
