// Package pretrained runs a published sentence model in the process, in pure Go.
//
// [Download] fetches a model from the Hugging Face hub once, and [Load] reads a
// folder. A [Model] is an [llm.Embedder]: give it to intent.WithModel, or use it
// alone. Start with "sentence-transformers/all-MiniLM-L6-v2".
//
// It runs models of the BERT and MPNet families, with a WordPiece or Unigram
// tokenizer, from their own config.json, tokenizer.json and model.safetensors.
// Weights are rounded to 8 bits on loading.
package pretrained

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"os"

	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/hub"
	"github.com/intently/intently/internal/transformer"
	"github.com/intently/intently/internal/transformer/kernel"
)

// A Model turns texts into vectors. It is safe for concurrent use, and holds
// nothing that needs closing.
type Model struct{ model *transformer.Model }

var _ llm.Embedder = (*Model)(nil)

// Embed returns a vector for each text, using all cores for a batch. A vector
// doesn't depend on the batch. It has the length 1 if the model says so.
func (m *Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	return m.model.Embed(ctx, texts)
}

// Tokens returns the ids of the tokens that Embed reads. It leaves out the end
// of a text that is longer than the model takes.
func (m *Model) Tokens(text string) []int { return m.model.Tokens(text) }

// Load reads the model in a folder, as the hub has it or as sentence-transformers saves it.
func Load(dir string) (*Model, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("pretrained: %w", err)
	} else if !info.IsDir() {
		return nil, fmt.Errorf("pretrained: %s is a file, and a model is a folder", dir)
	}
	return load(os.DirFS(dir), "pretrained: "+dir)
}

// LoadFS is Load for the root of a file system, such as an embed.FS or a zip.
func LoadFS(files fs.FS) (*Model, error) { return load(files, "pretrained") }

func load(files fs.FS, place string) (*Model, error) {
	model, err := transformer.Load(files, kernel.Available()[0])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	return &Model{model}, nil
}

// Options tune Download. The zero value will do.
type Options struct {
	// Revision is a branch, a tag or a commit. The default is "main".
	Revision string
	// Progress is told how many bytes of a file have arrived, from 0 to total. It
	// isn't called for a file that is in the cache.
	Progress func(file string, done, total int64)
	// Client makes the requests. The default is http.DefaultClient.
	Client *http.Client
}

// Download loads a model of the Hugging Face hub, such as
// "sentence-transformers/all-MiniLM-L6-v2". It fetches the files that are missing
// or damaged in the hub's usual cache, and checks their hashes. Once it has them
// it makes no request, so a branch stays at the commit that was first fetched.
//
// It reads the variables HF_HOME, HF_HUB_CACHE, HF_ENDPOINT, HF_TOKEN,
// HF_HUB_OFFLINE and HF_HUB_DOWNLOAD_TIMEOUT.
func Download(ctx context.Context, name string, o Options) (*Model, error) {
	files, err := hub.Open(ctx, name, hub.Options(o))
	if err != nil {
		return nil, fmt.Errorf("pretrained: %w", err)
	}
	model, err := load(files, "pretrained: "+name)
	if err == nil {
		files.RememberAbsent()
	}
	return model, err
}
