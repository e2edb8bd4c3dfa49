package account_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/internal/account"
	"github.com/intently/intently/internal/engine/enginetest"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/learn"
	"github.com/intently/intently/internal/slots"
)

func TestWordsThatCouldChangeTheDeedAreUnexplained(t *testing.T) {
	e := enginetest.New(t)
	for _, c := range []struct{ text, intent, reason, word string }{
		{"empty the reef", "tank.drain", "", ""},
		{"could you please empty the nursery tank", "tank.drain", "", ""},
		{"jot down the algae came back", "diary.add", "", ""},
		{"empty the reef at midnight", "tank.drain", frame.ReasonTime, "midnight"},
		{"empty the reef if it leaks", "tank.drain", frame.ReasonCondition, "leaks"},
		{"empty the reef skimmer cup", "tank.drain", frame.ReasonWords, "skimmer"},
		{"warm the reef by 20", "heater.set", frame.ReasonRole, "by"},
		{"start the nursery filter", "filter.start", frame.ReasonValue, "nursery"},
	} {
		s, in := enginetest.Read(t, e, c.text), e.Schema.Intent(c.intent)
		placer, accountant := slots.Placer{Usage: e.Usage, Model: e.Model, Scratch: &learn.Scratch{}}, account.Accountant{Usage: e.Usage}
		a := accountant.Of(account.Reading{Sentence: s, Intent: in, Spans: placer.Place(s, in, nil)})
		if c.reason == "" {
			assert.Empty(t, a.Unexplained, c.text)
		} else if assert.Len(t, a.Unexplained, 1, c.text) {
			run := a.Unexplained[0]
			assert.Equal(t, c.reason, run.Reason, c.text)
			assert.Contains(t, s.Words[run.From:run.To], c.word, c.text)
		}
	}
}

func TestASentenceAboutSomethingElseIsForeign(t *testing.T) {
	e := enginetest.New(t)
	for text, want := range map[string]bool{"start the filter at midnight": false, "start the tractor": true} {
		accountant := account.Accountant{Usage: e.Usage}
		a := accountant.Of(account.Reading{Sentence: enginetest.Read(t, e, text), Intent: e.Schema.Intent("filter.start")})
		assert.Equal(t, want, a.Foreign(), text)
	}
}
