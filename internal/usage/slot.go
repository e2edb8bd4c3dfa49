package usage

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/values"
)

// A Slot is what the examples show of one slot's values.
type Slot struct {
	// Before has the common words before them: "to", "at".
	Before []string
	// After has the nouns after them, as "card" in "my [visa] card", if the slot
	// is optional and its intent is a command.
	After []string
	// Roles are those that its values have.
	Roles Role
	// RuledOut is true if one of them is refused: "no [onions]".
	RuledOut bool
	// Opens is true if an example begins with one.
	Opens bool
	// Units has what they count, and Labels the stems of the words that name them,
	// as "track" in "track [3]", if they are numbers.
	Units  []values.Unit
	Labels []string
	// Counts is true if one of those numbers stands before the thing that it counts: "[3] bones".
	Counts bool
	// Texts is empty unless they are free text.
	Texts Texts
}

// A Role is a set of parts that the word before a value can give it.
type Role uint8

// The roles.
const (
	Plain  Role = 1 << iota // "set it at 20"
	Goal                    // "to 20"
	Change                  // "by 20"
	Source                  // "from 20"
)

var roleLists = [...]struct {
	role Role
	list list.Name
}{{Goal, list.RoleTo}, {Change, list.RoleBy}, {Source, list.RoleFrom}}

// RoleOf returns the role of the value that starts at a word, and the words that give it.
func RoleOf(s *syntax.Sentence, value int) (Role, syntax.Range) {
	const longestMarker, mostBetween = 3, 2
	// An article or an "about" may stand between.
	for end := value; end > 0 && end >= value-mostBetween && !s.BreakBefore(end); end-- {
		for from := max(0, end-longestMarker); from < end; from++ {
			for _, r := range roleLists {
				// The "off" of "take off the lid" belongs to its verb.
				if s.ListIn(r.list, from, end) == end-from && (from != s.Start+1 || !s.Lexicon.Particle(s.Words[from])) {
					return r.role, syntax.Range{From: from, To: end}
				}
			}
		}
		if !s.Is(list.Function, end-1) || s.Phrase(end-1, lang.Pronoun) > 0 {
			break
		}
	}
	return Plain, syntax.Range{}
}

// noteSlot notes the words beside a value.
func (l *learner) noteSlot(e *schema.Example, s *values.Sentence, slot *schema.Slot, words syntax.Range, names [][]string) {
	seen := &l.Slots[slot.Index]
	role, _ := RoleOf(&s.Sentence, words.From)
	seen.Roles, seen.Opens = seen.Roles|role, seen.Opens || words.From <= s.Start
	if slot.Kind == "" {
		seen.Texts.note(e, s, words, names)
		return
	}
	seen.RuledOut = seen.RuledOut || s.RulesOut(words)
	if words.From > 0 && s.Info[words.From-1].Common {
		seen.Before = withWord(seen.Before, s.Words[words.From-1])
	}
	if slot.Kind == extract.Number {
		seen.noteNumber(s, words)
	}
	if l.intent.IsCommand() && !slot.Required && words.To < len(s.Words) && !s.Info[words.To].Common {
		seen.After = withWord(seen.After, s.Words[words.To])
	}
}

func (seen *Slot) noteNumber(s *values.Sentence, words syntax.Range) {
	unit := s.UnitAt(words)
	if unit.Kind != "" && !slices.Contains(seen.Units, unit) {
		seen.Units = append(seen.Units, unit)
	}
	seen.Counts = seen.Counts || unit.Kind == "" && words.To < s.End && s.Info[words.To].Roles == 0 && !s.BreakBefore(words.To)
	for _, word := range s.Words[max(words.From-2, 0):words.From] { // "track number 3"
		seen.Labels = withWord(seen.Labels, s.Lexicon.Stem(word))
	}
}

func withWord(words []string, word string) []string {
	if slices.Contains(words, word) {
		return words
	}
	return append(words, word)
}
