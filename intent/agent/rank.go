package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/pack"
)

const (
	toolsInAPack = 100
	// rankedBytes is how much of a request, and of a description, is read.
	rankedBytes = 2000
)

// A ranker orders tools by how well they fit a text. It is a classifier with an
// intent for each tool, which it learns anew when the tools have changed.
type ranker struct {
	embedder llm.Embedder
	// learned holds one value, which a run takes out while it checks or replaces it.
	learned chan learnedTools
}

type learnedTools struct {
	tools     toolbox
	processor *intent.Processor
}

func newRanker(embedder llm.Embedder) *ranker {
	r := &ranker{embedder, make(chan learnedTools, 1)}
	r.learned <- learnedTools{}
	return r
}

// rank returns all of the tools, the best first.
func (r *ranker) rank(ctx context.Context, tools toolbox, text string) (toolbox, error) {
	if text = beginning(text); text == "" {
		return tools, nil
	}
	p, err := r.processorFor(ctx, tools)
	if err != nil {
		return nil, err
	}
	res, err := p.Classify(ctx, intent.Request{Text: text})
	if err != nil {
		return nil, err
	}
	merit := map[string]int{res.Intent: len(res.Alternatives) + 1}
	for i, other := range res.Alternatives {
		merit[other.Intent] = len(res.Alternatives) - i
	}
	return slices.SortedStableFunc(slices.Values(tools), func(a, b *entry) int { return merit[b.intentID()] - merit[a.intentID()] }), nil
}

// intentID keeps a tool that is named "unknown" apart from the intent of that name.
func (e *entry) intentID() string { return e.Name + "_" }

func beginning(text string) string {
	text = strings.TrimSpace(text)
	return strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), rankedBytes)], ""))
}

func (r *ranker) processorFor(ctx context.Context, tools toolbox) (*intent.Processor, error) {
	var l learnedTools
	select {
	case l = <-r.learned:
		defer func() { r.learned <- l }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if !slices.Equal(l.tools, tools) {
		p, err := r.learn(ctx, tools)
		if err != nil {
			return nil, err
		}
		l = learnedTools{tools, p}
	}
	return l.processor, nil
}

func (r *ranker) learn(ctx context.Context, tools toolbox) (*intent.Processor, error) {
	var packs []*pack.Pack
	for some := range slices.Chunk(tools, toolsInAPack) {
		p := &pack.Pack{ID: fmt.Sprint("tools", len(packs))}
		for _, e := range some {
			p.Intents = append(p.Intents, pack.Intent{ID: e.intentID(), Category: pack.CategoryQuery, Description: cmp.Or(beginning(e.Description), e.Name)})
		}
		packs = append(packs, p)
	}
	options := []intent.Option{intent.WithPacks(packs...), intent.WithAlternatives(len(tools))}
	if r.embedder != nil {
		options = append(options, intent.WithModel(r.embedder))
	}
	return intent.NewContext(ctx, options...)
}
