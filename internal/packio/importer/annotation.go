package importer

import (
	"regexp"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
)

// An annotation is a piece of a Rasa example. Plain text has no entity.
type annotation struct{ text, entity, role, value string }

const (
	label      = `[\pL_][\pL\pM\pN_.\- ]{0,100}`
	attributes = `\{[^{}]*\}`
)

var (
	// annotated is [text](entity), [text](entity:value), [text]{...} or [text][{...}, {...}].
	annotated = regexp.MustCompile(`\[([^\[\]]+)\](?:\(([^():\[\]]+)(?::([^()\[\]]*))?\)|(` + attributes + `)|\[\s*(` + attributes + `)((?:\s*,\s*` + attributes + `)*)\s*\])`)
	// damaged are the usual slips. Each has the words in its first group.
	damaged = []*regexp.Regexp{
		regexp.MustCompile(`\[([^\[\]]+)\] +(?:\([\pL_][\pL\pM\pN_.:\-]*\)|` + attributes + `)`), // a space before the label
		regexp.MustCompile(`\(([^()\[\]]+)\) ?\[` + label + `\]`),                                // swapped brackets
		regexp.MustCompile(`\(([^()\[\]]+)\) ?\{\s*["']entity[^{}]*\}`),
		regexp.MustCompile(`[\[({]?([^()\[\]{}]*)[\])}]\([\pL_][\pL\pM\pN_.\-]*[)\]}]`), // a wrong or missing bracket
		regexp.MustCompile(`\[([^()\[\]]+)\([\pL_][\pL\pM\pN_.\-]*\)\]?`),               // the words never closed
		regexp.MustCompile(`\[([^\[\]]+)\](?:\([\pL\pM\pN_.:\-]*\)?|\[[\pL\pM\pN_.\-]+\])`),
		regexp.MustCompile(`\[?([^\[\]]*)\]?\{\s*["']entity[^{}\[\]]*\}?`), // the label never closed
		regexp.MustCompile(`([^\[\]]*)[\[\]]`),
	}
)

// annotations splits an example at its markup. With repair, it also takes
// broken markup out of the text and keeps the words.
func (b *Bot) annotations(at *node, text string, repair bool) []annotation {
	var out []annotation
	broken := false
	plain := func(s string) {
		if repair && strings.ContainsAny(s, "[]{") {
			original := s
			for _, slip := range damaged {
				s = slip.ReplaceAllString(s, "$1")
			}
			broken = broken || s != original
		}
		out = append(out, annotation{text: s})
	}
	done := 0
	for _, m := range annotated.FindAllStringSubmatchIndex(text, -1) {
		group := func(i int) string {
			if m[2*i] < 0 {
				return ""
			}
			return text[m[2*i]:m[2*i+1]]
		}
		a := annotation{text: group(1), entity: tidy(group(2)), value: tidy(group(3))}
		if json := group(4) + group(5); json != "" {
			b.readAttributes(at, &a, json)
		}
		if !repair && (a.entity == "" || strings.ContainsAny(a.entity, "/ ") || a.value != "" && group(2) != "") {
			continue // such as a Markdown link in a table's text
		}
		if group(6) != "" {
			b.note(at, "kept only the first entity of %.60q", a.text)
		}
		broken = broken || a.entity == ""
		plain(text[done:m[0]])
		out, done = append(out, a), m[1]
	}
	plain(text[done:])
	if broken {
		b.note(at, "dropped a broken annotation, and kept its words, in %.120q", text)
	}
	return out
}

func (b *Bot) readAttributes(at *node, a *annotation, json string) {
	n, err := datafile.JSON(json)
	if err != nil { // single or curly quotes, or none
		n, _ = datafile.YAML(strings.NewReplacer("“", `"`, "”", `"`).Replace(json))
	}
	a.entity, a.role, a.value = tidy(n.Get("entity").String()), tidy(n.Get("role").String()), tidy(n.Get("value").String())
	if n.Get("group").String() != "" {
		b.noteOnce(at, "dropped the groups of the entity %.80q; a slot that is said twice is reported twice, in order", a.entity)
	}
}
