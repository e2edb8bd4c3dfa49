package answer

import (
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
)

// placeImplied reads words that are a value only because one is expected: "7" as
// a time, "minutes" as the unit of an earlier "5", or a name that no list has.
func (r *reading) placeImplied() {
	words := r.core()
	if words.Len() == 0 || r.placeUnit(words) {
		return
	}
	asked := r.form.Asked
	_, isNumber := r.Read(extract.Number, words)
	switch {
	case r.replaceText(words):
	case asked != nil && asked.Kind == extract.Duration && isNumber:
		start, end := r.Bytes(words)
		r.answer.Number = r.Raw[start:end]
		r.use(words)
	case asked != nil:
		r.placeExpected(asked, words)
	default:
		for _, e := range slices.Backward(r.form.Values) {
			// Any words can be a name, so only a slot of a kind that is hard to mistake, or the only one, is tried.
			slot := r.form.Intent.Slot(e.Slot)
			isName := slot != nil && (slot.Kind == extract.Symbol || r.Reader.IsOpen(slot.Kind))
			if slot != nil && (isNumber && !slot.IsCustom() && !isName || isName && len(r.form.Intent.Slots) == 1 && r.isPlainName(words)) && r.placeExpected(slot, words) {
				return
			}
		}
	}
}

// core returns the words that are left between the padding at either end.
func (r *reading) core() syntax.Range {
	words := syntax.Range{To: len(r.Words)}
	for words.From < words.To {
		n := r.padding(words.From)
		if r.used[words.From] {
			n = 1
		} else if n == 0 || r.Joined(words.From+n) {
			break
		}
		words.From += n
	}
	for at := words.From + 1; at < words.To; at++ {
		if r.endsWithPadding(at) {
			words.To = at
		}
	}
	if words.From >= words.To || !r.isFree(words) {
		return syntax.Range{}
	}
	return words
}

// endsWithPadding reports whether the words from one on only close the sentence.
func (r *reading) endsWithPadding(at int) bool {
	for !r.Joined(at) && at < len(r.Words) {
		n := max(r.Phrase(at, lang.Closing|lang.Afterthought), r.listed(at, list.Tail, list.Addition, list.Replacement))
		if r.used[at] {
			n = 1
		} else if r.Token(at).Glued { // Korean and Japanese put after a value what English puts before it
			n = max(n, r.Lexicon.Match(r.Words[at:], lang.AnswerLead))
		}
		if n == 0 {
			break
		}
		at += n
	}
	return at >= len(r.Words)
}

// placeExpected reads some words as a value of a typed slot.
func (r *reading) placeExpected(slot *schema.Slot, words syntax.Range) bool {
	const longestValue = 12 // words
	if slot.Kind == "" || words.Len() > longestValue || r.Has(lang.NoNegator) || r.sentence.p.Said.DialogAct() != syntax.NoAct {
		return false
	}
	v, ok := r.Read(slot.Kind, words)
	// "At 7" may be a time where "7" isn't.
	if wider := (syntax.Range{From: words.From - 1, To: words.To}); !ok && wider.From >= 0 {
		if v, ok = r.Read(slot.Kind, wider); ok {
			words = wider
		}
	}
	// A name that can be anything has to be short, and not a sentence.
	isName := !slices.ContainsFunc(r.Info[words.From:words.To], func(w syntax.Info) bool { return w.Common })
	switch {
	case ok && (isName || v.Strength != extract.Guess):
	case slot.IsCustom() && isName:
		v = *r.Unlisted(slot.Kind, words)
	case slot.Kind == extract.Duration:
		if v, ok = r.inUnitOf(slot, words); !ok {
			return false
		}
	default:
		return false
	}
	r.place(slot, words, &v)
	r.guessed = v.Strength == extract.Guess
	return true
}

// placeUnit reads "minutes" together with the number of the turn before.
func (r *reading) placeUnit(words syntax.Range) bool {
	if r.form.Number == "" {
		return false
	}
	start, end := r.Bytes(words)
	length, ok := r.cues.reread(entity.TypeDuration, r.form.Number+" "+r.Raw[start:end]).(time.Duration)
	if _, isNumber := r.Read(extract.Number, words); !ok || isNumber {
		return false
	}
	v := extract.Over(&r.Sentence.Sentence, extract.Duration, words.From, words.To)
	v.Normalized, v.Resolved, v.Confidence = length, true, 1
	r.place(r.form.Asked, words, &v)
	return true
}

// inUnitOf reads a number as a duration in the unit of the one that it replaces: "50 minutes", "no, 15".
func (r *reading) inUnitOf(slot *schema.Slot, words syntax.Range) (extract.Value, bool) {
	e, _ := r.held(slot)
	was, _ := e.Normalized.(time.Duration)
	v, ok := r.Read(extract.Number, words)
	n, _ := v.Normalized.(float64)
	units := []time.Duration{time.Hour, time.Minute, time.Second}
	i := slices.IndexFunc(units, func(unit time.Duration) bool { return was%unit == 0 })
	const largest = 1e6
	if !ok || was == 0 || i < 0 || n <= 0 || n > largest {
		return v, false
	}
	v.Kind, v.Normalized, r.answer.Doubtful = extract.Duration, time.Duration(n*float64(units[i])), true
	return v, true
}

// keepUnit returns a span's value with the currency or unit of the one that it
// replaces, if it is a bare number: "fifty euros", "no, sixty".
func (r *reading) keepUnit(span slots.Span) extract.Value {
	v := *span.Value
	e, _ := r.held(span.Slot)
	start, end := r.Bytes(span.Range)
	number, bare := r.Read(extract.Number, span.Range)
	if !bare || number.Start != start || number.End != end {
		return v
	}
	switch was := e.Normalized.(type) {
	case entity.Money:
		if price, ok := v.Normalized.(extract.Price); ok {
			price.Currency = was.Currency
			v.Normalized = price
		}
	case entity.Measure:
		if size, ok := v.Normalized.(extract.Size); ok {
			size.Unit = was.Unit
			v.Normalized = size
		}
	}
	return v
}
