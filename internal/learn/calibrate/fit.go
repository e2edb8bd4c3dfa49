package calibrate

import (
	"fmt"

	"github.com/intently/intently/internal/learn/numeric"
)

// A Ranking is the scores of a sentence's likeliest classes, one of which is right.
type Ranking struct {
	Classes []Scores
	Right   int
	Weight  float64
}

// An Outcome is the evidence for a sentence's best class, and whether that was right.
type Outcome struct {
	Evidence Evidence
	Right    bool
	Weight   float64
}

// FitMix sets Mix so that the right classes are as likely as can be.
func (c *Calibration) FitMix(rankings []Ranking) {
	choices := make([]choice, len(rankings))
	for i, r := range rankings {
		choices[i] = choice{right: r.Right, weight: r.Weight}
		for k := range r.Classes {
			choices[i].options = append(choices[i].options, r.Classes[k][:])
		}
	}
	copy(c.Mix[:], regress(choices, len(c.Mix)))
}

// FitConfidence sets Bias and Weights so that the outcomes are as likely as can be.
func (c *Calibration) FitConfidence(outcomes []Outcome) {
	choices, wrong := make([]choice, len(outcomes)), make([]float32, signals+1)
	for i, o := range outcomes {
		choices[i] = choice{options: [][]float32{wrong, append(o.Evidence[:], 1)}, weight: o.Weight}
		if o.Right {
			choices[i].right = 1
		}
	}
	weights := regress(choices, len(wrong))
	c.Weights, c.Bias = Evidence(weights), weights[signals]
}

// A Case is some numbers, and whether what they are to foretell holds.
type Case struct {
	Features []float64
	Holds    bool
	Weight   float64
}

// Logistic returns the weights of a logistic regression on some cases, of which there must be one.
func Logistic(cases []Case) (weights []float64) {
	n := len(cases[0].Features)
	choices := make([]choice, len(cases))
	for i, c := range cases {
		choices[i] = choice{options: [][]float32{make([]float32, n), make([]float32, n)}, weight: c.Weight}
		for k, x := range c.Features {
			choices[i].options[1][k] = float32(x)
		}
		if c.Holds {
			choices[i].right = 1
		}
	}
	for _, w := range regress(choices, n) {
		weights = append(weights, float64(w))
	}
	return weights
}

// A choice is between options that each have n numbers.
type choice struct {
	options [][]float32
	right   int
	weight  float64
}

const (
	newtonSteps = 15
	// ridge keeps a weight at 0 if nothing speaks for another, in units of one choice's weight.
	ridge = 0.01
)

// regress fits a conditional logit model by Newton's method.
func regress(choices []choice, n int) []float32 {
	weights := make([]float32, n)
	for range newtonSteps {
		system := make([][]float64, n) // the Hessian, and the gradient as its last column
		for i := range system {
			system[i] = make([]float64, n+1)
			system[i][i], system[i][n] = ridge, -ridge*float64(weights[i])
		}
		for _, c := range choices {
			c.addDerivatives(system, weights)
		}
		for i, step := range solve(system) {
			weights[i] += float32(step)
		}
	}
	return weights
}

func (c choice) addDerivatives(system [][]float64, weights []float32) {
	n := len(weights)
	chances, expected := make([]float32, len(c.options)), make([]float32, n)
	for k, option := range c.options {
		chances[k] = numeric.Dot(option, weights)
	}
	sum := numeric.ExpAll(chances, -numeric.Max(chances))
	for k, option := range c.options {
		numeric.AddScaled(expected, chances[k]/sum, option)
	}
	for i, row := range system {
		row[n] += c.weight * float64(c.options[c.right][i]-expected[i])
		for k, option := range c.options {
			for j := range n {
				row[j] += c.weight * float64(chances[k]/sum*(option[i]-expected[i])*(option[j]-expected[j]))
			}
		}
	}
}

// solve is Gauss-Jordan elimination. A positive definite system needs no pivoting.
func solve(system [][]float64) []float64 {
	for i, pivot := range system {
		for k, row := range system {
			if factor := row[i] / pivot[i]; k != i {
				for j := range row {
					row[j] -= factor * pivot[j]
				}
			}
		}
	}
	x := make([]float64, len(system))
	for i, row := range system {
		x[i] = row[len(system)] / row[i]
	}
	return x
}

// GoString returns the calibration as a literal of this package, to three decimals.
func (c *Calibration) GoString() string {
	fields := func(names []string, values []float32) (list string) {
		for i, value := range values {
			if value != 0 {
				list += fmt.Sprintf("%s: %.3f,\n", names[i], value)
			}
		}
		return list
	}
	return fmt.Sprintf("Calibration{\nMix: Scores{\n%s},\nBias: %.3f,\nWeights: Evidence{\n%s},\n}",
		fields(sourceNames[:], c.Mix[:]), c.Bias, fields(signalNames[:], c.Weights[:]))
}
