package numeric

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAssemblyAgreesWithGo(t *testing.T) {
	floats := rapid.SliceOfN(rapid.Float32Range(-40, 40), 0, 70)
	rapid.Check(t, func(t *rapid.T) {
		x, y, a := floats.Draw(t, "x"), floats.Draw(t, "y"), rapid.Float32Range(-9, 9).Draw(t, "a")
		n := rapid.IntRange(0, len(y)).Draw(t, "n") // what follows y[:n] must stay
		require.InDelta(t, dotInGo(x, y[:n]), Dot(x, y[:n]), 0.1)
		require.Equal(t, maximumInGo(y[:n]), Max(y[:n]))

		want := slices.Clone(y)
		addScaledInGo(want[:n], a, x)
		AddScaled(y[:n], a, x)
		require.Equal(t, want, y)

		require.InEpsilon(t, 1+expAllInGo(want[:n], a), 1+ExpAll(y[:n], a), 1e-4)
		require.InEpsilonSlice(t, want[:n], y[:n], 1e-4)
		require.Equal(t, want[n:], y[n:])
	})
}

func TestExp(t *testing.T) {
	for x := -30.0; x <= 30; x += 0.037 {
		assert.InEpsilon(t, math.Exp(x), Exp(float32(x)), 3e-4)
	}
	assert.Equal(t, Exp(-30), Exp(-math.MaxFloat32))
}

func TestRandomKeepsToItsChances(t *testing.T) {
	const draws = 10_000
	var rng Random
	var chosen, kept, zeros float64
	for range draws {
		if rng.Chance(0.2) {
			chosen++
		}
		if rng.Below(5) == 0 {
			zeros++
		}
		kept += float64(rng.Unless(0.2))
	}
	assert.InDeltaSlice(t, []float64{0.2, 0.2, 0.8}, []float64{chosen / draws, zeros / draws, kept / draws}, 0.02)
}
