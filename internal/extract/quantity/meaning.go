package quantity

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/intently/intently/internal/extract/quantity/calendar"
	"github.com/intently/intently/internal/extract/quantity/grammar"
)

// A guess is a value whose words are often something else.
type guess struct{ value any }

type (
	date   = calendar.Date
	length = calendar.Length
)

var meanings = grammar.Meanings{Constant: constant, Terminal: terminal, Functions: map[string]grammar.Function{
	"guess": of1(func(v any) any { return guess{v} }),

	"sum": numbers(sum), "clipped": numbers(clipped), "scale": numbers(scale), "share": numbers(share),
	"add": numbers(add), "divide": numbers(divide), "power": numbers(power), "join": numbers(join),
	"decimal": numbers(decimal), "negative": of1(negative),
	"ordinal": of1(func(n number) number { n.ordinal = true; return n }),
	"between": of3(func(n, low, high number) any { return only(n, low.value <= n.value && n.value <= high.value) }),
	"less":    of2(func(a, b number) any { return only(a, a.value < b.value) }),
	"div":     of2(func(a, b int) any { return only(number{value: float64(a / max(b, 1))}, b > 0) }),
	"mod":     of2(func(a, b int) any { return only(number{value: float64(a % max(b, 1))}, b > 0) }),

	"of":    of2(func(n number, u calendar.Unit) length { return calendar.Of(n.value, u) }),
	"times": of2(func(n number, l length) length { return l.Times(n.value) }),
	"back":  of1(func(l length) length { return l.Times(-1) }),
	"then":  fold(length.Then),
	// "An hour thirty" leaves its last unit unsaid.
	"trailing": of2(func(l length, n int) any {
		u := l.Smallest()
		if n >= 60 || u != calendar.Hour && u != calendar.Minute {
			return nil
		}
		return only(l.Then(calendar.Of(float64(n), u-1)))
	}),

	"and":   fold(func(a, b *date) (*date, bool) { d := calendar.And(a, b); return d, d != nil }),
	"this":  of2(calendar.This),
	"units": of3(calendar.Units),
	"every": of1(calendar.Every),
	"years": of2(calendar.Years), "shortYears": of2(calendar.ShortYears), "months": of2(calendar.Months),
	"month":   of1(func(n int) *date { return calendar.Months(n, 1) }),
	"quarter": of1(func(n int) *date { return calendar.Months(3*n-2, 3) }),
	"day":     of1(calendar.DayOfMonth),
	"date": of2(func(month, day int) *date {
		if m := calendar.Months(month, 1); m != nil {
			return calendar.And(m, calendar.DayOfMonth(day))
		}
		return nil
	}),
	"weekday":  of1(func(n int) *date { return calendar.Weekdays(n, 1) }),
	"weekdays": of2(calendar.Weekdays),
	"lunar":    of3(calendar.Lunar), "solarTerm": of2(calendar.SolarTerm),
	"plus": of2(calendar.Plus), "around": of2(calendar.Around), "nth": of3(calendar.Nth), "after": of3(calendar.After),
	"current": of1(calendar.Current), "past": of1(calendar.Past), "portion": of2(calendar.Portion),
	"latter": of1(calendar.Latter), "decade": of1(calendar.Decade),
	"workdays": of2(calendar.Workdays), "sameTime": of1(calendar.SameTime), "rest": of1(calendar.Rest), "soFar": of1(calendar.SoFar),
	"shift": of2(calendar.Shift), "lasting": of2(calendar.Lasting), "rolling": of1(calendar.Rolling), "range": of2(calendar.Range),

	"timed": of1(func(d *date) any { return only(d, d.Grain() < calendar.Day) }),
	"clock": clock, "half": of2(calendar.InHalf), "minutesPast": of2(calendar.MinutesPast), "part": of3(calendar.Part),
	"zone": of1(calendar.Zone), "offset": of1(calendar.Offset),
	"earlier": of1(bound(Before, false)), "atLatest": of1(bound(Before, true)),
	"later": of1(bound(After, false)), "atEarliest": of1(bound(After, true)),

	"each": each, "through": of2(calendar.Through),
	"nthWeekday": of2(func(n int, d *date) any { return only(calendar.NthWeekday(n, d)) }),
	"count":      of2(func(r recurrence, n int) any { return only(r.Count(n)) }),
	"until":      of2(func(r recurrence, d *date) any { return only(r.Until(d)) }),

	"money": of2(func(n number, c currencies) money { return money{number: n, currencies: c} }),
	"cents": of2(cents), "change": of2(change),
	"percent": of1(func(n number) number { return n }),
	"measure": of2(func(n number, u unit) measure { return measure{n, u} }),
	"spell":   spell,
}}

func constant(name string) any {
	if n, err := strconv.ParseFloat(name, 64); err == nil {
		return number{value: n}
	}
	if strings.Contains(name, "/") {
		return name // of a zone
	}
	for u := calendar.Second; u <= calendar.Year; u++ {
		if u.String() == name {
			return u
		}
	}
	if slices.Contains(units, name) {
		return unit(name)
	}
	if c, ok := currenciesNamed(name); ok {
		return c
	}
	return map[string]any{
		"lastDay": calendar.LastDay(), "uneven": uneven{}, "plusSign": spelling("+"),
		"am": calendar.AM, "pm": calendar.PM, "exact": calendar.Either,
		"now": calendar.Now(), "today": calendar.This(calendar.Day, 0),
		"easter": calendar.Easter(), "orthodoxEaster": calendar.OrthodoxEaster(),
	}[name]
}

func clock(args []any) any {
	fields := make([]int, len(args))
	for i := range args {
		var ok bool
		if fields[i], ok = argument[int](args, i); !ok {
			return nil
		}
	}
	return result(calendar.Clock(fields...))
}

func only[T any](v T, ok bool) any {
	if !ok {
		return nil
	}
	return v
}

// argument returns args[i] as a T. A whole number serves as an int.
func argument[T any](args []any, i int) (v T, ok bool) {
	if i >= len(args) {
		return v, false
	}
	if whole, wanted := any(&v).(*int); wanted {
		n, ok := args[i].(number)
		if !ok || n.value != math.Trunc(n.value) || math.Abs(n.value) > math.MaxInt32/4 {
			return v, false
		}
		*whole = int(n.value)
		return v, true
	}
	v, ok = args[i].(T)
	return v, ok
}

// result turns a nil *date into the nil that rejects a line.
func result(v any) any {
	if d, ok := v.(*date); ok && d == nil {
		return nil
	}
	return v
}

func of1[A, R any](f func(A) R) grammar.Function {
	return func(args []any) any {
		if a, ok := argument[A](args, 0); ok {
			return result(f(a))
		}
		return nil
	}
}

func of2[A, B, R any](f func(A, B) R) grammar.Function {
	return func(args []any) any {
		a, okA := argument[A](args, 0)
		if b, okB := argument[B](args, 1); okA && okB {
			return result(f(a, b))
		}
		return nil
	}
}

func of3[A, B, C, R any](f func(A, B, C) R) grammar.Function {
	return func(args []any) any {
		a, okA := argument[A](args, 0)
		b, okB := argument[B](args, 1)
		if c, okC := argument[C](args, 2); okA && okB && okC {
			return result(f(a, b, c))
		}
		return nil
	}
}

// fold applies f to any number of arguments, from the left.
func fold[T any](f func(a, b T) (T, bool)) grammar.Function {
	return func(args []any) any {
		a, ok := argument[T](args, 0)
		if ok && len(args) == 1 {
			return args[0]
		}
		for i := 1; ok && i < len(args); i++ {
			var b T
			if b, ok = argument[T](args, i); ok {
				a, ok = f(a, b)
			}
		}
		return only(a, ok)
	}
}
