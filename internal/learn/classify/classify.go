// Package classify scores intents by a sentence's words, with a linear softmax
// model, and says how well the sentence fits an intent's examples.
package classify

import (
	"slices"

	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

// A Model is immutable, and safe for concurrent use.
type Model struct {
	weights
	vocabularies features.Vocabularies
	profiles     []profile
	// verbatim has, under the wholeKey of each example, the classes that have it.
	verbatim hashed.Table[[]int32]
}

// Train learns the classes of a corpus. It calls step after sample i of an epoch
// of n, Corpus.Steps times in all, and returns nil as soon as that returns false.
func Train(d *Corpus, step func(i, n int) bool) *Model {
	rows := fit(d, step)
	if rows == nil {
		return nil
	}
	return &Model{newWeights(d, rows), d.vocabularies, newProfiles(d), newVerbatim(d.classes)}
}

// Taught reports whether a class has examples or a description.
func (m *Model) Taught(class int) bool { return m.profiles[class].size > 0 }

// LogSize returns the log of the number of sentences that a class has learned from.
func (m *Model) LogSize(class int) float32 { return m.profiles[class].logSize }

// Knows reports whether the word, or its stem, is in some example, description or name.
func (m *Model) Knows(word string) bool {
	return slices.ContainsFunc(m.vocabularies, func(v *features.Vocabulary) bool { return m.feature(v.Stem(word)).taught })
}

// Verbatim returns the classes that have this very sentence as an example.
func (m *Model) Verbatim(r *Input) []int32 {
	if classes := m.verbatim.Find(r.whole); classes != nil {
		return *classes
	}
	return nil
}

// Scores returns a score for each class, in the memory of buf if it fits. A
// sentence that has nothing of a class gives it about 0.
func (m *Model) Scores(r *Input, buf []float32) []float32 {
	scores := numeric.Zeroed(buf, m.columns)
	for _, br := range r.rows {
		if br.size != 0 {
			m.addRow(scores, br.row, r.scale[br.block])
		}
	}
	return scores[:len(m.profiles)] // less the background
}

func newVerbatim(classes []features.Class) (exact hashed.Table[[]int32]) {
	for c, class := range classes {
		for _, e := range class.Examples {
			list, _ := exact.Put(wholeKey(e.Classified()))
			if n := len(*list); n == 0 || (*list)[n-1] != int32(c) {
				*list = append(*list, int32(c))
			}
		}
	}
	return exact
}

func wholeKey(words []string) hashed.Key {
	k := features.Edge
	for _, w := range words {
		k = k.With(hashed.Of(w))
	}
	return k
}
