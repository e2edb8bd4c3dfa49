package slots

import (
	"reflect"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/values"
)

// Listed reports whether two values follow each other in a list: "the hall, the porch and the shed".
func Listed(s *syntax.Sentence, left, right syntax.Range) bool {
	const mostBetween = 5
	if right.From < left.To || right.From > left.To+mostBetween {
		return false
	}
	joined := s.BreakBefore(left.To)
	for i := left.To; i < right.From; {
		n := max(s.Phrase(i, lang.Conjunction), s.ListAt(list.ValueJoiner, i))
		if joined = joined || n > 0; n == 0 && s.ListAt(list.Article, i)+s.ListAt(list.Preposition, i) == 0 || s.Phrase(i, lang.Denial) > 0 || s.ListAt(list.Alternative, i) > 0 {
			return false
		}
		i += max(n, 1)
	}
	return joined
}

// dropUnlisted takes a value out of a slot that repeats, if a verb or a "to" parts it from the
// next one: the Ann of "send the photo of Ann to Bob". It is then left over, and asked about.
func (p *placing) dropUnlisted() {
	for i := len(p.spans) - 2; i >= 0; i-- {
		s, next := p.spans[i], p.spans[i+1]
		if s.Slot == next.Slot && s.Slot.Repeats && s.Value != nil && p.intent.IsCommand() && p.parts(syntax.Range{From: s.To, To: next.From}) {
			p.spans = slices.Delete(p.spans, i, i+1)
		}
	}
}

// parts reports whether the words between two values have a verb or a "to", and nothing that joins a list.
func (p *placing) parts(between syntax.Range) (parted bool) {
	for i := between.From; i < between.To; i++ {
		if p.BreakBefore(i) || p.BreakBefore(i+1) || p.ListAt(list.Joiner, i)+p.ListAt(list.ValueJoiner, i)+p.Phrase(i, lang.Conjunction) > 0 {
			return false
		}
		parted = parted || p.ListAt(list.Verb, i)+p.ListAt(list.RoleTo, i) > 0
	}
	return parted
}

// Several returns the spans of the first slot that takes one value and has several, or nil.
func (list Spans) Several() (several Spans) {
	for i, s := range list {
		if !s.Slot.Repeats && list[i+1:].Fill(s.Slot) {
			return slices.DeleteFunc(slices.Clone(list), func(o Span) bool { return o.Slot != s.Slot })
		}
	}
	return nil
}

// HasRivals reports whether a slot has values that are no list.
func (list Spans) HasRivals(s *syntax.Sentence) bool {
	for i, left := range list {
		if k := slices.IndexFunc(list[i+1:], func(o Span) bool { return o.Slot == left.Slot }); k >= 0 && !Listed(s, left.Range, list[i+1+k].Range) {
			return true
		}
	}
	return false
}

// AreListed reports whether each span follows the one before it in a list.
func (list Spans) AreListed(s *syntax.Sentence) bool {
	for i := 1; i < len(list); i++ {
		if !Listed(s, list[i-1].Range, list[i].Range) {
			return false
		}
	}
	return true
}

// Each returns one set of spans for each value of a list in a slot that takes one:
// "the hall and the porch" is two requests. Without such a list it returns nil.
func (list Spans) Each(s *syntax.Sentence) (each []Spans) {
	several := list.Several()
	if len(several) == 0 || several[0].Value == nil || !several.AreListed(s) {
		return nil
	}
	for _, item := range several {
		each = append(each, slices.DeleteFunc(slices.Clone(list), func(o Span) bool { return o.Slot == item.Slot && o.Range != item.Range }))
	}
	return each
}

// markRivals makes the values invalid that were said for one slot, and are no list: "7 or 8".
func markRivals(s *syntax.Sentence, in *schema.Intent, spans Spans, found []entity.Entity) []entity.Entity {
	for _, slot := range in.Slots {
		own := slices.DeleteFunc(slices.Clone(spans), func(o Span) bool { return o.Slot != slot })
		if len(own) < 2 || slot.Repeats && !hasAlternative(s, own) || own.AreListed(s) {
			continue
		}
		first := slices.IndexFunc(found, func(e entity.Entity) bool { return e.Slot == slot.Name })
		same := func(e entity.Entity) bool {
			return e.Slot == slot.Name && e.Start != found[first].Start && reflect.DeepEqual(e.Normalized, found[first].Normalized)
		}
		found = slices.DeleteFunc(slices.Clone(found), same)
		rivals := 0
		for _, e := range found {
			if e.Slot == slot.Name {
				rivals++
			}
		}
		for i := range found {
			if e := &found[i]; e.Slot == slot.Name && rivals > 1 && e.Metadata.ValidationError == "" {
				e.Metadata.ValidationError = frame.ProblemRival
			}
		}
	}
	return found
}

func hasAlternative(s *syntax.Sentence, spans Spans) bool {
	return slices.ContainsFunc(spans[:len(spans)-1], func(o Span) bool { return s.ListAt(list.Alternative, o.To) > 0 })
}

// Inherited returns the values of an earlier request that a pronoun stands for in
// the first of an intent's slots that spans leave empty, and that takes such a thing.
func Inherited(earlier *values.Sentence, of Spans, in *schema.Intent, spans Spans) (found []entity.Entity) {
	for _, slot := range in.Slots {
		isThing := slot.Kind != extract.Date && extract.KindOf(slot.Kind).Numeric() == 0
		isID := slot.Kind == extract.Number && slot.Required // "tag 260 and assign it"
		if spans.Fill(slot) || slot.New || !isThing && !isID {
			continue
		}
		for _, s := range slices.Backward(of) { // after a rename, "it" has the new name
			sameKind := s.Slot.Kind == slot.Kind && (slot.Kind != "" && isThing || s.Slot.Name == slot.Name)
			if sameKind && (len(found) == 0 || s.Slot == of[len(of)-1].Slot && s.Slot.Repeats) {
				s.Slot, s.Reader = slot, nil
				found = slices.Insert(found, 0, Entity(earlier, in, s))
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}
