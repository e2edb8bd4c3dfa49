package intent_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/intently/intently/history"
	"github.com/intently/intently/intent"
)

const payments = `{id: p, intents: [
  {id: send, confirmationRequired: true, patterns: [{type: template, value: "send {n}"}], slots: [{name: n, type: Number}]},
  {id: tip, patterns: [{type: template, value: "tip {n}"}], slots: [{name: n, type: Number}]},
  {id: split, patterns: [{type: template, value: "split bill {n}"}],
   slots: [{name: n, type: Number}, {name: adults, type: Number, required: true}, {name: kids, type: Number, required: true}]}]}`

// A fault is what befalls one call's updates of the store, counted from 0.
type fault struct {
	updates int
	// lose fails an update after it was saved, and refuse before.
	lose, refuse func(update int) bool
	// stall is called before the first update reads the session, or after if late is set.
	stall func()
	late  bool
}

type faultKey struct{}

func with(ctx context.Context, f *fault) context.Context {
	return context.WithValue(ctx, faultKey{}, f)
}

func only(n int) func(int) bool { return func(update int) bool { return update == n } }

// faultyStore does to a call what the fault in its context says.
type faultyStore struct{ history.Store }

func newFaultyStore() faultyStore { return faultyStore{history.NewMemory(history.MemoryOptions{})} }

func (s faultyStore) Update(ctx context.Context, id string, change func(*history.Session) error) error {
	f, ok := ctx.Value(faultKey{}).(*fault)
	if !ok {
		return s.Store.Update(ctx, id, change)
	}
	n := f.updates
	f.updates++
	stall := func(late bool) {
		if wait := f.stall; wait != nil && f.late == late {
			f.stall = nil
			wait()
		}
	}
	if f.refuse != nil && f.refuse(n) {
		return errDown
	}
	stall(false)
	err := s.Store.Update(ctx, id, func(session *history.Session) error { stall(true); return change(session) })
	if err == nil && f.lose != nil && f.lose(n) {
		return errDown
	}
	return err
}

// ledger has p's handlers note what they run, and calls during in each.
func ledger(t testing.TB, p *intent.Processor, during func(*intent.Call)) func() []string {
	var mu sync.Mutex
	var ran []string
	_, err := p.Handle("*", intent.HandlerFunc(func(_ context.Context, call *intent.Call) (intent.Outcome, error) {
		mu.Lock()
		ran = append(ran, digest(call.Result))
		mu.Unlock()
		if during != nil {
			during(call)
		}
		return intent.Outcome{Message: "Done: " + digest(call.Result), Data: 1}, nil
	}))
	require.NoError(t, err)
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return ran
	}
}

func said(text string) intent.Request { return intent.Request{Text: text, Session: "s", Now: noon} }

func TestAStalledYesConfirmsNoLaterRequest(t *testing.T) {
	for _, late := range []bool{false, true} {
		p := fromYAML(t, payments, intent.WithStore(newFaultyStore()))
		ran := ledger(t, p, nil)
		tell(t, p, said("send 5"))
		reply, err := p.Process(with(t.Context(), &fault{late: late, stall: func() {
			time.Sleep(20 * time.Millisecond) // some clocks are that coarse
			tell(t, p, said("yes"))
			tell(t, p, said("send 900"))
		}}), said("yes"))
		require.NoError(t, err)
		assert.Equal(t, "confirmation send n=900", summary(reply))
		assert.Equal(t, []string{"send n=5"}, ran())
		assert.Equal(t, "send n=900", summary(tell(t, p, said("yes"))), "the question is still open")
	}
}

func TestAStalledRequestDoesNotTakeTheYesOfALaterOne(t *testing.T) {
	p := fromYAML(t, payments, intent.WithStore(newFaultyStore()))
	ran := ledger(t, p, nil)
	_, err := p.Process(with(t.Context(), &fault{late: true, stall: func() { tell(t, p, said("send 900")) }}), said("send 5"))
	require.NoError(t, err)
	assert.Equal(t, "confirmation send n=5", summary(tell(t, p, said("yes"))))
	assert.Empty(t, ran())
}

func TestAYesFromBeforeItsQuestionIsNone(t *testing.T) {
	p := handled(t, fromYAML(t, payments))
	asked := tell(t, p, said("send 5"))
	early := intent.Request{Text: "yes", Session: "s", Now: noon.Add(-time.Second)}
	for range 2 {
		assert.Equal(t, asked.Question, tell(t, p, early).Question)
	}
	early.Answers = asked.Question
	assert.Equal(t, intent.StatusExecuted, tell(t, p, early).Status, "with the token, it is only the clocks that differ")
}

func TestAQuestionWhoseReplyWasLostIsAskedBeforeItIsAnswered(t *testing.T) {
	p := fromYAML(t, payments, intent.WithStore(newFaultyStore()))
	ran := ledger(t, p, nil)
	lost := func(text string) {
		_, err := p.Process(with(t.Context(), &fault{lose: only(0)}), said(text))
		require.ErrorIs(t, err, intent.CodeStoreUnavailable)
		assert.Contains(t, err.Error(), "may have been saved")
	}
	tell(t, p, said("send 5"))
	lost("send 900")
	assert.Equal(t, "confirmation send n=900", summary(tell(t, p, said("yes"))))
	assert.Empty(t, ran())
	assert.Equal(t, "send n=900", summary(tell(t, p, said("yes"))))

	tell(t, p, said("split bill 1"))
	lost("2")
	assert.Equal(t, "slot kids", summary(tell(t, p, said("2"))), "the retried answer doesn't fill the next slot")
}

func TestARetryGetsTheFirstReplyAndRunsNothing(t *testing.T) {
	p := fromYAML(t, payments)
	req := intent.Request{Text: "tip 3", Session: "s", ID: "a", Now: noon}
	ran := ledger(t, p, func(call *intent.Call) {
		_, err := p.Process(t.Context(), call.Request)
		assert.ErrorIs(t, err, intent.CodeRequestInProgress)
	})
	first, second := tell(t, p, req), tell(t, p, req)
	assert.Len(t, ran(), 1)
	assert.True(t, second.Replayed)
	first.Replayed, first.Outcome.Data = true, nil
	want, _ := json.Marshal(first)
	got, _ := json.Marshal(second)
	assert.JSONEq(t, string(want), string(got))

	_, err := p.Process(t.Context(), intent.Request{Text: "tip 4", Session: "s", ID: "a"})
	require.ErrorIs(t, err, intent.CodeRequestIDReused)
	assert.False(t, tell(t, p, intent.Request{Text: "tip 3", Session: "s", User: "b", ID: "a"}).Replayed, "IDs are one user's")
}

func TestAnAnswerToAnotherQuestionDoesNothing(t *testing.T) {
	p := handled(t, fromYAML(t, payments))
	answer := func(text, question string) *intent.Reply {
		return tell(t, p, intent.Request{Text: text, Session: "s", Answers: question})
	}
	old, open := tell(t, p, said("send 5")).Question, tell(t, p, said("send 6")).Question
	for _, text := range []string{"yes", "no", "tip 1"} {
		assert.Equal(t, open, answer(text, old).Question)
	}
	assert.Equal(t, "send n=6", summary(answer("yes", open)))
	assert.Equal(t, "unknown", summary(answer("yes", open)))
	assert.Empty(t, tell(t, p, intent.Request{Text: "send 7"}).Question, "without a session nothing can be answered")
}

func TestTurnsKeepTheOrderInWhichTheyWereTaken(t *testing.T) {
	p := fromYAML(t, payments)
	var during func()
	ran := ledger(t, p, func(*intent.Call) {
		if f := during; f != nil {
			during = nil
			f()
		}
	})
	statuses := func() (all []string) {
		turns, err := p.History(t.Context(), "s")
		require.NoError(t, err)
		for _, turn := range turns {
			all = append(all, turn.Text+" "+turn.Status)
		}
		return all
	}
	tell(t, p, said("tip 1"))
	during = func() {
		tell(t, p, said("again"))
		assert.Equal(t, []string{"tip 1 executed", "tip 2 running", "again executed"}, statuses())
	}
	tell(t, p, said("tip 2"))
	assert.Equal(t, []string{"tip n=1", "tip n=2", "tip n=2"}, ran())
	assert.Equal(t, []string{"tip 1 executed", "tip 2 executed", "again executed"}, statuses())
}

func TestClearingDuringAHandlerLeavesNothing(t *testing.T) {
	store := history.NewMemory(history.MemoryOptions{})
	p := fromYAML(t, payments, intent.WithStore(store))
	ledger(t, p, func(*intent.Call) { assert.NoError(t, p.ClearHistory(t.Context(), "s")) })
	tell(t, p, said("split bill 1"))
	assert.Equal(t, "tip n=2", summary(tell(t, p, intent.Request{Text: "tip 2", Session: "s", ID: "a"})))
	session, err := store.Load(t.Context(), "s")
	require.NoError(t, err)
	assert.True(t, session.IsZero())
}

func TestAPINStaysHiddenAfterItsDialogHasEnded(t *testing.T) {
	for name, turns := range map[string][]string{
		"three bad tries":  {"unlock the safe", "12", "13", "14"},
		"a no":             {"unlock the safe", "no"},
		"a failed handler": {"unlock the safe with 1111"},
		"a success":        {"unlock the safe", "7391"},
		"an interruption":  {"unlock the safe", "where is Rex", "cancel", "where is Milo"},
	} {
		var log bytes.Buffer
		store := history.NewMemory(history.MemoryOptions{})
		p := newKennel(t, intent.WithStore(store), intent.WithLogger(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
		_, err := p.Handle("*", intent.HandlerFunc(func(_ context.Context, call *intent.Call) (intent.Outcome, error) {
			if strings.Contains(digest(call.Result), "1111") {
				return intent.Outcome{}, errors.New("wrong PIN")
			}
			return intent.Outcome{Message: "Done: " + digest(call.Result)}, nil
		}))
		require.NoError(t, err)
		for i, text := range append(turns, "7391", "try 7391", "seven three nine one", "hello?", "it should be 7391") {
			req := intent.Request{Text: text, Session: "s", ID: fmt.Sprint(i)}
			tell(t, p, req)
			replayed, _ := json.Marshal(tell(t, p, req))
			log.Write(replayed)
		}
		session, err := store.Load(t.Context(), "s")
		require.NoError(t, err)
		assert.NotRegexp(t, `[^\w.=:/+]7391\W|=7391[^.]|nine one`, fmt.Sprint(log.String(), session.Turns(), string(session.State(""))), name)
	}
}

func TestThePINOfARequestThatStillWaitsIsHidden(t *testing.T) {
	p := handled(t, newKennel(t, intent.WithMaxRequests(3)))
	for _, text := range []string{"move Rex", "the barn, and unlock the safe with 7391", "north"} {
		tell(t, p, said(text))
	}
	turns, err := p.History(t.Context(), "s")
	require.NoError(t, err)
	assert.Equal(t, "safe.open executed", turns[len(turns)-1].Intent+" "+turns[len(turns)-1].Status)
	for _, turn := range turns {
		assert.NotContains(t, fmt.Sprint(turn.Text, turn.Entities), "7391")
	}
}

func TestAPassphraseIsHiddenUntilItHasWorked(t *testing.T) {
	p := handled(t, newHome(t))
	for _, text := range []string{"unlock the door", "no", "correct horse battery staple"} {
		tell(t, p, said(text))
	}
	turns, err := p.History(t.Context(), "s")
	require.NoError(t, err)
	assert.NotContains(t, fmt.Sprint(turns), "horse")
}

// A client retries each of its requests until it has a reply. Copies of them go
// on arriving, at either replica, while it has moved on.
func TestWithIDsAndTokensEveryRunWasAskedForAndHappensOnce(t *testing.T) {
	store := newFaultyStore()
	var runs map[string]int
	var replicas []*intent.Processor
	for range 2 {
		p := fromYAML(t, payments, intent.WithStore(store))
		_, err := p.Handle("*", intent.HandlerFunc(func(_ context.Context, call *intent.Call) (intent.Outcome, error) {
			runs[digest(call.Result)]++
			return intent.Outcome{}, nil
		}))
		require.NoError(t, err)
		replicas = append(replicas, p)
	}
	rapid.Check(t, func(rt *rapid.T) {
		require.NoError(rt, store.Delete(t.Context(), "s"))
		runs = map[string]int{}
		wanted := map[string]bool{}
		var sent []intent.Request
		var deliver func(req intent.Request, depth int) *intent.Reply
		deliver = func(req intent.Request, depth int) *intent.Reply {
			f := &fault{lose: only(rapid.IntRange(-4, 1).Draw(rt, "lost")), refuse: only(rapid.IntRange(-6, 1).Draw(rt, "refused")), late: rapid.Bool().Draw(rt, "late")}
			if depth < 2 && rapid.Bool().Draw(rt, "overtaken") {
				f.stall = func() { deliver(rapid.SampledFrom(sent).Draw(rt, "copy"), depth+1) }
			}
			reply, err := rapid.SampledFrom(replicas).Draw(rt, "replica").Process(with(t.Context(), f), req)
			require.NotErrorIs(rt, err, intent.CodeRequestIDReused)
			return reply
		}
		var shown *intent.Reply
		for n := range rapid.IntRange(1, 20).Draw(rt, "requests") {
			req := intent.Request{Session: "s", ID: fmt.Sprint(n), Now: noon}
			switch verb := rapid.SampledFrom([]string{"send", "tip", "yes", "yes", "no"}).Draw(rt, "verb"); {
			case verb == "send" || verb == "tip":
				req.Text = fmt.Sprint(verb, " ", n+1)
				wanted[fmt.Sprintf("tip n=%d", n+1)] = verb == "tip"
			case shown == nil:
				continue
			default:
				req.Text, req.Answers = verb, shown.Question
				wanted[digest(shown.Result)] = wanted[digest(shown.Result)] || verb == "yes"
			}
			sent = append(sent, req)
			// It may give up on a request, which can still arrive.
			for range rapid.IntRange(0, 3).Draw(rt, "tries") {
				if reply := deliver(req, 0); reply != nil && reply.Question != "" {
					shown = reply
				}
			}
			for range rapid.IntRange(0, 2).Draw(rt, "stragglers") {
				deliver(rapid.SampledFrom(sent).Draw(rt, "straggler"), 0)
			}
			for run, times := range runs {
				require.True(rt, wanted[run], "%s ran unasked or unconfirmed", run)
				require.Equal(rt, 1, times, run)
			}
		}
	})
}

// Each request has a number of its own, by which its run is told from every other.
func TestInAnyConversationOnlyWhatIsCompleteAndConfirmedRunsOnce(t *testing.T) {
	store := history.NewMemory(history.MemoryOptions{})
	p := fromYAML(t, payments, intent.WithStore(store), intent.WithMaxRequests(4))
	var ran []*intent.Result
	_, err := p.Handle("*", intent.HandlerFunc(func(_ context.Context, call *intent.Call) (intent.Outcome, error) {
		if call.Result.Intent == "tip" && strings.HasSuffix(digest(call.Result), "5") {
			return intent.Outcome{}, errDown
		}
		ran = append(ran, call.Result)
		return intent.Outcome{}, nil
	}))
	require.NoError(t, err)
	remarks := rapid.SampledFrom([]string{"yes", "yes", "no", "cancel", "2", "3 adults", "none", "hold on", "what?", "blorp", "never mind, thanks"})
	rapid.Check(t, func(rt *rapid.T) {
		require.NoError(rt, p.ClearHistory(t.Context(), "s"))
		numbers, now, offered := 100, noon, ""
		ended := map[string]bool{}
		name := func(res *intent.Result) string { n, _ := res.Slot("n"); return fmt.Sprint(res.Intent, n.Normalized) }
		// An answer such as "2" may change a request's number to one that another has had.
		end := func(res *intent.Result) {
			n, _ := res.Slot("n")
			number, _ := n.Normalized.(float64)
			ended[name(res)] = number > 100
		}
		for turn := range rapid.IntRange(1, 40).Draw(rt, "turns") {
			var requests []string
			for range rapid.SampledFrom([]int{0, 0, 0, 1, 1, 2, 4}).Draw(rt, "requests") {
				numbers++
				requests = append(requests, fmt.Sprint(rapid.SampledFrom([]string{"send ", "tip ", "split bill "}).Draw(rt, "verb"), numbers))
			}
			text := strings.Join(requests, " and ")
			if text == "" {
				text = remarks.Draw(rt, "remark")
			}
			ran, now = nil, now.Add(rapid.SampledFrom([]time.Duration{0, time.Second, time.Second, 3 * time.Minute}).Draw(rt, "pause"))
			reply, err := p.Process(t.Context(), intent.Request{Text: text, Session: "s", Now: now, ID: fmt.Sprint(turn)})
			require.NoError(rt, err)
			for _, res := range ran {
				require.True(rt, res.Actionable())
				require.False(rt, ended[name(res)], "%s has run or was cancelled before", name(res))
				require.True(rt, res.Intent != "send" || text == "yes" && offered == name(res), "%s wasn't confirmed", name(res))
				end(res)
			}
			offered = ""
			for _, part := range append([]*intent.Reply{reply}, reply.Rest...) {
				switch part.Status {
				case intent.StatusCancelled:
					end(part.Result)
				case intent.StatusNeedsConfirmation:
					offered = name(part.Result)
				default:
				}
			}
			session, err := store.Load(t.Context(), "s")
			require.NoError(rt, err)
			require.Less(rt, len(session.State("")), 200<<10)
		}
	})
}
