package api

import (
	"bytes"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/intently/intently/intent"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// admit decides whether a request may use the API.
func (s *server) admit(r *http.Request) error {
	if s.Token != "" {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		// Comparing hashes hides the token's length too.
		got, want := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.Token))
		if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
			return refuse(http.StatusUnauthorized, intent.CodeNotAuthorized, "the bearer token is missing or wrong")
		}
		return nil
	}
	// Any site that is open in a browser on this machine can reach loopback: from
	// its own origin, or by pointing its own name here.
	host := (&url.URL{Host: r.Host}).Hostname()
	if !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
		return refuse(http.StatusForbidden, intent.CodeNotAuthorized, "without a token, only localhost and loopback addresses are served")
	}
	if s.origins.Check(r) != nil {
		return refuse(http.StatusForbidden, intent.CodeNotAuthorized, "requests from other origins are refused")
	}
	return nil
}

// longestWait lets a burst of quick requests through, though it is over the limit.
const longestWait = 250 * time.Millisecond

// enter counts a request among those in flight, or refuses it. It reads the body
// first, so that slow clients can't take up all the places.
func (s *server) enter(r *http.Request) (leave func(), err error) {
	body, err := io.ReadAll(r.Body)
	if tooLong, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, refuse(http.StatusRequestEntityTooLarge, intent.CodeTranscriptTooLong, "the body is longer than %d bytes", tooLong.Limit)
	} else if err != nil {
		return nil, malformed("the body did not arrive whole")
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	select {
	case s.inFlight <- struct{}{}:
		return func() { <-s.inFlight }, nil
	case <-time.After(min(longestWait, s.Timeout/2)):
		return nil, refuse(http.StatusServiceUnavailable, codeOverloaded, "the server is working on %d requests, and no handler ran", s.MaxInFlight)
	}
}
