package rewrite

import (
	"slices"

	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/pack"
)

// Repetition is the Step that reads "stop it, stop it" as asked once.
func (w *Rewriter) Repetition(r *Reading) *Round {
	half := (r.Start + r.End) / 2
	if r.Settled || half == r.Start || r.Confidence() >= sure || !slices.Equal(r.Words[r.Start:half], r.Words[half:r.End]) {
		return nil
	}
	return &Round{[]Hypothesis{r.with(r.Span(r.Start, half))}, func(read []*Reading) (*Reading, *Round) {
		if read[0].Settled {
			return read[0], nil
		}
		return r, nil
	}}
}

// Aside is the Step that finds the request after a question or small talk: "Why
// is it slow? Run the profiler", "thanks, now save it".
func (w *Rewriter) Aside(r *Reading) *Round {
	in, confidence := r.Top()
	chatty := w.Schema.HasCommands && (in == nil || in.Category == pack.CategoryConversational || confidence < likely)
	if r.Stance.Plain() && !chatty || r.Negated || r.Refused || r.Stance.Mood == syntax.Conditional {
		return nil
	}
	clauses, asks := r.Clauses(nil), r.Stance.Mood != syntax.Request
	// A regex for a question may run on, by ".*", over the order that follows it.
	runsOn := asks && in != nil && !in.IsCommand() && r.TopMatch() != nil && r.TopMatch().Spelt != nil
	if r.Settled && (!chatty && !runsOn || len(clauses) == 1) {
		return nil
	}
	needed := firm
	if asks {
		needed = sure // the rest may only explain the question
	}
	choose := func(read []*Reading) (*Reading, *Round) {
		rest := read[0]
		other, confidence := rest.Top()
		if confidence < needed || other.Category == pack.CategoryConversational || rest.Stance.Tells(other, r.Stance.Reported).Reason != "" {
			return r, nil
		}
		if other.IsCommand() || rest.Settled || confidence > r.Confidence() {
			return rest, nil
		}
		return r, nil
	}
	if (asks || !r.Stance.Plain() && confidence < likely) && len(clauses) > 1 {
		noRequest := func(c syntax.Clause) bool {
			mood, _ := r.Mood(c.Range)
			return mood != syntax.Request || slices.ContainsFunc(r.Words[c.From:c.To], func(w string) bool { return slices.Contains(r.Stance.Reported, w) })
		}
		if rest := r.Without(clauses, noRequest); rest != nil && !noRequest(clauses[len(clauses)-1]) {
			return &Round{[]Hypothesis{r.with(rest)}, choose}
		}
		return nil
	}
	if !chatty {
		return nil
	}
	const mostClauses = 4
	opening := slices.DeleteFunc(clauses[:max(0, min(len(clauses)-1, mostClauses))], func(c syntax.Clause) bool { return c.To <= r.Start })
	round := &Round{Choose: func(read []*Reading) (*Reading, *Round) {
		from := r.Start
		for i, c := range opening {
			if in, confidence := read[i].Top(); !c.Bare && (confidence < likely || in.Category != pack.CategoryConversational) {
				break
			}
			from = c.To
		}
		if from == 0 {
			return r, nil
		}
		return r, &Round{[]Hypothesis{r.with(r.Span(from, len(r.Words)))}, choose}
	}}
	for _, c := range opening {
		round.Hypotheses = append(round.Hypotheses, r.with(r.Span(c.From, c.To)))
	}
	return round
}
