package mcp

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// textOf gives the model a result's text and its structured content, and says what else there was.
func textOf(res *sdk.CallToolResult) string {
	var parts []string
	for _, content := range res.Content {
		part := "[content that is not text]"
		switch c := content.(type) {
		case *sdk.TextContent:
			part = c.Text
		case *sdk.ResourceLink:
			part = fmt.Sprintf("[link to %s: %s]", c.Name, c.URI)
		case *sdk.EmbeddedResource:
			if c.Resource != nil && c.Resource.Blob == nil {
				part = c.Resource.Text
			}
		}
		parts = append(parts, part)
	}
	if res.StructuredContent != nil && !repeatsContent(res, parts) {
		parts = append(parts, encode(res.StructuredContent))
	}
	return strings.Join(parts, "\n")
}

// repeatsContent reports whether the structured content is only another form of the
// parts. The protocol advises servers to send both, and the model need read only one.
func repeatsContent(res *sdk.CallToolResult, parts []string) bool {
	if len(parts) == 0 {
		return false
	}
	var values []any
	for _, part := range parts {
		values = append(values, decode(part))
	}
	forms := slices.Concat(values, []any{values, strings.Join(parts, "\n"), decode(encode(res.Content))})
	repeats := func(v any) bool {
		return slices.ContainsFunc(forms, func(form any) bool { return reflect.DeepEqual(form, v) })
	}
	structured := decode(encode(res.StructuredContent))
	// Servers wrap what is no object, as in {"result": "Saved."}.
	if wrapper, _ := structured.(map[string]any); len(wrapper) == 1 {
		for _, wrapped := range wrapper {
			return repeats(wrapped) || repeats(wrapper)
		}
	}
	return repeats(structured)
}

// encode is for what came from JSON, which encodes again.
func encode(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

// decode returns the value of a text that is JSON, and any other text as it is.
func decode(text string) (v any) {
	if json.Unmarshal([]byte(text), &v) != nil {
		return text
	}
	return v
}
