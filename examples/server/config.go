package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/intently/intently/internal/packio/charset"
)

// Secrets are never flags, which every user of a machine can list. Each is read
// from its variable, or from the file that the variable with _FILE names.
const (
	tokenVariable = "INTENTLY_TOKEN"
	redisVariable = "INTENTLY_REDIS_PASSWORD"
	keyVariable   = "INTENTLY_LLM_KEY"

	shortestToken = 16
)

type config struct {
	addr          *net.TCPAddr
	packs         []string
	reload        time.Duration
	workspace     string
	minConfidence float64
	confirmBelow  float64
	maxText       int
	maxRequests   int
	maxInFlight   int
	timeout       time.Duration
	logLevel      slog.Level

	redis, otlp           string
	llm, llmModel, llmURL string
	llmBudget             time.Duration

	token, redisPassword, llmKey string
}

// parse reads and checks the settings. It opens no socket.
func parse(args []string, getenv func(string) string, stderr io.Writer) (*config, error) {
	c := &config{}
	flags := flag.NewFlagSet("server", flag.ContinueOnError)
	flags.SetOutput(stderr)
	addr := flags.String("addr", "127.0.0.1:8080", "the `HOST:PORT` to listen on; off loopback, "+tokenVariable+" must be set")
	flags.Func("pack", "a `PACK`: editor, copilot, a file or a folder; may repeat (default editor)", func(source string) error {
		c.packs = append(c.packs, source)
		return nil
	})
	flags.DurationVar(&c.reload, "reload", time.Second, "how often to look for changed packs; 0 for never")
	flags.StringVar(&c.workspace, "workspace", "", "the `DIR` whose files can be named; without it a path is taken as said")
	flags.Float64Var(&c.minConfidence, "min-confidence", 0.5, "the `CONFIDENCE` below which the intent is unknown")
	flags.Float64Var(&c.confirmBelow, "confirm-below", 0, "also confirm what has less than this `CONFIDENCE`")
	flags.IntVar(&c.maxText, "max-text", 4096, "the longest text, in `BYTES`; it also sets the limit of a body")
	flags.IntVar(&c.maxRequests, "max-requests", 1, "take up to `N` requests in one sentence, from 1 to 10; the further ones are in rest")
	flags.IntVar(&c.maxInFlight, "max-in-flight", 64, "how many `REQUESTS` are worked on at once; more get 503")
	flags.DurationVar(&c.timeout, "timeout", 10*time.Second, "the longest that a request may take to arrive, and to be answered")
	flags.TextVar(&c.logLevel, "log-level", slog.LevelInfo, "the `LEVEL`: debug, info, warn or error")
	flags.StringVar(&c.redis, "redis", "", "keep sessions at this `URL`, such as redis://127.0.0.1:6379; the password is "+redisVariable)
	flags.StringVar(&c.llm, "llm", "", "ask this `PROVIDER` when unsure, such as openai or ollama; the key is "+keyVariable)
	flags.StringVar(&c.llmModel, "llm-model", "", "the provider's `MODEL`")
	flags.StringVar(&c.llmURL, "llm-url", "", "the provider's `URL`, if not its usual one")
	flags.DurationVar(&c.llmBudget, "llm-budget", 1500*time.Millisecond, "the longest wait for the provider")
	flags.StringVar(&c.otlp, "otlp", "", "send traces and metrics to this OTLP/HTTP `URL`, such as http://127.0.0.1:4318")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("unexpected argument %q; name a pack with --pack", flags.Arg(0))
	}
	if len(c.packs) == 0 {
		c.packs = []string{"editor"}
	}

	var err error
	// The address that is checked must be the one that is listened on, so a name is resolved once.
	if c.addr, err = net.ResolveTCPAddr("tcp", *addr); err != nil {
		return nil, fmt.Errorf("--addr: %w", err)
	}
	for variable, value := range map[string]*string{tokenVariable: &c.token, redisVariable: &c.redisPassword, keyVariable: &c.llmKey} {
		if *value, err = secret(getenv, variable); err != nil {
			return nil, err
		}
	}
	return c, c.check()
}

func (c *config) check() error {
	switch {
	case c.token == "" && !c.addr.IP.IsLoopback():
		return fmt.Errorf("--addr %s would open the API to the network; set %s, or listen on 127.0.0.1", c.addr, tokenVariable)
	case c.token != "" && len(c.token) < shortestToken:
		return fmt.Errorf("%s must have at least %d characters", tokenVariable, shortestToken)
	case c.timeout <= 0:
		return errors.New("--timeout must be positive")
	case c.maxInFlight <= 0:
		return errors.New("--max-in-flight must be positive")
	case c.reload < 0:
		return errors.New("--reload must not be negative")
	case c.maxText <= 0 || c.maxText > 1<<20:
		return errors.New("--max-text must be from 1 to 1048576")
	case c.llm == "" && (c.llmModel != "" || c.llmURL != ""):
		return errors.New("--llm-model and --llm-url need --llm")
	}
	return errors.Join(
		checkURL("--redis", c.redis, redisVariable, "redis", "rediss"),
		checkURL("--llm-url", c.llmURL, keyVariable, "http", "https"),
		checkURL("--otlp", c.otlp, "OTEL_EXPORTER_OTLP_HEADERS", "http", "https"))
}

// checkURL never quotes the value, which may hold the secret that it is refused for.
func checkURL(name, value, variable, plain, secure string) error {
	if value == "" {
		return nil
	}
	u, err := url.Parse(value)
	if err != nil || u.Host == "" || u.Scheme != plain && u.Scheme != secure {
		return fmt.Errorf("%s must be a URL that starts with %s:// or %s://", name, plain, secure)
	}
	if _, has := u.User.Password(); has {
		return fmt.Errorf("%s must not hold a password; use %s", name, variable)
	}
	return nil
}

func secret(getenv func(string) string, variable string) (string, error) {
	value, path := getenv(variable), getenv(variable+"_FILE")
	if path == "" {
		return strings.TrimSpace(value), nil
	}
	if value != "" {
		return "", fmt.Errorf("%[1]s and %[1]s_FILE are both set", variable)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("%s_FILE: %w", variable, err)
	}
	// Taking an empty file for no token would open what was meant to be closed.
	if value = strings.TrimSpace(string(charset.Decode(data))); value == "" {
		return "", fmt.Errorf("%s_FILE: %s is empty", variable, path)
	}
	return value, nil
}
