package usage

import (
	"hash/maphash"
	"strings"

	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/syntax"
)

// An example that is said word for word means what its author says that it does,
// whatever a rule or a split would make of it.

// verbatim has the marks of each written example, by the hash of its words.
type verbatim struct {
	seed  maphash.Seed
	marks map[uint64][]learn.Span
}

func (v *verbatim) hash(words []string) uint64 {
	return maphash.String(v.seed, strings.Join(words, " "))
}

// Example returns the marks of the intent's example that has the words of a sentence, if one has.
func (in *Intent) Example(s *syntax.Sentence) (marks []learn.Span, ok bool) {
	marks, ok = in.verbatim.marks[in.verbatim.hash(s.Words)]
	return marks, ok
}
