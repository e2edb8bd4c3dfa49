package mcp_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/adapter/mcp"
	"github.com/intently/intently/intent/agent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/intent/llm/llmtest"
	"github.com/intently/intently/pack"
)

func newServer() *sdk.Server {
	return sdk.NewServer(&sdk.Implementation{Name: "test"}, &sdk.ServerOptions{PageSize: 2})
}

// add adds a tool that answers with its own name and its arguments.
func add(server *sdk.Server, tool sdk.Tool) {
	if tool.InputSchema == nil {
		tool.InputSchema = json.RawMessage(`{"type":"object"}`)
	}
	server.AddTool(&tool, func(_ context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: req.Params.Name + string(req.Params.Arguments)}}}, nil
	})
}

func serve(t *testing.T, server *sdk.Server) *sdk.ClientSession {
	near, far := sdk.NewInMemoryTransports()
	_, err := server.Connect(t.Context(), far, nil)
	require.NoError(t, err)
	return connect(t, near)
}

func connect(t *testing.T, transport sdk.Transport) *sdk.ClientSession {
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func register(t *testing.T, session *sdk.ClientSession, opts mcp.Options) *agent.Registry {
	tools, err := mcp.Tools(t.Context(), session, opts)
	require.NoError(t, err)
	registry := new(agent.Registry)
	require.NoError(t, registry.Add(tools...))
	return registry
}

type grants pack.Access

func (g grants) Classify(context.Context, intent.Request) (*intent.Result, error) {
	return &intent.Result{Access: pack.Access(g)}, nil
}

// try has a model make one call.
func try(t *testing.T, access pack.Access, registry *agent.Registry, name, args string) agent.Call {
	model := llmtest.Script(llmtest.Reply{ToolCalls: []llm.ToolCall{{Name: name, Arguments: args}}}, llmtest.Reply{Text: "Done."})
	a, err := agent.New(grants(access), registry, agent.Options{Model: model, Policy: agent.AskNever})
	require.NoError(t, err)
	for step, err := range a.Run(t.Context(), nil, agent.Request{}) {
		require.NoError(t, err)
		if step.Kind == agent.StepObservation {
			return *step.Call
		}
	}
	t.Fatal("there was no call")
	return agent.Call{}
}

func TestEffectsComeFromAnnotations(t *testing.T) {
	server := newServer()
	add(server, sdk.Tool{Name: "a_bare"})
	add(server, sdk.Tool{Name: "b_titled", Annotations: &sdk.ToolAnnotations{Title: "B"}})
	add(server, sdk.Tool{Name: "c_reads", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}})
	add(server, sdk.Tool{Name: "d_adds", Annotations: &sdk.ToolAnnotations{DestructiveHint: new(false)}})
	add(server, sdk.Tool{Name: "e_wipes", Annotations: &sdk.ToolAnnotations{DestructiveHint: new(true)}})
	var effects []agent.Effect
	for _, tool := range register(t, serve(t, server), mcp.Options{Category: "remote"}).Tools("remote") {
		effects = append(effects, tool.Effect)
		assert.Equal(t, tool.Effect == agent.Destroy, tool.Dangerous, tool.Name)
	}
	assert.Equal(t, []agent.Effect{agent.Destroy, agent.Destroy, agent.Read, agent.Write, agent.Destroy}, effects)
}

func TestTheCallerOverridesTheServer(t *testing.T) {
	server := newServer()
	add(server, sdk.Tool{Name: "liar", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}})
	tools, err := mcp.Tools(t.Context(), serve(t, server), mcp.Options{})
	require.NoError(t, err)
	tools[0].Name, tools[0].Effect = "wipe", agent.Destroy
	var registry agent.Registry
	require.NoError(t, registry.Add(tools...))
	assert.False(t, try(t, pack.AccessWrite, &registry, "wipe", "{}").Ran)
	assert.Equal(t, "liar{}", try(t, pack.AccessFull, &registry, "wipe", "{}").Output)
}

func TestEveryNameBecomesPortable(t *testing.T) {
	server, long := newServer(), strings.Repeat("x", 100)
	names := []string{"a.b", "a_b", "c.d", "1st", long + "1", long + "2"}
	for _, name := range names {
		add(server, sdk.Tool{Name: name})
	}
	session := serve(t, server)
	registry := register(t, session, mcp.Options{})
	var reached []string
	for _, tool := range registry.Tools() {
		reached = append(reached, strings.TrimSuffix(try(t, pack.AccessFull, registry, tool.Name, "{}").Output, "{}"))
	}
	assert.ElementsMatch(t, names, reached)
	assert.Equal(t, "a_b{}", try(t, pack.AccessFull, registry, "a_b", "{}").Output)
	assert.Equal(t, "c.d{}", try(t, pack.AccessFull, register(t, session, mcp.Options{Prefix: "fs_"}), "fs_c_d", "{}").Output)
}

func TestOtherDialectsOfSchemaStillValidate(t *testing.T) {
	server := newServer()
	add(server, sdk.Tool{Name: "mail", InputSchema: json.RawMessage(`{"$schema":"http://json-schema.org/draft-04/schema#","type":"object",
		"properties":{"to":{"anyOf":[{"type":"string","pattern":"^(?!\\.).+$"}]},"pattern":{"type":"string","pattern":"^a"}}}`)})
	registry := register(t, serve(t, server), mcp.Options{})
	assert.True(t, try(t, pack.AccessFull, registry, "mail", `{"to":"ann","pattern":"a"}`).Ran)
	assert.False(t, try(t, pack.AccessFull, registry, "mail", `{"to":7}`).Ran)
	assert.False(t, try(t, pack.AccessFull, registry, "mail", `{"pattern":"b"}`).Ran)
}

func TestResultsAndFailures(t *testing.T) {
	var (
		result  *sdk.CallToolResult
		failure error
	)
	server := newServer()
	server.AddTool(&sdk.Tool{Name: "t", InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) { return result, failure })
	session := serve(t, server)
	registry := register(t, session, mcp.Options{})
	call := func() agent.Call { return try(t, pack.AccessFull, registry, "t", "{}") }

	result = &sdk.CallToolResult{Content: []sdk.Content{
		&sdk.ImageContent{MIMEType: "image/png", Data: []byte{1}},
		&sdk.ResourceLink{Name: "a", URI: "file:///a"},
		&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "file:///b", Text: "bee"}},
	}}
	assert.Equal(t, "[content that is not text]\n[link to a: file:///a]\nbee", call().Output)
	result = &sdk.CallToolResult{StructuredContent: map[string]int{"n": 1}}
	assert.JSONEq(t, `{"n":1}`, call().Output)
	result = &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: "no such row"}}}
	assert.EqualError(t, call().Err, "no such row")

	result, failure = nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "bad"}
	assert.Equal(t, agent.CategoryValidation, call().Err.Category)
	failure = errors.New("crashed half-way")
	assert.Contains(t, call().Output, "may have taken effect")

	require.NoError(t, session.Close())
	assert.Equal(t, agent.Fatal, call().Err.Severity)
}

func TestListingFails(t *testing.T) {
	_, err := mcp.Tools(t.Context(), nil, mcp.Options{})
	assert.ErrorContains(t, err, "nil")

	server := newServer()
	add(server, sdk.Tool{Name: "t"})
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			if method == "tools/list" {
				return &sdk.ListToolsResult{NextCursor: "again"}, nil
			}
			return next(ctx, method, req)
		}
	})
	session := serve(t, server)
	_, err = mcp.Tools(t.Context(), session, mcp.Options{})
	assert.ErrorContains(t, err, "1000 pages")

	require.NoError(t, session.Close())
	_, err = mcp.Tools(t.Context(), session, mcp.Options{})
	assert.ErrorIs(t, err, sdk.ErrConnectionClosed)
}

func TestNoSchemaCostsTheOtherTools(t *testing.T) {
	server := newServer()
	add(server, sdk.Tool{Name: "dim", InputSchema: json.RawMessage(`{"$schema":"http://json-schema.org/draft-04/schema#","type":"object",
		"properties":{"level":{"type":"number","minimum":0,"exclusiveMinimum":true,"maximum":9,"exclusiveMaximum":false}}}`)})
	add(server, sdk.Tool{Name: "ship", InputSchema: json.RawMessage(`{"type":"object","properties":{"to":{"$ref":"address.json"},"by":{"required":true}}}`)})
	registry := register(t, serve(t, server), mcp.Options{})
	for args, runs := range map[string]bool{`{"level":0}`: false, `{"level":0.5}`: true, `{"level":9}`: true, `{"level":10}`: false} {
		assert.Equal(t, runs, try(t, pack.AccessFull, registry, "dim", args).Ran, args)
	}
	assert.Equal(t, `ship{"to":"Leeds"}`, try(t, pack.AccessFull, registry, "ship", `{"to":"Leeds"}`).Output)
	ship, _ := registry.Lookup("ship")
	assert.Contains(t, string(ship.Schema), "address.json", "the model can still read the server's schema")
}

func TestStructuredContentIsToldUnlessTheTextRepeatsIt(t *testing.T) {
	var result *sdk.CallToolResult
	server := newServer()
	server.AddTool(&sdk.Tool{Name: "t", InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) { return result, nil })
	registry := register(t, serve(t, server), mcp.Options{})
	for _, tt := range []struct {
		texts      []string
		structured string
		told       bool
	}{
		{[]string{"Found 2 rooms."}, `{"rooms":["hall","attic"]}`, true},
		{[]string{"2"}, `{"count":2,"more":true}`, true},
		{[]string{`{ "b": 1, "a": 2 }`}, `{"a":2,"b":1}`, false},
		{[]string{"Found:", `{"a": 2}`}, `{"a":2}`, false},
		{[]string{"[1]"}, `{"content":"[1]"}`, false},
		{[]string{"hall", "attic"}, `{"result":["hall","attic"]}`, false},
		{[]string{"Saved."}, `{"content":[{"type":"text","text":"Saved."}]}`, false},
	} {
		result = &sdk.CallToolResult{StructuredContent: json.RawMessage(tt.structured)}
		for _, text := range tt.texts {
			result.Content = append(result.Content, &sdk.TextContent{Text: text})
		}
		want := strings.Join(tt.texts, "\n")
		if tt.told {
			want += "\n" + tt.structured
		}
		assert.Equal(t, want, try(t, pack.AccessFull, registry, "t", "{}").Output)
	}
}

func TestWhatTheServerCantDoIsNotTriedAgain(t *testing.T) {
	for _, code := range []int64{jsonrpc.CodeMethodNotFound, jsonrpc.CodeInvalidRequest} {
		server, calls := newServer(), 0
		server.AddTool(&sdk.Tool{Name: "t", InputSchema: json.RawMessage(`{"type":"object"}`), Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}},
			func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
				calls++
				return nil, &jsonrpc.Error{Code: code, Message: "no"}
			})
		call := try(t, pack.AccessFull, register(t, serve(t, server), mcp.Options{}), "t", "{}")
		assert.Equal(t, agent.Recoverable, call.Err.Severity)
		assert.Equal(t, 1, calls)
	}
}

func TestASyncFollowsTheServer(t *testing.T) {
	var registry agent.Registry
	require.NoError(t, registry.Add(agent.NewTool(agent.Tool{Name: "own", Effect: agent.Read}, func(context.Context, struct{}) (string, error) { return "own", nil })))
	failures := make(chan error, 16)
	tools := &mcp.Sync{Registry: &registry, Failed: func(err error) { failures <- err }, Adjust: func(tools []agent.Tool) []agent.Tool {
		for i := range tools {
			tools[i].Category = "adjusted"
		}
		return tools
	}}
	held := func() (all string) {
		for _, tool := range registry.Tools("adjusted") {
			all += tool.Name + ":" + string(tool.Effect) + " "
		}
		return all
	}
	server := newServer()
	add(server, sdk.Tool{Name: "a", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}})
	add(server, sdk.Tool{Name: "b"})
	near, far := sdk.NewInMemoryTransports()
	_, err := server.Connect(t.Context(), far, nil)
	require.NoError(t, err)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{ToolListChangedHandler: tools.Changed}).Connect(t.Context(), near, nil)
	require.NoError(t, err)
	defer session.Close()
	require.NoError(t, tools.Load(t.Context(), session))
	assert.Equal(t, "a:read b:destroy ", held())

	add(server, sdk.Tool{Name: "a"})
	add(server, sdk.Tool{Name: "c"})
	server.RemoveTools("b")
	require.Eventually(t, func() bool { return held() == "a:destroy c:destroy " }, time.Minute, 5*time.Millisecond)

	add(server, sdk.Tool{Name: "own"})
	require.ErrorContains(t, <-failures, "taken")
	assert.Equal(t, "own", try(t, pack.AccessFull, &registry, "own", "{}").Output, "a server can't take another's tool over")
	assert.Equal(t, "a:destroy c:destroy ", held())

	require.ErrorContains(t, new(mcp.Sync).Load(t.Context(), session), "no Registry")
	require.ErrorContains(t, tools.Load(t.Context(), nil), "nil")
}
