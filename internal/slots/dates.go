package slots

import (
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/values"
)

// partOfDate returns a span's own value if it shares one date with another
// slot, as a day and a time share "tomorrow at 2". Otherwise it returns nil.
func (p *placing) partOfDate(s Span, tags []learn.Span) *extract.Value {
	whole := p.valueIn(s)
	if whole == nil || !slices.ContainsFunc(tags, func(t learn.Span) bool {
		if other := p.intent.Slot(t.Name); other == s.Slot || other.Kind != extract.Date || t.Start < whole.From || t.End > whole.To {
			return false
		}
		_, ok := p.Read(extract.Date, syntax.Range{From: t.Start, To: t.End})
		return ok
	}) {
		return nil
	}
	if part, ok := p.Read(extract.Date, s.Range); ok {
		return &part
	}
	return nil
}

func grainOf(v *extract.Value) entity.Grain {
	p, _ := v.Normalized.(extract.Period)
	return entity.Grain(p.Grain)
}

func isClock(g entity.Grain) bool {
	return g == entity.GrainHour || g == entity.GrainMinute || g == entity.GrainSecond
}

// dateAt reads a date's words as if they were said at another time.
func dateAt(s *values.Sentence, v *extract.Value, now time.Time) extract.Period {
	finder := extract.Finder{Context: s.Reader.Finder.Context}
	finder.Now = now
	again, _ := finder.Read(&s.Sentence, extract.Date, v.From, v.To)
	p, _ := again.Normalized.(extract.Period)
	return p
}

func onDay(day time.Time, hour, minute, second int, zone *time.Location) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), hour, minute, second, 0, zone)
}

// timeOfDay returns a date as said on a day from an hour on, if its words name no
// day. Such a one moves to the next day when it is said late at night.
func timeOfDay(s *values.Sentence, v *extract.Value, day time.Time, hour int) (extract.Period, bool) {
	zone := s.Reader.Now.Location()
	early, late := dateAt(s, v, onDay(day, hour, 0, 0, zone)), dateAt(s, v, onDay(day, 23, 59, 59, zone))
	return early, early.Start.YearDay() == day.YearDay() && late.Start.YearDay() != day.YearDay() && late.Start.Second() == 0
}

// completeDate returns v with what it leaves out taken from an earlier date. A time
// keeps that one's day, and a day its time: "Monday at 3, no, at 4".
func completeDate(s *values.Sentence, v extract.Value, earlier any) extract.Value {
	const longestDay, sameHalfDay = 26 * time.Hour, 6
	was, _ := earlier.(entity.Date)
	is, isDate := v.Normalized.(extract.Period)
	switch {
	case !isDate || was.Start.IsZero():
	case isClock(was.Grain) && grainOf(&v) == entity.GrainDay && is.End.Sub(is.Start) < longestDay:
		start := onDay(is.Start, was.Start.Hour(), was.Start.Minute(), was.Start.Second(), is.Start.Location())
		v.Normalized = extract.Period{Start: start, End: start.Add(was.End.Sub(was.Start)), Grain: string(was.Grain)}
	case isClock(grainOf(&v)) && was.Start.YearDay() != s.Reader.Now.YearDay():
		if moved, ok := timeOfDay(s, &v, was.Start, max(was.Start.Hour()-sameHalfDay, 0)); ok {
			v.Normalized = moved
		}
	}
	return v
}

// dayOf returns the date that was said before a span's time of day and apart from
// it, as in "on Friday with Bob at noon", or nil. It shortens free text that ends in it.
func dayOf(s *values.Sentence, spans Spans, clock Span) (day *extract.Value) {
	earlier := func(v extract.Value) bool {
		return v.Kind == extract.Date && v.Strength == extract.Clear && v.From < clock.From && v.Resolved
	}
	if clock.Slot.Kind != extract.Date || !isClock(grainOf(clock.Value)) || !slices.ContainsFunc(s.Found, earlier) {
		return nil
	}
	if _, ok := timeOfDay(s, clock.Value, s.Reader.Now, 0); !ok {
		return nil
	}
	for k := range s.Found {
		v := &s.Found[k]
		if !earlier(*v) {
			continue
		}
		i := slices.IndexFunc(spans, func(o Span) bool { return o.Overlaps(values.Words(v)) && o.From != clock.From })
		switch {
		case i < 0:
			if v.To <= clock.From && (grainOf(v) == entity.GrainDay || isClock(grainOf(v))) {
				day = v
			}
		case spans[i].Slot.Kind == extract.Date:
			day = spans[i].Value
		case spans[i].Value == nil && spans[i].To == v.To && spans[i].From < v.From && grainOf(v) == entity.GrainDay:
			text := &spans[i]
			for text.To = v.From; text.Len() > 1 && s.Info[text.To-1].Common; {
				text.To--
			}
			day = v
		}
	}
	return day
}
