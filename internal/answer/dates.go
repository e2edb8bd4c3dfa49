package answer

import (
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/values"
)

// dateSlots returns the intent's slots for a day and for its time, if it has such a pair.
func (r *reading) dateSlots() (day, clock *schema.Slot) {
	dates := r.slotsForDates()
	if len(dates) != 2 || r.cues.isClock(dates[0]) == r.cues.isClock(dates[1]) {
		return nil, nil
	}
	if r.cues.isClock(dates[0]) {
		return dates[1], dates[0]
	}
	return dates[0], dates[1]
}

func periodOf(v *extract.Value) (period extract.Period, ok bool) {
	if v != nil {
		period, ok = v.Normalized.(extract.Period)
	}
	return period, ok
}

func grainOf(v *extract.Value) string {
	period, _ := periodOf(v)
	return period.Grain
}

// suitsDate reports whether a slot can take a value, given that a day is no time of day.
func (r *reading) suitsDate(slot *schema.Slot, v *extract.Value) bool {
	if v.Kind != extract.Date {
		return true
	}
	day, clock := r.dateSlots()
	return day == nil || (slot == clock) == hasClock(grainOf(v))
}

// placeDayAndTime splits a date that fills two slots: "Thursday at 11", "from Monday to Friday".
func (r *reading) placeDayAndTime(v *extract.Value) bool {
	dates := r.slotsForDates()
	if v.Kind != extract.Date || len(dates) != 2 {
		return false
	}
	day, clock := r.dateSlots()
	from := v.From + r.listed(v.From, list.Source)
	for at := from + 1; at < v.To; at++ {
		link := r.Phrase(at, lang.Through)
		first, ok := r.Read(extract.Date, syntax.Range{From: from, To: at})
		if !ok || r.Joined(at) || at+link >= v.To {
			continue
		}
		second, ok := r.Read(extract.Date, syntax.Range{From: at + link, To: v.To})
		switch {
		case !ok:
			continue
		case day == nil && link > 0:
		case day != nil && !hasClock(grainOf(&first)) && hasClock(grainOf(&second)):
			dates = []*schema.Slot{day, clock}
		case day != nil && hasClock(grainOf(&first)) && !hasClock(grainOf(&second)):
			dates = []*schema.Slot{clock, day}
		default:
			continue
		}
		r.use(values.Words(v))
		r.place(dates[0], values.Words(&first), &first)
		r.place(dates[1], values.Words(&second), &second)
		return true
	}
	return false
}

// joinDayAndTime makes one value of a day and a time that are said apart, for the one slot that takes both.
func (r *reading) joinDayAndTime(v *extract.Value) bool {
	i := slices.IndexFunc(r.spans, func(s slots.Span) bool { return s.Slot.Kind == extract.Date })
	if v.Kind != extract.Date || i < 0 || r.day != nil || len(r.slotsForDates()) != 1 {
		return false
	}
	day, clock := r.spans[i].Value, v
	if hasClock(grainOf(day)) {
		day, clock = clock, day
	}
	if entity.Grain(grainOf(day)) != entity.GrainDay || !hasClock(grainOf(clock)) {
		return false
	}
	r.day, r.spans[i].Value, r.spans[i].Range = day, clock, values.Words(clock)
	r.use(values.Words(v))
	return true
}

func (r *reading) slotsForDates() []*schema.Slot {
	return slices.DeleteFunc(slices.Clone(r.form.Intent.Slots), func(s *schema.Slot) bool { return s.Kind != extract.Date })
}

// dateBefore returns the date that a span's own completes: "Friday", then "4pm".
func (r *reading) dateBefore(span slots.Span) any {
	if span.Slot.Kind != extract.Date {
		return nil
	}
	day := r.day
	for _, other := range r.spans {
		if other.Slot != span.Slot && other.Slot.Kind == extract.Date && (!hasClock(grainOf(other.Value)) || other.From < span.From) {
			day = other.Value
		}
	}
	if period, ok := periodOf(day); ok && hasClock(grainOf(span.Value)) {
		return entity.Date{Start: period.Start, End: period.End, Grain: entity.Grain(period.Grain)}
	}
	if e, at := r.held(span.Slot); at >= 0 {
		return e.Normalized
	}
	for _, e := range slices.Backward(r.form.Values) {
		if e.Type == entity.TypeDate && hasClock(grainOf(span.Value)) {
			return e.Normalized
		}
	}
	return nil
}

// moveClockToDay moves a time that was said earlier to the day that is said now.
func (r *reading) moveClockToDay() {
	if !r.form.Intent.Takes(extract.Date) {
		return
	}
	day, clock := r.dateSlots()
	if day == nil || r.spans.Fill(clock) {
		return
	}
	e, _ := r.held(clock)
	at, timed := e.Normalized.(entity.Date)
	for _, said := range r.answer.Values {
		if on, ok := said.Normalized.(entity.Date); ok && timed && on.Grain == entity.GrainDay {
			start := time.Date(on.Start.Year(), on.Start.Month(), on.Start.Day(), at.Start.Hour(), at.Start.Minute(), at.Start.Second(), 0, on.Start.Location())
			at.Start, at.End = start, start.Add(at.End.Sub(at.Start))
			e.Normalized, e.Start, e.End = at, -1, -1
			r.answer.Values = append(r.answer.Values, e)
			return
		}
	}
}
