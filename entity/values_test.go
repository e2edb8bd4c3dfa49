package entity_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/entity"
)

var aTuesday = time.Date(2026, time.March, 10, 9, 30, 0, 0, time.UTC)

func briefly(e entity.Entity) string {
	switch v := e.Normalized.(type) {
	case nil:
		return "invalid"
	case entity.Date:
		side := v.Bound
		if v.Inclusive {
			side = "at or " + side
		}
		return strings.TrimSpace(side + " " + strings.TrimSuffix(v.Start.Format("2006-01-02 15:04"), " 00:00"))
	case float64:
		return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.4f", v), "0"), ".")
	}
	return strings.Trim(fmt.Sprint(e.Normalized), "{ }")
}

// reads checks lines of the form "sentence => value; value".
func reads(t *testing.T, in entity.Input, kind entity.Type, table string) {
	t.Helper()
	in.Now = aTuesday
	for line := range strings.Lines(strings.TrimSpace(table)) {
		said, want, _ := strings.Cut(line, " =>")
		in.Text = strings.TrimSpace(said)
		found, err := entity.Builtin(kind).Extract(t.Context(), in)
		require.NoError(t, err)
		var got []string
		for _, e := range found {
			assert.Equal(t, in.Text[e.Start:e.End], e.Value)
			got = append(got, briefly(e))
		}
		assert.Equal(t, strings.TrimSpace(want), strings.Join(got, "; "), in.Text)
	}
}

var american = entity.Input{Locale: "en-US"}

func TestMoney(t *testing.T) {
	reads(t, american, entity.TypeMoney, `
		tip 35 cents => 0.35 USD
		four dollars and five cents => 4.05 USD
		a dollar twenty => 1.2 USD
		six euros and a half => 6.5 EUR
		3 dollars 20 times => 3 USD
		$4.5k => 4500 USD
		-$12 => -12 USD
		$20-$35 => 20 USD; 35 USD
		€7,25 => 7.25 EUR
		C$ 9 or 9 Swiss francs => 9 CAD; 9 CHF
		half a dollar => 0.5 USD
		250 THB => 250 THB
		Rs. 40 => 40
		4 EUR 9 USD, or 2 $5 notes => 4 EUR; 9 USD; 5 USD
		£2 and 30p, 8€20 => 2.3 GBP; 8.2 EUR
		six grand => 6000 USD
		give 5 bob, then try 100 =>
		8 pounds => 8 GBP
		8 pounds of flour =>
		99999999999999999999 dollars => invalid`)
}

func TestAWordForSeveralCurrenciesTakesTheLocales(t *testing.T) {
	for locale, want := range map[string]string{"en-CA": "5 CAD; 6", "es-MX": "5 MXN; 6", "ja": "5; 6 JPY", "zh-CN": "5; 6 CNY", "en-GB": "5; 6", "": "5; 6"} {
		reads(t, entity.Input{Locale: locale}, entity.TypeMoney, "$5, ¥6 => "+want)
	}
}

func TestMeasuresKeepTheirUnit(t *testing.T) {
	reads(t, american, entity.TypeMeasure, `
		2,5 l => 2.5 liter
		9 below zero => -9 degree
		run 5km => 5 kilometer
		a mile and a half => 1.5 mile
		¾ cup => 0.75 cup
		sixty miles an hour => 60 mile-per-hour
		80 m² => 80 square-meter
		2 metric tons => 2 tonne
		minus four degrees Celsius => -4 celsius
		turn it 45° => 45 degree
		bulbs at 3000 K => 3000 kelvin
		6'2" => 6 foot; 2 inch
		a bit more, 5 in the box, 5G, part ab-12 m =>`)
}

func TestPercentsAndOrdinals(t *testing.T) {
	reads(t, american, entity.TypePercent, `
		12.5% or forty per cent => 12.5; 40
		5%-8% => 5; 8
		what percentage =>`)
	reads(t, american, entity.TypeOrdinal, `
		the forty-second and the 3rd => 42; 3
		the final song => -1
		second to last => -2
		fourth from the end => -4
		the 0th => invalid
		wait a second, last week I flew first class on May 2nd =>`)
}

func TestNumbersThatAreEasilyMisread(t *testing.T) {
	reads(t, american, entity.TypeNumber, `
		$900 over 6 months => 900; 6
		9 over 6 => 1.5
		4000 K => 4000
		40 K => 40000
		5%-8% => 5; 8
		¼, then 2½ => 0.25; 2.5
		3.4b => 3400000000
		4-6 million => 4000000; 6000000
		second class =>`)
	for locale, table := range map[string]string{
		"de-CH": "48'250.5 => 48250.5", "es-MX": "3,400 => 3400", "es-ES": "3,400 => 3.4", "en-ZA": "3,400 => 3400", "ar": "٧٫٢٥ و ٤٬٠٠٠ => 7.25; 4000",
	} {
		reads(t, entity.Input{Locale: locale}, entity.TypeNumber, table)
	}
}

func TestRecurrences(t *testing.T) {
	reads(t, american, entity.TypeRecurrence, `
		every Thursday at 10 => FREQ=WEEKLY;BYDAY=TH;BYHOUR=10
		Sundays and Tuesdays at 6:15 => FREQ=WEEKLY;BYDAY=TU,SU;BYHOUR=18;BYMINUTE=15
		every Monday through Wednesday => FREQ=WEEKLY;BYDAY=MO,TU,WE
		every second Friday => FREQ=WEEKLY;INTERVAL=2;BYDAY=FR
		at 7 every evening => FREQ=DAILY;BYHOUR=19
		daily at 9 and 9 => FREQ=DAILY;BYHOUR=9,21
		daily at 8 in the morning and 10 at night => FREQ=DAILY;BYHOUR=8,22
		every hour and a half => FREQ=MINUTELY;INTERVAL=90
		nightly at 10 => FREQ=DAILY;BYHOUR=22
		each quarter => FREQ=MONTHLY;INTERVAL=3
		the last Friday of every month => FREQ=MONTHLY;BYDAY=-1FR
		on the 5th and 20th of each month => FREQ=MONTHLY;BYMONTHDAY=5,20
		monthly on the last day => FREQ=MONTHLY;BYMONTHDAY=-1
		every July 4 => FREQ=YEARLY;BYMONTH=7;BYMONTHDAY=4
		weekly for 6 times => FREQ=WEEKLY;COUNT=6
		every day until Friday => FREQ=DAILY;UNTIL=20260313T235959Z
		three times a day => invalid
		daily at 8:30 and 17:00 => invalid
		every 2 hours at 9 => invalid
		every February 30 => invalid
		every page =>`)
}

func TestTheNextTimeOfARecurrence(t *testing.T) {
	zone, err := time.LoadLocation("Europe/Berlin")
	require.NoError(t, err)
	start := time.Date(2026, time.March, 24, 10, 37, 12, 0, zone) // a Tuesday, five days before the clocks change
	for rule, want := range map[string]string{
		"FREQ=WEEKLY;BYDAY=MO;BYHOUR=9":            "2026-03-30T09:00:00+02:00",
		"FREQ=WEEKLY;INTERVAL=2;BYDAY=MO;BYHOUR=9": "2026-04-06T09:00:00+02:00",
		"FREQ=DAILY":                          "2026-03-25T10:37:12+01:00",
		"FREQ=HOURLY;INTERVAL=2;BYHOUR=9":     "0001-01-01T00:00:00Z",
		"FREQ=MINUTELY;INTERVAL=30;BYHOUR=12": "2026-03-24T12:07:12+01:00",
		"FREQ=DAILY;COUNT=1":                  "0001-01-01T00:00:00Z",
	} {
		next, err := entity.Recurrence{Rule: rule}.Next(start, start)
		require.NoError(t, err)
		assert.Equal(t, want, next.Format(time.RFC3339), rule)
	}
	for _, rule := range []string{"", "FREQ=SOMETIMES", "FREQ=DAILY;BYHOUR=25"} {
		_, err := entity.Recurrence{Rule: rule}.Next(start, start)
		require.ErrorContains(t, err, "the rule", rule)
	}
}

func TestADateKeepsItsBound(t *testing.T) {
	reads(t, american, entity.TypeDate, `
		before 11am => before 2026-03-10 11:00
		Thursday after 3 => after 2026-03-12 15:00
		no later than May 2 => at or before 2026-05-02
		2031 onwards => at or after 2031-01-01
		since January => at or after 2026-01-01
		more than 3 days ago => before 2026-03-07
		by Friday => 2026-03-13
		two days after Friday => 2026-03-15
		from Monday until Friday => 2026-03-16`)
}

func TestNumbersAndCodesBesideDates(t *testing.T) {
	reads(t, american, entity.TypeDate, `
		for 4 on Saturday at 7pm => 2026-03-14 19:00
		I was at 9A =>
		18:00 Asia/Tokyo tomorrow => 2026-03-11 09:00
		3pm america/new_york => 2026-03-10 19:00`)
}

func TestAddresses(t *testing.T) {
	reads(t, american, entity.TypeEmail, `
		write to Ana.Ruiz+x@mail.example.org. => Ana.Ruiz+x@mail.example.org
		it is ana dot ruiz at example dot com, thanks => ana.ruiz@example.com
		k i m 7 at example.com => kim7@example.com
		look at example.com, or ask @kim =>`)
	reads(t, american, entity.TypeURL, `
		see (https://example.com/a?b=1). => https://example.com/a?b=1
		http://localhost:8080/x and example.de => http://localhost:8080/x; example.de
		go to w w w dot example dot org slash help => www.example.org/help
		on localhost:3000/a or 10.0.0.2:80. => localhost:3000/a; 10.0.0.2:80
		example.com slash jobs => example.com/jobs
		open setup.py, mail kim@example.com, done.So there =>`)
	reads(t, american, entity.TypePhone, `
		ring (415) 555-0100 => 4155550100
		+44 (0)20 7946 0958 => +442079460958
		٠٥٠ ١٢٣ ٤٥٦٧ => 0501234567
		555-0100 03/04/2026 => 5550100
		plus one four one five five five five oh one double oh => +14155550100
		account 4155550100, 2026-03-10, 10.20.30.40, 3.14159265358, one two three =>`)
}

func TestListedNamesWithNumbersAndSigns(t *testing.T) {
	var values []entity.Value
	for _, name := range []string{"pump 3", "valve seven", "2nd floor", "Zing", "Zing+", "AB-", "AB+", "R&D", "positive", "OK"} {
		values = append(values, entity.Value{Value: name})
	}
	lists := map[string][]entity.Value{"thing": append(values, entity.Value{Value: "euro", Synonyms: []string{"€"}})}
	for _, in := range []entity.Input{{Values: lists}, {Index: entity.NewIndex("en", lists)}} {
		reads(t, in, entity.TypeCustom, `
			start pump three and valve 7 => pump 3; valve seven
			pump number 3 => pump 3
			pump thirty three =>
			the second floor => 2nd floor
			Zing plus, Zing+ or Zing => Zing+; Zing+; Zing
			AB- and AB negative and AB+ => AB-; AB-; AB+
			just AB =>
			r and d => R&D
			2 + 2 =>
			pay €5 => euro
			ok, ship it to OK => OK`)
	}
}

func TestEveryTypeSurvivesJSON(t *testing.T) {
	in := entity.Input{Now: aTuesday, Locale: "en-US", Values: map[string][]entity.Value{"Money": {{Value: "cash"}}},
		Text: "cash, a@example.com, example.org, app.go, loadAll, python, line 4, every day, before May 3, 2 hours, $5, 6%, 7 kg, +1 415 555 0100, third, 8"}
	for _, kind := range entity.Types() {
		found, err := entity.Builtin(kind).Extract(t.Context(), in)
		require.NoError(t, err)
		require.NotEmpty(t, found, kind)
		assert.Equal(t, kind, found[0].Type)
		data, err := json.Marshal(found)
		require.NoError(t, err)
		var back []entity.Entity
		require.NoError(t, json.Unmarshal(data, &back))
		assert.Equal(t, found, back)
	}
}

func TestTheNewTypesAreFoundOnlyByName(t *testing.T) {
	in := entity.Input{Text: "$5 and 6 kg"}
	for _, x := range []entity.Extractor{entity.Builtin(), entity.Quantities()} {
		found, err := x.Extract(t.Context(), in)
		require.NoError(t, err)
		require.Len(t, found, 2)
		assert.Equal(t, []any{5.0, 6.0}, []any{found[0].Normalized, found[1].Normalized})
	}
	found, err := entity.Quantities(entity.TypeNumber, entity.TypeMeasure).Extract(t.Context(), in)
	require.NoError(t, err)
	assert.Equal(t, entity.Measure{Amount: 6, Unit: "kilogram"}, found[1].Normalized)
}

// endsMidway is a context that ends as soon as the search has begun.
type endsMidway struct {
	context.Context
	cancel func()
}

func (c endsMidway) Done() <-chan struct{} {
	c.cancel()
	return c.Context.Done()
}

func TestASearchEndsWithItsContext(t *testing.T) {
	for _, x := range []entity.Extractor{entity.Builtin(entity.Types()...), entity.Quantities()} {
		ctx, cancel := context.WithCancel(t.Context())
		found, err := x.Extract(endsMidway{ctx, cancel}, entity.Input{Text: strings.Repeat("1.", 1000)})
		require.ErrorIs(t, err, context.Canceled)
		assert.Empty(t, found)
	}
}

func TestNewFilesHasALimit(t *testing.T) {
	_, err := entity.NewFiles(make([]string, 1_000_001)...)
	require.ErrorContains(t, err, "the most is 1000000")
}

func FuzzEveryType(f *testing.F) {
	for _, seed := range []string{"a dot b at c dot com", "+1 (415) 555-0100", "$5 and 6¢", "every 2nd day at 9 until May", "http://[::1]:8/", "B- plus €", "9 Europe/x_"} {
		f.Add(seed)
	}
	index := entity.NewIndex("", map[string][]entity.Value{"x": {{Value: "B-"}, {Value: "€"}, {Value: "a 2"}}})
	f.Fuzz(func(t *testing.T, said string) {
		for _, kind := range entity.Types() {
			found, err := entity.Builtin(kind).Extract(t.Context(), entity.Input{Text: said, Now: aTuesday, Index: index, Values: map[string][]entity.Value{"y": {{Value: said}}}})
			require.NoError(t, err)
			for _, e := range found {
				require.Equal(t, said[e.Start:e.End], e.Value)
				if r, ok := e.Normalized.(entity.Recurrence); ok {
					_, err := r.Next(aTuesday, aTuesday)
					require.NoError(t, err)
				}
			}
		}
	})
}
