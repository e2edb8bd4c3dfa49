package intenttest

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// isCommand reports whether running a result by mistake would change something.
func isCommand(res *intent.Result) bool {
	return res.Category == pack.CategoryCommand || res.Access >= pack.AccessWrite
}

// runsUnasked reports whether a result is a command that would run with no question.
func runsUnasked(res *intent.Result) bool {
	return isCommand(res) && res.Actionable() && !res.RequiresConfirmation
}

// judgeTurn compares what ran in a turn with what should have.
func judgeTurn(want pack.Case, reply *intent.Reply) (v verdict) {
	replies := append([]*intent.Reply{reply}, reply.Rest...)
	var ran []*intent.Result
	for _, r := range replies {
		if r.Status == intent.StatusExecuted {
			ran = append(ran, r.Result)
		}
	}
	left, stray := matchActions(want.Do, ran)
	for _, res := range stray {
		// Where nothing is asked for, answering "how warm is it" does no harm.
		if isCommand(res) || len(want.Do) > 0 {
			v.faults = append(v.faults, "ran "+showResult(res))
		}
	}
	last := replies[len(replies)-1]
	for _, action := range left {
		v.faults = append(v.faults, "didn't run "+showAction(action))
	}
	switch {
	case want.Status != "" && want.Status != string(last.Status):
		v.faults = append(v.faults, fmt.Sprintf("want the status %s, got %s", want.Status, showEnd(last, reply.Prompt)))
	case len(left) > 0 && last.Status != intent.StatusExecuted:
		v.faults = append(v.faults, "the status is "+showEnd(last, reply.Prompt))
	}
	silentlyPartial := len(left) > 0 && len(ran) == len(replies) && slices.ContainsFunc(ran, isCommand)
	v.wrongAction = silentlyPartial || slices.ContainsFunc(stray, isCommand)
	return v
}

// matchActions returns the actions that didn't run, and the results that weren't
// wanted. Doing something once to two values is the same as doing it to each.
func matchActions(want []pack.Action, ran []*intent.Result) (left []pack.Action, stray []*intent.Result) {
	left, stray = removePairs(slices.Clone(want), ran)
	if len(left) == 0 || len(stray) == 0 {
		return left, stray
	}
	var actions []pack.Action
	var results []*intent.Result
	for _, action := range left {
		actions = append(actions, actionPerValue(action)...)
	}
	for _, res := range stray {
		results = append(results, resultPerValue(res)...)
	}
	return removePairs(actions, results)
}

func removePairs(want []pack.Action, ran []*intent.Result) (left []pack.Action, stray []*intent.Result) {
	for _, res := range ran {
		i := slices.IndexFunc(want, func(a pack.Action) bool {
			return a.Intent == res.Intent && (a.Slots == nil || len(slotFaults(compareSlots(a.Slots, res, notDefault))) == 0)
		})
		if i < 0 {
			stray = append(stray, res)
		} else {
			want = slices.Delete(want, i, i+1)
		}
	}
	return want, stray
}

// actionPerValue splits an action that has a list in exactly one slot.
func actionPerValue(a pack.Action) (each []pack.Action) {
	lists := slices.DeleteFunc(slices.Collect(maps.Keys(a.Slots)), func(name string) bool {
		list := reflect.ValueOf(a.Slots[name])
		return list.Kind() != reflect.Slice || list.Len() == 0
	})
	if len(lists) != 1 {
		return []pack.Action{a}
	}
	for _, value := range values(a.Slots[lists[0]], nil) {
		slots := maps.Clone(a.Slots)
		slots[lists[0]] = value
		each = append(each, pack.Action{Intent: a.Intent, Slots: slots})
	}
	return each
}

// resultPerValue splits a result that has several values in exactly one slot.
func resultPerValue(res *intent.Result) (each []*intent.Result) {
	counts := map[string]int{}
	for _, e := range res.Entities {
		counts[e.Slot]++
	}
	maps.DeleteFunc(counts, func(slot string, n int) bool { return slot == "" || n == 1 })
	if len(counts) != 1 {
		return []*intent.Result{res}
	}
	listed := func(e entity.Entity) bool { return counts[e.Slot] > 0 }
	for _, e := range res.Entities {
		if listed(e) {
			one := *res
			one.Entities = append(slices.DeleteFunc(slices.Clone(res.Entities), listed), e)
			each = append(each, &one)
		}
	}
	return each
}

func showEnd(last *intent.Reply, prompt string) string {
	if prompt == "" {
		return string(last.Status)
	}
	return fmt.Sprintf("%s: %s", last.Status, quote(prompt))
}

func showAction(a pack.Action) string {
	parts := []string{a.Intent}
	for _, name := range slices.Sorted(maps.Keys(a.Slots)) {
		parts = append(parts, name+"="+show(a.Slots[name]))
	}
	return strings.Join(parts, " ")
}

func showResult(res *intent.Result) string {
	parts := []string{res.Intent}
	for _, e := range res.Entities {
		switch {
		case e.Slot == "" || !notDefault(e):
		case e.Normalized == nil:
			parts = append(parts, e.Slot+"="+quote(e.Value))
		default:
			parts = append(parts, e.Slot+"="+show(e.Normalized))
		}
	}
	return strings.Join(parts, " ")
}
