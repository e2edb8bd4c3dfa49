package quantity

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/internal/extract/quantity/grammar"
	"github.com/intently/intently/internal/text"
)

// terminal returns what the grammars mean by <name>.
func terminal(name string) (grammar.Terminal, bool) {
	if low, high, ok := strings.Cut(name, ".."); ok {
		return digitsBetween(low, high), true
	}
	kind, arg, _ := strings.Cut(name, ":")
	switch kind {
	case "number":
		return grammar.Terminal{Reads: grammar.Digits, Read: readLiteral}, true
	case "digits":
		return grammar.Terminal{Reads: grammar.Digits, Read: func(in *grammar.Input, i int) (any, int, bool) {
			if i == len(in.Tokens) || in.Tokens[i].Kind != text.Digits {
				return nil, i, false
			}
			return digitsOf(in.Tokens[i].Text), i + 1, true
		}}, true
	case "zone":
		return zoneName(), true
	case "currency":
		return codeInCapitals(), true
	case "letters":
		return token(func(_ string, t text.Token) bool { return t.Kind == text.Letters }), true
	case "glyph":
		return token(func(_ string, t text.Token) bool { return t.Kind == text.Glyph }), true
	case "suffix":
		return token(func(_ string, t text.Token) bool { return len(t.Text) > 3 && strings.HasSuffix(t.Text, arg) }), true
	case "capital":
		return token(func(s string, t text.Token) bool {
			r, _ := utf8.DecodeRuneInString(s[min(t.Start, len(s)):])
			return unicode.IsUpper(r)
		}), true
	case "first":
		return condition(func(_ *grammar.Input, i int) bool { return i == 0 }), true
	case "last":
		return condition(func(in *grammar.Input, i int) bool { return i == len(in.Tokens) }), true
	case "unjoined": // no word or number, such as "10%", touches the next token on its left
		return condition(func(in *grammar.Input, i int) bool {
			t := before(in.Tokens, i)
			endsNumber := t.Kind == text.Symbol && strings.Contains("%°$€£", t.Text) && before(in.Tokens, i-1).Kind == text.Digits
			return t.Kind != text.Letters && t.Kind != text.Digits && !endsNumber
		}), true
	case "after": // one of these symbols touches the next token, and a digit touches that
		return condition(func(in *grammar.Input, i int) bool {
			return oneOf(before(in.Tokens, i), arg) && before(in.Tokens, i-1).Kind == text.Digits
		}), true
	case "word-start":
		return condition(func(in *grammar.Input, i int) bool { return before(in.Tokens, i).Kind != text.Glyph }), true
	case "region":
		regions := strings.Split(arg, ",")
		return condition(func(in *grammar.Input, _ int) bool { return slices.Contains(regions, regionOf(in.Locale)) }), true
	case "locale":
		languages := strings.Split(arg, ",")
		return condition(func(in *grammar.Input, _ int) bool {
			return slices.Contains(languages, text.BaseLanguage(in.Locale))
		}), true
	}
	return grammar.Terminal{}, false
}

// digitsBetween reads digits in a range and of its bounds' widths, so that
// <1..12> reads 7 and 07, and <00..59> only the second.
func digitsBetween(low, high string) grammar.Terminal {
	least, _ := strconv.Atoi(low)
	most, _ := strconv.Atoi(high)
	return grammar.Terminal{Reads: grammar.Digits, Read: func(in *grammar.Input, i int) (any, int, bool) {
		if i == len(in.Tokens) || in.Tokens[i].Kind != text.Digits {
			return nil, i, false
		}
		digits := in.Tokens[i].Text
		if len(digits) < len(low) || len(digits) > len(high) {
			return nil, i, false
		}
		if n, err := strconv.Atoi(digits); err != nil || n < least || n > most {
			return nil, i, false
		}
		return digitsOf(digits), i + 1, true
	}}
}

// smallNumbers has those of one and of two digits as values, which would else be allocated on each try.
var smallNumbers = sync.OnceValue(func() *[2][100]any {
	var all [2][100]any
	for i := range all {
		for n := range all[i] {
			all[i][n] = number{value: float64(n), width: i + 1}
		}
	}
	return &all
})

func digitsOf(digits string) any {
	if small := smallNumbers(); len(digits) <= len(small) {
		if n, err := strconv.Atoi(digits); err == nil {
			return small[len(digits)-1][n]
		}
	}
	return literal(digits, "")
}

// token reads one token that passes a test.
func token(test func(s string, t text.Token) bool) grammar.Terminal {
	return grammar.Terminal{Read: func(in *grammar.Input, i int) (any, int, bool) {
		return nil, i + 1, i < len(in.Tokens) && test(in.Text, in.Tokens[i])
	}}
}

// condition reads no token.
func condition(test func(in *grammar.Input, i int) bool) grammar.Terminal {
	return grammar.Terminal{Reads: grammar.Nothing, Read: func(in *grammar.Input, i int) (any, int, bool) {
		return nil, i, test(in, i)
	}}
}

// zoneName reads the name of a zone in the IANA database: America/New_York.
func zoneName() grammar.Terminal {
	areas := strings.Fields("africa america antarctica asia atlantic australia europe indian pacific")
	return grammar.Terminal{Reads: grammar.Listed, Words: areas, Read: func(in *grammar.Input, i int) (any, int, bool) {
		const mostTokens = 9 // America/North_Dakota/New_Salem
		t := in.Tokens
		if !oneOf(touching(t, i+1), "/") || !slices.Contains(areas, t[i].Text) {
			return nil, i, false
		}
		end := i + 1
		for end-i < mostTokens && oneOf(touching(t, end), "/_-") && touching(t, end+1).Kind == text.Letters {
			end += 2
		}
		name := in.Text[t[i].Start:t[end-1].End]
		if name == strings.ToLower(name) {
			name = ""
			for _, part := range t[i:end] {
				name += strings.ToUpper(part.Text[:1]) + part.Text[1:]
			}
		}
		return name, end, end > i+1
	}}
}
