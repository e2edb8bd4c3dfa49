// Package secrets finds where a parsed sentence has, or may have, the value of a
// sensitive slot. Package redact finds the secrets that need no pack to be known.
package secrets

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/internal/rewrite"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
)

// Plausible is the confidence from which a sentence may well have an intent.
const Plausible = 0.1

// In returns where the sentence fills a sensitive slot of any intent that it may
// mean. The intent that wins isn't the only one to ask: a secret is no less one
// for having been misunderstood.
func In(p *engine.Parse) (found []redact.Span) {
	if !p.Schema.HasSecrets {
		return nil
	}
	for _, r := range p.Readings {
		for _, score := range r.Scores {
			if r.NoKnownWord {
				score.Confidence = 0
			}
			found = appendValues(found, p, r, score)
		}
	}
	if slices.ContainsFunc(p.Requests, func(r *engine.Request) bool { return !r.Settled }) {
		found = append(found, unknownWords(p)...)
	}
	return withCorrection(p, found)
}

// Of is In for more intents: the given ones, and the model's best n whether or
// not they are eligible.
func Of(p *engine.Parse, intents []*schema.Intent, n int) []redact.Span {
	if !p.Schema.HasSecrets {
		return nil
	}
	found, intents := In(p), slices.Clone(intents)
	for _, s := range p.Ranked(p.Requests[0].Reading, nil, n) {
		if !slices.Contains(intents, s.Intent) {
			intents = append(intents, s.Intent)
		}
	}
	for _, in := range intents {
		for _, r := range p.Readings {
			found = appendValues(found, p, r, evidence.Score{Intent: in})
		}
	}
	return withCorrection(p, found)
}

func span(s *syntax.Sentence, words syntax.Range) redact.Span {
	start, end := s.Bytes(words)
	return redact.Span{Start: start, End: end, Kind: redact.Custom}
}

// appendValues adds where a reading would fill an intent's sensitive slots. Told
// that a sentence has an intent, the tagger takes any unknown word for its free
// text, so that counts only if the intent is plausible or shares a word with it.
func appendValues(found []redact.Span, p *engine.Parse, r *rewrite.Reading, score evidence.Score) []redact.Span {
	const comparedExamples = 3
	in := score.Intent
	if !in.HasSecrets() || len(r.Words) == 0 {
		return found
	}
	for _, s := range p.SpansOf(r, in) {
		guessed := (s.Tagged > 0 || r.AddedQuotes) && s.Value == nil && score.Confidence < Plausible
		if s.Slot.Sensitive && (!guessed || p.Said.SharedWords(append(p.Nearest(r, in, comparedExamples), in.Prose()...)) > 0) {
			found = append(found, span(&r.Sentence.Sentence, s.Range))
		}
	}
	return found
}

// withCorrection covers a correction's new value, which is in no reading's slot.
func withCorrection(p *engine.Parse, found []redact.Span) []redact.Span {
	if len(found) > 0 && slices.ContainsFunc(p.Requests, func(r *engine.Request) bool { return r.Corrected }) {
		found = append(found, redact.Span{Start: found[0].Start, End: len(p.Said.Raw), Kind: redact.Custom})
	}
	return found
}

// unknownWords returns the words that no pack uses, if the sentence may well have
// an intent with a sensitive slot. In a wording that the packs don't foresee, the
// value could be any of them.
func unknownWords(p *engine.Parse) (found []redact.Span) {
	said, first := p.Said, p.Requests[0].Reading
	scored := slices.ContainsFunc(p.Readings, func(r *rewrite.Reading) bool {
		return !r.NoKnownWord && slices.ContainsFunc(r.Scores, func(s evidence.Score) bool { return s.Confidence >= Plausible && s.Intent.HasSecrets() })
	})
	if !scored && !slices.ContainsFunc(p.Ranked(first, nil, 1), func(s evidence.Score) bool {
		return s.Intent.HasSecrets() && said.SharedWords(p.Nearest(first, s.Intent, 1)) > 0
	}) {
		return nil
	}
	for i, word := range said.Words {
		if said.Info[i].Common || p.Usage.Wording[word] > 0 {
			continue
		}
		next := span(&said.Sentence.Sentence, syntax.Range{From: i, To: i + 1})
		if last := len(found) - 1; last >= 0 && (found[last].End > next.Start || strings.TrimSpace(said.Raw[found[last].End:next.Start]) == "") {
			found[last].End = next.End
		} else {
			found = append(found, next)
		}
	}
	return found
}
