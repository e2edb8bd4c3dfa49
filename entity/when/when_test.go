package when_test

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	olebedev "github.com/olebedev/when"
	"github.com/olebedev/when/rules"
	"github.com/olebedev/when/rules/en"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/entity/when"
)

// dates reads late on the evening before Berlin's clocks go forward.
func dates(t *testing.T, parser *olebedev.Parser, said string) (got []string) {
	t.Helper()
	berlin, err := time.LoadLocation("Europe/Berlin")
	require.NoError(t, err)
	found, err := when.Extractor(parser).Extract(t.Context(), entity.Input{Text: said, Now: time.Date(2026, 3, 28, 23, 20, 30, 7, berlin)})
	require.NoError(t, err)
	for _, e := range found {
		date := e.Normalized.(entity.Date)
		assert.Equal(t, e.Value, said[e.Start:e.End])
		assert.True(t, date.End.After(date.Start))
		got = append(got, e.Value+": "+date.Start.Format("01-02 15:04:05 ")+string(date.Grain))
	}
	return got
}

func parserOf(apply func(c *rules.Context) error) *olebedev.Parser {
	parser := olebedev.New(nil)
	parser.Add(&rules.F{RegExp: regexp.MustCompile(`(teatime)`), Applier: func(_ *rules.Match, c *rules.Context, _ *rules.Options, _ time.Time) (bool, error) {
		return true, apply(c)
	}})
	return parser
}

func TestEachDateHasItsPlaceAndGrain(t *testing.T) {
	for said, want := range map[string][]string{
		"café tomorrow":                          {"tomorrow: 03-29 00:00:00 day"},
		"tomorrow at noon":                       {"tomorrow at noon: 03-29 12:00:00 minute"},
		"in 5 hours":                             {"in 5 hours: 03-29 05:20:30 second"},
		"not yesterday, and certainly not today": {"yesterday: 03-27 00:00:00 day", "today: 03-28 23:20:30 second"},
		"nothing here":                           nil,
	} {
		assert.Equal(t, want, dates(t, olebedev.EN, said), said)
	}
}

func TestTheGrainIsWhatTheRuleSets(t *testing.T) {
	sixteen := 16
	for want, apply := range map[string]func(c *rules.Context){
		"16:00:00 hour":   func(c *rules.Context) { c.Hour = &sixteen },
		"16:16:16 second": func(c *rules.Context) { c.Hour, c.Minute, c.Second = &sixteen, &sixteen, &sixteen },
		"17:16:00 minute": func(c *rules.Context) { c.Hour, c.Minute, c.Location = &sixteen, &sixteen, time.UTC },
	} {
		parser := parserOf(func(c *rules.Context) error { apply(c); return nil })
		assert.Equal(t, []string{"teatime: 03-28 " + want}, dates(t, parser, "at teatime"))
	}
}

func TestOffsetsHoldWhenMiddlewareChangesTheText(t *testing.T) {
	parser := olebedev.New(nil)
	parser.Add(en.All...)
	parser.Use(func(s string) (string, error) {
		return "well, well, " + strings.ReplaceAll(s, "2moro", "tomorrow"), nil
	})
	assert.Equal(t, []string{"tomorrow: 03-29 00:00:00 day"}, dates(t, parser, "go tomorrow"))
	assert.Equal(t, []string{"go 2moro: 03-29 00:00:00 day"}, dates(t, parser, "go 2moro"))
}

func TestAFailureIsAnError(t *testing.T) {
	for want, parser := range map[string]*olebedev.Parser{
		"when: Extractor needs a Parser":         nil,
		"when: no tea":                           parserOf(func(*rules.Context) error { return errors.New("no tea") }),
		"when: a rule panicked: no kettle":       parserOf(func(*rules.Context) error { panic("no kettle") }),
		"when: the text has more than 100 dates": parserOf(func(*rules.Context) error { return nil }),
	} {
		_, err := when.Extractor(parser).Extract(t.Context(), entity.Input{Text: strings.Repeat("teatime ", 101)})
		assert.EqualError(t, err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := when.Extractor(olebedev.EN).Extract(ctx, entity.Input{Text: "today"})
	assert.ErrorIs(t, err, context.Canceled)
}
