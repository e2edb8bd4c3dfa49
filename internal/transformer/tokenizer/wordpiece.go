package tokenizer

import (
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"
)

// wordPiece is BERT's tokenizer. It covers a word with the longest known pieces
// from left to right: "unlockable" is "unlock", "##able".
type wordPiece struct {
	normalizer
	stripAccents   bool
	first, later   map[string]int
	unknown        int
	maxWordLength  int // in characters
	maxPieceLength int // in bytes
}

func newWordPiece(f *File, checkID func(int) error) (method, error) {
	if err := f.require("BertNormalizer", "BertPreTokenizer"); err != nil {
		return nil, err
	}
	w := &wordPiece{normalizer: f.Normalizer, stripAccents: f.Normalizer.Lowercase, later: map[string]int{}, maxWordLength: f.Model.MaxWordLength}
	if w.StripAccents != nil {
		w.stripAccents = *w.StripAccents
	}
	if err := json.Unmarshal(f.Model.Vocab, &w.first); err != nil {
		return nil, fmt.Errorf("the vocab: %w", err)
	}
	for piece, id := range w.first {
		if err := checkID(id); err != nil {
			return nil, err
		}
		if rest, ok := strings.CutPrefix(piece, f.Model.Continuation); ok {
			w.later[rest] = id
		}
		w.maxPieceLength = max(w.maxPieceLength, len(piece))
	}
	var known bool
	if w.unknown, known = w.first[f.Model.UnknownToken]; !known {
		return nil, fmt.Errorf("the vocab lacks the unk_token %q", f.Model.UnknownToken)
	}
	return w, nil
}

func (w *wordPiece) normalize(text string) string {
	var cleaned strings.Builder
	cleaned.Grow(len(text))
	for _, r := range text {
		switch {
		case w.Clean && isInvisible(r):
		case w.Chinese && unicode.Is(ideographs, r):
			cleaned.WriteString(" " + string(r) + " ")
		default:
			cleaned.WriteRune(r)
		}
	}
	text = cleaned.String()
	if w.stripAccents {
		text = strings.Map(dropAccent, norm.NFD.String(text))
	}
	if w.Lowercase {
		// Unicode's full mapping, which strings.ToLower lacks, keeps this one dot.
		text = strings.ToLower(strings.ReplaceAll(text, "İ", "i\u0307"))
	}
	return text
}

// The tokenizers library knows the categories of Unicode 8, and takes any later
// character for a letter.
var categorized = rangetable.Assigned("8.0.0")

func isOf(r rune, categories ...*unicode.RangeTable) bool {
	return unicode.In(r, categories...) && unicode.Is(categorized, r)
}

func isInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && !strings.ContainsRune("\t\n\r", r)
	}
	return r == utf8.RuneError || isOf(r, unicode.Cc, unicode.Cf, unicode.Co)
}

func dropAccent(r rune) rune {
	if isOf(r, unicode.Mn) {
		return -1
	}
	return r
}

// ideographs are the characters that BERT takes as a word each.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1}, {Lo: 0x4E00, Hi: 0x9FFF, Stride: 1}, {Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1}, {Lo: 0x2A700, Hi: 0x2B81F, Stride: 1}, {Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1}, {Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

// words splits at spaces, and makes a word of each mark of punctuation.
func (w *wordPiece) words(normalized string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := range strings.FieldsSeq(normalized) {
			for rest != "" {
				end := strings.IndexFunc(rest, isPunctuation)
				if end < 0 {
					end = len(rest)
				} else if end == 0 {
					_, end = utf8.DecodeRuneInString(rest)
				}
				if !yield(rest[:end]) {
					return
				}
				rest = rest[end:]
			}
		}
	}
}

func isPunctuation(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsPunct(r) || unicode.IsSymbol(r)
	}
	return isOf(r, unicode.P)
}

func (w *wordPiece) appendWord(ids []int, word string) []int {
	if utf8.RuneCountInString(word) > w.maxWordLength {
		return append(ids, w.unknown)
	}
	start := len(ids)
	for pieces := w.first; word != ""; pieces = w.later {
		id, length := longestPiece(pieces, word[:min(len(word), w.maxPieceLength)])
		if length == 0 {
			return append(ids[:start], w.unknown)
		}
		ids, word = append(ids, id), word[length:]
	}
	return ids
}

func longestPiece(pieces map[string]int, word string) (id, length int) {
	for ; word != ""; word = word[:len(word)-1] {
		if id, ok := pieces[word]; ok {
			return id, len(word)
		}
	}
	return 0, 0
}
