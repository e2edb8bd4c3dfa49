package review

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
)

// placeholder matches what redaction leaves of a secret, such as [EMAIL].
var placeholder = regexp.MustCompile(`\[[A-Z][A-Z0-9_]+\]`)

// Label gives a group's sentences an intent, and marks its slots in them.
func (r *Review) Label(ctx context.Context, g *Group, id string) error {
	g.Intent = id
	for _, s := range g.Sentences {
		slots, err := r.slots(ctx, s, id)
		if err != nil {
			return err
		}
		s.Example = markUp(learnable(s.Text, slots))
	}
	return nil
}

// slots returns the values that a sentence has for an intent. The log's go first:
// the service knew its users' values, and may have had the LLM's help.
func (r *Review) slots(ctx context.Context, s *Sentence, id string) (slots []words, err error) {
	switch {
	case id == "" || id == intent.Unknown:
		return nil, nil
	case id == s.seen.Intent:
		return s.seen.Slots, nil
	case placeholder.MatchString(s.Text):
		return nil, nil // in "write to [EMAIL]", the "to" would be taken for the value
	}
	res, err := r.classify(ctx, s, id)
	if err != nil || res.Intent != id {
		return nil, err
	}
	for _, e := range res.Entities {
		if e.Slot != "" && e.Start >= 0 {
			slots = append(slots, words{Text: e.Value, Slot: e.Slot})
		}
	}
	return slots, nil
}

// clean drops placeholders, which are no words, and what would read as markup or
// steer a terminal.
func clean(s string) string {
	s = strings.Map(func(r rune) rune {
		if r == '[' || r == ']' || !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) {
			return ' '
		}
		return r
	}, placeholder.ReplaceAllString(s, " "))
	return strings.Join(strings.Fields(s), " ")
}

// learnable returns a logged sentence as it may be learned, and where its values are.
func learnable(logged string, slots []words) (plain string, marks []template.Mark) {
	plain = clean(logged)
	tokens := text.Tokenize(nil, plain)
	for _, slot := range slots {
		value := clean(slot.Text)
		if value == "" || !template.ValidSlotName(slot.Slot) {
			continue
		}
		// The "2" of "room 12 for 2" is a whole token, and one that no other slot has.
		for _, first := range tokens {
			m := template.Mark{Slot: slot.Slot, Start: first.Start, End: first.Start + len(value)}
			whole := strings.HasPrefix(plain[m.Start:], value) && slices.ContainsFunc(tokens, func(t text.Token) bool { return t.End == m.End })
			if whole && !slices.ContainsFunc(marks, func(other template.Mark) bool { return other.Start < m.End && m.Start < other.End }) {
				marks = append(marks, m)
				break
			}
		}
	}
	slices.SortFunc(marks, func(a, b template.Mark) int { return cmp.Compare(a.Start, b.Start) })
	return plain, marks
}

func markUp(plain string, marks []template.Mark) string {
	for _, m := range slices.Backward(marks) {
		plain = plain[:m.Start] + "[" + plain[m.Start:m.End] + "](" + m.Slot + ")" + plain[m.End:]
	}
	return plain
}
