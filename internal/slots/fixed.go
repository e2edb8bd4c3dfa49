package slots

import (
	"errors"
	"fmt"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/values"
)

// Fix adds the values that an intent's templates fix, for the slots that no words
// have filled. match is the intent's best rule, or nil.
func (pl *Placer) Fix(s *values.Sentence, in *schema.Intent, match *rules.Match, found []entity.Entity) []entity.Entity {
	whole := match != nil && match.Whole
	var fixed []template.Fixed
	if !whole {
		fixed = pl.Usage.Of(in).Fixed(s)
	}
	implied := fixed
	// A template inside the sentence counts only if it takes all that was said for slots.
	if whole || match != nil && match.Literals > 1 && len(match.Captures) >= len(found) {
		fixed = append(fixed, match.Fixed...)
	}
	for i, f := range fixed {
		// "The fans and the lights" must not do half, nor be taken for everything.
		rival := i < len(implied) && slices.ContainsFunc(implied, func(o template.Fixed) bool { return o.Slot == f.Slot && o.Value != f.Value })
		filled := func(e entity.Entity) bool {
			return e.Slot == f.Slot && (!rival || e.Metadata.ContextHint != frame.HintFixed)
		}
		if slices.ContainsFunc(found, filled) {
			continue
		}
		slot := *in.Slot(f.Slot)
		if slot.DefaultValue = f.Value; f.List != nil {
			slot.DefaultValue = anySlice(f.List)
		}
		e := Default(s.Reader, &slot)
		e.Metadata.ContextHint = frame.HintFixed
		if rival {
			e.Metadata.ValidationError = frame.ProblemRival
		}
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
