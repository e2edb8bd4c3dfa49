// Package account is the stage that gives every word its part in a reading: the
// intent's own wording, a value, politeness or a function word. What is left over
// and could change the deed is unexplained, and keeps a command from running.
package account

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/usage"
	"github.com/intently/intently/internal/values"
	"github.com/intently/intently/internal/veto"
)

// A part is what a word is in a reading.
type part uint8

const (
	leftOver part = iota
	function      // politeness, an article, a preposition
	wording       // the intent's own, or one that means the same
	value         // of a typed slot
	freeText
	skipped // a regex's ".*" took it
	// These are explained only by the rest of the sentence; see bind.
	lightVerb
	copula
)

// An Account is what the words of one reading come to. Amounts of words leave out function words.
type Account struct {
	// Unexplained has the runs of words that could change the deed, in order.
	Unexplained []Run
	// Explained, FreeText and LeftOver are the amounts of words with those parts.
	// LeftOver includes those that are tolerated.
	Explained, FreeText, LeftOver float64
	// Missing is the least share of an example's words that the sentence lacks.
	Missing float64
	// Features are those of the left-over words, if there are any.
	Features Features
	// Remark is true if they make the sentence a statement or a question.
	Remark bool

	elsewhere bool
}

// A Run is some words, and a frame.Reason for which they are unexplained.
type Run struct {
	syntax.Range
	Reason string
}

// A Reading is what is to be accounted for.
type Reading struct {
	*values.Sentence
	Intent *schema.Intent
	// Match is the intent's best rule, or nil.
	Match *rules.Match
	Spans slots.Spans
}

// An Accountant serves one goroutine.
type Accountant struct {
	Usage *usage.Usage

	Reading
	examples *usage.Intent
	parts    []part       // by word
	stems    []string     // by word; "" in a value
	names    []hashed.Key // the sentence's stems, and their families
	terms    []usage.Term
	said     usage.Said
	byValue  []string // reasons, by word
}

// longestRepetition is how many words back a word counts as said again.
const longestRepetition = 32

// Of returns the account of a reading.
func (a *Accountant) Of(r Reading) (account Account) {
	a.Reading, a.examples = r, a.Usage.Of(r.Intent)
	a.parts = append(a.parts[:0], make([]part, len(r.Words))...)
	a.markValues()
	a.markRule()
	account.Missing = a.markWords()
	var runs []Run
	if a.isStrict() {
		runs = a.runs()
	}
	repeated := 0.0 // saying the intent's words again makes no other word harmless
	for i, p := range a.parts {
		switch weight := usage.Weight(a.Words[i]); p {
		case wording, value, skipped:
			if account.Explained += weight; slices.Contains(a.Words[max(0, i-longestRepetition):i], a.Words[i]) {
				repeated += weight
			}
		case freeText:
			account.FreeText += weight
		case leftOver:
			account.LeftOver += weight
		}
	}
	if account.LeftOver > 0 {
		account.Features = featuresOf(r.Intent, &a.examples.Wording, account.LeftOver/(account.LeftOver+account.Explained-repeated))
		account.elsewhere = a.isStrict() && a.isAboutSomethingElse(&account, runs)
		if account.Features.Harmless() {
			runs = slices.DeleteFunc(runs, a.isUsual)
		}
	}
	if a.isStrict() {
		account.Unexplained = append(runs, a.misplaced()...)
	}
	slices.SortStableFunc(account.Unexplained, func(x, y Run) int { return x.From - y.From })
	return account
}

// isStrict reports whether left-over words matter to the intent. They don't to one
// that only answers, such as a command by default that is mostly asked for in questions.
func (a *Accountant) isStrict() bool {
	asks := a.Has(lang.Question|lang.AboutQuestion|lang.FinalQuestion) && a.examples.OnlyAnswers()
	return a.Intent.IsCommand() && !a.Intent.Lenient && !asks
}

func (a *Accountant) mark(words syntax.Range, p part) {
	for i := words.From; i < words.To; i++ {
		if a.parts[i] == leftOver {
			a.parts[i] = p
		}
	}
}

func (a *Accountant) markValues() {
	for i, s := range a.Spans {
		if a.Spans[i+1:].Fill(s.Slot) { // rival values are asked about, and so the "or" between them is
			a.mark(syntax.Range{From: s.To, To: s.To + a.ListAt(list.Alternative, s.To)}, function)
		}
		if s.Value == nil || s.Value.Strength == extract.Guess && s.Slot.IsCustom() {
			a.mark(s.Range, freeText)
		} else {
			a.mark(s.Range, value)
		}
		if s.Value != nil { // a value may have more words than its span: "8 through 12"
			from, to := a.WordsIn(s.Value.Start, s.Value.End)
			a.mark(syntax.Range{From: from, To: to}, value)
		}
		a.mark(s.Apart, function)
		a.markUnit(s)
		if s.Slot.IsCustom() && a.ListAt(list.Article, s.From-1) > 0 { // "the red one"
			a.mark(syntax.Range{From: s.To, To: s.To + a.ListAt(list.StandIn, s.To)}, function)
		}
		if role, marker := usage.RoleOf(&a.Sentence.Sentence, s.From); role != usage.Plain && marker.Len() > 1 {
			a.mark(marker, function)
		}
	}
	// A handler gets the entities of the caller's extractors whether or not they fill a slot.
	for i := range a.Found {
		if v := &a.Found[i]; v.Origin > 0 {
			a.mark(values.Words(v), value)
		}
	}
}

// markRule marks the words to which the author of a rule that covers the sentence gave a place.
func (a *Accountant) markRule() {
	m := a.Match
	if m == nil || !m.Whole {
		return
	}
	for i := m.Covers.From; i < m.Covers.To; i++ {
		captured := slices.ContainsFunc(m.Captures, func(c rules.Capture) bool { return c.Contains(i) })
		switch {
		case a.parts[i] != leftOver || captured || a.Info[i].Skip > 0 || i < a.Start || i >= a.End:
		case m.Spelt == nil || veto.Foresees(m, &a.Sentence.Sentence, i) || slices.Contains(m.Spelt, a.Words[i]):
			a.parts[i] = wording
		case a.limits(i) == "":
			a.parts[i] = skipped
		}
	}
}

// markWords marks the words that are left, and returns Account.Missing.
func (a *Accountant) markWords() (missing float64) {
	for i := 0; i < len(a.Words); i++ {
		if n := a.Info[i].Skip; n > 0 && !a.namesAnotherDoer(i) {
			a.mark(syntax.Range{From: i, To: i + n}, function)
		}
	}
	if a.Match != nil && a.Match.Whole && !slices.Contains(a.parts, leftOver) {
		return 0
	}
	a.readNames(func(i int) bool { return a.parts[i] == value || a.parts[i] == freeText })
	for i := 0; i < len(a.Words); {
		n, p := a.ListIn(list.Function, i, len(a.Words)), leftOver
		switch {
		case a.parts[i] != leftOver:
			n = 0
		case n == 1 && a.isParticle(i), a.tellsOfThePast(i), a.namesAnotherDoer(i), a.endsTheDeed(i):
			n = 0
		case i == a.End-1 && a.Is(list.NumberSign, i) && !a.examples.Names[a.stems[i]] && !a.Intent.Takes(extract.Number): // "pick a number"
			n = 0
		case a.standsForPerson(i):
			n, p = 1, function
		case n <= 1 && a.Copula(i) > 0:
			n, p = a.Copula(i), copula
		case n > 0 && n >= max(a.ListAt(list.TimeWord, i), a.ListAt(list.ConditionWord, i)):
			p = function
		case a.examples.Names[a.stems[i]]:
			n, p = 1, wording
		default:
			n, p = a.ListIn(list.LightVerb, i, len(a.Words)), lightVerb
		}
		a.mark(syntax.Range{From: i, To: i + n}, p)
		i += max(n, 1)
	}
	a.markParaphrases()
	return a.bind()
}

// readNames sets the stems, terms and names of the words outside values.
func (a *Accountant) readNames(inValue func(int) bool) {
	a.stems = usage.Stems(a.stems[:0], &a.Sentence.Sentence, inValue)
	a.names = a.names[:0]
	add := func(names []string) {
		for _, name := range names {
			a.names = append(a.names, hashed.Of(name))
		}
	}
	add(a.stems)
	a.terms = a.Usage.Thesaurus(a.Lexicon).Terms(a.terms[:0], a.stems)
	for _, t := range a.terms {
		add(t.Names)
	}
}

// Resemblance tests whether a sentence has all the words of one of an intent's examples.
// An account without those isn't complete, and takes far longer to make.
type Resemblance struct{ words Accountant }

// Reset makes r the test for a sentence.
func (r *Resemblance) Reset(u *usage.Usage, s *values.Sentence) {
	r.words.Usage, r.words.Reading = u, Reading{Sentence: s}
	r.words.readNames(func(int) bool { return false })
}

// To reports whether the sentence resembles an intent.
func (r *Resemblance) To(in *schema.Intent) bool {
	w, outlines := &r.words, &r.words.Usage.Of(in).Outlines
	w.said = outlines.Said(w.names, w.said)
	return slices.ContainsFunc(outlines.All, func(o usage.Outline) bool { return w.said.Lacks(o) == 0 })
}

// isParticle reports whether a word such as "on" belongs to the verb: "hall light on".
func (a *Accountant) isParticle(i int) bool {
	beforeValue := i+1 < len(a.parts) && a.parts[i+1] != leftOver && a.parts[i+1] != function
	return a.Lexicon.Particle(a.Words[i]) && !usage.IsPreposition(&a.Sentence.Sentence, i, beforeValue) && len(a.examples.Opposites[a.stems[i]]) > 0
}

// endsTheDeed reports whether a word such as "off" comes before the intent's own verb, as its name: "take it off pause".
func (a *Accountant) endsTheDeed(i int) bool {
	n := a.ListAt(list.RoleFrom, i)
	return n > 0 && i > a.Start+1 && i+n == a.End-1 && a.parts[i+n] == leftOver && a.examples.Verbs[a.stems[i+n]] && a.ListAt(list.Verb, i+n) > 0
}

// standsForPerson reports whether a word such as "him" stands where a value that the intent needs would.
func (a *Accountant) standsForPerson(i int) bool {
	if a.ListAt(list.PersonalPronoun, i) == 0 {
		return false
	}
	owns := a.Phrase(i, lang.Determiner) > 0 && i+1 < a.End && !a.Info[i+1].Common && !a.BreakBefore(i+1)
	if owns && a.parts[i+1] != value && !a.examples.Names[a.stems[i+1]] {
		return false // "call her dentist"
	}
	return slices.ContainsFunc(a.Intent.Slots, func(slot *schema.Slot) bool {
		return slot.Required && slot.DefaultValue == nil && slot.IsCustom() && !a.Spans.Fill(slot)
	})
}

// tellsOfThePast reports whether a verb has a subject and a past tense that no example has:
// "Tom invited me", and not "get the bill settled" or "the saved ones".
func (a *Accountant) tellsOfThePast(i int) bool {
	if !a.Intent.IsCommand() || !usage.IsTensed(&a.Sentence.Sentence, i) || slices.Contains(a.examples.Tensed, a.Words[i]) || a.Has(lang.Urge) {
		return false
	}
	const farthestVerb = 24 // words
	asksForState := a.ListAt(list.LightVerb, a.Start)+a.ListAt(list.Desire, 0) > 0
	for k := max(0, i-farthestVerb); k < i && !asksForState; k++ {
		asksForState = a.Is(list.LightVerb, k)
	}
	return !asksForState && a.ListBefore(list.Article, i) == 0 && a.ListAt(list.Function, i) == 0 && a.examples.Verbs[a.stems[i]]
}

// namesAnotherDoer reports whether the words from i on are such as "I'm going to",
// which the examples don't use to ask for the intent.
func (a *Accountant) namesAnotherDoer(i int) bool {
	n := a.ListAt(list.Doer, i)
	if n == 0 || a.examples.Doer {
		return false
	}
	// In German a bare "ich" is a doer, but not that of "ich möchte" or "kann ich".
	wishes := n < max(a.ListAt(list.Function, i), a.ListAt(list.Desire, i), a.Info[i].Skip) || a.ListAt(list.Desire, i-1) > 1
	return !wishes && (i >= a.Start || a.Info[i].Skip > 0)
}

// markParaphrases marks the words that mean the same as some of the intent's own.
func (a *Accountant) markParaphrases() {
	for _, t := range a.terms {
		mark := func(i int) {
			isPhrase := t.Len() > 1 || t.Particle > 0 // "put" alone is in too many families to say anything
			if a.parts[i] == leftOver && !a.tellsOfThePast(i) && !a.endsTheDeed(i) || a.parts[i] == lightVerb && isPhrase {
				a.parts[i] = wording
			}
		}
		if !slices.ContainsFunc(t.Names, func(name string) bool { return a.examples.Names[name] }) {
			continue
		}
		for i := t.From; i < t.To; i++ {
			mark(i)
		}
		if t.Particle > 0 {
			mark(t.Particle)
		}
	}
}

// bind settles the light verbs and copulas, and returns Account.Missing. "Get" is
// harmless if the sentence says all that some example does: "get the pump on", and
// not "get the pump". "Is" needs that example to be a statement too.
func (a *Accountant) bind() (missing float64) {
	missing, stated := 1.0, a.Has(lang.Urge)
	states := slices.Contains(a.parts, copula) || a.Has(lang.Subject)
	needsStatement := !stated && slices.Contains(a.parts, copula)
	outlines := &a.examples.Outlines
	a.said = outlines.Said(a.names, a.said)
	for _, o := range outlines.All {
		lacked := a.said.Lacks(o)
		if onlyValue := len(o.Terms) == 0 && len(a.Spans) == 0; onlyValue || o.States && !states && len(o.Terms) < 2 {
			continue // "make it dark" is not "it's dark"
		}
		missing, stated = min(missing, float64(lacked)/float64(max(len(o.Terms), 1))), stated || lacked == 0 && o.States
		if missing == 0 && (stated || !needsStatement) {
			break
		}
	}
	for i, p := range a.parts {
		switch {
		case p == lightVerb && missing == 0, p == copula && (stated || !a.Intent.IsCommand()):
			a.parts[i] = function
		case p == lightVerb, p == copula:
			a.parts[i] = leftOver
		}
	}
	a.doubtText(missing)
	return missing
}

// isUsual reports whether the examples have words of a run's kind outside their slots.
func (a *Accountant) isUsual(run Run) bool {
	switch run.Reason {
	case frame.ReasonTime:
		return a.examples.Times
	case frame.ReasonCondition:
		return a.examples.Conditions
	case frame.ReasonValue:
		return a.examples.Numbers
	}
	return true
}
