package copilot

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/intently/intently/examples/outliner/internal/notes"
)

// A Preview is what the user is asked to approve.
type Preview struct {
	Title     string     `json:"title"`
	Note      string     `json:"note,omitempty"`
	Path      string     `json:"path"`
	Dangerous bool       `json:"dangerous,omitempty"`
	Diff      []DiffLine `json:"diff,omitempty"`
}

// A DiffLine is a line that is added ("+"), removed ("-") or stays (" "), or stands for lines that are not shown ("…"), and then may name the next file.
type DiffLine struct {
	Op   string `json:"op"`
	Text string `json:"text"`
}

const maxDiffLines = 2000

var diffOps = map[udiff.OpKind]string{udiff.Insert: "+", udiff.Delete: "-", udiff.Equal: " "}

var actionNotes = map[notes.Action]string{
	notes.Overwrite: "The present text is kept in the " + notes.TrashFolder + " folder.",
	notes.Trash:     "It goes to the " + notes.TrashFolder + " folder.",
	notes.Move:      "Links to it follow.",
}

func (c *change) preview(dangerous bool) Preview {
	p := Preview{Title: c.title, Note: cmp.Or(c.note, actionNotes[c.Action]), Path: c.Path, Dangerous: dangerous}
	hidden := map[udiff.OpKind]int{}
	if c.Action == notes.Move {
		p.Diff = []DiffLine{{"-", c.Path}, {"+", c.To}}
	} else {
		p.addDiff(c.Plan, "", hidden)
	}
	for _, other := range c.Others {
		p.addDiff(other, other.Path, hidden)
	}
	if removed, added := hidden[udiff.Delete], hidden[udiff.Insert]; removed+added > 0 {
		p.Note = strings.TrimSpace(fmt.Sprintf("%s Not shown: %s removed and %d added.", p.Note, count(removed, "more line"), added))
	}
	return p
}

// addDiff shows a plan's lines under a heading, and counts those for which there is no room.
func (p *Preview) addDiff(plan *notes.Plan, heading string, hidden map[udiff.OpKind]int) {
	// It fails only for edits that are not those of the text.
	unified, _ := udiff.ToUnifiedDiff("", "", plan.Before, udiff.Lines(plan.Before, plan.After), udiff.DefaultContextLines)
	for i, hunk := range unified.Hunks {
		if (i > 0 || heading != "") && len(p.Diff) < maxDiffLines {
			p.Diff = append(p.Diff, DiffLine{"…", heading})
		}
		for _, line := range hunk.Lines {
			if len(p.Diff) < maxDiffLines {
				p.Diff = append(p.Diff, DiffLine{diffOps[line.Kind], strings.TrimRight(line.Content, "\r\n")})
			} else {
				hidden[line.Kind]++
			}
		}
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
