package dense_test

import (
	"bytes"
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/learn/dense"
	"github.com/intently/intently/internal/learn/numeric"
)

// embed gives each letter of a text a dimension, and has one that all texts share.
func embed(t *testing.T, shared float32, texts ...string) []dense.Vector {
	t.Helper()
	raw := make([][]float32, len(texts))
	for i, text := range texts {
		raw[i] = append(make([]float32, 26), shared)
		for _, letter := range text {
			raw[i][letter-'a']++
		}
	}
	vectors, err := dense.Units(raw, len(texts))
	require.NoError(t, err)
	return vectors
}

func training(t *testing.T, shared float32) *dense.Training {
	// Only x and y tell the first two classes apart, and they are a small part of each text.
	classes := [][]dense.Vector{embed(t, shared, "aaax", "bbbx", "aaabx"), embed(t, shared, "aaay", "bbby", "abbby"), embed(t, shared, "cccd"), nil}
	return dense.NewTraining(classes, embed(t, shared, "eeee", "ffff", "gggg", "hhhh", "iiii", "jjjj", "kkkk", "llll"))
}

func TestTrainingFindsWhatTellsClassesApart(t *testing.T) {
	m, err := training(t, 0).Run(t.Context())
	require.NoError(t, err)
	v := m.Center(nil, embed(t, 0, "abbbx")[0])
	assert.Greater(t, m.Nearness(1, v), m.Nearness(0, v))
	scores := m.Scores(v, nil)
	assert.Equal(t, slices.Max(scores), scores[0])
	assert.Zero(t, m.Nearness(3, v))
}

func TestWhatAllVectorsShareIsNoNearness(t *testing.T) {
	const shared = 10
	m, err := training(t, shared).Run(t.Context())
	require.NoError(t, err)
	vectors := embed(t, shared, "cccd", "zzzz")
	require.Greater(t, numeric.Dot(vectors[0], vectors[1]), float32(0.8))
	assert.InDelta(t, 1, m.Nearness(2, m.Center(nil, vectors[0])), 1e-3)
	assert.InDelta(t, 0, m.Nearness(2, m.Center(nil, vectors[1])), 0.2)
}

func TestAnEmbedderThatSaysTheSameOfAllSaysNothing(t *testing.T) {
	same := embed(t, 1, "", "")
	m, err := dense.NewTraining([][]dense.Vector{same}, same).Run(t.Context())
	require.NoError(t, err)
	assert.Empty(t, m.Center(nil, same[0]))
}

// impatient ends after it was asked a few times.
type impatient struct {
	context.Context
	left int
}

func (c *impatient) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestInterruptedTrainingGoesOn(t *testing.T) {
	want, err := training(t, 1).Run(t.Context())
	require.NoError(t, err)
	interrupted := training(t, 1)
	_, err = interrupted.Run(&impatient{t.Context(), 10})
	require.ErrorIs(t, err, context.Canceled)
	got, err := interrupted.Run(t.Context())
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestUnitsRefusesWhatIsNoEmbedding(t *testing.T) {
	for want, raw := range map[string][][]float32{
		"1 vectors for 2": {{1}}, "empty": {{}, {}}, "not finite": {{1}, {float32(math.NaN())}}, "different lengths": {{1}, {1, 2}},
	} {
		_, err := dense.Units(raw, 2)
		assert.ErrorContains(t, err, want)
	}
}

func savedCache(t testing.TB) (dir, file string, cache dense.Cache) {
	dir, cache = filepath.Join(t.TempDir(), "new"), dense.Cache{dense.DigestOf("a"): {0, 1}, dense.DigestOf("b"): {0.6, 0.8}}
	require.NoError(t, cache.Save(dir, dense.Vector{1, 0}))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 1)
	return dir, filepath.Join(dir, entries[0].Name()), cache
}

func TestACacheIsOnlyForItsEmbedder(t *testing.T) {
	dir, _, cache := savedCache(t)
	assert.Equal(t, cache, dense.LoadCache(dir, dense.Vector{1, 0}))
	assert.Equal(t, cache, dense.LoadCache(dir, dense.Vector{0.999, 0.045}), "another processor rounds otherwise")
	assert.Empty(t, dense.LoadCache(dir, dense.Vector{0.8, 0.6}))
	assert.Empty(t, dense.LoadCache(dir, dense.Vector{1, 0, 0}))
	assert.Empty(t, dense.LoadCache(t.TempDir(), dense.Vector{1, 0}))
}

func FuzzADamagedCacheIsEmpty(f *testing.F) {
	dir, file, cache := savedCache(f)
	whole, err := os.ReadFile(file)
	require.NoError(f, err)
	flipped := slices.Clone(whole)
	flipped[len(whole)/2] ^= 1
	for _, seed := range [][]byte{whole, flipped, whole[:len(whole)-1], whole[:20], nil} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		require.NoError(t, os.WriteFile(file, data, 0o600))
		if got := dense.LoadCache(dir, dense.Vector{1, 0}); len(got) > 0 || bytes.Equal(data, whole) {
			assert.Equal(t, cache, got)
		}
	})
}
