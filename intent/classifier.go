package intent

import (
	"cmp"
	"context"
	"fmt"

	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
)

// A Classifier proposes intents, and the Processor decides. It can't propose an
// intent that is inactive or only asked about, clear a negation or remove a
// confirmation. It must be safe for concurrent use.
type Classifier interface {
	Classify(ctx context.Context, in Input) ([]Candidate, error)
}

// ClassifierFunc makes a Classifier of a function.
type ClassifierFunc func(ctx context.Context, in Input) ([]Candidate, error)

// Classify calls f.
func (f ClassifierFunc) Classify(ctx context.Context, in Input) ([]Candidate, error) {
	return f(ctx, in)
}

// Input is what a Classifier reads.
type Input struct {
	// Of a sentence with several requests, Request.Text is one at a time.
	Request Request
	// Local has what the rules and the model propose, the best first.
	Local []Candidate
}

// A Candidate is an intent of a loaded pack, and the chance that it is meant.
type Candidate struct {
	Intent     string
	Confidence float64
	Reason     string
}

type weighted struct {
	Classifier
	weight float64
}

// classifiers are the caller's, as one source of evidence. One that fails costs only its own proposals.
type classifiers job

func (c *classifiers) Consult(ctx context.Context, p *engine.Parse, r *engine.Request) *engine.Advice {
	j, opinion := (*job)(c), &evidence.Opinion{Source: evidence.Classifier, Weight: 1}
	for i, classifier := range j.p.classifiers {
		in := Input{Request: j.request}
		if start, end := r.Text(); len(p.Requests) > 1 {
			in.Request.Text = in.Request.Text[start:end]
		}
		for _, s := range r.Scores {
			in.Local = append(in.Local, Candidate{s.Intent.ID, s.Confidence, s.Why()})
		}
		candidates, err := safely(func() ([]Candidate, error) { return classifier.Classify(ctx, in) })
		if err != nil {
			j.fail(CodeUnknown, fmt.Errorf("classifier %d: %w", i+1, err))
			continue
		}
		for _, candidate := range candidates {
			intent := p.Schema.Intent(candidate.Intent)
			switch {
			case intent == nil && candidate.Intent == Unknown:
			case intent == nil || !isShare(candidate.Confidence):
				j.fail(CodeUnknown, fmt.Errorf("classifier %d: %q at %v is not an intent of the packs with a confidence from 0 to 1",
					i+1, candidate.Intent, candidate.Confidence))
			default:
				opinion.Proposals = append(opinion.Proposals, evidence.Score{Intent: intent, Reason: cmp.Or(candidate.Reason, "a caller's classifier proposed it"),
					Confidence: evidence.TimesOdds(min(candidate.Confidence, evidence.Surest), classifier.weight)})
			}
		}
	}
	return &engine.Advice{Opinion: opinion}
}

// safely calls a caller's code, and makes an error of its panic.
func safely[T any](f func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return f()
}
