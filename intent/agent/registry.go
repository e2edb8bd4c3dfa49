package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

// A Registry holds tools. The zero value is empty. It is safe for concurrent use.
type Registry struct {
	mu      sync.Mutex
	entries toolbox
}

// A toolbox is tools in the order of their adding. Its entries never change.
type toolbox []*entry

type entry struct {
	Tool
	schema *jsonschema.Resolved
}

// Add adds all of the tools, or none and says what is wrong with each.
func (r *Registry) Add(tools ...Tool) error { return r.Replace(nil, tools...) }

// Replace removes the tools with the old names and adds others, in one step. After
// an error nothing has changed. A run that has begun keeps the tools that it had.
func (r *Registry) Replace(old []string, tools ...Tool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	entries := slices.DeleteFunc(slices.Clone(r.entries), func(e *entry) bool { return slices.Contains(old, e.Name) })
	var errs []error
	for _, t := range tools {
		e, err := compile(t)
		if err == nil && entries.find(t.Name) != nil {
			err = errors.New("the name is taken")
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("agent: tool %q: %w", t.Name, err))
			continue
		}
		entries = append(entries, e)
	}
	if errs == nil {
		r.entries = entries
	}
	return errors.Join(errs...)
}

// Lookup returns the tool with the name.
func (r *Registry) Lookup(name string) (Tool, bool) {
	if e := r.snapshot().find(name); e != nil {
		return e.Tool, true
	}
	return Tool{}, false
}

// Tools returns the tools of the categories, or all tools if none is given, in
// the order of their adding.
func (r *Registry) Tools(categories ...string) []Tool {
	var tools []Tool
	for _, e := range r.snapshot() {
		if len(categories) == 0 || slices.Contains(categories, e.Category) {
			tools = append(tools, e.Tool)
		}
	}
	return tools
}

func (r *Registry) snapshot() toolbox {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.entries
}

func (b toolbox) find(name string) *entry {
	for _, e := range b {
		if e.Name == name {
			return e
		}
	}
	return nil
}

// What OpenAI, Anthropic and Gemini all accept.
var toolName = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$`)

func compile(t Tool) (*entry, error) {
	switch {
	case !toolName.MatchString(t.Name):
		return nil, fmt.Errorf("providers accept only names that match %s", toolName)
	case t.Effect != Read && t.Effect != Navigate && !t.Effect.changes():
		return nil, fmt.Errorf("the effect %q is not one of read, write, destroy, navigate", t.Effect)
	case t.bind == nil:
		return nil, errors.New("it has no function: give it one with NewTool")
	case t.Schema == nil && t.inferErr != nil:
		return nil, fmt.Errorf("set a Schema, as none can be inferred: %w", t.inferErr)
	}
	t.Schema = bytes.Clone(t.Schema)
	var schema jsonschema.Schema
	if err := json.Unmarshal(t.Schema, &schema); err != nil {
		return nil, fmt.Errorf("its schema: %w", err)
	}
	if schema.Type != "object" {
		return nil, errors.New(`its arguments must be a struct, or have a schema of type "object"`)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return nil, fmt.Errorf("its schema: %w", err)
	}
	// An unsupported draft would otherwise fail every call. A schema of only
	// that keyword accepts anything.
	probe, err := (&jsonschema.Schema{Schema: schema.Schema}).Resolve(nil)
	if err == nil {
		err = probe.Validate(nil)
	}
	if err != nil {
		return nil, fmt.Errorf("its schema: %w", err)
	}
	return &entry{t, resolved}, nil
}

// prepare validates canonical arguments and binds the tool's function to them.
func (e *entry) prepare(args string) (fn bound, err error) {
	err = guard(func() error {
		var object map[string]any
		if err := json.Unmarshal([]byte(args), &object); err != nil {
			return err
		}
		if err := e.validate(object); err != nil {
			return err
		}
		// Go would decode "PATH" into the field for "path", past that one's rules.
		properties := e.schema.Schema().Properties
		for key := range object {
			for name := range properties {
				if properties[key] == nil && strings.EqualFold(key, name) {
					return fmt.Errorf("%q must be written %q", key, name)
				}
			}
		}
		fn, err = e.bind([]byte(args))
		return err
	})
	return fn, err
}
