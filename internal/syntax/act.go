package syntax

import "github.com/intently/intently/internal/lang"

// A DialogAct is a sentence that means something only in a conversation.
type DialogAct uint8

// The dialog acts.
const (
	NoAct DialogAct = iota
	Yes
	No
	Cancel
	Again
)

// LongestAct is the most words of a dialog act. In Japanese each character is one.
const LongestAct = 24

// DialogAct returns what the sentence does, if that is all that it does.
func (s *Sentence) DialogAct() DialogAct {
	const fillers = lang.Closing | lang.Afterthought | lang.Social | lang.Opener | lang.Filler | lang.WeakCorrection
	switch words := s.Words; {
	case len(words) > LongestAct || !s.Has(lang.Yes|lang.No|lang.Cancel|lang.Again):
	case s.Lexicon.Consists(words, lang.Again, fillers&^lang.WeakCorrection) && !s.Has(lang.No|lang.Cancel):
		return Again
	case s.Lexicon.Consists(words, lang.Cancel, fillers|lang.No|lang.Yes|lang.Pronoun):
		return Cancel
	case s.Lexicon.Consists(words, lang.No, fillers|lang.Yes|lang.Connector|lang.NoNegator):
		return No
	case s.Lexicon.IsYes(s.Raw):
		return Yes
	}
	return NoAct
}
