package engine

import (
	"cmp"
	"slices"

	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/rewrite"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/pack"
)

// A Request is one thing that a sentence asks for.
type Request struct {
	*rewrite.Reading
	// span is where it stands in the text, if the sentence has more than it.
	span   [2]int
	asides [][2]int
	// previous is the request before it in the sentence, or nil.
	previous *Request
	// shared has the times and conditions of the other requests, which may be meant
	// for this one too: "lock up and switch off at ten".
	shared []frame.Unexplained
	// beyondLimit has the requests that follow it, and that there is no room for.
	beyondLimit []frame.Unexplained
	outside     outside
}

// Text returns where the request stands in the sentence, in bytes.
func (r *Request) Text() (start, end int) {
	if r.span == [2]int{} {
		return 0, len(r.Raw)
	}
	return r.span[0], r.span[1]
}

func (r *Request) access() pack.Access {
	if r.Confidence() == 0 || r.Negated {
		return pack.AccessNone
	}
	return r.Placed.Access
}

// listRequests fills p.Requests from a sentence's parts, or from the whole if it has none.
func (p *Parse) listRequests(whole *rewrite.Reading, parts []rewrite.Part) {
	p.Requests = p.Requests[:0]
	var asides [][2]int
	for _, part := range parts {
		if span := [2]int{part.Bytes.From, part.Bytes.To}; part.Reading == nil {
			asides = append(asides, span)
		} else if !p.repeatsLast(part.Reading) {
			p.addRequests(part.Reading, span)
		}
	}
	if parts == nil {
		p.addRequests(whole, [2]int{})
	}
	// A lenient intent's handler reads the whole sentence, so the one with most access stands for all.
	if len(p.Requests) > p.MaxRequests && !slices.ContainsFunc(p.Requests, func(r *Request) bool { return r.Placed != nil && !r.Placed.Lenient }) {
		p.Requests = append(p.Requests[:0], slices.MaxFunc(p.Requests, func(x, y *Request) int { return cmp.Compare(x.access(), y.access()) }))
	}
	for i, r := range p.Requests[1:] {
		r.previous = p.Requests[i]
	}
	p.shareLimits()
	if len(p.Requests) > p.MaxRequests {
		last := p.Requests[p.MaxRequests-1]
		for _, r := range p.Requests[p.MaxRequests:] {
			start, end := r.Text()
			last.beyondLimit = append(last.beyondLimit, p.unexplained(start, end, frame.ReasonRequest))
		}
		p.Requests = p.Requests[:p.MaxRequests]
	}
	p.Requests[0].asides = asides
}

// addRequests adds a reading's request, or one for each value of its list: "the hall
// and the porch". Without room for those, the list stays in its slot.
func (p *Parse) addRequests(r *rewrite.Reading, span [2]int) {
	var each []slots.Spans
	if len(r.Spans) > 1 && len(r.Corrections) == 0 && r.Confidence() >= p.Policy.MinConfidence {
		each = r.Spans.Each(&r.Sentence.Sentence)
	}
	if len(each) == 0 || len(p.Requests)+len(each) > p.MaxRequests {
		p.Requests = append(p.Requests, &Request{Reading: r, span: span})
		return
	}
	for _, spans := range each {
		item := *r
		item.Spans, item.Evidence = spans, r.Clone()
		p.Requests = append(p.Requests, &Request{Reading: &item, span: span})
	}
}

// repeatsLast reports whether a reading has the very words of the last request, as when a recogniser stutters.
func (p *Parse) repeatsLast(r *rewrite.Reading) bool {
	if len(p.Requests) == 0 {
		return false
	}
	last := p.Requests[len(p.Requests)-1]
	return slices.Equal(last.Words[last.Start:last.End], r.Words[r.Start:r.End])
}

func (p *Parse) shareLimits() {
	for _, r := range p.Requests {
		for _, run := range r.Account.Unexplained {
			if len(p.Requests) == 1 || run.Reason != frame.ReasonTime && run.Reason != frame.ReasonCondition {
				continue
			}
			start, end := r.Bytes(run.Range)
			for _, other := range p.Requests {
				// Only one at the very start or end of the sentence can be meant for all.
				opens, closes := r == p.Requests[0] && run.From <= r.Start, r == p.Requests[len(p.Requests)-1] && run.To >= r.End
				if other.span != r.span && (opens || closes) {
					other.shared = append(other.shared, p.unexplained(start, end, run.Reason))
				}
			}
		}
	}
}
