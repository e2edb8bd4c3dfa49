package tokenizer

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// A charsmap is SentencePiece's table of replacements, such as "1" for "①".
type charsmap struct {
	// trie is a double array, in the layout of the darts-clone library. Its
	// values are offsets in replacements, each of which ends with a zero byte.
	trie         []unit
	replacements string
}

type unit uint32

func (u unit) hasLeaf() bool  { return u>>8&1 == 1 }
func (u unit) value() uint32  { return uint32(u) &^ (1 << 31) }
func (u unit) label() uint32  { return uint32(u) & (1<<31 | 0xFF) }
func (u unit) offset() uint32 { return uint32(u) >> 10 << (u & (1 << 9) >> 6) }

func newCharsmap(data []byte) (charsmap, error) {
	const unitSize = 4
	damaged := errors.New("the precompiled_charsmap is damaged")
	if len(data) < unitSize {
		return charsmap{}, damaged
	}
	size, data := uint64(binary.LittleEndian.Uint32(data)), data[unitSize:]
	if size < unitSize || size > uint64(len(data)) || !utf8.Valid(data[size:]) {
		return charsmap{}, damaged
	}
	c := charsmap{trie: make([]unit, size/unitSize), replacements: string(data[size:])}
	for i := range c.trie {
		c.trie[i] = unit(binary.LittleEndian.Uint32(data[i*unitSize:]))
	}
	return c, nil
}

// at returns a unit that matches nothing if a damaged trie points outside itself.
func (c charsmap) at(position uint32) unit {
	if position >= uint32(len(c.trie)) {
		return ^unit(0)
	}
	return c.trie[position]
}

// lookup returns the replacement of the shortest prefix of text that has one.
func (c charsmap) lookup(text string) (replacement string, ok bool) {
	position := c.at(0).offset()
	for _, b := range []byte(text) {
		position ^= uint32(b)
		u := c.at(position)
		if b == 0 || u.label() != uint32(b) {
			break
		}
		if position ^= u.offset(); u.hasLeaf() {
			start := min(c.at(position).value(), uint32(len(c.replacements)))
			replacement, _, _ = strings.Cut(c.replacements[start:], "\x00")
			return replacement, utf8.ValidString(replacement)
		}
	}
	return "", false
}

// normalize does what the tokenizers library does, which is not quite what
// SentencePiece does: a short grapheme is replaced whole if its start matches.
func (c charsmap) normalize(text string) string {
	const shortGrapheme = 5 // bytes
	var out strings.Builder
	out.Grow(len(text))
	for all := graphemes.FromString(text); all.Next(); {
		grapheme := all.Value()
		if whole, ok := c.lookup(grapheme); ok && len(grapheme) <= shortGrapheme {
			out.WriteString(whole)
			continue
		}
		for _, r := range grapheme {
			if replacement, ok := c.lookup(string(r)); ok {
				out.WriteString(replacement)
			} else {
				out.WriteRune(r)
			}
		}
	}
	return out.String()
}
