// Package pattern runs a pack's regular expressions, which have JavaScript's
// syntax. Those that Go's regexp can express run in linear time. The others,
// with a lookaround or a backreference, run by backtracking under a time limit.
package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// ErrTimeout is in the error of a search that was given up. It says nothing of
// later searches.
var ErrTimeout = errors.New("took too long on this text")

// timeouts are the limits of a search's two tries. They count time on the clock,
// so the first may have been spent waiting for a core, and the second is long
// enough for such a wait. The backtracking engine adds up to 100 ms to each.
var timeouts = [...]time.Duration{100 * time.Millisecond, time.Second}

const (
	maxLength = 16 << 10 // bytes
	// maxStack, in machine words, lets a repeated group run through the longest text.
	maxStack = 1 << 20
)

// A Pattern is safe for concurrent use, and no search changes it.
type Pattern struct {
	source string
	names  []string
	// These compile on first use, since validation needs neither.
	linear       func() *linear // nil if there is no such form
	backtracking [len(timeouts)]func() *regexp2.Regexp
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
	script := strings.ReplaceAll(expr, "(?P<", "(?<")
	compile := func(timeout time.Duration) (*regexp2.Regexp, error) {
		re, err := regexp2.Compile(script, options, regexp2.OptionMaxBacktrackingStackSize(maxStack))
		if err == nil {
			re.MatchTimeout = timeout
		}
		return re, err
	}
	first, err := compile(timeouts[0])
	if err != nil {
		return nil, err
	}
	p := &Pattern{source: expr}
	p.linear = sync.OnceValue(func() *linear { return newLinear(script, options) })
	p.backtracking[0] = func() *regexp2.Regexp { return first }
	p.backtracking[1] = sync.OnceValue(func() *regexp2.Regexp {
		second, _ := compile(timeouts[1]) // it compiled once
		return second
	})
	for _, name := range first.GetGroupNames() {
		if name != "" && (name[0] < '0' || name[0] > '9') && !slices.Contains(p.names, name) {
			p.names = append(p.names, name)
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
	mayHideCapital := strings.Contains(expr, `\\`) || strings.Contains(expr, `\x`) || strings.Contains(expr, `\u`)
	return Compile(expr, rest == strings.ToLower(rest) && !mayHideCapital)
}

// String returns the expression as it was written.
func (p *Pattern) String() string { return p.source }

// Names returns the names of the named groups, each once.
func (p *Pattern) Names() []string { return p.names }

// Find returns the first match in s and then its named groups that hold text,
// or nil. Its error wraps ErrTimeout.
func (p *Pattern) Find(s string) ([]Span, error) {
	if l := p.linear(); l.suits(s) {
		return l.find(s, p.names), nil
	}
	return p.tryTwice(func(try int) ([]Span, bool) { return find(p.backtracking[try](), s, p.names) })
}

// FindAll returns every match in s that holds text. Its error wraps ErrTimeout.
func (p *Pattern) FindAll(s string) ([]Span, error) {
	return p.tryTwice(func(try int) ([]Span, bool) {
		// Each of thousands of matches may read the whole text.
		deadline := time.Now().Add(timeouts[try])
		if l := p.linear(); l.suits(s) {
			return l.findAll(s, deadline)
		}
		return findAll(p.backtracking[try](), s, deadline)
	})
}

// tryTwice makes an error of its own, since the engine's quotes the user's text.
func (p *Pattern) tryTwice(search func(try int) (spans []Span, finished bool)) ([]Span, error) {
	for try := range timeouts {
		if spans, finished := search(try); finished {
			return spans, nil
		}
	}
	return nil, fmt.Errorf("the regex `%s` %w", p.source, ErrTimeout)
}
