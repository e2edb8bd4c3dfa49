package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	wordStart = "▁"
	// unknownPenalty is how much less likely an unknown character is than the rarest piece.
	unknownPenalty = 10
	// maxPieceLength, in bytes, bounds the work for each character of a text.
	maxPieceLength = 256
)

// unigram is SentencePiece's tokenizer. It covers a word with the pieces whose
// probabilities have the greatest product.
type unigram struct {
	charsmap
	pieces  map[string]piece
	unknown piece
	longest int // in bytes
}

type piece struct {
	id    int
	score float64
}

func newUnigram(f *File, checkID func(int) error) (method, error) {
	if err := f.require("Precompiled", "WhitespaceSplit, Metaspace"); err != nil {
		return nil, err
	}
	if f.Model.UnknownID == nil || f.Model.ByteFallback {
		return nil, errors.New("a Unigram tokenizer needs an unk_id, and byte_fallback is not supported")
	}
	var vocab [][2]any
	if err := json.Unmarshal(f.Model.Vocab, &vocab); err != nil {
		return nil, fmt.Errorf("the vocab: %w", err)
	}
	u := &unigram{pieces: make(map[string]piece, len(vocab)), unknown: piece{id: *f.Model.UnknownID}}
	for id, entry := range vocab {
		text, isText := entry[0].(string)
		score, isScore := entry[1].(float64)
		if !isText || !isScore || len(text) > maxPieceLength {
			return nil, fmt.Errorf("entry %d of the vocab is not a piece of up to %d bytes and its score", id, maxPieceLength)
		}
		u.pieces[text] = piece{id, score}
		u.longest, u.unknown.score = max(u.longest, len(text)), min(u.unknown.score, score-unknownPenalty)
	}
	var err error
	u.charsmap, err = newCharsmap(f.Normalizer.Charsmap)
	return u, errors.Join(err, checkID(len(vocab)-1), checkID(u.unknown.id))
}

// words returns each word with wordStart before it.
func (u *unigram) words(normalized string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for field := range strings.FieldsSeq(normalized) {
			for word := range strings.SplitSeq(strings.TrimPrefix(field, wordStart), wordStart) {
				if !yield(wordStart + word) {
					return
				}
			}
		}
	}
}

// appendWord is the Viterbi algorithm.
func (u *unigram) appendWord(ids []int, word string) []int {
	// best[end] is the last piece of the likeliest way to cover word[:end].
	type step struct {
		id, length int
		total      float64
	}
	best := make([]step, len(word)+1)
	for start, r := range word {
		oneCharacter := start + utf8.RuneLen(r)
		for end := oneCharacter; end <= min(len(word), max(oneCharacter, start+u.longest)); end++ {
			if end < len(word) && !utf8.RuneStart(word[end]) {
				continue
			}
			p, known := u.pieces[word[start:end]]
			if !known && end == oneCharacter {
				p, known = u.unknown, true
			}
			if total := best[start].total + p.score; known && (best[end].length == 0 || total > best[end].total) {
				best[end] = step{p.id, end - start, total}
			}
		}
	}
	first := len(ids)
	for end := len(word); end > 0; end -= best[end].length {
		id := best[end].id
		if stillUnknown := id == u.unknown.id && len(ids) > first && ids[len(ids)-1] == id; !stillUnknown {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids[first:])
	return ids
}
