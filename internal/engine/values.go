package engine

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// entity turns a span into its slot's value, normalized and validated.
func (a *Analysis) entity(r *reading, in *Intent, s span) entity.Entity {
	e := entity.Entity{Slot: s.slot.Name, Metadata: entity.Metadata{Source: entity.SourceRule}}
	if s.value == nil {
		e.Start, e.End = r.freeText(s.Range)
		e.Normalized, e.Confidence, e.Metadata.Resolved = r.spoken(e.Start, e.End), cmp.Or(s.tagged, 0.95), true
	} else {
		v := a.fit(*s.value, in, s.slot)
		e.Start, e.End, e.Normalized, e.Confidence = v.Start, v.End, v.Normalized, v.Confidence
		e.Metadata.Resolved, e.Metadata.ValidationError, e.Metadata.Choices = v.Resolved, v.Problem, slices.Clone(v.Choices)
		if p, ok := v.Normalized.(extract.Period); ok {
			e.Normalized = dateOf(p)
		}
		if v.Origin > 0 {
			e.Metadata = a.in.Found[v.Origin-1].Metadata
		}
	}
	if s.tagged > 0 && (s.value == nil || s.value.Strength == extract.Guess) {
		e.Metadata.Source, e.Confidence = entity.SourceLearned, s.tagged
	}
	e.Value = a.in.Text[e.Start:e.End]
	a.check(&e, s.slot, true)
	return e
}

// fit undoes what finding a value assumed, where the slot doesn't want it.
func (a *Analysis) fit(v extract.Value, in *Intent, slot *Slot) extract.Value {
	switch {
	case v.Origin > 0:
	case slot.New && v.Said != "":
		v.Normalized, v.Resolved, v.Choices = v.Said, false, nil
		if v.Problem != extract.ProblemOutside {
			v.Problem = ""
		}
	case v.NearMiss && v.Kind == extract.File && !in.snaps(v.Kind):
		v.Choices = []string{fmt.Sprint(v.Normalized)}
		v.Normalized, v.Resolved, v.Problem = v.Said, false, extract.ProblemMissing
	case v.Kind == extract.Symbol:
		a.finder.NearSymbol(&v)
	}
	return v
}

// freeText returns the bytes of some words, with the marks that belong to them
// and without the quotes around them or the full stop after them.
func (r *reading) freeText(words syntax.Range) (start, end int) {
	first, last := r.Info[words.From].Token, r.Info[words.To-1].Token
	from, to := first, last
	attached := func(left, symbol int) bool {
		return r.Tokens[left].End == r.Tokens[left+1].Start && r.Tokens[symbol].Kind == text.Symbol
	}
	for from > 0 && attached(from-1, from-1) && !slices.Contains([]string{":", ",", "、"}, r.Tokens[from-1].Text) {
		from--
	}
	for to+1 < len(r.Tokens) && attached(to, to+1) {
		to++
	}
	for to > last && strings.Contains("...,;:!?。、", r.Tokens[to].Text) {
		to--
	}
	if closer := syntax.Closer(r.Tokens[from].Text); from < first && to > last && r.Tokens[to].Text == closer &&
		!slices.ContainsFunc(r.Tokens[first:last], func(t text.Token) bool { return t.Text == closer }) {
		from, to = from+1, to-1
	}
	return r.Tokens[from].Start, r.Tokens[to].End
}

// spoken returns a range of the text without what the speaker took back.
func (r *reading) spoken(start, end int) string {
	said := ""
	for _, cut := range r.cuts {
		if start < cut.From && cut.To < end {
			said, start = said+r.Raw[start:cut.From], cut.To
		}
	}
	return said + r.Raw[start:end]
}

// check gives e its slot's type, and runs the slot's validations. A value that
// is fresh from the text goes through its normalizer first.
func (a *Analysis) check(e *entity.Entity, slot *Slot, fresh bool) {
	e.Slot, e.Metadata.Sensitive = slot.Name, slot.Sensitive
	e.Type, e.Name = slot.EntityType()
	def := a.engine.entities[slot.Kind]
	step := func(f func() error) {
		if e.Metadata.ValidationError != "" {
			return
		}
		defer func() {
			if cause := recover(); cause != nil {
				e.Metadata.ValidationError = "the value could not be checked"
				a.Problems = append(a.Problems, fmt.Errorf("the normalizer or validator of the slot %q panicked: %v", slot.Name, cause))
			}
		}()
		if err := f(); err != nil {
			e.Metadata.ValidationError = cmp.Or(err.Error(), "the value is not valid")
		}
	}
	if fresh && def != nil && def.normalize != nil {
		step(func() error {
			normalized, err := def.normalize(a.ctx, *e)
			if err == nil {
				e.Normalized = normalized
			}
			return err
		})
	}
	if slot.ValidationRule != "" {
		step(func() error { return a.obeys(e.Normalized, slot) })
	}
	if def != nil && def.validate != nil {
		step(func() error { return def.validate(a.ctx, *e) })
	}
}

func (a *Analysis) obeys(value any, slot *Slot) error {
	n, numeric := number(value)
	if slot.shape != nil {
		s, isText := value.(string)
		if !isText && numeric {
			s = strconv.FormatFloat(n, 'f', -1, 64)
		} else if date, ok := value.(entity.Date); ok {
			s = date.Start.Format(time.RFC3339)
		}
		spans, err := slot.shape.Find(s)
		if err != nil {
			a.Problems = append(a.Problems, err)
		}
		if len(spans) == 0 {
			return fmt.Errorf("the value must match `%s`", slot.ValidationRule)
		}
		return nil
	}
	if !numeric || slot.low != nil && n < *slot.low || slot.high != nil && n > *slot.high || n != n {
		return fmt.Errorf("the value must be in the range %s", slot.ValidationRule)
	}
	return nil
}

// number returns what a value counts as in a range: a duration's seconds.
func number(value any) (float64, bool) {
	if d, ok := value.(time.Duration); ok {
		return d.Seconds(), true
	}
	switch v := reflect.ValueOf(value); {
	case v.CanFloat():
		return v.Float(), true
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.Kind() == reflect.String:
		n, err := strconv.ParseFloat(v.String(), 64)
		return n, err == nil
	}
	return 0, false
}

// Complete adds the defaults of the slots that entities leave empty. It also
// returns the required slots that have no valid value.
func (a *Analysis) Complete(in *Intent, entities []entity.Entity) (all []entity.Entity, missing []string) {
	missing = []string{}
	for _, slot := range in.Slots {
		filled := func(e entity.Entity) bool { return e.Slot == slot.Name }
		if slot.DefaultValue != nil && !slices.ContainsFunc(entities, filled) {
			entities = append(entities, a.defaultOf(slot))
		}
		invalid := func(e entity.Entity) bool { return filled(e) && e.Metadata.ValidationError != "" }
		if slot.Required && (!slices.ContainsFunc(entities, filled) || slices.ContainsFunc(entities, invalid)) {
			missing = append(missing, slot.Name)
		}
	}
	return entities, missing
}

// HintDefault is the ContextHint of a slot's default value.
const HintDefault = "the slot's default"

func (a *Analysis) defaultOf(slot *Slot) entity.Entity {
	e := entity.Entity{Slot: slot.Name, Normalized: cloneJSON(slot.DefaultValue), Confidence: 1, Start: -1, End: -1,
		Metadata: entity.Metadata{Source: entity.SourceRule, Resolved: true, ContextHint: HintDefault, Sensitive: slot.Sensitive}}
	e.Type, e.Name = slot.EntityType()
	n, numeric := number(slot.DefaultValue)
	words, isText := slot.DefaultValue.(string)
	switch {
	case slot.Kind == extract.Number:
		e.Normalized = n
	case slot.Kind == extract.Line:
		e.Normalized = int(n)
	case slot.Kind == extract.Duration && numeric:
		e.Normalized = time.Duration(n * float64(time.Second))
	case isText && (slot.Kind == extract.Duration || slot.Kind == extract.Date):
		// The words are in the pack's language, which needn't be the request's.
		if !a.reread(&e, words, slot.locale) {
			e.Normalized, e.Metadata.Resolved, e.Metadata.ValidationError = nil, false, "the slot's default is no "+slot.Kind
		}
	}
	return e
}

// reread gives a duration or a date the meaning that some words have now.
func (a *Analysis) reread(e *entity.Entity, words, locale string) bool {
	var s syntax.Sentence
	if s.Reset(words, text.Tokenize(nil, words), a.lexicon); len(s.Words) == 0 {
		return false
	}
	finder := extract.Finder{Context: extract.Context{Locale: locale, Now: a.in.Now, PreferPast: a.in.PreferPast}}
	v, ok := finder.Read(&s, string(e.Type), 0, len(s.Words))
	if !ok {
		return false
	}
	e.Normalized, e.Metadata.Resolved, e.Metadata.ValidationError = v.Normalized, v.Resolved, v.Problem
	if p, ok := v.Normalized.(extract.Period); ok {
		e.Normalized = dateOf(p)
	}
	return true
}

func dateOf(p extract.Period) entity.Date {
	return entity.Date{Start: p.Start, End: p.End, Grain: entity.Grain(p.Grain)}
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
