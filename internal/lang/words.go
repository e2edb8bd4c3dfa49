package lang

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
)

// phrases are the compiled *.txt files of a language.
type phrases struct {
	roles text.Phrases[Role]
	lists map[string]*list
	// filled has the roles that have a phrase.
	filled Role
	// single has the words of the roles that are looked through, not up.
	single map[Role][]string
	// accented is true if some word has an accent.
	accented bool
	// These two lists are needed for every word.
	stemPrefixes, stemEndings []string
}

type list struct {
	text.Phrases[struct{}]
	all [][]string
	// folded has the first word of each phrase, for a list of affixes.
	folded []string
}

// The lists that say how words are put together. data/en/writing.txt explains them.
const (
	stemPrefixes   = "stem-prefix"
	stemEndings    = "stem-ending"
	valuePrefixes  = "value-prefix"
	valueEndings   = "value-ending"
	attachedBefore = "attached-before"
	attachedAfter  = "attached-after"
	compoundLinks  = "compound-link"
	tenseEndings   = "tense-ending"
	uninflected    = "uninflected"
)

var affixLists = []string{stemPrefixes, stemEndings, valuePrefixes, valueEndings, attachedBefore, attachedAfter, compoundLinks}

// words returns the affixes of a list, which may be nil.
func (l *list) words() []string {
	if l == nil {
		return nil
	}
	return l.folded
}

func (l *Language) readWords() *phrases {
	p := &phrases{lists: map[string]*list{}, single: map[Role][]string{}}
	l.each(".txt", func(content []byte) error { return p.read(string(content)) })
	for _, heading := range slices.Sorted(maps.Keys(l.added)) {
		for _, line := range l.added[heading] {
			if !slices.Contains(packTables, heading) {
				p.accented = p.accented || text.HasAccents(line)
				_ = expand(line, p.section(heading)) // Check has passed it
			}
		}
	}
	for _, name := range affixLists {
		affixes := p.lists[name]
		if affixes == nil || len(affixes.all) == 0 {
			delete(p.lists, name)
			continue
		}
		for _, phrase := range affixes.all {
			affixes.folded = append(affixes.folded, l.Fold(phrase[0]))
		}
	}
	p.stemPrefixes, p.stemEndings = p.lists[stemPrefixes].words(), p.lists[stemEndings].words()
	return p
}

func (p *phrases) read(file string) error {
	var add func(phrase []string)
	for line := range strings.Lines(file) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "= "); ok {
			heading, _, _ = strings.Cut(heading, ":")
			name, isList := strings.CutPrefix(heading, "list ")
			if isList == slices.Contains(roleNames, name) {
				return fmt.Errorf("%q is neither a role nor a list with a name of its own", heading)
			}
			add = p.section(name)
		} else if line != "" && line[0] != '#' {
			p.accented = p.accented || text.HasAccents(line)
			if err := expand(line, add); err != nil {
				return fmt.Errorf("%s: %w", line, err)
			}
		}
	}
	return nil
}

// section returns the function that adds a phrase to a role or a list.
func (p *phrases) section(name string) func(phrase []string) {
	if i := slices.Index(roleNames, name); i >= 0 {
		role := Role(1) << i
		return func(phrase []string) {
			p.roles.Update(phrase, func(old Role) Role { return old | role })
			if p.filled |= role; role&(Correctable|Inflection|Past) != 0 {
				p.single[role] = append(p.single[role], phrase...)
			}
		}
	}
	if p.lists[name] == nil {
		p.lists[name] = &list{}
	}
	l := p.lists[name]
	return func(phrase []string) {
		l.Add(phrase, struct{}{})
		l.all = append(l.all, slices.Clone(phrase))
	}
}

// mostPhrases bounds what one line may stand for, as its choices multiply.
const mostPhrases = 2000

// expand calls found for every phrase of a template.
func expand(line string, found func([]string)) error {
	graph, err := template.Compile(line)
	if err != nil {
		return err
	}
	count := 0
	var walk func(at int, words []string)
	walk = func(at int, words []string) {
		if graph[at].Final && len(words) > 0 {
			if count++; count > mostPhrases {
				err = fmt.Errorf("it stands for more than %d phrases: split it", mostPhrases)
				return
			}
			found(words)
		}
		for _, e := range graph[at].Edges {
			if e.Slot != "" {
				err = fmt.Errorf("a language's words have no slot such as {%s}", e.Slot)
			}
			if err == nil {
				walk(e.To, append(words, e.Word))
			}
		}
	}
	walk(0, nil)
	return err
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
