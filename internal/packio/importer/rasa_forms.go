package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/intently/intently/internal/extract"
)

// forms makes a form's slots required in the intents that a rule or a story
// starts it from, with the domain's utter_ask responses as their prompts.
func (r *rasa) forms(files []file) {
	forms, slots, responses := map[string]*node{}, map[string]*node{}, map[string]*node{}
	homes := map[*node]string{}
	for _, f := range files {
		for key, into := range map[string]map[string]*node{"forms": forms, "slots": slots, "responses": responses} {
			for _, m := range f.root.Get(key).Members() {
				into[m.Key], homes[m] = m, f.name
			}
		}
	}
	type start struct {
		intent *Intent
		form   *node
	}
	done, used := map[start]bool{}, map[*node]bool{}
	for _, f := range files {
		for _, story := range all(f.root, "rules", "stories") {
			intents, form := r.opening(story, forms)
			for _, in := range intents {
				if form == nil || done[start{in, form}] {
					continue
				}
				done[start{in, form}], used[form], r.file = true, true, homes[form]
				for _, item := range cmp.Or(form.Get("required_slots"), form).Items { // Rasa 2.0 has no such key
					if !r.afford(item, 256) {
						break
					}
					name := cmp.Or(item.Key, item.String())
					ask := cmp.Or(responses["utter_ask_"+form.Key+"_"+name], responses["utter_ask_"+name])
					slot := r.formSlot(item, in, name, slots[name], ask != nil)
					if slot == nil {
						continue
					}
					if variants := ask.Each(); len(variants) > 0 {
						r.prompt(item, slot, variants[0].Get("text").String())
					}
				}
			}
		}
	}
	for _, f := range files {
		r.file = f.name
		for _, form := range all(f.root, "forms") {
			for _, m := range form.Members() {
				if !used[m] {
					r.note(m, "dropped the form %.80q: no rule or story starts it with an intent", m.Key)
				}
			}
		}
	}
}

// opening returns the intents that open a rule or a story, and the form that
// they start. Later steps depend on the conversation.
func (r *rasa) opening(story *node, forms map[string]*node) (intents []*Intent, form *node) {
	steps := slices.DeleteFunc(all(story, "steps"), (*node).Scalar) // "..." is any earlier turn
	if len(steps) < 2 || !empty(story.Get("condition")) {
		return nil, nil
	}
	for _, step := range append(all(steps[0], "or"), steps[0]) {
		if in := r.intents[step.Get("intent").String()]; in != nil {
			intents = append(intents, in)
		}
	}
	for _, step := range steps[1:] {
		if step.Get("intent") != nil || step.Get("or") != nil {
			break
		}
		form = cmp.Or(form, forms[step.Get("action").String()])
	}
	return intents, form
}

// source picks the one entity that fills a form's slot: one that the intent's
// examples mark, else a number or a date, else the first.
func (r *rasa) source(at *node, in *Intent, name string, mappings []*node) (entity, role string) {
	sources := slices.DeleteFunc(slices.Clone(mappings), func(m *node) bool { return m.Get("entity").String() == "" })
	if len(sources) == 0 {
		return name, ""
	}
	rank := func(m *node) int {
		source := m.Get("entity").String()
		if in.slots[r.slotIDs.given[cmp.Or(m.Get("role").String(), source)]] != nil {
			return 0
		}
		if extract.All.Has(r.typeOf(source)) {
			return 1
		}
		return 2
	}
	best := slices.MinFunc(sources, func(a, b *node) int { return rank(a) - rank(b) })
	entity = best.Get("entity").String()
	for _, m := range sources {
		if other := m.Get("entity").String(); other != entity {
			r.noteOnce(at, "a slot has one type, so in %s, %.80s is filled from %.80s and not from %.80s", in.ID, name, entity, other)
		}
	}
	return entity, best.Get("role").String()
}

// formSlot returns nil for a slot that steers the form, and holds nothing that the user says.
func (r *rasa) formSlot(at *node, in *Intent, name string, declared *node, asked bool) *Slot {
	mappings := append(all(declared, "mappings"), at.Items...)
	if !r.afford(at, len(mappings)*64) {
		mappings = nil
	}
	entity, role := r.source(at, in, name, mappings)
	slotType := r.typeOf(entity)
	from := func(kind string) bool {
		return slices.ContainsFunc(mappings, func(m *node) bool { return m.Get("type").String() == kind })
	}
	marked := r.marked[entity] != nil || slices.ContainsFunc(mappings, func(m *node) bool { return m.Get("entity") != nil })
	yesOrNo := from("from_intent") || declared.Get("type").String() == "bool"
	switch lower := strings.ToLower(name); {
	case marked:
	case yesOrNo && strings.Contains(lower, "confirm"):
		in.Confirm = true
		r.note(at, "the slot %.80s became confirmationRequired of %s", name, in.ID)
		return nil
	case from("from_intent") && !from("from_text") && !strings.Contains(lower, "continue") && r.intentValues(at, name, mappings) != nil:
		slotType = r.entities[name].Name
	case yesOrNo, name == "requested_slot", from("custom") && !from("from_text") && !asked:
		r.noteOnce(at, "dropped the slot %.80s, which steers its form and holds no words of the user", name)
		return nil
	}
	if slotType == typeText && r.marked[entity] == nil && declared.Get("type").String() == "float" {
		slotType = typeNumber
	}
	var s *Slot
	if in.slots[r.slotIDs.given[cmp.Or(role, entity)]] != nil { // the examples have named it
		s = r.roleSlot(at, in, entity, role, slotType)
	}
	if s == nil || s.Required && s.filled != name { // two of a form's slots may share an entity
		s = r.slot(at, in, name, slotType)
	}
	s.Required, s.filled = true, name
	for _, m := range mappings {
		intents := texts(all(m, "intent"))
		switch m.Get("type").String() {
		case "from_trigger_intent":
			if (len(intents) == 0 || slices.Contains(intents, in.ID)) && !slices.Contains(texts(all(m, "not_intent")), in.ID) && m.Get("value").String() != "" {
				r.setDefault(at, s, m.Get("value"))
			}
		case "from_intent":
			if marked {
				r.noteOnce(at, "dropped the values that intents give the slot %s; it takes the words of the answer", s.Name)
			}
		}
	}
	return s
}

// intentValues makes a list of the values that intents give a slot, with their
// examples as synonyms: "sure" is true. It returns nil if they have no examples.
func (r *rasa) intentValues(at *node, name string, mappings []*node) *Entity {
	for _, m := range mappings {
		if m.Get("type").String() != "from_intent" || !r.afford(at, len(r.examples)) {
			continue
		}
		intents := texts(all(m, "intent"))
		for _, e := range r.examples {
			if len(e.pieces) == 1 && slices.Contains(intents, e.intent.ID) {
				r.answers[e.intent] = true
				r.entity(at, name).add(m.Get("value").String(), e.pieces[0].text)
			}
		}
	}
	return r.entities[name]
}
