package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/intenttest"
	"github.com/intently/intently/internal/packio/charset"
	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/pack"
)

type evaluation struct {
	packs         *packFlags
	circumstances *circumstances
	folds         int
}

func setupEval(flags *flag.FlagSet) action {
	e := evaluation{packs: newPackFlags(flags), circumstances: newCircumstances(flags)}
	flags.IntVar(&e.folds, "folds", 0, "cross-validate in `N` folds (default 5, without a file of cases)")
	asJSON := flags.Bool("json", false, "write the whole report as JSON")
	page := flags.String("html", "", "also write the report to this HTML `FILE`")
	rows := flags.Uint("rows", 15, "show the worst `N` rows of each list, or all with 0")
	baseline := flags.String("baseline", "", "say what broke and what was mended since the report in this `FILE`, from --json")
	noRegression := flags.Bool("fail-on-regression", false, "fail if a case broke since --baseline")
	limits := newLimits(flags)
	return func(ctx context.Context, c console, files []string) error {
		if err := checkPage(*page); err != nil {
			return err
		}
		if *noRegression && *baseline == "" {
			return errors.New("--fail-on-regression needs an earlier report, as in --baseline report.json")
		}
		earlier, err := readReport(*baseline)
		if err != nil {
			return err
		}
		report, err := e.run(ctx, c, files)
		if err != nil {
			return err
		}
		report.Packs, report.Files, report.MinConfidence = e.packs.sources, files, &e.packs.minConfidence
		if len(report.Packs) == 0 {
			report.Packs = []string{"editor"}
		}
		var regression error
		if earlier != nil {
			report.CompareWith(earlier)
		}
		if *noRegression {
			regression = checkChanges(report.Changes, *baseline)
		}
		warnOfUnfilledSlots(c.err, report)
		if *asJSON {
			err = writeReportJSON(c.out, report)
		} else {
			err = report.WriteText(c.out, int(*rows))
		}
		return errors.Join(err, writePage(*page, report), limits.check(report), regression)
	}
}

func (e *evaluation) run(ctx context.Context, c console, files []string) (*intenttest.Report, error) {
	if len(files) > 0 && e.folds != 0 {
		return nil, errors.New("--folds measures the packs' own examples, so it takes no file of cases")
	}
	packs, err := e.packs.load(ctx, c.err)
	if err != nil {
		return nil, err
	}
	cases, err := loadCases(c.err, files, packs)
	if err != nil {
		return nil, err
	}
	request, err := e.circumstances.request(ctx, packs)
	if err != nil {
		return nil, err
	}
	bar := newProgressBar(c.err)
	defer bar.clear()
	options := e.packs.options(packs)
	if len(files) == 0 {
		return intenttest.CrossValidate(ctx, packs, cmp.Or(e.folds, 5), intenttest.Config{Request: request, Progress: bar.stage("cross-validating")}, options...)
	}
	p, err := intent.NewContext(ctx, append(options, intent.WithPacks(packs...), intent.WithProgress(bar.stage("training")))...)
	if err != nil {
		return nil, err
	}
	return intenttest.Evaluate(ctx, p, cases, intenttest.Config{Request: request, Progress: bar.stage("classifying")})
}

// loadCases warns of an expected intent that no pack has, which is likely a slip.
func loadCases(warnings io.Writer, files []string, packs []*pack.Pack) ([]pack.Case, error) {
	const mostWarnings = 5
	var cases []pack.Case
	known, warned := intentIDs(packs), 0
	known[intent.Unknown], known[""] = true, true
	for _, file := range files {
		loaded, err := pack.LoadCases(file)
		if err != nil {
			return nil, err
		}
		isTable := slices.Contains([]string{".csv", ".tsv"}, datafile.Ext(file))
		if i := slices.IndexFunc(loaded, func(c pack.Case) bool { return strings.Contains(c.Transcript, "\n") }); isTable && i >= 0 {
			fmt.Fprintf(warnings, "warning: %s has a case of several lines, %.60q; is a quote not closed?\n", file, loaded[i].Transcript)
		}
		for _, c := range loaded {
			for _, id := range expectedIntents(c) {
				if known[id] {
					continue
				}
				if known[id], warned = true, warned+1; warned <= mostWarnings {
					fmt.Fprintf(warnings, "warning: %s expects the intent %q, which no pack has\n", file, id)
				}
			}
		}
		cases = append(cases, loaded...)
	}
	if warned > mostWarnings {
		fmt.Fprintf(warnings, "warning: and %d more; does --pack name the right packs?\n", warned-mostWarnings)
	}
	return cases, nil
}

func expectedIntents(c pack.Case) []string {
	ids := []string{c.ExpectedIntent}
	for _, action := range c.Do {
		ids = append(ids, action.Intent)
	}
	for _, turn := range c.Turns {
		ids = append(ids, expectedIntents(turn)...)
	}
	return ids
}

func checkChanges(changes *intenttest.Changes, baseline string) error {
	switch {
	case changes.Shared == 0:
		return fmt.Errorf("--fail-on-regression: %s has none of these cases", baseline)
	case len(changes.Broke) > 0:
		return fmt.Errorf("%s broke since %s", quantified(len(changes.Broke), "case"), baseline)
	}
	return nil
}

// readReport reads what "eval --json" wrote. Without a path there is no report.
func readReport(path string) (report *intenttest.Report, err error) {
	if path == "" {
		return report, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	defer file.Close()
	if err = json.NewDecoder(charset.NewReader(file)).Decode(&report); err == nil && (report == nil || report.Misses == nil) {
		err = errors.New("it has no list of misses")
	}
	if err != nil {
		return nil, fmt.Errorf("--baseline: %s is not a report from eval --json: %w", path, err)
	}
	return report, nil
}

// warnOfUnfilledSlots tells a misspelt slot from one that is merely hard to find.
func warnOfUnfilledSlots(warnings io.Writer, report *intenttest.Report) {
	for _, slot := range report.Slots {
		if slot.Expected > 0 && slot.Found == 0 {
			fmt.Fprintf(warnings, "warning: the cases expect the slot %q, which no answer had; do the packs call it that?\n", slot.Name)
		}
	}
}

// checkPage refuses to replace anything but a web page. In "eval --html
// cases.jsonl" the flag takes what was meant as the cases.
func checkPage(path string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil //nolint:nilerr // nothing would be lost, and writing reports its own faults
	}
	data, err := os.ReadFile(path)
	if err == nil && !bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) {
		return fmt.Errorf("--html would overwrite %s, which is not a web page; name the report's file, as in --html report.html", path)
	}
	return err
}

func writeReportJSON(w io.Writer, report any) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return out.Encode(report)
}

func writePage(path string, report *intenttest.Report) error {
	if path == "" {
		return nil
	}
	var page bytes.Buffer
	if err := report.WriteHTML(&page); err != nil {
		return err
	}
	return os.WriteFile(path, page.Bytes(), 0o666)
}

// circumstances are the flags that make the request in which every case is sent.
type circumstances struct {
	query     query
	workspace func(query) (*entity.Workspace, error)
}

func newCircumstances(flags *flag.FlagSet) *circumstances {
	c := &circumstances{workspace: workspaceFlag(flags)}
	flags.StringVar(&c.query.Locale, "locale", "", "the `LOCALE` of sentences without one (default by their script)")
	flags.StringVar(&c.query.Now, "now", "", "the `TIME` that dates are relative to, in RFC 3339 (default the clock's)")
	flags.StringVar(&c.query.TimeZone, "time-zone", "", "the user's `ZONE`, such as Europe/Paris")
	flags.Func("state", "a conversation `STATE` that the sentences are said in; may repeat", func(state string) error {
		c.query.States = append(c.query.States, state)
		return nil
	})
	return c
}

func (c *circumstances) request(ctx context.Context, packs []*pack.Pack) (intent.Request, error) {
	var req intent.Request
	_, err := ask(ctx, c.query, func(_ context.Context, q query) (_ answer, err error) {
		req = intent.Request{Locale: q.Locale, Now: q.now, States: q.States}
		if takeFiles(packs) {
			req.Workspace, err = c.workspace(q)
		}
		return nil, err
	})
	return req, err
}
