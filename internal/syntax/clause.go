package syntax

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/text"
)

// A Range is the words From one index up To another.
type Range struct{ From, To int }

// A Clause is a part of a sentence that asks, or refuses, one thing.
type Clause struct {
	Range
	// Negator is the phrase that negates the clause, and empty if none does.
	Negator Range
	// Contrast is true if the clause says what to do in place of a negated one.
	Contrast bool
	// Bare is true if the clause holds nothing but fillers and negation.
	Bare bool
}

// Negated reports whether the clause asks for something not to be done.
func (c Clause) Negated() bool { return c.Negator.To > c.Negator.From }

const negators = lang.Negator | lang.ClauseNegator | lang.FinalNegator | lang.Postponement

// MayNegate is a quick test for whether Clauses could find a negated one.
func (s *Sentence) MayNegate() bool { return s.Has(negators | lang.Waiver) }

// Clauses appends the sentence's clauses to dst.
func (s *Sentence) Clauses(dst []Clause) []Clause {
	if len(s.Words) == 0 {
		return dst
	}
	var c Clause
	lead := 0 // where the clause's opening fillers end
	finish := func(at int, contrast bool) {
		if c.To = at; c.To > c.From {
			c.Bare = s.bare(c.Range)
			dst = append(dst, c)
		}
		c, lead = Clause{Range: Range{From: at}, Contrast: contrast}, at
	}
	for i := 0; i < len(s.Words); {
		// "Don't just delete it" has no second clause yet.
		contrast := s.Phrase(i, lang.Contrast) > 0 && (i == lead || c.Negated() && i > c.Negator.To+1)
		if i > lead && (s.BreakBefore(i) || contrast || s.Phrase(i, lang.Connector) > 0) {
			finish(i, false)
		}
		c.Contrast = c.Contrast || contrast && i == lead
		n, role := s.negatorAt(i, i == lead)
		if role != 0 && !c.Negated() {
			c.Negator = Range{i, i + n}
		}
		if n == 0 && i == lead {
			n = s.Phrase(i, lang.Opener|lang.Social|lang.Filler|lang.Connector)
			lead += n
		}
		i += max(n, 1)
		if role == lang.FinalNegator {
			finish(i, true)
		}
	}
	finish(len(s.Words), false)
	return dst
}

// negatorAt returns the length and role of the negator at word i. A phrase that
// only looks like one has a length and no role.
func (s *Sentence) negatorAt(i int, clauseStart bool) (int, lang.Role) {
	const longestVerb = 6 // syllables
	if n := s.Phrase(i, lang.Waivable); n > 0 {
		for at := i + n + 1; at <= i+n+longestVerb; at++ {
			if s.Phrase(at, lang.Waiver) > 0 {
				return n, lang.Negator
			}
		}
	}
	if s.Info[i].Roles&(negators|lang.NoNegator|lang.Opener|lang.Closing) == 0 {
		return 0, 0
	}
	n, role := s.longest(i, lang.NoNegator, lang.Closing, lang.Negator, lang.FinalNegator, lang.Postponement, lang.ClauseNegator)
	ends := i+n == len(s.Words) || i+n >= s.End || s.BreakBefore(i+n)
	if role == lang.NoNegator && i > s.Start && ends && s.Phrase(i, lang.Postponement) == n {
		role = lang.Postponement // "…, never mind"
	}
	switch role {
	case lang.NoNegator, lang.Closing:
		return n, 0
	case lang.ClauseNegator:
		// Wherever it stands, a "not" refuses the order after it. "That's not start" is a misheard "let's not start".
		if s.Phrase(i, lang.Interjection) == 0 && !clauseStart && s.ListAt(list.Verb, i+n) > 0 && s.PhraseBefore(i, lang.Social|lang.AnswerLead) == i {
			return n, lang.Negator
		}
		// "No, open it" and "…, no, the other one" negate nothing.
		if !clauseStart || s.BreakBefore(i+n) || i+n == len(s.Words) && i == 0 || s.Phrase(i, lang.Interjection) > 0 && s.Phrase(i+n, lang.Subject|lang.Opener|lang.Social|lang.Filler) > 0 {
			return 0, 0
		}
	case lang.Postponement:
		if !ends {
			return 0, 0
		}
	case lang.Negator:
		if !clauseStart && s.PhraseBefore(i, lang.Subject) > 0 || clauseStart && i > 0 && s.Info[i-1].Common && s.PhraseBefore(i, lang.Subject) > 0 {
			return n, 0
		}
	}
	return n, role
}

func (s *Sentence) bare(r Range) bool {
	const longestBare = 20
	return r.To-r.From <= longestBare && s.Lexicon.Consists(s.Words[r.From:r.To],
		negators|lang.Social|lang.Opener|lang.Closing|lang.Filler|lang.Interjection,
		lang.Afterthought|lang.Connector|lang.WeakCorrection)
}

// A Mood says whether words ask a question, and of which kind.
type Mood uint8

// The moods. A polite request ("can you…") is a Request.
const (
	Request     Mood = iota
	Question         // "is the light on"
	Conditional      // "turn it on if it is dark"
	About            // "how do I turn it on", "did you turn it on"
)

// Mood returns the mood of a clause, and the word that shows it.
func (s *Sentence) Mood(r Range) (Mood, int) {
	if !s.MayAsk() {
		return Request, 0
	}
	polite := false
	for i := r.From; i < r.To; {
		n, role := s.longest(i, lang.NoQuestion, lang.AboutQuestion, lang.Opener, lang.Filler, lang.Social, lang.Connector, lang.Question)
		if !polite && s.deliberates(i, n, r.To) {
			return About, i
		}
		if role == lang.AboutQuestion && s.ListAt(list.Contraction, i) > 0 && s.Copula(i) > 0 {
			return Request, 0 // "we're" is not "were"
		}
		switch role {
		case lang.AboutQuestion:
			return About, i
		case lang.Question:
			return Question, i
		case 0:
			n = r.To
		}
		polite = polite || role == lang.Opener
		i += n
	}
	// The "ますか" of "くれますか" only makes a request polite.
	ending := s.PhraseBefore(r.To, lang.Closing|lang.Afterthought)
	if n := s.PhraseBefore(r.To, lang.FinalAboutQuestion); n > 0 && n >= ending {
		return About, r.To - n
	}
	if n := s.PhraseBefore(r.To, lang.FinalQuestion); n > 0 && n >= ending && !polite && s.PhraseBefore(r.To, lang.Closing) == 0 {
		return Question, r.To - n
	}
	return Request, 0
}

// MayAsk is a quick test for whether Mood could find a question.
func (s *Sentence) MayAsk() bool {
	return s.Has(lang.Question|lang.AboutQuestion|lang.FinalQuestion|lang.FinalAboutQuestion) || s.questionMarkBefore(len(s.Words))
}

// questionMarkBefore reports whether one stands before word i, or for len(Words) at the end.
func (s *Sentence) questionMarkBefore(i int) bool {
	if i == 0 {
		return false
	}
	for _, t := range s.Tokens[s.Info[i-1].Token+1:] {
		if t.Kind != text.Symbol || t.Text == "?" || t.Text == "؟" {
			return t.Kind == text.Symbol
		}
	}
	return false
}

// deliberates reports whether only its question mark keeps a clause from being a
// request: "¿Cancelo el pedido?" asks "shall I?". A filler of n words starts at word i.
func (s *Sentence) deliberates(i, n, end int) bool {
	if !s.questionMarkBefore(end) {
		return false
	}
	inFirstPerson := func(ending []string) bool { return strings.HasSuffix(s.Words[i], ending[0]) }
	isVerb := n == 0 && s.Info[i].Roles == 0 && end-i > 1
	return s.ListAt(list.Deliberation, i) >= max(n, 1) || isVerb && slices.ContainsFunc(s.Lexicon.List(list.DeliberationEnding).Phrases(), inFirstPerson)
}

// Condition returns the word that makes the sentence conditional, or -1.
func (s *Sentence) Condition() int {
	universal := false
	for i := 0; i < len(s.Words) && s.Has(lang.Condition|lang.Exception); i++ {
		universal = universal && !s.BreakBefore(i) || s.Phrase(i, lang.Universal) > 0
		if n := s.Phrase(i, lang.Exception); n > 0 && universal && i+n < len(s.Words) && s.Phrase(i+n, lang.Negator|lang.Subject) == 0 {
			return i
		}
		if n := s.Phrase(i, lang.NoCondition); n > 0 {
			i += n - 1
		} else if s.Phrase(i, lang.Condition) > 0 {
			return i
		}
	}
	return -1
}

// RulesOut reports whether some words are said only to be refused: "no onions".
func (s *Sentence) RulesOut(r Range) bool {
	return s.Has(lang.Denial|lang.FinalDenial) &&
		(s.PhraseBefore(r.From, lang.Denial) > 0 && !s.BreakBefore(r.From) || s.Phrase(r.To, lang.FinalDenial) > 0 && !s.BreakBefore(r.To))
}

// Reported returns the verbs that the sentence uses to tell or ask what is or
// was done: the "deleted" of "I deleted it" and of "has it been deleted", and
// the "deleting" of "deleting it takes long".
func (s *Sentence) Reported(dst []string, asks bool) []string {
	tenses := s.Lexicon.HasTenses()
	for i := 0; i < len(s.Words) && (i == 0 || asks || tenses || s.Has(lang.Reporter|lang.Determiner)); i++ {
		if s.Phrase(i, lang.Urge) > 0 && !asks {
			break
		}
		word := s.Words[i]
		if !s.Info[i].Quoted && (tenses && s.Info[i].Roles == 0 && s.Lexicon.Tensed(word) || s.Lexicon.Inflected(word) && (asks || s.placedAsReport(i))) {
			dst = append(dst, word)
		}
	}
	return dst
}

// placedAsReport reports whether an inflected verb stands where it tells of a deed.
func (s *Sentence) placedAsReport(i int) bool {
	hasObject := s.Lexicon.Past(s.Words[i]) && s.Phrase(i+1, lang.Determiner) > 0 && !s.BreakBefore(i+1)
	return i == 0 || hasObject || s.PhraseBefore(i, lang.Reporter) > 0
}

// Correction returns the first phrase from word i on that may take back what
// came before it. A weak one, such as "no", often means something else.
func (s *Sentence) Correction(i int) (marker Range, weak, ok bool) {
	const either = lang.Correction | lang.WeakCorrection
	if !s.Has(either) {
		return marker, false, false
	}
	for i = max(i, s.Start+1); i < len(s.Words); i++ {
		end, phrases, strong := i, 0, false
		for n := s.Phrase(end, either); n > 0; n = s.Phrase(end, either) {
			strong = strong || s.Phrase(end, lang.Correction) == n
			end, phrases = end+n, phrases+1
		}
		// "Cheese but no bacon" takes no cheese back.
		if !strong && end > i && s.RulesOut(Range{end, end}) && s.PhraseBefore(i, lang.Connector|lang.Conjunction) > 0 {
			continue
		}
		// Spanish "no" negates the verb after it, unless a pause follows.
		if !strong && s.Phrase(end-1, lang.Negator) > 0 && !s.BreakBefore(end) {
			continue
		}
		if end > i && s.Phrase(i, lang.NoNegator|lang.Negator) <= end-i {
			return Range{i, end}, !strong && phrases == 1 && (!s.BreakBefore(i) || !s.BreakBefore(end)), true
		}
	}
	return marker, false, false
}
