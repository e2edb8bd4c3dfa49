package rewrite

import (
	"slices"

	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/syntax"
)

// borrow proposes the segments that lean on a neighbour. One without a verb takes
// the words of the request before it: "dim the hall to 40 and [dim] the porch to 20".
// A verb alone takes the object of the next: "save [app.go] and close app.go".
func (s *Splitter) borrow(read []*Reading) (*Reading, *Round) {
	for i, r := range read {
		s.segments[i].Reading = r
	}
	round := &Round{Choose: func(borrowed []*Reading) (*Reading, *Round) {
		for i, r := range borrowed {
			s.segments[len(read)+i].Reading = r
		}
		s.choose()
		return s.whole, nil
	}}
	for _, g := range s.segments[:len(read)] {
		var words []syntax.Range
		switch own := s.words(g.from, g.to); {
		case g.from > 0 && s.lacksVerb(g) && s.pieces[g.from].before != runOn && len(g.Found) > 0:
			if lender := s.lender(g.from); lender != nil {
				words, g.form = append(s.wording(lender, g.Reading), own), fragment
			}
		case g.to < len(s.pieces) && g.End-g.Start == 1 && g.form == order && s.forms[g.to] == order && s.pieces[g.to].joined:
			if next := s.pieces[g.to]; next.Len() > 1 {
				words = []syntax.Range{own, {From: next.From + 1, To: next.To}}
			}
		}
		if len(words) > 1 {
			s.segments = append(s.segments, segment{from: g.from, to: g.to, form: g.form, borrowed: true})
			round.Hypotheses = append(round.Hypotheses, s.hypothesis(words...))
		}
	}
	return s.whole, round
}

// lacksVerb reports whether a segment only names a thing and its details: "the porch for ten minutes".
func (s *Splitter) lacksVerb(g segment) bool {
	namesThing := (s.pieces[g.from].joined || len(g.Found) > 1) && g.ListAt(list.Article, g.Start) > 0 && !g.HasList(list.Finite) && !g.HasList(list.Wish)
	return g.form == fragment || namesThing && (g.form == statement || g.form == limit && len(g.Found) > 1) && !hasTensedVerb(g.Reading, syntax.Range{To: len(g.Words)})
}

// lender returns the nearest request before a piece that is worded as one and leaves no word over.
func (s *Splitter) lender(before int) *Reading {
	for at := before - 1; at >= 0; at-- {
		for _, g := range s.segments {
			if g.from == at && g.to <= before && !g.borrowed && s.understood(g.Reading) && !g.Negated && g.Account.LeftOver+g.Account.Missing == 0 && len(g.Spans) > 0 {
				return g.Reading
			}
		}
	}
	return nil
}

// wording returns a lender's words but for its values, its function words and those
// of which the borrower has the same or the opposite.
func (s *Splitter) wording(lender, borrower *Reading) (words []syntax.Range) {
	for i := 0; i < lender.End; i++ {
		word := lender.Words[i]
		said := slices.Contains(borrower.Words, word) || slices.ContainsFunc(lender.Lexicon.Opposites(word), func(o string) bool { return slices.Contains(borrower.Words, o) })
		opening := len(lender.Spans) > 0 && i < lender.Spans[0].From && !lender.Info[i].Common
		if !said && !lender.Spans.Overlap(syntax.Range{From: i, To: i + 1}) && (opening || lender.ListAt(list.Function, i) == 0 || lender.Lexicon.Particle(word)) {
			from, to := s.base.WordsIn(lender.Token(i).Start, lender.Token(i).End)
			words = append(words, syntax.Range{From: from, To: to})
		}
	}
	return words
}
