package transformer_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/testkit"
	"github.com/intently/intently/internal/transformer"
	"github.com/intently/intently/internal/transformer/kernel"
)

const elevenTokens = "please turn off the lights in the living room"

func BenchmarkEmbed(b *testing.B) {
	for _, k := range kernel.Available() {
		model, err := transformer.Load(testkit.ModelFiles(b, testkit.ModelName), k)
		require.NoError(b, err)
		for name, count := range map[string]int{"one": 1, "hundred": 100} {
			b.Run(k.Name+"/"+name, func(b *testing.B) {
				texts := slices.Repeat([]string{elevenTokens}, count)
				for b.Loop() {
					_, err = model.Embed(b.Context(), texts)
				}
				require.NoError(b, err)
			})
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	files := testkit.ModelFiles(b, testkit.ModelName)
	for b.Loop() {
		_, err := transformer.Load(files, kernel.Available()[0])
		require.NoError(b, err)
	}
}
