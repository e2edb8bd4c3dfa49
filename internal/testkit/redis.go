package testkit

import (
	"net"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Redis starts redis-server until kill is called or the test ends, and returns
// its host and port. Without the program it does as Llama does.
func Redis(t testing.TB) (addr string, kill func()) {
	t.Helper()
	port := freePort(t)
	cmd := exec.Command(Program(t, "redis-server"), "--bind", "127.0.0.1", "--port", port, "--dir", t.TempDir(), "--save", "")
	require.NoError(t, cmd.Start())
	kill = sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may have exited already
		_ = cmd.Wait()         // being killed is its normal end
	})
	t.Cleanup(kill)
	addr = "127.0.0.1:" + port
	require.Eventually(t, func() bool {
		conn, err := net.Dial("tcp", addr)
		return err == nil && conn.Close() == nil
	}, time.Minute, 20*time.Millisecond, "redis-server did not become ready")
	return addr, kill
}
