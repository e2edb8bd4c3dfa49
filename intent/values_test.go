package intent_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// fills checks lines of the form "sentence => slot=value slot=value".
func fills(t *testing.T, p *intent.Processor, table string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		said, want, _ := strings.Cut(strings.TrimSpace(line), " =>")
		var got []string
		for _, e := range classifyText(t, p, said).Entities {
			value := fmt.Sprint(e.Normalized)
			if d, ok := e.Normalized.(entity.Date); ok {
				value = d.Bound + strings.TrimSuffix(d.Start.Format("2006-01-02T15:04"), "T00:00")
			}
			if e.Metadata.ValidationError != "" {
				value = "✗"
			}
			got = append(got, e.Slot+"="+value)
		}
		assert.Equal(t, strings.TrimSpace(want), strings.Join(got, " "), said)
	}
}

func TestSlotsOfTheNewTypes(t *testing.T) {
	fills(t, fromYAML(t, `
id: p
locale: en-US
intents:
  - id: donate
    patterns: [{type: template, value: "donate {sum} [dollars]"}]
    examples: ["give [$5](sum) to charity", "make a donation of [ten euros](sum)"]
    slots: [{name: sum, type: Money, required: true, validationRule: ..500}]
  - id: blinds
    patterns: [{type: template, value: "open the blinds to {level} percent"}]
    examples: ["blinds at [40%](level)", "put the blinds to [ten percent](level)"]
    slots: [{name: level, type: Percent}]
  - id: run
    examples: ["log a run of [5 km](far)", "I ran [two miles](far)"]
    slots: [{name: far, type: Measure}]
  - id: slide
    examples: ["show the [third](n) slide", "jump to the [last](n) slide"]
    slots: [{name: n, type: Ordinal}]
  - id: water
    examples: ["water the lawn [every day](often)", "water the lawn [tomorrow](once)"]
    slots: [{name: often, type: Recurrence}, {name: once, type: Date}]
  - id: contact
    patterns: [{type: template, value: "reach me (at|on) ({mail}|{phone}|{site})"}]
    slots: [{name: mail, type: Email}, {name: phone, type: Phone}, {name: site, type: URL}]
`), `
		donate 75 cents => sum={0.75 USD}
		donate nine dollars and ten cents => sum={9.1 USD}
		donate 20 dollars => sum={20 USD}
		donate 20 => sum={20 }
		give £30 to charity => sum={30 GBP}
		make a donation of 40 => sum={40 }
		donate $900 => sum=✗
		donate fourteen sixty => sum=✗
		open the blinds to sixty percent => level=60
		put the blinds to 35 => level=35
		put the blinds from 10% to 70% => level=70
		log a run of three and a half miles => far={3.5 mile}
		show the second to last slide => n=-2
		water the lawn every Monday at 7 => often={FREQ=WEEKLY;BYDAY=MO;BYHOUR=7}
		water the lawn on Monday at 7 => once=2026-05-11T07:00
		reach me at kim dot lee at example dot com => mail=kim.lee@example.com
		reach me at kim lee at example dot com => mail=kimlee@example.com
		reach me on (415) 555-0100 => phone=4155550100
		reach me at example.com/kim => site=example.com/kim`)
}

func TestAPacksOwnEntityKeepsTheNameOfANewType(t *testing.T) {
	p := fromYAML(t, `
id: p
entities: [{name: Phone, values: [pixel, fairphone]}]
intents:
  - {id: buy, patterns: [{type: template, value: "buy a {model}"}], slots: [{name: model, type: Phone, defaultValue: pixel}]}
  - {id: write, patterns: [{type: template, value: "write {Email}"}]}
`)
	model, _ := classifyText(t, p, "buy a Fairphone").Slot("model")
	assert.Equal(t, []any{entity.TypeCustom, "Phone", "fairphone"}, []any{model.Type, model.Name, model.Normalized})
	fills(t, p, "write a nice note => Email=a nice note")
}

func TestARegexSeesAValuesUnit(t *testing.T) {
	fills(t, fromYAML(t, `
id: p
intents:
  - id: allow
    patterns: [{type: template, value: "allow ({sum}|{size}|{often}|{share})"}]
    slots:
      - {name: sum, type: Money, validationRule: EUR$}
      - {name: size, type: Measure, validationRule: ^\d gram}
      - {name: often, type: Recurrence, validationRule: WEEKLY}
      - {name: share, type: Percent, validationRule: 0$}
`), `
		allow €5 => sum={5 EUR}
		allow £5 => sum=✗
		allow 5 g => size={5 gram}
		allow 5 kg => size=✗
		allow weekly => often={FREQ=WEEKLY}
		allow daily => often=✗
		allow 15% => share=✗`)
}

func TestAnyMixOfValuesIsPlacedSoundly(t *testing.T) {
	p := fromYAML(t, `
id: p
entities: [{name: thing, values: [pump 3, pump, B-, {value: euro, synonyms: [€]}, IT]}]
intents:
  - id: a
    patterns: [{type: template, value: "put {n} [on] {when}"}, {type: template, value: "put {sum} dollars {thing}"}]
    examples: ["put [pump](thing) for [3](n) on [Friday](when)", "put [$5](sum) [daily](often) to [a@b.com](mail)"]
    slots: [{name: n, type: Number}, {name: when, type: Date, bounds: true, preferPast: true}, {name: sum, type: Money},
      {name: often, type: Recurrence}, {name: mail, type: Email}]
`)
	words := strings.Fields("put put for on at from to before and no , 2 3 twelve 60 ½ $ € % - cents dollars inch pm friday june tomorrow evening every third pump b it dot com")
	sentences := rapid.SliceOfN(rapid.SampledFrom(words), 3, 9)
	for seed := range 500 {
		said := "put " + strings.Join(sentences.Example(seed), " ")
		for _, e := range classifyText(t, p, said).Entities {
			require.True(t, e.Normalized != nil || e.Metadata.ValidationError != "", "%q of %q has no meaning", e.Value, said)
		}
	}
}

func TestDefaultsOfTheNewTypes(t *testing.T) {
	fills(t, fromYAML(t, `
id: p
locale: en-GB
intents:
  - id: plan
    patterns: [{type: template, value: make a plan}]
    slots:
      - {name: a, type: Money, defaultValue: £5}
      - {name: b, type: Money, defaultValue: 5}
      - {name: c, type: Measure, defaultValue: 2 km}
      - {name: d, type: Ordinal, defaultValue: -1}
      - {name: e, type: Percent, defaultValue: 15}
      - {name: f, type: Recurrence, defaultValue: weekly}
      - {name: g, type: Date, defaultValue: since March, bounds: true}
`), "make a plan => a={5 GBP} b={5 } c={2 kilometer} d=-1 e=15 f={FREQ=WEEKLY} g=after2026-03-01")
	for slot, problem := range map[string]string{
		"{name: a, type: Number, bounds: true}":     "for a slot of the type Date",
		"{name: a, type: Measure, defaultValue: 2}": "the default of a Measure is words",
		"{name: a, type: Ordinal, defaultValue: 0}": "a whole number",
		"{name: a, type: Phone, defaultValue: [1]}": "is text",
	} {
		_, err := pack.Parse("p.yaml", []byte("{id: p, intents: [{id: a, examples: [hi], slots: ["+slot+"]}]}"))
		require.ErrorContains(t, err, problem)
	}
}

func TestACountStaysApartFromADate(t *testing.T) {
	for _, teaching := range []string{
		`patterns: [{type: template, value: "reserve a court [for {n}] [on|for|at] {when}"}]`,
		`examples: ["reserve a court for [4](n) on [Friday at 6pm](when)", "a court [tomorrow](when) for [two](n)", "reserve a court at [noon](when)"]`,
	} {
		fills(t, fromYAML(t, `{id: p, intents: [{id: court, `+teaching+`, slots: [{name: n, type: Number}, {name: when, type: Date}]}]}`), `
			reserve a court for 4 on July 9 => n=4 when=2026-07-09
			reserve a court for two July 9th => n=2 when=2026-07-09
			reserve a court for 3 tonight => n=3 when=2026-05-06T18:00
			reserve a court for 4 on Monday at 6pm => n=4 when=2026-05-11T18:00
			reserve a court at 4 on July 9 => when=2026-07-09T16:00`)
	}
}

func TestADayAndItsHourMayStandApart(t *testing.T) {
	fills(t, fromYAML(t, `{id: p, intents: [{id: court, examples: ["I want a court for [4](n) on [Friday at 6pm](when)", "we want a court [tomorrow](when)"],
		slots: [{name: n, type: Number}, {name: when, type: Date}]}]}`), `
		on Monday we want a court at 5pm => when=2026-05-11T17:00
		at 5pm I want a court for 3 on Monday => when=2026-05-11T17:00 n=3
		Monday morning we want a court at 6 => when=2026-05-11T06:00
		next month I want a court on the 12th => when=2026-06-12`)
}

func TestOnlyASlotWithBoundsTakesOne(t *testing.T) {
	p := fromYAML(t, `
id: p
intents:
  - id: trains
    category: query
    patterns: [{type: template, value: "trains {when}"}]
    examples: ["which trains leave [tomorrow](when)"]
    slots: [{name: when, type: Date, bounds: true}]
  - {id: ring, patterns: [{type: template, value: "ring the bell {when}"}], slots: [{name: when, type: Date}]}
`)
	fills(t, p, `
		trains before 3pm => when=before2026-05-06T15:00
		which trains leave on Friday after 6pm => when=after2026-05-08T18:00
		trains on Friday => when=2026-05-08`)
	res := classifyText(t, p, "ring the bell before 3pm")
	when, _ := res.Slot("when")
	assert.NotContains(t, when.Value, "before")

	var instant struct{ When time.Time }
	require.ErrorContains(t, classifyText(t, p, "trains before 3pm").Bind(&instant), "doesn't fit")
}

func TestASlotMayPreferThePast(t *testing.T) {
	fills(t, fromYAML(t, `
id: p
intents:
  - {id: sales, category: query, examples: ["how much did we sell in [May](when)", "sales on [Monday](when)"], slots: [{name: when, type: Date, preferPast: true}]}
  - {id: plan, examples: ["plan a party in [May](when)"], slots: [{name: when, type: Date}]}
`), `
		how much did we sell in January => when=2026-01-01
		on Monday how much did we sell at 3pm => when=2026-05-04T15:00
		plan a party in January => when=2027-01-01`)
}

func TestANumberSlotMindsTheUnit(t *testing.T) {
	fills(t, fromYAML(t, `
id: p
intents:
  - id: tip
    patterns: [{type: template, value: "tip {n} [dollars|cents]"}]
    examples: ["leave the driver [5](n) dollars", "leave $[2](n) for the driver"]
    slots: [{name: n, type: Number}]
  - {id: coins, patterns: [{type: template, value: "insert {n} cents"}], slots: [{name: n, type: Number}]}
  - {id: shelves, examples: ["order [2](n) shelves", "I need [three](n) shelves", "order a shelf"], slots: [{name: n, type: Number}]}
  - {id: track, examples: ["play track [2](n)", "skip to track [9](n)"], slots: [{name: n, type: Number}]}
  - {id: doze, examples: ["doze for [5](n) minutes", "let me doze [ten](n) minutes"], slots: [{name: n, type: Number}]}
  - {id: warmth, patterns: [{type: template, value: "make the white {n} K"}], slots: [{name: n, type: Number}]}
  - {id: fan, examples: ["set the fan to [40](n) percent", "change the fan to [5](n)"], slots: [{name: n, type: Number}]}
`), `
		tip 60 cents => n=0.6
		leave the driver three dollars and five cents => n=3.05
		leave the 2 drivers $4 => n=4
		insert 60 cents => n=60
		order a 30 inch shelf =>
		order 2 30 inch shelves => n=2
		order a $9 shelf =>
		order the second shelf =>
		order 30 inch shelves, 4 of them => n=4
		play the fourth track => n=4
		doze for 15 minutes => n=15
		doze for 2 hours =>
		make the white 3000 K => n=3000
		at 7pm set the fan to 30 => n=30
		change the fan from 10 to 70 percent => n=70`)
}

func TestAUnitOrABoundThatTheSlotCannotHoldIsUnexplained(t *testing.T) {
	p := fromYAML(t, `
id: p
locale: en-US
intents:
  - {id: tip, category: command, examples: ["tip the driver [5](n) dollars", "tip the driver $[2](n)"], slots: [{name: n, type: Number}]}
  - {id: fan, category: command, examples: ["set the fan to [40](n) percent"], slots: [{name: n, type: Number}]}
  - {id: stay, category: command, examples: ["extend my stay by [2](nights)"], slots: [{name: nights, type: Number}]}
  - {id: cups, category: command, examples: ["restock [3](n) mugs"], slots: [{name: n, type: Number}]}
  - {id: bell, category: command, examples: ["ring the bell [tomorrow at 9](when)", "ring the bell on [Friday](when)"], slots: [{name: when, type: Date}]}
`)
	for said, want := range map[string]string{
		"tip the driver 4 dollars and 5 cents": "", "tip the driver 60 cents": "", "tip the driver 4 euros and 5 cents": "value", "tip the driver €4": "value",
		"set the fan to 30%": "", "set the fan to 30°": "value", "set the fan to 30 cents": "value",
		"extend my stay by 3 nights": "", "restock the mugs, $4": "value",
		"ring the bell by Monday": "", "ring the bell before 3pm": "time", "ring the bell on Mondays": "time", "ring the bell every Monday": "time",
	} {
		var reasons []string
		for _, u := range classifyText(t, p, said).Unexplained {
			reasons = append(reasons, u.Reason)
		}
		assert.Equal(t, want, strings.Join(reasons, " "), said)
	}
}

func TestListedNamesInSlots(t *testing.T) {
	fills(t, fromYAML(t, `
id: p
entities:
  - {name: room, values: [shed, barn]}
  - {name: device, values: [lamp, gate lamp, shed gate lamp, pump 3]}
  - {name: country, values: [{value: Italy, synonyms: [IT]}, {value: India, synonyms: [IN]}, {value: Peru, synonyms: [PE]}]}
  - {name: currency, values: [{value: USD, synonyms: [$, dollars]}, {value: EUR, synonyms: [€, euros]}]}
intents:
  - id: start
    patterns: [{type: template, value: "start [the] [{room}] {device}"}]
    examples: ["power the [barn](room) [lamp](device)"]
  - {id: rates, category: query, examples: ["postage to [Peru](country)", "what is the postage to [Italy](country)", "what is the postage these days"], slots: [{name: country, required: true}]}
  - {id: swap, examples: ["swap [5](n) [euros](currency)", "swap [20](n) [dollars](currency) for me"], slots: [{name: n, type: Number}]}
`), `
		start the shed gate lamp => device=shed gate lamp
		power the shed gate lamp => device=shed gate lamp
		start the barn gate lamp => room=barn device=gate lamp
		start pump three => device=pump 3
		what is the postage in total =>
		what is the postage to IN => country=India
		postage to it => country=Italy
		swap €15 => currency=EUR n=15`)
}

func TestAnIndexServesAsTheRequestsValues(t *testing.T) {
	p := fromYAML(t, `{id: p, entities: [{name: friend}], intents: [{id: ring, patterns: [{type: template, value: "ring {friend}"}]}]}`)
	values := map[string][]entity.Value{"friend": {{Value: "Zoë Park", Synonyms: []string{"mum"}}, {Value: "Three Oaks"}}, "unused": {{Value: "ring"}}}
	for _, req := range []intent.Request{{Values: values}, {Index: entity.NewIndex("", values)}} {
		for said, want := range map[string]any{"ring mum": "Zoë Park", "ring zoe park": "Zoë Park", "ring 3 oaks": "Three Oaks", "ring Quentin": nil} {
			req.Text = said
			res, err := p.Classify(t.Context(), req)
			require.NoError(t, err)
			friend, _ := res.Slot("friend")
			if friend.Metadata.ValidationError != "" {
				friend.Normalized = nil
			}
			assert.Equal(t, want, friend.Normalized, said)
		}
	}
}

func TestTheNewTypesBind(t *testing.T) {
	res := &intent.Result{Entities: []entity.Entity{
		{Slot: "price", Type: entity.TypeMoney, Normalized: entity.Money{Amount: 2.5, Currency: "EUR"}},
		{Slot: "often", Type: entity.TypeRecurrence, Normalized: entity.Recurrence{Rule: "FREQ=DAILY"}},
		{Slot: "place", Type: entity.TypeOrdinal, Normalized: -1},
	}}
	var args struct {
		Price entity.Money
		Often string
		Place int8
	}
	require.NoError(t, res.Bind(&args))
	assert.Equal(t, "{{2.5 EUR} FREQ=DAILY -1}", fmt.Sprint(args))
	var bare struct{ Price float64 }
	require.ErrorContains(t, res.Bind(&bare), "doesn't fit") // the currency would be lost
}
