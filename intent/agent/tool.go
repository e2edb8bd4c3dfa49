package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/intently/intently/pack"
)

// Effect says what a tool can do to the user's things.
type Effect string

// The effects.
const (
	Read    Effect = "read"    // changes nothing
	Write   Effect = "write"   // adds something new
	Destroy Effect = "destroy" // changes or removes what exists
	// Navigate changes only what the user is shown, and needs read access. Unlike
	// a Read it is no check of a change, and may be repeated while its output,
	// which should say where it led, is new.
	Navigate Effect = "navigate"
)

func (e Effect) changes() bool { return e == Write || e == Destroy }

// Access returns the least access that allows the effect.
func (e Effect) Access() pack.Access {
	switch e {
	case Read, Navigate:
		return pack.AccessRead
	case Write:
		return pack.AccessWrite
	}
	return pack.AccessFull
}

// A Tool is a function that a model may call. Make one with [NewTool] or
// [NewPlannedTool].
type Tool struct {
	// Name is letters, digits, _ and -, at most 64, and starts with a letter or _.
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Category    string `json:"category,omitempty"`
	Effect      Effect `json:"effect,omitempty"` // required
	// Either mark makes the default Policy ask. Dangerous also tells the
	// Approver that the call may do lasting harm.
	Dangerous     bool `json:"dangerous,omitempty"`
	NeedsApproval bool `json:"needsApproval,omitempty"`
	// Schema is the JSON Schema of the arguments. Set it for what can't be
	// inferred, such as an enum or a recursive type.
	Schema json.RawMessage `json:"-"`

	bind     func(args []byte) (bound, error)
	inferErr error
	// builtIn marks the agent's own search, which reads nothing of the user's.
	builtIn bool
}

// bound is a tool with its arguments. It returns its plan, if it makes one, and
// the action that is left to do.
type bound func(context.Context) (plan any, do action, err error)

type action func(context.Context) (string, error)

// NewTool returns t with fn as its function. [Registry.Add] reports its faults.
//
// Unless t has a Schema, it is inferred from In, a struct: a field is required
// unless it is omitempty or omitzero, and its jsonschema tag describes it. If In
// has a method Validate() error, that is called too before approval is asked.
// The model sees an Out that is a string as it is, and any other as JSON.
func NewTool[In, Out any](t Tool, fn func(context.Context, In) (Out, error)) Tool {
	if fn == nil {
		return withFunc[In](t, nil)
	}
	return withFunc(t, func(_ context.Context, in In) (any, action, error) { return nil, actionOf(fn, in), nil })
}

// NewPlannedTool is like [NewTool] for a tool that works in two steps, so that
// the user can approve a preview and get exactly that.
//
// plan runs before approval is asked, and must change nothing. If it fails, the
// model is told and nobody is asked. Otherwise the Approver finds its result in
// [Call.Plan], and commit gets the same value.
func NewPlannedTool[In, Plan, Out any](t Tool, plan func(context.Context, In) (Plan, error), commit func(context.Context, Plan) (Out, error)) Tool {
	if plan == nil || commit == nil {
		return withFunc[In](t, nil)
	}
	return withFunc(t, func(ctx context.Context, in In) (any, action, error) {
		p, err := plan(ctx, in)
		return p, actionOf(commit, p), err
	})
}

func actionOf[In, Out any](fn func(context.Context, In) (Out, error), in In) action {
	return func(ctx context.Context) (string, error) {
		out, err := fn(ctx, in)
		if err != nil {
			return "", err
		}
		return render(out), nil
	}
}

func withFunc[In any](t Tool, fn func(context.Context, In) (any, action, error)) Tool {
	t.bind, t.inferErr = nil, nil
	if t.Schema == nil {
		t.Schema, t.inferErr = infer[In]()
	}
	if fn == nil {
		return t
	}
	t.bind = func(args []byte) (bound, error) {
		var in In
		if err := json.Unmarshal(args, &in); err != nil {
			return nil, err
		}
		v, ok := any(&in).(validator)
		if !ok {
			v, ok = any(in).(validator)
		}
		if ok {
			if err := v.Validate(); err != nil {
				return nil, err
			}
		}
		return func(ctx context.Context) (any, action, error) { return fn(ctx, in) }, nil
	}
	return t
}

type validator interface{ Validate() error }

func infer[In any]() (json.RawMessage, error) {
	// JSON has neither of these as the array of integers that it is in Go.
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[[]byte](): {Types: []string{"null", "string"}, ContentEncoding: "base64"},
		reflect.TypeFor[json.RawMessage](): {
			Types: []string{"null", "boolean", "number", "string", "array", "object"},
			Items: &jsonschema.Schema{Description: "any JSON value"}, // OpenAI refuses an array without items
		},
	}})
	if err != nil {
		return nil, err
	}
	if slices.Contains(schema.Types, "object") { // a pointer or a map, which could also be null
		schema.Type, schema.Types = "object", nil
	}
	return json.Marshal(schema)
}

// render can't fail: the tool has done its work, and must not seem to have failed.
func render(v any) string {
	if s, ok := v.(string); ok {
		return s
	}
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		return fmt.Sprintf("The tool succeeded, but its output can't be shown: %v", err)
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// canonical rewrites a model's arguments with sorted keys, each once. So equal
// calls look equal, and the user approves just what the tool will read.
func canonical(args string) (string, error) {
	if strings.TrimSpace(args) == "" {
		return "{}", nil
	}
	object, err := decode(args)
	switch {
	case err != nil:
		return "", err
	case object == nil:
		return "{}", nil
	}
	return render(object), nil
}

func decode(args string) (object map[string]any, err error) {
	dec := json.NewDecoder(strings.NewReader(args))
	dec.UseNumber()
	if err := dec.Decode(&object); err != nil {
		return nil, fmt.Errorf("not a JSON object: %w", err)
	}
	if strings.TrimSpace(args[dec.InputOffset():]) != "" {
		return nil, errors.New("not one JSON object: more follows it")
	}
	return object, nil
}

// A Resource is something that a tool created.
type Resource struct {
	Kind  string `json:"kind"` // the app's word, such as "page"
	ID    string `json:"id"`
	Title string `json:"title,omitempty"`
}

type createdKey struct{}

type createdList struct {
	mu        sync.Mutex
	resources []Resource
}

// ReportCreated records what a tool has created, for [State.Created]. The tool
// calls it with its own context, before it returns. Elsewhere it does nothing.
func ReportCreated(ctx context.Context, resources ...Resource) {
	if list, ok := ctx.Value(createdKey{}).(*createdList); ok {
		list.mu.Lock()
		defer list.mu.Unlock()
		list.resources = append(list.resources, resources...)
	}
}

func (l *createdList) all() []Resource {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.resources)
}
