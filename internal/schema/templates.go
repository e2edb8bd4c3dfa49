package schema

import (
	"cmp"
	"slices"

	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/pack"
)

// samplesPerTemplate is how many sentences of each template the model learns from.
const samplesPerTemplate = 6

func (c *compiler) addTemplate(in *Intent, p *pack.Pack, r *rules.Rule, source string) {
	graph, err := template.Compile(source)
	if err != nil {
		return // validated
	}
	for _, state := range graph {
		in.fixed = append(in.fixed, state.Fixed...)
		for _, edge := range state.Edges {
			in.fixed = append(in.fixed, edge.Fixed...)
			if edge.Slot != "" {
				c.addCapture(in, p, edge.Capture)
				c.addEndings(in.Reader(edge.Capture), edge.Endings)
			} else if !slices.Contains(in.RuleWords, edge.Word) {
				in.RuleWords = append(in.RuleWords, edge.Word)
			}
		}
	}
	c.Rules.AddTemplate(r, graph, func(capture template.Capture) rules.Type {
		slot := in.Reader(capture)
		return rules.Type{Kind: slot.Kind, Expects: slot.expects}
	})
	for _, path := range graph.Sample(samplesPerTemplate) {
		in.Examples = append(in.Examples, Example{Path: path, Fixed: graph.Fixed(path), Pack: p.ID, Language: r.Language, Synthetic: true})
	}
}

func (c *compiler) addCapture(in *Intent, p *pack.Pack, capture template.Capture) {
	slot := in.Slot(capture.Slot)
	if slot == nil {
		slot = c.addSlot(in, p, pack.Slot{Name: capture.Slot, Type: capture.Type})
	}
	if capture.Type == "" || in.readers[capture] != nil {
		return
	}
	reader := *slot
	reader.Type = capture.Type
	c.resolveType(&reader, p)
	if in.readers == nil {
		in.readers = map[template.Capture]*Slot{}
	}
	in.readers[capture] = &reader
}

// addEndings notes the words that are written as one with a slot's value, as in
// "Pizzatimer". Those after a list's value need no note: the value shows where they start.
func (c *compiler) addEndings(slot *Slot, endings []string) {
	for _, word := range endings {
		if !slot.IsCustom() {
			c.endings[word] = true
		}
	}
}

// addFixedSlots adds the slots that templates only ever fix. Each gets a kind of
// its own that no words are a value of, or it would take any as free text.
func (c *compiler) addFixedSlots(p *pack.Pack) {
	for _, declared := range p.Intents {
		in := c.byID[declared.ID]
		for _, f := range in.fixed {
			kind := unnamed + unnamed + in.ID + unnamed + f.Slot
			if in.Slot(f.Slot) == nil {
				c.Entities[kind] = &Entity{Listed: true}
				in.Slots = append(in.Slots, &Slot{Slot: pack.Slot{Name: f.Slot}, Index: len(in.Slots), Kind: kind, Locale: p.Locale})
			}
			for _, item := range f.List { // a request may list the values that are of this kind
				c.Entities[f.Slot+"."+item] = cmp.Or(c.Entities[f.Slot+"."+item], &Entity{Listed: true})
			}
			if def := c.Entities[kind]; def != nil && f.List == nil && !slices.Contains(def.Names, f.Value) {
				def.Names = append(def.Names, f.Value)
			}
		}
		in.fixed = nil
	}
}

// Reader returns the slot that reads a template's capture. For {type:slot} it is
// a copy of the slot with that type.
func (in *Intent) Reader(capture template.Capture) *Slot {
	if reader := in.readers[capture]; reader != nil {
		return reader
	}
	return in.Slot(capture.Slot)
}
