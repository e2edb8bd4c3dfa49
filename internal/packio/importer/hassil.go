package importer

import (
	"path"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/internal/rules/template"
)

// hassilIntents returns the intents of a file. In Home Assistant's newer
// layout the file is one intent's data, and its folder has the name.
func hassilIntents(f file) []*node {
	data := f.root.Get("data")
	if sentences := f.root.Get("sentences"); data == nil && f.root.Get("language") != nil && sentences.Is(datafile.List) {
		// The file is a single group. What it defines is read with the language's.
		members := slices.DeleteFunc(slices.Clone(f.root.Items), func(m *node) bool {
			return slices.Contains([]string{"language", "lists", "expansion_rules", "skip_words"}, m.Key)
		})
		group := &node{Kind: datafile.Map, Line: sentences.Line, Items: members}
		data = &node{Kind: datafile.List, Line: sentences.Line, Key: "data", Items: []*node{group}}
	}
	if len(data.Each()) > 0 && data.Each()[0].Get("sentences") != nil {
		name := path.Base(path.Dir(f.name))
		if name == "." || name == "/" || name == ".." {
			name = strings.TrimSuffix(path.Base(f.name), path.Ext(f.name))
		}
		return []*node{{Kind: datafile.Map, Line: data.Line, Key: name, Items: []*node{data}}}
	}
	return f.root.Get("intents").Members()
}

func isHassil(f file) bool {
	return slices.ContainsFunc(hassilIntents(f), func(in *node) bool { return in.Get("data") != nil }) ||
		f.root.Get("language") != nil && f.root.Get("lists").Is(datafile.Map)
}

func isHassilPart(f file) bool {
	return f.root.Get("lists").Is(datafile.Map) || f.root.Get("expansion_rules") != nil || f.root.Get("skip_words") != nil ||
		f.root.Get("language") != nil && f.root.Get("responses") != nil || isHassilCatalogue(f)
}

// A scope has the rules and lists of a language, or of one group of sentences.
type scope struct {
	rules map[string]*node
	lists map[string]*hassilList
	outer *scope
}

type hassilList struct {
	name, file string
	at         *node // nil if the list is defined nowhere
	scope      *scope
	// Once read, a list has a slot type. A range is a Number with a rule until it needs an entity.
	slotType, rule string
	entity         *Entity
}

type hassil struct {
	*Bot
	parsed    map[*node]*expr
	sentences map[*Intent][]hassilSentence
	inline    map[string]*hassilList // ranges such as {1..9:slot}
	catalogue *node
	numeric   map[string]bool // the slots that some group fixes to a number
}

type hassilSentence struct {
	file, locale string
	at           *node
	expr         *expr
	scope        *scope
	fixed        []template.Fixed
}

func readHassil(b *Bot, files []file) {
	h := &hassil{Bot: b, parsed: map[*node]*expr{}, sentences: map[*Intent][]hassilSentence{}, inline: map[string]*hassilList{},
		numeric: map[string]bool{}}
	languages := map[string]*scope{}
	language := func(f file) *scope {
		tag := strings.ToLower(f.root.Get("language").String())
		if languages[tag] == nil {
			languages[tag] = newScope(languages[""])
		}
		return languages[tag]
	}
	languages[""] = newScope(nil)
	if i := slices.IndexFunc(files, isHassilCatalogue); i >= 0 {
		h.catalogue = files[i].root
		files = slices.Delete(files, i, i+1)
	}
	for _, f := range files {
		b.file = f.name
		h.define(language(f), f.root)
		if f.root.Get("sentences") == nil || hassilIntents(f) == nil {
			b.dropOthers(f.root, "language", "intents", "data", "lists", "expansion_rules", "skip_words")
		}
		for _, word := range all(f.root, "skip_words") {
			b.Ignored = append(b.Ignored, tidy(word.Text))
		}
	}
	for _, f := range files {
		b.file = f.name
		for _, n := range hassilIntents(f) {
			b.speak(f.root.Get("language"), f.root.Get("language").String())
			in := b.intent(n, n.Key)
			in.Category = hassilCategories[in.ID]
			b.dropOthers(n, "data")
			for _, group := range all(n, "data") {
				h.group(in, group, language(f))
			}
		}
	}
	for _, in := range b.Intents {
		h.declare(in)
	}
	for _, in := range b.Intents {
		h.defaults(in)
		h.write(in)
	}
	for _, f := range files { // lists that no sentence uses
		for _, m := range f.root.Get("lists").Members() {
			if l := language(f).lists[m.Key]; l.slotType == "" && l.at.Get("values") != nil {
				h.read(l)
			} else if l.slotType == "" {
				b.file = f.name
				b.note(m, "dropped the list %.80q, which no sentence uses", m.Key)
			}
		}
	}
}

func newScope(outer *scope) *scope {
	return &scope{rules: map[string]*node{}, lists: map[string]*hassilList{}, outer: outer}
}

func (h *hassil) define(s *scope, n *node) {
	for _, m := range n.Get("expansion_rules").Members() {
		if s.rules[m.Key] != nil && s.rules[m.Key].Text != m.Text {
			h.note(m, "the rule <%.80s> is defined twice; this one is used", m.Key)
		}
		s.rules[m.Key] = m
	}
	for _, m := range n.Get("lists").Members() {
		if earlier := s.lists[m.Key]; earlier != nil { // hassil joins the values
			values := &node{Kind: datafile.List, Key: "values", Items: append(all(earlier.at, "values"), all(m, "values")...)}
			if h.afford(m, len(values.Items)*8) && len(all(m, "values")) > 0 {
				m = &node{Kind: datafile.Map, Key: m.Key, Line: m.Line, Items: []*node{values}}
			}
		}
		s.lists[m.Key] = &hassilList{name: m.Key, file: h.file, at: m, scope: s}
	}
}

func (h *hassil) group(in *Intent, n *node, outer *scope) {
	s := newScope(outer)
	h.define(s, n)
	fixed := h.fixed(in, n)
	// The last two are for Home Assistant's website and its own speech recogniser.
	h.dropOthers(n, "sentences", "slots", "lists", "expansion_rules", "requires_context", "excludes_context",
		"inferred_domain", "name_domains", "response", "example", "speech_to_phrase")
	for _, sentence := range all(n, "sentences") {
		if e := h.expand(sentence, s); e != nil {
			h.sentences[in] = append(h.sentences[in], hassilSentence{h.file, h.locale, sentence, e, s, fixed})
		}
	}
}

// expand returns nil, with a note, if the text can't be used.
func (h *hassil) expand(n *node, s *scope) *expr {
	if !n.Scalar() {
		h.note(n, "dropped what YAML reads as %s; put it in quotes", n.Kind)
		return nil
	}
	if !h.afford(n, 0) {
		return nil
	}
	x := &expansion{rule: func(name string) (*expr, error) { return h.rule(s, name) }}
	e, err := parseGrammar(n.Text, hassilSyntax)
	if err == nil {
		e, err = x.expand(e, 0)
	}
	h.afford(n, x.size)
	slices.Sort(x.missing)
	missing := "<" + strings.Join(slices.Compact(x.missing), ">, <") + ">"
	switch {
	case err != nil:
		h.note(n, "dropped %.80q: %v", n.Text, err)
	case e == nil:
		h.note(n, "dropped %.80q: no file defines %.200s; import a folder that also has _common.yaml, or rules/ and lists/", n.Text, missing)
	case x.missing != nil:
		h.note(n, "dropped the part of %.80q that needs %.200s, which no file defines", n.Text, missing)
	}
	return e
}

func (h *hassil) rule(s *scope, name string) (*expr, error) {
	for ; s != nil; s = s.outer {
		n := s.rules[name]
		if !n.Scalar() {
			continue
		}
		var err error
		if h.parsed[n] == nil {
			h.spent += len(n.Text)
			if h.parsed[n], err = parseGrammar(n.Text, hassilSyntax); err != nil {
				delete(h.parsed, n)
			}
		}
		return h.parsed[n], err
	}
	return nil, nil
}
