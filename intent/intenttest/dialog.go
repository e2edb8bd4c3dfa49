package intenttest

import (
	"slices"
	"testing"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// A Turn is one sentence of a dialog, and what should come of it. Its fields
// give it values, states or a time.
type Turn pack.Case

// Say returns a Turn in which no command may run, until Runs adds one.
func Say(text string) Turn { return Turn{Transcript: text, Do: []pack.Action{}} }

// Runs adds an intent that should run in the turn. Unless slots is nil, it lists
// every value but the defaults, also those of earlier turns.
func (t Turn) Runs(id string, slots Slots) Turn {
	t.Do = append(slices.Clip(t.Do), pack.Action{Intent: id, Slots: slots})
	return t
}

// Ends says with which status the turn should end.
func (t Turn) Ends(status intent.Status) Turn {
	t.Status = string(status)
	return t
}

// AssertDialog says the turns in a new session, and fails t, explaining why,
// unless exactly their actions run. It calls no handler, so p needs none.
func AssertDialog(t testing.TB, p *intent.Processor, turns ...Turn) {
	t.Helper()
	var dialog pack.Case
	for _, turn := range turns {
		dialog.Turns = append(dialog.Turns, pack.Case(turn))
	}
	AssertCases(t, p, dialog)
}

// AssertCases fails t, explaining why, for each case that [Evaluate] would not
// count as exact.
func AssertCases(t testing.TB, p *intent.Processor, cases ...pack.Case) {
	t.Helper()
	report, err := Evaluate(t.Context(), p, cases, Config{})
	if err != nil {
		t.Errorf("%v", err)
		return
	}
	for _, m := range report.Misses {
		t.Errorf("%s", explainFailure(sentenceOf(m.Case), m.Faults, m.Explanation))
	}
}
