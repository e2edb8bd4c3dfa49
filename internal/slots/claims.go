package slots

import (
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/values"
)

// A Claim is an LLM's word that a slot's value stands at one of some places, in bytes.
type Claim struct {
	Slot   string
	Places []syntax.Range
}

// Claimed returns the spans that claims give an intent's slots. They may rival what
// the tagger or a value's type placed, but not what a rule or quotes did. said is
// the whole sentence, of which s may lack the words that were taken back.
func Claimed(s, said *values.Sentence, in *schema.Intent, match *rules.Match, spans Spans, claims []Claim) Spans {
	if match != nil && match.Whole && match.Exhaustive {
		return nil
	}
	p := placing{Sentence: s}
	for _, span := range spans {
		captured := match != nil && slices.ContainsFunc(match.Captures, func(c rules.Capture) bool { return c.Slot == span.Slot.Name && c.Overlaps(span.Range) })
		if span.Tagged == 0 && (captured || span.Value == nil) {
			p.spans = append(p.spans, span)
		}
	}
	certain := len(p.spans)
	for _, claim := range claims {
		slot := in.Slot(claim.Slot)
		if slot == nil || p.spans[:certain].Fill(slot) || p.spans.Fill(slot) && !slot.Repeats {
			continue
		}
		for _, at := range claim.Places {
			if words, ok := p.wholeWords(said, at); ok && p.add(Span{Slot: slot, Range: words}) {
				break
			}
		}
	}
	return p.spans[certain:]
}

// wholeWords returns the words at some bytes, unless those cut a word or hold one that was taken back.
func (p *placing) wholeWords(said *values.Sentence, bytes syntax.Range) (words syntax.Range, ok bool) {
	words.From, words.To = p.WordsIn(bytes.From, bytes.To)
	first, last := said.WordsIn(bytes.From, bytes.To)
	if words.Len() == 0 || first == last {
		return words, false
	}
	start, end := p.Token(words.From).Start, p.Token(words.To-1).End
	if p.endsInClosing(words) {
		words.To = p.End
	}
	return words, start >= bytes.From && end <= bytes.To && start == said.Token(first).Start && end == said.Token(last-1).End
}

// Admit returns found with a claimed value in place of its rivals. It replaces no
// secret, and no valid value by an invalid one.
func Admit(found []entity.Entity, e entity.Entity, slot *schema.Slot) []entity.Entity {
	rival := func(o entity.Entity) bool {
		return o.Slot == e.Slot && !slot.Repeats || o.Start < e.End && e.Start < o.End
	}
	if slices.ContainsFunc(found, func(o entity.Entity) bool {
		same := o.Slot == e.Slot && o.Start == e.Start && o.End == e.End
		return same || rival(o) && (o.Metadata.Sensitive || o.Metadata.ValidationError == "" && e.Metadata.ValidationError != "")
	}) {
		return found
	}
	found = append(slices.DeleteFunc(found, rival), e)
	slices.SortStableFunc(found, func(x, y entity.Entity) int { return x.Start - y.Start })
	return found
}
