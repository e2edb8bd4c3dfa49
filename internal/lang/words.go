package lang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
)

// A vocabulary is the compiled *.txt files of a language.
type vocabulary struct {
	roles text.Phrases[Role]
	lists map[string]*list
	// single has the words of the roles that are looked through, not up.
	single map[Role][]string
}

type list struct {
	text.Phrases[struct{}]
	all [][]string
}

func (l *Language) readWords() *vocabulary {
	v := &vocabulary{lists: map[string]*list{}, single: map[Role][]string{}}
	l.each(".txt", func(content []byte) error { return v.read(string(content)) })
	return v
}

func (v *vocabulary) read(file string) (err error) {
	var add func(phrase []string)
	for line := range strings.Lines(file) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "= "); ok {
			name, _, _ := strings.Cut(heading, ":")
			if add, err = v.section(name); err != nil {
				return err
			}
		} else if line != "" && line[0] != '#' {
			graph, err := template.Compile(line)
			if err != nil {
				return fmt.Errorf("%s: %w", line, err)
			}
			walk(graph, 0, nil, add)
		}
	}
	return nil
}

// section returns the function that adds a phrase under a heading.
func (v *vocabulary) section(heading string) (func(phrase []string), error) {
	if name, ok := strings.CutPrefix(heading, "list "); ok {
		if v.lists[name] == nil {
			v.lists[name] = &list{}
		}
		l := v.lists[name]
		return func(phrase []string) {
			l.Add(phrase, struct{}{})
			l.all = append(l.all, slices.Clone(phrase))
		}, nil
	}
	i := slices.Index(roleNames, heading)
	if i < 0 {
		return nil, fmt.Errorf("there is no role %q", heading)
	}
	role := Role(1) << i
	return func(phrase []string) {
		v.roles.Update(phrase, func(old Role) Role { return old | role })
		if role&(Correctable|Inflection|Past) != 0 {
			v.single[role] = append(v.single[role], phrase...)
		}
	}, nil
}

// walk calls found for every phrase of a template.
func walk(g template.Graph, at int, words []string, found func([]string)) {
	if g[at].Final && len(words) > 0 {
		found(words)
	}
	for _, e := range g[at].Edges {
		walk(g, e.To, append(words, e.Word), found)
	}
}

// A List is the phrases under a heading such as "= list hold-on". Unlike roles,
// lists are unlimited in number.
type List struct {
	language *Language
	name     string
	own      *list
}

// List returns a list, which is empty if the language has none of that name.
func (l *Language) List(name string) List { return List{l, name, l.words().lists[name]} }

// Each calls found with the length of every phrase that words start with.
func (l List) Each(words []string, found func(n int)) {
	if len(words) == 0 {
		return
	}
	each := func(in *list) {
		if in != nil {
			in.Each(words, func(n int, _ struct{}) { found(n) })
		}
	}
	each(l.own)
	if other := l.language.foreign(words[0]); other != nil {
		each(other.words().lists[l.name])
	}
}

// Match returns the length of the longest phrase that words start with, or 0.
func (l List) Match(words []string) (length int) {
	l.Each(words, func(n int) { length = max(length, n) })
	return length
}

// Has reports whether a word is, by itself, one of the phrases.
func (l List) Has(word string) bool { return l.Match([]string{word}) > 0 }

// Phrases returns the words of each of the language's own phrases. Don't change them.
func (l List) Phrases() [][]string {
	if l.own == nil {
		return nil
	}
	return l.own.all
}
