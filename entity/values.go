package entity

import (
	"fmt"
	"slices"
	"time"

	"github.com/teambition/rrule-go"

	"github.com/intently/intently/internal/extract"
)

// A Date is a stretch of time in the request's zone. End is exclusive.
type Date struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
	Grain Grain     `json:"grain"`
	// Bound is "before" or "after" if the time on that side of this one is meant.
	// Inclusive adds this one to it, as in "2012 or later".
	Bound     string `json:"bound,omitempty"`
	Inclusive bool   `json:"inclusive,omitempty"`
}

// Grain is how precisely a Date was said.
type Grain string

// The grains of a Date.
const (
	GrainSecond  Grain = "second"
	GrainMinute  Grain = "minute"
	GrainHour    Grain = "hour"
	GrainDay     Grain = "day"
	GrainWeek    Grain = "week"
	GrainMonth   Grain = "month"
	GrainQuarter Grain = "quarter"
	GrainYear    Grain = "year"
)

// Money is an amount of a currency. Fifty cents are 0.5.
type Money struct {
	Amount float64 `json:"amount"`
	// Currency is a code of ISO 4217. It is empty if none was said, or if the
	// word fits several and the locale's is not among them.
	Currency string `json:"currency,omitempty"`
}

// A Measure is an amount in the unit that it was said in.
type Measure struct {
	Amount float64 `json:"amount"`
	// Unit is the name that CLDR gives it, such as "kilometer" or "celsius".
	Unit string `json:"unit"`
}

// A Recurrence is something that repeats, such as "every Monday at 9".
type Recurrence struct {
	// Rule is a rule of RFC 5545 with only the parts that were said, such as
	// "FREQ=WEEKLY;BYDAY=MO;BYHOUR=9".
	Rule string `json:"rule"`
}

// Next returns the first time later than after at which r falls, or the zero
// time if it has ended. start is when r was asked for, in the user's zone:
// intervals count from it, and it gives the time of day if r names none.
func (r Recurrence) Next(start, after time.Time) (time.Time, error) {
	options, err := rrule.StrToROptionInLocation(r.Rule, start.Location())
	if err != nil {
		return time.Time{}, fmt.Errorf("entity: the rule %.80q: %w", r.Rule, err)
	}
	options.Dtstart = start
	// "At 9" is nine sharp, whatever the minute of start.
	if len(options.Byhour) > 0 && len(options.Byminute) == 0 && options.Freq < rrule.MINUTELY {
		options.Byminute = []int{0}
	}
	if len(options.Byminute) > 0 && len(options.Bysecond) == 0 && options.Freq < rrule.SECONDLY {
		options.Bysecond = []int{0}
	}
	rule, err := rrule.NewRRule(*options)
	if err != nil {
		return time.Time{}, fmt.Errorf("entity: the rule %.80q: %w", r.Rule, err)
	}
	if !reachesItsTimes(options) {
		return time.Time{}, nil // the library would search for ever
	}
	return rule.After(after, false), nil
}

// reachesItsTimes reports whether a rule's steps ever fall on a time of day that it
// names. Steps of two hours from 8 never fall on 9.
func reachesItsTimes(o *rrule.ROption) bool {
	const day = 24 * 60 * 60
	unit := map[rrule.Frequency]int{rrule.HOURLY: 60 * 60, rrule.MINUTELY: 60, rrule.SECONDLY: 1}[o.Freq]
	if unit == 0 {
		return true
	}
	allows := func(named []int, n int) bool { return len(named) == 0 || slices.Contains(named, n) }
	hour, minute, second := o.Dtstart.Clock()
	at, step := hour*60*60+minute*60+second, max(o.Interval, 1)%day*unit
	for range day / unit {
		if allows(o.Byhour, at/60/60) && (o.Freq == rrule.HOURLY || allows(o.Byminute, at/60%60)) && (unit > 1 || allows(o.Bysecond, at%60)) {
			return true
		}
		at = (at + step) % day
	}
	return false
}

// normalized returns v's meaning as the Go type that belongs to its Type.
func normalized(v extract.Value) any {
	switch n := v.Normalized.(type) {
	case extract.Period:
		return Date{n.Start, n.End, Grain(n.Grain), n.Bound, n.Inclusive}
	case extract.Price:
		return Money(n)
	case extract.Size:
		return Measure(n)
	case extract.Repetition:
		return Recurrence(n)
	}
	return v.Normalized
}
