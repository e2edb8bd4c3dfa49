package intenttest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

// A corpus is what valid packs say about their intents, taken together.
type corpus struct {
	packs    []*pack.Pack
	examples []example
	// states are those of the first pack that declares an intent, as in a Processor.
	states  map[string][]string
	lenient map[string]bool
	// types are those of slots, by intent and name.
	types map[[2]string]string
	// unlisted is true for the entities that have no values or patterns.
	unlisted map[string]bool
	runtime  runtimeValues
}

// An example is a sentence that a pack trains on, as a case without markup.
type example struct {
	pack.Case
	pack  *pack.Pack
	field string
	marks []template.Mark
	// checked is true for a pack's top-level examples.
	checked bool
	// key is the same for duplicates.
	key string
}

func newCorpus(packs []*pack.Pack) *corpus {
	c := &corpus{packs: packs, states: map[string][]string{}, lenient: map[string]bool{}, types: map[[2]string]string{}, unlisted: map[string]bool{}}
	for _, p := range packs {
		for _, e := range p.Entities {
			unlisted, declared := c.unlisted[e.Name]
			c.unlisted[e.Name] = (unlisted || !declared) && len(e.Values)+len(e.Patterns) == 0 && e.Range == ""
		}
		for i, in := range p.Intents {
			if _, declared := c.states[in.ID]; !declared {
				c.states[in.ID], c.lenient[in.ID] = in.States, in.Lenient || p.Lenient
			}
			for _, slot := range in.Slots {
				if _, declared := c.types[[2]string{in.ID, slot.Name}]; !declared {
					c.types[[2]string{in.ID, slot.Name}] = slot.Type
				}
			}
			for k, e := range in.Examples {
				c.add(p, fmt.Sprintf("intents[%d].examples[%d]", i, k), false, pack.Case{Transcript: e.Text, ExpectedIntent: in.ID, Locale: e.Locale})
			}
		}
		for i, e := range p.Examples {
			c.add(p, fmt.Sprintf("examples[%d]", i), true, e)
		}
	}
	c.findRuntimeValues()
	return c
}

func (c *corpus) add(p *pack.Pack, field string, checked bool, e pack.Case) {
	plain, marks := template.ParseExample(e.Transcript)
	e.Transcript, e.Locale = plain, cmp.Or(e.Locale, p.Locale)
	if len(e.ExpectedEntities) == 0 && len(marks) > 0 {
		e.ExpectedEntities = map[string]any{}
		for _, m := range marks {
			switch value := plain[m.Start:m.End]; before := e.ExpectedEntities[m.Slot].(type) {
			case string:
				e.ExpectedEntities[m.Slot] = []any{before, value}
			case []any:
				e.ExpectedEntities[m.Slot] = append(before, value)
			default:
				e.ExpectedEntities[m.Slot] = value
			}
		}
	}
	c.examples = append(c.examples, example{Case: e, pack: p, field: field, marks: marks, checked: checked, key: keyOf(plain)})
}

// keyOf returns a sentence without its case, punctuation and fillers.
func keyOf(sentence string) string {
	words, lexicon := text.Words(sentence), lang.Choose("", sentence)
	var kept []string
	for i := 0; i < len(words); {
		n := lexicon.Match(words[i:], lang.Hesitation|lang.Filler|lang.Closing)
		if n == 0 {
			kept, n = append(kept, words[i]), 1
		}
		i += n
	}
	return cmp.Or(strings.Join(kept, " "), strings.Join(words, " "), strings.TrimSpace(sentence))
}

// request returns a sentence's request, with the values that it needs, in a
// state in which its intent is active.
func (c *corpus) request(config Config, sentence pack.Case) intent.Request {
	req := config.Request
	req.Text, req.Locale = sentence.Transcript, cmp.Or(sentence.Locale, req.Locale)
	req.Values = c.runtime.addTo(req.Values, req.Text)
	if states := c.states[sentence.ExpectedIntent]; len(states) > 0 && !overlap(states, req.States) {
		req.States = states[:1:1]
	}
	return req
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}
