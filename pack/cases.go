package pack

import (
	"fmt"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
)

// LoadCases reads an evaluation set: JSON Lines, a JSON or YAML list, a pack's
// examples, or a CSV or TSV table. Fields have the JSON names of a Case, or
// the short names text, intent and slots. An *Error lists what is wrong.
func LoadCases(path string) ([]Case, error) {
	data, err := datafile.ReadFile(datafile.Disk{}, path)
	if err != nil {
		return nil, fmt.Errorf("loading cases from %s: %w", path, err)
	}
	var ps problems
	cases, err := newDecoder(path, &ps).cases(data)
	if err != nil {
		ps.add(unreadable(path, err))
	} else if len(cases) == 0 && len(ps) == 0 {
		ps.add(Problem{File: path, Message: "the file holds no cases"})
	}
	if err := ps.err(); err != nil {
		return nil, err
	}
	return cases, nil
}

func (d *decoder) cases(data []byte) ([]Case, error) {
	text, err := datafile.Text(data)
	if err != nil {
		return nil, err
	}
	items, err := d.caseNodes(text)
	if err != nil {
		return nil, err
	}
	d.inItem = true
	locales := map[string]bool{"": true}
	var cases []Case
	for _, item := range items {
		before := len(*d.problems)
		c := d.testCase(d.withLongNames(item), nil)
		switch {
		case len(*d.problems) > before:
		case blank(c.Transcript):
			d.fail(item, "the case has no transcript")
		case c.ExpectedIntent == "":
			d.fail(item, `the case has no expectedIntent, which may be "unknown"`)
		case !locales[c.Locale] && !datafile.IsLocale(c.Locale):
			d.fail(item, localeRule, c.Locale)
		default:
			locales[c.Locale] = true
			cases = append(cases, c)
		}
	}
	return cases, nil
}

// yamlStart reports whether the first line that says anything is a YAML item or field.
func yamlStart(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			key, _, isField := strings.Cut(line, ":")
			return line[0] == '-' || isField && !strings.ContainsAny(key, " ,;\t")
		}
	}
	return true
}

func (d *decoder) caseNodes(text string) ([]*node, error) {
	var roots []*node
	var err error
	switch ext := datafile.Ext(d.file); {
	case ext == ".csv", ext == ".tsv":
		return d.tableNodes(text)
	case ext == ".yaml", ext == ".yml", !strings.Contains(ext, "json") && !datafile.LooksLikeJSON(text) && yamlStart(text):
		var root *node
		if root, err = datafile.Parse(".yaml", text); root != nil {
			roots = []*node{root}
		}
	case strings.Contains(ext, "json"), datafile.LooksLikeJSON(text):
		roots, err = datafile.JSONLines(text)
	default:
		return d.tableNodes(text)
	}
	var items []*node
	for _, root := range roots {
		for _, key := range []string{"cases", "examples"} {
			if list := root.Get(key); list.Is(datafile.List) {
				root = list
			}
		}
		if root.Get("intents") == nil { // else a pack without examples
			items = append(items, root.Each()...)
		}
	}
	return items, err
}

var shortNames = []string{"text", "intent", "slots"} // in the order of caseFields

// withLongNames renames a case's short fields, and drops those that are the
// author's own, such as an id or a note. One that looks misspelt is reported.
func (d *decoder) withLongNames(n *node) *node {
	if n.Kind != datafile.Map {
		return n
	}
	known := slices.Concat(caseFields, shortNames)
	kept := &node{Kind: datafile.Map, Line: n.Line}
	for _, m := range n.Items {
		name := spelt(m.Key, known)
		if name == "entities" && m.Kind == datafile.Map {
			name = "slots"
		}
		if i := slices.Index(shortNames, name); i >= 0 {
			m.Key = caseFields[i]
		} else if !slices.Contains(caseFields, name) {
			if near := nearest(name, known); near != "" && !d.problems.full() {
				d.at(keyStep(m.Key), m, func() { d.fail(m, "unknown field; did you mean %q?", near) })
			}
			continue
		}
		kept.Items = append(kept.Items, m)
	}
	return kept
}

// tableNodes gives each row the shape of a case in JSON. Slots are a column of
// JSON maps, or a column each, headed "slot:name".
func (d *decoder) tableNodes(text string) ([]*node, error) {
	table, err := datafile.ReadTable(text)
	if err != nil {
		return nil, err
	}
	for _, fault := range table.Faults {
		d.problems.add(unreadable(d.file, fault))
	}
	items := make([]*node, len(table.Rows))
	for i, row := range table.Rows {
		cell := func(key string, column int) *node {
			return &node{Kind: datafile.String, Line: row.Line, Key: key, Text: row.Cell(column)}
		}
		slots := &node{Kind: datafile.Map, Line: row.Line, Key: "slots"}
		for column, value := range row.Cells {
			heading := table.Header.Cell(column)
			kind, name, named := strings.Cut(heading, ":")
			switch {
			case value == "":
			case named && datafile.SameKey(kind, "slot"):
				slots.Items = append(slots.Items, cell(strings.TrimSpace(name), column))
			case slices.ContainsFunc([]string{"slots", "entities", "expectedEntities"}, func(s string) bool { return datafile.SameKey(s, heading) }):
				values, err := datafile.JSON(value)
				if err != nil || !values.Is(datafile.Map) {
					d.fail(slots, `the column %q must hold a JSON map such as {"room": "kitchen"}`, heading)
				}
				for _, m := range values.Members() {
					m.Line = row.Line
					slots.Items = append(slots.Items, m)
				}
			}
		}
		items[i] = &node{Kind: datafile.Map, Line: row.Line, Items: []*node{
			cell("text", table.Text), cell("intent", table.Intent), cell("locale", table.Locale), slots,
		}}
	}
	return items, nil
}
