package main

import (
	"context"
	"flag"
	"io"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/standin"
	"github.com/intently/intently/pack"
)

// packFlags are the flags of the commands that need a Processor.
type packFlags struct {
	sources       []string
	minConfidence float64
	maxRequests   int
	// alternatives is 0 but for classify's flag.
	alternatives int

	modelSource, modelCache string
	model                   llm.Embedder // once load has opened it
}

func newPackFlags(flags *flag.FlagSet) *packFlags {
	f := &packFlags{}
	flags.Func("pack", "a `PACK`: editor, copilot, a file or a folder; may repeat (default editor)", func(source string) error {
		f.sources = append(f.sources, source)
		return nil
	})
	flags.Float64Var(&f.minConfidence, "min-confidence", 0.5, "the `CONFIDENCE` below which the intent is unknown")
	flags.IntVar(&f.maxRequests, "max-requests", 10, "take up to `N` requests in one sentence, from 1 to 10")
	flags.StringVar(&f.modelSource, "model", "", modelHelp)
	flags.StringVar(&f.modelCache, "model-cache", "", "a `DIR` that keeps the examples' vectors, for a faster start with --model")
	return f
}

// load reads the packs that the flags name, and opens the model.
func (f *packFlags) load(ctx context.Context, log io.Writer) ([]*pack.Pack, error) {
	packs, err := f.readPacks()
	if err != nil {
		return nil, err
	}
	return packs, f.loadModel(ctx, log)
}

func (f *packFlags) loadModel(ctx context.Context, log io.Writer) (err error) {
	if f.modelSource != "" {
		f.model, err = openModel(ctx, f.modelSource, log)
	}
	return err
}

func (f *packFlags) readPacks() ([]*pack.Pack, error) {
	if len(f.sources) == 0 {
		return []*pack.Pack{pack.Editor()}, nil
	}
	var packs []*pack.Pack
	for _, source := range f.sources {
		switch source {
		case "editor":
			packs = append(packs, pack.Editor())
		case "copilot":
			packs = append(packs, pack.Copilot())
		default:
			loaded, err := pack.Load(source)
			if err != nil {
				return nil, &intent.Error{Code: intent.CodeInvalidPack, Message: err.Error(), Err: err}
			}
			packs = append(packs, loaded...)
		}
	}
	return packs, nil
}

// options returns the options for a Processor of packs.
func (f *packFlags) options(packs []*pack.Pack) []intent.Option {
	options := []intent.Option{intent.WithMinConfidence(f.minConfidence), intent.WithMaxRequests(f.maxRequests)}
	if f.alternatives != 0 {
		options = append(options, intent.WithAlternatives(f.alternatives))
	}
	if f.model != nil {
		options = append(options, intent.WithModel(f.model), intent.WithModelCache(f.modelCache))
	}
	return append(options, standin.Functions(packs)...)
}

// requests builds a Processor, and the function that makes its requests.
func (f *packFlags) requests(ctx context.Context, log io.Writer, workspace func(query) (*entity.Workspace, error)) (*intent.Processor, func(query) (intent.Request, error), error) {
	packs, err := f.load(ctx, log)
	if err != nil {
		return nil, nil, err
	}
	p, err := intent.NewContext(ctx, append(f.options(packs), intent.WithPacks(packs...))...)
	needsFiles := takeFiles(packs)
	return p, func(q query) (intent.Request, error) {
		req := intent.Request{Text: q.Text, Session: q.Session, User: q.User, Locale: q.Locale, Now: q.now, States: q.States,
			ID: q.ID, Answers: q.Answers, Values: q.Values, Defaults: q.Defaults,
			Workspace: &entity.Workspace{RecentSymbols: q.RecentSymbols}}
		var err error
		if needsFiles {
			req.Workspace, err = workspace(q)
		}
		return req, err
	}, err
}

// takeFiles reports whether a workspace can matter. The current folder may be a
// whole home directory, so it is indexed only then.
func takeFiles(packs []*pack.Pack) bool {
	return slices.ContainsFunc(packs, func(p *pack.Pack) bool {
		return slices.ContainsFunc(p.Intents, func(in pack.Intent) bool {
			return slices.ContainsFunc(in.Slots, func(s pack.Slot) bool { return s.Type == string(entity.TypeFilePath) })
		})
	})
}
