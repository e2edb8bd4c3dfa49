package text

import (
	"iter"
	"strings"
)

// Phrases finds runs of words, and what they stand for, in a sentence. The
// zero value is empty and ready to use.
type Phrases[T any] struct {
	// entries has every phrase and every start of one, joined by spaces, so
	// that a search ends at the first word that leads nowhere.
	entries map[string]entry[T]
}

type entry[T any] struct {
	value         T
	whole, longer bool
}

// Update replaces the value of a phrase, which is at first the zero value.
func (p *Phrases[T]) Update(words []string, update func(T) T) {
	if p.entries == nil {
		p.entries = map[string]entry[T]{}
	}
	key := ""
	for i, word := range words {
		if i > 0 {
			word = " " + word
		}
		key += word
		e := p.entries[key]
		if i < len(words)-1 {
			e.longer = true
		} else {
			e.value, e.whole = update(e.value), true
		}
		p.entries[key] = e
	}
}

// Add sets the value of a phrase.
func (p *Phrases[T]) Add(words []string, value T) {
	p.Update(words, func(T) T { return value })
}

// Each calls found for every phrase that words start with, shortest first,
// with its length in words.
func (p *Phrases[T]) Each(words []string, found func(n int, value T)) {
	if len(words) == 0 {
		return
	}
	e := p.entries[words[0]]
	var buf [64]byte
	key := buf[:0]
	for n := 1; ; n++ {
		if e.whole {
			found(n, e.value)
		}
		if !e.longer || n == len(words) {
			return
		}
		key = append(append(key, words[n-1]...), ' ')
		e = p.entries[string(append(key, words[n]...))]
	}
}

// Longest returns the longest phrase that words start with; n is 0 for none.
func (p *Phrases[T]) Longest(words []string) (n int, value T) {
	p.Each(words, func(length int, v T) { n, value = length, v })
	return n, value
}

// All yields the words and the value of every phrase, in no order.
func (p *Phrases[T]) All() iter.Seq2[[]string, T] {
	return func(yield func([]string, T) bool) {
		for key, e := range p.entries {
			if e.whole && !yield(strings.Split(key, " "), e.value) {
				return
			}
		}
	}
}
