package answer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rewrite"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

const (
	sureTag       = 0.85
	longestChoice = 40 // words
)

// Act is part of dialog.Response.
func (a Sentence) Act() dialog.Act { return dialog.Act(a.p.Said.DialogAct()) }

// Aside is part of dialog.Response.
func (a Sentence) Aside() dialog.Aside { return dialog.NoAside }

// Interrupts is part of dialog.Response.
func (a Sentence) Interrupts() bool { return false }

// MayHold is part of dialog.Response.
func (a Sentence) MayHold(slot *schema.Slot) bool {
	return a.Corrects() || strings.ContainsFunc(a.p.Said.Raw, unicode.IsDigit) || slot.Kind == "" && len(strings.Fields(a.p.Said.Raw)) <= 2
}

// Reference is part of dialog.Response.
func (a Sentence) Reference() dialog.Reference {
	return [...]dialog.Reference{rewrite.Earlier: dialog.Earlier, rewrite.EarlierFile: dialog.EarlierFile, rewrite.ActiveFile: dialog.ActiveFile}[a.first().Reference()]
}

// Answer is part of dialog.Response.
func (a Sentence) Answer(form dialog.Form) dialog.Answer {
	in := form.Intent
	answer := func(value entity.Entity, fit dialog.Fit) dialog.Answer {
		return dialog.Answer{Values: []entity.Entity{value}, Fit: fit, Doubtful: fit == dialog.Loose && a.Roundabout(in, value)}
	}
	if form.Asked == nil {
		if value, ok := a.Replacement(in, form.Values); ok {
			return answer(value, dialog.Bare)
		}
		return dialog.Answer{}
	}
	slot := in.Slot(form.Asked.Name)
	if value, ok := a.answer(in, slot, Strictly); ok && slot.Kind == "" {
		return answer(value, dialog.Verbatim)
	} else if ok {
		return answer(value, dialog.Bare)
	}
	if value, ok := a.answer(in, slot, Leniently); ok {
		return answer(value, dialog.Loose)
	}
	return dialog.Answer{}
}

// Withdraws reports whether the sentence begins by taking a request back, and
// goes on: "never mind, I found it". Free text may well start with "skip that".
func (a Sentence) Withdraws(slot *schema.Slot) bool {
	r := a.p.Said
	for i := 0; i <= r.Start && i < len(r.Words); i++ {
		if n := r.Phrase(i, lang.Cancel); n > 0 && i+n < len(r.Words) && (r.BreakBefore(i+n) || n > 1 && slot.Kind != "") {
			return true
		}
	}
	return false
}

// Roundabout reports whether a value of a list, which may be an everyday word,
// stands among words that the packs don't know: the "back" of "I'll be back".
func (a Sentence) Roundabout(in *schema.Intent, value entity.Entity) bool {
	r := a.p.Said
	if value.Type != entity.TypeCustom || in.Slot(value.Slot).Kind == "" || !in.IsCommand() {
		return false
	}
	for i := 0; i < len(r.Words); {
		n, t := r.Lexicon.Match(r.Words[i:], syntax.Padding|lang.Common), r.Token(i)
		if n == 0 && (t.End <= value.Start || t.Start >= value.End) && a.p.Usage.Wording[r.Words[i]] == 0 {
			return true
		}
		i += max(n, 1)
	}
	return false
}

// Corrects reports whether the sentence has words that take something back.
func (a Sentence) Corrects() bool { return a.p.Said.Has(lang.Correction | lang.WeakCorrection) }

// Hedges reports whether the sentence begins like an answer to a yes-or-no
// question, and goes on.
func (a Sentence) Hedges() bool {
	return a.p.Said.Phrase(0, lang.Yes|lang.No|lang.NoNegator) > 0
}

// Echoes reports whether the sentence is a yes that goes on only to repeat an
// intent's verb: "yes, delete it".
func (a Sentence) Echoes(in *schema.Intent) bool {
	r := a.p.Said
	for at := 1; at < min(len(r.Words), syntax.LongestAct); at++ {
		verb, rest := r.Words[at], r.Words[at+1:]
		if r.Token(at).Kind == text.Glyph && r.Lexicon.Consists(r.Words[:at], lang.Yes, 0) && a.echoesInGlyphs(in, at) {
			return true
		}
		if !r.Lexicon.Consists(r.Words[:at], lang.Yes, lang.Closing) || !a.p.Usage.Of(in).Verbs[r.Lexicon.Stem(verb)] || r.Info[at].Common {
			continue
		}
		best, _ := a.first().Top()
		return (best == in || slices.Contains(text.Words(in.ID+" "+in.Description), verb)) && !a.Negated(in) && !strings.ContainsAny(a.p.Said.Raw, "?？") &&
			(len(rest) == 0 || r.Lexicon.Consists(rest, lang.Pronoun|lang.Closing, 0))
	}
	return false
}

// echoesInGlyphs is Echoes for a verb of several syllables or characters, from a word on.
func (a Sentence) echoesInGlyphs(in *schema.Intent, from int) bool {
	const longestVerb = 4
	r, named := a.p.Said, text.Words(in.Description)
	if r.End <= from || r.End-from > longestVerb || r.MayNegate() || r.Stance.Mood != syntax.Request || strings.ContainsAny(a.p.Said.Raw, "?？") ||
		slices.ContainsFunc(r.Found, func(v extract.Value) bool { return v.From >= from }) {
		return false
	}
	best, _ := a.first().Top()
	return !slices.ContainsFunc(r.Words[from:r.End], func(word string) bool {
		return !slices.Contains(named, word) && (best != in || a.p.Usage.Wording[word] == 0)
	})
}

// FollowsUp reports whether the sentence leans on the one before.
func (a Sentence) FollowsUp() bool {
	r := a.p.Said
	return r.Phrase(0, lang.FollowUp) > 0 || r.PhraseBefore(len(r.Words), lang.FollowUp|lang.Again) > 0 || a.Reference() == dialog.Earlier
}

// Continues reports whether the sentence asks for the last request with another value.
func (a Sentence) Continues() bool {
	r := a.p.Said
	for i := 0; i <= r.Start && i < len(r.Words) && r.Has(lang.SameFor); i++ {
		if r.Phrase(i, lang.SameFor) > 0 {
			return true
		}
	}
	return false
}

// Replacement returns the new value for one of a request's slots, if the
// sentence says no more than that: "no, line 41".
func (a Sentence) Replacement(in *schema.Intent, old []entity.Entity) (entity.Entity, bool) {
	r := a.bare()
	var slot *schema.Slot
	var value *extract.Value
	var was entity.Entity
	for _, s := range in.Slots {
		v := r.Sole(s.Kind, nil)
		i := slices.IndexFunc(old, func(e entity.Entity) bool { return e.Slot == s.Name })
		// A slot that had a value goes before one that had none, and of those the last.
		if v != nil && !a.ruledOut(v) && (i >= 0 || slot == nil) {
			if slot, value = s, v; i >= 0 {
				was = old[i]
			}
		}
	}
	if value != nil {
		// The tagger knows "from" from "to".
		for _, s := range a.p.Placer.Place(r, in, nil) {
			if s.Tagged >= sureTag && s.Value == value && value.From > r.Start {
				slot = s.Slot
			}
		}
		return slots.Replacing(r, in, slot, *value, was.Normalized), true
	}
	// What follows "same for" can only be the request's one name or free text.
	if start := r.Start + r.Phrase(r.Start, lang.SameFor); len(in.Slots) == 1 && start > r.Start+1 && start < r.End && r.Info[r.Start].Roles&lang.NoQuestion == 0 {
		if s, ok := slots.Over(r, in.Slots[0], syntax.Range{From: start, To: r.End}); ok && (s.Slot.Kind == "" || s.Slot.Kind == extract.Symbol) {
			return slots.Entity(r, in, s), true
		}
	}
	return entity.Entity{}, false
}

// bare returns the words that are left of an answer after its last correction.
func (a Sentence) bare() *values.Sentence {
	r := &a.p.Said.Sentence
	for at, from := 0, 0; ; {
		words, _, ok := r.Correction(at)
		if ok && words.To < len(r.Words) {
			at, from = words.To, words.To
		} else if from > 0 {
			return a.p.Read(r.Span(from, len(r.Words)))
		} else {
			return r
		}
	}
}

// Latitude is how much of a sentence an answer may leave unexplained.
type Latitude uint8

// The latitudes.
const (
	Strictly  Latitude = iota // a value, and nothing else of substance
	Leniently                 // a value in any sentence, or words that could be one
)

// answer reads the sentence as the answer to a question about a slot.
func (a Sentence) answer(in *schema.Intent, slot *schema.Slot, latitude Latitude) (entity.Entity, bool) {
	r := a.bare()
	if slot.Kind == "" {
		return a.freeAnswer(in, slot)
	}
	v := r.Sole(slot.Kind, nil)
	if mood, _ := r.Mood(syntax.Range{To: len(r.Words)}); v == nil && latitude == Leniently && mood == syntax.Request && a.Act() == dialog.NoAct &&
		!slices.ContainsFunc(r.Clauses(nil), syntax.Clause.Negated) {
		if v = onlyValue(r, slot.Kind); v == nil && !r.Has(lang.NoNegator) {
			v = r.AsValue(slot.Kind)
		}
		if v != nil && values.IsNumber(slot.Kind) && a.isWait(r, in, slot, v) {
			v = nil
		}
	}
	if v == nil || a.ruledOut(v) {
		return entity.Entity{}, false
	}
	return slots.Entity(r, in, slots.Span{Slot: slot, Range: values.Words(v), Value: v}), true
}

// ruledOut reports whether an answer names a value only to refuse it. A "no"
// that opens the answer is a correction with its comma unheard.
func (a Sentence) ruledOut(v *extract.Value) bool {
	r := a.p.Said
	from, to := r.WordsIn(v.Start, v.End)
	return r.RulesOut(syntax.Range{From: from, To: to}) && r.PhraseBefore(from, lang.Interjection) == 0
}

// onlyValue returns the sentence's clear value of a kind, if it has just one.
func onlyValue(r *values.Sentence, kind string) (only *extract.Value) {
	for i := range r.Found {
		v := &r.Found[i]
		if v.Kind != kind || v.Strength != extract.Clear && (kind != extract.Line || r.Info[v.From].Roles != 0) || only != nil && v.To <= only.To {
			continue
		}
		if only != nil {
			return nil
		}
		only = v
	}
	return only
}

func (a Sentence) freeAnswer(in *schema.Intent, slot *schema.Slot) (entity.Entity, bool) {
	r := a.p.Said
	words := syntax.Range{To: len(r.Words)}
	if r.End < len(r.Words) && r.Info[r.End].Filler == lang.Closing && !r.Info[r.End].Quoted {
		words.To = r.End
	}
	if words.To == 0 {
		return entity.Entity{}, false
	}
	return slots.Entity(&r.Sentence, in, slots.Span{Slot: slot, Range: words}), true
}

// Choose returns which of some options the sentence picks, by its place or by
// words that only it has.
func (a Sentence) Choose(options []string) (int, bool) {
	r := a.bare()
	if len(r.Words) == 0 || len(r.Words) > longestChoice || slices.ContainsFunc(r.Clauses(nil), syntax.Clause.Negated) {
		return 0, false
	}
	for _, v := range a.p.Reader.Finder.Find(nil, &r.Sentence, extract.KindOf(extract.Number)) {
		// In "the second one", "one" is padding; in "one" alone, it is the number.
		n, _ := v.Normalized.(float64)
		alone := r.Padded(syntax.Range{From: v.From, To: v.To}, nil) && (r.Info[v.From].Roles&lang.AnswerLead == 0 || v.From == r.Start || r.Info[v.From-1].Roles&lang.AnswerLead != 0 && !r.Info[v.From-1].Common)
		if alone && n == float64(int(n)) && n >= 1 && int(n) <= len(options) {
			return int(n) - 1, true
		}
	}
	for i := range r.Words {
		if n := r.Phrase(i, lang.Last); n > 0 && r.Padded(syntax.Range{From: i, To: i + n}, nil) {
			return len(options) - 1, true
		}
	}
	chosen, most, tied := 0, 0, false
	for i, option := range options {
		words, shared := text.Words(option), 0
		echoes := slices.Clone(words)
		for w, word := range r.Words {
			if _, n := extract.SpokenSymbol(&r.Sentence, w); n > 0 || r.Info[w].Common {
				echoes = append(echoes, word)
			}
			if slices.Contains(words, word) {
				shared++
			}
		}
		if strings.EqualFold(strings.TrimSpace(a.p.Said.Raw), option) {
			return i, true
		}
		if !r.Padded(syntax.Range{}, echoes) || shared < most {
			continue
		}
		chosen, most, tied = i, shared, shared == most
	}
	return chosen, most > 0 && !tied
}

// isWait reports whether a number begins a duration, as in "give me 2 seconds",
// whose unit is not the slot's.
func (a Sentence) isWait(r *values.Sentence, in *schema.Intent, slot *schema.Slot, v *extract.Value) bool {
	if v.To >= len(r.Words) {
		return false
	}
	_, timed := a.p.Reader.Finder.Read(&r.Sentence, extract.Duration, v.From, v.To+1)
	return timed && !slices.ContainsFunc(append(a.p.Nearest(a.first().Reading, in, 5), slot.Name, slot.Prompt), func(s string) bool {
		return strings.Contains(strings.ToLower(s), r.Lexicon.Stem(r.Words[v.To]))
	})
}
