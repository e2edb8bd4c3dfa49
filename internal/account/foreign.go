package account

import (
	"slices"

	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/usage"
)

// Foreign reports whether so little of the sentence is explained that it is about
// something else. Then a question about the command would only be noise.
func (a *Account) Foreign() bool {
	return a.elsewhere && len(a.Unexplained) > 0 && !a.Features.Harmless()
}

// isAboutSomethingElse judges a sentence that has left-over words, and sets Remark. An
// unknown verb with the intent's own object may be a wording that the pack lacks, so
// that is asked about. The intent's verb with another object is not.
func (a *Accountant) isAboutSomethingElse(account *Account, runs []Run) bool {
	account.Remark = a.isRemark()
	otherObject := slices.ContainsFunc(runs, func(run Run) bool { return run.Reason == frame.ReasonWords && run.From > a.Start })
	hasName := slices.ContainsFunc(runs, func(run Run) bool { return a.Capitalised(run.From) })
	switch {
	case account.Remark, otherObject && !hasName && len(a.Spans) == 0 && a.needsListedValue(): // "lock my laptop", and not "page Karl"
		return true
	case account.Missing == 0:
		return a.hasOppositeVerb()
	case a.parts[a.Start] == wording && a.ListAt(list.Verb, a.Start) > 0: // "turn on the kitchen faucet"
		return otherObject && account.FreeText == 0
	}
	return a.hasOppositeVerb() || account.LeftOver > account.Explained+1 || account.Explained == 0
}

// hasOppositeVerb reports whether the sentence opens with a verb that undoes things,
// and the examples don't: "cancel my 7am alarm".
func (a *Accountant) hasOppositeVerb() bool {
	return a.parts[a.Start] == leftOver && a.ListAt(list.UndoingVerb, a.Start) > 0
}

func (a *Accountant) needsListedValue() bool {
	return slices.ContainsFunc(a.Intent.Slots, func(slot *schema.Slot) bool {
		return slot.Required && slot.DefaultValue == nil && slot.IsCustom() && !a.Reader.IsOpen(slot.Kind)
	})
}

// isRemark reports whether the sentence begins with a left-over subject or verb that
// makes it a statement or a question: "my husband sets it to 78", "would it help to".
func (a *Accountant) isRemark() bool {
	isOrder := a.ListAt(list.Desire, 0)+a.ListAt(list.Verb, a.Start)+a.PhraseBefore(a.Start, lang.Opener) > 0
	if isOrder || a.limits(a.Start) != "" {
		return false
	}
	for i := 0; i < a.End && (i <= a.Start || !a.BreakBefore(i)); i++ {
		if a.ListAt(list.Wish, i) > 0 {
			return false // "it has to be ready by Friday"
		}
		tellsOfThePast := usage.IsTensed(&a.Sentence.Sentence, i) && a.ListBefore(list.Article, i) == 0
		if a.parts[i] == leftOver && (i > a.Start && a.namesAnotherDoer(i) || a.ListAt(list.Finite, i) > 0 || tellsOfThePast) {
			return true
		}
	}
	asks := a.ListAt(list.Auxiliary, a.Start) > 0 && a.ListAt(list.StatementStart, a.Start+1) > 0 && a.Phrase(a.Start+1, lang.Determiner) == 0
	return asks || a.Phrase(a.Start, lang.Determiner) > 0 && a.Start+1 < a.End && a.parts[a.Start+1] == leftOver
}
