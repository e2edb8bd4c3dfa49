package importer

import (
	"cmp"
	_ "embed" // for the phrases of the built-in intents
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/internal/text"
)

// alexaPhrases has examples of Alexa's built-in intents, by language. A skill lists none.
//
//go:embed alexa.yaml
var alexaPhrases string

var alexaTypes = map[string]string{
	"AMAZON.NUMBER": typeNumber, "AMAZON.ORDINAL": typeOrdinal, "AMAZON.PHONENUMBER": typePhone,
	"AMAZON.DATE": typeDate, "AMAZON.TIME": typeDate, "AMAZON.DURATION": typeDuration,
	"AMAZON.SEARCHQUERY": typeText, "AMAZON.LITERAL": typeText,
}

// alexaModel returns the part with the dialog and the part with the intents,
// which older exports wrap less deeply.
func alexaModel(root *node) (outer, language *node) {
	outer = cmp.Or(root.Get("interactionModel"), root)
	return outer, cmp.Or(outer.Get("languageModel"), outer)
}

func isAlexa(f file) bool {
	_, model := alexaModel(f.root)
	return model.Get("intents").Is(datafile.List) && (model != f.root ||
		slices.ContainsFunc(all(model, "intents"), func(in *node) bool { return in.Get("samples") != nil }))
}

var localeInName = regexp.MustCompile(`(?:^|[^A-Za-z])([a-z]{2})[-_]([A-Z]{2})(?:$|[^A-Za-z])`)

func readAlexa(b *Bot, files []file) {
	locale := func(f file) string {
		if m := localeInName.FindStringSubmatch(path.Base(f.name)); m != nil && datafile.IsLocale(m[1]+"-"+m[2]) {
			return m[1] + "-" + m[2]
		}
		return ""
	}
	builtIn, _ := datafile.YAML(alexaPhrases) // a test reads it
	for _, f := range files {
		b.file = f.name
		b.speak(nil, locale(f))
		outer, model := alexaModel(f.root)
		b.Name = cmp.Or(b.Name, tidy(model.Get("invocationName").String()))
		b.dropOthers(model, "invocationName", "intents", "types", "dialog", "prompts")
		for _, t := range all(model, "types") {
			b.alexaType(t)
		}
		for _, n := range all(model, "intents") {
			b.alexaIntent(n)
		}
		for _, n := range all(model, "intents") {
			b.alexaBuiltIn(n, builtIn, text.BaseLanguage(cmp.Or(locale(f), b.assumed)))
		}
		b.alexaDialog(outer)
	}
}

func (b *Bot) alexaType(t *node) {
	name := nameOf(t)
	values := append(all(t, "values"), all(t.Get("valueSupplier"), "values")...)
	if catalog := t.Get("valueSupplier", "valueCatalog"); catalog != nil {
		b.note(catalog, "the values of %.80s are in a catalog, which the model doesn't hold; give them to an entity", name)
	}
	if strings.HasPrefix(name, "AMAZON.") && calendarNames[name] == nil {
		// As a list it would refuse every value but these few.
		if len(values) > 0 {
			b.note(t, "the values added to %.80s are kept as an entity, but its slots take any words", name)
		}
	}
	if len(values) == 0 {
		return
	}
	e := b.entity(t, name)
	for _, v := range values {
		body := cmp.Or(v.Get("name"), v)
		value := cmp.Or(body.Get("value"), body).String()
		e.add(value, texts(all(body, "synonyms"))...)
		if id := v.Get("id").String(); id != "" && id != value {
			b.noteOnce(v, "dropped the ids of the values of %.80s; a slot reports the value itself", name)
		}
	}
}

func (b *Bot) alexaSlotType(at *node, name string) string {
	if strings.EqualFold(name, "AMAZON.FOUR_DIGIT_NUMBER") {
		return b.fourDigits(at, name)
	}
	if t := alexaTypes[strings.ToUpper(name)]; t != "" {
		return t
	}
	if e := b.calendar(at, name); e != nil {
		return e.Name
	}
	if e := b.entities[name]; e != nil && !strings.HasPrefix(name, "AMAZON.") {
		return e.Name
	}
	b.noteOnce(at, "the slot type %.80q has no values here, so its slots take any words (Text)", name)
	return typeText
}

// fourDigits keeps the zeros of a code such as 0042, which a Number would lose.
// A year has none, and is often said in words.
func (b *Bot) fourDigits(slot *node, name string) string {
	if strings.Contains(strings.ToLower(nameOf(slot)), "year") {
		return typeNumber
	}
	b.regex(slot, name, `\b\d{4}\b`, dialect{})
	b.noteOnce(slot, "%s became an entity of four digits, which keeps leading zeros; for a quantity or a range, use Number", name)
	return b.entities[name].Name
}

func alexaName(n *node) string { return cmp.Or(nameOf(n), n.Get("intent").String()) }

var placeholder = regexp.MustCompile(`\{([^{}|]*\|)?\s*([^{}|\s][^{}|]*?)\s*\}`)

func (b *Bot) alexaIntent(n *node) {
	name := alexaName(n)
	if name == "AMAZON.FallbackIntent" {
		name = b.fallback(n, name)
	}
	in := b.intent(n, name)
	for _, s := range all(n, "slots") {
		b.slot(s, in, nameOf(s), b.alexaSlotType(s, s.Get("type").String()))
		if samples := s.Get("samples"); !empty(samples) {
			b.note(samples, "dropped the sample answers for the slot %.80s; a dialog finds the value in any answer", nameOf(s))
		}
	}
	for _, sample := range all(n, "samples") {
		text, e := sample.Text, &expr{op: opSequence}
		var chunks []chunk
		literal, done := true, 0
		for _, m := range placeholder.FindAllStringSubmatchIndex(text, -1) {
			name := text[m[4]:m[5]]
			e.parts = append(e.parts, &expr{text: text[done:m[0]]}, &expr{op: opSlot, text: name})
			if literal = literal && m[2] >= 0; literal { // the old form {words|slot}
				chunks = append(chunks, chunk{text: text[done:m[0]]}, chunk{text[m[2] : m[3]-1], b.slot(sample, in, name, typeText)})
			}
			done = m[1]
		}
		if literal {
			b.example(sample, in, append(chunks, chunk{text: text[done:]})...)
			continue
		}
		e.parts = append(e.parts, &expr{text: text[done:]})
		b.template(sample, in, e, func(e *expr) *Slot { return b.slot(sample, in, e.text, typeText) })
	}
}

// alexaBuiltIn gives a built-in intent the phrases that the skill hasn't claimed for another.
func (b *Bot) alexaBuiltIn(n, phrases *node, language string) {
	name, ok := strings.CutPrefix(alexaName(n), "AMAZON.")
	in := b.intents[alexaName(n)]
	if !ok || in == nil {
		return
	}
	if name == "HelpIntent" || name == "RepeatIntent" {
		in.Category = categoryConversational
	}
	if language == "" {
		b.noteOnce(n, "the file's name has no locale, such as de-DE.json, so the built-in intents get English examples")
	}
	examples := phrases.Get(cmp.Or(language, "en"), strings.TrimSuffix(name, "Intent")).Each()
	if len(examples) == 0 {
		b.note(n, "dropped the phrases that Alexa itself supplies for %s", in.ID)
		return
	}
	// They are rules too, and win a tie, or a slot with the value "cancel" would take the sentence.
	choice := &expr{op: opChoice}
	for _, example := range examples {
		if other := b.said[Phrase{example.Text, b.locale}]; other == nil || other == in {
			b.example(n, in, chunk{text: example.Text})
			choice.parts = append(choice.parts, &expr{text: example.Text})
		}
	}
	if len(choice.parts) > 0 {
		b.template(n, in, choice, nil)
		in.Priority = 1
	}
}

var markup = regexp.MustCompile(`<[^<>]*>`)

func (b *Bot) alexaDialog(model *node) {
	prompts := map[string]*node{}
	for _, p := range all(model, "prompts") {
		prompts[p.Get("id").String()] = p
	}
	asked := map[*node]bool{}
	for _, n := range all(model.Get("dialog"), "intents") {
		in := b.intents[nameOf(n)]
		if in == nil {
			b.note(n, "dropped the dialog of %.80q, which is not an intent", nameOf(n))
			continue
		}
		in.Confirm = in.Confirm || n.Get("confirmationRequired").True()
		for _, s := range all(n, "slots") {
			slot := in.slots[b.slotName(s, nameOf(s))]
			if slot == nil {
				slot = b.slot(s, in, nameOf(s), b.alexaSlotType(s, s.Get("type").String()))
			}
			slot.Required = slot.Required || s.Get("elicitationRequired").True()
			if s.Get("confirmationRequired").True() && !in.Confirm {
				in.Confirm = true
				b.note(s, "the slot %s can't be confirmed alone, so %s as a whole is", slot.Name, in.ID)
			}
			b.alexaValidations(slot, all(s, "validations"))
			p := prompts[cmp.Or(s.Get("prompts", "elicitation"), s.Get("prompts", "elicit")).String()]
			variations := all(p, "variations")
			if asked[p] {
				variations = variations[:min(len(variations), 1)]
			}
			for _, v := range variations {
				text := v.Get("value").String()
				if strings.EqualFold(v.Get("type").String(), "SSML") || strings.HasPrefix(text, "<speak") {
					text = html.UnescapeString(markup.ReplaceAllString(strings.ReplaceAll(text, "<break", " <break"), ""))
				}
				if b.afford(v, len(text)) {
					b.prompt(v, slot, text)
				}
			}
			asked[p] = true
		}
	}
	for _, p := range all(model, "prompts") {
		if !asked[p] {
			b.note(p, "dropped the prompt %.80q: only those that ask for a slot are kept", p.Get("id").String())
		}
	}
}

// alexaValidations turns comparisons into a range. Alexa's numbers are whole,
// so "greater than 1" is "2..".
func (b *Bot) alexaValidations(s *Slot, validations []*node) {
	var ends [2]*node
	for _, v := range validations {
		kind := v.Get("type").String()
		limit, whole := v.Get("value").Int()
		end := slices.IndexFunc([]string{"isGreaterThan", "isLessThan"}, func(prefix string) bool { return strings.HasPrefix(kind, prefix) })
		switch {
		case kind == "hasEntityResolutionMatch": // a list is checked anyway
		case end < 0 || !whole || s.Type != typeNumber:
			b.note(v, "dropped the validation %.40s of the slot %s", kind, s.Name)
		default:
			if !strings.HasSuffix(kind, "OrEqualTo") {
				limit += 1 - 2*end
			}
			ends[end] = &node{Kind: datafile.Number, Text: decimal(float64(limit))}
		}
	}
	s.Rule = cmp.Or(numberRange(ends[0], ends[1]), s.Rule)
}
