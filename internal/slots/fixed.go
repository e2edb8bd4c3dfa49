package slots

import (
	"errors"
	"fmt"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/values"
)

// Fix adds the values that an intent's templates fix, for the slots that no words
// have filled. match is the intent's best rule, or nil.
func (pl *Placer) Fix(s *values.Sentence, in *schema.Intent, match *rules.Match, found []entity.Entity) []entity.Entity {
	fixed := pl.Usage.Of(in).Fixed(s)
	if match != nil && match.Whole {
		fixed = match.Fixed
	} else if match != nil && match.Literals > 1 {
		fixed = append(fixed, match.Fixed...)
	}
	for _, f := range fixed {
		if slices.ContainsFunc(found, func(e entity.Entity) bool { return e.Slot == f.Slot }) {
			continue
		}
		slot := *in.Slot(f.Slot)
		if slot.DefaultValue = f.Value; f.List != nil {
			slot.DefaultValue = anySlice(f.List)
		}
		e := Default(s.Reader, &slot)
		e.Metadata.ContextHint = frame.HintFixed
		Validate(s.Reader, &e, &slot)
		found = append(found, e)
	}
	return found
}

func anySlice(list []string) []any {
	items := make([]any, len(list))
	for i := range list {
		items[i] = list[i]
	}
	return items
}

// scale checks a number that was said against its entity's range, and multiplies it.
func scale(e *entity.Entity, s *schema.Scale) error {
	n, _ := number(e.Normalized)
	switch {
	case !s.Spans(n):
		return errors.New(frame.ProblemRange + s.Range)
	case !s.OnStep(n):
		return fmt.Errorf("the value must be in steps of %v", s.Step)
	}
	e.Normalized = s.Value(n)
	return nil
}
