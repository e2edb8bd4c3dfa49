package usage

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/text"
)

// stemCounts counts, by language, the stems that an intent's examples have outside their slots.
type stemCounts map[*lang.Language]map[string]int

// findOpposites finds the stems that the examples never use, and whose opposite is typical of them.
func (l *learner) findOpposites() {
	const examplesPerUse, shortestVerb = 10, 3
	l.Opposites = map[string]string{}
	named := text.Words(strings.ReplaceAll(l.intent.ID, "_", " "))
	for language, uses := range l.stems {
		note := func(opposite, stem string) {
			opposite = language.Stem(opposite)
			if old := l.Opposites[opposite]; uses[opposite] == 0 && (old == "" || stem < old) {
				l.Opposites[opposite] = stem
			}
		}
		for stem, n := range uses {
			opposites := language.OppositesOfStem(stem)
			if len(opposites) > 0 && (n > l.sentences/examplesPerUse || slices.ContainsFunc(named, func(w string) bool { return language.Stem(w) == stem })) {
				for _, opposite := range opposites {
					note(opposite, stem)
				}
			}
		}
		for verb := range l.Verbs {
			for _, prefix := range language.ReversingPrefixes(verb) {
				if rest, ok := strings.CutPrefix(verb, prefix); ok && len(rest) >= shortestVerb {
					note(rest, verb)
				} else if len(verb) >= shortestVerb {
					note(prefix+verb, verb)
				}
			}
		}
	}
}
