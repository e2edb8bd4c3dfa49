package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/intently/intently/intent"
)

func setupClassify(flags *flag.FlagSet) action {
	l, packs, workspace := newLines(flags), newPackFlags(flags), workspaceFlag(flags)
	flags.IntVar(&packs.alternatives, "alternatives", 0, "list up to `N` other intents, however unlikely")
	return func(ctx context.Context, c console, args []string) error {
		p, request, err := packs.requests(ctx, c.err, workspace)
		if err != nil {
			return err
		}
		return l.serve(ctx, c, args, func(ctx context.Context, q query) (answer, error) {
			req, err := request(q)
			if err != nil {
				return nil, err
			}
			res, err := p.Classify(ctx, req)
			return classified{res}, err
		})
	}
}

type classified struct{ *intent.Result }

func (r classified) describe(w io.Writer) {
	if r.Intent == intent.Unknown {
		fmt.Fprintln(w, "unknown")
	} else {
		notes := []string{fmt.Sprintf("%.0f%% sure", 100*r.Confidence), "access " + r.Access.String()}
		for _, note := range []struct {
			applies bool
			text    string
		}{{r.Negated, "NEGATED"}, {r.Metadata.Ambiguous, "AMBIGUOUS"}, {r.RequiresConfirmation, "needs confirmation"}} {
			if note.applies {
				notes = append(notes, note.text)
			}
		}
		fmt.Fprintf(w, "%s  (%s)\n", r.Intent, strings.Join(notes, ", "))
	}
	row := func(label, text string) { fmt.Fprintf(w, "  %-10s %s\n", label, text) }
	for _, e := range r.Entities {
		meaning := meaningOf(e)
		if e.Value != meaning && e.Start >= 0 {
			meaning += fmt.Sprintf("  (%q)", e.Value)
		}
		row(e.Slot, meaning)
	}
	for _, words := range r.Unexplained {
		row("unexplained", fmt.Sprintf("%q  (%s)", words.Text, words.Reason))
	}
	if len(r.MissingSlots) > 0 {
		row("missing", strings.Join(r.MissingSlots, ", "))
	}
	if len(r.Modifiers) > 0 {
		row("modifiers", strings.Join(r.Modifiers, ", "))
	}
	for _, alternative := range r.Alternatives {
		if alternative.Confidence >= 0.05 {
			row("or", fmt.Sprintf("%s  (%.0f%%)", alternative.Intent, 100*alternative.Confidence))
		}
	}
	row("why", r.Metadata.Explanation)
	for _, further := range r.Rest {
		classified{further}.describe(w)
	}
}
