// Package redistest runs a real redis-server for a test, on a free loopback port.
package redistest

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/intently/intently/internal/testkit"
)

// A Server is stopped when its test ends.
type Server struct {
	Addr string

	t       testing.TB
	dir     string
	busPort string
	cluster bool
	args    []string
	cmd     *exec.Cmd
}

// Start starts a single server. Without redis-server on PATH it skips the test,
// or fails it when CI=true.
func Start(t testing.TB) *Server { return start(t, false) }

// StartCluster starts three nodes that share the slots, and returns the first.
func StartCluster(t testing.TB) *Server {
	const slots, size = 16384, 3
	var nodes []*Server
	for i := range size {
		s := start(t, true)
		nodes = append(nodes, s)
		host, port, _ := net.SplitHostPort(nodes[0].Addr)
		s.await(func(c *redis.Client) bool {
			return c.ClusterAddSlotsRange(t.Context(), i*slots/size, (i+1)*slots/size-1).Err() == nil
		})
		s.await(func(c *redis.Client) bool {
			return c.Do(t.Context(), "cluster", "meet", host, port, nodes[0].busPort).Err() == nil
		})
	}
	for _, s := range nodes {
		s.cluster = true
		s.await(s.ready)
	}
	return nodes[0]
}

func start(t testing.TB, cluster bool) *Server {
	t.Helper()
	testkit.Program(t, "redis-server")
	port, busPort := freePorts(t)
	s := &Server{Addr: "127.0.0.1:" + port, t: t, dir: t.TempDir(), busPort: busPort}
	// The append-only file is written before each reply, so it survives a kill.
	s.args = []string{"--bind", "127.0.0.1", "--port", port, "--dir", s.dir, "--logfile", "log", "--save", "", "--appendonly", "yes", "--appendfsync", "no"}
	if cluster {
		s.args = append(s.args, "--cluster-enabled", "yes", "--cluster-port", busPort, "--cluster-announce-ip", "127.0.0.1")
	}
	t.Cleanup(s.Kill)
	s.Restart()
	return s
}

// Client returns a new client of the right kind, closed when the test ends.
func (s *Server) Client() redis.UniversalClient {
	c := redis.NewUniversalClient(&redis.UniversalOptions{Addrs: []string{s.Addr}, IsClusterMode: s.cluster})
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

// Kill ends the server as a crash would.
func (s *Server) Kill() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait()
		s.cmd = nil
	}
}

// Restart brings the server back at the same address, with its data.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	cmd := exec.Command("redis-server", s.args...)
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.cmd = cmd
	s.await(s.ready)
}

func (s *Server) ready(c *redis.Client) bool {
	if s.cluster {
		return strings.Contains(c.ClusterInfo(s.t.Context()).Val(), "cluster_state:ok")
	}
	return c.DBSize(s.t.Context()).Err() == nil
}

func (s *Server) await(done func(*redis.Client) bool) {
	s.t.Helper()
	c := redis.NewClient(&redis.Options{Addr: s.Addr})
	defer c.Close()
	for end := time.Now().Add(30 * time.Second); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		// Dial first, as the client logs and backs off when it can't connect.
		if conn, err := net.Dial("tcp", s.Addr); err == nil {
			_ = conn.Close()
			if done(c) {
				return
			}
		}
	}
	log, _ := os.ReadFile(filepath.Join(s.dir, "log"))
	s.t.Fatalf("redis-server is not ready:\n%s", log)
}

func freePorts(t testing.TB) (string, string) {
	var ports [2]string
	for i := range ports {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer l.Close()
		_, ports[i], _ = net.SplitHostPort(l.Addr().String())
	}
	return ports[0], ports[1]
}
