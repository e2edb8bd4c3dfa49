package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A File is what is read from tokenizer.json.
type File struct {
	AddedTokens   []addedToken  `json:"added_tokens"`
	Normalizer    normalizer    `json:"normalizer"`
	PreTokenizer  preTokenizer  `json:"pre_tokenizer"`
	PostProcessor postProcessor `json:"post_processor"`
	Model         struct {
		Type  string          `json:"type"`
		Vocab json.RawMessage `json:"vocab"`

		UnknownToken  string `json:"unk_token"`
		Continuation  string `json:"continuing_subword_prefix"`
		MaxWordLength int    `json:"max_input_chars_per_word"`

		UnknownID    *int `json:"unk_id"`
		ByteFallback bool `json:"byte_fallback"`
	} `json:"model"`
}

// kind is the model's type, which older files leave to be told from its fields.
func (f *File) kind() string {
	switch {
	case f.Model.Type != "":
		return f.Model.Type
	case f.Model.MaxWordLength > 0:
		return "WordPiece"
	case f.Model.UnknownID != nil:
		return "Unigram"
	}
	return ""
}

type addedToken struct {
	ID         int    `json:"id"`
	Content    string `json:"content"`
	SingleWord bool   `json:"single_word"`
	Normalized bool   `json:"normalized"`
}

type normalizer struct {
	Type string `json:"type"`

	Clean        bool  `json:"clean_text"`
	Chinese      bool  `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"`
	Lowercase    bool  `json:"lowercase"`

	Charsmap []byte `json:"precompiled_charsmap"`
}

type preTokenizer struct {
	Type  string         `json:"type"`
	Steps []preTokenizer `json:"pretokenizers"`

	Replacement string `json:"replacement"`
	Prefix      bool   `json:"add_prefix_space"`
	Scheme      string `json:"prepend_scheme"`
	Split       *bool  `json:"split"`
}

// String names the steps, with any setting that is not the usual one.
func (p preTokenizer) String() string {
	switch p.Type {
	case "Sequence":
		var names []string
		for _, step := range p.Steps {
			names = append(names, step.String())
		}
		return strings.Join(names, ", ")
	case "Metaspace":
		prefixes, splits := p.Scheme == "always" || p.Scheme == "" && p.Prefix, p.Split == nil || *p.Split
		if p.Replacement != wordStart || !prefixes || !splits {
			return "Metaspace with other settings"
		}
	}
	return p.Type
}

// require says which stage is not the one that goes with the tokenizer's kind.
func (f *File) require(normalizer, preTokenizer string) error {
	if f.Normalizer.Type != normalizer {
		return fmt.Errorf("the normalizer %q is not supported with %s, only %q is", f.Normalizer.Type, f.kind(), normalizer)
	}
	if f.PreTokenizer.String() != preTokenizer {
		return fmt.Errorf("the pre_tokenizer %q is not supported with %s, only %q is", f.PreTokenizer, f.kind(), preTokenizer)
	}
	return nil
}

type postProcessor struct {
	Type string `json:"type"`

	// Each is a token's text and its id.
	First [2]any `json:"cls"`
	Last  [2]any `json:"sep"`

	Template []struct {
		Token *struct {
			Name string `json:"id"`
		} `json:"SpecialToken"`
	} `json:"single"`
	Tokens map[string]struct {
		IDs []int `json:"ids"`
	} `json:"special_tokens"`
}

// markers returns the tokens that go around a sentence, such as [CLS] and [SEP].
func (p postProcessor) markers() (before, after []int, err error) {
	switch p.Type {
	case "BertProcessing", "RobertaProcessing":
		first, hasFirst := p.First[1].(float64)
		last, hasLast := p.Last[1].(float64)
		if !hasFirst || !hasLast {
			return nil, nil, errors.New("the post_processor lacks the id of cls or sep")
		}
		return []int{int(first)}, []int{int(last)}, nil
	case "TemplateProcessing":
		side := &before
		for _, part := range p.Template {
			if part.Token == nil {
				side = &after
			} else {
				*side = append(*side, p.Tokens[part.Token.Name].IDs...)
			}
		}
		return before, after, nil
	}
	return nil, nil, fmt.Errorf("the post_processor %q is not supported", p.Type)
}
