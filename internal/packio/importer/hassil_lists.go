package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
)

var inlineRange = regexp.MustCompile(`^(-?\d{1,9})\.\.(-?\d{1,9})(?:,\d+)?$`)

// reference reads {list}, {list:slot} or {1..100:slot}.
func (h *hassil) reference(at *node, e *expr, s *scope) (*hassilList, string) {
	name, slot, _ := strings.Cut(e.text, ":")
	name = strings.TrimPrefix(strings.TrimSpace(name), "@")
	slot = cmp.Or(strings.TrimPrefix(strings.TrimSpace(slot), "@"), name)
	if ends := inlineRange.FindStringSubmatch(name); ends != nil {
		return &hassilList{name: name, slotType: typeNumber, rule: numberRange(&node{Kind: datafile.Number, Text: ends[1]}, &node{Kind: datafile.Number, Text: ends[2]})}, slot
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
		h.dropOthers(r, "from", "to", "type", "digits", "words")
		return l
	}
	if l.at.Get("wildcard").True() {
		l.slotType = typeText
		return l
	}
	// Groups may each have a list of one name; languages share theirs.
	name := l.name
	if local := l.scope != nil && l.scope.outer != nil && l.scope.outer.outer != nil; local && h.entities[name] != nil {
		name = fmt.Sprintf("%s_%d", name, len(h.entities))
	}
	l.entity = h.entity(l.at, name)
	l.slotType = l.entity.Name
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

// write adds an intent's templates. A slot has one type here, while hassil may
// fill it from several lists, so the lists are joined or get a slot each.
func (h *hassil) write(in *Intent) {
	type use struct {
		slot, list string
		entity     *Entity
	}
	slots := map[use]*Slot{}
	joined := map[*Slot]*union{}
	for _, s := range h.sentences[in] {
		if h.file, h.locale = s.file, s.locale; !h.afford(s.at, 0) {
			return
		}
		h.template(s.at, in, s.expr, func(e *expr) *Slot {
			l, name := h.reference(s.at, e, s.scope)
			key := use{name, l.name, l.entity}
			if slots[key] != nil {
				return slots[key]
			}
			slot := in.slots[h.slotName(s.at, name)]
			if slot == nil {
				slot = h.slot(s.at, in, name, l.slotType)
				slot.Rule, joined[slot] = l.rule, &union{first: l.entity}
			} else if (slot.Type != l.slotType || slot.Rule != l.rule) && !h.join(s.at, in, slot, joined[slot], l.entity) {
				own := l.name
				if !strings.HasPrefix(own, name) { // one list may serve several slots
					own = name + "_" + own
				}
				for taken := in.slots[h.slotName(s.at, own)]; taken != nil; taken = in.slots[h.slotName(s.at, own)] {
					own = fmt.Sprintf("%s_%d", own, len(in.Slots)+1)
				}
				slot = h.slot(s.at, in, own, l.slotType)
				slot.Rule, joined[slot] = l.rule, &union{first: l.entity}
				h.note(s.at, "in %s, {%s} fills the slot %s, since %s takes another kind of value", in.ID, e.text, slot.Name, name)
			}
			slots[key] = slot
			return slot
		})
	}
}

// A union is the lists that fill one slot.
type union struct {
	first, entity *Entity
	meaning       map[string]string // the value of each phrase
}

// join adds a list to a slot's, unless the same words would have two values.
func (h *hassil) join(at *node, in *Intent, s *Slot, u *union, other *Entity) bool {
	if u.first == nil || other == nil || len(u.first.Values) == 0 || len(other.Values) == 0 ||
		!h.afford(at, (len(u.first.words)+len(other.words))*16) {
		return false
	}
	if u.meaning == nil {
		u.meaning = meanings(u.first)
	}
	more := meanings(other)
	for phrase, value := range more {
		if known, ok := u.meaning[phrase]; ok && known != value {
			return false
		}
	}
	if u.entity == nil {
		u.entity = h.entity(at, in.ID+"_"+s.Name)
		u.entity.merge(u.first)
		s.Type = u.entity.Name
	}
	u.entity.merge(other)
	for phrase, value := range more {
		u.meaning[phrase] = value
	}
	return true
}

func meanings(e *Entity) map[string]string {
	out := map[string]string{}
	for _, v := range e.Values {
		for _, phrase := range append([]string{v.Value}, v.Synonyms...) {
			out[phrase] = v.Value
		}
	}
	return out
}
