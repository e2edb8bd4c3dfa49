// Package syntax finds the shape of a request in its tokens: which words are
// only politeness, where the clauses are, and what is negated, asked about or
// taken back.
package syntax

import (
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/text"
)

// A Sentence is a run of tokens, seen as words. Its buffers are reused by Reset.
type Sentence struct {
	Raw     string
	Lexicon *lang.Language
	Tokens  []text.Token
	// Words has the text of every token but symbols and hesitations, and Info
	// what is known about each.
	Words []string
	Info  []Info
	// Start and End bound the words that are left without the fillers before
	// and after them. If nothing else is left, they bound all.
	Start, End int
	// Hesitated is true if a hesitation was dropped.
	Hesitated bool

	// phrases has those that the language knows, by first word, and roles and lists all that they are in.
	phrases []phrase
	roles   lang.Role
	lists   list.Set
}

type phrase struct {
	*lang.Entry
	length int
}

// Info describes one word.
type Info struct {
	Token int       // its index in Tokens
	Roles lang.Role // of the phrases that start with it
	// Skip is the length of the filler that starts here, if one does, and
	// Filler is the role in which it may be skipped.
	Skip   int
	Filler lang.Role
	Common bool // it carries little meaning
	Quoted bool

	phrases Range // in Sentence.phrases
	lists   list.Set
	stem    string // once it was asked for
}

// Reset makes s the sentence of tokens, which it copies. They may be any
// selection of raw's tokens.
func (s *Sentence) Reset(raw string, tokens []text.Token, lexicon *lang.Language) {
	*s = Sentence{Raw: raw, Lexicon: lexicon, Tokens: append(s.Tokens[:0], tokens...), Words: s.Words, Info: s.Info, phrases: s.phrases}
	s.findWords()
	if s.roles&lang.Hesitation != 0 && s.dropHesitations() {
		s.Hesitated = true
		s.findWords()
	}
	s.findFillers()
}

func (s *Sentence) findWords() {
	s.Words, s.Info, s.phrases, s.roles, s.lists = s.Words[:0], s.Info[:0], s.phrases[:0], 0, list.Set{}
	closer, opened := "", 0
	for i, t := range s.Tokens {
		switch {
		case t.Kind != text.Symbol:
			s.Words = append(s.Words, t.Text)
			s.Info = append(s.Info, Info{Token: i})
		case t.Text == closer:
			for w := opened; w < len(s.Info); w++ {
				s.Info[w].Quoted = true
			}
			closer = ""
		case closer == "" && (t.Text != "'" || !t.Glued):
			closer, opened = Closer(t.Text), len(s.Words)
		}
	}
	for i := range s.Words {
		info := &s.Info[i]
		info.phrases.From = len(s.phrases)
		s.Lexicon.Entries(s.Words[i:], func(n int, e *lang.Entry) {
			s.phrases = append(s.phrases, phrase{e, n})
			info.Roles |= e.Roles
			info.lists.AddAll(e.Lists)
			info.Common = info.Common || n == 1 && e.Roles&lang.Common != 0
		})
		info.phrases.To = len(s.phrases)
		s.roles |= info.Roles
		s.lists.AddAll(info.lists)
	}
}

// Closer returns the mark that closes the quotation that mark opens, or "".
func Closer(mark string) string {
	switch mark {
	case `"`, "'", "`":
		return mark
	case "“":
		return "”"
	case "„":
		return "“"
	case "»":
		return "«"
	case "‘":
		return "'"
	case "«":
		return "»"
	case "「":
		return "」"
	case "『":
		return "』"
	case "《":
		return "》"
	}
	return ""
}

func (s *Sentence) dropHesitations() bool {
	before := len(s.Tokens)
	var drop []int
	for i := range s.Words {
		// Capitals make it a name, as in "the ER".
		if n := s.Phrase(i, lang.Hesitation); n > 0 && !s.shouted(i) {
			for _, info := range s.Info[i : i+n] {
				drop = append(drop, info.Token)
			}
		}
	}
	for _, t := range drop {
		s.Tokens[t].Kind = 0
		// The commas around a hesitation end no clause.
		if t+1 < before && s.Tokens[t+1].Text == "," {
			s.Tokens[t+1].Kind = 0
		}
	}
	s.Tokens = slices.DeleteFunc(s.Tokens, func(t text.Token) bool { return t.Kind == 0 })
	return len(s.Tokens) < before
}

func (s *Sentence) shouted(i int) bool {
	t := s.Token(i)
	last, _ := utf8.DecodeLastRuneInString(s.Raw[t.Start:t.End])
	first, _ := utf8.DecodeLastRuneInString(s.Raw[:s.Token(0).End])
	return unicode.IsUpper(last) && !unicode.IsUpper(first)
}

func (s *Sentence) findFillers() {
	s.Start, s.End = 0, len(s.Words)
	for s.Start < s.End {
		n, role := s.longest(s.Start, lang.Opener, lang.Filler, lang.Social, lang.Interjection)
		if n == 0 || role == lang.Interjection && !s.BreakBefore(s.Start+n) {
			break
		}
		// In "I want to not…" and "can you not…" the longer phrase is the one meant.
		if s.Phrase(s.Start, lang.Negator) > n {
			break
		}
		s.Info[s.Start].Skip, s.Info[s.Start].Filler = n, role
		s.Start += n
	}
	const longestClosing = 12 // Japanese takes that many characters
	for i := s.End - 1; i > 0 && i >= s.End-longestClosing; i-- {
		if n, role := s.longest(i, lang.Closing, lang.Afterthought); n > 0 && s.endsTail(i+n) {
			s.Info[i].Skip, s.Info[i].Filler, s.End = n, role, i
		}
	}
	if s.roles&lang.Filler != 0 {
		for i := s.Start; i < s.End; i++ {
			if n := s.Phrase(i, lang.Filler); n > 0 {
				s.Info[i].Skip, s.Info[i].Filler = n, lang.Filler
			}
		}
	}
	if s.Start >= s.End {
		s.Start, s.End = 0, len(s.Words)
	}
}

func (s *Sentence) endsTail(i int) bool {
	return i == len(s.Words) || i >= s.End && s.Info[i].Filler&(lang.Closing|lang.Afterthought) != 0
}

// longest returns the longest phrase at i among roles; the earlier role wins a tie.
func (s *Sentence) longest(i int, roles ...lang.Role) (length int, role lang.Role) {
	for _, r := range roles {
		if n := s.Phrase(i, r); n > length {
			length, role = n, r
		}
	}
	return length, role
}

// Has reports whether any phrase of the sentence may have one of roles.
func (s *Sentence) Has(roles lang.Role) bool { return s.roles&roles != 0 }

// Quotes reports whether a part of the sentence, and not all of it, is quoted.
func (s *Sentence) Quotes() bool {
	quoted := 0
	for _, info := range s.Info {
		if info.Quoted {
			quoted++
		}
	}
	return 0 < quoted && quoted < len(s.Info)
}

// Phrase returns the length of the longest phrase at word i with one of roles,
// or 0. Words in quotes, and parts of a name such as "no-op" or "um.txt", have
// no role.
func (s *Sentence) Phrase(i int, roles lang.Role) (length int) {
	if i < 0 || i >= len(s.Words) || s.Info[i].Roles&roles == 0 || s.Info[i].Quoted {
		return 0
	}
	for _, p := range s.phrasesAt(i) {
		if p.Roles&roles != 0 && s.standsAlone(i, i+p.length, p.Roles&roles) {
			length = max(length, p.length)
		}
	}
	return length
}

func (s *Sentence) phrasesAt(i int) []phrase {
	at := s.Info[i].phrases
	return s.phrases[at.From:at.To]
}

// PhraseBefore is Phrase for one that ends where word i starts.
func (s *Sentence) PhraseBefore(i int, roles lang.Role) (length int) {
	const longestPhrase = 12
	for from := i - 1; s.Has(roles) && from >= max(0, i-longestPhrase); from-- {
		if s.Phrase(from, roles) == i-from {
			length = i - from
		}
	}
	return length
}

// suffixes are the roles that Korean attaches to the word before.
const suffixes = lang.FinalNegator | lang.NoNegator | lang.FinalQuestion | lang.FinalAboutQuestion |
	lang.Afterthought | lang.LineCue | lang.FileCue | lang.Waiver | lang.FinalDenial | lang.Later | lang.Sequel | lang.Conjunction

func (s *Sentence) standsAlone(from, to int, role lang.Role) bool {
	if !isHangul(s.Words[from]) {
		return role&lang.LineCue != 0 || !s.Joined(from) && !s.Joined(to)
	}
	// Korean is matched by syllable, so without this check a phrase would turn
	// up inside longer words. A suffix in text without spaces has to pass.
	if role&suffixes != 0 {
		spaced := false
		for i := from + 1; i < to; i++ {
			spaced = spaced || !s.Token(i).Glued
		}
		return !spaced || !s.touches(to) || role&lang.FinalNegator == 0
	}
	return !s.touches(from) && !s.touches(to)
}

// EndsWord reports whether a word ends before word i. In Korean that takes a space,
// as each syllable is a word here.
func (s *Sentence) EndsWord(i int) bool {
	return !s.touches(i) || !isHangul(s.Words[i-1]) || !isHangul(s.Words[i])
}

func isHangul(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return r >= utf8.RuneSelf && unicode.Is(unicode.Hangul, r)
}

// touches reports whether nothing at all separates word i from the one before.
func (s *Sentence) touches(i int) bool {
	return i > 0 && i < len(s.Words) && s.Token(i-1).End == s.Token(i).Start
}

// Stem returns that of word i.
func (s *Sentence) Stem(i int) string {
	if s.Info[i].stem == "" {
		s.Info[i].stem = s.Lexicon.Stem(s.Words[i])
	}
	return s.Info[i].stem
}

// Token returns the token of word i.
func (s *Sentence) Token(i int) *text.Token { return &s.Tokens[s.Info[i].Token] }

// Joined reports whether word i and the one before it are parts of one name,
// as in "v2", "user_id" or "src/app.go".
func (s *Sentence) Joined(i int) bool {
	if i <= 0 || i >= len(s.Words) || !s.Token(i).Glued || s.Token(i).Part {
		return false
	}
	before, this := s.Info[i-1].Token, s.Info[i].Token
	if this == before+1 {
		return s.touches(i) && s.Tokens[before].Kind != text.Glyph && s.Tokens[this].Kind != text.Glyph
	}
	if s.Tokens[before].Kind == text.Glyph && s.Tokens[before+1].Text == "@" {
		return false // a mention, in text without spaces
	}
	for t := before + 1; t <= this; t++ {
		token := s.Tokens[t]
		if token.Start != s.Tokens[t-1].End {
			return false
		}
		// A colon joins in "C:\tmp" and "std::map", and not in "app.go:12".
		if t < this && !InName(token.Text) && (token.Text != ":" || this == before+2) {
			return false
		}
	}
	return true
}

// InName reports whether a symbol can be part of a path or an identifier.
func InName(symbol string) bool {
	switch symbol {
	case ".", "_", "-", "/", `\`, "~", "@", "$", "+":
		return true
	}
	return false
}

// firstEmoji begins the blocks of faces and pictures, which people type in place of a full stop.
const firstEmoji = 0x2600

// BreakBefore reports whether punctuation ends a clause before word i.
func (s *Sentence) BreakBefore(i int) bool {
	if i <= 0 || i >= len(s.Words) || s.Info[i].Quoted && s.Info[i-1].Quoted {
		return false
	}
	between := s.Tokens[s.Info[i-1].Token+1 : s.Info[i].Token]
	for k, t := range between {
		switch t.Text {
		case ",", "،":
			inNumber := s.Token(i).Kind == text.Digits && s.Token(i).Glued && s.Token(i-1).Kind == text.Digits
			return !inNumber && !s.subordinate(i)
		case ";", "!", "?", "。", "、", "—", "–", "...", "؟", "؛", "¿", "¡":
			return s.Token(i).Kind != text.Digits || !s.Token(i).Glued || s.Token(i-1).Kind != text.Digits
		case ".", "-":
			if k == len(between)-1 && !s.Token(i).Glued && (t.Text != "." || !s.isAbbreviation(i-1)) {
				return true
			}
		default:
			if first, _ := utf8.DecodeRuneInString(t.Text); first >= firstEmoji && unicode.Is(unicode.So, first) && !s.Token(i).Glued {
				return true
			}
		}
	}
	return false
}

// subordinate reports whether the comma before word i is there only for grammar,
// so that what follows depends on what came before: "ich will nicht, dass du ...".
func (s *Sentence) subordinate(i int) bool {
	if s.ListIn(list.Subordinator, i, len(s.Words)) > 0 {
		return true
	}
	marker := s.Lexicon.List(list.InfinitiveMarker)
	if len(marker.Phrases()) == 0 {
		return false
	}
	const longestClause = 20
	last := i
	for last+1 < min(len(s.Words), i+longestClause) && s.Info[last+1].Token == s.Info[last].Token+1 {
		last++
	}
	return last > i && marker.Has(s.Words[last-1])
}

// Span returns the tokens of the words from one index up to another, with the
// symbols between them and those that are attached to either end.
func (s *Sentence) Span(from, to int) []text.Token {
	if from >= to {
		return nil
	}
	first, last := s.Info[from].Token, s.Info[to-1].Token
	for first > 0 && s.Tokens[first].Glued && s.Tokens[first-1].Kind == text.Symbol {
		first--
	}
	for last+1 < len(s.Tokens) && s.Tokens[last+1].Glued && s.Tokens[last+1].Kind == text.Symbol {
		last++
	}
	return s.Tokens[first : last+1]
}

// WordsIn returns the words that overlap a byte range of Raw.
func (s *Sentence) WordsIn(start, end int) (from, to int) {
	from = sort.Search(len(s.Info), func(i int) bool { return s.Token(i).End > start })
	to = sort.Search(len(s.Info), func(i int) bool { return s.Token(i).Start >= end })
	return from, max(from, to)
}
