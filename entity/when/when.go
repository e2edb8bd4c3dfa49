// Package when finds dates with a caller's own parser of github.com/olebedev/when.
//
// It is for a program that has written rules for that library, such as "after
// the stand-up", or for a language that has no built-in grammar. The dates are
// the parser's: one that it reads wrongly is wrong here too. For everything
// else, use entity.Quantities.
package when

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/olebedev/when"

	"github.com/intently/intently/entity"
)

const (
	// maxDates bounds the work, as the parser reads the rest of the text anew for each date.
	maxDates = 100
	// confidence ranks a date among other values. It is no measured chance.
	confidence = 0.9
)

// Extractor returns an Extractor of entity.TypeDate that asks the parser. The
// parser must not be changed afterwards.
//
// The library has no grain, so it is inferred: a time that the rules leave as
// it is gives a whole day, and "noon" has no seconds. Rules that change nothing,
// as those of "now" and "today" do, give the present second. Extract fails if the
// parser fails or panics, and for a text with more than 100 dates.
func Extractor(parser *when.Parser) entity.Extractor { return extractor{parser} }

type extractor struct{ parser *when.Parser }

func (x extractor) Extract(ctx context.Context, in entity.Input) ([]entity.Entity, error) {
	if x.parser == nil {
		return nil, errors.New("when: Extractor needs a Parser")
	}
	now := cmp.Or(in.Now, time.Now()).Truncate(time.Second)
	var found []entity.Entity
	for at := 0; at < len(in.Text); {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rest := in.Text[at:]
		result, date, err := x.first(rest, now)
		switch {
		case err != nil:
			return nil, fmt.Errorf("when: %w", err)
		case result == nil:
			return found, nil
		case len(found) == maxDates:
			return nil, fmt.Errorf("when: the text has more than %d dates", maxDates)
		}
		start, end := place(rest, result)
		found = append(found, entity.Entity{
			Type: entity.TypeDate, Value: rest[start:end], Normalized: date, Confidence: confidence,
			Start: at + start, End: at + end, Metadata: entity.Metadata{Source: entity.SourceCustom, Resolved: true},
		})
		at += end
	}
	return found, nil
}

// first returns the first date of s, or a nil result.
func (x extractor) first(s string, now time.Time) (result *when.Result, date entity.Date, err error) {
	defer func() {
		if cause := recover(); cause != nil { // as the library's Chinese rules do
			err = fmt.Errorf("a rule panicked: %v", cause)
		}
	}()
	// The library takes a day for 24 hours, which holds only where the clocks never change.
	base := now.In(time.FixedZone(now.Zone()))
	if result, err = x.parser.Parse(s, base); result == nil {
		return nil, date, err
	}
	// The fields that the rules didn't set follow the clock, so a second reading shows which they are.
	other := sameDay(base)
	again, err := x.parser.Parse(s, other)
	if again == nil {
		return nil, date, err
	}
	t, grain := result.Time, entity.GrainMinute
	switch follows := again.Time.Sub(t) == other.Sub(base); {
	case follows && !t.Equal(base) && t.Sub(base)%(24*time.Hour) == 0:
		grain = entity.GrainDay
	case follows: // "in five minutes" elapse, whatever the clocks do
		t = t.In(now.Location())
		return result, entity.Date{Start: t, End: t.Add(time.Second), Grain: entity.GrainSecond}, nil
	case t.Minute() != again.Time.Minute():
		grain = entity.GrainHour
	case t.Second() == again.Time.Second() && t.Second() != 0:
		grain = entity.GrainSecond
	}
	zone := t.Location()
	if zone == base.Location() {
		zone = now.Location()
	}
	date = span(t, grain, zone)
	date.Start, date.End = date.Start.In(now.Location()), date.End.In(now.Location())
	return result, date, nil
}

// sameDay returns a time of t's day whose hour, minute and second all differ from t's.
func sameDay(t time.Time) time.Time {
	hour, minute, second := t.Clock()
	return time.Date(t.Year(), t.Month(), t.Day(), hour^1, minute^1, second^1, 0, t.Location())
}

// span returns the unit that holds what t's clock shows, on the clocks of a zone.
func span(t time.Time, grain entity.Grain, zone *time.Location) entity.Date {
	at := func(days, hour, minute, second int) time.Time {
		return time.Date(t.Year(), t.Month(), t.Day()+days, hour, minute, second, 0, zone)
	}
	start, length := at(0, t.Hour(), t.Minute(), t.Second()), time.Second
	switch grain {
	case entity.GrainDay:
		return entity.Date{Start: at(0, 0, 0, 0), End: at(1, 0, 0, 0), Grain: grain}
	case entity.GrainHour:
		start, length = at(0, t.Hour(), 0, 0), time.Hour
	case entity.GrainMinute:
		start, length = at(0, t.Hour(), t.Minute(), 0), time.Minute
	default:
	}
	return entity.Date{Start: start, End: start.Add(length), Grain: grain}
}

// place returns where the result's words are in s. If the parser's middleware
// has changed them beyond finding, that is all of s.
func place(s string, result *when.Result) (start, end int) {
	words := strings.TrimSpace(result.Text)
	for _, from := range []int{min(result.Index, len(s)), 0} {
		if i := strings.Index(s[from:], words); i >= 0 && words != "" {
			return from + i, from + i + len(words)
		}
	}
	return 0, len(s)
}
