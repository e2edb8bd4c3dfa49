package grammar

import (
	"slices"
	"sync"

	"github.com/intently/intently/internal/text"
)

// Input is what is matched. Terminals read it.
type Input struct {
	Text   string
	Tokens []text.Token
	Locale string
}

// A Reading is one way to match a rule: tokens From to To, exclusive.
type Reading struct {
	From, To int
	Value    any
}

// A Matcher matches one Input, and remembers what it has matched.
type Matcher struct {
	Input
	words   []word
	met     set       // the needs that they meet
	origins []origin  // of each token, where words can be taken apart
	values  []any     // handed on by the lines being matched
	pending []Reading // of the rules being matched
	done    []Reading
	// known remembers each rule's readings at the last few tokens. An entry
	// holds while its stamp is epoch plus its token, so forgetting costs nothing.
	known []memory
	rules int
	epoch int64
}

type memory struct {
	stamp    int64
	from, to int32 // in done
}

// A frame is the rule or look-ahead being matched.
type frame struct {
	values, pending int // where its own begin
	peeking         bool
}

// Limits on what a Matcher keeps, so that a long text needs no more memory
// than its tokens do.
const (
	window    = 32 // tokens
	maxDone   = 1 << 12
	maxPooled = 1 << 10
)

var matchers = sync.Pool{New: func() any { return &Matcher{epoch: 1} }}

func (g *Grammar) word(t *text.Token) word {
	if t.Kind == text.Digits {
		return digitsWord
	}
	return g.words[t.Text]
}

// Worth reports whether the tokens could hold a match of any of the rules. It
// is quick, and allocates nothing.
func (g *Grammar) Worth(tokens []text.Token, rules ...*Rule) bool {
	worth := func(w word) bool {
		return slices.ContainsFunc(rules, func(r *Rule) bool { return r.worth.has(w) || r.loose })
	}
	for i := range tokens {
		w := g.word(&tokens[i])
		if worth(w) {
			return true
		}
		if g.spelling == nil {
			continue
		}
		if t, next := written(tokens, i); w == otherWord || next > i+1 {
			var p split
			if g.spelling.read(&p, &t) && slices.ContainsFunc(p.words[:p.n], worth) {
				return true
			}
		}
	}
	return false
}

// Skip returns the first token from i on at which a search for r is worth starting:
// known words lead from it to an anchor. That may be the end of the tokens.
func (m *Matcher) Skip(r *Rule, i int) int {
	if !m.meets(&r.start) {
		return len(m.Tokens)
	}
	if r.loose {
		return i
	}
	for at := i; at < len(m.Tokens); at++ {
		switch w := m.words[at]; {
		case w == otherWord:
			i = at + 1
		case r.worth.has(w), at-i == window:
			return i
		}
	}
	return len(m.Tokens)
}

// Open returns a Matcher, which the caller must Close.
func (g *Grammar) Open(s string, tokens []text.Token, locale string) *Matcher {
	m := matchers.Get().(*Matcher)
	m.Tokens, m.origins = m.Tokens[:0], m.origins[:0]
	m.Text, m.Locale = s, locale
	m.words, m.rules = m.words[:0], len(g.rules)
	if len(m.known) < window*m.rules {
		m.known = make([]memory, window*m.rules)
	}
	if g.spelling != nil {
		m.respell(g, tokens)
	} else {
		// Keeping a copy lets a caller's tokens stay on its stack.
		m.Tokens = append(m.Tokens, tokens...)
		for i := range tokens {
			m.words = append(m.words, g.word(&tokens[i]))
		}
	}
	m.words = append(m.words, otherWord)
	m.noteNeeds(g)
	return m
}

// Close ends the use of m.
func (m *Matcher) Close() {
	if len(m.words) <= maxPooled {
		m.forget()
		clear(m.Tokens)
		m.Text = ""
		matchers.Put(m)
	}
}

func (m *Matcher) forget() {
	m.epoch += int64(len(m.words))
	clear(m.done)
	m.done = m.done[:0]
}

// Readings returns the matches of r at a token, one for each length. They are
// valid until the next call.
func (m *Matcher) Readings(r *Rule, at int) []Reading {
	if !r.start.admits(m.words[at]) {
		return nil
	}
	if len(m.done) > maxDone {
		m.forget()
	}
	return m.readings(r, at)
}

// promising reports whether known words lead from a token to an anchor of r.
func (m *Matcher) promising(r *Rule, at int) bool {
	for i, w := range m.words[at:] {
		if r.loose || r.anchors.has(w) || i == window {
			return true
		}
		if w == otherWord {
			break
		}
	}
	return false
}

func (m *Matcher) readings(r *Rule, at int) []Reading {
	k := &m.known[at%window*m.rules+r.id]
	if stamp := m.epoch + int64(at); k.stamp != stamp {
		if !m.promising(r, at) {
			*k = memory{stamp: stamp}
			return nil
		}
		f := frame{values: len(m.values), pending: len(m.pending)}
		m.run(r.start.state, at, at, f)
		from := len(m.done)
		m.done = append(m.done, m.pending[f.pending:]...)
		m.pending = m.pending[:f.pending]
		*k = memory{stamp, int32(from), int32(len(m.done))}
	}
	return m.done[k.from:k.to]
}

// run follows every way on from s at token i. It reports true only when a
// look-ahead has matched, which ends that search.
func (m *Matcher) run(s *state, from, i int, f frame) bool {
	for ; s.admits(m.words[i]); s = s.next {
		switch s.op {
		case opWord:
			if s.word == digitsWord && s.digits != m.Tokens[i].Text {
				return false
			}
			i++
		case opEither:
			for _, b := range s.branchesFor(m.words[i]) {
				if m.meets(&b) && m.run(b.state, from, i, f) {
					return true
				}
			}
			return false
		case opRule:
			for _, r := range m.readings(s.rule, i) {
				start := from
				if r.From > i {
					start = r.From
				}
				if m.handOn(r.Value, s.next, start, r.To, f) {
					return true
				}
			}
			return false
		case opTerminal:
			v, end, ok := s.terminal.Read(&m.Input, i)
			return ok && m.handOn(v, s.next, from, end, f)
		case opConstant:
			return m.handOn(s.constant, s.next, from, i, f)
		case opFollows, opNot:
			if ahead := &s.branches[0]; (m.meets(ahead) && m.run(ahead.state, i, i, frame{peeking: true})) != (s.op == opFollows) {
				return false
			}
		case opGlued, opSpaced:
			if glued := 0 < i && i < len(m.Tokens) && m.Tokens[i].Glued; glued != (s.op == opGlued) {
				return false
			}
		case opMark:
			from = i
		default:
			if !f.peeking {
				m.accept(s.action, Reading{From: from, To: i}, f)
			}
			return f.peeking
		}
	}
	return false
}

func (m *Matcher) handOn(v any, next *state, from, i int, f frame) bool {
	if v == nil {
		return m.run(next, from, i, f)
	}
	m.values = append(m.values, v)
	found := m.run(next, from, i, f)
	m.values = m.values[:len(m.values)-1]
	return found
}

func (m *Matcher) accept(action Function, r Reading, f frame) {
	for _, earlier := range m.pending[f.pending:] {
		if earlier.To == r.To {
			return
		}
	}
	switch values := m.values[f.values:]; {
	case action != nil:
		if r.Value = action(values); r.Value == nil {
			return
		}
	case len(values) > 0:
		r.Value = values[0]
	}
	m.pending = append(m.pending, r)
}
