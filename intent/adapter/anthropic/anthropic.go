// Package anthropic is a Model for Anthropic's Messages API. The service has no
// embeddings.
//
// It reads no environment variable, follows no redirect and retries nothing.
// Every error of a request is an [*llm.Error], and none holds the key.
package anthropic

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"hash"
	"iter"
	"net/http"
	"slices"
	"strings"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/intently/intently/intent/adapter/internal/service"
	"github.com/intently/intently/intent/llm"
)

// defaultMaxTokens leaves room for thinking. The service requires a limit.
const defaultMaxTokens = 8192

// Config says which model to use, and where.
type Config struct {
	Model  string // required
	APIKey string // required without a BaseURL
	// BaseURL is what precedes "/v1/messages". It defaults to Anthropic's.
	BaseURL string

	// Params are merged into each request's JSON; a nil value removes a field.
	Params map[string]any
	// HTTPClient lends its Transport, Timeout and Jar.
	HTTPClient *http.Client
}

// A Model is an [llm.Model]. Make one with [New].
type Model struct {
	model    string
	conn     *service.Conn
	messages sdk.MessageService
}

// New checks the config. It sends nothing.
func New(cfg Config) (*Model, error) {
	conn, err := service.Open(service.Settings{
		Provider: "anthropic", Model: cfg.Model, BaseURL: cfg.BaseURL, DefaultURL: "https://api.anthropic.com",
		APIKey: cfg.APIKey, NeedsKey: cfg.BaseURL == "", Params: cfg.Params, HTTPClient: cfg.HTTPClient,
	})
	if err != nil {
		return nil, err
	}
	client := sdk.NewClient(
		option.WithoutEnvironmentDefaults(),
		option.WithoutOpenTelemetry(), // whose spans can hold the prompt
		option.WithBaseURL(strings.TrimSuffix(conn.URL.String(), "/v1")+"/"),
		option.WithHTTPClient(conn.Client()),
		option.WithAPIKey(service.Placeholder),
		option.WithMaxRetries(0),
		option.WithStreamIdleTimeout(0), // the connection has its own
	)
	return &Model{cfg.Model, conn, client.Messages}, nil
}

// Generate implements [llm.Model]. MaxTokens defaults to 8192.
func (m *Model) Generate(ctx context.Context, req *llm.Request) iter.Seq2[llm.Chunk, error] {
	return m.conn.Generate(ctx, req, m.stream)
}

// params also returns the digest of the reply's prefix. Newer models bind a thinking
// block to the system prompt, tools and messages before it, and refuse a request in
// which those differ, so a block goes back only behind the same prefix.
func (m *Model) params(req *llm.Request) (p sdk.MessageNewParams, digest string) {
	p = sdk.MessageNewParams{Model: m.model, MaxTokens: int64(cmp.Or(req.MaxTokens, defaultMaxTokens))}
	if req.System != "" {
		p.System = []sdk.TextBlockParam{{Text: req.System}}
	}
	if len(req.Schema) > 0 {
		p.OutputConfig.Format.SetExtraFields(map[string]any{"schema": req.Schema}) // the SDK's map would reorder it
	}
	for _, t := range req.Tools {
		p.Tools = append(p.Tools, sdk.ToolUnionParam{OfTool: &sdk.ToolParam{
			Name:        t.Name,
			Description: sdk.String(t.Description),
			InputSchema: param.Override[sdk.ToolInputSchemaParam](service.Parameters(t)),
		}})
	}
	switch {
	case len(req.Tools) == 0:
	case req.ToolChoice == llm.ToolsRequired:
		p.ToolChoice.OfAny = &sdk.ToolChoiceAnyParam{}
	case req.ToolChoice == llm.ToolsNone:
		p.ToolChoice.OfNone = new(sdk.NewToolChoiceNoneParam())
	}
	sent := prefix{sha256.New()}
	sent.add(p.System)
	sent.add(p.Tools)
	turn := lastUserMessage(req.Messages)
	for i, msg := range req.Messages {
		// A block that was stored without its prefix is safe only in its own tool loop.
		valid := func(b block) bool { return b.Prefix == sent.digest() || b.Prefix == "" && i > turn }
		switch content := m.content(msg, valid); {
		case len(content) == 0: // the service rejects an empty message
			continue
		case msg.Role == llm.RoleAssistant:
			p.Messages = append(p.Messages, sdk.NewAssistantMessage(content...))
		default:
			p.Messages = append(p.Messages, sdk.NewUserMessage(content...))
		}
		sent.add(p.Messages[len(p.Messages)-1])
	}
	return p, sent.digest()
}

// A prefix is the part of a request that has been put together so far.
type prefix struct{ hash hash.Hash }

func (p prefix) add(part any) {
	_ = json.NewEncoder(p.hash).Encode(part) // if this fails, so does the request
}

func (p prefix) digest() string { return hex.EncodeToString(p.hash.Sum(nil)[:12]) }

func lastUserMessage(messages []llm.Message) int {
	for i, msg := range slices.Backward(messages) {
		if msg.Role == llm.RoleUser {
			return i
		}
	}
	return -1
}

// content has only those of the message's thinking blocks that are valid.
func (m *Model) content(msg llm.Message, valid func(block) bool) (content []sdk.ContentBlockParamUnion) {
	var blocks []block
	if !m.conn.Recall(msg, &blocks) {
		blocks = []block{{Type: "text", Text: msg.Text}}
		for _, c := range msg.ToolCalls {
			blocks = append(blocks, block{Type: "tool_use", ID: c.ID, Name: c.Name, Text: c.Arguments})
		}
	}
	for _, b := range blocks {
		switch {
		case b.Type == "text" && strings.TrimSpace(b.Text) != "":
			content = append(content, sdk.NewTextBlock(b.Text))
		case b.Type == "thinking" && valid(b):
			content = append(content, sdk.NewThinkingBlock(b.Signature, b.Text))
		case b.Type == "redacted_thinking" && valid(b):
			content = append(content, sdk.NewRedactedThinkingBlock(b.Data))
		case b.Type == "tool_use":
			content = append(content, sdk.NewToolUseBlock(b.ID, service.Arguments(b.call()), b.Name))
		}
	}
	for _, r := range msg.ToolResults {
		// The service rejects an empty text, too.
		content = append(content, sdk.NewToolResultBlock(r.CallID, cmp.Or(r.Content, "(no output)"), r.IsError))
	}
	return content
}
