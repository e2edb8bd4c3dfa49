package pack

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
)

type node = datafile.Node

// A decoder turns a file's nodes into Go values. It notes each problem and
// goes on, so that one reading finds them all.
type decoder struct {
	source
	problems *problems
	path     []step
	// inItem is true inside a list that may be long, where only the items'
	// own lines are kept.
	inItem bool
}

// A step is a field's name or, without one, a list's index.
type step struct {
	name  string
	index int
}

func newDecoder(file string, ps *problems) *decoder {
	return &decoder{problems: ps, source: source{
		file: file, lines: map[string]int{}, items: map[string][]int{}, written: map[string]string{},
	}}
}

// field spells the path. It is built on demand, since most values never need it.
func (d *decoder) field() string {
	var b strings.Builder
	for _, s := range d.path {
		switch {
		case s.name == "":
			b.WriteString(index("", s.index))
		case b.Len() > 0:
			b.WriteString("." + s.name)
		default:
			b.WriteString(s.name)
		}
	}
	return b.String()
}

func (d *decoder) at(s step, n *node, read func()) {
	d.path = append(d.path, s)
	if !d.inItem {
		d.lines[d.field()] = n.Line
	}
	read()
	d.path = d.path[:len(d.path)-1]
}

func (d *decoder) fail(n *node, format string, args ...any) {
	if !d.problems.full() {
		d.problems.add(Problem{File: d.file, Line: n.Line, Field: d.field(), Message: fmt.Sprintf(format, args...)})
	}
}

func (d *decoder) expected(n *node, what string) {
	if n.Scalar() {
		d.fail(n, "expected %s, found %.40q", what, n.Text)
	} else {
		d.fail(n, "expected %s, found %s", what, n.Kind)
	}
}

// object calls read for each member that has a value, with its name as names spell it.
func (d *decoder) object(n *node, names []string, read func(name string, n *node)) {
	if n.Kind != datafile.Map {
		d.expected(n, "a map with fields such as "+names[0]+" and "+names[1])
		return
	}
	var seen uint32
	for _, m := range n.Items {
		i := slices.Index(names, m.Key)
		if i < 0 {
			i = slices.IndexFunc(names, func(name string) bool { return datafile.SameKey(name, m.Key) })
		}
		switch {
		case d.problems.full():
			return
		case i < 0:
			d.at(keyStep(m.Key), m, func() { d.fail(m, "unknown field%s", suggest(m.Key, names)) })
		case seen&(1<<i) != 0:
			d.at(step{name: names[i]}, m, func() { d.fail(m, "the field is given twice") })
		default:
			seen |= 1 << i
			if m.Kind != datafile.Null {
				d.at(step{name: names[i]}, m, func() { read(names[i], m) })
			}
		}
	}
}

func keyStep(key string) step {
	if key == "" || len(key) > 200 {
		key = fmt.Sprintf("%.40q", key)
	}
	return step{name: key}
}

// mapOf reads a map whose keys the author chooses.
func mapOf[T any](d *decoder, n *node, read func(*node) T) map[string]T {
	if n.Kind != datafile.Map {
		d.expected(n, "a map")
	}
	if len(n.Members()) == 0 {
		return nil
	}
	out := make(map[string]T, len(n.Items))
	for _, m := range n.Items {
		d.at(keyStep(m.Key), m, func() {
			if _, ok := out[m.Key]; ok {
				d.fail(m, "the name is given twice")
			}
			out[m.Key] = read(m)
		})
	}
	return out
}

// listOf reads a list, or a lone value as a list of one. A faulty item keeps
// its place, so that the later ones keep their index.
func listOf[T any](d *decoder, n *node, read func(*node) T) []T {
	items := n.Each()
	if len(items) == 0 {
		return nil
	}
	out := make([]T, 0, min(len(items), 1024))
	for i, item := range items {
		if d.problems.full() {
			break
		}
		d.at(step{index: i}, item, func() { out = append(out, read(item)) })
	}
	return out
}

// longListOf is listOf for lists that may have very many items.
func longListOf[T any](d *decoder, n *node, read func(*node) T) []T {
	if !d.inItem {
		lines := make([]int, len(n.Each()))
		for i, item := range n.Each() {
			lines[i] = item.Line
		}
		d.items[d.field()], d.inItem = lines, true
		defer func() { d.inItem = false }()
	}
	return listOf(d, n, read)
}

// text reads any scalar as it was spelt: a version 1.10 or a value "no" is text.
func (d *decoder) text(n *node) string {
	switch n.Kind {
	case datafile.List:
		d.fail(n, `expected text, found a list; in YAML, put text that starts with "[" in quotes`)
	case datafile.Map:
		d.fail(n, `expected text, found a map; in YAML, put text that starts with "{" or holds ": " in quotes`)
	}
	return n.Text
}

// name reads an identifier, where space around it can only be a slip.
func (d *decoder) name(n *node) string { return strings.TrimSpace(d.text(n)) }

func (d *decoder) texts(n *node) []string { return longListOf(d, n, d.text) }

func (d *decoder) boolean(n *node) bool {
	value, ok := n.Bool()
	if !ok {
		d.expected(n, "true or false")
	}
	return value
}

func (d *decoder) integer(n *node) int {
	value, ok := n.Int()
	if !ok {
		d.expected(n, "a whole number of at most 9 digits")
	}
	return value
}

func (d *decoder) number(n *node) float64 {
	value, ok := n.Float()
	if !ok {
		d.expected(n, "a number such as 0.5")
	}
	return value
}

// spelt returns the known name that s is another spelling of, else s.
func spelt[S ~string](s string, known []S) S {
	for _, name := range known {
		if datafile.SameKey(s, string(name)) {
			return name
		}
	}
	return S(s)
}

// value reads what encoding/json would, except that a number stays text where
// float64 would lose something: a leading zero or the digits of a long code,
// and if wantText, the end of 1.10.
func (d *decoder) value(n *node, wantText bool) any {
	defer func(inItem bool) { d.inItem = inItem }(d.inItem)
	d.inItem = true
	each := func(n *node) any { return d.value(n, wantText) }
	switch n.Kind {
	case datafile.Null:
		return nil
	case datafile.Bool:
		return n.True()
	case datafile.Number:
		f, ok := n.Float()
		exact := strconv.FormatFloat(f, 'f', -1, 64) == n.Text
		code := strings.Trim(n.Text, "+0123456789") == ""
		if ok && (exact || !wantText && !code) {
			return f
		}
	case datafile.List:
		return append([]any{}, listOf(d, n, each)...)
	case datafile.Map:
		if len(n.Items) == 0 {
			return map[string]any{}
		}
		return mapOf(d, n, each)
	}
	return n.Text
}
