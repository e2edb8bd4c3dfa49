package pack

import (
	"math"
	"slices"
	"strconv"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/rules/template"
)

func (v *validator) template(field, source string, slots []Slot) {
	root, err := template.Parse(source)
	if err != nil {
		v.fail(field, "invalid template: %v", err)
		return
	}
	root.Walk(func(n *template.Node) {
		if n.Type != "" && !v.types.has[n.Type] && !v.partial {
			v.fail(field, "%.80q is neither a built-in type nor declared under entities%s", n.Type, v.hint(n.Type, v.types.list))
		}
		if n.Fixed == nil {
			return
		}
		// A fixed value has to suit its slot as a default does.
		if i := slices.IndexFunc(slots, func(s Slot) bool { return s.Name == n.Fixed.Slot }); i >= 0 {
			s := slots[i]
			s.DefaultValue = n.Fixed.Value
			if number, err := strconv.ParseFloat(n.Fixed.Value, 64); err == nil && numeric(s.Type) {
				s.DefaultValue = number
			}
			var apart validator
			apart.pack, apart.own = v.pack, v.own
			if apart.defaultValue(field, s, math.Inf(-1), math.Inf(1)); len(apart.problems) > 0 {
				v.fail(field, "%.80s doesn't give a value of the type %s", n.Fixed, s.Type)
			}
		}
	})
}

// scale checks an entity that is a range of numbers.
func (v *validator) scale(field string, e Entity) {
	hasValues := len(e.Values)+len(e.Patterns) > 0 || e.Open || e.Normalizer+e.Validator != ""
	switch {
	case e.Range == "":
		if e.Step != 0 || e.Multiplier != 0 {
			v.fail(field, "a step or a multiplier needs a range, such as 0..100")
		}
	case e.Name == "" || hasValues:
		v.fail(field, "an entity with a range has only a name, a step and a multiplier beside it")
	case !rangeRule.MatchString(e.Range):
		v.fail(field+".range", "%.40q is not a range such as 0..100, 1.. or ..0.5", e.Range)
	case e.Step < 0 || !isJSON([]float64{e.Step, e.Multiplier}):
		v.fail(field, "a step is a number above 0, and a multiplier any but 0")
	default:
		v.rule(field+".range", Slot{Type: string(entity.TypeNumber), ValidationRule: e.Range})
	}
}
