package answer

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// Emoji that answer a yes-or-no question in any language.
const (
	emojiYes = "👍👌✅✔"
	emojiNo  = "👎❌🚫✖"
)

const questionMarks = "?？؟"

// politeness is what may stand around a remark without changing it.
const politeness = lang.Social | lang.Filler | lang.Closing | lang.Interjection | lang.WeakCorrection | lang.Afterthought

// Act is part of dialog.Response.
func (a *Sentence) Act() dialog.Act {
	s := a.said()
	act := dialog.Act(s.DialogAct())
	switch {
	case strings.ContainsAny(s.Raw, emojiNo) && (act == dialog.Yes || len(s.Words) == 0):
		return dialog.No
	case act != dialog.NoAct || len(s.Words) > syntax.LongestAct:
		return act
	case len(s.Words) == 0 && strings.ContainsAny(s.Raw, emojiYes) && !a.asks():
		return dialog.Yes
	case len(s.Words) > 0 && a.yesLength() == len(s.Words) && !a.asks():
		return dialog.Yes
	case s.Hesitated && isWhole(s.Lexicon.List(list.Agreement), text.Words(s.Raw)) && !a.asks(): // "uh huh"
		return dialog.Yes
	case a.consistsOf(list.GiveUp):
		return dialog.Cancel
	}
	return dialog.NoAct
}

func isWhole(list lang.List, words []string) bool {
	return len(words) > 0 && list.Match(words) == len(words)
}

// asks reports whether the sentence has a question mark that is meant as one.
func (a *Sentence) asks() bool {
	s := a.said()
	return strings.ContainsAny(s.Raw, questionMarks) && !endsIn(s.Lexicon.List(list.Rhetorical), s.Words)
}

// yesLength returns how many of the first words say yes and nothing else.
func (a *Sentence) yesLength() (at int) {
	s := a.said()
	if strings.ContainsAny(s.Raw, emojiNo) || isWhole(s.Lexicon.List(list.Irony), s.Words) {
		return 0
	}
	for at < len(s.Words) {
		n := max(s.Lexicon.Match(s.Words[at:], lang.Yes), listed(s, at, list.Agreement))
		if at > 0 {
			n = max(n, s.Phrase(at, lang.Closing), listed(s, at, list.AfterYes))
		}
		if n == 0 {
			break
		}
		at += n
	}
	return at
}

// listed returns the length of the longest phrase of some lists at a word, or 0.
// No phrase spans a comma: "no, problem" isn't "no problem".
func listed(s *syntax.Sentence, at int, lists ...list.Name) (length int) {
	if at >= len(s.Words) || s.Info[at].Quoted || s.Joined(at) {
		return 0
	}
	end := at + 1
	for end < len(s.Words) && end-at < 2*longestPhrase && !s.BreakBefore(end) {
		end++
	}
	for _, name := range lists {
		s.Lexicon.List(name).Each(s.Words[at:end], func(n int) {
			if !s.Joined(at + n) {
				length = max(length, n)
			}
		})
	}
	return length
}

// consistsOf reports whether the sentence is a phrase of a list, and otherwise only politeness.
func (a *Sentence) consistsOf(name list.Name) (found bool) {
	s := a.said()
	for at := 0; at < len(s.Words); {
		n, polite := listed(s, at, name), s.Phrase(at, politeness)
		if n+polite == 0 {
			return false
		}
		found, at = found || n >= polite, at+max(n, polite)
	}
	return found
}

// opens reports whether a test holds at the first word, or at one that only politeness comes before.
func (a *Sentence) opens(test func(at int) bool) bool {
	s := a.said()
	for at := 0; at < len(s.Words); {
		if test(at) {
			return true
		}
		n := s.Phrase(at, politeness|lang.Connector)
		if n == 0 {
			break
		}
		at += n
	}
	return false
}

func (a *Sentence) opensWith(lists ...list.Name) bool {
	return a.opens(func(at int) bool { return listed(a.said(), at, lists...) > 0 })
}

func (a *Sentence) opensWithRole(roles lang.Role) bool {
	return a.opens(func(at int) bool { return a.said().Phrase(at, roles) > 0 })
}

// Aside is part of dialog.Response.
func (a *Sentence) Aside() dialog.Aside {
	s := a.said()
	inAClause := func(lists ...list.Name) bool {
		return slices.ContainsFunc(s.Clauses(nil), func(c syntax.Clause) bool { return listed(s, c.From, lists...) > 0 })
	}
	switch {
	case len(s.Words) == 0 && strings.ContainsAny(s.Raw, questionMarks):
		return dialog.Pardon
	case a.opensWith(list.Options) || a.consistsOf(list.BareOptions) || inAClause(list.Options):
		return dialog.Options
	case a.opensWith(list.Pardon) || a.consistsOf(list.BarePardon) || inAClause(list.Pardon):
		return dialog.Pardon
	case a.opensWith(list.Wait, list.Looking) || a.consistsOf(list.BareWait) || inAClause(list.Wait, list.Looking):
		return dialog.Wait
	}
	return dialog.NoAside
}

// Interrupts is part of dialog.Response.
func (a *Sentence) Interrupts() bool {
	s := a.said()
	for at := range s.Words {
		if listed(s, at, list.Looking) > 0 {
			return false
		}
	}
	return a.opensWith(list.Interruption) || s.End < len(s.Words) && listed(s, s.End, list.Interruption) > 0
}

// Announces is part of dialog.Response.
func (a *Sentence) Announces(start, end int) bool {
	s := a.said()
	from, to := s.WordsIn(start, end)
	return a.opens(func(at int) bool { return at <= from && to <= at+listed(s, at, list.Interruption) })
}

// Corrects is part of dialog.Response.
func (a *Sentence) Corrects() bool {
	s := a.said()
	denies := slices.ContainsFunc(a.p.Said.Found, func(v extract.Value) bool { return isDenied(s, syntax.Range{From: v.From, To: v.To}) })
	return denies || a.Overrules() || a.opensWithRole(lang.WeakCorrection|lang.Denial)
}

// Overrules is part of dialog.Response.
func (a *Sentence) Overrules() bool {
	s := a.said()
	saysNo := a.opens(func(at int) bool { return s.Phrase(at, lang.No) > 0 && s.Phrase(at, lang.NoNegator) == 0 })
	return saysNo || a.replaces()
}

// replaces reports whether the sentence says in so many words that it replaces something.
func (a *Sentence) replaces() bool {
	s := a.said()
	return a.opensWithRole(lang.Correction) || a.opensWith(list.Replacement) || endsIn(s.Lexicon.List(list.Replacement), s.Words)
}

// Withdraws is part of dialog.Response. Free text may well start with "skip that".
func (a *Sentence) Withdraws(slot *schema.Slot) bool {
	s := a.said()
	return a.opens(func(at int) bool {
		n := s.Phrase(at, lang.Cancel)
		return n > 0 && at+n < len(s.Words) && (s.BreakBefore(at+n) || n > 1 && slot.Kind != "")
	})
}

// Hedges is part of dialog.Response.
func (a *Sentence) Hedges() bool { return a.said().Phrase(0, lang.Yes|lang.No|lang.NoNegator) > 0 }

// Agrees is part of dialog.Response.
func (a *Sentence) Agrees() bool {
	const doubts = lang.Correction | lang.WeakCorrection | lang.Negator | lang.ClauseNegator | lang.Connector | lang.Condition |
		lang.Later | lang.Sequel | lang.Filler | lang.Afterthought | lang.Social | lang.Question | lang.AboutQuestion
	s, yes := a.said(), a.yesLength()
	for at := yes; at < len(s.Words); at++ {
		if s.Phrase(at, doubts) > s.Phrase(at, lang.Closing) {
			return false
		}
	}
	// "Please" and "right" begin any request.
	return s.Phrase(0, lang.Yes) > 0 && !a.asks() && yes > 0
}

// Echoes is part of dialog.Response.
func (a *Sentence) Echoes(in *schema.Intent) bool {
	s, yes := a.said(), a.yesLength()
	// "Please delete it" may be a new request.
	if yes == 0 || yes == s.Phrase(0, lang.Closing) || len(s.Words) > syntax.LongestAct || a.asks() || a.Negated(in) {
		return false
	}
	best, _ := a.first().Top()
	named := text.Words(in.ID + " " + in.Description)
	// The verb may be a yes itself, as in "yes, confirm it".
	for at := min(yes, len(s.Words)-1); at > 0; at-- {
		verb, rest := s.Words[at], s.Words[at+1:]
		if s.Token(at).Kind == text.Glyph {
			return a.echoesInGlyphs(in, at)
		}
		isVerb := !s.Info[at].Common && (a.p.Usage.Of(in).Verbs[s.Lexicon.Stem(verb)] || named[0] == verb)
		onlyPoints := len(rest) == 0 || s.Lexicon.Consists(rest, lang.Pronoun|lang.Closing, 0) || listed(s, at+1, list.PluralPronoun) == len(rest)
		if isVerb && onlyPoints && (best == in || slices.Contains(named, verb)) {
			return true
		}
	}
	return false
}

// echoesInGlyphs is Echoes for a verb of several syllables or characters, from a word on.
func (a *Sentence) echoesInGlyphs(in *schema.Intent, from int) bool {
	const longestVerb = 4
	r, named := a.p.Said, text.Words(in.Description)
	hasValue := slices.ContainsFunc(r.Found, func(v extract.Value) bool { return v.From >= from })
	if r.End <= from || r.End-from > longestVerb || r.MayNegate() || r.Stance.Mood != syntax.Request || hasValue {
		return false
	}
	best, _ := a.first().Top()
	return !slices.ContainsFunc(r.Words[from:r.End], func(word string) bool {
		return !slices.Contains(named, word) && (best != in || a.p.Usage.Wording[word] == 0)
	})
}
