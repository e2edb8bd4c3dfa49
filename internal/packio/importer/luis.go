package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/intently/intently/internal/packio/datafile"
)

var luisTypes = map[string]string{
	"number": typeNumber, "ordinal": typeOrdinal, "ordinalv2": typeOrdinal, "percentage": typePercent,
	"age": typeNumber, "money": typeMoney, "temperature": typeMeasure, "dimension": typeMeasure,
	"datetime": typeDate, "datetimev2": typeDate, "email": typeEmail, "url": typeURL, "phonenumber": typePhone,
}

func isLUIS(f file) bool {
	return f.root.Get("luis_schema_version") != nil ||
		f.root.Get("intents").Is(datafile.List) && f.root.Get("utterances").Is(datafile.List)
}

type luis struct {
	*Bot
	// types has the slot type of each list, regex, prebuilt and Pattern.any.
	types map[string]string
	// unlabelled names the lists, regexes and prebuilts that are found without a label.
	unlabelled []string
	features   map[string]bool // those that a learned entity is built on
	// learned has the machine-learned entities by name, and by path such as Order/Size.
	learned map[string]*luisEntity
	uses    map[string]int // how many learned entities have each name
	// marked has the values of each learned entity's labels.
	marked map[*luisEntity][]string
}

// A luisEntity is machine-learned, a composite or a hierarchy, or a child of one.
type luisEntity struct {
	name, path string
	at         *node
	parent     *luisEntity
	children   []*luisEntity
	slotType   string
	composite  bool // its children name other entities
}

// A luisLabel is a span of an utterance, in bytes.
type luisLabel struct {
	start, end int
	name, role string
	entity     *luisEntity // nil for a list, a regex or a prebuilt
}

func readLUIS(b *Bot, files []file) {
	b.looseIDs = true
	for _, f := range files {
		b.file = f.name
		l := &luis{
			Bot: b, types: map[string]string{}, features: map[string]bool{},
			learned: map[string]*luisEntity{}, uses: map[string]int{}, marked: map[*luisEntity][]string{},
		}
		l.read(f.root)
	}
}

func (l *luis) read(app *node) {
	if version := app.Get("luis_schema_version"); strings.HasPrefix(version.String(), "1.") {
		l.note(version, "left the file out: schema %.20s counts words, not characters; export the app in schema 2 or later", version.Text)
		return
	}
	l.Name = cmp.Or(l.Name, tidy(app.Get("name").String()))
	l.Description = cmp.Or(l.Description, tidy(app.Get("desc").String()))
	l.speak(app.Get("culture"), app.Get("culture").String())
	l.dropOthers(app, "luis_schema_version", "versionId", "name", "desc", "culture", "tokenizerVersion", "intents", "entities",
		"hierarchicals", "composites", "closedLists", "prebuiltEntities", "bing_entities", "regex_entities", "patternAnyEntities",
		"utterances", "patterns", "actions", "phraselists", "model_features")
	for _, n := range all(app, "phraselists", "model_features") {
		l.note(n, "dropped the phrase list %.80q; put its words in examples, or in an entity's values", nameOf(n))
	}
	l.readTypes(app)
	for _, n := range all(app, "entities", "hierarchicals") {
		l.define(n, nil)
	}
	for _, n := range all(app, "composites") {
		l.define(n, nil).composite = true
	}
	for _, n := range all(app, "intents") {
		l.noneIsUnknown(n, nameOf(n))
	}
	l.utterances(all(app, "utterances"))
	for _, n := range all(app, "patterns") {
		l.pattern(n)
	}
	for _, action := range all(app, "actions") { // schema 2
		in := l.noneIsUnknown(action, action.Get("intentName").String())
		for _, p := range all(action, "actionParameters") {
			s := l.slotOf(p, in, l.label(p.Get("entityName").String(), nil))
			s.Required = p.Get("required").True()
			l.prompt(p, s, p.Get("question").String())
		}
	}
}

func (l *luis) readTypes(app *node) {
	for _, n := range all(app, "prebuiltEntities", "bing_entities") {
		name := nameOf(n)
		l.types[name] = cmp.Or(luisTypes[strings.ToLower(name)], typeText)
		switch {
		case l.types[name] == typeText:
			l.note(n, "the prebuilt entity %.80q has no type here; where it is labelled, it takes any words (Text)", name)
		case strings.EqualFold(name, "age"):
			l.note(n, "the prebuilt entity %.80q became a plain Number, where it is labelled", name)
		default:
			l.unlabelled = append(l.unlabelled, name)
		}
	}
	for _, n := range all(app, "closedLists") {
		e := l.entity(n, nameOf(n))
		for _, sublist := range all(n, "subLists") {
			e.add(sublist.Get("canonicalForm").String(), texts(all(sublist, "list"))...)
		}
		l.unlabelled = append(l.unlabelled, nameOf(n))
		if l.types[nameOf(n)] = e.Name; len(e.Values) == 0 {
			l.note(n, "the list %.80q is empty; give its entity values in the pack, or in each request", nameOf(n))
		}
	}
	for _, n := range all(app, "regex_entities") {
		if l.regex(n, nameOf(n), n.Get("regexPattern").String(), dotNetRegex); l.entities[nameOf(n)] != nil {
			l.types[nameOf(n)], l.unlabelled = l.entities[nameOf(n)].Name, append(l.unlabelled, nameOf(n))
		}
	}
	for _, n := range all(app, "patternAnyEntities") {
		l.types[nameOf(n)] = typeText
		l.dropOthers(n, "name", "roles")
	}
}

func (l *luis) define(n *node, parent *luisEntity) *luisEntity {
	e := &luisEntity{name: nameOf(n), at: n, parent: parent}
	if e.path = e.name; parent != nil {
		e.path = clip(parent.path) + "::" + e.name
		parent.children = append(parent.children, e)
	}
	l.learned[e.path] = e
	if l.uses[e.name]++; l.learned[e.name] == nil && l.types[e.name] == "" {
		l.learned[e.name] = e
	}
	for _, child := range all(n, "children") {
		l.define(child, e)
	}
	return e
}

func (l *luis) label(name string, parent *luisEntity) luisLabel {
	if parent != nil && l.learned[clip(parent.path)+"::"+name] != nil {
		return luisLabel{name: name, entity: l.learned[clip(parent.path)+"::"+name]}
	}
	return luisLabel{name: name, entity: l.learned[name]}
}

// typeOf gives a learned entity the type of its features, joining several lists.
func (l *luis) typeOf(e *luisEntity) string {
	if e.slotType != "" {
		return e.slotType
	}
	e.slotType = typeText
	sources, required := []string{e.at.Get("instanceOf").String()}, e.at.Get("instanceOf").String() != ""
	for _, feature := range all(e.at, "features") {
		sources = append(sources, feature.Get("modelName").String())
		required = required || feature.Get("isRequired").True() && feature.Get("modelName") != nil
	}
	member := e.parent != nil && e.parent.composite
	if member {
		sources = append(sources, e.name)
	}
	sources = slices.DeleteFunc(sources, func(name string) bool {
		list := l.entities[name]
		return l.types[name] == "" || l.types[name] == typeText || list != nil && len(list.Values)+len(list.Patterns) == 0
	})
	if len(sources) == 0 {
		if len(e.children) == 1 {
			l.marked[e.children[0]] = append(l.marked[e.children[0]], l.marked[e]...)
			e.slotType = l.typeOf(e.children[0])
		}
		return e.slotType
	}
	if first := l.types[sources[0]]; l.entities[sources[0]] == nil {
		if required || l.allAre(first, l.marked[e]) {
			e.slotType = first
		}
		return e.slotType
	}
	var lists []*Entity
	for _, name := range sources {
		if list := l.entities[name]; list != nil && l.afford(e.at, len(list.words)*16) {
			lists, l.features[name] = append(lists, list), l.features[name] || !member
		}
	}
	if len(lists) == 0 {
		return e.slotType
	}
	own := lists[0]
	if len(lists) > 1 {
		name := e.name
		if l.entities[name] != nil {
			name = e.path
		}
		own = l.entity(e.at, name)
		for _, list := range lists {
			if list != own {
				own.merge(list)
			}
		}
	}
	e.slotType = own.Name
	return e.slotType
}

func (l *luis) slotOf(at *node, in *Intent, label luisLabel) *Slot {
	name, slotType := label.name, cmp.Or(l.types[label.name], typeText)
	if e := label.entity; e != nil {
		// A child's name needs its parent's where another parent has the same child.
		if name, slotType = e.name, l.typeOf(e); e.parent != nil && l.uses[e.name] > 1 {
			if name = e.parent.name; len(e.parent.children) > 1 {
				name += "_" + e.name
			}
		}
	}
	return l.roleSlot(at, in, name, label.role, slotType)
}

func (l *luis) utterances(utterances []*node) {
	labels := make([][]luisLabel, len(utterances))
	text := func(u *node) string { return cmp.Or(u.Get("text"), &node{}).Text }
	for i, u := range utterances {
		labels[i] = l.innermost(u, l.labels(u, nil, byteOffsets(text(u))))
		for _, label := range labels[i] {
			l.marked[label.entity] = append(l.marked[label.entity], text(u)[label.start:label.end])
		}
	}
	// Labels come first: they decide whether a list or a prebuilt needs a slot of its own.
	chunks := make([][]chunk, len(utterances))
	for i, u := range utterances {
		in, done := l.noneIsUnknown(u, u.Get("intent").String()), 0
		for _, label := range labels[i] {
			chunks[i] = append(chunks[i], chunk{text: text(u)[done:label.start]}, chunk{text(u)[label.start:label.end], l.slotOf(u, in, label)})
			done = label.end
		}
		chunks[i] = append(chunks[i], chunk{text: text(u)[done:]})
	}
	// A feature's labels say where it counts.
	finder := l.newFinder(slices.DeleteFunc(l.unlabelled, func(name string) bool { return l.features[name] }), l.types)
	finder.durationsWithDates()
	for i, u := range utterances {
		in := l.noneIsUnknown(u, u.Get("intent").String())
		for j := range chunks[i] {
			chunks[i][j].text = splitContraction.ReplaceAllString(chunks[i][j].text, "$1'$2")
		}
		l.example(u, in, finder.mark(u, in, chunks[i])...)
	}
}

// splitContraction is how LUIS's tokenizer leaves "it's" in an export.
var splitContraction = regexp.MustCompile(`(\pL) ' (s|t|m|d|ll|re|ve)\b`)

// byteOffsets maps each UTF-16 offset of text, and its end, to a byte offset.
func byteOffsets(text string) []int {
	offsets := make([]int, 0, len(text)+1)
	for i, r := range text {
		if offsets = append(offsets, i); utf16.RuneLen(r) == 2 {
			offsets = append(offsets, i+4)
		}
	}
	return append(offsets, len(text))
}

// labels flattens the labels under n, parents before children.
func (l *luis) labels(n *node, parent *luisEntity, offsets []int) []luisLabel {
	var out []luisLabel
	for _, item := range all(n, "entities", "children") {
		label := l.label(item.Get("entity").String(), parent)
		start, hasStart := item.Get("startPos").Int()
		last, hasLast := item.Get("endPos").Int()
		if last == len(offsets)-1 { // written as if the end were exclusive
			last--
		}
		if !hasStart || !hasLast || start < 0 || last < start || last+1 >= len(offsets) || label.name == "" {
			l.note(item, "dropped a label of %.80q that is not within its utterance", label.name)
		} else {
			label.start, label.end, label.role = offsets[start], offsets[last+1], item.Get("role").String()
			out = append(out, label)
		}
		out = append(out, l.labels(item, label.entity, offsets)...)
	}
	return out
}

// innermost returns labels that don't overlap, in order. A slot can't hold
// another, so a label gives way to those inside it.
func (l *luis) innermost(at *node, labels []luisLabel) []luisLabel {
	wraps := func(label luisLabel) int { return len(cmp.Or(label.entity, &luisEntity{}).children) }
	slices.SortStableFunc(labels, func(a, b luisLabel) int {
		return cmp.Or(a.start-b.start, b.end-a.end, min(wraps(b), 1)-min(wraps(a), 1))
	})
	var out []luisLabel
	var outer luisLabel // the latest that gave way
	for _, label := range labels {
		if len(out) > 0 && label.start < out[len(out)-1].end {
			last := out[len(out)-1]
			if label.end > last.end {
				l.note(at, "dropped a label of %.80q that crosses one of %.80q", label.name, last.name)
				continue
			}
			if out, outer = out[:len(out)-1], last; wraps(last) != 1 || l.uses[label.name] < 2 {
				l.noteOnce(at, "dropped the labels of %.80q where they hold others, which are kept", last.name)
			}
		}
		// Before schema 7 a composite's children are labelled beside it, not under it.
		if outer.entity != nil && label.end <= outer.end && (label.entity == nil || label.entity.parent == nil || label.entity.parent.name != outer.name) {
			if child := l.learned[clip(outer.entity.path)+"::"+label.name]; child != nil {
				label.entity = child
			}
		}
		out = append(out, label)
	}
	return out
}

func (l *luis) pattern(n *node) {
	source := cmp.Or(n.Get("pattern"), n.Get("text")).String()
	in := l.noneIsUnknown(n, n.Get("intent").String())
	e, err := parseGrammar(strings.Trim(source, "^"), luisSyntax)
	if err == nil {
		e, err = new(expansion).expand(e, 0)
	}
	if err != nil {
		l.note(n, "dropped the pattern %.80q: %v", source, err)
		return
	}
	l.template(n, in, e, func(e *expr) *Slot {
		label := l.label(strings.TrimPrefix(e.text, "@"), nil)
		if name, role, ok := strings.Cut(label.name, ":"); ok && label.entity == nil {
			if label = l.label(name, nil); label.entity != nil && l.learned[name+"::"+role] != nil {
				label = l.label(role, label.entity)
			} else {
				label.role = role
			}
		}
		return l.slotOf(n, in, label)
	})
}
