package slots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/values"
)

// Normalize is Validate for a value that is fresh from the text, which goes
// through its entity's normalizer first.
func Normalize(r *values.Reader, e *entity.Entity, slot *schema.Slot) {
	if slot.Scale != nil {
		check(r, e, func() error { return scale(e, slot.Scale) })
	}
	if def := r.Schema.Entities[slot.Kind]; def != nil && def.Normalize != nil {
		label(e, slot)
		check(r, e, func() error {
			value, err := def.Normalize(r.Context, *e)
			if err == nil {
				e.Normalized = value
			}
			return err
		})
	}
	Validate(r, e, slot)
}

// Validate makes e a value of a slot, and checks it against the slot's rule and
// the entity's validator.
func Validate(r *values.Reader, e *entity.Entity, slot *schema.Slot) {
	label(e, slot)
	if slot.ValidationRule != "" {
		check(r, e, func() error { return obeys(r, e.Normalized, slot) })
	}
	if def := r.Schema.Entities[slot.Kind]; def != nil && def.Validate != nil {
		check(r, e, func() error { return def.Validate(r.Context, *e) })
	}
}

func label(e *entity.Entity, slot *schema.Slot) {
	e.Slot, e.Metadata.Sensitive = slot.Name, slot.Sensitive
	e.Type, e.Name = slot.EntityType()
}

// check makes e invalid if f, which may be a caller's, fails or panics.
func check(r *values.Reader, e *entity.Entity, f func() error) {
	if e.Metadata.ValidationError != "" {
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			e.Metadata.ValidationError = "the value could not be checked"
			r.Errors = append(r.Errors, fmt.Errorf("the normalizer or validator of the slot %q panicked: %v", e.Slot, cause))
		}
	}()
	if err := f(); err != nil {
		e.Metadata.ValidationError = cmp.Or(err.Error(), "the value is not valid")
	}
}

func obeys(r *values.Reader, value any, slot *schema.Slot) error {
	if slot.Shape != nil {
		spans, err := slot.Shape.Find(asText(value))
		if err != nil {
			r.Errors = append(r.Errors, err)
		}
		if len(spans) == 0 {
			return errors.New(frame.ProblemShape + "`" + slot.ValidationRule + "`")
		}
		return nil
	}
	n, numeric := number(value)
	outside := slot.Low != nil && n < *slot.Low || slot.High != nil && n > *slot.High
	if !numeric || outside || math.IsNaN(n) {
		return errors.New(frame.ProblemRange + slot.ValidationRule)
	}
	return nil
}

// asText returns what a regex sees of a value: "12.5 USD", "5 kilometer".
func asText(value any) string {
	n, numeric := number(value)
	digits := strconv.FormatFloat(n, 'f', -1, 64)
	switch v := value.(type) {
	case string:
		return v
	case entity.Date:
		return v.Start.Format(time.RFC3339)
	case entity.Recurrence:
		return v.Rule
	case entity.Money:
		return strings.TrimSpace(digits + " " + v.Currency)
	case entity.Measure:
		return digits + " " + v.Unit
	}
	if !numeric {
		return ""
	}
	return digits
}

// number returns what a value counts as in a range: a duration's seconds, or an amount in any unit.
func number(value any) (float64, bool) {
	switch v := value.(type) {
	case time.Duration:
		return v.Seconds(), true
	case entity.Money:
		return v.Amount, true
	case entity.Measure:
		return v.Amount, true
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
