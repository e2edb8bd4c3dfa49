// Package embedding gives the engine the opinion of the learned model when that
// also reads a sentence's embedding. Local runs an embedder in the process, and
// package remote asks a service.
//
// An embedding finds the intent of a paraphrase, but it hardly tells the kitchen
// tap from the kitchen lights. So it only changes scores: it lifts no veto, and
// explains no word.
package embedding

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/schema"
)

// mostExamples is the most of one intent that are embedded, as a request reads them all.
const mostExamples = 500

// Examples returns the examples of an intent that are embedded.
func Examples(e *engine.Engine, in *schema.Intent) []string { return e.Examples(in, mostExamples) }

// Texts returns all that an intent is learned from: its examples, and its id with
// its description. hide may take secrets out of the latter.
func Texts(in *schema.Intent, examples []string, hide func(string) string) []string {
	texts, description := examples, strings.TrimSpace(strings.Join(in.Prose(), " "))
	if in.ID != schema.Unknown && (len(examples) > 0 || description != "") {
		texts = append(texts, features.Prose(in.ID, hide(description))...)
	}
	slices.Sort(texts)
	return slices.DeleteFunc(slices.Compact(texts), func(s string) bool { return strings.TrimSpace(s) == "" })
}

// Advise returns the advice that replaces a request's learned scores with those by
// words and embedding together. weight multiplies their odds, and source is credited.
func Advise(p *engine.Parse, r *engine.Request, e learn.Embedding, weight float64, source evidence.Source) *engine.Advice {
	proposals := p.Scorer.Guess(nil, &r.Sentence, &r.Stance, func(among []bool, k int) []learn.Guess {
		return p.Model.PredictWith(r.ForModel(), e, among, max(k, p.Alternatives+1), &p.Scorer.Scratch)
	})
	total := 1.0
	for _, s := range proposals {
		total += (weight - 1) * s.Confidence
	}
	for i := range proposals {
		s := &proposals[i]
		s.Confidence, s.Source, s.Reason = s.Confidence*weight/total, source, "its meaning is near to that of the examples"
	}
	return &engine.Advice{Opinion: &evidence.Opinion{Source: evidence.Model, Proposals: proposals}, Remote: true}
}
