package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhatIsReviewedIsNoLongerSent(t *testing.T) {
	dir := t.TempDir()
	const cases = `{"text": "quench my beans", "intent": "water"}` + "\n" + `{"text": "scythe yonder meadow", "intent": "mow"}`
	for name, text := range map[string]string{
		"few/a.yaml":  `{id: a, intents: [{id: water, examples: [hose the roses]}, {id: mow, examples: [cut the grass]}]}`,
		"full/a.yaml": `{id: a, intents: [{id: water, examples: [hose the roses, quench my beans]}, {id: mow, examples: [scythe yonder meadow]}]}`,
		"valid.jsonl": cases, "test.jsonl": cases,
	} {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	var out strings.Builder
	e := experiment{split: "test", svg: filepath.Join(dir, "plot.svg"), rounds: 5, batch: 2}
	require.NoError(t, e.run(t.Context(), &out, dir))
	assert.Contains(t, out.String(), "| 0 | 0 | 0.80 | 100.0% |")
	assert.Contains(t, out.String(), "| 2 | 2 | 0.80 | 0.0% | 100.0% |")
	svg, err := os.ReadFile(e.svg)
	require.NoError(t, err)
	assert.Contains(t, string(svg), "100.0% → 0.0%")
	assert.Error(t, e.run(t.Context(), &out, t.TempDir()))
}
