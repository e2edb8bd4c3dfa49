package classify

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/learn/numeric"
)

// weights are the trained weights, laid out for reading.
type weights struct {
	columns  int // the classes and the background
	unseen   float32
	words    hashed.Table[knownWord]
	features hashed.Table[feature]
	// A sparse weight is a float32 whose lowest bits, which hardly matter, hold its class.
	sparse    []uint32
	classMask uint32
	dense     []float32
}

// A row locates one weight for each class, already multiplied by importance.
type row struct {
	start uint32
	size  int32 // in weights.sparse; denseRow for a row of weights.dense
}

const (
	denseRow = -1
	// With more than twice longestRow classes, a row keeps only its greatest
	// weights, so that the time to read it stops growing.
	longestRow = 128
	// leastWeight is the size below which a weight is dropped.
	leastWeight = 0.2
	// sparseCost is how many dense weights are added in the time of a sparse one.
	sparseCost = 3
)

type feature struct {
	importance float32
	row        row
	small      bool // the background has it: a word such as "the", not content
	taught     bool // a class other than the background has it
}

// A knownWord has all that a word of the examples contributes, its character
// n-grams summed into one row, so that it costs one look-up and not twenty.
type knownWord struct {
	stem        hashed.Key
	feature     // of the stem
	grams       row
	gramSquares float32
}

func newWeights(d *Corpus, rows []growingRow) weights {
	m := weights{columns: d.columns(), unseen: d.unseen, classMask: 1<<bits.Len(uint(d.columns())) - 1}
	m.features.Reset(len(d.features))
	var scaled []weight
	for id, f := range d.features {
		scaled = rows[id].appendScaled(scaled[:0], f.importance, leastWeight*f.importance)
		v, _ := m.features.Put(f.key)
		small := d.inBackground(&f)
		*v = feature{f.importance, m.store(scaled), small, !small || f.count > f.run}
	}
	m.words.Reset(len(d.words))
	sum := growingRow{dense: make([]float32, m.columns)}
	for _, w := range d.words {
		v, _ := m.words.Put(w.key)
		v.stem = d.features[w.stem].key
		v.feature = *m.features.Find(v.stem)
		clear(sum.dense)
		for _, id := range w.grams {
			importance := d.features[id].importance
			rows[id].addTo(sum.dense, importance)
			v.gramSquares += importance * importance
		}
		scaled = sum.appendScaled(scaled[:0], 1, leastWeight*numeric.Sqrt(v.gramSquares))
		v.grams = m.store(scaled)
	}
	m.sparse, m.dense = slices.Clone(m.sparse), slices.Clone(m.dense) // without spare capacity
	return m
}

// store keeps a row, and may reorder it.
func (m *weights) store(list []weight) row {
	if m.columns > 2*longestRow && len(list) > longestRow {
		slices.SortFunc(list, func(a, b weight) int { return cmp.Compare(b.value*b.value, a.value*a.value) })
		list = list[:longestRow]
	}
	if sparseCost*len(list) <= m.columns {
		for _, w := range list {
			m.sparse = append(m.sparse, math.Float32bits(w.value)&^m.classMask|uint32(w.class))
		}
		return row{uint32(len(m.sparse) - len(list)), int32(len(list))}
	}
	start := len(m.dense)
	m.dense = append(m.dense, make([]float32, m.columns)...)
	for _, w := range list {
		m.dense[start+int(w.class)] = w.value
	}
	return row{uint32(start), denseRow}
}

func (m *weights) feature(k hashed.Key) feature {
	if f := m.features.Find(k); f != nil {
		return *f
	}
	return feature{importance: m.unseen}
}

func (m *weights) addRow(scores []float32, r row, x float32) {
	if r.size == denseRow {
		numeric.AddScaled(scores, x, m.dense[r.start:][:m.columns])
		return
	}
	mask := m.classMask
	for _, w := range m.sparse[r.start:][:r.size] {
		scores[w&mask] += x * math.Float32frombits(w)
	}
}

// weightOf returns a row's weight for one class.
func (m *weights) weightOf(r row, class int) float32 {
	if r.size == denseRow {
		return m.dense[int(r.start)+class]
	}
	for _, w := range m.sparse[r.start:][:r.size] {
		if int(w&m.classMask) == class {
			return math.Float32frombits(w)
		}
	}
	return 0
}
