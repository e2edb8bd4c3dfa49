package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/intenttest"
)

const (
	evalPack    = "../../intent/intenttest/testdata/home.yaml"
	evalCases   = "../../intent/intenttest/testdata/cases.jsonl"
	evalActions = "../../intent/intenttest/testdata/actions.yaml"
)

func runApart(t *testing.T, args ...string) (status int, out, errs string) {
	t.Helper()
	var o, e bytes.Buffer
	status = run(t.Context(), console{strings.NewReader(""), &o, &e}, args)
	return status, o.String(), e.String()
}

func TestEvalWritesTextJSONAndHTML(t *testing.T) {
	status, out, errs := runApart(t, "eval", "--pack", evalPack, evalCases)
	assert.Zero(t, status)
	assert.Regexp(t, `accuracy +75.0%`, out)
	assert.Empty(t, errs, "no progress bar without a terminal")

	page := filepath.Join(t.TempDir(), "report.html")
	status, out, errs = runApart(t, "eval", "--pack", evalPack, evalCases, "--json", "--html", page, "--min-accuracy", "0.9")
	assert.Equal(t, 1, status)
	assert.Contains(t, errs, "the accuracy is 75.00%, below --min-accuracy 0.9")
	var report intenttest.Report
	require.NoError(t, json.Unmarshal([]byte(out), &report))
	assert.Equal(t, 4, report.Cases)
	html, err := os.ReadFile(page)
	require.NoError(t, err, "a run that fails still leaves its report")
	assert.Contains(t, string(html), "warm the house tomorrow")
}

func TestEvalReplacesOnlyAWebPage(t *testing.T) {
	const cases = `{"text": "hi", "intent": "unknown"}`
	file := importSource(t, "cases.jsonl", cases)
	status, _, errs := runApart(t, "eval", "--pack", evalPack, "--html", file)
	assert.Equal(t, 1, status)
	assert.Contains(t, errs, "would overwrite "+file)
	kept, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, cases, string(kept))

	page := filepath.Join(t.TempDir(), "report")
	for range 2 {
		status, _, errs = runApart(t, "eval", "--pack", evalPack, file, "--html", page)
		assert.Zero(t, status, errs)
	}
}

func TestEvalFindsASlotHoweverItsColumnIsHeaded(t *testing.T) {
	eval := func(heading string) (int, string, string) {
		table := importSource(t, "cases.csv", "TEXT,INTENT,"+heading+"\nheat the house tomorrow,heating.plan,tomorrow\n")
		return runApart(t, "eval", "--pack", evalPack, table, "--min-slot-f1", "1")
	}
	status, _, errs := eval("SLOT:DAY")
	assert.Zero(t, status)
	assert.Empty(t, errs)
	status, _, errs = eval("slot:dya")
	assert.Equal(t, 1, status)
	assert.Contains(t, errs, `the slot "dya", which no answer had`)
}

func TestEvalFailsOnARegression(t *testing.T) {
	status, out, _ := runApart(t, "eval", "--pack", evalPack, evalCases, "--json")
	require.Zero(t, status)
	baseline := importSource(t, "report.json", "\ufeff"+out)
	compare := func(args ...string) (int, string, string) {
		return runApart(t, append([]string{"eval", "--pack", evalPack, "--baseline", baseline}, args...)...)
	}
	status, out, _ = compare(evalCases, "--fail-on-regression")
	assert.Zero(t, status)
	assert.Regexp(t, `broke +0`, out)

	status, out, _ = compare(evalCases, "--min-confidence", "1")
	assert.Zero(t, status)
	assert.Contains(t, out, "Broke\n")
	status, _, errs := compare(evalCases, "--min-confidence", "1", "--fail-on-regression")
	assert.Equal(t, 1, status)
	assert.Contains(t, errs, "2 cases broke since")

	status, _, errs = compare(evalActions, "--fail-on-regression")
	assert.Equal(t, 1, status)
	assert.Contains(t, errs, "has none of these cases")
}

func TestEvalStatus(t *testing.T) {
	table := importSource(t, "cases.csv", "text,intent,slot:day\nheat the house tomorrow,heating.plan,2031-05-11\n")
	strangers := importSource(t, "strangers.csv", "text,intent\nhi,a\nhi,b\nhi,c\nhi,d\nhi,e\nhi,f\n")
	negated := importSource(t, "negated.csv", "text,intent\ndon't set a timer for an hour,timer.set\n")
	forbidden := importSource(t, "forbidden.yaml", "- {text: kitchen lights on, do: []}\n- turns: [{text: hi, do: [wave]}]\n")
	for name, c := range map[string]struct {
		args   []string
		status int
		says   string
	}{
		"cross-validation":  {nil, 0, "cross-validated in 5 folds"},
		"fewer folds":       {[]string{"--folds", "2", "--state", "home"}, 0, "in 2 folds"},
		"limits just met":   {[]string{evalCases, "--min-accuracy", "75%", "--max-wrong", "0.25", "--min-slot-f1", "1", "--min-rejected", "1"}, 0, "4 cases"},
		"all exact":         {[]string{evalActions, "--min-exact", "1", "--max-wrong-actions", "0"}, 0, "exact"},
		"right, not exact":  {[]string{negated, "--min-accuracy", "1", "--min-exact", "1"}, 1, "exact results is 0.00%"},
		"a wrong action":    {[]string{forbidden, "--max-wrong-actions", "0"}, 1, "wrong actions is 50.00%"},
		"no intents":        {[]string{forbidden, "--max-wrong", "0"}, 1, "no case measures"},
		"a foreign action":  {[]string{forbidden}, 0, `"wave", which no pack has`},
		"no baseline":       {[]string{"--fail-on-regression"}, 1, "needs an earlier report"},
		"cases as baseline": {[]string{"--baseline", evalCases}, 1, "is not a report"},
		"too many wrong":    {[]string{evalCases, "--max-wrong", "0.2"}, 1, "25.00%, above --max-wrong 0.2"},
		"time and zone":     {[]string{table, "--now", "2031-05-09T20:00:00Z", "--time-zone", "Asia/Tokyo", "--min-slot-f1", "1"}, 0, "1 case\n"},
		"none out of scope": {[]string{table, "--min-rejected", "0"}, 1, "no case measures"},
		"no slots":          {[]string{strangers, "--min-slot-f1", "0"}, 1, "no case measures"},
		"foreign intents":   {[]string{strangers}, 0, "\"e\", which no pack has\nwarning: and 1 more"},
		"a stray quote":     {[]string{importSource(t, "q.csv", "text,intent\n\"hi,a\na 5\",b\n")}, 0, "is a quote not closed?"},
		"not a share":       {[]string{"--min-accuracy", "90"}, 2, "a share is from 0 to 1"},
		"NaN":               {[]string{"--min-accuracy", "NaN"}, 2, "a share is from 0 to 1"},
		"folds and cases":   {[]string{evalCases, "--folds", "3"}, 1, "takes no file"},
		"no cases":          {[]string{"absent.jsonl"}, 1, "absent.jsonl"},
		"no pack":           {[]string{"--pack", "absent.yaml"}, 1, "absent.yaml"},
		"a bad time":        {[]string{"--now", "noon"}, 1, "RFC 3339"},
		"a bad threshold":   {[]string{evalCases, "--min-confidence", "2"}, 1, "from 0 to 1"},
		"nowhere to write":  {[]string{evalCases, "--html", filepath.Join(t.TempDir(), "no", "r.html")}, 1, "r.html"},
	} {
		t.Run(name, func(t *testing.T) {
			status, out, errs := runApart(t, append([]string{"eval", "--pack", evalPack}, c.args...)...)
			assert.Equal(t, c.status, status, errs)
			assert.Contains(t, out+errs, c.says)
		})
	}
}

func TestProgressBarRedrawsOnlyChangesAndCleansUp(t *testing.T) {
	var screen bytes.Buffer
	bar := &progressBar{w: &screen}
	step := bar.stage("training")
	step(500, 1000)
	step(501, 1000)
	bar.clear()
	assert.Regexp(t, `^\rtraining +\[#{15} {15}\]  50%\r +\r$`, screen.String())
}
