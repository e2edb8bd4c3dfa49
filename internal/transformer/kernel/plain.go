package kernel

import "math"

// plain runs anywhere, and is what the tests compare the assembly with.
func plain() *Kernel {
	return &Kernel{Name: "go", AddNorm: addNorm, GELU: gelu, Softmax: softmax, Product: product,
		hadamard: hadamard, bounds: bounds, round: round, multiply: multiply, tileRows: plainRows}
}

const plainRows = 4

func multiply(dst []float32, values []byte, ranges []float32, weights []byte, terms []float32, rows, in, out int) {
	// Two rows share a 64-bit number, so that one multiplication serves both.
	var pairs [MaxWidth / group][2 * group]int64
	for i := range in {
		for half := range 2 {
			low, high := int8(values[2*half*tileStride+i]), int8(values[(2*half+1)*tileStride+i])
			pairs[i/group][half*group+i%group] = int64(low) + int64(high)<<32
		}
	}
	for first := 0; first < out; first += panel {
		var sums [panel][2]int64
		for g := range in / group {
			addGroup(&sums, &pairs[g], (*[panel * group]byte)(weights[first*in+g*panel*group:]))
		}
		for o, pair := range sums {
			t, each := terms[first/panel*panelTerms+o:], [plainRows]int32{int32(pair[0]), highHalf(pair[0]), int32(pair[1]), highHalf(pair[1])}
			for r, sum := range each[:rows] {
				dst[r*out+first+o] = float32(sum)*t[0]*ranges[2*r] + (t[panel]*ranges[2*r+1] + t[2*panel])
			}
		}
	}
}

func addGroup(sums *[panel][2]int64, p *[2 * group]int64, w *[panel * group]byte) {
	for o := range sums {
		w0, w1, w2, w3 := int64(int8(w[group*o])), int64(int8(w[group*o+1])), int64(int8(w[group*o+2])), int64(int8(w[group*o+3]))
		sums[o][0] += w0*p[0] + w1*p[1] + w2*p[2] + w3*p[3]
		sums[o][1] += w0*p[4] + w1*p[5] + w2*p[6] + w3*p[7]
	}
}

// highHalf undoes the borrow of a negative low half.
func highHalf(pair int64) int32 { return int32((pair - int64(int32(pair))) >> 32) }

func hadamard(dst, x []float32) {
	copy(dst, x)
	for distance := 1; distance < Width; distance *= 2 {
		for start := 0; start < len(x); start += 2 * distance {
			for i := start; i < start+distance; i++ {
				a, b := dst[i], dst[i+distance]
				dst[i], dst[i+distance] = a+b, a-b
			}
		}
	}
}

func bounds(x []float32) (low, high float32) {
	low, high = x[0], x[0]
	for _, v := range x {
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
	}
	return low, high
}

// Adding rounder to a small number leaves the nearest integer in the low bits.
const rounder = 3 << 22

func round(dst []byte, x []float32, middle, scale, zero float32) {
	for i, v := range x {
		dst[i] = byte(math.Float32bits((v-middle)*scale + (zero + rounder)))
	}
}

func addNorm(x, y, gain, bias []float32, epsilon float32) {
	var sum, squares float32
	for i := range x {
		x[i] += y[i]
		sum += x[i]
	}
	mean := sum / float32(len(x))
	for _, v := range x {
		squares += (v - mean) * (v - mean)
	}
	scale := 1 / float32(math.Sqrt(float64(squares/float32(len(x))+epsilon)))
	for i, v := range x {
		x[i] = (v-mean)*scale*gain[i] + bias[i]
	}
}

func polynomial(terms []float32, x float32) (sum float32) {
	for _, term := range terms {
		sum = sum*x + term
	}
	return sum
}

func gelu(x []float32) {
	for i, v := range x {
		near := min(max(v, -geluLimit), geluLimit)
		x[i] = v * (0.5 + near*polynomial(geluTerms[:], near*near))
	}
}

func softmax(x []float32) {
	const mantissaBits = 23
	for column := range Lanes {
		largest, sum := x[column], float32(0)
		for i := column; i < len(x); i += Lanes {
			largest = max(largest, x[i])
		}
		for i := column; i < len(x); i += Lanes {
			power := max(x[i]-largest, leastPower)
			whole := int32(power - 0.5)
			x[i] = math.Float32frombits(math.Float32bits(polynomial(exp2Terms[:], power-float32(whole))) + uint32(whole)<<mantissaBits)
			sum += x[i]
		}
		for i := column; i < len(x); i += Lanes {
			x[i] /= sum
		}
	}
}

func product(dst []float32, dstRow int, a []float32, aRow, aColumn int, b []float32, bRow int, rows, depth int) {
	for r := range rows {
		var sums [Lanes]float32
		for d := range depth {
			factor := a[r*aRow+d*aColumn]
			for lane, v := range (*[Lanes]float32)(b[d*bRow:]) {
				sums[lane] += factor * v
			}
		}
		copy(dst[r*dstRow:], sums[:])
	}
}
