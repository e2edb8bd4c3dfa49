package schema

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

type compiler struct {
	*Schema
	functions Functions
	endings   map[string]bool
	problems  []pack.Problem
	scales    map[string]*Scale // by the entity's name
}

// Compile merges packs. The error is a *pack.Error. The packs must not change afterwards.
func Compile(packs []*pack.Pack, functions Functions) (*Schema, error) {
	if err := pack.Validate(packs...); err != nil {
		return nil, err
	}
	c := compiler{functions: functions, endings: map[string]bool{}, scales: map[string]*Scale{}, Schema: &Schema{byID: map[string]*Intent{}, Rules: rules.NewSet(),
		Entities: map[string]*Entity{}, Locales: map[string]string{}, ListWords: map[string]int{}}}
	// Declared slots before patterns: a pack may use one that a later pack declares.
	for _, add := range []func(*pack.Pack){c.addEntities, c.addIntents, c.addPatterns, c.addExamples, c.addFixedSlots} {
		for _, p := range packs {
			add(p)
		}
	}
	if len(c.problems) > 0 {
		return nil, &pack.Error{Problems: c.problems}
	}
	c.Rules.Finish()
	c.LanguageSet = c.languageSet(packs)
	return c.Schema, nil
}

// unnamed, followed by a pack's id, is the kind of its entity of type Custom, which has no name.
const unnamed = "\x00"

func (c *compiler) addEntities(p *pack.Pack) {
	for i, e := range p.Entities {
		kind := cmp.Or(extract.Custom(e.Name), string(e.Type))
		if kind == string(entity.TypeCustom) {
			kind = unnamed + p.ID
		}
		if e.Range != "" {
			c.scales[e.Name] = cmp.Or(c.scales[e.Name], newScale(e))
			continue
		}
		if c.Entities[kind] == nil {
			c.Entities[kind] = &Entity{}
		}
		def := c.Entities[kind]
		def.Open = def.Open || e.Open
		def.Listed = def.Listed || len(e.Values)+len(e.Patterns) > 0
		for _, v := range e.Values {
			def.Sample, def.Names = cmp.Or(def.Sample, v.Value), append(def.Names, v.Value)
			for _, word := range c.Lists.Add(p.Locale, kind, v.Value, v.Synonyms) {
				c.ListWords[word]++
			}
		}
		for _, expr := range e.Patterns {
			if re, err := pattern.Compile(expr, false); err == nil { // validated
				c.Lists.AddPattern(kind, re)
			}
		}
		unregistered := func(field, name, option string) {
			c.problems = append(c.problems, p.Problem(fmt.Sprintf("entities[%d].%s", i, field),
				fmt.Sprintf("no %s is registered as %q: pass it to intent.New with %s", field, name, option)))
		}
		if f := c.functions.Normalizers[e.Normalizer]; e.Normalizer != "" && f == nil {
			unregistered("normalizer", e.Normalizer, "WithNormalizer")
		} else if def.Normalize == nil {
			def.Normalize = f
		}
		if f := c.functions.Validators[e.Validator]; e.Validator != "" && f == nil {
			unregistered("validator", e.Validator, "WithValidator")
		} else if def.Validate == nil {
			def.Validate = f
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Modifiers)) {
		for _, phrase := range p.Modifiers[name] {
			words := text.Words(phrase)
			c.Modifiers.Add(words, Modifier{name, p.ID})
			c.ModifierWords = append(c.ModifierWords, words...)
		}
	}
}

func (c *compiler) addIntents(p *pack.Pack) {
	for _, declared := range p.Intents {
		in, first := c.intent(declared)
		in.Confirm = in.Confirm || declared.ConfirmationRequired
		in.Description = cmp.Or(in.Description, declared.Description)
		if in.ConfirmationPrompt == "" && len(in.ConfirmationPrompts) == 0 {
			in.ConfirmationPrompt, in.ConfirmationPrompts = declared.ConfirmationPrompt, declared.ConfirmationPrompts
		}
		// A pack that only adds examples to an intent doesn't decide this.
		in.Lenient = in.Lenient || declared.Lenient || first && p.Lenient
		in.packs = append(in.packs, p.ID)
		for _, s := range declared.Slots {
			c.HasSecrets = c.HasSecrets || s.Sensitive
			if slot := in.Slot(s.Name); slot != nil {
				slot.Sensitive = slot.Sensitive || s.Sensitive
				continue
			}
			s.Required = s.Required && first
			c.addSlot(in, p, s)
		}
		c.HasCommands = c.HasCommands || in.IsCommand()
	}
}

// intent returns the intent with the declared id, and whether it is new.
func (c *compiler) intent(declared pack.Intent) (*Intent, bool) {
	if in := c.byID[declared.ID]; in != nil {
		return in, false
	}
	in := &Intent{Index: len(c.Intents), ID: declared.ID, Priority: declared.Priority, states: declared.States,
		Access: pack.AccessRead, kinds: map[string]string{}}
	category, parts := pack.CategoryCommand, strings.Split(declared.ID, ".")
	switch named := pack.Category(parts[0]); named {
	case pack.CategoryCommand, pack.CategoryQuery, pack.CategoryNavigation, pack.CategoryPlanning, pack.CategoryConversational:
		category, parts = named, parts[1:]
	}
	in.DeclaredCommand = declared.Category == pack.CategoryCommand || strings.HasPrefix(declared.ID, string(pack.CategoryCommand)+".")
	in.Category, in.Subcategory, in.Action = cmp.Or(declared.Category, category), declared.Subcategory, declared.Action
	if len(parts) > 1 {
		in.Subcategory, parts = cmp.Or(in.Subcategory, parts[0]), parts[1:]
	}
	in.Action = cmp.Or(in.Action, strings.Join(parts, "."))
	if declared.Access != nil {
		in.Access = *declared.Access
	} else if in.Category == pack.CategoryConversational {
		in.Access = pack.AccessNone
	}
	c.hasStates = c.hasStates || len(in.states) > 0
	c.Intents, c.byID[in.ID] = append(c.Intents, in), in
	return in, true
}

func (c *compiler) addSlot(in *Intent, p *pack.Pack, s pack.Slot) *Slot {
	slot := &Slot{Slot: s, Index: len(in.Slots), Locale: p.Locale, New: s.Resolve != nil && !*s.Resolve}
	c.resolveType(slot, p)
	c.HasTwoDates = c.HasTwoDates || slot.Kind == extract.Date && in.Takes(extract.Date)
	if low, high, ok := numberRange(s.ValidationRule); ok {
		slot.Low, slot.High = low, high
	} else if s.ValidationRule != "" {
		slot.Shape, _ = pattern.Compile(s.ValidationRule, true) // validated
	}
	in.Slots, in.kinds[s.Name] = append(in.Slots, slot), slot.Kind
	if slot.Bounds {
		in.kinds[s.Name] = extract.DateOrBound
	}
	return slot
}

// resolveType gives a slot the kind that its type, or else its name, stands for.
func (c *compiler) resolveType(slot *Slot, p *pack.Pack) {
	kind := cmp.Or(slot.Type, slot.Name)
	if slot.Kind, slot.Scale = "", c.scales[kind]; slot.Scale != nil {
		kind = extract.Number
	}
	if kind == string(entity.TypeCustom) {
		kind = unnamed + p.ID
	}
	// A slot that is only named "Email" is text, as is one that is named "email".
	if own := extract.Custom(kind); c.Entities[own] != nil || slot.Type == "" && slot.Scale == nil {
		kind = own
	}
	if extract.KindOf(kind) != 0 || c.Entities[kind] != nil {
		slot.Kind = kind
	}
	c.Kinds |= extract.KindOf(slot.Kind)
	c.HasFreeText = c.HasFreeText || slot.Kind == ""
}

// numberRange reads "a..b". An end that is left open is nil.
func numberRange(rule string) (low, high *float64, ok bool) {
	a, b, ok := strings.Cut(rule, "..")
	end := func(s string) *float64 {
		if s = strings.TrimSpace(s); s == "" {
			return nil
		}
		n, err := strconv.ParseFloat(s, 64)
		ok = ok && err == nil
		return &n
	}
	low, high = end(a), end(b)
	return low, high, ok && (low != nil || high != nil)
}

// slot returns a slot that a pattern or an example uses, declared or not.
func (c *compiler) slot(in *Intent, p *pack.Pack, name string) *Slot {
	if slot := in.Slot(name); slot != nil {
		return slot
	}
	return c.addSlot(in, p, pack.Slot{Name: name})
}

// speaks notes that an intent has material in a locale, and returns its language.
func (c *compiler) speaks(in *Intent, p *pack.Pack, locale string) string {
	locale = cmp.Or(locale, p.Locale)
	language := text.BaseLanguage(locale)
	if c.Locales[language] == "" {
		c.Locales[language] = locale
	}
	for _, list := range []*[]string{&in.languages, &c.Languages} {
		if !slices.Contains(*list, language) {
			*list = append(*list, language)
		}
	}
	return language
}

func (c *compiler) addPatterns(p *pack.Pack) {
	for _, declared := range p.Intents {
		in := c.byID[declared.ID]
		if len(declared.Patterns)+len(declared.Examples) == 0 {
			c.speaks(in, p, "")
		}
		for _, pat := range declared.Patterns {
			r := &rules.Rule{Intent: in.Index, Name: fmt.Sprintf("the %s `%s`", pat.Type, shorten(pat.Value)), Weight: cmp.Or(pat.Weight, 1),
				Pack: p.ID, Language: c.speaks(in, p, pat.Locale), Kinds: in.kinds}
			switch pat.Type {
			case pack.PatternTemplate:
				r.Long = shorten(pat.Value) != pat.Value
				c.addTemplate(in, p, r, pat.Value)
			case pack.PatternKeywords:
				c.Rules.AddKeywords(r, pat.Value)
				in.RuleWords = append(in.RuleWords, pat.Value)
				in.Examples = append(in.Examples, Example{Text: pat.Value, Pack: p.ID, Language: r.Language, Synthetic: true})
			case pack.PatternRegex:
				re, err := pattern.CompileForLower(pat.Value)
				if pat.CaseSensitive {
					re, err = pattern.Compile(pat.Value, true)
				}
				if err == nil { // validated
					for _, name := range re.Names() {
						c.slot(in, p, name)
					}
					in.RuleWords = append(in.RuleWords, c.Rules.AddRegex(r, re, pat.CaseSensitive)...)
				}
			case pack.PatternLLMPrompt:
				in.Hints = append(in.Hints, pat.Value)
			}
		}
	}
}

func shorten(s string) string {
	const most = 120
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}

func (c *compiler) addExamples(p *pack.Pack) {
	builtin := isBuiltin(p)
	add := func(in *Intent, marked, locale string, expected map[string]any) {
		e := Example{Pack: p.ID, Language: c.speaks(in, p, locale), Expected: expected, Builtin: builtin}
		e.Text, e.Marks = template.ParseExample(marked)
		for i, mark := range e.Marks {
			slot := c.slot(in, p, mark.Slot)
			slot.Repeats = slot.Repeats || slices.ContainsFunc(e.Marks[:i], func(m template.Mark) bool { return m.Slot == mark.Slot })
		}
		for _, name := range slices.Sorted(maps.Keys(expected)) {
			_, several := expected[name].([]any)
			slot := c.slot(in, p, name)
			slot.Repeats = slot.Repeats || several
		}
		in.Examples = append(in.Examples, e)
	}
	for _, declared := range p.Intents {
		for _, example := range declared.Examples {
			add(c.byID[declared.ID], example.Text, example.Locale, nil)
		}
	}
	for _, example := range p.Examples {
		in, _ := c.intent(pack.Intent{ID: example.ExpectedIntent}) // new only if it is "unknown"
		add(in, example.Transcript, example.Locale, example.ExpectedEntities)
	}
}

// isBuiltin reports whether p is one of the library's own packs, or a copy of one.
// A caller's own pack may well have the id "editor".
func isBuiltin(p *pack.Pack) bool {
	builtin := map[string]func() *pack.Pack{"editor": pack.Editor, "copilot": pack.Copilot}[p.ID]
	return builtin != nil && p.Description != "" && p.Description == builtin().Description
}
