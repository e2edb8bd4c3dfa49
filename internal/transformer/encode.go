package transformer

import (
	"math"

	"github.com/intently/intently/internal/transformer/kernel"
)

// A workspace is the memory for one group of texts, a row for each token.
type workspace struct {
	tile kernel.Tile
	rows int
	// states are the tokens' vectors, and change is what a step adds to them.
	states, change []float32
	// wide holds the queries, keys and values, and then the feed-forward's inner layer.
	wide     []float32
	attended []float32
	// queries and scores are those of one head, with a column for each query.
	queries, scores []float32
}

func (w *workspace) reserve(c *config, tokens int) {
	if tokens+kernel.SpareRows <= w.rows {
		return
	}
	w.rows = max(tokens, 2*groupTokens) + kernel.SpareRows
	rowsOf := func(width int) []float32 { return make([]float32, w.rows*width) }
	w.states, w.change, w.attended = rowsOf(c.Hidden), rowsOf(c.Hidden), rowsOf(c.Hidden)
	w.wide, w.scores = rowsOf(max(3*c.Hidden, c.Inner)), rowsOf(kernel.Lanes)
	w.queries = make([]float32, c.Hidden/c.Heads*kernel.Lanes)
}

// encode returns the vector of each text of a group.
func (m *Model) encode(w *workspace, group [][]int) [][]float32 {
	tokens, width, k := 0, m.Hidden, m.kernel
	for _, ids := range group {
		tokens += len(ids)
	}
	w.reserve(&m.config, tokens)
	states, inner := w.states[:tokens*width], w.wide[:tokens*m.Inner]

	m.lookUp(states, group)
	for i := range m.layers {
		l := &m.layers[i]
		k.Multiply(w.wide, states, l.attend, &w.tile)
		first := 0
		for _, ids := range group { // in order, since each may spoil the rows after its own
			m.attend(w, w.attended[first*width:], w.wide[first*3*width:], len(ids))
			first += len(ids)
		}
		k.Multiply(w.change, w.attended[:tokens*width], l.output, &w.tile)
		m.addNorm(states, w.change, l.attentionNorm)

		k.Multiply(w.wide, states, l.expand, &w.tile)
		k.GELU(inner)
		k.Multiply(w.change, inner, l.contract, &w.tile)
		m.addNorm(states, w.change, l.outputNorm)
	}

	vectors := make([][]float32, len(group))
	for i, ids := range group {
		vectors[i] = make([]float32, width)
		if m.pool(vectors[i], states[:len(ids)*width]); m.unitLength {
			normalize(vectors[i])
		}
		states = states[len(ids)*width:]
	}
	return vectors
}

// lookUp sets the states to the embeddings of the tokens at their places.
func (m *Model) lookUp(states []float32, group [][]int) {
	width := m.Hidden
	for _, ids := range group {
		for place, id := range ids {
			row, scale := states[place*width:][:width], m.wordScales[id]
			for i, b := range m.words[id*width:][:width] {
				row[i] = float32(int8(b)) * scale
			}
		}
		m.addNorm(states[:len(ids)*width], m.positions, m.embeddingNorm)
		states = states[len(ids)*width:]
	}
}

func (m *Model) addNorm(states, change []float32, n layerNorm) {
	for i := 0; i < len(states); i += m.Hidden {
		m.kernel.AddNorm(states[i:][:m.Hidden], change[i:][:m.Hidden], n.gain, n.bias, m.Epsilon)
	}
}

// attend is self-attention over the tokens of one text. A row of in is a token's
// query, key and value. Scores have a column for each query, so that the softmax
// needs neither a sum across a register nor a mask for padding.
func (m *Model) attend(w *workspace, dst, in []float32, tokens int) {
	const lanes = kernel.Lanes
	width, inRow, size, k := m.Hidden, 3*m.Hidden, m.Hidden/m.Heads, m.kernel
	scale := float32(math.Log2E / math.Sqrt(float64(size)))
	for head := range m.Heads {
		queries, keys, values := in[head*size:], in[width+head*size:], in[2*width+head*size:]
		for first := 0; first < tokens; first += lanes {
			count := min(lanes, tokens-first)
			for q := range count {
				for i, v := range queries[(first+q)*inRow:][:size] {
					w.queries[i*lanes+q] = v * scale
				}
			}
			k.Product(w.scores, lanes, keys, inRow, 1, w.queries, lanes, tokens, size)
			for key := 0; m.relative && key < tokens; key++ {
				add(w.scores[key*lanes:], m.distances[head][m.maxTokens+first-key:][:count])
			}
			k.Softmax(w.scores[:tokens*lanes])
			for i := 0; i < size; i += lanes {
				k.Product(dst[first*width+head*size+i:], width, w.scores, 1, lanes, values[i:], inRow, count, tokens)
			}
		}
	}
}
