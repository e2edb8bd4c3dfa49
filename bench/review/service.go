package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/measure"
	"github.com/intently/intently/internal/review"
	"github.com/intently/intently/pack"
)

// An oracle stands in for an LLM. It gives the label if that is among the intents
// that it is offered, and else unknown.
type oracle struct {
	label string
	asked bool
}

func (o *oracle) Generate(_ context.Context, req *llm.Request) iter.Seq2[llm.Chunk, error] {
	o.asked = true
	answer := map[string]any{"intent": intent.Unknown, "confidence": 0.95}
	if strings.Contains(req.System, "\n## "+o.label+"\n") { // a heading of intent.DefaultPrompt
		answer["intent"] = o.label
	}
	text, err := json.Marshal(answer)
	return func(yield func(llm.Chunk, error) bool) {
		yield(llm.Chunk{Text: string(text), Finish: llm.FinishStop, Model: "oracle"}, err)
	}
}

// A service is a Processor in hybrid mode, with its log.
type service struct {
	*intent.Processor
	packs  []*pack.Pack
	oracle oracle
	log    bytes.Buffer
	level  slog.LevelVar
}

func newService(ctx context.Context, packs []*pack.Pack, askBelow float64) (s *service, err error) {
	s = &service{packs: packs}
	s.Processor, err = intent.NewContext(ctx, intent.WithPacks(packs...), intent.WithLLM(&s.oracle, intent.LLMOptions{AskBelow: askBelow, CacheSize: -1, Budget: time.Minute}),
		intent.WithLogger(slog.New(slog.NewJSONHandler(&s.log, &slog.HandlerOptions{Level: &s.level}))))
	return s, err
}

func (s *service) classify(ctx context.Context, c pack.Case, mode intent.Mode) (*intent.Result, error) {
	s.oracle = oracle{label: c.ExpectedIntent}
	return s.Classify(ctx, intent.Request{Text: c.Transcript, Preferences: intent.Preferences{Mode: mode}})
}

// measure logs nothing, so no test sentence can be learned.
func (s *service) measure(ctx context.Context, cases []pack.Case) (point, error) {
	s.level.Set(slog.LevelError)
	var inside, outside struct{ all, sent, right, rightAlone int }
	for _, c := range cases {
		count := &inside
		if c.ExpectedIntent == intent.Unknown {
			count = &outside
		}
		alone, errAlone := s.classify(ctx, c, intent.ModeLocal)
		res, err := s.classify(ctx, c, intent.ModeHybrid)
		if err := errors.Join(errAlone, err); err != nil {
			return point{}, err
		}
		if count.all++; alone.Intent == c.ExpectedIntent {
			count.rightAlone++
		}
		if s.oracle.asked {
			count.sent++
		} else if res.Intent == c.ExpectedIntent {
			count.right++
		}
	}
	return point{
		sent: measure.Share(inside.sent, inside.all), right: measure.Share(inside.right, inside.all-inside.sent), rightAlone: measure.Share(inside.rightAlone, inside.all),
		sentOutside: measure.Share(outside.sent, outside.all), acceptedOutside: measure.Share(outside.all-outside.sent-outside.right, outside.all),
	}, nil
}

func (s *service) serveAndReview(ctx context.Context, traffic []pack.Case, book *review.Notebook) error {
	s.level.Set(slog.LevelDebug)
	for _, c := range traffic {
		if _, err := s.classify(ctx, c, intent.ModeHybrid); err != nil {
			return err
		}
	}
	r, err := review.New(ctx, s.packs)
	if err != nil {
		return err
	}
	if err := errors.Join(book.Recall(r), r.ReadLog(&s.log)); err != nil {
		return err
	}
	groups, err := r.Groups(ctx)
	if err != nil {
		return err
	}
	return book.Accept(r, slices.DeleteFunc(groups, func(g *review.Group) bool { return !g.Settled })...)
}
