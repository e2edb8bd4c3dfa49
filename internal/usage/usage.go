// Package usage reads a schema's examples, and notes how each intent is asked
// for: with which words, in questions or not, and what stands beside its values.
// It also prepares the examples for the learned model. It changes no Schema.
package usage

import (
	"sync"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rewrite/spell"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/pack"
)

// A Usage is safe for concurrent use.
type Usage struct {
	// Wording counts the words that the packs use outside slots, and Known those
	// that they use anywhere.
	Wording, Known map[string]int
	// Unlisted has the kinds of which some example has a value that no list has.
	Unlisted map[string]bool
	// Verbs has the stems with which commands are ordered, and Negated every intent's Negated.
	Verbs, Negated map[string]bool
	// Speller returns the words that a typo may stand for. It is built on first
	// use, as many programs never see one.
	Speller func() *spell.Index

	intents []Intent
	// thesauri is complete once Learn returns.
	thesauri map[*lang.Language]*Thesaurus
}

// Of returns the usage of an intent.
func (u *Usage) Of(in *schema.Intent) *Intent { return &u.intents[in.Index] }

// Thesaurus returns that of a language of the examples, or nil.
func (u *Usage) Thesaurus(l *lang.Language) *Thesaurus { return u.thesauri[l] }

// An Intent is what one intent's examples show.
type Intent struct {
	Wording
	// QuestionWords has the first words of those that are questions.
	QuestionWords map[string]bool
	// Verbs has the stems that they start with, and Reported the verbs with which
	// they tell what was done: the "lost" of "I lost my card".
	Verbs, Reported map[string]bool
	// Conditional is true if one of them has a condition.
	Conditional bool
	// Opposites has the stems that would turn the request round, each with the
	// stem of the examples that it is the opposite of.
	Opposites map[string]string
	// Refusals are those such as "don't disturb me".
	Refusals []string
	// Negators has the first words of the negators that introduce a value: "instead of".
	Negators []string
	// Negated has the words that follow a negator in those that are refusals: the "disturb" of "do not disturb".
	Negated []string
	// LoneWords has those that are one word.
	LoneWords []string
	// BareValue is true if one of them is only a value.
	BareValue bool
	// Slots is by Slot.Index.
	Slots []Slot

	intent               *schema.Intent
	orders               []string // stems for Usage.Verbs
	fixed                fixedValues
	verbatim             verbatim
	sentences, questions int
	dialogActs           [syntax.Again + 1]int
}

// OnlyAnswers reports whether an intent that is a command only by default is asked
// for in questions so often that any question may mean it.
func (in *Intent) OnlyAnswers() bool {
	const fewestQuestions, examplesPerQuestion = 3, 3
	byDefault := !in.intent.Confirm && in.intent.Access < pack.AccessWrite && !in.intent.DeclaredCommand
	return byDefault && in.questions >= fewestQuestions && examplesPerQuestion*in.questions >= in.sentences
}

// Means reports whether a dialog act is the intent's own sentence, as "yep" is of
// an intent for agreeing. One stray example doesn't make it a command's.
func (in *Intent) Means(act syntax.DialogAct) bool {
	const othersPerAct = 3
	return in.dialogActs[act] > 0 && (!in.intent.IsCommand() || othersPerAct*in.dialogActs[act] >= in.dialogActs[syntax.NoAct])
}

// newSpeller indexes the words of rules and lists, and those that the examples
// use more than once.
func newSpeller(s *schema.Schema, wording map[string]int) func() *spell.Index {
	const ruleWeight, smallVocabulary = 10, 500
	return sync.OnceValue(func() *spell.Index {
		uses := map[string]int{}
		for word, n := range s.ListWords {
			uses[word] += n
		}
		for word, n := range wording {
			if n > 1 || len(wording) < smallVocabulary {
				uses[word] += n
			}
		}
		for word, n := range s.Rules.Words {
			uses[word] += ruleWeight * n
		}
		var builtin []string
		if s.Kinds.Has(extract.Language) {
			builtin = append(builtin, extract.LanguageWords()...)
		}
		if s.Kinds.Has(extract.Date) || s.Kinds.Has(extract.Duration) {
			for _, code := range s.LanguageSet.Codes() {
				builtin = append(builtin, s.LanguageSet.For(code).Correctable()...)
			}
		}
		for _, word := range builtin {
			uses[word] += ruleWeight
		}
		return spell.NewIndex(uses)
	})
}

// Knows reports whether an example, a rule or a modifier has a word.
func (u *Usage) Knows(word string) bool { return u.Known[word] > 0 || u.Wording[word] > 0 }
