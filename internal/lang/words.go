package lang

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
)

// phrases are the compiled *.txt files of a language.
type phrases struct {
	entries entries
	// roleWords has the words of the roles' phrases.
	roleWords map[string]bool
	// lists has the words of each list's phrases, and folded the first of those, for a list of affixes.
	lists  [list.Count][][]string
	folded [list.Count][]string
	// declared has the lists that have a heading, and filled the roles that have a phrase.
	declared list.Set
	filled   Role
	// single has the words of the roles that are looked through, not up.
	single map[Role][]string
	// accented is true if some word has an accent.
	accented bool
}

// affixLists say how words are put together.
var affixLists = []list.Name{list.StemPrefix, list.StemEnding, list.ValuePrefix, list.ValueEnding, list.AttachedBefore, list.AttachedAfter, list.CompoundLink}

func (l *Language) readWords() *phrases {
	p := &phrases{roleWords: map[string]bool{}, single: map[Role][]string{}}
	l.each(".txt", func(content []byte) error { return p.read(string(content)) })
	for _, heading := range slices.Sorted(maps.Keys(l.added)) {
		for _, line := range l.added[heading] {
			if add := p.section(heading); add != nil {
				p.accented = p.accented || text.HasAccents(line)
				_ = expand(line, add) // Check has passed it
			}
		}
	}
	for _, name := range affixLists {
		for _, phrase := range p.lists[name] {
			p.folded[name] = append(p.folded[name], l.Fold(phrase[0]))
		}
	}
	return p
}

func (p *phrases) read(file string) error {
	var add func(phrase []string)
	for line := range strings.Lines(file) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "= "); ok {
			heading, _, _ = strings.Cut(heading, ":")
			name, isList := strings.CutPrefix(heading, "list ")
			if add = p.section(name); add == nil || isList == slices.Contains(roleNames, name) {
				return fmt.Errorf("%q is neither a role nor a list", heading)
			}
		} else if line != "" && line[0] != '#' {
			p.accented = p.accented || text.HasAccents(line)
			if err := expand(line, add); err != nil {
				return fmt.Errorf("%s: %w", line, err)
			}
		}
	}
	return nil
}

// section returns the function that adds a phrase to a role or a list, or nil if the heading is neither.
func (p *phrases) section(heading string) func(phrase []string) {
	if i := slices.Index(roleNames, heading); i >= 0 {
		role := Role(1) << i
		return func(phrase []string) {
			p.entries.add(phrase).Roles |= role
			for _, word := range phrase {
				p.roleWords[word] = true
			}
			if p.filled |= role; role&(Correctable|Inflection|Past) != 0 {
				p.single[role] = append(p.single[role], phrase...)
			}
		}
	}
	name, ok := list.Named(heading)
	if !ok {
		return nil
	}
	p.declared.Add(name)
	return func(phrase []string) {
		p.entries.add(phrase).Lists.Add(name)
		p.lists[name] = append(p.lists[name], slices.Clone(phrase))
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
