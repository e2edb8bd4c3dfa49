package quantity

import "github.com/intently/intently/internal/extract/quantity/calendar"

type recurrence = calendar.Recurrence

// uneven is a repetition that names no times, such as "twice a day".
type uneven struct{}

// each joins intervals, days, times of day and other recurrences into one.
func each(args []any) any {
	var all recurrence
	for _, arg := range args {
		r, ok := arg.(recurrence)
		switch v := arg.(type) {
		case length:
			r, ok = calendar.Interval(v)
		case *date:
			r, ok = calendar.Each(v)
		}
		if !ok {
			return nil
		}
		if all, ok = all.And(r); !ok {
			return nil
		}
	}
	return only(all, len(args) > 0)
}

// A bounded is the time before or after a date.
type bounded struct {
	*date
	side      string
	inclusive bool
}

// The sides of a Bound.
const (
	Before = "before"
	After  = "after"
)

func bound(side string, inclusive bool) func(d *date) bounded {
	return func(d *date) bounded { return bounded{d, side, inclusive} }
}
