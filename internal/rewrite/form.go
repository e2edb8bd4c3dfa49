package rewrite

import (
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/usage"
)

// A form is what a piece looks like, whatever it means.
type form uint8

const (
	fragment  form = iota // "early flight", "the hall too"
	statement             // "the rice is on"
	wish                  // "I need a new one"
	order                 // "lock the door", "could you lock it"
	question              // "is it locked"
	limit                 // "if it rains", "at noon", "but not the hall": it belongs to its neighbour
)

// hasTensedVerb reports whether some words have a subject and then a past tense: "Kofi called".
func hasTensedVerb(r *Reading, words syntax.Range) bool {
	for i := words.From + 1; i < words.To; i++ {
		introducesName := r.ListAt(list.TitleCue, i) > 0 && r.Capitalised(i+1) // "another one called Spring"
		if usage.IsTensed(&r.Sentence.Sentence, i) && r.ListBefore(list.Article, i) == 0 && r.Evident(i) == nil && !introducesName {
			return true
		}
	}
	return false
}

func hasUnknownWord(r *Reading, words syntax.Range) bool {
	for i := words.From; i < words.To; i++ {
		if v := r.Evident(i); v != nil {
			i = v.To - 1
		} else if !r.Info[i].Common && !r.Reader.IsWording(r.Words[i:i+1]) {
			return true
		}
	}
	return false
}

// opensWithOwnVerb reports whether some words begin as a command's examples do, and go on
// with an object: the "page" of "page Karl" is a verb in a pack that says so.
func (w *Rewriter) opensWithOwnVerb(r *Reading, words syntax.Range) bool {
	object := words.From + 1
	if object >= words.To || !w.Usage.Verbs[r.Stem(words.From)] {
		return false
	}
	return r.Evident(object) != nil || r.Phrase(object, lang.Determiner|lang.Pronoun)+r.ListAt(list.Article, object) > 0
}

// asksDirectly reports whether a word such as "when" begins a question: "when is it", and not "when it is".
func asksDirectly(r *Reading, i int) bool {
	return r.Phrase(i, lang.Question) > 0 && r.ListAt(list.Copula, i+1)+r.ListAt(list.Auxiliary, i+1) > 0 && r.ListAt(list.StatementStart, i+1) == 0
}

func (w *Rewriter) formOf(r *Reading, p syntax.Range) form {
	i, polite := p.From, false
	for n := 1; n > 0 && i < p.To; i += n {
		if r.ListAt(list.Desire, i) > 0 {
			return wish
		}
		n = r.Phrase(i, lang.Opener|lang.Social|lang.Filler|lang.Closing|lang.Interjection)
		if r.Phrase(i, lang.Negator|lang.Postponement|lang.AboutQuestion) > n || r.ListAt(list.ConditionWord, i) > n {
			n = 0
		}
		polite = polite || n > 0 && r.Phrase(i, lang.Opener) == n
	}
	has := func(name list.Name) bool {
		for k := i; k < p.To; k++ {
			if r.ListAt(name, k) > 0 {
				return true
			}
		}
		return false
	}
	mood, _ := r.Mood(p)
	switch {
	case i >= p.To:
		return fragment
	case r.Phrase(i, lang.Condition) > 0 && r.Phrase(i, lang.NoCondition) == 0, r.ListAt(list.ConditionWord, i) > r.ListAt(list.Function, i) && !asksDirectly(r, i):
		return limit
	case mood != syntax.Request:
		return question
	case polite || r.ListAt(list.Verb, i) > 0 && r.ListAt(list.Finite, i+1) == 0 || r.ListAt(list.Verb, i) > 0 && r.ListAt(list.StatementStart, i+1) > 0:
		return order
	case w.opensWithOwnVerb(r, syntax.Range{From: i, To: p.To}), r.ListBefore(list.OrderEnding, p.To)+r.ListBefore(list.Connective, p.To) > 0:
		return order
	case has(list.Wish):
		return limit
	case has(list.Finite) || hasTensedVerb(r, p) || r.ListAt(list.StatementStart, i) > 0 && p.To-i > 3 && hasUnknownWord(r, p):
		return statement
	case has(list.TimeWord) && r.ListAt(list.Function, i) > 0, r.Phrase(i, lang.Later) > 0:
		return limit
	}
	return fragment
}
