package syntax

import "github.com/intently/intently/internal/lang/list"

// HasList reports whether any phrase of the sentence is in a list.
func (s *Sentence) HasList(name list.Name) bool { return s.lists.Has(name) }

// ListAt returns the length of the longest phrase of a list at word i, or 0.
// Words in quotes, and parts of a name such as "no-op", are in no list.
func (s *Sentence) ListAt(name list.Name, i int) int {
	if i < 0 || i >= len(s.Info) || !s.Info[i].lists.Has(name) || s.Info[i].Quoted {
		return 0
	}
	n := s.ListIn(name, i, len(s.Words))
	if s.Joined(i) || s.Joined(i+n) {
		return 0
	}
	return n
}

// ListBefore is ListAt for a phrase that ends where word i starts.
func (s *Sentence) ListBefore(name list.Name, i int) int {
	const longestPhrase = 5
	for from := max(0, i-longestPhrase); s.HasList(name) && from < i; from++ {
		if s.ListIn(name, from, i) == i-from && !s.Info[from].Quoted {
			return i - from
		}
	}
	return 0
}

// ListIn returns the length of the longest phrase of a list that starts at one word
// and ends before another, or 0. It may be in quotes, or a part of a name.
func (s *Sentence) ListIn(name list.Name, from, to int) (length int) {
	if from >= min(to, len(s.Info)) || !s.Info[from].lists.Has(name) {
		return 0
	}
	for _, p := range s.phrasesAt(from) {
		if p.Lists.Has(name) && from+p.length <= to {
			length = max(length, p.length)
		}
	}
	return length
}

// Is reports whether word i is, by itself, a phrase of a list.
func (s *Sentence) Is(name list.Name, i int) bool { return s.ListIn(name, i, i+1) > 0 }
