package slots

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/usage"
)

// Free text takes any words, so a rule or the tagger may give it too many. This
// file finds its edges.

// asMarked places the slots of a sentence that is an example with free text, as that marks them.
func (p *placing) asMarked() bool {
	if !p.intent.Takes("") {
		return false
	}
	marks, ok := p.usage.Example(&p.Sentence.Sentence)
	for _, m := range marks {
		p.add(Span{Slot: p.intent.Slot(m.Name), Range: syntax.Range{From: m.Start, To: m.End}})
	}
	for _, slot := range p.intent.Slots {
		if ok {
			p.byType(slot, extract.Clear) // examples needn't mark what its type finds
		}
	}
	slices.SortFunc(p.spans, func(x, y Span) int { return x.From - y.From })
	return ok && (len(marks) > 0 || !slices.ContainsFunc(p.intent.Slots, p.isNeverMarked))
}

func (p *placing) isNeverMarked(slot *schema.Slot) bool {
	return slot.Kind == "" && !p.usage.Slots[slot.Index].Texts.AreMarked()
}

// byExample gives a free-text slot the words that an example marks as its value,
// where a match would cut them apart: "play Stand by Me" names no artist.
func (p *placing) byExample(match *rules.Match) (found bool) {
	for _, slot := range p.intent.Slots {
		for i := p.Start; slot.Kind == "" && i < len(p.Words); i++ {
			n, _ := p.usage.Slots[slot.Index].Texts.Known.Longest(p.Words[i:])
			words := syntax.Range{From: i, To: i + n}
			cuts := func(c rules.Capture) bool { return c.Overlaps(words) && (c.From > words.From || c.To < words.To) }
			if n > 1 && slices.ContainsFunc(match.Captures, cuts) && p.add(Span{Slot: slot, Range: words}) {
				found = true
			}
		}
	}
	return found
}

// fitText trims the spans of free text, drops those that name nothing, and parts
// a list in a slot that repeats into its items.
func (p *placing) fitText() {
	if !slices.ContainsFunc(p.spans, func(s Span) bool { return s.Value == nil }) {
		return
	}
	fitted := make(Spans, 0, len(p.spans))
	for _, s := range p.spans {
		seen := &p.usage.Slots[s.Slot.Index].Texts
		if s.Value == nil && p.Info[s.From].Quoted {
			if end := p.QuoteEnd(s.From); end < s.To && !s.Slot.Repeats && p.ListAt(list.Joiner, end) > 0 && !p.Info[s.To-1].Quoted {
				s.To = end // a further request follows the quotation
			}
		}
		if s.Value != nil || p.Info[s.From].Quoted || seen.WellKnown() || !p.intent.IsCommand() && !s.Slot.Repeats && s.Tagged > 0 && p.trustsTagger() {
			fitted = append(fitted, s)
			continue
		}
		if s.Tagged > 0 {
			s.Range = p.widened(p.trimmed(s, seen))
		}
		// "Don't wait for me" doesn't end in politeness.
		if seen.AreMessages() && s.To == p.End && p.ListAt(list.Preposition, s.To) > 0 && !p.BreakBefore(s.To) {
			s.To += p.Info[s.To].Skip
		}
		if s.From < p.End && p.End < s.To && (p.BreakBefore(p.End) || p.Capitalised(p.End-1)) && !seen.AreMessages() && !p.Capitalised(p.End) { // "…, cheers", "Oslo too"
			s.To = p.End
		}
		// No name or task ends in a word such as "has", so that one was misheard.
		if s.Len() > 1 && !seen.AreMessages() && s.To < p.End && p.ListAt(list.Finite, s.To-1) > 0 && !p.inGlyphs() && !p.Capitalised(s.To-1) {
			s.To--
		}
		if p.intent.IsCommand() {
			s.To = p.beforeLimit(s, seen)
		}
		for _, item := range p.items(s) {
			if s.Range = item; item.Len() > 0 && !p.namesNothing(item, seen) && len(fitted) < mostSpans {
				fitted = append(fitted, s)
			}
		}
	}
	p.spans = fitted
}

func (p *placing) isOwn(i int) bool {
	return !p.Capitalised(i) && !p.Joined(i) && !p.Joined(i+1) && p.usage.Says(p.Stem(i))
}

// trimmed returns tagged text without the verb that begins the sentence, and
// without prepositions at its end.
func (p *placing) trimmed(s Span, seen *usage.Texts) syntax.Range {
	words := s.Range
	if words.From <= p.Start && !p.usage.Slots[s.Slot.Index].Opens {
		words.From = min(p.Start+max(p.ListAt(list.Verb, p.Start), 1), words.To)
		for words.Len() > 0 && !p.Capitalised(words.From) && p.ListAt(list.Function, words.From) == 1 {
			words.From++
		}
	}
	for !seen.AreSentences() && words.Len() > 0 && !p.Capitalised(words.To-1) && p.isParticle(words.To-1) {
		words.To--
	}
	return words
}

func (p *placing) isParticle(i int) bool {
	return p.Lexicon.Particle(p.Words[i]) || p.Info[i].Common && p.Phrase(i, lang.AnswerLead) > 0
}

// beforeLimit returns where free text ends without a time or a condition that
// follows it: "play jazz until midnight". A sentence may well end in those, but
// not in a repetition that its request's own date can't hold.
func (p *placing) beforeLimit(s Span, seen *usage.Texts) int {
	var kinds extract.Kinds
	if seen.AreNames() || p.intent.Takes(extract.Date) && !seen.AreMessages() {
		kinds = extract.KindOf(extract.Recurrence)
	}
	if kinds == 0 || s.Len() < 2 {
		return s.To
	}
	end := s.To
	if seen.AreNames() {
		end = p.firstLimit(s.Range, seen)
		kinds |= extract.KindOf(extract.Date) | extract.KindOf(extract.Duration)
	}
	for v := range p.Quantities(kinds) {
		inName := v.From > 0 && p.Capitalised(v.To-1) && p.HasCapital(v.From-1) || p.Joined(v.From)
		if v.From > s.From && v.From < end && v.To == min(s.To, p.End) && v.Strength == extract.Clear && !inName {
			end = v.From
		}
	}
	for end < s.To && end > s.From+1 && !p.Capitalised(end-1) && p.Info[end-1].Common {
		end--
	}
	return end
}

// firstLimit returns the word at which a condition, a closing time or a manner begins inside a name, or its end.
func (p *placing) firstLimit(name syntax.Range, seen *usage.Texts) int {
	for i := name.From + 1; i < name.To; i++ {
		opens := i+1 < name.To && p.Phrase(i, lang.Condition)+p.ListAt(list.ConditionWord, i)+p.ListAt(list.Manner, i) > 0
		closes := i+p.ListAt(list.TimeWord, i) == name.To && (p.ListAt(list.Preposition, i-1) > 0 || p.Phrase(i-1, lang.Universal) > 0)
		if p.ListAt(list.Joiner, i) > 0 && p.namesAnother(syntax.Range{From: i, To: name.To}) {
			return i
		}
		n := p.ListAt(list.RangeStart, i)
		if n > 0 && i+n < name.To && p.intent.Takes(extract.Date) { // "move the [review] from Monday to Friday"
			if _, isDate := p.Read(extract.Date, syntax.Range{From: i + n, To: name.To}); isDate {
				return i
			}
		}
		counts := !seen.Digits && i+2 < name.To && p.ListAt(list.Preposition, i) > 0 && usage.IsDigits(p.Words[i+1]) // "with 20 percent more"
		if (opens || closes || counts) && !p.Capitalised(i) && !p.Capitalised(name.To-1) {
			return i
		}
	}
	return name.To
}

// namesAnother reports whether some words introduce a name of their own: "and one called Spring".
func (p *placing) namesAnother(words syntax.Range) bool {
	for i := words.From; i+1 < words.To; i++ {
		if p.ListAt(list.TitleCue, i) > 0 && !p.Capitalised(i) {
			return true
		}
	}
	return false
}

// items returns the items of a list in a slot that repeats: "leeks, cream and limes".
func (p *placing) items(s Span) (items []syntax.Range) {
	from := s.From
	for i := s.From; s.Slot.Repeats && i < s.To; i++ {
		n := p.Phrase(i, lang.Conjunction)
		known, _ := p.usage.Slots[s.Slot.Index].Texts.Known.Longest(p.Words[i:s.To])
		if whole := max(p.ListAt(list.Pair, i), known); whole > 0 {
			if i > from && p.BreakBefore(i) {
				items, from = append(items, syntax.Range{From: from, To: i}), i
			}
			i += whole - 1
			continue
		}
		joins := n > 0 && i > from && i+n < s.To && p.Words[i-1] != p.Words[i+n] // not "half and half"
		if joins || i > from && p.BreakBefore(i) {
			items, from = append(items, syntax.Range{From: from, To: i}), i+n
			i += max(n-1, 0)
		}
	}
	return append(items, syntax.Range{From: from, To: s.To})
}

// namesNothing reports whether free text is only a word such as "something", or
// one with which the examples speak of any value: the "an event" of "cancel an event".
func (p *placing) namesNothing(words syntax.Range, seen *usage.Texts) bool {
	if seen.Has(p.Words[words.From:words.To]) || p.Info[words.From].Quoted {
		return false
	}
	vague := false
	for i := words.From; i < words.To; {
		n := p.ListAt(list.Vague, i)
		switch {
		case p.Capitalised(i):
			return false
		case n > 0:
			vague = true
		case p.Info[i].Common:
		case !seen.AreSentences() && p.ListAt(list.Function, i) > 0 && !p.inGlyphs(): // any kana may be an ending
			n, vague = p.ListAt(list.Function, i), true
		case !seen.AreSentences() && p.isOwn(i) && !seen.Has(p.Words[i:i+1]):
			vague = true
		default:
			return false
		}
		i += max(n, 1)
	}
	return vague || !seen.AreSentences() && p.Info[words.To-1].Common
}
