package testkit

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"slices"
	"testing/fstest"
)

// A Tensor is an entry of a safetensors file.
type Tensor struct {
	Type  string
	Shape []int
	Data  []byte
}

// TinyModel returns the files of a BERT with one layer of random weights. It
// reads up to 40 tokens, each a letter, and its vectors have 32 numbers.
func TinyModel() fstest.MapFS {
	vocab := map[string]int{"[UNK]": 0, "[CLS]": 1, "[SEP]": 2}
	for i := range 26 {
		letter := string(rune('a' + i))
		vocab[letter], vocab["##"+letter] = 3+2*i, 4+2*i
	}
	vocabJSON, _ := json.Marshal(vocab)
	files := fstest.MapFS{"model.safetensors": {Data: Safetensors(TinyTensors())}}
	for name, content := range map[string]string{
		"config.json": `{"model_type": "bert", "vocab_size": 55, "max_position_embeddings": 48, "num_hidden_layers": 1,
			"num_attention_heads": 2, "hidden_size": 32, "intermediate_size": 64}`,
		"modules.json": `[{"path": "", "type": "sentence_transformers.models.Transformer"},
			{"path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
			{"path": "2_Normalize", "type": "sentence_transformers.models.Normalize"}]`,
		"1_Pooling/config.json":     `{"pooling_mode_cls_token": false, "pooling_mode_mean_tokens": true}`,
		"sentence_bert_config.json": `{"max_seq_length": 40, "do_lower_case": false}`,
		"tokenizer.json": `{"added_tokens": [{"id": 2, "content": "[SEP]"}],
			"normalizer": {"type": "BertNormalizer", "clean_text": true, "lowercase": true}, "pre_tokenizer": {"type": "BertPreTokenizer"},
			"post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
			"model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
			"vocab": ` + string(vocabJSON) + `}}`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

// TinyTensors are the weights of TinyModel. Each is a multiple of 1/128 below 1,
// which every type of float holds exactly.
func TinyTensors() map[string]Tensor {
	const hidden, inner, layer = 32, 64, "encoder.layer.0."
	tensors := map[string]Tensor{}
	add := func(name string, shape ...int) {
		size, random := 1, rand.New(rand.NewPCG(1, uint64(crc32.ChecksumIEEE([]byte(name)))))
		for _, n := range shape {
			size *= n
		}
		values := make([]float32, size)
		for i := range values {
			values[i] = float32(random.IntN(255)-127) / 128
		}
		data, _ := binary.Append(nil, binary.LittleEndian, values)
		tensors[name] = Tensor{"F32", shape, data}
	}
	for name, rows := range map[string]int{"word": 55, "position": 48, "token_type": 2} {
		add("embeddings."+name+"_embeddings.weight", rows, hidden)
	}
	for name, shape := range map[string][]int{
		"embeddings.LayerNorm": {hidden}, layer + "attention.output.LayerNorm": {hidden}, layer + "output.LayerNorm": {hidden},
		layer + "attention.self.query": {hidden, hidden}, layer + "attention.self.key": {hidden, hidden},
		layer + "attention.self.value": {hidden, hidden}, layer + "attention.output.dense": {hidden, hidden},
		layer + "intermediate.dense": {inner, hidden}, layer + "output.dense": {hidden, inner},
	} {
		add(name+".weight", shape...)
		add(name+".bias", shape[0])
	}
	return tensors
}

// Safetensors writes tensors in the order of their names.
func Safetensors(tensors map[string]Tensor) []byte {
	header := map[string]any{"__metadata__": map[string]string{"format": "pt"}}
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(tensors)) {
		t := tensors[name]
		header[name] = map[string]any{"dtype": t.Type, "shape": t.Shape, "data_offsets": []int{len(data), len(data) + len(t.Data)}}
		data = append(data, t.Data...)
	}
	text, _ := json.Marshal(header)
	return fmt.Appendf(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), "%s%s", text, data)
}
