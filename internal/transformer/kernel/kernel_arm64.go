//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Every arm64 has NEON. Its dot product came later: a Raspberry Pi 4 lacks it.
func inAssembly() []*Kernel {
	basic := neon("neon", sumOneRow, 1)
	if cpu.ARM64.HasASIMDDP {
		return []*Kernel{neon("neon-dotprod", sumThreeRows, 3), basic}
	}
	return []*Kernel{basic}
}

func neon(name string, sum func(dst []float32, values, weights []byte, in, out int), tileRows int) *Kernel {
	return &Kernel{Name: name, AddNorm: addNormNEON, GELU: geluNEON, Softmax: softmaxNEON, Product: productNEON,
		hadamard: hadamardNEON, bounds: boundsNEON, round: roundNEON, tileRows: tileRows,
		multiply: func(dst []float32, values []byte, ranges []float32, weights []byte, terms []float32, rows, in, out int) {
			sum(dst, values, weights, in, out)
			for r := range rows {
				sumsToFloats(dst[r*out:][:out], terms, ranges[2*r], ranges[2*r+1])
			}
		}}
}

// The two sums leave 32-bit integers in dst, for sumsToFloats.

//go:noescape
func sumThreeRows(dst []float32, values, weights []byte, in, out int)

//go:noescape
func sumOneRow(dst []float32, values, weights []byte, in, out int)

//go:noescape
func sumsToFloats(row, terms []float32, step, base float32)

//go:noescape
func hadamardNEON(dst, x []float32)

//go:noescape
func boundsNEON(x []float32) (low, high float32)

//go:noescape
func roundNEON(dst []byte, x []float32, middle, scale, zero float32)

//go:noescape
func addNormNEON(x, y, gain, bias []float32, epsilon float32)

//go:noescape
func geluNEON(x []float32)

//go:noescape
func softmaxNEON(x []float32)

//go:noescape
func productNEON(dst []float32, dstRow int, a []float32, aRow, aColumn int, b []float32, bRow int, rows, depth int)
