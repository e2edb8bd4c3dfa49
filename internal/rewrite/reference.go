package rewrite

import (
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
)

// A Reference is how a sentence points at a value that it doesn't say.
type Reference uint8

// The references.
const (
	NoReference Reference = iota
	Earlier               // "it"
	EarlierFile           // "that file"
	ActiveFile            // "this file"
)

// Reference returns how the reading points at a value, if it does.
func (r *Reading) Reference() Reference {
	if !r.Has(lang.ActiveFile | lang.EarlierFile | lang.Pronoun) {
		return NoReference
	}
	for i := range r.Words {
		switch n := r.Phrase(i, lang.Pronoun); {
		case r.Settled && inCapture(r.TopMatch(), i):
		case r.Phrase(i, lang.ActiveFile) > 0:
			return ActiveFile
		case r.Phrase(i, lang.EarlierFile) > 0:
			return EarlierFile
		case n > 1 || n == 1 && r.isObject(i):
			return Earlier
		}
	}
	return NoReference
}

// isObject reports whether a pronoun stands for something, which the "that" of
// "the tests that failed" doesn't.
func (r *Reading) isObject(i int) bool {
	afterVerb := i <= r.Start+2 && r.Info[i].Roles&lang.Subject == 0
	return r.Settled || afterVerb || i+1 >= r.End
}

// RefersBack reports whether a pronoun outside some spans may stand for a value that was said before.
func (r *Reading) RefersBack(spans slots.Spans) bool {
	for i := range r.Words {
		isPronoun := r.Phrase(i, lang.Pronoun|lang.EarlierFile)+r.ListAt(list.PluralPronoun, i)+r.ListAt(list.PersonalPronoun, i) > 0 && r.Copula(i) == 0
		if isPronoun && !spans.Overlap(syntax.Range{From: i, To: i + 1}) && (r.isObject(i) || r.Placed != nil && r.Account.LeftOver == 0) {
			return true
		}
	}
	return false
}
