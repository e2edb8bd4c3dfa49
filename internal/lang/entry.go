package lang

import "github.com/intently/intently/internal/lang/list"

// An Entry is all that a language says about one phrase.
type Entry struct {
	Roles Role
	Lists list.Set

	longer map[string]*Entry // by the next word
}

// add returns the entry of the phrase that goes on from e with some words, and makes it if need be.
func (e *Entry) add(words []string) *Entry {
	for _, word := range words {
		if e.longer == nil {
			e.longer = map[string]*Entry{}
		}
		if e.longer[word] == nil {
			e.longer[word] = &Entry{}
		}
		e = e.longer[word]
	}
	return e
}

func (e *Entry) each(words []string, found func(n int, e *Entry)) {
	for i := 0; i < len(words) && e.longer != nil; i++ {
		if e = e.longer[words[i]]; e == nil {
			return
		}
		if e.Roles != 0 || e.Lists != (list.Set{}) {
			found(i+1, e)
		}
	}
}

// eachWithRole calls found with the words of each phrase that has a role, from the one of e on.
func (e *Entry) eachWithRole(words []string, found func(words []string)) {
	if e.Roles != 0 {
		found(words)
	}
	for word, next := range e.longer {
		next.eachWithRole(append(words, word), found)
	}
}

// Entries calls found for every phrase that words start with, with its length in
// words. The same length may come twice.
func (l *Language) Entries(words []string, found func(n int, e *Entry)) {
	if len(words) == 0 {
		return
	}
	l.words().root.each(words, found)
	if other := l.foreign(words[0]); other != nil {
		other.words().root.each(words, found)
	}
}

// A List is a language's phrases under a heading such as "= list time-word".
type List struct {
	language *Language
	name     list.Name
}

// List returns a list, which may be empty.
func (l *Language) List(name list.Name) List { return List{l, name} }

// Each calls found with the length of every phrase that words start with.
func (l List) Each(words []string, found func(n int)) {
	l.language.Entries(words, func(n int, e *Entry) {
		if e.Lists.Has(l.name) {
			found(n)
		}
	})
}

// Match returns the length of the longest phrase that words start with, or 0.
func (l List) Match(words []string) (length int) {
	l.Each(words, func(n int) { length = max(length, n) })
	return length
}

// Has reports whether a word is, by itself, one of the phrases.
func (l List) Has(word string) bool { return l.Match([]string{word}) > 0 }

// Phrases returns the words of each of the language's own phrases. Don't change them.
func (l List) Phrases() [][]string { return l.language.words().lists[l.name] }
