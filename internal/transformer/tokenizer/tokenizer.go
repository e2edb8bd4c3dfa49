// Package tokenizer turns text into a model's token ids, as Hugging Face's
// tokenizers library does with the same tokenizer.json. It knows two kinds:
// BERT's WordPiece, and SentencePiece's Unigram.
package tokenizer

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Tokenizer is safe for concurrent use.
type Tokenizer struct {
	method
	// Added tokens are found in the text as it was given, or once normalized.
	addedRaw, addedNormalized []addedToken
	before, after             []int
	size                      int
}

// A method is the stages in which the kinds of tokenizer differ.
type method interface {
	normalize(text string) string
	words(normalized string) iter.Seq[string]
	appendWord(ids []int, word string) []int
}

// New builds the tokenizer that f describes, for a model with so many tokens.
func New(f *File, size int) (*Tokenizer, error) {
	t := &Tokenizer{size: size}
	var err error
	switch kind := f.kind(); kind {
	case "WordPiece":
		t.method, err = newWordPiece(f, t.checkID)
	case "Unigram":
		t.method, err = newUnigram(f, t.checkID)
	default:
		err = fmt.Errorf("the tokenizer %q is not supported, only WordPiece and Unigram are", kind)
	}
	if err != nil {
		return nil, err
	}
	if t.before, t.after, err = f.PostProcessor.markers(); err != nil {
		return nil, err
	}
	ids := slices.Concat(t.before, t.after)
	for _, token := range f.AddedTokens {
		if token.SingleWord {
			return nil, fmt.Errorf("the added token %q: single_word is not supported", token.Content)
		}
		list := &t.addedRaw
		if token.Normalized {
			list, token.Content = &t.addedNormalized, t.normalize(token.Content)
		}
		if token.Content != "" {
			*list, ids = append(*list, token), append(ids, token.ID)
		}
	}
	if len(t.before) == 0 && len(t.after) == 0 {
		return nil, errors.New("the post_processor adds no token to mark a sentence")
	}
	return t, errors.Join(t.checkID(slices.Min(ids)), t.checkID(slices.Max(ids)))
}

func (t *Tokenizer) checkID(id int) error {
	if id < 0 || id >= t.size {
		return fmt.Errorf("there is a token %d, but the model has %d tokens", id, t.size)
	}
	return nil
}

// Markers is the number of tokens that Encode puts around every text.
func (t *Tokenizer) Markers() int { return len(t.before) + len(t.after) }

// Encode returns at most limit ids, the markers included. The end of a longer
// text is left out.
func (t *Tokenizer) Encode(text string, limit int) []int {
	const usualLength = 24
	ids, room := append(make([]int, 0, usualLength), t.before...), limit-len(t.after)
	appendWords := func(normalized string) {
		for word := range t.words(normalized) {
			if ids = t.appendWord(ids, word); len(ids) >= room {
				return
			}
		}
	}
	// around finds the added tokens, and hands the text between them to rest.
	around := func(text string, added []addedToken, rest func(string)) {
		for text != "" && len(ids) < room {
			before, token := firstAdded(text, added)
			if rest(before); token == nil {
				return
			}
			ids, text = append(ids, token.ID), text[len(before)+len(token.Content):]
		}
	}
	around(strings.ToValidUTF8(text, "\uFFFD"), t.addedRaw, func(raw string) {
		around(t.normalize(raw), t.addedNormalized, appendWords)
	})
	return append(ids[:min(len(ids), room)], t.after...)
}

// firstAdded finds the earliest token, and of two that start together the longer.
func firstAdded(text string, added []addedToken) (before string, first *addedToken) {
	before = text
	for i := range added {
		token := &added[i]
		at := strings.Index(text[:min(len(text), len(before)+len(token.Content))], token.Content)
		if at >= 0 && (at < len(before) || len(token.Content) > len(first.Content)) {
			before, first = text[:at], token
		}
	}
	return before, first
}
