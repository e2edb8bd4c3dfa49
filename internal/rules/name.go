package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Name is how an explanation refers to the match. Of a long template it gives
// the path that the sentence took, such as `turn on the {room} light`.
func (m *Match) Name() string {
	if !m.Rule.Long {
		return m.Rule.Name
	}
	var b strings.Builder
	b.Grow(80)
	b.WriteString("the template's path `")
	start, captures := b.Len(), m.Captures
	write := func(parts ...string) {
		if b.Len() > start && spaced(b.String(), parts[0]) {
			b.WriteByte(' ')
		}
		for _, part := range parts {
			b.WriteString(part)
		}
	}
	for i := m.Covers.From; i < m.Covers.To; i++ {
		if len(captures) > 0 && captures[0].From <= i {
			write("{", captures[0].Slot, "}")
			i, captures = captures[0].To-1, captures[1:]
		} else if m.skipped&(1<<i) == 0 {
			write(m.words[i])
		}
	}
	b.WriteByte('`')
	return b.String()
}

// spaced reports whether a space belongs between two texts. Chinese and Japanese have none.
func spaced(left, right string) bool {
	unspaced := func(r rune, _ int) bool {
		return r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
	}
	return !unspaced(utf8.DecodeLastRuneInString(left)) && !unspaced(utf8.DecodeRuneInString(right))
}
