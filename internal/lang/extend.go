package lang

import (
	"errors"
	"slices"
	"strings"

	"github.com/intently/intently/internal/lang/list"
)

// packTables are the tables that a pack can add lines to.
var packTables = []string{"paraphrases", "opposites"}

// Headings lists what a pack can add lines to: the roles, the lists, and
// the tables of paraphrases and opposites.
func Headings() []string {
	return slices.Concat(roleNames, slices.Sorted(slices.Values(list.Headings())), packTables)
}

// Check says what is wrong with a line that a pack adds under one of Headings.
func Check(heading, line string) error {
	switch {
	case strings.ContainsAny(line, "\r\n"):
		return errors.New("it has several lines: make each an item of the list")
	case heading == "opposites" && strings.Count(line, "|") != 1:
		return errors.New(`opposites stand left and right of one bar, as in "open | close shut"`)
	case slices.Contains(packTables, heading):
		return nil
	}
	return expand(line, func([]string) {})
}

// essentials are the roles without which a kind of sentence isn't understood. Any
// one role of a row will do.
var essentials = []struct {
	roles Role
	name  string
}{
	{Negator | FinalNegator | ClauseNegator, "negator"},
	{Yes, "yes"},
	{No, "no"},
	{Cancel, "cancel"},
	{Common, "common"},
	{Opener | Filler | Closing, "filler"},
	{AboutQuestion | FinalAboutQuestion, "about-question"},
	{Condition, "condition"},
	{Correction | WeakCorrection, "correction"},
	{Conjunction, "conjunction"},
}

// Lacks returns the headings that a language needs most and has nothing under.
func (l *Language) Lacks() (headings []string) {
	for _, e := range essentials {
		if l.words().filled&e.roles == 0 {
			headings = append(headings, e.name)
		}
	}
	return headings
}
