// Package testkit starts real servers on loopback for tests.
package testkit

import (
	"bytes"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Llama starts llama-server for the length of the test and returns its address,
// such as "http://127.0.0.1:40123". Anthropic's API is served there, and OpenAI's
// under "/v1". It skips the test if llama-server or python3 is not on PATH, or
// fails it if CI=true.
//
// The model, "tiny", understands nothing. Offered tools after a user message it
// makes one call, and otherwise it says one word. Its strings are empty, so give
// tools enum arguments; a token is a byte, so allow 400.
func Llama(t testing.TB) (baseURL string) {
	t.Helper()
	server, python := Program(t, "llama-server"), Program(t, "python3")
	model := filepath.Join(t.TempDir(), "tiny.gguf")
	out, err := exec.Command(python, generator(t), model).CombinedOutput()
	require.NoError(t, err, "writing the model: %s", out)

	port := freePort(t)
	cmd := exec.Command(server, "-m", model, "-a", "tiny", "--host", "127.0.0.1", "--port", port,
		"--offline", "--no-ui", "--jinja", "--embeddings", "--pooling", "mean",
		"-c", "32768", "-ub", "2048", "-n", "512", "-t", "1", "--cache-ram", "0")
	var log bytes.Buffer // read only after the server has exited
	cmd.Stdout, cmd.Stderr = &log, &log
	require.NoError(t, cmd.Start())
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = cmd.Wait() // being killed is its normal end
	}()
	stop := func() {
		_ = cmd.Process.Kill() // it may have exited already
		<-exited
	}
	t.Cleanup(stop)

	baseURL = "http://127.0.0.1:" + port
	deadline := time.After(2 * time.Minute)
	for !healthy(baseURL) {
		select {
		case <-exited:
			t.Fatalf("llama-server exited:\n%s", &log)
		case <-deadline:
			stop()
			t.Fatalf("llama-server did not become ready:\n%s", &log)
		case <-time.After(50 * time.Millisecond):
		}
	}
	return baseURL
}

// Program returns the path of a program on PATH. Without it, it skips the test,
// or fails it if CI=true.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("CI must provide %s: %v", name, err)
		}
		t.Skipf("%s is not on PATH", name)
	}
	return path
}

// generator looks upwards from the test's folder, which may be in a nested module.
func generator(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for {
		path := filepath.Join(dir, ".ci", "tiny_gguf.py")
		if _, err := os.Stat(path); err == nil {
			return path
		}
		require.NotEqual(t, dir, filepath.Dir(dir), "no .ci/tiny_gguf.py above the test's folder")
		dir = filepath.Dir(dir)
	}
}

func freePort(t testing.TB) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer l.Close()
	return strconv.Itoa(l.Addr().(*net.TCPAddr).Port)
}

func healthy(baseURL string) bool {
	client := http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	res, err := client.Get(baseURL + "/health")
	if err != nil {
		return false
	}
	defer res.Body.Close()
	return res.StatusCode == http.StatusOK
}
