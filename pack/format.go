package pack

import (
	"slices"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/packio/datafile"
)

// The fields of a pack file. A test holds schema.json against them.
var (
	packFields = []string{
		"id", "intents", "name", "description", "version", "locale", "entities", "modifiers", "examples",
		"words", "lenient", "format", "$schema",
	}
	intentFields = []string{
		"id", "examples", "description", "category", "subcategory", "action", "patterns", "slots",
		"confirmationRequired", "priority", "access", "states", "lenient", "requiredEntities", "optionalEntities",
		"confirmationPrompt", "confirmationPrompts",
	}
	patternFields = []string{"type", "value", "caseSensitive", "weight", "locale"}
	exampleFields = []string{"text", "locale"}
	slotFields    = []string{
		"name", "type", "required", "prompt", "prompts", "defaultValue", "validationRule", "resolve", "sensitive",
		"complaint", "complaints", "bounds", "preferPast",
	}
	entityFields = []string{"name", "values", "type", "patterns", "open", "range", "step", "multiplier", "normalizer", "validator"}
	valueFields  = []string{"value", "synonyms"}
	caseFields   = []string{"transcript", "expectedIntent", "expectedEntities", "locale"}
)

// format is the version of the file format, which a file may state.
const format = 1

func (d *decoder) pack(root *node) *Pack {
	p := &Pack{source: &d.source}
	d.lines[""] = root.Line
	if n := root.Get("format"); n.String() != "" {
		if version, _ := n.Int(); version != format {
			// A later format's fields would each be a misleading problem.
			d.at(step{name: "format"}, n, func() {
				d.fail(n, "this release reads format %d, not %.20q; a later format needs a later release", format, n.Text)
			})
			return nil
		}
	}
	var cases *node
	d.object(root, packFields, func(name string, n *node) {
		switch name {
		case "id":
			p.ID = d.name(n)
		case "name":
			p.Name = d.text(n)
		case "description":
			p.Description = d.text(n)
		case "version":
			p.Version = d.name(n)
		case "locale":
			p.Locale = d.name(n)
		case "intents":
			p.Intents = listOf(d, n, d.intent)
		case "entities":
			p.Entities = listOf(d, n, d.entity)
		case "modifiers":
			p.Modifiers = mapOf(d, n, d.texts)
		case "words":
			p.Words = mapOf(d, n, d.texts)
		case "examples":
			cases = n
		case "lenient":
			p.Lenient = d.boolean(n)
		}
	})
	if cases != nil { // last, because a slot's type says how to read its value
		wantText := textSlots(p)
		d.at(step{name: "examples"}, cases, func() {
			p.Examples = longListOf(d, cases, func(n *node) Case { return d.testCase(n, wantText) })
		})
	}
	if root.Kind == datafile.Map && !hasNear(root, "intents") {
		d.at(step{name: "intents"}, root, func() { d.fail(root, "a pack needs a list of intents") })
	}
	return p
}

// hasNear reports whether a map has the key, even misspelt.
func hasNear(n *node, key string) bool {
	return n.Get(key) != nil || slices.ContainsFunc(n.Members(), func(m *node) bool {
		return nearest(m.Key, []string{key}) != ""
	})
}

func (d *decoder) intent(n *node) (in Intent) {
	self := d.field()
	d.object(n, intentFields, func(name string, n *node) {
		switch name {
		case "id":
			in.ID = d.name(n)
		case "description":
			in.Description = d.text(n)
		case "category":
			in.Category = spelt(d.name(n), categories)
		case "subcategory":
			in.Subcategory = d.name(n)
		case "action":
			in.Action = d.name(n)
		case "patterns":
			in.Patterns = d.patterns(n)
		case "examples":
			in.Examples = longListOf(d, n, d.example)
		case "slots", "requiredEntities", "optionalEntities":
			for i, slot := range listOf(d, n, d.slot) {
				slot.Required = slot.Required || name == "requiredEntities"
				d.moved(index(self+".slots", len(in.Slots)), index(d.field(), i))
				in.Slots = append(in.Slots, slot)
			}
		case "confirmationRequired":
			in.ConfirmationRequired = d.boolean(n)
		case "confirmationPrompt", "confirmationPrompts":
			d.localized(n, name, "confirmationPrompt", &in.ConfirmationPrompt, &in.ConfirmationPrompts)
		case "priority":
			in.Priority = d.integer(n)
		case "access":
			in.Access = d.access(n)
		case "states":
			in.States = d.texts(n)
		case "lenient":
			in.Lenient = d.boolean(n)
		}
	})
	return in
}

func (d *decoder) moved(field, written string) {
	if field != written {
		d.written[field] = written
	}
}

func (d *decoder) access(n *node) *Access {
	var a Access
	if !n.Scalar() {
		d.expected(n, "none, read, write or full")
	} else if a.UnmarshalText([]byte(n.String())) != nil {
		d.fail(n, "%.40q is not a level of access%s", n.Text, suggest(n.Text, accessNames[:]))
	}
	return &a
}

func (d *decoder) patterns(n *node) (all []Pattern) {
	list := d.field()
	for i, alternatives := range listOf(d, n, d.pattern) {
		for j, p := range alternatives {
			written := index(list, i)
			if len(alternatives) > 1 && strings.TrimSpace(p.Value) == "" {
				written = index(written+".value", j)
			}
			d.moved(index(list, len(all)), written)
			all = append(all, p)
		}
	}
	return all
}

// pattern returns one Pattern for each alternative of a list of keywords.
func (d *decoder) pattern(n *node) []Pattern {
	var p Pattern
	var values []string
	keywords := datafile.SameKey(n.Get("type").String(), string(PatternKeywords))
	d.object(n, patternFields, func(name string, n *node) {
		switch name {
		case "type":
			p.Type = spelt(d.name(n), patternTypes)
		case "value":
			if keywords {
				values = d.texts(n)
			} else {
				p.Value = d.text(n)
			}
		case "caseSensitive":
			p.CaseSensitive = d.boolean(n)
		case "weight":
			// In Go zero means 1, the opposite of what a file's 0 would ask for.
			if p.Weight = d.number(n); p.Weight == 0 {
				d.fail(n, weightRule)
			}
		case "locale":
			p.Locale = d.name(n)
		}
	})
	all := slices.Repeat([]Pattern{p}, max(len(values), 1))
	for i, value := range values {
		all[i].Value = value
	}
	return all
}

// sentence reports whether n is meant as text. YAML makes a map of
// "note: buy milk", which deserves advice on quotes, not on fields.
func sentence(n *node, fields []string) bool {
	return n.Kind != datafile.Map ||
		len(n.Items) == 1 && n.Get(fields[0]) == nil && nearest(n.Items[0].Key, fields) == ""
}

func (d *decoder) example(n *node) (e Example) {
	if sentence(n, exampleFields) {
		return Example{Text: d.text(n)}
	}
	d.object(n, exampleFields, func(name string, n *node) {
		if name == "text" {
			e.Text = d.text(n)
		} else {
			e.Locale = d.name(n)
		}
	})
	return e
}

func (d *decoder) slot(n *node) (s Slot) {
	kind := n.Get("type").String()
	d.object(n, slotFields, func(name string, n *node) {
		switch name {
		case "name":
			s.Name = d.name(n)
		case "type":
			s.Type = d.name(n)
		case "required":
			s.Required = d.boolean(n)
		case "prompt", "prompts":
			d.localized(n, name, "prompt", &s.Prompt, &s.Prompts)
		case "complaint", "complaints":
			d.localized(n, name, "complaint", &s.Complaint, &s.Complaints)
		case "defaultValue":
			if f, ok := n.Float(); ok && numeric(spelt(kind, slotTypes)) {
				s.DefaultValue = f
			} else {
				s.DefaultValue = d.value(n, true)
			}
		case "validationRule":
			s.ValidationRule = d.text(n)
		case "resolve":
			s.Resolve = new(d.boolean(n))
		case "sensitive":
			s.Sensitive = d.boolean(n)
		case "bounds":
			s.Bounds = d.boolean(n)
		case "preferPast":
			s.PreferPast = d.boolean(n)
		}
	})
	return s
}

// localized reads a field such as prompt, which is a text or texts by locale, or its plural.
func (d *decoder) localized(n *node, name, singular string, text *string, byLocale *map[string]string) {
	switch plural := singular + "s"; {
	case name == singular && n.Kind != datafile.Map:
		*text = d.text(n)
	case *byLocale != nil:
		d.fail(n, "%s by locale are given twice, in %s and in %s", plural, singular, plural)
	default:
		d.moved(parent(d.field())+"."+plural, d.field())
		*byLocale = mapOf(d, n, d.text)
	}
}

func (d *decoder) entity(n *node) (e Entity) {
	d.object(n, entityFields, func(name string, n *node) {
		switch name {
		case "name":
			e.Name = d.name(n)
		case "type":
			e.Type = entity.Type(spelt(d.name(n), entityTypes))
		case "values":
			e.Values = longListOf(d, n, d.entityValue)
		case "patterns":
			e.Patterns = d.texts(n)
		case "open":
			e.Open = d.boolean(n)
		case "range":
			e.Range = d.text(n)
		case "step":
			e.Step = d.number(n)
		case "multiplier":
			if e.Multiplier = d.number(n); e.Multiplier == 0 { // in Go zero means 1
				d.fail(n, "a multiplier of 0 would make every value 0")
			}
		case "normalizer":
			e.Normalizer = d.name(n)
		case "validator":
			e.Validator = d.name(n)
		}
	})
	return e
}

func (d *decoder) entityValue(n *node) (v entity.Value) {
	if sentence(n, valueFields) {
		return entity.Value{Value: d.text(n)}
	}
	d.object(n, valueFields, func(name string, n *node) {
		if name == "value" {
			v.Value = d.text(n)
		} else {
			v.Synonyms = d.texts(n)
		}
	})
	return v
}

// A slotKey is an intent's id and a slot's name.
type slotKey [2]string

// textSlots returns the slots whose values are not numbers.
func textSlots(p *Pack) map[slotKey]bool {
	slots := map[slotKey]bool{}
	for _, in := range p.Intents {
		for _, s := range in.Slots {
			slots[slotKey{in.ID, s.Name}] = !numeric(spelt(s.Type, slotTypes))
		}
	}
	return slots
}

func (d *decoder) testCase(n *node, wantText map[slotKey]bool) (c Case) {
	id := n.Get("expectedIntent").String()
	d.object(n, caseFields, func(name string, n *node) {
		switch name {
		case "transcript":
			c.Transcript = d.text(n)
		case "expectedIntent":
			c.ExpectedIntent = d.name(n)
		case "expectedEntities":
			c.ExpectedEntities = mapOf(d, n, func(n *node) any { return d.value(n, wantText[slotKey{id, n.Key}]) })
		case "locale":
			c.Locale = d.name(n)
		}
	})
	return c
}
