package lang

import (
	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/lang/list"
)

// An Entry is all that a language says about one phrase.
type Entry struct {
	Roles Role
	Lists list.Set

	longer bool // some phrase goes on from it
}

// entries has the Entry of each phrase, and of each start of one, under the keys of its words.
type entries struct{ hashed.Table[Entry] }

// add returns the entry of a phrase, which holds until the next call.
func (t *entries) add(words []string) (e *Entry) {
	var key hashed.Key
	for i, word := range words {
		key = key.With(hashed.Of(word))
		e, _ = t.Put(key)
		e.longer = e.longer || i < len(words)-1
	}
	return e
}

func (t *entries) each(words []string, found func(n int, e *Entry)) {
	var key hashed.Key
	for i, word := range words {
		key = key.With(hashed.Of(word))
		e := t.Find(key)
		if e != nil && (e.Roles != 0 || e.Lists != list.Set{}) {
			found(i+1, e)
		}
		if e == nil || !e.longer {
			return
		}
	}
}

// Entries calls found for every phrase that words start with, with its length in
// words. The same length may come twice.
func (l *Language) Entries(words []string, found func(n int, e *Entry)) {
	if len(words) == 0 {
		return
	}
	l.words().entries.each(words, found)
	if other := l.foreign(words[0]); other != nil {
		other.words().entries.each(words, found)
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
