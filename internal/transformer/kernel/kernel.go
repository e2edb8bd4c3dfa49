// Package kernel is the arithmetic of a transformer's layers, in the best
// instructions that the processor has: AVX-512 with VNNI, AVX2, NEON, or plain
// Go, which is also what the build tag purego chooses.
//
// Every routine treats each token alone and adds in a fixed order, so a result
// doesn't depend on what else is in the buffers. The routines trust their
// callers with the lengths of slices.
package kernel

//go:generate go -C _asm run . -out ../kernel_amd64.s -stubs ../stubs_amd64.go -pkg kernel

const (
	// Width divides the length of every vector that a routine is given.
	Width = 32
	// MaxWidth is the longest vector that a Matrix takes.
	MaxWidth = 4096
	// Lanes is the number of columns in the blocks of Product and Softmax.
	Lanes = 16
	// SpareRows is how many rows past the last one Multiply and Product may
	// write to, and Product may read.
	SpareRows = 3
)

// A Kernel is the routines for one kind of processor.
type Kernel struct {
	Name string

	// AddNorm sets x to the layer normalization of x+y.
	AddNorm func(x, y, gain, bias []float32, epsilon float32)
	// GELU replaces each x by x·Φ(x), to within 0.0003.
	GELU func(x []float32)
	// Softmax normalizes each column of rows that are Lanes long. Its base is 2.
	Softmax func(x []float32)
	// Product multiplies a, of rows × depth, by b, of depth × Lanes. The numbers
	// after a slice are the distances between its rows and its columns.
	Product func(dst []float32, dstRow int, a []float32, aRow, aColumn int, b []float32, bRow int, rows, depth int)

	// hadamard is the Walsh-Hadamard transform of each Width numbers of x.
	hadamard func(dst, x []float32)
	bounds   func(x []float32) (low, high float32)
	// round stores the low byte of the integer nearest to (x-middle)·scale+zero.
	round func(dst []byte, x []float32, middle, scale, zero float32)
	// multiply fills up to tileRows rows of dst, from the first row of values on.
	multiply func(dst []float32, values []byte, ranges []float32, weights []byte, terms []float32, rows, in, out int)
	tileRows int
	// zero is the byte in the middle of an input's range: VNNI's are unsigned.
	zero float32
}

// Available returns the kernels that this processor runs, the fastest first.
// The last is plain Go.
func Available() []*Kernel { return append(inAssembly(), plain()) }

// Polynomials for every kernel, the highest power first.
var (
	// Φ(x) is 0.5 + x·P(x²), for x within ±geluLimit. It is 0 and 1 at the ends.
	geluTerms = [...]float32{2.36806437e-08, -1.65262755e-06, 4.92372447e-05, -0.000829200065, 0.00886552942, -0.064846623, 0.398172142}
	// 2 to the power of x, for x within ±0.5.
	exp2Terms = [...]float32{0.00956060979, 0.0559178654, 0.240249864, 0.693121868, 0.999999187}
)

const (
	geluLimit = 4
	// leastPower keeps Softmax clear of subnormal numbers, which are slow.
	leastPower = -60
)
