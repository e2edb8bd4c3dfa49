package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/intently/intently/internal/packio/datafile"
)

// A Problem is one fault, with its place.
type Problem struct {
	// File is the pack's ID if the pack was built in Go.
	File string `json:"file,omitempty"`
	// Line counts from 1. It is 0 if unknown.
	Line int `json:"line,omitempty"`
	// Field is a path such as intents[0].examples[3].
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
}

// String returns "file:line: field: message", on one line.
func (p Problem) String() string {
	place := p.File
	if p.Line > 0 {
		place = cmp.Or(place, "line") + ":" + strconv.Itoa(p.Line)
	}
	parts := slices.DeleteFunc([]string{place, p.Field, p.Message}, func(s string) bool { return s == "" })
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.Join(parts, ": "))
}

// An Error lists every problem of the packs or files that were given.
type Error struct {
	Problems []Problem `json:"problems"`
}

// Error gives each problem a line.
func (e *Error) Error() string {
	if len(e.Problems) == 1 {
		return e.Problems[0].String()
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%d problems:", len(e.Problems))
	for _, p := range e.Problems {
		b.WriteString("\n  " + p.String())
	}
	return b.String()
}

// maxProblems keeps a refusal quick and small when a huge file is wrong throughout.
const maxProblems = 1000

// problems collects up to maxProblems, and a last one that says there are more.
type problems []Problem

func (ps problems) full() bool { return len(ps) > maxProblems }

func (ps *problems) add(p Problem) {
	if len(*ps) == maxProblems {
		p = Problem{Message: fmt.Sprintf("there are more problems than these %d", maxProblems)}
	}
	if !ps.full() {
		*ps = append(*ps, p)
	}
}

// err returns nil, or an *Error in the order of files and lines.
func (ps problems) err() error {
	if len(ps) == 0 {
		return nil
	}
	slices.SortStableFunc(ps[:min(len(ps), maxProblems)], func(a, b Problem) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
	})
	return &Error{Problems: ps}
}

func unreadable(file string, err error) Problem {
	line, message := datafile.Explain(err)
	return Problem{File: file, Line: line, Message: message}
}

// A source remembers where a loaded pack's parts stood. It never changes after
// loading, so clones share it.
type source struct {
	file string
	// lines has the line of each field. Lists of text can be long, so items
	// has theirs, by the list's field.
	lines map[string]int
	items map[string][]int
	// written maps a field to its name in the file, where the two differ.
	written map[string]string
}

// Problem places a finding about p. The field follows the Pack's JSON names, as
// in "entities[1].normalizer". A loaded pack supplies the file, and the line of
// the field or of the nearest one around it.
func (p *Pack) Problem(field, message string) Problem {
	switch {
	case p == nil:
		return Problem{Field: field, Message: message}
	case p.source == nil:
		return Problem{File: p.ID, Field: field, Message: message}
	}
	s := p.source
	for outer := field; outer != ""; outer = parent(outer) {
		if written, ok := s.written[outer]; ok {
			if strings.Contains(written, ".value[") && field == outer+".value" {
				field = outer
			}
			field = written + field[len(outer):]
			break
		}
	}
	return Problem{File: s.file, Line: s.line(field), Field: field, Message: message}
}

func (s *source) line(field string) int {
	for ; field != ""; field = parent(field) {
		if line, ok := s.lines[field]; ok {
			return line
		}
		list := parent(field)
		i, err := strconv.Atoi(strings.Trim(field[len(list):], "[]"))
		if lines := s.items[list]; err == nil && 0 <= i && i < len(lines) {
			return lines[i]
		}
	}
	return s.lines[""]
}

func parent(field string) string { return field[:max(strings.LastIndexAny(field, ".["), 0)] }

func index(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// suggest returns `; did you mean "x"?` for the known name nearest to a wrong
// one, and else lists a few names as the choices.
func suggest[S ~string](wrong string, known []S) string {
	if name := nearest(wrong, known); name != "" {
		return fmt.Sprintf("; did you mean %q?", name)
	}
	if len(known) == 0 || len(known) > 16 {
		return ""
	}
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	return "; the choices are " + strings.Join(names, ", ")
}

func nearest[S ~string](wrong string, known []S) S {
	var best S
	if len(wrong) > 100 {
		return best
	}
	word := []rune(strings.ToLower(wrong))
	least := min(1+len(word)/5, 3) + 1
	for _, name := range known {
		if len(name) > 100 {
			continue
		}
		other := []rune(strings.ToLower(string(name)))
		if max(len(other)-len(word), len(word)-len(other)) >= least {
			continue
		}
		if d := distance(word, other); d < least && d < len(other) {
			best, least = name, d
		}
	}
	if best != "" || len(word) < 4 {
		return best
	}
	for _, name := range known { // "default" for defaultValue
		if strings.HasPrefix(strings.ToLower(string(name)), string(word)) {
			return name
		}
	}
	return best
}

// distance counts the edits between two words. Swapping neighbours is one.
func distance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, last, row = last, row, older
		row[0] = i + 1
		for j := range b {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
