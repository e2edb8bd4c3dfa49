package engine_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/engine/enginetest"
	"github.com/intently/intently/internal/evidence"
)

// decide returns each request of a parse in brief: its intent, its values and why words are unexplained.
func decide(p *engine.Parse) (requests []string) {
	for _, r := range p.Requests {
		f, _ := p.Decide(r, r.Scores)
		brief := f.Intent
		for _, e := range f.Entities {
			brief += fmt.Sprint(" ", e.Normalized)
		}
		for _, u := range f.Unexplained {
			brief += " ?" + u.Reason
		}
		requests = append(requests, brief)
	}
	return requests
}

func TestASentenceBecomesFrames(t *testing.T) {
	e := enginetest.New(t)
	for text, want := range map[string][]string{
		"":                                              {"unknown"},
		"recite a sonnet":                               {"unknown"},
		"how do I drain the reef":                       {"unknown"},
		"heat the reef to 22, no, to 23":                {"heater.set reef 23"},
		"drain the reef and feed the fish":              {"tank.drain reef", "fish.feed 2"},
		"drain the reef and the lagoon":                 {"tank.drain reef", "tank.drain lagoon"},
		"heat the reef to 22 and then drain it":         {"heater.set reef 22", "tank.drain reef"},
		"drain the reef and run the filter at midnight": {"tank.drain reef ?time", "filter.start ?time"},
		"drain the reef, run the filter, feed the fish and drain the lagoon": {"tank.drain reef", "filter.start", "fish.feed 2 ?request"},
	} {
		assert.Equal(t, want, decide(enginetest.Parse(t, e, text)), text)
	}
}

// A proposer is a classifier that is sure of one intent.
type proposer string

func (id proposer) Consult(_ context.Context, p *engine.Parse, _ *engine.Request) *engine.Advice {
	return &engine.Advice{Opinion: &evidence.Opinion{Source: evidence.Classifier, Weight: 1,
		Proposals: []evidence.Score{{Intent: p.Schema.Intent(string(id)), Confidence: evidence.Surest}}}}
}

func TestASourceAddsAWordingButOverridesNoVeto(t *testing.T) {
	e := enginetest.New(t)
	for text, want := range map[string]string{"purify everything": "filter.start", "why would I start the filter": "unknown", "stop the filter": "unknown"} {
		assert.Equal(t, []string{want}, decide(enginetest.Parse(t, e, text, proposer("filter.start"))), text)
	}
}

func TestAnEndedContextIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := enginetest.New(t).Parse(ctx, engine.Input{Input: enginetest.Input("drain the reef")})
	require.ErrorIs(t, err, context.Canceled)
	_, err = engine.Compile(ctx, enginetest.Packs(t, enginetest.Aquarium), engine.Config{})
	require.ErrorIs(t, err, context.Canceled)
}
