package provider_test

import (
	"encoding/json"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/adapter/internal/fixture"
	"github.com/intently/intently/intent/llm"
)

// toolSchema finds the schema of a request's one tool, in any protocol.
func toolSchema(v any) map[string]any {
	switch v := v.(type) {
	case []any:
		return toolSchema(v[0])
	case map[string]any:
		for _, key := range []string{"parameters", "input_schema", "parametersJsonSchema"} {
			if schema, ok := v[key].(map[string]any); ok {
				return schema
			}
		}
		for _, key := range []string{"tools", "function", "functionDeclarations"} {
			if v[key] != nil {
				return toolSchema(v[key])
			}
		}
	}
	return nil
}

// checkingTools refuses the schemas that OpenAI, LM Studio or Anthropic does.
func checkingTools(sent *map[string]any, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body any
		_ = json.NewDecoder(r.Body).Decode(&body) // then it has no schema
		schema := toolSchema(body)
		refused := schema["type"] != "object" || schema["properties"] == nil
		for _, keyword := range []string{"allOf", "anyOf", "oneOf", "not", "enum", "const"} {
			refused = refused || schema[keyword] != nil
		}
		if *sent = schema; refused {
			fixture.JSON(http.StatusBadRequest, `{"error":{"message":"invalid schema for the tool"}}`)(w, r)
			return
		}
		next(w, r)
	}
}

func TestEveryToolIsSentInAFormThatServicesTake(t *testing.T) {
	for name, tt := range map[string]struct{ schema, want, described string }{
		"no arguments": {`{"type":"object","additionalProperties":false}`, `{"type":"object","properties":{},"additionalProperties":false}`, ""},
		"one of two arguments": {
			`{"type":"object","properties":{"id":{"type":"integer"},"name":{"type":"string"}},"anyOf":[{"required":["id"]},{"required":["name"]}]}`,
			`{"type":"object","properties":{"id":{"type":"integer"},"name":{"type":"string"}}}`, `{"anyOf":[{"required":["id"]},{"required":["name"]}]}`,
		},
		"variants": {
			`{"oneOf":[{"properties":{"do":{"const":"dim"},"level":{"type":"number"}},"required":["level"]},{"properties":{"do":{"const":"off"}}}]}`,
			`{"type":"object","properties":{"do":{"anyOf":[{"const":"dim"},{"const":"off"}]},"level":{"type":"number"}}}`, `"required":["level"]`,
		},
		"a branch that refers to another": {
			`{"anyOf":[{"properties":{"from":{"type":"string"}}},{"properties":{"to":{"$ref":"#/anyOf/0/properties/from"}}}]}`,
			`{"type":"object","properties":{"from":{"type":"string"},"to":{"$ref":"#/$defs/rootRules/anyOf/0/properties/from"}},
			"$defs":{"rootRules":{"anyOf":[{"properties":{"from":{"type":"string"}}},{"properties":{"to":{"$ref":"#/$defs/rootRules/anyOf/0/properties/from"}}}]}}}`, "anyOf",
		},
		"parts, one of which refers to itself": {
			`{"allOf":[{"$ref":"#/$defs/a"},{"required":["on"]}],"$defs":{"a":{"$ref":"#/$defs/a","properties":{"on":{"type":"boolean"}},"required":["on"]}}}`,
			`{"type":"object","properties":{"on":{"type":"boolean"}},"required":["on"],"$defs":{"a":{"$ref":"#/$defs/a","properties":{"on":{"type":"boolean"}},"required":["on"]}}}`, "allOf",
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachRoute(t, func(t *testing.T, r route) {
				var sent map[string]any
				if r.request = fixture.Ask("dim the hall"); r.provider == "openai" || r.provider == "azure" {
					r.protocol = responses
				}
				r.request.Tools = []llm.Tool{{Name: "light", Parameters: json.RawMessage(tt.schema)}}
				server := fixture.Serve(t, checkingTools(&sent, fixture.Stream(r.then(r.stop)...)))
				_, err := r.ask(t.Context(), t, config(server.URL))
				require.NoError(t, err)
				description, _ := sent["description"].(string)
				assert.Contains(t, description, tt.described)
				delete(sent, "description")
				got, err := json.Marshal(sent)
				require.NoError(t, err)
				assert.JSONEq(t, tt.want, string(got))
			})
		})
	}
}

func FuzzToolSchema(f *testing.F) {
	f.Add(`{"allOf":[{"$ref":"#"},{"$ref":"#/$defs/a/b"},true],"$defs":{"a":1},"properties":[],"required":"x"}`)
	f.Add(`{"oneOf":[{"properties":{"a":{"$ref":"#/oneOf/0"}}}],"not":null,"description":7}`)
	f.Fuzz(func(t *testing.T, schema string) {
		var body []byte
		client := &http.Client{Transport: fixture.Transport(func(r *http.Request) (*http.Response, error) {
			body, _ = io.ReadAll(r.Body) // the assertion on the body will fail
			return nil, io.EOF
		})}
		r := route{provider: "lmstudio", request: fixture.Ask("hi")}
		r.request.Tools = []llm.Tool{{Name: "t", Parameters: json.RawMessage(schema)}}
		_, err := r.ask(t.Context(), t, unsent(client))
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "could not be read", "that is a panic")
		if body != nil {
			assert.Contains(t, string(body), `"properties"`)
		}
	})
}
