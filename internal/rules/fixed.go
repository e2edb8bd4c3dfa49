package rules

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/rules/template"
)

// contradicted reports whether the request knows a captured value to be none of
// what a fixed list allows. It says so with lists named after the slot and an item:
// a name that is only in "kinds.vacuum" contradicts {kinds=[mower]}.
func contradicted(m *Match, c Context) bool {
	return slices.ContainsFunc(m.Fixed, func(f template.Fixed) bool {
		if f.List == nil {
			return false
		}
		known, prefix := false, f.Slot+"."
		for _, v := range c.Values() {
			item, sorts := strings.CutPrefix(v.Kind, prefix)
			if sorts && slices.ContainsFunc(m.Captures, func(x Capture) bool { return x.From == v.From && x.To == v.To }) {
				if known = true; slices.Contains(f.List, item) {
					return false
				}
			}
		}
		return known
	})
}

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
