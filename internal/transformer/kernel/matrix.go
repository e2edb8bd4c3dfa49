package kernel

const (
	// A panel is the outputs that are computed together. Its weights are stored
	// by groups of inputs: for each group, the four bytes of each output in turn.
	panel = 32
	group = 4
	// Each panel has a row of scales, a row of sums and a row of biases.
	panelTerms = 3 * panel

	maxTileRows = 12
	// tileStride is no power of two, so that rows fall in different cache sets.
	tileStride = MaxWidth + 64

	largestByte = 127
	// leastSpread stands for the spread of a vector whose values are all equal.
	leastSpread = 1e-20
)

// A Matrix is a linear layer, with 8-bit weights that are scaled by output.
//
// A transformer has a few inputs far larger than the rest, which would leave
// the rest few of a byte's steps. So inputs and weights both go through a
// Hadamard transform before they are rounded. It spreads each number over Width
// others, and multiplies the dot product by Width.
type Matrix struct {
	in, out int
	weights []byte
	terms   []float32
}

// NewMatrix returns a layer of zeros. Width divides in and out.
func NewMatrix(in, out int) *Matrix {
	return &Matrix{in: in, out: out, weights: make([]byte, in*out), terms: make([]float32, out/panel*panelTerms)}
}

// A Tile is the working memory of one goroutine: the rows that are multiplied
// together, as bytes.
type Tile struct {
	transformed [MaxWidth]float32
	values      [maxTileRows * tileStride]byte
	// For each row, the step between two bytes and the value of the byte 0.
	ranges [2 * maxTileRows]float32
}

// Quantize stores x as signed bytes, and returns the scale that restores it.
func (k *Kernel) Quantize(dst []byte, x []float32) (scale float32) {
	low, high := k.bounds(x)
	spread := max(-low, high, leastSpread)
	k.round(dst[:len(x)], x, 0, largestByte/spread, 0)
	return spread / largestByte
}

// SetWeights sets the weights of one output.
func (k *Kernel) SetWeights(m *Matrix, output int, weights []float32, t *Tile) {
	row := t.transformed[:m.in]
	k.hadamard(row, weights[:m.in])
	scale, sum := k.Quantize(t.values[:], row)/Width, 0
	first, lane := output/panel, output%panel
	packed := m.weights[first*panel*m.in+lane*group:]
	for i := 0; i < m.in; i += group {
		four := [group]byte(t.values[i:])
		*(*[group]byte)(packed[i*panel:]) = four
		sum += int(int8(four[0])) + int(int8(four[1])) + int(int8(four[2])) + int(int8(four[3]))
	}
	terms := m.terms[first*panelTerms+lane:]
	terms[0], terms[panel] = scale, scale*float32(sum)
}

// SetBias sets the bias of one output.
func (m *Matrix) SetBias(output int, bias float32) {
	m.terms[output/panel*panelTerms+2*panel+output%panel] = bias
}

// Multiply applies m to each row of x. A row is rounded to bytes over its own
// range, so that its result doesn't depend on the other rows.
func (k *Kernel) Multiply(dst, x []float32, m *Matrix, t *Tile) {
	for rows := len(x) / m.in; rows > 0; {
		// Tiles of even height: 13 rows are 7 and 6, since a lone row would wait for memory.
		tiles := (rows + k.tileRows - 1) / k.tileRows
		height := (rows + tiles - 1) / tiles
		for r := range height {
			row := t.transformed[:m.in]
			k.hadamard(row, x[r*m.in:][:m.in])
			low, high := k.bounds(row)
			middle := (low + high) / 2
			step := max(high-middle, middle-low, leastSpread) / largestByte
			k.round(t.values[r*tileStride:][:m.in], row, middle, 1/step, k.zero)
			t.ranges[2*r], t.ranges[2*r+1] = step, middle-k.zero*step
		}
		k.multiply(dst[:(height+SpareRows)*m.out], t.values[:], t.ranges[:], m.weights, m.terms, height, m.in, m.out)
		dst, x, rows = dst[height*m.out:], x[height*m.in:], rows-height
	}
}
