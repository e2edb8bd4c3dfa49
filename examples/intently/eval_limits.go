package main

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/intently/intently/intent/intenttest"
)

// limits are the flags that make eval fail, for CI. Each says how a report falls short.
type limits []func(*intenttest.Report) error

func newLimits(flags *flag.FlagSet) *limits {
	l := &limits{}
	l.declare(flags, "min-exact", "the share of exact results", func(r *intenttest.Report) *float64 { return &r.Exact })
	l.declare(flags, "max-wrong-actions", "the share of wrong actions", func(r *intenttest.Report) *float64 { return &r.WrongActions })
	l.declare(flags, "min-accuracy", "the accuracy", func(r *intenttest.Report) *float64 { return ofIntents(r, r.Accuracy) })
	l.declare(flags, "max-wrong", "the share of wrong intents", func(r *intenttest.Report) *float64 { return ofIntents(r, r.Wrong) })
	l.declare(flags, "min-slot-f1", "the slots' F1", func(r *intenttest.Report) *float64 {
		if r.AllSlots == nil {
			return nil
		}
		return &r.AllSlots.F1
	})
	l.declare(flags, "min-rejected", "the rejection of cases out of scope", func(r *intenttest.Report) *float64 {
		if r.OutOfScope == nil {
			return nil
		}
		return &r.OutOfScope.Rejected
	})
	return l
}

// ofIntents returns a figure about intents, unless no case names one.
func ofIntents(r *intenttest.Report, figure float64) *float64 {
	if len(r.Intents) == 0 {
		return nil
	}
	return &figure
}

// declare adds a flag for a figure, which is nil if the cases don't measure it.
func (l *limits) declare(flags *flag.FlagSet, name, what string, figure func(*intenttest.Report) *float64) {
	side, sign := "below", 1.0
	if strings.HasPrefix(name, "max") {
		side, sign = "above", -1
	}
	flags.Func(name, fmt.Sprintf("fail if %s is %s this `SHARE`", what, side), func(value string) error {
		number, isPercent := strings.CutSuffix(value, "%")
		limit, err := strconv.ParseFloat(number, 64)
		if isPercent {
			limit /= 100
		}
		if valid := err == nil && limit >= 0 && limit <= 1; !valid {
			return errors.New("a share is from 0 to 1, or a percentage such as 90%")
		}
		*l = append(*l, func(r *intenttest.Report) error {
			switch got := figure(r); {
			case got == nil:
				return fmt.Errorf("--%s: no case measures %s", name, what)
			case sign*(*got-limit) < -1e-12:
				return fmt.Errorf("%s is %.2f%%, %s --%s %s", what, 100**got, side, name, value)
			}
			return nil
		})
		return nil
	})
}

func (l *limits) check(r *intenttest.Report) error {
	var errs []error
	for _, limit := range *l {
		errs = append(errs, limit(r))
	}
	return errors.Join(errs...)
}
