// Server puts a Processor behind HTTP, with a playground at /.
//
//	go run ./examples/server --pack editor
//
// docs/server.md is its manual.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
	_ "time/tzdata" // for timeZone, in a container that has none

	goredis "github.com/redis/go-redis/v9"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/examples/server/internal/api"
	"github.com/intently/intently/examples/server/internal/packs"
	"github.com/intently/intently/intent/adapter/otel"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	cfg, err := parse(os.Args[1:], os.Getenv, os.Stderr)
	if err == nil {
		logger := slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: cfg.logLevel}))
		slog.SetDefault(logger) // for what libraries write to package log
		goredis.SetLogger(redisLogger{logger})
		err = run(ctx, cfg, logger, os.Stdout)
	}
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "server:", err)
		os.Exit(1)
	}
}

// run serves until ctx ends, and then until the requests in progress have.
func run(ctx context.Context, cfg *config, logger *slog.Logger, stdout io.Writer) error {
	processor, closeStore, err := newProcessor(ctx, cfg, logger)
	if err != nil {
		return err
	}
	defer closeStore()
	served := api.Config{Processor: processor, Token: cfg.token, MaxText: cfg.maxText, MaxInFlight: cfg.maxInFlight, Timeout: cfg.timeout, Logger: logger}
	if served.Packs, err = packs.Load(ctx, processor, cfg.packs, logger); err != nil {
		return err
	}
	if cfg.workspace != "" {
		if served.Files, err = entity.IndexFiles(os.DirFS(cfg.workspace)); err != nil {
			return fmt.Errorf("--workspace %s: %w", cfg.workspace, err)
		}
	}
	if cfg.otlp != "" {
		t, err := newTelemetry(ctx, cfg.otlp)
		if err != nil {
			return fmt.Errorf("--otlp: %w", err)
		}
		served.Tracers, served.Meters = t.tracers, t.meters
		defer t.close(logger)
		// It is never undone, which would drop the last events.
		if _, err := otel.Instrument(processor, t.tracers, t.meters); err != nil {
			return err
		}
	}
	handler, err := api.New(served)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", cfg.addr)
	if err != nil {
		return err
	}

	var watching sync.WaitGroup
	defer watching.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if cfg.reload > 0 {
		watching.Go(func() { served.Packs.Watch(ctx, cfg.reload) })
	}
	fmt.Fprintf(stdout, "The playground is at http://%s\n", listener.Addr())
	return serve(ctx, listener, handler, cfg.timeout, logger)
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler, timeout time.Duration, logger *slog.Logger) error {
	// A request may wait for its headers, and must be told of its own time-out.
	patience := 2*timeout + 5*time.Second
	// A request's context doesn't come from ctx: a signal must not stop a handler halfway.
	server := &http.Server{
		Handler:        handler,
		ReadTimeout:    timeout,
		WriteTimeout:   patience,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 32 << 10,
		ErrorLog:       slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	logger.Info("shutting down")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		return errors.Join(fmt.Errorf("requests were still running after %s: %w", patience, err), server.Close())
	}
	return nil
}
