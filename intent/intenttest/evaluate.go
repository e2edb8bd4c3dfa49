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
	// Its Locale is for cases without one.
	Request intent.Request
	// Progress, if set, is called as the work goes on, never concurrently.
	Progress func(done, total int)
}

func (c Config) request(sentence pack.Case) intent.Request {
	req := c.Request
	req.Text, req.Locale = sentence.Transcript, cmp.Or(sentence.Locale, req.Locale)
	return req
}

func (c Config) progress(done, total int) {
	if c.Progress != nil {
		c.Progress(done, total)
	}
}

// Evaluate classifies the cases and reports how that went. They should be
// sentences that p wasn't trained on.
//
// ExpectedEntities are read like [Slots], so a case without them doesn't test
// slots. Neither does a set in which no case names a slot.
func Evaluate(ctx context.Context, p *intent.Processor, cases []pack.Case, config Config) (*Report, error) {
	if len(cases) == 0 {
		return nil, errors.New("intenttest: there are no cases to evaluate")
	}
	trials := make([]trial, len(cases))
	for i, c := range cases {
		if c.ExpectedIntent == "" {
			return nil, fmt.Errorf(`intenttest: case %d, %s, has no expected intent, which may be "unknown"`, i+1, quote(c.Transcript))
		}
		res, err := p.Classify(ctx, config.request(c))
		if err != nil {
			return nil, fmt.Errorf("intenttest: case %d, %s: %w", i+1, quote(c.Transcript), err)
		}
		trials[i] = trial{c, res}
		config.progress(i+1, len(cases))
	}
	return summarize(trials), nil
}

// A trial is a case and the answer that it got.
type trial struct {
	pack.Case
	got *intent.Result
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
	return id != intent.Unknown && !taughtToReject(t.got) && confidence >= least
}

// taughtToReject reports whether the intent "unknown" won, which no threshold
// changes. Only the explanation tells that from a guess that is too weak.
func taughtToReject(res *intent.Result) bool {
	return res.Intent == intent.Unknown && strings.HasPrefix(res.Metadata.Explanation, "the packs reject")
}

func summarize(trials []trial) *Report {
	respellSlots(trials)
	r := &Report{Cases: len(trials), Misses: []Miss{}, Confusions: confusions(trials), Thresholds: thresholds(trials)}
	testsSlots := slices.ContainsFunc(trials, func(t trial) bool { return t.inScope() && len(t.ExpectedEntities) > 0 })
	intents, slots := tally{}, tally{}
	var all Score
	var right, wrong int
	for _, t := range trials {
		intents.of(t.ExpectedIntent).Expected++
		intents.of(t.got.Intent).Found++
		faults := intentFaults(t.ExpectedIntent, t.got)
		if len(faults) == 0 {
			intents.of(t.got.Intent).Right++
			right++
		} else if t.got.Intent != intent.Unknown {
			wrong++
		}
		if testsSlots && t.inScope() && t.ExpectedEntities != nil {
			matches := compareSlots(t.ExpectedEntities, t.got)
			for _, m := range matches {
				slots.of(m.name).add(m)
				all.add(m)
			}
			if len(faults) == 0 {
				faults = slotFaults(matches)
			}
		}
		if len(faults) > 0 {
			r.Misses = append(r.Misses, Miss{Case: t.Case, Got: t.got.Intent, Confidence: t.got.Confidence,
				Faults: faults, Explanation: t.got.Metadata.Explanation})
		}
	}
	r.Accuracy, r.Wrong = measure.Share(right, r.Cases), measure.Share(wrong, r.Cases)
	r.Exact = measure.Share(r.Cases-len(r.Misses), r.Cases)
	if intents.of(intent.Unknown).Expected == 0 {
		delete(intents, intent.Unknown) // it could only score 0
	}
	r.Intents, r.Slots = intents.worstFirst(), slots.worstFirst()
	if all.Expected+all.Found > 0 {
		r.AllSlots = new(all.withShares())
	}
	slices.SortStableFunc(r.Misses, func(a, b Miss) int {
		return cmp.Or(cmp.Compare(a.kind(), b.kind()), cmp.Compare(b.Confidence, a.Confidence))
	})
	r.judgeGuesses(trials)
	return r
}

// The kinds of Miss, the worst first.
const (
	wrongIntent = iota
	leftUnknown
	wrongSlots
)

func (m Miss) kind() int {
	switch m.Got {
	case m.Case.ExpectedIntent:
		return wrongSlots
	case intent.Unknown:
		return leftUnknown
	}
	return wrongIntent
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
