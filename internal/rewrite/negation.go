package rewrite

import (
	"slices"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/veto"
	"github.com/intently/intently/pack"
)

// Negation is the Step that decides what a sentence with a negated clause asks
// for: what its other clauses say, or else that the negated thing not be done.
func (w *Rewriter) Negation(r *Reading) *Round {
	if !r.MayNegate() {
		return nil
	}
	clauses := r.Clauses(nil)
	for i, c := range clauses {
		if c.Negated() && w.isContent(r, c) {
			clauses[i].Negator = syntax.Range{}
		}
	}
	if !slices.ContainsFunc(clauses, syntax.Clause.Negated) {
		return nil
	}
	if in, confidence := r.Top(); confidence >= likely && !in.IsCommand() {
		if _, isExample := w.Usage.Of(in).Example(&r.Sentence.Sentence); isExample {
			return &Round{Choose: func([]*Reading) (*Reading, *Round) { r.Refused = true; return r, nil }}
		}
	}
	n := negation{Rewriter: w, whole: r, clauses: clauses}
	var hypotheses []Hypothesis
	rest := r.Without(clauses, syntax.Clause.Negated)
	if rest != nil {
		hypotheses = append(hypotheses, r.with(rest))
	}
	i := slices.IndexFunc(clauses, func(c syntax.Clause) bool { return c.Negated() && !c.Bare })
	if last := clauses[len(clauses)-1]; last.Negated() && last.Bare && rest != nil {
		hypotheses[0].Negated, i = true, -1 // "push it, but not yet" takes everything back
	}
	if i >= 0 {
		c := clauses[i]
		h := r.with(syntax.AppendSpan(slices.Clone(r.Span(c.From, c.Negator.From)), r.Span(c.Negator.To, c.To)))
		h.Negated, h.AfterNegator, n.denied = true, true, c
		hypotheses = append(hypotheses, h)
	}
	return &Round{hypotheses, func(read []*Reading) (*Reading, *Round) {
		switch {
		case rest == nil && i < 0:
			return n.alone(nil), nil
		case rest == nil:
			return n.alone(read[0]), nil
		case i < 0:
			return read[0], nil
		}
		return n.beside(read[0], read[1]), nil
	}}
}

// isContent reports whether a clause's negator is a part of what is asked for:
// of a rule's own words, or of a slot's value.
func (w *Rewriter) isContent(r *Reading, c syntax.Clause) bool {
	// In "cancel do not disturb", the packs' own name for something is what the verb acts on.
	if c.Negator.To < c.To && r.ListBefore(list.Verb, c.Negator.From) > 0 && c.Negator.From > c.From && w.Usage.Negated[r.Words[c.Negator.To]] {
		return true
	}
	if r.Confidence() < likely {
		return false
	}
	// The last word: the "I" of "I don't want" may have been skipped.
	word := c.Negator.To - 1
	examples, after := w.Usage.Of(r.Placed), syntax.Range{From: c.Negator.To, To: c.To}
	if slices.Contains(examples.Negators, r.Words[c.Negator.From]) && r.Spans.Overlap(after) {
		return true
	}
	if after.Len() > 0 && slices.Contains(examples.Negated, r.Words[after.From]) && min(r.Account.Missing, r.Account.LeftOver) == 0 {
		return true
	}
	if m := r.TopMatch(); m != nil && m.Whole {
		takesBack := c.Bare && c.From > r.Start
		speltOut := w.Schema.Rules.Words[r.Words[word]] > 0 && r.Info[word].Skip == 0
		return veto.Foresees(m, &r.Sentence.Sentence, word) && !takesBack && (speltOut || inCapture(m, word))
	}
	return !c.Bare && slices.ContainsFunc(r.Spans, func(s slots.Span) bool {
		switch {
		case !s.Contains(word):
			return false
		case s.From == c.From && c.From > r.Start && r.AfterColon(s.From):
			return true
		case s.Value != nil:
			return s.Value.Resolved
		}
		return s.From > r.Start && s.From > c.From
	})
}

type negation struct {
	*Rewriter
	whole   *Reading
	clauses []syntax.Clause
	denied  syntax.Clause
}

// alone chooses for a sentence that is nothing but a negated clause. denied is
// that clause without its negator, or nil if nothing is left.
func (n *negation) alone(denied *Reading) *Reading {
	whole := n.whole
	in, confidence := whole.Top()
	// "Don't disturb me" may be how a pack asks for something.
	if in != nil && (denied == nil || !denied.Settled && confidence >= denied.Confidence()) {
		if refusals := n.Usage.Of(in).Refusals; len(refusals) > 0 {
			if nearest := n.Model.Nearest(in.Index, whole.ForModel(), 1); len(nearest) > 0 && slices.Contains(refusals, nearest[0]) {
				whole.Refused, whole.AskedByRefusal = true, in
				return whole
			}
		}
	}
	if denied != nil {
		// The "do" of "do not push anything today" must not make it a question about tasks.
		deniedIntent, deniedConfidence := denied.Top()
		agrees := deniedIntent == in && deniedConfidence >= firm
		forbids := n.Schema.HasCommands && n.denied.Negator.From == 0 && !whole.Settled && !agrees
		if in == nil || in.IsCommand() || deniedConfidence >= confidence || forbids {
			return denied
		}
	}
	whole.Refused = true
	return whole
}

// beside chooses for a sentence that has other clauses beside the negated one.
func (n *negation) beside(rest, denied *Reading) *Reading {
	wholeIntent, wholeConfidence := n.whole.Top()
	restIntent, restConfidence := rest.Top()
	deniedIntent, deniedConfidence := denied.Top()
	anyCommand := isCommand(wholeIntent) || isCommand(restIntent) || isCommand(deniedIntent)
	if !anyCommand && wholeConfidence >= restConfidence {
		n.whole.Refused = true
		return n.whole
	}
	// The rest may only give a reason, as in "don't push, the tests fail", so
	// beside a clear refusal it has to be a clear request.
	needed := sure
	first := n.clauses[slices.IndexFunc(n.clauses, func(c syntax.Clause) bool { return !c.Bare })]
	switch {
	case deniedConfidence < likely || slices.ContainsFunc(n.clauses, func(c syntax.Clause) bool { return c.Contrast && !c.Negated() }):
		needed = likely
	case !first.Negated():
		needed = firm
	case isCommand(restIntent) && restIntent == deniedIntent && !rest.Settled:
		needed = surest
	}
	if restConfidence >= needed && (restIntent.Category != pack.CategoryConversational || deniedConfidence < likely) {
		n.noteLimit(rest, denied)
		return rest
	}
	return denied
}

// noteLimit keeps a negated clause that follows the request and narrows it: "a
// pizza without cheese". One that refuses another deed, or another value in place
// of the one that was given, changes nothing.
func (n *negation) noteLimit(rest, denied *Reading) {
	c, in := n.denied, rest.Placed
	start, end := n.whole.Bytes(c.Range)
	other, confidence := denied.Top()
	follows := start > rest.Token(rest.Start).Start
	otherDeed := confidence >= firm && other != in && denied.Account.LeftOver+denied.Account.Missing == 0 && n.whole.Phrase(c.Negator.From, lang.Connector) == 0
	otherValue := slices.ContainsFunc(rest.Spans, func(s slots.Span) bool { return s.Value != nil && denied.Sole(s.Slot.Kind, rest.Words) != nil })
	if follows && !otherDeed && !otherValue && n.formOf(n.whole, c.Range) != statement {
		rest.Limits = append(slices.Clone(rest.Limits), syntax.Range{From: start, To: end})
	}
}
