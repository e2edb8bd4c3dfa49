package template_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/rules/template"
)

func spell(path []template.Edge) string {
	var words []string
	for _, e := range path {
		if e.Slot != "" {
			e.Word = "{" + e.Slot + "}"
		}
		words = append(words, e.Word)
	}
	return strings.Join(words, " ")
}

// sentences returns all that g matches, after path has led to a state.
func sentences(g template.Graph, state int, path []template.Edge) (all []string) {
	if g[state].Final {
		all = append(all, spell(path))
	}
	for _, e := range g[state].Edges {
		all = append(all, sentences(g, e.To, append(slices.Clip(path), e))...)
	}
	return all
}

func TestWhatATemplateMatches(t *testing.T) {
	for source, want := range map[string][]string{
		"(Start|stop) [the] pump!":  {"start the pump", "start pump", "stop the pump", "stop pump"},
		"cact(us|i) bed[s]":         {"cactus beds", "cactus bed", "cacti beds", "cacti bed"},
		"what['s] new":              {"whats new", "what new"},
		"wait { n }[ ]min":          {"wait {n} min"},
		`open \(draft\) | [re]open`: {"open draft", "reopen", "open"},
	} {
		g, err := template.Compile(source)
		require.NoError(t, err)
		assert.ElementsMatch(t, want, slices.Compact(sentences(g, 0, nil)), source)
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for source, want := range map[string]string{
		"é (a":                            `character 3: "(" is never closed`,
		"a]":                              `character 2: "]" closes nothing`,
		"{a":                              `"{" is never closed`,
		"{:a}":                            "no type before the colon",
		"go {a=[]}":                       "has no value",
		"{a=b}":                           "no word and no slot",
		"{a b}":                           "is no slot name",
		"[?]":                             "no word and no slot",
		strings.Repeat("(", 40):           "nest more than 32 deep",
		strings.Repeat("a ", 9000):        "the limit is 16384",
		strings.Repeat("(a|b)", 30):       "put spaces between its choices",
		strings.Repeat("[word] ", 1500):   "too many optional parts in a row",
		strings.Repeat("[word[s]] ", 900): "too many optional parts in a row",
	} {
		_, err := template.Parse(source)
		assert.ErrorContains(t, err, want, "%.20s", source)
	}
}

func TestHundredsOfOptionalPartsCompile(t *testing.T) {
	var source strings.Builder
	for i := range 500 {
		fmt.Fprintf(&source, "[%c%cx] ", 'a'+i/26, 'a'+i%26)
	}
	g, err := template.Compile(source.String() + "go")
	require.NoError(t, err)
	assert.Len(t, g[0].Edges, 501)
}

func TestBracesGiveATypeOrAFixedValue(t *testing.T) {
	g, err := template.Compile("{ my list : b } (on {state=on}|off{state = not on}) now {kinds=[x, y]}")
	require.NoError(t, err)
	var fixed []string
	for _, path := range g.Sample(2) {
		assert.Equal(t, template.Capture{Slot: "b", Type: "my list"}, path[0].Capture)
		fixed = append(fixed, fmt.Sprint(spell(path), g.Fixed(path)))
	}
	assert.ElementsMatch(t, []string{"{b} on now[{state=on} {kinds=[x, y]}]", "{b} off now[{state=not on} {kinds=[x, y]}]"}, fixed)
}

func TestFewSamplesShowEveryWord(t *testing.T) {
	g, err := template.Compile("(start|stop|pause) [the] (pump|fan) [in {room}]")
	require.NoError(t, err)
	var shown []string
	for _, path := range g.Sample(4) {
		assert.Contains(t, sentences(g, 0, nil), spell(path))
		shown = append(shown, strings.Fields(spell(path))...)
	}
	assert.Subset(t, shown, []string{"start", "stop", "pause", "the", "pump", "fan", "in", "{room}"})
}

func TestOnlyWholeMarkupMarksASlot(t *testing.T) {
	plain, marks := template.ParseExample("[x] to [Zürich](city) [ ](a) [b](no name) [c](")
	assert.Equal(t, "[x] to Zürich [ ](a) [b](no name) [c](", plain)
	assert.Equal(t, []template.Mark{{Slot: "city", Start: 7, End: 14}}, marks)
}

func FuzzEscapedTextHasNoSyntax(f *testing.F) {
	f.Add(`a (b|c) [d] {e} \`)
	f.Fuzz(func(t *testing.T, s string) {
		_, _ = template.Compile(s)
		if g, err := template.Compile(template.Escape(s)); err == nil {
			require.Len(t, sentences(g, 0, nil), 1)
		}
	})
}
