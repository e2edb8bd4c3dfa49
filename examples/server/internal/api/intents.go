package api

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/pack"
)

type (
	// A catalogue is all that can be said. Packs that add to one intent or entity are merged.
	catalogue struct {
		Intents []*listedIntent `json:"intents"`
		// Entities has the listed values of each entity, by its name.
		Entities map[string][]string `json:"entities"`
		Locales  []string            `json:"locales"`
	}
	listedIntent struct {
		ID                   string          `json:"id"`
		Description          string          `json:"description,omitempty"`
		ConfirmationRequired bool            `json:"confirmationRequired,omitempty"`
		States               []string        `json:"states,omitempty"`
		Slots                []listedSlot    `json:"slots,omitempty"`
		Patterns             []listedPattern `json:"patterns,omitempty"`
		Examples             []string        `json:"examples,omitempty"`
	}
	listedSlot struct {
		Name     string `json:"name"`
		Type     string `json:"type"`
		Required bool   `json:"required,omitempty"`
	}
	listedPattern struct {
		Type  pack.PatternType `json:"type"`
		Value string           `json:"value"`
	}
)

func (s *server) intents(*http.Request) (any, error) {
	c := &catalogue{Intents: []*listedIntent{}, Entities: map[string][]string{}, Locales: []string{}}
	packs := s.Packs.Status().Packs
	for _, p := range packs {
		c.add(p)
	}
	for _, p := range packs {
		for _, example := range p.Examples {
			if listed := c.find(example.ExpectedIntent); listed != nil && !example.Negated {
				listed.Examples = append(listed.Examples, example.Transcript)
			}
		}
	}
	for _, listed := range c.Intents {
		for i, slot := range listed.Slots {
			implied := "Text"
			if c.Entities[slot.Name] != nil {
				implied = slot.Name
			}
			listed.Slots[i].Type = cmp.Or(slot.Type, implied)
		}
	}
	return c, nil
}

func (c *catalogue) find(id string) *listedIntent {
	if i := slices.IndexFunc(c.Intents, func(listed *listedIntent) bool { return listed.ID == id }); i >= 0 {
		return c.Intents[i]
	}
	return nil
}

func (c *catalogue) add(p *pack.Pack) {
	if p.Locale != "" && !slices.Contains(c.Locales, p.Locale) {
		c.Locales = append(c.Locales, p.Locale)
	}
	for _, e := range p.Entities {
		if e.Name == "" {
			continue
		}
		values := append([]string{}, c.Entities[e.Name]...)
		for _, v := range e.Values {
			values = append(values, v.Value)
		}
		c.Entities[e.Name] = values
	}
	for _, in := range p.Intents {
		if in.ID == intent.Unknown {
			continue
		}
		listed := c.find(in.ID)
		if listed == nil {
			listed = &listedIntent{ID: in.ID}
			c.Intents = append(c.Intents, listed)
		}
		listed.add(in)
	}
}

func (l *listedIntent) add(in pack.Intent) {
	l.Description = cmp.Or(l.Description, in.Description)
	l.ConfirmationRequired = l.ConfirmationRequired || in.ConfirmationRequired
	l.States = append(l.States, in.States...)
	for _, declared := range in.Slots {
		slot := l.slot(declared.Name)
		slot.Type, slot.Required = cmp.Or(slot.Type, declared.Type), slot.Required || declared.Required
	}
	for _, p := range in.Patterns {
		l.Patterns = append(l.Patterns, listedPattern{p.Type, p.Value})
		for _, name := range slotsOf(p) {
			l.slot(name)
		}
	}
	for _, example := range in.Examples {
		text, marks := template.ParseExample(example.Text)
		l.Examples = append(l.Examples, text)
		for _, mark := range marks {
			l.slot(mark.Slot)
		}
	}
}

// slot adds the slot if it is new: a pack may use one without declaring it.
func (l *listedIntent) slot(name string) *listedSlot {
	i := slices.IndexFunc(l.Slots, func(s listedSlot) bool { return s.Name == name })
	if i < 0 {
		i, l.Slots = len(l.Slots), append(l.Slots, listedSlot{Name: name})
	}
	return &l.Slots[i]
}

// slotsOf names the slots that a valid pattern fills with words.
func slotsOf(p pack.Pattern) (names []string) {
	switch p.Type {
	case pack.PatternRegex:
		if re, err := pattern.Compile(p.Value, p.CaseSensitive); err == nil {
			return re.Names()
		}
	case pack.PatternTemplate:
		graph, _ := template.Compile(p.Value)
		for _, state := range graph {
			for _, edge := range state.Edges {
				if edge.Slot != "" {
					names = append(names, edge.Slot)
				}
			}
		}
	}
	return names
}
