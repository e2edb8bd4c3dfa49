// Package transformer runs sentence models of the BERT and MPNet families, from
// the files that sentence-transformers saves. A text's way is
//
//	tokenizer → embeddings → layers of attention and feed-forward → pooling
//
// Weights are rounded to 8 bits on loading. Package kernel does the arithmetic.
package transformer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/intently/intently/internal/transformer/kernel"
	"github.com/intently/intently/internal/transformer/tokenizer"
)

// A Model is safe for concurrent use.
type Model struct {
	config
	weights
	tokenizer  *tokenizer.Tokenizer
	kernel     *kernel.Kernel
	workspaces sync.Pool
}

// Load reads a model for a kernel. It opens the weights last, so that a model
// that can't be run is refused before they are fetched.
func Load(files fs.FS, k *kernel.Kernel) (*Model, error) {
	c, err := readConfig(files)
	if err != nil {
		return nil, err
	}
	m := &Model{config: c, kernel: k}
	m.workspaces.New = func() any { return new(workspace) }
	if err := m.readTokenizer(files); err != nil {
		return nil, err
	}
	if err := m.readWeights(files); err != nil {
		return nil, inFile(weightsFile, err)
	}
	return m, nil
}

func (m *Model) readTokenizer(files fs.FS) (err error) {
	const name = "tokenizer.json"
	var file tokenizer.File
	if err := readJSON(files, name, &file); err != nil {
		return err
	}
	if m.tokenizer, err = tokenizer.New(&file, m.Vocabulary); err != nil {
		return inFile(name, err)
	}
	if m.tokenizer.Markers() >= m.maxTokens {
		return fmt.Errorf("the model takes %d tokens, which leaves none for the text", m.maxTokens)
	}
	return nil
}

// Tokens returns the ids of the tokens that the model reads of text.
func (m *Model) Tokens(text string) []int {
	if text = strings.TrimSpace(text); m.lowercase {
		text = strings.ToLower(text)
	}
	return m.tokenizer.Encode(text, m.maxTokens)
}

// groupTokens is about how many tokens go through the layers together: enough
// to reuse the weights while they are in the cache, and few enough to fit there.
const groupTokens = 48

// Embed returns a vector for each text, using every core if there are enough.
func (m *Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	const textsForACore = 4
	vectors := make([][]float32, len(texts))
	var taken atomic.Int64
	work := func() {
		w := m.workspaces.Get().(*workspace)
		defer m.workspaces.Put(w)
		for ctx.Err() == nil {
			var places []int
			var group [][]int
			for tokens := 0; tokens < groupTokens; {
				i := int(taken.Add(1)) - 1
				if i >= len(texts) {
					break
				}
				ids := m.Tokens(texts[i])
				places, group, tokens = append(places, i), append(group, ids), tokens+len(ids)
			}
			if len(group) == 0 {
				return
			}
			for i, vector := range m.encode(w, group) {
				vectors[places[i]] = vector
			}
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(texts)/textsForACore) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(vectors, func(v []float32) bool { return !finite(v) }) {
		return nil, errors.New("the model's weights are damaged: its numbers overflow")
	}
	return vectors, nil
}

func finite(x []float32) bool {
	const exponent = 0xFF << 23
	for _, v := range x {
		if math.Float32bits(v)&exponent == exponent {
			return false
		}
	}
	return true
}
