package rewrite

import (
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/pack"
)

// A Part is one stretch of a sentence that was split.
type Part struct {
	// Reading is nil for a harmless aside.
	*Reading
	// Bytes is where it stands in the text.
	Bytes syntax.Range
}

// These bound the work on one sentence.
const (
	longestSplit  = 160 // words
	mostPieces    = 24
	fewPieces     = 6 // up to here, every run of pieces is a hypothesis
	longestOfMany = 4 // and beyond, only runs of up to so many
)

// A segment is some pieces in a row, and a reading of them.
type segment struct {
	from, to int // pieces
	form     form
	*Reading
	// borrowed is true if the reading has words of its neighbour.
	borrowed bool
}

// A Splitter finds the requests and asides of one sentence.
type Splitter struct {
	*Rewriter
	// Said is the sentence as it stands.
	Said *Reading
	// Parts is nil unless Step has found a better way to take the sentence than as one request.
	Parts []Part

	base, whole *Reading
	pieces      []piece
	forms       []form
	segments    []segment
}

// Reset prepares s for a sentence, and keeps its memory.
func (s *Splitter) Reset(w *Rewriter, said *Reading) {
	*s = Splitter{Rewriter: w, Said: said, forms: s.forms[:0], segments: s.segments[:0]}
}

// Step proposes each run of a sentence's pieces as a request of its own.
func (s *Splitter) Step(whole *Reading) *Round {
	// A negation, a corrected value or a typo may concern only one of the requests.
	if s.whole, s.base = whole, whole; whole.Negated || len(whole.Corrections)+len(whole.Typos) > 0 {
		s.base = s.Said
	}
	if len(s.base.Words) > longestSplit || !s.mayImprove() {
		return nil
	}
	s.pieces = s.Rewriter.pieces(s.base, s.Schema.HasCommands && !s.tolerant() && (whole.Placed == nil || !whole.Placed.Lenient))
	if len(s.pieces) > mostPieces {
		s.pieces = s.Rewriter.pieces(s.base, false)
	}
	n := len(s.pieces)
	if n == 0 || n > mostPieces {
		return nil
	}
	for _, p := range s.pieces {
		s.forms = append(s.forms, s.Rewriter.formOf(s.base, p.Range))
	}
	round := &Round{Choose: s.borrow}
	for from := range n {
		for to := from + 1; to <= n && to-from < n && (n <= fewPieces || to-from <= longestOfMany); to++ {
			if s.mayCut(from) && s.mayCut(to) {
				s.segments = append(s.segments, segment{from: from, to: to, form: s.formOf(from, to)})
				round.Hypotheses = append(round.Hypotheses, s.hypothesis(s.words(from, to)))
			}
		}
	}
	return round
}

// mayImprove reports whether the reading of the whole sentence leaves anything open.
func (s *Splitter) mayImprove() bool {
	r := s.whole
	if r.Placed != nil {
		if _, isExample := s.Usage.Of(r.Placed).Example(&r.Sentence.Sentence); isExample && r.Confidence() >= likely || r.Settled && r.Placed.Lenient && r.Placed.Access == pack.AccessFull {
			return false
		}
	}
	if in, _ := r.Top(); in == nil || r.Confidence() < sure || in.Category == pack.CategoryConversational {
		return true
	}
	if m := r.TopMatch(); m != nil && m.Whole && !m.Exhaustive {
		return true // a regex may run on, by ".*", over the next request
	}
	// An intent's examples may happen to have the words of another request: "stop it, then pull".
	return r.Account.LeftOver+r.Account.FreeText > 0 || !r.Settled && (len(r.Spans) > 1 || r.HasJoint())
}

// tolerant reports whether the whole sentence is understood, and needs no aside to be.
func (s *Splitter) tolerant() bool {
	r := s.whole
	return s.understood(r) && r.Account.FreeText == 0 && r.Account.LeftOver > 0 && r.Account.Features.Harmless() && len(r.Account.Unexplained) == 0
}

func (s *Splitter) words(from, to int) syntax.Range {
	return syntax.Range{From: s.pieces[from].From, To: s.pieces[to-1].To}
}

// formOf returns the form of a segment's first clause.
func (s *Splitter) formOf(from, to int) form {
	end := from + 1
	for end < to && s.pieces[end].before == runOn {
		end++
	}
	return s.Rewriter.formOf(s.base, s.words(from, end))
}

func (s *Splitter) hypothesis(words ...syntax.Range) Hypothesis {
	h := s.base.with(nil)
	for _, w := range words {
		h.Tokens = syntax.AppendSpan(h.Tokens, s.base.Span(w.From, w.To))
	}
	h.Refused, h.Limits = false, nil
	return h
}

// mayCut reports whether a segment may begin with a piece. A bare "and" carries on
// a question about doing: "how do I save and push".
func (s *Splitter) mayCut(at int) bool {
	if at == 0 || at == len(s.pieces) {
		return true
	}
	p := s.pieces[at]
	if p.marked || p.before == reason || s.forms[at] != order || s.base.Phrase(p.From, lang.Opener|lang.Filler) > 0 {
		return true
	}
	for i := at - 1; i >= 0; i-- {
		before := s.pieces[i]
		mood, _ := s.base.Mood(before.Range)
		if mood == syntax.About {
			return false
		}
		if before.marked {
			break
		}
	}
	return true
}

func (s *Splitter) understood(r *Reading) bool {
	in, confidence := r.Top()
	return in != nil && confidence >= likely && (!in.IsCommand() || in.Lenient || !r.Account.Foreign())
}
