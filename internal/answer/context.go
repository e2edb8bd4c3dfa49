package answer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/rewrite"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
)

// Reference is part of dialog.Response.
func (a *Sentence) Reference() dialog.Reference {
	r := a.first()
	switch r.Reference() {
	case rewrite.Earlier:
		return dialog.Earlier
	case rewrite.EarlierFile:
		return dialog.EarlierFile
	case rewrite.ActiveFile:
		return dialog.ActiveFile
	default:
	}
	s := &r.Sentence.Sentence
	for at := range s.Words {
		// A template's free text may have matched the word, which is still no value.
		if r.Spans.Overlap(syntax.Range{From: at, To: at + 1}) {
			continue
		}
		if r.Settled && s.Phrase(at, lang.Pronoun) > 0 {
			return dialog.Earlier
		}
		if listed(s, at, list.PluralPronoun) > 0 && s.Phrase(at, lang.Subject) == 0 {
			return dialog.EarlierAll
		}
	}
	return dialog.NoReference
}

// followsUp reports whether the sentence leans on the one before.
func (a *Sentence) followsUp() bool {
	s := a.said()
	reference := a.Reference()
	return s.Phrase(0, lang.FollowUp) > 0 || s.PhraseBefore(len(s.Words), lang.FollowUp|lang.Again) > 0 || reference == dialog.Earlier || reference == dialog.EarlierAll
}

// Continues is part of dialog.Response.
func (a *Sentence) Continues() bool {
	s := a.said()
	for at := max(s.End-1, 1); at < len(s.Words); at++ {
		if listed(s, at, list.Addition) > 0 && s.Phrase(at, lang.Social) == 0 {
			return true
		}
	}
	return a.opensWithRole(lang.SameFor) || a.opensWith(list.Addition)
}

// MayHold is part of dialog.Response.
func (a *Sentence) MayHold(slot *schema.Slot) bool {
	const longestSecret = 2 // words
	s := a.said()
	if in, _ := a.first().Top(); in != nil && !in.HasSecrets() && a.isOrder(in) {
		return false
	}
	numbers := a.p.Reader.Finder.Find(nil, s, extract.KindOf(extract.Number))
	if len(numbers) > 0 || strings.ContainsFunc(s.Raw, unicode.IsDigit) || s.Has(lang.Correction|lang.WeakCorrection) {
		return true
	}
	if slot.Kind != "" {
		return slices.ContainsFunc(a.p.Said.Found, func(v extract.Value) bool { return v.Kind == slot.Kind })
	}
	at := 0
	for n := 1; n > 0 && at < s.End; at += n {
		n = max(s.Phrase(at, syntax.Padding|lang.Again), listed(s, at, list.Lead, list.SelfNaming))
	}
	return s.End-at <= longestSecret
}

// isOrder reports whether the sentence starts with a verb of an intent's examples, and goes on.
func (a *Sentence) isOrder(in *schema.Intent) bool {
	r := a.first()
	if r.End-r.Start < 2 || r.Info[r.Start].Common || r.Phrase(r.Start, lang.AnswerLead|lang.Reporter) > 0 || len(r.At(r.Start)) > 0 {
		return false
	}
	return a.p.Usage.Of(in).Verbs[r.Stem(r.Start)]
}
