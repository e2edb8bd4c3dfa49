package rules_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/extract"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// numbers is a sentence whose only values are digits. The slots "low" and "high"
// take those below 10 and those from 10 up, and any other takes free text.
type numbers struct{ syntax.Sentence }

func (*numbers) Enabled(r *rules.Rule) bool { return !strings.Contains(r.Name, "disabled") }

func (s *numbers) Values() (all []extract.Value) {
	for i := range s.Words {
		all = append(all, s.Candidates(extract.Number, i, false)...)
	}
	return all
}

func (s *numbers) Candidates(kind string, from int, _ bool) []extract.Value {
	n, err := strconv.ParseFloat(s.Words[from], 64)
	if err != nil {
		return nil
	}
	return []extract.Value{{Kind: kind, From: from, To: from + 1, Normalized: n, Confidence: 1}}
}

func typeOf(c template.Capture) rules.Type {
	if c.Slot != "low" && c.Slot != "high" {
		return rules.Type{}
	}
	return rules.Type{Kind: extract.Number, Expects: func(n float64) bool { return n < 10 == (c.Slot == "low") }}
}

// match runs one intent's rules, each a /regex/, +keywords or a template.
func match(t *testing.T, said string, sources ...string) (*numbers, []rules.Match, []error) {
	t.Helper()
	set := rules.NewSet()
	for _, source := range sources {
		r := &rules.Rule{Name: source, Weight: 1, Kinds: map[string]string{"low": extract.Number}}
		switch source[0] {
		case '/':
			re, err := pattern.CompileForLower(strings.Trim(source, "/"))
			require.NoError(t, err)
			set.AddRegex(r, re, false)
		case '+':
			set.AddKeywords(r, source)
		default:
			graph, err := template.Compile(source)
			require.NoError(t, err)
			set.AddTemplate(r, graph, typeOf)
		}
	}
	set.Finish()
	s := &numbers{}
	s.Reset(said, text.Tokenize(nil, said), lang.For("en"))
	matches, errs := new(rules.Matcher).Match(set, &s.Sentence, s, func([]rules.Match) bool { return true })
	return s, matches, errs
}

func TestTheBestMatchOfAnIntent(t *testing.T) {
	for name, c := range map[string]struct {
		said  string
		rules []string
		want  string
	}{
		"politeness is skipped":             {"um, ring the bell please", []string{"ring [the] bell"}, "whole"},
		"free text keeps its inner fillers": {"note so like well then, thanks", []string{"note {what}"}, "whole what=so like well then"},
		"the earlier text takes the most":   {"put tea in tin in shed", []string{"put {what} in {where}"}, "whole what=tea in tin where=shed"},
		"a quotation is not cut":            {`put "tea in tin" in shed`, []string{"put {what} in {where}"}, "whole what=tea in tin where=shed"},
		"a value beats free text":           {"wait 5", []string{"wait {what}", "wait {low}"}, "whole low=5"},
		"a word beats a value":              {"wait 5", []string{"wait {low}", "wait 5"}, "whole"},
		"a number goes where it is valid":   {"wait 50", []string{"wait {low}", "wait {high}"}, "whole high=50"},
		"an invalid number is still taken":  {"wait 50", []string{"wait {what}", "wait {low}"}, "whole low=50"},
		"a template inside the sentence":    {"quickly ring the bell twice", []string{"ring the bell"}, "part"},
		"a disabled rule":                   {"disabled", []string{"disabled", "+disabled", "/disabled/"}, ""},
		"keywords in any order":             {"bell ring", []string{"+ring bell"}, "whole"},
		"a keyword is missing":              {"ring", []string{"+ring bell"}, ""},
		"a regex's group":                   {"Enter the HALL", []string{`/go to (?<room>\w+)|enter the (?<room>\w+)/`}, "whole room=hall"},
		"a regex inside a word":             {"unlock", []string{"/lock/"}, "part"},
		"the choice that fixes a value":     {"pump off now", []string{"{by=hand} pump (on {state=on}|off {state=off}) now"}, "whole {by=hand} {state=off}"},
		"a fixed value after free text":     {"say hi please", []string{"say {what} {loud=no}"}, "whole what=hi {loud=no}"},
		"lists are joined":                  {"open a", []string{"open {what} {is=[gate]}", "open {what} {is=[door]}", "{what} {is=[lid]}"}, "whole what=a {is=[door, gate]}"},
		"no list allows anything":           {"open a", []string{"open {what} {is=[gate]}", "open {what}"}, "whole what=a"},
	} {
		s, matches, errs := match(t, c.said, c.rules...)
		require.Empty(t, errs, name)
		var got []string
		for _, m := range matches {
			got = append(got, map[bool]string{true: "whole", false: "part"}[m.Whole])
			for _, capture := range m.Captures {
				got = append(got, capture.Slot+"="+strings.Join(s.Words[capture.From:capture.To], " "))
			}
			for _, f := range m.Fixed {
				got = append(got, fmt.Sprint(f))
			}
		}
		assert.Equal(t, c.want, strings.Join(got, " "), name)
	}
}

func TestConfidenceFallsWithWhatARuleLeavesOut(t *testing.T) {
	for _, rule := range []string{"+ring bell", "/ring bell/", "ring bell"} {
		last := 1.0
		for _, said := range []string{"ring bell", "ring bell of the", "ring bell tower clock"} {
			_, matches, _ := match(t, said, rule)
			require.Len(t, matches, 1)
			assert.Less(t, matches[0].Confidence, last, "%s: %s", rule, said)
			last = matches[0].Confidence
		}
	}
}

func TestATimeoutLeavesNoMatchAndWaitsOnce(t *testing.T) {
	const exponential = `/^(?=a)(\w+\s?)*\1x$/`
	said := strings.Repeat("a", 60) + "x y"
	_, matches, errs := match(t, said, exponential, exponential, "{what} y")
	assert.Empty(t, matches)
	require.Len(t, errs, 1)
	assert.ErrorIs(t, errs[0], pattern.ErrTimeout)
}
