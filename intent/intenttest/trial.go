package intenttest

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/dryrun"
	"github.com/intently/intently/pack"
)

// A trial is a case and the answer that it got.
type trial struct {
	pack.Case
	// got is the result of its sentence, or of a dialog's first turn that went wrong, or else its last.
	got *intent.Result
	// run is how its turns went, if it says what should run.
	run verdict
}

// A verdict says how an answer differs from its case.
type verdict struct {
	faults      []string
	wrongAction bool
}

// saysWhatRuns reports whether a case is about Process, and not only about Classify.
func saysWhatRuns(c pack.Case) bool { return c.Do != nil || c.Status != "" || len(c.Turns) > 0 }

// try sends a case to p. No handler is called, and no session is left behind.
func try(ctx context.Context, p *intent.Processor, c pack.Case, base intent.Request) (t trial, err error) {
	t.Case = c
	if base, err = requestOf(c, base); err != nil {
		return t, err
	}
	if !saysWhatRuns(c) {
		t.got, err = p.Classify(ctx, base)
		return t, err
	}
	base.Session = "intenttest-" + rand.Text()
	defer func() { err = cmp.Or(err, p.ClearHistory(context.WithoutCancel(ctx), base.Session)) }()
	turns := c.Turns
	if len(turns) == 0 {
		turns = []pack.Case{c}
	}
	for i, turn := range turns {
		req, err := requestOf(turn, base)
		if err != nil {
			return t, err
		}
		reply, err := p.Process(dryrun.With(ctx), req)
		if err != nil {
			return t, err
		}
		v := judgeTurn(turn, reply)
		// Later faults follow from the first, unless they are worse.
		if len(t.run.faults) == 0 || v.wrongAction && !t.run.wrongAction {
			for _, fault := range v.faults {
				if len(c.Turns) > 0 {
					fault = fmt.Sprintf("turn %d, %s: %s", i+1, quote(turn.Transcript), fault)
				}
				t.run.faults = append(t.run.faults, fault)
			}
			t.got, t.run.wrongAction = reply.Result, v.wrongAction
		}
	}
	return t, nil
}

// requestOf returns req with the sentence and the circumstances of a case.
func requestOf(c pack.Case, req intent.Request) (intent.Request, error) {
	req.Text, req.Locale = c.Transcript, cmp.Or(c.Locale, req.Locale)
	if c.States != nil {
		req.States = c.States
	}
	if len(c.Values) > 0 {
		values := map[string][]entity.Value{}
		maps.Copy(values, req.Values)
		maps.Copy(values, c.Values)
		req.Values = values
	}
	if !c.Now.IsZero() {
		req.Now = c.Now
	}
	if c.TimeZone != "" {
		zone, err := time.LoadLocation(c.TimeZone)
		if err != nil {
			return req, err
		}
		if req.Now.IsZero() {
			req.Now = time.Now()
		}
		req.Now = req.Now.In(zone)
	}
	return req, nil
}

// judge compares the trial's answer with its case.
func (t trial) judge(testsSlots bool) verdict {
	if t.ExpectedIntent == "" {
		return t.run
	}
	v := verdict{faults: intentFaults(t.ExpectedIntent, t.got)}
	understood := len(v.faults) == 0 && t.inScope()
	if understood && testsSlots && t.ExpectedEntities != nil {
		v.faults = slotFaults(compareSlots(t.ExpectedEntities, t.got, said))
	}
	if understood && t.Negated && !t.got.Negated {
		v.faults = append(v.faults, t.got.Intent+" is not negated")
	}
	if saysWhatRuns(t.Case) {
		return verdict{append(v.faults, t.run.faults...), t.run.wrongAction}
	}
	v.wrongAction = len(v.faults) > 0 && runsUnasked(t.got)
	if understood && !t.Negated {
		v.faults = append(v.faults, hindrances(t.got)...)
	}
	for _, further := range t.got.Rest {
		if further.Intent != intent.Unknown || t.inScope() {
			v.faults = append(v.faults, "got a further request, "+showResult(further))
			v.wrongAction = v.wrongAction || runsUnasked(further)
		}
	}
	return v
}

// labelled returns the trial with the intent that its sentence should get first, if its case has one.
func (t trial) labelled() (trial, bool) {
	if t.ExpectedIntent == "" && len(t.Do) > 0 {
		if t.ExpectedIntent = t.Do[0].Intent; len(t.Do) == 1 {
			t.ExpectedEntities = t.Do[0].Slots
		}
	}
	return t, t.ExpectedIntent != "" && len(t.Turns) == 0
}

// sentenceOf returns what a case says, with a dialog's turns one after the other.
func sentenceOf(c pack.Case) string {
	sentence := c.Transcript
	for i, turn := range c.Turns {
		if i > 0 {
			sentence += " → "
		}
		sentence += turn.Transcript
	}
	return sentence
}
