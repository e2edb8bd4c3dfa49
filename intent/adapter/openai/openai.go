// Package openai is a Model and an Embedder for OpenAI and for the services that
// speak its protocol: Azure OpenAI, Ollama, LM Studio, Z.ai, and any other.
//
// It reads no environment variable, follows no redirect and retries nothing.
// Every error of a request is an [*llm.Error], and none holds the key.
package openai

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"strings"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/openai/openai-go/v3/responses"

	"github.com/intently/intently/intent/adapter/internal/service"
	"github.com/intently/intently/intent/llm"
)

// Service names whom to talk to, which sets the default address and the quirks to allow for.
type Service string

// The services.
const (
	OpenAI     Service = "openai"
	Azure      Service = "azure"
	Ollama     Service = "ollama"
	LMStudio   Service = "lmstudio"
	ZAI        Service = "zai"
	Compatible Service = "openai-compatible" // llama-server, vLLM, a gateway
)

// Config says which model to use, and where.
type Config struct {
	Service Service // defaults to OpenAI
	Model   string  // required; on Azure, the deployment's name

	// APIKey is required by the hosted services, unless there is a Token.
	APIKey string
	// Token returns a bearer token, such as Microsoft Entra's. It is called for
	// each request, so it should cache.
	Token func(context.Context) (string, error)

	// BaseURL is what precedes "/chat/completions"; on Azure, the resource's
	// endpoint. Azure and Compatible require it.
	BaseURL string
	// APIVersion selects Azure's dated API instead of v1: "2024-10-21" or later,
	// and for a reasoning model "2024-12-01-preview" or later.
	APIVersion string

	// Params are merged into each request's JSON; a nil value removes a field.
	Params map[string]any
	// HTTPClient lends its Transport, Timeout and Jar.
	HTTPClient *http.Client
}

// A dialect is how one service departs from the others.
type dialect struct {
	defaultURL string
	hosted     bool // needs a key
	versioned  bool // a BaseURL without a path lacks "/v1"
	reasoning  bool // serves OpenAI's own models: max_completion_tokens, and Responses for tools
	local      bool // samples at a temperature too high for structured output
}

var dialects = map[Service]dialect{
	OpenAI:     {defaultURL: "https://api.openai.com/v1", hosted: true, versioned: true, reasoning: true},
	Azure:      {hosted: true, reasoning: true},
	Ollama:     {defaultURL: "http://localhost:11434/v1", versioned: true, local: true},
	LMStudio:   {defaultURL: "http://localhost:1234/v1", versioned: true, local: true},
	ZAI:        {defaultURL: "https://api.z.ai/api/paas/v4", hosted: true},
	Compatible: {},
}

// An endpoint is a Config made ready for the SDK.
type endpoint struct {
	dialect
	service Service
	model   string
	conn    *service.Conn
	options []option.RequestOption
}

func connect(cfg Config) (endpoint, error) {
	if cfg.Service == "" {
		cfg.Service = OpenAI
	}
	d, ok := dialects[cfg.Service]
	if !ok {
		return endpoint{}, fmt.Errorf("openai: unknown Service %q", cfg.Service)
	}
	s := service.Settings{
		Provider: string(cfg.Service), Model: cfg.Model, BaseURL: cfg.BaseURL, DefaultURL: d.defaultURL,
		APIKey: cfg.APIKey, Token: cfg.Token, NeedsKey: d.hosted && (cfg.BaseURL == "" || cfg.Service == Azure),
		Params: cfg.Params, HTTPClient: cfg.HTTPClient,
	}
	if cfg.Service == Azure {
		s.KeyHeader = "Api-Key"
	} else if cfg.APIVersion != "" {
		return endpoint{}, fmt.Errorf("%s: only Azure takes an APIVersion", cfg.Service)
	}
	conn, err := service.Open(s)
	if err != nil {
		return endpoint{}, err
	}

	// Services built from these options alone, unlike sdk.NewClient, ignore the environment.
	options := []option.RequestOption{option.WithHTTPClient(conn.Client()), option.WithAPIKey(service.Placeholder), option.WithMaxRetries(0)}
	base := conn.URL.String()
	switch resource := strings.TrimSuffix(strings.TrimSuffix(base, "/openai/v1"), "/openai"); {
	case cfg.APIVersion != "":
		base = resource + "/openai/deployments/" + url.PathEscape(cfg.Model)
		options = append(options, option.WithQuery("api-version", cfg.APIVersion))
	case cfg.Service == Azure:
		base = resource + "/openai/v1"
	case d.versioned && conn.URL.Path == "":
		base += "/v1"
	}
	return endpoint{d, cfg.Service, cfg.Model, conn, append(options, option.WithBaseURL(base+"/"))}, nil
}

// A Model is an [llm.Model]. Make one with [New].
type Model struct {
	endpoint
	chat      sdk.ChatCompletionService
	responses *responses.ResponseService // nil if tools go through chat
}

// New checks the config. It sends nothing.
func New(cfg Config) (*Model, error) {
	e, err := connect(cfg)
	if err != nil {
		return nil, err
	}
	m := &Model{endpoint: e, chat: sdk.NewChatCompletionService(e.options...)}
	if e.reasoning && cfg.APIVersion == "" {
		m.responses = new(responses.NewResponseService(e.options...))
	}
	return m, nil
}

// Generate implements [llm.Model]. It uses Chat Completions, except for a request
// with tools to OpenAI or Azure's v1 API: their reasoning models take tools only
// through Responses.
func (m *Model) Generate(ctx context.Context, req *llm.Request) iter.Seq2[llm.Chunk, error] {
	if m.responses != nil && req != nil && len(req.Tools) > 0 {
		return m.conn.Generate(ctx, req, m.respond)
	}
	return m.conn.Generate(ctx, req, m.complete)
}

func streamError(err error) error {
	if e, ok := errors.AsType[*ssestream.StreamError](err); ok {
		return service.Failure(0, e.Event.Data)
	}
	return err
}

// resultText marks a failure in words, as the protocol has no field for it.
func resultText(r llm.ToolResult) string {
	if r.IsError {
		return "Error: " + r.Content
	}
	return r.Content
}
