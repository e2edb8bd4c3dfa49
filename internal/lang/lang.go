// Package lang knows what is particular to a language: its small words (fillers,
// negation, questions, yes and no), its messages, its stems and its grammars.
//
// A language is one folder under data, and is read when it is first used:
//
//   - *.txt have phrases. A heading "= negator" names a Role, a heading
//     "= list time-word" names a List, and each line under it is a template.
//   - *.json have messages by name.
//   - *.table have rows in the notation of the package that asks for them.
//   - *.rules are the grammars of numbers, dates and the like.
//
// English's files explain each heading and table.
package lang

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/intently/intently/internal/text"
)

//go:embed data
var data embed.FS

// A Language is immutable, and safe for concurrent use.
type Language struct {
	code string
	// added is what packs bring: lines by heading.
	added map[string][]string

	about      func() *about
	words      func() *phrases
	vocabulary func() *vocabulary
	messages   func() map[string]string
	opposites  func() *opposites
}

// For returns the Language of a base language such as "de". One that isn't
// built in has no words, and English messages.
func For(code string) *Language {
	if l := builtin[code]; l != nil {
		return l
	}
	return open(code, nil)
}

// Codes lists the built-in languages in alphabetical order.
func Codes() []string { return slices.Sorted(maps.Keys(builtin)) }

// builtin is filled by init, as its languages refer to each other through it.
var builtin = map[string]*Language{}

func init() {
	files, _ := fs.Glob(data, "data/*/about.table") // the pattern is valid
	for _, file := range files {
		code := path.Base(path.Dir(file))
		builtin[code] = open(code, nil)
	}
}

func open(code string, added map[string][]string) *Language {
	l := &Language{code: code, added: added}
	l.about = sync.OnceValue(l.readAbout)
	l.words = sync.OnceValue(l.readWords)
	l.vocabulary = sync.OnceValue(l.readVocabulary)
	l.messages = sync.OnceValue(l.readMessages)
	l.opposites = sync.OnceValue(l.readOpposites)
	return l
}

// Code returns the base language, such as "de".
func (l *Language) Code() string { return l.code }

// Name returns the language's name in English, or "" if it isn't built in.
func (l *Language) Name() string { return l.about().name }

// Table returns the text of the folder's name.table, or "" if there is none.
func (l *Language) Table(name string) string {
	content, _ := data.ReadFile("data/" + l.code + "/" + name + ".table")
	if lines := l.added[name]; lines != nil {
		return string(content) + "\n" + strings.Join(lines, "\n")
	}
	return string(content)
}

// Synonyms returns the families of words that teach the learned model about each
// other, one a line. A language without a table of them has its paraphrases serve.
func (l *Language) Synonyms() string {
	if table := l.Table("synonyms"); table != "" {
		return table
	}
	var table strings.Builder
	for line := range strings.Lines(l.Table("paraphrases")) {
		if line[0] == '#' {
			continue
		}
		for phrase := range strings.SplitSeq(line, "|") {
			if words := text.Words(phrase); len(words) == 1 {
				table.WriteString(words[0] + " ")
			}
		}
		table.WriteString("\n")
	}
	return table.String()
}

// Tables returns one table of all built-in languages, one after the other.
func Tables(name string) string {
	var all strings.Builder
	for _, code := range Codes() {
		all.WriteString(For(code).Table(name) + "\n")
	}
	return all.String()
}

// Grammar returns the grammar files of a folder, followed by the shared ones.
// The folder "other" has what any language writes in digits.
func Grammar(folder string) (fs.FS, []string) {
	return data, append(filesOf(folder, ".rules"), filesOf(".", ".rules")...)
}

func filesOf(folder, extension string) (files []string) {
	entries, _ := data.ReadDir(path.Join("data", folder)) // none, if the language isn't built in
	for _, entry := range entries {
		if path.Ext(entry.Name()) == extension {
			files = append(files, path.Join("data", folder, entry.Name()))
		}
	}
	return files
}

// each reads the folder's files of one kind. They are our own, so a fault in
// one is found by any test of the language.
func (l *Language) each(extension string, read func(content []byte) error) {
	for _, file := range filesOf(l.code, extension) {
		content, _ := data.ReadFile(file) // it was just listed
		if err := read(content); err != nil {
			panic(fmt.Sprintf("lang: %s: %v", file, err))
		}
	}
}
