package rules

import (
	"slices"

	"github.com/intently/intently/internal/rules/template"
)

// sameReading reports whether two whole matches take the same words for the same slots.
func sameReading(a, b *Match) bool {
	return a.Whole && b.Whole && slices.EqualFunc(a.Captures, b.Captures, func(x, y Capture) bool { return x.Slot == y.Slot && x.Range == y.Range })
}

// joinLists widens the fixed lists of a match by those of another that reads the
// sentence alike. A list says "one of these": if "open {name}" stands once for
// covers and once for valves, the name is either. Beside no list, it is anything.
func joinLists(fixed, others []template.Fixed) (joined []template.Fixed) {
	for _, f := range fixed {
		if f.List != nil {
			i := slices.IndexFunc(others, func(o template.Fixed) bool { return o.Slot == f.Slot && o.List != nil })
			if i < 0 {
				continue
			}
			f.List = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.List, others[i].List))))
		}
		joined = append(joined, f)
	}
	return joined
}
