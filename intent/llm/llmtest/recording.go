package llmtest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"sync"
	"unicode/utf8"

	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/packio/charset"
)

// A recording is JSON Lines: a header, and then one exchange a line, so that
// adding one rewrites nothing.
const recordingVersion = 1

type header struct {
	Version int `json:"intentlyRecording"`
}

type exchange struct {
	Request *llm.Request `json:"request"`
	Chunks  []llm.Chunk  `json:"chunks"`
	Wording int          `json:"wording,omitempty"`
}

// Replay returns a Model that answers from a file written by [Record], in any
// order and any number of times. A request that differs in any way from the
// recorded ones fails, unless the first release recorded it and the difference is
// in a part that this library has worded differently since.
func Replay(path string) (llm.Model, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("llmtest: %w", err)
	}
	replies, err := parseRecording(path, data)
	if err != nil {
		return nil, err
	}
	return &recording{path: path, replies: replies}, nil
}

// Record is like [Replay], but passes a request that the file lacks to live, and
// adds the reply to the file, which it creates if need be. Errors are not
// recorded. Delete the file to start afresh.
//
// The file holds the prompts and replies in full. It never holds the Model's key.
func Record(path string, live llm.Model) (llm.Model, error) {
	if live == nil {
		return nil, errors.New("llmtest: Record needs a Model to record")
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) || err == nil && len(data) == 0 {
		data = fmt.Appendf(nil, "{\"intentlyRecording\":%d}\n", recordingVersion)
		if err = os.MkdirAll(filepath.Dir(path), 0o755); err == nil {
			err = os.WriteFile(path, data, 0o644)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("llmtest: %w", err)
	}
	replies, err := parseRecording(path, data)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(data) || bytes.ContainsRune(data, 0) {
		return nil, fmt.Errorf("llmtest: %s is UTF-16 or in another encoding; save it as UTF-8 to add to it", path)
	}
	return &recording{path: path, live: live, replies: replies, unended: !bytes.HasSuffix(data, []byte("\n"))}, nil
}

type recording struct {
	path string
	live llm.Model // nil when only replaying

	mu      sync.Mutex
	replies map[string][]byte // chunks as JSON, so that no two callers share a slice
	unended bool              // the file's last line lacks its line break
}

func (r *recording) Generate(ctx context.Context, req *llm.Request) iter.Seq2[llm.Chunk, error] {
	return func(yield func(llm.Chunk, error) bool) {
		chunks, err := r.answer(ctx, req)
		if play(ctx, chunks, yield) && err != nil {
			yield(llm.Chunk{}, err)
		}
	}
}

// answer reads a live reply to its end first, so that it is recorded whole
// even if the caller stops early.
func (r *recording) answer(ctx context.Context, req *llm.Request) (chunks []llm.Chunk, err error) {
	key, err := requestKey(req)
	if err != nil {
		return nil, fmt.Errorf("llmtest: %w", err)
	}
	r.mu.Lock()
	reply, ok := r.replies[key]
	if !ok && r.live == nil {
		reply, ok = r.replies[legacyKey(req)]
	}
	r.mu.Unlock()
	if !ok {
		if r.live == nil {
			return nil, fmt.Errorf("llmtest: %s has no reply to this request, which ends in %q; record it again", r.path, lastText(req))
		}
		for chunk, err := range r.live.Generate(ctx, req) {
			if err != nil {
				return chunks, err
			}
			chunks = append(chunks, chunk)
		}
		if llm.Join(chunks).Finish == "" {
			return chunks, nil
		}
		if reply, err = r.add(key, exchange{req, chunks, wording}); err != nil {
			return nil, fmt.Errorf("llmtest: %w", err)
		}
	}
	var recorded []llm.Chunk
	err = json.Unmarshal(reply, &recorded)
	return recorded, err
}

// add returns the reply that stands: the first, if the same request ran twice at once.
func (r *recording) add(key string, e exchange) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if reply, ok := r.replies[key]; ok {
		return reply, nil
	}
	reply, err := json.Marshal(e.Chunks)
	if err != nil {
		return nil, err
	}
	f, err := os.OpenFile(r.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	if r.unended {
		_, err = f.WriteString("\n")
	}
	enc := json.NewEncoder(f)
	enc.SetEscapeHTML(false) // people review these files
	if err := errors.Join(err, enc.Encode(e), f.Close()); err != nil {
		return nil, err
	}
	r.replies[key], r.unended = reply, false
	return reply, nil
}

func parseRecording(path string, data []byte) (map[string][]byte, error) {
	data = charset.Decode(data)
	dec := json.NewDecoder(bytes.NewReader(data))
	var h header
	if err := dec.Decode(&h); err != nil || h.Version < 1 {
		return nil, fmt.Errorf("llmtest: %s is not a recording: it must start with {\"intentlyRecording\":%d}", path, recordingVersion)
	}
	if h.Version > recordingVersion {
		return nil, fmt.Errorf("llmtest: %s has version %d, and this release reads up to %d", path, h.Version, recordingVersion)
	}
	replies := map[string][]byte{}
	for {
		start := dec.InputOffset()
		err := readExchange(dec, replies)
		if errors.Is(err, io.EOF) {
			return replies, nil
		}
		if err == nil && !utf8.Valid(data[start:dec.InputOffset()]) {
			err = errors.New("the text is not UTF-8")
		}
		if err != nil {
			before := len(data) - len(bytes.TrimLeft(data[start:], " \t\r\n"))
			return nil, fmt.Errorf("llmtest: %s:%d: %w", path, 1+bytes.Count(data[:before], []byte("\n")), err)
		}
	}
}

func readExchange(dec *json.Decoder, replies map[string][]byte) error {
	var e exchange
	if err := dec.Decode(&e); err != nil {
		return err
	}
	if e.Request == nil || llm.Join(e.Chunks).Finish == "" {
		return errors.New("an exchange needs a request, and chunks that finish")
	}
	key, err := requestKey(e.Request)
	if err != nil {
		return err
	}
	if _, ok := replies[key]; !ok {
		replies[key], err = json.Marshal(e.Chunks)
	}
	if e.outdated(key) && replies[legacyKey(e.Request)] == nil {
		replies[legacyKey(e.Request)] = replies[key]
	}
	return err
}

// requestKey is the same for requests whose schemas differ only in layout.
func requestKey(req *llm.Request) (string, error) {
	if req == nil {
		return "", errors.New("the request is nil")
	}
	data, err := json.Marshal(req)
	if err != nil {
		return "", err
	}
	var v any
	if err := json.Unmarshal(data, &v); err != nil {
		return "", err
	}
	data, err = json.Marshal(v)
	return string(data), err
}

// lastText is cut to its end, where a prompt usually has the user's words.
func lastText(req *llm.Request) string {
	if len(req.Messages) == 0 {
		return ""
	}
	text := []rune(req.Messages[len(req.Messages)-1].Text)
	return string(text[max(0, len(text)-200):])
}
