package calendar

import (
	"cmp"
	"time"
)

func recurring(cycle, grain Unit, in func(t time.Time) (Span, bool)) *Date {
	return &Date{period: period{cycle, grain, func(_ *resolver, t time.Time) (Span, bool) { return in(t) }}}
}

// spanOf returns n units, from the one that holds t.
func spanOf(t time.Time, u Unit, n int) Span { return Span{floor(t, u), step(t, u, n), u} }

// dayIn returns a day in t's zone. Its month and day may overflow.
func dayIn(t time.Time, year int, month time.Month, day int) Span {
	return Span{wall(year, month, day, 0, t.Location()), wall(year, month, day+1, 0, t.Location()), Day}
}

// Every returns each day, each week, or each of another unit.
func Every(u Unit) *Date {
	return recurring(u, u, func(t time.Time) (Span, bool) { return spanOf(t, u, 1), true })
}

// This returns the nth unit after the present one.
func This(u Unit, n int) *Date { return Units(u, n, 1) }

// Units returns count whole units, from the nth after the present one.
func Units(u Unit, n, count int) *Date {
	if count < 1 || max(n, -n, count) > 100_000 {
		return nil
	}
	return once(u, func(c *resolver) (Span, bool) { return spanOf(step(c.Now, u, n), u, count), true })
}

// Years returns count years, from the first.
func Years(first, count int) *Date {
	if first < 1 || first > 9999 {
		return nil
	}
	return once(Year, func(c *resolver) (Span, bool) {
		return spanOf(dayIn(c.Now, first, 1, 1).Start, Year, count), true
	})
}

// Decade returns the nth decade after the present one.
func Decade(n int) *Date {
	return once(Year, func(c *resolver) (Span, bool) {
		return spanOf(step(c.Now, Year, 10*n-c.Now.Year()%10), Year, 10), true
	})
}

// ShortYears is Years for a first year of two digits, which is at most twenty
// years ahead, or for a decade has begun.
func ShortYears(first, count int) *Date {
	return once(Year, func(c *resolver) (Span, bool) {
		latest := c.Now.Year()
		if count == 1 {
			latest += 20
		}
		return spanOf(dayIn(c.Now, latest-((latest-first)%100+100)%100, 1, 1).Start, Year, count), true
	})
}

// Months returns count months of each year, from the first.
func Months(first, count int) *Date {
	if first < 1 || first > 12 {
		return nil
	}
	grain := Month
	if count == 3 && first%3 == 1 {
		grain = Quarter
	}
	d := recurring(Year, grain, func(t time.Time) (Span, bool) {
		s := spanOf(dayIn(t, t.Year(), time.Month(first), 1).Start, Month, count)
		s.Grain = grain
		return s, true
	})
	d.months = []int{first} // "every summer" comes once a year
	return d
}

// DayOfMonth returns the nth day of each month that has one.
func DayOfMonth(n int) *Date {
	d := recurring(Month, Day, func(t time.Time) (Span, bool) {
		year, month, _ := t.Date()
		return dayIn(t, year, month, n), 1 <= n && n <= daysIn(year, month)
	})
	if 1 <= n && n <= 31 {
		d.monthDays = []int{n}
	}
	return d
}

// Weekdays returns count days of each week, from the first. Monday is 1.
func Weekdays(first, count int) *Date {
	d := recurring(Week, Day, func(t time.Time) (Span, bool) {
		return spanOf(step(t, Day, first-weekday(t)), Day, count), true
	})
	d.isWeekday = count == 1
	for i := range min(count, 7) {
		d.weekdays = append(d.weekdays, nthWeekday{weekday: ((first+i-1)%7+7)%7 + 1})
	}
	return d
}

// derive returns the Date that f makes of each occurrence of d.
func derive(d *Date, grain Unit, f func(c *resolver, s Span) (Span, bool)) *Date {
	if !d.plain() {
		return nil
	}
	return &Date{period: period{d.cycle, grain, func(c *resolver, t time.Time) (Span, bool) {
		s, ok := d.in(c, t)
		if !ok {
			return s, false
		}
		return f(c, s)
	}}}
}

// Plus returns the day that is so many days after each occurrence of d.
func Plus(d *Date, days int) *Date {
	return derive(d, Day, func(_ *resolver, s Span) (Span, bool) { return spanOf(step(s.Start, Day, days), Day, 1), true })
}

// Around returns the unit that holds d.
func Around(u Unit, d *Date) *Date {
	return derive(d, u, func(_ *resolver, s Span) (Span, bool) { return spanOf(s.Start, u, 1), true })
}

// Nth returns the nth inner of outer, from its end if n is negative. A week
// belongs to the month or year that holds its Thursday.
func Nth(n int, inner, outer *Date) *Date {
	if !inner.repeats(n) || inner.grain > outer.grain {
		return nil
	}
	return derive(outer, inner.grain, func(c *resolver, o Span) (Span, bool) {
		inside := func(s Span) bool {
			middle := s.Start.Add(s.End.Sub(s.Start) / 2)
			return !middle.Before(o.Start) && middle.Before(o.End)
		}
		from := o.Start
		if n < 0 {
			from = o.End
		}
		s, ok := inner.count(c, from, n, inside)
		return s, ok && inside(s)
	})
}

// After returns the nth inner after base, or before it if n is negative.
func After(n int, inner, base *Date) *Date {
	if !inner.repeats(n) {
		return nil
	}
	return once(inner.grain, func(c *resolver) (Span, bool) {
		b, ok := base.resolve(c)
		if !ok {
			return b, false
		}
		return inner.count(c, b.Start, n, func(s Span) bool {
			return n > 0 && s.Start.After(b.Start) || n < 0 && !s.End.After(b.Start)
		})
	})
}

func (d *Date) repeats(n int) bool {
	return d.plain() && d.cycle != never && n != 0 && max(n, -n) <= 366
}

// count finds the first occurrence near from that is wanted, going the way of
// n's sign, and counts on from it to the nth.
func (d *Date) count(c *resolver, from time.Time, n int, wanted func(Span) bool) (Span, bool) {
	way := cmp.Compare(n, 0)
	for k := -1; k <= max(reach[d.cycle], 2); k++ {
		if s, ok := d.in(c, step(from, d.cycle, k*way)); ok && wanted(s) {
			return d.in(c, step(from, d.cycle, k*way+n-way))
		}
	}
	return Span{}, false
}

// Current returns "this March" or "this Friday": the coming one, unless this
// year's was less than four months ago or, when the past is preferred, this
// week's has been.
func Current(d *Date) *Date {
	if !d.plain() || d.cycle == never {
		return d
	}
	return once(d.grain, func(c *resolver) (Span, bool) {
		if c.PreferPast {
			return d.in(c, c.Now)
		}
		if s, ok := d.in(c, c.Now); ok && d.cycle == Year && s.End.Before(c.Now) && s.End.After(step(c.Now, Month, -3)) {
			return s, true
		}
		return d.seek(c, c.Now, false)
	})
}

// An edge says that a Date, as one end of a range, stands for its start or end.
type edge int

// Portion returns the beginning (-1), the middle (0) or the end (1) of d.
func Portion(which int, d *Date) *Date {
	if which < -1 || which > 1 {
		return nil
	}
	if d.part != nil && d.clock == nil {
		e, p := *d, *d.part
		half := (p.to - p.from) / 2
		p.from += (p.to - p.from - half) * (which + 1) / 2
		p.to, e.part = p.from+half, &p
		return &e
	}
	p := derive(d, max(d.grain-1, Second), func(_ *resolver, s Span) (Span, bool) { return s.portion(which + 1), true })
	if p != nil {
		p.edge = edge(which)
	}
	return p
}

// Latter returns the second half of d, from the start of a day or a month.
func Latter(d *Date) *Date {
	return derive(d, Day, func(_ *resolver, s Span) (Span, bool) {
		middle := s.Start.Add(s.End.Sub(s.Start) / 2)
		if s.Grain == Year {
			return Span{floor(middle, Month), s.End, Month}, true
		}
		return Span{floor(middle, Day), s.End, Day}, true
	})
}

// portion returns the ith of three parts of s, from 0.
func (s Span) portion(i int) Span {
	cut := func(u Unit, bounds [3][2]int) Span {
		p := Span{step(s.Start, u, bounds[i][0]), step(s.Start, u, bounds[i][1]), u}
		if i == 2 {
			p.End = s.End
		}
		return p
	}
	thirds := func(n int) [3][2]int { return [3][2]int{{0, n / 3}, {n / 3, n - n/3}, {n - n/3}} }
	switch days := int((s.End.Unix() - s.Start.Unix() + daySeconds/2) / daySeconds); {
	case days <= 2 && i == 2:
		return Span{s.End.Add(-time.Second), s.End, Second}
	case days <= 2:
		return cut(Hour, [3][2]int{{0, 10}, {10, 14}})
	case days <= 7:
		return cut(Day, [3][2]int{{0, 3}, {1, 4}, {3}})
	case days <= 31:
		return cut(Day, thirds(30))
	case days <= 366:
		return cut(Month, thirds((days+15)/30))
	default:
		return cut(Year, thirds((days+180)/365))
	}
}
