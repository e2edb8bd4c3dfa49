package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/text"
)

// Contains reports whether word i lies in the range.
func (r Range) Contains(i int) bool { return r.From <= i && i < r.To }

// Overlaps reports whether two ranges share a word.
func (r Range) Overlaps(other Range) bool { return r.From < other.To && other.From < r.To }

// Len returns the number of words.
func (r Range) Len() int { return r.To - r.From }

// AppendSpan appends the tokens of more that come after those of dst.
func AppendSpan(dst, more []text.Token) []text.Token {
	for len(dst) > 0 && len(more) > 0 && more[0].Start < dst[len(dst)-1].End {
		more = more[1:]
	}
	first := len(dst)
	dst = append(dst, more...)
	if first > 0 && first < len(dst) && dst[first].Start != dst[first-1].End {
		dst[first].Glued = false
	}
	return dst
}

// Without returns the tokens of the clauses that aren't dropped, or nil if they
// are only fillers.
func (s *Sentence) Without(clauses []Clause, drop func(Clause) bool) []text.Token {
	var tokens []text.Token
	substance := false
	for _, c := range clauses {
		if !drop(c) {
			tokens = AppendSpan(tokens, s.Span(c.From, c.To))
			substance = substance || !c.Bare
		}
	}
	if !substance {
		return nil
	}
	return tokens
}

// Bytes returns where some words stand in Raw, with the marks that belong to
// them and without the quotes around them or the full stop after them.
func (s *Sentence) Bytes(words Range) (start, end int) {
	first, last := s.Info[words.From].Token, s.Info[words.To-1].Token
	from, to := first, last
	attached := func(left, symbol int) bool {
		return s.Tokens[left].End == s.Tokens[left+1].Start && s.Tokens[symbol].Kind == text.Symbol
	}
	for from > 0 && attached(from-1, from-1) && !slices.Contains([]string{":", ",", "、"}, s.Tokens[from-1].Text) {
		from--
	}
	for to+1 < len(s.Tokens) && attached(to, to+1) {
		to++
	}
	if to > last && to+1 < len(s.Tokens) && s.Tokens[to+1].Part { // the hyphen of "Pizza-Timer"
		to--
	}
	for to > last && strings.Contains("...,;:!?。、", s.Tokens[to].Text) {
		to--
	}
	if closer := Closer(s.Tokens[from].Text); from < first && to > last && s.Tokens[to].Text == closer &&
		!slices.ContainsFunc(s.Tokens[first:last], func(t text.Token) bool { return t.Text == closer }) {
		from, to = from+1, to-1
	}
	return s.Tokens[from].Start, s.Tokens[to].End
}

// Said returns word i as it was written.
func (s *Sentence) Said(i int) string { return s.Raw[s.Token(i).Start:s.Token(i).End] }

// AfterColon reports whether a colon stands before word i.
func (s *Sentence) AfterColon(i int) bool {
	t := s.Info[i].Token
	return t > 0 && s.Tokens[t-1].Text == ":"
}

// JoinedBy reports whether the words between two ranges are one phrase of a role.
func (s *Sentence) JoinedBy(role lang.Role, left, right Range) bool {
	return right.From > left.To && s.Phrase(left.To, role) == right.From-left.To
}

// Padding is what may stand around a value that is said by itself.
const Padding = lang.AnswerLead | lang.LineCue | lang.FileCue | lang.NameCue | lang.Opener | lang.Social | lang.Filler |
	lang.Closing | lang.Afterthought | lang.Correction | lang.WeakCorrection | lang.Interjection | lang.SameFor | lang.Connector

// Padded reports whether the words outside a range say nothing of their own:
// they are Padding, or repeat words of an earlier sentence.
func (s *Sentence) Padded(value Range, earlier []string) bool {
	for _, side := range []Range{{To: value.From}, {From: value.To, To: len(s.Words)}} {
		for i := side.From; i < side.To; {
			n := s.Lexicon.Match(s.Words[i:side.To], Padding)
			if n == 0 && (s.Info[i].Roles&lang.ClauseNegator != 0 || !slices.Contains(earlier, s.Words[i])) {
				return false
			}
			i += max(n, 1)
		}
	}
	return true
}

// SharedWords counts the words of some texts that the sentence has too, but for common ones.
func (s *Sentence) SharedWords(texts []string) (n int) {
	said := map[string]bool{}
	for i, word := range s.Words {
		if !s.Info[i].Common {
			said[s.Lexicon.Stem(word)] = true
		}
	}
	for _, t := range texts {
		for _, word := range text.Words(t) {
			if said[s.Lexicon.Stem(word)] {
				n++
			}
		}
	}
	return n
}

// QuoteEnd returns the word after the quotation that word i is in.
func (s *Sentence) QuoteEnd(i int) int {
	closes := func(t text.Token) bool {
		return t.Kind == text.Symbol && (Closer(t.Text) != "" && t.Text != "'" || strings.Contains("”»」』》", t.Text))
	}
	for i++; i < len(s.Words) && s.Info[i].Quoted; i++ {
		if slices.ContainsFunc(s.Tokens[s.Info[i-1].Token+1:s.Info[i].Token], closes) {
			break
		}
	}
	return i
}

// Capitalised reports whether a word other than the first begins with a capital, as
// names do. A lone capital, as "I" is, counts only after such a word.
func (s *Sentence) Capitalised(i int) bool {
	if s.Lexicon.CapitalisesNouns() {
		return false
	}
	if i <= 0 || i >= len(s.Words) || !s.HasCapital(i) {
		return false
	}
	_, size := utf8.DecodeRuneInString(s.Said(i))
	switch second, _ := utf8.DecodeRuneInString(s.Said(i)[size:]); {
	case unicode.IsLower(second):
		return true
	case unicode.IsUpper(second): // a code, unless all is in capitals
		return strings.ContainsFunc(s.Said(0), unicode.IsLower)
	}
	return i > 1 && !s.Info[i-1].Common && s.HasCapital(i-1)
}

// HasCapital reports whether a word begins with a capital.
func (s *Sentence) HasCapital(i int) bool {
	first, _ := utf8.DecodeRuneInString(s.Said(i))
	return unicode.IsUpper(first)
}

// isAbbreviation reports whether a full stop after a word may end no sentence: "Dr. Who", "Ben E. King".
func (s *Sentence) isAbbreviation(i int) bool {
	isInitial := len(s.Words[i]) == 1 && i > 1 && s.HasCapital(i) && s.HasCapital(i-1)
	return isInitial || s.Is(list.Abbreviation, i)
}

// Copula returns the length of a phrase such as "is" at word i, or 0. "It's" is one, and "its" is none.
func (s *Sentence) Copula(i int) int {
	n := s.ListAt(list.Copula, i)
	if n > 0 && s.ListAt(list.Contraction, i) > 0 && len(s.Said(i)) == len(s.Words[i]) {
		return 0
	}
	return n
}
