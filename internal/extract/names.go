package extract

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// A name's numbers and signs can be written or spoken. Both a listed name and a
// sentence are brought into one notation, in which "socket two" is "socket 2"
// and "B minus" is "b -".

// A notation is some tokens with their numbers in digits and their signs as signs.
type notation struct {
	keys   []string
	tokens []syntax.Range // of each key
	// special is true if a key is a number or a sign.
	special bool
}

// spokenSigns names the list of words for each sign that tells names apart.
var spokenSigns = [...]struct {
	sign string
	list list.Name
}{{"+", list.PlusSign}, {"-", list.MinusSign}, {"&", list.AndSign}, {"#", list.SharpSign}}

func notationOf(raw string, tokens []text.Token, language *lang.Language, locale string) notation {
	n := notation{keys: make([]string, 0, len(tokens)), tokens: make([]syntax.Range, 0, len(tokens))}
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.Text
	}
	numbers := quantity.Find(nil, raw, tokens, quantity.Options{Kinds: quantity.Number, Locale: locale, MostTries: RequestTries})
	for i := 0; i < len(tokens); {
		for len(numbers) > 0 && numbers[0].From < i {
			numbers = numbers[1:]
		}
		if len(numbers) > 0 && numbers[0].From == i && isCountingNumber(numbers[0], tokens[i]) {
			n.addNumber(numbers[0], language)
			i = numbers[0].To
			continue
		}
		if sign, length := spokenSign(words[i:], language); length > 0 {
			n.addSign(sign, i, i+length)
			i += length
			continue
		}
		n.addToken(tokens, i, language)
		i++
	}
	return n
}

func isCountingNumber(m quantity.Match, first text.Token) bool {
	inWords := first.Kind == text.Letters || first.Kind == text.Glyph
	return m.Problem == "" && m.Number >= 0 && m.Number == math.Trunc(m.Number) && (inWords || m.Ordinal)
}

func spokenSign(words []string, language *lang.Language) (sign string, length int) {
	for _, s := range spokenSigns {
		if length = language.List(s.list).Match(words); length > 0 {
			return s.sign, length
		}
	}
	return "", 0
}

func (n *notation) add(key string, from, to int) {
	n.keys, n.tokens = append(n.keys, key), append(n.tokens, syntax.Range{From: from, To: to})
}

func (n *notation) addSign(sign string, from, to int) {
	n.add(sign, from, to)
	n.special = true
}

func (n *notation) addNumber(m quantity.Match, language *lang.Language) {
	digits := strconv.FormatFloat(m.Number, 'f', -1, 64)
	if m.Ordinal {
		digits += "."
	}
	n.addDigits(digits, m.From, m.To, language)
}

// addDigits also drops the "number" of "socket number 3".
func (n *notation) addDigits(digits string, from, to int, language *lang.Language) {
	if last := len(n.keys) - 1; last > 0 && language.List(list.NumberSign).Has(n.keys[last]) {
		n.keys, n.tokens = n.keys[:last], n.tokens[:last]
	}
	n.addSign(digits, from, to)
}

func (n *notation) addToken(tokens []text.Token, i int, language *lang.Language) {
	t := tokens[i]
	// The hyphen of "B-" is a sign, and that of "wi-fi" is none.
	endsName := t.Glued && (i+1 == len(tokens) || !tokens[i+1].Glued || tokens[i+1].Kind == text.Symbol)
	first, _ := utf8.DecodeRuneInString(t.Text)
	switch {
	case t.Kind == text.Digits:
		n.addDigits(t.Text, i, i+1, language)
	case t.Kind != text.Symbol:
		word := strings.TrimRight(t.Text, "+#") // "c++" is one token
		n.add(word, i, i+1)
		for _, sign := range t.Text[len(word):] {
			n.addSign(string(sign), i, i+1)
		}
	case first == '+', first == '&', unicode.Is(unicode.Sc, first):
		n.addSign(t.Text, i, i+1)
	case endsName && (first == '-' || first == '−'):
		n.addSign("-", i, i+1)
	}
}

// needsSign reports whether the name ends in a sign that its words alone lack.
func (n *notation) needsSign(tokens []text.Token) bool {
	return len(n.keys) > 0 && tokens[n.tokens[len(n.keys)-1].From].Kind == text.Symbol
}

// addName lists a spelling under its notation, if that has a number or a sign.
// It reports whether the spelling's words are also a name of the value by themselves.
func (l *Lists) addName(entry listed, tokens []text.Token, locale string) bool {
	language := lang.Choose(locale, entry.spelling)
	n := notationOf(entry.spelling, tokens, language, language.Code())
	// The value "positive" is no name for every plus.
	if !n.special || tokens[0].Kind != text.Symbol && strings.Contains("+-&#", n.keys[0]) {
		return true
	}
	addEntry(&l.names, n.keys, entry)
	if l.nameWords == nil {
		l.nameWords = map[string]bool{}
	}
	plain := slices.IndexFunc(n.keys, func(key string) bool { return key[0] >= 'a' && key[0] <= 'z' })
	if plain >= 0 {
		l.nameWords[n.keys[plain]] = true
	}
	l.hasBareNames = l.hasBareNames || plain < 0
	l.hasSigns = l.hasSigns || !slices.ContainsFunc(tokens, func(t text.Token) bool { return t.Kind != text.Symbol })
	return !n.needsSign(tokens)
}

// FindSigns appends the values that are only a sign, such as "$". They have no words.
func (l *Lists) FindSigns(dst []Value, s *syntax.Sentence) []Value {
	if !l.hasSigns {
		return dst
	}
	return append(dst, slices.DeleteFunc(l.findNames(s), hasWords)...)
}

func hasWords(v Value) bool { return v.From < v.To }

// maySayName is a quick test for whether findNames could find one.
func (l *Lists) maySayName(s *syntax.Sentence) bool {
	return l.hasBareNames || l.nameWords != nil && slices.ContainsFunc(s.Words, func(word string) bool { return l.nameWords[strings.TrimRight(word, "+#")] })
}

// findNames returns the values whose numbers or signs s says in any way.
func (l *Lists) findNames(s *syntax.Sentence) (found []Value) {
	n := notationOf(s.Raw, s.Tokens, s.Lexicon, s.Lexicon.Code())
	if !n.special {
		return nil
	}
	for i := range n.keys {
		l.names.Each(n.keys[i:], func(length int, entries []listed) {
			first, last := n.tokens[i], n.tokens[i+length-1]
			if insideToken := i+length < len(n.keys) && n.tokens[i+length] == last; !insideToken {
				at := Value{Start: s.Tokens[first.From].Start, End: s.Tokens[last.To-1].End}
				at.From, at.To = s.WordsIn(at.Start, at.End)
				found = appendListedAt(found, s, at, entries)
			}
		})
	}
	return found
}

// mergeLongest adds more to dst. Of two values of one kind that start together,
// it keeps the longer, so that "B minus" is not also "B", and of equal ones that of dst[from:].
func mergeLongest(dst []Value, from int, more []Value) []Value {
	type start struct {
		kind string
		at   int
	}
	ends := func(values []Value) map[start]int {
		longest := make(map[start]int, len(values))
		for _, v := range values {
			longest[start{v.Kind, v.Start}] = max(longest[start{v.Kind, v.Start}], v.End)
		}
		return longest
	}
	if len(more) == 0 {
		return dst
	}
	had, gained := ends(dst[from:]), ends(more)
	kept := slices.DeleteFunc(dst[from:], func(v Value) bool { return v.End < gained[start{v.Kind, v.Start}] })
	more = slices.DeleteFunc(more, func(v Value) bool { return v.End <= had[start{v.Kind, v.Start}] || !hasWords(v) })
	return append(dst[:from+len(kept)], more...)
}
