// Package intenttest tests and measures packs.
//
// [Assert] checks one sentence in a Go test, [AssertDialog] a conversation, and
// [AssertCases] a file of both. [Evaluate] measures a Processor on cases, and
// [CrossValidate] measures packs on their own examples; both give a [Report].
// [Check] finds faults in packs, and sentences that would run by mistake.
package intenttest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/intently/intently/intent"
)

// Slots maps a slot's name to its value, as said or normalized, or to a slice of
// them. A nil value says that the slot is empty.
//
// A Duration may be a time.Duration or seconds. A Date may be an entity.Date, its
// start as a time.Time, or the beginning of that in RFC 3339: "2026-03-10".
type Slots map[string]any

// Assert fails t, explaining why, unless text means the intent with that id. The
// result must be of one request, not negated or ambiguous, and hold no invalid
// value or unexplained words. Unless slots is nil, it lists every slot that is
// said; defaults may be left out.
//
// The Result is for further checks, and is empty if Classify failed.
func Assert(t testing.TB, p *intent.Processor, text, id string, slots Slots) *intent.Result {
	t.Helper()
	return AssertRequest(t, p, intent.Request{Text: text}, id, slots)
}

// AssertRequest is Assert for a sentence that needs a workspace, a time or a state.
func AssertRequest(t testing.TB, p *intent.Processor, req intent.Request, id string, slots Slots) *intent.Result {
	t.Helper()
	res, err := p.Classify(t.Context(), req)
	if err != nil {
		t.Errorf("%s: %v", quote(req.Text), err)
		return &intent.Result{}
	}
	faults := intentFaults(id, res)
	if res.Intent == id && id != intent.Unknown {
		faults = append(faults, hindrances(res)...)
		for _, e := range res.Entities {
			if e.Metadata.ValidationError != "" {
				faults = append(faults, fmt.Sprintf("slot %s is invalid: %s", e.Slot, e.Metadata.ValidationError))
			}
		}
		if slots != nil {
			faults = append(faults, slotFaults(compareSlots(slots, res, said))...)
		}
		for _, further := range res.Rest {
			faults = append(faults, "got a further request, "+showResult(further))
		}
	}
	if len(faults) > 0 {
		t.Errorf("%s%s", explainFailure(req.Text, faults, res.Metadata.Explanation), runnersUp(res))
	}
	return res
}

func explainFailure(sentence string, faults []string, why string) string {
	return fmt.Sprintf("%s\n  %s\n  why: %s", quote(sentence), strings.Join(faults, "\n  "), why)
}

func intentFaults(id string, res *intent.Result) []string {
	switch res.Intent {
	case id:
		return nil
	case intent.Unknown:
		return []string{fmt.Sprintf("want %s, got unknown", id)}
	}
	return []string{fmt.Sprintf("want %s, got %s (%.2f)", id, res.Intent, res.Confidence)}
}

// hindrances says why a program would not act on the right intent.
func hindrances(res *intent.Result) []string {
	var faults []string
	if res.Negated {
		faults = append(faults, res.Intent+" is negated")
	}
	if other := rival(res); other != nil {
		faults = append(faults, fmt.Sprintf("%s ties with %s", res.Intent, other.Intent))
	}
	for _, words := range res.Unexplained {
		faults = append(faults, fmt.Sprintf("%s leaves %s unexplained", res.Intent, quote(words.Text)))
	}
	return faults
}

// rival returns the intent that ties with the result, or nil.
func rival(res *intent.Result) *intent.Alternative {
	if !res.Metadata.Ambiguous || len(res.Alternatives) == 0 {
		return nil
	}
	return &res.Alternatives[0]
}

func runnersUp(res *intent.Result) string {
	var b strings.Builder
	for _, a := range res.Alternatives {
		fmt.Fprintf(&b, "\n  next: %s (%.2f): %s", a.Intent, a.Confidence, a.Reason)
	}
	return b.String()
}

// quote keeps a sentence on one line, and a long one from filling the screen.
func quote(s string) string {
	const most = 200
	if runes := []rune(s); len(runes) > most {
		s = string(runes[:most]) + "…"
	}
	return fmt.Sprintf("%q", s)
}
