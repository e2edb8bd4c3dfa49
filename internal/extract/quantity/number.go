package quantity

import (
	"fmt"
	"math"
	"strconv"
)

// A number is a value of the grammar.
type number struct {
	value float64
	// place is the last multiplier that was said, such as the 100 of "two
	// hundred". What is added next must be smaller.
	place   float64
	width   int // how many digits it was said with
	ordinal bool
	inexact bool // it has more digits than a float64 holds
}

// tidy drops the error that binary fractions leave, as in 1.1 × 1000.
func tidy(x float64) float64 {
	if x == math.Trunc(x) {
		return x
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64)
	return x
}

func numbers(f func(a, b number) (number, bool)) func(args []any) any {
	return fold(func(a, b number) (number, bool) {
		n, ok := f(a, b)
		n.inexact = n.inexact || a.inexact || b.inexact
		return n, ok
	})
}

// sum adds the parts of one numeral, largest first.
func sum(a, b number) (number, bool) {
	n := number{value: a.value + b.value, place: b.place, ordinal: b.ordinal}
	n.inexact = n.value > 1<<53 && n.value-a.value != b.value
	return n, a.place == 0 || b.value < a.place
}

// clipped adds a last digit whose multiplier is left unsaid, as in 四百五 for 450.
func clipped(a, digit number) (number, bool) {
	return number{value: a.value + digit.value*a.place/10}, a.place >= 10
}

func scale(a, by number) (number, bool) {
	return number{value: tidy(a.value * by.value), place: by.value, ordinal: by.ordinal}, true
}

// share adds a fraction of the last multiplier, as in "a million and a half".
func share(a, fraction number) (number, bool) {
	return number{value: a.value + fraction.value*max(a.place, 1)}, true
}

func add(a, b number) (number, bool) { return number{value: a.value + b.value}, true }

func divide(a, b number) (number, bool) { return number{value: a.value / b.value}, b.value != 0 }

func power(a, b number) (number, bool) { return number{value: math.Pow(a.value, b.value)}, true }

// join writes b's digits after a's.
func join(a, b number) (number, bool) {
	width := max(b.width, 1)
	if b.width == 0 && b.value >= 10 {
		width = 2
	}
	n := number{value: a.value*math.Pow10(width) + b.value, width: max(a.width, 1) + width}
	n.inexact = n.value > 1<<53
	return n, true
}

// decimal writes b's digits after a point.
func decimal(a, b number) (number, bool) {
	digits, _ := join(number{}, b)
	return number{value: tidy(a.value + b.value/math.Pow10(digits.width-1))}, true
}

func negative(n number) number {
	n.value = 0 - n.value // as -n.value would make -0
	return n
}

// A spelling is digits that were read out one by one, so that noughts count.
type spelling string

func spell(args []any) any {
	var s spelling
	for _, arg := range args {
		switch v := arg.(type) {
		case spelling:
			s += v
		case number:
			s += spelling(fmt.Sprintf("%0*.0f", v.width, v.value))
		default:
			return nil
		}
	}
	return s
}
