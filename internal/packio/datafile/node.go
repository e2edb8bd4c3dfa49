// Package datafile reads JSON, YAML and tables as people save them, into
// values that remember their line and their spelling.
package datafile

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The limits on a file.
const (
	MaxSize  = 64 << 20 // bytes
	MaxDepth = 64       // lists and maps inside one another
	// MaxNodes bounds memory, since a value can take two bytes of a file and
	// a hundred times that once read.
	MaxNodes = 4_000_000
	// MaxAliased is how many values YAML aliases may repeat in all.
	MaxAliased = 1_000_000
)

// An Error says why a file can't be read. Line is 0 if no line is at fault.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

func errorf(line int, format string, args ...any) *Error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Kind is what a Node was written as.
type Kind uint8

// The kinds of Node.
const (
	Null Kind = iota
	String
	Number
	Bool
	List
	Map
)

func (k Kind) String() string {
	return [...]string{"nothing", "text", "a number", "true or false", "a list", "a map"}[k]
}

// A Node is one value of a file. Its methods accept a nil Node, which stands
// for a value that is absent.
type Node struct {
	Kind Kind
	// Block is true for YAML's "|" text, whose first line follows Line.
	Block bool
	Line  int
	// Key is the name of a Map's member. Line is then the key's.
	Key string
	// Text is a scalar as it was spelt, so 1.10 and 007 lose nothing.
	Text string
	// Items are the members of a List or a Map, in order.
	Items []*Node
}

// Is reports whether n is present and of kind k.
func (n *Node) Is(k Kind) bool { return n != nil && n.Kind == k }

// Scalar reports whether n can be read as text. YAML's bare word null can.
func (n *Node) Scalar() bool {
	return n != nil && n.Kind != List && n.Kind != Map && (n.Kind != Null || n.Text != "")
}

// Get follows keys down through maps, comparing them with SameKey.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		members := n.Members()
		n = nil
		for _, m := range members {
			if SameKey(m.Key, key) {
				n = m
				break
			}
		}
	}
	return n
}

// Members returns a Map's members, and nil for anything else.
func (n *Node) Members() []*Node {
	if !n.Is(Map) {
		return nil
	}
	return n.Items
}

// Each returns a List's items. A lone value counts as a list of one.
func (n *Node) Each() []*Node {
	switch {
	case n == nil || n.Kind == Null:
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// String returns a scalar's text without the space around it.
func (n *Node) String() string {
	if n == nil || n.Kind == Null {
		return ""
	}
	return strings.TrimSpace(n.Text)
}

// Bool reads true, yes or on and their opposites, in any letter case.
func (n *Node) Bool() (value, ok bool) {
	switch strings.ToLower(n.String()) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// True reports whether n says true.
func (n *Node) True() bool {
	value, _ := n.Bool()
	return value
}

// Float reads a finite decimal number, quoted or not.
func (n *Node) Float() (float64, bool) {
	s := n.String()
	if s == "" || strings.Trim(s, "0123456789+-.eE") != "" {
		return 0, false
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, err == nil
}

// Int reads a whole number that fits in 32 bits. 1.0 is one.
func (n *Node) Int() (int, bool) {
	f, ok := n.Float()
	if !ok || f != math.Trunc(f) || math.Abs(f) > math.MaxInt32 {
		return 0, false
	}
	return int(f), true
}

// SameKey compares two names, ignoring ASCII letter case, spaces, hyphens and
// underscores: expectedIntent, expected_intent and "Expected Intent" are one.
func SameKey(a, b string) bool {
	for {
		a, b = skipGaps(a), skipGaps(b)
		if a == "" || b == "" {
			return a == b
		}
		if lower(a[0]) != lower(b[0]) {
			return false
		}
		a, b = a[1:], b[1:]
	}
}

func skipGaps(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '_' || s[0] == '-') {
		s = s[1:]
	}
	return s
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// An arena hands out nodes in batches, and counts them against MaxNodes.
type arena struct {
	free []Node
	used int
}

func (a *arena) node(n Node) (*Node, error) {
	if a.used++; a.used > MaxNodes {
		return nil, tooMany(n.Line)
	}
	if len(a.free) == 0 {
		a.free = make([]Node, min(a.used+7, 512))
	}
	p := &a.free[0]
	*p, a.free = n, a.free[1:]
	return p, nil
}

func tooMany(line int) error {
	return errorf(line, "the file holds more than %d values; split it", MaxNodes)
}

func tooDeep(line int) error {
	return errorf(line, "lists and maps are nested more than %d deep", MaxDepth)
}
