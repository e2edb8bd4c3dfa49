package account

import (
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
)

// doubtText leaves over the free text that is unlike what the examples have there. Any
// words fit free text, so nothing else would keep the command from running.
func (a *Accountant) doubtText(missing float64) {
	for _, s := range a.Spans {
		if s.Value != nil || !a.isDoubtful(s, missing) {
			continue
		}
		for i := s.From; i < s.To; i++ {
			if a.parts[i] == freeText {
				a.parts[i] = leftOver
			}
		}
	}
}

func (a *Accountant) isDoubtful(s slots.Span, missing float64) bool {
	switch texts := &a.examples.Slots[s.Slot.Index].Texts; {
	case texts.WellKnown():
		return false
	case texts.AreProperNames() && a.isCommonNoun(s.Range):
		return true
	case s.Tagged == 0:
		return false
	case texts.AreMessages() && a.isNoMessage(s.Range):
		return true
	default: // only a guess put it there, so the rest has to say all that some example does
		return !a.spelt() && (missing > 0 || !texts.Resemble(a.Words[s.From:s.To]))
	}
}

// isNoMessage reports whether some words, with nothing to introduce them, only go on with the
// sentence: "write to Ann [in French]", "the porter [told me so]".
func (a *Accountant) isNoMessage(words syntax.Range) bool {
	const longestManner = 2
	first := words.From
	if a.AfterColon(first) || a.BreakBefore(first) || a.Info[first].Quoted || a.ListBefore(list.Quoting, first) > 0 {
		return false
	}
	isManner := words.Len() <= longestManner && a.ListAt(list.Preposition, first) > 0
	isPredicate := a.ListAt(list.Article, a.Start) > 0 && a.ListAt(list.Finite, first) > a.ListAt(list.StatementStart, first)
	return isManner || isPredicate
}

// isCommonNoun reports whether some words are no proper name, though they stand for one: the
// "my permit" of "renew my permit". They have no capital, and follow a word such as "my"
// or "a", or the sentence gives capitals to other names.
func (a *Accountant) isCommonNoun(words syntax.Range) bool {
	if a.Info[words.From].Quoted {
		return false
	}
	otherName := false
	for i := range a.Words {
		if a.Capitalised(i) && words.Contains(i) {
			return false
		}
		otherName = otherName || a.Capitalised(i)
	}
	article := words.From - 1 + a.ListAt(list.Article, words.From)
	return a.ListAt(list.Article, article) > 0 && (otherName || a.ListAt(list.Definite, article) == 0)
}
