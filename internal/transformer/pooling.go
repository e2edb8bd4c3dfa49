package transformer

import (
	"math"
	"slices"
)

// A pooling makes a text's vector, which starts as zeros, from its tokens' rows.
type pooling func(vector, states []float32)

func firstToken(vector, states []float32) { copy(vector, states) }

func meanOfTokens(vector, states []float32) {
	for row := range slices.Chunk(states, len(vector)) {
		add(vector, row)
	}
	divide(vector, float32(len(states)/len(vector)))
}

func maxOfTokens(vector, states []float32) {
	copy(vector, states)
	for row := range slices.Chunk(states, len(vector)) {
		for i, v := range row {
			vector[i] = max(vector[i], v)
		}
	}
}

// normalize gives a vector the length 1.
func normalize(vector []float32) {
	const leastLength = 1e-12
	var squares float64
	for _, v := range vector {
		squares += float64(v) * float64(v)
	}
	divide(vector, float32(max(math.Sqrt(squares), leastLength)))
}

func add(sum, x []float32) {
	sum = sum[:len(x)]
	for i, v := range x {
		sum[i] += v
	}
}

func divide(x []float32, by float32) {
	for i := range x {
		x[i] /= by
	}
}
