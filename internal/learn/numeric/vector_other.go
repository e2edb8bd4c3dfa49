//go:build !amd64 || purego

package numeric

func addScaled(y []float32, a float32, x []float32) { addScaledInGo(y, a, x) }

func dot(x, y []float32) float32 { return dotInGo(x, y) }

func maximum(x []float32) float32 { return maximumInGo(x) }

func expAll(x []float32, shift float32) float32 { return expAllInGo(x, shift) }
