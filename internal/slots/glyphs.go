package slots

import (
	"slices"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/usage"
)

// inGlyphs reports whether the sentence is read by character. One character is too
// little to be a cue, so there the tagger places free text, and it may stop inside a word.
func (p *placing) inGlyphs() bool {
	return p.Start < p.End && (p.Token(p.Start).Kind == text.Glyph || p.Token(p.End-1).Kind == text.Glyph)
}

// widened returns tagged text with the rest of the words that it stops inside: "고구" becomes "고구마".
func (p *placing) widened(words syntax.Range) syntax.Range {
	if words.Len() == 0 || p.trustsTagger() {
		return words
	}
	for p.runsOn(words.From) && p.isLoose(words.From-1) && p.ListBefore(list.Verb, words.From) == 0 {
		words.From--
	}
	for p.runsOn(words.To) && p.ListAt(list.Verb, words.To) == 0 {
		// The き of 歯磨き粉 could be an ending, but for what follows it.
		inside := p.runsOn(words.To+1) && !p.Info[words.To].Common && p.ListAt(list.Function, words.To) == 1 && p.isLoose(words.To+1)
		if !inside && !p.isLoose(words.To) && !p.endsNoun(words.To) {
			break
		}
		words.To++
	}
	return words
}

// endsNoun reports whether a syllable is one more of a Korean noun, and no particle after it.
func (p *placing) endsNoun(i int) bool {
	particle := p.ListAt(list.NounParticle, i)
	return !p.EndsWord(i) && (particle == 0 || !p.EndsWord(i+particle)) && !p.isOwn(i) && !p.spans.Overlap(syntax.Range{From: i, To: i + 1})
}

// runsOn reports whether word i and the one before it are characters with nothing between them.
func (p *placing) runsOn(i int) bool {
	return i > p.Start && i < p.End && p.Token(i).Kind == text.Glyph && p.Token(i-1).Kind == text.Glyph && p.Token(i-1).End == p.Token(i).Start
}

// isLoose reports whether nothing else gives a character a part in the sentence.
func (p *placing) isLoose(i int) bool {
	const everyRole = ^lang.Role(0)
	listed := p.Phrase(i, everyRole&^lang.AnswerLead) + p.ListAt(list.Function, i) + p.ListAt(list.TimeWord, i) + p.ListBefore(list.TimeWord, i+1)
	return listed == 0 && !p.usage.Names[p.Stem(i)] && !p.spans.Overlap(syntax.Range{From: i, To: i + 1})
}

// byNeighbours places free text of which the tagger found none, by the characters beside it.
func (p *placing) byNeighbours() {
	for _, slot := range p.intent.Slots {
		if !p.needsCue(slot) || !p.inGlyphs() {
			continue
		}
		words := p.afterCue(slot)
		if words.Len() == 0 && p.usage.Slots[slot.Index].Opens {
			words = p.opening()
		}
		if words.Len() > 0 {
			p.add(Span{Slot: slot, Range: words, Tagged: likelyTag})
		}
	}
}

// afterCue returns the first loose character after one that stands before the slot in an example: "播放[月]亮".
func (p *placing) afterCue(slot *schema.Slot) syntax.Range {
	for i := p.Start + 1; i < p.End; i++ {
		before := p.Stem(i - 1)
		cued := slices.ContainsFunc(p.usage.Slots[slot.Index].Texts.Places, func(place usage.Place) bool { return slices.Contains(place.Cue, before) })
		if cued && !p.Info[i-1].Common && p.isLoose(i) && p.ListAt(list.Verb, i) == 0 {
			return syntax.Range{From: i, To: i + 1}
		}
	}
	return syntax.Range{}
}

// opening returns the first word, if a space or a particle parts it from the intent's own: "[りんご]をリストに".
func (p *placing) opening() syntax.Range {
	isOwn := func(i int) bool { return i < p.End && p.isOwn(i) && !p.Info[i].Common }
	for end := p.Start + 1; !isOwn(p.Start) && end < p.End && p.ListBefore(list.TimeWord, end) == 0 && !p.BreakBefore(end); end++ {
		if !p.Token(end).Glued && isOwn(end) || p.Info[end].Common && isOwn(end+1) {
			return syntax.Range{From: p.Start, To: end}
		}
	}
	return syntax.Range{}
}
