package pack

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/rules/template"
)

func (v *validator) slot(field string, s Slot) {
	if s.Name == "" {
		v.fail(field+".name", "a slot needs a name")
	} else if !template.ValidSlotName(s.Name) {
		v.fail(field+".name", "%.80q is not a slot's name: use letters, digits and _, with - or . between them", s.Name)
	}
	if s.Type != "" && !v.types.has[s.Type] && !v.partial {
		v.fail(field+".type", "%.80q is neither a built-in type nor declared under entities%s", s.Type, v.hint(s.Type, v.types.list))
	}
	v.byLocale(field+".prompts", s.Prompts)
	v.byLocale(field+".complaints", s.Complaints)
	if v.own[s.Type] && !reserved(s.Type) {
		s.Type = string(entity.TypeCustom) // even if a built-in type has its name
	}
	if (s.Bounds || s.PreferPast) && cmp.Or(s.Type, s.Name) != string(entity.TypeDate) {
		v.fail(field+".type", "bounds and preferPast are for a slot of the type Date")
	}
	low, high := v.rule(field+".validationRule", s)
	if s.DefaultValue != nil {
		v.defaultValue(field+".defaultValue", s, low, high)
	}
}

func (v *validator) byLocale(field string, prompts map[string]string) {
	for _, locale := range slices.Sorted(maps.Keys(prompts)) {
		v.locale(field+"."+locale, locale)
		if locale == "" || blank(prompts[locale]) {
			v.fail(field+"."+locale, "a prompt needs a locale and a text; in YAML, put text that starts with \"{\" in quotes")
		}
	}
}

var slotMark = regexp.MustCompile(`\{([^{}]*)\}`)

// confirmationPrompts checks that an intent's confirmation names only slots that it declares.
func (v *validator) confirmationPrompts(field string, in Intent) {
	check := func(field, prompt string) {
		for _, mark := range slotMark.FindAllStringSubmatch(prompt, -1) {
			if !slices.ContainsFunc(in.Slots, func(s Slot) bool { return s.Name == mark[1] }) {
				v.fail(field, "%.80q is not declared under the intent's slots", mark[1])
			}
		}
	}
	check(field+".confirmationPrompt", in.ConfirmationPrompt)
	v.byLocale(field+".confirmationPrompts", in.ConfirmationPrompts)
	for _, locale := range slices.Sorted(maps.Keys(in.ConfirmationPrompts)) {
		check(field+".confirmationPrompts."+locale, in.ConfirmationPrompts[locale])
	}
}

var (
	rangeRule = regexp.MustCompile(`^\s*([-+]?\d+(?:\.\d+)?)?\s*\.\.\s*([-+]?\d+(?:\.\d+)?)?\s*$`)
	// nearRange would compile as a regex, and then match nothing that was meant.
	nearRange = regexp.MustCompile(`^[\w\s.,+-]*\.\.[\w\s.,+-]*$|^\d+ *- *\d+$`)
)

// rule checks a slot's validationRule, and returns the numbers that it allows.
func (v *validator) rule(field string, s Slot) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	if s.ValidationRule == "" {
		return low, high
	}
	ends := rangeRule.FindStringSubmatch(s.ValidationRule)
	switch {
	case ends == nil && numeric(s.Type) && nearRange.MatchString(s.ValidationRule), ends != nil && ends[1]+ends[2] == "":
		v.fail(field, "%.40q is not a range such as 0..100, 1.. or ..0.5", s.ValidationRule)
	case ends == nil:
		v.regex(field, s.ValidationRule)
	case !numeric(s.Type) && s.Type != "Text" && s.Type != string(entity.TypeCustom) && slices.Contains(slotTypes, s.Type):
		v.fail(field, "a range needs a number, which a %s is not", s.Type)
	default:
		if ends[1] != "" {
			low, _ = strconv.ParseFloat(ends[1], 64)
		}
		if ends[2] != "" {
			high, _ = strconv.ParseFloat(ends[2], 64)
		}
		if low > high {
			v.fail(field, "the range %.40s is empty; the lower end comes first", s.ValidationRule)
			return high, low
		}
	}
	return low, high
}

func (v *validator) defaultValue(field string, s Slot, low, high float64) {
	number, isNumber := asNumber(s.DefaultValue)
	words, isText := s.DefaultValue.(string)
	_, isDuration := s.DefaultValue.(time.Duration)
	switch t := entity.Type(s.Type); {
	case !isJSON(s.DefaultValue):
		v.fail(field, "a default must be a value that JSON can hold")
	case t == entity.TypeNumber && !isNumber:
		v.fail(field, "the default of a Number is a number, such as 10")
	case t == entity.TypeLineNumber && (!isNumber || number < 1 || number > math.MaxInt32 || number != math.Trunc(number)):
		v.fail(field, "the default of a LineNumber is a whole number from 1 up")
	case t == entity.TypeDuration && (isDuration || blank(words) && (!isNumber || number < 0 || number > math.MaxInt64/1e9)):
		v.fail(field, `the default of a Duration is a number of seconds, or words such as "five minutes"`)
	case t == entity.TypeDate && blank(words):
		v.fail(field, `the default of a Date is words, such as "tomorrow"`)
	case t == entity.TypePercent && !isNumber, t == entity.TypeOrdinal && (number == 0 || number != math.Trunc(number)):
		v.fail(field, "the default of a Percent is a number, and that of an Ordinal a whole number such as 1 or -1")
	case t == entity.TypeMoney && blank(words) && !isNumber, (t == entity.TypeMeasure || t == entity.TypeRecurrence) && blank(words):
		v.fail(field, `the default of a %s is words, such as "$5", "2 km" or "every day"`, t)
	case (t == entity.TypeEmail || t == entity.TypeURL || t == entity.TypePhone) && !isText:
		v.fail(field, "the default of the type %s is text", t)
	case (t == entity.TypeFilePath || t == entity.TypeCodeSymbol || t == entity.TypeLanguageName) && !isText:
		v.fail(field, "the default of a %s is text", t)
	case isNumber && (number < low || number > high):
		v.fail(field, "the default %v is outside the slot's range %.40s", number, s.ValidationRule)
	}
}

func asNumber(value any) (float64, bool) {
	switch v := reflect.ValueOf(value); {
	case v.CanFloat():
		return v.Float(), true
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	}
	return 0, false
}

func isJSON(value any) bool {
	if _, ok := value.(string); ok {
		return true
	}
	_, err := json.Marshal(value)
	return err == nil
}
