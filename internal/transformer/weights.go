package transformer

import (
	"fmt"
	"io/fs"
	"math"

	"github.com/intently/intently/internal/transformer/kernel"
)

const weightsFile = "model.safetensors"

type weights struct {
	// A token's embedding is its row of words times its scale.
	words      []byte
	wordScales []float32
	// positions has a row for each place in a text, with the segment's added.
	positions     []float32
	embeddingNorm layerNorm
	layers        []layer
	// distances has a row for each head, if attention is relative: the bias for
	// a query that is so many places after the key, counted from the row's middle.
	distances [][]float32
}

type layer struct {
	// attend gives a token's query, key and value, side by side.
	attend, output, expand, contract *kernel.Matrix
	attentionNorm, outputNorm        layerNorm
}

type layerNorm struct{ gain, bias []float32 }

// A loader says where each tensor of a file goes. It allocates only while the
// file has had all that was wanted, so a small file can't claim much memory.
type loader struct {
	*safetensors
	*Model
	tile kernel.Tile
}

func (m *Model) readWeights(files fs.FS) error {
	file, size, err := open(files, weightsFile, maxWeightsBytes)
	if err != nil {
		return err
	}
	defer file.Close()
	l := &loader{Model: m}
	if l.safetensors, err = readHeader(file, size, m.Type+"."); err != nil {
		return err
	}
	l.wantEmbeddings()
	for i := 0; i < m.Layers && l.err == nil; i++ {
		prefix := fmt.Sprintf("encoder.layer.%d.", i)
		m.layers = append(m.layers, layer{
			attend:        l.wantMatrix(m.Hidden, m.Hidden, prefix+m.query, prefix+m.key, prefix+m.value),
			output:        l.wantMatrix(m.Hidden, m.Hidden, prefix+m.output),
			attentionNorm: l.wantNorm(prefix + m.attentionNorm),
			expand:        l.wantMatrix(m.Hidden, m.Inner, prefix+"intermediate.dense"),
			contract:      l.wantMatrix(m.Inner, m.Hidden, prefix+"output.dense"),
			outputNorm:    l.wantNorm(prefix + "output.LayerNorm"),
		})
	}
	return l.read()
}

func (l *loader) wantEmbeddings() {
	width := l.Hidden
	l.want("embeddings.word_embeddings.weight", []int{l.Vocabulary, width}, func(id int, row []float32) {
		l.wordScales[id] = l.kernel.Quantize(l.words[id*width:], row)
	})
	l.want("embeddings.position_embeddings.weight", []int{l.Positions, width}, func(index int, row []float32) {
		if place := index - l.firstPosition; place >= 0 && place < l.maxTokens {
			add(l.positions[place*width:], row)
		}
	})
	l.embeddingNorm = l.wantNorm("embeddings.LayerNorm")
	if l.err != nil {
		return
	}
	l.words, l.wordScales = make([]byte, l.Vocabulary*width), make([]float32, l.Vocabulary)
	l.positions = make([]float32, l.maxTokens*width)
	if l.relative {
		l.wantDistances()
		return
	}
	l.want("embeddings.token_type_embeddings.weight", []int{l.Segments, width}, func(segment int, row []float32) {
		for place := 0; segment == 0 && place < l.maxTokens; place++ {
			add(l.positions[place*width:], row)
		}
	})
}

func (l *loader) wantDistances() {
	for range l.Heads {
		l.distances = append(l.distances, make([]float32, 2*l.maxTokens))
	}
	l.want("encoder.relative_attention_bias.weight", []int{l.Buckets, l.Heads}, func(bucket int, heads []float32) {
		for i := range 2 * l.maxTokens {
			if bucketOf(i-l.maxTokens) != bucket {
				continue
			}
			for head, bias := range heads {
				l.distances[head][i] = bias * math.Log2E
			}
		}
	})
}

const distanceBuckets = 32

// bucketOf is MPNet's class for a query that is so many places after its key:
// half of the classes are for each direction, and far ones double every second class.
func bucketOf(distance int) int {
	const oneWay, exact = distanceBuckets / 2, distanceBuckets / 4
	if distance < 0 {
		return oneWay + bucketOf(-distance)
	}
	if distance < exact {
		return distance
	}
	return min(exact+math.Ilogb(float64(distance*distance)/(exact*exact)), oneWay-1)
}

// wantMatrix joins linear layers of the same input into one.
func (l *loader) wantMatrix(in, out int, names ...string) (m *kernel.Matrix) {
	for i, name := range names {
		l.want(name+".weight", []int{out, in}, func(output int, row []float32) {
			l.kernel.SetWeights(m, i*out+output, row, &l.tile)
		})
		l.want(name+".bias", []int{out}, func(_ int, row []float32) {
			for output, bias := range row {
				m.SetBias(i*out+output, bias)
			}
		})
	}
	if l.err == nil {
		m = kernel.NewMatrix(in, len(names)*out)
	}
	return m
}

func (l *loader) wantNorm(name string) layerNorm {
	n := layerNorm{make([]float32, l.Hidden), make([]float32, l.Hidden)}
	l.want(name+".weight", []int{l.Hidden}, func(_ int, row []float32) { copy(n.gain, row) })
	l.want(name+".bias", []int{l.Hidden}, func(_ int, row []float32) { copy(n.bias, row) })
	return n
}
