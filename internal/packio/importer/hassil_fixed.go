package importer

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/internal/rules/template"
)

// hassilCategories has those of Home Assistant's own intents that only answer.
var hassilCategories = map[string]string{
	"HassGetState": categoryQuery, "HassGetWeather": categoryQuery, "HassGetCurrentDate": categoryQuery,
	"HassGetCurrentTime": categoryQuery, "HassClimateGetTemperature": categoryQuery, "HassTimerStatus": categoryQuery,
	"HassRespond": categoryConversational, "HassNevermind": categoryConversational,
}

// The slots that stand for hassil's conditions, which a handler has to check.
const (
	nameDomainsSlot = "name_domains" // the kinds of device that {name} may be
	contextSlot     = "from_context" // what the sentence leaves to the speaker's place, such as the area
)

// fixed returns the values that a group gives slots without words.
func (h *hassil) fixed(in *Intent, group *node) (fixed []template.Fixed) {
	add := func(at *node, slot string, value *node, asList bool) {
		f := template.Fixed{Slot: h.slotName(at, slot), Value: tidy(value.String())}
		if asList || value.Is(datafile.List) {
			f.Value, f.List = "", texts(value.Each())
		}
		if g, err := template.Compile("a " + f.String()); err != nil || len(g) != 2 || len(g[1].Fixed) != 1 || g[1].Fixed[0].String() != f.String() {
			h.note(at, "dropped the fixed slot %.40s, whose value a template can't hold", slot)
		} else {
			fixed = append(fixed, f)
			h.numeric[f.Slot] = h.numeric[f.Slot] || value.Is(datafile.Number)
		}
	}
	for _, m := range group.Get("slots").Members() {
		add(m, m.Key, m, false)
	}
	if domain := group.Get("inferred_domain"); domain != nil {
		add(domain, "domain", domain, false)
	}
	// A file of Home Assistant is one combination of slots, and is named after it.
	combination := h.catalogue.Get(in.ID, "slot_combinations", strings.TrimSuffix(path.Base(h.file), path.Ext(h.file)))
	if domains := h.nameDomains(group, combination); domains != nil {
		add(domains, nameDomainsSlot, domains, true)
		h.noteOnce(domains, "the slot %s lists the kinds of device that the sentence's name may be; a handler should refuse any other", nameDomainsSlot)
	}
	for _, m := range group.Get("requires_context").Members() {
		switch {
		case m.Get("slot").True():
			add(m, contextSlot, &node{Kind: datafile.String, Text: m.Key}, true)
		case m.Key != "domain":
			h.note(m, "dropped the condition on %.40s in requires_context: these sentences now match without it", m.Key)
		}
	}
	if combination.Get("context_area").True() {
		add(group, contextSlot, &node{Kind: datafile.String, Text: "area"}, true)
	}
	if m := group.Get("excludes_context"); !empty(m) {
		h.note(m, "dropped excludes_context: these sentences now match without that condition")
	}
	// The response is all that tells "are any lights on" from "how many lights are on".
	if response := group.Get("response"); response != nil && in.Category != "" {
		add(response, "response", response, false)
	} else if response != nil {
		h.note(response, `dropped "response", since a handler gives the answer`)
	}
	return fixed
}

func (h *hassil) nameDomains(group, combination *node) *node {
	domains := group.Get("name_domains")
	if !domains.Scalar() {
		required := group.Get("requires_context", "domain")
		if required.Is(datafile.Map) {
			required = required.Get("value")
		}
		return cmp.Or(domains, required)
	}
	named := combination.Get("name_domain_groups", domains.Text)
	if named == nil {
		h.note(domains, "dropped name_domains: %.40s, which only a checkout's %s defines", domains.Text, hassilCatalogue)
		return nil
	}
	return &node{Kind: datafile.List, Line: domains.Line, Items: named.Each()}
}

// defaults makes a slot's default of a value that all of an intent's sentences fix,
// so that other wordings get it too. It declares the slots that hold numbers.
func (h *hassil) defaults(in *Intent) {
	sentences := h.sentences[in]
	votes := map[string]int{}
	for _, s := range sentences {
		for _, f := range s.fixed {
			votes[f.String()]++
		}
	}
	for i, s := range sentences {
		h.file = s.file
		sentences[i].fixed = slices.DeleteFunc(slices.Clone(s.fixed), func(f template.Fixed) bool {
			value, slotType := &node{Kind: datafile.String, Text: f.Value}, typeText
			if _, isNumber := value.Float(); isNumber && h.numeric[f.Slot] {
				slotType = typeNumber
			}
			shared := votes[f.String()] >= len(sentences) && f.List == nil
			if slot := in.slots[f.Slot]; slot != nil && slot.Type == typeNumber && slotType != typeNumber {
				h.note(s.at, "dropped %.80s, since the slot takes a number", f)
				return true
			}
			if shared {
				h.setDefault(s.at, h.slot(s.at, in, f.Slot, slotType), value)
			} else if slotType == typeNumber {
				h.slot(s.at, in, f.Slot, slotType)
			}
			return shared
		})
	}
}
