package extract

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

var (
	//go:embed words/languages.txt
	languagesFile string
	//go:embed words/paths.txt
	pathsFile string
)

// rows calls f with the key and the comma-separated values of each "key: …" line.
func rows(file string, f func(key string, values []string)) {
	for line := range strings.Lines(file) {
		if key, values, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && line[0] != '#' {
			f(key, strings.Split(values, ", "))
		}
	}
}

type pathWords struct {
	spoken     text.Phrases[string] // "dot" and the like
	extensions map[string]string    // as said, to as written
	kinds      map[string]string    // a language, to its extension
	definite   []string
	dots       []string // the first words of the spoken ones
}

var paths = sync.OnceValue(func() *pathWords {
	p := &pathWords{extensions: map[string]string{}, kinds: map[string]string{}}
	rows(pathsFile+lang.Tables("symbols"), func(key string, values []string) {
		for _, value := range values {
			switch {
			case key == "extensions":
				p.extensions[value] = value
			case key == "definite":
				p.definite = append(p.definite, value)
			case strings.HasPrefix(key, "kind "):
				p.kinds[value] = strings.TrimPrefix(key, "kind ")
			case len(key) == 1:
				p.spoken.Add(text.Words(value), key)
				if key == "." {
					p.dots = append(p.dots, text.Words(value)[0])
				}
			default:
				p.extensions[value] = key
			}
		}
	})
	return p
})

// SpokenSymbol returns the symbol that the words at i stand for, such as "."
// for "dot", and their number, which is 0 if they stand for none.
func SpokenSymbol(s *syntax.Sentence, i int) (string, int) {
	if i < 0 || i >= len(s.Words) {
		return "", 0
	}
	n, symbol := paths().spoken.Longest(s.Words[i:])
	if n == 0 || s.Joined(i) || s.Joined(i+n) {
		return "", 0
	}
	return symbol, n
}

var misheardNumbers = sync.OnceValue(func() map[string]int {
	numbers := map[string]int{}
	rows(lang.For("en").Table("misheard"), func(digits string, words []string) {
		for _, word := range words {
			numbers[word], _ = strconv.Atoi(digits) // our own file
		}
	})
	return numbers
})

// findMisheardLine reads the last word of "go to line ate" as a number.
func findMisheardLine(_ *Finder, dst []Value, s *syntax.Sentence) []Value {
	last := s.End - 1
	// "Delete this line too" and "what is the line for" name none.
	if last < 2 || s.Phrase(last-1, lang.LineCue) == 0 || misheardNumbers()[s.Words[last]] == 0 ||
		s.Info[last-2].Common && (s.Info[last].Common || s.Info[last-2].Roles&lang.AnswerLead == 0) {
		return dst
	}
	v := Over(s, Line, last, s.End)
	v.Normalized, v.Confidence, v.Resolved, v.NearMiss = misheardNumbers()[s.Words[last]], 0.8, true, true
	return append(dst, v)
}

// findMisheardDurations reads the "ate" of "for ate minutes" as a number.
func (f *Finder) findMisheardDurations(dst []Value, s *syntax.Sentence) []Value {
	for i := 1; i < len(s.Words)-1; i++ {
		// "Wait for minutes" has none, and "for for minutes" has one.
		n := misheardNumbers()[s.Words[i]]
		if n == 0 || !s.Info[i-1].Common || s.Info[i].Common && s.PhraseBefore(i, lang.AnswerLead) == 0 || s.BreakBefore(i+1) {
			continue
		}
		meant := strconv.Itoa(n) + " " + s.Words[i+1]
		if m, ok := quantity.Whole(meant, text.Tokenize(nil, meant), quantity.Duration, f.options(quantity.Duration)); ok {
			v := Over(s, Duration, i, i+2)
			v.Normalized, v.Confidence, v.Resolved, v.NearMiss = m.Duration, 0.8, true, true
			dst = append(dst, v)
		}
	}
	return dst
}

type languageName struct {
	id       string
	everyday bool // it is also an ordinary word
}

type languageNames struct {
	text.Phrases[languageName]
	words []string
}

var languages = sync.OnceValue(func() *languageNames {
	l := &languageNames{}
	rows(languagesFile, func(id string, names []string) {
		for _, name := range names {
			name, everyday := strings.CutSuffix(name, "?")
			l.Add(text.Words(name), languageName{id, everyday})
			if !everyday {
				l.words = append(l.words, text.Words(name)...)
			}
		}
	})
	return l
})

// LanguageWords returns the words in the names of programming languages.
func LanguageWords() []string { return languages().words }

func findLanguages(_ *Finder, dst []Value, s *syntax.Sentence) []Value {
	names := languages()
	for i := 0; i < len(s.Words); i++ {
		n, name := names.Longest(s.Words[i:])
		// The "go" of "app.go" and "app dot go" is part of a file's name.
		if n == 0 || s.Joined(i) || s.Joined(i+n) && s.Token(i+n).Kind != text.Digits {
			continue
		}
		if _, spoken := SpokenSymbol(s, i-1); spoken > 0 {
			continue
		}
		v := Over(s, Language, i, i+n)
		v.Normalized, v.Confidence, v.Resolved = name.id, 0.97, true
		if name.everyday {
			v.Confidence = 0.9
			capital := i > 0 && s.Raw[v.Start] != s.Words[i][0]
			// "In go" ends a phrase, where "to go back" doesn't.
			ends := i+n >= s.End || s.BreakBefore(i+n) || s.Phrase(i+n, lang.Question|lang.AboutQuestion) > 0
			cued := ends && s.PhraseBefore(i, lang.LanguageCue) > 0
			if !capital && !cued && s.Phrase(i+n, lang.FileCue) == 0 {
				v.Strength = Weak
			}
		}
		dst = append(dst, v)
		i += n - 1
	}
	return dst
}
