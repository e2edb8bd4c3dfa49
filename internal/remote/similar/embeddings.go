package similar

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/intently/intently/intent/llm"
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
	sentences *gate.Cache[Vector]
	length    atomic.Int64 // of every vector, once one is known

	mu             sync.Mutex
	vectors        map[string]Vector // nil for a text that the service rejects
	batch, largest int
}

// New returns Embeddings that send up to batch texts at once.
func New(embedder llm.Embedder, batch int) *Embeddings {
	return &Embeddings{embedder: embedder, sentences: gate.NewCache[Vector](cachedSentences),
		vectors: map[string]Vector{}, batch: batch, largest: batch}
}

// Examples are the texts of some classes, on their way to being an Index.
type Examples struct {
	Texts [][]string
	// Reject is the class that teaches what to reject, or -1.
	Reject int

	draft *Index
	index atomic.Pointer[Index]
}

// Prepare embeds examples. What it doesn't finish is left to Search.
func (e *Embeddings) Prepare(ctx context.Context, examples *Examples) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	used := map[string]bool{}
	for _, text := range slices.Concat(examples.Texts...) {
		used[text] = true
	}
	spare := 0
	for text := range e.vectors {
		if !used[text] {
			spare++
		}
	}
	if spare > max(spareVectors, len(used)) {
		maps.DeleteFunc(e.vectors, func(text string, _ Vector) bool { return !used[text] })
	}
	_, err := e.finish(ctx, examples, batchBudget)
	return err
}

// Search returns the classes that a user's sentence is near, as Index.Match does.
// It spends what is left of the budget on examples that have no vector yet.
func (e *Embeddings) Search(ctx context.Context, budget time.Duration, examples *Examples, user, sentence string, active func(int) bool) ([]Match, error) {
	deadline := time.Now().Add(budget)
	key := gate.KeyOf(user, sentence)
	v, ok := e.sentences.Get(key)
	if !ok {
		vectors, err := e.embed(ctx, budget, []string{sentence})
		if err != nil {
			return nil, err
		}
		v = vectors[0]
		e.sentences.Put(key, v)
	}
	index := examples.index.Load()
	if index == nil {
		if !e.mu.TryLock() {
			return nil, errors.New("the examples are still being embedded")
		}
		defer e.mu.Unlock()
		ctx, cancel := context.WithDeadline(ctx, deadline)
		defer cancel()
		var err error
		if index, err = e.finish(ctx, examples, budget); err != nil {
			return nil, err
		}
	}
	return index.Match(v, active), nil
}

func (e *Embeddings) finish(ctx context.Context, examples *Examples, budget time.Duration) (*Index, error) {
	if index := examples.index.Load(); index != nil {
		return index, nil
	}
	if examples.draft == nil {
		if err := e.fill(ctx, slices.Concat(examples.Texts...), budget); err != nil {
			return nil, err
		}
		classes := make([][]Vector, len(examples.Texts))
		for c, texts := range examples.Texts {
			for _, text := range texts {
				if v := e.vectors[text]; v != nil {
					classes[c] = append(classes[c], v)
				}
			}
		}
		examples.draft = newIndex(classes, examples.Reject)
	}
	if err := examples.draft.calibrate(ctx); err != nil {
		return nil, fmt.Errorf("the examples are still being compared: %w", err)
	}
	examples.index.Store(examples.draft)
	return examples.draft, nil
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
			vectors = []Vector{nil}
		}
		for i, text := range batch {
			e.vectors[text] = vectors[i]
		}
		texts, e.batch = texts[len(batch):], min(e.largest, e.batch+e.batch/2+1)
	}
	return nil
}

func (e *Embeddings) embed(ctx context.Context, budget time.Duration, texts []string) ([]Vector, error) {
	texts = slices.Clone(texts)
	return gate.Call(ctx, &e.gate, budget, func(ctx context.Context) ([]Vector, error) {
		raw, err := e.embedder.Embed(ctx, texts)
		if err != nil {
			return nil, err
		}
		if len(raw) != len(texts) {
			return nil, fmt.Errorf("it returned %d vectors for %d texts", len(raw), len(texts))
		}
		vectors := make([]Vector, len(raw))
		for i := range raw {
			if vectors[i], err = unit(raw[i]); err != nil {
				return nil, err
			}
			if len(raw[i]) != len(raw[0]) {
				return nil, errors.New("it returned vectors of different lengths")
			}
		}
		if n := int64(len(raw[0])); !e.length.CompareAndSwap(0, n) && e.length.Load() != n {
			return nil, fmt.Errorf("it returned vectors of length %d, after ones of length %d", n, e.length.Load())
		}
		return vectors, nil
	})
}

func unit(raw []float32) (Vector, error) {
	var norm float64
	for _, f := range raw {
		norm += float64(f) * float64(f)
	}
	if len(raw) == 0 || math.IsNaN(norm) || math.IsInf(norm, 0) {
		return nil, errors.New("it returned a vector that is empty or not finite")
	}
	v, norm := make(Vector, len(raw)), math.Sqrt(norm)
	for i := 0; i < len(v) && norm > 0; i++ {
		v[i] = float32(float64(raw[i]) / norm)
	}
	return v, nil
}
