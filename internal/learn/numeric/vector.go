package numeric

import "math"

// Each of these loops has a twin in assembly, for amd64.

// AddScaled adds a*x to y, as far as both reach.
func AddScaled(y []float32, a float32, x []float32) { addScaled(y, a, x) }

// Dot returns the inner product of x and y, as far as both reach.
func Dot(x, y []float32) float32 { return dot(x, y) }

// Max returns the greatest element, or -math.MaxFloat32 if there is none.
func Max(x []float32) float32 { return maximum(x) }

// ExpAll replaces each element z by Exp(z+shift), and returns their sum.
func ExpAll(x []float32, shift float32) float32 { return expAll(x, shift) }

func addScaledInGo(y []float32, a float32, x []float32) {
	n := min(len(x), len(y))
	x, y = x[:n], y[:n]
	for i, v := range x {
		y[i] += float32(a * v) // the conversion forbids a fused multiply-add
	}
}

func dotInGo(x, y []float32) float32 {
	var a, b, c, d float32 // four sums, which don't wait for each other
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		a, b, c, d = a+x[0]*y[0], b+x[1]*y[1], c+x[2]*y[2], d+x[3]*y[3]
	}
	for i := range min(len(x), len(y)) {
		a += x[i] * y[i]
	}
	return a + b + c + d
}

func maximumInGo(x []float32) float32 {
	var top float32 = -math.MaxFloat32
	for _, z := range x {
		if z > top {
			top = z
		}
	}
	return top
}

func expAllInGo(x []float32, shift float32) (sum float32) {
	for i, z := range x {
		x[i] = Exp(z + shift)
		sum += x[i]
	}
	return sum
}
