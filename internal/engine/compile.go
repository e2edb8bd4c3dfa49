package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/rewrite/spell"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

type compiler struct {
	*Engine
	config    Config
	problems  []pack.Problem
	lessons   [][]lesson // by intent
	listWords map[string]int
}

// Compile builds an Engine. The error is a *pack.Error, or that of ctx. The
// packs must not change afterwards.
func Compile(ctx context.Context, packs []*pack.Pack, config Config) (*Engine, error) {
	if err := pack.Validate(packs...); err != nil {
		return nil, err
	}
	c := compiler{config: config, listWords: map[string]int{}, Engine: &Engine{byID: map[string]*Intent{}, rules: rules.NewSet(),
		entities: map[string]*custom{}, locales: map[string]string{}, carriers: map[string]int{}, known: map[string]int{}}}
	for _, p := range packs {
		c.addEntities(p)
	}
	// Declared slots first: a pack may use one that a later pack declares.
	for _, add := range []func(*pack.Pack){c.addIntents, c.addPatterns, c.addExamples} {
		for _, p := range packs {
			add(p)
		}
	}
	if len(c.problems) > 0 {
		return nil, &pack.Error{Problems: c.problems}
	}
	c.rules.Finish()
	c.Schema, _ = schema.Compile(packs, schema.Functions{Normalizers: config.Normalizers, Validators: config.Validators})
	e, listWords := c.Engine, c.listWords
	var err error
	if e.model, err = learn.Train(ctx, c.classes(ctx), config.Progress); err != nil {
		return nil, err
	}
	// Most sentences have no slip, and many programs never see one.
	e.speller = sync.OnceValue(func() *spell.Index { return e.newSpeller(listWords) })
	return e, nil
}

// ownCustom is the kind of a pack's entity of type Custom, which has no name.
func ownCustom(p *pack.Pack) string { return "\x00" + p.ID }

func publicName(kind string) string {
	if strings.HasPrefix(kind, "\x00") {
		return ""
	}
	return kind
}

func (c *compiler) addEntities(p *pack.Pack) {
	for i, e := range p.Entities {
		kind := cmp.Or(e.Name, string(e.Type))
		if kind == string(entity.TypeCustom) {
			kind = ownCustom(p)
		}
		if c.entities[kind] == nil {
			c.entities[kind] = &custom{}
		}
		def := c.entities[kind]
		def.open = def.open || e.Open
		def.listed = def.listed || len(e.Values)+len(e.Patterns) > 0
		for _, v := range e.Values {
			def.sample = cmp.Or(def.sample, v.Value)
			for _, word := range c.lists.Add(kind, v.Value, v.Synonyms) {
				c.listWords[word]++
			}
		}
		for _, expr := range e.Patterns {
			if re, err := pattern.Compile(expr, false); err == nil { // validated
				c.lists.AddPattern(kind, re)
			}
		}
		unregistered := func(field, name, option string) {
			c.problems = append(c.problems, p.Problem(fmt.Sprintf("entities[%d].%s", i, field),
				fmt.Sprintf("no %s is registered as %q: pass it to intent.New with %s", field, name, option)))
		}
		if f := c.config.Normalizers[e.Normalizer]; e.Normalizer != "" && f == nil {
			unregistered("normalizer", e.Normalizer, "WithNormalizer")
		} else if def.normalize == nil {
			def.normalize = f
		}
		if f := c.config.Validators[e.Validator]; e.Validator != "" && f == nil {
			unregistered("validator", e.Validator, "WithValidator")
		} else if def.validate == nil {
			def.validate = f
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Modifiers)) {
		for _, phrase := range p.Modifiers[name] {
			words := text.Words(phrase)
			c.modifiers.Add(words, modifier{name, p.ID})
			for _, word := range words {
				c.known[word]++
			}
		}
	}
}

func (c *compiler) addIntents(p *pack.Pack) {
	for _, declared := range p.Intents {
		in, first := c.intent(declared)
		in.Confirm = in.Confirm || declared.ConfirmationRequired
		in.Description = cmp.Or(in.Description, declared.Description)
		in.packs = append(in.packs, p.ID)
		for _, s := range declared.Slots {
			c.sensitive = c.sensitive || s.Sensitive
			if slot := in.Slot(s.Name); slot != nil {
				slot.Sensitive = slot.Sensitive || s.Sensitive
				continue
			}
			s.Required = s.Required && first
			c.addSlot(in, p, s)
		}
		c.acts = c.acts || in.Acts()
	}
}

// intent returns the intent with the declared id, and whether it is new.
func (c *compiler) intent(declared pack.Intent) (*Intent, bool) {
	if in := c.byID[declared.ID]; in != nil {
		return in, false
	}
	in := &Intent{Index: len(c.Intents), ID: declared.ID, Priority: declared.Priority, states: declared.States,
		Access: pack.AccessRead, kinds: map[string]string{}, asks: map[string]bool{}, verbs: map[string]bool{}, reports: map[string]bool{}}
	category, parts := pack.CategoryCommand, strings.Split(declared.ID, ".")
	switch named := pack.Category(parts[0]); named {
	case pack.CategoryCommand, pack.CategoryQuery, pack.CategoryNavigation, pack.CategoryPlanning, pack.CategoryConversational:
		category, parts = named, parts[1:]
	}
	in.declaredCommand = declared.Category == pack.CategoryCommand || strings.HasPrefix(declared.ID, string(pack.CategoryCommand)+".")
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
	c.restricted = c.restricted || len(in.states) > 0
	c.Intents, c.lessons, c.byID[in.ID] = append(c.Intents, in), append(c.lessons, nil), in
	return in, true
}

func (c *compiler) addSlot(in *Intent, p *pack.Pack, s pack.Slot) *Slot {
	slot := &Slot{Slot: s, locale: p.Locale, New: s.Resolve != nil && !*s.Resolve}
	kind := cmp.Or(s.Type, s.Name)
	if kind == string(entity.TypeCustom) {
		kind = ownCustom(p)
	}
	if extract.KindOf(kind) != 0 || c.entities[kind] != nil {
		slot.Kind = kind
	}
	c.kinds |= extract.KindOf(slot.Kind)
	c.freeText = c.freeText || slot.Kind == ""
	c.splitsDates = c.splitsDates || slot.Kind == extract.Date && slices.ContainsFunc(in.Slots, func(s *Slot) bool { return s.Kind == extract.Date })
	if low, high, ok := numberRange(s.ValidationRule); ok {
		slot.low, slot.high = low, high
	} else if s.ValidationRule != "" {
		slot.shape, _ = pattern.Compile(s.ValidationRule, true) // validated
	}
	in.Slots, in.kinds[s.Name] = append(in.Slots, slot), slot.Kind
	return slot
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
	if c.locales[language] == "" {
		c.locales[language] = locale
	}
	for _, list := range []*[]string{&in.languages, &c.languages} {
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
				c.addTemplate(in, p, r, pat.Value)
			case pack.PatternKeywords:
				c.rules.AddKeywords(r, pat.Value)
				c.lessons[in.Index] = append(c.lessons[in.Index], lesson{text: pat.Value, pack: p.ID, language: r.Language, synthetic: true})
			case pack.PatternRegex:
				re, err := pattern.CompileForLower(pat.Value)
				if pat.CaseSensitive {
					re, err = pattern.Compile(pat.Value, true)
				}
				if err == nil { // validated
					for _, name := range re.Names() {
						c.slot(in, p, name)
					}
					c.rules.AddRegex(r, re, pat.CaseSensitive)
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

// samplesPerTemplate is how many sentences of each template the model learns from.
const samplesPerTemplate = 6

func (c *compiler) addTemplate(in *Intent, p *pack.Pack, r *rules.Rule, source string) {
	graph, err := template.Compile(source)
	if err != nil {
		return // validated
	}
	for _, state := range graph {
		for _, edge := range state.Edges {
			if edge.Slot != "" {
				c.slot(in, p, edge.Slot)
			}
		}
	}
	c.rules.AddTemplate(r, graph)
	for _, path := range graph.Sample(samplesPerTemplate) {
		c.lessons[in.Index] = append(c.lessons[in.Index], lesson{path: path, pack: p.ID, language: r.Language, synthetic: true})
	}
}

func (c *compiler) addExamples(p *pack.Pack) {
	add := func(in *Intent, marked, locale string, expected map[string]any) {
		l := lesson{pack: p.ID, language: c.speaks(in, p, locale), expected: expected}
		l.text, l.marks = template.ParseExample(marked)
		for i, mark := range l.marks {
			slot := c.slot(in, p, mark.Slot)
			slot.repeats = slot.repeats || slices.ContainsFunc(l.marks[:i], func(m template.Mark) bool { return m.Slot == mark.Slot })
		}
		for _, name := range slices.Sorted(maps.Keys(expected)) {
			_, several := expected[name].([]any)
			slot := c.slot(in, p, name)
			slot.repeats = slot.repeats || several
		}
		c.lessons[in.Index] = append(c.lessons[in.Index], l)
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

// newSpeller indexes what a slip may be corrected to: the words of rules and
// lists, and those that the examples use more than once.
func (e *Engine) newSpeller(listWords map[string]int) *spell.Index {
	const ruleWeight = 10
	uses := listWords
	for word, n := range e.carriers {
		if n > 1 || len(e.carriers) < 500 {
			uses[word] += n
		}
	}
	for word, n := range e.rules.Words {
		uses[word] += ruleWeight * n
	}
	var more []string
	if e.kinds.Has(extract.Language) {
		more = append(more, extract.LanguageWords()...)
	}
	if e.kinds.Has(extract.Date) || e.kinds.Has(extract.Duration) {
		more = append(more, lang.For("en").Correctable()...)
	}
	for _, word := range more {
		uses[word] += ruleWeight
	}
	return spell.NewIndex(uses)
}
