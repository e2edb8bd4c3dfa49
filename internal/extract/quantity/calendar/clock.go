package calendar

import (
	"fmt"
	"time"
)

// Half says which half of the day an hour is in.
type Half uint8

// The halves of the day.
const (
	Either Half = iota
	AM
	PM
	Early // as a hint only: either half, but five and six are in the morning
)

type clock struct {
	hour    int
	seconds int // after the hour; negative for "ten to"
	grain   Unit
	exact   bool // hour is on the 24-hour clock
}

// A part of the day runs between two hours. An hour that is said with it means
// the first such hour from earliest on, so "one at night" is 25.
type part struct{ from, to, earliest int }

type zone struct {
	name   string // in the zone database, or empty
	offset int    // in seconds
}

// Clock returns a time of day from its hour, minute and second, of which the
// first is required. Hours from 1 to 12 may be in either half of the day.
func Clock(fields ...int) *Date {
	if len(fields) == 0 || len(fields) > 3 || fields[0] < 0 || fields[0] > 24 {
		return nil
	}
	k := clock{hour: fields[0], grain: Hour, exact: fields[0] == 0 || fields[0] > 12}
	for _, n := range fields[1:] {
		if n < 0 || n > 59 {
			return nil
		}
		k.grain--
		k.seconds += n * int(units[k.grain].seconds)
	}
	return &Date{clock: &k}
}

func (d *Date) withClock(change func(k *clock)) *Date {
	if d.clock == nil {
		return nil
	}
	e, k := *d, *d.clock
	change(&k)
	e.clock = &k
	return &e
}

// InHalf puts d's hour in a half of the day, or with Either takes it to be on
// the 24-hour clock.
func InHalf(d *Date, h Half) *Date {
	return d.withClock(func(k *clock) {
		if h != Either && k.hour <= 12 {
			k.hour = k.hour%12 + 12*int(h-AM)
		}
		k.exact = true
	})
}

// MinutesPast returns a time so many minutes past the hour d, or before it.
func MinutesPast(minutes int, d *Date) *Date {
	if d.clock == nil || d.clock.seconds != 0 || max(minutes, -minutes) > 59 {
		return nil
	}
	return d.withClock(func(k *clock) { k.seconds, k.grain = 60*minutes, Minute })
}

// Part returns the hours from one to another of any day. A clock time that is
// said with it falls at the hour earliest or within twelve hours after.
func Part(from, to, earliest int) *Date { return &Date{part: &part{from, to, earliest}} }

// Zone returns a zone of the IANA database, to be joined with a clock time.
func Zone(name string) *Date { return &Date{zone: &zone{name: name}} }

// Offset returns a zone that is so many minutes ahead of UTC.
func Offset(minutes int) *Date {
	if max(minutes, -minutes) > 14*60 {
		return nil
	}
	return &Date{zone: &zone{offset: 60 * minutes}}
}

func (c *resolver) location(z *zone) *time.Location {
	switch {
	case z == nil:
		return c.Now.Location()
	case z.name == "":
		return time.FixedZone("", z.offset)
	}
	l, err := time.LoadLocation(z.name)
	if err != nil {
		c.err = fmt.Errorf("the zone %s is not in this machine's database; import time/tzdata", z.name)
		return time.UTC
	}
	return l
}

// Hours that bound what "at three" can sensibly mean.
const (
	dawn      = 5             // before this hour people sleep
	firstWork = 7             // on a named day, an earlier hour is in the afternoon
	nightOwl  = 4 * time.Hour // how near a small hour must be to be meant
	nap       = 3 * time.Hour // how near an evening hour must be for "wake me" to mean it
)

// in returns k's hour in the part p.
func (k *clock) in(p *part) int {
	hour := k.hour
	switch {
	case !k.exact:
		for hour %= 12; hour < p.earliest; {
			hour += 12
		}
	case hour <= dawn && p.to >= 24:
		hour += 24
	}
	return hour
}

// isAfternoon reports whether k's hour, on a day that was named, is after noon.
func (k *clock) isAfternoon(hint Half) bool {
	am := k.hour % 12
	return am == 0 || hint == PM || hint == Either && am < firstWork || hint == Early && am < dawn
}

// hours returns what d's hour can mean on a day, the likeliest first.
func (d *Date) hours(c *resolver, day Span, back bool) []int {
	k := d.clock
	am, pm := k.hour%12, k.hour%12+12
	sinceMidnight := c.Now.Sub(day.Start)
	switch {
	case d.part != nil:
		hour := k.in(d.part)
		// Just after midnight, "tonight at two" is still the same night.
		if hour > 24 && d.cycle == never && 0 <= sinceMidnight && c.Now.Before(day.End) && c.Now.Hour() < hour-24 {
			hour -= 24
		}
		return []int{hour}
	case k.exact:
		return []int{k.hour}
	case c.Half == PM:
		return []int{pm}
	case d.in == nil && c.Half == AM && (time.Duration(pm)*time.Hour-sinceMidnight).Abs() > nap && am >= dawn:
		return []int{am}
	case d.in == nil && am < dawn && (time.Duration(am)*time.Hour-sinceMidnight).Abs() > nightOwl:
		return []int{pm}
	case d.in == nil && back:
		return []int{pm, am}
	case d.in == nil:
		return []int{am, pm}
	case k.isAfternoon(c.Half):
		return []int{pm}
	case d.cycle == Week:
		return []int{am}
	}
	return []int{am, pm}
}

// times returns what d can mean on a day, the likeliest first.
func (d *Date) times(c *resolver, day Span, back bool) []Span {
	if !d.timed() {
		return []Span{day}
	}
	year, month, date := day.Start.Date()
	location := c.location(d.zone)
	at := func(hour, seconds int) time.Time {
		return wall(year, month, date, hour*3600+seconds, location).In(c.Now.Location())
	}
	if d.clock == nil {
		return []Span{{at(d.part.from, 0), at(d.part.to, 0), Hour}}
	}
	var spans []Span
	for _, hour := range d.hours(c, day, back) {
		s := Span{Start: at(hour, d.clock.seconds), Grain: d.clock.grain}
		s.End = add(s.Start, Of(1, s.Grain))
		if u := d.until; u != nil {
			s.End, s.Grain = at(u.after(hour*3600+d.clock.seconds), u.seconds), min(s.Grain, u.grain)
			if !s.End.After(s.Start) { // the clocks skipped the start
				s.End = add(s.Start, Of(1, s.Grain))
			}
		}
		spans = append(spans, s)
	}
	return spans
}

// after returns the first hour that k can mean after so many seconds of a day.
func (k *clock) after(seconds int) int {
	turn := 12
	if k.exact {
		turn = 24
	}
	hour := k.hour % turn
	for hour*3600+k.seconds <= seconds {
		hour += turn
	}
	return hour
}
