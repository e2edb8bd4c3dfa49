package engine

import (
	"fmt"
	"slices"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

// How confident a reading must be to be taken over another.
const (
	likely = 0.5
	sure   = 0.85
)

const anyQuestion = lang.Question | lang.AboutQuestion | lang.FinalQuestion | lang.FinalAboutQuestion

// findMood notes whether any clause is a question or a condition, and what the
// sentence only reports.
func (r *reading) findMood() {
	if at := r.Condition(); at >= 0 {
		r.mood, r.moodWord = syntax.Conditional, at
	}
	if r.Has(anyQuestion) {
		var buf [4]syntax.Clause
		for _, c := range r.Clauses(buf[:0]) {
			// After a connector, "when" and "which" only begin a remark.
			if c.From > r.Start && !r.BreakBefore(c.From) {
				continue
			}
			if mood, at := r.Mood(c.Range); mood > r.mood {
				r.mood, r.moodWord = mood, at
			}
		}
	}
	if !r.analysis.denying {
		r.reported = r.Reported(r.reported, r.mood == syntax.Question)
	}
}

// onlyAsks reports whether the intent is a command that the sentence only asks
// or tells about, or makes conditional, in a way that its pack's examples don't.
func (r *reading) onlyAsks(in *Intent) bool {
	if r.mood == syntax.Request && len(r.reported) == 0 || !in.Acts() || in.answers() && r.mood != syntax.Conditional {
		return false
	}
	if r.tells(in, r.reported) {
		return true
	}
	switch r.mood {
	case syntax.Request:
		return false
	case syntax.Question:
		return len(in.asks) == 0
	case syntax.Conditional: // it may be a part of free text
		return !in.conditional && (r.moodWord <= r.Start || !in.takes(""))
	}
	return !in.asks[r.Words[r.moodWord]]
}

// tells reports whether the reading has one of the verbs, and that is the
// intent's own in a form that its examples don't use to ask for it.
func (r *reading) tells(in *Intent, verbs []string) bool {
	return slices.ContainsFunc(verbs, func(verb string) bool {
		return in.verbs[learn.Stem(verb)] && !in.reports[verb] && slices.Contains(r.Words, verb)
	})
}

// WhyNoCommand says what keeps intents that act from being the answer, if anything.
func (a *Analysis) WhyNoCommand() string {
	r := a.best
	said := func(word int) string { return r.Raw[r.Token(word).Start:r.Token(word).End] }
	switch {
	case !slices.ContainsFunc(a.engine.Intents, r.onlyAsks):
		return ""
	case r.mood == syntax.Conditional:
		return fmt.Sprintf("%q sets a condition, so it is no command", said(r.moodWord))
	case r.mood != syntax.Request:
		return fmt.Sprintf("%q makes it a question or a report, not a command", said(r.moodWord))
	}
	return fmt.Sprintf("%q tells of a deed, and doesn't ask for one", r.reported[0])
}

// asksAbout is onlyAsks for a match. A rule may spell out a question, or take
// one as free text after words of its own.
func (r *reading) asksAbout(m rules.Match) bool {
	if !r.onlyAsks(r.analysis.engine.Intents[m.Rule.Intent]) {
		return false
	}
	word := r.moodWord
	if r.mood == syntax.Request {
		word = slices.Index(r.Words, r.reported[0])
	}
	return !r.accountsFor(m, word)
}

// accountsFor reports whether a match gives a word a place that its author chose.
func (r *reading) accountsFor(m rules.Match, word int) bool {
	if !m.Whole || m.Vague || word < m.Covers.From || word >= m.Covers.To {
		return false
	}
	for _, c := range m.Captures {
		if c.From <= word && word < c.To {
			return c.From > r.Start && (c.Value == nil || c.Value.Resolved) || c.Value != nil && c.Value.Resolved
		}
	}
	return m.Spelt == nil || slices.Contains(m.Spelt, r.Words[word])
}

// interpret reads tokens, and then sets aside the clauses that aren't the request.
func (a *Analysis) interpret(tokens []text.Token) *reading {
	r := a.readRespelt(tokens)
	// "Stop it, stop it" asks once.
	if half := (r.Start + r.End) / 2; !r.settled && half > r.Start && r.confidence() < sure && slices.Equal(r.Words[r.Start:half], r.Words[half:r.End]) {
		if once := a.interpret(r.Span(r.Start, half)); once.settled {
			return once
		}
	}
	in, _ := r.top()
	chatty := a.engine.acts && (in == nil || in.Category == pack.CategoryConversational || r.confidence() < likely)
	if !r.MayNegate() && r.mood == syntax.Request && len(r.reported) == 0 && !chatty {
		return r
	}
	var buf [4]syntax.Clause
	clauses := r.Clauses(buf[:0])
	for i, c := range clauses {
		if c.Negated() && a.isContent(r, c) {
			clauses[i].Negator = syntax.Range{}
		}
	}
	if slices.ContainsFunc(clauses, syntax.Clause.Negated) {
		return a.withNegation(r, clauses)
	}
	// A regex for a question may run on, by ".*", over the order that follows it.
	runsOn := r.settled && r.mood != syntax.Request && in != nil && !in.Acts() && r.scores[0].match != nil && r.scores[0].match.Spelt != nil
	if r.settled && (!chatty && !runsOn || len(clauses) == 1) || r.mood == syntax.Conditional {
		return r
	}
	// "Why is it slow? Run the profiler" and "thanks, now save it" end in a request.
	var rest []text.Token
	if (r.mood != syntax.Request || len(r.reported) > 0 && r.confidence() < likely) && len(clauses) > 1 {
		noRequest := func(c syntax.Clause) bool {
			mood, _ := r.Mood(c.Range)
			return mood != syntax.Request || shares(r.Words[c.From:c.To], r.reported)
		}
		if !noRequest(clauses[len(clauses)-1]) {
			rest = r.without(clauses, noRequest)
		}
	} else if chatty {
		if from := a.afterSmallTalk(r, clauses); from > 0 {
			rest = r.Span(from, len(r.Words))
		}
	}
	if rest != nil {
		other := a.readRespelt(rest)
		if in, confidence := other.top(); confidence >= neededAfter(r) && in.Category != pack.CategoryConversational && (in.Acts() || other.settled || confidence > r.confidence()) &&
			!other.tells(in, r.reported) {
			other.hesitated = r.Hesitated
			return other
		}
	}
	return r
}

// afterSmallTalk returns where a sentence goes on after its opening fillers, and
// after the clauses that are greetings or thanks.
func (a *Analysis) afterSmallTalk(r *reading, clauses []syntax.Clause) int {
	const mostClauses = 4
	from := r.Start
	for _, c := range clauses[:max(0, min(len(clauses)-1, mostClauses))] {
		if c.To <= from {
			continue
		}
		if in, confidence := a.read(r.Span(c.From, c.To)).top(); !c.Bare && (confidence < likely || in.Category != pack.CategoryConversational) {
			break
		}
		from = c.To
	}
	return from
}

// neededAfter returns the confidence that the rest of a sentence needs to be its
// request. After a question it may only explain the question.
func neededAfter(r *reading) float64 {
	if r.mood != syntax.Request {
		return sure
	}
	return 0.7
}

// isContent reports whether a clause's negator is a part of what is asked for:
// of a rule's own words, or of a slot's value.
func (a *Analysis) isContent(r *reading, c syntax.Clause) bool {
	in, confidence := r.top()
	if confidence < likely {
		return false
	}
	// The last word: the "I" of "I don't want" may have been skipped.
	word := c.Negator.To - 1
	if m := r.scores[0].match; m != nil && m.Whole {
		takesBack := c.Bare && c.From > r.Start
		return r.accountsFor(*m, word) && !takesBack && (r.analysis.engine.rules.Words[r.Words[word]] > 0 && r.Info[word].Skip == 0 || len(m.Captures) > 0 && inCapture(m.Captures, word))
	}
	return !c.Bare && slices.ContainsFunc(a.spans(r, in), func(s span) bool {
		return s.From <= word && word < s.To && (s.value != nil && s.value.Resolved || s.value == nil && s.From > r.Start && s.From > c.From || s.From == c.From && c.From > r.Start && r.afterColon(s.From))
	})
}

func inCapture(captures []rules.Capture, word int) bool {
	return slices.ContainsFunc(captures, func(c rules.Capture) bool { return c.From <= word && word < c.To })
}

func (r *reading) afterColon(word int) bool {
	t := r.Info[word].Token
	return t > 0 && r.Tokens[t-1].Text == ":"
}

// withNegation decides what a sentence with a negated clause asks for: what its
// other clauses say, or else that the negated thing not be done.
func (a *Analysis) withNegation(whole *reading, clauses []syntax.Clause) *reading {
	restTokens := whole.without(clauses, syntax.Clause.Negated)
	i := slices.IndexFunc(clauses, func(c syntax.Clause) bool { return c.Negated() && !c.Bare })
	last := clauses[len(clauses)-1]
	// "Push it, but not yet" takes everything back.
	if last.Negated() && last.Bare && restTokens != nil {
		rest := a.readRespelt(restTokens)
		rest.negated = true
		return rest
	}
	wholeIntent, wholeConfidence := whole.top()
	var denied *reading
	if i >= 0 {
		c := clauses[i]
		a.denying = true
		denied = a.readRespelt(appendSpan(slices.Clone(whole.Span(c.From, c.Negator.From)), whole.Span(c.Negator.To, c.To)))
		a.denying, denied.negated, denied.hesitated = false, true, whole.Hesitated
	}
	if restTokens == nil {
		// "Don't disturb me" may be how a pack asks for something.
		if wholeIntent != nil && len(wholeIntent.refusals) > 0 && (denied == nil || !denied.settled && wholeConfidence >= denied.confidence()) {
			a.summarise(whole, nil)
			if shares(a.engine.model.Nearest(wholeIntent.Index, whole.learned, 1), wholeIntent.refusals) {
				whole.refused, whole.askedByRefusal = true, wholeIntent
				return whole
			}
		}
		// The "do" of "do not push anything today" must not make it a question about tasks.
		forbids := denied != nil && a.engine.acts && clauses[i].Negator.From == 0 && !whole.settled && !denied.favours(wholeIntent)
		if denied == nil || wholeIntent != nil && !wholeIntent.Acts() && denied.confidence() < wholeConfidence && !forbids {
			whole.refused = true
			return whole
		}
		return denied
	}
	rest := a.readRespelt(restTokens)
	rest.hesitated = whole.Hesitated
	if denied == nil {
		return rest
	}
	restIntent, restConfidence := rest.top()
	deniedIntent, deniedConfidence := denied.top()
	acts := func(in *Intent) bool { return in != nil && in.Acts() }
	if !acts(wholeIntent) && !acts(restIntent) && !acts(deniedIntent) && wholeConfidence >= restConfidence {
		whole.refused = true
		return whole
	}
	// The rest may only give a reason, as in "don't push, the tests fail", so
	// beside a clear refusal it has to be a clear request.
	needed := sure
	first := clauses[slices.IndexFunc(clauses, func(c syntax.Clause) bool { return !c.Bare })]
	if deniedConfidence < likely || slices.ContainsFunc(clauses, func(c syntax.Clause) bool { return c.Contrast && !c.Negated() }) {
		needed = likely
	} else if !first.Negated() {
		needed = 0.7
	}
	if acts(restIntent) && restIntent == deniedIntent && first.Negated() && !rest.settled && needed == sure {
		needed = 0.95
	}
	if restConfidence >= needed && (restIntent.Category != pack.CategoryConversational || deniedConfidence < likely) {
		return rest
	}
	return denied
}
