package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const clients = 16

// load sends requests from all clients while more says so, and returns how long each took.
func (s *running) load(request, body, want string, more func() bool) []time.Duration {
	took := make([][]time.Duration, clients)
	var busy sync.WaitGroup
	for i := range clients {
		busy.Go(func() {
			for more() {
				began := time.Now()
				a, err := s.send(request, body, "X-User-Id", fmt.Sprint(i))
				took[i] = append(took[i], time.Since(began))
				if !assert.NoError(s.t, err) || !assert.Equal(s.t, http.StatusOK, a.status) || !assert.Contains(s.t, a.body, want) {
					return
				}
			}
		})
	}
	busy.Wait()
	return slices.Concat(took...)
}

// keepEditing changes a pack's file each time that the server has loaded it, and counts.
func (s *running) keepEditing(file string) (reloads *atomic.Int64, stop func()) {
	reloads, done := &atomic.Int64{}, make(chan struct{})
	var editing sync.WaitGroup
	editing.Go(func() {
		for written := int64(0); ; {
			select {
			case <-done:
				return
			case <-time.After(often):
			}
			if a, _ := s.send("GET /api/packs", ""); written == 0 || strings.Contains(a.body, fmt.Sprintf(`"1.0.%d"`, written)) {
				reloads.Store(written)
				written++
				assert.NoError(s.t, os.WriteFile(file+".new", fmt.Appendf(nil, "%sversion: 1.0.%d\n", doors, written), 0o600))
				assert.NoError(s.t, os.Rename(file+".new", file)) // on a busy machine, a write in place shows an empty file
			}
		}
	})
	return reloads, func() { close(done); editing.Wait() }
}

func TestNoRequestFailsWhilePacksReload(t *testing.T) {
	file := packFile(t)
	s := start(t, nil, "--pack", file, "--reload", "10ms", "--log-level", "warn")
	reloads, stop := s.keepEditing(file)
	defer stop()
	deadline := time.Now().Add(2 * patience)
	took := s.load(turn, say("ring the bell"), `"executed"`, func() bool { return reloads.Load() < 5 && time.Now().Before(deadline) })
	require.GreaterOrEqual(t, reloads.Load(), int64(5))
	assert.NotEmpty(t, took)
	assert.Empty(t, s.logged())
}

// The clients share the machine with the server.
func BenchmarkLoad(b *testing.B) {
	const text = "could you open main.go at line 42"
	measure := func(b *testing.B, s *running, request, want string) {
		var sent atomic.Int64
		b.ResetTimer()
		took := s.load(request, say(text), want, func() bool { return sent.Add(1) <= int64(b.N) })
		b.StopTimer()
		slices.Sort(took)
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "requests/s")
		b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
	}
	b.Run("empty handler", func(b *testing.B) {
		empty := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) }))
		defer empty.Close()
		measure(b, &running{t: b, url: empty.URL, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}}, classify, "")
	})
	for _, c := range [][2]string{{"classify", classify}, {"turn", turn}} {
		b.Run(c[0], func(b *testing.B) { measure(b, start(b, nil, "--log-level", "warn"), c[1], "navigation.") })
	}
	b.Run("classify while packs reload", func(b *testing.B) {
		file := packFile(b)
		s := start(b, nil, "--pack", "editor", "--pack", file, "--reload", "250ms", "--log-level", "warn")
		reloads, stop := s.keepEditing(file)
		defer stop()
		measure(b, s, classify, "navigation.")
		b.ReportMetric(float64(reloads.Load()), "reloads")
	})
}
