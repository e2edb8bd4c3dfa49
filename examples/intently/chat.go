package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/intently/intently/intent"
)

func setupChat(flags *flag.FlagSet) action {
	l, packs, workspace := newLines(flags), newPackFlags(flags), workspaceFlag(flags)
	confirmBelow := flags.Float64("confirm-below", 0, "also confirm what has less than this `CONFIDENCE`")
	return func(ctx context.Context, c console, args []string) error {
		p, request, err := packs.requests(ctx, c.err, workspace)
		if err != nil {
			return err
		}
		accept := func(context.Context, *intent.Call) (intent.Outcome, error) { return intent.Outcome{}, nil }
		if _, err := p.Handle("*", intent.HandlerFunc(accept)); err != nil {
			return err
		}
		if !l.json {
			l.defaults.Session = "terminal"
		}
		if !l.json && len(args) == 0 && isTerminal(c.in) {
			fmt.Fprintln(c.out, `Say what you want done. Nothing is really run. "cancel" drops a question, and Ctrl-D ends the chat.`)
			l.prompt = "\n> "
			defer fmt.Fprintln(c.out)
		}
		return l.serve(ctx, c, args, func(ctx context.Context, q query) (answer, error) {
			req, err := request(q)
			if err != nil {
				return nil, err
			}
			req.Preferences.ConfirmBelow = *confirmBelow
			reply, err := p.Process(ctx, req)
			return replied{reply}, err
		})
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

type replied struct{ *intent.Reply }

func (r replied) describe(w io.Writer) {
	for _, part := range append([]*intent.Reply{r.Reply}, r.Rest...) {
		if part.Status != intent.StatusExecuted {
			continue
		}
		words := []string{"✓", part.Result.Intent}
		for _, e := range part.Result.Entities {
			value := meaningOf(e)
			if e.Metadata.Sensitive {
				value = "••••"
			}
			words = append(words, fmt.Sprintf(" %s=%s", e.Slot, value))
		}
		fmt.Fprintln(w, strings.Join(words, " "))
	}
	if r.Prompt != "" || r.Status != intent.StatusExecuted {
		fmt.Fprintln(w, cmp.Or(r.Prompt, string(r.Status)))
	}
	if guesses := r.Result.Alternatives; r.Status == intent.StatusUnknown && len(guesses) > 0 && guesses[0].Confidence >= 0.2 {
		fmt.Fprintf(w, "  nearest: %s (%.0f%%)\n", guesses[0].Intent, 100*guesses[0].Confidence)
	}
}

func setupRedact(flags *flag.FlagSet) action {
	l, packs := newLines(flags), newPackFlags(flags)
	return func(ctx context.Context, c console, args []string) error {
		p, _, err := packs.requests(ctx, c.err, nil)
		if err != nil {
			return err
		}
		return l.serve(ctx, c, args, func(_ context.Context, q query) (answer, error) { return redacted{p.Redact(q.Text)}, nil })
	}
}

type redacted struct {
	Text string `json:"text"`
}

func (r redacted) describe(w io.Writer) { fmt.Fprintln(w, r.Text) }
