package pack

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/packio/datafile"
)

// A Case is a sentence with the answer that it should get, or a dialog. It needs
// a Transcript with an ExpectedIntent or Do, or else Turns. The examples of a
// Pack have only the first four fields.
type Case struct {
	Transcript     string `json:"transcript"`
	ExpectedIntent string `json:"expectedIntent"`
	// ExpectedEntities maps a slot to its value, as said or normalized, or to
	// a list of them.
	ExpectedEntities map[string]any `json:"expectedEntities,omitempty"`
	Locale           string         `json:"locale,omitempty"`

	// Negated says that the sentence asks for ExpectedIntent not to be done.
	Negated bool `json:"negated,omitempty"`
	// Do is all that should run, with no question asked. If it is empty and not
	// nil, no command may run.
	Do []Action `json:"do,omitzero"`
	// Status, beside Do or in a turn, is how the turn should end: "needs_slot".
	Status string `json:"status,omitempty"`
	// Turns are said in one session. In a turn without Do, no command may run.
	Turns []Case `json:"turns,omitempty"`

	// Values, States and Now are those of the request, and TimeZone is a zone
	// such as Europe/Paris. A turn that has none has its dialog's.
	Values   map[string][]entity.Value `json:"values,omitempty"`
	States   []string                  `json:"states,omitempty"`
	Now      time.Time                 `json:"now,omitzero"`
	TimeZone string                    `json:"timeZone,omitempty"`
}

// An Action is an intent that runs. Unless Slots is nil, it lists every value
// but the defaults, as Case.ExpectedEntities does.
type Action struct {
	Intent string         `json:"intent"`
	Slots  map[string]any `json:"slots,omitzero"`
}

// isPlain reports whether a case is only a labelled sentence.
func (c *Case) isPlain() bool {
	aboutRunning := c.Negated || c.Do != nil || c.Status != "" || c.Turns != nil
	hasCircumstances := c.Values != nil || c.States != nil || !c.Now.IsZero() || c.TimeZone != ""
	return !aboutRunning && !hasCircumstances
}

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
	r := caseReader{decoder: d, locales: map[string]bool{"": true}}
	cases := make([]Case, len(items))
	for i, item := range items {
		cases[i] = r.read(item)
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
		item := &node{Kind: datafile.Map, Line: row.Line, Items: []*node{
			cell("text", table.Text), cell("intent", table.Intent), cell("locale", table.Locale), slots,
		}}
		for column, value := range row.Cells {
			heading := table.Header.Cell(column)
			kind, name, named := strings.Cut(heading, ":")
			switch {
			case value == "":
			case named && datafile.SameKey(kind, "slot"):
				slots.Items = append(slots.Items, cell(strings.TrimSpace(name), column))
			case slices.Contains(caseColumns, spelt(heading, caseColumns)):
				item.Items = append(item.Items, d.jsonCell(cell(heading, column)))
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
		items[i] = item
	}
	return items, nil
}

// caseColumns are the fields that a table may have besides those of an example.
var caseColumns = []string{"negated", "do", "values", "states", "now", "timeZone"}

// jsonCell returns the list or the map that a cell holds, or else the cell.
func (d *decoder) jsonCell(cell *node) *node {
	if !datafile.LooksLikeJSON(cell.Text) && !strings.HasPrefix(cell.Text, "[") {
		return cell
	}
	value, err := datafile.JSON(cell.Text)
	if err != nil {
		d.fail(cell, "the column %q holds broken JSON", cell.Key)
		return &node{Key: cell.Key}
	}
	var place func(n *node)
	place = func(n *node) {
		n.Line = cell.Line
		for _, item := range n.Items {
			place(item)
		}
	}
	place(value)
	value.Key = cell.Key
	return value
}
