package values

import (
	"slices"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// ForModel returns the sentence as the learned model reads it.
func (s *Sentence) ForModel() learn.Sentence {
	if !s.delexicalised {
		s.Delexicalise(nil)
	}
	return s.forModel
}

// Delexicalise works out ForModel, less the omitted words: "please open app.go"
// becomes "open <FilePath>".
func (s *Sentence) Delexicalise(omitted []syntax.Range) {
	hints := s.forModel.Hints[:0]
	for _, v := range s.Found {
		if v.Strength == extract.Clear || IsNumber(v.Kind) {
			hints = append(hints, learn.Span{Start: v.From, End: v.To, Name: v.Kind})
		}
	}
	words := s.forModel.Delexicalised[:0]
	for i := 0; i < len(s.Words); {
		n, keep := 1, true
		v := s.Evident(i)
		switch info := s.Info[i]; {
		case slices.ContainsFunc(omitted, func(o syntax.Range) bool { return o.Contains(i) }):
			keep = false
		case v == nil && info.Quoted && s.Reader.Schema.HasFreeText && !s.Info[s.Start].Quoted:
			// What is quoted is a value, whatever its words would ask for.
			for keep = false; i+n < len(s.Words) && s.Info[i+n].Quoted; {
				n++
			}
			words = append(words, "<Quotation>")
		case v != nil:
			// A word such as "on" or "morning" may be the pack's own, and not only a value.
			n = v.To - i
			plainWord := n == 1 && s.Token(i).Kind != text.Digits && v.Kind != extract.File
			keep = (extract.KindOf(v.Kind) == 0 || plainWord) && s.Reader.IsWording(s.Words[i:v.To])
			words = append(words, placeholder(v.Kind))
		case info.Skip > 0 && s.End-s.Start > info.Skip || i < s.Start || i >= s.End:
			n = max(info.Skip, 1)
			keep = info.Filler&(lang.Opener|lang.Closing) == 0 && s.Reader.IsWording(s.Words[i:i+n])
		}
		if keep {
			words = append(words, s.Words[i:i+n]...)
		}
		i += n
	}
	s.forModel, s.delexicalised = learn.Sentence{Words: s.Words, Delexicalised: words, Hints: hints, Language: s.Lexicon}, true
}

// Evident returns the value that the words from i on are whatever the intent, or nil.
func (s *Sentence) Evident(i int) *extract.Value {
	if len(s.Found) == 0 {
		return nil
	}
	values := s.At(i)
	for k := range values {
		if v := &values[k]; v.Strength == extract.Clear || IsNumber(v.Kind) || s.isBareName(v) {
			return v
		}
	}
	return nil
}

// isBareName reports whether a weak value is a file's name in several words.
// That is hardly an accident, unless they are the packs' own and lead to another
// value: "clear out line 6" is not about outline.js.
func (s *Sentence) isBareName(v *extract.Value) bool {
	return v.Resolved && v.To-v.From > 1 && (len(s.At(v.To)) == 0 || !s.Reader.IsWording(s.Words[v.From:v.To]))
}

func placeholder(kind string) string {
	if IsNumber(kind) {
		return "<Number>"
	}
	return "<" + kind + ">"
}

// OnlyValues reports whether the model would read nothing but placeholders, and
// with padded also words such as "the". A value by itself asks for nothing, and
// nor does "this file".
func (s *Sentence) OnlyValues(padded bool) bool {
	if s.Phrase(s.Start, lang.ActiveFile|lang.EarlierFile|lang.Pronoun) == s.End-s.Start {
		return true
	}
	words, values := s.ForModel().Delexicalised, 0
	isPadding := func(word []string) bool {
		return s.Lexicon.Match(word, lang.Common) > 0 && (s.Lexicon.Match(word, lang.AnswerLead) > 0 || s.Lexicon.List(list.Function).Has(word[0]))
	}
	for i, word := range words {
		if word[0] == '<' {
			values++
		} else if !padded || len(s.Found) == 0 || !isPadding(words[i:i+1]) {
			return false
		}
	}
	return values > 0
}
