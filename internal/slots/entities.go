package slots

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/values"
)

// A Correction is a value that replaces a slot's: the "4" of "at 3, no, at 4".
type Correction struct {
	Slot     *schema.Slot
	Sentence *values.Sentence // the words that give it
	Value    extract.Value
}

// Entities returns the values of an intent's slots, checked and in order, with
// those that corrections gave last.
func Entities(s *values.Sentence, in *schema.Intent, spans Spans, corrections []Correction) []entity.Entity {
	found := make([]entity.Entity, 0, len(spans))
	days := make(map[int]*extract.Value)
	if in.Takes(extract.Date) {
		spans = slices.Clone(spans) // dayOf may shorten one
		for i, span := range spans {
			days[i] = dayOf(s, spans, span)
		}
	}
	for i, span := range spans {
		if day := days[i]; day != nil {
			found = append(found, Replacing(s, in, span.Slot, *span.Value, normalized(asSlotReads(s, span.Slot, *day))))
		} else {
			found = append(found, Entity(s, in, span))
		}
	}
	found = withSigns(found, s, in)
	if len(spans) > 1 {
		found = markRivals(&s.Sentence, in, spans, found)
	}
	for _, c := range corrections {
		slot := in.Slot(c.Slot.Name)
		if slot == nil || slot.Kind != c.Slot.Kind {
			continue
		}
		var was any
		found = slices.DeleteFunc(found, func(e entity.Entity) bool {
			if e.Slot == slot.Name {
				was = e.Normalized
			}
			return e.Slot == slot.Name
		})
		found = append(found, Replacing(c.Sentence, in, slot, c.Value, was))
	}
	return found
}

// Replacing returns v as the new value of a slot whose normalized value was another.
func Replacing(s *values.Sentence, in *schema.Intent, slot *schema.Slot, v extract.Value, was any) entity.Entity {
	v = completeDate(s, asSlotReads(s, slot, v), was)
	return Entity(s, in, Span{Slot: slot, Range: values.Words(&v), Value: &v})
}

// freeTextConfidence is that of free text which a rule or quotes enclose.
const freeTextConfidence = 0.95

// Entity turns a span into its slot's value, normalized and validated.
func Entity(s *values.Sentence, in *schema.Intent, span Span) entity.Entity {
	e := entity.Entity{Slot: span.Slot.Name, Metadata: entity.Metadata{Source: entity.SourceRule}}
	if span.Value == nil {
		e.Start, e.End = s.Bytes(span.Range)
		e.Normalized, e.Confidence, e.Metadata.Resolved = unretracted(s, e.Start, e.End), cmp.Or(span.Tagged, freeTextConfidence), true
	} else {
		v := fit(s.Reader, asSlotReads(s, span.Slot, *span.Value), in, span.Slot)
		e.Start, e.End, e.Normalized, e.Confidence = v.Start, v.End, normalized(v), v.Confidence
		e.Metadata.Resolved, e.Metadata.ValidationError, e.Metadata.Choices = v.Resolved, v.Problem, slices.Clone(v.Choices)
		if v.Origin > 0 {
			e.Metadata = s.Reader.Extracted[v.Origin-1].Metadata
		}
	}
	if span.Tagged > 0 && (span.Value == nil || span.Value.Strength == extract.Guess) {
		e.Metadata.Source, e.Confidence = entity.SourceLearned, span.Tagged
	}
	e.Value = s.Raw[e.Start:e.End]
	reader := cmp.Or(span.Reader, span.Slot)
	// A list may stand for numbers, as "half" does for 30 in {half:minutes}.
	if n, ok := number(e.Normalized); ok && reader.IsCustom() && span.Slot.Kind == extract.Number {
		unscaled := *span.Slot
		unscaled.Scale = nil
		e.Normalized, reader = n, &unscaled
	}
	Normalize(s.Reader, &e, reader)
	return e
}

// normalized returns v's meaning as the Go type that belongs to its entity.Type.
func normalized(v extract.Value) any {
	switch n := v.Normalized.(type) {
	case extract.Period:
		return entity.Date{Start: n.Start, End: n.End, Grain: entity.Grain(n.Grain), Bound: n.Bound, Inclusive: n.Inclusive}
	case extract.Price:
		return entity.Money(n)
	case extract.Size:
		return entity.Measure(n)
	case extract.Repetition:
		return entity.Recurrence(n)
	}
	return v.Normalized
}

// withSigns adds the listed values that are only a sign, such as "$", to the slots that have no other.
func withSigns(found []entity.Entity, s *values.Sentence, in *schema.Intent) []entity.Entity {
	for _, sign := range s.Signs() {
		for _, slot := range in.Slots {
			if slot.Kind == sign.Kind && !slices.ContainsFunc(found, func(e entity.Entity) bool { return e.Slot == slot.Name }) {
				at, _ := slices.BinarySearchFunc(found, sign.Start, func(e entity.Entity, start int) int { return e.Start - start })
				found = slices.Insert(found, at, Entity(s, in, Span{Slot: slot, Value: &sign}))
				break
			}
		}
	}
	return found
}

// fit undoes what finding a value assumed, where the slot doesn't want it.
func fit(r *values.Reader, v extract.Value, in *schema.Intent, slot *schema.Slot) extract.Value {
	switch {
	case v.Origin > 0:
	case slot.New && v.Said != "":
		v.Normalized, v.Resolved, v.Choices = v.Said, false, nil
		if v.Problem != extract.ProblemOutside {
			v.Problem = ""
		}
	case v.NearMiss && (v.Kind == extract.File || v.Kind == extract.Symbol) && !in.TakesNearMiss(v.Kind):
		v.Choices = []string{fmt.Sprint(v.Normalized)}
		v.Normalized, v.Resolved, v.Problem = v.Said, false, extract.ProblemMissing
	case v.Kind == extract.Symbol:
		r.Finder.NearSymbol(&v)
	}
	return v
}

// unretracted returns a range of the text without what the speaker took back.
func unretracted(s *values.Sentence, start, end int) string {
	said := ""
	for _, cut := range s.Retracted {
		if start < cut.From && cut.To < end {
			said, start = said+s.Raw[start:cut.From], cut.To
		}
	}
	return said + s.Raw[start:end]
}

// Antecedent returns the last value before a byte of the text that a pronoun may
// stand for in one of an intent's slots: "don't delete app.go, just open it".
func Antecedent(said *values.Sentence, before int, in *schema.Intent) (entity.Entity, bool) {
	for i := range slices.Backward(said.Found) {
		v := &said.Found[i]
		if v.Strength != extract.Clear || v.End > before {
			continue
		}
		for _, slot := range in.Slots {
			if slot.Kind == v.Kind && !slot.New && !partOfAnother(said, v, in) {
				return Entity(said, in, Span{Slot: slot, Range: values.Words(v), Value: v}), true
			}
		}
	}
	return entity.Entity{}, false
}
