// Command intently tries packs from a shell and checks them in CI.
// Run it without arguments for help.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	_ "time/tzdata" // "timeZone" must work on a machine without a zone database
)

// A command is one verb of the command line.
type command struct {
	name, args, summary string
	// setup declares the command's flags and returns what runs it.
	setup func(flags *flag.FlagSet) action
}

type action func(ctx context.Context, c console, args []string) error

// A console is where a command reads and writes.
type console struct {
	in       io.Reader
	out, err io.Writer
}

var commands = []command{
	{"classify", "[TEXT]", "find the intent of a sentence and its values", setupClassify},
	{"chat", "[TEXT]", "hold a conversation, with a handler that accepts every intent", setupChat},
	{"extract", "[TEXT]", "find numbers, dates, files and other values, without a pack", setupExtract},
	{"check", "[PACK...]", "validate packs, try their examples and rules, and warn of weak spots", setupCheck},
	{"eval", "[CASES...]", "measure packs on files of cases, or else by cross-validation", setupEval},
	{"review", "[LOG...]", "find what a service's log can teach the packs, and accept or reject it", setupReview},
	{"import", "SOURCE DIR", "convert Rasa, LUIS, CLU, Dialogflow ES, Alexa, Snips, hassil, CSV or TSV files into packs", setupImport},
	{"embed", "[TEXT]", "show the tokens and the vector that a pretrained model gives a sentence", setupEmbed},
	{"redact", "[TEXT]", "show what logs and LLMs would see of a sentence", setupRedact},
	{"encode", "[TEXT]", "encode a request about business data as labels and a quaternion", setupEncode},
}

func main() {
	os.Exit(run(context.Background(), console{os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}

// run returns the exit status: 0 for success, 1 for a failure, 2 for bad usage.
func run(ctx context.Context, c console, args []string) int {
	if len(args) == 0 {
		usage(c.err)
		return 2
	}
	name := args[0]
	if name == "help" || name == "-h" || name == "--help" {
		if len(args) == 1 {
			usage(c.out)
			return 0
		}
		name, args = args[1], []string{args[1], "--help"}
	}
	for _, cmd := range commands {
		if cmd.name == name {
			return cmd.run(ctx, c, args[1:])
		}
	}
	fmt.Fprintf(c.err, "intently: there is no command %q\n\n", name)
	usage(c.err)
	return 2
}

func (cmd command) run(ctx context.Context, c console, args []string) int {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := cmd.setup(flags)
	args, err := parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		cmd.usage(c.out, flags)
		return 0
	case err != nil:
		fmt.Fprintf(c.err, "intently %s: %v\n\n", cmd.name, err)
		cmd.usage(c.err, flags)
		return 2
	}
	if err := act(ctx, c, args); err != nil {
		fmt.Fprintf(c.err, "intently %s: %v\n", cmd.name, err)
		return 1
	}
	return 0
}

// parse reads flags wherever they stand before "--", and returns the rest.
func parse(flags *flag.FlagSet, args []string) ([]string, error) {
	var rest []string
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		used := len(args) - flags.NArg()
		if flags.NArg() == 0 || used > 0 && args[used-1] == "--" {
			return append(rest, flags.Args()...), nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
	return rest, nil
}

func usage(w io.Writer) {
	fmt.Fprint(w, "intently turns a sentence into an intent with its values.\n\nUsage: intently COMMAND [flags] [arguments]\n\n")
	for _, cmd := range commands {
		fmt.Fprintf(w, "  %-9s %s\n", cmd.name, cmd.summary)
	}
	fmt.Fprint(w, "\nRun \"intently help COMMAND\" for a command's flags.\n")
}

func (cmd command) usage(w io.Writer, flags *flag.FlagSet) {
	fmt.Fprintf(w, "Usage: intently %s [flags] %s\n\n%s.\n\n", cmd.name, cmd.args, strings.ToUpper(cmd.summary[:1])+cmd.summary[1:])
	flags.VisitAll(func(f *flag.Flag) {
		value, help := flag.UnquoteUsage(f)
		if f.DefValue != "" && f.DefValue != "false" && f.DefValue != "0" {
			help += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(w, "  %-26s %s\n", "--"+f.Name+" "+value, help)
	})
}
