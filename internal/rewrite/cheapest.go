package rewrite

import (
	"math"
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/pack"
)

// This file finds the cheapest way through a sentence's segments.

// The costs of a way to split a sentence, in unexplained words. The least wins.
const (
	requestCost   = 0.6
	asideCost     = 0.35
	unknownCost   = 1.5
	runOnCost     = 0.4
	overrunCost   = 0.6  // a request goes on past an "and then"
	formCost      = 1.0  // a request that isn't worded as one has left-over words, or follows another
	rivalCost     = 1.5  // a slot has values that aren't a list
	doubtCost     = 1.0  // times the log of the confidence
	toleratedCost = 0.4  // a left-over word that the intent tolerates
	nameCost      = 0.35 // a word of a title or a name
	sentenceCost  = 0.2  // a word of a message or a task
	borrowCost    = 0.2
	swallowCost   = 1.5 // a request goes on over what is clearly one for another intent
)

// A path is the cheapest way to take the pieces up to one.
type path struct {
	cost     float64
	previous *path
	segment  segment
	kind     kind
	requests int
}

// A kind is what a segment is taken as.
type kind uint8

const (
	asRequest kind = iota
	asAside
	asUnknown
)

// choose sets Parts to the cheapest way through the segments, if that beats the whole sentence.
func (s *Splitter) choose() {
	n := len(s.pieces)
	// One path for each last kind, and for whether it has a request yet.
	best := make([][2 * (asUnknown + 1)]*path, n+1)
	best[0][0] = &path{}
	slices.SortStableFunc(s.segments, func(x, y segment) int { return x.from - y.from })
	for _, g := range s.segments {
		for _, previous := range best[g.from] {
			for k := asRequest; previous != nil && k <= asUnknown; k++ {
				cost, requests := previous.cost+s.cost(g, k, previous), previous.requests
				if k == asRequest {
					requests++
				}
				if old := &best[g.to][2*int(k)+min(requests, 1)]; !math.IsInf(cost, 1) && (*old == nil || cost < (*old).cost) {
					*old = &path{cost: cost, previous: previous, segment: g, kind: k, requests: requests}
				}
			}
		}
	}
	least, chosen := math.Inf(1), (*path)(nil)
	if s.understood(s.whole) {
		least = s.requestCost(segment{to: n, Reading: s.whole})
	}
	for _, p := range best[n] {
		if p != nil && p.requests > 0 && p.cost < least && s.isNeeded(p) {
			least, chosen = p.cost, p
		}
	}
	for p := chosen; p != nil && p.previous != nil; p = p.previous {
		part := Part{Reading: p.segment.Reading}
		if part.Bytes.From, part.Bytes.To = s.base.Bytes(s.words(p.segment.from, p.segment.to)); p.kind == asAside {
			part.Reading = nil
		}
		s.Parts = slices.Insert(s.Parts, 0, part)
	}
}

// isNeeded reports whether a path says more than the whole sentence does. One that
// only sets words aside doesn't, where the whole is no command or tolerates them.
func (s *Splitter) isNeeded(p *path) bool {
	if p.requests > 1 {
		return true
	}
	for p.kind != asRequest {
		p = p.previous
	}
	in, _ := p.segment.Top()
	whole, _ := s.whole.Top()
	switch {
	case !s.understood(s.whole):
		return p.segment.Confidence() >= firm && (p.segment.Account.LeftOver == 0 || in.IsCommand())
	case in != whole && whole.Category == pack.CategoryConversational:
		return p.segment.Confidence() >= firm
	case in != whole && !s.tolerant() && s.whole.Account.LeftOver > 0 && p.segment.Confidence() >= sure && p.segment.Account.LeftOver == 0:
		return true
	case whole.Lenient:
		return in != whole && !whole.IsCommand()
	}
	return !s.tolerant() && (in.IsCommand() || whole.IsCommand() || s.whole.Account.FreeText > 0 && p.segment.Account.LeftOver == 0)
}

func (s *Splitter) cost(g segment, k kind, previous *path) float64 {
	before, after := s.pieces[g.from].before, edge
	if g.to < len(s.pieces) {
		after = s.pieces[g.to].before
	}
	cost, ok := 0.0, false
	switch k {
	case asRequest:
		if ok = s.mayBeRequest(g, previous); ok {
			cost = s.requestCost(g)
		}
	case asAside:
		cost, ok = asideCost, s.mayBeAside(g, previous)
	case asUnknown:
		cost, ok = unknownCost, before != runOn && after != runOn && s.mayBeUnknown(g, previous)
	}
	if !ok {
		return math.Inf(1)
	}
	if before == runOn {
		cost += runOnCost
	}
	return cost
}

// requestCost is what speaks against taking a segment as one request.
func (s *Splitter) requestCost(g segment) float64 {
	in, confidence := g.Top()
	a := &g.Account
	cost := requestCost - doubtCost*math.Log(confidence)
	if a.Features.Harmless() {
		cost += toleratedCost*a.LeftOver + float64(len(a.Unexplained))
	} else {
		cost += max(a.LeftOver, float64(len(a.Unexplained)))
	}
	for _, span := range g.Spans {
		switch {
		case span.Value != nil && span.Value.Strength != extract.Guess:
		case s.Usage.Of(in).Slots[span.Slot.Index].Texts.AreSentences():
			cost += sentenceCost * float64(span.Len())
		default:
			cost += nameCost * float64(span.Len())
		}
	}
	if g.Spans.HasRivals(&g.Sentence.Sentence) || bindsToOneItem(g.Reading) {
		cost += rivalCost
	}
	if m := g.TopMatch(); m != nil && m.Whole && m.Spelt != nil {
		cost += toleratedCost * float64(max(m.Covers.Len()-m.Literals, 0))
	}
	for i := g.from; i < g.to; i++ {
		if i > g.from && s.pieces[i].before == andThen {
			cost += overrunCost
		}
		if g.to-g.from > 1 && s.swallows(g, i) {
			cost += swallowCost
		}
	}
	if g.borrowed {
		return cost + borrowCost
	}
	if g.to-g.from < len(s.pieces) && !s.isWordedAsRequest(g) {
		cost += formCost
	}
	return cost
}

// swallows reports whether a piece of a segment is by itself a clear request for
// another intent. A tagger takes any words for a title, so those are explained either way.
func (s *Splitter) swallows(g segment, at int) bool {
	isText := func(span slots.Span) bool {
		texts := &s.Usage.Of(g.Placed).Slots[span.Slot.Index].Texts
		return span.Value == nil && texts.AreSentences() && !texts.WellKnown()
	}
	isClause := s.pieces[at].before != runOn && (at+1 == len(s.pieces) || s.pieces[at+1].before != runOn)
	if !isClause || slices.ContainsFunc(g.Spans, isText) {
		return false
	}
	return slices.ContainsFunc(s.segments, func(o segment) bool {
		return o.from == at && o.to == at+1 && !o.borrowed && o.Placed != g.Placed && (s.isClearRequest(o) || s.isSpeltOut(o))
	})
}

// isSpeltOut reports whether a segment is a command in the words of a rule or an example, however few.
func (s *Splitter) isSpeltOut(g segment) bool {
	if g.Confidence() < sure || !g.Placed.IsCommand() {
		return false
	}
	if opens := g.form == fragment && g.End-g.Start > 1 && s.Usage.Of(g.Placed).Opens(&g.Sentence.Sentence); g.form != order && (!opens || g.Evident(g.Start) != nil) {
		return false
	}
	_, isExample := s.Usage.Of(g.Placed).Example(&g.Sentence.Sentence)
	return isExample || g.Settled || g.Account.LeftOver+g.Account.Missing == 0
}

// bindsToOneItem reports whether a value stands right before one item of a list, as
// "large" does in "a large tea and a scone". It must not count for the others.
func bindsToOneItem(r *Reading) bool {
	for i := 1; i < len(r.Spans); i++ {
		s, before := r.Spans[i], r.Spans[i-1]
		isItem := slices.ContainsFunc(r.Spans, func(o slots.Span) bool { return o.Slot == s.Slot && o.Range != s.Range })
		if isItem && before.To == s.From && before.Slot != s.Slot {
			return true
		}
	}
	return false
}
