// Package similar gets embeddings from a service, within a budget of time, and
// trains on those of the examples.
package similar

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/learn/dense"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/remote/gate"
)

const (
	// batchBudget bounds a batch when no request is waiting for it.
	batchBudget     = 10 * time.Second
	cachedSentences = 256
	// spareVectors is how many vectors are kept for packs that may come back.
	spareVectors = 2048
)

// Embeddings asks an Embedder for each example's vector once. It is safe for
// concurrent use.
type Embeddings struct {
	embedder  llm.Embedder
	gate      gate.Gate
	sentences *gate.Cache[dense.Vector]
	length    atomic.Int64 // of every vector, once one is known

	mu             sync.Mutex
	vectors        map[string]dense.Vector // nil for a text that the service rejects
	batch, largest int
}

// New returns Embeddings that send up to batch texts at once.
func New(embedder llm.Embedder, batch int) *Embeddings {
	return &Embeddings{embedder: embedder, sentences: gate.NewCache[dense.Vector](cachedSentences),
		vectors: map[string]dense.Vector{}, batch: batch, largest: batch}
}

// Examples are the texts of some classes, on their way to being a model.
type Examples struct {
	Texts [][]string

	training *dense.Training
	model    atomic.Pointer[dense.Model]
}

func (x *Examples) all() []string { return append(slices.Concat(x.Texts...), features.Unrelated()...) }

// Prepare embeds examples. What it doesn't finish is left to Embed.
func (e *Embeddings) Prepare(ctx context.Context, examples *Examples) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	used := map[string]bool{}
	for _, text := range examples.all() {
		used[text] = true
	}
	spare := 0
	for text := range e.vectors {
		if !used[text] {
			spare++
		}
	}
	if spare > max(spareVectors, len(used)) {
		maps.DeleteFunc(e.vectors, func(text string, _ dense.Vector) bool { return !used[text] })
	}
	_, err := e.finish(ctx, examples, batchBudget)
	return err
}

// Embed returns a user's sentence as the learned model takes it. It spends what
// is left of the budget on examples that have no vector yet.
func (e *Embeddings) Embed(ctx context.Context, budget time.Duration, examples *Examples, user, sentence string) (learn.Embedding, error) {
	deadline := time.Now().Add(budget)
	key := gate.KeyOf(user, sentence)
	v, ok := e.sentences.Get(key)
	if !ok {
		vectors, err := e.embed(ctx, budget, []string{sentence})
		if err != nil {
			return learn.Embedding{}, err
		}
		v = vectors[0]
		e.sentences.Put(key, v)
	}
	if model := examples.model.Load(); model != nil {
		return learn.Embedding{Model: model, Vector: v}, nil
	}
	if !e.mu.TryLock() {
		return learn.Embedding{}, errors.New("the examples are still being embedded")
	}
	defer e.mu.Unlock()
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	model, err := e.finish(ctx, examples, budget)
	return learn.Embedding{Model: model, Vector: v}, err
}

func (e *Embeddings) finish(ctx context.Context, examples *Examples, budget time.Duration) (*dense.Model, error) {
	if model := examples.model.Load(); model != nil {
		return model, nil
	}
	if examples.training == nil {
		if err := e.fill(ctx, examples.all(), budget); err != nil {
			return nil, err
		}
		classes := make([][]dense.Vector, len(examples.Texts))
		for c, texts := range examples.Texts {
			classes[c] = e.known(texts)
		}
		examples.training = dense.NewTraining(classes, e.known(features.Unrelated()))
	}
	model, err := examples.training.Run(ctx)
	if err != nil {
		return nil, fmt.Errorf("the examples are still being learned: %w", err)
	}
	examples.model.Store(model)
	return model, nil
}

// known returns the vectors of those texts that the service took.
func (e *Embeddings) known(texts []string) (vectors []dense.Vector) {
	for _, text := range texts {
		if v := e.vectors[text]; v != nil {
			vectors = append(vectors, v)
		}
	}
	return vectors
}

// fill embeds the texts that have no vector. A batch that fails halves the next,
// which finds a size that fits the budget, and a text that the service rejects.
func (e *Embeddings) fill(ctx context.Context, texts []string, budget time.Duration) error {
	seen := map[string]bool{}
	texts = slices.DeleteFunc(texts, func(text string) bool {
		_, known := e.vectors[text]
		known, seen[text] = known || seen[text], true
		return known
	})
	for len(texts) > 0 {
		batch := texts[:min(len(texts), e.batch)]
		vectors, err := e.embed(ctx, budget, batch)
		if err != nil {
			failure, _ := errors.AsType[*llm.Error](err)
			rejected := failure != nil && (failure.Kind == llm.KindBadRequest || failure.Kind == llm.KindFiltered)
			// Unless some text has been embedded, it may be the model's name that is wrong.
			if !rejected || len(batch) > 1 || e.length.Load() == 0 || errors.Is(err, gate.ErrPaused) {
				e.batch = max(1, len(batch)/2)
				return fmt.Errorf("%d examples are still to be embedded: %w", len(texts), err)
			}
			vectors = []dense.Vector{nil}
		}
		for i, text := range batch {
			e.vectors[text] = vectors[i]
		}
		texts, e.batch = texts[len(batch):], min(e.largest, e.batch+e.batch/2+1)
	}
	return nil
}

func (e *Embeddings) embed(ctx context.Context, budget time.Duration, texts []string) ([]dense.Vector, error) {
	texts = slices.Clone(texts)
	return gate.Call(ctx, &e.gate, budget, func(ctx context.Context) ([]dense.Vector, error) {
		raw, err := e.embedder.Embed(ctx, texts)
		if err != nil {
			return nil, err
		}
		vectors, err := dense.Units(raw, len(texts))
		if err != nil {
			return nil, err
		}
		if n := int64(len(raw[0])); !e.length.CompareAndSwap(0, n) && e.length.Load() != n {
			return nil, fmt.Errorf("it returned vectors of length %d, after ones of length %d", n, e.length.Load())
		}
		return vectors, nil
	})
}
