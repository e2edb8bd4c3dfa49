package answer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// mostExamples is how many of an intent's examples are read for its cues.
const mostExamples = 60

// cues are the words by which an intent's examples tell its slots apart. All are stems.
type cues struct {
	// wording has the words of its examples outside values, and of its description and prompts.
	wording map[string]bool
	slots   []slotCues // by Slot.Index

	reader *values.Reader
}

type slotCues struct {
	// names are the words of the slot's name, before are those that lead to its
	// values ("from"), and after those that follow them ("adults").
	names, before, after []string
	// samples are its values in the examples.
	samples []string
	// clause is true if one of them is a sentence of its own: "saying [I'm late]".
	clause bool
}

func readCues(r *values.Reader, in *schema.Intent) *cues {
	c := &cues{wording: map[string]bool{}, slots: make([]slotCues, len(in.Slots)), reader: r}
	c.addWording(c.words(in.Description))
	for _, slot := range in.Slots {
		for _, word := range nameWords(slot) {
			c.slots[slot.Index].names = append(c.slots[slot.Index].names, r.Language.Stem(word))
		}
		c.addWording(c.words(slot.Prompt))
		c.addWording(nameWords(slot))
	}
	read := 0
	for _, e := range in.Examples {
		if e.Language != "" && e.Language != r.Language.Code() {
			continue
		}
		if c.addExample(in, e); read == mostExamples {
			break
		}
		read++
	}
	return c
}

// nameWords returns the words of newName or new_name.
func nameWords(slot *schema.Slot) []string { return text.Words(slot.Label()) }

func (c *cues) words(s string) (words []string) {
	for _, t := range c.reader.Schema.LanguageSet.Tokenize(nil, s, c.reader.Language) {
		if t.Kind != text.Symbol {
			words = append(words, t.Text)
		}
	}
	return words
}

func (c *cues) addWording(words []string) {
	for _, word := range words {
		c.wording[c.reader.Language.Stem(word)] = true
	}
}

// addExample notes the words around each value of an example, or of a template's sentence.
func (c *cues) addExample(in *schema.Intent, e schema.Example) {
	var names, samples []string
	between, at := [][]string{nil}, 0
	for _, edge := range e.Path {
		if edge.Slot == "" {
			between[len(names)] = append(between[len(names)], edge.Word)
		} else {
			names, samples, between = append(names, edge.Slot), append(samples, ""), append(between, nil)
		}
	}
	for _, m := range e.Marks {
		between[len(names)], at = c.words(e.Text[at:m.Start]), m.End
		names, samples, between = append(names, m.Slot), append(samples, e.Text[m.Start:m.End]), append(between, nil)
	}
	if e.Path == nil {
		between[len(names)] = c.words(e.Text[at:])
	}
	for _, words := range between {
		c.addWording(words)
	}
	l := c.reader.Language
	for i, name := range names {
		s := &c.slots[in.Slot(name).Index]
		if lead := leadOf(l, between[i]); lead != "" {
			s.before = append(s.before, lead)
		}
		if after := between[i+1]; len(after) > 0 && l.Match(after, lang.Conjunction|lang.Closing) == 0 {
			s.after = append(s.after, l.Stem(after[0]))
		}
		if samples[i] != "" {
			s.samples, s.clause = append(s.samples, samples[i]), s.clause || isClause(l, between[i], samples[i])
		}
	}
}

// leadOf returns the word that leads to a value, of those before it. It passes
// over articles, and is the same for "to" and "into".
func leadOf(l *lang.Language, before []string) string {
	for n := len(before); n > 0; n-- {
		for _, name := range []list.Name{list.Source, list.Goal} {
			if endsIn(l.List(name), before[:n]) {
				return name.String()
			}
		}
		switch last := before[n-1:]; {
		case l.Match(last, lang.Conjunction) > 0:
			return ""
		case l.Match(last, lang.Determiner) == 0 && !l.List(list.Indefinite).Has(last[0]):
			return l.Stem(last[0])
		}
	}
	return ""
}

// longestPhrase is the most words of a phrase in the lists of dialog.txt.
const longestPhrase = 8

func endsIn(phrases lang.List, words []string) bool {
	for n := 1; n <= min(len(words), longestPhrase); n++ {
		if phrases.Match(words[len(words)-n:]) == n {
			return true
		}
	}
	return false
}

func isClause(l *lang.Language, before []string, value string) bool {
	const longestName = 5 // words
	first, _ := utf8.DecodeRuneInString(value)
	words := text.Words(value)
	// "To [water the plants]" is a clause, and "to [the airport]" isn't.
	led := endsIn(l.List(list.ClauseLead), before) && l.Match(words, lang.Determiner) == 0
	hasSubject := slices.ContainsFunc(words, func(w string) bool { return l.Match([]string{w}, lang.Subject) > 0 })
	return len(strings.Fields(value)) > longestName || unicode.IsLower(first) && led || hasSubject && (unicode.IsLower(first) || !isCapitalisedThroughout(value))
}

func isCapitalisedThroughout(s string) bool {
	return !slices.ContainsFunc(strings.Fields(s), func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return unicode.IsLower(first) && len(word) > len("the")
	})
}

// isName reports whether a free-text slot takes a name, a title or a code, as
// opposed to a message, which can be any sentence.
func (c *cues) isName(slot *schema.Slot) bool {
	s := c.slots[slot.Index]
	return !s.clause && !namedAs(slot, list.LongText) && (len(s.samples) > 0 || namedAs(slot, list.ShortText))
}

func namedAs(slot *schema.Slot, name list.Name) bool {
	return slices.ContainsFunc(nameWords(slot), lang.For("en").List(name).Has)
}

// isClock reports whether a slot for dates takes the time of day, which matters
// if another takes the day.
func (c *cues) isClock(slot *schema.Slot) bool {
	samples := c.slots[slot.Index].samples
	if len(samples) == 0 {
		return namedAs(slot, list.ClockSlot)
	}
	return !slices.ContainsFunc(samples, func(words string) bool {
		date, _ := c.reread(entity.TypeDate, words).(entity.Date)
		return date.Grain != "" && !hasClock(string(date.Grain))
	})
}

func hasClock(grain string) bool {
	return slices.Contains([]entity.Grain{entity.GrainHour, entity.GrainMinute, entity.GrainSecond}, entity.Grain(grain))
}

// reread returns what some words mean as a value of a built-in type, or nil.
func (c *cues) reread(kind entity.Type, words string) any {
	e := entity.Entity{Type: kind}
	slots.Reread(c.reader, &e, &schema.Slot{Kind: string(kind)}, words, c.reader.Finder.Locale)
	return e.Normalized
}

// isOtherCurrency reports whether the examples count a slot's numbers in a currency, and not in a price's.
func (c *cues) isOtherCurrency(slot *schema.Slot, price extract.Price) bool {
	other := false
	for _, word := range c.slots[slot.Index].after {
		if own, ok := c.reread(entity.TypeMoney, "2 "+word).(entity.Money); ok && own.Currency != "" {
			if own.Currency == price.Currency {
				return false
			}
			other = price.Currency != ""
		}
	}
	return other
}

// alike reports whether a stem is among others, or is nearly one: "child" and "children".
func alike(stems []string, stem string) bool {
	const shortestRoot = 5 // bytes
	return slices.ContainsFunc(stems, func(other string) bool {
		short, long := min(other, stem), max(other, stem)
		return other == stem || len(short) >= shortestRoot && strings.HasPrefix(long, short)
	})
}
