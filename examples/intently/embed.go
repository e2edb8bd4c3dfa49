package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/intently/intently/intent/pretrained"
)

const modelHelp = "a pretrained `MODEL`: a folder, or a name[@revision] on the Hugging Face hub, such as sentence-transformers/all-MiniLM-L6-v2"

func setupEmbed(flags *flag.FlagSet) action {
	l := &lines{}
	flags.BoolVar(&l.json, "json", false, `read {"text": ...} lines and write one JSON answer for each`)
	source := flags.String("model", "", modelHelp)
	return func(ctx context.Context, c console, args []string) error {
		if *source == "" {
			return errors.New("name a model, as in --model sentence-transformers/all-MiniLM-L6-v2")
		}
		model, err := openModel(ctx, *source, c.err)
		if err != nil {
			return err
		}
		return l.serve(ctx, c, args, func(ctx context.Context, q query) (answer, error) {
			vectors, err := model.Embed(ctx, []string{q.Text})
			if err != nil {
				return nil, err
			}
			return embedding{model.Tokens(q.Text), vectors[0]}, nil
		})
	}
}

type embedding struct {
	Tokens []int     `json:"tokens"`
	Vector []float32 `json:"vector"`
}

func (e embedding) describe(w io.Writer) {
	fmt.Fprintf(w, "tokens  %v\nvector  %.4f\n", e.Tokens, e.Vector)
}

// openModel loads a folder, or else downloads a name, with progress on log.
func openModel(ctx context.Context, source string, log io.Writer) (*pretrained.Model, error) {
	if _, err := os.Stat(source); err == nil || filepath.IsAbs(source) || strings.HasPrefix(source, ".") {
		return pretrained.Load(source)
	}
	name, revision, _ := strings.Cut(source, "@")
	return pretrained.Download(ctx, name, pretrained.Options{Revision: revision, Progress: progressOn(log, name)})
}

// progressOn writes a line for each file, and for each tenth of a large one.
func progressOn(log io.Writer, name string) func(file string, done, total int64) {
	const megabyte, steps = 1_000_000, 10
	var shown int64
	return func(file string, done, total int64) {
		if done == 0 {
			shown = 0
			fmt.Fprintf(log, "downloading %s of %s\n", file, name)
		} else if step := done * steps / total; step > shown && total >= steps*megabyte {
			shown = step
			fmt.Fprintf(log, "  %d of %d MB\n", done/megabyte, total/megabyte)
		}
	}
}
