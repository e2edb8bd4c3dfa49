package intenttest

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/measure"
)

// A figure is one headline number of a Report.
type figure struct{ Name, Value, Meaning string }

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// rate is a share that says so when it is of nothing.
func rate(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return percent(measure.Share(part, whole))
}

func (r *Report) title() string {
	title := strconv.Itoa(r.Cases) + " cases"
	if r.Cases == 1 {
		title = "1 case"
	}
	if r.Folds > 0 {
		title += fmt.Sprintf(", cross-validated in %d folds", r.Folds)
	}
	return title
}

// labelled returns the number of cases that name the intent of one sentence.
func (r *Report) labelled() (n int) {
	for _, s := range r.Intents {
		n += s.Expected
	}
	return n
}

func (r *Report) figures() []figure {
	list := []figure{
		{"exact", percent(r.Exact), "got all that the case says"},
		{"wrong actions", percent(r.WrongActions), "ran a command that wasn't asked for, or only a part"},
	}
	if c := r.Changes; c != nil {
		list[0].Meaning += "; was " + percent(c.EarlierExact)
		if c.EarlierWrongActions != nil {
			list[1].Meaning += "; was " + percent(*c.EarlierWrongActions)
		}
		list = append(list, figure{"broke", strconv.Itoa(len(c.Broke)), fmt.Sprintf("got worse, of the %d that the earlier report has too", c.Shared)},
			figure{"mended", strconv.Itoa(len(c.Mended)), "became exact"})
	}
	labelled := r.labelled()
	if labelled == 0 {
		return list
	}
	of := ""
	if labelled < r.Cases {
		of = fmt.Sprintf("of the %d that name an intent ", labelled)
	}
	list = append(list, figure{"accuracy", percent(r.Accuracy), of + "got the expected intent"},
		figure{"wrong", percent(r.Wrong), "got another intent, not unknown"})
	if s := r.AllSlots; s != nil {
		list = append(list, figure{"slot F1", percent(s.F1), fmt.Sprintf("precision %s, recall %s", rate(s.Right, s.Found), rate(s.Right, s.Expected))})
	}
	anyInScope := r.OutOfScope == nil || r.OutOfScope.Cases < labelled
	if o := r.OutOfScope; o != nil {
		meaning := fmt.Sprintf("of %d out of scope", o.Cases)
		if anyInScope {
			meaning += "; AUROC " + percent(o.AUROC)
		}
		list = append(list, figure{"rejected", percent(o.Rejected), meaning})
	}
	if anyInScope {
		list = append(list, figure{"top-1", percent(r.Top1), "of best guesses in scope are right"},
			figure{"calibration error", percent(r.CalibrationError), "between confidence and being right"})
	}
	return list
}

// pairs returns the confusions of two intents. Those with unknown would crowd
// them out, and show in each intent's recall.
func (r *Report) pairs() []Confusion {
	var pairs []Confusion
	for _, c := range r.Confusions {
		if c.Expected != intent.Unknown && c.Got != intent.Unknown {
			pairs = append(pairs, c)
		}
	}
	return pairs
}

// WriteText writes the Report for a terminal or a test's log. Each list is cut
// to its worst rows, unless rows is 0.
func (r *Report) WriteText(w io.Writer, rows int) error {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	section := func(title string, n int) int {
		if rows > 0 && n > rows {
			title, n = fmt.Sprintf("%s (%d of %d)", title, rows, n), rows
		}
		if n > 0 {
			fmt.Fprintf(table, "\n%s\n", title)
		}
		return n
	}
	row := func(cells ...any) {
		texts := make([]string, len(cells))
		for i, cell := range cells {
			texts[i] = printable(fmt.Sprint(cell))
		}
		fmt.Fprintf(table, "  %s\n", strings.Join(texts, "\t"))
	}
	scores := func(title, name string, list []Score) {
		for i, s := range list[:section(title, len(list))] {
			if i == 0 {
				row(name, "expected", "precision", "recall", "F1")
			}
			row(s.Name, s.Expected, rate(s.Right, s.Found), rate(s.Right, s.Expected), percent(s.F1))
		}
	}
	misses := func(title string, list []Miss) {
		for _, m := range list[:section(title, len(list))] {
			if m.WrongAction {
				row(quote(sentenceOf(m.Case)) + "  WRONG ACTION")
			} else {
				row(quote(sentenceOf(m.Case)))
			}
			for _, fault := range m.Faults {
				row("  " + fault)
			}
			row("  why: " + m.Explanation)
		}
	}

	fmt.Fprintln(table, r.title())
	for _, f := range r.figures() {
		row(f.Name, f.Value, f.Meaning)
	}
	if c := r.Changes; c != nil {
		misses("Broke", c.Broke)
		for _, m := range c.Mended[:section("Mended", len(c.Mended))] {
			row(quote(sentenceOf(m.Case)))
		}
	}
	harmless := slices.DeleteFunc(slices.Clone(r.Misses), func(m Miss) bool { return m.WrongAction })
	misses("Misses, worst first", append(r.wrongActions(), harmless...))
	scores("Intents, worst first", "intent", r.Intents)
	scores("Slots, worst first", "slot", r.Slots)
	pairs := r.pairs()
	for _, c := range pairs[:section("Most confused", len(pairs))] {
		row(c.Count, c.Expected, "taken for "+c.Got)
	}
	if r.labelled() > 0 {
		fmt.Fprint(table, "\nWhat each threshold would do\n")
		row("min confidence", "accept right", "accept wrong", "miss", "reject rightly", "precision")
		for i, t := range r.Thresholds {
			if i%2 == 0 {
				row(fmt.Sprintf("%.1f", t.MinConfidence), t.Right, t.Wrong, t.Missed, t.Rejected, rate(t.Right, t.Right+t.Wrong))
			}
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// printable keeps a name or a sentence from breaking a table or steering a terminal.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
