// Package pattern runs a pack's regular expressions, which have JavaScript's
// syntax. Those that Go's regexp can express run in linear time. The others,
// with a lookaround or a backreference, run by backtracking under a time limit.
package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// ErrTimeout is in the error of a search that was given up. It says nothing of
// later searches.
var ErrTimeout = errors.New("took too long on this text")

// timeouts has the limit of a search's first try, and then those that its second
// may get. The backtracking engine adds up to 100 ms to each.
var timeouts = [...]time.Duration{100 * time.Millisecond, time.Second, 3 * time.Second, 10 * time.Second}

// waitsPerTry is how many waits for a core the second try leaves time for.
const waitsPerTry = 3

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
	for i := 1; i < len(timeouts); i++ {
		p.backtracking[i] = sync.OnceValue(func() *regexp2.Regexp {
			re, _ := compile(timeouts[i]) // it compiled once
			return re
		})
	}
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
	return p.tryTwice(func(limit int) ([]Span, bool) { return find(p.backtracking[limit](), s, p.names) })
}

// FindAll returns every match in s that holds text. Its error wraps ErrTimeout.
func (p *Pattern) FindAll(s string) ([]Span, error) {
	return p.tryTwice(func(limit int) ([]Span, bool) {
		// Each of thousands of matches may read the whole text.
		deadline := time.Now().Add(timeouts[limit])
		if l := p.linear(); l.suits(s) {
			return l.findAll(s, deadline)
		}
		return findAll(p.backtracking[limit](), s, deadline)
	})
}

// tryTwice runs a search, and again if it timed out. The limits count time on the
// clock, so the first try may only have waited for a core. The second gets longer
// the busier the process is.
func (p *Pattern) tryTwice(search func(limit int) (spans []Span, finished bool)) ([]Span, error) {
	began := time.Now()
	if spans, finished := search(0); finished {
		return spans, nil
	}
	runtime.Gosched() // takes as long as a wait for a core does now
	limit := 1
	for needed := waitsPerTry * time.Since(began); timeouts[limit] < needed && limit < len(timeouts)-1; {
		limit++
	}
	if spans, finished := search(limit); finished {
		return spans, nil
	}
	// The engine's own error quotes the user's text.
	return nil, fmt.Errorf("the regex `%s` %w", p.source, ErrTimeout)
}
