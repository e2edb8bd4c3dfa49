package answer

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/values"
)

// A claim is why a value belongs to a slot. A later one beats an earlier one.
type claim uint8

const (
	noClaim    claim = iota
	byType           // the slot takes such values: "the hall" replaces a room
	byVacancy        // the slot has no value yet
	byQuestion       // the slot was asked for
	byOverrule       // "no, 3" changes what was said last
	byLead           // "to Basel"
	byName           // "3 adults", "the destination is Basel"
	byDenial         // "not 17, 18"
)

// placeValues gives each typed value of the sentence to the slot with the best claim.
func (r *reading) placeValues() {
	r.placeZero()
	found := r.dropRefused(r.typedValues())
	for i := range found {
		v := &found[i]
		if r.placeDayAndTime(v) || r.joinDayAndTime(v) {
			continue
		}
		// A value that no slot takes in one reading may have another: "5" as a line or a number.
		best, strongest := r.slotFor(v)
		value := v
		for k := range r.At(v.From) {
			if other := &r.At(v.From)[k]; other.To == v.To {
				if slot, c := r.slotFor(other); c > strongest {
					best, value, strongest = slot, other, c
				}
			}
		}
		if best != nil {
			r.take(best, value, strongest)
		}
	}
}

// typedValues returns the longest values that some slot takes and that don't overlap.
func (r *reading) typedValues() (found []extract.Value) {
	end := 0
	for _, v := range r.Found {
		words := values.Words(&v)
		if v.From < end || !r.form.Intent.Takes(v.Kind) || !r.isFree(words) || r.isPadding(words) {
			continue
		}
		if count := r.countIn(&v); count != nil {
			found, end = append(found, *count), count.To
			found, end = r.appendDateIn(found, syntax.Range{From: count.To + 1, To: v.To}, end)
		} else if v.Strength == extract.Clear || r.isAlone(words) || r.isPlainNumber(&v) {
			found, end = append(found, v), v.To
		}
	}
	return found
}

// isPlainNumber reports whether a value that is weak by itself, as a line or a price, is the number that was asked for.
func (r *reading) isPlainNumber(v *extract.Value) bool {
	_, isNumber := r.Read(extract.Number, values.Words(v))
	expected := r.form.Asked == nil || r.form.Asked.Kind == v.Kind || values.IsNumber(v.Kind)
	return isNumber && expected && r.Info[v.From].Roles == 0
}

// isPadding reports whether a value's words are something else here: "one" is a
// pronoun in "the hall one", and "nice" a city only in "to Nice".
func (r *reading) isPadding(words syntax.Range) bool {
	n := r.padding(words.From)
	return n > words.Len() || n == words.Len() && !r.isAlone(words) && !r.isCounted(words) && !r.isCapitalised(words.From)
}

// countIn returns the number that a date starts with, if a slot counts what follows it: "4 nights from Monday".
func (r *reading) countIn(date *extract.Value) *extract.Value {
	for i, v := range r.At(date.From) {
		counts := func(slot *schema.Slot) bool { return slot.Kind == extract.Number && r.isNamedAfter(slot, v.To) }
		if date.Kind == extract.Date && v.Kind == extract.Number && v.To < date.To && slices.ContainsFunc(r.form.Intent.Slots, counts) {
			return &r.At(date.From)[i]
		}
	}
	return nil
}

// appendDateIn appends the longest date that ends some words, if there is one.
func (r *reading) appendDateIn(found []extract.Value, words syntax.Range, end int) ([]extract.Value, int) {
	for ; words.From < words.To; words.From++ {
		if v, ok := r.Read(extract.Date, words); ok && !values.HasBound(&v) {
			return append(found, v), v.To
		}
	}
	return found, end
}

// isAlone reports whether nothing but padding, and no other value, stands beside some words.
func (r *reading) isAlone(words syntax.Range) bool {
	for at := 0; at < len(r.Words); {
		n := r.padding(at)
		switch {
		case words.Contains(at) || r.used[at]:
			n = 1
		case n == 0 || at < words.From && at+n > words.To:
			return false
		case at < words.From:
			n = min(n, words.From-at)
		}
		at += n
	}
	return true
}

// isCounted reports whether a number is followed by what it counts: "one adult".
func (r *reading) isCounted(words syntax.Range) bool {
	return words.To < len(r.Words) && !r.BreakBefore(words.To) && !r.Info[words.To].Common && r.padding(words.To) == 0
}

// isDenied reports whether a value is named only to be refused. A "no" that opens
// the sentence is a correction with its comma unheard.
func isDenied(s *syntax.Sentence, words syntax.Range) bool {
	if s.RulesOut(words) {
		return s.PhraseBefore(words.From, lang.Interjection) == 0
	}
	at := words.From
	if !s.BreakBefore(at) {
		at -= s.PhraseBefore(at, lang.Determiner)
	}
	// "Instead of the hall" and "not my visa", but not "no the hall" or "but my visa".
	instead := s.PhraseBefore(at, lang.Negator) > 0 && s.PhraseBefore(at, lang.Connector) > 0
	return !s.BreakBefore(at) && (instead || s.PhraseBefore(at, lang.Denial) > 0 && s.PhraseBefore(at, lang.Interjection|lang.Connector) == 0)
}

// dropRefused returns the values that are meant: not those that the sentence
// denies ("not 17"), nor those that it corrects ("attic, no wait, porch").
func (r *reading) dropRefused(found []extract.Value) (meant []extract.Value) {
	for i, v := range found {
		words := values.Words(&v)
		marker, _, corrected := r.Correction(v.To)
		corrected = corrected && r.isFree(marker) && slices.ContainsFunc(found[i+1:], func(next extract.Value) bool { return next.Kind == v.Kind && next.From >= marker.To })
		// In "not 17 but 18", "but" denies nothing.
		afterDenial := len(r.denied) > 0 && r.PhraseBefore(v.From, lang.Connector) > 0
		switch {
		case isDenied(&r.Sentence.Sentence, words) && !afterDenial:
			r.deny(words, r.holderOf(v))
		case corrected:
			r.use(words)
		default:
			meant = append(meant, v)
		}
	}
	return meant
}

// deny accounts for a refused value with the words that refuse it. slot has that value, or is nil.
func (r *reading) deny(words syntax.Range, slot *schema.Slot) {
	for words.From > 0 && !r.BreakBefore(words.From) && !r.used[words.From-1] {
		n := r.PhraseBefore(words.From, lang.Denial|lang.Negator|lang.Determiner|lang.AnswerLead)
		if n == 0 {
			break
		}
		words.From -= n
	}
	words.To += r.Phrase(words.To, lang.FinalDenial)
	if r.use(words); slot != nil {
		r.denied = append(r.denied, slot)
	}
}

// holderOf returns the slot that has a value already, or nil.
func (r *reading) holderOf(v extract.Value) *schema.Slot {
	for _, e := range slices.Backward(r.form.Values) {
		slot := r.form.Intent.Slot(e.Slot)
		if slot == nil || slot.Kind != v.Kind {
			continue
		}
		said := slots.Replacing(r.Sentence, r.form.Intent, slot, v, e.Normalized).Normalized
		is, isDate := said.(entity.Date)
		if was, _ := e.Normalized.(entity.Date); isDate && is.Start.Equal(was.Start) || reflect.DeepEqual(said, e.Normalized) {
			return slot
		}
	}
	return nil
}

// slotFor returns the slot with the best claim to a value.
func (r *reading) slotFor(v *extract.Value) (best *schema.Slot, strongest claim) {
	var latest int
	for _, slot := range r.form.Intent.Slots {
		if slot.Kind != v.Kind || !r.suitsDate(slot, v) {
			continue
		}
		c := r.claim(slot, v)
		_, at := r.held(slot)
		// Of equals the asked one goes first, then an open one, and then the one that was said last.
		switch {
		case slot == r.form.Asked && !r.spans.Fill(slot) && c != byOverrule:
			at = len(r.form.Values) + 1
		case r.isOpen(slot) && !r.corrects && r.form.Asked != nil:
			at = len(r.form.Values)
		}
		if c > strongest || c == strongest && c != noClaim && at > latest {
			best, strongest, latest = slot, c, at
		}
	}
	return best, strongest
}

func (r *reading) claim(slot *schema.Slot, v *extract.Value) claim {
	words, asked := values.Words(v), r.form.Asked
	_, at := r.held(slot)
	switch named, led := r.isNamed(slot, words), r.isLed(slot, words); {
	case r.spans.Fill(slot) && slot.Repeats && r.extendsList(slot, words):
		return byLead
	case r.spans.Fill(slot) && r.extendsList(slot, words):
		return byType
	case r.spans.Fill(slot):
		return noClaim
	case slices.Contains(r.denied, slot):
		return byDenial
	case named:
		return byName
	case values.IsNumber(v.Kind) && r.isInOtherQuantity(words):
		return noClaim
	case led && (at < 0 || asked == nil || r.corrects || slot == asked || asked.Kind == slot.Kind && !values.IsNumber(slot.Kind)):
		return byLead
	case at >= 0 && (r.overrules || asked == nil || r.corrects && asked.Kind != slot.Kind):
		return byOverrule
	case slot == asked:
		return byQuestion
	case values.IsNumber(v.Kind) && asked != nil && r.isAlone(words) && r.readsAs(asked, words):
		return noClaim // "7" to "When?"
	case r.isOpen(slot) && (slot.Required || !values.IsNumber(v.Kind) || asked == nil || !r.isAlone(words)):
		return byVacancy
	case !values.IsNumber(v.Kind) && (asked == nil || asked.Kind != ""):
		return byType
	}
	return noClaim
}

func (r *reading) extendsList(slot *schema.Slot, words syntax.Range) bool {
	last := r.spans[len(r.spans)-1]
	for words.From > last.To && r.Phrase(words.From-1, lang.Determiner) == 1 && !r.JoinedBy(lang.Conjunction, last.Range, words) {
		words.From--
	}
	return last.Slot == slot && (slots.Listed(&r.Sentence.Sentence, last.Range, words) || words.From == last.To+1 && r.Info[last.To].Common)
}

// readsAs reports whether some words can be a value of a slot's built-in kind, if need be with a unit.
func (r *reading) readsAs(slot *schema.Slot, words syntax.Range) bool {
	_, ok := r.Read(slot.Kind, words)
	return ok || slot.Kind == extract.Duration
}

// isInOtherQuantity reports whether a number is part of a time: "give me 2 seconds", "at 5pm".
func (r *reading) isInOtherQuantity(words syntax.Range) bool {
	return slices.ContainsFunc(r.quantities(), func(v extract.Value) bool {
		timed := v.Kind == extract.Duration || v.Kind == extract.Date
		return timed && v.Strength == extract.Clear && v.From <= words.From && v.To > words.To && !r.cues.wording[r.Stem(words.To)]
	})
}

// isNamed reports whether a slot's own noun stands beside a value.
func (r *reading) isNamed(slot *schema.Slot, words syntax.Range) bool {
	return r.isNamedAfter(slot, words.To) || r.nameBefore(slot, words.From) >= 0
}

func (r *reading) isNamedAfter(slot *schema.Slot, at int) bool {
	c := r.cues.slots[slot.Index]
	return at < len(r.Words) && !r.BreakBefore(at) && r.isNoun(at) && (alike(c.names, r.Stem(at)) || alike(c.after, r.Stem(at)))
}

// isNoun reports whether a word after a value can say what the value is. In
// Korean and Japanese that is a particle's job.
func (r *reading) isNoun(at int) bool { return !r.Info[at].Common || r.Token(at).Glued }

// nameBefore returns where a slot's name stands before a value, as in "the code is …", or -1.
func (r *reading) nameBefore(slot *schema.Slot, from int) int {
	const farthest = 4 // words
	for at := from - 1; at >= max(from-farthest, 0) && !r.used[at] && !r.BreakBefore(at+1); at-- {
		if !r.Info[at].Common && alike(r.cues.slots[slot.Index].names, r.Stem(at)) {
			return at
		}
		if !r.Info[at].Common && r.padding(at) == 0 {
			break
		}
	}
	return -1
}

// isLed reports whether a value follows a word that leads to a slot's values in the examples.
func (r *reading) isLed(slot *schema.Slot, words syntax.Range) bool {
	from := words.From
	for from > 0 && !r.used[from-1] && !r.BreakBefore(from) {
		from--
	}
	lead := leadOf(r.Lexicon, r.Words[from:words.From])
	// "Change it to 3" doesn't say which.
	if lead == "" || endsIn(r.Lexicon.List(list.Replacement), r.Words[from:words.From]) {
		return false
	}
	return slices.Contains(r.cues.slots[slot.Index].before, lead) || lead == leadOf(lang.For("en"), nameWords(slot))
}

// take places a value, and accounts for the words that say what it is.
func (r *reading) take(slot *schema.Slot, v *extract.Value, why claim) {
	words := values.Words(v)
	rivals := 0
	for _, other := range r.form.Intent.Slots {
		if _, at := r.held(other); other != slot && other.Kind == slot.Kind && (at >= 0 || why != byOverrule) {
			rivals++
		}
	}
	if at := r.nameBefore(slot, words.From); at >= 0 {
		r.use(syntax.Range{From: at, To: words.From})
	}
	// "A cola" or "three colas" after "two large pizzas" are neither two nor large.
	counted := len(r.spans) > 0 && r.spans[len(r.spans)-1].Slot.Kind == extract.Number
	r.answer.NewItem = r.answer.NewItem || slot.IsCustom() && (counted || words.From > 0 && r.listed(words.From-1, list.Indefinite) > 0)
	// Which of two values "no, Turin" replaces is a guess.
	r.answer.Doubtful = r.answer.Doubtful || why == byOverrule && rivals > 0
	r.cued[words.From] = why >= byLead
	r.place(slot, words, v)
	if r.isSlotName(slot, words.To) {
		r.used[words.To] = true
	} else if values.IsNumber(slot.Kind) {
		r.takeUnit(slot, words, why == byName || rivals == 0 && r.form.Asked != nil)
	}
}

// isSlotName reports whether a word is the slot's name, as in "high priority".
func (r *reading) isSlotName(slot *schema.Slot, at int) bool {
	return slot.IsCustom() && at < len(r.Words) && !r.BreakBefore(at) && !r.Info[at].Common && alike(r.cues.slots[slot.Index].names, r.Stem(at))
}

// takeUnit accounts for what a number counts. sure is true if a strange noun can't mean another slot.
func (r *reading) takeUnit(slot *schema.Slot, number syntax.Range, sure bool) {
	for _, v := range r.quantities() {
		if price, ok := v.Normalized.(extract.Price); ok && values.Words(&v).Overlaps(number) && !r.namesValue(number.To) {
			if r.use(values.Words(&v)); r.cues.isOtherCurrency(slot, price) {
				r.unexplained(values.Words(&v), frame.ReasonValue)
			}
			return
		}
	}
	if r.isCounted(number) && !r.namesValue(number.To) {
		r.answer.Doubtful = r.answer.Doubtful || !sure && !r.cues.wording[r.Stem(number.To)]
		r.used[number.To] = true
	}
}

// namesValue reports whether a value that some slot takes starts at a word.
func (r *reading) namesValue(at int) bool {
	return slices.ContainsFunc(r.At(at), func(v extract.Value) bool { return r.form.Intent.Takes(v.Kind) })
}

// placeZero reads "none" and "no children" as 0.
func (r *reading) placeZero() {
	for at := range r.Words {
		for _, slot := range r.form.Intent.Slots {
			words, without := syntax.Range{From: at, To: at + r.listed(at, list.Zero)}, syntax.Range{From: at, To: at + r.listed(at, list.Without)}
			if named := without.Len() > 0 && r.isCounted(without) && r.isNamed(slot, without); named {
				words = without
			} else if slot != r.form.Asked || words.Len() == 0 || !r.isAlone(words) {
				continue
			}
			if slot.Kind == extract.Number && r.isFree(words) {
				v := extract.Over(&r.Sentence.Sentence, extract.Number, words.From, words.To)
				v.Normalized, v.Resolved, v.Confidence = 0.0, true, cmp.Or(v.Confidence, 1)
				r.take(slot, &v, byName)
			}
		}
	}
}
