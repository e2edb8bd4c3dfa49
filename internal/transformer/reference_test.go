//go:build !race

// The race detector would take minutes to load these models, so CI runs this file without it.

package transformer_test

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/testkit"
	"github.com/intently/intently/internal/transformer"
	"github.com/intently/intently/internal/transformer/kernel"
)

// An answer is what sentence-transformers gave, as testdata/compare.py recorded it.
type answer struct {
	Model, Text string
	Tokens      []int
	Length      float64
	Direction   []byte
}

func answers(t *testing.T, model string) (list []answer) {
	file, err := os.Open("testdata/reference.jsonl")
	require.NoError(t, err)
	defer file.Close()
	for in := json.NewDecoder(file); in.More(); {
		var a answer
		require.NoError(t, in.Decode(&a))
		if a.Model == model {
			list = append(list, a)
		}
	}
	require.Greater(t, len(list), 30)
	return list
}

func TestModelsAnswerAsSentenceTransformersDoes(t *testing.T) {
	for _, name := range []string{"all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2", "all-mpnet-base-v2"} {
		t.Run(name, func(t *testing.T) {
			files := testkit.ModelFiles(t, "sentence-transformers/"+name)
			for _, k := range kernel.Available() {
				t.Run(k.Name, func(t *testing.T) {
					model, err := transformer.Load(files, k)
					require.NoError(t, err)
					want := answers(t, name)
					for _, a := range want {
						assert.Equal(t, a.Tokens, model.Tokens(a.Text), "%q", a.Text)
					}
					// Plain Go is slow, and so is an emulator, for which there is -short.
					if k.Name == "go" || testing.Short() {
						want = slices.DeleteFunc(want, func(a answer) bool { return len(a.Tokens) > 18 })[:6]
					}
					checkVectors(t, model, want)
				})
			}
		})
	}
}

func checkVectors(t *testing.T, model *transformer.Model, want []answer) {
	var texts []string
	for _, a := range want {
		texts = append(texts, a.Text)
	}
	vectors, err := model.Embed(t.Context(), texts)
	require.NoError(t, err)
	var mean float64
	for i, a := range want {
		var product, ours, theirs float64
		require.Len(t, vectors[i], len(a.Direction))
		for j, b := range a.Direction {
			x, y := float64(vectors[i][j]), float64(int8(b))
			product, ours, theirs = product+x*y, ours+x*x, theirs+y*y
		}
		cosine := product / math.Sqrt(ours*theirs)
		assert.Greater(t, cosine, 0.99, "%q", a.Text)
		assert.InEpsilon(t, a.Length, math.Sqrt(ours), 0.03, "%q", a.Text)
		mean += cosine / float64(len(want))
	}
	assert.Greater(t, mean, 0.999)

	alone, err := model.Embed(t.Context(), texts[2:3])
	require.NoError(t, err)
	assert.Equal(t, vectors[2], alone[0], "a vector doesn't depend on its batch")
}
