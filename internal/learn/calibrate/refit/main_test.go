package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// letters is an Embedder that counts each letter.
type letters struct{ texts int }

func (e *letters) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		v := make([]float32, 32)
		for _, letter := range text {
			v[letter%32]++
		}
		vectors, e.texts = append(vectors, v), e.texts+1
	}
	return vectors, nil
}

func writeCorpus(t *testing.T, dir string, things ...string) {
	t.Helper()
	var intents, cases string
	for _, thing := range things {
		intents += strings.ReplaceAll("{id: X, examples: [clean the X, wash my X, the X is dirty]},", "X", thing)
		for _, sentence := range []string{"please clean my X", "scrub the X", "is it dirty"} {
			cases += fmt.Sprintf("{\"transcript\": %q, \"expectedIntent\": %q}\n", strings.ReplaceAll(sentence, "X", thing), thing)
		}
	}
	cases += `{"transcript": "sing a song", "expectedIntent": "unknown"}`
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "full"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "full", "pack.yaml"), []byte("{id: p, locale: en, intents: ["+intents+"]}"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "valid.jsonl"), []byte(cases), 0o600))
}

func TestRefitWritesTheSameConstantsEachTime(t *testing.T) {
	s := settings{data: t.TempDir(), out: filepath.Join(t.TempDir(), "constants.go"), cache: t.TempDir(), packs: 3}
	require.ErrorContains(t, refit(t.Context(), s, &letters{}, io.Discard), "valid.jsonl")

	writeCorpus(t, filepath.Join(s.data, "house"), "window", "floor", "oven")
	writeCorpus(t, filepath.Join(s.data, "yard"), "bicycle", "fence")
	run := func(model *letters) string {
		require.NoError(t, refit(t.Context(), s, model, io.Discard))
		source, err := os.ReadFile(s.out)
		require.NoError(t, err)
		return string(source)
	}
	first, again := run(&letters{}), &letters{}
	assert.Regexp(t, `(?s)var Words = .*FromWords: +\d.*var WordsAndVector = .*FromNearness`, first)
	assert.NotContains(t, first, "NaN")
	assert.Equal(t, first, run(again))
	assert.Equal(t, 1, again.texts, "all but the probe are cached")
}
