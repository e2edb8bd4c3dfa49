package engine

import (
	"slices"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// An Act is a sentence that means something only in a conversation.
type Act uint8

// The acts.
const (
	NoAct Act = iota
	Yes
	No
	Cancel
	Again
)

const longestAct = 12 // words

// said returns the sentence as it was said, with nothing set aside.
func (a *Analysis) said() *reading { return a.readings[0] }

// Act returns what the sentence does, if that is all that it does.
func (a *Analysis) Act() Act {
	const fillers = lang.Closing | lang.Afterthought | lang.Social | lang.Opener | lang.Filler | lang.WeakCorrection
	r := a.said()
	switch words := r.Words; {
	case len(words) > longestAct || !r.Has(lang.Yes|lang.No|lang.Cancel|lang.Again):
	case r.Lexicon.Consists(words, lang.Again, fillers&^lang.WeakCorrection) && !r.Has(lang.No|lang.Cancel):
		return Again
	case r.Lexicon.Consists(words, lang.Cancel, fillers|lang.No|lang.Yes|lang.Pronoun):
		return Cancel
	case r.Lexicon.Consists(words, lang.No, fillers|lang.Yes|lang.Connector|lang.NoNegator):
		return No
	case r.Lexicon.IsYes(a.in.Text):
		return Yes
	}
	return NoAct
}

// Withdraws reports whether the sentence begins by taking a request back, and
// goes on: "never mind, I found it". Free text may well start with "skip that".
func (a *Analysis) Withdraws(slot *Slot) bool {
	r := a.said()
	for i := 0; i <= r.Start && i < len(r.Words); i++ {
		if n := r.Phrase(i, lang.Cancel); n > 0 && i+n < len(r.Words) && (r.BreakBefore(i+n) || n > 1 && slot.Kind != "") {
			return true
		}
	}
	return false
}

// Roundabout reports whether a value of a list, which may be an everyday word,
// stands among words that the packs don't know: the "back" of "I'll be back".
func (a *Analysis) Roundabout(in *Intent, value entity.Entity) bool {
	r := a.said()
	if value.Type != entity.TypeCustom || in.Slot(value.Slot).Kind == "" || !in.Acts() {
		return false
	}
	for i := 0; i < len(r.Words); {
		n, t := r.Lexicon.Match(r.Words[i:], padding|lang.Common), r.Token(i)
		if n == 0 && (t.End <= value.Start || t.Start >= value.End) && a.engine.carriers[r.Words[i]] == 0 {
			return true
		}
		i += max(n, 1)
	}
	return false
}

// Corrects reports whether the sentence has words that take something back.
func (a *Analysis) Corrects() bool { return a.said().Has(lang.Correction | lang.WeakCorrection) }

// Hedges reports whether the sentence begins like an answer to a yes-or-no
// question, and goes on.
func (a *Analysis) Hedges() bool {
	return a.said().Phrase(0, lang.Yes|lang.No|lang.NoNegator) > 0
}

// Echoes reports whether the sentence is a yes that goes on only to repeat an
// intent's verb: "yes, delete it".
func (a *Analysis) Echoes(in *Intent) bool {
	r := a.said()
	for at := 1; at < min(len(r.Words), longestAct); at++ {
		verb, rest := r.Words[at], r.Words[at+1:]
		if r.Token(at).Kind == text.Glyph && r.Lexicon.Consists(r.Words[:at], lang.Yes, 0) && a.echoesInGlyphs(in, at) {
			return true
		}
		if !r.Lexicon.Consists(r.Words[:at], lang.Yes, lang.Closing) || !in.verbs[learn.Stem(verb)] || r.Info[at].Common {
			continue
		}
		best, _ := a.best.top()
		return (best == in || slices.Contains(text.Words(in.ID+" "+in.Description), verb)) && !a.Negated(in) && !strings.ContainsAny(a.in.Text, "?？") &&
			(len(rest) == 0 || r.Lexicon.Consists(rest, lang.Pronoun|lang.Closing, 0))
	}
	return false
}

// echoesInGlyphs is Echoes for a verb of several syllables or characters, from a word on.
func (a *Analysis) echoesInGlyphs(in *Intent, from int) bool {
	const longestVerb = 4
	r, named := a.said(), text.Words(in.Description)
	if r.End <= from || r.End-from > longestVerb || r.MayNegate() || r.mood != syntax.Request || strings.ContainsAny(a.in.Text, "?？") ||
		slices.ContainsFunc(r.values, func(v extract.Value) bool { return v.From >= from }) {
		return false
	}
	best, _ := a.best.top()
	return !slices.ContainsFunc(r.Words[from:r.End], func(word string) bool {
		return !slices.Contains(named, word) && (best != in || a.engine.carriers[word] == 0)
	})
}

// Means reports whether an act is an intent's own sentence, as "yep" is of an
// intent for agreeing. One stray example doesn't make it a command's.
func (in *Intent) Means(act Act) bool {
	return in.spoken[act] > 0 && (!in.Acts() || 3*in.spoken[act] >= in.spoken[NoAct])
}
