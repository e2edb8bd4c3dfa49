package slots

import (
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/schema"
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

// joinDates completes a date with one that no slot took, if the two can be said as
// one: "on Friday I need a table at 7pm".
func (p *placing) joinDates() {
	for i := 0; i < len(p.spans); i++ {
		s := p.spans[i]
		if s.Slot.Kind != extract.Date || s.Slot.Repeats || s.isRetyped() || s.Value.Origin > 0 || values.HasBound(s.Value) {
			continue
		}
		for k, tried := 0, 0; k < len(p.Found) && tried < mostSpans; k++ {
			other := &p.Found[k]
			at := values.Words(other)
			taken := func(o Span) bool { return o.Slot != s.Slot && o.Overlaps(at) || o.Apart.Overlaps(at) }
			if other.Kind != extract.Date || at.Overlaps(s.Range) || slices.ContainsFunc(p.spans, taken) {
				continue
			}
			tried++
			if whole, ok := joined(p.Sentence, s.Slot, s.Value, other); ok {
				p.spans[i].Value, p.spans[i].Apart = &whole, p.withPreposition(at)
				rest := slices.DeleteFunc(p.spans[i+1:], func(o Span) bool { return o.Overlaps(at) })
				p.spans = p.spans[:i+1+len(rest)]
				break
			}
		}
	}
}

// withPreposition widens a date's words by the "on" or the "at" before them.
func (p *placing) withPreposition(date syntax.Range) syntax.Range {
	wider := syntax.Range{From: date.From - 1, To: date.To}
	if date.From == 0 || p.spans.Overlap(syntax.Range{From: wider.From, To: date.From}) {
		return date
	}
	if _, ok := p.Read(extract.Date, wider); !ok {
		return date
	}
	return wider
}

// joined returns v with the meaning that its words have together with another
// date's, if one of the two narrows the other.
func joined(s *values.Sentence, slot *schema.Slot, v, other *extract.Value) (extract.Value, bool) {
	length := func(v *extract.Value) time.Duration {
		p, _ := v.Normalized.(extract.Period)
		return p.End.Sub(p.Start)
	}
	const narrower = 2 // so that a day of 23 hours doesn't narrow one of 24
	wide, narrow := v, other
	if length(wide) < length(narrow) {
		wide, narrow = other, v
	}
	if length(narrow) == 0 || length(wide) <= time.Hour || length(wide) < narrower*length(narrow) {
		return *v, false
	}
	finder := finderFor(s.Reader, slot)
	for _, order := range [][2]*extract.Value{{wide, narrow}, {narrow, wide}} {
		if period, ok := finder.ReadDates(&s.Sentence, order[0], order[1]); ok {
			whole := *v
			whole.Normalized, whole.Settled = period, true
			return whole, true
		}
	}
	return *v, false
}

// finderFor returns a Finder that reads dates as a slot wants them.
func finderFor(r *values.Reader, slot *schema.Slot) *extract.Finder {
	finder := &extract.Finder{Context: r.Finder.Context}
	finder.PreferPast, finder.Bounds = finder.PreferPast || slot.PreferPast, slot.Bounds
	return finder
}

// asSlotReads returns a date with the bound that stands beside it, if the slot takes
// one, and in the past if the slot prefers that.
func asSlotReads(s *values.Sentence, slot *schema.Slot, v extract.Value) extract.Value {
	if v.Kind != extract.Date || v.Origin > 0 || v.Settled {
		return v
	}
	if slot.Bounds {
		if bounds := around(s.Bounds(), values.Words(&v)); len(bounds) > 0 {
			v = *bounds[0]
		}
	}
	if slot.PreferPast {
		if past, ok := finderFor(s.Reader, slot).Read(&s.Sentence, extract.Date, v.From, v.To); ok && v.Said == "" {
			v.Normalized = past.Normalized
		}
	}
	v.Settled = true
	return v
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
	finder.Now, finder.Bounds = now, values.HasBound(v)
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
		is.Start, is.End, is.Grain = start, start.Add(was.End.Sub(was.Start)), string(was.Grain)
		v.Normalized = is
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
	if clock.Slot.Kind != extract.Date || clock.Apart.Len() > 0 || !isClock(grainOf(clock.Value)) || !slices.ContainsFunc(s.Found, earlier) {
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
