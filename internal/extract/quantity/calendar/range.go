package calendar

import (
	"cmp"
	"math"
	"time"
)

// Now returns the present second.
func Now() *Date { return This(Second, 0) }

// holds reports whether l is short enough to calculate with.
func (c *resolver) holds(l Length) bool {
	if math.Abs(l.inSeconds()) < 10_000*units[Year].seconds {
		return true
	}
	c.err = ErrTooFar
	return false
}

// inDays reports whether l is meant as a whole number of days.
func (l Length) inDays() bool {
	_, _, seconds := l.whole()
	return l.smallest > Day || l.smallest == Day && seconds == 0
}

// Shift returns the time that is l after d. Whole days from now give a day,
// as nobody means the same second.
func Shift(d *Date, l Length) *Date {
	grain := Second
	switch {
	case l.inDays() && d.timed():
		grain = d.Grain()
	case l.inDays():
		grain = Day
	case d.timed():
		grain = min(d.Grain(), l.smallest, Minute)
	}
	return once(grain, func(c *resolver) (Span, bool) {
		s, ok := d.resolve(c)
		if !ok || !c.holds(l) {
			return s, false
		}
		start := add(s.Start, l)
		if grain == Day {
			return spanOf(start, Day, 1), true
		}
		return Span{start, add(start, Of(1, grain)), grain}, true
	})
}

// Workdays returns the nth day from Monday to Friday after d, or before it if
// n is negative. It knows no holidays.
func Workdays(n int, d *Date) *Date {
	if max(n, -n) > 1000 {
		return nil
	}
	return once(Day, func(c *resolver) (Span, bool) {
		s, ok := d.resolve(c)
		way, days := cmp.Compare(n, 0), 0
		for left := n; left != 0; {
			if days += way; ((weekday(s.Start)-1+days)%7+7)%7 < 5 {
				left -= way
			}
		}
		return spanOf(step(s.Start, Day, days), Day, 1), ok
	})
}

// SameTime returns the present minute of the clock on the day d.
func SameTime(d *Date) *Date {
	if !d.plain() || d.grain != Day {
		return nil
	}
	return once(Minute, func(c *resolver) (Span, bool) {
		return And(d, InHalf(Clock(c.Now.Hour(), c.Now.Minute()), Either)).resolve(c)
	})
}

// Lasting returns the stretch of length l that starts with d, or that ends
// where d starts if l is negative.
func Lasting(d *Date, l Length) *Date {
	return once(Second, func(c *resolver) (Span, bool) {
		s, ok := d.resolve(c)
		if !ok || !c.holds(l) {
			return s, false
		}
		s.End, s.Grain = add(s.Start, l), min(s.Grain, l.smallest)
		if s.End.Before(s.Start) {
			s.Start, s.End = s.End, s.Start
		}
		return s, s.End.After(s.Start)
	})
}

// Rolling returns "the next three days", or with a negative l "the past three
// days". Whole days leave today out; anything shorter touches the present.
func Rolling(l Length) *Date {
	switch {
	case !l.inDays():
		return Lasting(Now(), l)
	case l.inSeconds() < 0:
		return Lasting(This(Day, 0), l)
	}
	return Lasting(This(Day, 1), l)
}

// Rest returns what is left of d, or all of it if it is not under way.
func Rest(d *Date) *Date {
	return clip(d, func(s *Span, now time.Time) { s.Start = now })
}

// SoFar returns what has passed of d, or all of it if it is not under way.
func SoFar(d *Date) *Date {
	return clip(d, func(s *Span, now time.Time) { s.End = step(now, s.Grain, 1) })
}

func clip(d *Date, cut func(s *Span, now time.Time)) *Date {
	return once(Second, func(c *resolver) (Span, bool) {
		s, ok := d.resolve(c)
		if ok && !c.Now.Before(s.Start) && c.Now.Before(s.End) {
			if s.Grain = Day; s.End.Sub(s.Start) < 36*time.Hour {
				s.Grain = Second
			}
			cut(&s, floor(c.Now, s.Grain))
		}
		return s, ok
	})
}

// Range returns the stretch from a to b. It includes all of a last day, month
// or year, and stops at a clock time. Each end lends the other what it lacks.
func Range(a, b *Date) *Date {
	if a.until != nil || b.until != nil || a.in == nil && b.Grain() > Day {
		return nil
	}
	if a.clock != nil && b.clock != nil && (a.in == nil || b.in == nil) {
		return clockRange(a, b)
	}
	return once(Second, func(c *resolver) (Span, bool) {
		first, last, ok := ends(c, a, b)
		s := Span{first.Start, last.End, min(first.Grain, last.Grain)}
		if a.edge > 0 {
			s.Start = first.End
		}
		switch {
		case b.edge < 0, b.edge == 0 && b.clock != nil:
			s.End = last.Start
		case b.edge == 0 && last.Grain == Second && first.Grain >= Day && last.Start.Equal(floor(c.Now, Second)):
			s.End, s.Grain = step(c.Now, Day, 1), Day
		case b.edge == 0 && last.Grain == Second:
			s.End = last.Start
		}
		return s, ok && s.End.After(s.Start)
	})
}

// ends resolves the end that says more, and the other one from it.
func ends(c *resolver, a, b *Date) (first, last Span, ok bool) {
	var found bool
	if a.cycle < b.cycle && (a.cycle > Week || b.cycle == never) {
		last, ok = b.resolve(c)
		first, found = a.seek(c, last.Start, true)
		return first, last, ok && found
	}
	// A range of dates that is under way is this one, not next year's.
	if a.cycle > Week && a.cycle != never {
		first, ok = a.seek(c, c.Now, true)
		if last, found = b.seek(c, first.Start, false); ok && found && last.End.After(c.Now) {
			return first, last, true
		}
	}
	first, ok = a.resolve(c)
	from := first.Start
	if a.isWeekday && b.isWeekday {
		from = first.End
	}
	last, found = b.seek(c, from, false)
	return first, last, ok && found
}

// clockRange joins two clock times of one day or night.
func clockRange(a, b *Date) *Date {
	d := *a
	if d.in == nil {
		d.period = b.period
	}
	d.zone = cmp.Or(a.zone, b.zone)
	start, end := *a.clock, *b.clock
	if b.part != nil {
		end.hour, end.exact = end.in(b.part), true
	}
	if !start.exact && a.part == nil && end.exact {
		// In "11 to 1pm" the start is the last such hour before the end.
		start.hour, start.exact = start.hour%12, true
		limit := end.hour*3600 + end.seconds
		if (start.hour+12)*3600+start.seconds < limit || start.hour*3600+start.seconds >= limit {
			start.hour += 12
		}
	}
	d.clock, d.until = &start, &end
	return &d
}
