package redis_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"sync/atomic"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/history"
	"github.com/intently/intently/history/historytest"
	"github.com/intently/intently/intent/adapter/internal/redistest"
	"github.com/intently/intently/intent/adapter/redis"
)

func open(t *testing.T, client goredis.UniversalClient, opts redis.Options) *redis.Store {
	store, err := redis.New(client, opts)
	require.NoError(t, err)
	return store
}

func say(text string) func(*history.Session) error {
	return func(s *history.Session) error {
		s.Append(history.Turn{Text: text})
		return nil
	}
}

func said(t *testing.T, store history.Store, id string) (texts []string) {
	s, err := store.Load(t.Context(), id)
	require.NoError(t, err)
	for _, turn := range s.Turns() {
		texts = append(texts, turn.Text)
	}
	return texts
}

// key is part of the stored format.
func key(id string) string { return fmt.Sprintf("intently:session:{%x}", sha256.Sum256([]byte(id))) }

func TestKeepsTheContract(t *testing.T) {
	t.Parallel()
	require.NoError(t, historytest.TestStore(t.Context(), open(t, redistest.Start(t).Client(), redis.Options{})))
}

func TestEveryKeyExpires(t *testing.T) {
	ctx, client := t.Context(), redistest.Start(t).Client()
	store := open(t, client, redis.Options{Idle: time.Hour, Turns: 1})
	require.NoError(t, store.Update(ctx, "s", say("one")))
	client.Expire(ctx, key("s"), time.Minute)
	said(t, store, "s")
	assert.LessOrEqual(t, client.TTL(ctx, key("s")).Val(), time.Minute, "Load renews nothing")
	require.NoError(t, store.Update(ctx, "s", say("two")))
	assert.Greater(t, client.TTL(ctx, key("s")).Val(), 50*time.Minute)
	assert.Equal(t, []string{"two"}, said(t, store, "s"))
	for _, k := range client.Keys(ctx, "*").Val() {
		assert.Positive(t, client.TTL(ctx, k).Val(), k)
	}

	brief := open(t, client, redis.Options{Prefix: "other:", Idle: time.Nanosecond})
	require.NoError(t, brief.Update(ctx, "s", say("three")))
	time.Sleep(20 * time.Millisecond)
	assert.Empty(t, said(t, brief, "s"))
	assert.Equal(t, []string{"two"}, said(t, store, "s"))
}

func TestStoredFormats(t *testing.T) {
	ctx, client := t.Context(), redistest.Start(t).Client()
	store := open(t, client, redis.Options{})

	v1, err := os.ReadFile("testdata/session-v1.json")
	require.NoError(t, err)
	client.Set(ctx, key("s"), v1, 0)
	require.NoError(t, store.Update(ctx, "s", say("yes")))
	assert.Equal(t, []string{"wait 90 seconds", "yes"}, said(t, store, "s"))

	assert.ErrorContains(t, store.Update(ctx, "s", func(s *history.Session) error {
		s.Append(history.Turn{Entities: []entity.Entity{{Confidence: math.NaN()}}})
		return nil
	}), "NaN")
	assert.Len(t, said(t, store, "s"), 2)

	for value, want := range map[string]string{`{"version":2,"turns":{}}`: "newer release", "garbage": "not a stored session"} {
		client.Set(ctx, key("s"), value, 0)
		_, err = store.Load(ctx, "s")
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, store.Update(ctx, "s", say("lost")), want)
		assert.Equal(t, value, client.Get(ctx, key("s")).Val())
		require.NoError(t, store.Delete(ctx, "s"))
		assert.Empty(t, said(t, store, "s"))
	}
}

func TestFailsWhileTheServerIsDownAndRecovers(t *testing.T) {
	t.Parallel()
	ctx, server := t.Context(), redistest.Start(t)
	store := open(t, server.Client(), redis.Options{})
	require.NoError(t, store.Update(ctx, "s", say("before")))

	assert.ErrorContains(t, store.Update(ctx, "s", func(s *history.Session) error {
		server.Kill()
		return say("during")(s)
	}), "redis: saving a session")
	_, err := store.Load(ctx, "s")
	assert.ErrorContains(t, err, "redis: loading a session")
	assert.ErrorContains(t, store.Delete(ctx, "s"), "redis: deleting a session")

	server.Restart()
	require.Eventually(t, func() bool { return store.Update(ctx, "s", say("after")) == nil }, 20*time.Second, 50*time.Millisecond)
	assert.Equal(t, []string{"before", "after"}, said(t, store, "s"))
}

// lossy breaks the connection in place of one script's reply.
type lossy struct {
	net.Conn
	armed  *atomic.Bool
	onLoss func()
	script bool
}

func (c *lossy) Write(p []byte) (int, error) {
	c.script = bytes.Contains(p, []byte("evalsha"))
	return c.Conn.Write(p)
}

func (c *lossy) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if c.script && c.armed.CompareAndSwap(true, false) {
		c.onLoss()
		return 0, io.EOF
	}
	return n, err
}

// losingOneReply returns a store whose first update's reply is lost, while others are made.
func losingOneReply(t *testing.T, updatesBetween int) *redis.Store {
	server := redistest.Start(t)
	other := open(t, server.Client(), redis.Options{Turns: 1000})
	require.NoError(t, other.Update(t.Context(), "s", say("first")))

	var armed atomic.Bool
	armed.Store(true)
	client := goredis.NewClient(&goredis.Options{Addr: server.Addr, Dialer: func(dialCtx context.Context, network, addr string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(dialCtx, network, addr)
		return &lossy{Conn: conn, armed: &armed, onLoss: func() {
			for range updatesBetween {
				assert.NoError(t, other.Update(t.Context(), "s", say("in between")))
			}
		}}, err
	}})
	t.Cleanup(func() { _ = client.Close() })
	return open(t, client, redis.Options{Turns: 1000})
}

func TestALostReplyIsNotAppliedTwice(t *testing.T) {
	store := losingOneReply(t, 1)
	require.NoError(t, store.Update(t.Context(), "s", say("once")))
	assert.Equal(t, []string{"first", "once", "in between"}, said(t, store, "s"))

	store = losingOneReply(t, 100)
	require.ErrorContains(t, store.Update(t.Context(), "s", say("once")), "the reply was lost", "its receipt has made room")
	assert.Len(t, said(t, store, "s"), 102)
}

func TestASessionsFootprintIsBounded(t *testing.T) {
	ctx, client := t.Context(), redistest.Start(t).Client()
	store := open(t, client, redis.Options{})
	for range 300 {
		require.NoError(t, store.Update(ctx, "s", say("more")))
	}
	keys := client.Keys(ctx, "*").Val()
	assert.Len(t, keys, 2)
	for _, k := range keys {
		assert.LessOrEqual(t, client.StrLen(ctx, k).Val(), int64(1024), k)
	}
}

func TestSessionsSpreadOverAClustersNodes(t *testing.T) {
	t.Parallel()
	ctx, client := t.Context(), redistest.StartCluster(t).Client()
	store := open(t, client, redis.Options{})
	require.NoError(t, historytest.TestStore(ctx, store))
	for i := range 30 {
		require.NoError(t, store.Update(ctx, fmt.Sprint(i), say(fmt.Sprint(i))))
		assert.Equal(t, []string{fmt.Sprint(i)}, said(t, store, fmt.Sprint(i)))
	}
	var used atomic.Int64
	require.NoError(t, client.(*goredis.ClusterClient).ForEachMaster(ctx, func(ctx context.Context, node *goredis.Client) error {
		used.Add(min(node.DBSize(ctx).Val(), 1))
		return nil
	}))
	assert.EqualValues(t, 3, used.Load())
}

func TestASilentServerDoesNotOutlastTheDeadline(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer silent.Close()
	client := goredis.NewUniversalClient(&goredis.UniversalOptions{Addrs: []string{silent.Addr().String()},
		ContextTimeoutEnabled: true, ReadTimeout: time.Minute})
	defer client.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	began := time.Now()
	require.Error(t, open(t, client, redis.Options{}).Update(ctx, "s", say("anyone?")))
	assert.Less(t, time.Since(began), 30*time.Second)
}

func TestAnUpdateThatAlwaysLosesEndsWithItsContext(t *testing.T) {
	store := open(t, redistest.Start(t).Client(), redis.Options{})
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	n := 0
	assert.ErrorIs(t, store.Update(ctx, "s", func(*history.Session) error {
		n++
		return store.Update(t.Context(), "s", say(fmt.Sprint(n)))
	}), context.DeadlineExceeded)
}

func TestNewRefusesBadOptions(t *testing.T) {
	_, err := redis.New(nil, redis.Options{})
	assert.ErrorContains(t, err, "nil")
	client := new(goredis.Client)
	_, err = redis.New(client, redis.Options{Prefix: "{app}:"})
	assert.ErrorContains(t, err, "brace")
	_, err = redis.New(client, redis.Options{Idle: -1})
	assert.ErrorContains(t, err, "negative")
}
