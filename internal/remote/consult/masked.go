package consult

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/internal/syntax"
)

// Masked is a redacted text that knows the way back to the original.
type Masked struct {
	Text     string
	original string
	// offsets has the original's offset for each of Text's, and -1 within a placeholder.
	offsets []int
}

// Mask hides spans in the first limit bytes of s, and drops the rest. The spans
// may overlap and be in any order.
func Mask(s string, spans []redact.Span, limit int) Masked {
	if len(s) > limit {
		for limit > 0 && !utf8.RuneStart(s[limit]) {
			limit--
		}
	}
	limit = min(limit, len(s))
	m := Masked{original: s}
	var b strings.Builder
	at := 0
	copyTo := func(end int) {
		for ; at < end; at++ {
			b.WriteByte(s[at])
			m.offsets = append(m.offsets, at)
		}
	}
	spans = slices.Clone(spans)
	slices.SortStableFunc(spans, func(x, y redact.Span) int { return cmp.Or(x.Start-y.Start, y.End-x.End) })
	for _, span := range spans {
		if span.Start >= at && span.Start < min(span.End, limit) {
			copyTo(span.Start)
			placeholder := "[" + string(cmp.Or(span.Kind, redact.Custom)) + "]"
			b.WriteString(placeholder)
			m.offsets = append(append(m.offsets, at), slices.Repeat([]int{-1}, len(placeholder)-1)...)
		} else if span.Start >= at {
			continue
		}
		at = max(at, min(span.End, len(s)))
	}
	copyTo(limit)
	m.Text, m.offsets = b.String(), append(m.offsets, at)
	return m
}

// Find returns the ranges of the original at which Text has some words, in any
// case. It returns none if they could stand for different things, as "[EMAIL]"
// does in a text with two addresses.
func (m Masked) Find(words string) (found []syntax.Range) {
	words = strings.TrimSpace(words)
	for i := 0; words != "" && i+len(words) <= len(m.Text); i++ {
		r := syntax.Range{From: m.offsets[i], To: m.offsets[i+len(words)]}
		if r.From < 0 || r.To < 0 || !strings.EqualFold(m.Text[i:i+len(words)], words) {
			continue
		}
		if len(found) > 0 && !strings.EqualFold(m.original[r.From:r.To], m.original[found[0].From:found[0].To]) {
			return nil
		}
		found = append(found, r)
	}
	return found
}

// Part returns the Masked of a range of the original. A placeholder that the range cuts stays whole.
func (m Masked) Part(start, end int) Masked {
	from, to := 0, len(m.Text)
	for i, at := range m.offsets {
		if at >= 0 && at <= start {
			from = i
		}
		if at >= end {
			to = i
			break
		}
	}
	from = min(from, to)
	return Masked{Text: m.Text[from:to], original: m.original, offsets: m.offsets[from : to+1]}
}
