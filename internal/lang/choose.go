package lang

import (
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/internal/text"
)

// Choose returns the language of a locale. Without one it goes by the sentence's
// script, where Latin letters mean English.
func Choose(locale, sentence string) *Language {
	if locale != "" {
		return For(text.BaseLanguage(locale))
	}
	return For(scriptOf(sentence).code)
}

// Choose returns the language of a locale. Without one it returns that of the
// packs' languages in which the sentence is written.
func (s *Set) Choose(locale, sentence string) *Language {
	if locale != "" {
		return s.For(text.BaseLanguage(locale))
	}
	anyLanguage := len(s.material.Codes) == 0 || slices.Contains(s.material.Codes, "")
	if len(s.likely) == 1 && !anyLanguage {
		return s.For(s.likely[0])
	}
	script := scriptOf(sentence)
	var buf [8]*Language
	candidates := buf[:0]
	for _, code := range s.likely {
		if l := s.For(code); l.about().scripts == nil || slices.Contains(l.about().scripts, script.letters) {
			candidates = append(candidates, l)
		}
	}
	switch {
	case len(candidates) == 1:
		return candidates[0]
	case len(candidates) > 1:
		return s.likeliest(candidates, sentence)
	case anyLanguage:
		return s.For(script.code)
	}
	return s.For(s.likely[0])
}

// ChooseAfter is Choose without a locale, for the answer to a question that was
// asked in a language. That one wins unless the sentence is clearly in another.
func (s *Set) ChooseAfter(asked, sentence string) *Language {
	l, kept := s.Choose("", sentence), s.For(asked)
	switch {
	case !slices.Contains(s.likely, asked):
		return l
	case !strings.ContainsFunc(sentence, unicode.IsLetter):
		return kept
	case slices.Contains(kept.about().scripts, scriptOf(sentence).letters):
		return s.likeliest([]*Language{kept, l}, sentence)
	}
	return l
}

// likeliest returns the language that knows the most words of a sentence. Of two
// that know as many, one in which the sentence refuses something is the safer.
func (s *Set) likeliest(candidates []*Language, sentence string) *Language {
	const perWord, perRefusal, perAnswer = 4, 2, 1
	words := text.Words(sentence)
	best, bestScore := candidates[0], 0
	for _, l := range candidates {
		sp := speller{l, sentence, l.vocabulary(), s.vocabularies[l.code]()}
		score, roles := 0, Role(0)
		for i, word := range words {
			if _, from := sp.known(word); from&(ofExample|ofPhrase|ofTable) != 0 {
				score += perWord
			}
			l.Each(words[i:], func(_ int, role Role) { roles |= role })
		}
		if roles&(Negator|ClauseNegator|FinalNegator|No) != 0 {
			score += perRefusal
		} else if roles&(Yes|Cancel) != 0 {
			score += perAnswer
		}
		if score > bestScore {
			best, bestScore = l, score
		}
	}
	return best
}

// guess returns the languages of the examples of packs without a locale, the most
// frequent first. It goes by about.table alone, so that no language is read in vain.
func guess(examples []string) []string {
	const (
		mostSampled = 400
		rarest      = 8 // a language has at least one in so many of the examples that tell
	)
	votes, all := map[string]int{}, 0
	for i := 0; i < len(examples); i += 1 + len(examples)/mostSampled {
		if code := guessOne(examples[i]); code != "" {
			votes[code]++
			all++
		}
	}
	found := slices.DeleteFunc(Codes(), func(code string) bool { return votes[code] < 2 || votes[code]*rarest < all })
	slices.SortStableFunc(found, func(a, b string) int { return votes[b] - votes[a] })
	return found
}

// guessOne returns the one language that has the most of a sentence's words among
// its frequent ones, or "".
func guessOne(sentence string) (code string) {
	script := scriptOf(sentence)
	if len(builtin[script.code].about().frequent) == 0 {
		return script.code
	}
	words, most := text.Words(sentence), 0
	for _, l := range builtin {
		count := 0
		for _, word := range words {
			if slices.Contains(l.about().frequent, word) {
				count++
			}
		}
		if count > most {
			code, most = l.code, count
		} else if count == most {
			code = ""
		}
	}
	return code
}
