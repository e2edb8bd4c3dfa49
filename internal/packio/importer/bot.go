// Package importer reads other tools' files into one neutral form, a Bot, and
// notes everything that it drops or changes on the way.
package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/internal/rules/template"
)

type node = datafile.Node

// The slot types that need no entity.
const (
	typeText     = "Text"
	typeNumber   = string(entity.TypeNumber)
	typeDate     = string(entity.TypeDate)
	typeDuration = string(entity.TypeDuration)
	typeMoney    = string(entity.TypeMoney)
	typeMeasure  = string(entity.TypeMeasure)
	typePercent  = string(entity.TypePercent)
	typeOrdinal  = string(entity.TypeOrdinal)
	typeEmail    = string(entity.TypeEmail)
	typeURL      = string(entity.TypeURL)
	typePhone    = string(entity.TypePhone)
)

const unknownID = "unknown"

// A Bot is what was read, in the terms of a pack but of any size.
type Bot struct {
	Format, Name, Description, Locale string
	Intents                           []*Intent
	Entities                          []*Entity
	// Ignored are phrases that may stand anywhere in a sentence.
	Ignored []string
	Notes   []Note

	file     string // the one being read
	locale   string // its language, if not the Bot's
	assumed  string // the language of a source that names none
	intents  map[string]*Intent
	entities map[string]*Entity
	slotIDs  renamer
	typeIDs  renamer
	noted    map[string]bool
	// looseIDs is true where an intent's name is typed again for each example,
	// so that another letter case is a slip.
	looseIDs    bool
	byLowerCase map[string]*Intent
	// said has the first intent of each example, by locale and words.
	said  map[Phrase]*Intent
	spent int // bytes of text made by expanding rules
}

// An Intent has the meaning of a pack's.
type Intent struct {
	ID, Category        string
	Templates, Examples []Phrase
	Slots               []*Slot
	Confirm             bool
	Priority            int
	States              []string

	place Note
	slots map[string]*Slot
	has   map[Phrase]bool
}

// Types returns those of the intent's slots, and those that its templates read them as.
func (in *Intent) Types() (types []string) {
	for _, s := range in.Slots {
		types = append(types, s.Type)
	}
	for _, t := range in.Templates {
		if root, err := template.Parse(t.Text); err == nil {
			root.Walk(func(n *template.Node) {
				if n.Type != "" {
					types = append(types, n.Type)
				}
			})
		}
	}
	return types
}

// A Phrase is a template or an example. Locale is empty if it is the Bot's.
type Phrase struct{ Text, Locale string }

// A Slot has the meaning of a pack's. The Bot's locale has the prompt at "".
type Slot struct {
	Name, Type, Rule string
	Required         bool
	Prompts          map[string]string
	Default          any

	entity string // the tool's entity, where slots are named after roles
	filled string // the slot of a Rasa form that this stands for
}

// An Entity has the meaning of a pack's.
type Entity struct {
	Name string
	// BuiltIn, if set, is the type that the values are more words for.
	BuiltIn  string
	Values   []entity.Value
	Patterns []string
	Open     bool
	// Range, if set, makes it numbers.
	Range            string
	Step, Multiplier float64

	index map[string]int     // into Values
	pairs map[[2]string]bool // each value with each of its synonyms
	words map[string]bool    // every value and synonym, in lower case
}

// A Note says what was dropped or changed, and where it stood.
type Note struct {
	File    string
	Line    int
	Message string
}

func newBot(format string) *Bot {
	b := &Bot{
		Format: format, intents: map[string]*Intent{}, entities: map[string]*Entity{},
		noted: map[string]bool{}, said: map[Phrase]*Intent{}, byLowerCase: map[string]*Intent{},
	}
	b.slotIDs.clean, b.typeIDs.clean = cleanSlotName, cleanEntityName
	return b
}

func (b *Bot) note(at *node, format string, args ...any) {
	n := Note{File: b.file, Message: fmt.Sprintf(format, args...)}
	if at != nil {
		n.Line = at.Line
	}
	b.Notes = append(b.Notes, n)
}

// noteOnce is for a loss that is one decision, however often it applies.
func (b *Bot) noteOnce(at *node, format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !b.noted[message] {
		b.noted[message] = true
		b.note(at, "%s", message)
	}
}

// dropOthers notes each member of n that says something and isn't one of known.
func (b *Bot) dropOthers(n *node, known ...string) {
	for _, m := range n.Members() {
		if !empty(m) && !slices.ContainsFunc(known, func(key string) bool { return datafile.SameKey(key, m.Key) }) {
			b.note(m, "dropped %.80q, which packs have no place for", m.Key)
		}
	}
}

// empty reports whether n holds nothing but false and empty values.
func empty(n *node) bool {
	if n.Is(datafile.List) || n.Is(datafile.Map) {
		return !slices.ContainsFunc(n.Items, func(item *node) bool { return !empty(item) })
	}
	return n.String() == "" || n.Is(datafile.Bool) && !n.True()
}

// all joins the lists under each key, since files repeat keys and formats rename them.
func all(n *node, keys ...string) []*node {
	var items []*node
	for _, m := range n.Members() {
		if slices.ContainsFunc(keys, func(key string) bool { return datafile.SameKey(key, m.Key) }) {
			items = append(items, m.Each()...)
		}
	}
	return items
}

// nameOf reads what is either a bare name or a map with one.
func nameOf(n *node) string { return cmp.Or(n.Get("name").String(), n.String()) }

// speak sets the language of what is read next. The first is the Bot's own.
func (b *Bot) speak(at *node, tag string) {
	b.locale = ""
	switch {
	case tag == "" || strings.EqualFold(tag, b.Locale):
	case !datafile.IsLocale(tag):
		b.noteOnce(at, "dropped the language %.40q, which is not a locale such as en-GB", tag)
	case b.Locale == "" && len(b.said) == 0:
		b.Locale = tag
	default:
		b.locale = tag
	}
}

// tidy puts text on one line, with single spaces and composed accents.
func tidy(s string) string {
	return strings.Join(strings.FieldsFunc(norm.NFC.String(s), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// clip cuts a name to what a pack allows, with room for a suffix.
func clip(name string) string {
	if len(name) > 180 {
		name = strings.ToValidUTF8(name[:180], "")
	}
	return strings.TrimSpace(name)
}

// A renamer makes names fit a pack, and keeps different names different.
type renamer struct {
	clean func(string) string
	given map[string]string
	taken map[string]int
}

func (r *renamer) rename(name string) (renamed string, first bool) {
	if renamed, ok := r.given[name]; ok {
		return renamed, false
	}
	if r.given == nil {
		r.given, r.taken = map[string]string{}, map[string]int{}
	}
	base := r.clean(name)
	for renamed = base; r.taken[renamed] > 0; {
		r.taken[base]++
		renamed = fmt.Sprintf("%s_%d", base, r.taken[base])
	}
	r.given[name], r.taken[renamed] = renamed, 1
	return renamed, true
}

func cleanSlotName(name string) string {
	if name = clip(name); template.ValidSlotName(name) {
		return name
	}
	name = strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !template.ValidSlotName("a" + string(r) + "a") }), "_")
	for _, candidate := range []string{name, "slot_" + name} {
		if template.ValidSlotName(candidate) {
			return candidate
		}
	}
	return "slot"
}

func cleanEntityName(name string) string {
	name = clip(tidy(name))
	if name == "" || name == typeText || slices.Contains(entity.Types(), entity.Type(name)) {
		return name + "List"
	}
	return name
}

func (b *Bot) slotName(at *node, name string) string {
	renamed, first := b.slotIDs.rename(name)
	if first && renamed != name {
		b.note(at, "renamed the slot %.80q to %q", name, renamed)
	}
	return renamed
}

// intent returns the intent of that name, made if need be.
func (b *Bot) intent(at *node, name string) *Intent {
	id := cmp.Or(clip(tidy(strings.ReplaceAll(name, "*", "_"))), "unnamed")
	if id != norm.NFC.String(name) {
		b.noteOnce(at, "renamed the intent %.200q to %q", name, id)
	}
	in := b.intents[id]
	if twin := b.byLowerCase[strings.ToLower(id)]; in == nil && twin != nil {
		if b.looseIDs {
			b.noteOnce(at, "read the intent %q as %q", id, twin.ID)
			return twin
		}
		b.note(at, "the intents %q and %q differ only in letter case; both are kept", twin.ID, id)
	}
	if in == nil {
		in = &Intent{ID: id, place: Note{File: b.file, Line: at.Line}, slots: map[string]*Slot{}, has: map[Phrase]bool{}}
		b.intents[id], b.byLowerCase[strings.ToLower(id)], b.Intents = in, in, append(b.Intents, in)
	}
	return in
}

// slot returns the intent's slot of that name, made with the type if need be.
func (b *Bot) slot(at *node, in *Intent, name, slotType string) *Slot {
	name = b.slotName(at, name)
	s := in.slots[name]
	if s == nil {
		s = &Slot{Name: name, Type: slotType}
		in.slots[name], in.Slots = s, append(in.Slots, s)
	}
	return s
}

// variable is how a tool's prompt repeats a value: {slot}, $slot or #context.slot.
var variable = regexp.MustCompile(`\{[^{}\s]+\}|\$\pL[\pL\pN_\-]*|#[\pL\pN_\-]+\.\pL[\pL\pN_\-]*`)

// prompt keeps a slot's first question in each language.
func (b *Bot) prompt(at *node, s *Slot, text string) {
	switch text = tidy(text); {
	case text == "" || s.Prompts[b.locale] == text:
	case s.Prompts[b.locale] != "":
		b.note(at, "dropped the prompt %.80q: the slot %s has one already", text, s.Name)
	default:
		if s.Prompts == nil {
			s.Prompts = map[string]string{}
		}
		s.Prompts[b.locale] = text
		if v := variable.FindString(text); v != "" {
			b.note(at, "reword the prompt of the slot %s: it is asked as written, and %.60s is not filled in", s.Name, v)
		}
	}
}

// entity returns the entity of that name, made if need be.
func (b *Bot) entity(at *node, name string) *Entity {
	e := b.entities[name]
	if e == nil {
		e = &Entity{index: map[string]int{}, pairs: map[[2]string]bool{}, words: map[string]bool{}}
		if e.Name, _ = b.typeIDs.rename(name); e.Name != name {
			b.note(at, "renamed the entity %.80q to %q", name, e.Name)
		}
		b.entities[name], b.Entities = e, append(b.Entities, e)
	}
	return e
}

// add lists a value, or more synonyms for one. Without a value, the first synonym is it.
func (e *Entity) add(value string, synonyms ...string) {
	if value = tidy(value); value == "" {
		if i := slices.IndexFunc(synonyms, func(s string) bool { return tidy(s) != "" }); i >= 0 {
			e.add(synonyms[i], synonyms...)
		}
		return
	}
	i, ok := e.index[value]
	if !ok {
		i = len(e.Values)
		e.index[value], e.Values = i, append(e.Values, entity.Value{Value: value})
		e.words[strings.ToLower(value)] = true
	}
	for _, synonym := range synonyms {
		synonym = tidy(synonym)
		if pair := [2]string{value, synonym}; synonym != "" && synonym != value && !e.pairs[pair] {
			e.pairs[pair], e.words[strings.ToLower(synonym)] = true, true
			e.Values[i].Synonyms = append(e.Values[i].Synonyms, synonym)
		}
	}
}

func (e *Entity) knows(words string) bool { return e.words[strings.ToLower(tidy(words))] }

func texts(items []*node) []string {
	out := make([]string, len(items))
	for i, item := range items {
		out[i] = item.Text
	}
	return out
}

// A chunk is a piece of a sentence. If it has a slot, it is that slot's value.
type chunk struct {
	text string
	slot *Slot
}

var brackets = strings.NewReplacer("[", "(", "]", ")")

func (b *Bot) example(at *node, in *Intent, chunks ...chunk) {
	var marked, plain strings.Builder
	for _, c := range chunks {
		plain.WriteString(c.text)
		before, after, _ := strings.Cut(c.text, strings.TrimSpace(c.text))
		if value := tidy(c.text); c.slot == nil || value == "" {
			marked.WriteString(strings.ReplaceAll(c.text, "](", "] (")) // markup has no escape
		} else {
			marked.WriteString(before + "[" + brackets.Replace(value) + "](" + c.slot.Name + ")" + after)
		}
	}
	p := Phrase{tidy(marked.String()), b.locale}
	if p.Text == "" {
		b.note(at, "dropped an empty example of %s", in.ID)
		return
	}
	if in.has[p] {
		return
	}
	in.has[p], in.Examples = true, append(in.Examples, p)
	words := Phrase{strings.ToLower(tidy(plain.String())), b.locale}
	if other := b.said[words]; other == nil {
		b.said[words] = in
	} else if other != in && slices.Equal(other.States, in.States) {
		b.note(at, "%.80q is an example of both %s and %s; both are kept, so it will be ambiguous", words.Text, other.ID, in.ID)
	}
}

// finish notes the intents that can never be recognised, and puts the notes in order.
func (b *Bot) finish(source string) {
	b.Locale = cmp.Or(b.Locale, b.assumed)
	for _, in := range b.Intents {
		if len(in.Examples)+len(in.Templates) == 0 && in.ID != unknownID {
			in.place.Message = fmt.Sprintf("the intent %s has no examples or patterns; give it some", in.ID)
			b.Notes = append(b.Notes, in.place)
		}
	}
	b.Ignored = slices.DeleteFunc(b.Ignored, func(s string) bool { return s == "" })
	for _, e := range b.Entities {
		e.Values = slices.DeleteFunc(e.Values, func(v entity.Value) bool { return v.Value == "" }) // see absorb
	}
	b.Entities = slices.DeleteFunc(b.Entities, func(e *Entity) bool { return e.BuiltIn != "" && len(e.Values) == 0 })
	slices.SortStableFunc(b.Notes, func(a, b Note) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	b.Notes = grouped(b.Notes)
	b.noteCategories(source)
}

// fewRepeats is how often a note may stand, each time with its place, before one stands for all.
const fewRepeats = 3

func grouped(notes []Note) (out []Note) {
	counts := map[string]int{}
	for _, n := range notes {
		counts[n.Message]++
	}
	for _, n := range notes {
		count := counts[n.Message]
		if count > fewRepeats {
			counts[n.Message] = 0
			n.Message += fmt.Sprintf(" (here and in %d more places)", count-1)
		}
		if count > 0 {
			out = append(out, n)
		}
	}
	return out
}
