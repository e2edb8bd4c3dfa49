package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/intenttest"
)

func TestCheckPassesTheBuiltInPacks(t *testing.T) {
	for _, args := range [][]string{{"check", "--strict", "--workspace", t.TempDir()}, {"check", "--strict", "--workspace", t.TempDir(), "--pack", "copilot"}} {
		status, out, _ := runApart(t, args...)
		assert.Zero(t, status, out)
		assert.Contains(t, out, "ok: 1 pack, ")
	}
}

func TestCheckFailsOnWarningsOnlyWhenStrict(t *testing.T) {
	thin := importSource(t, "thin.yaml", "id: thin\nintents:\n  - {id: wave, examples: [wave at me]}\n")
	status, out, _ := runApart(t, "check", thin)
	assert.Zero(t, status)
	assert.Contains(t, out, "warning: "+thin+":3: intents[0]: too few examples")

	status, out, errs := runApart(t, "check", "--strict", "--json", thin)
	assert.Equal(t, 1, status)
	assert.Contains(t, errs, "0 errors, 1 warning\n")
	var found intenttest.Findings
	require.NoError(t, json.Unmarshal([]byte(out), &found))
	assert.Equal(t, 3, found.Warnings[0].Line)
}

func TestCheckReportsEveryBrokenSource(t *testing.T) {
	broken := importSource(t, "broken.yaml", "id: broken\nintents:\n  - {id: wave, access: all}\n")
	status, out, errs := runApart(t, "check", "absent.yaml", broken)
	assert.Equal(t, 1, status)
	assert.Contains(t, out, "error: absent.yaml")
	assert.Contains(t, out, "error: "+broken+":3: intents[0].access")
	assert.Contains(t, errs, "2 errors")
}

func TestCheckFailsOnProbesOnlyWhenAsked(t *testing.T) {
	loose := importSource(t, "loose.yaml", `{id: loose, intents: [{id: wave, patterns: [{type: template, value: "wave (the|a|my|our|that) flag [at dawn]"}]}]}`)
	status, out, _ := runApart(t, "check", "--strict", loose)
	assert.Zero(t, status, out)
	assert.Regexp(t, `(?s)probe: .* flag at dawn" would run wave\n.*probes: tried \d+ sentences; would run: .*time \(1 intent\)`, out)
	status, _, errs := runApart(t, "check", "--fail-on-probes", loose)
	assert.Equal(t, 1, status)
	assert.Contains(t, errs, "would run")

	status, _, errs = runApart(t, "check", "--fail-on-probes", importSource(t, "hi.yaml", `{id: hi, intents: [{id: hi, examples: [hello]}]}`))
	assert.Equal(t, 1, status)
	assert.Contains(t, errs, "no probe could be made")
}

func TestCheckNamesTheFunctionsThatAProgramMustRegister(t *testing.T) {
	named := importSource(t, "named.yaml", "id: named\nintents: []\nentities:\n  - {name: code, values: [a1], normalizer: upper, validator: stock}\n")
	status, out, _ := runApart(t, "check", "--strict", named)
	assert.Zero(t, status)
	assert.Contains(t, out, "note: "+named+`:4: entities[0].normalizer: only the command line has a normalizer "upper"`)
	assert.Contains(t, out, `validator "stock"; a program must register its own with intent.WithValidator`)
}
