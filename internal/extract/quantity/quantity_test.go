package quantity_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/extract/quantity"
	"github.com/intently/intently/internal/text"
)

const all = quantity.Number | quantity.Duration | quantity.Date

func moment(zone, wall string) time.Time {
	location, err := time.LoadLocation(zone)
	if err != nil {
		panic(err)
	}
	t, err := time.ParseInLocation("2006-01-02 15:04", wall, location)
	if err != nil {
		panic(err)
	}
	return t
}

// tuesday is when the tables are spoken.
var tuesday = moment("America/New_York", "2026-03-10 09:30")

func find(s string, o quantity.Options) []quantity.Match {
	return quantity.Find(nil, s, text.Tokenize(nil, s), o)
}

// describe writes a Match briefly: a date leaves out the year 2026, and its
// end when that is one grain on.
func describe(m quantity.Match) string {
	brief := func(t time.Time) string {
		s := strings.TrimPrefix(t.Format("2006-01-02T15:04:05"), "2026-")
		return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(s, ":00"), ":00"), "T00")
	}
	next := map[string]time.Time{
		"second": m.Start.Add(time.Second), "minute": m.Start.Add(time.Minute), "hour": m.Start.Add(time.Hour),
		"day": m.Start.AddDate(0, 0, 1), "week": m.Start.AddDate(0, 0, 7), "month": m.Start.AddDate(0, 1, 0),
		"quarter": m.Start.AddDate(0, 3, 0), "year": m.Start.AddDate(1, 0, 0),
	}
	switch {
	case m.Problem != "":
		return "invalid"
	case m.Ordinal:
		return fmt.Sprint("#", m.Number)
	case m.Kind&(quantity.Number|quantity.Money|quantity.Percent|quantity.Measure) != 0:
		return strings.TrimSpace(strconv.FormatFloat(m.Number, 'f', -1, 64) + " " + m.Unit)
	case m.Kind == quantity.Recurrence:
		return m.Text
	case m.Kind == quantity.Bound:
		m.Kind = quantity.Date
		return m.Side + " " + describe(m)
	case m.Kind == quantity.Duration:
		return m.Duration.String()
	case m.End.Equal(next[m.Grain]):
		return brief(m.Start) + " " + m.Grain
	}
	return brief(m.Start) + ".." + brief(m.End)
}

func rows(table string, f func(said, want string)) {
	for line := range strings.Lines(strings.TrimSpace(table)) {
		said, want, _ := strings.Cut(line, " =")
		f(strings.TrimSpace(said), strings.TrimSpace(want))
	}
}

// check reads lines of the form "sentence = value; value".
func check(t *testing.T, o quantity.Options, table string) {
	t.Helper()
	if o.Now.IsZero() {
		o.Now = tuesday
	}
	rows(table, func(said, want string) {
		var got []string
		for _, m := range find(said, o) {
			got = append(got, describe(m))
		}
		assert.Equal(t, want, strings.Join(got, "; "), said)
	})
}

func TestSpans(t *testing.T) {
	for said, want := range map[string][]string{
		"call in 5 minutes":          {"5", "5 minutes", "in 5 minutes"},
		"meet at 5 on Friday, ok":    {"5", "5 on Friday"},
		"due by next week.":          {"next week"},
		"book it for tomorrow":       {"tomorrow"},
		"run it at 6:45 pm tomorrow": {"6", "45", "6:45 pm tomorrow"},
	} {
		tokens := text.Tokenize(nil, said)
		var got []string
		for _, m := range quantity.Find(nil, said, tokens, quantity.Options{Kinds: all, Now: tuesday}) {
			got = append(got, said[tokens[m.From].Start:tokens[m.To-1].End])
		}
		assert.Equal(t, want, got)
	}
}

func TestTokensMayHaveGaps(t *testing.T) {
	const said = "in twenty um five minutes"
	tokens := slices.Delete(text.Tokenize(nil, said), 2, 3)
	found := quantity.Find(nil, said, tokens, quantity.Options{Kinds: quantity.Date, Now: tuesday})
	require.Len(t, found, 1)
	assert.Equal(t, "03-10T09:55 second", describe(found[0]))
}

func TestAGuessIsLessSure(t *testing.T) {
	o := quantity.Options{Kinds: quantity.Date, Now: tuesday}
	assert.Less(t, find("stop at 5", o)[0].Confidence, find("stop at 5pm", o)[0].Confidence)
}

func TestWhole(t *testing.T) {
	for kind, table := range map[quantity.Kind]string{
		quantity.Number: `
			about forty. = 40
			one twenty two = 122
			four oh four = 404
			a = 1
			the second one = #2
			number 9 = 9
			两个 = 2
			세 개요 = 3
			네 =
			forty apples =`,
		quantity.Duration: `
			for ten minutes = 10m0s
			an hour or so = 1h0m0s
			hour = 1h0m0s
			1:05:30 = 1h5m30s
			十分 = 10m0s
			10분 동안이요 = 10m0s
			ten =`,
		quantity.Date: `
			five thirty = 03-10T17:30 minute
			7 = 03-10T19 hour
			may = 05-01 month
			sat = 03-14 day
			on friday = 03-13 day
			the 2nd = 04-02 day
			2031 = 2031-01-01 year
			sat 10 = 03-14T10 hour
			ten to five = 03-10T16:50 minute
			9 to 11 = 03-10T09..03-10T11
			in 5 minutes = 03-10T09:35 second
			evening = 03-10T18..03-11
			一点 = 03-10T13 hour
			20일이요 = 03-20 day
			в пятницу. = 03-13 day
			позвони завтра =
			feb 30 =
			friday maybe not =
			 =`,
	} {
		rows(table, func(said, want string) {
			tokens, got := text.Tokenize(nil, said), ""
			if m, ok := quantity.Whole(said, tokens, kind, quantity.Options{Now: tuesday}); ok {
				got = describe(m)
				assert.Equal(t, [2]int{0, len(tokens)}, [2]int{m.From, m.To}, said)
			}
			assert.Equal(t, want, got, said)
		})
	}
}

func TestClockChangesAndMonthEnds(t *testing.T) {
	for _, c := range []struct{ zone, now, said, start, end string }{
		{"Europe/Berlin", "2026-03-28 23:30", "tomorrow", "2026-03-29T00:00:00+01:00", "2026-03-30T00:00:00+02:00"},
		{"Europe/Berlin", "2026-03-28 23:30", "in 4 hours", "2026-03-29T04:30:00+02:00", "2026-03-29T04:30:01+02:00"},
		{"Europe/Berlin", "2026-03-28 23:30", "tomorrow at 2:30am", "2026-03-29T03:30:00+02:00", "2026-03-29T03:31:00+02:00"},
		{"Europe/Berlin", "2026-10-24 12:00", "tomorrow at 2:30am", "2026-10-25T02:30:00+02:00", "2026-10-25T02:31:00+02:00"},
		{"America/Chicago", "2026-03-07 12:00", "tomorrow at 2:30am", "2026-03-08T03:30:00-05:00", "2026-03-08T03:31:00-05:00"},
		{"America/Sao_Paulo", "2018-11-03 12:00", "tomorrow", "2018-11-04T01:00:00-02:00", "2018-11-05T00:00:00-02:00"},
		{"Asia/Kolkata", "2026-01-31 10:00", "in a month", "2026-02-28T00:00:00+05:30", "2026-03-01T00:00:00+05:30"},
		{"Asia/Kolkata", "2026-01-31 10:00", "next month", "2026-02-01T00:00:00+05:30", "2026-03-01T00:00:00+05:30"},
		{"UTC", "2026-02-01 10:00", "on the 31st", "2026-03-31T00:00:00Z", "2026-04-01T00:00:00Z"},
		{"UTC", "2028-02-29 10:00", "a year ago", "2027-02-28T00:00:00Z", "2027-03-01T00:00:00Z"},
		{"UTC", "2026-06-02 00:20", "tonight at 2", "2026-06-02T02:00:00Z", "2026-06-02T03:00:00Z"},
		{"UTC", "2026-06-02 23:20", "at 2", "2026-06-03T02:00:00Z", "2026-06-03T03:00:00Z"},
		{"UTC", "2026-06-02 19:20", "at 2", "2026-06-03T14:00:00Z", "2026-06-03T15:00:00Z"},
	} {
		found := find(c.said, quantity.Options{Kinds: quantity.Date, Now: moment(c.zone, c.now)})
		require.Len(t, found, 1, c)
		assert.Equal(t, c.start+" "+c.end, found[0].Start.Format(time.RFC3339)+" "+found[0].End.Format(time.RFC3339), c)
	}
}

func TestWithoutNowTheClockIsRead(t *testing.T) {
	found := find("in 10 minutes", quantity.Options{Kinds: quantity.Date})
	require.Len(t, found, 1)
	assert.WithinDuration(t, time.Now().Add(10*time.Minute), found[0].Start, time.Minute)
}

func TestNothingToFindAllocatesNothing(t *testing.T) {
	const said = "open the file in a new tab and go to the end of it"
	tokens := text.Tokenize(nil, said)
	// With the race detector, a sync.Pool drops what it holds at random, so the best run counts.
	fewest := math.Inf(1)
	for range 50 {
		fewest = min(fewest, testing.AllocsPerRun(1, func() { quantity.Find(nil, said, tokens, quantity.Options{Kinds: all}) }))
	}
	assert.Zero(t, fewest)
}

func TestALongTextIsReadToItsEnd(t *testing.T) {
	found := find(strings.Repeat("next monday at 5pm; ", 1000), quantity.Options{Kinds: quantity.Date, Now: tuesday})
	require.Len(t, found, 1000)
	assert.Equal(t, "03-16T17 hour", describe(found[999]))
}

func FuzzFind(f *testing.F) {
	locales := []string{"", "en-GB", "zh", "ru", "pt", "nl", "de", "es", "fr", "it", "ar", "ja"}
	for _, seed := range []string{
		"a week from Friday at half past two", "from 3 to 6 June 2030", "1,250.5e3 and 2/3", "1h30m ago", "the last 99 quarters",
		"明天下午两点到四点", "农历八月十五", "三又二分之一", "다음 주 목요일 저녁 여덟 시 반", "через 2 часа", "3 de março de 2031", "3 maanden geleden",
		"Freitagabend um halb acht", "duemilacentotto", "وبخمسة وعشرين", "毎週月曜の朝7時",
	} {
		for i := range locales {
			f.Add(seed, uint8(i), i%2 == 0)
		}
	}
	f.Fuzz(func(t *testing.T, said string, locale uint8, past bool) {
		o := quantity.Options{Kinds: all, Locale: locales[int(locale)%len(locales)], Now: tuesday, PreferPast: past}
		tokens := text.Tokenize(nil, said)
		ends := map[quantity.Kind]int{}
		for _, m := range quantity.Find(nil, said, tokens, o) {
			require.True(t, ends[m.Kind] <= m.From && m.From < m.To && m.To <= len(tokens), m)
			ends[m.Kind] = m.To
			sound(t, m)
		}
		for _, kind := range []quantity.Kind{quantity.Number, quantity.Duration, quantity.Date} {
			if m, ok := quantity.Whole(said, tokens, kind, o); ok {
				sound(t, m)
			}
		}
	})
}

func sound(t require.TestingT, m quantity.Match) {
	require.False(t, math.IsNaN(m.Number) || math.IsInf(m.Number, 0) || m.Duration < 0, m)
	if m.Kind == quantity.Date && m.Problem == "" {
		require.True(t, m.Start.Before(m.End), m)
		require.Equal(t, tuesday.Location(), m.Start.Location())
		require.NotEmpty(t, m.Grain)
	}
}

func BenchmarkFindNothing(b *testing.B) {
	const said = "open the file in a new tab"
	tokens := text.Tokenize(nil, said)
	find(said, quantity.Options{}) // compiles the grammar
	for b.Loop() {
		quantity.Find(nil, said, tokens, quantity.Options{Kinds: all, Now: tuesday})
	}
}
