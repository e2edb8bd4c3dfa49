// Package dense scores intents by a sentence's embedding, with a linear softmax
// model and the nearest examples.
package dense

import "github.com/intently/intently/internal/learn/numeric"

// A Vector is an embedding of length 1, unless it is all zeros.
type Vector []float32

// A Model is immutable, and safe for concurrent use.
type Model struct {
	// origin is what all sentences have in common. Some embedders give unrelated
	// texts a cosine of 0.8, and without it they give them about 0, as others do.
	origin   Vector
	examples [][]Vector // by class, less the origin
	means    []Vector
	weights  [][]float32
}

// shortest is the distance from the origin below which a vector has no direction.
const shortest = 1e-3

// Center appends a sentence's vector as Scores and Nearness take it. It appends
// nothing if the vector says nothing.
func (m *Model) Center(dst, v Vector) Vector {
	centered := append(dst, v...)[len(dst):]
	numeric.AddScaled(centered, -1, m.origin)
	if !normalize(centered) {
		return dst
	}
	return append(dst, centered...)
}

func normalize(v Vector) bool {
	length := numeric.Sqrt(numeric.Dot(v, v))
	if length < shortest {
		return false
	}
	for i := range v {
		v[i] /= length
	}
	return true
}

// Scores returns a score for each class, in the memory of buf if it fits. Before
// any training, it is the cosine with the mean of the class's examples.
func (m *Model) Scores(centered Vector, buf []float32) []float32 {
	buf = buf[:0]
	for _, w := range m.weights {
		buf = append(buf, numeric.Dot(w, centered))
	}
	return buf
}

// Likeness returns the cosine with the mean of a class's examples. One odd example
// may be near to anything, and the mean isn't.
func (m *Model) Likeness(class int, centered Vector) float32 {
	return numeric.Dot(m.means[class], centered)
}

// Nearness returns the mean cosine with the two nearest examples of a class. It
// says whether the class fits, where Scores says only which fits best.
func (m *Model) Nearness(class int, centered Vector) float32 {
	examples := m.examples[class]
	if len(examples) == 0 {
		return 0
	}
	first, second := float32(-1), float32(-1)
	for _, e := range examples {
		if cosine := numeric.Dot(e, centered); cosine > second {
			first, second = max(first, cosine), min(first, cosine)
		}
	}
	if len(examples) == 1 {
		return first
	}
	return (first + second) / 2
}

func mean(vectors []Vector) Vector {
	if len(vectors) == 0 {
		return nil
	}
	sum := make(Vector, len(vectors[0]))
	for _, v := range vectors {
		numeric.AddScaled(sum, 1/float32(len(vectors)), v)
	}
	return sum
}
