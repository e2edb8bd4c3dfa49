package lang

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// about is a folder's about.table, which English's explains.
type about struct {
	name       string
	scripts    []*unicode.RangeTable
	latin      bool
	stem       func(string) string
	same       *strings.Replacer
	compounds  bool
	hyphenates bool
	capitals   bool
	frequent   []string
}

// rows yields the key and the value of each "key: value" line of a table.
func rows(table string) func(func(key, value string) bool) {
	return func(yield func(key, value string) bool) {
		for line := range strings.Lines(table) {
			if key, value, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && line[0] != '#' && !yield(key, value) {
				return
			}
		}
	}
}

func (l *Language) readAbout() *about {
	// Of a language that isn't built in, nothing says that it has no compounds.
	a := &about{compounds: builtin[l.code] == nil}
	var same []string
	for key, value := range rows(l.Table("about")) {
		switch key {
		case "name":
			a.name = value
		case "scripts":
			for script := range strings.FieldsSeq(value) {
				a.scripts = append(a.scripts, unicode.Scripts[script])
			}
		case "stemmer":
			a.stem = stemmers[value]
		case "same":
			same = append(same, strings.Fields(strings.ReplaceAll(value, "=", " "))...)
		case "compounds":
			a.compounds = value == "yes"
		case "hyphenates":
			a.hyphenates = value == "yes"
		case "capitals":
			a.capitals = value == "nouns"
		case "frequent":
			a.frequent = strings.Fields(value)
		}
	}
	if same != nil {
		a.same = strings.NewReplacer(same...)
	}
	a.latin = slices.Contains(a.scripts, unicode.Latin)
	return a
}

// Compounds reports whether the language writes two nouns as one word.
func (l *Language) Compounds() bool { return l.about().compounds }

// CapitalisesNouns reports whether every noun has a capital, which then shows no name.
func (l *Language) CapitalisesNouns() bool { return l.about().capitals }

// A script is a row of scripts.table.
type script struct {
	letters *unicode.RangeTable
	code    string
}

var scripts = sync.OnceValue(func() (all []script) {
	table, _ := data.ReadFile("data/scripts.table") // embedded, so it is there
	for name, code := range rows(string(table)) {
		all = append(all, script{unicode.Scripts[name], code})
	}
	return all
})

// scriptOf returns the first script of scripts.table that s has a letter of, or
// else the last.
func scriptOf(s string) script {
	all := scripts()
	first := len(all) - 1
	for _, r := range s {
		for i := 0; r >= utf8.RuneSelf && i < first; i++ {
			if unicode.Is(all[i].letters, r) {
				first = i
			}
		}
	}
	return all[first]
}

// foreign returns the language of a word in a script that l isn't written in,
// or nil. A Korean sentence with an English "don't" must not lose it.
func (l *Language) foreign(word string) *Language {
	a := l.about()
	if word == "" || a.latin && word[0] < utf8.RuneSelf || a.scripts == nil {
		return nil
	}
	r, _ := utf8.DecodeRuneInString(word)
	if unicode.In(r, a.scripts...) {
		return nil
	}
	for _, s := range scripts() {
		if unicode.Is(s.letters, r) {
			return builtin[s.code]
		}
	}
	return nil
}

// of returns the language that a word of a sentence in l is in.
func (l *Language) of(word string) *Language {
	if other := l.foreign(word); other != nil {
		return other
	}
	return l
}
