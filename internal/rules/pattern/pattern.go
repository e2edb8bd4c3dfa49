// Package pattern runs a pack's regular expressions, which have JavaScript's
// syntax and so can take exponential time.
package pattern

import (
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// Timeout is how long one search may take. The engine's clock ticks every
// 100 ms, so a pattern that runs away costs up to that much more.
const Timeout = 250 * time.Millisecond

const maxLength = 16 << 10

// A Pattern is safe for concurrent use. Once it has run away it matches nothing.
type Pattern struct {
	re      *regexp2.Regexp
	source  string
	names   []string
	numbers []int
	retired atomic.Bool
}

// A Span is a byte range. Name is that of its group, or "" for a whole match.
type Span struct {
	Name       string
	Start, End int
}

// Compile reads expr. Python's (?P<name>…) is accepted beside (?<name>…).
func Compile(expr string, caseSensitive bool) (*Pattern, error) {
	if len(expr) > maxLength {
		return nil, fmt.Errorf("the regex has %d bytes, and the limit is %d: list the values in an entity instead", len(expr), maxLength)
	}
	options := regexp2.ECMAScript
	if !caseSensitive {
		options |= regexp2.IgnoreCase
	}
	// Without Unicode, \p{L} compiles and never matches. With it, JavaScript
	// refuses harmless escapes such as \-.
	if strings.Contains(expr, `\p{`) || strings.Contains(expr, `\P{`) || strings.Contains(expr, `\u{`) {
		options |= regexp2.Unicode
	}
	re, err := regexp2.Compile(strings.ReplaceAll(expr, "(?P<", "(?<"), options)
	if err != nil {
		return nil, err
	}
	re.MatchTimeout = Timeout
	p := &Pattern{re: re, source: expr}
	for _, name := range re.GetGroupNames() {
		if name != "" && (name[0] < '0' || name[0] > '9') {
			p.names = append(p.names, name)
			p.numbers = append(p.numbers, re.GroupNumberFromName(name))
		}
	}
	return p, nil
}

// notLetters is what has capitals in a regex and matches no capital in particular.
var notLetters = regexp.MustCompile(`\\[SWDB]|\(\?P?<\w+>`)

// CompileForLower is Compile without regard to case, for text that is already in
// lower case. Ignoring case makes a class such as \S take milliseconds to
// compile, so that is left out where it would change nothing.
func CompileForLower(expr string) (*Pattern, error) {
	rest := notLetters.ReplaceAllString(expr, "")
	return Compile(expr, rest == strings.ToLower(rest) && !strings.Contains(expr, `\\`) && !strings.Contains(expr, `\x`) && !strings.Contains(expr, `\u`))
}

// String returns the expression as it was written.
func (p *Pattern) String() string { return p.source }

// Names returns the names of the named groups.
func (p *Pattern) Names() []string { return p.names }

// Find returns the first match in s and then its named groups that hold text,
// or nil. It returns an error the one time that the pattern runs away.
func (p *Pattern) Find(s string) ([]Span, error) {
	if p.retired.Load() {
		return nil, nil
	}
	m, err := p.re.FindStringMatch(s)
	if m == nil {
		return nil, p.retire(err)
	}
	spans := []Span{span("", &m.Capture)}
	for i, name := range p.names {
		if g := m.GroupByNumber(p.numbers[i]); g != nil && len(g.Captures) > 0 {
			if s := span(name, &g.Capture); s.End > s.Start {
				spans = append(spans, s)
			}
		}
	}
	return spans, nil
}

// FindAll returns every match in s that holds text. Errors are as for Find.
func (p *Pattern) FindAll(s string) ([]Span, error) {
	if p.retired.Load() {
		return nil, nil
	}
	var spans []Span
	// The engine's time-out is for each match, and there may be thousands.
	deadline := time.Now().Add(2 * Timeout)
	m, err := p.re.FindStringMatch(s)
	for ; m != nil; m, err = p.re.FindNextMatch(m) {
		if s := span("", &m.Capture); s.End > s.Start {
			spans = append(spans, s)
		}
		if time.Now().After(deadline) {
			return nil, p.retire(errTooSlow)
		}
	}
	return spans, p.retire(err)
}

var errTooSlow = fmt.Errorf("ran for more than %v or out of memory", Timeout)

// retire leaves out the engine's own error, which quotes the user's text.
func (p *Pattern) retire(cause error) error {
	if cause == nil || p.retired.Swap(true) {
		return nil
	}
	return fmt.Errorf("the regex `%s` %w, and won't be run again", p.source, errTooSlow)
}

func span(name string, c *regexp2.Capture) Span {
	start, length := c.ByteRange()
	return Span{Name: name, Start: start, End: start + length}
}
