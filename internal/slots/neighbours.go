package slots

import (
	"slices"

	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
)

// With few examples, the tagger goes by which values a slot has had. The words
// beside a value say more: "to", "from", "no".

// byPreviousWord returns a span's slot, or the only one of its kind that examples
// have after the word before it.
func (p *placing) byPreviousWord(s Span) *schema.Slot {
	if s.From == 0 || s.Slot.Kind == "" || len(p.usage.Slots[s.Slot.Index].Before) == 0 {
		return s.Slot
	}
	follows := func(o *schema.Slot) bool {
		return o.Kind == s.Slot.Kind && slices.Contains(p.usage.Slots[o.Index].Before, p.Words[s.From-1])
	}
	if i := slices.IndexFunc(p.intent.Slots, follows); i >= 0 && !slices.ContainsFunc(p.intent.Slots[i+1:], follows) {
		return p.intent.Slots[i]
	}
	return s.Slot
}

// rulesOut reports whether a value of a slot's list is said only to be refused: "no onions".
func (p *placing) rulesOut(slot *schema.Slot, words syntax.Range) bool {
	return slot.IsCustom() && !p.usage.Slots[slot.Index].RuledOut && p.RulesOut(words)
}

// byNextWord gives an optional slot the unknown word that stands where its values
// do. Without it, "feed the angus herd" would feed the default one.
func (p *placing) byNextWord(slot *schema.Slot) {
	nouns := p.usage.Slots[slot.Index].After
	if len(nouns) == 0 || p.spans.Fill(slot) || !slot.IsCustom() || p.Reader.IsOpen(slot.Kind) {
		return
	}
	for i := p.Start + 1; i < p.End-1; i++ {
		w := p.Info[i]
		unknown := w.Roles == 0 && w.Skip == 0 && !p.packs.Knows(p.Words[i]) && len(p.At(i)) == 0
		if unknown && p.Info[i-1].Common && slices.Contains(nouns, p.Words[i+1]) {
			p.add(Span{Slot: slot, Range: syntax.Range{From: i, To: i + 1}})
			return
		}
	}
}
