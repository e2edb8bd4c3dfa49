package classify

import (
	"cmp"
	"slices"

	"github.com/intently/intently/internal/learn/numeric"
)

const (
	// commonStem is the most examples that Explain visits for one stem. A stem that
	// more of a class's examples have hardly tells which is nearest.
	commonStem = 128
	// mostTelling is how many words Explain names.
	mostTelling = 3
)

// Explain returns the words that counted most for the class, and the text of its
// nearest example, if any shares a word. The words hold until it is next called with r.
func (m *Model) Explain(class int, r *Input) (words []string, nearest string) {
	return m.tellingWords(class, r), m.profiles[class].nearest(r).text
}

// A neighbour is the example of a profile that is most like a sentence.
type neighbour struct {
	of         *profile
	text       string
	similarity float32
}

// nearest keeps its answer in r, since the confidence and the explanation both ask.
func (p *profile) nearest(r *Input) neighbour {
	if r.nearest.of != p {
		r.nearest = neighbour{of: p}
		for e, similarity := range p.similarities(r, commonStem) {
			if similarity > r.nearest.similarity {
				r.nearest.text, r.nearest.similarity = p.texts[e], similarity
			}
		}
	}
	return r.nearest
}

func (m *Model) tellingWords(class int, r *Input) []string {
	type telling struct {
		word  int32
		value float32
	}
	var top [mostTelling]telling
	for _, f := range r.found[:r.distinct] {
		t := telling{f.word, m.weightOf(f.row, class)}
		if f.row.size == 0 { // an unseen word can count through its synonyms
			for _, family := range r.families(f) {
				t.value += m.weightOf(m.feature(family).row, class)
			}
		}
		for i := range top {
			if t.value > top[i].value {
				top[i], t = t, top[i]
			}
		}
	}
	r.telling = r.telling[:0]
	for _, t := range top {
		if t.value > 0 {
			r.telling = append(r.telling, r.words[t.word])
		}
	}
	return r.telling
}

// similarities compares the stems of each text with those of the sentence. A
// stem counts for at most limit texts.
func (p *profile) similarities(r *Input, limit int) []float32 {
	r.overlaps = numeric.Zeroed(r.overlaps, len(p.texts))
	for _, f := range r.found[:r.distinct] {
		if u := p.usage.Find(f.key); u != nil {
			texts, square := p.postings[u.start:u.end], f.importance*f.importance
			for _, e := range texts[:min(len(texts), limit)] {
				r.overlaps[e] += square * p.inverse[e]
			}
		}
	}
	return r.overlaps
}

// Nearest returns the texts of up to n examples of the class, the most similar first.
func (m *Model) Nearest(class int, r *Input, n int) []string {
	p := &m.profiles[class]
	similarity := p.similarities(r, len(p.texts))
	order := make([]int, len(similarity))
	for e := range order {
		order[e] = e
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(similarity[b], similarity[a]) })
	var texts []string
	for _, e := range order {
		if len(texts) >= n {
			break
		}
		if !slices.Contains(texts, p.texts[e]) {
			texts = append(texts, p.texts[e])
		}
	}
	return texts
}
