package agent_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/agent"
	"github.com/intently/intently/intent/llm/llmtest"
	"github.com/intently/intently/pack"
)

// runAs runs text, which the classifier takes for the requests.
func (a *app) runAs(text string, requests []*intent.Result, replies ...llmtest.Reply) (out outcome) {
	first, model := *requests[0], llmtest.Script(replies...)
	first.Rest, a.opts.Model = requests[1:], model
	ag, err := agent.New(classifierFunc(func(intent.Request) (*intent.Result, error) { return &first, nil }), &a.tools, a.opts)
	require.NoError(a.t, err)
	for _, err := range ag.Run(context.Background(), &a.conv, say(text)) {
		out.err = err
	}
	out.State, out.requests = a.conv.State(), model.Requests()
	return out
}

func TestEveryRequestOfASentenceCounts(t *testing.T) {
	read, write := &intent.Result{Access: pack.AccessRead}, &intent.Result{Access: pack.AccessWrite}
	later := []intent.Unexplained{{Text: "next week", Reason: "time"}}
	for name, c := range map[string]struct {
		requests []*intent.Result
		asked    []string
	}{
		"the highest access comes last":     {[]*intent.Result{read, read, write}, nil},
		"the highest access comes first":    {[]*intent.Result{write, {Intent: intent.Unknown}}, nil},
		"a later one needs confirming":      {[]*intent.Result{write, {Access: pack.AccessRead, RequiresConfirmation: true}, read}, []string{"add"}},
		"the first has unexplained words":   {[]*intent.Result{{Access: pack.AccessWrite, Unexplained: later}}, []string{"add"}},
		"a later one has unexplained words": {[]*intent.Result{read, {Access: pack.AccessWrite, Unexplained: later}}, []string{"add"}},
	} {
		t.Run(name, func(t *testing.T) {
			var asked []string
			a := newApp(t, agent.Options{Policy: agent.AskNever, Approve: func(_ context.Context, call agent.Call) (bool, error) {
				asked = append(asked, call.Tool.Name)
				return true, nil
			}})
			out := a.runAs("do several things", c.requests, oneByOne("get a", "add b", "edit c")...)
			require.NoError(t, out.err)
			assert.Equal(t, pack.AccessWrite, out.Access)
			assert.Equal(t, []string{"get a", "add b"}, a.ran)
			assert.Equal(t, c.asked, asked)
		})
	}
}

func TestAYesInheritsTheNeedForApprovalOfUnexplainedWords(t *testing.T) {
	a := newApp(t, agent.Options{})
	a.runAs("file this at noon", []*intent.Result{{Access: pack.AccessWrite, Unexplained: []intent.Unexplained{{Text: "at noon"}}}}, done)
	out := a.run(say("yes"), oneByOne("add b")...)
	assert.Equal(t, pack.AccessWrite, out.Access)
	assert.Empty(t, a.ran, "there is nobody to approve it")
}

func TestALaterRequestWithoutAValidAccessEndsTheRun(t *testing.T) {
	for _, bad := range []*intent.Result{nil, {Access: pack.AccessFull + 1}} {
		out := newApp(t, agent.Options{}).runAs("do two things", []*intent.Result{{}, bad})
		assert.ErrorContains(t, out.err, "no valid access")
	}
}

func TestASensitiveValueOfALaterRequestIsHidden(t *testing.T) {
	second := &intent.Result{Entities: []entity.Entity{{Value: "marzipan", Metadata: entity.Metadata{Sensitive: true}}}}
	out := newApp(t, agent.Options{}).runAs("list the safes and open one with marzipan", []*intent.Result{{}, second}, done)
	require.NoError(t, out.err)
	assert.Contains(t, out.requests[0].Messages[0].Text, "open one with [")
	assert.NotContains(t, out.requests[0].Messages[0].Text, "marzipan")
}
