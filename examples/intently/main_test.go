package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func runCommand(t *testing.T, input string, args ...string) (status int, out, errOut string) {
	var stdout, stderr strings.Builder
	status = run(t.Context(), console{strings.NewReader(input), &stdout, &stderr}, args)
	return status, stdout.String(), stderr.String()
}

func TestHelpAndBadUsage(t *testing.T) {
	status, out, _ := runCommand(t, "", "help")
	assert.Zero(t, status)
	for _, cmd := range commands {
		assert.Contains(t, out, cmd.summary)
		status, help, _ := runCommand(t, "", "help", cmd.name)
		assert.Zero(t, status)
		assert.Contains(t, help, "Usage: intently "+cmd.name)
	}
	for _, args := range [][]string{{}, {"clasify"}, {"classify", "--nope"}} {
		status, _, errOut := runCommand(t, "", args...)
		assert.Equal(t, 2, status)
		assert.Contains(t, errOut, "Usage:")
	}
}

func TestClassifyForPeople(t *testing.T) {
	status, out, _ := runCommand(t, "", "classify", "never", "delete main dot go", "--workspace", ".")
	assert.Zero(t, status)
	assert.Contains(t, out, "command.file.delete  (98% sure, access read, NEGATED, needs confirmation)\n  file       main.go  (\"main dot go\")\n")

	for args, want := range map[string]string{"--pack nowhere hi": "INVALID_INTENT_PACK", "--workspace nowhere hi": "--workspace nowhere", "--now soon hi": "RFC 3339"} {
		status, _, errOut := runCommand(t, "", append([]string{"classify"}, strings.Fields(args)...)...)
		assert.Equal(t, 1, status)
		assert.Contains(t, errOut, want)
	}
}

func TestEachJSONLineGetsExactlyOneAnswer(t *testing.T) {
	file := filepath.Join(t.TempDir(), "p.yaml")
	require.NoError(t, os.WriteFile(file, []byte(`{id: p, intents: [{id: see, patterns: [{type: template, value: "see {ticket} [{when}]"}], slots: [{name: when, type: Date}]}],
  entities: [{name: ticket, patterns: ['[a-z]+-\d'], normalizer: upper, validator: tracker}]}`), 0o600))
	lines := []string{
		"\ufeff" + `{"text": "see ab-1 tomorrow at 9am", "now": "2026-03-28T12:00:00Z", "timeZone": "Europe/Paris"}` + "\r",
		``, `not json`, `{"text": "x", "timeZone": "Mars/Olympus"}`, `{"text": "` + strings.Repeat("a", 2<<20) + `"}`, `{"text": "zzz"}`,
	}
	status, out, errOut := runCommand(t, strings.Join(lines, "\n"), "classify", "--json", "--pack", file)
	assert.Equal(t, 1, status)
	assert.Contains(t, errOut, "3 lines of the input failed, the first of them line 3")
	var got []string
	for line := range strings.Lines(out) {
		var answer struct {
			IntentID string
			Error    struct{ Code string }
		}
		require.NoError(t, json.Unmarshal([]byte(line), &answer))
		got = append(got, answer.IntentID+answer.Error.Code)
	}
	assert.Equal(t, []string{"see", "TRANSCRIPT_EMPTY", "UNKNOWN", "UNKNOWN", "TRANSCRIPT_TOO_LONG", "unknown"}, got)
	assert.Contains(t, out, `"normalizedValue":"AB-1"`)
	assert.Contains(t, out, `"start":"2026-03-29T09:00:00+02:00"`)
}

func TestInputMayBeUTF16(t *testing.T) {
	input, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("{\"text\": \"café\"}\r\n{\"text\": \"上\"}\r\n")
	require.NoError(t, err)
	status, out, _ := runCommand(t, input, "redact", "--json")
	assert.Zero(t, status)
	assert.Equal(t, "{\"text\":\"café\"}\n{\"text\":\"上\"}\n", out)
}

func TestChatLinesTakeIDsAndValuesAndPrintNoSecret(t *testing.T) {
	file := filepath.Join(t.TempDir(), "p.yaml")
	require.NoError(t, os.WriteFile(file, []byte(`{id: p, entities: [{name: pet}], intents: [
  {id: feed, patterns: [{type: template, value: "feed {pet}"}]},
  {id: unlock, patterns: [{type: template, value: "unlock with {pin}"}], slots: [{name: pin, type: Number, sensitive: true}]}]}`), 0o600))
	line := `{"text": "feed Rex", "session": "s", "id": "1", "values": {"pet": ["Tom", {"value": "dog", "synonyms": ["Rex"]}]}}` + "\n"
	_, out, _ := runCommand(t, line+line, "chat", "--json", "--pack", file)
	assert.Equal(t, 2, strings.Count(out, `"normalizedValue":"dog"`))
	assert.Equal(t, 1, strings.Count(out, `"replayed":true`))

	_, out, _ = runCommand(t, "unlock with 4821\n", "chat", "--pack", file)
	assert.Equal(t, "✓ unlock  pin=••••\n", out)
}

func TestChatForPeople(t *testing.T) {
	_, out, _ := runCommand(t, "delete a line\n\nfour\nyes\nxqz\n", "chat")
	assert.Equal(t, `Which line should I delete?
Delete a line: line 4. Go ahead?
✓ command.editor.delete_line  line=4
Sorry, I didn't understand.
`, out)
}

func TestRedactHidesSecrets(t *testing.T) {
	_, out, _ := runCommand(t, "", "redact", "--json", "--pack", "copilot", "ask someone@example.org")
	assert.JSONEq(t, `{"text": "ask [EMAIL]"}`, out)
}
