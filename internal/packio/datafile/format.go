package datafile

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MoveToEnd makes a Map's member its last one.
func (n *Node) MoveToEnd(key string) {
	if m := n.Get(key); m != nil {
		n.Items = append(slices.DeleteFunc(n.Items, func(other *Node) bool { return other == m }), m)
	}
}

// FormatYAML writes a Map for people to edit. The library's encoder escapes
// emoji, folds long lines and leaves no blank lines, so it isn't used.
func FormatYAML(root *Node) []byte {
	var b bytes.Buffer
	for i, m := range root.Items {
		if i > 0 && len(m.Items) > 0 {
			b.WriteByte('\n')
		}
		writeMember(&b, m, 0)
	}
	return b.Bytes()
}

const lineWidth = 100

// writeMember starts where the line's indentation ends.
func writeMember(b *bytes.Buffer, m *Node, indent int) {
	b.WriteString(quote(m.Key, true) + ":")
	// Sentences get a line each, however short, so that they are easy to add to.
	if line, ok := flow(m, lineWidth-indent-len(m.Key)); ok && (len(m.Items) == 0 || indent > 0 && m.Key != "examples" && !holdsMaps(m)) {
		b.WriteString(" " + line + "\n")
		return
	}
	b.WriteByte('\n')
	writeItems(b, m, indent+2, false)
}

func holdsMaps(n *Node) bool {
	return slices.ContainsFunc(n.Items, func(item *Node) bool { return item.Kind == Map })
}

func writeItems(b *bytes.Buffer, n *Node, indent int, started bool) {
	for i, item := range n.Items {
		line, fits := "", false
		if n.Kind == List {
			line, fits = flow(item, lineWidth-indent)
			if top := indent == 2; top && item.Kind == Map && len(item.Items) > 0 {
				if fits = false; i > 0 && len(item.Items)+len(n.Items[i-1].Items) > 2 {
					b.WriteByte('\n')
				}
			}
		}
		if i > 0 || !started {
			b.WriteString(strings.Repeat(" ", indent))
		}
		switch {
		case n.Kind == Map:
			writeMember(b, item, indent)
		case fits:
			b.WriteString("- " + line + "\n")
		default:
			b.WriteString("- ")
			writeItems(b, item, indent+2, true)
		}
	}
}

// flow returns n on one line, if it fits the width or can't be broken.
func flow(n *Node, width int) (string, bool) {
	if n.Kind == String {
		return quote(n.Text, false), true
	}
	line := appendFlow(nil, n, width)
	return string(line), len(line) <= width || len(n.Items) == 0
}

// appendFlow gives up once the line is too wide.
func appendFlow(line []byte, n *Node, width int) []byte {
	brackets := "[]"
	switch n.Kind {
	case Null:
		return append(line, "null"...)
	case String:
		return append(line, quote(n.Text, true)...)
	case Number, Bool:
		return append(line, n.Text...)
	case Map:
		brackets = "{}"
	}
	line = append(line, brackets[0])
	for i, item := range n.Items {
		if len(line) > width {
			break
		}
		if i > 0 {
			line = append(line, ", "...)
		}
		if n.Kind == Map {
			line = append(line, quote(item.Key, true)+": "...)
		}
		line = appendFlow(line, item, width)
	}
	return append(line, brackets[1])
}

// reserved are words that some version of YAML doesn't read as text.
var reserved = []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}

// quote leaves text bare where every YAML reader takes it as it is.
func quote(s string, inFlow bool) string {
	first, _ := utf8.DecodeRuneInString(s)
	printable := !strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) })
	bare := printable && unicode.IsLetter(first) && !slices.Contains(reserved, strings.ToLower(s)) &&
		!strings.Contains(s, ": ") && !strings.Contains(s, " #") && !strings.HasSuffix(s, ":") && !strings.HasSuffix(s, " ") &&
		(!inFlow || !strings.ContainsAny(s, ",[]{}?:"))
	switch {
	case bare:
		return s
	case printable && strings.ContainsAny(s, `\"`):
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	}
	return strconv.Quote(s) // YAML has all of Go's escapes
}
