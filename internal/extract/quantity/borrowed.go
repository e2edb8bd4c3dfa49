package quantity

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/olebedev/when/rules"
	"github.com/olebedev/when/rules/br"
	"github.com/olebedev/when/rules/nl"
	"github.com/olebedev/when/rules/ru"

	"github.com/intently/intently/internal/extract/quantity/calendar"
	"github.com/intently/intently/internal/extract/quantity/grammar"
	"github.com/intently/intently/internal/text"
)

// A loan is a rule of github.com/olebedev/when. Only its knowledge of words is
// used. Its arithmetic overflows at the ends of months and ignores clock
// changes, so what it recognised is built again as a calendar.Date.
type loan struct {
	rule rules.Rule
	read func(m *rules.Match, now time.Time) *date
}

func russianLoans() []loan {
	const s = rules.Override
	return []loan{
		{ru.Hour(s), readHour}, {ru.Weekday(s), readWeekday}, {ru.CasualDate(s), readNearDay}, {ru.CasualTime(s), readPart},
		{ru.Deadline(s), readOffset(1)}, {ru.Date(s), readDate},
	}
}

func portugueseLoans() []loan {
	const s = rules.Override
	return []loan{
		{br.Weekday(s), readWeekday}, {br.CasualDate(s), readNearDay}, {br.CasualTime(s), readPart},
		{br.Deadline(s), readOffset(1)}, {br.PastTime(s), readOffset(-1)}, {br.ExactMonthDate(s), readDate},
	}
}

func dutchLoans() []loan {
	const s = rules.Override
	return []loan{
		{nl.Weekday(s), readWeekday}, {nl.CasualDate(s), readNearDay}, {nl.CasualTime(s), readPart},
		{nl.Deadline(s), readOffset(1)}, {nl.PastTime(s), readOffset(-1)}, {nl.ExactMonthDate(s), readDate},
	}
}

func apply(m *rules.Match, now time.Time) (c rules.Context, ok bool) {
	ok, err := m.Apply(&c, &rules.Options{}, now)
	return c, ok && err == nil
}

// hasWord tells a name from an abbreviation such as "ter" or "zo", which is
// more often a word of its own.
func hasWord(s string) bool {
	return slices.ContainsFunc(text.Words(s), func(w string) bool { return utf8.RuneCountInString(w) > 3 })
}

func readHour(m *rules.Match, now time.Time) *date {
	if c, ok := apply(m, now); ok && c.Hour != nil {
		return calendar.InHalf(calendar.Clock(*c.Hour), calendar.Either)
	}
	return nil
}

func readWeekday(m *rules.Match, now time.Time) *date {
	if !hasWord(m.Captures[1]) {
		return nil
	}
	return readNearDay(m, now)
}

func readNearDay(m *rules.Match, now time.Time) *date {
	c, ok := apply(m, now)
	if !ok {
		return nil
	}
	day := calendar.This(calendar.Day, int(c.Duration/(24*time.Hour)))
	if c.Hour != nil {
		return calendar.And(day, partAt(*c.Hour))
	}
	return day
}

func readPart(m *rules.Match, now time.Time) *date {
	if c, ok := apply(m, now); ok && c.Hour != nil {
		return partAt(*c.Hour)
	}
	return nil
}

// partAt returns the part of the day for which the library gives this hour.
func partAt(hour int) *date {
	switch {
	case hour < 12:
		return calendar.Part(6, 12, 0)
	case hour == 12:
		return calendar.Part(12, 14, 10)
	case hour < 18:
		return calendar.Part(12, 18, 12)
	}
	return calendar.Part(18, 24, 15)
}

func readOffset(sign int) func(*rules.Match, time.Time) *date {
	// From December going back, or January going on, no month wraps.
	from := time.Date(2000, time.Month(1+11*(1-sign)/2), 1, 0, 0, 0, 0, time.UTC)
	return func(m *rules.Match, _ time.Time) *date {
		// The library is asked for one unit, so that a large count cannot overflow.
		count := 1.0
		for i, capture := range m.Captures {
			if n, err := strconv.ParseFloat(strings.TrimSpace(capture), 64); err == nil {
				count, m.Captures[i] = n, "1"
			}
		}
		c, ok := apply(m, from)
		l := calendar.Of(c.Duration.Seconds(), calendar.Second)
		switch {
		case !ok:
			return nil
		case c.Year != nil:
			l = calendar.Of(float64(*c.Year-from.Year()), calendar.Year)
		case c.Month != nil:
			l = calendar.Of(float64(sign*((sign*(*c.Month-int(from.Month()))+23)%12+1)), calendar.Month)
		case c.Duration == 0:
			return nil
		case c.Duration%(24*time.Hour) == 0:
			l = calendar.Of(c.Duration.Hours()/24, calendar.Day)
		}
		return calendar.Shift(calendar.Now(), l.Times(count))
	}
}

func readDate(m *rules.Match, now time.Time) *date {
	// The Dutch rule takes a year for a day, and the Russian one takes the
	// host's year when there is none. So the year is read here.
	var parts []any
	for i, capture := range m.Captures {
		if year, err := strconv.Atoi(capture); err == nil && len(capture) == 4 {
			parts, m.Captures[i] = append(parts, result(calendar.Years(year, 1))), ""
		}
	}
	c, ok := apply(m, now)
	if !ok || c.Month == nil || c.Day == nil && !hasWord(m.Text) {
		return nil
	}
	parts = append(parts, result(calendar.Months(*c.Month, 1)))
	if c.Day != nil {
		parts = append(parts, calendar.DayOfMonth(*c.Day))
	}
	if c.Hour != nil && m.Captures[3] != "" {
		parts = append(parts, result(calendar.Clock(*c.Hour, *c.Minute)))
	}
	d, _ := meanings.Functions["and"](parts).(*date)
	return d
}

// borrowedPieces returns, by first token, the longest piece of a date that the
// library finds there.
func (r *reader) borrowedPieces() map[int]grammar.Reading {
	// The library reads the tokens as they were folded, so case and gaps are settled.
	var b strings.Builder
	starts := make([]int, len(r.Tokens))
	for i, t := range r.Tokens {
		if i > 0 && !t.Glued {
			b.WriteByte(' ')
		}
		starts[i] = b.Len()
		b.WriteString(t.Text)
	}
	s, pieces := b.String(), map[int]grammar.Reading{}
	for _, loan := range r.borrowed {
		for at := 0; at < len(s); {
			m := loan.rule.Find(s[at:])
			if m == nil {
				break
			}
			left := at + m.Right - len(strings.TrimLeft(m.Text, " "))
			right := at + m.Left + len(strings.TrimRight(m.Text, " "))
			at += max(m.Right, 1)
			from, to := sort.SearchInts(starts, left), sort.SearchInts(starts, right)
			if from >= to || starts[from] != left || starts[to-1]+len(r.Tokens[to-1].Text) != right || to <= pieces[from].To {
				continue
			}
			if d := loan.read(m, r.context.Now); d != nil && detached(r.Tokens, from, to, Date) {
				pieces[from] = grammar.Reading{From: from, To: to, Value: d}
			}
		}
	}
	return pieces
}

// maxPieces bounds a date of a weekday, a day, a year, a part of the day and a clock time.
const maxPieces = 5

// scanBorrowed joins neighbouring pieces, the library's and the grammar's, into dates.
func (r *reader) scanBorrowed(dst []Match, rule *grammar.Rule) []Match {
	borrowed := r.borrowedPieces()
	piece := func(at int, rule *grammar.Rule) grammar.Reading {
		if own := r.longest(Date, rule, at); own.To >= borrowed[at].To {
			return own
		}
		return borrowed[at]
	}
	end := func(name string, at int) int {
		for _, reading := range r.Readings(r.Rule(name), at) {
			at = max(at, reading.To)
		}
		return at
	}
	for i := 0; i < len(r.Tokens); {
		whole := piece(i, rule)
		d, _ := whole.Value.(*date)
		for n := 1; n < maxPieces && d != nil; n++ {
			next := piece(whole.To, r.Rule("Continuation"))
			if next.To == 0 {
				next = piece(end("Link", whole.To), r.Rule("Continuation"))
			}
			more, _ := next.Value.(*date)
			if more == nil || calendar.And(d, more) == nil {
				break
			}
			d, whole.To = calendar.And(d, more), next.To
			whole.Value = d
		}
		// Half of "in 2 hours and 30 minutes" would be a wrong time.
		if whole.To > 0 && end("Unfinished", whole.To) == whole.To {
			if m, ok := r.match(Date, whole); ok {
				dst = append(dst, m)
			}
		}
		i = max(whole.To, i+1)
	}
	return dst
}

func (r *reader) wholeBorrowed(rule *grammar.Rule) (Match, bool) {
	found := r.scanBorrowed(nil, rule)
	if len(found) != 1 {
		return Match{}, false
	}
	m := found[0]
	reaches := func(name string, from, to int) bool {
		return from == to || slices.ContainsFunc(r.Readings(r.Rule(name), from), func(x grammar.Reading) bool { return x.To == to })
	}
	if !reaches("Link", 0, m.From) || !reaches("Closing", m.To, len(r.Tokens)) {
		return Match{}, false
	}
	m.From, m.To = 0, len(r.Tokens)
	return m, true
}
