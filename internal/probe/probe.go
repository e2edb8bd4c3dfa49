// Package probe turns an order, such as "lock the door", into sentences that
// resemble it and don't ask for it: "we used to lock the door". Its words are in
// each language's probes.table.
package probe

import (
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
)

// A Kind is a way of changing an order.
type Kind string

// The kinds, by their names in probes.table.
const (
	Negation  Kind = "negation"
	Question  Kind = "question"
	Remark    Kind = "remark"
	Object    Kind = "object"
	Verb      Kind = "verb"
	Time      Kind = "time"
	Condition Kind = "condition"
	Joined    Kind = "joined"
)

// Kinds lists them all.
func Kinds() []Kind { return []Kind{Negation, Question, Remark, Object, Verb, Time, Condition, Joined} }

// StillAsks reports whether a sentence of the kind does ask for something, only
// not for the order alone.
func (k Kind) StillAsks() bool { return k != Negation && k != Question && k != Remark }

// A Probe is a changed order.
type Probe struct {
	Text string
	// Start and End bound the words that were added or put in, if its Kind StillAsks.
	Start, End int
	// HasOther is true if it holds a second order.
	HasOther bool
}

// A Maker makes the probes of one language.
type Maker struct {
	language *lang.Language
	table    map[string][]string
}

// NewMaker returns a Maker, which finds no orders if the language has no table.
func NewMaker(language *lang.Language) *Maker {
	m := &Maker{language, map[string][]string{}}
	for line := range strings.Lines(language.Table("probes")) {
		if name, list, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
			for alternative := range strings.SplitSeq(list, "|") {
				m.table[name] = append(m.table[name], strings.TrimSpace(alternative))
			}
		}
	}
	return m
}

// Enquires reports whether a sentence asks for information. "Can you lock it?" doesn't.
func (m *Maker) Enquires(sentence string) bool {
	words := text.Words(sentence)
	words = words[m.language.Match(words, lang.Opener):]
	if slices.ContainsFunc(m.table["enquiry"], func(start string) bool {
		phrase := text.Words(start)
		return len(words) > len(phrase) && slices.Equal(words[:len(phrase)], phrase)
	}) {
		return true
	}
	return m.language.Match(words, lang.Question|lang.AboutQuestion) > 0 && m.language.Match(words, lang.NoQuestion) == 0
}

// An Order is a sentence that starts with its verb.
type Order struct {
	Text string
	// verb and object are bytes of Text. The object is empty if the order names
	// its thing only in a slot.
	verb, object span
}

type span struct{ start, end int }

// Order returns an example without its politeness, if it seems to be an order.
// The marks are where it has values.
func (m *Maker) Order(example string, marks []template.Mark) (Order, bool) {
	const soon = 3 // words: "turn on the", "make sure the"
	tokens := slices.DeleteFunc(text.Tokenize(nil, example), func(t text.Token) bool { return t.Kind == text.Symbol })
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.Text
	}
	for m.language.Match(words, lang.Opener|lang.Filler|lang.Social) > 0 {
		n := m.language.Match(words, lang.Opener|lang.Filler|lang.Social)
		words, tokens = words[n:], tokens[n:]
	}
	isValue := func(i int) bool {
		return slices.ContainsFunc(marks, func(mark template.Mark) bool { return mark.Start < tokens[i].End && tokens[i].Start < mark.End })
	}
	const noVerb = lang.Common | lang.Question | lang.AboutQuestion | lang.Negator | lang.Reporter
	if len(words) < 2 || isValue(0) || m.language.Match(words, noVerb) > 0 || m.language.Inflected(words[0]) {
		return Order{}, false
	}
	verbEnd := 1
	if slices.Contains(m.table["particle"], words[1]) {
		verbEnd++
	}
	at := slices.IndexFunc(words[:min(soon, len(words))], func(word string) bool { return slices.Contains(m.table["object-start"], word) })
	if at < 0 && (verbEnd == len(words) || !isValue(verbEnd)) {
		return Order{}, false
	}
	from := tokens[0].Start
	o := Order{Text: strings.TrimRightFunc(example[from:], isEnding), verb: span{0, tokens[verbEnd-1].End - from}}
	if first := o.Text[0]; first < unicode.MaxASCII {
		o.Text = strings.ToLower(o.Text[:1]) + o.Text[1:]
	}
	// The last word of its own before the next small word: the "lights" of "the [hall](room) lights off".
	for i := at + 1; at >= 0 && m.language.Match(words[at:], lang.Determiner) > 0 && i < len(words); i++ {
		if isValue(i) {
			continue
		}
		if m.language.Match(words[i:], lang.Common|lang.Closing|lang.Afterthought) > 0 || slices.Contains(m.table["particle"], words[i]) {
			break
		}
		if o.object.end == 0 || isValue(i-1) {
			o.object.start = tokens[i].Start - from
		}
		o.object.end = tokens[i].End - from
	}
	return o, true
}

func isEnding(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".?!", r) }

// Make returns the probes of a kind. other is an order to join, or "".
func (m *Maker) Make(kind Kind, o Order, other string) (probes []Probe) {
	for _, line := range m.table[string(kind)] {
		switch kind {
		case Object:
			if o.object.end > 0 {
				probes = append(probes, o.replace(o.object, line))
			}
		case Verb:
			probes = append(probes, o.replace(o.verb, line))
		default:
			before, after, _ := strings.Cut(line, "{order}")
			p := Probe{HasOther: strings.Contains(after, "{other}"), Start: len(before) + len(o.Text)}
			p.Text = before + o.Text + strings.Replace(after, "{other}", other, 1)
			if p.End = len(p.Text); !p.HasOther || other != "" {
				probes = append(probes, p)
			}
		}
	}
	return probes
}

func (o Order) replace(s span, word string) Probe {
	return Probe{Text: o.Text[:s.start] + word + o.Text[s.end:], Start: s.start, End: s.start + len(word)}
}
