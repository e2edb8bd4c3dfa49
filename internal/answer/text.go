package answer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// readFreeText reads the answer to a question for free text. That is the whole
// sentence, unless it is something else: values for other slots, or no answer at all.
func (r *reading) readFreeText() {
	slot := r.form.Asked
	short := len(r.Words) <= longestAnswer && !r.Info[0].Quoted
	if short {
		r.readValues()
		introduced := r.spans.Fill(slot) && !r.guessed && r.answer.Fit >= dialog.Worded
		// "Send it to Ana instead" is no message.
		redirects := len(r.spans) > 0 && r.answer.Fit != dialog.NoFit && len(r.foreign) <= 1 && !r.guessed && r.sentence.replaces()
		// "Ten minutes per lap" is no name, where the intent has a slot for that and all those words.
		forOthers := r.answer.Fit == dialog.Worded && !r.guessed && len(r.spans) > 0 && r.spans[0].From == r.Start && r.cues.isName(slot) && !r.isTitle()
		if introduced || redirects || forOthers || r.answer.Fit == dialog.Bare {
			return
		}
		r.reset()
	}
	isName := r.cues.isName(slot)
	if short && !r.isTitle() && r.isNoAnswer(isName) {
		return
	}
	words := syntax.Range{To: len(r.Words)}
	if r.End < len(r.Words) && r.Info[r.End].Filler == lang.Closing && !r.Info[r.End].Quoted {
		words.To = r.End
	}
	if short {
		words = r.withoutValues(words, isName)
	}
	if short && isName && !r.isTitle() {
		r.answer.Fit, words = dialog.Worded, r.withoutCarrier(slot, r.withoutPadding(words))
		r.answer.Doubtful = r.hasPerson(words)
		r.noteRequest()
	} else {
		r.answer.Fit, r.answer.Request, r.answer.Question = dialog.Verbatim, true, short && r.isQuestion(words) && !r.isTitle()
		// "Where do I start" may be the message, or the speaker thinking aloud.
		mood, _ := r.Mood(words)
		r.answer.Doubtful = r.answer.Question && mood == syntax.About
	}
	r.placeText(slot, words)
}

// isNoAnswer reports whether a sentence talks about the question. A name, unlike a
// message, is also no question, no refusal and no mere "ok".
func (r *reading) isNoAnswer(isName bool) bool {
	a := r.sentence
	if !isName {
		return a.opensWith(list.Wait, list.Looking, list.Pardon, list.Options) || a.consistsOf(list.BareWait) || a.consistsOf(list.BarePardon) && a.asks()
	}
	clauses := r.Clauses(nil)
	asks := slices.ContainsFunc(clauses, func(c syntax.Clause) bool { return r.isQuestion(c.Range) && c.Len() > 1 })
	refuses := r.Has(lang.Negator) && r.Has(lang.Subject)
	return a.Aside() != dialog.NoAside || a.Act() != dialog.NoAct || asks || refuses || r.Lexicon.Consists(r.Words, politeness, 0) && !r.Info[0].Quoted && r.Has(lang.Closing|lang.Yes)
}

// isTitle reports whether the sentence is capitalised as only a title is: "Hold On Tight".
func (r *reading) isTitle() bool {
	capitals, common := 0, false
	for i, info := range r.Info {
		first, size := utf8.DecodeRuneInString(r.Said(i))
		second, _ := utf8.DecodeRuneInString(r.Said(i)[size:])
		switch {
		case unicode.IsUpper(first) && !unicode.IsUpper(second):
			capitals, common = capitals+1, common || info.Common && i > 0 || r.Has(lang.Question|lang.AboutQuestion|lang.Negator)
		case !info.Common:
			return false
		}
	}
	return capitals > 1 && common
}

// withoutValues places the values for other slots at the edges of free text, as in
// "dentist tomorrow at 3", and returns the words that are left.
func (r *reading) withoutValues(words syntax.Range, isName bool) syntax.Range {
	found := r.typedValues()
	for _, v := range slices.Backward(found) {
		from := v.From
		slot, why := r.slotFor(&v)
		timed := v.Kind == extract.Date || v.Kind == extract.Duration
		if why == byLead || timed && from > 0 && r.Info[from-1].Common {
			from -= r.PhraseBefore(from, lang.Determiner)
			from--
		}
		set := r.BreakBefore(from) || timed || why >= byLead && isName
		atEnd := v.To == words.To || slot != nil && v.To+1 == words.To && r.isSlotName(slot, v.To)
		if slot == nil || !r.isOpen(slot) || !set || !atEnd || from <= words.From {
			break
		}
		r.place(slot, values.Words(&v), &v)
		words.To = from
	}
	if len(found) > 0 && r.isAlone(syntax.Range{From: found[0].From, To: words.To}) && found[0].To < words.To && r.BreakBefore(found[0].To) {
		if slot, _ := r.slotFor(&found[0]); slot != nil && r.isOpen(slot) {
			r.place(slot, values.Words(&found[0]), &found[0])
			words.From = found[0].To
		}
	}
	return words
}

// withoutPadding returns a name without what introduces it: "ok, it's Odile".
func (r *reading) withoutPadding(words syntax.Range) syntax.Range {
	for words.Len() > 1 {
		n := r.listed(words.From, list.SelfNaming, list.Naming)
		if polite := max(r.Phrase(words.From, politeness|lang.Correction), r.listed(words.From, list.Lead)); n == 0 && r.BreakBefore(words.From+polite) {
			n = polite
		} else if n == 0 && r.Phrase(words.From, lang.Yes|lang.Filler) > 0 {
			n = r.Phrase(words.From, lang.Yes|lang.Filler)
		}
		if n == 0 || n >= words.Len() {
			break
		}
		words.From += n
	}
	for at := words.From + 1; at < words.To; at++ {
		if words.To >= r.End && r.BreakBefore(at) && r.endsWithPadding(at) {
			words.To = at
		}
	}
	return words
}

// withoutCarrier returns a name without the clause that leads up to it: "take me to
// [the station]", "the booking number is [A12]".
func (r *reading) withoutCarrier(slot *schema.Slot, words syntax.Range) syntax.Range {
	const longestCarrier = 6 // words
	own := false
	for at := words.From; at < min(words.To-1, words.From+longestCarrier); at++ {
		leads := r.Info[at].Common && slices.Contains(r.cues.slots[slot.Index].before, leadOf(r.Lexicon, r.Words[at:at+1]))
		switch n := r.listed(at, list.CopulaOfSlot); {
		case n > 0 && own && r.Phrase(words.From, lang.Determiner) > 0 && r.listed(at, list.Source, list.Goal) == 0 && r.Phrase(at, lang.AnswerLead) < n && at+n < words.To:
			return syntax.Range{From: at + n, To: words.To}
		case leads && (at == words.From || r.hasPerson(syntax.Range{To: at})):
			// In "I want to go to the port", the second "to" is the one.
			rest := syntax.Range{From: at + 1, To: words.To}
			if again := at + 2; again+1 < words.To && r.Words[again] == r.Words[at] {
				rest.From = again + 1
			}
			return rest
		}
		own = own || !r.Info[at].Common && r.cues.wording[r.Stem(at)]
	}
	return words
}

func (r *reading) hasPerson(words syntax.Range) bool {
	for at := words.From; at < words.To; at++ {
		if r.listed(at, list.Person) > 0 && (!r.isCapitalised(at) || r.Phrase(at, lang.Subject|lang.Reporter) > 0) {
			return true
		}
	}
	return false
}

// placeText gives some words to a free-text slot: one value, or a list's items.
func (r *reading) placeText(slot *schema.Slot, words syntax.Range) {
	from := words.From
	for at := from + 1; at < words.To && slot.Repeats && !r.Info[at].Quoted; at++ {
		if n := r.Phrase(at, lang.Conjunction); at > from && at+n < words.To && (n > 0 || r.BreakBefore(at)) {
			r.place(slot, syntax.Range{From: from, To: at}, nil)
			from = at + n
		}
	}
	r.place(slot, syntax.Range{From: from, To: words.To}, nil)
	r.use(words)
}

// placeNamedText finds free text by the words that introduce it: "call it laundry",
// "saying I'm late", "the code is A12". It runs to the end of the sentence.
func (r *reading) placeNamedText() {
	for at := 0; at < r.End; at++ {
		if r.used[at] || !r.isAfterValues(at) {
			continue
		}
		for _, slot := range r.textSlots() {
			n := r.introduces(slot, at)
			words := syntax.Range{From: at + n, To: len(r.Words)}
			if r.End > words.From && r.End < len(r.Words) && (r.Info[r.End].Filler == lang.Closing || r.listed(r.End, list.Replacement) > 0) {
				words.To = r.End
			}
			if n == 0 || words.Len() <= 0 || r.isTypedValue(words) && slot != r.form.Asked {
				continue
			}
			r.use(syntax.Range{From: at, To: words.From})
			if r.cues.isName(slot) {
				words = r.withoutValues(words, true)
			}
			r.placeText(slot, words)
			r.use(syntax.Range{From: at, To: r.End})
			return
		}
	}
}

// textSlots returns the intent's slots for free text, the asked one first.
func (r *reading) textSlots() []*schema.Slot {
	all := slices.DeleteFunc(slices.Clone(r.form.Intent.Slots), func(s *schema.Slot) bool { return s.Kind != "" })
	if i := slices.Index(all, r.form.Asked); i > 0 {
		all[0], all[i] = all[i], all[0]
	}
	return all
}

// isAfterValues reports whether only padding, typed values and the intent's own words come before a word.
func (r *reading) isAfterValues(end int) bool {
	// In the middle of a message, "saying" is a part of it.
	inMessage := r.form.Asked != nil && r.form.Asked.Kind == "" && !r.cues.isName(r.form.Asked)
	for at := 0; at < end; {
		n := r.padding(at)
		if r.namesValue(at) && !inMessage {
			n = r.At(at)[0].To - at
		} else if n == 0 && (r.used[at] || !inMessage && r.form.Asked != nil && r.isOwn(at)) {
			n = 1
		}
		if n == 0 {
			return false
		}
		at += n
	}
	return true
}

func (r *reading) isOwn(at int) bool {
	return r.Phrase(at, lang.Determiner) > 0 || r.cues.wording[r.Stem(at)]
}

// isTypedValue reports whether some words start with a value that a slot takes, articles aside.
func (r *reading) isTypedValue(words syntax.Range) bool {
	return r.namesValue(words.From + r.Phrase(words.From, lang.Determiner))
}

// introduces returns the length of the phrase at a word that introduces a slot's free text, or 0.
func (r *reading) introduces(slot *schema.Slot, at int) int {
	c, asked := r.cues.slots[slot.Index], r.form.Asked
	isName := r.cues.isName(slot)
	if !r.Info[at].Common && alike(c.names, r.Stem(at)) {
		if n := r.listed(at+1, list.CopulaOfSlot); n > 0 && r.listed(at+1, list.Source, list.Goal) == 0 && (isName || r.Info[at+1].Roles&lang.Subject != 0) || at+1 < len(r.Words) && r.AfterColon(at+1) {
			return 1 + n
		}
	}
	if asked != nil && asked != slot && asked.Kind == "" && (r.cues.isName(asked) == isName || !r.isOpen(slot)) {
		return 0
	}
	if !isName {
		return r.listed(at, list.MessageLead)
	}
	if n := r.listed(at, list.Naming); n > 0 {
		return n
	}
	// A preposition of the examples, as in "under Miller", unless it leads to the asked slot too.
	lead := leadOf(r.Lexicon, r.Words[at:at+1])
	leadsElsewhere := asked == nil && !r.corrects || asked != nil && (asked.Kind == "" || slices.Contains(r.cues.slots[asked.Index].before, lead))
	isVerb := r.sentence.p.Usage.Of(r.form.Intent).Verbs[lead]
	wanted := (r.isOpen(slot) || r.corrects) && (slot.Required || !r.Info[at].Common)
	isPreposition := slices.Contains(c.before, lead) && !isVerb && r.Token(at).Kind != text.Glyph
	if isPreposition && wanted && !leadsElsewhere {
		r.guessed = true
		return 1
	}
	return 0
}

// replaceText reads some words as the new value of the one free-text slot that has
// a value: "no, oat milk", "not the standup, the review", "and eggs too".
func (r *reading) replaceText(words syntax.Range) bool {
	filled := slices.DeleteFunc(r.textSlots(), func(s *schema.Slot) bool { _, at := r.held(s); return at < 0 || s == r.form.Asked })
	for _, slot := range filled {
		if rest, ok := r.denyText(slot, words); ok {
			if rest.Len() > 0 {
				r.placeText(slot, rest)
			}
			return true
		}
	}
	if len(filled) > 1 {
		filled = slices.DeleteFunc(filled, func(s *schema.Slot) bool { return !s.Required })
	}
	says := r.sentence.opensWithRole(lang.Correction|lang.SameFor) && words.From > 1 || r.sentence.opensWith(list.Replacement)
	meant := r.form.Asked == nil || r.overrules && r.form.Asked.Kind != "" && (says || !r.form.Asked.IsCustom())
	_, isNumber := r.Read(extract.Number, words)
	if len(filled) != 1 || !meant || !r.corrects && !r.sentence.Continues() || isNumber && len(r.form.Values) > 1 {
		return false
	}
	if !r.isPlainName(words) && (!says || r.cues.isName(filled[0])) {
		return false
	}
	r.placeText(filled[0], words)
	r.guessed = true
	return true
}

// isPlainName reports whether some words are a short noun phrase, and no remark such as "keep it".
func (r *reading) isPlainName(words syntax.Range) bool {
	const longestName = 4 // words
	const remarks = lang.Negator | lang.ClauseNegator | lang.Pronoun | lang.Reporter | lang.Question | lang.AboutQuestion | lang.Cancel | lang.No | lang.Later | lang.Condition
	for at := words.From; at < words.To; at++ {
		isRemark := r.Phrase(at, remarks) > 0 || r.listed(at, list.GiveUp, list.Agreement, list.PluralPronoun) > 0
		if isRemark || r.Info[at].Common && r.Phrase(at, lang.Determiner|lang.Conjunction) == 0 || at > words.From && r.BreakBefore(at) {
			return false
		}
	}
	return words.Len() <= longestName || r.Token(words.From).Kind == text.Glyph
}

// denyText finds a slot's free text where the sentence refuses it, and returns the
// words that come in its place, if any.
func (r *reading) denyText(slot *schema.Slot, core syntax.Range) (rest syntax.Range, ok bool) {
	e, _ := r.held(slot)
	old := r.cues.words(e.Value)
	for len(old) > 1 && r.Lexicon.Match(old, lang.Determiner) == 1 {
		old = old[1:]
	}
	for at := core.From; len(old) > 0 && at+len(old) <= core.To; at++ {
		words := syntax.Range{From: at, To: at + len(old)}
		if !strings.EqualFold(strings.Join(r.Words[words.From:words.To], " "), strings.Join(old, " ")) || !isDenied(&r.Sentence.Sentence, words) {
			continue
		}
		r.deny(words, slot)
		return r.core(), true
	}
	return rest, false
}
