package intenttest

import (
	"strings"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
)

// checkLanguages says, at the first pack of each language that isn't built in, what it lacks.
func (c *checker) checkLanguages() {
	languages, seen := lang.NewSet(lang.Material{Added: schema.AddedWords(c.packs)}), map[string]bool{"": true}
	for _, p := range c.packs {
		code := text.BaseLanguage(p.Locale)
		l := languages.For(code)
		if seen[code] || l.Name() != "" {
			continue
		}
		seen[code] = true
		if lacks := l.Lacks(); len(lacks) > 0 {
			c.warn(p, "locale", "the language %q is not built in: numbers and dates are read only in digits, messages are in English, "+
				"and the packs have no words under %s", code, strings.Join(lacks, ", "))
		}
	}
}
