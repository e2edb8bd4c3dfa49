package importer

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/packio/datafile"
)

func isRasaNLU(f file) bool { return f.root.Get("nlu").Is(datafile.List) }

func isRasaPart(f file) bool {
	return datafile.Ext(f.name) != ".json" && f.root.Get("id") == nil && slices.ContainsFunc(
		[]string{"nlu", "pipeline", "entities", "forms", "responses", "slots", "rules", "stories", "session_config"},
		func(key string) bool { return f.root.Get(key) != nil })
}

// A rasa gathers a whole project before it converts any of it, because an
// entity's type depends on blocks that may come later.
type rasa struct {
	*Bot
	examples []rasaExample
	synonyms []rasaBlock
	marked   map[string][]string // by entity
	types    map[string]string   // by entity
	// listed has the entities with a lookup or a regex, and answers the intents that fill a form's slot.
	listed  map[string]bool
	answers map[*Intent]bool
}

type rasaExample struct {
	file   string
	at     *node
	intent *Intent
	pieces []annotation
}

type rasaBlock struct {
	file  string
	at    *node
	name  string
	lines []*node
}

// rasaSections are read in part.
var rasaSections = map[string]string{
	"responses": "but for those that ask for a form's slot",
	"slots":     "but for those that a form requires",
	"rules":     "but for which intent starts which form",
	"stories":   "but for which intent starts which form",
}

func readRasa(b *Bot, files []file) {
	r := &rasa{Bot: b, marked: map[string][]string{}, types: map[string]string{}, listed: map[string]bool{}, answers: map[*Intent]bool{}}
	files = r.withoutTests(files)
	for _, f := range files {
		if b.file = f.name; f.root.Get("pipeline") != nil && b.Locale == "" {
			b.speak(f.root.Get("language"), f.root.Get("language").String())
		}
	}
	var lists []rasaBlock
	for _, f := range files {
		b.file = f.name
		for _, block := range all(f.root, "nlu") {
			lists = append(lists, r.block(block)...)
		}
		for _, m := range f.root.Members() {
			if reason := rasaSections[strings.ToLower(m.Key)]; reason != "" && !empty(m) {
				b.note(m, "dropped the %s, %s", m.Key, reason)
			}
		}
		b.dropOthers(f.root, "version", "nlu", "language", "intents", "entities", "forms", "responses", "slots", "rules", "stories")
	}
	r.listValues()
	chunks := make([][]chunk, len(r.examples))
	for i, e := range r.examples {
		chunks[i] = r.chunks(e)
	}
	r.forms(files)
	finder := b.newFinder(r.unmarked(files), r.types)
	for i, e := range r.examples {
		b.file = e.file
		b.example(e.at, e.intent, finder.mark(e.at, e.intent, chunks[i])...)
	}
	r.categories(files)
	for _, list := range lists {
		if _, used := r.types[list.name]; !used && b.entities[list.name] != nil {
			b.file = list.file
			b.note(list.at, "no example marks the entity %.80q; it is kept, but no slot uses it", list.name)
		}
	}
}

// withoutTests keeps a project's test data from being trained on.
func (r *rasa) withoutTests(files []file) []file {
	isTest := func(f file) bool {
		folder := path.Base(path.Dir(f.name))
		return folder == "tests" || folder == "train_test_split" || folder == "results"
	}
	if !slices.ContainsFunc(files, func(f file) bool { return isRasaNLU(f) && !isTest(f) }) {
		return files
	}
	return slices.DeleteFunc(files, func(f file) bool {
		if r.file = f.name; isTest(f) {
			r.note(nil, "left out, since it is test data")
		}
		return isTest(f)
	})
}

// block reads one item of "nlu". It returns the item if that made an entity.
func (r *rasa) block(n *node) []rasaBlock {
	kinds := []string{"intent", "synonym", "regex", "lookup"}
	i := slices.IndexFunc(kinds, func(kind string) bool { return n.Get(kind).Scalar() })
	if i < 0 {
		r.note(n, "dropped a block that names no intent, synonym, regex or lookup")
		return nil
	}
	name := n.Get(kinds[i])
	block := rasaBlock{r.file, n, tidy(name.Text), r.lines(n)}
	r.dropOthers(n, kinds[i], "examples")
	for _, m := range n.Members() {
		if m != name && datafile.SameKey(m.Key, kinds[i]) {
			r.note(m, `%.60q lacks the "-" that starts a block, so its examples went to %s`, m.Text, block.name)
		}
	}
	switch kinds[i] {
	case "intent":
		id := block.name
		if base, _, _ := strings.Cut(id, "/"); datafile.SameKey(base, "out_of_scope") || datafile.SameKey(base, "nlu_fallback") {
			id = r.fallback(n, id)
		}
		in := r.intent(n, id)
		for _, line := range block.lines {
			r.examples = append(r.examples, rasaExample{r.file, line, in, r.annotations(line, line.Text, true)})
		}
		return nil
	case "synonym":
		r.synonyms = append(r.synonyms, block)
		return nil
	}
	for _, line := range block.lines {
		if kinds[i] == "lookup" {
			r.entity(n, block.name).add(line.Text)
		} else {
			r.regex(line, block.name, line.Text, rasaRegex)
		}
	}
	r.listed[block.name] = true
	return []rasaBlock{block}
}

// lines returns a block's examples, which are one text of dashed lines or a list.
func (r *rasa) lines(block *node) []*node {
	var lines []*node
	for _, m := range block.Members() {
		if !datafile.SameKey(m.Key, "examples") {
			continue
		}
		if m.Is(datafile.String) {
			lines = append(lines, r.dashed(m)...)
			continue
		}
		for _, item := range m.Each() {
			text := cmp.Or(item.Get("text"), item)
			if !text.Scalar() {
				r.note(item, `dropped an example that YAML reads as %s; write "examples: |" above the lines`, text.Kind)
				continue
			}
			r.dropOthers(item, "text")
			lines = append(lines, &node{Line: item.Line, Text: strings.TrimSpace(text.Text)})
		}
	}
	return lines
}

func (r *rasa) dashed(n *node) []*node {
	var lines []*node
	source, number := n.Text, n.Line
	if !n.Block { // ">" in place of "|" has joined the lines
		source = strings.ReplaceAll(source, " - ", "\n- ")
	}
	bare := !strings.HasPrefix(strings.TrimSpace(source), "-") && !strings.Contains(source, "\n-")
	if bare && strings.TrimSpace(source) != "" {
		r.note(n, `kept the block's lines, although they lack a leading "-"`)
	}
	for line := range strings.Lines(source) {
		if n.Block {
			number++
		}
		text, dashed := strings.CutPrefix(strings.TrimSpace(line), "-")
		at := &node{Line: number, Text: strings.TrimSpace(text)}
		switch {
		case at.Text == "":
			continue
		case !dashed && at.Text[0] == '#':
			r.note(at, "dropped the comment %.60q", at.Text)
			continue
		case !dashed && !bare:
			r.note(at, `kept %.60q, although it lacks a leading "-"`, at.Text)
		}
		lines = append(lines, at)
	}
	return lines
}

// listValues gives a list to each entity that has a lookup, a regex or a
// synonym. What examples merely mark is left off it.
func (r *rasa) listValues() {
	holders := map[string][]string{} // the entities that have a value, by its lower case
	held := map[[2]string]bool{}
	hold := func(value, name string) {
		if key := [2]string{strings.ToLower(tidy(value)), name}; !held[key] {
			held[key], holders[key[0]] = true, append(holders[key[0]], name)
		}
	}
	for _, e := range r.examples {
		for _, a := range e.pieces {
			if a.entity == "" {
				continue
			}
			r.marked[a.entity] = append(r.marked[a.entity], a.text)
			hold(a.text, a.entity)
			if r.file = e.file; a.value != "" && a.value != tidy(a.text) {
				hold(a.value, a.entity)
				r.entity(e.at, a.entity).add(a.value, a.text)
			}
		}
	}
	for name, e := range r.entities {
		for word := range e.words {
			hold(word, name)
		}
	}
	for _, block := range r.synonyms {
		r.file = block.file
		r.attach(block, holders)
	}
}

// attach gives a synonym block, which names no entity, to those that have one of its words.
func (r *rasa) attach(block rasaBlock, holders map[string][]string) {
	synonyms := texts(block.lines)
	var names []string
	for _, word := range append(synonyms, block.name) {
		more := holders[strings.ToLower(tidy(word))]
		if !r.afford(block.at, len(more)) {
			return
		}
		names = append(names, more...)
	}
	if len(names) == 0 {
		r.note(block.at, "dropped the synonyms of %.60q: no entity has that value or one of them", block.name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if !r.afford(block.at, len(synonyms)*16) {
			return
		}
		e := r.entity(block.at, name)
		e.add(block.name, synonyms...)
		e.absorb(block.name, synonyms)
	}
}

// absorb hides a lookup's entry that is a synonym of value, which would
// otherwise be two values for the same words.
func (e *Entity) absorb(value string, synonyms []string) {
	for _, synonym := range synonyms {
		synonym = tidy(synonym)
		if i, ok := e.index[synonym]; ok && synonym != value && e.Values[i].Synonyms == nil {
			e.Values[i].Value = ""
			delete(e.index, synonym)
		}
	}
}

// duckling has the entities that Rasa projects leave to Duckling or spaCy.
var duckling = map[string]string{
	"number": typeNumber, "cardinal": typeNumber, "ordinal": typeOrdinal, "amount-of-money": typeMoney, "money": typeMoney,
	"time": typeDate, "date": typeDate, "duration": typeDuration, "percent": typePercent,
	"distance": typeMeasure, "temperature": typeMeasure, "volume": typeMeasure, "email": typeEmail, "url": typeURL, "phone-number": typePhone,
}

func (r *rasa) typeOf(name string) string {
	if _, ok := r.types[name]; !ok {
		builtIn := duckling[strings.ToLower(name)]
		switch e := r.entities[name]; {
		case e != nil && builtIn != "" && !r.listed[name] && r.allAre(builtIn, slices.DeleteFunc(slices.Clone(r.marked[name]), e.knows)):
			r.types[name] = builtIn
			r.extend(e, builtIn)
		case e != nil:
			r.types[name], e.Open = e.Name, r.marked[name] != nil && e.Patterns == nil // Rasa learns other values
		case builtIn != "" && r.allAre(builtIn, r.marked[name]):
			r.types[name] = builtIn
		default:
			r.types[name] = typeText
		}
	}
	return r.types[name]
}

// extend turns an entity that has only synonyms into more words for a built-in
// type. "A couple" for 2 must not make a list of what takes any number.
func (r *rasa) extend(e *Entity, builtIn string) {
	e.BuiltIn = builtIn
	e.Values = slices.DeleteFunc(e.Values, func(v entity.Value) bool {
		readable := r.allAre(builtIn, []string{v.Value})
		if !readable && v.Value != "" {
			r.note(nil, "dropped the synonyms of %.60q, which is no %s", v.Value, builtIn)
		}
		return !readable
	})
}

// unmarked returns the domain's numbers, dates and durations that no example
// marks, since Duckling finds them unaided. It notes the other unused entities.
func (r *rasa) unmarked(files []file) []string {
	var names []string
	for _, f := range files {
		r.file = f.name
		for _, n := range all(f.root, "entities") {
			name := n.String()
			if members := n.Members(); len(members) > 0 { // with roles or groups
				name = members[0].Key
			}
			_, used := r.types[name]
			switch {
			case r.marked[name] != nil || r.listed[name]:
			case duckling[strings.ToLower(name)] != "" && !strings.EqualFold(name, "ordinal"): // "first" is seldom a value
				r.typeOf(name)
				names = append(names, name)
			case !used && r.entities[name] == nil:
				r.note(n, "dropped the entity %.80q, which no example marks", name)
			}
		}
	}
	// Of several names for numbers, the plainest is taken.
	if i := slices.Index(names, "number"); i > 0 {
		names[0], names[i] = names[i], names[0]
	}
	return names
}

func (r *rasa) chunks(e rasaExample) []chunk {
	r.file = e.file
	chunks := make([]chunk, len(e.pieces))
	for i, a := range e.pieces {
		if chunks[i].text = a.text; a.entity != "" {
			chunks[i].slot = r.roleSlot(e.at, e.intent, a.entity, a.role, r.typeOf(a.entity))
		}
	}
	return chunks
}

// roleSlot names a slot after its role, with the entity in front only if
// another entity of the intent has taken that role.
func (b *Bot) roleSlot(at *node, in *Intent, entity, role, slotType string) *Slot {
	s := b.slot(at, in, cmp.Or(role, entity), slotType)
	if s.entity = cmp.Or(s.entity, entity); s.entity != entity {
		s = b.slot(at, in, entity+"_"+cmp.Or(role, "value"), slotType)
	}
	return s
}
