// Command refit fits the constants of package fitted, and writes them to
// internal/fitted/constants.go. Run it from the repository's root after a change to
// the accounting, its word lists or the learned model:
//
//	go run ./internal/fitted/refit DATA_DIR
//
// It reads the small packs beside it, the editor pack, and the packs in few/ and
// full/ of each folder of DATA_DIR, with every intent taken as a command. It trains
// on a part of each pack's examples, and tries the others as they are and perturbed.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"go/format"
	"io"
	"os"
	"path/filepath"

	"github.com/intently/intently/pack"
)

//go:embed packs
var small embed.FS

func main() {
	out := flag.String("o", "internal/fitted/constants.go", "the `FILE` to write")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "Usage: go run ./internal/fitted/refit [-o FILE] DATA_DIR")
		os.Exit(2)
	}
	if err := refit(context.Background(), flag.Arg(0), *out, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "refit:", err)
		os.Exit(1)
	}
}

// A source is packs that are loaded together, and how much they count in the fit.
type source struct {
	name   string
	packs  []*pack.Pack
	weight float64
}

func load(dir string) ([]source, error) {
	own, err := pack.LoadFS(small, "packs")
	if err != nil {
		return nil, err
	}
	folders, err := filepath.Glob(filepath.Join(dir, "*", "f[eu][wl]*"))
	if err != nil {
		return nil, err
	}
	// Small packs are what users write, so each counts as much as all corpora together.
	sources := []source{{"editor", []*pack.Pack{pack.Editor()}, 0.25}}
	for _, p := range own {
		sources = append(sources, source{p.ID, []*pack.Pack{p}, 1})
	}
	for _, folder := range folders {
		packs, err := pack.Load(folder)
		if err != nil {
			return nil, err
		}
		for _, p := range packs {
			for i := range p.Intents {
				p.Intents[i].Category = ""
			}
		}
		sources = append(sources, source{filepath.Join(filepath.Base(filepath.Dir(folder)), filepath.Base(folder)), packs, 1 / float64(len(folders))})
	}
	return sources, nil
}

func refit(ctx context.Context, dir, out string, log io.Writer) error {
	sources, err := load(dir)
	if err != nil {
		return err
	}
	words := foreignWords(sources)
	trials := make([]*trial, len(sources))
	for i, s := range sources {
		if trials[i], err = try(ctx, s, words); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	c := fit(trials)
	for i, t := range trials {
		fmt.Fprintf(log, "%-20s of sentences with left-over words, %s\n", sources[i].name, t.report(c.harmless))
	}
	code, err := format.Source([]byte(c.source()))
	if err != nil {
		return err
	}
	return os.WriteFile(out, code, 0o644)
}
