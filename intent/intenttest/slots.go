package intenttest

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/packio/datafile"
)

// A slotMatch is one slot's expected values set against those found.
type slotMatch struct {
	name    string
	listed  bool // the case names the slot, if only to say that it is empty
	right   int
	missing []any
	extra   []entity.Entity
}

// respellSlots gives the expected slots the names that the answers use, so that
// a spreadsheet's column "SLOT:ROOM" is the slot "room".
func respellSlots(trials []trial) {
	var names []string
	for _, t := range trials {
		for _, e := range t.got.Entities {
			if !slices.Contains(names, e.Slot) {
				names = append(names, e.Slot)
			}
		}
	}
	for i, t := range trials {
		trials[i].ExpectedEntities = maps.Clone(t.ExpectedEntities)
		for name, value := range t.ExpectedEntities {
			same := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) || datafile.SameKey(n, name) })
			if same >= 0 && !slices.Contains(names, name) {
				delete(trials[i].ExpectedEntities, name)
				trials[i].ExpectedEntities[names[same]] = value
			}
		}
	}
}

// said reports whether a value stands in the sentence.
func said(e entity.Entity) bool { return e.Start >= 0 }

// notDefault reports whether a value is from the sentence, an earlier turn or the workspace.
func notDefault(e entity.Entity) bool { return e.Metadata.ContextHint != frame.HintDefault }

// compareSlots returns a match, by name, for each slot that was expected or has a
// value that must be listed.
func compareSlots(want map[string]any, res *intent.Result, mustList func(entity.Entity) bool) []slotMatch {
	found := map[string][]entity.Entity{}
	for name := range want {
		found[name] = nil
	}
	for _, e := range res.Entities {
		if _, listed := want[e.Slot]; listed || e.Slot != "" && mustList(e) {
			found[e.Slot] = append(found[e.Slot], e)
		}
	}
	var matches []slotMatch
	for _, name := range slices.Sorted(maps.Keys(found)) {
		m := slotMatch{name: name, extra: found[name]}
		_, m.listed = want[name]
		for _, value := range values(want[name], m.extra) {
			if i := slices.IndexFunc(m.extra, func(e entity.Entity) bool { return holds(e, value) }); i >= 0 {
				m.right, m.extra = m.right+1, slices.Delete(m.extra, i, i+1)
			} else {
				m.missing = append(m.missing, value)
			}
		}
		matches = append(matches, m)
	}
	return matches
}

// values reads a slice as a repeated slot, unless a normalizer made one value of it.
func values(want any, found []entity.Entity) []any {
	list := reflect.ValueOf(want)
	switch {
	case want == nil:
		return nil
	case list.Kind() != reflect.Slice, len(found) == 1 && holds(found[0], want):
		return []any{want}
	}
	each := make([]any, list.Len())
	for i := range each {
		each[i] = list.Index(i).Interface()
	}
	return each
}

// holds reports whether want is e as it was said, or what that means.
func holds(e entity.Entity, want any) bool {
	if choice, ok := want.(map[string]any); ok && len(choice) == 1 && choice["anyOf"] != nil {
		return slices.ContainsFunc(values(choice["anyOf"], nil), func(option any) bool { return holds(e, option) })
	}
	if e.Value != "" && strings.EqualFold(bare(fmt.Sprint(want)), bare(e.Value)) {
		return true
	}
	switch got := e.Normalized.(type) {
	case nil:
		return false
	case entity.Date:
		return isDate(want, got)
	case time.Duration:
		if d, err := time.ParseDuration(fmt.Sprint(want)); err == nil {
			return d == got
		}
		return isNumber(want, got.Seconds())
	case float64:
		return isNumber(want, got)
	case int:
		return isNumber(want, float64(got))
	}
	// A table's cells are all strings, and YAML reads the value 101 as a number.
	return fmt.Sprint(want) == fmt.Sprint(e.Normalized) || sameJSON(want, e.Normalized)
}

// bare drops what a transcript may or may not have around a value.
func bare(s string) string {
	return strings.Trim(strings.TrimRight(strings.Join(strings.Fields(s), " "), ".?!。？！"), `"'“”`)
}

func isNumber(want any, got float64) bool {
	n, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(want)), 64)
	return err == nil && math.Abs(n-got) <= 1e-12*max(1, math.Abs(got))
}

func isDate(want any, got entity.Date) bool {
	switch want := want.(type) {
	case entity.Date:
		return want.Start.Equal(got.Start) && (want.End.IsZero() || want.End.Equal(got.End)) && (want.Grain == "" || want.Grain == got.Grain)
	case map[string]any:
		for key, part := range want {
			same := key == "start" && isTime(part, got.Start) || key == "end" && isTime(part, got.End) ||
				key == "grain" && fmt.Sprint(part) == string(got.Grain)
			if !same {
				return false
			}
		}
		return len(want) > 0
	}
	return isTime(want, got.Start)
}

func isTime(want any, got time.Time) bool {
	if t, ok := want.(time.Time); ok {
		return t.Equal(got)
	}
	s := fmt.Sprint(want)
	if t, err := time.Parse(time.RFC3339, s); err == nil {
		return t.Equal(got)
	}
	// "2026-03-1" is not the beginning of the tenth.
	rest, ok := strings.CutPrefix(got.Format(time.RFC3339), s)
	return ok && rest != "" && strings.Contains("-T:+Z", rest[:1])
}

func sameJSON(a, b any) bool {
	var decoded [2]any
	for i, v := range []any{a, b} {
		data, err := json.Marshal(v)
		if err != nil || json.Unmarshal(data, &decoded[i]) != nil {
			return false
		}
	}
	return reflect.DeepEqual(decoded[0], decoded[1])
}

func slotFaults(matches []slotMatch) []string {
	var faults []string
	for _, m := range matches {
		if len(m.missing)+len(m.extra) == 0 {
			continue
		}
		var want, got []string
		for _, v := range m.missing {
			want = append(want, show(v))
		}
		for _, e := range m.extra {
			got = append(got, showEntity(e))
		}
		faults = append(faults, fmt.Sprintf("slot %s: want %s, got %s", m.name, listOf(want, m.right), listOf(got, m.right)))
	}
	return faults
}

func listOf(items []string, right int) string {
	switch {
	case len(items) > 0:
		return strings.Join(items, " and ")
	case right > 0:
		return "no more"
	}
	return "nothing"
}

func show(v any) string {
	switch v := v.(type) {
	case string:
		return quote(v)
	case entity.Date:
		return v.Start.Format(time.RFC3339) + " to " + v.End.Format(time.RFC3339)
	}
	return fmt.Sprint(v)
}

func showEntity(e entity.Entity) string {
	switch {
	case e.Start < 0:
		return show(e.Normalized) + " (not said)"
	case e.Normalized == nil || fmt.Sprint(e.Normalized) == e.Value:
		return quote(e.Value)
	}
	return fmt.Sprintf("%s (said %s)", show(e.Normalized), quote(e.Value))
}
