package values

import (
	"iter"

	"github.com/intently/intently/internal/extract"
)

// Quantities yields the values of some built-in kinds, whether or not a slot takes
// them. Each kind is searched for once in a sentence. Don't change them.
func (s *Sentence) Quantities(kinds extract.Kinds) iter.Seq[*extract.Value] {
	return func(yield func(*extract.Value) bool) {
		s.search(kinds)
		for i := range s.builtin {
			if v := &s.builtin[i]; kinds.Has(v.Kind) && !yield(v) {
				return
			}
		}
	}
}

// FoundOr yields all of Found, and then the Quantities of some kinds that no slot takes.
func (s *Sentence) FoundOr(kinds extract.Kinds) iter.Seq[*extract.Value] {
	return func(yield func(*extract.Value) bool) {
		for i := range s.Found {
			if !yield(&s.Found[i]) {
				return
			}
		}
		s.Quantities(kinds &^ s.Reader.Schema.Kinds)(yield)
	}
}

func (s *Sentence) search(kinds extract.Kinds) {
	if kinds &^= s.searched; kinds != 0 {
		s.builtin, s.searched = s.Reader.Finder.Find(s.builtin, &s.Sentence, kinds), s.searched|kinds
	}
}
