package calibrate_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/internal/learn/calibrate"
)

func TestFittingFindsTheConstantsThatMadeTheData(t *testing.T) {
	want := calibrate.Calibration{Mix: calibrate.Scores{calibrate.FromWords: 0.5, calibrate.FromVector: 2},
		Bias: -1, Weights: calibrate.Evidence{calibrate.Lead: 1.5, calibrate.Missing: -0.5}}
	rng := rand.New(rand.NewPCG(1, 2))
	draw := func() float32 { return float32(rng.NormFloat64()) }
	var rankings []calibrate.Ranking
	var outcomes []calibrate.Outcome
	for range 4000 {
		r := calibrate.Ranking{Classes: []calibrate.Scores{{draw(), draw()}, {draw(), draw()}}, Weight: 1}
		if rng.Float64() > 1/(1+math.Exp(float64(want.LogOdds(&r.Classes[1])-want.LogOdds(&r.Classes[0])))) {
			r.Right = 1
		}
		e := calibrate.Evidence{calibrate.Lead: draw(), calibrate.Missing: draw(), calibrate.Support: draw()}
		rankings, outcomes = append(rankings, r), append(outcomes, calibrate.Outcome{Evidence: e, Right: rng.Float64() < want.Confidence(&e), Weight: 1})
	}
	var got calibrate.Calibration
	got.FitMix(rankings)
	got.FitConfidence(outcomes)
	assert.InDeltaSlice(t, want.Mix[:], got.Mix[:], 0.15)
	assert.InDeltaSlice(t, want.Weights[:], got.Weights[:], 0.15)
	assert.InDelta(t, want.Bias, got.Bias, 0.15)
}

func TestOnlyAnExampleIsCertain(t *testing.T) {
	sure := calibrate.Words.Confidence(&calibrate.Evidence{calibrate.Lead: 20})
	surer := calibrate.Words.Confidence(&calibrate.Evidence{calibrate.Lead: 30})
	assert.IsIncreasing(t, []float64{0.9, sure, surer, calibrate.Certain})
}
