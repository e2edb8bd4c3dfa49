package dialog

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/intently/intently/entity"
)

const day = 24 * time.Hour

// value words a value as a person would say it. It is what would run, which
// needn't be what was said: "den" for "the snug".
func (w wording) value(e entity.Entity) string {
	if e.Metadata.Sensitive {
		return w.say("hidden")
	}
	switch v := e.Normalized.(type) {
	case float64:
		if e.Type == entity.TypePercent {
			return w.say("percent", w.number(v))
		}
		return w.number(v)
	case entity.Money:
		return w.money(v)
	case time.Duration:
		return w.duration(v)
	case entity.Date:
		if v.Bound != "" {
			return cmp.Or(e.Value, w.date(v))
		}
		return w.date(v)
	case string:
		if e.Name == "" {
			return v
		}
		// A list's value may be an ID such as "x317", and outside English it is often an English one.
		if strings.ContainsFunc(v, unicode.IsDigit) || w.language.Code() != "en" {
			return cmp.Or(e.Value, v)
		}
		return spaced(v)
	case int:
		if e.Type != entity.TypeOrdinal {
			return strconv.Itoa(v)
		}
	}
	// For "every other Monday" or "5 km", the user's words are the best there are.
	return cmp.Or(e.Value, fmt.Sprint(e.Normalized))
}

// quotedValue is value for a list, where free text needs quotes and "front" is
// clearer as the "front door" that was said.
func (w wording) quotedValue(e entity.Entity) string {
	value := w.value(e)
	switch {
	case e.Type != entity.TypeCustom || e.Metadata.Sensitive:
	case e.Name == "":
		return w.say("quoted", value)
	case strings.HasPrefix(strings.ToLower(e.Value), strings.ToLower(value)+" "):
		return e.Value
	}
	return value
}

func (w wording) number(n float64) string {
	return strings.Replace(strconv.FormatFloat(n, 'f', -1, 64), ".", w.say("decimalMark"), 1)
}

// money words an amount with its currency's sign and decimals: "$12.50", "¥300".
func (w wording) money(m entity.Money) string {
	unit, err := currency.ParseISO(m.Currency)
	if err != nil {
		return w.number(m.Amount)
	}
	amount := w.number(m.Amount)
	_, said, _ := strings.Cut(amount, w.say("decimalMark"))
	if decimals, _ := currency.Standard.Rounding(unit); said != "" && len(said) < decimals {
		amount += strings.Repeat("0", decimals-len(said))
	}
	sign := message.NewPrinter(language.Make(w.language.Code())).Sprint(currency.Symbol(unit))
	if sign == m.Currency { // it has no sign
		return amount + " " + sign
	}
	return w.say("money", amount, sign)
}

func (w wording) duration(d time.Duration) string {
	switch d {
	case time.Hour / 2:
		return w.say("halfHour")
	case time.Hour + time.Hour/2:
		return w.say("hourAndHalf")
	}
	var parts []string
	for _, unit := range []struct {
		name   string
		length time.Duration
	}{{"day", day}, {"hour", time.Hour}, {"minute", time.Minute}, {"second", time.Second}} {
		n := float64(d / unit.length)
		if unit.length == time.Second {
			n = d.Seconds()
		}
		d %= unit.length
		if n == 1 {
			parts = append(parts, w.say(unit.name))
		} else if n != 0 || unit.length == time.Second && len(parts) == 0 {
			parts = append(parts, w.say(unit.name+"s", w.number(n)))
		}
	}
	return w.list("and", parts)
}

func (w wording) date(d entity.Date) string {
	if d.Grain != entity.GrainSecond && d.Grain != entity.GrainMinute && d.Grain != entity.GrainHour {
		first, last := w.day(d.Start), w.day(d.End.Add(-time.Second)) // the last day, not the one after it
		if first == last || !d.End.After(d.Start) {
			return first
		}
		return w.say("period", first, last)
	}
	start := w.say("dayAndTime", w.day(d.Start), w.clock(d.Start))
	switch {
	case d.End.Sub(d.Start) <= time.Hour:
		return start
	case w.day(d.End) == w.day(d.Start):
		return w.say("period", start, w.clock(d.End))
	}
	return w.say("period", start, w.say("dayAndTime", w.day(d.End), w.clock(d.End)))
}

func (w wording) day(t time.Time) string {
	for days, name := range []string{"yesterday", "today", "tomorrow"} {
		if w.now.AddDate(0, 0, days-1).Format(time.DateOnly) == t.Format(time.DateOnly) {
			return w.say(name)
		}
	}
	nth := func(list string, n int) string {
		if names := strings.Split(w.say(list), "|"); n < len(names) {
			return strings.TrimSpace(names[n])
		}
		return strconv.Itoa(n + 1) // a host's list is too short
	}
	said := w.say("date", nth("weekdays", int(t.Weekday())), nth("months", int(t.Month())-1), strconv.Itoa(t.Day()))
	if t.Year() != w.now.Year() {
		return w.say("dateAndYear", said, strconv.Itoa(t.Year()))
	}
	return said
}

// clock words a time of day. Its message is a layout of package time.
func (w wording) clock(t time.Time) string { return t.Format(w.say("clock")) }
