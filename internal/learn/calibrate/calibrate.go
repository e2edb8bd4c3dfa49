// Package calibrate turns the learners' scores into the chance that a sentence is
// in scope and has an intent. The program in refit fits its constants.
package calibrate

import "math"

// A Source is something that scores every class.
type Source int

// The sources. Without an embedding there is only FromWords.
const (
	FromWords    Source = iota // package classify's score
	FromVector                 // package dense's score
	FromNearness               // the cosine with the nearest examples
	FromMean                   // the cosine with the mean of all
	FromSize                   // the log of the number of examples, as more of them come nearer by chance
	sources
)

var sourceNames = [sources]string{"FromWords", "FromVector", "FromNearness", "FromMean", "FromSize"}

// Scores has what each Source says about one class.
type Scores [sources]float32

// A Signal is something that tells whether the best class is right.
type Signal int

// The signals.
const (
	Lead          Signal = iota // its log odds against the other classes
	Size                        // the log of the number of its examples: the more it has, the less a match means
	Classes                     // the log of the number of classes that it won against
	SizeByClasses               // the product of those two: a win against many large classes isn't luck
	LeadBySize                  // likewise of Lead and Size
	NoExamples                  // 1 if it has only a description
	Missing                     // how much of what its examples habitually say is absent
	Content                     // the share of the sentence's content words that it knows
	Support                     // the log of their number
	OneWord                     // 1 if it knows only one of several: "the photo is famous", for an intent that deletes photos
	Similarity                  // the cosine of the sentence's stems with those of its nearest example
	Nearness                    // its FromNearness
	Vector                      // its FromVector
	Mean                        // its FromMean
	signals
)

var signalNames = [signals]string{"Lead", "Size", "Classes", "SizeByClasses", "LeadBySize", "NoExamples", "Missing", "Content", "Support", "OneWord", "Similarity", "Nearness", "Vector", "Mean"}

// Evidence has the value of each Signal.
type Evidence [signals]float32

// A Calibration is two regressions: one ranks the classes, and the other judges the best.
type Calibration struct {
	Mix     Scores
	Bias    float32
	Weights Evidence
}

// Certain is the confidence in a sentence that is an example. No other reaches it.
const Certain = 0.99

// LogOdds joins a class's scores. Only the difference between two classes has a meaning.
func (c *Calibration) LogOdds(s *Scores) (sum float32) {
	for i, w := range c.Mix {
		sum += w * s[i]
	}
	return sum
}

// Confidence returns the chance that the best class is right.
func (c *Calibration) Confidence(e *Evidence) float64 {
	logOdds := c.Bias
	for i, w := range c.Weights {
		logOdds += w * e[i]
	}
	p := 1 / (1 + math.Exp(-float64(logOdds)))
	return min(p, Certain-(1-p)/2) // below Certain, and still in order
}
