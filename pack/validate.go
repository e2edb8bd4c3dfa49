package pack

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/internal/rules/pattern"
)

const (
	maxIntents = 100
	unknownID  = "unknown"
	weightRule = "a weight is above 0 and at most 1"
)

var (
	categories = []Category{
		CategoryCommand, CategoryQuery, CategoryNavigation, CategoryPlanning, CategoryConversational,
	}
	patternTypes = []PatternType{PatternTemplate, PatternRegex, PatternKeywords, PatternLLMPrompt}
	entityTypes  = append(extract.All.Names(), string(entity.TypeCustom))
	slotTypes    = append([]string{"Text"}, entityTypes...)
)

func numeric(slotType string) bool { return extract.All.Numeric().Has(slotType) }

// reserved reports whether a name is that of a type whose place no entity can take.
func reserved(name string) bool { return name == "Text" || extract.All.Standard().Has(name) }

// Validate checks packs that will be used together: one may use an entity or
// an intent that another declares. It returns nil or an *Error.
func Validate(packs ...*Pack) error { return validate(packs, false, false).err() }

type validator struct {
	problems
	pack *Pack // the one being checked
	// types and intents are the names that the set declares.
	types, intents names
	own            map[string]bool // the names of its entities
	partial        bool
	loading        bool // more packs may join the set
	locales        map[string]bool
}

// names is a set that keeps its order, so that suggestions don't vary.
type names struct {
	list []string
	has  map[string]bool
}

// add reports whether the name is new.
func (n *names) add(name string) bool {
	if n.has[name] {
		return false
	}
	if n.has == nil {
		n.has = map[string]bool{}
	}
	n.has[name] = true
	if name != "" {
		n.list = append(n.list, name)
	}
	return true
}

func validate(packs []*Pack, partial, loading bool) problems {
	v := &validator{partial: partial, loading: loading, own: map[string]bool{}, locales: map[string]bool{"": true}}
	for _, name := range slotTypes {
		v.types.add(name)
	}
	v.intents.add(unknownID)
	for _, p := range packs {
		if p == nil {
			continue
		}
		for _, e := range p.Entities {
			v.types.add(e.Name)
			v.own[e.Name] = true
		}
		for _, in := range p.Intents {
			v.intents.add(in.ID)
		}
	}
	first := map[string]*Pack{}
	for i, p := range packs {
		if v.pack = p; p == nil {
			v.fail("", "pack %d of %d is nil", i+1, len(packs))
			continue
		}
		switch other := first[p.ID]; {
		case other == nil || p.ID == "":
			first[p.ID] = p
		case other.source != nil:
			v.fail("id", "the pack in %s has the id %.80q too", other.source.file, p.ID)
		default:
			v.fail("id", "another pack has the id %.80q too", p.ID)
		}
		v.check(p)
	}
	return v.problems
}

func (v *validator) fail(field, format string, args ...any) {
	if !v.full() {
		v.add(v.pack.Problem(field, fmt.Sprintf(format, args...)))
	}
}

// hint is suggest, for as long as its search through every name is affordable.
func (v *validator) hint(wrong string, known []string) string {
	if len(v.problems)*len(known) > 100_000 {
		return ""
	}
	return suggest(wrong, known)
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }

func (v *validator) check(p *Pack) {
	v.name("id", "a pack needs an id", p.ID)
	v.locale("locale", p.Locale)
	if len(p.Intents)+len(p.Entities)+len(p.Modifiers)+len(p.Words)+len(p.Examples) == 0 {
		v.fail("intents", "a pack needs at least one intent")
	}
	if len(p.Intents) > maxIntents {
		v.fail("intents", "a pack holds at most %d intents, and this has %d; split it into several", maxIntents, len(p.Intents))
	}
	var ids names
	for i, in := range p.Intents {
		field := index("intents", i)
		if !ids.add(in.ID) && in.ID != "" {
			v.fail(field+".id", "the pack already has an intent %.80q", in.ID)
		}
		v.intent(field, in)
	}
	for i, e := range p.Entities {
		v.entity(index("entities", i), e)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Modifiers)) {
		field := "modifiers." + name
		v.name(field, "a modifier needs a name", name)
		if len(p.Modifiers[name]) == 0 {
			v.fail(field, "a modifier needs at least one phrase")
		}
		v.phrases(field, p.Modifiers[name])
	}
	v.words(p)
	for i, c := range p.Examples {
		v.testCase(index("examples", i), c)
	}
}

func (v *validator) name(field, missing, name string) {
	switch {
	case blank(name):
		v.fail(field, "%s", missing)
	case len(name) > 200:
		v.fail(field, "a name is at most 200 bytes long")
	case name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl):
		v.fail(field, "%q has a control character, or space at an end", name)
	}
}

func (v *validator) phrases(field string, phrases []string) {
	for i, phrase := range phrases {
		if blank(phrase) {
			v.fail(index(field, i), "the text is empty")
		}
	}
}

func (v *validator) validLocale(locale string) bool {
	ok, seen := v.locales[locale]
	if !seen {
		ok = datafile.IsLocale(locale)
		v.locales[locale] = ok
	}
	return ok
}

const localeRule = "%.40q is not a locale such as en, en-GB or zh-Hans"

func (v *validator) locale(field, locale string) {
	if !v.validLocale(locale) {
		v.fail(field, localeRule, locale)
	}
}

func (v *validator) intent(field string, in Intent) {
	v.name(field+".id", "an intent needs an id", in.ID)
	if strings.Contains(in.ID, "*") {
		v.fail(field+".id", `an id can't hold "*", which stands for any id when handlers are registered`)
	}
	if in.Category != "" && !slices.Contains(categories, in.Category) {
		v.fail(field+".category", "%.40q is not a category%s", in.Category, suggest(string(in.Category), categories))
	}
	if in.Access != nil && (*in.Access < AccessNone || *in.Access > AccessFull) {
		v.fail(field+".access", "%v is not one of none, read, write, full", *in.Access)
	}
	v.phrases(field+".states", in.States)
	for i, p := range in.Patterns {
		v.pattern(index(field+".patterns", i), p, in.Slots)
	}
	for i, e := range in.Examples {
		if blank(e.Text) {
			v.fail(index(field+".examples", i), "the example is empty")
		}
		if e.Locale != "" && !v.validLocale(e.Locale) {
			v.locale(index(field+".examples", i)+".locale", e.Locale)
		}
	}
	v.confirmationPrompts(field, in)
	var slots names
	for i, s := range in.Slots {
		field := index(field+".slots", i)
		if !slots.add(s.Name) && s.Name != "" {
			v.fail(field+".name", "the intent already has a slot %.80q", s.Name)
		}
		v.slot(field, s)
	}
}

func (v *validator) pattern(field string, p Pattern, slots []Slot) {
	if p.Type == "" {
		v.fail(field+".type", "a pattern needs a type: template, regex, keywords or llm-prompt")
	} else if !slices.Contains(patternTypes, p.Type) {
		v.fail(field+".type", "%.40q is not a type of pattern%s", p.Type, suggest(string(p.Type), patternTypes))
	}
	switch {
	case blank(p.Value):
		v.fail(field+".value", "a pattern needs a value")
	case p.Type == PatternRegex:
		v.regex(field+".value", p.Value)
	case p.Type == PatternTemplate:
		v.template(field+".value", p.Value, slots)
	}
	if !(p.Weight >= 0 && p.Weight <= 1) { // NaN too
		v.fail(field+".weight", weightRule)
	}
	v.locale(field+".locale", p.Locale)
}

func (v *validator) regex(field, expr string) {
	if strings.Contains(expr, "\b") {
		v.fail(field, `the regex holds a backspace, which is what \b means in double quotes; write \\b`)
	} else if _, err := pattern.Compile(expr, true); err != nil { // case is no part of the syntax
		v.fail(field, "invalid regex: %v", err)
	}
}

func (v *validator) entity(field string, e Entity) {
	switch {
	case e.Type != "" && !slices.Contains(entityTypes, string(e.Type)):
		v.fail(field+".type", "%.80q is not a built-in type (an entity of your own takes a name)%s", e.Type, suggest(string(e.Type), entityTypes))
	case e.Name == "" && e.Type != "":
	case e.Type != "" && e.Type != entity.TypeCustom:
		v.fail(field+".type", "an entity has a name of its own or adds to a built-in type, not both")
	case reserved(e.Name):
		v.fail(field+".name", "%s is a built-in type; choose another name, or add to the type with the field type", e.Name)
	default:
		v.name(field+".name", "an entity needs a name", e.Name)
	}
	for i, value := range e.Values {
		if blank(value.Value) {
			v.fail(index(field+".values", i), "the value is empty")
		}
		if slices.ContainsFunc(value.Synonyms, blank) {
			v.phrases(index(field+".values", i)+".synonyms", value.Synonyms)
		}
	}
	v.scale(field, e)
	v.phrases(field+".patterns", e.Patterns)
	for i, expr := range e.Patterns {
		if !blank(expr) {
			v.regex(index(field+".patterns", i), expr)
		}
	}
}

func (v *validator) testCase(field string, c Case) {
	if blank(c.Transcript) {
		v.fail(field+".transcript", "an example needs a transcript")
	}
	// A file of nothing but examples adds to packs that may be loaded apart from it.
	addsToOthers := v.loading && len(v.pack.Intents) == 0
	if c.ExpectedIntent == "" {
		v.fail(field+".expectedIntent", `an example needs an expectedIntent, which may be "unknown"`)
	} else if !v.intents.has[c.ExpectedIntent] && !v.partial && !addsToOthers {
		v.fail(field+".expectedIntent", "there is no intent %.80q%s", c.ExpectedIntent, v.hint(c.ExpectedIntent, v.intents.list))
	}
	if len(c.ExpectedEntities) > 0 && !isJSON(c.ExpectedEntities) {
		v.fail(field+".expectedEntities", "an expected value must be one that JSON can hold")
	}
	if !c.isPlain() {
		v.fail(field, "an example is trained on, so it has only a sentence, an intent, slots and a locale; keep the rest in a file of cases")
	}
	v.locale(field+".locale", c.Locale)
}
