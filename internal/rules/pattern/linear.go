package pattern

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
)

const (
	// maxGrowth is how many instructions counts such as {1000} may add. Go's time
	// grows with the program too, and has no limit.
	maxGrowth = 1000
	// firstBatch is how many matches are found before the clock is first read.
	firstBatch = 16
)

// A linear is a pattern in Go's engine.
type linear struct {
	re         *regexp.Regexp
	groups     []string // the names of groups 1, 2 and so on
	ignoreCase bool
}

// newLinear returns nil unless Go's engine can give expr JavaScript's meaning.
func newLinear(expr string, options regexp2.RegexOptions) *linear {
	t := translator{ignoreCase: options&regexp2.IgnoreCase != 0, unicode: options&regexp2.Unicode != 0}
	translated, ok := t.translate(expr)
	if !ok {
		return nil
	}
	tree, err := syntax.Parse(translated, syntax.Perl)
	if err != nil || !repeatsAlike(tree) {
		return nil
	}
	if program, err := syntax.Compile(tree.Simplify()); err != nil || len(program.Inst) > 2*len(expr)+maxGrowth {
		return nil
	}
	re, err := regexp.Compile(translated)
	if err != nil {
		return nil
	}
	return &linear{re: re, groups: t.groups, ignoreCase: t.ignoreCase}
}

// repeatsAlike reports whether both engines repeat re's parts in the same way.
// JavaScript refuses a round that matches nothing, as in (a*|b)+, and forgets
// what earlier rounds captured, as in ((?<x>a)|b)+.
func repeatsAlike(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
		if re.Sub[0].MaxCap() > 0 || mayBeEmpty(re.Sub[0]) {
			return false
		}
	case syntax.OpQuest:
		if mayBeEmpty(re.Sub[0]) {
			return false
		}
	}
	return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !repeatsAlike(sub) })
}

func mayBeEmpty(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return false
	case syntax.OpRepeat:
		return re.Min == 0 || mayBeEmpty(re.Sub[0])
	case syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, mayBeEmpty)
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !mayBeEmpty(sub) })
	}
	return true
}

// suits reports whether there is a linear form, and whether it reads s as JavaScript would.
func (l *linear) suits(s string) bool {
	return l != nil && (!l.ignoreCase || !strings.ContainsFunc(s, foldsOddly))
}

func (l *linear) find(s string, names []string) []Span {
	at := l.re.FindStringSubmatchIndex(s)
	if at == nil {
		return nil
	}
	spans := []Span{{Start: at[0], End: at[1]}}
	for _, name := range names {
		for i, group := range l.groups {
			if group == name {
				spans = appendFilled(spans, Span{name, at[2*i+2], at[2*i+3]})
			}
		}
	}
	return spans
}

// findAll asks for twice as many matches each time, since Go's engine can
// neither be stopped nor go on from a place.
func (l *linear) findAll(s string, deadline time.Time) (spans []Span, finished bool) {
	for most := firstBatch; ; most *= 2 {
		if matches := l.re.FindAllStringIndex(s, most); len(matches) < most {
			for _, at := range matches {
				spans = appendFilled(spans, Span{Start: at[0], End: at[1]})
			}
			return spans, true
		}
		if time.Now().After(deadline) {
			return nil, false
		}
	}
}
