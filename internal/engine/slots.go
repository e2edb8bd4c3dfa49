package engine

import (
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// A span is the words that fill a slot. It has no value if they are free text.
type span struct {
	slot *Slot
	syntax.Range
	value *extract.Value
	// tagged is the tagger's confidence, and 0 if a rule or a type placed it.
	tagged float64
}

type spans []span

func (list spans) overlap(r syntax.Range) bool {
	return slices.ContainsFunc(list, func(s span) bool { return s.From < r.To && r.From < s.To })
}

func (list spans) fill(slot *Slot) bool {
	return slices.ContainsFunc(list, func(s span) bool { return s.slot == slot })
}

// mostSpans bounds the slots of one sentence, and so the work of placing them.
const mostSpans = 64

// Slots returns the values that the sentence gives an intent's slots, checked
// and in order, and then the caller's entities that fill none.
func (a *Analysis) Slots(in *Intent) []entity.Entity {
	r := a.best
	found := []entity.Entity{}
	list := a.spans(r, in)
	days := r.daysOfTimes(list)
	for i, s := range list {
		if slices.ContainsFunc(r.replaced, func(e entity.Entity) bool { return e.Slot == s.slot.Name }) {
			continue
		}
		if day := days[i]; day != nil {
			found = append(found, a.replace(r, in, s.slot, *s.value, a.entity(r, in, span{slot: s.slot, Range: s.Range, value: day})))
		} else {
			found = append(found, a.entity(r, in, s))
		}
	}
	for _, e := range r.replaced {
		if in.Slot(e.Slot) != nil {
			found = append(found, e)
		}
	}
	found = append(found, a.setAside(in, found)...)
	slotted := len(found)
	for _, e := range a.in.Found {
		if !slices.ContainsFunc(found[:slotted], func(f entity.Entity) bool { return f.Start < e.End && e.Start < f.End }) {
			e.Slot = ""
			found = append(found, e)
		}
	}
	return found
}

// setAside returns the value that a pronoun stands for in a clause that was set
// aside: "don't delete app.go, just open it".
func (a *Analysis) setAside(in *Intent, found []entity.Entity) []entity.Entity {
	said := a.said()
	if a.best == said || len(a.best.Words) == 0 || len(found) > 0 || a.Reference() != Earlier && a.Reference() != EarlierFile {
		return nil
	}
	for i, v := range slices.Backward(said.values) {
		if v.Strength != extract.Clear || v.End > a.best.Token(0).Start {
			continue
		}
		for _, slot := range in.Slots {
			if slot.Kind == v.Kind && !slot.New && !said.partOfAnother(&said.values[i], in) {
				return []entity.Entity{a.entity(said, in, span{slot: slot, Range: syntax.Range{From: v.From, To: v.To}, value: &said.values[i]})}
			}
		}
	}
	return nil
}

// spans places an intent's slots: by its rule, by the tagger, and last by type.
func (a *Analysis) spans(r *reading, in *Intent) spans {
	if len(in.Slots) == 0 {
		return nil
	}
	var list spans
	var m *rules.Match
	if i := slices.IndexFunc(r.matches, func(m rules.Match) bool { return m.Rule.Intent == in.Index }); i >= 0 {
		m = &r.matches[i]
	}
	if m != nil && (m.Whole || m.Literals > 1) {
		for _, c := range m.Captures {
			list = a.place(list, r, span{slot: in.Slot(c.Slot), Range: c.Range, value: c.Value})
		}
		if m.Whole && m.Exhaustive {
			return list
		}
	}
	a.summarise(r, nil)
	byRule := len(list)
	tags := a.engine.model.Tag(in.Index, r.learned, &a.scratch)
	for _, t := range tags {
		s := span{slot: in.Slot(t.Name), Range: syntax.Range{From: t.Start, To: t.End}, tagged: max(t.Confidence, 0.01)}
		s.slot = r.byLead(in, s)
		if s.slot.Kind == extract.Date {
			s.value = a.partOfDate(r, in, s, tags)
		}
		if !list[:byRule].fill(s.slot) && !r.refuses(s.slot, s.Range) && len(list) < mostSpans {
			list = a.place(list, r, s)
		}
	}
	list = r.placeQuotation(list.once(in), in)
	for _, strength := range []extract.Strength{extract.Clear, extract.Weak} {
		for _, slot := range in.Slots {
			list = r.placeByType(list, in, slot, strength)
		}
	}
	for _, slot := range in.Slots {
		list = a.placeUnlisted(list, r, slot)
	}
	list = a.joinNumbers(r, r.placeCoordinated(list))
	slices.SortFunc(list, func(x, y span) int { return x.From - y.From })
	return list
}

// once moves the less likely of two values that were tagged for one slot to an
// empty slot of the same type, unless the examples repeat the slot.
func (list spans) once(in *Intent) spans {
	for i := range list {
		s := &list[i]
		if s.tagged == 0 || s.slot.repeats || s.slot.Kind == "" || !slices.ContainsFunc(list, func(o span) bool {
			return o.slot == s.slot && (o.tagged > s.tagged || o.tagged == s.tagged && o.From > s.From)
		}) {
			continue
		}
		if k := slices.IndexFunc(in.Slots, func(o *Slot) bool { return o.Kind == s.slot.Kind && !list.fill(o) }); k >= 0 {
			s.slot = in.Slots[k]
		}
	}
	return list
}

// place adds a span, once it has found the value that its words hold.
func (a *Analysis) place(list spans, r *reading, s span) spans {
	if s.slot.Kind != "" && s.value == nil {
		if s.value = a.valueIn(r, s); s.value == nil {
			return list
		}
		s.Range = syntax.Range{From: s.value.From, To: s.value.To}
	}
	if s.value == nil && s.tagged > 0 && s.From < r.End && r.Info[min(r.End, s.To-1)].Filler == lang.Closing {
		s.To = min(s.To, r.End)
	}
	if list.overlap(s.Range) {
		return list
	}
	return append(list, s)
}

// valueIn returns the value of a slot's kind that a span points at, or nil.
func (a *Analysis) valueIn(r *reading, s span) *extract.Value {
	var best *extract.Value
	for i := range r.values {
		v := &r.values[i]
		if v.Kind == s.slot.Kind && v.From < s.To && s.From < v.To && (best == nil || outranks(v, best)) {
			best = v
		}
	}
	if best != nil || s.tagged > 0 && s.tagged < likely {
		return best
	}
	if extract.KindOf(s.slot.Kind) != 0 {
		// The tagger's guess at a file would be any noun.
		v, ok := a.finder.Read(&r.Sentence, s.slot.Kind, s.From, s.To)
		if ok && (s.tagged == 0 || s.slot.Kind != extract.File) && !slices.ContainsFunc(r.values, func(o extract.Value) bool {
			return s.tagged > 0 && o.Strength == extract.Clear && (o.Kind == s.slot.Kind || o.From < s.To && s.From < o.To)
		}) {
			return &v
		}
		return nil
	}
	v := extract.Over(&r.Sentence, s.slot.Kind, s.From, s.To)
	a.unlisted(&v)
	return &v
}

// unlisted makes v a custom entity's value that none of its lists has.
func (a *Analysis) unlisted(v *extract.Value) {
	v.Normalized, v.Confidence, v.Strength = a.in.Text[v.Start:v.End], 0.6, extract.Guess
	if !a.takesAny(v.Kind) {
		v.Problem = "this is not one of the known values"
	}
}

func outranks(v, other *extract.Value) bool {
	if v.Strength != other.Strength {
		return v.Strength < other.Strength
	}
	return v.To-v.From > other.To-other.From
}

// placeQuotation takes quoted words as free text, where it is clear for which slot.
func (r *reading) placeQuotation(list spans, in *Intent) spans {
	from := slices.IndexFunc(r.Info, func(w syntax.Info) bool { return w.Quoted })
	if from <= 0 {
		return list
	}
	quoted := syntax.Range{From: from, To: from}
	for quoted.To < len(r.Info) && r.Info[quoted.To].Quoted {
		quoted.To++
	}
	var slot *Slot
	for _, s := range in.Slots {
		if s.Kind == "" && slot != nil {
			return list
		} else if s.Kind == "" {
			slot = s
		}
	}
	others := slices.DeleteFunc(slices.Clone(list), func(s span) bool { return s.slot == slot })
	inside := slices.ContainsFunc(list, func(s span) bool { return s.slot == slot && s.From <= from && quoted.To <= s.To && s.tagged == 0 })
	if slot == nil || inside || others.overlap(quoted) {
		return list
	}
	return append(others, span{slot: slot, Range: quoted})
}

// placeByType gives a slot the values of its kind that nothing has taken.
func (r *reading) placeByType(list spans, in *Intent, slot *Slot, strength extract.Strength) spans {
	if slot.Kind == "" || list.fill(slot) && !slot.repeats {
		return list
	}
	for i := range r.values {
		v := &r.values[i]
		at := syntax.Range{From: v.From, To: v.To}
		if v.Kind != slot.Kind || v.Strength != strength || len(list) >= mostSpans || r.partOfAnother(v, in) || r.refuses(slot, at) {
			continue
		}
		// A doubtful value needs a reason: the slot can't do without, or it has several words.
		if strength == extract.Weak && (!slot.Required && (v.To-v.From == 1 || v.Kind == extract.Line) || !v.Resolved || v.Kind == extract.Line && r.Info[v.From-min(v.From, 1)].Common && r.Token(v.From).Kind != text.Digits) {
			continue
		}
		if list = r.makeRoom(list, at); !list.overlap(at) {
			if list = append(list, span{slot: slot, Range: at, value: v}); !slot.repeats {
				break
			}
		}
	}
	return list
}

// placeCoordinated gives a slot the values that are listed with its own, as in
// "the hall and the porch". The start of a range is no value to act on.
func (r *reading) placeCoordinated(list spans) spans {
	for i := 0; i < len(list) && len(list) < mostSpans; i++ {
		s := list[i]
		if s.value == nil {
			continue
		}
		for k := range r.values {
			v := &r.values[k]
			at := syntax.Range{From: v.From, To: v.To}
			if v.Kind != s.slot.Kind || v.Strength != extract.Clear && v.Kind != extract.Line || list.overlap(at) {
				continue
			}
			switch {
			case r.joinedBy(lang.Conjunction, s.Range, at) || r.joinedBy(lang.Conjunction, at, s.Range) || v.From == s.To && r.BreakBefore(v.From):
				list = append(list, span{slot: s.slot, Range: at, value: v})
			case v.Kind == extract.Line && (r.joinedBy(lang.Through, s.Range, at) || v.From == s.To && r.Joined(v.From)):
				ranged := *s.value
				ranged.End, ranged.Normalized, ranged.Resolved, ranged.Problem = v.End, nil, false, "this is a range, and the request takes one line"
				list[i].value = &ranged
			}
		}
	}
	return list
}

func (r *reading) joinedBy(role lang.Role, left, right syntax.Range) bool {
	return right.From > left.To && r.Phrase(left.To, role) == right.From-left.To
}

// partOfAnother reports whether a longer value that the intent could take
// includes v, as "lamp 2" does a number.
func (r *reading) partOfAnother(v *extract.Value, in *Intent) bool {
	const longestValue = 12
	for from := max(0, v.From-longestValue); from <= v.From; from++ {
		for _, o := range r.valuesAt(from) {
			if o.To >= v.To && o.To-o.From > v.To-v.From && o.Strength == extract.Clear && in.takes(o.Kind) {
				return true
			}
		}
	}
	return false
}

// makeRoom shortens tagged free text that begins or ends with a typed value.
func (r *reading) makeRoom(list spans, value syntax.Range) spans {
	for i := range list {
		s := &list[i]
		if s.value != nil || s.tagged == 0 || value.From >= s.To || s.From >= value.To {
			continue
		}
		if value.To >= s.To && value.From > s.From {
			for s.To = value.From; s.To > s.From+1 && r.Info[s.To-1].Roles&lang.AnswerLead != 0; {
				s.To--
			}
		} else if value.From <= s.From+1 && value.To < s.To {
			for s.From = value.To; s.To > s.From+1 && r.Info[s.From].Roles&lang.AnswerLead != 0; {
				s.From++
			}
		}
	}
	return list
}

// Modifiers returns the names of the modifiers that were said outside the entities.
func (a *Analysis) Modifiers(entities []entity.Entity) []string {
	r, names := a.best, []string{}
	for i := range r.Words {
		n, m := a.engine.modifiers.Longest(r.Words[i:])
		if n == 0 || r.Info[i].Quoted || r.Joined(i) || r.Joined(i+n) && r.Token(i+n).Kind == text.Digits || slices.Contains(names, m.name) ||
			len(a.in.Packs) > 0 && !slices.Contains(a.in.Packs, m.pack) {
			continue
		}
		start, end := r.Token(i).Start, r.Token(i+n-1).End
		if !slices.ContainsFunc(entities, func(e entity.Entity) bool { return e.Start < end && start < e.End }) {
			names = append(names, m.name)
		}
	}
	return names
}
