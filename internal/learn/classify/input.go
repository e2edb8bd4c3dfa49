package classify

import (
	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

// An Input is a sentence as a Model's features. The zero value is ready for Read.
type Input struct {
	model      *Model
	vocabulary *features.Vocabulary
	whole      hashed.Key // of all its words
	words      []string
	found      []found // the stems, then the links
	distinct   int     // stems
	rows       []blockRow
	squares    [features.Blocks]float32
	scale      [features.Blocks]float32
	nearest    neighbour

	// Buffers.
	seen         hashed.Table[struct{}]
	stems, grams []hashed.Key
	links        []features.Link
	overlaps     []float32
	telling      []string
}

// found is a stem or a link of the sentence, listed once.
type found struct {
	key hashed.Key
	feature
	word  int32 // where a stem first stands
	block uint8
}

type blockRow struct {
	row
	block uint8
}

// Reset makes r hold no sentence.
func (r *Input) Reset() { r.model = nil }

// Read fills r with a sentence, unless that is what it holds already.
func (m *Model) Read(s features.Sentence, r *Input) {
	r.words = s.Classified()
	vocabulary, whole := m.vocabularies.For(s.Language), wholeKey(r.words)
	if r.model == m && r.vocabulary == vocabulary && r.whole == whole {
		return
	}
	r.model, r.vocabulary, r.whole, r.squares = m, vocabulary, whole, [features.Blocks]float32{}
	r.stems, r.found, r.rows, r.nearest = r.stems[:0], r.found[:0], r.rows[:0], neighbour{}
	const featuresPerWord = 4
	r.seen.Reset(featuresPerWord * len(r.words))
	for i, word := range r.words {
		known := m.words.Find(hashed.Of(word))
		if known == nil {
			m.readNewWord(word, i, r)
			continue
		}
		r.stems = append(r.stems, known.stem)
		if _, added := r.seen.Put(known.stem); added {
			r.add(found{known.stem, known.feature, int32(i), features.StemBlock})
			r.squares[features.GramBlock] += known.gramSquares
			r.rows = append(r.rows, blockRow{known.grams, features.GramBlock})
		}
	}
	r.distinct = len(r.found)
	r.links = vocabulary.AppendLinks(r.links[:0], r.words, r.stems)
	for _, l := range r.links {
		if _, added := r.seen.Put(l.Key); added {
			r.add(found{key: l.Key, feature: m.feature(l.Key), block: l.Block})
		}
	}
	r.scale = scales(r.squares, m.unseen)
}

func (m *Model) readNewWord(word string, i int, r *Input) {
	stem := r.vocabulary.Stem(word)
	r.stems = append(r.stems, stem)
	if _, added := r.seen.Put(stem); !added {
		return
	}
	r.add(found{stem, m.feature(stem), int32(i), features.StemBlock})
	r.grams = features.AppendGrams(r.grams[:0], word)
	for _, k := range r.grams {
		f := m.feature(k)
		r.squares[features.GramBlock] += f.importance * f.importance
		r.rows = append(r.rows, blockRow{f.row, features.GramBlock})
	}
}

func (r *Input) add(f found) {
	r.found = append(r.found, f)
	r.squares[f.block] += f.importance * f.importance
	r.rows = append(r.rows, blockRow{f.row, f.block})
}

// families returns the families of synonyms of one of the sentence's stems.
func (r *Input) families(stem found) []hashed.Key {
	return r.vocabulary.Families(r.words[stem.word], stem.key)
}

// floors has, for each block, how many unseen features a sentence is taken to
// weigh at least.
var floors = [features.Blocks]float32{features.StemBlock: 1, features.PairBlock: 2, features.GramBlock: 8}

// scales turns each block's sum of squared importances into the factor that gives
// a sentence a length of at most 1. Features that no example has count in the
// sum, so unfamiliar text gets low scores, and the floors keep a lone "the" from
// being scaled up.
func scales(squares [features.Blocks]float32, unseen float32) (scale [features.Blocks]float32) {
	for b, floor := range floors {
		scale[b] = 1 / numeric.Sqrt(features.Blocks*max(squares[b], floor*unseen*unseen))
	}
	return scale
}
