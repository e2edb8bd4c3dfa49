// Package slots is the stage that gives an intent's slots their words, and makes
// checked entities of them. A slot is placed by the intent's rule, else by the
// tagger, and last by its type.
package slots

import (
	"cmp"
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/usage"
	"github.com/intently/intently/internal/values"
)

// A Span is the words that fill a slot.
type Span struct {
	Slot *schema.Slot
	syntax.Range
	// Value is nil for free text.
	Value *extract.Value
	// Tagged is the tagger's confidence, and 0 if a rule or a type placed it.
	Tagged float64
	// Reader, unless nil, is Slot with the type that a template reads these words as.
	Reader *schema.Slot
	// Apart has more words that belong to the value, if any: the "on Friday" of "on
	// Friday I need it at 7", or the "from 20" of "from 20 to 60".
	Apart syntax.Range
}

// Spans are in the order of the sentence, once placed.
type Spans []Span

// Overlap reports whether a span has one of some words.
func (list Spans) Overlap(words syntax.Range) bool {
	return slices.ContainsFunc(list, func(s Span) bool { return s.Overlaps(words) || s.Apart.Overlaps(words) })
}

// Fill reports whether a slot has a span.
func (list Spans) Fill(slot *schema.Slot) bool {
	return slices.ContainsFunc(list, func(s Span) bool { return s.Slot == slot })
}

const (
	// mostSpans bounds the values of one request, and so the work of placing them.
	mostSpans = 64
	// likelyTag is the tagger's confidence from which words are a value though none was found there.
	likelyTag = 0.5
)

// A Placer serves one goroutine.
type Placer struct {
	Usage   *usage.Usage
	Model   *learn.Model
	Scratch *learn.Scratch
}

// placing is the work on one intent in one sentence.
type placing struct {
	*values.Sentence
	intent *schema.Intent
	packs  *usage.Usage
	usage  *usage.Intent
	spans  Spans
}

// Place returns the spans of an intent's slots. match is the intent's best rule, or nil.
func (pl *Placer) Place(s *values.Sentence, in *schema.Intent, match *rules.Match) Spans {
	if len(in.Slots) == 0 || s.Reader.Finder.Stopped() {
		return nil
	}
	p := placing{Sentence: s, intent: in, packs: pl.Usage, usage: pl.Usage.Of(in)}
	if p.asMarked() {
		return p.spans
	}
	if match != nil && (match.Whole || match.Literals > 1) && !p.byExample(match) {
		for _, c := range match.Captures {
			p.add(Span{Slot: in.Slot(c.Slot), Range: c.Range, Value: c.Value, Reader: in.Reader(c.Capture)})
		}
		if match.Whole && match.Exhaustive {
			p.settle()
			p.fitText()
			p.byChange()
			return p.spans
		}
	}
	p.byCues()
	p.byTags(pl.Model.Tag(in.Index, s.ForModel(), pl.Scratch))
	p.byNeighbours()
	p.byQuotes()
	for _, strength := range []extract.Strength{extract.Clear, extract.Weak} {
		for _, slot := range in.Slots {
			p.byType(slot, strength)
		}
	}
	for _, slot := range in.Slots {
		p.byNextWord(slot)
	}
	p.settle()
	p.byRole()
	p.byChange()
	p.takeNewDate()
	p.byConjunction()
	p.joinNumbers()
	slices.SortFunc(p.spans, func(x, y Span) int { return x.From - y.From })
	p.dropSource()
	p.dropUnlisted()
	p.fitText()
	return p.spans
}

// Over returns the span that gives a slot some words, if they can be its value.
func Over(s *values.Sentence, slot *schema.Slot, words syntax.Range) (Span, bool) {
	p := placing{Sentence: s}
	if !p.add(Span{Slot: slot, Range: words}) {
		return Span{}, false
	}
	return p.spans[0], true
}

// add adds a span, unless its words hold no value of its slot's kind or are taken.
func (p *placing) add(s Span) bool {
	if cmp.Or(s.Reader, s.Slot).Kind != "" && s.Value == nil {
		if s.Value = p.valueIn(s); s.Value == nil {
			return false
		}
		s.Range = values.Words(s.Value)
	}
	if s.Value != nil && s.Value.Strength == extract.Guess && s.Slot.IsCustom() {
		if name := p.beforeTime(s.Range); name != s.Range {
			s.Range, s.Value = name, p.Unlisted(s.Value.Kind, name)
		}
	}
	if s.Value == nil && s.Tagged > 0 && p.endsInClosing(s.Range) {
		s.To = p.End
	}
	if p.spans.Overlap(s.Range) {
		return false
	}
	p.spans = append(p.spans, s)
	return true
}

// endsInClosing reports whether some words run on into a closing "please".
func (p *placing) endsInClosing(words syntax.Range) bool {
	return words.From < p.End && p.End < words.To && p.Info[p.End].Filler == lang.Closing
}

func (p *placing) byTags(tags []learn.Span) {
	const leastTagged = 0.01 // 0 would mean that it wasn't
	byRule := len(p.spans)
	for _, t := range tags {
		s := Span{Slot: p.intent.Slot(t.Name), Range: syntax.Range{From: t.Start, To: t.End}, Tagged: max(t.Confidence, leastTagged)}
		if p.needsCue(s.Slot) && !s.Slot.Required && !p.Capitalised(s.From) {
			continue // unknown words are no reason to fill an optional slot
		}
		s.Slot = p.byPreviousWord(s)
		if s.Slot.Kind == extract.Date {
			s.Value = p.partOfDate(s, tags)
		}
		if !p.spans[:byRule].Fill(s.Slot) && !p.rulesOut(s.Slot, s.Range) && len(p.spans) < mostSpans {
			p.add(s)
		}
	}
	// Of two values that were tagged for a slot that takes one, the less likely
	// moves to an empty slot of the same kind.
	for i := range p.spans {
		s := &p.spans[i]
		beats := func(o Span) bool {
			return o.Slot == s.Slot && (o.Tagged > s.Tagged || o.Tagged == s.Tagged && o.From > s.From)
		}
		if s.Tagged == 0 || s.Slot.Repeats || s.Slot.Kind == "" || !slices.ContainsFunc(p.spans, beats) {
			continue
		}
		if k := slices.IndexFunc(p.intent.Slots, func(o *schema.Slot) bool { return o.Kind == s.Slot.Kind && !p.spans.Fill(o) }); k >= 0 {
			s.Slot = p.intent.Slots[k]
		}
	}
}

// byQuotes takes quoted words as free text, where it is clear for which slot.
func (p *placing) byQuotes() {
	from := slices.IndexFunc(p.Info, func(w syntax.Info) bool { return w.Quoted })
	isFree := func(s *schema.Slot) bool { return s.Kind == "" }
	only := slices.IndexFunc(p.intent.Slots, isFree)
	if from <= 0 || only < 0 || slices.ContainsFunc(p.intent.Slots[only+1:], isFree) {
		return
	}
	slot, quoted := p.intent.Slots[only], syntax.Range{From: from, To: p.QuoteEnd(from)}
	others := slices.DeleteFunc(slices.Clone(p.spans), func(s Span) bool { return s.Slot == slot })
	captured := slices.ContainsFunc(p.spans, func(s Span) bool { return s.Slot == slot && s.Tagged == 0 && s.From <= from && quoted.To <= s.To })
	if !captured && !others.Overlap(quoted) {
		p.spans = append(others, Span{Slot: slot, Range: quoted})
	}
}
