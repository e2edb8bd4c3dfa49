package slots

import (
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// Complete adds the defaults of the slots that entities leave empty. It also
// returns the required slots that have no valid value.
func Complete(r *values.Reader, in *schema.Intent, entities []entity.Entity) (all []entity.Entity, missing []string) {
	missing = []string{}
	for _, slot := range in.Slots {
		filled := func(e entity.Entity) bool { return e.Slot == slot.Name }
		if slot.DefaultValue != nil && !slices.ContainsFunc(entities, filled) {
			entities = append(entities, Default(r, slot))
		}
		invalid := func(e entity.Entity) bool { return filled(e) && e.Metadata.ValidationError != "" }
		if slot.Required && (!slices.ContainsFunc(entities, filled) || slices.ContainsFunc(entities, invalid)) {
			missing = append(missing, slot.Name)
		}
	}
	return entities, missing
}

// Default returns the default value of a slot that has one.
func Default(r *values.Reader, slot *schema.Slot) entity.Entity {
	e := entity.Entity{Normalized: cloneJSON(slot.DefaultValue), Confidence: 1, Start: -1, End: -1,
		Metadata: entity.Metadata{Source: entity.SourceRule, Resolved: true, ContextHint: frame.HintDefault}}
	label(&e, slot)
	n, numeric := number(slot.DefaultValue)
	words, isText := slot.DefaultValue.(string)
	switch {
	case slot.Scale != nil && !numeric: // the slot of a range may also have words, such as "up"
		e.Type = entity.TypeCustom
	case slot.Kind == extract.Number, slot.Kind == extract.Percent:
		e.Normalized = n
	case slot.Kind == extract.Line, slot.Kind == extract.Ordinal:
		e.Normalized = int(n)
	case slot.Kind == extract.Duration && numeric:
		e.Normalized = time.Duration(n * float64(time.Second))
	case slot.Kind == extract.Money && numeric:
		e.Normalized = entity.Money{Amount: n}
	case isText && extract.All.Quantities().Has(slot.Kind):
		// The words are in the pack's language, which needn't be the request's.
		if !Reread(r, &e, slot, words, slot.Locale) {
			e.Normalized, e.Metadata.Resolved, e.Metadata.ValidationError = nil, false, "the slot's default is no "+slot.Kind
		}
	}
	return e
}

// Reread gives a quantity, such as a date, the meaning that some words have now.
func Reread(r *values.Reader, e *entity.Entity, slot *schema.Slot, words, locale string) bool {
	var s syntax.Sentence
	if s.Reset(words, text.Tokenize(nil, words), r.Language); len(s.Words) == 0 {
		return false
	}
	finder := finderFor(r, slot)
	finder.Locale = locale
	v, ok := finder.Read(&s, string(e.Type), 0, len(s.Words))
	if !ok {
		return false
	}
	e.Normalized, e.Metadata.Resolved, e.Metadata.ValidationError = normalized(v), v.Resolved, v.Problem
	return true
}

// cloneJSON copies a default, so that a caller who changes it changes no other result.
func cloneJSON(value any) any {
	switch v := value.(type) {
	case []any:
		list := make([]any, len(v))
		for i := range v {
			list[i] = cloneJSON(v[i])
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(v))
		for key := range v {
			object[key] = cloneJSON(v[key])
		}
		return object
	}
	return value
}
