package engine

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/syntax"
)

// With few examples, the tagger goes by which values a slot has had. The words
// beside a value say more: "to", "from", "no".

func noteNeighbours(in *Intent, r *reading, slots []learn.Span) {
	for _, s := range slots {
		slot := in.Slot(s.Name)
		if slot.Kind == "" {
			continue
		}
		slot.denied = slot.denied || r.RulesOut(syntax.Range{From: s.Start, To: s.End})
		if s.Start > 0 && r.Info[s.Start-1].Common && !slices.Contains(slot.leads, r.Words[s.Start-1]) {
			slot.leads = append(slot.leads, r.Words[s.Start-1])
		}
		if in.Acts() && !slot.Required && s.End < len(r.Words) && !r.Info[s.End].Common && !slices.Contains(slot.heads, r.Words[s.End]) {
			slot.heads = append(slot.heads, r.Words[s.End])
		}
	}
}

// byLead returns a span's slot, or the only one of its kind that examples have
// after the word before it.
func (r *reading) byLead(in *Intent, s span) *Slot {
	if s.From == 0 || s.slot.Kind == "" || len(s.slot.leads) == 0 {
		return s.slot
	}
	led := func(o *Slot) bool { return o.Kind == s.slot.Kind && slices.Contains(o.leads, r.Words[s.From-1]) }
	if i := slices.IndexFunc(in.Slots, led); i >= 0 && !slices.ContainsFunc(in.Slots[i+1:], led) {
		return in.Slots[i]
	}
	return s.slot
}

// refuses reports whether the words rule out a value of a slot's list.
func (r *reading) refuses(slot *Slot, words syntax.Range) bool {
	return slot.Kind != "" && extract.KindOf(slot.Kind) == 0 && !slot.denied && r.RulesOut(words)
}

// placeUnlisted gives an optional slot the strange word that stands where its
// values do. Without it, "freeze my visa card" would freeze the default one.
func (a *Analysis) placeUnlisted(list spans, r *reading, slot *Slot) spans {
	if len(slot.heads) == 0 || list.fill(slot) || extract.KindOf(slot.Kind) != 0 || a.takesAny(slot.Kind) {
		return list
	}
	for i := r.Start + 1; i < r.End-1; i++ {
		if w := r.Info[i]; !w.Common && w.Roles == 0 && w.Skip == 0 && a.engine.known[r.Words[i]]+a.engine.carriers[r.Words[i]] == 0 && len(r.valuesAt(i)) == 0 &&
			r.Info[i-1].Common && slices.Contains(slot.heads, r.Words[i+1]) {
			return a.place(list, r, span{slot: slot, Range: syntax.Range{From: i, To: i + 1}})
		}
	}
	return list
}
