package service

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/intently/intently/intent/llm"
)

// notAtRoot are the keywords for which OpenAI refuses a whole request if a tool's
// schema has one at its root. Anthropic does so for the first three.
var notAtRoot = []string{"allOf", "anyOf", "oneOf", "not", "enum", "const"}

// Parameters are a tool's, in a form that every service takes: an object with
// "properties", and with none of notAtRoot. A schema of that form is left as it is.
func Parameters(tool llm.Tool) json.RawMessage {
	if len(tool.Parameters) == 0 {
		return json.RawMessage(`{"type":"object","properties":{}}`)
	}
	var root map[string]any
	dec := json.NewDecoder(bytes.NewReader(tool.Parameters))
	dec.UseNumber()
	_ = dec.Decode(&root) // validate has seen that it is an object
	rules := map[string]any{}
	for _, keyword := range notAtRoot {
		if rule, ok := root[keyword]; ok {
			rules[keyword] = rule
		}
	}
	if root["properties"] != nil && len(rules) == 0 {
		return tool.Parameters
	}

	all := arguments{root: root, schemas: map[string][]any{}, followed: map[string]bool{}}
	all.collect(root, true)
	flat := maps.Clone(root)
	flat["type"], flat["properties"] = "object", all.properties()
	if len(all.required) > 0 {
		flat["required"] = all.required
	}
	if len(rules) > 0 { // the model can still read what the service no longer sees
		maps.DeleteFunc(flat, func(keyword string, _ any) bool { return slices.Contains(notAtRoot, keyword) })
		description, _ := root["description"].(string)
		flat["description"] = strings.TrimSpace(description + " The arguments must also match this JSON Schema: " + string(encode(rules)))
	}
	if !intoBranch.Match(encode(flat)) {
		return encode(flat)
	}
	defs := map[string]any{"rootRules": rules}
	own, _ := root["$defs"].(map[string]any)
	maps.Copy(defs, own)
	flat["$defs"] = defs
	return intoBranch.ReplaceAll(encode(flat), []byte(`"$$ref":"#/$$defs/rootRules/$1`))
}

// intoBranch finds a reference to a part of a branch, which must still be there.
// Zod writes one for a type that two branches share.
var intoBranch = regexp.MustCompile(`"\$ref":"#/((all|any|one)Of/)`)

// encode is for what was decoded from JSON, which encodes again.
func encode(v any) json.RawMessage {
	data, _ := json.Marshal(v)
	return data
}

// arguments are those that a schema names, at its root or in any branch of it.
type arguments struct {
	root     map[string]any
	schemas  map[string][]any // the different ones of each argument
	required []any
	followed map[string]bool // references, which may form a circle
}

// collect adds a schema's arguments. always says that it applies to every call.
func (a *arguments) collect(v any, always bool) {
	schema, _ := v.(map[string]any)
	properties, _ := schema["properties"].(map[string]any)
	for name, property := range properties {
		a.schemas[name] = addNew(a.schemas[name], property)
	}
	if required, _ := schema["required"].([]any); always {
		for _, name := range required {
			a.required = addNew(a.required, name)
		}
	}
	if ref, _ := schema["$ref"].(string); strings.HasPrefix(ref, "#/") && !a.followed[ref] {
		a.followed[ref] = true
		var target any = a.root
		for step := range strings.SplitSeq(ref[len("#/"):], "/") {
			object, _ := target.(map[string]any)
			target = object[step]
		}
		a.collect(target, always)
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		branches, _ := schema[keyword].([]any)
		for _, branch := range branches {
			a.collect(branch, always && keyword == "allOf")
		}
	}
}

func addNew(list []any, v any) []any {
	if slices.ContainsFunc(list, func(old any) bool { return reflect.DeepEqual(old, v) }) {
		return list
	}
	return append(list, v)
}

// properties lets each argument be what any branch allows.
func (a *arguments) properties() map[string]any {
	properties := map[string]any{}
	for name, schemas := range a.schemas {
		if properties[name] = schemas[0]; len(schemas) > 1 {
			properties[name] = map[string]any{"anyOf": schemas}
		}
	}
	return properties
}
