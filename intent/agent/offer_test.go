package agent_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/agent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/intent/llm/llmtest"
	"github.com/intently/intently/internal/testkit"
)

func (a *app) addTool(name, description string, effect agent.Effect) {
	require.NoError(a.t, a.tools.Add(agent.NewTool(agent.Tool{Name: name, Description: description, Effect: effect},
		func(_ context.Context, in byID) (string, error) {
			a.ran = append(a.ran, name+" "+in.ID)
			return name + " " + in.ID, nil
		})))
}

// newWorkshop is an app with more tools than fit in one pack.
func newWorkshop(t *testing.T, opts agent.Options) *app {
	a := newApp(t, opts)
	for i := range 110 {
		a.addTool(fmt.Sprint("gauge", i), fmt.Sprintf("Measure the pressure at valve %d.", i), agent.Read)
	}
	a.addTool("unknown", "", agent.Read)
	a.addTool("weather_forecast", "Say whether it will rain or shine in a {city}.", agent.Read)
	a.addTool("findInvoice", "Look up a customer's invoice.", agent.Read)
	a.addTool("void_invoice", "Cancel an invoice for good.", agent.Destroy)
	a.addTool("book_train", "Reserve a seat on a train.\n"+strings.Repeat("é", 9000), agent.Write)
	return a
}

func offered(req llm.Request) (names []string) {
	for _, tool := range req.Tools {
		names = append(names, tool.Name)
	}
	return names
}

func search(query string) llmtest.Reply {
	return llmtest.Reply{ToolCalls: []llm.ToolCall{{Name: "search_tools", Arguments: fmt.Sprintf(`{"query": %q}`, query)}}}
}

func TestTheToolsThatFitAreOfferedWithinTheAccess(t *testing.T) {
	for text, want := range map[string]string{
		"read will it rain in Porto":                           "weather_forecast",
		"full cancel that invoice":                             "void_invoice",
		"read cancel that invoice":                             "findInvoice",
		"write reserve me a seat" + strings.Repeat(" ", 1<<17): "book_train",
	} {
		out := newWorkshop(t, agent.Options{MaxTools: 3}).run(say(text), done)
		require.NoError(t, out.err)
		names := offered(out.requests[0])
		require.Len(t, names, 4)
		assert.Equal(t, []string{want, "search_tools"}, []string{names[0], names[3]})
		assert.Equal(t, want == "void_invoice", strings.Contains(strings.Join(names, " "), "void_invoice"))
		assert.Equal(t, want != "void_invoice", strings.Contains(out.requests[0].System, "For this request you"))
	}
}

func TestFewToolsAreAllOffered(t *testing.T) {
	assert.Equal(t, []string{"get", "add"}, offered(newApp(t, agent.Options{MaxTools: 2}).run(say("write it"), done).requests[0]))
	assert.Empty(t, offered(newWorkshop(t, agent.Options{MaxTools: 2}).run(say("none at all"), done).requests[0]))
	assert.Len(t, offered(newWorkshop(t, agent.Options{}).run(say("full of tools"), done).requests[0]), 119)
	_, err := agent.New(byFirstWord, nil, agent.Options{MaxTools: -1})
	assert.ErrorContains(t, err, "negative")
}

func TestTheModelSearchesForOtherTools(t *testing.T) {
	var asked []string
	a := newWorkshop(t, agent.Options{MaxTools: 2, Policy: agent.AskAlways, Approve: func(_ context.Context, call agent.Call) (bool, error) {
		asked = append(asked, call.Tool.Name)
		return true, nil
	}})
	out := a.run(say("read the pressure at valve 7"), search("cancel an invoice"), calls("findInvoice 9", "void_invoice 9"),
		search("unknown"), search(" "), calls("nonesuch 1"), done)
	require.NoError(t, out.err)
	assert.Equal(t, []string{"findInvoice 9"}, a.ran)
	assert.Equal(t, []string{"findInvoice"}, asked)

	assert.NotContains(t, offered(out.requests[0]), "findInvoice")
	assert.Contains(t, out.Calls[0].Output, `{"name":"findInvoice","description":"Look up a customer's invoice."}`)
	assert.NotContains(t, out.Calls[0].Output, "void_invoice")
	assert.Contains(t, offered(out.requests[1]), "findInvoice")
	assert.Contains(t, offered(out.requests[3]), "unknown", "found by its name")
	assert.Contains(t, out.Calls[4].Output, "the query is empty")
	assert.Contains(t, out.Calls[5].Output, strings.Join(offered(out.requests[4]), ", ")+".")
	for _, req := range out.requests {
		assert.LessOrEqual(t, len(req.Tools), 2+1+2)
		assert.NotContains(t, offered(req), "void_invoice")
	}
}

func TestASearchIsNoCheckOfAChangeThatWasInterrupted(t *testing.T) {
	a := newWorkshop(t, agent.Options{MaxTools: 2})
	a.fail = func(context.Context) error { return context.DeadlineExceeded }
	a.run(say("write it"), calls("add a"), search("invoice"), calls("add a"), done)
	assert.Equal(t, []string{"add a"}, a.ran)
}

func TestAFollowUpKeepsItsTools(t *testing.T) {
	a := newWorkshop(t, agent.Options{MaxTools: 2})
	a.run(say("full will it rain in Porto"), calls("weather_forecast Porto", "void_invoice 1"), done)
	names := offered(a.run(say("read the same for Faro"), done).requests[0])
	assert.Contains(t, names, "weather_forecast")
	assert.NotContains(t, names, "void_invoice")

	a.run(say("write get me to Faro"), llmtest.Reply{Text: "Shall I reserve a seat on the train?"})
	assert.Contains(t, offered(a.run(say("yes"), done).requests[0]), "book_train")
}

func TestToolsAddedLaterAreChosenToo(t *testing.T) {
	a := newWorkshop(t, agent.Options{MaxTools: 1})
	ag := a.agent()
	first := func() []string {
		req, model := say("read the harbour's tide table"), llmtest.Script(done)
		req.Model = model
		for _, err := range ag.Run(t.Context(), nil, req) {
			assert.NoError(t, err)
		}
		return offered(model.Requests()[0])
	}
	assert.Contains(t, first(), "search_tools")
	a.addTool("search_tools", "Give the tide table of a harbour.", agent.Read)
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() { assert.Equal(t, []string{"search_tools", "search_tools_"}, first()) })
	}
	runs.Wait()
}

func TestAnEmbedderChoosesByMeaning(t *testing.T) {
	out := newWorkshop(t, agent.Options{MaxTools: 1, Embedder: testkit.Model(t)}).run(say("read should I pack my umbrella"), done)
	require.NoError(t, out.err)
	assert.Equal(t, []string{"weather_forecast", "search_tools"}, offered(out.requests[0]))
}
