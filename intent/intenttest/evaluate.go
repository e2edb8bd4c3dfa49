package intenttest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/measure"
	"github.com/intently/intently/pack"
)

// Config has the circumstances of a run. The zero value is ready to use.
type Config struct {
	// Request is what each sentence is sent in: a workspace, a time, states.
	// What a case says of these goes first.
	Request intent.Request
	// Progress, if set, is called as the work goes on, never concurrently.
	Progress func(done, total int)
}

func (c Config) progress(done, total int) {
	if c.Progress != nil {
		c.Progress(done, total)
	}
}

// Evaluate tries the cases and reports how that went. They should be sentences
// that p wasn't trained on. Those that say what runs go through Process, each in
// a session of its own, but no handler is called.
//
// ExpectedEntities are read like [Slots], so a case without them doesn't test
// slots. Neither does a set in which no case names a slot.
func Evaluate(ctx context.Context, p *intent.Processor, cases []pack.Case, config Config) (*Report, error) {
	if len(cases) == 0 {
		return nil, errors.New("intenttest: there are no cases to evaluate")
	}
	trials := make([]trial, len(cases))
	for i, c := range cases {
		if c.ExpectedIntent == "" && !saysWhatRuns(c) {
			return nil, fmt.Errorf(`intenttest: case %d, %s, has no expected intent, which may be "unknown"`, i+1, quote(c.Transcript))
		}
		var err error
		if trials[i], err = try(ctx, p, c, config.Request); err != nil {
			return nil, fmt.Errorf("intenttest: case %d, %s: %w", i+1, quote(sentenceOf(c)), err)
		}
		config.progress(i+1, len(cases))
	}
	return summarize(trials), nil
}

func (t trial) inScope() bool { return t.ExpectedIntent != intent.Unknown }

// guess returns the best intent, also when the result is unknown.
func (t trial) guess() (id string, confidence float64) {
	if t.got.Intent == intent.Unknown && len(t.got.Alternatives) > 0 {
		return t.got.Alternatives[0].Intent, t.got.Alternatives[0].Confidence
	}
	return t.got.Intent, t.got.Confidence
}

// acceptedAt reports whether the guess would stand with a minimum confidence.
func (t trial) acceptedAt(least float64) bool {
	id, confidence := t.guess()
	if other := rival(t.got); other != nil {
		confidence += other.Confidence // a tie is accepted by its sum
	}
	// A sentence that is unknown for another reason than a weak guess stays so at any threshold.
	mayStand := t.got.Intent != intent.Unknown || strings.HasPrefix(t.got.Metadata.Explanation, "the best guess")
	return id != intent.Unknown && mayStand && confidence >= least
}

// taughtToReject reports whether the intent "unknown" won, which no threshold
// changes. Only the explanation tells that from a guess that is too weak.
func taughtToReject(res *intent.Result) bool {
	return res.Intent == intent.Unknown && strings.HasPrefix(res.Metadata.Explanation, "the packs reject")
}

func summarize(trials []trial) *Report {
	respellSlots(trials)
	var labelled []trial
	for _, t := range trials {
		if t, ok := t.labelled(); ok {
			labelled = append(labelled, t)
		}
	}
	testsSlots := slices.ContainsFunc(labelled, func(t trial) bool { return t.inScope() && len(t.ExpectedEntities) > 0 })
	r := &Report{Cases: len(trials), Confusions: confusions(labelled), Thresholds: thresholds(labelled)}
	r.judgeCases(trials, testsSlots)
	r.judgeLabels(labelled, testsSlots)
	r.judgeGuesses(labelled)
	return r
}

// judgeCases fills the figures that hold a case to all that it says.
func (r *Report) judgeCases(trials []trial, testsSlots bool) {
	r.Misses, r.Passed = []Miss{}, []string{}
	for _, t := range trials {
		if v := t.judge(testsSlots); len(v.faults) > 0 {
			r.Misses = append(r.Misses, Miss{Case: t.Case, Got: t.got.Intent, Confidence: t.got.Confidence,
				Faults: v.faults, WrongAction: v.wrongAction, Explanation: t.got.Metadata.Explanation})
		} else {
			r.Passed = append(r.Passed, fingerprint(t.Case))
		}
	}
	slices.SortStableFunc(r.Misses, func(a, b Miss) int {
		return cmp.Or(cmp.Compare(a.kind(), b.kind()), cmp.Compare(b.Confidence, a.Confidence))
	})
	r.Exact, r.WrongActions = measure.Share(len(r.Passed), r.Cases), measure.Share(len(r.wrongActions()), r.Cases)
}

func (r *Report) wrongActions() []Miss {
	return slices.DeleteFunc(slices.Clone(r.Misses), func(m Miss) bool { return !m.WrongAction })
}

// judgeLabels fills the figures about intents and slots, whether or not they would run.
func (r *Report) judgeLabels(trials []trial, testsSlots bool) {
	intents, slots := tally{}, tally{}
	var all Score
	var right, wrong int
	for _, t := range trials {
		intents.of(t.ExpectedIntent).Expected++
		intents.of(t.got.Intent).Found++
		if t.got.Intent == t.ExpectedIntent {
			intents.of(t.got.Intent).Right++
			right++
		} else if t.got.Intent != intent.Unknown {
			wrong++
		}
		if testsSlots && t.inScope() && t.ExpectedEntities != nil {
			for _, m := range compareSlots(t.ExpectedEntities, t.got, said) {
				slots.of(m.name).add(m)
				all.add(m)
			}
		}
	}
	r.Accuracy, r.Wrong = measure.Share(right, len(trials)), measure.Share(wrong, len(trials))
	if intents.of(intent.Unknown).Expected == 0 {
		delete(intents, intent.Unknown) // it could only score 0
	}
	r.Intents, r.Slots = intents.worstFirst(), slots.worstFirst()
	if all.Expected+all.Found > 0 {
		r.AllSlots = new(all.withShares())
	}
}

// The kinds of Miss, in the order of Report.Misses.
const (
	wrongIntent = iota
	leftUnknown
	wrongSlots
	wrongRun
)

func (m Miss) kind() int {
	switch {
	case saysWhatRuns(m.Case):
		return wrongRun
	case m.Got == intent.Unknown && m.Got != m.Case.ExpectedIntent:
		return leftUnknown
	case m.Got != m.Case.ExpectedIntent:
		return wrongIntent
	case len(m.Faults) > 0 && strings.HasPrefix(m.Faults[0], "slot "):
		return wrongSlots
	}
	return wrongRun
}

// judgeGuesses fills the figures that come from confidences.
func (r *Report) judgeGuesses(trials []trial) {
	var inside, outside []float64
	var calibration measure.Calibration
	var right, rejected int
	for _, t := range trials {
		id, confidence := t.guess()
		if !t.inScope() {
			outside = append(outside, confidence)
			if t.got.Intent == intent.Unknown {
				rejected++
			}
			continue
		}
		inside = append(inside, confidence)
		calibration.Add(confidence, id == t.ExpectedIntent)
		if id == t.ExpectedIntent {
			right++
		}
	}
	r.Top1, r.CalibrationError = measure.Share(right, len(inside)), calibration.Gap()
	if len(outside) > 0 {
		r.OutOfScope = &OutOfScope{Cases: len(outside), Rejected: measure.Share(rejected, len(outside)), AUROC: measure.AUROC(inside, outside)}
	}
}

func confusions(trials []trial) []Confusion {
	counts := map[Confusion]int{}
	for _, t := range trials {
		if t.got.Intent != t.ExpectedIntent {
			counts[Confusion{Expected: t.ExpectedIntent, Got: t.got.Intent}]++
		}
	}
	list := make([]Confusion, 0, len(counts))
	for c, n := range counts {
		c.Count = n
		list = append(list, c)
	}
	slices.SortFunc(list, func(a, b Confusion) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Expected, b.Expected), cmp.Compare(a.Got, b.Got))
	})
	return list
}

func thresholds(trials []trial) []Threshold {
	const steps = 20
	list := make([]Threshold, steps)
	for i := range list {
		at := &list[i]
		at.MinConfidence = float64(i) / steps
		for _, t := range trials {
			id, _ := t.guess()
			switch accepted := t.acceptedAt(at.MinConfidence); {
			case accepted && id == t.ExpectedIntent:
				at.Right++
			case accepted:
				at.Wrong++
			case t.inScope():
				at.Missed++
			default:
				at.Rejected++
			}
		}
	}
	return list
}

// A tally gathers Scores by name.
type tally map[string]*Score

func (t tally) of(name string) *Score {
	if t[name] == nil {
		t[name] = &Score{Name: name}
	}
	return t[name]
}

func (t tally) worstFirst() []Score {
	list := make([]Score, 0, len(t))
	for _, s := range t {
		if s.Expected+s.Found > 0 {
			list = append(list, s.withShares())
		}
	}
	slices.SortFunc(list, func(a, b Score) int { return cmp.Or(cmp.Compare(a.F1, b.F1), cmp.Compare(a.Name, b.Name)) })
	return list
}

func (s *Score) add(m slotMatch) {
	s.Right += m.right
	s.Expected += m.right + len(m.missing)
	s.Found += m.right + len(m.extra)
}

func (s *Score) withShares() Score {
	s.Precision, s.Recall = measure.Share(s.Right, s.Found), measure.Share(s.Right, s.Expected)
	s.F1 = measure.Share(2*s.Right, s.Found+s.Expected)
	return *s
}
