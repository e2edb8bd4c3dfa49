package account

import "math"

// Features are what decides whether a reading's left-over words are harmless. The
// weights in constants.go go with them.
type Features [featureCount]float64

// The features, as indexes.
const (
	bias         = iota
	leftOverSize // the log of their amount
	leftOverPart // their share of the sentence
	missing      // Account.Missing
	sureness     // the log odds of the intent
	length       // the log of the examples' length
	novelty      // the unknown words that the examples lead one to expect
	examples     // the log of their number
	takesValues  // 1 if the intent has slots or rules: its handler acts on details
	featureCount
)

func (a *Accountant) features(account *Account) (f Features) {
	const surest = 0.99
	p := min(max(a.Confidence, 1-surest), surest)
	f[bias] = 1
	f[leftOverSize] = math.Log1p(account.LeftOver)
	f[leftOverPart] = account.LeftOver / (account.LeftOver + account.Explained)
	f[missing] = account.Missing
	f[sureness] = math.Log(p / (1 - p))
	f[length] = math.Log1p(a.examples.Length)
	f[novelty] = a.examples.Novelty
	f[examples] = math.Log1p(float64(a.examples.Examples))
	if len(a.Intent.Slots)+len(a.Intent.RuleWords) > 0 {
		f[takesValues] = 1
	}
	return f
}

// Harmless reports whether the left-over words are more likely a wording that the
// pack lacks than a change of the deed.
func (f *Features) Harmless() bool { return f.logOdds() > 0 }

func (f *Features) logOdds() (odds float64) {
	for i, x := range f {
		odds += harmlessWeights[i] * x
	}
	return odds
}

// Foreign reports whether so little of the sentence is explained that it is about something else.
func (a *Account) Foreign() bool {
	return len(a.Unexplained) > 0 && !a.Features.Harmless() && (a.Remark || a.Missing > 0 && (a.OtherVerb || a.LeftOver > a.Explained))
}
