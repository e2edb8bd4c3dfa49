package answer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/values"
)

// longestAnswer is the most words in which values are looked for. A longer sentence can only be free text.
const longestAnswer = 60

// likelyRequest is the confidence from which an answer may well be another request.
const likelyRequest = 0.5

// A reading is the work of taking a sentence as values for a form.
type reading struct {
	*values.Sentence
	sentence *Sentence
	form     dialog.Form
	cues     *cues
	// corrects is true if the sentence may change a value, and overrules if it surely does.
	corrects, overrules bool

	// spans are the values that were placed, and denied the slots whose values the sentence refuses.
	spans  slots.Spans
	denied []*schema.Slot
	// used marks the words that are accounted for, and cued those where a value starts whose slot other words name.
	used, cued []bool
	// foreign are the words that neither a value nor the intent accounts for.
	foreign []string
	// day is the date that was said apart from a time of day: "tomorrow, say at 8".
	day *extract.Value
	// guessed is true if a value is any words, taken for a name.
	guessed bool
	answer  dialog.Answer
}

// Answer is part of dialog.Response.
func (a *Sentence) Answer(form dialog.Form) dialog.Answer {
	said := &a.p.Said.Sentence
	if form.Asked != nil && form.Asked.Kind != "" && len(said.Words) <= longestAnswer {
		if answer, ok := a.beforeRequests(form); ok {
			return answer
		}
	}
	return a.read(said, form)
}

// beforeRequests reads an answer that requests follow: "the hall, and lock the door".
func (a *Sentence) beforeRequests(form dialog.Form) (dialog.Answer, bool) {
	const mostTries = 2
	said, tries := &a.p.Said.Sentence, 0
	for at := 1; at < len(said.Words) && tries < mostTries && a.p.MaxRequests > 1; at++ {
		n := said.ListAt(list.Joiner, at)
		if n == 0 || at+n >= said.End {
			continue
		}
		tries++
		answer := a.read(a.p.Read(said.Span(0, at)), form)
		if answer.Fit < dialog.Worded || len(answer.Values) == 0 || a.read(said, form).Fit == dialog.Bare {
			continue
		}
		further := a.requestsFrom(said.Token(at + n).Start)
		if len(further) > 0 && len(further) < a.p.MaxRequests && further[0].Frame.Intent != frame.Unknown && further[0].Frame.Intent != form.Intent.ID {
			answer.Fit, answer.Further = dialog.Bare, further
			return answer, true
		}
	}
	return dialog.Answer{}, false
}

// requestsFrom returns what the text asks for from a byte on. Spaces stand in for
// what comes before, so that offsets hold.
func (a *Sentence) requestsFrom(start int) []dialog.Request {
	in := engine.Input{Input: a.p.Reader.Input, States: a.p.Scorer.Scope.States, Packs: a.p.Scorer.Scope.Packs}
	in.Text = strings.Repeat(" ", start) + in.Text[start:]
	p, err := a.p.Parse(a.p.Reader.Context, in)
	if err != nil {
		return nil
	}
	defer p.Release()
	return Of(p).Requests(nil)
}

func (a *Sentence) read(s *values.Sentence, form dialog.Form) dialog.Answer {
	r := &reading{Sentence: s, sentence: a, form: form, cues: readCues(&a.p.Reader, form.Intent),
		corrects: a.Corrects(), overrules: a.Overrules()}
	r.reset()
	switch {
	case len(s.Words) == 0:
	case form.Asked != nil && form.Asked.Kind == "":
		r.readFreeText()
	case len(s.Words) <= longestAnswer:
		r.readValues()
	}
	if r.answer.Fit == dialog.NoFit {
		return dialog.Answer{Request: true}
	}
	r.makeEntities()
	return r.answer
}

func (r *reading) reset() {
	r.spans, r.denied, r.foreign, r.day, r.guessed = nil, nil, nil, nil, false
	r.used, r.cued, r.answer = make([]bool, len(r.Words)), make([]bool, len(r.Words)), dialog.Answer{}
}

// readValues reads a sentence that needn't be free text.
func (r *reading) readValues() {
	r.skipAsides()
	r.placeNamedText()
	r.placeValues()
	if len(r.spans) == 0 {
		r.placeImplied()
	}
	if len(r.spans)+len(r.denied) > 0 || r.answer.Number != "" {
		r.account()
	}
}

func (r *reading) use(words syntax.Range) {
	for i := words.From; i < words.To; i++ {
		r.used[i] = true
	}
}

func (r *reading) isFree(words syntax.Range) bool {
	return !slices.Contains(r.used[words.From:words.To], true)
}

func (r *reading) place(slot *schema.Slot, words syntax.Range, v *extract.Value) {
	r.spans = append(r.spans, slots.Span{Slot: slot, Range: words, Value: v})
	r.use(words)
}

func (r *reading) listed(at int, lists ...list.Name) int {
	return listed(&r.Sentence.Sentence, at, lists...)
}

// clauseEnd returns the first word after one that punctuation comes before.
func (r *reading) clauseEnd(at int) int {
	for at++; at < len(r.Words) && !r.BreakBefore(at); {
		at++
	}
	return at
}

// skipAsides sets aside the words that ask for time, so that "one second" is no value.
func (r *reading) skipAsides() {
	for at := 0; at < len(r.Words); at++ {
		if r.listed(at, list.Looking, list.Pardon, list.Options) > 0 {
			r.use(syntax.Range{From: at, To: r.clauseEnd(at)})
		} else if n := r.listed(at, list.Wait); n > 0 && !r.isInLongerValue(syntax.Range{From: at, To: at + n}) {
			r.use(syntax.Range{From: at, To: at + n})
		}
	}
}

// isInLongerValue tells the "one second" of "twenty one seconds" from an aside.
func (r *reading) isInLongerValue(words syntax.Range) bool {
	return slices.ContainsFunc(r.Found, func(v extract.Value) bool {
		return values.Words(&v).Overlaps(words) && (v.From < words.From || v.To > words.To)
	})
}

// held returns the last value that the user gave a slot, and its place among the form's values.
func (r *reading) held(slot *schema.Slot) (entity.Entity, int) {
	for i, e := range slices.Backward(r.form.Values) {
		if e.Slot == slot.Name && e.Metadata.ContextHint != frame.HintDefault && e.Metadata.ContextHint != frame.HintFixed {
			return e, i
		}
	}
	return entity.Entity{}, -1
}

// isOpen reports whether a slot has no value yet, from an earlier turn or from this one.
func (r *reading) isOpen(slot *schema.Slot) bool {
	e, i := r.held(slot)
	return !r.spans.Fill(slot) && (i < 0 || e.Metadata.ValidationError != "" || slot == r.form.Asked)
}

// padding returns the length of the phrase at a word that says nothing of its own, or 0.
func (r *reading) padding(at int) int {
	return max(r.Lexicon.Match(r.Words[at:], syntax.Padding), r.Phrase(at, lang.Yes|lang.Conjunction),
		r.listed(at, list.Lead, list.Tail, list.Replacement, list.Addition, list.Source, list.Goal))
}

// account judges the words that no value took.
func (r *reading) account() {
	if r.isTakenBack() {
		return
	}
	r.answer.Fit = dialog.Bare
	r.noteUnexplained()
	for at := 0; at < len(r.Words); {
		n := r.padding(at)
		own := r.cues.wording[r.Stem(at)]
		// The "on" of "porch light on" introduces nothing.
		particle := n == 1 && at == r.End-1 && at > 0 && r.Info[at].Common && !r.Token(at).Glued && !r.used[at-1]
		switch {
		case r.used[at]:
			n = 1
		case n > 0 && (!particle || own):
		case own || r.Phrase(at, lang.Common) > 0 && !particle:
			r.answer.Fit, n = min(r.answer.Fit, dialog.Worded), r.Phrase(at, lang.Common)
		default:
			r.answer.Fit, r.foreign = dialog.Loose, append(r.foreign, r.Words[at])
		}
		at += max(n, 1)
	}
	if r.guessed || len(r.answer.Unexplained) > 0 || len(r.spans) == 0 && r.answer.Number == "" {
		r.answer.Fit = min(r.answer.Fit, dialog.Worded)
	}
	if r.answer.Fit != dialog.Bare {
		r.judgeWording()
	}
}

// isTakenBack reports whether the sentence ends by refusing what it said: "the hall, no, don't".
func (r *reading) isTakenBack() bool {
	clauses := r.Clauses(nil)
	last := clauses[len(clauses)-1]
	return len(clauses) > 1 && last.Negated() && last.Bare && r.isFree(last.Range)
}

// judgeWording decides what values are worth among other words.
func (r *reading) judgeWording() {
	for _, c := range r.Clauses(nil) {
		negated := c.Negated() && r.isFree(c.Negator)
		if r.spans.Overlap(c.Range) && (r.isQuestion(c.Range) && r.isFree(syntax.Range{From: c.From, To: c.From + 1}) || negated) {
			r.answer.Fit = dialog.NoFit
			return
		}
		r.answer.Doubtful = r.answer.Doubtful || negated
		// In "the hall, and feed the cat", the second clause must not be passed over in silence.
		if words := (syntax.Range{From: c.From + r.Phrase(c.From, lang.Conjunction), To: c.To}); words.From > c.From && c.From > 0 && words.Len() > 1 && r.isFree(words) {
			r.unexplained(words, frame.ReasonRequest)
		}
	}
	r.answer.Doubtful = r.answer.Doubtful || len(r.foreign) > 0 && slices.ContainsFunc(r.spans, r.mayBeIdiom)
	r.noteRequest()
}

// isQuestion reports whether a clause asks. Words lose their apostrophes, so "we're" has to be told from "were".
func (r *reading) isQuestion(clause syntax.Range) bool {
	mood, at := r.Mood(clause)
	return mood != syntax.Request && (r.listed(at, list.Person) == 0 || !strings.ContainsAny(r.Said(at), "'’"))
}

// mayBeIdiom reports whether a listed value may be an everyday word, as in "I'll be
// back". An article, a capital, a cue or the first place shows that it is meant.
func (r *reading) mayBeIdiom(s slots.Span) bool {
	if !s.Slot.IsCustom() || s.Len() > 1 || s.From == r.Start || r.BreakBefore(s.From) || r.isCapitalised(s.From) {
		return false
	}
	return r.listed(s.From-1, list.Definite) == 0 && !r.cued[s.From]
}

// isCapitalised reports whether a word has a capital that the start of a sentence doesn't explain.
func (r *reading) isCapitalised(at int) bool {
	first, _ := utf8.DecodeRuneInString(r.Said(at))
	return at > 0 && unicode.IsUpper(first)
}

// noteRequest decides whether the sentence is worded as a request for another intent.
func (r *reading) noteRequest() {
	if other, confidence := r.sentence.first().Top(); other != nil && other != r.form.Intent {
		wording := readCues(r.Reader, other).wording
		itsWords := len(r.foreign) > 0 && !slices.ContainsFunc(r.foreign, func(w string) bool { return !wording[r.Lexicon.Stem(w)] })
		// "We're doing the hall today" asks nothing, whatever query has those words.
		itsWords = itsWords && (other.IsCommand() || !r.hasPerson(syntax.Range{To: r.Start + 1}))
		mostlyForeign := len(r.foreign) >= len(r.Words)/2 && other.IsCommand()
		unlisted := slices.ContainsFunc(r.spans, func(s slots.Span) bool { return s.Value != nil && s.Value.Problem != "" })
		worded := itsWords || r.sentence.Settled() || r.sentence.isOrder(other)
		r.answer.Request = worded || mostlyForeign || unlisted
		// "Turn off the porch light" is no sure answer to "Which room shall I light?".
		r.answer.Doubtful = r.answer.Doubtful || worded && other.IsCommand() && confidence >= likelyRequest
	}
}

// noteUnexplained lists the words that could change the request: a time, a
// condition, or a value that no slot took.
func (r *reading) noteUnexplained() {
	note := func(words syntax.Range, reason string) {
		if r.isFree(words) {
			r.unexplained(words, reason)
			r.use(words)
		}
	}
	// The "second" of "on second thoughts" is no value.
	for at := range r.Words {
		if words := (syntax.Range{From: at, To: at + r.Phrase(at, lang.Correction|lang.Closing|lang.Afterthought)}); words.Len() > 1 && r.isFree(words) {
			r.use(words)
		}
	}
	// "Before 5pm" is not 5pm.
	for _, span := range r.spans {
		if span.Slot.Kind != extract.Date || span.Slot.Bounds {
			continue
		}
		for _, v := range r.Bounds() {
			if v.From < span.From && span.From < v.To {
				note(syntax.Range{From: v.From, To: span.From}, frame.ReasonTime)
			}
		}
	}
	if at := r.Condition(); at >= 0 {
		note(syntax.Range{From: at, To: r.nextUsed(at)}, frame.ReasonCondition)
	}
	for _, v := range r.quantities() {
		reason := frame.ReasonValue
		if v.Kind == extract.Date || v.Kind == extract.Recurrence {
			reason = frame.ReasonTime
		}
		if v.Strength == extract.Clear && r.padding(v.From) < v.To-v.From && v.From < r.End {
			note(values.Words(&v), reason)
		}
	}
	for at := range r.Words {
		if r.Phrase(at, lang.Later|lang.Sequel) > 0 && at > 0 {
			note(syntax.Range{From: at, To: r.nextUsed(at)}, frame.ReasonTime)
		}
	}
}

func (r *reading) unexplained(words syntax.Range, reason string) {
	start, end := r.Bytes(words)
	r.answer.Unexplained = append(r.answer.Unexplained, frame.Unexplained{Text: r.Raw[start:end], Start: start, End: end, Reason: reason})
}

// nextUsed returns the end of the unaccounted words that follow one in its clause.
func (r *reading) nextUsed(at int) int {
	end := r.clauseEnd(at)
	if i := slices.Index(r.used[at+1:end], true); i >= 0 {
		return at + 1 + i
	}
	return end
}

// quantities returns the sentence's numbers, times and amounts, whether or not any slot takes them.
func (r *reading) quantities() []extract.Value {
	var kinds extract.Kinds
	for _, kind := range []string{extract.Recurrence, extract.Date, extract.Duration, extract.Money, extract.Number} {
		kinds |= extract.KindOf(kind)
	}
	found := r.Reader.Finder.Find(nil, &r.Sentence.Sentence, kinds)
	slices.SortStableFunc(found, func(a, b extract.Value) int { return cmp.Or(a.From-b.From, b.To-a.To) })
	return found
}

// makeEntities turns the spans into the answer's values.
func (r *reading) makeEntities() {
	for _, span := range r.spans {
		var e entity.Entity
		if span.Value == nil {
			e = slots.Entity(r.Sentence, r.form.Intent, span)
		} else {
			e = slots.Replacing(r.Sentence, r.form.Intent, span.Slot, r.keepUnit(span), r.dateBefore(span))
		}
		rivals := !span.Slot.Repeats && slices.ContainsFunc(r.spans, func(o slots.Span) bool { return o.Slot == span.Slot && o.From != span.From })
		if rivals && e.Metadata.ValidationError == "" {
			e.Metadata.ValidationError = frame.ProblemRival
		}
		r.answer.Values = append(r.answer.Values, e)
	}
	r.answer.Joined = r.Has(lang.Conjunction) && !slices.ContainsFunc(r.Words, r.Lexicon.List(list.Alternative).Has)
	r.moveClockToDay()
	for _, slot := range r.denied {
		if !r.spans.Fill(slot) {
			r.answer.Refused = append(r.answer.Refused, slot.Name)
		}
	}
}
