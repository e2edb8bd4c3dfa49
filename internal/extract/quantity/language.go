package quantity

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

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
}

// other has what any language writes in digits.
var other = load("other")

// languages has a loader for each folder that is named by a language's code.
var languages = sync.OnceValue(func() map[string]func() *language {
	files, _ := lang.Grammar("other")
	found := map[string]func() *language{}
	for _, pattern := range []string{"data/??/*.rules", "data/???/*.rules"} {
		names, _ := fs.Glob(files, pattern) // the pattern is valid
		for _, name := range names {
			code := path.Base(path.Dir(name))
			found[code] = load(code)
		}
	}
	return found
})

func load(folder string) func() *language {
	return sync.OnceValue(func() *language {
		files, names := lang.Grammar(folder)
		g, err := grammar.Load(files, names, meanings)
		if err != nil {
			panic(err) // the files are embedded, so every test of the language fails
		}
		l := &language{Grammar: g, numeral: g.Rule("Numeral")}
		for k, name := range kinds {
			l.find[k], l.whole[k] = g.Rule("Find"+name), g.Rule("Whole"+name)
		}
		return l
	})
}

// languageOf lets the locale decide, or without one the script. A grammar's list
// @also names the languages that its speakers switch to, which the script shows:
// a Korean speaker's sentence in Latin letters is read as English.
func languageOf(locale, s string, tokens []text.Token) *language {
	named := func(code string) *language {
		if load := languages()[code]; load != nil {
			return load()
		}
		return other()
	}
	written := func() string {
		if len(tokens) > 0 {
			s = s[tokens[0].Start:tokens[len(tokens)-1].End]
		}
		return lang.Choose("", s).Code()
	}
	if locale == "" {
		return named(written())
	}
	l := named(text.BaseLanguage(locale))
	if also := l.List("also"); also != nil {
		if code := written(); slices.Contains(also, code) {
			return named(code)
		}
	}
	return l
}

// regionOf returns "gb" for "en-GB", and "tw" for "zh-Hant-TW".
func regionOf(locale string) string {
	if !strings.ContainsAny(locale, "-_") {
		return ""
	}
	_, _, region := text.Locale(locale).Raw()
	return strings.ToLower(region.String())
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
