package account

import (
	"math"

	"github.com/intently/intently/internal/fitted"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/usage"
)

// Features are what decides whether a reading's left-over words are harmless. The
// weights in package fitted go with them.
type Features [featureCount]float64

// The features, as indexes.
const (
	bias         = iota
	leftOverPart // their share of the sentence
	length       // the log of the examples' length
	examples     // the log of their number
	takesValues  // 1 if the intent has slots or rules: its handler acts on details
	featureCount
)

func featuresOf(in *schema.Intent, wording *usage.Wording, leftOver float64) Features {
	f := Features{bias: 1, leftOverPart: leftOver, length: math.Log1p(wording.Length), examples: math.Log1p(float64(wording.Examples))}
	if len(in.Slots)+len(in.RuleWords) > 0 {
		f[takesValues] = 1
	}
	return f
}

// Tolerates reports whether an intent's examples are so varied that an unknown word among a few is to be expected.
func (a *Accountant) Tolerates(in *schema.Intent) bool {
	const oneInFour = 0.25
	f := featuresOf(in, &a.Usage.Of(in).Wording, oneInFour)
	return f.Harmless()
}

// Harmless reports whether the left-over words are more likely a wording that the
// pack lacks than a change of the deed.
func (f *Features) Harmless() bool { return f.logOdds() > 0 }

func (f *Features) logOdds() (odds float64) {
	for i, w := range fitted.HarmlessWeights() {
		odds += w * f[i]
	}
	return odds
}
