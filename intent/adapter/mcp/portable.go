package mcp

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/intently/intently/intent/agent"
)

var unportable = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// portableNames gives each tool a name that every provider accepts. A name that
// needs no change is kept, so that an override by name can't hit another tool.
func portableNames(prefix string, tools []*sdk.Tool) []string {
	const longest = 64
	names, uses := make([]string, len(tools)), map[string]int{}
	for i, t := range tools {
		name := unportable.ReplaceAllString(prefix+t.Name, "_")
		if name == "" || strings.Contains("-0123456789", name[:1]) {
			name = "_" + name
		}
		names[i] = name
		uses[name]++
	}
	for i, t := range tools {
		if name := names[i]; len(name) > longest || uses[name] > 1 && name != prefix+t.Name {
			sum := sha256.Sum256([]byte(prefix + t.Name))
			names[i] = fmt.Sprintf("%.*s_%x", longest-9, name, sum[:4])
		}
	}
	return names
}

// portableSchema keeps a server's dialect from making a tool unusable. The
// server still checks the arguments by its own schema.
func portableSchema(in any) (json.RawMessage, error) {
	data, err := json.Marshal(in)
	if err != nil {
		return nil, err
	}
	schema := map[string]any{} // a copy, as the SDK may cache its own
	if in != nil {
		if err := json.Unmarshal(data, &schema); err != nil {
			return nil, err
		}
	}
	if schema["type"] == nil {
		schema["type"] = "object"
	}
	// Only drafts 7 and 2020-12 can be validated, and the latter is the default.
	if version, _ := schema["$schema"].(string); strings.Contains(version, "/draft-0") {
		schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	} else {
		delete(schema, "$schema")
	}
	eachObject(schema, dropForeignPattern)
	eachObject(schema, upgradeBounds)
	if data = []byte(encode(schema)); !usable(data) {
		data = []byte(encode(described(schema)))
	}
	return data, nil
}

func eachObject(v any, change func(map[string]any)) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			eachObject(item, change)
		}
	case map[string]any:
		change(v)
		for _, member := range v {
			eachObject(member, change)
		}
	}
}

// dropForeignPattern removes a JavaScript pattern that Go can't compile, such as
// the look-aheads that Zod writes for an e-mail address.
func dropForeignPattern(schema map[string]any) {
	if pattern, ok := schema["pattern"].(string); ok {
		if _, err := regexp.Compile(pattern); err != nil {
			delete(schema, "pattern")
		}
	}
}

// upgradeBounds rewrites draft 4's {"minimum": 0, "exclusiveMinimum": true}, which
// OpenAPI 3.0 has too, as {"exclusiveMinimum": 0}.
func upgradeBounds(schema map[string]any) {
	for flag, bound := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
		exclusive, isFlag := schema[flag].(bool)
		if isFlag {
			delete(schema, flag)
		}
		if exclusive && schema[bound] != nil {
			schema[flag] = schema[bound]
			delete(schema, bound)
		}
	}
}

// usable reports whether a Registry takes a schema. If not, it would refuse the
// server's other tools as well.
func usable(schema json.RawMessage) bool {
	nothing := func(context.Context, json.RawMessage) (string, error) { return "", nil }
	return new(agent.Registry).Add(agent.NewTool(agent.Tool{Name: "trial", Effect: agent.Read, Schema: schema}, nothing)) == nil
}

// described returns a schema that takes any arguments, and tells the model the
// server's own in words.
func described(schema map[string]any) map[string]any {
	properties, _ := schema["properties"].(map[string]any)
	names := map[string]any{}
	for name := range properties {
		names[name] = map[string]any{}
	}
	return map[string]any{"type": "object", "properties": names, "description": "The arguments must match this JSON Schema: " + encode(schema)}
}
