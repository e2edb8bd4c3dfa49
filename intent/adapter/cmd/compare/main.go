// Command compare runs a set of cases without an LLM, and in hybrid and LLM mode
// with each of some providers, and prints the figures side by side.
//
//	compare --pack packs/ --llm anthropic:MODEL --llm ollama:MODEL cases.jsonl
//
// A provider's key is in the variable named after it, such as ANTHROPIC_API_KEY.
// The cases are sent to each provider, redacted, up to twice.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"text/tabwriter"
	"time"
	_ "time/tzdata" // a case's zone must work on a machine without a zone database

	"github.com/intently/intently/intent/adapter/provider"
	"github.com/intently/intently/pack"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := run(ctx, os.Args[1:], os.Getenv, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run returns the exit status: 0 for success, 1 for a failure, 2 for bad usage.
func run(ctx context.Context, args []string, getenv func(string) string, out, errOut io.Writer) int {
	var c comparison
	flags := flag.NewFlagSet("compare", flag.ContinueOnError)
	flags.SetOutput(errOut)
	flags.Usage = func() {
		fmt.Fprintln(errOut, "Usage: compare --pack PACK [--llm PROVIDER:MODEL]... [flags] CASES...")
		flags.PrintDefaults()
	}
	flags.Func("pack", "a `PACK`: editor, copilot, a file or a folder; may repeat", c.addPacks)
	flags.Func("llm", "a `PROVIDER:MODEL`, perhaps followed by @ and its URL, with its key in PROVIDER_API_KEY; may repeat",
		func(spec string) error { return c.addModel(spec, getenv) })
	flags.Func("now", "the `TIME` that dates are relative to, in RFC 3339 (default the clock's)",
		func(now string) error { return c.request.Now.UnmarshalText([]byte(now)) })
	flags.DurationVar(&c.options.Budget, "budget", 30*time.Second, "the longest `DURATION` that a sentence waits for the LLM")
	flags.Float64Var(&c.options.AskBelow, "ask-below", 0.8, "the local `CONFIDENCE` below which the hybrid mode asks")
	asJSON := flags.Bool("json", false, "write the rows as JSON, each with its whole report")
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		return 2
	case len(c.packs) == 0 || flags.NArg() == 0:
		flags.Usage()
		return 2
	}
	rows, err := c.run(ctx, flags.Args())
	if len(rows) > 0 && *asJSON {
		err = errors.Join(err, json.NewEncoder(out).Encode(rows))
	} else if len(rows) > 0 {
		err = errors.Join(err, writeTable(out, rows))
	}
	for _, r := range rows {
		if r.Failures > 0 {
			err = errors.Join(err, fmt.Errorf("%s in %s mode: the local answer stood in for %d that failed, the first with: %s", r.Model, r.Mode, r.Failures, r.FirstFailure))
		}
	}
	if err != nil {
		fmt.Fprintln(errOut, "compare:", err)
		return 1
	}
	return 0
}

func (c *comparison) addPacks(source string) error {
	if builtin := map[string]func() *pack.Pack{"editor": pack.Editor, "copilot": pack.Copilot}[source]; builtin != nil {
		c.packs = append(c.packs, builtin())
		return nil
	}
	packs, err := pack.Load(source)
	c.packs = append(c.packs, packs...)
	return err
}

// addModel reads "ollama:qwen3:8b@http://localhost:11434/v1". A model's name may hold both marks.
func (c *comparison) addModel(spec string, getenv func(string) string) error {
	var config provider.Config
	if at := strings.Index(spec, "@http"); at >= 0 {
		spec, config.BaseURL = spec[:at], spec[at+1:]
	}
	name, model, _ := strings.Cut(spec, ":")
	variable := strings.ToUpper(strings.ReplaceAll(name, "-", "_")) + "_API_KEY"
	config.Model, config.APIKey = model, getenv(variable)
	m, err := provider.New(name, config)
	if err != nil {
		return fmt.Errorf("%w (the key is read from %s)", err, variable)
	}
	c.models = append(c.models, namedModel{spec, m})
	return nil
}

func writeTable(w io.Writer, rows []row) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "mode\tmodel\texact\twrong actions\taccuracy\tsent\ttokens in\ttokens out\tfailed\tmedian\t95th percentile")
	percent := func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
	for _, r := range rows {
		accuracy := percent(r.Report.Accuracy)
		if len(r.Report.Intents) == 0 {
			accuracy = "-" // no case names an intent
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%d\t%d\t%d\t%.1f ms\t%.1f ms\n", r.Mode, r.Model, percent(r.Report.Exact), percent(r.Report.WrongActions),
			accuracy, percent(r.Sent), r.Tokens.InputTokens, r.Tokens.OutputTokens, r.Failures, r.MedianMs, r.P95Ms)
	}
	return table.Flush()
}
