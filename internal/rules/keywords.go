package rules

import (
	"slices"

	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

type keywords struct {
	rule  *Rule
	words []string
}

// AddKeywords adds a rule that needs all the words of phrase, in any order.
func (set *Set) AddKeywords(r *Rule, phrase string) {
	words := text.Words(phrase)
	if len(words) == 0 {
		return
	}
	set.keywords[words[0]] = append(set.keywords[words[0]], keywords{r, words})
	for _, word := range words {
		set.Words[word]++
	}
}

func (m *Matcher) matchKeywords(set *Set, s *syntax.Sentence, c Context, offer func(Match)) {
	if len(set.keywords) == 0 {
		return
	}
	var tried []string
	for _, word := range s.Words {
		candidates := set.keywords[word]
		if len(candidates) == 0 || slices.Contains(tried, word) {
			continue
		}
		tried = append(tried, word)
		for _, k := range candidates {
			absent := func(w string) bool { return !slices.Contains(s.Words, w) }
			if !c.Enabled(k.rule) || slices.ContainsFunc(k.words, absent) {
				continue
			}
			match := scattered(k.rule, s, c, func(i int) bool { return slices.Contains(k.words, s.Words[i]) })
			match.Literals, match.Specificity = len(k.words), float64(len(k.words))
			match.Vague = !match.Whole || !slices.Equal(k.words, s.Words[s.Start:s.End]) && !slices.Equal(k.words, s.Words)
			offer(match)
		}
	}
}
