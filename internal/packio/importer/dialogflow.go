package importer

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
)

// sibling is the file of an intent's phrases or an entity's entries, in one language.
var sibling = regexp.MustCompile(`(?i)^(.*)_(usersays|entries)_([a-z]{2,3}(?:-[a-z0-9]+)*)\.json$`)

func inFolder(f file, folder string) bool {
	return strings.EqualFold(path.Base(path.Dir(f.name)), folder) && datafile.Ext(f.name) == ".json"
}

func isDialogflowAgent(f file) bool {
	return strings.EqualFold(path.Base(f.name), "agent.json") && f.root.Is(datafile.Map)
}

func isDialogflowIntent(f file) bool {
	if m := sibling.FindStringSubmatch(f.name); m != nil && f.root.Is(datafile.List) {
		return strings.EqualFold(m[2], "usersays")
	}
	return f.root.Get("name").Scalar() && otherTool(f) == "" && (f.root.Get("responses").Is(datafile.List) || f.root.Get("userSays") != nil ||
		inFolder(f, "intents") && f.root.Get("samples") == nil)
}

func isDialogflowPart(f file) bool {
	return isDialogflowAgent(f) || inFolder(f, "entities") || inFolder(f, "intents") || sibling.MatchString(f.name)
}

// A dialogflowItem is an intent or an entity, with its phrases or entries.
type dialogflowItem struct {
	file
	isIntent bool
	lists    []dialogflowList
}

type dialogflowList struct {
	file, language string
	items          []*node
}

func readDialogflow(b *Bot, files []file) {
	var items []*dialogflowItem
	byStem := map[string]*dialogflowItem{}
	for _, f := range files {
		switch b.file = f.name; {
		case isDialogflowAgent(f):
			b.speak(f.root.Get("language"), f.root.Get("language").String())
			b.Name = cmp.Or(b.Name, tidy(f.root.Get("displayName").String()))
			b.Description = cmp.Or(b.Description, tidy(f.root.Get("description").String()))
		case f.root.Get("name").Scalar():
			item := &dialogflowItem{file: f, isIntent: isDialogflowIntent(f)}
			item.lists = []dialogflowList{{f.name, "", all(f.root, "userSays", "entries")}} // the oldest exports
			items, byStem[strings.ToLower(strings.TrimSuffix(f.name, path.Ext(f.name)))] = append(items, item), item
		case !f.root.Is(datafile.List) || !sibling.MatchString(f.name):
			b.note(nil, "left out, since it is neither an intent nor an entity")
		}
	}
	for _, f := range files {
		m := sibling.FindStringSubmatch(f.name)
		if m == nil || !f.root.Is(datafile.List) {
			continue
		}
		item := byStem[strings.ToLower(m[1])]
		if item == nil {
			b.file = f.name
			b.note(nil, "%s.json is missing, so the name is taken from this file's", path.Base(m[1]))
			name := &node{Kind: datafile.String, Key: "name", Text: path.Base(m[1])}
			item = &dialogflowItem{file: file{name: f.name, root: &node{Kind: datafile.Map, Items: []*node{name}}}, isIntent: isDialogflowIntent(f)}
			items, byStem[strings.ToLower(m[1])] = append(items, item), item
		}
		item.lists = append(item.lists, dialogflowList{f.name, m[3], f.root.Items})
	}
	for _, item := range items {
		foreign := func(l dialogflowList) int {
			if strings.EqualFold(l.language, b.Locale) {
				return 0
			}
			return 1
		}
		slices.SortStableFunc(item.lists, func(x, y dialogflowList) int { return foreign(x) - foreign(y) })
	}
	b.dialogflowEntities(slices.DeleteFunc(slices.Clone(items), func(item *dialogflowItem) bool { return item.isIntent }))
	for _, item := range items {
		if b.file = item.name; item.isIntent {
			b.dialogflowIntent(item)
		}
	}
}

// Dialogflow's normal priority, and how much of it makes one step of ours.
const normalPriority, priorityStep = 500_000, 25_000

func (b *Bot) dialogflowIntent(item *dialogflowItem) {
	n, name := item.root, nameOf(item.root)
	priority, _ := n.Get("priority").Int()
	if priority < 0 {
		b.note(n.Get("priority"), "dropped the intent %.80q, whose priority says to ignore it", name)
		return
	}
	if n.Get("fallbackIntent").True() {
		name = b.fallback(n, name)
	}
	in := b.intent(n, name)
	if contexts := n.Get("contexts"); name != unknownID {
		for _, context := range contexts.Each() {
			if state := tidy(nameOf(context)); state != "" {
				in.States = append(in.States, state)
			}
		}
		if len(in.States) > 1 {
			b.note(contexts, "%s needed all of its %d contexts, and is now active in any one of those states", in.ID, len(in.States))
		}
		// An intent that a context has activated goes before one that is always active.
		in.Priority = (cmp.Or(priority, normalPriority)-normalPriority)/priorityStep + len(in.States)
	} else if !empty(contexts) {
		b.note(contexts, "dropped the contexts of a fallback intent")
	}
	if events := n.Get("events"); !empty(events) {
		b.note(events, "dropped the events of %s", in.ID)
	}
	if webhook := n.Get("webhookUsed"); webhook.True() {
		b.noteOnce(webhook, "dropped the webhook; register a handler for each intent that used it")
	}
	for _, response := range all(n, "responses") {
		b.dialogflowResponse(in, response)
	}
	for _, list := range item.lists {
		b.file = list.file
		b.speak(nil, list.language)
		for _, phrase := range list.items {
			b.dialogflowPhrase(in, phrase)
		}
	}
	for _, s := range in.Slots {
		s.Type = cmp.Or(s.Type, typeText)
	}
	b.file = item.name
	for _, response := range all(n, "responses") {
		b.dialogflowLimits(in, all(response, "parameters"))
	}
	responses := all(n, "responses")
	if len(responses) > 0 && !n.Get("webhookUsed").True() && !slices.ContainsFunc(responses, dialogflowMayAct) {
		in.onlyAnswers()
	}
}

// dialogflowMayAct reports whether a response is more than words: it has an action
// or a payload for the client, or an output context, which leads on to something.
func dialogflowMayAct(response *node) bool {
	action, messages := response.Get("action").String(), all(response, "messages")
	builtIn := action == "" || action == "input.welcome" || strings.HasPrefix(action, "smalltalk.")
	speaks := slices.ContainsFunc(append(messages, response), func(m *node) bool { return !empty(m.Get("speech")) })
	hasPayload := slices.ContainsFunc(messages, func(m *node) bool { return !empty(m.Get("payload")) })
	return !builtIn || !speaks || hasPayload || !empty(response.Get("affectedContexts"))
}

// dialogflowLimits notes the parameters that will be filled in another way.
func (b *Bot) dialogflowLimits(in *Intent, parameters []*node) {
	var day, clock *Slot
	for _, p := range parameters {
		s := in.slots[b.slotIDs.given[nameOf(p)]]
		if s == nil || !b.afford(p, len(in.Examples)*16) {
			continue
		}
		repeats := func(e Phrase) bool { return strings.Count(e.Text, "]("+s.Name+")") > 1 }
		if p.Get("isList").True() && !slices.ContainsFunc(in.Examples, repeats) {
			b.note(p, "the slot %s of %s takes one value; for a list, mark it twice in an example", s.Name, in.ID)
		}
		switch p.Get("dataType").String() {
		case "@sys.date":
			day = s
		case "@sys.time":
			clock = s
		}
	}
	if day != nil && clock != nil {
		b.note(parameters[0], "in %s, a day and a time that are said together fill only one of %s and %s; consider one slot for both", in.ID, day.Name, clock.Name)
	}
}

func (b *Bot) dialogflowResponse(in *Intent, n *node) {
	for _, p := range all(n, "parameters") {
		b.dialogflowParameter(in, p)
	}
	for _, context := range all(n, "affectedContexts") {
		if context.Get("lifespan").String() == "0" {
			b.note(context, "dropped an output context: after %s, stop naming the state %.80q in requests", in.ID, nameOf(context))
		} else {
			b.note(context, "dropped an output context: after %s, name the state %.80q in requests", in.ID, nameOf(context))
		}
	}
	if action := n.Get("action"); action.String() != "" && action.String() != in.ID {
		b.note(action, "dropped the action %.80q; a handler is chosen by the id %s", action.Text, in.ID)
	}
	says := func(m *node) bool {
		return slices.ContainsFunc(m.Members(), func(field *node) bool {
			return !empty(field) && !slices.Contains([]string{"type", "lang", "platform"}, field.Key)
		})
	}
	if slices.ContainsFunc(all(n, "messages"), says) || !empty(n.Get("speech")) {
		b.note(cmp.Or(n.Get("messages"), n), "dropped the responses of %s; its handler gives the answer", in.ID)
	}
}

func (b *Bot) dialogflowParameter(in *Intent, p *node) {
	name, value := nameOf(p), p.Get("value")
	required := p.Get("required").True()
	source, said := strings.CutPrefix(value.String(), "$")
	switch {
	case name == "":
		b.note(p, "dropped a parameter of %s that has no name", in.ID)
		return
	case strings.HasPrefix(source, "#") && !required, said && strings.Contains(source, ".") && !strings.HasPrefix(source, name+".") && !required:
		b.note(p, "dropped the parameter %.80s of %s, which copies %.80s", name, in.ID, value.Text)
		return
	}
	slotType := "" // the phrases may tell
	if t := p.Get("dataType").String(); t != "" {
		slotType = b.dialogflowType(p, t)
	}
	s := b.slot(p, in, name, slotType)
	s.Required = s.Required || required
	for _, fixed := range []*node{p.Get("defaultValue"), value} {
		switch text := fixed.String(); {
		case text == "" || fixed == value && said:
		case text[0] == '#' || text[0] == '$':
			b.note(fixed, "dropped %.80s as the default of the slot %s", text, s.Name)
		default:
			s.Type = cmp.Or(s.Type, typeText)
			b.setDefault(fixed, s, fixed)
		}
	}
	for _, prompt := range all(p, "prompts") {
		b.speak(prompt, prompt.Get("lang").String())
		b.prompt(prompt, s, cmp.Or(prompt.Get("value"), prompt).String())
	}
}

func (b *Bot) dialogflowPhrase(in *Intent, phrase *node) {
	slot := func(entity, alias string) *Slot {
		s := b.slot(phrase, in, cmp.Or(alias, strings.TrimPrefix(strings.TrimPrefix(entity, "@"), "sys.")), "")
		if s.Type == "" {
			s.Type = b.dialogflowType(phrase, entity)
		}
		return s
	}
	var chunks []chunk
	var text strings.Builder
	for _, part := range all(phrase, "data") {
		c := chunk{}
		if n := part.Get("text"); n != nil {
			c.text = n.Text
		}
		if entity, alias := part.Get("meta").String(), part.Get("alias").String(); entity != "@sys.ignore" && entity+alias != "" {
			c.slot = slot(entity, alias)
			// Left off the list, a marked value would make the entity accept any other.
			e := b.entities[strings.TrimPrefix(entity, "@")]
			if bare := strings.Trim(tidy(c.text), " .,!?"); e != nil && !e.Open && e.Patterns == nil && bare != "" && !e.knows(bare) && !e.knows(c.text) {
				e.add(c.text)
				b.note(phrase, "added %.60q to %s, since a phrase marks it so", tidy(c.text), e.Name)
			}
		}
		chunks = append(chunks, c)
		text.WriteString(c.text)
	}
	references := entityReference.FindAllStringIndex(text.String(), -1)
	if !phrase.Get("isTemplate").True() || references == nil {
		b.example(phrase, in, chunks...)
		return
	}
	e, source, done := &expr{op: opSequence}, text.String(), 0
	for _, m := range references {
		e.parts = append(e.parts, &expr{text: source[done:m[0]]}, &expr{op: opSlot, text: source[m[0]:m[1]]})
		done = m[1]
	}
	e.parts = append(e.parts, &expr{text: source[done:]})
	b.template(phrase, in, e, func(e *expr) *Slot {
		entity, alias, _ := strings.Cut(e.text, ":")
		return slot(entity, alias)
	})
}
