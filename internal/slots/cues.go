package slots

import (
	"iter"
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/usage"
)

// A tagger that has seen five values of a free-text slot goes by their words. The
// words around them say more: in "remind me to [water the ferns] at 6", the text
// starts after its cue, "to", and runs up to what the request can explain.

// A textFinder places the free text of one intent.
type textFinder struct {
	*placing
	// names has those of each word: its stem, its families, and the kinds of the values that end with it.
	names [][]string
}

// byCues gives each empty free-text slot the words after one of its cues.
func (p *placing) byCues() {
	if !slices.ContainsFunc(p.intent.Slots, p.needsCue) || p.inGlyphs() {
		return
	}
	f := textFinder{placing: p, names: p.packs.Thesaurus(p.Lexicon).Names(usage.Stems(nil, &p.Sentence.Sentence, func(int) bool { return false }))}
	for i := range p.Found {
		if v := &p.Found[i]; f.isTyped(v) {
			f.names[v.To-1] = append(f.names[v.To-1], usage.AfterValue(v.Kind))
		}
	}
	for i := p.Start; i < len(p.Words); i++ {
		for _, slot := range p.intent.Slots {
			if !p.needsCue(slot) {
				continue
			}
			if words := f.textAt(slot, i); words.Len() > 0 && p.add(Span{Slot: slot, Range: words, Tagged: cuedConfidence}) {
				i = words.To - 1
				break
			}
		}
	}
}

// cuedConfidence is that of text which stands after its cue.
const cuedConfidence = 0.85

func (p *placing) needsCue(slot *schema.Slot) bool {
	texts := &p.usage.Slots[slot.Index].Texts
	isLittleKnown := slot.Kind == "" && len(texts.Places) > 0 && !texts.WellKnown()
	return isLittleKnown && !p.spans.Fill(slot) && !p.trustsTagger()
}

// trustsTagger reports whether the examples mark so many texts, in all slots together,
// that cues would do worse: one rare slot's "for" would take the words of all the others.
// A command's text is left to its cues for longer, as wrong edges cost more there.
func (p *placing) trustsTagger() bool {
	const enough, enoughForCommand = 8, 24
	marked := 0
	for _, slot := range p.intent.Slots {
		marked += p.usage.Slots[slot.Index].Texts.Marked()
	}
	return marked >= enoughForCommand || marked >= enough && !p.intent.IsCommand()
}

// isTyped reports whether a value could fill one of the intent's typed slots.
func (f *textFinder) isTyped(v *extract.Value) bool {
	return v.Strength == extract.Clear && v.Kind != "" && f.intent.Takes(v.Kind)
}

// cued yields the places of a slot whose cue stands right before word i.
func (f *textFinder) cued(slot *schema.Slot, i int) iter.Seq[usage.Place] {
	return func(yield func(usage.Place) bool) {
		var before []string
		switch {
		case i > 0 && f.AfterColon(i) && !f.Token(i).Glued:
			before = []string{usage.AfterColon}
		case i == f.Start && (f.ListAt(list.Verb, i) == 0 || f.usage.Slots[slot.Index].Texts.AreSentences()):
			before = []string{usage.AtStart}
		case f.BreakBefore(i) && !f.usage.Slots[slot.Index].Texts.AreMessages():
		case i > f.Start && !f.Joined(i):
			before = f.names[i-1]
		}
		for _, place := range f.usage.Slots[slot.Index].Texts.Places {
			if slices.ContainsFunc(place.Cue, func(name string) bool { return slices.Contains(before, name) }) && !yield(place) {
				return
			}
		}
	}
}

func (f *textFinder) isCued(slot *schema.Slot, i int) bool {
	for place := range f.cued(slot, i) {
		if place.Next == "" {
			return true
		}
	}
	return false
}

// textAt returns a slot's words if they start at word i or after the articles there.
func (f *textFinder) textAt(slot *schema.Slot, i int) syntax.Range {
	texts := &f.usage.Slots[slot.Index].Texts
	for place := range f.cued(slot, i) {
		words := syntax.Range{From: f.textStart(slot, i)}
		if words.From >= len(f.Words) || f.spans.Overlap(syntax.Range{From: words.From, To: words.From + 1}) || place.Next == "" && f.cuedAgain(slot, i) {
			continue
		}
		words.To = f.textEnd(slot, words.From, place.Next)
		endsAtNext := words.To < len(f.Words) && slices.Contains(f.names[words.To], place.Next)
		open := place.Next == "" && (place.Cue[0] != usage.AtStart || !f.isOwn(words.From))
		if words.Len() > 0 && (endsAtNext || open) && texts.Resemble(f.Words[words.From:words.To]) && !f.namesNothing(words, texts) {
			return words
		}
	}
	return syntax.Range{}
}

// textStart passes over the "that" before a message, the articles before a name, and
// the "me some" of "play me some jazz".
func (f *textFinder) textStart(slot *schema.Slot, i int) int {
	texts := &f.usage.Slots[slot.Index].Texts
	for i+1 < len(f.Words) && !f.Info[i].Quoted && !f.Capitalised(i) && !f.AfterColon(i) {
		n := max(f.ListAt(list.Quoting, i), f.ListAt(list.TitleCue, i))
		if !texts.AreMessages() && (f.Lexicon.Particle(f.Words[i]) && len(f.names[i]) > 1 || f.Copula(i) > 0 && !texts.AreSentences()) {
			n = 1
		}
		if i += n; n == 0 || texts.AreMessages() {
			break
		}
	}
	for !texts.AreSentences() && i < len(f.Words) && !f.Capitalised(i) && !f.Info[i].Quoted {
		ownArticle := texts.Articles && f.Capitalised(i+1) // "the Beatles"
		isArticle := f.ListAt(list.Article, i) > 0 && !ownArticle
		labelsName := f.isOwn(i) && i+1 < len(f.Words) && (f.Capitalised(i+1) || f.Info[i+1].Quoted) // "the song Jolene"
		// "Spiel mal Yesterday", "spiel nicht Yesterday"
		beforeName := f.Phrase(i, lang.Filler|lang.Negator) == 1 && i+1 < len(f.Words) && f.HasCapital(i+1) && !f.HasCapital(i)
		if !isArticle && f.ListAt(list.Vague, i) != 1 && !labelsName && !beforeName {
			break
		}
		i++
	}
	return i
}

// cuedAgain reports whether the intent's own words lead from word i to another cue
// of the slot: "book [a meeting called] retro", "tell Sam [that] it rains".
func (f *textFinder) cuedAgain(slot *schema.Slot, i int) bool {
	const farthestCue = 24 // words, which keeps the work on a long text linear
	sentences := f.usage.Slots[slot.Index].Texts.AreSentences()
	for k := i; k+1 < min(len(f.Words), i+farthestCue) && !f.Info[k].Quoted; k++ {
		if n := f.typedAt(k); n > 0 {
			k += n - 1
			continue
		}
		introduces := f.ListAt(list.Quoting, k) > 0 || f.ListAt(list.TitleCue, k) > 0 || f.AfterColon(k+1)
		isNoun := k > i && f.ListAt(list.Article, k-1) > 0 && f.isOwn(k)
		switch {
		case k == i && f.isCued(slot, k+1) && (f.isOwn(k) || !f.Info[k].Common) && f.ListAt(list.Verb, k) == 0: // "let Sam [know] it rains"
			return true
		case k == i && f.isCued(slot, k+1) && f.ListAt(list.RoleTo, k) > 0 && f.ListAt(list.Article, k-2) > 0: // "set the label [to] fragile"
			return true
		case f.isCued(slot, k+1) && (introduces || k > i && (f.Info[k].Common || isNoun)):
			return !sentences || introduces || !f.Info[k].Common || f.typedAt(i) > 0 || f.ListAt(list.Verb, i) == 0
		case f.ListAt(list.Function, k) == 0 && !f.isOwn(k):
			return false
		}
	}
	return false
}

// typedAt returns the length of the longest typed value that starts at word i, or 0.
func (f *textFinder) typedAt(i int) int {
	for _, v := range f.At(i) {
		if f.isTyped(&v) {
			return v.To - i
		}
	}
	return 0
}

// textEnd returns where a slot's text that starts at a word ends. next is the stem that the place has after it.
func (f *textFinder) textEnd(slot *schema.Slot, from int, next string) int {
	texts := &f.usage.Slots[slot.Index].Texts
	known, _ := texts.Known.Longest(f.Words[from:])
	if f.Info[from].Quoted && !f.Info[f.Start].Quoted {
		return f.QuoteEnd(from)
	}
	for i := from; i < len(f.Words); i++ {
		switch {
		case i < from+known && known > 1, f.Joined(i) && i > from:
		case i >= f.End && f.Info[i].Filler == lang.Closing, f.spans.Overlap(syntax.Range{From: i, To: i + 1}):
			return i
		case i == from && (f.valueFollows(from, i) && f.typedAt(i) > 0 || f.Phrase(i, lang.Conjunction) > 0 && !f.Capitalised(i)):
			return i
		case texts.AreMessages():
		case f.valueFollows(from, i), i > from && f.anotherTextFollows(slot, i):
			return i
		case next != "" && slices.Contains(f.names[i], next) && !f.Capitalised(i):
			return i
		case i == from:
			if !texts.AreSentences() && !f.Capitalised(i) && f.isLink(i) {
				return i
			}
		case f.BreakBefore(i):
			goesOn := texts.Digits && slices.ContainsFunc(f.Words[i:min(i+2, len(f.Words))], usage.IsDigits) // "4 Elm Road, flat 2"
			if !slot.Repeats && !goesOn {
				return i
			}
		case f.restIsExplained(i), !texts.AreSentences() && f.endsName(i):
			return i
		}
	}
	return len(f.Words)
}

// valueFollows reports whether a typed slot's value starts at word i, or after a
// preposition there. One stays in the text that is a part of a name, or that the
// slot doesn't need: the "Friday" of "Friday drinks on May 3".
func (f *textFinder) valueFollows(textFrom, i int) bool {
	const mostLeading = 2
	for at := i; at < len(f.Words) && at <= i+mostLeading; at++ {
		if n := f.typedAt(at); n > 0 {
			v := f.At(at)[slices.IndexFunc(f.At(at), func(v extract.Value) bool { return f.isTyped(&v) })]
			inName := f.Capitalised(at) && (at == i && at > textFrom && f.HasCapital(at-1) || at+n < len(f.Words) && f.Capitalised(at+n) && f.typedAt(at+n) == 0)
			return !inName && (at > i || !f.hasRival(&v))
		}
		if f.ListAt(list.Function, at) == 0 || f.Capitalised(at) {
			break
		}
	}
	return false
}

// hasRival reports whether the sentence has more values of v's kind than slots for them.
func (f *textFinder) hasRival(v *extract.Value) bool {
	room := 0
	for _, slot := range f.intent.Slots {
		if slot.Kind == v.Kind {
			if room++; slot.Repeats {
				return false
			}
		}
	}
	for end, i := 0, 0; i < len(f.Found); i++ {
		if o := &f.Found[i]; o.Kind == v.Kind && o.From >= end && f.isTyped(o) {
			end, room = o.To, room-1
		}
	}
	return room < 0
}

// anotherTextFollows reports whether word i is the last cue of another empty free-text slot.
func (f *textFinder) anotherTextFollows(slot *schema.Slot, i int) bool {
	return slices.ContainsFunc(f.intent.Slots, func(other *schema.Slot) bool {
		cues := func(k int) bool { return k+1 < f.End && f.isCued(other, k+1) && f.ListAt(list.Vague, k+1) < f.End-k-1 }
		if other == slot || !f.needsCue(other) || f.Capitalised(i) || !cues(i) {
			return false
		}
		for k := i + 1; k < f.End; k++ {
			if f.Words[k] == f.Words[i] && cues(k) {
				return false
			}
		}
		return true
	})
}

// restIsExplained reports whether the words from a preposition on are all the intent's own: "[milk] to my list".
func (f *textFinder) restIsExplained(i int) bool {
	own := false
	for k := i; k < f.End && (k > i || f.isLink(i)); k++ {
		if n := f.typedAt(k); n > 0 {
			k += n - 1
		} else if !f.Capitalised(k) && f.usage.Names[f.names[k][0]] && f.ListAt(list.Function, k) == 0 {
			own = true
		} else if f.ListAt(list.Function, k) == 0 && !f.Lexicon.Particle(f.Words[k]) {
			return false
		}
	}
	return own
}

// isLink reports whether a word is one such as "to" or "off", which begins another part of a request.
func (f *textFinder) isLink(i int) bool {
	return f.ListAt(list.Preposition, i) > 0 || f.Lexicon.Particle(f.Words[i])
}

// endsName reports whether a name can't go on with word i. One with capitals may
// have any small words between those: "Rolling in the Deep".
func (f *textFinder) endsName(i int) bool {
	if f.Capitalised(i) || !f.isLink(i) && f.ListAt(list.Finite, i) == 0 || f.ListAt(list.NameLink, i) > 0 {
		return false
	}
	const mostSmallWords = 2
	for k := i + 1; f.Capitalised(i-1) && k < len(f.Words) && k <= i+mostSmallWords && f.Info[k-1].Common; k++ {
		if f.Capitalised(k) && f.typedAt(k) == 0 {
			return false
		}
	}
	return true
}
