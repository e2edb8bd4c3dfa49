package pattern

import (
	"time"

	"github.com/dlclark/regexp2/v2"
)

func find(re *regexp2.Regexp, s string, names []string) (spans []Span, finished bool) {
	m, err := re.FindStringMatch(s)
	if m == nil {
		return nil, err == nil
	}
	spans = []Span{span("", &m.Capture)}
	for _, name := range names {
		if g := m.GroupByName(name); g != nil && len(g.Captures) > 0 {
			spans = appendFilled(spans, span(name, &g.Capture))
		}
	}
	return spans, true
}

func findAll(re *regexp2.Regexp, s string, deadline time.Time) (spans []Span, finished bool) {
	m, err := re.FindStringMatch(s)
	for ; m != nil; m, err = re.FindNextMatch(m) {
		if time.Now().After(deadline) {
			return nil, false
		}
		spans = appendFilled(spans, span("", &m.Capture))
	}
	return spans, err == nil
}

func span(name string, c *regexp2.Capture) Span {
	start, length := c.ByteRange()
	return Span{Name: name, Start: start, End: start + length}
}

// appendFilled appends s if it holds text.
func appendFilled(spans []Span, s Span) []Span {
	if s.End > s.Start {
		return append(spans, s)
	}
	return spans
}
