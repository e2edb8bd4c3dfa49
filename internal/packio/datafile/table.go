package datafile

import (
	"slices"
	"strings"
)

// A Table is a CSV or TSV file of sentences and their intents.
type Table struct {
	// Header is empty if the file has none.
	Header Row
	// Text, Intent and Locale are the columns. Locale is -1 if there is none.
	Text, Intent, Locale int
	// Rows leaves out blank rows, comments and repeats of the header.
	Rows []Row
	// Faults explains each row that was left out because it can't be read.
	Faults []*Error
	// Doubts explains each row that a quote may have run past the end of.
	Doubts []*Error
	// Title is the rows above the header.
	Title []Row
}

// A Row is one record, without the space around its cells or empty cells at its end.
type Row struct {
	Line  int
	Cells []string
	raw   string
}

// Cell returns a column's text, or "" if the row has no such column.
func (r Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// The headings of each column, best first: beside "intent", a "category" is something else.
var (
	textHeadings = []string{
		"transcript", "text", "utterance", "sentence", "example", "phrase", "training phrase", "user says",
		"user input", "query", "question", "instruction", "message", "input", "sample", "pattern", "prompt",
	}
	intentHeadings = []string{
		"expected intent", "intent", "intent id", "intent name", "intent label", "label text", "label name",
		"label", "expected", "class", "tag", "category", "target",
	}
	localeHeadings = []string{"locale", "language", "lang"}
)

const (
	separators = ",\t;|"
	headRows   = 30 // how far down the header may be
)

// ReadTable finds the separator, the header and the columns.
func ReadTable(text string) (*Table, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errorf(0, "the file is empty")
	}
	if line, _, _ := strings.Cut(text, "\n"); len(line) == len("sep=;") && strings.EqualFold(line[:4], "sep=") {
		text = text[len(line):] // Excel's hint, which only repeats what the header shows
	}
	for _, separator := range []byte(separators) {
		head, _ := split(text, separator, headRows)
		for i, row := range head {
			t := &Table{Header: row, Title: head[:i]}
			t.Text, t.Intent = row.column(textHeadings), row.column(intentHeadings)
			if t.Text < 0 || t.Intent < 0 {
				continue
			}
			t.Locale = row.column(localeHeadings)
			for _, column := range []int{t.Text, t.Intent} {
				if slices.ContainsFunc(row.Cells[column+1:], func(s string) bool { return SameKey(s, row.Cells[column]) }) {
					return nil, errorf(row.Line, "two columns are headed %q; rename the one that should not be read", row.Cells[column])
				}
			}
			return t, t.fill(text, separator, i+1, len(row.Cells))
		}
	}
	return readHeadless(text)
}

func (r Row) column(headings []string) int {
	for _, heading := range headings {
		i := slices.IndexFunc(r.Cells, func(cell string) bool {
			cell = strings.Trim(cell, "#*: ")
			return SameKey(cell, heading) || SameKey(cell, heading+"s")
		})
		if i >= 0 {
			return i
		}
	}
	return -1
}

func (t *Table) fill(text string, separator byte, skip, width int) error {
	rows, err := split(text, separator, MaxNodes)
	if err != nil {
		return err
	}
	for _, row := range t.unmerge(rows[skip:], separator) {
		switch {
		case slices.EqualFunc(row.Cells, t.Header.Cells, strings.EqualFold):
		case len(row.Cells) > width:
			t.Faults = append(t.Faults, errorf(row.Line,
				"the row has %d cells, not %d; put text that holds %q in double quotes", len(row.Cells), width, separator))
		case row.Cell(t.Text) == "":
			t.Faults = append(t.Faults, errorf(row.Line, "the row has no text"))
		case row.Cell(t.Intent) == "":
			t.Faults = append(t.Faults, errorf(row.Line, "the row has no intent"))
		default:
			t.Rows = append(t.Rows, row)
		}
	}
	return nil
}

// unmerge takes apart the rows that a stray quote joined with a later one. That
// is also how a cell holds a line break, so it takes proof: each line is a whole
// row, and one in the quotes has an intent that a plain row has too.
func (t *Table) unmerge(rows []Row, separator byte) []Row {
	intents := map[string]bool{}
	for _, row := range rows {
		if !strings.Contains(row.raw, "\n") {
			intents[row.Cell(t.Intent)] = true
		}
	}
	var out []Row
	for _, row := range rows {
		lines, known := t.asLines(row, separator), 0
		for _, line := range lines {
			if intents[line.Cell(t.Intent)] {
				known++
			}
		}
		if intents[row.Cell(t.Intent)] {
			known-- // that one is outside the quotes
		}
		switch {
		case len(lines) == 0:
			out = append(out, row)
		case known > 0:
			t.Doubts = append(t.Doubts, errorf(row.Line, "a quote is not closed on its line; read it as text, and the %d lines as a row each", len(lines)))
			out = append(out, lines...)
		default:
			t.Doubts = append(t.Doubts, errorf(row.Line, "a quote joins %d lines into one row; if they are a row each, close or remove it", len(lines)))
			out = append(out, row)
		}
	}
	return out
}

// asLines returns the lines of a row if it has several, and each could be a row.
func (t *Table) asLines(row Row, separator byte) (lines []Row) {
	if !strings.Contains(row.raw, "\n") {
		return nil
	}
	for i, text := range strings.Split(row.raw, "\n") {
		one, _ := split(text, separator, 1) // no larger than the whole, which was read
		for _, line := range one {
			if line.Cell(t.Text) == "" || line.Cell(t.Intent) == "" {
				return nil
			}
			line.Line = row.Line + i
			lines = append(lines, line)
		}
	}
	return lines
}

// readHeadless reads two columns if it is plain which is which: labels are
// mostly single words and sentences mostly aren't, or else labels repeat.
func readHeadless(text string) (*Table, error) {
	for _, separator := range []byte("\t,;|") {
		rows, _ := split(text, separator, 5000)
		first := slices.IndexFunc(rows, func(r Row) bool { return len(r.Cells) == 2 })
		var pairs int
		var spaced [2]int
		distinct := [2]map[string]bool{{}, {}}
		for _, row := range rows {
			if len(row.Cells) != 2 {
				continue
			}
			pairs++
			for i, cell := range row.Cells {
				distinct[i][cell] = true
				if strings.Contains(cell, " ") {
					spaced[i]++
				}
			}
		}
		if pairs == 0 || pairs*3 < len(rows)*2 {
			continue
		}
		for label := range 2 {
			sentence := 1 - label
			words := spaced[label]*10 <= pairs && spaced[sentence]*2 >= pairs && len(distinct[label]) <= len(distinct[sentence])
			repeats := len(distinct[label])*2 <= len(distinct[sentence]) && spaced[label] <= spaced[sentence]
			// A first row with one heading that we know is a header with one that we don't.
			top := rows[first]
			headed := top.column(intentHeadings) >= 0 || top.column(textHeadings) >= 0
			if (words || repeats) && (!headed || slices.ContainsFunc(rows[first+1:], func(r Row) bool { return r.Cell(label) == top.Cells[label] })) {
				t := &Table{Text: sentence, Intent: label, Locale: -1}
				return t, t.fill(text, separator, 0, 2)
			}
		}
	}
	return nil, errorf(1, `can't tell which column holds the sentences and which the intents; head them "text" and "intent"`)
}

// split returns up to limit rows that aren't blank. Unlike encoding/csv, it
// reads a quote that closes nothing as text, and neither fails nor swallows
// the following rows.
func split(text string, separator byte, limit int) ([]Row, error) {
	var rows []Row
	ends := string(separator) + "\n"
	for line, cells := 1, 0; text != "" && len(rows) < limit; line++ {
		row := Row{Line: line, raw: text}
		for more := true; more; {
			if cells++; cells > MaxNodes {
				return nil, tooMany(line)
			}
			cell, size, ok := quotedCell(text, ends)
			if !ok {
				if size = strings.IndexAny(text, ends); size < 0 {
					size = len(text)
				}
				cell = text[:size]
			}
			line += strings.Count(cell, "\n")
			row.Cells = append(row.Cells, strings.Trim(strings.TrimSpace(cell), "\ufeff\u200b"))
			more = size < len(text) && text[size] == separator
			text = text[min(size+1, len(text)):]
		}
		row.raw = strings.TrimSuffix(row.raw[:len(row.raw)-len(text)], "\n")
		for len(row.Cells) > 0 && row.Cells[len(row.Cells)-1] == "" {
			row.Cells = row.Cells[:len(row.Cells)-1]
		}
		if len(row.Cells) > 1 || len(row.Cells) == 1 && !strings.HasPrefix(row.Cells[0], "#") {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// quotedCell reads a cell that is wholly in quotes, and returns its size in text.
func quotedCell(text, ends string) (cell string, size int, ok bool) {
	body, ok := strings.CutPrefix(strings.TrimLeft(text, " "), `"`)
	for i := 0; ok && i < len(body); i++ {
		if body[i] != '"' {
			continue
		}
		if strings.HasPrefix(body[i+1:], `"`) {
			i++
			continue
		}
		rest := strings.TrimLeft(body[i+1:], " ")
		return strings.ReplaceAll(body[:i], `""`, `"`), len(text) - len(rest), rest == "" || strings.IndexByte(ends, rest[0]) >= 0
	}
	return "", 0, false
}
