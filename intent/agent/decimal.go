package agent

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"
)

// validate checks arguments against the tool's schema.
//
// The validator divides floats, by which 19.99 is no multiple of 0.01. So each
// multipleOf is first made to allow those numbers of the call that are multiples
// in decimal, which holds wherever in the schema it stands.
func (e *entry) validate(args map[string]any) error {
	if !bytes.Contains(e.Schema, []byte(`"multipleOf"`)) {
		return e.schema.Validate(args)
	}
	var numbers []float64
	walk(args, func(v any) {
		if n, ok := v.(float64); ok {
			numbers = append(numbers, n)
		}
	})
	var tree any
	if err := json.Unmarshal(e.Schema, &tree); err != nil {
		return err
	}
	walk(tree, func(v any) {
		if schema, ok := v.(map[string]any); ok {
			allowMultiples(schema, numbers)
		}
	})
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(render(tree)), &schema); err != nil {
		return err
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return err
	}
	return resolved.Validate(args)
}

func allowMultiples(schema map[string]any, numbers []float64) {
	step, _ := schema["multipleOf"].(float64)
	if step <= 0 {
		return
	}
	multiples := []float64{0}
	for _, n := range numbers {
		if new(big.Rat).Quo(decimal(n), decimal(step)).IsInt() {
			multiples = append(multiples, n)
		}
	}
	all, _ := schema["allOf"].([]any)
	schema["allOf"] = append(all, map[string]any{"if": map[string]any{"enum": multiples}, "else": map[string]any{"multipleOf": step}})
	delete(schema, "multipleOf")
}

// decimal returns a number of JSON as it was written.
func decimal(f float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'g', -1, 64))
	return r
}

// walk visits every value of decoded JSON, each after those within it.
func walk(v any, visit func(any)) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			walk(item, visit)
		}
	case map[string]any:
		for _, member := range v {
			walk(member, visit)
		}
	}
	visit(v)
}
