package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
)

// cluTypes has the prebuilt components of Azure's conversational language understanding.
var cluTypes = map[string]string{
	"quantity.number": typeNumber, "quantity.ordinal": typeOrdinal, "quantity.percentage": typePercent, "quantity.currency": typeMoney,
	"quantity.age": typeNumber, "quantity.temperature": typeMeasure, "quantity.dimension": typeMeasure,
	"datetime": typeDate, "email": typeEmail, "url": typeURL, "phonenumber": typePhone,
}

// isCLU is true of a project's export, and of a file of its utterances alone.
func isCLU(f file) bool {
	labelled := func(u *node) bool { return u.Get("text").Scalar() && u.Get("intent").Scalar() }
	return f.root.Get("assets", "intents").Is(datafile.List) ||
		f.root.Is(datafile.List) && datafile.Ext(f.name) == ".json" && slices.ContainsFunc(f.root.Items, labelled)
}

// A clu is one project. Its entities are made of components: labels to learn
// from, a list, regexes and prebuilt types.
type clu struct {
	*Bot
	types  map[string]string
	marked map[string][]string // each entity's labelled values
}

type cluUtterance struct {
	*node
	pieces []annotation
}

func readCLU(b *Bot, files []file) {
	b.looseIDs = true
	for _, f := range files {
		b.file = f.name
		(&clu{Bot: b, types: map[string]string{}, marked: map[string][]string{}}).read(f.root)
	}
}

func (c *clu) read(project *node) {
	about, assets := project.Get("metadata"), project.Get("assets")
	c.Name = cmp.Or(c.Name, tidy(about.Get("projectName").String()))
	c.Description = cmp.Or(c.Description, tidy(about.Get("description").String()))
	c.speak(about.Get("language"), about.Get("language").String())
	c.dropOthers(assets, "projectKind", "intents", "entities", "utterances")
	for _, n := range all(assets, "intents") {
		c.noneIsUnknown(n, n.Get("category").String())
		c.dropOthers(n, "category")
	}
	items := all(assets, "utterances")
	if project.Is(datafile.List) {
		items = project.Items
	}
	var utterances []cluUtterance
	for _, u := range items {
		if strings.EqualFold(u.Get("dataset").String(), "Test") {
			c.note(u, "left out an utterance of the test set")
		} else {
			utterances = append(utterances, cluUtterance{u, c.pieces(u)})
		}
	}
	var unlabelled []string
	for _, n := range all(assets, "entities") {
		name := n.Get("category").String()
		if c.types[name] = c.typeOf(n, name); c.marked[name] == nil {
			unlabelled = append(unlabelled, name)
		}
	}
	// Labels come first: they decide whether a list or a prebuilt needs a slot of its own.
	chunks := make([][]chunk, len(utterances))
	for i, u := range utterances {
		in := c.noneIsUnknown(u.node, u.Get("intent").String())
		for _, piece := range u.pieces {
			labelled := chunk{text: piece.text}
			if piece.entity != "" {
				labelled.slot = c.slot(u.node, in, piece.entity, cmp.Or(c.types[piece.entity], typeText))
			}
			chunks[i] = append(chunks[i], labelled)
		}
	}
	finder := c.newFinder(unlabelled, c.types)
	finder.durationsWithDates()
	for i, u := range utterances {
		c.speak(u.node, u.Get("language").String())
		in := c.noneIsUnknown(u.node, u.Get("intent").String())
		c.example(u.node, in, finder.mark(u.node, in, chunks[i])...)
	}
}

// pieces splits an utterance at its labels, which count UTF-16 units.
func (c *clu) pieces(u *node) (pieces []annotation) {
	text := cmp.Or(u.Get("text"), &node{}).Text
	offsets, labels, done := byteOffsets(text), all(u, "entities"), 0
	offset := func(label *node) int {
		n, _ := label.Get("offset").Int()
		return n
	}
	slices.SortStableFunc(labels, func(a, b *node) int { return offset(a) - offset(b) })
	for _, label := range labels {
		name, start := label.Get("category").String(), offset(label)
		length, _ := label.Get("length").Int()
		if within := start >= 0 && length > 0 && length < len(offsets)-start; !within || name == "" || offsets[start] < done {
			c.note(label, "dropped a label of %.80q that is not within its utterance, or crosses another", name)
			continue
		}
		value := text[offsets[start]:offsets[start+length]]
		pieces = append(pieces, annotation{text: text[done:offsets[start]]}, annotation{text: value, entity: name})
		done, c.marked[name] = offsets[start+length], append(c.marked[name], value)
	}
	return append(pieces, annotation{text: text[done:]})
}

func (c *clu) typeOf(n *node, name string) string {
	for _, sublist := range all(n.Get("list"), "sublists") {
		var synonyms []string
		for _, inLanguage := range all(sublist, "synonyms") {
			synonyms = append(synonyms, texts(all(inLanguage, "values"))...)
		}
		c.entity(n, name).add(sublist.Get("listKey").String(), synonyms...)
	}
	for _, expression := range all(n.Get("regex"), "expressions") {
		c.regex(expression, name, expression.Get("regexPattern").String(), dotNetRegex)
	}
	required := func(component string) bool {
		return slices.ContainsFunc(all(n, "requiredComponents"), func(r *node) bool { return strings.HasPrefix(strings.ToLower(r.Text), component) })
	}
	slotType := typeText
	if e := c.entities[name]; e != nil {
		slotType, e.Open = e.Name, c.marked[name] != nil && !required("list") && !required("regex")
	}
	for _, prebuilt := range all(n, "prebuilts") {
		category := prebuilt.Get("category").String()
		builtIn := cluTypes[strings.ToLower(strings.ReplaceAll(category, " ", ""))]
		if slotType == typeText && builtIn != "" && (required("prebuilt") || c.allAre(builtIn, c.marked[name])) {
			slotType = builtIn
		} else {
			c.note(prebuilt, "dropped the prebuilt %.60q of %.80s, whose slots have the type %s", category, name, slotType)
		}
	}
	return slotType
}
