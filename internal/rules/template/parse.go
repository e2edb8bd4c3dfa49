// Package template reads the two small languages of a pack: templates such as
// "(turn|switch) on [the] {room} light[s]", and the [value](slot) markup of
// examples.
package template

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxDepth  = 32
	maxLength = 16 << 10
	special   = `()[]{}|\`
)

// A Node is a parsed template, or a part of one. Exactly one field is set,
// except in the empty sequence.
type Node struct {
	Text string
	Capture
	Fixed    *Fixed
	Sequence []*Node
	Choice   []*Node // an optional part is a choice with an empty sequence
}

// Parse reads a template. It also fails if the template is too large to
// compile, or has neither a word nor a slot.
func Parse(s string) (*Node, error) {
	root, _, err := compile(s)
	return root, err
}

func parse(s string) (*Node, error) {
	if len(s) > maxLength {
		return nil, fmt.Errorf("the template has %d bytes, and the limit is %d: split it, or make an entity of its list", len(s), maxLength)
	}
	p := parser{s: s}
	root, err := p.choice(0)
	if err == nil && p.at < len(s) {
		err = p.fail(p.at, "%q closes nothing", s[p.at:p.at+1])
	}
	return root, err
}

// Walk calls f for n and each of its parts, in order.
func (n *Node) Walk(f func(*Node)) {
	f(n)
	for _, part := range n.Sequence {
		part.Walk(f)
	}
	for _, option := range n.Choice {
		option.Walk(f)
	}
}

// Escape returns a template that matches the words of s.
func Escape(s string) string {
	var b strings.Builder
	for _, r := range s {
		if strings.ContainsRune(special, r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// ValidSlotName reports whether name can stand in {name} and [value](name):
// it has letters, digits, and any of _ - . between them.
func ValidSlotName(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && (i == 0 || r != '-' && r != '.' && !unicode.IsMark(r)) {
			return false
		}
	}
	return name != ""
}

type parser struct {
	s  string
	at int
}

func (p *parser) fail(at int, format string, args ...any) error {
	return fmt.Errorf("character %d: %s", utf8.RuneCountInString(p.s[:at])+1, fmt.Sprintf(format, args...))
}

func (p *parser) choice(depth int) (*Node, error) {
	if depth > maxDepth {
		return nil, p.fail(p.at, "brackets nest more than %d deep", maxDepth)
	}
	choice := &Node{}
	for {
		sequence, err := p.sequence(depth)
		if err != nil {
			return nil, err
		}
		choice.Choice = append(choice.Choice, sequence)
		if p.at == len(p.s) || p.s[p.at] != '|' {
			return choice, nil
		}
		p.at++
	}
}

func (p *parser) sequence(depth int) (*Node, error) {
	sequence := &Node{}
	for p.at < len(p.s) {
		var part *Node
		var err error
		switch p.s[p.at] {
		case '|', ')', ']', '}':
			return sequence, nil
		case '(':
			part, err = p.group(')', depth)
		case '[':
			if part, err = p.group(']', depth); err == nil {
				part.Choice = append(part.Choice, &Node{})
			}
		case '{':
			part, err = p.slot()
		default:
			part = p.text()
		}
		if err != nil {
			return nil, err
		}
		sequence.Sequence = append(sequence.Sequence, part)
	}
	return sequence, nil
}

func (p *parser) group(closer byte, depth int) (*Node, error) {
	open := p.at
	p.at++
	inner, err := p.choice(depth + 1)
	if err != nil {
		return nil, err
	}
	if p.at == len(p.s) || p.s[p.at] != closer {
		return nil, p.fail(open, "%q is never closed by %q", p.s[open:open+1], string(closer))
	}
	p.at++
	return inner, nil
}

func (p *parser) slot() (*Node, error) {
	inner, _, closed := strings.Cut(p.s[p.at+1:], "}")
	if !closed {
		return nil, p.fail(p.at, `"{" is never closed by "}"`)
	}
	n, err := braces(inner)
	if err != nil {
		return nil, p.fail(p.at, "%v", err)
	}
	p.at += len(inner) + len("{}")
	return n, nil
}

func (p *parser) text() *Node {
	var b strings.Builder
	for ; p.at < len(p.s); p.at++ {
		if p.s[p.at] == '\\' {
			p.at = min(p.at+1, len(p.s)-1)
		} else if strings.IndexByte(special, p.s[p.at]) >= 0 {
			break
		}
		b.WriteByte(p.s[p.at])
	}
	return &Node{Text: b.String()}
}
