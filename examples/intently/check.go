package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/intently/intently/intent/intenttest"
	"github.com/intently/intently/pack"
)

func setupCheck(flags *flag.FlagSet) action {
	packFlags, circumstances := newPackFlags(flags), newCircumstances(flags)
	asJSON := flags.Bool("json", false, "write the findings as JSON")
	strict := flags.Bool("strict", false, "fail on warnings too")
	failOnProbes := flags.Bool("fail-on-probes", false, "fail if a sentence made from the examples would run by mistake")
	return func(ctx context.Context, c console, args []string) error {
		packFlags.sources = append(packFlags.sources, args...)
		packs, problems := loadEach(packFlags.sources)
		found := &intenttest.Findings{Errors: problems, Warnings: []pack.Problem{}, Probes: []pack.Problem{}}
		if len(problems) == 0 {
			request, err := circumstances.request(ctx, packs)
			if err != nil {
				return err
			}
			if err := packFlags.loadModel(ctx, c.err); err != nil {
				return err
			}
			bar := newProgressBar(c.err)
			found, err = intenttest.Check(ctx, packs, intenttest.Config{Request: request, Progress: bar.stage("training")}, packFlags.options(packs)...)
			bar.clear()
			if err != nil {
				return err
			}
		}
		report := findings{found, functionNotes(packs)}
		if !*asJSON {
			report.describe(c.out)
		} else if err := writeReportJSON(c.out, report); err != nil {
			return err
		}
		counts := quantified(len(found.Errors), "error") + ", " + quantified(len(found.Warnings), "warning")
		if len(found.Errors) > 0 || *strict && len(found.Warnings) > 0 {
			return errors.New(counts)
		}
		if *failOnProbes && found.Tried == 0 {
			return errors.New("--fail-on-probes: no probe could be made; they need an English example that is an order and runs with no question")
		}
		if *failOnProbes && len(found.Probes) > 0 {
			return errors.New(quantified(len(found.Probes), "probe") + " would run")
		}
		if !*asJSON {
			fmt.Fprintf(c.out, "ok: %s, %s, %s\n", quantified(len(packs), "pack"), quantified(len(intentIDs(packs)), "intent"), counts)
		}
		return nil
	}
}

// findings adds what only the command line knows.
type findings struct {
	*intenttest.Findings
	Notes []pack.Problem `json:"notes"`
}

func (f findings) describe(w io.Writer) {
	list := func(label string, problems []pack.Problem) {
		for _, problem := range problems {
			fmt.Fprintln(w, label, problem)
		}
	}
	list("error:", f.Errors)
	list("warning:", f.Warnings)
	list("probe:", f.Probes)
	list("note:", f.Notes)
	intents := map[string]int{}
	for _, problem := range f.Probes {
		kind, _, _ := strings.Cut(problem.Message, " ")
		intents[kind]++
	}
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(intents)) {
		kinds = append(kinds, fmt.Sprintf("%s (%s)", kind, quantified(intents[kind], "intent")))
	}
	if f.Tried > 0 {
		fmt.Fprintf(w, "probes: tried %s; would run: %s\n", quantified(f.Tried, "sentence"), cmp.Or(strings.Join(kinds, ", "), "none"))
	}
}

// functionNotes lists the Go functions that the packs name. The command line
// has its own, so it loads a pack that a program without them can't.
func functionNotes(packs []*pack.Pack) []pack.Problem {
	notes := []pack.Problem{}
	for _, p := range packs {
		for i, e := range p.Entities {
			note := func(kind, name, option string) {
				if name != "" {
					notes = append(notes, p.Problem(fmt.Sprintf("entities[%d].%s", i, kind),
						fmt.Sprintf("only the command line has a %s %q; a program must register its own with intent.%s, or the pack won't load", kind, name, option)))
				}
			}
			note("normalizer", e.Normalizer, "WithNormalizer")
			note("validator", e.Validator, "WithValidator")
		}
	}
	return notes
}

// loadEach goes on after a source that is broken, to report every problem at once.
func loadEach(sources []string) (packs []*pack.Pack, problems []pack.Problem) {
	if len(sources) == 0 {
		sources = []string{"editor"}
	}
	for _, source := range sources {
		loaded, err := (&packFlags{sources: []string{source}}).readPacks()
		if invalid, ok := errors.AsType[*pack.Error](err); ok {
			problems = append(problems, invalid.Problems...)
		} else if err != nil {
			problems = append(problems, pack.Problem{File: source, Message: err.Error()})
		}
		packs = append(packs, loaded...)
	}
	return packs, problems
}

func intentIDs(packs []*pack.Pack) map[string]bool {
	ids := map[string]bool{}
	for _, p := range packs {
		for _, in := range p.Intents {
			ids[in.ID] = true
		}
	}
	return ids
}

func quantified(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
