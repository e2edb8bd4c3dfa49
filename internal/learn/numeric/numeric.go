// Package numeric has the arithmetic that training spends its time in. Its
// results are the same on every run.
package numeric

import "math"

// Random is SplitMix64: small enough to inline, and the same in every Go release.
type Random uint64

func (r *Random) next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a number from 0 to n-1.
func (r *Random) Below(n int) int { return int(r.next() >> 32 * uint64(n) >> 32) }

// Chance returns true with the chance p.
func (r *Random) Chance(p float32) bool { return float32(r.next()>>40) < p*(1<<24) }

// Unless returns 0 with the chance p, and otherwise 1.
func (r *Random) Unless(p float32) int { return int((uint64(p*(1<<24)) - r.next()>>40 - 1) >> 63) }

// Shuffle puts the elements in a random order.
func Shuffle[T any](r *Random, order []T) {
	for i := len(order) - 1; i > 0; i-- {
		j := r.Below(i + 1)
		order[i], order[j] = order[j], order[i]
	}
}

// Exp is within 0.02% of e^x for x from -30 to 30, and flat beyond. It is
// several times faster than math.Exp.
func Exp(x float32) float32 {
	if x < -30 {
		x = -30
	} else if x > 30 {
		x = 30
	}
	x = x*math.Log2E + 127
	whole := int32(x)
	f := x - float32(whole)
	return math.Float32frombits(uint32(whole)<<23) * (1 + f*(0.695502+f*(0.226270+f*0.078024)))
}

// Log is math.Log for float32.
func Log(x float32) float32 { return float32(math.Log(float64(x))) }

// Sqrt is math.Sqrt for float32.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Zeroed returns n zeros, in the memory of s if they fit.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	s = s[:n]
	clear(s)
	return s
}
