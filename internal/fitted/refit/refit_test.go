package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/engine/enginetest"
)

func TestRefitWritesTheConstants(t *testing.T) {
	dir := t.TempDir()
	few, out := filepath.Join(dir, "fish", "few"), filepath.Join(dir, "constants.go")
	require.NoError(t, os.MkdirAll(few, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(few, "aquarium.yaml"), []byte(enginetest.Aquarium), 0o600))

	var log strings.Builder
	require.NoError(t, refit(t.Context(), dir, out, &log))
	assert.Contains(t, log.String(), filepath.Join("fish", "few"))
	code, err := os.ReadFile(out)
	require.NoError(t, err)
	assert.Regexp(t, `\[\.\.\.\]float64\{(-?\d+\.\d{3}(, )?)+\}`, string(code))
	for _, name := range []string{"OnlyExplanation", "Typo", "Sound"} {
		assert.Regexp(t, name+` += 0\.\d\d `, string(code))
	}
}

func TestPerturbationDependsOnlyOnTheSeed(t *testing.T) {
	x := example{text: "scrub the window", exact: true}
	perturb := func(seed uint64) (sentences []string) {
		p := perturber{rand.New(rand.NewPCG(seed, 0)), []string{"walrus", "sonnet", "ladder"}}
		for range 10 {
			changed, ok := p.change(x)
			require.True(t, ok)
			sentences = append(sentences, changed, p.typo(x.text))
		}
		return sentences
	}
	assert.Equal(t, perturb(1), perturb(1))
	assert.NotEqual(t, perturb(1), perturb(2))
	assert.NotContains(t, perturb(1), x.text)
}
