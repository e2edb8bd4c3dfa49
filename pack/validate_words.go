package pack

import (
	"maps"
	"slices"

	"github.com/intently/intently/internal/lang"
)

func (v *validator) words(p *Pack) {
	if len(p.Words) == 0 {
		return
	}
	if p.Locale == "" {
		v.fail("words", "a pack with words needs a locale, which says whose words they are")
	}
	headings := lang.Headings()
	for _, heading := range slices.Sorted(maps.Keys(p.Words)) {
		field := "words." + heading
		if !slices.Contains(headings, heading) {
			v.fail(field, "there is no such heading%s", v.hint(heading, headings))
			continue
		}
		for i, line := range p.Words[heading] {
			if err := lang.Check(heading, line); err != nil {
				v.fail(index(field, i), "%v", err)
			}
		}
	}
}
