package datafile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/intently/intently/internal/packio/charset"
)

// ErrTooLarge refuses a file over MaxSize.
var ErrTooLarge = errorf(0, "the file is larger than %d MiB; split it", MaxSize>>20)

// ReadFile reads a file, but never more of it than MaxSize.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var buf bytes.Buffer
	if info, err := f.Stat(); err == nil && info.Size() > MaxSize {
		return nil, ErrTooLarge
	} else if err == nil && info.Size() > 0 {
		buf.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := buf.ReadFrom(io.LimitReader(f, MaxSize+1)); err != nil {
		return nil, err
	}
	if buf.Len() > MaxSize {
		return nil, ErrTooLarge
	}
	return buf.Bytes(), nil
}

// Text decodes UTF-8 or UTF-16, with or without a byte order mark, and ends
// every line with "\n". It refuses other encodings, which can't be told apart.
func Text(data []byte) (string, error) {
	if len(data) > MaxSize {
		return "", ErrTooLarge
	}
	decoded := charset.Decode(data)
	if replacement := []byte("\ufffd"); len(data)%2 == 1 && bytes.HasSuffix(decoded, replacement) && !bytes.HasSuffix(data, replacement) {
		return "", errorf(0, "the file is UTF-16 and ends in half a character; save it again as UTF-8")
	}
	s := string(decoded)
	if strings.Contains(s, "\r") {
		s = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(s)
	}
	s = strings.TrimSuffix(s, "\x1a") // DOS ends a file with it
	if utf8.ValidString(s) && !strings.Contains(s, "\x00") {
		return s, nil
	}
	line := 0
	for text := range strings.Lines(s) {
		if line++; !utf8.ValidString(text) {
			break
		} else if strings.Contains(text, "\x00") {
			return "", errorf(line, "the text holds a NUL character; remove it, or save the file as UTF-8")
		}
	}
	return "", errorf(line, "the text is not UTF-8 or UTF-16; save the file as UTF-8")
}

// Ext returns a file name's extension in lower case.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// Parse reads JSON or YAML, as the name's extension says, else as the text
// looks. An empty file gives nil.
func Parse(name, text string) (*Node, error) {
	ext := Ext(name)
	if ext == ".json" || ext == ".jsonc" {
		return JSON(text)
	}
	if !LooksLikeJSON(text) {
		return YAML(text)
	}
	n, err := JSON(text)
	if err == nil {
		return n, nil
	}
	n, yamlErr := YAML(text)
	if yamlErr == nil || ext == ".yaml" || ext == ".yml" {
		return n, yamlErr
	}
	return nil, err
}

// LooksLikeJSON reports whether text opens with a bracket or a JSON comment.
func LooksLikeJSON(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && strings.IndexByte("{[/", text[0]) >= 0
}

// Explain splits an error of this package or of a file system into a line and
// a message that doesn't repeat the file's name.
func Explain(err error) (line int, message string) {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Line, e.Message
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return 0, err.Error()
}
