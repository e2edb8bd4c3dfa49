package schema

import (
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

// languageSet gathers what the packs have to say about their languages.
func (c *compiler) languageSet(packs []*pack.Pack) *lang.Set {
	m := lang.Material{Endings: c.endings, Codes: c.Languages, Added: AddedWords(packs), Examples: map[string][]string{},
		RuleWords: c.Rules.Words, ValueWords: c.ListWords}
	for _, in := range c.Intents {
		for _, e := range in.Examples {
			m.Examples[e.Language] = append(m.Examples[e.Language], e.words())
		}
	}
	return lang.NewSet(m)
}

// AddedWords returns the lines that packs add to each language, by heading.
func AddedWords(packs []*pack.Pack) map[string]map[string][]string {
	added := map[string]map[string][]string{}
	for _, p := range packs {
		code := text.BaseLanguage(p.Locale)
		for heading, lines := range p.Words {
			if added[code] == nil {
				added[code] = map[string][]string{}
			}
			added[code][heading] = append(added[code][heading], lines...)
		}
	}
	return added
}

// words returns the example's text, or the words that its template spells out.
func (e *Example) words() string {
	words := e.Text
	for _, edge := range e.Path {
		words += " " + edge.Word
	}
	return words
}
