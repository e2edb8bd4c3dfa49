package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/intently/intently/internal/review"
)

func setupReview(flags *flag.FlagSet) action {
	packs, book := newPackFlags(flags), &review.Notebook{}
	flags.StringVar(&book.Pack, "into", "reviewed.yaml", "the pack `FILE` that accepted sentences are added to")
	flags.StringVar(&book.Cases, "cases", "reviewed.jsonl", "the `FILE` of cases that gets a share of them instead")
	flags.Float64Var(&book.CaseShare, "case-share", 0.1, "that `SHARE`")
	acceptSettled := flags.Bool("accept-settled", false, "accept what the LLM or the users' own choice settled")
	asJSON := flags.Bool("json", false, "list the groups as JSON, and ask nothing")
	rows := flags.Uint("rows", 15, "without a terminal, list the first `N` groups, or all with 0")
	return func(ctx context.Context, c console, logs []string) error {
		if valid := book.CaseShare >= 0 && book.CaseShare <= 1; !valid {
			return errors.New("--case-share is from 0 to 1")
		}
		if len(logs) == 0 && isTerminal(c.in) {
			return errors.New("name the service's log, as in: intently review --pack packs/ service.log")
		}
		r, err := openReview(ctx, c, packs, book, logs)
		if err != nil {
			return err
		}
		groups, err := r.Groups(ctx)
		if err != nil {
			return err
		}
		if *acceptSettled {
			settled := slices.DeleteFunc(slices.Clone(groups), func(g *review.Group) bool { return !g.Settled })
			if err := book.Accept(r, settled...); err != nil {
				return err
			}
			groups = slices.DeleteFunc(groups, func(g *review.Group) bool { return g.Settled })
		}
		if *asJSON {
			return writeReportJSON(c.out, map[string]any{"turns": r.Turns, "learned": book.Learned, "heldOut": book.HeldOut, "groups": groups})
		}
		fmt.Fprintf(c.out, "%s in the log; %s to look at\n", quantified(r.Turns, "sentence"), quantified(len(groups), "group"))
		if keyboard, ok := c.in.(*os.File); ok && term.IsTerminal(int(keyboard.Fd())) && isTerminal(c.out) {
			err = askAtTerminal(ctx, keyboard, c.out, r, book, groups)
		} else {
			listGroups(c.out, groups, int(*rows))
		}
		describeDecisions(c.out, book)
		return err
	}
}

// openReview reads the logs, or else the input.
func openReview(ctx context.Context, c console, flags *packFlags, book *review.Notebook, logs []string) (*review.Review, error) {
	packs, err := flags.load(ctx, c.err)
	if err != nil {
		return nil, err
	}
	if packs, err = book.Join(packs); err != nil {
		return nil, err
	}
	r, err := review.New(ctx, packs, flags.options(packs)...)
	if err != nil {
		return nil, err
	}
	r.Embedder = flags.model
	if err := book.Recall(r); err != nil {
		return nil, err
	}
	if len(logs) == 0 {
		err = r.ReadLog(c.in)
	}
	for _, path := range logs {
		if err = readLog(r, path); err != nil {
			break
		}
	}
	if r.Unreadable > 0 {
		fmt.Fprintf(c.err, "warning: skipped %s that could not be read\n", quantified(r.Unreadable, "record"))
	}
	if err == nil && r.Turns == 0 {
		err = errors.New(`the log has no JSON record "intently: classified"; the service must give WithLogger a slog.JSONHandler at the debug level`)
	}
	return r, err
}

func readLog(r *review.Review, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return r.ReadLog(file)
}

func listGroups(w io.Writer, groups []*review.Group, rows int) {
	const mostSentences = 5
	for i, g := range groups {
		switch {
		case rows == 0:
			describeGroup(w, g, len(g.Sentences))
		case i < rows:
			describeGroup(w, g, mostSentences)
		case i == rows:
			fmt.Fprintf(w, "\n…and %d more; --rows 0 lists all\n", len(groups)-rows)
		}
	}
}

func describeGroup(w io.Writer, g *review.Group, most int) {
	verdict := "perhaps " + g.Intent
	switch {
	case g.Intent == "":
		verdict = "fits no intent"
	case g.Settled:
		verdict = g.Intent + " (settled)"
	}
	fmt.Fprintf(w, "\n%d× %s\n", g.Count, verdict)
	for _, s := range g.Sentences[:min(most, len(g.Sentences))] {
		why := make([]string, len(s.Reasons))
		for i, reason := range s.Reasons {
			if why[i] = string(reason); reason == review.Unexplained {
				why[i] += fmt.Sprintf(" %q", s.Unexplained)
			}
		}
		fmt.Fprintf(w, "  %4d  %s  (%s)\n", s.Count, s.Example, strings.Join(why, ", "))
	}
	if more := len(g.Sentences) - most; more > 0 {
		fmt.Fprintf(w, "        …and %d more\n", more)
	}
}

func describeDecisions(w io.Writer, book *review.Notebook) {
	fmt.Fprintln(w)
	if book.Learned == 0 {
		fmt.Fprintln(w, "Nothing was accepted.")
	} else {
		fmt.Fprintf(w, "Added %s to %s; load it beside your packs.\n", quantified(book.Learned, "example"), book.Pack)
	}
	if book.HeldOut > 0 {
		fmt.Fprintf(w, "Added %s to %s.\n", quantified(book.HeldOut, "case"), book.Cases)
	}
	if book.Rejected > 0 {
		fmt.Fprintf(w, "Added %s to %s.\n", quantified(book.Rejected, "sentence"), book.RejectedFile())
	}
}
