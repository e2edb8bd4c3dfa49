package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/review"
)

// serviceLog moves to an empty folder, and returns a pack and a log in which an LLM answered.
func serviceLog(t *testing.T) (packPath, log string) {
	t.Helper()
	packPath, err := filepath.Abs(evalPack)
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	for _, line := range [][2]string{
		{"cannot see a thing", "lights.on"}, {"cannot see a thing", "lights.on"}, {"cannot see a thing", "lights.on"},
		{"gloomy kitchen today", "unknown"}, {"gloomy lounge today", "unknown"}, {"feed my parrot", "unknown"},
	} {
		log += fmt.Sprintf(`{"msg":"intently: classified","text":%q,"intent":%q,"confidence":0.7,"method":"hybrid","model":"m"}`+"\n", line[0], line[1])
	}
	return packPath, log
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestReviewLearnsOnlyWhenTold(t *testing.T) {
	home, log := serviceLog(t)
	status, out, _ := runCommand(t, log, "review", "--pack", home, "--rows", "2")
	assert.Zero(t, status)
	assert.Regexp(t, `(?s)3× lights.on \(settled\)\n +3  cannot see a thing  \(llm\).*2× fits no intent.*and 1 more.*Nothing was accepted`, out)
	assert.NoFileExists(t, "reviewed.yaml")

	require.NoError(t, os.WriteFile("service.log", []byte(log), 0o600))
	status, out, _ = runCommand(t, "", "review", "--pack", home, "service.log", "--accept-settled", "--json")
	assert.Zero(t, status)
	var result struct {
		Learned int
		Groups  []review.Group
	}
	require.NoError(t, json.Unmarshal([]byte(out), &result))
	assert.Equal(t, 1, result.Learned)
	assert.Len(t, result.Groups, 2)

	_, out, _ = runCommand(t, "", "classify", "--pack", "reviewed.yaml", "--pack", home, "cannot see a thing")
	assert.Regexp(t, `^lights.on`, out)
	_, out, _ = runCommand(t, log, "review", "--pack", home, "--accept-settled")
	assert.Contains(t, out, "Nothing was accepted")
}

func TestReviewNamesWhatIsWrong(t *testing.T) {
	home, log := serviceLog(t)
	for args, want := range map[string]string{
		"absent.log": "absent.log", "--case-share 10": "from 0 to 1", "--into " + home: "has intents of its own", "--cases a.csv": ".jsonl",
	} {
		status, _, errs := runCommand(t, log, append([]string{"review", "--pack", home}, strings.SplitN(args, " ", 2)...)...)
		assert.Equal(t, 1, status)
		assert.Contains(t, errs, want)
	}
	status, _, errs := runCommand(t, `level=DEBUG msg="intently: classified" text=hi`, "review", "--pack", home)
	assert.Equal(t, 1, status)
	assert.Contains(t, errs, "slog.JSONHandler at the debug level")
}

func TestOneKeyDecides(t *testing.T) {
	home, log := serviceLog(t)
	book := &review.Notebook{Pack: "reviewed.yaml", Cases: "reviewed.jsonl"}
	var screen strings.Builder
	packs := newPackFlags(flag.NewFlagSet("review", flag.ContinueOnError))
	packs.sources = []string{home}
	r, err := openReview(t.Context(), console{strings.NewReader(log), &screen, &screen}, packs, book, nil)
	require.NoError(t, err)
	groups, err := r.Groups(t.Context())
	require.NoError(t, err)

	// Accept; split, where "a" does nothing; relabel at the third try, and accept; reject; quit.
	keys := iotest.OneByteReader(strings.NewReader("a" + "as" + "rnope\rt\rlights\ra" + "x" + "qx"))
	require.NoError(t, newOperator(keys, &screen, r, book).decide(t.Context(), groups))
	assert.Regexp(t, `(?s)no such intent.*3 fit: heating.plan lights.on timer.set`, screen.String())
	assert.Regexp(t, `cannot see a thing.*\n.*"gloomy \[kitchen\]\(room\) today","expectedIntent":"lights.on"}\n$`, contents(t, book.Pack))
	assert.Equal(t, "gloomy lounge today\n", contents(t, "reviewed.rejected.txt"))
}
