package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"

	"github.com/intently/intently/intent/adapter/internal/service"
	"github.com/intently/intently/intent/llm"
)

var chatFinishes = map[string]llm.Finish{
	"stop":           llm.FinishStop,
	"tool_calls":     llm.FinishStop,
	"length":         llm.FinishLength,
	"content_filter": llm.FinishRefusal,
	"sensitive":      llm.FinishRefusal, // Z.ai
}

// reasoningFields are the names under which services stream a model's reasoning:
// that of Z.ai and LM Studio, and that of Ollama.
var reasoningFields = []string{"reasoning_content", "reasoning"}

// chatState is the reasoning that a service wants back with a reply's tool calls,
// under the name that it gave it.
type chatState map[string]string

// complete streams a reply from Chat Completions. It doesn't use the SDK's
// accumulator, which rejects the chunk that carries Azure's filter verdict.
func (m *Model) complete(ctx context.Context, req *llm.Request, emit func(llm.Chunk)) (service.End, error) {
	stream := m.chat.NewStreaming(ctx, m.chatParams(req))
	defer stream.Close()
	var (
		end       service.End
		calls     callJoiner
		reasoning strings.Builder
		field     string // of the reasoning
		answered  bool
	)
	for stream.Next() {
		chunk := stream.Current()
		end.Model = cmp.Or(chunk.Model, end.Model)
		end.Usage = cmp.Or(llm.Usage{InputTokens: int(chunk.Usage.PromptTokens), OutputTokens: int(chunk.Usage.CompletionTokens)}, end.Usage)
		for _, choice := range chunk.Choices {
			if choice.Index != 0 {
				continue
			}
			delta := choice.Delta
			name, thought := thoughtOf(delta)
			reasoning.WriteString(thought)
			field, answered = cmp.Or(field, name), answered || strings.TrimSpace(delta.Content) != ""
			emit(llm.Chunk{Text: delta.Content + delta.Refusal, Thought: thought})
			for _, call := range delta.ToolCalls {
				calls.add(call)
			}
			switch reason := choice.FinishReason; {
			case reason == "network_error": // Z.ai
				return end, &llm.Error{Kind: llm.KindServer, Message: "the service failed in the middle of the reply"}
			case delta.Refusal != "":
				end.Finish = llm.FinishRefusal
			case reason != "" && end.Finish != llm.FinishRefusal: // a verdict stands, before or after "stop"
				end.Finish = cmp.Or(chatFinishes[reason], llm.FinishOther)
			}
		}
	}
	end.Calls = calls.whole()
	switch thought := reasoning.String(); {
	case thought == "":
	case len(end.Calls) > 0:
		end.Keep = chatState{field: thought}
	case len(req.Schema) > 0 && !answered && end.Finish == llm.FinishStop && json.Valid([]byte(thought)):
		// LM Studio holds a reasoning model's thinking to the schema, and then ends the reply.
		emit(llm.Chunk{Text: thought})
	}
	return end, streamError(stream.Err())
}

// thoughtOf returns a delta's reasoning, for which OpenAI's own protocol has no field.
func thoughtOf(delta sdk.ChatCompletionChunkChoiceDelta) (field, text string) {
	for _, field := range reasoningFields {
		if raw := delta.JSON.ExtraFields[field].Raw(); raw != "" && json.Unmarshal([]byte(raw), &text) == nil && text != "" {
			return field, text
		}
	}
	return "", ""
}

// leastThinking returns the fields that make a model of Z.ai think as little as it
// can. From GLM-5.3 on, a request that turns thinking off is refused.
func leastThinking(model string) map[string]any {
	var major, minor int
	_, _ = fmt.Sscanf(strings.ToLower(model), "glm-%d.%d", &major, &minor) // what the name lacks stays 0
	if major > 5 || major == 5 && minor >= 3 {
		return map[string]any{"thinking": map[string]any{"type": "enabled"}, "reasoning_effort": "low"}
	}
	return map[string]any{"thinking": map[string]any{"type": "disabled"}}
}

// A callJoiner puts tool calls together from their fragments.
type callJoiner struct {
	calls   []*partialCall
	byIndex map[int64]*partialCall
}

type partialCall struct {
	id, name  string
	arguments strings.Builder
}

func (j *callJoiner) add(d sdk.ChatCompletionChunkChoiceDeltaToolCall) {
	call := j.byIndex[d.Index]
	// Some servers give all calls one index, so a name with a new ID starts another.
	if call == nil || d.Function.Name != "" && d.ID != "" && call.id != "" && d.ID != call.id {
		call = &partialCall{}
		if j.byIndex == nil {
			j.byIndex = map[int64]*partialCall{}
		}
		j.calls, j.byIndex[d.Index] = append(j.calls, call), call
	}
	call.id, call.name = cmp.Or(call.id, d.ID), cmp.Or(call.name, d.Function.Name)
	call.arguments.WriteString(d.Function.Arguments)
}

func (j *callJoiner) whole() (calls []llm.ToolCall) {
	for _, c := range j.calls {
		calls = append(calls, llm.ToolCall{ID: c.id, Name: c.name, Arguments: c.arguments.String()})
	}
	return calls
}

func (m *Model) chatParams(req *llm.Request) sdk.ChatCompletionNewParams {
	p := sdk.ChatCompletionNewParams{Model: m.model}
	if m.service != ZAI { // which counts tokens unasked
		p.StreamOptions.IncludeUsage = sdk.Bool(true)
	}
	switch {
	case req.MaxTokens == 0:
	case m.reasoning:
		p.MaxCompletionTokens = sdk.Int(int64(req.MaxTokens))
	default:
		p.MaxTokens = sdk.Int(int64(req.MaxTokens))
	}

	system := req.System
	switch {
	case len(req.Schema) == 0:
	case m.service == ZAI: // enforces no schema, and thinks for seconds unless told not to
		system = strings.TrimSpace(system + "\n\nAnswer with one JSON object that follows this JSON Schema:\n" + string(req.Schema))
		p.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
		p.SetExtraFields(leastThinking(m.model))
	default:
		p.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "answer", Strict: sdk.Bool(true), Schema: req.Schema},
		}
		if m.local {
			p.Temperature = sdk.Float(0)
		}
	}
	if system != "" {
		p.Messages = append(p.Messages, sdk.SystemMessage(system))
	}
	for _, msg := range req.Messages {
		p.Messages = append(p.Messages, m.chatMessages(msg)...)
	}

	// Offering no tools is the only "none" that every server honours.
	if len(req.Tools) == 0 || req.ToolChoice == llm.ToolsNone {
		return p
	}
	for _, t := range req.Tools {
		f := shared.FunctionDefinitionParam{Name: t.Name, Description: sdk.String(t.Description)}
		f.SetExtraFields(map[string]any{"parameters": service.Parameters(t)}) // the SDK's map would reorder them
		p.Tools = append(p.Tools, sdk.ChatCompletionFunctionTool(f))
	}
	if req.ToolChoice == llm.ToolsRequired && m.service != ZAI {
		p.ToolChoice.OfAuto = sdk.String("required")
	}
	return p
}

func (m *Model) chatMessages(msg llm.Message) (out []sdk.ChatCompletionMessageParamUnion) {
	switch msg.Role {
	case llm.RoleUser:
		out = append(out, sdk.UserMessage(msg.Text))
	case llm.RoleTool:
		for _, r := range msg.ToolResults {
			out = append(out, sdk.ToolMessage(resultText(r), r.CallID))
		}
	default:
		a := sdk.AssistantMessage(msg.Text)
		for _, c := range msg.ToolCalls {
			a.OfAssistant.ToolCalls = append(a.OfAssistant.ToolCalls, sdk.ChatCompletionMessageToolCallUnionParam{
				OfFunction: &sdk.ChatCompletionMessageFunctionToolCallParam{
					ID:       c.ID,
					Function: sdk.ChatCompletionMessageFunctionToolCallFunctionParam{Name: c.Name, Arguments: string(service.Arguments(c))},
				},
			})
		}
		if state := (chatState{}); m.conn.Recall(msg, &state) {
			for _, field := range reasoningFields {
				if state[field] != "" {
					a.OfAssistant.SetExtraFields(map[string]any{field: state[field]})
				}
			}
		}
		out = append(out, a)
	}
	return out
}
