package answer

import (
	"slices"
	"strings"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// Choose is part of dialog.Response. An option is picked by its place, or by words that only it has.
func (a *Sentence) Choose(options []string) (int, bool) {
	s := a.afterCorrection()
	if len(s.Words) == 0 || len(s.Words) > longestAnswer || slices.ContainsFunc(s.Clauses(nil), syntax.Clause.Negated) {
		return 0, false
	}
	if i := slices.IndexFunc(options, func(option string) bool { return strings.EqualFold(strings.TrimSpace(s.Raw), option) }); i >= 0 {
		return i, true
	}
	if i, ok := byPlace(s, len(options)); ok {
		return i, true
	}
	return byWords(s, options)
}

func byPlace(s *values.Sentence, options int) (int, bool) {
	for _, v := range s.Reader.Finder.Find(nil, &s.Sentence, extract.KindOf(extract.Number)) {
		// In "the second one", "one" is padding; in "one" alone, it is the number.
		isLead := func(i int) bool { return s.Info[i].Roles&lang.AnswerLead != 0 }
		counts := !isLead(v.From) || v.From <= s.Start || isLead(v.From-1) && !s.Info[v.From-1].Common
		n, _ := v.Normalized.(float64)
		if place := int(n); counts && n == float64(place) && 1 <= place && place <= options && s.Padded(values.Words(&v), nil) {
			return place - 1, true
		}
	}
	for i := range s.Words {
		if n := s.Phrase(i, lang.Last); n > 0 && s.Padded(syntax.Range{From: i, To: i + n}, nil) {
			return options - 1, true
		}
	}
	return 0, false
}

func byWords(s *values.Sentence, options []string) (int, bool) {
	chosen, most, tied := 0, 0, false
	for i, option := range options {
		words, shared := text.Words(option), 0
		echoes := slices.Clone(words)
		for w, word := range s.Words {
			if _, n := extract.SpokenSymbol(&s.Sentence, w); n > 0 || s.Info[w].Common {
				echoes = append(echoes, word)
			}
			if slices.Contains(words, word) {
				shared++
			}
		}
		if s.Padded(syntax.Range{}, echoes) && shared >= most {
			chosen, most, tied = i, shared, shared == most
		}
	}
	return chosen, most > 0 && !tied
}

// afterCorrection returns the words that are left of an answer after its last correction.
func (a *Sentence) afterCorrection() *values.Sentence {
	s, from := &a.p.Said.Sentence, 0
	for {
		words, _, ok := s.Correction(from)
		if !ok || words.To == len(s.Words) {
			break
		}
		from = words.To
	}
	if from == 0 {
		return s
	}
	return a.p.Read(s.Span(from, len(s.Words)))
}
