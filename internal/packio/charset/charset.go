// Package charset turns the bytes of a file, a stream or a request into UTF-8.
// It reads UTF-8 and UTF-16, and drops a byte order mark. Bytes in any other
// encoding pass unchanged, for the caller to refuse.
package charset

import (
	"bufio"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns data as UTF-8.
func Decode(data []byte) []byte {
	decoded, _, _ := transform.Bytes(decoder(data), data) // it replaces what it can't read, and never fails
	return decoded
}

// decoder is chosen by the first bytes of the input.
func decoder(head []byte) transform.Transformer {
	var unmarked transform.Transformer = transform.Nop
	// In UTF-16, one byte of an ASCII character is zero.
	if len(head) >= 2 && (head[0] == 0) != (head[1] == 0) {
		unmarked = unicode.UTF16(unicode.Endianness(head[1] == 0), unicode.IgnoreBOM).NewDecoder()
	}
	return unicode.BOMOverride(unmarked)
}

// NewReader returns r as UTF-8. It waits for no more input than it returns, so
// it suits a terminal. UTF-16 must have its byte order mark.
func NewReader(r io.Reader) io.Reader { return &reader{source: r} }

type reader struct{ source, decoded io.Reader }

func (r *reader) Read(p []byte) (int, error) {
	if r.decoded == nil {
		buffered := bufio.NewReader(r.source)
		head, err := buffered.Peek(1)
		if err != nil {
			return 0, err
		}
		// The decoder waits for three bytes, and a first line such as "4" has fewer.
		if r.decoded = buffered; head[0] >= utf8.RuneSelf {
			r.decoded = transform.NewReader(buffered, decoder(head))
		}
	}
	return r.decoded.Read(p)
}
