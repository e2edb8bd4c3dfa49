//go:build !purego

package numeric

//go:noescape
func addScaled(y []float32, a float32, x []float32)

//go:noescape
func dot(x, y []float32) float32

//go:noescape
func maximum(x []float32) float32

//go:noescape
func expAll(x []float32, shift float32) float32
