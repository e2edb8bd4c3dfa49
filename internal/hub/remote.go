package hub

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	maxFileBytes = 4 << 30
	maxRedirects = 10
)

var errNotFound = errors.New("the hub has no such model, revision or file")

// A remote is a repository on the hub.
type remote struct {
	Options
	url, token string
	// patience is the longest that the hub may send nothing.
	patience time.Duration
}

// A description is what the hub says of a file before sending it.
type description struct {
	name, commit, hash string
	size               int64
}

// watch returns a context that ends unless alive is called often enough.
func (r remote) watch(ctx context.Context) (_ context.Context, alive, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(r.patience, func() { cancel(fmt.Errorf("the hub sent nothing for %v", r.patience)) })
	return ctx, func() { timer.Reset(r.patience) }, func() { timer.Stop(); cancel(nil) }
}

// request follows the hub's redirects within itself. It follows one to the
// server of large files only for a GET, and without the token.
func (r remote) request(ctx context.Context, method, revision, name string) (*http.Response, error) {
	address := r.url + "/resolve/" + url.PathEscape(revision) + "/" + (&url.URL{Path: name}).EscapedPath()
	req, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, fmt.Errorf("HF_ENDPOINT: %w", err)
	}
	req.Header.Set("User-Agent", "intently")
	req.Header.Set("Accept-Encoding", "identity") // or the size would be that of a compressed file
	if r.token != "" {
		req.Header.Set("Authorization", "Bearer "+r.token)
	}
	client := *cmp.Or(r.Client, http.DefaultClient)
	client.CheckRedirect = func(next *http.Request, earlier []*http.Request) error {
		leaves := next.URL.Host != req.URL.Host || next.URL.Scheme != req.URL.Scheme
		switch {
		case len(earlier) > maxRedirects:
			return errors.New("too many redirects")
		case method == http.MethodHead && next.Response.Header.Get("X-Linked-Size") != "":
			return http.ErrUseLastResponse
		case leaves:
			next.Header.Del("Authorization")
		}
		return nil
	}
	res, err := client.Do(req)
	if err != nil || res.StatusCode < http.StatusBadRequest {
		return res, err
	}
	res.Body.Close()
	switch res.StatusCode {
	case http.StatusNotFound:
		return nil, errNotFound
	case http.StatusUnauthorized, http.StatusForbidden:
		return nil, fmt.Errorf("the hub answered %s: check the model's name, and HF_TOKEN if the model is private", res.Status)
	}
	return nil, fmt.Errorf("the hub answered %s", res.Status)
}

func (r remote) describe(ctx context.Context, revision, name string) (description, error) {
	ctx, _, stop := r.watch(ctx)
	defer stop()
	res, err := r.request(ctx, http.MethodHead, revision, name)
	if err != nil {
		return description{}, err
	}
	res.Body.Close()
	tag := cmp.Or(header(res, "X-Linked-Etag"), header(res, "ETag"))
	d := description{name: name, commit: header(res, "X-Repo-Commit"), hash: strings.Trim(strings.TrimPrefix(tag, "W/"), `"`)}
	d.size, err = strconv.ParseInt(cmp.Or(header(res, "X-Linked-Size"), res.Header.Get("Content-Length")), 10, 64)
	if err != nil || !commitHash.MatchString(d.commit) || !contentHash.MatchString(d.hash) {
		return d, fmt.Errorf("%s didn't say the file's commit, hash and size, as the hub does", res.Request.URL.Host)
	}
	if d.size > maxFileBytes {
		return d, fmt.Errorf("the file has %d MiB, and the limit is %d MiB", d.size>>20, maxFileBytes>>20)
	}
	return d, nil
}

// header looks in the answer, and then in the redirects that led to it.
func header(res *http.Response, name string) (value string) {
	for ; res != nil && value == ""; res = res.Request.Response {
		value = res.Header.Get(name)
	}
	return value
}

// download copies a file, and fails unless it is the one described.
func (r remote) download(ctx context.Context, commit string, d description, to io.Writer) error {
	ctx, alive, stop := r.watch(ctx)
	defer stop()
	res, err := r.request(ctx, http.MethodGet, commit, d.name)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	body, sum, buffer := io.LimitReader(res.Body, d.size), hasher(d.hash, d.size), make([]byte, 256<<10)
	for done := int64(0); ; {
		if r.Progress != nil {
			r.Progress(d.name, done, d.size)
		}
		if done == d.size {
			break
		}
		alive()
		n, err := body.Read(buffer)
		if done += int64(n); err != nil && done < d.size {
			return fmt.Errorf("the download stopped after %d of %d bytes: %w", done, d.size, cmp.Or(context.Cause(ctx), err))
		}
		if _, err := io.MultiWriter(to, sum).Write(buffer[:n]); err != nil {
			return cacheError(err)
		}
	}
	if got := hex.EncodeToString(sum.Sum(nil)); got != d.hash {
		return fmt.Errorf("the download is damaged: its hash is %s, and the hub's is %s", got, d.hash)
	}
	return nil
}
