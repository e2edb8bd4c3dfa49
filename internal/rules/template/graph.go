package template

import (
	"errors"
	"fmt"
	"slices"

	"github.com/intently/intently/internal/text"
)

// maxSteps bounds the work of compiling one template. Parts that are glued
// together, as in "(a|b)(c|d)(e|f)", multiply. Optional parts in a row, as in
// "[a] [b] [c]", cost the square of their number, since each may follow any before it.
const maxSteps = 1_000_000

// A Graph is a template as states joined by words and slots. Its states grow
// with the template's length, not with the number of sentences that it matches.
// State 0 is the start, and there are no cycles.
type Graph []State

// A State is a place between two words.
type State struct {
	Edges []Edge
	Final bool
	Fixed []Fixed // by ending here
}

// An Edge leads to state To by a folded Word, or by a Slot.
type Edge struct {
	Word string
	Capture
	To    int
	Fixed []Fixed // by taking this edge
	// Endings are the words that may follow a slot without a space: "{name}[ ]timer".
	Endings []string
}

// Fixed returns the values that a path through g fixes.
func (g Graph) Fixed(path []Edge) (all []Fixed) {
	end := 0
	for _, e := range path {
		all, end = append(all, e.Fixed...), e.To
	}
	return append(all, g[end].Fixed...)
}

// Compile returns the graph of a template.
func Compile(s string) (Graph, error) {
	_, graph, err := compile(s)
	return graph, err
}

func compile(s string) (*Node, Graph, error) {
	root, err := parse(s)
	if err != nil {
		return nil, nil, err
	}
	b := builder{pieces: make([]piece, 1, len(s)/2+4)}
	start := b.link(root, b.add(piece{gap: true}))
	b.states = make([]int, len(b.pieces))
	b.visited = make([]int, len(b.pieces))
	b.state(start)
	switch {
	case b.steps > maxSteps && b.widest < len(b.pieces):
		return nil, nil, fmt.Errorf("the template takes more than %d steps to compile, as it has too many optional parts in a row: split it", maxSteps)
	case b.steps > maxSteps:
		return nil, nil, fmt.Errorf("the template takes more than %d steps to compile: split it, or put spaces between its choices", maxSteps)
	case len(b.graph[0].Edges) == 0:
		return nil, nil, errors.New("the template has no word and no slot")
	}
	return root, b.graph, nil
}

// A piece is a step through a template at a finer grain than words, so that
// "light[s]" is one word or the other. Piece 0 is the end.
type piece struct {
	letters string
	capture Capture
	fixed   *Fixed
	gap     bool  // a word ends here
	next    int   // the piece after this one, unless there are options
	options []int // the first pieces of a choice's options
}

type builder struct {
	pieces  []piece
	graph   Graph
	states  []int // by piece: its state plus one
	visited []int // by piece: the last state, plus one, that reached it between words
	steps   int
	// widest is the most edges of any state. Without glued parts it is less than
	// the number of pieces.
	widest int
	tokens []text.Token
}

func (b *builder) add(p piece) int {
	b.pieces = append(b.pieces, p)
	return len(b.pieces) - 1
}

// link adds the pieces of n in front of next, and returns the first.
func (b *builder) link(n *Node, next int) int {
	switch {
	case n.Slot != "":
		return b.gap(b.add(piece{capture: n.Capture, next: next}))
	case n.Fixed != nil:
		return b.add(piece{fixed: n.Fixed, next: next})
	case n.Text != "":
		return b.linkText(n.Text, next)
	case len(n.Choice) > 0:
		options := make([]int, len(n.Choice))
		for i, option := range n.Choice {
			options[i] = b.link(option, next)
		}
		return b.add(piece{options: options})
	}
	for _, part := range slices.Backward(n.Sequence) {
		next = b.link(part, next)
	}
	return next
}

func (b *builder) gap(next int) int {
	if b.pieces[next].gap {
		return next
	}
	return b.add(piece{gap: true, next: next})
}

func (b *builder) linkText(s string, next int) int {
	end := len(s)
	b.tokens = text.Tokenize(b.tokens[:0], s)
	for _, t := range slices.Backward(b.tokens) {
		if t.End < end {
			next = b.gap(next)
		}
		end = t.Start
		switch {
		case t.Kind == text.Letters:
			next = b.add(piece{letters: t.Text, next: next})
		case t.Kind != text.Symbol:
			next = b.gap(b.add(piece{letters: t.Text, next: b.gap(next)}))
		case t.Text != "'" || b.elides(s[:t.Start], next): // "what['s]" is one word
			next = b.gap(next)
		}
	}
	if end > 0 {
		next = b.gap(next)
	}
	return next
}

// elides reports whether an apostrophe before a piece ends a word: "l'(eau|air)".
func (b *builder) elides(before string, at int) bool {
	p := b.pieces[at]
	return text.Elides(before, p.letters) || slices.ContainsFunc(p.options, func(option int) bool { return text.Elides(before, b.first(option)) })
}

// first returns the letters that a piece starts with, by the first of any options.
func (b *builder) first(at int) string {
	for len(b.pieces[at].options) > 0 {
		at = b.pieces[at].options[0]
	}
	return b.pieces[at].letters
}

// state returns the state that begins at a piece, building it if it is new.
func (b *builder) state(at int) int {
	for b.pieces[at].gap {
		at = b.pieces[at].next
	}
	if b.states[at] > 0 {
		return b.states[at] - 1
	}
	id := len(b.graph)
	b.states[at] = id + 1
	b.graph = append(b.graph, State{})
	var s State
	b.walk(&s, id+1, at, "", nil)
	b.widest = max(b.widest, len(s.Edges))
	for i, e := range s.Edges {
		s.Edges[i].To = b.state(e.To)
	}
	b.graph[id] = s
	return id
}

// endings appends the words that start at a piece before any gap does.
func (b *builder) endings(dst []string, at int, word string) []string {
	p := &b.pieces[at]
	if at == 0 || p.gap || len(dst) == mostEndings || b.steps > maxSteps {
		if word != "" && len(dst) < mostEndings {
			dst = append(dst, word)
		}
		return dst
	}
	b.steps++
	if p.options == nil {
		return b.endings(dst, p.next, word+p.letters)
	}
	for _, option := range p.options {
		dst = b.endings(dst, option, word)
	}
	return dst
}

// mostEndings bounds those of one slot.
const mostEndings = 64

// walk gives s an edge, still pointing at a piece, for each word or slot that
// can come next. word is the part of a word that has been read so far.
func (b *builder) walk(s *State, stamp, at int, word string, fixed []Fixed) {
	if b.steps++; b.steps > maxSteps {
		return
	}
	if word == "" {
		if b.visited[at] == stamp {
			return
		}
		b.visited[at] = stamp
	}
	switch p := &b.pieces[at]; {
	case at == 0:
		s.Final, s.Fixed = true, fixed
	case p.gap && word != "":
		s.Edges = append(s.Edges, Edge{Word: word, To: p.next, Fixed: fixed})
	case p.capture.Slot != "":
		s.Edges = append(s.Edges, Edge{Capture: p.capture, To: p.next, Fixed: fixed, Endings: b.endings(nil, p.next, "")})
	case p.fixed != nil:
		b.walk(s, stamp, p.next, word, append(slices.Clip(fixed), *p.fixed))
	case p.options != nil:
		for _, option := range p.options {
			b.walk(s, stamp, option, word, fixed)
		}
	default:
		b.walk(s, stamp, p.next, word+p.letters, fixed)
	}
}
