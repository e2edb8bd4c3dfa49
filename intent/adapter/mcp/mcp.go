// Package mcp turns the tools of a Model Context Protocol server into agent tools.
//
// The caller connects, with the official SDK and any of its transports. A
// server started as a command inherits the whole environment, provider keys
// included, unless the command's Env is set.
package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/intently/intently/intent/agent"
)

// Options configure [Tools].
type Options struct {
	Prefix   string // of every name, to tell two servers' tools apart
	Category string // of every tool
}

// Tools returns the server's tools, which work while session is open.
//
// A tool is [agent.Read] if the server calls it read-only, [agent.Write] if it
// calls it not destructive, and otherwise [agent.Destroy] and Dangerous. Those
// are the server's own claims. To override them, change any field of a tool, or
// leave it out, before adding the tools to a registry.
//
// To follow a server whose tools change, use a [Sync].
//
// A name that providers would reject is altered; the server still gets its own.
func Tools(ctx context.Context, session *sdk.ClientSession, opts Options) ([]agent.Tool, error) {
	if session == nil {
		return nil, errors.New("mcp: the session is nil")
	}
	listed, err := list(ctx, session)
	if err != nil {
		return nil, fmt.Errorf("mcp: listing tools: %w", err)
	}
	tools := make([]agent.Tool, len(listed))
	for i, name := range portableNames(opts.Prefix, listed) {
		t := listed[i]
		schema, err := portableSchema(t.InputSchema)
		if err != nil {
			return nil, fmt.Errorf("mcp: the schema of the tool %q: %w", t.Name, err)
		}
		effect := effectOf(t.Annotations)
		tools[i] = agent.NewTool(agent.Tool{
			Name: name, Description: t.Description, Category: opts.Category,
			Effect: effect, Dangerous: effect == agent.Destroy, Schema: schema,
		}, func(ctx context.Context, args json.RawMessage) (string, error) {
			return call(ctx, session, t.Name, args)
		})
	}
	return tools, nil
}

// list follows the cursors itself, as the SDK would follow them for ever. The protocol
// allows an empty cursor, but the SDK can neither send one nor tell one from none.
func list(ctx context.Context, session *sdk.ClientSession) ([]*sdk.Tool, error) {
	const maxPages = 1000
	var tools []*sdk.Tool
	cursor := ""
	for range maxPages {
		page, err := session.ListTools(ctx, &sdk.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, err
		}
		for _, t := range page.Tools {
			if t != nil {
				tools = append(tools, t)
			}
		}
		if cursor = page.NextCursor; cursor == "" {
			return tools, nil
		}
	}
	return nil, fmt.Errorf("the list has more than %d pages", maxPages)
}

func effectOf(a *sdk.ToolAnnotations) agent.Effect {
	switch {
	case a != nil && a.ReadOnlyHint:
		return agent.Read
	case a != nil && a.DestructiveHint != nil && !*a.DestructiveHint:
		return agent.Write
	}
	return agent.Destroy
}

func call(ctx context.Context, session *sdk.ClientSession, name string, args json.RawMessage) (string, error) {
	res, err := session.CallTool(ctx, &sdk.CallToolParams{Name: name, Arguments: args})
	answer, answered := errors.AsType[*jsonrpc.Error](err)
	switch {
	case errors.Is(err, sdk.ErrConnectionClosed), errors.Is(err, sdk.ErrSessionMissing):
		return "", &agent.Error{Severity: agent.Fatal, Err: fmt.Errorf("the MCP server is gone: %w", err)}
	case answered && answer.Code == jsonrpc.CodeInvalidParams:
		return "", &agent.Error{Category: agent.CategoryValidation, Err: err}
	case answered && answer.Code == jsonrpc.CodeMethodNotFound:
		return "", &agent.Error{Category: agent.CategoryInvalidTool, Err: err}
	case answered && (answer.Code == jsonrpc.CodeInvalidRequest || answer.Code == jsonrpc.CodeParseError):
		return "", err // it didn't run, and would not the next time
	case err != nil: // nothing says whether the tool ran
		return "", &agent.Error{Severity: agent.Transient, Err: err}
	case res.IsError:
		return "", errors.New(textOf(res))
	}
	return textOf(res), nil
}
