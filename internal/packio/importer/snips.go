package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
)

var snipsTypes = map[string]string{
	"snips/number": typeNumber, "snips/ordinal": typeOrdinal, "snips/percentage": typePercent, "snips/amountOfMoney": typeMoney,
	"snips/temperature": typeMeasure, "snips/duration": typeDuration, "snips/datetime": typeDate, "snips/date": typeDate,
	"snips/time": typeDate, "snips/datePeriod": typeDate, "snips/timePeriod": typeDate,
}

// snipsParts returns a file's intents and entities, each with its name as its Key.
// YAML has a document for each. JSON has a map of each, or of intents alone.
func snipsParts(f file) (intents, entities []*node) {
	for _, document := range f.root.Each() {
		named := *document
		named.Key = nameOf(document)
		switch kind := strings.ToLower(document.Get("type").String()); {
		case kind == "intent" && document.Get("utterances") != nil:
			intents = append(intents, &named)
		case kind == "entity" && named.Key != "":
			entities = append(entities, &named)
		}
	}
	inChunks := func(u *node) bool {
		return slices.ContainsFunc(all(u, "data"), func(c *node) bool { return c.Get("text") != nil })
	}
	for _, in := range cmp.Or(f.root.Get("intents"), f.root).Members() {
		if slices.ContainsFunc(snipsUtterances(in), inChunks) {
			intents = append(intents, in)
		}
	}
	if len(intents) > 0 {
		entities = append(entities, f.root.Get("entities").Members()...)
	}
	return intents, entities
}

func snipsUtterances(intent *node) []*node {
	if intent.Is(datafile.List) {
		return intent.Items
	}
	return all(intent, "utterances")
}

func isSnips(f file) bool {
	intents, entities := snipsParts(f)
	return len(intents)+len(entities) > 0
}

func readSnips(b *Bot, files []file) {
	for _, f := range files {
		b.file = f.name
		_, entities := snipsParts(f)
		for _, n := range entities {
			b.snipsEntity(n)
		}
	}
	for _, f := range files {
		b.file = f.name
		b.speak(f.root.Get("language"), f.root.Get("language").String())
		intents, entities := snipsParts(f)
		if documents := len(f.root.Each()); documents > len(intents)+len(entities) {
			b.note(nil, `dropped the documents that have neither "type: entity", nor "type: intent" and utterances (%d in all)`, documents-len(intents)-len(entities))
		}
		for _, n := range intents {
			b.snipsIntent(n)
		}
	}
}

func (b *Bot) snipsEntity(n *node) {
	if strings.HasPrefix(n.Key, "snips/") {
		return
	}
	unlessOff := func(key string) bool { return n.Get(key).String() == "" || n.Get(key).True() }
	e := b.entity(n, n.Key)
	e.Open = unlessOff("automatically_extensible")
	for _, v := range all(n, "values", "data") {
		words := texts(v.Each())
		if v.Is(datafile.Map) {
			words = texts(all(v, "value", "synonyms"))
		}
		switch {
		case len(words) == 0:
		case unlessOff("use_synonyms"):
			e.add(cmp.Or(v.Get("value").String(), words[0]), words...)
		default:
			for _, word := range words {
				e.add(word)
			}
		}
	}
	if strictness, ok := n.Get("matching_strictness").Float(); ok && strictness < 1 {
		b.note(n, "dropped the matching_strictness of %.80s; list the short forms of its values as synonyms", n.Key)
	}
}

func (b *Bot) snipsType(at *node, name string) string {
	if e := b.entities[name]; e != nil {
		return e.Name
	}
	if name != "" && snipsTypes[name] == "" {
		b.noteOnce(at, "%.80s has no values here, so its slots take any words (Text)", name)
	}
	return cmp.Or(snipsTypes[name], typeText)
}

// snipsMarkup is [slot:entity](value), of which the entity and the value may be left out.
var snipsMarkup = regexp.MustCompile(`\[([^\[\]:]+)(?::([^\[\]]*))?\](?:\(([^()]*)\))?`)

// snipsPieces splits an utterance at its slots. A piece's role is its slot.
func snipsPieces(u *node) (pieces []annotation) {
	for _, c := range all(u, "data") {
		entity := c.Get("entity").String()
		pieces = append(pieces, annotation{text: cmp.Or(c.Get("text"), &node{}).Text, entity: entity, role: cmp.Or(c.Get("slot_name").String(), entity)})
	}
	plain := snipsMarkup.Split(u.Text, -1)
	for i, m := range snipsMarkup.FindAllStringSubmatch(u.Text, -1) {
		pieces = append(pieces, annotation{text: plain[i]}, annotation{text: m[3], entity: tidy(m[2]), role: tidy(m[1])})
	}
	return append(pieces, annotation{text: plain[len(plain)-1]})
}

func (b *Bot) snipsIntent(n *node) {
	in := b.intent(n, n.Key)
	entities := map[string]string{} // by slot; any one utterance may name it
	for _, s := range all(n, "slots") {
		entities[nameOf(s)] = s.Get("entity").String()
	}
	for _, u := range snipsUtterances(n) {
		for _, piece := range snipsPieces(u) {
			entities[piece.role] = cmp.Or(entities[piece.role], piece.entity)
		}
	}
	for _, u := range snipsUtterances(n) {
		slot := func(name string) *Slot { return b.slot(u, in, name, b.snipsType(u, entities[name])) }
		var chunks []chunk
		sentence, hasBlank := &expr{op: opSequence}, false
		for _, piece := range snipsPieces(u) {
			if piece.role == "" {
				chunks, sentence.parts = append(chunks, chunk{text: piece.text}), append(sentence.parts, &expr{text: piece.text})
				continue
			}
			chunks, sentence.parts = append(chunks, chunk{piece.text, slot(piece.role)}), append(sentence.parts, &expr{op: opSlot, text: piece.role})
			hasBlank = hasBlank || piece.text == ""
			// Snips counts a marked value as one of its entity's.
			if e := b.entities[entities[piece.role]]; e != nil && !e.Open && !e.knows(piece.text) {
				e.add(piece.text)
			}
		}
		if hasBlank {
			b.template(u, in, sentence, func(e *expr) *Slot { return slot(e.text) })
		} else {
			b.example(u, in, chunks...)
		}
	}
}
