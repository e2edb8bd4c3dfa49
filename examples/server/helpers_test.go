package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const doors = `
id: doors
intents:
  - id: door.open
    confirmationRequired: true
    patterns: [{type: template, value: "open the {door} door [{when}]"}, {type: template, value: "open a door"}]
    examples: ["unbolt the [cellar](door) door"]
    slots: [{name: door, required: true, prompt: "Which door?"}, {name: when, type: Date}]
  - id: bell.ring
    examples: [ring the bell, sound the chime]
  - id: alarm.disarm
    patterns: [{type: template, value: "disarm the alarm [with {code}]"}]
    slots: [{name: code, type: Number, required: true, sensitive: true, prompt: "What's the code?"}]
entities:
  - {name: door, values: [cellar, garden]}
`

// A running server is the whole program, on a free port.
type running struct {
	t      testing.TB
	url    string
	client *http.Client
	// stop returns when the program has ended.
	stop func()

	mu  sync.Mutex
	log strings.Builder
}

func (s *running) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(p)
}

func (s *running) logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

func start(t testing.TB, env map[string]string, args ...string) *running {
	t.Helper()
	cfg, err := parse(append([]string{"--addr", "127.0.0.1:0", "--timeout", "1m"}, args...), func(name string) string { return env[name] }, io.Discard)
	require.NoError(t, err)
	s := &running{t: t, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}}
	ctx, cancel := context.WithCancel(context.Background())
	output, stdout := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		err := run(ctx, cfg, slog.New(slog.NewJSONHandler(s, &slog.HandlerOptions{Level: cfg.logLevel})), stdout)
		stdout.CloseWithError(err)
		ended <- err
	}()
	s.stop = sync.OnceFunc(func() {
		s.client.CloseIdleConnections()
		cancel()
		assert.NoError(t, <-ended)
	})
	t.Cleanup(s.stop)
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	s.url = strings.TrimSpace(line[strings.Index(line, "http://"):])
	return s
}

func packFile(t testing.TB) string {
	path := filepath.Join(t.TempDir(), "doors.yaml")
	require.NoError(t, os.WriteFile(path, []byte(doors), 0o600))
	return path
}

type answer struct {
	status int
	header http.Header
	body   string
}

// get returns the value at a path of keys in the body.
func (a answer) get(path ...string) (value any) {
	_ = json.Unmarshal([]byte(a.body), &value) // the assertion on the value will fail
	for _, key := range path {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// send takes a request such as "GET /healthz", and headers' names and values in turn.
func (s *running) send(request, body string, headers ...string) (answer, error) {
	method, path, _ := strings.Cut(request, " ")
	req, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Add(headers[i], headers[i+1])
	}
	req.Host = req.Header.Get("Host")
	res, err := s.client.Do(req)
	if err != nil {
		return answer{}, err
	}
	defer res.Body.Close()
	data, err := io.ReadAll(res.Body)
	return answer{res.StatusCode, res.Header, string(data)}, err
}

func (s *running) do(request, body string, headers ...string) answer {
	s.t.Helper()
	a, err := s.send(request, body, headers...)
	require.NoError(s.t, err)
	return a
}

const (
	classify = "POST /api/intents/classify"
	turn     = "POST /api/sessions/hall/turns"
)

func say(text string) string {
	data, _ := json.Marshal(map[string]string{"text": text})
	return string(data)
}
