package intent

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/intently/intently/entity"
)

// Bind copies the slots' values into the struct that dst points to. A field
// takes the slot that its `slot:"name"` tag names, or else the one with its own
// name, ignoring case, _ and -. The tag "-" skips a field.
//
// A repeated slot binds to a slice, and an absent one leaves its field alone.
// A Date binds to an entity.Date or, by its start and if it has no bound, to a
// time.Time. A Recurrence also binds to a string, by its rule. Any slot binds to
// an entity.Entity. An invalid value, or one that the field can't hold exactly,
// is an error, and then dst is unchanged.
func (r *Result) Bind(dst any) error {
	v := reflect.ValueOf(dst)
	if v.Kind() != reflect.Pointer || v.IsNil() || v.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("intent: Bind needs a pointer to a struct, not %T", dst)
	}
	bound := reflect.New(v.Elem().Type()).Elem()
	bound.Set(v.Elem())
	if err := r.bindFields(bound); err != nil {
		return err
	}
	v.Elem().Set(bound)
	return nil
}

func (r *Result) bindFields(v reflect.Value) error {
	for i := range v.NumField() {
		field := v.Type().Field(i)
		tag := field.Tag.Get("slot")
		var values []entity.Entity
		for _, e := range r.Entities {
			if e.Slot != "" && (e.Slot == tag || tag == "" && strings.EqualFold(unpunctuated.Replace(e.Slot), unpunctuated.Replace(field.Name))) {
				values = append(values, e)
			}
		}
		switch {
		case field.Anonymous && field.Type.Kind() == reflect.Struct && tag == "" && len(values) == 0:
			if err := r.bindFields(v.Field(i)); err != nil {
				return err
			}
		case field.IsExported() && len(values) > 0:
			if err := bindAll(v.Field(i), values); err != nil {
				return fmt.Errorf("intent: binding the slot %q to the field %s: %w", values[0].Slot, field.Name, err)
			}
		}
	}
	return nil
}

var unpunctuated = strings.NewReplacer("_", "", "-", "", ".", "")

func bindAll(field reflect.Value, values []entity.Entity) error {
	_, isList := values[0].Normalized.([]any)
	_, readsText := field.Addr().Interface().(encoding.TextUnmarshaler)
	if field.Kind() != reflect.Slice || readsText || isList && len(values) == 1 {
		if len(values) > 1 {
			return fmt.Errorf("it has %d values, so it needs a slice", len(values))
		}
		return bindOne(field, values[0])
	}
	list := reflect.MakeSlice(field.Type(), len(values), len(values))
	for i, e := range values {
		if err := bindOne(list.Index(i), e); err != nil {
			return err
		}
	}
	field.Set(list)
	return nil
}

func bindOne(field reflect.Value, e entity.Entity) error {
	if field.Type() == reflect.TypeFor[entity.Entity]() {
		field.Set(reflect.ValueOf(e))
		return nil
	}
	target := reflect.New(field.Type())
	if field.Kind() == reflect.Pointer {
		target = reflect.New(field.Type().Elem())
		field.Set(target)
		return bindOne(target.Elem(), e)
	}
	if e.Metadata.ValidationError != "" || e.Normalized == nil {
		return fmt.Errorf("the value is invalid: %s", e.Metadata.ValidationError)
	}
	value := e.Normalized
	if date, ok := value.(entity.Date); ok && field.Type() == reflect.TypeFor[time.Time]() && date.Bound == "" {
		value = date.Start
	}
	if recurrence, ok := value.(entity.Recurrence); ok && field.Kind() == reflect.String {
		value = recurrence.Rule
	}
	if v := reflect.ValueOf(value); v.Type().AssignableTo(field.Type()) {
		field.Set(v)
		return nil
	}
	// A number has no unit, so as a Duration it would silently be nanoseconds.
	_, isDuration := value.(time.Duration)
	if isDuration || field.Type() == reflect.TypeFor[time.Duration]() {
		return fmt.Errorf("a %s doesn't fit a %s", e.Type, field.Type())
	}
	if n, ok := value.(float64); ok && n == math.Trunc(n) && math.Abs(n) < 1<<63 {
		value = int64(n)
	}
	// JSON's rules refuse what would lose something: 2.5 in an int, 300 in a byte.
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, target.Interface())
	}
	if err != nil {
		return fmt.Errorf("this %s doesn't fit a %s", e.Type, field.Type())
	}
	field.Set(target.Elem())
	return nil
}
