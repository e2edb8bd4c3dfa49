package calendar

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Recurrence is what was said about something that repeats. It is a value.
// The methods that add to one report false for parts that do not fit together.
type Recurrence struct {
	unit     Unit // 0 until an interval is said
	interval int
	days
	clocks []*clock
	part   *part
	count  int
	until  *Date
}

// days are the days that a Date or a Recurrence falls on, as they were named.
type days struct {
	weekdays          []nthWeekday
	monthDays, months []int
}

// An nthWeekday is the nth such day of a month, or with n 0 each of them.
type nthWeekday struct{ n, weekday int }

func (d days) named() bool { return len(d.weekdays)+len(d.monthDays)+len(d.months) > 0 }

func (d days) and(e days) days {
	return days{slices.Concat(d.weekdays, e.weekdays), slices.Concat(d.monthDays, e.monthDays), slices.Concat(d.months, e.months)}
}

// Interval returns the Recurrence that comes round after each l.
func Interval(l Length) (Recurrence, bool) {
	u := l.smallest
	if u == Quarter {
		u = Month
	}
	// "Every hour and a half" is counted in minutes.
	for _, u := range []Unit{u, [never]Unit{Minute: Second, Hour: Minute, Day: Hour, Week: Day, Year: Month}[u]} {
		n := l.inSeconds() / units[u].seconds
		if u == Month {
			n = 12*l.years + l.months
		}
		if u != 0 && 1 <= n && n < math.MaxInt32 && n == math.Trunc(n) {
			return Recurrence{unit: u, interval: int(n)}, true
		}
	}
	return Recurrence{}, false
}

// Each returns the Recurrence of d, which names weekdays, days of the month,
// months or a time of day. A rule has no room for a zone or for a range of hours.
func Each(d *Date) (Recurrence, bool) {
	r := Recurrence{days: d.days, part: d.part}
	if k := d.clock; k != nil {
		// Its part of the day is its own: "at 8 in the morning and at 9 at night".
		r.clocks, r.part = []*clock{k}, nil
		if d.part != nil {
			r.clocks[0] = &clock{hour: k.in(d.part), seconds: k.seconds, grain: k.grain, exact: true}
		}
	}
	return r, d.zone == nil && d.until == nil && (d.in == nil || d.named())
}

// NthWeekday returns the nth such weekday of each month, from its end if n is negative.
func NthWeekday(n int, d *Date) (Recurrence, bool) {
	const most = 5
	if !d.isWeekday || n == 0 || max(n, -n) > most {
		return Recurrence{}, false
	}
	return Recurrence{days: days{weekdays: []nthWeekday{{n, d.weekdays[0].weekday}}}}, true
}

// LastDay returns the last day of each month.
func LastDay() Recurrence { return Recurrence{days: days{monthDays: []int{-1}}} }

// Through returns the days of each week from one weekday to another.
func Through(first, last *Date) *Date {
	if !first.isWeekday || !last.isWeekday {
		return nil
	}
	from := first.weekdays[0].weekday
	return Weekdays(from, (last.weekdays[0].weekday-from+7)%7+1)
}

// And returns the Recurrence that has the days and the times of both.
func (r Recurrence) And(s Recurrence) (Recurrence, bool) {
	return Recurrence{
		unit: cmp.Or(r.unit, s.unit), interval: cmp.Or(r.interval, s.interval), days: r.and(s.days),
		clocks: slices.Concat(r.clocks, s.clocks), part: cmp.Or(r.part, s.part),
		count: cmp.Or(r.count, s.count), until: cmp.Or(r.until, s.until),
	}, r.unit == 0 || s.unit == 0 || r.unit == s.unit && r.interval == s.interval
}

// Count ends r after n times.
func (r Recurrence) Count(n int) (Recurrence, bool) {
	r.count = n
	return r, n > 0 && r.until == nil
}

// Until ends r with d.
func (r Recurrence) Until(d *Date) (Recurrence, bool) {
	r.until = d
	return r, r.count == 0
}

// ErrNoRule says that what was said is more than one rule of RFC 5545 can hold.
var ErrNoRule = errors.New("one rule cannot hold these times")

var (
	frequencies  = [never]string{Second: "SECONDLY", Minute: "MINUTELY", Hour: "HOURLY", Day: "DAILY", Week: "WEEKLY", Month: "MONTHLY", Year: "YEARLY"}
	weekdayCodes = [...]string{1: "MO", "TU", "WE", "TH", "FR", "SA", "SU"}
)

// Rule writes r as a rule of RFC 5545, with only the parts that were said.
func (r Recurrence) Rule(c Context) (string, error) {
	var rule strings.Builder
	rule.WriteString("FREQ=" + frequencies[r.frequency()])
	if r.interval > 1 {
		fmt.Fprintf(&rule, ";INTERVAL=%d", r.interval)
	}
	writeList(&rule, "BYMONTH", r.months, cmp.Compare, strconv.Itoa)
	writeList(&rule, "BYMONTHDAY", r.monthDays, cmp.Compare, strconv.Itoa)
	writeList(&rule, "BYDAY", r.weekdays, nthWeekday.compare, nthWeekday.String)
	hours, minutes, ok := r.times(c.Half)
	if !ok || !r.suitsFrequency() {
		return "", ErrNoRule
	}
	writeList(&rule, "BYHOUR", hours, cmp.Compare, strconv.Itoa)
	writeList(&rule, "BYMINUTE", minutes, cmp.Compare, strconv.Itoa)
	if r.count > 0 {
		fmt.Fprintf(&rule, ";COUNT=%d", r.count)
	}
	if r.until != nil {
		c.PreferPast = false
		last, err := r.until.Resolve(c)
		if err != nil {
			return "", err
		}
		if r.until.clock == nil {
			last.Start = add(last.End, Of(-1, Second))
		}
		rule.WriteString(last.Start.UTC().Format(";UNTIL=20060102T150405Z"))
	}
	return rule.String(), nil
}

// suitsFrequency reports whether r's days and times can be met at its frequency,
// unlike those of "every 2 hours at 9" and "every 30 February".
func (r Recurrence) suitsFrequency() bool {
	const leapYear = 2024
	tooLate := func(month int) bool {
		return len(r.monthDays) > 0 && slices.Min(r.monthDays) > daysIn(leapYear, time.Month(month))
	}
	switch frequency := r.frequency(); {
	case frequency < Day && len(r.clocks) > 0, frequency == Week && len(r.monthDays) > 0:
		return false
	case frequency < Month && slices.ContainsFunc(r.weekdays, nthWeekday.counted):
		return false
	}
	return !slices.ContainsFunc(r.months, tooLate)
}

// frequency is the interval's unit, or else the cycle of the days that were named.
func (r Recurrence) frequency() Unit {
	switch {
	case r.unit != 0:
		return r.unit
	case len(r.months) > 0 && len(r.monthDays) > 0:
		return Year
	case len(r.monthDays) > 0 || slices.ContainsFunc(r.weekdays, nthWeekday.counted):
		return Month
	case len(r.weekdays) > 0:
		return Week
	case len(r.months) > 0:
		return Year
	}
	return Day
}

// times returns the hours and the minutes of r's clock times. It reports false
// if a rule, which pairs each hour with each minute, would add other times.
func (r Recurrence) times(half Half) (hours, minutes []int, ok bool) {
	const dayMinutes = 24 * 60
	var said []int
	toTheMinute, previous := false, -1
	for _, k := range r.clocks {
		hour := k.hour
		switch {
		case r.part != nil:
			hour = k.in(r.part)
		case k.exact:
		case hour == 12:
		case k.isAfternoon(half) || hour*60+k.seconds/60 <= previous: // the second of "at 8 and 8"
			hour += 12
		}
		previous = (hour*60 + k.seconds/60 + dayMinutes) % dayMinutes
		said, hours, minutes = append(said, previous), append(hours, previous/60), append(minutes, previous%60)
		toTheMinute = toTheMinute || k.grain < Hour
	}
	distinct := func(list []int) int { return len(slices.Compact(slices.Sorted(slices.Values(list)))) }
	ok = distinct(hours)*distinct(minutes) == distinct(said)
	if !toTheMinute {
		minutes = nil
	}
	return hours, minutes, ok
}

func writeList[T comparable](rule *strings.Builder, name string, list []T, compare func(a, b T) int, format func(T) string) {
	separator := ";" + name + "="
	for _, item := range slices.Compact(slices.SortedFunc(slices.Values(list), compare)) {
		rule.WriteString(separator + format(item))
		separator = ","
	}
}

func (w nthWeekday) counted() bool { return w.n != 0 }

func (w nthWeekday) compare(v nthWeekday) int { return cmp.Or(w.weekday-v.weekday, w.n-v.n) }

func (w nthWeekday) String() string {
	if w.counted() {
		return strconv.Itoa(w.n) + weekdayCodes[w.weekday]
	}
	return weekdayCodes[w.weekday]
}
