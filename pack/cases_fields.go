package pack

import (
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/packio/datafile"
)

var (
	shortNames     = []string{"text", "intent", "slots"} // in the order of caseFields
	testCaseFields = slices.Concat(caseFields, caseColumns, []string{"status", "turns"})
	actionFields   = []string{"intent", "slots"}
)

// A caseReader reads the items of a file of cases.
type caseReader struct {
	*decoder
	locales map[string]bool // that are known to be valid
}

func (r caseReader) read(n *node) Case {
	before := len(*r.problems)
	c := r.fields(n, false)
	switch hasLabel := c.ExpectedIntent != "" || c.ExpectedEntities != nil || c.Negated; {
	case len(*r.problems) > before:
	case c.Turns != nil && (c.Transcript != "" || c.Do != nil || hasLabel):
		r.fail(n, "a dialog's sentences, and what they do, belong in its turns")
	case c.Turns != nil:
	case blank(c.Transcript):
		r.fail(n, "the case has no transcript")
	case c.ExpectedIntent == "" && (c.Do == nil || hasLabel):
		r.fail(n, `the case has no expectedIntent, which may be "unknown"`)
	}
	return c
}

func (r caseReader) turn(n *node) Case {
	before := len(*r.problems)
	c := r.fields(n, true)
	switch {
	case len(*r.problems) > before:
	case blank(c.Transcript):
		r.fail(n, "the turn has no transcript")
	case c.Turns != nil:
		r.fail(n, "a turn has no turns of its own")
	case c.ExpectedIntent != "" || c.ExpectedEntities != nil || c.Negated, c.Do == nil && c.Status == "":
		r.fail(n, `a turn says what runs in "do", or how it ends in "status", and has no intent or slots of its own`)
	}
	return c
}

func (r caseReader) fields(n *node, isTurn bool) (c Case) {
	r.object(r.withLongNames(n, isTurn), testCaseFields, func(name string, n *node) {
		switch name {
		case "transcript":
			c.Transcript = r.text(n)
		case "expectedIntent":
			c.ExpectedIntent = r.name(n)
		case "expectedEntities":
			c.ExpectedEntities = r.slots(n)
		case "locale":
			c.Locale = r.locale(n)
		case "negated":
			c.Negated = r.boolean(n)
		case "do":
			c.Do = append([]Action{}, listOf(r.decoder, n, r.action)...)
		case "status":
			c.Status = r.name(n)
		case "turns":
			if c.Turns = listOf(r.decoder, n, r.turn); c.Turns == nil {
				r.fail(n, "a dialog needs at least one turn")
			}
		case "values":
			c.Values = mapOf(r.decoder, n, func(n *node) []entity.Value { return listOf(r.decoder, n, r.entityValue) })
		case "states":
			c.States = r.texts(n)
		case "now":
			c.Now = r.instant(n)
		case "timeZone":
			c.TimeZone = r.name(n)
			if _, err := time.LoadLocation(c.TimeZone); err != nil {
				r.expected(n, "a zone such as Europe/Paris")
			}
		}
	})
	return c
}

func (r caseReader) slots(n *node) map[string]any {
	return mapOf(r.decoder, n, func(n *node) any { return r.value(n, false) })
}

func (r caseReader) locale(n *node) string {
	locale := r.name(n)
	if r.locales[locale] = r.locales[locale] || datafile.IsLocale(locale); !r.locales[locale] {
		r.fail(n, localeRule, locale)
	}
	return locale
}

func (r caseReader) instant(n *node) time.Time {
	t, err := time.Parse(time.RFC3339, strings.Replace(r.name(n), " ", "T", 1))
	if err != nil {
		r.expected(n, "a time such as 2026-03-10T09:30:00-05:00")
	}
	// Parse adopts the host's zone when the offsets agree, and with it the host's clock changes.
	_, offset := t.Zone()
	return t.In(time.FixedZone("", offset))
}

// action reads an intent's id, alone or with slots. Without them it has no
// values, since a value that nobody expected makes a wrong action.
func (r caseReader) action(n *node) Action {
	var a Action
	if n.Scalar() {
		a.Intent = r.name(n)
	} else {
		r.object(n, actionFields, func(name string, n *node) {
			if name == "intent" {
				a.Intent = r.name(n)
			} else {
				a.Slots = r.slots(n)
			}
		})
	}
	if a.Intent == "" || a.Intent == "unknown" {
		r.fail(n, `an action needs an intent; "do: []" says that nothing runs`)
	}
	if a.Slots == nil {
		a.Slots = map[string]any{}
	}
	return a
}

// withLongNames renames a case's short fields, and drops those that are the
// author's own, such as an id or a note. One that looks misspelt is reported.
func (r caseReader) withLongNames(n *node, isTurn bool) *node {
	if n.Kind != datafile.Map {
		return n
	}
	// Beside a plain sentence, "status: reviewed" is the author's own, and so are "state" and "row".
	runs := isTurn || n.Get("do") != nil
	known, guessed := slices.Concat(testCaseFields, shortNames), slices.Concat(caseFields, shortNames, []string{"negated"})
	if runs {
		guessed = append(guessed, "status", "states", "values", "timeZone")
	}
	kept := &node{Kind: datafile.Map, Line: n.Line}
	for _, m := range n.Items {
		name := spelt(m.Key, known)
		if name == "entities" && m.Kind == datafile.Map {
			name = "slots"
		}
		if i := slices.Index(shortNames, name); i >= 0 {
			m.Key = caseFields[i]
		} else if !slices.Contains(testCaseFields, name) || name == "status" && !runs {
			if near := nearest(name, guessed); near != "" && !r.problems.full() {
				r.at(keyStep(m.Key), m, func() { r.fail(m, "unknown field; did you mean %q?", near) })
			}
			continue
		}
		kept.Items = append(kept.Items, m)
	}
	return kept
}
