package openai_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/adapter/internal/fixture"
	"github.com/intently/intently/intent/adapter/openai"
	"github.com/intently/intently/intent/llm"
)

// Faults, keys, addresses and embeddings are tested in package provider, for all adapters alike.

func serve(t *testing.T, service openai.Service, events ...string) (*openai.Model, *fixture.Server) {
	server := fixture.Serve(t, fixture.Stream(events...))
	m, err := openai.New(openai.Config{Service: service, Model: "m", APIKey: fixture.Key(), BaseURL: server.URL})
	require.NoError(t, err)
	return m, server
}

func delta(d string) string {
	return `{"id":"c","model":"m-1","choices":[{"index":0,"delta":` + d + `}]}`
}
func finish(reason string) string {
	return `{"id":"c","choices":[{"index":0,"delta":{},"finish_reason":"` + reason + `"}]}`
}

const usage = `{"id":"c","choices":[],"usage":{"prompt_tokens":30,"completion_tokens":12}}`

func TestStructuredOutputAsEachServiceWantsIt(t *testing.T) {
	const common = `"model":"m","stream":true,"stream_options":{"include_usage":true},
		"messages":[{"role":"system","content":"Be brief."},{"role":"user","content":"light the hall"}],
		"response_format":{"type":"json_schema","json_schema":{"name":"answer","strict":true,"schema":` + fixture.Schema + `}}`
	prompt, err := json.Marshal("Be brief.\n\nAnswer with one JSON object that follows this JSON Schema:\n" + fixture.Schema)
	require.NoError(t, err)
	for service, want := range map[openai.Service]string{
		"":                common + `,"max_completion_tokens":400`,
		openai.Azure:      common + `,"max_completion_tokens":400`,
		openai.Ollama:     common + `,"max_tokens":400,"temperature":0`,
		openai.LMStudio:   common + `,"max_tokens":400,"temperature":0`,
		openai.Compatible: common + `,"max_tokens":400`,
		openai.ZAI: `"model":"m","stream":true,"max_tokens":400,"response_format":{"type":"json_object"},"thinking":{"type":"disabled"},
			"messages":[{"role":"system","content":` + string(prompt) + `},{"role":"user","content":"light the hall"}]`,
	} {
		t.Run(string(service), func(t *testing.T) {
			m, server := serve(t, service, delta(`{"reasoning":"Hm."}`), delta(`{"content":"{\"room\""}`), delta(`{"content":":\"hall\"}"}`), finish("stop"), usage, "[DONE]")
			assert.Equal(t, llm.Reply{
				Message: llm.Message{Role: llm.RoleAssistant, Text: `{"room":"hall"}`},
				Thought: "Hm.", Finish: llm.FinishStop, Usage: llm.Usage{InputTokens: 30, OutputTokens: 12}, Model: "m-1",
			}, fixture.Generate(t, m, fixture.Structured()))
			assert.JSONEq(t, "{"+want+"}", server.Last().Body)
		})
	}
}

func TestToolCallsAreJoined(t *testing.T) {
	call := func(c string) string { return delta(`{"tool_calls":[` + c + `]}`) }
	want := []llm.ToolCall{{ID: "a", Name: "light", Arguments: `{"room":"hall"}`}, {ID: "b", Name: "off", Arguments: `{}`}}
	for name, events := range map[string][]string{
		"from interleaved fragments": {
			call(`{"index":0,"id":"a","function":{"name":"light","arguments":"{\"room\""}}`),
			call(`{"index":1,"id":"b","function":{"name":"off","arguments":""}}`),
			call(`{"index":0,"function":{"arguments":":\"hall\"}"}}`), finish("tool_calls"),
		},
		"from fragments that repeat the name": {
			call(`{"index":0,"id":"a","function":{"name":"light","arguments":"{\"room\""}}`),
			call(`{"index":0,"id":"a","function":{"name":"light","arguments":":\"hall\"}"}}`),
			call(`{"index":1,"id":"b","function":{"name":"off"}}`), finish("tool_calls"),
		},
		"from whole calls with one index, ending in stop": {
			call(`{"index":-1,"id":"a","function":{"name":"light","arguments":"{\"room\":\"hall\"}"}}`),
			call(`{"index":-1,"id":"b","function":{"name":"off","arguments":"{}"}}`), finish("stop"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			m, _ := serve(t, openai.Compatible, events...)
			reply := fixture.Generate(t, m, fixture.WithTool())
			assert.Equal(t, want, reply.Message.ToolCalls)
			assert.Equal(t, llm.FinishToolCalls, reply.Finish)
		})
	}

	t.Run("and told apart without IDs", func(t *testing.T) {
		m, _ := serve(t, openai.Compatible, call(`{"index":0,"function":{"name":"a"}},{"index":1,"function":{"name":"b"}}`), finish("tool_calls"))
		calls := fixture.Generate(t, m, fixture.WithTool()).Message.ToolCalls
		require.Len(t, calls, 2)
		assert.NotEmpty(t, calls[0].ID)
		assert.NotEqual(t, calls[0].ID, calls[1].ID)
	})

	for reason, want := range map[string]llm.Finish{"length": llm.FinishLength, "sensitive": llm.FinishRefusal, "abort": llm.FinishOther} {
		t.Run("but dropped after "+reason, func(t *testing.T) {
			m, _ := serve(t, openai.ZAI, call(`{"index":0,"id":"a","function":{"name":"light","arguments":"{}"}}`), finish(reason))
			reply := fixture.Generate(t, m, fixture.WithTool())
			assert.Empty(t, reply.Message.ToolCalls)
			assert.Equal(t, want, reply.Finish)
		})
	}
}

func TestZAIGetsItsReasoningBack(t *testing.T) {
	m, server := serve(t, openai.ZAI, delta(`{"reasoning_content":"Two "}`), delta(`{"reasoning_content":"rooms."}`),
		delta(`{"tool_calls":[{"index":0,"id":"a","function":{"name":"light","arguments":"{\"room\":\"hall\"}"}},
			{"index":1,"id":"b","function":{"name":"light","arguments":"{room"}}]}`), finish("tool_calls"))
	req := fixture.WithTool()
	reply := fixture.Generate(t, m, req)
	assert.Equal(t, "Two rooms.", reply.Thought)
	assert.Equal(t, "{room", reply.Message.ToolCalls[1].Arguments)

	next := fixture.Continue(t, req, reply)
	fixture.Generate(t, m, next)
	assert.JSONEq(t, `[{"role":"user","content":"light the hall"},
		{"role":"assistant","content":"","reasoning_content":"Two rooms.","tool_calls":[
			{"id":"a","type":"function","function":{"name":"light","arguments":"{\"room\":\"hall\"}"}},
			{"id":"b","type":"function","function":{"name":"light","arguments":"{}"}}]},
		{"role":"tool","tool_call_id":"a","content":"result 0"},
		{"role":"tool","tool_call_id":"b","content":"Error: result 1"}]`, server.Last().Field("messages"))

	other, server := serve(t, openai.Ollama, finish("stop"))
	fixture.Generate(t, other, next)
	assert.NotContains(t, server.Last().Body, "Two rooms.")
}

func TestOllamaGetsItsReasoningBackUnderItsOwnName(t *testing.T) {
	m, server := serve(t, openai.Ollama, delta(`{"reasoning":"One room."}`),
		delta(`{"tool_calls":[{"index":0,"id":"a","function":{"name":"light","arguments":"{}"}}]}`), finish("tool_calls"))
	req := fixture.WithTool()
	fixture.Generate(t, m, fixture.Continue(t, req, fixture.Generate(t, m, req)))
	assert.Contains(t, server.Last().Body, `"reasoning":"One room."`)
	assert.NotContains(t, server.Last().Body, "reasoning_content")
}

func TestJSONThatEndsUpInTheReasoningIsTheAnswer(t *testing.T) {
	begin, end := delta(`{"reasoning_content":"{\"room\""}`), delta(`{"reasoning_content":":\"hall\"}"}`)
	for name, tt := range map[string]struct {
		req    *llm.Request
		events []string
		want   string
	}{
		"if there is no other":  {fixture.Structured(), []string{begin, end, finish("stop")}, `{"room":"hall"}`},
		"not beside an answer":  {fixture.Structured(), []string{begin, end, delta(`{"content":"{}"}`), finish("stop")}, "{}"},
		"not without a schema":  {fixture.Ask("hi"), []string{begin, end, finish("stop")}, ""},
		"not if it was cut off": {fixture.Structured(), []string{begin, end, finish("length")}, ""},
		"not if it is no JSON":  {fixture.Structured(), []string{begin, finish("stop")}, ""},
	} {
		m, _ := serve(t, openai.LMStudio, tt.events...)
		assert.Equal(t, tt.want, fixture.Generate(t, m, tt.req).Message.Text, name)
	}
}

func TestZAIsNewerModelsCantStopThinking(t *testing.T) {
	for model, alwaysThinks := range map[string]bool{"glm-4.7-flash": false, "glm-5": false, "glm-5.2": false, "glm-5.3": true, "GLM-5.3-Flash": true, "glm-6": true} {
		server := fixture.Serve(t, func(w http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); alwaysThinks && strings.Contains(string(body), `"disabled"`) {
				fixture.JSON(400, `{"error":{"code":"1210","message":"thinking cannot be disabled"}}`)(w, r)
				return
			}
			fixture.Stream(finish("stop"))(w, r)
		})
		m, err := openai.New(openai.Config{Service: openai.ZAI, Model: model, BaseURL: server.URL})
		require.NoError(t, err)
		fixture.Generate(t, m, fixture.Structured())
		assert.Equal(t, alwaysThinks, server.Last().Field("reasoning_effort") == `"low"`, model)
		assert.Equal(t, alwaysThinks, server.Last().Field("thinking") != `{"type":"disabled"}`, model)
	}
}

func TestZAIFailsWithAFinishReason(t *testing.T) {
	m, _ := serve(t, openai.ZAI, delta(`{"content":"Hi"}`), finish("network_error"))
	_, err := llm.Collect(m.Generate(t.Context(), fixture.Ask("hi")))
	assert.EqualError(t, err, "zai: server: the service failed in the middle of the reply")
}

func TestToolChoice(t *testing.T) {
	const tools = `[{"type":"function","function":{"name":"light","description":"Turns a light on","parameters":` + fixture.Parameters + `}}]`
	for _, tt := range []struct {
		service openai.Service
		choice  llm.ToolChoice
		want    string
	}{
		{openai.LMStudio, llm.ToolsAuto, ""}, {openai.LMStudio, llm.ToolsRequired, `"required"`},
		{openai.ZAI, llm.ToolsRequired, ""}, {openai.Ollama, llm.ToolsNone, ""},
	} {
		m, server := serve(t, tt.service, finish("stop"))
		req := fixture.WithTool()
		req.ToolChoice = tt.choice
		fixture.Generate(t, m, req)
		assert.Equal(t, tt.want, server.Last().Field("tool_choice"))
		if tt.choice == llm.ToolsNone {
			assert.Empty(t, server.Last().Field("tools"))
		} else {
			assert.JSONEq(t, tools, server.Last().Field("tools"))
		}
	}
}

func TestAzuresAsynchronousFilter(t *testing.T) {
	const (
		prompt  = `{"id":"","object":"","created":0,"model":"","prompt_filter_results":[{"prompt_index":0,"content_filter_results":{}}],"choices":[],"usage":null}`
		passed  = `{"id":"","model":"","choices":[{"index":0,"finish_reason":null,"content_filter_results":{"hate":{"filtered":false}},"content_filter_offsets":{"check_offset":9}}],"usage":null}`
		verdict = `{"id":"","model":"","choices":[{"index":0,"finish_reason":"content_filter","content_filter_results":{"hate":{"filtered":true}}}],"usage":null}`
	)
	hi := delta(`{"content":"Hi"}`)
	for name, tt := range map[string]struct {
		events []string
		want   llm.Finish
	}{
		"passes":           {[]string{prompt, hi, passed, finish("stop"), usage, passed}, llm.FinishStop},
		"objects late":     {[]string{prompt, hi, finish("stop"), usage, verdict}, llm.FinishRefusal},
		"objects early":    {[]string{prompt, hi, verdict, finish("stop"), usage}, llm.FinishRefusal},
		"the model itself": {[]string{delta(`{"refusal":"Hi"}`), finish("stop"), usage}, llm.FinishRefusal},
	} {
		t.Run(name, func(t *testing.T) {
			m, _ := serve(t, openai.Azure, tt.events...)
			assert.Equal(t, llm.Reply{
				Message: llm.Message{Role: llm.RoleAssistant, Text: "Hi"},
				Finish:  tt.want, Usage: llm.Usage{InputTokens: 30, OutputTokens: 12}, Model: "m-1",
			}, fixture.Generate(t, m, fixture.Ask("hi")))
		})
	}
}

func TestAzuresDatedAPIHasToolsInChat(t *testing.T) {
	server := fixture.Serve(t, fixture.Stream(finish("stop")))
	m, err := openai.New(openai.Config{Service: openai.Azure, Model: "my/model", APIKey: fixture.Key(), BaseURL: server.URL, APIVersion: "2024-10-21"})
	require.NoError(t, err)
	fixture.Generate(t, m, fixture.WithTool())
	assert.Equal(t, "/openai/deployments/my%2Fmodel/chat/completions?api-version=2024-10-21", server.Last().URI)
	assert.Contains(t, server.Last().Field("tools"), fixture.Parameters)
}

func TestToolsGoThroughResponses(t *testing.T) {
	const (
		reasoning = `{"id":"rs_1","type":"reasoning","summary":[],"encrypted_content":"sealed"}`
		message   = `{"id":"msg_1","type":"message","role":"assistant","phase":"commentary","content":[{"type":"output_text","text":"On it."}]}`
		call      = `{"id":"fc_1","type":"function_call","call_id":"a","name":"light","arguments":"{\"room\":\"hall\"}"}`
		user      = `{"type":"message","role":"user","content":"light the hall"}`
		result    = `{"type":"function_call_output","call_id":"a","output":"result 0"}`
	)
	done := func(item string) string { return `{"type":"response.output_item.done","item":` + item + `}` }
	for service, uri := range map[openai.Service]string{openai.OpenAI: "/v1/responses", openai.Azure: "/openai/v1/responses"} {
		t.Run(string(service), func(t *testing.T) {
			m, server := serve(t, service, `{"type":"response.reasoning_summary_text.delta","delta":"Hm."}`, done(reasoning),
				`{"type":"response.output_text.delta","delta":"On it."}`, done(message), done(call),
				`{"type":"response.completed","response":{"model":"m-1","usage":{"input_tokens":30,"output_tokens":12}}}`)
			req := fixture.WithTool()
			req.System, req.Schema, req.MaxTokens, req.ToolChoice = "Be brief.", []byte(fixture.Schema), 400, llm.ToolsRequired
			reply := fixture.Generate(t, m, req)
			assert.Equal(t, uri, server.Last().URI)
			assert.JSONEq(t, `{"model":"m","stream":true,"store":false,"instructions":"Be brief.","max_output_tokens":400,"tool_choice":"required",
				"text":{"format":{"type":"json_schema","name":"answer","strict":true,"schema":`+fixture.Schema+`}},"input":[`+user+`],
				"tools":[{"type":"function","name":"light","description":"Turns a light on","strict":false,"parameters":`+fixture.Parameters+`}]}`, server.Last().Body)
			assert.Equal(t, llm.Reply{
				Message: llm.Message{
					Role: llm.RoleAssistant, Text: "On it.", ProviderData: reply.Message.ProviderData,
					ToolCalls: []llm.ToolCall{{ID: "a", Name: "light", Arguments: `{"room":"hall"}`}},
				},
				Thought: "Hm.", Finish: llm.FinishToolCalls, Usage: llm.Usage{InputTokens: 30, OutputTokens: 12}, Model: "m-1",
			}, reply)

			fixture.Generate(t, m, fixture.Continue(t, req, reply))
			assert.JSONEq(t, "["+user+","+reasoning+","+message+","+call+","+result+"]", server.Last().Field("input"))

			reply.Message.Text = "Edited."
			fixture.Generate(t, m, fixture.Continue(t, req, reply))
			assert.JSONEq(t, "["+user+`,{"type":"message","role":"assistant","content":"Edited."},
				{"type":"function_call","call_id":"a","name":"light","arguments":"{\"room\":\"hall\"}"},`+result+"]", server.Last().Field("input"))
		})
	}
}

func TestHowResponsesEnd(t *testing.T) {
	m, _ := serve(t, openai.OpenAI, `{"type":"response.refusal.delta","delta":"No."}`, `{"type":"response.completed"}`)
	assert.Equal(t, llm.FinishRefusal, fixture.Generate(t, m, fixture.WithTool()).Finish)

	m, _ = serve(t, openai.OpenAI, `{"type":"response.incomplete","response":{"incomplete_details":{"reason":"max_output_tokens"}}}`)
	assert.Equal(t, llm.FinishLength, fixture.Generate(t, m, fixture.WithTool()).Finish)

	m, _ = serve(t, openai.OpenAI, `{"type":"error","code":"rate_limit_exceeded","message":"slow down"}`)
	_, err := llm.Collect(m.Generate(t.Context(), fixture.WithTool()))
	assert.EqualError(t, err, "openai: rate_limit: slow down")

	m, _ = serve(t, openai.OpenAI, `{"type":"response.failed","response":{"error":{"code":"bio_policy","message":"flagged"}}}`)
	_, err = llm.Collect(m.Generate(t.Context(), fixture.WithTool()))
	assert.EqualError(t, err, "openai: filtered: flagged")
}

func TestConfigsThatMakeNoSense(t *testing.T) {
	_, err := openai.New(openai.Config{Service: "other", Model: "m"})
	assert.EqualError(t, err, `openai: unknown Service "other"`)
	_, err = openai.New(openai.Config{Service: openai.Ollama, Model: "m", APIVersion: "v2"})
	assert.EqualError(t, err, "ollama: only Azure takes an APIVersion")
	_, err = openai.NewEmbedder(openai.Config{Service: openai.ZAI, Model: "m", APIKey: fixture.Key()})
	assert.EqualError(t, err, "zai: the service has no embeddings")
}
