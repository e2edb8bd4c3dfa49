package grammar

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/intently/intently/internal/text"
)

// A Function computes a value, or nil to reject the line. It must neither keep
// nor change args.
type Function func(args []any) any

// A Terminal reads what words cannot describe.
type Terminal struct {
	Reads Reads
	Words []string // if it reads Listed
	// Read returns the value at token i, which may be nil, and where it ends.
	// i may be the number of tokens.
	Read func(in *Input, i int) (value any, end int, ok bool)
}

// Reads says what a Terminal consumes, so that it is tried only where it can match.
type Reads uint8

// What a Terminal can consume.
const (
	Anything Reads = iota
	Digits         // tokens that start with digits
	Nothing
	Listed // one of its Words
)

// Meanings gives the names in a grammar their sense.
type Meanings struct {
	Functions map[string]Function
	Constant  func(name string) any // nil for an unknown name
	Terminal  func(name string) (Terminal, bool)
}

// Skip is the value of the action "skip", for words that only look like a value.
type Skip struct{}

// A Grammar is immutable, and safe for concurrent use.
type Grammar struct {
	words map[string]word
	rules map[string]*Rule
	lists map[string][]string
	// spelling is nil where each word is written in one way, and alone.
	spelling *spelling
	// meets has a set of needsSize elements for each word: the needs that it meets.
	meets     []uint64
	needsSize int
}

// A word numbers a token's text.
type word int

const (
	otherWord word = iota // also the end of the input
	digitsWord
	firstWord
)

// A Rule is a named part of a Grammar.
type Rule struct {
	id    int
	start branch
	// Unless the rule is loose, every match holds one of its anchors, and has no
	// word that the grammar lacks.
	anchors set
	worth   set // the anchors of the lines that are no Skip
	loose   bool
}

// Rule returns the rule of that name, or nil.
func (g *Grammar) Rule(name string) *Rule { return g.rules[name] }

// List returns the words after "@name".
func (g *Grammar) List(name string) []string { return g.lists[name] }

// Load compiles the files as one grammar.
func Load(fsys fs.FS, files []string, m Meanings) (*Grammar, error) {
	src := source{rules: map[string][]line{}, lists: map[string][]string{}}
	for i := 0; i < len(files)+len(src.lists["include"]); i++ {
		file := slices.Concat(files, src.lists["include"])[i]
		content, err := fs.ReadFile(fsys, file)
		if err != nil {
			return nil, err
		}
		if err := src.read(file, string(content)); err != nil {
			return nil, err
		}
	}
	g := &Grammar{words: map[string]word{}, rules: map[string]*Rule{}, lists: src.lists}
	c := compiler{Grammar: g, Meanings: m, source: src.rules, common: set(nil).with(digitsWord), needNumbers: map[string]uint16{}}
	for _, w := range src.lists["common"] {
		c.common = c.common.with(c.word(w))
	}
	for _, name := range src.names {
		for _, l := range src.rules[name] {
			c.place = l.place
			c.inflect(l.pattern)
		}
	}
	for _, name := range src.names {
		c.rule(name)
	}
	for _, pair := range src.lists["same"] {
		_, size := utf8.DecodeRuneInString(pair)
		g.words[pair[:size]] = c.word(pair[size:])
	}
	c.spell()
	c.indexNeeds()
	return g, c.err
}

type compiler struct {
	*Grammar
	Meanings
	source map[string][]line
	common set
	place  string
	err    error

	needs       []set // numbered from 1
	needNumbers map[string]uint16
	key         []byte
}

func (c *compiler) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s: %s", c.place, fmt.Sprintf(format, args...))
	}
}

func (c *compiler) word(s string) word {
	if _, ok := c.words[s]; !ok {
		c.words[s] = firstWord + word(len(c.words))
	}
	return c.words[s]
}

func (c *compiler) tokenWord(t text.Token) word {
	if t.Kind == text.Digits {
		return digitsWord
	}
	return c.word(t.Text)
}

func (c *compiler) rule(name string) *Rule {
	if r, ok := c.rules[name]; ok {
		if r.start.state == nil {
			c.fail("%s refers to itself", name)
			return &Rule{start: c.branch(c.either())}
		}
		return r
	}
	lines, ok := c.source[name]
	if !ok {
		c.fail("there is no rule %s", name)
	}
	r := &Rule{id: len(c.rules)}
	c.rules[name] = r
	defer func(place string) { c.place = place }(c.place)
	var branches []*state
	for _, l := range lines {
		c.place = l.place
		accept := accepting()
		if l.action != nil {
			accept.action = c.action(l.action)
		}
		branches = append(branches, c.compile(l.pattern, accept))
		anchors, ok := c.anchors(l.pattern)
		r.anchors = r.anchors.union(anchors)
		if l.action == nil || l.action.name != "skip" {
			r.worth, r.loose = r.worth.union(anchors), r.loose || !ok || c.readsAnything(l.pattern)
		}
	}
	r.start = c.branch(c.either(branches...))
	return r
}

const maxRepeats = 6

// compile returns the state that matches p and goes on to next.
func (c *compiler) compile(p *pattern, next *state) *state {
	s := &state{op: p.op, next: next, outlook: next.outlook, needs: next.needs}
	switch p.op {
	case opWord:
		for _, t := range slices.Backward(text.Tokenize(nil, p.text)) {
			w := c.tokenWord(t)
			first := set(nil).with(w)
			next = &state{op: opWord, next: next, word: w, digits: t.Text, outlook: outlook{first: first}, needs: c.and(next.needs, first)}
		}
		return next
	case opSequence:
		for _, part := range slices.Backward(p.parts) {
			next = c.compile(part, next)
		}
		return next
	case opEither:
		branches := make([]*state, len(p.parts))
		for i, part := range p.parts {
			branches[i] = c.compile(part, next)
		}
		return c.either(branches...)
	case opOptional:
		return c.either(c.compile(p.parts[0], next), next)
	case opRepeat:
		s = next
		for range maxRepeats {
			s = c.either(c.compile(p.parts[0], s), next)
		}
	case opFollows, opNot:
		s.branches = []branch{c.branch(c.compile(p.parts[0], accepting()))}
		if ahead := s.branches[0]; p.op == opFollows && !ahead.any && !ahead.empty {
			s.outlook, s.needs = ahead.outlook, c.and(s.needs, ahead.state.needs...)
		}
	case opRule:
		s.rule = c.rule(p.text)
		s.outlook, s.needs = s.rule.start.then(next.outlook), c.and(s.needs, s.rule.start.state.needs...)
	case opTerminal:
		var ok bool
		if s.terminal, ok = c.Terminal(p.text); !ok {
			c.fail("there is no terminal <%s>", p.text)
		}
		switch s.terminal.Reads {
		case Anything:
			s.outlook = outlook{any: true}
		case Digits, Listed:
			s.outlook = outlook{first: c.firstWords(s.terminal)}
			s.needs = c.and(s.needs, s.first)
		}
	case opConstant:
		s.constant = c.constant(p.text)
	}
	return s
}

// firstWords returns the words that t can start with, or nil if it doesn't say.
func (c *compiler) firstWords(t Terminal) (words set) {
	if t.Reads == Digits {
		return words.with(digitsWord)
	}
	for _, w := range t.Words {
		words = words.with(c.word(w))
	}
	return words
}

// anchors returns words of which every match of p holds one, avoiding common
// words where it can. It reports false if p can match without a word.
func (c *compiler) anchors(p *pattern) (words set, ok bool) {
	switch p.op {
	case opWord:
		tokens := text.Tokenize(nil, p.text)
		for _, t := range tokens {
			if words == nil || words.shared(c.common) > 0 {
				words = set(nil).with(c.tokenWord(t))
			}
		}
	case opRule:
		r := c.rule(p.text)
		return r.anchors, !r.loose
	case opTerminal:
		t, _ := c.Terminal(p.text)
		words = c.firstWords(t)
	case opEither:
		for _, part := range p.parts {
			more, ok := c.anchors(part)
			if !ok {
				return nil, false
			}
			words = words.union(more)
		}
	case opSequence:
		for _, part := range slices.Backward(p.parts) {
			if more, found := c.anchors(part); found && (!ok || c.frequency(more) < c.frequency(words)) {
				words, ok = more, true
			}
		}
		return words, ok
	}
	return words, words != nil || p.op == opEither
}

// frequency guesses how often a text has one of some words.
func (c *compiler) frequency(words set) int {
	const commonWeight = 100 // in other words
	return words.shared(words) + commonWeight*words.shared(c.common)
}

func (c *compiler) readsAnything(p *pattern) bool {
	switch p.op {
	case opFollows, opNot:
		return false
	case opRule:
		return c.rule(p.text).loose && c.err == nil &&
			slices.ContainsFunc(c.source[p.text], func(l line) bool { return c.readsAnything(l.pattern) })
	case opTerminal:
		t, _ := c.Terminal(p.text)
		return t.Reads == Anything
	}
	return slices.ContainsFunc(p.parts, c.readsAnything)
}

func (c *compiler) constant(name string) any {
	if name == "skip" {
		return Skip{}
	}
	v := c.Constant(name)
	if v == nil {
		c.fail("there is no constant %s", name)
	}
	return v
}

func (c *compiler) action(e *expression) Function {
	if f := c.Functions[e.name]; f != nil && e.args == nil {
		return f
	}
	f, _ := c.expression(e)
	return f
}

// expression compiles e, and reports whether its value is always the same.
func (c *compiler) expression(e *expression) (f Function, fixed bool) {
	if digits, ok := strings.CutPrefix(e.name, "$"); ok {
		n, _ := strconv.Atoi(digits)
		return func(values []any) any {
			if n < 1 || n > len(values) {
				return nil
			}
			return values[n-1]
		}, false
	}
	if e.args == nil {
		v := c.constant(e.name)
		return func([]any) any { return v }, true
	}
	call := c.Functions[e.name]
	if call == nil {
		c.fail("there is no function %s", e.name)
		return nil, false
	}
	args := make([]Function, len(e.args))
	fixed = true
	for i, arg := range e.args {
		var same bool
		args[i], same = c.expression(arg)
		fixed = fixed && same
	}
	f = func(values []any) any {
		given := make([]any, len(args))
		for i, arg := range args {
			if given[i] = arg(values); given[i] == nil {
				return nil
			}
		}
		return call(given)
	}
	if !fixed || c.err != nil {
		return f, false
	}
	v := f(nil)
	if v == nil {
		c.fail("%s rejects its arguments", e.name)
	}
	return func([]any) any { return v }, true
}
