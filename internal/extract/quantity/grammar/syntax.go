// Package grammar matches tokens against rules that are written as text, and
// computes a value for each match.
//
// A rule is a capitalised name, a colon, and one or more lines. Naming a rule
// again adds lines to it. A line is a pattern, and optionally "=>" and an
// action:
//
//	Ones: one=1 | two=2
//	Under100:
//	  Tens -? Ones => sum
//	  Tens | Ones
//
// In a pattern:
//
//	word, "?"    these tokens; quotes protect the signs below
//	word{,s}     word or words; {@name} stands for the endings in a list
//	Name         a rule, which hands its value on
//	<name>       a Terminal
//	a | b, (a)   either; a group
//	a?, a*       at most once; at most six times
//	a=5          a, which hands on the constant
//	&a, !a       a follows, or does not; it is not consumed
//	~, _         the next token touches the last one, or does not
//	^            what came before is context, and no part of the match
//
// An action is a number, a constant, $1 for the first value handed on, or a
// call such as day(sum($1, 1)). A bare function takes all the values, and a
// line without an action hands on its first. An action that fails rejects the
// line. Of two readings of the same tokens, the earlier wins.
//
// "#" starts a comment line, and "@" a list:
//
//	@same 點点        the first character is read as the second
//	@common the of   words too frequent to be worth starting a search for
//	@fold ü=u ue=u   a word that the grammar lacks is looked up with these changes
//	@joins Ones und  these words, and those of these rules, may be written as one
//	@prefix و ب      these may start any word
//	@include file    the rules of another file come after all the others
//
// A word that the grammar has is never folded or taken apart, so @common also
// protects one that only looks like another. Any other list is for the caller.
//
// No rule may refer to itself, however indirectly, so a match has a greatest
// length and the cost of a search is linear in the input.
package grammar

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

type operator uint8

const (
	opWord operator = iota
	opRule
	opTerminal
	opSequence
	opEither
	opOptional
	opRepeat
	opConstant
	opFollows
	opNot
	opGlued
	opSpaced
	opMark
	opAccept
)

// A pattern is the left side of a line, as it was written.
type pattern struct {
	op    operator
	text  string
	parts []*pattern
}

// An expression is the right side of a line, as it was written.
type expression struct {
	name string
	args []*expression
}

type line struct {
	place   string
	pattern *pattern
	action  *expression
}

// A source is the parsed text of a grammar.
type source struct {
	rules map[string][]line
	names []string // in the order written
	lists map[string][]string
}

var (
	ruleHead      = regexp.MustCompile(`^([A-Z]\w*):(.*)$`)
	patternPieces = regexp.MustCompile(`"[^"]+"|<[^<>\s]+>|=[\w.-]+|[^\s()|?*!&^~_="<]+|\S`)
	actionPieces  = regexp.MustCompile(`[^\s(),]+|[()]`)
)

func (s *source) read(file, content string) error {
	name := ""
	for i, text := range strings.Split(content, "\n") {
		place := fmt.Sprintf("%s:%d", file, i+1)
		if head := ruleHead.FindStringSubmatch(text); head != nil {
			name, text = head[1], head[2]
			if _, ok := s.rules[name]; !ok {
				s.rules[name], s.names = nil, append(s.names, name)
			}
		}
		switch text = strings.TrimSpace(text); {
		case text == "" || text[0] == '#':
		case text[0] == '@':
			words := strings.Fields(text)
			s.lists[words[0][1:]] = append(s.lists[words[0][1:]], words[1:]...)
		case name == "":
			return fmt.Errorf("%s: the line belongs to no rule", place)
		default:
			l, err := readLine(text)
			if err != nil {
				return fmt.Errorf("%s: %w", place, err)
			}
			l.place = place
			s.rules[name] = append(s.rules[name], l)
		}
	}
	return nil
}

func readLine(text string) (line, error) {
	left, right, hasAction := strings.Cut(text, "=>")
	r := reader{pieces: patternPieces.FindAllString(left, -1)}
	l := line{pattern: r.either()}
	if hasAction && len(r.pieces) == 0 {
		r.pieces = actionPieces.FindAllString(right, -1)
		l.action = r.expression()
	}
	if len(r.pieces) > 0 {
		return l, fmt.Errorf("unexpected %q", r.pieces[0])
	}
	return l, r.err
}

type reader struct {
	pieces []string
	err    error
}

func (r *reader) at(pieces ...string) bool {
	return len(r.pieces) > 0 && slices.Contains(pieces, r.pieces[0])
}

func (r *reader) next() string {
	if len(r.pieces) == 0 {
		r.err = errors.New("the line ends too early")
		return ")"
	}
	piece := r.pieces[0]
	r.pieces = r.pieces[1:]
	return piece
}

func (r *reader) either() *pattern {
	p := &pattern{op: opEither}
	for {
		sequence := &pattern{op: opSequence}
		for len(r.pieces) > 0 && !r.at("|", ")") {
			sequence.parts = append(sequence.parts, r.item())
		}
		p.parts = append(p.parts, sequence)
		if !r.at("|") {
			return p
		}
		r.next()
	}
}

var signs = map[string]operator{
	"&": opFollows, "!": opNot, "~": opGlued, "_": opSpaced, "^": opMark, "?": opOptional, "*": opRepeat,
}

func isRuleName(s string) bool { return 'A' <= s[0] && s[0] <= 'Z' }

func (r *reader) item() *pattern {
	var p *pattern
	switch piece := r.next(); {
	case piece == "&", piece == "!":
		return &pattern{op: signs[piece], parts: []*pattern{r.item()}}
	case piece == "~", piece == "_", piece == "^":
		return &pattern{op: signs[piece]}
	case piece == "(":
		p = r.either()
		r.next()
	case piece[0] == '<':
		p = &pattern{op: opTerminal, text: strings.Trim(piece, "<>")}
	case isRuleName(piece):
		p = &pattern{op: opRule, text: piece}
	case len(piece) > 2 && piece[0] == '"':
		p = &pattern{op: opWord, text: piece[1 : len(piece)-1]}
	default:
		p = &pattern{op: opWord, text: piece}
	}
	if len(r.pieces) > 0 && r.pieces[0][0] == '=' {
		p = &pattern{op: opSequence, parts: []*pattern{p, {op: opConstant, text: r.next()[1:]}}}
	}
	if r.at("?", "*") {
		p = &pattern{op: signs[r.next()], parts: []*pattern{p}}
	}
	return p
}

func (r *reader) expression() *expression {
	e := &expression{name: r.next()}
	if r.at("(") {
		r.next()
		for len(r.pieces) > 0 && !r.at(")") {
			e.args = append(e.args, r.expression())
		}
		r.next()
	}
	return e
}
