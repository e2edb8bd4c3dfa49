package main

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	goredis "github.com/redis/go-redis/v9"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/adapter/provider"
	"github.com/intently/intently/intent/adapter/redis"
)

// newProcessor returns a Processor that has no packs yet. This is the file to
// change in a copy: its handlers, normalizers and validators go here.
func newProcessor(ctx context.Context, cfg *config, logger *slog.Logger) (p *intent.Processor, closeStore func(), err error) {
	options := []intent.Option{
		intent.WithLogger(logger),
		intent.WithMinConfidence(cfg.minConfidence),
		intent.WithConfirmBelow(cfg.confirmBelow),
		intent.WithMaxLength(cfg.maxText),
		intent.WithMaxRequests(cfg.maxRequests),
		intent.WithNormalizer("upper", changeCase(strings.ToUpper)),
		intent.WithNormalizer("lower", changeCase(strings.ToLower)),
	}
	if cfg.llm != "" {
		model, err := provider.New(cfg.llm, provider.Config{Model: cfg.llmModel, BaseURL: cfg.llmURL, APIKey: cfg.llmKey})
		if err != nil {
			return nil, nil, fmt.Errorf("--llm: %w", err)
		}
		options = append(options, intent.WithLLM(model, intent.LLMOptions{Budget: cfg.llmBudget}))
	}
	closeStore = func() {}
	if cfg.redis != "" {
		store, client, err := openRedis(cfg)
		if err != nil {
			return nil, nil, fmt.Errorf("--redis: %w", err)
		}
		options, closeStore = append(options, intent.WithStore(store)), func() { _ = client.Close() }
	}
	if p, err = intent.NewContext(ctx, options...); err == nil {
		_, err = p.Handle("*", intent.HandlerFunc(accept), intent.HandlerName("accept"))
	}
	if err != nil {
		closeStore()
		return nil, nil, err
	}
	return p, closeStore, nil
}

// accept takes every intent, and leaves the doing to the calling service, which
// sees the status "executed".
func accept(context.Context, *intent.Call) (intent.Outcome, error) { return intent.Outcome{}, nil }

func changeCase(change func(string) string) func(context.Context, entity.Entity) (any, error) {
	return func(_ context.Context, e entity.Entity) (any, error) {
		if s, ok := e.Normalized.(string); ok {
			return change(s), nil
		}
		return e.Normalized, nil
	}
}

// openRedis doesn't connect: a server that starts before its Redis is only not ready yet.
func openRedis(cfg *config) (*redis.Store, *goredis.Client, error) {
	options, err := goredis.ParseURL(cfg.redis)
	if err != nil {
		return nil, nil, err
	}
	options.Password = cfg.redisPassword
	options.ContextTimeoutEnabled = true // or a silent Redis would outlast --timeout
	client := goredis.NewClient(options)
	store, err := redis.New(client, redis.Options{})
	return store, client, err
}

// redisLogger keeps the client's own messages in the log's format.
type redisLogger struct{ *slog.Logger }

func (l redisLogger) Printf(ctx context.Context, format string, args ...any) {
	l.WarnContext(ctx, fmt.Sprintf(format, args...))
}
