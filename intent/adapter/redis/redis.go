// Package redis keeps conversations in Redis or Valkey, so that any replica of a
// service can take a session's next turn.
//
// A session is one key: the prefix, then the SHA-256 of its id in hex and in
// braces. Its value is the [history.Session] as JSON, not encrypted. A second key,
// of at most a kilobyte, has the receipts of its last updates for two minutes.
// The client needs GET, SET, DEL, EVAL and EVALSHA.
package redis

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"strings"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/intently/intently/history"
)

// Options configure a [Store]. A field that is zero has its default.
type Options struct {
	Prefix string        // of every key, without braces; "intently:session:"
	Turns  int           // in a session; history.DefaultTurns
	Users  int           // with a state in a session; history.DefaultUsers
	Idle   time.Duration // a key's time to live, renewed by each Update; history.DefaultIdle
}

// A Store is a [history.Store] on a single server, a failover group or a cluster.
type Store struct {
	client goredis.UniversalClient
	opts   Options
}

// New returns a Store that uses client, which stays the caller's to close. It
// does not connect. Time-outs and retries are the client's: set its
// ContextTimeoutEnabled, or a silent server outlasts a request's deadline.
func New(client goredis.UniversalClient, opts Options) (*Store, error) {
	switch {
	case client == nil:
		return nil, errors.New("redis: the client is nil")
	case strings.ContainsAny(opts.Prefix, "{}"):
		return nil, fmt.Errorf("redis: the prefix %q has a brace, which would decide a key's place in a cluster", opts.Prefix)
	case opts.Turns < 0 || opts.Users < 0 || opts.Idle < 0:
		return nil, errors.New("redis: Turns, Users and Idle must not be negative")
	}
	opts.Prefix = cmp.Or(opts.Prefix, "intently:session:")
	opts.Turns = cmp.Or(opts.Turns, history.DefaultTurns)
	opts.Users = cmp.Or(opts.Users, history.DefaultUsers)
	opts.Idle = max(cmp.Or(opts.Idle, history.DefaultIdle), time.Millisecond)
	return &Store{client, opts}, nil
}

// Load implements [history.Store].
func (s *Store) Load(ctx context.Context, id string) (*history.Session, error) {
	session, _, err := s.read(ctx, s.key(id))
	return session, err
}

// Update implements [history.Store]. A session that it can't read, such as one
// in a newer format ([history.ErrNewerFormat]), is an error and stays as it is.
func (s *Store) Update(ctx context.Context, id string, change func(*history.Session) error) error {
	key := s.key(id)
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		session, old, err := s.read(ctx, key)
		if err != nil {
			return err
		}
		if err := change(session); err != nil {
			return err
		}
		saved, err := s.swap(ctx, key, old, session)
		if err != nil {
			return fmt.Errorf("redis: saving a session: %w", err)
		}
		if saved {
			return nil
		}
		select {
		case <-time.After(mathrand.N(pause)):
		case <-ctx.Done():
			return fmt.Errorf("redis: saving a busy session: %w", ctx.Err())
		}
	}
}

// Delete implements [history.Store]. It also deletes a session that can't be read.
func (s *Store) Delete(ctx context.Context, id string) error {
	if err := s.client.Del(ctx, s.key(id)).Err(); err != nil {
		return fmt.Errorf("redis: deleting a session: %w", err)
	}
	return nil
}

// key hashes the id, which may be long, private or hold braces of its own. The
// braces put a session and its receipts in one slot of a cluster.
func (s *Store) key(id string) string {
	return fmt.Sprintf("%s{%x}", s.opts.Prefix, sha256.Sum256([]byte(id)))
}

func (s *Store) read(ctx context.Context, key string) (*history.Session, []byte, error) {
	session := new(history.Session)
	data, err := s.client.Get(ctx, key).Bytes()
	if errors.Is(err, goredis.Nil) {
		return session, nil, nil
	}
	if err != nil {
		return nil, nil, fmt.Errorf("redis: loading a session: %w", err)
	}
	if err := session.UnmarshalJSON(data); err != nil {
		return nil, nil, fmt.Errorf("redis: key %s: %w", key, err)
	}
	return session, data, nil
}

// The client sends a command again when its reply is lost. Without a receipt,
// the second try would take the first for someone else's update, and the change
// would be applied on top of itself. Receipts outlive the tries.
const (
	tryFor       = 30 * time.Second
	receiptLife  = 2 * time.Minute
	receiptBytes = 16
	mostReceipts = 64
)

// swapScript returns 1 if the session is saved, and 0 if another update came
// first. It returns -1 if it can't tell, as the receipt may have made room for others.
var swapScript = goredis.NewScript(`
local session, old, new, receipt, resent, room = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[4] == '1', tonumber(ARGV[5])
local receipts = redis.call('GET', KEYS[2]) or ''
if string.find(receipts, receipt, 1, true) then return 1 end
if (redis.call('GET', session) or '') ~= old then return (resent and #receipts >= room) and -1 or 0 end
if new == '' then redis.call('DEL', session) else redis.call('SET', session, new, 'PX', ARGV[6]) end
redis.call('SET', KEYS[2], string.sub(receipts .. receipt, -room), 'PX', ARGV[7])
return 1`)

// resent is an argument that tells the script whether the client has sent it before.
type resent struct{ sent atomic.Bool }

// MarshalBinary is called by the client each time that it writes the command.
func (r *resent) MarshalBinary() ([]byte, error) {
	if r.sent.Swap(true) {
		return []byte("1"), nil
	}
	return []byte("0"), nil
}

// swap saves session unless the key no longer holds old.
func (s *Store) swap(ctx context.Context, key string, old []byte, session *history.Session) (bool, error) {
	session.Trim(s.opts.Turns, s.opts.Users)
	var data []byte
	if !session.IsZero() {
		var err error
		if data, err = session.MarshalJSON(); err != nil {
			return false, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, tryFor)
	defer cancel()
	saved, err := swapScript.Run(ctx, s.client, []string{key, key + ":receipts"}, old, data, rand.Text()[:receiptBytes], new(resent),
		mostReceipts*receiptBytes, s.opts.Idle.Milliseconds(), receiptLife.Milliseconds()).Int()
	if saved < 0 {
		err = errors.New("the reply was lost, and the session has changed too often since to tell whether it was saved")
	}
	return saved == 1, err
}
