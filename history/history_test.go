package history_test

import (
	"context"
	"encoding/json"
	"os"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/history"
	"github.com/intently/intently/history/historytest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func say(t testing.TB, store history.Store, id, user string) {
	err := store.Update(t.Context(), id, func(s *history.Session) error {
		s.Append(history.Turn{Text: "hello", User: user})
		s.SetState(user, []byte{1})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func load(t testing.TB, store history.Store, id string) *history.Session {
	s, err := store.Load(t.Context(), id)
	require.NoError(t, err)
	return s
}

func TestMemoryKeepsTheContract(t *testing.T) {
	require.NoError(t, historytest.TestStore(t.Context(), new(history.Memory)))
}

func TestMemoryHeedsTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var m history.Memory
	_, err := m.Load(ctx, "a")
	assert.ErrorIs(t, err, context.Canceled)
	assert.ErrorIs(t, m.Delete(ctx, "a"), context.Canceled)
}

func TestOnlyAnUpdateKeepsASessionAlive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := history.NewMemory(history.MemoryOptions{Idle: time.Minute})
		for i := range 100 {
			say(t, m, strconv.Itoa(i), "")
		}
		time.Sleep(59 * time.Second)
		say(t, m, "0", "")
		assert.False(t, load(t, m, "99").IsZero())
		time.Sleep(time.Second)
		assert.True(t, load(t, m, "99").IsZero())
		assert.Len(t, load(t, m, "0").Turns(), 2)
	})
}

func TestTheLongestIdleMakesRoom(t *testing.T) {
	m := history.NewMemory(history.MemoryOptions{Sessions: 2, Users: 2, Turns: 3})
	for _, name := range []string{"a", "b", "a", "c"} {
		say(t, m, name, "")
	}
	assert.True(t, load(t, m, "b").IsZero())
	assert.False(t, load(t, m, "a").IsZero())

	for _, name := range []string{"a", "b", "a", "c"} {
		say(t, m, "room", name)
	}
	s := load(t, m, "room")
	assert.Nil(t, s.State("b"))
	assert.NotNil(t, s.State("a"))
	assert.Len(t, s.Turns(), 3)
}

func TestAMillionSessionsLeaveTheHeapBounded(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heap()
	var m history.Memory
	for i := range 1_000_000 {
		say(t, &m, strconv.Itoa(i), "")
	}
	grown := heap() - before
	t.Logf("the heap grew by %d kB", grown>>10)
	assert.Less(t, grown, int64(10<<20))
	assert.False(t, load(t, &m, "999999").IsZero())
}

func TestASessionSharesNothingWithItsCallers(t *testing.T) {
	turn := func() history.Turn {
		return history.Turn{Entities: []entity.Entity{{Normalized: map[string]any{"k": "v"}, Metadata: entity.Metadata{Choices: []string{"a"}}}}}
	}
	spoil := func(t history.Turn) {
		t.Entities[0].Value = "spoilt"
		t.Entities[0].Normalized.(map[string]any)["k"] = "spoilt"
		t.Entities[0].Metadata.Choices[0] = "spoilt"
	}
	var s history.Session
	in, state := turn(), []byte("a")
	s.Append(in)
	s.SetState("", state)

	spoil(in)
	spoil(s.Turns()[0])
	spoil(slices.Collect(s.Recent(""))[0])
	state[0], s.State("")[0] = 'x', 'x'
	other := s
	other.Append(history.Turn{})
	other.SetState("", nil)
	other.Trim(-1, -1)

	assert.Equal(t, []history.Turn{turn()}, s.Turns())
	assert.Equal(t, []byte("a"), s.State(""))
}

func TestAValueThatIsNotJSONIsDropped(t *testing.T) {
	cycle := map[string]any{}
	cycle["self"] = cycle
	var s history.Session
	s.Append(history.Turn{Entities: []entity.Entity{{Value: "said", Normalized: cycle}}})
	assert.Equal(t, []entity.Entity{{Value: "said"}}, s.Turns()[0].Entities)
}

func TestRecentIsOneUsersNewestFirst(t *testing.T) {
	var s history.Session
	for i, user := range []string{"ann", "ann", "bob", "ann", "bob"} {
		s.Append(history.Turn{User: user, Text: strconv.Itoa(i)})
	}
	var got string
	for turn := range s.Recent("ann") {
		if got += turn.Text; len(got) == 2 {
			break
		}
	}
	assert.Equal(t, "31", got)
}

func TestVersion1StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/session-v1.json")
	require.NoError(t, err)
	var s history.Session
	require.NoError(t, json.Unmarshal(data, &s))
	assert.Equal(t, 90*time.Second, s.Turns()[0].Entities[0].Normalized)
	assert.Equal(t, "\x01pending", string(s.State("ann")))
	assert.Equal(t, []byte{1}, s.State("\xff"))
	again, err := json.Marshal(s)
	require.NoError(t, err)
	assert.JSONEq(t, string(data), string(again))
}

func TestWhatCannotBeReadIsAnError(t *testing.T) {
	for data, want := range map[string]string{
		`{"version":2}`:                      "newer release",
		`{"turns":[{"text":7}],"version":2}`: "newer release",
		`{"version":1,"turns":7}`:            "not a stored session",
		`{"version":1,"states":[{}]}`:        "state 1",
		`{}`:                                 "no version",
		``:                                   "not a stored session",
	} {
		var s history.Session
		s.SetState("", []byte{1})
		assert.ErrorContains(t, s.UnmarshalJSON([]byte(data)), want, data)
		assert.False(t, s.IsZero())
	}
}

func FuzzSessionJSON(f *testing.F) {
	data, err := os.ReadFile("testdata/session-v1.json")
	require.NoError(f, err)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second history.Session
		if first.UnmarshalJSON(data) != nil {
			return
		}
		once, err := first.MarshalJSON()
		if err != nil {
			return // package time reads some zone offsets that it won't write
		}
		require.NoError(t, second.UnmarshalJSON(once))
		twice, err := second.MarshalJSON()
		require.NoError(t, err)
		require.JSONEq(t, string(once), string(twice))
	})
}

// BenchmarkMemoryTurn is a turn's use of a full session: a Load and two Updates.
func BenchmarkMemoryTurn(b *testing.B) {
	var m history.Memory
	ctx, state := b.Context(), make([]byte, 200)
	turn := history.Turn{Text: "open main.go at 42", Entities: []entity.Entity{{Normalized: "main.go"}, {Normalized: 42}}}
	b.ReportAllocs()
	for b.Loop() {
		_, _ = m.Load(ctx, "s")
		_ = m.Update(ctx, "s", func(s *history.Session) error { s.SetState("", state); return nil })
		_ = m.Update(ctx, "s", func(s *history.Session) error { s.Append(turn); return nil })
	}
}

func TestValuesOfEveryTypeComeBackAsTheyWere(t *testing.T) {
	in := entity.Input{Now: time.Date(2031, time.June, 3, 8, 0, 0, 0, time.UTC), Locale: "en-GB", Values: map[string][]entity.Value{"pet": {{Value: "newt"}}},
		Text: "newt, b@example.com, example.net, main.go, saveAll, typescript, line 9, every week, 4 July, 3 minutes, £2, 15%, 6 km, +44 20 7946 0000, second, 11"}
	for _, kind := range entity.Types() {
		found, err := entity.Builtin(kind).Extract(t.Context(), in)
		require.NoError(t, err)
		require.NotEmpty(t, found, kind)
		var s history.Session
		s.Append(history.Turn{Entities: found})
		assert.Equal(t, found, s.Turns()[0].Entities, kind)
	}
}
