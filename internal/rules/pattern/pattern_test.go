package pattern

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func compile(t *testing.T, expr string) *Pattern {
	t.Helper()
	p, err := Compile(expr, false)
	require.NoError(t, err)
	return p
}

func TestWhatRunsInLinearTime(t *testing.T) {
	for expr, want := range map[string]bool{
		`^(\w+\s?)*$`: true, `[A-Z]{2,5}-\d+`: true, `\bgo to (?<방>.+)`: true, `[\w.-]+@\S+`: true, `[\p{L}\s]+\u00e9`: true, `[\w-.]`: true,
		`a(?=b)`: false, `(?<!a)b`: false, `(a)\1`: false, `(a*)*`: false, `(?:(?<x>a)|b)+`: false, `[^]`: false,
		`[\u0100-\u017f]`: false, `a{01}`: false, `\ud83d`: false, `\p{Emoji}`: false, `a{900}b{900}`: false, `\z`: false,
	} {
		assert.Equal(t, want, compile(t, expr).linear() != nil, expr)
	}
}

func TestEitherOfTwoGroupsOfOneNameFills(t *testing.T) {
	for _, expr := range []string{`go to (?<room>\w+)|enter the (?P<room>\w+)`, `go to (?<room>\w+)|enter(?= ) the (?<room>\w+)`} {
		p := compile(t, expr)
		assert.Equal(t, []string{"room"}, p.Names())
		for text, want := range map[string][]Span{"go to bed": {{"", 0, 9}, {"room", 6, 9}}, "Enter the hall": {{"", 0, 14}, {"room", 10, 14}}} {
			spans, err := p.Find(text)
			require.NoError(t, err)
			assert.Equal(t, want, spans)
		}
	}
}

func TestNestedRepeatsNeedNoTimeLimit(t *testing.T) {
	spans, err := compile(t, `^(\w+\s?)*$`).Find(strings.Repeat("a", 10_000) + "!")
	require.NoError(t, err)
	assert.Empty(t, spans)
}

func TestATimeoutFailsOnlyItsOwnSearch(t *testing.T) {
	const exponential = `^(?=a)(\w+\s?)*$`
	long := strings.Repeat("a", 64<<10)
	for name, c := range map[string]struct {
		expr, text string
		search     func(*Pattern, string) ([]Span, error)
	}{
		"one match":         {exponential, long[:60] + "!", (*Pattern).Find},
		"all matches":       {exponential, long[:60] + "!", (*Pattern).FindAll},
		"many linear":       {`\w*!|a`, long, (*Pattern).FindAll},
		"many backtracking": {`(?=(?:\w\B)*!)|a`, long, (*Pattern).FindAll},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := compile(t, c.expr)
			_, err := c.search(p, c.text)
			require.ErrorIs(t, err, ErrTimeout)
			assert.NotContains(t, err.Error(), "aaa", "the user's text")
			spans, err := c.search(p, "a")
			require.NoError(t, err)
			assert.Equal(t, []Span{{"", 0, 1}}, spans)
		})
	}
}

func TestASearchThatWasHeldUpGetsLongerTheSecondTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for first, want := range map[time.Duration]time.Duration{timeouts[0]: time.Second, time.Second: 3 * time.Second, time.Hour: 10 * time.Second} {
			var limits []time.Duration
			_, err := compile(t, "a").tryTwice(func(limit int) ([]Span, bool) {
				time.Sleep(first)
				limits = append(limits, timeouts[limit])
				return nil, limit > 0
			})
			require.NoError(t, err)
			assert.Equal(t, []time.Duration{timeouts[0], want}, limits)
		}
	})
}

func TestLowerCaseTextMatchesCapitalsOfTheRegex(t *testing.T) {
	for _, expr := range []string{`STOP`, `\x53top`, `\Stop`} {
		p, err := CompileForLower(expr)
		require.NoError(t, err)
		spans, err := p.Find("stop")
		require.NoError(t, err)
		assert.NotEmpty(t, spans, p.String())
	}
}

func TestBadRegexesAreRefused(t *testing.T) {
	_, err := Compile("(", true)
	require.Error(t, err)
	_, err = Compile(strings.Repeat("a", maxLength+1), true)
	assert.ErrorContains(t, err, "the limit is")
}

// enginesAgree holds the linear form, if there is one, against the backtracking engine.
func enginesAgree(t require.TestingT, expr, text string, caseSensitive bool) {
	p, err := Compile(expr, caseSensitive)
	if err != nil || !p.linear().suits(text) {
		return
	}
	if want, finished := find(p.backtracking[0](), text, p.names); finished {
		require.Equal(t, want, p.linear().find(text, p.names), "%q in %q", expr, text)
	}
	deadline := time.Now().Add(time.Minute)
	if want, finished := findAll(p.backtracking[0](), text, deadline); finished {
		got, _ := p.linear().findAll(text, deadline)
		require.Equal(t, want, got, "all of %q in %q", expr, text)
	}
}

func TestBothEnginesGiveOneMeaning(t *testing.T) {
	joined := func(parts []string, most int) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, most), func(s []string) string { return strings.Join(s, "") })
	}
	inClass := strings.Fields(`a s K é ß - - ^ [ : . \d \w \W \s \S \b \] \- \u017f \u00e0 \x41 \p{L} \P{Lu}`)
	atoms := strings.Fields(`a b s K é ß - { } . ^ $ \b \B \d \D \w \W \s \S \. \v \u00e9 \u{1F600} \p{Lu} \p{Script=Greek}`)
	var regex *rapid.Generator[string]
	part := rapid.Custom(func(t *rapid.T) string {
		atom := rapid.SampledFrom(atoms).Draw(t, "atom")
		switch rapid.IntRange(0, 7).Draw(t, "form") {
		case 5:
			atom = "[" + joined(inClass, 5).Draw(t, "class") + "]"
		case 6:
			atom = rapid.SampledFrom([]string{"(", "(?:", "(?<x>", "(?<y>"}).Draw(t, "group") + regex.Draw(t, "inner") + ")"
		}
		return atom + rapid.SampledFrom([]string{"", "", "", "|", "*", "+", "?", "*?", "+?", "??", "{1,2}", "{,2}"}).Draw(t, "then")
	})
	regex = rapid.Map(rapid.SliceOfN(part, 0, 3), func(s []string) string { return strings.Join(s, "") })
	text := joined(strings.Split("aabAsSkKéÉßΩ😀1٣_-.:[]{ \t\n\r\v\u00a0\u0085\u2028\ufeff\u017f\u212a", ""), 8)
	rapid.Check(t, func(t *rapid.T) {
		expr, caseSensitive := regex.Draw(t, "regex"), rapid.Bool().Draw(t, "caseSensitive")
		enginesAgree(t, expr, text.Draw(t, "text"), caseSensitive)
	})
}

func FuzzBothEngines(f *testing.F) {
	f.Add(`^(?<a>[\w-]+?)\s(b|c){1,2}$`, "a-b cc", true)
	f.Add(`[^\p{L}\x41-z]\.\b`, "1.é", false)
	f.Fuzz(func(t *testing.T, expr, text string, caseSensitive bool) {
		if utf8.ValidString(expr) && utf8.ValidString(text) {
			enginesAgree(t, expr, text, caseSensitive)
		}
	})
}
