package rewrite

import (
	"slices"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// A joint is what stands between two pieces of a sentence.
type joint uint8

const (
	edge    joint = iota // nothing: the piece is the first or the last
	runOn                // nothing, but the next word can begin a request or a statement
	comma                // or a colon or a dash
	reason               // "because", "so"
	and                  // one word that may as well join two values
	andThen              // words or a mark that only join requests: "and then", "also", a full stop
)

// A piece is words with no joint inside them.
type piece struct {
	syntax.Range
	before joint
	// marked is true if punctuation stands before it, and joined if a word such as "and" does.
	marked, joined bool
}

// pieces cuts a reading wherever one request could end and another, or an aside, begin.
func (w *Rewriter) pieces(r *Reading, runOns bool) []piece {
	var pieces []piece
	current := piece{}
	for i := r.Start + 1; i < r.End; i++ {
		n, before := jointAt(r, i)
		if before == edge && runOns && w.mayBegin(r, i, current) {
			before = runOn
		}
		if before == edge || i+n >= r.End || i <= current.From || w.holdsTogether(r, i, n) {
			continue
		}
		current.To = i
		pieces = append(pieces, current)
		current = piece{Range: syntax.Range{From: i + n}, before: before, marked: r.BreakBefore(i) || r.AfterColon(i), joined: before == and || n > 0 && before != reason}
		i += n
	}
	if len(pieces) == 0 {
		return nil
	}
	current.To = len(r.Words)
	return append(pieces, current)
}

// jointAt returns the joint that starts at word i, and how many words it has.
func jointAt(r *Reading, i int) (int, joint) {
	if n := r.ListAt(list.Joiner, i); n > 0 && r.EndsWord(i+n) && r.ListAt(list.ConditionWord, i+n-1) <= 1 {
		if r.Phrase(i, lang.Conjunction|lang.Connector) >= n && n == 1 || r.ListAt(list.ValueJoiner, i) == n {
			return n, and
		}
		return n, andThen
	}
	if n := r.ListAt(list.Reason, i); n > 0 && r.EndsWord(i+n) && r.ListAt(list.Function, i) <= n && r.ListBefore(list.Function, i+n) <= n && i+n+1 < r.End && !r.BreakBefore(i+n+1) {
		return n, reason
	}
	if afterConnective(r, i) || afterSign(r, i) {
		return 0, and
	}
	if !r.BreakBefore(i) && !r.AfterColon(i) || r.AfterColon(i) && r.Token(i).Glued {
		return 0, edge
	}
	if slices.ContainsFunc(r.Tokens[r.Info[i-1].Token+1:r.Info[i].Token], endsSentence) {
		return 0, andThen
	}
	return 0, comma
}

// afterConnective reports whether the verb before word i ends as one does that
// another request follows: the 고 of "불 끄고 문 잠가". That of "끄고 싶어" only leads to more endings.
func afterConnective(r *Reading, i int) bool {
	if r.Token(i-1).Kind != text.Glyph || r.ListBefore(list.Connective, i) == 0 || !r.EndsWord(i) || r.ListAt(list.Connective, i-1) > 1 || r.PhraseBefore(i, lang.Universal) > 0 {
		return false
	}
	moreEndings := r.ListAt(list.Function, i) > 1 || r.ListAt(list.Auxiliary, i) > 0 || r.Phrase(i, lang.Afterthought) > 0 || r.Info[i].Common && r.Token(i).Glued
	return !moreEndings || r.BreakBefore(i) || r.Evident(i) != nil
}

// afterSign reports whether a "&" or a "+" stands by itself before word i.
func afterSign(r *Reading, i int) bool {
	sign := r.Tokens[r.Info[i].Token-1]
	return (sign.Text == "&" || sign.Text == "+") && !sign.Glued && !r.Token(i).Glued
}

func endsSentence(t text.Token) bool {
	return slices.Contains([]string{".", ";", "!", "?", "。"}, t.Text)
}

// mayBegin reports whether a request or a statement may begin at word i, with no mark before it.
func (w *Rewriter) mayBegin(r *Reading, i int, current piece) bool {
	const shortest = 2
	if i < max(current.From, r.Start)+shortest || i > r.End-shortest || r.Joined(i) || r.Info[i].Quoted || r.Capitalised(i) {
		return false
	}
	if r.ListAt(list.Auxiliary, i-1)+r.ListAt(list.Article, i-1) > 0 || r.Phrase(i-1, lang.Subject) > 0 || r.Info[i-1].Filler&(lang.Opener|lang.Social) != 0 || r.PhraseBefore(i, lang.Opener|lang.Negator) > 0 {
		return false
	}
	asks := r.Phrase(i, lang.Question) > 0 && (r.ListAt(list.Finite, i) == 0 || r.ListAt(list.StatementStart, i+1) > 0) // not the "is" of "it is late"
	return asks || r.Phrase(i, lang.Opener|lang.Closing) > 0 || r.ListAt(list.Verb, i) > 0 || r.ListAt(list.StatementStart, i) > 0 && r.ListAt(list.Finite, i) > 0
}

// holdsTogether reports whether the n words at i are no joint after all: they lie in
// a typed value or a quotation, introduce free text, or belong to a correction.
func (w *Rewriter) holdsTogether(r *Reading, i, n int) bool {
	for k := range r.Found {
		if v := &r.Found[k]; v.From < i && i+n < v.To && v.Resolved && r.Evident(v.From) != nil {
			return true
		}
	}
	if r.Info[i-1].Quoted && r.Info[i].Quoted || r.ListBefore(list.Pair, i+n+1) > 0 || r.ListBefore(list.Speech, i) > 0 || r.ListBefore(list.Quoting, i) > 0 && n == 0 && !r.BreakBefore(i) {
		return true
	}
	if n > 0 && insidePhrase(r, i) {
		return true
	}
	const corrections = lang.Correction | lang.WeakCorrection
	afterMarker := r.PhraseBefore(i, corrections) > 0 && r.Phrase(i-1, lang.Social)+r.ListAt(list.Reason, i) == 0
	if afterMarker || r.Phrase(i+n, lang.Correction) > 0 {
		return true
	}
	return n == 0 && r.Confidence() >= likely && slices.ContainsFunc(r.Spans, func(s slots.Span) bool {
		return s.Value == nil && s.From == i && (!r.BreakBefore(i) || r.AfterColon(i))
	})
}

// insidePhrase reports whether word i belongs to a question word or the like that began
// before it: the "que" of "por que" gives no reason.
func insidePhrase(r *Reading, i int) bool {
	const longestPhrase = 5
	for from := max(0, i-longestPhrase); from < i; from++ {
		if from+r.Phrase(from, lang.Question|lang.AboutQuestion|lang.Negator|lang.Opener) > i {
			return true
		}
	}
	return false
}

// HasJoint reports whether a mark or a word could part two requests in a reading.
func (r *Reading) HasJoint() bool {
	for i := r.Start + 1; i < r.End; i++ {
		if _, j := jointAt(r, i); j != edge {
			return true
		}
	}
	return false
}

// OnlyJoins reports whether some words do nothing but join requests, or are politeness.
func (r *Reading) OnlyJoins(words syntax.Range) bool {
	for i := words.From; i < words.To; {
		n := max(r.ListAt(list.Joiner, i), r.ListAt(list.Function, i), r.Info[i].Skip)
		if i += n; n == 0 {
			return false
		}
	}
	return true
}
