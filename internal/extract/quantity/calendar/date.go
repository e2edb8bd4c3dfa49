package calendar

import (
	"cmp"
	"errors"
	"time"
)

// A Date is what was said about a time. It is immutable. The functions that
// build one return nil for parts that do not fit together.
type Date struct {
	period
	days
	clock, until *clock
	part         *part
	zone         *zone
	edge         edge
	isWeekday    bool
	past         bool // prefers the past, whatever the Context does
}

// A period is a stretch of the calendar that may come round again.
type period struct {
	cycle, grain Unit
	// in returns the occurrence in the cycle that holds t. It is nil when only
	// a time of day was said.
	in func(c *resolver, t time.Time) (Span, bool)
}

// A Span is a resolved Date. End is exclusive.
type Span struct {
	Start, End time.Time
	Grain      Unit
}

// Context is what a Date is resolved against.
type Context struct {
	Now        time.Time
	PreferPast bool
	// Half is the half of the day that the rest of the sentence suggests.
	Half Half
}

type resolver struct {
	Context
	err error
}

// Why a Date has no Span.
var (
	ErrNoSuchDate = errors.New("there is no such date")
	ErrTooFar     = errors.New("the date is outside the years 1 to 9999")
)

// Resolve returns the occurrence of d that the speaker most likely means.
func (d *Date) Resolve(c Context) (Span, error) {
	r := &resolver{Context: c}
	s, ok := d.resolve(r)
	switch {
	case r.err != nil:
		return Span{}, r.err
	case !ok:
		return Span{}, ErrNoSuchDate
	case s.Start.Year() < 1 || s.End.Year() > 9999:
		return Span{}, ErrTooFar
	}
	return s, nil
}

func (d *Date) resolve(c *resolver) (Span, bool) {
	from, back := c.Now, c.PreferPast || d.past
	if d.isWeekday && !d.timed() {
		// Someone who means today says so.
		if from = step(c.Now, Day, 1); back {
			from = floor(c.Now, Day).Add(-time.Second)
		}
	}
	return d.seek(c, from, back)
}

// reach is how many cycles can pass without an occurrence: eight years without
// a 29 February, and twenty months without a Friday the 31st.
var reach = [never]int{Day: 2, Week: 2, Month: 21, Quarter: 2, Year: 8}

// seek returns the first occurrence that is not over at from, or going back,
// the last that has begun.
func (d *Date) seek(c *resolver, from time.Time, back bool) (Span, bool) {
	p := d.period
	if p.in == nil {
		p = Every(Day).period
	}
	fits := func(s Span, moment bool) bool {
		switch {
		case back:
			return !s.Start.After(from)
		case moment:
			return !s.Start.Before(floor(from, Minute))
		}
		return s.End.After(from)
	}
	for k := -1; p.cycle == never || k <= max(reach[p.cycle], 1); k++ {
		t := c.Now
		if p.cycle != never {
			if t = step(from, p.cycle, k); back {
				t = step(from, p.cycle, -k)
			}
		}
		day, ok := p.in(c, t)
		if !ok && p.cycle == never {
			break
		}
		// A date stays today's even when its hour is over; a weekday does not.
		settled := p.cycle == never || p.cycle > Week && fits(day, false)
		if !ok || p.cycle > Week && !settled {
			continue
		}
		times := d.times(c, day, back)
		for _, s := range times {
			if fits(s, d.clock != nil && d.until == nil) {
				return s, true
			}
		}
		if settled {
			return times[0], true
		}
	}
	return Span{}, false
}

func (d *Date) timed() bool { return d.clock != nil || d.part != nil }

// plain reports whether d is a stretch of the calendar, with no time of day.
func (d *Date) plain() bool { return d.in != nil && !d.timed() }

// Grain returns how precisely d was said.
func (d *Date) Grain() Unit {
	switch {
	case d.clock != nil:
		return d.clock.grain
	case d.part != nil:
		return Hour
	}
	return d.grain
}

// once returns a Date that does not come round again.
func once(grain Unit, f func(c *resolver) (Span, bool)) *Date {
	return &Date{period: period{never, grain, func(c *resolver, _ time.Time) (Span, bool) { return f(c) }}}
}

// Past returns d, read as its last occurrence.
func Past(d *Date) *Date {
	e := *d
	e.past = true
	return &e
}

// And returns the Date of which both a and b are true.
func And(a, b *Date) *Date {
	if a.clock != nil && b.clock != nil || a.zone != nil && b.zone != nil {
		return nil
	}
	d := Date{
		period: a.period, clock: cmp.Or(a.clock, b.clock), until: cmp.Or(a.until, b.until),
		part: cmp.Or(b.part, a.part), zone: cmp.Or(a.zone, b.zone), past: a.past || b.past,
	}
	if (a.in == nil || a.named()) && (b.in == nil || b.named()) {
		d.days = a.and(b.days)
	}
	switch {
	case a.in == nil:
		d.period = b.period
	case b.in != nil:
		if a.cycle < b.cycle {
			a, b = b, a
		}
		if a.cycle == b.cycle {
			return nil
		}
		if d.period = within(a.period, b.period); b.isWeekday && a.grain == Day && a.cycle >= Year {
			d.period = confirmed(a.period, b.period)
		}
	}
	if d.timed() && d.in != nil && d.grain != Day {
		return nil
	}
	return &d
}

// within returns the first inner of each outer.
func within(outer, inner period) period {
	return period{outer.cycle, min(inner.grain, outer.grain), func(c *resolver, t time.Time) (Span, bool) {
		o, ok := outer.in(c, t)
		if !ok {
			return o, false
		}
		s, ok := inner.in(c, o.Start)
		if !ok || !s.End.After(o.Start) {
			s, ok = inner.in(c, step(o.Start, inner.cycle, 1))
		} else if inner.cycle == Year && o.Grain == Year {
			return s, true // the last lunar months of a year fall in the next
		}
		return s, ok && s.Start.Before(o.End)
	}}
}

// confirmed returns a date that was said with its weekday. The weekday can
// show that this year's is meant though it is over; if it is wrong, the date wins.
func confirmed(date, weekday period) period {
	return once(Day, func(c *resolver) (Span, bool) {
		if s, ok := within(date, weekday).in(c, c.Now); ok {
			return s, true
		}
		return (&Date{period: date}).resolve(c)
	}).period
}
