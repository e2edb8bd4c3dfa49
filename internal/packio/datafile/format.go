package datafile

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// MoveToEnd makes a Map's member its last one.
func (n *Node) MoveToEnd(key string) {
	if m := n.Get(key); m != nil {
		n.Items = append(slices.DeleteFunc(n.Items, func(other *Node) bool { return other == m }), m)
	}
}

const (
	indentWidth = 2
	lineWidth   = 100
	// itemDepth is that of the items of the root's lists, such as intents.
	itemDepth = 2
)

// sections finds where a list of the root begins, and where each of its long items does.
var sections = regexp.MustCompile(`(?m)^\w+:\n  |^  - .*\n    `)

// FormatYAML writes a Map for people to edit.
func FormatYAML(root *Node) ([]byte, error) {
	var b bytes.Buffer
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(indentWidth)
	if err := encoder.Encode(styled(root, 0)); err != nil {
		return nil, err
	}
	if err := encoder.Close(); err != nil {
		return nil, err
	}
	spaced := sections.ReplaceAll(b.Bytes(), []byte("\n$0"))
	return longEscapes.ReplaceAllFunc(spaced, unescape), nil
}

// longEscapes finds what the encoder writes for an emoji. It takes whole runs of
// backslashes, so that an escaped one is passed over.
var longEscapes = regexp.MustCompile(`\\+U[[:xdigit:]]{8}`)

func unescape(escape []byte) []byte {
	slashes := bytes.Count(escape, []byte(`\`))
	r, _, _, err := strconv.UnquoteChar(string(escape[slashes-1:]), '"')
	if err != nil || slashes%2 == 0 || !strconv.IsPrint(r) {
		return escape
	}
	return utf8.AppendRune(escape[:slashes-1:slashes-1], r)
}

func styled(n *Node, depth int) *yaml.Node {
	switch n.Kind {
	case Null:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	case Number, Bool:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text}
	case String:
		return styledText(n.Text)
	}
	y := &yaml.Node{Kind: yaml.SequenceNode}
	if n.Kind == Map {
		y.Kind = yaml.MappingNode
	}
	if oneLine(n, depth) {
		y.Style = yaml.FlowStyle
	}
	for _, item := range n.Items {
		if n.Kind == Map {
			y.Content = append(y.Content, styledText(item.Key))
		}
		y.Content = append(y.Content, styled(item, depth+1))
	}
	return y
}

// reserved are words that some version of YAML doesn't read as text.
var reserved = []string{"y", "n", "yes", "no", "on", "off", "<<"}

// styledText leaves the quotes to the encoder, except where it would use none,
// spread the text over lines, or write what unescape could mistake.
func styledText(s string) *yaml.Node {
	y := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s}
	unprintable := strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) })
	if unprintable || slices.Contains(reserved, strings.ToLower(s)) || strings.Contains(s, `\U`) {
		y.Style = yaml.DoubleQuotedStyle
	}
	return y
}

// oneLine reports whether a list or a map is short and simple. Sentences get a
// line each, however short, so that they are easy to add to.
func oneLine(n *Node, depth int) bool {
	if depth <= itemDepth || n.Key == "examples" || slices.ContainsFunc(n.Items, func(item *Node) bool { return item.Kind == Map && n.Kind == List }) {
		return false
	}
	return depth*indentWidth+width(n) <= lineWidth
}

// width is about how many bytes n takes on one line.
func width(n *Node) int {
	const punctuation = len(", ")
	sum := len(n.Text) + punctuation
	if n.Key != "" {
		sum += len(n.Key) + punctuation
	}
	for _, item := range n.Items {
		sum += width(item)
	}
	return sum
}
