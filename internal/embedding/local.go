package embedding

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/learn/dense"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/syntax"
)

// Local is an embedder in the process, and the vectors that it has given to examples.
type Local struct {
	Embedder llm.Embedder
	// CacheDir, unless empty, keeps those vectors for the next process.
	CacheDir string

	probe dense.Vector
	known dense.Cache
}

// Learn embeds those of an engine's examples that are new, and trains on all. It
// must not be called concurrently. A cache that can't be written is no error, and
// is told to warn.
func (l *Local) Learn(ctx context.Context, e *engine.Engine, warn func(error)) (*dense.Model, error) {
	texts := [][]string{features.Unrelated()}
	for _, in := range e.Schema.Intents {
		texts = append(texts, Texts(in, Examples(e, in), func(s string) string { return s }))
	}
	added, err := l.Know(ctx, slices.Concat(texts...))
	if err != nil {
		return nil, err
	}
	if added {
		if err := l.Save(); err != nil {
			warn(err)
		}
	}
	vectors := make([][]dense.Vector, len(texts))
	for i := range texts {
		vectors[i] = l.Vectors(texts[i])
	}
	return dense.NewTraining(vectors[1:], vectors[0]).Run(ctx)
}

// spareVectors is how many vectors are kept at least, for packs that may come back.
const spareVectors = 2048

// Know sees to it that each text has a vector, and reports whether any was new.
func (l *Local) Know(ctx context.Context, texts []string) (added bool, err error) {
	if err := l.open(ctx); err != nil {
		return false, err
	}
	used := map[dense.Digest]bool{}
	var missing []string
	for _, text := range texts {
		digest := dense.DigestOf(text)
		if !used[digest] && l.known[digest] == nil {
			missing = append(missing, text)
		}
		used[digest] = true
	}
	if len(missing) == 0 {
		return false, nil
	}
	vectors, err := l.embed(ctx, missing...)
	if err != nil {
		return false, err
	}
	for i, text := range missing {
		l.known[dense.DigestOf(text)] = vectors[i]
	}
	if spare := len(l.known) - len(used); spare > max(spareVectors, len(used)) {
		maps.DeleteFunc(l.known, func(digest dense.Digest, _ dense.Vector) bool { return !used[digest] })
	}
	return true, nil
}

func (l *Local) open(ctx context.Context) error {
	if l.known != nil {
		return nil
	}
	probe, err := l.embed(ctx, dense.Probe)
	if err != nil {
		return err
	}
	l.probe, l.known = probe[0], dense.Cache{}
	if l.CacheDir != "" {
		l.known = dense.LoadCache(l.CacheDir, l.probe)
	}
	return nil
}

// Vectors returns those of texts that were given to Know.
func (l *Local) Vectors(texts []string) []dense.Vector {
	vectors := make([]dense.Vector, len(texts))
	for i, text := range texts {
		vectors[i] = l.known[dense.DigestOf(text)]
	}
	return vectors
}

// Save writes the vectors to CacheDir, if there is one.
func (l *Local) Save() error {
	if l.CacheDir == "" {
		return nil
	}
	return l.known.Save(l.CacheDir, l.probe)
}

func (l *Local) embed(ctx context.Context, texts ...string) (vectors []dense.Vector, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	raw, err := l.Embedder.Embed(ctx, slices.Clone(texts))
	if err != nil {
		return nil, err
	}
	if vectors, err = dense.Units(raw, len(texts)); err == nil && l.probe != nil && len(vectors[0]) != len(l.probe) {
		return nil, fmt.Errorf("it returned vectors of length %d, after ones of length %d", len(vectors[0]), len(l.probe))
	}
	return vectors, err
}

// askBelow returns the confidence below which a request is embedded. Words alone
// are surprised more often where an intent has few examples.
func askBelow(r *engine.Request) float64 {
	const manyExamples, withNone, withMany = 100, 0.985, 0.8
	in, _ := r.Evidence.Top()
	if in == nil {
		return withNone
	}
	share := min(float64(len(in.Examples))/manyExamples, 1)
	return withNone - share*share*(withNone-withMany)
}

// A Source is a Local as the engine's source of evidence, for one sentence.
type Source struct {
	Local *Local
	// Model is what Local learned from the engine's examples.
	Model *dense.Model
	// Fail is told if the embedder does.
	Fail func(error)
}

// Consult is part of engine.Source.
func (s *Source) Consult(ctx context.Context, p *engine.Parse, r *engine.Request) *engine.Advice {
	if len(r.Words) == 0 || r.DialogAct() != syntax.NoAct || p.Sure(r, askBelow(r)) || p.Explained(r) {
		return nil
	}
	vectors, err := s.Local.embed(ctx, said(r))
	if err != nil {
		s.Fail(err)
		return nil
	}
	return Advise(p, r, learn.Embedding{Model: s.Model, Vector: vectors[0]}, 1, evidence.Model)
}

// said returns the part of the text that makes a request, without what was taken back.
func said(r *engine.Request) string {
	var b strings.Builder
	end := 0
	for _, t := range r.Tokens {
		if t.Start > end && end > 0 {
			b.WriteByte(' ')
		}
		if t.End > end {
			b.WriteString(r.Reader.Text[max(t.Start, end):t.End])
			end = t.End
		}
	}
	return b.String()
}
