package intent_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/intently/intently/history"
	"github.com/intently/intently/intent"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the flag exists; -rapid.seed=0 on the command line draws anew
	goleak.VerifyTestMain(clockStopper{m})
}

// clockStopper ends the regex engine's clock, which outlives a match by a second.
type clockStopper struct{ *testing.M }

func (m clockStopper) Run() int {
	defer regexp2.StopTimeoutClock()
	return m.M.Run()
}

// record subscribes, and returns a function that waits for the next n events.
func record(t *testing.T, p *intent.Processor) func(n int) []intent.Event {
	events := make(chan intent.Event, 100)
	t.Cleanup(p.Subscribe(func(_ context.Context, e intent.Event) { events <- e }))
	return func(n int) (got []intent.Event) {
		t.Helper()
		for range n {
			select {
			case e := <-events:
				got = append(got, e)
			case <-time.After(time.Minute):
				require.FailNow(t, "too few events", "%v", kinds(got))
			}
		}
		return got
	}
}

func kinds(events []intent.Event) (names []string) {
	for _, e := range events {
		name := string(e.Kind)
		if e.Kind == intent.EventError {
			name += " " + string(e.Error.Code)
		}
		names = append(names, name)
	}
	return names
}

func TestHandlersGoBySpecificityThenPriority(t *testing.T) {
	p := newHome(t)
	var order []string
	add := func(pattern, name string, priority int) func() {
		undo, err := p.Handle(pattern, intent.HandlerFunc(func(context.Context, *intent.Call) (intent.Outcome, error) {
			order = append(order, name)
			return intent.Outcome{}, fmt.Errorf("not mine: %w", intent.ErrSkip)
		}), intent.HandlerName(name), intent.HandlerPriority(priority))
		require.NoError(t, err)
		return undo
	}
	add("*", "any", 9)
	add("planning.*", "planning", 0)
	add("planning.note.add", "low", 0)
	add("planning.note.add", "high", 1)
	add("planning.note.add", "later", 0)
	add("planning.note.*", "undone", 0)()
	add("plan.*", "other", 0)
	reply := tell(t, p, intent.Request{Text: "note milk"})
	assert.Equal(t, []string{"high", "low", "later", "planning", "any"}, order)
	assert.Equal(t, intent.StatusUnhandled, reply.Status)
	require.ErrorIs(t, reply.Outcome.Error, intent.CodeHandlerNotFound)

	for _, pattern := range []string{"", "a*", "*.b", ".*"} {
		_, err := p.Handle(pattern, acceptAll)
		require.Error(t, err, pattern)
	}
	_, err := p.Handle("*", nil)
	require.Error(t, err)
}

func TestAHandlersFailureIsAReply(t *testing.T) {
	own := &intent.Error{Code: "DISK_FULL", Recoverable: true, Remediation: "free some space"}
	for code, f := range map[intent.Code]func() (intent.Outcome, error){
		intent.CodeHandlerFailed: func() (intent.Outcome, error) { panic("oops") },
		"DISK_FULL":              func() (intent.Outcome, error) { return intent.Outcome{}, fmt.Errorf("saving: %w", own) },
		"OTHER":                  func() (intent.Outcome, error) { return intent.Outcome{Error: &intent.Error{Code: "OTHER"}}, nil },
	} {
		p := newHome(t)
		_, err := p.Handle("*", intent.HandlerFunc(func(context.Context, *intent.Call) (intent.Outcome, error) { return f() }))
		require.NoError(t, err)
		events := record(t, p)
		reply := tell(t, p, intent.Request{Text: "note milk", Session: "s"})
		assert.Equal(t, intent.StatusFailed, reply.Status)
		assert.Equal(t, code, reply.Outcome.Error.Code)
		got := events(4)
		assert.Equal(t, []string{"classified", "executed", "error " + string(code), "replied"}, kinds(got))
		assert.Equal(t, []any{"s", "*", intent.StatusFailed}, []any{got[1].Session, got[1].Handler, got[3].Status})
	}
}

func TestAnAuthorizerRefusesRegistrationsAndCalls(t *testing.T) {
	p := newHome(t, intent.WithAuthorizer(func(_ context.Context, a intent.Authorization) error {
		if a.Handler == "stranger" || a.Handler == "notes" && a.Call != nil && a.Call.Request.User == "guest" {
			return errors.New("not allowed")
		}
		return nil
	}))
	_, err := p.Handle("*", acceptAll, intent.HandlerName("stranger"))
	require.ErrorIs(t, err, intent.CodeNotAuthorized)
	_, err = handled(t, p).Handle("planning.*", acceptAll, intent.HandlerName("notes"))
	require.NoError(t, err)
	assert.Equal(t, intent.StatusExecuted, tell(t, p, intent.Request{Text: "note milk"}).Status)
	require.ErrorIs(t, tell(t, p, intent.Request{Text: "note milk", User: "guest"}).Outcome.Error, intent.CodeNotAuthorized)
}

func counting(t *testing.T, p *intent.Processor, during func()) *atomic.Int64 {
	var runs atomic.Int64
	_, err := p.Handle("*", intent.HandlerFunc(func(context.Context, *intent.Call) (intent.Outcome, error) {
		runs.Add(1)
		during()
		return intent.Outcome{}, nil
	}))
	require.NoError(t, err)
	return &runs
}

func atOnce(t *testing.T, p *intent.Processor, n int, text string) {
	var wg sync.WaitGroup
	for range n {
		wg.Go(func() {
			_, err := p.Process(t.Context(), intent.Request{Text: text, Session: "s", Now: noon})
			assert.NoError(t, err)
		})
	}
	wg.Wait()
}

func TestManyAnswersAtOnceRunTheHandlerOnce(t *testing.T) {
	for question, answer := range map[string]string{"unlock the door with code 7": "yes", "turn on the light": "attic"} {
		p := newHome(t)
		runs := counting(t, p, func() {})
		tell(t, p, intent.Request{Text: question, Session: "s"})
		atOnce(t, p, 100, answer)
		assert.EqualValues(t, 1, runs.Load())
	}
}

func TestCallsDoNotQueueBehindASlowHandler(t *testing.T) {
	p := fromYAML(t, `{id: p, intents: [{id: a, examples: [brew tea]}]}`)
	synctest.Test(t, func(t *testing.T) {
		runs, began := counting(t, p, func() { time.Sleep(time.Minute) }), time.Now()
		atOnce(t, p, 10, "brew tea")
		assert.EqualValues(t, 10, runs.Load())
		assert.Equal(t, time.Minute, time.Since(began))
	})
}

type failingStore struct {
	history.Store
	down atomic.Bool
}

var errDown = errors.New("the store is down")

func (s *failingStore) Update(ctx context.Context, id string, change func(*history.Session) error) error {
	if s.down.Load() {
		session, _ := s.Store.Load(ctx, id)
		return errors.Join(change(session), errDown)
	}
	return s.Store.Update(ctx, id, change)
}

func (s *failingStore) Load(context.Context, string) (*history.Session, error) { return nil, errDown }
func (s *failingStore) Delete(context.Context, string) error                   { return errDown }

func TestNothingRunsIfTheStoreFailsAndWhatRanIsNoError(t *testing.T) {
	store := &failingStore{Store: history.NewMemory(history.MemoryOptions{})}
	p := newHome(t, intent.WithStore(store))
	ctx, cancel := context.WithCancel(t.Context())
	runs := counting(t, p, func() { store.down.Store(true); cancel() })
	tell(t, p, intent.Request{Text: "unlock the door with code 7", Session: "s"})
	yes := intent.Request{Text: "yes", Session: "s", Now: noon}

	store.down.Store(true)
	_, err := p.Process(ctx, yes)
	require.ErrorIs(t, err, intent.CodeStoreUnavailable)
	require.ErrorIs(t, err, errDown)
	assert.Zero(t, runs.Load())

	store.down.Store(false)
	events := record(t, p)
	reply, err := p.Process(ctx, yes)
	require.NoError(t, err)
	assert.Equal(t, intent.StatusExecuted, reply.Status)
	assert.Contains(t, kinds(events(4)), "error STORE_UNAVAILABLE")

	_, err = p.Classify(t.Context(), yes)
	require.ErrorIs(t, err, errDown)
	_, err = p.History(t.Context(), "s")
	require.ErrorIs(t, err, errDown)
	require.ErrorIs(t, p.ClearHistory(t.Context(), "s"), errDown)
}

func TestSlowAndPanickingSubscribersCostOnlyTheirOwnEvents(t *testing.T) {
	p := fromYAML(t, `{id: p, intents: [{id: a, examples: [brew tea]}]}`)
	synctest.Test(t, func(t *testing.T) {
		release, told := make(chan struct{}), 0
		p.Subscribe(func(context.Context, intent.Event) { panic("oops") })
		undo := p.Subscribe(func(_ context.Context, e intent.Event) { <-release; told += 1 + e.Dropped })
		const turns = 5000
		for range turns {
			_, err := p.Classify(t.Context(), intent.Request{Text: "brew tea"})
			require.NoError(t, err)
		}
		close(release)
		synctest.Wait()
		assert.Less(t, told, turns)
		classifyText(t, p, "brew tea")
		synctest.Wait()
		assert.Equal(t, turns+1, told, "each event is told or counted")
		undo()
		classifyText(t, p, "brew tea")
		synctest.Wait()
		assert.Equal(t, turns+1, told)
	})
}

func TestSecretsReachOnlyTheHandler(t *testing.T) {
	var log, got bytes.Buffer
	p := newHome(t, intent.WithRedaction(regexp.MustCompile(`case-\d+`)), intent.WithConfirmBelow(1),
		intent.WithLogger(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
	_, err := p.Handle("*", intent.HandlerFunc(func(_ context.Context, call *intent.Call) (intent.Outcome, error) {
		got.WriteString(digest(call.Result))
		return intent.Outcome{}, fmt.Errorf("could not use %v", call.Result.Entities[0].Normalized)
	}))
	require.NoError(t, err)
	events := record(t, p)
	key := "gh" + "p_" + strings.Repeat("Ab3", 12)
	secrets := []string{"walnut", "pelican", key, "case-88", "someone@example.org"}
	for _, text := range []string{
		"unlock the door with code walnut", "yes",
		"unlock the door", "pelican", "yes",
		"note " + key + " is for case-88 of someone@example.org", "yes",
	} {
		tell(t, p, intent.Request{Text: text, Session: "s"})
	}
	told, err := json.Marshal(events(20))
	require.NoError(t, err)
	turns, err := p.History(t.Context(), "s")
	require.NoError(t, err)
	for i, secret := range secrets {
		assert.Contains(t, got.String(), secret)
		assert.NotContains(t, string(told), secret)
		assert.NotContains(t, log.String(), secret)
		if i < 2 {
			assert.NotContains(t, fmt.Sprint(turns), secret, "history keeps no sensitive slot")
		}
	}
	assert.Contains(t, log.String(), "unlock the door with code [")
	assert.Equal(t, "unlock door with code [REDACTED]", p.Redact("unlock door with code walnut"))
}

func TestListenKeepsEachSessionsOrder(t *testing.T) {
	p := fromYAML(t, `{id: p, intents: [{id: say, patterns: [{type: template, value: "say {n}"}], slots: [{name: n, type: Number}]}]}`)
	synctest.Test(t, func(t *testing.T) {
		var slow atomic.Int64
		counting(t, p, func() { time.Sleep(time.Duration(100-slow.Add(1)) * time.Second) })
		stream := make(chan intent.Transcript, 100)
		for _, text := range []string{"say 1", "say 2", "say 3"} {
			for _, session := range []string{"a", "b"} {
				stream <- intent.Transcript{Request: intent.Request{Text: "say 9", Session: session}, Partial: true}
				stream <- intent.Transcript{Request: intent.Request{Text: text, Session: session}}
			}
		}
		close(stream)
		var mu sync.Mutex
		heard, began := map[string]string{}, time.Now()
		require.NoError(t, p.Listen(t.Context(), stream, func(req intent.Request, reply *intent.Reply, _ error) {
			mu.Lock()
			defer mu.Unlock()
			heard[req.Session] += reply.Result.Entities[0].Value
		}))
		assert.Equal(t, map[string]string{"a": "123", "b": "123"}, heard)
		assert.Less(t, time.Since(began), 300*time.Second, "sessions don't wait for each other")
	})
}

func TestListenStopsWithItsContext(t *testing.T) {
	p := newHome(t)
	ctx, cancel := context.WithCancel(t.Context())
	runs := counting(t, p, cancel)
	stream := make(chan intent.Transcript, 2)
	for range 2 {
		stream <- intent.Transcript{Request: intent.Request{Text: "note milk", Session: "s"}}
	}
	require.ErrorIs(t, p.Listen(ctx, stream, nil), context.Canceled)
	assert.EqualValues(t, 1, runs.Load())
}
