package datafile

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// JSON reads one value, allowing comments and trailing commas. An empty file
// gives nil. encoding/json won't do: it keeps neither lines nor repeated keys.
func JSON(text string) (*Node, error) {
	values, err := JSONLines(text)
	switch {
	case err != nil || len(values) == 0:
		return nil, err
	case len(values) > 1:
		return nil, errorf(values[1].Line, "a second JSON value follows the first")
	}
	return values[0], nil
}

// JSONLines reads any number of JSON values, one after another.
func JSONLines(text string) ([]*Node, error) {
	if strings.Count(text, ",") > MaxNodes { // refuse before spending the memory
		return nil, tooMany(0)
	}
	r := jsonReader{rest: text, line: 1}
	var values []*Node
	for r.skip(); r.rest != ""; r.skip() {
		n, err := r.value(0)
		if err != nil {
			return nil, err
		}
		values = append(values, n)
		r.take(',')
	}
	return values, nil
}

const fenceHint = "; remove the Markdown fence"

type jsonReader struct {
	arena
	rest  string
	line  int
	stack []*Node // the members of the lists and maps that are open
}

// skip passes space and comments. It stops at a comment that is never closed.
func (r *jsonReader) skip() {
	for r.rest != "" {
		size := 1
		switch c := r.rest[0]; {
		case c == ' ' || c == '\t' || c == '\r':
		case c == '\n':
			r.line++
		case c == '#' || c == '/' && strings.HasPrefix(r.rest, "//"):
			if size = strings.IndexByte(r.rest, '\n'); size < 0 {
				size = len(r.rest)
			}
		case c == '/' && strings.HasPrefix(r.rest, "/*"):
			comment, _, closed := strings.Cut(r.rest[2:], "*/")
			if !closed {
				return
			}
			r.line += strings.Count(comment, "\n")
			size = len(comment) + 4
		case c >= utf8.RuneSelf:
			var char rune
			if char, size = utf8.DecodeRuneInString(r.rest); char != '\ufeff' && !unicode.IsSpace(char) {
				return
			}
		default:
			return
		}
		r.rest = r.rest[size:]
	}
}

func (r *jsonReader) take(c byte) bool {
	if r.skip(); r.rest == "" || r.rest[0] != c {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

func (r *jsonReader) want(what string) error {
	if r.rest == "" {
		return errorf(r.line, "the JSON ends where %s should follow; is the file cut short?", what)
	}
	found, _, _ := strings.Cut(r.rest, "\n")
	hint := ""
	if first, _ := utf8.DecodeRuneInString(found); strings.ContainsRune("'‘’“”", first) {
		hint = `; JSON takes straight double quotes (")`
	} else if strings.HasPrefix(found, "/*") {
		hint = "; the comment is never closed"
	} else if strings.HasPrefix(found, "```") {
		hint = fenceHint
	}
	return errorf(r.line, "invalid JSON: expected %s, found %.24q%s", what, found, hint)
}

func (r *jsonReader) value(depth int) (*Node, error) {
	r.skip()
	n, err := r.node(Node{Line: r.line})
	switch {
	case err != nil:
	case r.take('{'):
		n.Kind, err = Map, r.members(n, '}', depth+1)
	case r.take('['):
		n.Kind, err = List, r.members(n, ']', depth+1)
	case r.take('"'):
		n.Kind = String
		n.Text, err = r.quoted()
	default:
		err = r.literal(n)
	}
	return n, err
}

func (r *jsonReader) members(n *Node, closer byte, depth int) error {
	if depth > MaxDepth {
		return tooDeep(r.line)
	}
	start := len(r.stack)
	for !r.take(closer) {
		item, err := r.member(closer == '}', depth)
		if err != nil {
			return err
		}
		r.stack = append(r.stack, item)
		if !r.take(',') && (r.rest == "" || r.rest[0] != closer) {
			return r.want("a comma or " + string(closer))
		}
	}
	n.Items, r.stack = slices.Clone(r.stack[start:]), r.stack[:start]
	return nil
}

func (r *jsonReader) member(keyed bool, depth int) (*Node, error) {
	if !keyed {
		return r.value(depth)
	}
	if !r.take('"') {
		return nil, r.want("a field's name in double quotes")
	}
	line := r.line
	key, err := r.quoted()
	if err != nil {
		return nil, err
	}
	if !r.take(':') {
		return nil, r.want("a colon")
	}
	n, err := r.value(depth)
	if err != nil {
		return nil, err
	}
	n.Key, n.Line = key, line
	return n, nil
}

// quoted reads the rest of a string whose opening quote has been taken.
func (r *jsonReader) quoted() (string, error) {
	escaped := false
	for i := 0; i < len(r.rest) && r.rest[i] != '\n'; i++ {
		switch r.rest[i] {
		case '\\':
			escaped = true
			i++
			if i < len(r.rest) && strings.IndexByte(`"\/bfnrtu`, r.rest[i]) < 0 {
				return "", errorf(r.line, `invalid JSON: \%.1s is no escape; write a backslash as \\`, r.rest[i:])
			}
		case '"':
			s := r.rest[:i]
			r.rest = r.rest[i+1:]
			if escaped {
				if err := json.Unmarshal([]byte(`"`+strings.ReplaceAll(s, "\t", `\t`)+`"`), &s); err != nil {
					return "", errorf(r.line, "invalid JSON: %v", err)
				}
			}
			return s, nil
		}
	}
	return "", errorf(r.line, "invalid JSON: a string is not closed on its line")
}

func (r *jsonReader) literal(n *Node) error {
	size := strings.IndexAny(r.rest, " \t\r\n,]}/#")
	if size < 0 {
		size = len(r.rest)
	}
	switch word := r.rest[:size]; {
	case word == "null":
	case strings.EqualFold(word, "true") || strings.EqualFold(word, "false"):
		n.Kind, n.Text = Bool, word
	case word != "" && strings.IndexByte("-0123456789", word[0]) >= 0 && json.Valid([]byte(word)):
		n.Kind, n.Text = Number, word
	default:
		return r.want("a value")
	}
	r.rest = r.rest[size:]
	return nil
}
