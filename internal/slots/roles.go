package slots

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/usage"
)

// byRole moves values between slots of one kind to where the examples have their
// roles: in "into the hall from the shed", the hall is the goal.
func (p *placing) byRole() {
	fits := func(s Span, slot *schema.Slot) bool {
		role, _ := usage.RoleOf(&p.Sentence.Sentence, s.From)
		return role != usage.Plain && p.usage.Slots[slot.Index].Roles&role != 0
	}
	for i := range p.spans {
		s := &p.spans[i]
		if s.Value == nil || s.Reader != nil {
			continue
		}
		for _, slot := range p.intent.Slots {
			if slot == s.Slot || slot.Kind != s.Slot.Kind || fits(*s, s.Slot) || !fits(*s, slot) {
				continue
			}
			if k := slices.IndexFunc(p.spans, func(o Span) bool { return o.Slot == slot && !fits(o, slot) }); k >= 0 {
				p.spans[k].Slot = s.Slot
			}
			s.Slot = slot
		}
	}
}

// dropSource keeps only the value that a sentence goes to, where a slot was also given the
// one that it leaves and its examples have none such: "out of the shed and into the barn".
func (p *placing) dropSource() {
	for i := len(p.spans) - 2; i >= 0; i-- {
		for _, pair := range [...][2]int{{i, i + 1}, {i + 1, i}} {
			old, kept := p.spans[pair[0]], &p.spans[pair[1]]
			if old.Slot != kept.Slot || kept.Apart.Len() > 0 || p.usage.Slots[old.Slot.Index].Roles&usage.Source != 0 {
				break
			}
			leaves, marker := usage.RoleOf(&p.Sentence.Sentence, old.From)
			if enters, _ := usage.RoleOf(&p.Sentence.Sentence, kept.From); leaves == usage.Source && enters == usage.Goal {
				kept.Apart = syntax.Range{From: marker.From, To: old.To}
				p.spans = slices.Delete(p.spans, pair[0], pair[0]+1)
				break
			}
		}
	}
}

// takeNewDate gives the Friday of "move it from Monday to Friday" to a slot that has an example
// after "to". To any other, those words are one stretch of time.
func (p *placing) takeNewDate() {
	for i := range p.spans {
		s := &p.spans[i]
		roles := p.usage.Slots[s.Slot.Index].Roles
		if s.Slot.Kind != extract.Date || roles&usage.Goal == 0 || p.takesSource() || p.ListAt(list.RangeStart, s.From) == 0 {
			continue
		}
		for to := s.From + 2; to < s.To-1; to++ {
			date := syntax.Range{From: to + p.ListAt(list.RoleTo, to), To: s.To}
			if date.From == to || date.Len() == 0 {
				continue
			}
			if v, ok := p.Read(extract.Date, date); ok {
				s.Apart, s.Range, s.Value = syntax.Range{From: s.From, To: to}, date, &v
				break
			}
		}
	}
}

// takesSource reports whether some slot's examples stand after "from".
func (p *placing) takesSource() bool {
	return slices.ContainsFunc(p.usage.Slots, func(slot usage.Slot) bool { return slot.Roles&usage.Source != 0 })
}

// byChange takes the words of "from X to Y" as a slot's old and new value, if no
// slot is for such an X: "move it from Monday to Friday".
func (p *placing) byChange() {
	const longestValue = 6
	for i := range p.spans {
		role, to := usage.RoleOf(&p.Sentence.Sentence, p.spans[i].From)
		s := p.spans[i]
		if role != usage.Goal || s.Apart.Len() > 0 || p.takesSource() {
			continue
		}
		for from := to.From - 2; from >= max(p.Start, to.From-longestValue); from-- {
			old := syntax.Range{From: from + p.ListAt(list.RangeStart, from), To: to.From}
			isValue := s.Value == nil || slices.ContainsFunc(p.Found, func(v extract.Value) bool {
				return v.Kind == s.Slot.Kind && (v.To == old.To || v.To == old.To-1 && p.usage.Says(p.Stem(v.To))) && v.From >= old.From && v.From <= old.From+1
			})
			if old.From > from && old.Len() > 0 && !isValue && s.Slot.Kind == extract.Date {
				_, isValue = p.Read(extract.Date, old)
			}
			if old.From > from && isValue && !slices.ContainsFunc(p.spans, func(o Span) bool { return o.Slot != s.Slot && o.Overlaps(old) }) {
				p.spans[i].Apart = syntax.Range{From: from, To: old.To}
				p.spans = slices.DeleteFunc(p.spans, func(o Span) bool { return o.Overlaps(old) })
				return
			}
		}
	}
}
