package service

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"

	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/packio/charset"
)

const (
	maxBody      = 64 << 20 // twice what a stream of 128,000 tokens takes
	maxErrorBody = 64 << 10
	maxWrites    = 4
)

// transport adds the key to a request, and turns every answer that isn't a
// success into an *llm.Error before the SDK sees it. So the SDK has nothing to
// retry, and http.Client no redirect to follow.
type transport struct{ conn *Conn }

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	k := req.Context().Value(callKey{}).(*call)
	req, err := t.prepare(req, k.key)
	if err != nil {
		return nil, &llm.Error{Kind: llm.KindBadRequest, Message: err.Error()}
	}
	var res *http.Response
	k.waitFor(func() { res, err = t.send(req) })
	if err != nil {
		return nil, networkError(err)
	}
	if res.Body == nil { // http.Client forgives a RoundTripper this, too
		res.Body = http.NoBody
	}
	body := bufio.NewReader(charset.NewReader(&quietBody{call: k, from: res.Body}))
	if err := inspect(res, body, k.stream); err != nil {
		_ = res.Body.Close()
		k.setBroken(nil) // the status says more than a failure to read its explanation
		return nil, err
	}
	res.Body = readCloser{body, res.Body}
	return res, nil
}

// send copes with a kept connection that turns out to be closed, as llama-server's
// are after a stream.
func (t transport) send(req *http.Request) (*http.Response, error) {
	// With this header, which isn't sent, net/http takes another connection if it
	// finds out before writing or after. That leaves finding out while writing.
	req.Header["Idempotency-Key"] = nil
	for attempt := 1; ; attempt++ {
		res, err := t.conn.next.RoundTrip(req)
		op, ok := errors.AsType[*net.OpError](err)
		if !ok || op.Op != "write" && op.Op != "readfrom" || attempt == maxWrites || req.GetBody == nil {
			return res, err
		}
		req = req.Clone(req.Context())
		if req.Body, err = req.GetBody(); err != nil {
			return nil, err
		}
	}
}

func (t transport) prepare(original *http.Request, key string) (*http.Request, error) {
	req := original.Clone(original.Context())
	// X-Server-Timeout is the context's deadline, and Gemini rejects a short one.
	for _, name := range []string{"Authorization", "X-Goog-Api-Key", "X-Server-Timeout"} {
		req.Header.Del(name)
	}
	switch {
	case key == "":
	case t.conn.keyHeader != "":
		req.Header.Set(t.conn.keyHeader, key)
	default:
		req.Header.Set("Authorization", "Bearer "+key)
	}
	if t.conn.patch == nil {
		return req, nil
	}
	defer original.Body.Close()
	body, err := io.ReadAll(original.Body)
	if err != nil {
		return nil, err
	}
	if body, err = mergePatch(body, t.conn.patch); err != nil {
		return nil, err
	}
	req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return req, nil
}

// mergePatch follows RFC 7396. What the patch doesn't reach stays as it was
// written, because a model fills in a schema's properties in their order.
func mergePatch(target, patch json.RawMessage) (json.RawMessage, error) {
	var fields, changes map[string]json.RawMessage
	if json.Unmarshal(patch, &changes) != nil {
		return patch, nil
	}
	if json.Unmarshal(target, &fields) != nil || fields == nil {
		fields = map[string]json.RawMessage{}
	}
	for name, change := range changes {
		if string(change) == "null" {
			delete(fields, name)
			continue
		}
		var err error
		if fields[name], err = mergePatch(fields[name], change); err != nil {
			return nil, err
		}
	}
	return json.Marshal(fields)
}

// inspect judges a success by its first byte, as proxies get Content-Type wrong.
func inspect(res *http.Response, body *bufio.Reader, stream bool) *llm.Error {
	fail := func(message string) *llm.Error {
		return &llm.Error{Kind: llm.KindBadResponse, Status: res.StatusCode, Message: message}
	}
	explanation := func() []byte {
		data, _ := io.ReadAll(io.LimitReader(body, maxErrorBody)) // a quietBody never fails
		return data
	}
	switch {
	case res.StatusCode >= 400:
		e := Failure(res.StatusCode, explanation())
		if wait := retryAfter(res.Header); wait > 0 {
			e.RetryAfter = wait
		}
		return e
	case res.StatusCode >= 300:
		return fail(fmt.Sprintf("redirected to %q; redirects are not followed, so correct the BaseURL", res.Header.Get("Location")))
	}
	switch first := firstByte(body); {
	case first == '<':
		return fail(htmlPage + "; check the BaseURL")
	case stream && bytes.IndexByte([]byte("\x00:deir"), first) < 0: // nothing, a comment, data, event, id, retry
		data := explanation()
		if parseReport(data).message != "" {
			return Failure(res.StatusCode, data)
		}
		return fail("the answer is not a stream; check the BaseURL")
	}
	return nil
}

// firstByte drops leading space. It returns 0 if nothing follows.
func firstByte(body *bufio.Reader) byte {
	for {
		b, err := body.ReadByte()
		if err != nil {
			return 0
		}
		if bytes.IndexByte([]byte(" \t\r\n"), b) < 0 {
			_ = body.UnreadByte() // can't fail after ReadByte
			return b
		}
	}
}

type readCloser struct {
	io.Reader
	io.Closer
}

// A quietBody is bounded in size and silence. It tells the call of a failure and
// shows the SDK a plain end, because Gemini's writes read errors to the log.
type quietBody struct {
	call *call
	from io.Reader
	read int
}

func (b *quietBody) Read(p []byte) (n int, err error) {
	if b.read > maxBody {
		b.call.setBroken(&llm.Error{Kind: llm.KindBadResponse, Message: fmt.Sprintf("the answer is longer than %d MB", maxBody>>20)})
		return 0, io.EOF
	}
	b.call.waitFor(func() { n, err = b.from.Read(p) })
	b.read += n
	if err != nil && !errors.Is(err, io.EOF) {
		b.call.setBroken(networkError(fmt.Errorf("the answer broke off: %w", err)))
		err = io.EOF
	}
	return n, err
}

func (k *call) setBroken(err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.broken = err
}
