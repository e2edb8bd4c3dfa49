package pretrained_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/intently/intently/intent/pretrained"
	"github.com/intently/intently/internal/testkit"
)

func TestMain(m *testing.M) {
	// The clock behind pack regexes' time-outs stops by itself, a little later.
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("github.com/dlclark/regexp2/v2.runClock"))
}

const weights = "model.safetensors"

// An edit changes the files of the tiny model.
type edit func(files fstest.MapFS)

func replace(name, old, by string) edit {
	return func(files fstest.MapFS) {
		if !bytes.Contains(files[name].Data, []byte(old)) {
			panic(name + " lacks " + old)
		}
		files[name].Data = bytes.Replace(files[name].Data, []byte(old), []byte(by), 1)
	}
}

func write(name, content string) edit {
	return func(files fstest.MapFS) { files[name] = &fstest.MapFile{Data: []byte(content)} }
}

func remove(name string) edit { return func(files fstest.MapFS) { delete(files, name) } }

// eachTensor rewrites the weights. A tensor that is given no name is left out.
func eachTensor(change func(name string, t *testkit.Tensor) string) edit {
	tensors := map[string]testkit.Tensor{}
	for name, t := range testkit.TinyTensors() {
		if name = change(name, &t); name != "" {
			tensors[name] = t
		}
	}
	return write(weights, string(testkit.Safetensors(tensors)))
}

func tiny(edits ...edit) fstest.MapFS {
	files := testkit.TinyModel()
	for _, e := range edits {
		e(files)
	}
	return files
}

func load(t require.TestingT, files fs.FS) *pretrained.Model {
	model, err := pretrained.LoadFS(files)
	require.NoError(t, err)
	return model
}

func vector(t require.TestingT, model *pretrained.Model, text string) []float32 {
	vectors, err := model.Embed(context.Background(), []string{text})
	require.NoError(t, err)
	return vectors[0]
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func TestAFolderAndAZipHoldTheSameModel(t *testing.T) {
	want := vector(t, load(t, tiny()), "open the gate")
	require.Len(t, want, 32)

	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, tiny()))
	model, err := pretrained.Load(dir)
	require.NoError(t, err)
	assert.Equal(t, want, vector(t, model, "open the gate"))

	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	require.NoError(t, w.AddFS(tiny()))
	require.NoError(t, w.Close())
	zipped, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	require.NoError(t, err)
	assert.Equal(t, want, vector(t, load(t, zipped), "open the gate"))

	_, err = pretrained.Load(filepath.Join(dir, "nowhere"))
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, err = pretrained.Load(filepath.Join(dir, weights))
	assert.ErrorContains(t, err, "is a file, and a model is a folder")
	_, err = pretrained.Load(filepath.Join(dir, "1_Pooling"))
	assert.ErrorContains(t, err, "1_Pooling: config.json: the model_type")
}

func inHalves(kind string, half func(bits uint32) uint16) edit {
	return eachTensor(func(name string, t *testkit.Tensor) string {
		var data []byte
		for i := 0; i < len(t.Data); i += 4 {
			data = binary.LittleEndian.AppendUint16(data, half(binary.LittleEndian.Uint32(t.Data[i:])))
		}
		t.Type, t.Data = kind, data
		return name
	})
}

func TestFilesAsTheyAreReallySavedGiveTheSameVector(t *testing.T) {
	want := vector(t, load(t, tiny()), "open the gate")
	for name, e := range map[string]edit{
		"a byte order mark":  replace("config.json", "{", "\uFEFF{"),
		"Windows' line ends": replace("modules.json", "\n", "\r\n"),
		"bfloat16":           inHalves("BF16", func(bits uint32) uint16 { return uint16(bits >> 16) }),
		"float16": inHalves("F16", func(bits uint32) uint16 {
			return uint16(bits>>16&0x8000 | (max(bits&^(1<<31), 112<<23)-112<<23)>>13)
		}),
		"the names of a model with a head": eachTensor(func(name string, _ *testkit.Tensor) string { return "bert." + name }),
		"the names of early checkpoints": eachTensor(func(name string, _ *testkit.Tensor) string {
			return strings.NewReplacer("Norm.weight", "Norm.gamma", "Norm.bias", "Norm.beta").Replace(name)
		}),
		"a tokenizer without a type": replace("tokenizer.json", `"type": "WordPiece",`, ""),
		"pooling by name":            write("1_Pooling/config.json", `{"pooling_mode": "mean"}`),
	} {
		assert.Equal(t, want, vector(t, load(t, tiny(e)), "open the gate"), name)
	}
}

func TestTheModelsOwnPoolingIsFollowed(t *testing.T) {
	// With no text there are two tokens, so the mean and the first give the second.
	pooled := func(mode string) []float32 {
		return vector(t, load(t, tiny(write("1_Pooling/config.json", `{"pooling_mode_`+mode+`": true}`),
			write("modules.json", `[{"path": "1_Pooling", "type": "sentence_transformers.models.Pooling"}]`))), "")
	}
	mean, first, greatest := pooled("mean_tokens"), pooled("cls_token"), pooled("max_tokens")
	require.NotEqual(t, mean, first)
	for i := range mean {
		assert.InDelta(t, max(first[i], 2*mean[i]-first[i]), greatest[i], 1e-5)
	}
	assert.Equal(t, mean, vector(t, load(t, tiny(remove("modules.json"))), ""), "the default")

	normalized := vector(t, load(t, tiny()), "")
	assert.InDelta(t, 1, dot(normalized, normalized), 1e-5)
	assert.InDelta(t, math.Sqrt(dot(mean, mean)), dot(normalized, mean), 1e-4)
	assert.Greater(t, dot(mean, mean), 2.0)
}

func TestTheModelsOwnLengthAndCaseAreFollowed(t *testing.T) {
	const settings = "sentence_bert_config.json"
	for want, edits := range map[int][]edit{
		40: nil,
		48: {remove(settings), write("tokenizer_config.json", `{"model_max_length": 1000000000000000019884624838656}`)},
		9:  {remove(settings), write("tokenizer_config.json", `{"model_max_length": 9}`)},
	} {
		model, long := load(t, tiny(edits...)), strings.Repeat("abc ", 1<<16)
		tokens := model.Tokens(long)
		assert.Len(t, tokens, want)
		assert.Equal(t, 2, tokens[want-1], "it still ends with [SEP]")
		assert.Equal(t, vector(t, model, long[:100]), vector(t, model, long))
	}
	cased := replace("tokenizer.json", `"lowercase": true`, `"lowercase": false`)
	assert.Equal(t, []int{1, 0, 3, 2}, load(t, tiny(cased)).Tokens("A a"))
	assert.Equal(t, []int{1, 3, 3, 2}, load(t, tiny(cased, replace(settings, "false", "true"))).Tokens("A a"))
}

func TestWhatCannotBeRunIsRefusedWithItsCause(t *testing.T) {
	const config, tokenizer, pooling, bias = "config.json", "tokenizer.json", "1_Pooling/config.json", "encoder.layer.0.output.dense.bias"
	set := func(setting string) edit { return replace(config, "}", ", "+setting+"}") }
	changeBias := func(change func(t *testkit.Tensor)) edit {
		return eachTensor(func(name string, t *testkit.Tensor) string {
			if name == bias {
				change(t)
			}
			return name
		})
	}
	whole := string(tiny()[weights].Data)
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 90868376\n"
	for _, c := range []struct {
		edit
		want string
	}{
		{remove(config), "config.json: file does not exist"},
		{write(config, `{"model_type": "be`), "config.json: the file is damaged"},
		{set(`"model_type": "xlm-roberta"`), `config.json: the model_type "xlm-roberta" is not supported`},
		{set(`"hidden_act": "relu"`), `the hidden_act "relu"`},
		{set(`"position_embedding_type": "alibi"`), `the position_embedding_type "alibi"`},
		{set(`"is_decoder": true`), "a decoder"},
		{set(`"layer_norm_eps": 0`), "layer_norm_eps is 0"},
		{set(`"num_hidden_layers": 1000000`), "num_hidden_layers is 1000000, and must be from 1 to 48"},
		{set(`"num_attention_heads": 0`), "num_attention_heads is 0"},
		{set(`"hidden_size": 312`), "must be multiples of 32"},
		{set(`"vocab_size": 1000000`), "has the shape [55 32], but config.json implies [1000000 32]"},
		{set(`"vocab_size": 54`), "tokenizer.json: there is a token 54, but the model has 54 tokens"},
		{set(`"num_hidden_layers": 2`), "model.safetensors: there is no tensor encoder.layer.1."},
		{replace("modules.json", "models.Normalize", "models.Dense"), `modules.json: the module "sentence_transformers.models.Dense"`},
		{remove(pooling), "1_Pooling/config.json: file does not exist"},
		{replace(pooling, "false", "true"), `pooling by "cls_token and mean_tokens" is not supported`},
		{replace("sentence_bert_config.json", "40", "2"), "leaves none for the text"},
		{remove(tokenizer), "tokenizer.json: file does not exist"},
		{write(tokenizer, pointer), "tokenizer.json: the file is a Git LFS pointer"},
		{replace(tokenizer, "WordPiece", "BPE"), `the tokenizer "BPE" is not supported`},
		{replace(tokenizer, "BertNormalizer", "NFKC"), `the normalizer "NFKC" is not supported`},
		{replace(tokenizer, "BertPreTokenizer", "ByteLevel"), `the pre_tokenizer "ByteLevel" is not supported`},
		{replace(tokenizer, "BertProcessing", "ByteLevel"), `the post_processor "ByteLevel" is not supported`},
		{replace(tokenizer, `["[CLS]", 1]`, `["[CLS]", -1]`), "there is a token -1"},
		{replace(tokenizer, `"unk_token": "[UNK]"`, `"unk_token": "?"`), `lacks the unk_token "?"`},
		{remove(weights), "model.safetensors: file does not exist"},
		{write(weights, ""), "model.safetensors: the file is damaged"},
		{write(weights, pointer), "model.safetensors: the file is a Git LFS pointer"},
		{write(weights, "<html>Sign in to use this network</html>"), "doesn't start with the length of a header"},
		{write(weights, whole[:len(whole)-1]), "the file is damaged: it ends before the tensor"},
		{replace(weights, `"shape":`, `"shape"!`), "the file is damaged: invalid character"},
		{replace(weights, "[128,256]", "[100,228]"), "overlaps another"},
		{changeBias(func(t *testkit.Tensor) { t.Type = "I8" }), bias + ` is of type "I8"`},
		{changeBias(func(t *testkit.Tensor) { t.Data = t.Data[4:] }), "don't fit its shape"},
		{changeBias(func(t *testkit.Tensor) { copy(t.Data, "\xff\xff\xff\xff") }), bias + " has a value that is not a number"},
	} {
		model, err := pretrained.LoadFS(tiny(c.edit))
		assert.ErrorContains(t, err, c.want)
		assert.Nil(t, model)
	}
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	for name, size := range map[string]int64{"tokenizer.json": 65 << 20, weights: 5 << 30} {
		dir := t.TempDir()
		require.NoError(t, os.CopyFS(dir, tiny()))
		require.NoError(t, os.Truncate(filepath.Join(dir, name), size))
		_, err := pretrained.Load(dir)
		assert.ErrorContains(t, err, name+": the file has")
	}
}

func TestWeightsThatOverflowGiveNoVector(t *testing.T) {
	model := load(t, tiny(eachTensor(func(name string, t *testkit.Tensor) string {
		if strings.HasSuffix(name, "LayerNorm.weight") {
			t.Data = bytes.Repeat([]byte{0x7F}, len(t.Data))
		}
		return name
	})))
	_, err := model.Embed(t.Context(), []string{"hello"})
	assert.ErrorContains(t, err, "weights are damaged")
}

func TestAVectorDoesNotDependOnItsBatchOrOnOtherCalls(t *testing.T) {
	model := load(t, tiny())
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringMatching(`[a-z ]{0,50}`), 0, 20).Draw(t, "texts")
		var batches [2][][]float32
		var calls sync.WaitGroup
		for i := range batches {
			calls.Go(func() { batches[i], _ = model.Embed(context.Background(), texts) })
		}
		alone := [][]float32{}
		for _, text := range texts {
			alone = append(alone, vector(t, model, text))
		}
		calls.Wait()
		require.Equal(t, [2][][]float32{alone, alone}, batches)
	})
}

func TestEmbedEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	vectors, err := load(t, tiny()).Embed(ctx, make([]string, 100))
	assert.ErrorIs(t, err, context.Canceled)
	assert.Nil(t, vectors)
}

func FuzzLoad(f *testing.F) {
	names := []string{"config.json", "modules.json", "1_Pooling/config.json", "sentence_bert_config.json", "tokenizer.json", weights}
	base := tiny()
	for i, name := range names {
		f.Add(uint8(i), uint16(20), base[name].Data[20:24], "héllo [SEP] 世界\xff")
	}
	f.Fuzz(func(_ *testing.T, file uint8, at uint16, patch []byte, text string) {
		files := fstest.MapFS{}
		for name, file := range base {
			files[name] = &fstest.MapFile{Data: bytes.Clone(file.Data)}
		}
		data := files[names[int(file)%len(names)]].Data
		copy(data[int(at)%len(data):], patch)
		if model, err := pretrained.LoadFS(files); err == nil {
			_, _ = model.Embed(context.Background(), []string{text})
		}
	})
}
