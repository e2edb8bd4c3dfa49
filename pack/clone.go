package pack

import (
	"maps"
	"reflect"
	"slices"

	"github.com/intently/intently/internal/packio/datafile"
)

// Clone returns a copy that shares nothing changeable with p, and that still
// knows its file and lines.
func (p *Pack) Clone() *Pack {
	if p == nil {
		return nil
	}
	c := *p
	c.Intents = cloneEach(p.Intents, func(in *Intent) {
		in.Patterns, in.Examples = slices.Clone(in.Patterns), slices.Clone(in.Examples)
		in.States, in.Access = slices.Clone(in.States), clonePointer(in.Access)
		in.ConfirmationPrompts = maps.Clone(in.ConfirmationPrompts)
		in.Slots = cloneEach(in.Slots, func(s *Slot) {
			s.Prompts, s.Resolve = maps.Clone(s.Prompts), clonePointer(s.Resolve)
			s.DefaultValue, s.Complaints = cloneValue(s.DefaultValue), maps.Clone(s.Complaints)
		})
	})
	c.Entities = cloneEach(p.Entities, func(e *Entity) {
		e.Patterns, e.Values = slices.Clone(e.Patterns), slices.Clone(e.Values)
		for i := range e.Values {
			e.Values[i].Synonyms = slices.Clone(e.Values[i].Synonyms)
		}
	})
	c.Modifiers = cloneValue(p.Modifiers).(map[string][]string)
	c.Words = cloneValue(p.Words).(map[string][]string)
	c.Examples = cloneEach(p.Examples, func(e *Case) {
		e.ExpectedEntities = cloneValue(e.ExpectedEntities).(map[string]any)
	})
	return &c
}

func cloneEach[T any](items []T, deepen func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		deepen(&items[i])
	}
	return items
}

func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// cloneValue copies maps and slices of any type. One that holds itself, which
// Validate refuses, is returned as it is.
func cloneValue(value any) any {
	if value == nil {
		return nil
	}
	if c, ok := deepCopy(reflect.ValueOf(value), 0); ok {
		return c.Interface()
	}
	return value
}

func deepCopy(v reflect.Value, depth int) (reflect.Value, bool) {
	kind := v.Kind()
	switch {
	case depth > datafile.MaxDepth:
		return v, false
	case kind != reflect.Interface && kind != reflect.Map && kind != reflect.Slice, v.IsNil():
		return v, true
	case kind == reflect.Interface:
		return deepCopy(v.Elem(), depth)
	case kind == reflect.Map:
		c := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, member := range v.Seq2() {
			member, ok := deepCopy(member, depth+1)
			if !ok {
				return v, false
			}
			c.SetMapIndex(key, member)
		}
		return c, true
	}
	c := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
	for i := range v.Len() {
		item, ok := deepCopy(v.Index(i), depth+1)
		if !ok {
			return v, false
		}
		c.Index(i).Set(item)
	}
	return c, true
}
