package transformer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/charset"
	"github.com/intently/intently/internal/transformer/kernel"
)

// Limits, all of which BERT-large is within.
const (
	maxJSONBytes    = 64 << 20
	maxWeightsBytes = 4 << 30
	maxLayers       = 48
	maxVocabulary   = 1 << 20
	maxPositions    = 8192
	maxBuckets      = 1024
)

// A config is what a model's JSON files say.
type config struct {
	Type         string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	Decoder      bool    `json:"is_decoder"`
	Vocabulary   int     `json:"vocab_size"`
	Positions    int     `json:"max_position_embeddings"`
	Segments     int     `json:"type_vocab_size"`
	Buckets      int     `json:"relative_attention_num_buckets"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Hidden       int     `json:"hidden_size"`
	Inner        int     `json:"intermediate_size"`
	Epsilon      float32 `json:"layer_norm_eps"`

	architecture
	maxTokens  int
	lowercase  bool
	pool       pooling
	unitLength bool
}

// An architecture is how the families of model differ.
type architecture struct {
	// The names of a layer's tensors.
	query, key, value, output, attentionNorm string
	// firstPosition is the row of the position embeddings for the first token.
	firstPosition int
	// relative is set if attention has a bias for the distance between two
	// tokens. Otherwise the embeddings have one for the first segment of text.
	relative bool
}

var architectures = map[string]architecture{
	"bert": {query: "attention.self.query", key: "attention.self.key", value: "attention.self.value",
		output: "attention.output.dense", attentionNorm: "attention.output.LayerNorm"},
	"mpnet": {query: "attention.attn.q", key: "attention.attn.k", value: "attention.attn.v",
		output: "attention.attn.o", attentionNorm: "attention.LayerNorm", firstPosition: 2, relative: true},
}

func readConfig(files fs.FS) (config, error) {
	const name = "config.json"
	c := config{Activation: "gelu", PositionType: "absolute", Segments: 2, Buckets: distanceBuckets, Epsilon: 1e-12, pool: meanOfTokens}
	if err := readJSON(files, name, &c); err != nil {
		return c, err
	}
	c.architecture = architectures[c.Type]
	if err := c.check(); err != nil {
		return c, inFile(name, err)
	}
	if err := c.readModules(files); err != nil {
		return c, err
	}
	return c, c.readLength(files)
}

func (c *config) check() error {
	switch {
	case c.architecture == architecture{}:
		return fmt.Errorf("the model_type %q is not supported, only bert and mpnet are", c.Type)
	case c.Activation != "gelu":
		return fmt.Errorf("the hidden_act %q is not supported, only gelu is", c.Activation)
	case c.PositionType != "absolute":
		return fmt.Errorf("the position_embedding_type %q is not supported, only absolute is", c.PositionType)
	case c.Decoder:
		return errors.New("a decoder is not supported")
	case c.Epsilon <= 0:
		return fmt.Errorf("layer_norm_eps is %v, and must be above 0", c.Epsilon)
	}
	for _, size := range []struct {
		name               string
		value, least, most int
	}{
		{"vocab_size", c.Vocabulary, 1, maxVocabulary},
		{"max_position_embeddings", c.Positions, c.firstPosition + 1, maxPositions},
		{"type_vocab_size", c.Segments, 1, maxPositions},
		{"relative_attention_num_buckets", c.Buckets, distanceBuckets, maxBuckets},
		{"num_hidden_layers", c.Layers, 1, maxLayers},
		{"hidden_size", c.Hidden, kernel.Width, kernel.MaxWidth},
		{"intermediate_size", c.Inner, kernel.Width, kernel.MaxWidth},
		{"num_attention_heads", c.Heads, 1, c.Hidden},
	} {
		if size.value < size.least || size.value > size.most {
			return fmt.Errorf("%s is %d, and must be from %d to %d", size.name, size.value, size.least, size.most)
		}
	}
	if c.Hidden%kernel.Width != 0 || c.Inner%kernel.Width != 0 || c.Hidden%(c.Heads*kernel.Lanes) != 0 {
		return fmt.Errorf("hidden_size (%d) and intermediate_size (%d) must be multiples of %d, and each of the %d heads a multiple of %d",
			c.Hidden, c.Inner, kernel.Width, c.Heads, kernel.Lanes)
	}
	return nil
}

// readModules reads what follows the layers. A model without modules.json takes
// the mean of its tokens, as in sentence-transformers.
func (c *config) readModules(files fs.FS) error {
	const name = "modules.json"
	var modules []struct{ Type, Path string }
	if err := optional(readJSON(files, name, &modules)); err != nil {
		return err
	}
	for _, module := range modules {
		switch kind := module.Type[strings.LastIndex(module.Type, ".")+1:]; {
		case kind == "Transformer" && module.Path == "":
		case kind == "Normalize":
			c.unitLength = true
		case kind == "Pooling":
			if err := c.readPooling(files, path.Join(module.Path, "config.json")); err != nil {
				return err
			}
		default:
			return fmt.Errorf("%s: the module %q, in the folder %q, is not supported", name, module.Type, module.Path)
		}
	}
	return nil
}

func (c *config) readPooling(files fs.FS, name string) error {
	var settings map[string]any
	if err := readJSON(files, name, &settings); err != nil {
		return err
	}
	var modes []string
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if mode, ok := strings.CutPrefix(key, "pooling_mode_"); ok && settings[key] == true {
			modes = append(modes, mode)
		} else if key == "pooling_mode" {
			modes = append(modes, fmt.Sprint(settings[key]))
		}
	}
	switch mode := strings.Join(modes, " and "); mode {
	case "mean", "mean_tokens":
		c.pool = meanOfTokens
	case "cls", "cls_token":
		c.pool = firstToken
	case "max", "max_tokens":
		c.pool = maxOfTokens
	default:
		return fmt.Errorf("%s: pooling by %q is not supported, only by one of mean, cls and max", name, mode)
	}
	return nil
}

// readLength finds how many tokens the model reads, which is often fewer than it has positions for.
func (c *config) readLength(files fs.FS) error {
	var own struct {
		Length    float64 `json:"max_seq_length"`
		Lowercase bool    `json:"do_lower_case"`
	}
	var tokenizer struct {
		Length float64 `json:"model_max_length"` // 1e30 stands for no limit
	}
	err := optional(readJSON(files, "sentence_bert_config.json", &own))
	if err == nil && own.Length == 0 {
		err = optional(readJSON(files, "tokenizer_config.json", &tokenizer))
	}
	c.lowercase = own.Lowercase
	c.maxTokens = int(max(0, min(cmp.Or(own.Length, tokenizer.Length, maxPositions), float64(c.Positions-c.firstPosition))))
	return err
}

func optional(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func readJSON(files fs.FS, name string, into any) error {
	file, size, err := open(files, name, maxJSONBytes)
	if err != nil {
		return inFile(name, err)
	}
	defer file.Close()
	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return inFile(name, err)
	}
	if err := json.Unmarshal(charset.Decode(data), into); err != nil {
		return inFile(name, damaged(data, err))
	}
	return nil
}

func open(files fs.FS, name string, limit int64) (_ fs.File, size int64, _ error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && info.Size() > limit {
		err = fmt.Errorf("the file has %d MiB, and the limit is %d MiB", info.Size()>>20, limit>>20)
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

// damaged says why a file that starts so can't be read. Most often it is what
// a git clone leaves when Git LFS is not installed.
func damaged(start []byte, cause error) error {
	if bytes.HasPrefix(start, []byte("version ")) {
		return errors.New(`the file is a Git LFS pointer; "git lfs pull" fetches its content`)
	}
	return fmt.Errorf("the file is damaged: %w", cause)
}

// inFile names the file, once.
func inFile(name string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == name {
		err = e.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
