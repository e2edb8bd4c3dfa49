package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/testkit"
)

const patience, often = time.Minute, 10 * time.Millisecond

func TestBadSettings(t *testing.T) {
	empty := filepath.Join(t.TempDir(), "token")
	require.NoError(t, os.WriteFile(empty, []byte("\n"), 0o600))
	for _, c := range []struct{ args, variable, value, want string }{
		{args: "--addr :0", want: "set INTENTLY_TOKEN"},
		{args: "--addr 0.0.0.0:0", want: "set INTENTLY_TOKEN"},
		{args: "--addr 8080", want: "missing port"},
		{args: "home.yaml", want: "--pack"},
		{args: "--timeout 0s", want: "--timeout"},
		{args: "--llm-model small", want: "need --llm"},
		{args: "--redis 127.0.0.1:6379", want: "redis://"},
		{args: "--redis redis://:" + "word@127.0.0.1", want: "use INTENTLY_REDIS_PASSWORD"},
		{variable: tokenVariable, value: "short", want: "at least 16"},
		{variable: tokenVariable + "_FILE", value: empty, want: "is empty"},
	} {
		_, err := parse(strings.Fields(c.args), func(name string) string { return map[string]string{c.variable: c.value}[name] }, io.Discard)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestPacksReloadAndABrokenEditKeepsTheOldOnes(t *testing.T) {
	file := packFile(t)
	s := start(t, nil, "--pack", filepath.Dir(file), "--reload", "10ms")
	intentOf := func(text string) any { return s.do(classify, say(text)).get("intentId") }

	require.NoError(t, os.WriteFile(file, []byte(strings.Replace(doors, "examples: [ring", "exampels: [ring", 1)), 0o600))
	require.Eventually(t, func() bool { return strings.Contains(s.logged(), "doors.yaml:10") }, patience, often)
	assert.Contains(t, s.do("GET /api/packs", "").get("reloadError"), "exampels")
	assert.Equal(t, "bell.ring", intentOf("ring the bell"))

	require.NoError(t, os.WriteFile(file, []byte(strings.Replace(doors, "bell.ring", "chime.sound", 1)), 0o600))
	require.Eventually(t, func() bool { return s.do("GET /api/packs", "").get("reloadError") == nil }, patience, often)
	assert.Equal(t, "chime.sound", intentOf("ring the bell"))
}

func TestTwoServersShareOneRedis(t *testing.T) {
	addr, kill := testkit.Redis(t)
	args := []string{"--pack", packFile(t), "--redis", "redis://" + addr}
	a, b := start(t, nil, args...), start(t, nil, args...)
	assert.Equal(t, "needs_confirmation", a.do(turn, say("open the garden door")).get("status"))
	assert.Equal(t, "executed", b.do(turn, say("yes")).get("status"))
	assert.Equal(t, 200, a.do("GET /readyz", "").status)

	kill()
	failed := a.do(turn, say("ring the bell"))
	assert.Equal(t, 503, failed.status)
	assert.Equal(t, "STORE_UNAVAILABLE", failed.get("error", "code"))
	assert.NotContains(t, failed.body, addr)
	assert.Equal(t, 503, a.do("GET /readyz", "").status)
	assert.Equal(t, 200, a.do("GET /healthz", "").status)
}

func TestShutdownLetsARequestFinishWithItsLLM(t *testing.T) {
	asked, release := make(chan struct{}), make(chan struct{})
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		close(asked)
		<-release
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, `data: {"choices": [{"delta": {"content": %q}, "finish_reason": "stop"}]}`+"\n\n", `{"intent": "bell.ring", "confidence": 0.9}`)
	}))
	defer service.Close()
	s := start(t, nil, "--pack", packFile(t), "--llm", "openai-compatible", "--llm-model", "small", "--llm-url", service.URL, "--llm-budget", "40s")

	var busy sync.WaitGroup
	busy.Go(func() {
		a, err := s.send(turn, say("ding dong"))
		assert.NoError(t, err)
		assert.Equal(t, "executed", a.get("status"))
		assert.Equal(t, "hybrid", a.get("result", "metadata", "classifierType"))
	})
	<-asked
	busy.Go(s.stop)
	assert.Eventually(t, func() bool { return strings.Contains(s.logged(), "shutting down") }, patience, often)
	close(release)
	busy.Wait()
}

func TestAClientThatStallsIsDropped(t *testing.T) {
	s := start(t, nil, "--pack", packFile(t), "--timeout", "200ms")
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	require.NoError(t, err)
	defer conn.Close()
	fmt.Fprint(conn, classify+" HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{")
	require.NoError(t, conn.SetDeadline(time.Now().Add(patience)))
	_, err = io.ReadAll(conn)
	assert.NotErrorIs(t, err, os.ErrDeadlineExceeded)
}

func TestTelemetryReachesACollector(t *testing.T) {
	var mu sync.Mutex
	received := map[string]string{}
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		data, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		received[r.URL.Path] += string(data)
	}))
	s := start(t, nil, "--pack", packFile(t), "--otlp", collector.URL)
	for range 20 { // the last turn's events may come after the shutdown
		s.do(turn, say("ring the bell"))
	}
	s.stop()
	collector.Close()
	for _, path := range []string{"/v1/traces", "/v1/metrics"} {
		assert.Contains(t, received[path], "/api/sessions/{id}/turns")
		assert.Contains(t, received[path], "bell.ring")
		assert.NotContains(t, received[path], "ring the bell")
	}
}
