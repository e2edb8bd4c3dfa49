package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
)

var inlineRange = regexp.MustCompile(`^(-?\d{1,9})\.\.(-?\d{1,9})(?:,(\d{1,9}))?$`)

// reference reads {list}, {list:slot} or {1..100:slot}.
func (h *hassil) reference(at *node, e *expr, s *scope) (*hassilList, string) {
	name, slot, _ := strings.Cut(e.text, ":")
	name = strings.TrimPrefix(strings.TrimSpace(name), "@")
	slot = cmp.Or(strings.TrimPrefix(strings.TrimSpace(slot), "@"), name)
	if ends := inlineRange.FindStringSubmatch(name); ends != nil {
		if h.inline[name] == nil {
			span := &node{Kind: datafile.Map, Key: "range"}
			for i, key := range []string{"from", "to", "step"} {
				span.Items = append(span.Items, &node{Kind: datafile.Number, Key: key, Text: ends[i+1]})
			}
			h.inline[name] = &hassilList{name: name, file: h.file, at: &node{Kind: datafile.Map, Line: at.Line, Items: []*node{span}}}
		}
		return h.read(h.inline[name]), slot
	}
	for ; s.lists[name] == nil; s = s.outer {
		if s.outer == nil {
			h.note(at, "no file defines the list {%.80s}; give its entity values in the pack, or in each request", name)
			s.lists[name] = &hassilList{name: name, file: h.file}
			break
		}
	}
	return h.read(s.lists[name]), slot
}

// numberRange spells a validationRule. An end that is no number is open.
func numberRange(from, to *node) string {
	low, hasLow := from.Float()
	high, hasHigh := to.Float()
	if hasLow && hasHigh && low > high {
		low, high = high, low
	}
	rule := ".."
	if hasLow {
		rule = decimal(low) + rule
	}
	if hasHigh {
		rule += decimal(high)
	}
	if rule == ".." {
		return ""
	}
	return rule
}

func (h *hassil) read(l *hassilList) *hassilList {
	if l.slotType != "" {
		return l
	}
	defer func(file string) { h.file = file }(h.file)
	h.file = l.file
	if r := l.at.Get("range"); r != nil {
		l.slotType, l.rule = typeNumber, numberRange(r.Get("from"), r.Get("to"))
		h.dropOthers(r, "from", "to", "type", "digits", "words", "fractions", "step", "multiplier")
		if step, multiplier := scaleOf(r); step != 0 || multiplier != 0 {
			h.asEntity(l)
		}
		return l
	}
	if l.at.Get("wildcard").True() {
		l.slotType = typeText
		return l
	}
	h.asEntity(l)
	for _, value := range all(l.at, "values") {
		h.dropOthers(value, "in", "out")
		if e := h.expand(cmp.Or(value.Get("in"), value), l.scope); e != nil {
			phrases, err := e.phrases()
			if err != nil {
				h.note(value, "dropped a value of the list %.80q: %v", l.name, err)
			}
			if out := value.Get("out"); out != nil && !out.Scalar() {
				h.note(out, "dropped an out that is %s; the slot reports the words", out.Kind)
			}
			if h.afford(value, len(strings.Join(phrases, " "))) && err == nil {
				l.entity.add(value.Get("out").String(), phrases...)
			}
		}
	}
	return l
}

// scaleOf returns a range's step and multiplier, each 0 if it changes nothing.
func scaleOf(r *node) (step, multiplier float64) {
	if step, _ = r.Get("step").Float(); step <= 1 || r.Get("fractions") != nil {
		step = 0
	}
	if multiplier, _ = r.Get("multiplier").Float(); multiplier == 1 {
		multiplier = 0
	}
	return step, multiplier
}

// asEntity gives a list or a range an entity, and returns its type.
func (h *hassil) asEntity(l *hassilList) string {
	if l.entity != nil || l.slotType == typeText || l.slotType == typeNumber && l.rule == "" {
		return l.slotType
	}
	// Groups may each have a list of one name; languages share their words.
	name := l.name
	local := l.scope != nil && l.scope.outer != nil && l.scope.outer.outer != nil
	if other := h.entities[name]; other != nil && (local || l.rule != "" || other.Range != "") {
		name = fmt.Sprintf("%s_%d", name, len(h.entities))
	}
	l.entity = h.entity(l.at, strings.NewReplacer("=", "_", "}", "_").Replace(name))
	l.entity.Step, l.entity.Multiplier = scaleOf(l.at.Get("range"))
	l.slotType, l.entity.Range, l.rule = l.entity.Name, l.rule, ""
	return l.slotType
}

// declare gives each of an intent's slots the type of the list that fills it most
// often. Where several ranges fill a slot, each is an entity that has its own limits.
func (h *hassil) declare(in *Intent) {
	type use struct {
		slot string
		list *hassilList
	}
	var uses []use
	hasWords := map[string]bool{} // the slots that some sentence fixes to no number
	counts, lists := map[use]int{}, map[string][]*hassilList{}
	for _, s := range h.sentences[in] {
		h.file = s.file
		for _, f := range s.fixed {
			_, isNumber := (&node{Kind: datafile.String, Text: f.Value}).Float()
			hasWords[f.Slot] = hasWords[f.Slot] || !isNumber
		}
		s.expr.slots(func(e *expr) {
			list, slot := h.reference(s.at, e, s.scope)
			u := use{slot, list}
			if counts[u]++; counts[u] == 1 {
				h.slot(s.at, in, slot, "")
				uses, lists[slot] = append(uses, u), append(lists[slot], list)
			}
		})
	}
	for _, u := range uses {
		slot, all := h.slot(nil, in, u.slot, ""), lists[u.slot]
		if slot.Type != "" {
			continue
		}
		usual := slices.MaxFunc(all, func(a, b *hassilList) int { return counts[use{u.slot, a}] - counts[use{u.slot, b}] })
		// A list such as "half" stands for numbers, and is read as numbers in a slot of numbers.
		if i := slices.IndexFunc(all, (*hassilList).isRange); i >= 0 && usual.standsForNumbers() {
			usual = all[i]
		}
		differs := func(l *hassilList) bool { return l.slotType != usual.slotType || l.rule != usual.rule }
		if slices.ContainsFunc(all, differs) || hasWords[h.slotName(nil, u.slot)] {
			h.asEntity(usual)
		}
		slot.Type, slot.Rule = usual.slotType, usual.rule
	}
}

func (l *hassilList) isRange() bool { return l.at.Get("range") != nil }

func (l *hassilList) standsForNumbers() bool {
	values := all(l.at, "values")
	return len(values) > 0 && !slices.ContainsFunc(values, func(v *node) bool { return !v.Get("out").Is(datafile.Number) })
}

// write adds an intent's templates.
func (h *hassil) write(in *Intent) {
	for _, s := range h.sentences[in] {
		if h.file, h.locale = s.file, s.locale; !h.afford(s.at, 0) {
			return
		}
		h.template(s.at, in, s.expr, func(e *expr) *Slot {
			list, name := h.reference(s.at, e, s.scope)
			slot := h.slot(s.at, in, name, list.slotType)
			if slot.Type == list.slotType && slot.Rule == list.rule {
				return slot
			}
			return &Slot{Name: h.asEntity(list) + ":" + slot.Name, Type: list.slotType}
		}, s.fixed...)
	}
}
