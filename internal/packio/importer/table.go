package importer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
)

// fallbackLabels are what tables and Rasa projects call a sentence to reject.
var fallbackLabels = []string{unknownID, "none", "oos", "out of scope", "fallback", "nlu fallback", "default fallback intent"}

// labelFirst is [slot : value], the markup of several public data sets.
var labelFirst = regexp.MustCompile(`\[([\pL_][\pL\pN_.\-]*) : ([^\[\]]+)\]`)

func readTables(b *Bot, files []file) {
	b.looseIDs = true
	for _, f := range files {
		b.file = f.name
		b.table(f.table)
	}
}

func (b *Bot) table(t *datafile.Table) {
	for _, row := range t.Title {
		b.note(&node{Line: row.Line}, "dropped the row %.60q above the header", strings.Join(row.Cells, " "))
	}
	for _, fault := range t.Faults {
		b.note(&node{Line: fault.Line}, "dropped a row: %s", fault.Message)
	}
	for _, doubt := range t.Doubts {
		b.note(&node{Line: doubt.Line}, "%s", doubt.Message)
	}
	if t.Header.Cells == nil {
		b.note(nil, "there is no header; read column %d as the text and column %d as the intent", t.Text+1, t.Intent+1)
	}
	for i, heading := range t.Header.Cells {
		if i != t.Text && i != t.Intent && i != t.Locale {
			b.note(&node{Line: t.Header.Line}, "dropped column %d, %.60q", i+1, heading)
		}
	}
	// A row without a locale is in no language in particular, so the pack can't have one.
	mixed := slices.ContainsFunc(t.Rows, func(row datafile.Row) bool { return row.Cell(t.Locale) == "" })
	for _, row := range t.Rows {
		at, label := &node{Line: row.Line}, row.Cell(t.Intent)
		if slices.ContainsFunc(fallbackLabels, func(s string) bool { return datafile.SameKey(s, label) }) {
			label = b.fallback(at, label)
		}
		if tag := row.Cell(t.Locale); mixed && tag != "" && datafile.IsLocale(tag) {
			b.locale = tag
		} else {
			b.speak(at, tag)
		}
		in := b.intent(at, label)
		var chunks []chunk
		for _, a := range b.annotations(at, labelFirst.ReplaceAllString(row.Cell(t.Text), "[$2]($1)"), false) {
			c := chunk{text: a.text}
			if a.entity != "" {
				c.slot = b.slot(at, in, a.entity, typeText)
			}
			chunks = append(chunks, c)
		}
		b.example(at, in, chunks...)
	}
}

// noneIsUnknown returns an intent of LUIS or CLU.
func (b *Bot) noneIsUnknown(at *node, name string) *Intent {
	if strings.EqualFold(name, "None") {
		name = b.fallback(at, name)
	}
	return b.intent(at, name)
}

// fallback returns the id that takes the place of a tool's fallback intent.
func (b *Bot) fallback(at *node, name string) string {
	if name != unknownID {
		b.noteOnce(at, "the intent %.80q became %q, whose examples teach what to reject", name, unknownID)
	}
	return unknownID
}
