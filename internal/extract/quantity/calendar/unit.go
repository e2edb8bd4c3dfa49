// Package calendar gives a meaning to dates as people say them, in no
// particular language. A Date is built from parts, such as a weekday and a
// clock time, and only then resolved against a moment and a zone.
package calendar

import (
	"math"
	"time"
)

// A Unit is a length of time that the calendar is divided into.
type Unit uint8

// The units, shortest first. Weeks start on Monday.
const (
	Second Unit = iota + 1
	Minute
	Hour
	Day
	Week
	Month
	Quarter
	Year
	never // the cycle of what happens once
)

const daySeconds = 24 * 60 * 60

var units = [...]struct {
	name    string
	seconds float64
}{
	Second: {"second", 1}, Minute: {"minute", 60}, Hour: {"hour", 3600},
	Day: {"day", daySeconds}, Week: {"week", 7 * daySeconds}, Month: {"month", 30 * daySeconds},
	Quarter: {"quarter", 90 * daySeconds}, Year: {"year", 365 * daySeconds},
}

func (u Unit) String() string { return units[u].name }

// A Length is an amount of time. It keeps its units apart, as a month or a day
// has no fixed number of seconds once it is laid on a calendar.
type Length struct {
	years, months, days, seconds float64
	largest, smallest            Unit
}

// Of returns n times u.
func Of(n float64, u Unit) Length {
	l := Length{largest: u, smallest: u}
	switch u {
	case Year:
		l.years = n
	case Quarter:
		l.months = 3 * n
	case Month:
		l.months = n
	case Week:
		l.days = 7 * n
	case Day:
		l.days = n
	default:
		l.seconds = n * units[u].seconds
	}
	return l
}

// Smallest returns the smallest unit that l was said in.
func (l Length) Smallest() Unit { return l.smallest }

// Then adds a Length in smaller units, and reports false for any other.
func (l Length) Then(m Length) (Length, bool) {
	return Length{l.years + m.years, l.months + m.months, l.days + m.days, l.seconds + m.seconds, l.largest, m.smallest},
		m.largest < l.smallest
}

// Times returns l multiplied by n.
func (l Length) Times(n float64) Length {
	return Length{l.years * n, l.months * n, l.days * n, l.seconds * n, l.largest, l.smallest}
}

func (l Length) inSeconds() float64 {
	return l.years*units[Year].seconds + l.months*units[Month].seconds + l.days*daySeconds + l.seconds
}

// Duration counts a month as 30 days and a year as 365. It reports false if a
// time.Duration cannot hold the result.
func (l Length) Duration() (time.Duration, bool) {
	whole, fraction := math.Modf(l.inSeconds())
	if math.Abs(whole) < math.MaxInt64/1_000_000_000 {
		return time.Duration(whole)*time.Second + time.Duration(math.Round(fraction*1e9)), true
	}
	return 0, false
}

// whole spreads the fraction of each unit over the smaller ones.
func (l Length) whole() (months, days int, seconds int64) {
	m, part := math.Modf(l.years*12 + l.months)
	d, part := math.Modf(l.days + math.Round(part*30))
	return int(m), int(d), int64(math.Round(l.seconds + part*daySeconds))
}

// wall returns the first moment at which the clocks of zone show this time.
// A time that they skip is moved on by as much as they jumped.
func wall(year int, month time.Month, day, seconds int, zone *time.Location) time.Time {
	shown := time.Date(year, month, day, 0, 0, seconds, 0, time.UTC).Unix()
	offset := func(unix int64) int64 {
		_, o := time.Unix(unix, 0).In(zone).Zone()
		return int64(o)
	}
	before, after := offset(shown-daySeconds), offset(shown+daySeconds)
	if before != after && offset(shown-before) != before && offset(shown-after) == after {
		before = after
	}
	return time.Unix(shown-before, 0).In(zone)
}

// floor returns the start of the unit that holds t.
func floor(t time.Time, u Unit) time.Time {
	if u < Day {
		_, minute, second := t.Clock()
		return t.Add(-time.Duration((minute*60+second)%int(units[u].seconds))*time.Second - time.Duration(t.Nanosecond()))
	}
	year, month, day := t.Date()
	switch u {
	case Week:
		day -= weekday(t) - 1
	case Month:
		day = 1
	case Quarter:
		month, day = month-(month-1)%3, 1
	case Year:
		month, day = 1, 1
	}
	return wall(year, month, day, 0, t.Location())
}

// step returns the start of the nth unit after the one that holds t.
func step(t time.Time, u Unit, n int) time.Time {
	t = floor(t, u)
	months, days, seconds := Of(float64(n), u).whole()
	if u < Day {
		return t.Add(time.Duration(seconds) * time.Second)
	}
	year, month, day := t.Date()
	return wall(year, month+time.Month(months), day+days, 0, t.Location())
}

// add moves the calendar by l's months and days, stopping at the end of a
// short month, and then lets its hours elapse.
func add(t time.Time, l Length) time.Time {
	months, days, seconds := l.whole()
	if months != 0 || days != 0 {
		year, month, day := t.Date()
		month += time.Month(months)
		hour, minute, second := t.Clock()
		t = wall(year, month, min(day, daysIn(year, month))+days, hour*3600+minute*60+second, t.Location())
	}
	return time.Unix(t.Unix()+seconds, 0).In(t.Location())
}

func daysIn(year int, month time.Month) int {
	return time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

// weekday counts from Monday, 1, to Sunday, 7.
func weekday(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }
