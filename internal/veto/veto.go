// Package veto has the reasons for which a sentence is no request for a command,
// however much it resembles one. A veto holds at any confidence, and against any
// evidence but a rule that spells the vetoing word out.
package veto

import (
	"fmt"
	"slices"

	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/usage"
	"github.com/intently/intently/internal/values"
)

// A Reason is the name of a veto. Its text explains it, with the word in place of %q.
type Reason string

// The reasons.
const (
	Question  Reason = "%q makes it a question or a report, not a command" // "how do I push"
	Report    Reason = "%q tells of a deed, and doesn't ask for one"       // "I pushed it"
	Condition Reason = "%q sets a condition, so it is no command"          // "push if the tests pass"
	Unrelated Reason = "the packs know none of its words, such as %q"      // "how do I polish brass"
	Opposite  Reason = "%q asks for the opposite"                          // "pump off", for pump.on
)

// A Veto is a reason and the word that gives it. The zero value is none.
type Veto struct {
	Reason Reason
	Word   int
	said   string
}

// String explains the veto.
func (v Veto) String() string { return fmt.Sprintf(string(v.Reason), v.said) }

// A Stance is whether a sentence asks for something, asks about it or tells of it.
type Stance struct {
	Mood syntax.Mood
	// Reported has the verbs with which it tells what is or was done.
	Reported []string

	moodWord int
	sentence *values.Sentence
	usage    *usage.Usage
}

// Reset makes st the stance of a sentence. With afterNegator, the sentence is the
// words after "don't" or "stop", where "pushing" reports nothing.
func (st *Stance) Reset(s *values.Sentence, u *usage.Usage, afterNegator bool) {
	*st = Stance{Reported: st.Reported[:0], sentence: s, usage: u}
	if !s.Reader.Schema.HasCommands {
		return
	}
	if s.MayAsk() {
		var buf [4]syntax.Clause
		for _, c := range s.Clauses(buf[:0]) {
			// After a connector, "when" and "which" only begin a remark.
			if c.From > s.Start && !s.BreakBefore(c.From) {
				continue
			}
			if mood, at := s.Mood(c.Range); mood > st.Mood {
				st.Mood, st.moodWord = mood, at
			}
		}
	}
	if at := s.Condition(); at >= 0 && st.Mood == syntax.Request {
		st.Mood, st.moodWord = syntax.Conditional, at
	}
	if !afterNegator {
		st.Reported = s.Reported(st.Reported, st.Mood == syntax.Question)
	}
}

// Plain reports whether the sentence neither asks about, makes conditional nor tells anything.
func (st *Stance) Plain() bool { return st.Mood == syntax.Request && len(st.Reported) == 0 }

func (st *Stance) veto(reason Reason, word int) Veto {
	return Veto{reason, word, st.sentence.Said(word)}
}

// Against returns the veto on a command that the sentence only asks or tells
// about, or makes conditional, in a way that its examples don't.
func (st *Stance) Against(in *schema.Intent) Veto {
	if st.Plain() || !in.IsCommand() {
		return Veto{}
	}
	s, examples := st.sentence, st.usage.Of(in)
	switch {
	case st.Mood == syntax.Conditional:
		mayBeFreeText := st.moodWord > s.Start && in.Takes("")
		if in.Lenient && !examples.Conditional && !mayBeFreeText { // for any other, the condition is unexplained
			return st.veto(Condition, st.moodWord)
		}
	case examples.OnlyAnswers():
		return Veto{}
	case st.Mood == syntax.Question && len(examples.QuestionWords) == 0,
		st.Mood == syntax.About && !examples.QuestionWords[s.Words[st.moodWord]]:
		return st.veto(Question, st.moodWord)
	}
	return st.Tells(in, st.Reported)
}

// Bars reports whether there is a veto Against an intent.
func (st *Stance) Bars(in *schema.Intent) bool { return st.Against(in).Reason != "" }

// Tells returns a veto if the sentence has one of some verbs, and that is the
// intent's own in a form that its examples don't use to ask for it.
func (st *Stance) Tells(in *schema.Intent, verbs []string) Veto {
	s, examples := st.sentence, st.usage.Of(in)
	for _, verb := range verbs {
		if at := slices.Index(s.Words, verb); at >= 0 && examples.Verbs[s.Lexicon.Stem(verb)] && !examples.Reported[verb] {
			return st.veto(Report, at)
		}
	}
	return Veto{}
}

// Unrelated returns the veto on an intent for a sentence whose content words are all
// unknown. A question's free text may be all that it has: "when is the recital".
func (st *Stance) Unrelated(in *schema.Intent) Veto {
	s := st.sentence
	if at := slices.IndexFunc(s.Info[s.Start:s.End], func(w syntax.Info) bool { return !w.Common }); at >= 0 && (in.IsCommand() || !in.Takes("")) {
		return st.veto(Unrelated, s.Start+at)
	}
	return Veto{}
}

// BarsMatch is Bars for a rule's match. A rule may spell out a question, or take
// one as free text after words of its own.
func (st *Stance) BarsMatch(m rules.Match) bool {
	v := st.Against(st.sentence.Reader.Schema.Intents[m.Rule.Intent])
	return v.Reason != "" && !Foresees(&m, &st.sentence.Sentence, v.Word)
}

// Foresees reports whether a match gives a word a place that its author chose.
func Foresees(m *rules.Match, s *syntax.Sentence, word int) bool {
	if !m.Whole || m.Vague || !m.Covers.Contains(word) {
		return false
	}
	for _, c := range m.Captures {
		if !c.Contains(word) {
			continue
		}
		if c.Value != nil {
			return c.Value.Resolved
		}
		return c.From > s.Start
	}
	return m.Spelt == nil || slices.Contains(m.Spelt, s.Words[word])
}
