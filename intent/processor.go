package intent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/learn/dense"
	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/internal/remote/similar"
	"github.com/intently/intently/pack"
)

// A Processor understands sentences. Every method is safe for concurrent use,
// and none waits for a change of packs.
type Processor struct {
	config
	extractor entity.Extractor // nil without the caller's own
	redactor  *redact.Redactor

	current  atomic.Pointer[compiled]
	changing sync.Mutex

	handlers    registry[*registration]
	subscribers registry[*subscriber]
}

// compiled is a set of packs, ready to use. It is replaced, never changed.
type compiled struct {
	packs    []*pack.Pack
	engine   *engine.Engine
	examples *similar.Examples // nil without an Embedder
	vectors  *dense.Model      // nil without WithModel
}

// New compiles the packs' rules and trains on their examples. The same packs
// always give the same answers. A bad pack is an *Error with CodeInvalidPack
// that wraps a *pack.Error.
func New(options ...Option) (*Processor, error) {
	return NewContext(context.Background(), options...)
}

// NewContext is New with training that stops when ctx is done.
func NewContext(ctx context.Context, options ...Option) (*Processor, error) {
	c, err := newConfig(options)
	if err != nil {
		return nil, err
	}
	packs := c.packs
	c.packs = nil
	p := &Processor{config: c, redactor: redact.New(c.secrets...)}
	p.remote.Redactor = p.redactor
	if len(c.extractors) > 0 {
		p.extractor = entity.Chain(c.extractors...)
	}
	if err := p.SetPacks(ctx, packs...); err != nil {
		return nil, err
	}
	return p, nil
}

// SetPacks replaces all packs at once. Like AddPack and RemovePack, it trains
// anew, and on an error leaves the Processor as it was.
func (p *Processor) SetPacks(ctx context.Context, packs ...*pack.Pack) error {
	p.changing.Lock()
	defer p.changing.Unlock()
	copies := make([]*pack.Pack, len(packs))
	for i, original := range packs {
		copies[i] = original.Clone()
	}
	return p.compile(ctx, copies)
}

// AddPack adds a pack, or replaces the one with its ID.
func (p *Processor) AddPack(ctx context.Context, added *pack.Pack) error {
	p.changing.Lock()
	defer p.changing.Unlock()
	packs := slices.Clone(p.current.Load().packs)
	if i := slices.IndexFunc(packs, func(old *pack.Pack) bool { return added != nil && old.ID == added.ID }); i >= 0 {
		packs[i] = added.Clone()
	} else {
		packs = append(packs, added.Clone())
	}
	return p.compile(ctx, packs)
}

// RemovePack removes the pack with an ID. It is an error if there is none.
func (p *Processor) RemovePack(ctx context.Context, id string) error {
	p.changing.Lock()
	defer p.changing.Unlock()
	before := p.current.Load().packs
	packs := slices.DeleteFunc(slices.Clone(before), func(old *pack.Pack) bool { return old.ID == id })
	if len(packs) == len(before) {
		return &Error{Code: CodeInvalidPack, Message: fmt.Sprintf("no pack with the id %q is loaded", id)}
	}
	return p.compile(ctx, packs)
}

func (p *Processor) compile(ctx context.Context, packs []*pack.Pack) error {
	e, err := engine.Compile(ctx, packs, p.engine)
	if problems, ok := errors.AsType[*pack.Error](err); ok {
		return &Error{Code: CodeInvalidPack, Message: problems.Error(), Err: problems}
	} else if err != nil {
		return err
	}
	c := &compiled{packs: packs, engine: e}
	if p.model.Embedder != nil {
		if err := p.learnVectors(ctx, c); err != nil {
			return err
		}
	}
	if p.remote.Embedder != nil {
		if err := p.embedExamples(ctx, c); err != nil {
			return err
		}
	}
	p.current.Store(c)
	return nil
}
