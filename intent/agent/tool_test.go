package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/agent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/intent/llm/llmtest"
)

func echo[T any](_ context.Context, in T) (T, error) { return in, nil }

type tree struct {
	Children []tree `json:"children"`
}

func TestTheRegistryRefusesFaultyTools(t *testing.T) {
	named := func(name string) agent.Tool { return agent.Tool{Name: name, Effect: agent.Read} }
	withSchema := func(schema string) agent.Tool {
		return agent.NewTool(agent.Tool{Name: "t", Effect: agent.Read, Schema: []byte(schema)}, echo[tree])
	}
	for _, c := range []struct {
		want string
		tool agent.Tool
	}{
		{"taken", agent.NewTool(named("good"), echo[byID])},
		{"providers", agent.NewTool(named("a.b"), echo[byID])},
		{"providers", agent.NewTool(named("1a"), echo[byID])},
		{"providers", agent.NewTool(named(strings.Repeat("a", 65)), echo[byID])},
		{"effect", agent.NewTool(agent.Tool{Name: "t"}, echo[byID])},
		{"no function", named("t")},
		{"no function", agent.NewTool[byID, string](named("t"), nil)},
		{"must be a struct", agent.NewTool(named("t"), echo[string])},
		{"set a Schema", agent.NewTool(named("t"), echo[tree])},
		{"its schema", withSchema(`{`)},
		{"its schema", withSchema(`{"type":"object","$ref":"#/nowhere"}`)},
		{"its schema", withSchema(`{"type":"object","$schema":"http://json-schema.org/draft-04/schema#"}`)},
	} {
		var r agent.Registry
		assert.ErrorContains(t, r.Add(agent.NewTool(named("good"), echo[byID]), c.tool), c.want)
		assert.Empty(t, r.Tools(), "all or none")
	}
}

func TestTheRegistryFindsTools(t *testing.T) {
	var r agent.Registry
	require.NoError(t, r.Add(
		agent.NewTool(agent.Tool{Name: "b", Category: "page", Effect: agent.Read}, echo[*byID]),
		agent.NewTool(agent.Tool{Name: "a", Category: "file", Effect: agent.Read}, echo[map[string]int]),
	))
	assert.Equal(t, "b", r.Tools()[0].Name)
	require.Len(t, r.Tools("file"), 1)
	assert.Equal(t, "a", r.Tools("file")[0].Name)
	tool, ok := r.Lookup("b")
	require.True(t, ok)
	assert.JSONEq(t, `{"type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false}`, string(tool.Schema))
	_, ok = r.Lookup("c")
	assert.False(t, ok)
}

type span struct {
	From int64 `json:"from"`
	To   int64 `json:"to,omitempty"`
}

func (s *span) Validate() error {
	if s.To != 0 && s.To < s.From {
		return errors.New("to is before from")
	}
	return nil
}

func TestArgumentsAndOutputs(t *testing.T) {
	a := newApp(t, agent.Options{})
	require.NoError(t, a.tools.Add(
		agent.NewTool(agent.Tool{Name: "span", Effect: agent.Read}, echo[span]),
		agent.NewTool(agent.Tool{Name: "pointer", Effect: agent.Read}, echo[*span]),
		agent.NewTool(agent.Tool{Name: "loose", Effect: agent.Read, Schema: []byte(`{"type":"object","properties":{"id":{"enum":["a"]}}}`)}, echo[byID]),
		agent.NewTool(agent.Tool{Name: "nan", Effect: agent.Write}, func(context.Context, struct{}) (float64, error) { return math.NaN(), nil }),
	))
	for _, c := range [][3]string{
		{"span", `{"from":9007199254740993}`, `{"from":9007199254740993}`},
		{"span", `{"from":2,"to":1}`, "to is before from"},
		{"pointer", `{"from":2,"to":1}`, "to is before from"},
		{"span", `{"from":1e30}`, "Error (validation)"},
		{"span", `{"from":1e999}`, "Error (validation)"},
		{"span", `{}`, `"from"`},
		{"loose", `{"id":"b"}`, "Error (validation)"},
		{"loose", `{"ID":"b"}`, "Error (validation)"},
		{"nan", ` `, "The tool succeeded"},
		{"nan", `null`, "The tool succeeded"},
	} {
		out := a.run(say("write"), llmtest.Reply{ToolCalls: []llm.ToolCall{{Name: c[0], Arguments: c[1]}}}, done)
		assert.Contains(t, out.told().Content, c[2], c[1])
	}
}

func TestTheRegistryReplacesToolsInOneStep(t *testing.T) {
	tool := func(name string, effect agent.Effect) agent.Tool {
		return agent.NewTool(agent.Tool{Name: name, Effect: effect}, echo[byID])
	}
	var r agent.Registry
	held := func() (all []string) {
		for _, tool := range r.Tools() {
			all = append(all, tool.Name+" "+string(tool.Effect))
		}
		return all
	}
	require.NoError(t, r.Add(tool("a", agent.Read), tool("b", agent.Read), tool("c", agent.Read)))
	require.ErrorContains(t, r.Replace([]string{"a"}, tool("c", agent.Write)), "taken")
	assert.Equal(t, []string{"a read", "b read", "c read"}, held())
	require.NoError(t, r.Replace([]string{"a", "b", "absent"}, tool("a", agent.Write)))
	assert.Equal(t, []string{"c read", "a write"}, held())
}

func TestDecimalsAndBytesAreTakenAsJSONHasThem(t *testing.T) {
	type upload struct {
		Data  []byte           `json:"data,omitempty"`
		Meta  json.RawMessage  `json:"meta,omitempty"`
		Extra *json.RawMessage `json:"extra,omitempty"`
	}
	a := newApp(t, agent.Options{})
	require.NoError(t, a.tools.Add(
		agent.NewTool(agent.Tool{Name: "upload", Effect: agent.Read}, echo[upload]),
		agent.NewTool(agent.Tool{Name: "pay", Effect: agent.Read, Schema: []byte(`{"type":"object","$defs":{"cents":{"type":"number","multipleOf":0.01}},
			"properties":{"sum":{"$ref":"#/$defs/cents"},"tips":{"items":{"anyOf":[{"type":"null"},{"type":"number","multipleOf":0.05}]}},"multipleOf":{"type":"string"}}}`)},
			echo[map[string]any]),
	))
	for _, c := range [][3]string{
		{"upload", `{"data":"aGk=","meta":{"a":[1]},"extra":["b"]}`, `{"data":"aGk=","meta":{"a":[1]},"extra":["b"]}`},
		{"upload", `{"meta":1.5}`, `{"meta":1.5}`},
		{"upload", `{"data":"no base64"}`, "Error (validation)"},
		{"pay", `{"sum":19.99,"tips":[1.15,null,0]}`, `{"sum":19.99,"tips":[1.15,null,0]}`},
		{"pay", `{"sum":-0.07}`, `{"sum":-0.07}`},
		{"pay", `{"sum":19.995}`, "is not a multiple of 0.01"},
		{"pay", `{"sum":19.99,"tips":[19.99]}`, "Error (validation)"},
		{"pay", `{"multipleOf":2}`, "Error (validation)"},
	} {
		out := a.run(say("write"), llmtest.Reply{ToolCalls: []llm.ToolCall{{Name: c[0], Arguments: c[1]}}}, done)
		assert.Contains(t, out.told().Content, c[2], c[1])
	}
}
