package importer

import (
	"cmp"
	"regexp"
	"strings"
)

var dialogflowTypes = map[string]string{
	"sys.number": typeNumber, "sys.number-integer": typeNumber, "sys.cardinal": typeNumber, "sys.ordinal": typeOrdinal,
	"sys.date": typeDate, "sys.time": typeDate, "sys.date-time": typeDate, "sys.date-period": typeDate,
	"sys.time-period": typeDate, "sys.duration": typeDuration, "sys.any": typeText,
	"sys.unit-currency": typeMoney, "sys.percentage": typePercent, "sys.temperature": typeMeasure, "sys.unit-area": typeMeasure,
	"sys.unit-length": typeMeasure, "sys.unit-speed": typeMeasure, "sys.unit-volume": typeMeasure, "sys.unit-weight": typeMeasure,
	"sys.unit-information": typeMeasure, "sys.email": typeEmail, "sys.url": typeURL, "sys.phone-number": typePhone,
}

// entityReference is @entity or @entity:alias, in a composite entry or a template.
var entityReference = regexp.MustCompile(`\B@([\pL\pN_.\-]*[\pL\pN_])(?::([\pL\pN_\-]+))?`)

// dialogflowEntities reads each entity after those that its entries name.
func (b *Bot) dialogflowEntities(items []*dialogflowItem) {
	unread := map[string][]*dialogflowItem{}
	for _, item := range items {
		unread[nameOf(item.root)] = append(unread[nameOf(item.root)], item)
	}
	var read func(name string, depth int)
	read = func(name string, depth int) {
		if depth > maxNesting {
			return
		}
		named := unread[name]
		delete(unread, name)
		for _, item := range named {
			for _, list := range item.lists {
				for _, entry := range list.items {
					if other := soleReference(entryValue(entry)); other != "" {
						read(other, depth+1)
					}
				}
			}
			b.dialogflowEntity(item)
		}
	}
	for _, item := range items {
		read(nameOf(item.root), 0)
	}
}

func entryValue(entry *node) string { return cmp.Or(entry.Get("value"), entry).String() }

// soleReference returns the entity that an entry consists of, if it has nothing else.
func soleReference(value string) string {
	if m := entityReference.FindStringSubmatch(value); m != nil && m[0] == tidy(value) {
		return m[1]
	}
	return ""
}

func (b *Bot) dialogflowEntity(item *dialogflowItem) {
	name := nameOf(item.root)
	var joined []*Entity
	partial := false
	for _, list := range item.lists {
		b.file = list.file
		for _, entry := range list.items {
			value := entryValue(entry)
			switch other := b.entities[soleReference(value)]; {
			case item.root.Get("isRegexp").True():
				b.regex(entry, name, value, dialogflowRegex)
			case other != nil && soleReference(value) != "":
				joined = append(joined, other)
			case entityReference.MatchString(value):
				partial = true
				b.note(entry, "dropped the entry %.80q of %.80s, which is made of other entities", value, name)
			default:
				b.entity(entry, name).add(value, texts(all(entry, "synonyms"))...)
			}
		}
	}
	b.file = item.name
	// Beside longer entries, the joined lists would take a part of the value for the whole.
	if partial && len(joined) > 0 {
		b.note(item.root, "dropped the entries of %.80q that name one other entity too", name)
		joined = nil
	}
	for _, other := range joined {
		if e := b.entity(item.root, name); e != other && b.afford(item.root, (len(other.words)+len(other.Patterns))*16) {
			e.merge(other)
			e.Open = e.Open || other.Open
		}
	}
	if e := b.entities[name]; e == nil {
		b.note(item.root, "dropped the entity %.80q, which has no entries to keep; its slots take any words (Text)", name)
	} else {
		e.Open = e.Open || partial || item.root.Get("automatedExpansion").True()
	}
}

func (b *Bot) dialogflowType(at *node, name string) string {
	name = strings.TrimPrefix(name, "@")
	if t := dialogflowTypes[strings.ToLower(name)]; t != "" {
		return t
	}
	if e := b.entities[name]; e != nil {
		return e.Name
	}
	if name == "sys.age" {
		b.noteOnce(at, "@%.80s became Number, without its unit", name)
		return typeNumber
	}
	if name != "" {
		b.noteOnce(at, "@%.80s has no values here, so its slots take any words (Text)", name)
	}
	return typeText
}
