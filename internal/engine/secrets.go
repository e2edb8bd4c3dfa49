package engine

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/syntax"
)

// plausible is the confidence from which a sentence may well have an intent.
const plausible = 0.1

// HasSecrets reports whether any intent has a sensitive slot.
func (e *Engine) HasSecrets() bool { return e.sensitive }

// HasSecrets reports whether the intent has a sensitive slot.
func (in *Intent) HasSecrets() bool {
	return slices.ContainsFunc(in.Slots, func(s *Slot) bool { return s.Sensitive })
}

// Sensitive returns where the sentence fills a sensitive slot of any intent that
// it may mean, in bytes. The intent that wins isn't the only one to ask: a
// secret is no less one for having been misunderstood.
func (a *Analysis) Sensitive() (found []syntax.Range) {
	if !a.engine.sensitive {
		return nil
	}
	for _, r := range a.readings[:a.used] {
		for _, score := range r.scores {
			found = a.appendSecrets(found, r, score)
		}
	}
	if !a.Settled() {
		found = append(found, a.possibleSecrets()...)
	}
	return a.withCorrection(found)
}

// Secrets is Sensitive for more intents: the given ones, and the model's best n
// whether or not they are eligible.
func (a *Analysis) Secrets(intents []*Intent, n int) []syntax.Range {
	if !a.engine.sensitive {
		return nil
	}
	found := a.Sensitive()
	intents = slices.Concat(intents, a.ranked(nil, n))
	for i, in := range intents {
		if slices.Contains(intents[:i], in) {
			continue
		}
		for _, r := range a.readings[:a.used] {
			found = a.appendSecrets(found, r, Score{Intent: in})
		}
	}
	return a.withCorrection(found)
}

// appendSecrets adds where a reading would fill an intent's sensitive slots. Told
// that a sentence has an intent, the tagger takes any strange word for its free
// text, so that counts only if the intent is plausible or shares a word with it.
func (a *Analysis) appendSecrets(found []syntax.Range, r *reading, score Score) []syntax.Range {
	in := score.Intent
	if !in.HasSecrets() || len(r.Words) == 0 {
		return found
	}
	for _, s := range a.spans(r, in) {
		guessed := s.tagged > 0 && s.value == nil && score.Confidence < plausible
		if s.slot.Sensitive && (!guessed || a.sharedWords(append(a.Nearest(in, 3), in.prose()...)) > 0) {
			start, end := r.freeText(s.Range)
			found = append(found, syntax.Range{From: start, To: end})
		}
	}
	return found
}

// withCorrection covers a correction's new value, which is in no reading's slot.
func (a *Analysis) withCorrection(found []syntax.Range) []syntax.Range {
	if len(found) > 0 && a.best.corrected {
		found = append(found, syntax.Range{From: found[0].From, To: len(a.in.Text)})
	}
	return found
}

// possibleSecrets returns the words that no pack uses, if the sentence may well
// have an intent with a sensitive slot. In a wording that the packs don't
// foresee, the value could be any of them.
func (a *Analysis) possibleSecrets() (found []syntax.Range) {
	if !slices.ContainsFunc(a.readings[:a.used], func(r *reading) bool {
		return slices.ContainsFunc(r.scores, func(s Score) bool { return s.Confidence >= plausible && s.Intent.HasSecrets() })
	}) && !slices.ContainsFunc(a.ranked(nil, 1), func(in *Intent) bool { return in.HasSecrets() && a.sharedWords(a.Nearest(in, 1)) > 0 }) {
		return nil
	}
	r := a.said()
	for i, word := range r.Words {
		if r.Info[i].Common || a.engine.carriers[word] > 0 || a.engine.rules.Words[word] > 0 {
			continue
		}
		start, end := r.freeText(syntax.Range{From: i, To: i + 1})
		if last := len(found) - 1; last >= 0 && (found[last].To > start || strings.TrimSpace(a.in.Text[found[last].To:start]) == "") {
			found[last].To = end
		} else {
			found = append(found, syntax.Range{From: start, To: end})
		}
	}
	return found
}
