package grammar_test

import (
	"fmt"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/extract/quantity/grammar"
	"github.com/intently/intently/internal/text"
)

var meanings = grammar.Meanings{
	Functions: map[string]grammar.Function{
		"list":  func(args []any) any { return fmt.Sprint(args) },
		"never": func([]any) any { return nil },
	},
	Constant: func(name string) any {
		if n, err := strconv.Atoi(name); err == nil {
			return n
		}
		return nil
	},
	Terminal: func(name string) (grammar.Terminal, bool) {
		return grammar.Terminal{Reads: grammar.Digits, Read: func(in *grammar.Input, i int) (any, int, bool) {
			return in.Tokens[i].Text, i + 1, true
		}}, name == "digits"
	},
}

func load(rules string) (*grammar.Grammar, error) {
	return grammar.Load(fstest.MapFS{"x": {Data: []byte(rules)}}, []string{"x"}, meanings)
}

func TestReadings(t *testing.T) {
	for _, c := range []struct{ rules, said, want string }{
		{"A: a=1 b=2? => list", "a b", "[{0 2 [1 2]} {0 1 [1]}]"},
		{"A: a=1 | a=2", "a", "[{0 1 1}]"},
		{"A: a => never\nA: a=2", "a", "[{0 1 2}]"},
		{"A: B* c => list\nB: <digits>", "4 5 c", "[{0 3 [4 5]}]"},
		{"A: a=1 b=2 => list($2, list(7), $1)", "a b", "[{0 2 [2 [7] 1]}]"},
		{"A: a => list($1)", "a", "[]"},
		{"A: a !b | a &b b=1", "a b", "[{0 2 1}]"},
		{"A: 7 ~ b=1 | 7 _ b=2", "7 b", "[{0 2 2}]"},
		{"A: 7 b", "8 b", "[]"},
		{"A: B\nB: at ^ <digits>", "at 5", "[{1 2 5}]"},
		{"A: \"?\" a => skip\nA: a", "? a", "[{0 2 {}}]"},
		{"@same 點点\nA: 点=1", "點", "[{0 1 1}]"},
		{"@E e en\nA: {b,c}{,@E}=1", "cen", "[{0 1 1}]"},
		{"@fold ü=u ue=u\nA: fünf=5", "fuenf", "[{0 1 5}]"},
		{"@fold é=e\n@common é\nA: e=1", "é", "[]"},
		{"@joins B und\nA: B und B => list\nB: ein=1 | eins=1 | sieben=7", "einundsieben", "[{0 3 [1 7]}]"},
		{"@joins B\nA: B ~ B => list\nB: cent=1 | cento=2 | otto=8", "centotto", "[{0 2 [1 8]}]"},
		{"@joins A\nA: acht=8", "achtung", "[]"},
		{"@prefix w\nA: w _ (b=1 | <digits>) w _ <digits> => list", "wb w5", "[{0 4 [1 5]}]"},
	} {
		g, err := load(c.rules)
		require.NoError(t, err, c.rules)
		m := g.Open(c.said, text.Tokenize(nil, c.said), "")
		assert.Equal(t, c.want, fmt.Sprint(m.Readings(g.Rule("A"), 0)), c.rules)
		m.Close()
	}
}

func TestWorthIgnoresCommonWordsAndSkips(t *testing.T) {
	g, err := load("@common the\n@mine x y\nA:\n  noon the? | week the\n  hello => skip")
	require.NoError(t, err)
	assert.Equal(t, []string{"x", "y"}, g.List("mine"))
	for said, want := range map[string]bool{"the hello": false, "a week": true, "noon": true} {
		assert.Equal(t, want, g.Worth(text.Tokenize(nil, said), g.Rule("A")), said)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for rules, want := range map[string]string{
		"a":                "x:1: the line belongs to no rule",
		"A:\n  (a":         "x:2: the line ends too early",
		"A: a)":            `x:1: unexpected ")"`,
		"A: B":             "x:1: there is no rule B",
		"A: B\nB: a A":     "x:2: A refers to itself",
		"A: <x>":           "x:1: there is no terminal <x>",
		"A: a=x":           "x:1: there is no constant x",
		"A: a{@x}":         "x:1: there is no list @x",
		"@joins B":         "@joins: there is no rule B",
		"A: a => f(1)":     "x:1: there is no function f",
		"A: a => never(1)": "x:1: never rejects its arguments",
	} {
		_, err := load(rules)
		assert.EqualError(t, err, want)
	}
	_, err := grammar.Load(fstest.MapFS{}, []string{"missing"}, meanings)
	assert.ErrorContains(t, err, "missing")
}

func TestSpanCountsTheTokensThatWereGiven(t *testing.T) {
	g, err := load("@joins A\nA: a b=1")
	require.NoError(t, err)
	tokens := text.Tokenize(nil, "ab x ab")
	assert.True(t, g.Worth(tokens, g.Rule("A")))
	m := g.Open("ab x ab", tokens, "")
	defer m.Close()
	from, to := m.Span(m.Readings(g.Rule("A"), 3)[0])
	assert.Equal(t, []int{2, 3}, []int{from, to})
}

func TestIncludedRulesComeLast(t *testing.T) {
	files := fstest.MapFS{"x": {Data: []byte("@include y\nA: a=1")}, "y": {Data: []byte("A: a=2 | a b=3")}}
	g, err := grammar.Load(files, []string{"x"}, meanings)
	require.NoError(t, err)
	m := g.Open("a b", text.Tokenize(nil, "a b"), "")
	defer m.Close()
	assert.Equal(t, "[{0 1 1} {0 2 3}]", fmt.Sprint(m.Readings(g.Rule("A"), 0)))
}

func TestAWordThatWasCutIsReadAsWritten(t *testing.T) {
	g, err := load("@fold ü=u\nA: übermorgen=2 | morgen=1")
	require.NoError(t, err)
	tokens := text.Tokenize(nil, "über morgen")
	tokens[1].Glued = true
	assert.True(t, g.Worth(tokens, g.Rule("A")))
	m := g.Open("über morgen", tokens, "")
	defer m.Close()
	reading := m.Readings(g.Rule("A"), 0)[0]
	from, to := m.Span(reading)
	assert.Equal(t, []any{2, 0, 2}, []any{reading.Value, from, to})
}
