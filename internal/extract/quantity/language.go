package quantity

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/intently/intently/internal/extract/quantity/calendar"
	"github.com/intently/intently/internal/extract/quantity/grammar"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/text"
)

// A language is the compiled grammar of one language, on top of the shared rules.
type language struct {
	*grammar.Grammar
	find, whole [len(kinds)]*grammar.Rule
	numeral     *grammar.Rule
	borrowed    []loan
}

var (
	english = load("en", nil)
	chinese = load("zh", nil)
	korean  = load("ko", nil)
	// Any other language has what is written in digits.
	other      = load("other", nil)
	russian    = load("other", russianLoans)
	portuguese = load("other", portugueseLoans)
	dutch      = load("other", dutchLoans)
)

func load(folder string, loans func() []loan) func() *language {
	return sync.OnceValue(func() *language {
		files, names := lang.Grammar(folder)
		g, err := grammar.Load(files, names, meanings)
		if err != nil {
			panic(err) // the files are embedded, so every test of the language fails
		}
		l := &language{Grammar: g, numeral: g.Rule("Numeral")}
		if loans != nil {
			l.borrowed = loans()
		}
		for k, name := range kinds {
			l.find[k], l.whole[k] = g.Rule("Find"+name), g.Rule("Whole"+name)
		}
		return l
	})
}

// languageOf lets the locale decide, or without one the script. Chinese and
// Korean speakers' sentences in Latin letters are read as English.
func languageOf(locale string, tokens []text.Token) *language {
	base, _, _ := cutSubtag(locale)
	is := func(code string) bool { return strings.EqualFold(base, code) }
	switch {
	case is("en"):
		return english()
	case is("ru"):
		return russian()
	case is("pt"):
		return portuguese()
	case is("nl"):
		return dutch()
	case base != "" && !is("zh") && !is("ko"):
		return other()
	}
	found := english
	for i := range tokens {
		switch r, _ := utf8.DecodeRuneInString(tokens[i].Text); {
		case r < 0x400:
		case unicode.Is(unicode.Hangul, r):
			return korean()
		case unicode.Is(unicode.Han, r):
			found = chinese
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			return other()
		case unicode.Is(unicode.Cyrillic, r) && base == "":
			return russian()
		}
	}
	return found()
}

func cutSubtag(locale string) (first, rest string, found bool) {
	if i := strings.IndexAny(locale, "-_."); i >= 0 {
		return locale[:i], locale[i+1:], true
	}
	return locale, "", false
}

// regionOf returns "gb" for "en-GB", and "tw" for "zh-Hant-TW".
func regionOf(locale string) string {
	_, rest, more := cutSubtag(locale)
	for more {
		var tag string
		if tag, rest, more = cutSubtag(rest); len(tag) == 2 {
			return strings.ToLower(tag)
		}
	}
	return ""
}

// halfOf returns the half of the day that words of s, such as "wake", point to.
func (l *language) halfOf(s string) calendar.Half {
	s = strings.ToLower(s)
	said := func(word string) bool { return strings.Contains(s, word) }
	switch am, pm := slices.ContainsFunc(l.List("am"), said), slices.ContainsFunc(l.List("pm"), said); {
	case am && !pm:
		return calendar.AM
	case pm && !am:
		return calendar.PM
	case slices.ContainsFunc(l.List("early"), said):
		return calendar.Early
	}
	return calendar.Either
}
