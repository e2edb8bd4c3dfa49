package importer

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/internal/rules/pattern"
)

func decimal(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func (e *Entity) merge(other *Entity) {
	for _, v := range other.Values {
		e.add(v.Value, v.Synonyms...)
	}
	e.Patterns = append(e.Patterns, other.Patterns...)
}

// setDefault keeps a default that suits the slot's type and range.
func (b *Bot) setDefault(at *node, s *Slot, value *node) {
	number, isNumber := value.Float()
	from, to, _ := strings.Cut(s.Rule, "..")
	low, hasLow := (&node{Kind: datafile.Number, Text: from}).Float()
	high, hasHigh := (&node{Kind: datafile.Number, Text: to}).Float()
	switch {
	case s.Type != typeNumber:
		s.Default = value.String()
	case !isNumber || hasLow && number < low || hasHigh && number > high:
		b.note(at, "dropped the default %.40q of the slot %s, which is not a number that it allows", value.Text, s.Name)
	default:
		s.Default = number
	}
}

// dialect is what Python, .NET and RE2 write differently from JavaScript.
var dialect = regexp.MustCompile(`\\.|\(\?P<|\(\?P=\w+\)|\{,\d+\}|^\(\?[iu]+\)`)

func toJavaScript(expr string) string {
	return dialect.ReplaceAllStringFunc(expr, func(s string) string {
		switch {
		case s == `\A`:
			return "^"
		case s == `\Z` || s == `\z`:
			return "$"
		case s[0] == '\\':
			return s
		case s == "(?P<":
			return "(?<"
		case strings.HasPrefix(s, "(?P="):
			return `\k<` + s[len("(?P="):len(s)-1] + ">"
		case s[0] == '{':
			return "{0" + s[1:]
		}
		return "" // a flag that entities have anyway
	})
}

// regex adds a pattern to the entity of that name, if it compiles.
func (b *Bot) regex(at *node, name, expr string) {
	converted := toJavaScript(strings.ReplaceAll(strings.TrimSpace(expr), "\b", `\b`))
	if _, err := pattern.Compile(converted, false); err != nil {
		b.note(at, "dropped the regex %.80q of %.80s: %v", expr, name, err)
	} else if strings.TrimSpace(converted) == "" {
		b.note(at, "dropped an empty regex of %.80s", name)
	} else if e := b.entity(at, name); !e.pairs[[2]string{"", converted}] {
		e.pairs[[2]string{"", converted}], e.Patterns = true, append(e.Patterns, converted)
	}
}

// unanchored takes off the anchors of a regex that its tool matched against a
// value, since here it is matched against the sentence.
func unanchored(expr string) string {
	inner, start := strings.CutPrefix(strings.TrimSpace(expr), "^")
	end := strings.HasSuffix(inner, "$") && !strings.HasSuffix(inner, `\$`)
	if end {
		inner = inner[:len(inner)-1] + `(?!\w)`
	}
	if start {
		inner = `(?<!\w)` + inner
	}
	return inner
}

// linearPatterns returns those of an entity's first patterns that run in linear
// time. They only guide the conversion, which must not wait for a regex.
func linearPatterns(e *Entity) []*regexp.Regexp {
	var out []*regexp.Regexp
	for _, expr := range e.Patterns[:min(len(e.Patterns), 16)] {
		if len(expr) > 1000 {
			continue
		}
		if re, err := regexp.Compile("(?i)" + expr); err == nil {
			out = append(out, re)
		}
	}
	return out
}
