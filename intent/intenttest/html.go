package intenttest

import (
	"cmp"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/measure"
)

//go:embed report.html
var pageSource string

// WriteHTML writes the Report as one page, with the confusion matrix and the
// threshold curve. The page has no scripts and loads nothing.
func (r *Report) WriteHTML(w io.Writer) error {
	page, err := template.New("report").Funcs(template.FuncMap{
		"percent": percent, "rate": rate, "sentence": sentenceOf, "split": splitScores,
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	const (
		mostInMatrix = 22 // rows that fit a screen with their counts
		mostPairs    = 12
	)
	pairs := r.pairs()
	view := struct {
		*Report
		Title        string
		Figures      []figure
		Labelled     int
		Curve        curve
		Rows         []thresholdRow
		Pairs        []Confusion
		AllPairs     int
		Whole, Worst *matrix
		Harmful      []Miss
		Groups       []missGroup
	}{
		Report: r, Title: r.title(), Figures: r.figures(), Labelled: r.labelled(), Curve: r.curve(), Rows: r.thresholdRows(),
		Pairs: pairs[:min(len(pairs), mostPairs)], AllPairs: len(pairs), Harmful: r.wrongActions(), Groups: r.missGroups(),
	}
	names := []string{intent.Unknown}
	for _, s := range r.Intents {
		names = append(names, s.Name)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	view.Whole = r.matrix(names)
	if view.Whole.Dense = len(names) > mostInMatrix; view.Whole.Dense && len(r.Confusions) > 0 {
		view.Worst = r.matrix(mostConfused(slices.Concat(pairs, r.Confusions), mostInMatrix))
	}
	return page.Execute(w, view)
}

// splitScores returns the scores that are shown at once, and any that are folded away.
func splitScores(scores []Score) [][]Score {
	const mostShown = 20
	if len(scores) <= mostShown {
		return [][]Score{scores}
	}
	return [][]Score{scores[:mostShown], scores[mostShown:]}
}

// A thresholdRow is InUse if the run had its minimum confidence.
type thresholdRow struct {
	Threshold
	Accepted int
	InUse    bool
}

// thresholdRows returns the Thresholds, with what really happened at the run's own.
func (r *Report) thresholdRows() (rows []thresholdRow) {
	for _, t := range r.Thresholds {
		if r.MinConfidence == nil || t.MinConfidence != *r.MinConfidence {
			rows = append(rows, thresholdRow{t, t.Right + t.Wrong, false})
		}
	}
	if r.MinConfidence == nil {
		return rows
	}
	own := thresholdRow{Threshold: Threshold{MinConfidence: *r.MinConfidence}, InUse: true}
	for _, s := range r.Intents {
		if s.Name == intent.Unknown {
			own.Rejected = s.Right
		} else {
			own.Right, own.Accepted = own.Right+s.Right, own.Accepted+s.Found
		}
	}
	own.Wrong, own.Missed = own.Accepted-own.Right, r.labelled()-own.Accepted-own.Rejected
	rows = append(rows, own)
	slices.SortStableFunc(rows, func(a, b thresholdRow) int { return cmp.Compare(a.MinConfidence, b.MinConfidence) })
	return rows
}

// mostConfused returns up to n names: unknown, and the intents of the first
// confusions, each pair side by side.
func mostConfused(confusions []Confusion, n int) []string {
	names := []string{intent.Unknown}
	for _, c := range confusions {
		fresh := slices.DeleteFunc([]string{c.Expected, c.Got}, func(name string) bool { return slices.Contains(names, name) })
		if len(names)+len(fresh) <= n {
			names = append(names, fresh...)
		}
	}
	return names
}

// A matrix has a row for each expected intent and a column for each one given.
type matrix struct {
	Rows  []matrixRow
	Dense bool
}

type matrixRow struct {
	Name  string
	Cells []matrixCell
}

// A matrixCell is a count, or a run of empty cells, so that the page grows with
// the confusions rather than with the square of the intents.
type matrixCell struct {
	Empty, Count int
	Got, Class   string
}

func (r *Report) matrix(names []string) *matrix {
	if i := slices.Index(names, intent.Unknown); i >= 0 {
		names = append(slices.Delete(names, i, i+1), intent.Unknown)
	}
	column, counts := map[string]int{}, map[string]map[int]int{}
	for i, name := range names {
		column[name], counts[name] = i, map[int]int{}
	}
	expected, cells := map[string]int{}, slices.Clone(r.Confusions)
	for _, s := range r.Intents {
		expected[s.Name] = s.Expected
		cells = append(cells, Confusion{Expected: s.Name, Got: s.Name, Count: s.Right})
	}
	for _, c := range cells {
		if i, shown := column[c.Got]; shown && counts[c.Expected] != nil && c.Count > 0 {
			counts[c.Expected][i] = c.Count
		}
	}
	m := &matrix{}
	for _, name := range names {
		row, at := matrixRow{Name: name}, 0
		for _, i := range append(slices.Sorted(maps.Keys(counts[name])), len(names)) {
			for at < i {
				run := min(i-at, 1000) // the most that a colspan may be
				row.Cells, at = append(row.Cells, matrixCell{Empty: run}), at+run
			}
			if n := counts[name][i]; n > 0 {
				row.Cells, at = append(row.Cells, matrixCell{Count: n, Got: names[i], Class: shade(name, names[i], measure.Share(n, expected[name]))}), at+1
			}
		}
		m.Rows = append(m.Rows, row)
	}
	return m
}

// shade returns the CSS classes of a cell that holds a share of its row.
func shade(expected, got string, share float64) string {
	kind := "wrong"
	switch got {
	case expected:
		kind = "right"
	case intent.Unknown:
		kind = "missed"
	}
	switch {
	case share >= 0.5:
		return kind + " strong"
	case share >= 0.1:
		return kind + " medium"
	}
	return kind
}

// A curve is the thresholds as lines, in the coordinates of the page's chart.
type curve struct {
	Lines  []curveLine
	Xs, Ys []tick
	InUse  *tick
}

type curveLine struct{ Class, Label, Points string }

type tick struct {
	At    float64
	Label string
}

func (r *Report) curve() curve {
	x := func(confidence float64) float64 { return 50 + 600*confidence }
	y := func(share float64) float64 { return 310 - 300*share }
	var c curve
	for i := range 11 {
		at := float64(i) / 10
		c.Xs = append(c.Xs, tick{x(at), fmt.Sprintf("%.1f", at)})
		if i%2 == 0 {
			c.Ys = append(c.Ys, tick{y(at), fmt.Sprintf("%d%%", 10*i)})
		}
	}
	if r.MinConfidence != nil {
		c.InUse = &tick{x(*r.MinConfidence), fmt.Sprint(*r.MinConfidence)}
	}
	all, outside := r.labelled(), cmp.Or(r.OutOfScope, &OutOfScope{}).Cases
	line := func(class, label string, share func(Threshold) (part, whole int)) {
		var points []string
		for _, t := range r.Thresholds {
			if part, whole := share(t); whole > 0 {
				points = append(points, fmt.Sprintf("%.1f,%.1f", x(t.MinConfidence), y(measure.Share(part, whole))))
			}
		}
		if len(points) > 0 {
			c.Lines = append(c.Lines, curveLine{class, label, strings.Join(points, " ")})
		}
	}
	line("right", "accepted right, of those in scope", func(t Threshold) (int, int) { return t.Right, all - outside })
	line("wrong", "accepted wrong, of all", func(t Threshold) (int, int) { return t.Wrong, all })
	line("missed", "rejected, of those out of scope", func(t Threshold) (int, int) { return t.Rejected, outside })
	line("precision", "right, of those accepted", func(t Threshold) (int, int) { return t.Right, t.Right + t.Wrong })
	return c
}

type missGroup struct {
	Title  string
	Misses []Miss
}

func (r *Report) missGroups() []missGroup {
	groups := []missGroup{
		wrongIntent: {Title: "Wrong intent"}, leftUnknown: {Title: "Left unknown"},
		wrongSlots: {Title: "Wrong slots"}, wrongRun: {Title: "Didn't run as expected"},
	}
	for _, m := range r.Misses {
		groups[m.kind()].Misses = append(groups[m.kind()].Misses, m)
	}
	return slices.DeleteFunc(groups, func(g missGroup) bool { return len(g.Misses) == 0 })
}
