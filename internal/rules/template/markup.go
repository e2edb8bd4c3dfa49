package template

import "strings"

// A Mark is where a slot's value stands in an example's plain text, in bytes.
type Mark struct {
	Slot       string
	Start, End int
	// Type is set only in a template's sentence, for {type:slot}.
	Type string
}

// ParseExample removes the [value](slot) markup from s. Anything that only
// resembles markup stays as text, so it cannot fail.
func ParseExample(s string) (plain string, marks []Mark) {
	if !strings.Contains(s, "](") {
		return s, nil
	}
	var b strings.Builder
	copied, open := 0, -1
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '[':
			open = i
		case ']':
			if slot := label(s[i+1:]); slot != "" && open >= 0 && strings.TrimSpace(s[open+1:i]) != "" {
				b.WriteString(s[copied:open])
				marks = append(marks, Mark{Slot: slot, Start: b.Len(), End: b.Len() + i - open - 1})
				b.WriteString(s[open+1 : i])
				i += len(slot) + 2
				copied = i + 1
			}
			open = -1
		}
	}
	b.WriteString(s[copied:])
	return b.String(), marks
}

// label returns the slot's name if s starts with "(slot)".
func label(s string) string {
	if !strings.HasPrefix(s, "(") {
		return ""
	}
	end := 1 + strings.IndexAny(s[1:], "()")
	if end == 0 || s[end] != ')' || !ValidSlotName(s[1:end]) {
		return ""
	}
	return s[1:end]
}
