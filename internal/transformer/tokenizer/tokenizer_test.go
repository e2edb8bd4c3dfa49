package tokenizer_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/transformer/tokenizer"
)

const size = 20

// charsmap replaces "A" by "a".
func charsmap() []byte {
	const hasLeaf, offsetShift, isLeaf = 1 << 8, 10, 1 << 31
	var trie [128]uint32
	trie['A'], trie['A'^1] = 'A'|hasLeaf|1<<offsetShift, isLeaf
	data, _ := binary.Append(binary.LittleEndian.AppendUint32(nil, 4*uint32(len(trie))), binary.LittleEndian, trie)
	return append(data, "a\x00"...)
}

func unigram(charsmap []byte) string {
	return `{"added_tokens": [{"id": 9, "content": "<x"}, {"id": 10, "content": "<x>"}, {"id": 11, "content": "<a>", "normalized": true}],
		"normalizer": {"type": "Precompiled", "precompiled_charsmap": "` + base64.StdEncoding.EncodeToString(charsmap) + `"},
		"pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"}]},
		"post_processor": {"type": "TemplateProcessing", "single": [{"SpecialToken": {"id": "<s>"}}, {"Sequence": {"id": "A"}}, {"SpecialToken": {"id": "</s>"}}],
			"special_tokens": {"<s>": {"ids": [0]}, "</s>": {"ids": [1]}}},
		"model": {"unk_id": 2, "vocab": [["<s>", 0], ["</s>", 0], ["<unk>", 0], ["▁", -1], ["▁a", -2], ["▁ab", -3], ["bc", -2], ["c", -5], ["a", -4]]}}`
}

func build(text string) (*tokenizer.Tokenizer, error) {
	var file tokenizer.File
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		return nil, err
	}
	return tokenizer.New(&file, size)
}

func TestUnigram(t *testing.T) {
	tok, err := build(unigram(charsmap()))
	require.NoError(t, err)
	for text, want := range map[string][]int{
		"ab":            {0, 5, 1},
		"abc":           {0, 4, 6, 1},     // the likeliest pieces, not the longest
		"Aa":            {0, 4, 8, 1},     // normalized
		"a🦜\xffé":       {0, 4, 2, 1},     // unknown characters in a row are one token
		"a▁a":           {0, 4, 4, 1},     // the mark of a word's start is one
		"a<x><x":        {0, 4, 10, 9, 1}, // the longer of two added tokens
		"<A>":           {0, 11, 1},
		"a a a c <x> a": {0, 4, 4, 4, 3, 1},
	} {
		assert.Equal(t, want, tok.Encode(text, 6), text)
	}
}

func TestAUnigramThatCannotBeFollowedIsRefused(t *testing.T) {
	for _, c := range []struct{ old, by, want string }{
		{`"always"`, `"first"`, "Metaspace with other settings"},
		{`"unk_id": 2`, `"unk_id": 2, "byte_fallback": true`, "byte_fallback is not supported"},
		{`"unk_id": 2`, `"unk_id": 20`, "there is a token 20"},
		{`["c", -5]`, `["c"]`, "entry 7 of the vocab"},
		{`"normalized": true`, `"single_word": true`, "single_word is not supported"},
		{`"single"`, `"pair"`, "adds no token"},
		{`charsmap": "AAI`, `charsmap": "ZZZ`, "precompiled_charsmap is damaged"},
	} {
		_, err := build(strings.Replace(unigram(charsmap()), c.old, c.by, 1))
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzUnigram(f *testing.F) {
	f.Add(charsmap(), "Abc e\u0301 <x> 👨‍👩‍👧\x00")
	f.Fuzz(func(t *testing.T, charsmap []byte, text string) {
		tok, err := build(unigram(charsmap))
		if err != nil {
			return
		}
		ids := tok.Encode(text, 16)
		require.LessOrEqual(t, len(ids), 16)
		for _, id := range ids {
			require.True(t, 0 <= id && id < size)
		}
	})
}

func TestWordPiece(t *testing.T) {
	const file = `{"normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
		"pre_tokenizer": {"type": "BertPreTokenizer"}, "post_processor": {"type": "RobertaProcessing", "cls": ["<s>", 0], "sep": ["</s>", 1]},
		"model": {"unk_token": "?", "continuing_subword_prefix": "##", "max_input_chars_per_word": 5,
			"vocab": {"?": 2, "a": 3, "ab": 4, "##a": 5, "##bc": 6, "$": 7, "水": 8, "á": 9}}}`
	tok, err := build(file)
	require.NoError(t, err)
	for text, want := range map[string][]int{
		"ÁBa":              {0, 4, 5, 1},
		"abc":              {0, 2, 1}, // the longest piece first, with no second try
		"a$a«":             {0, 3, 7, 3, 2, 1},
		"a水a":              {0, 3, 8, 3, 1},
		"a\x00\u200b\xffb": {0, 4, 1},
		"a\u00a0a\na":      {0, 3, 3, 3, 1},
		"aaaaaa":           {0, 2, 1},
		"a\u1dfb":          {0, 2, 1}, // an accent that is newer than Unicode 8
	} {
		assert.Equal(t, want, tok.Encode(text, 6), text)
	}
	tok, err = build(strings.Replace(file, `"lowercase"`, `"strip_accents": false, "lowercase"`, 1))
	require.NoError(t, err)
	assert.Equal(t, []int{0, 9, 1}, tok.Encode("Á", 6))
}
