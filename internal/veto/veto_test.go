package veto_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/internal/engine/enginetest"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/veto"
)

func TestAVetoNamesItsReasonAndItsWord(t *testing.T) {
	e := enginetest.New(t)
	against, reverses, unrelated := (*veto.Stance).Against, (*veto.Stance).Reverses, (*veto.Stance).Unrelated
	for _, c := range []struct {
		text, intent string
		check        func(*veto.Stance, *schema.Intent) veto.Veto
		reason       veto.Reason
		word         string
	}{
		{"drain the reef", "tank.drain", against, "", ""},
		{"could you drain the reef", "tank.drain", against, "", ""},
		{"how do I drain the reef", "tank.drain", against, veto.Question, "how"},
		{"I drained the reef", "tank.drain", against, veto.Report, "drained"},
		{"how salty is the reef", "query.salinity", against, "", ""},
		{"start the filter", "filter.start", reverses, "", ""},
		{"stop the filter", "filter.start", reverses, veto.Opposite, "stop"},
		{"the walrus", "filter.start", unrelated, veto.Unrelated, "walrus"},
	} {
		var stance veto.Stance
		stance.Reset(enginetest.Read(t, e, c.text), e.Usage, false)
		v := c.check(&stance, e.Schema.Intent(c.intent))
		if assert.Equal(t, c.reason, v.Reason, c.text) && c.reason != "" {
			assert.Contains(t, v.String(), `"`+c.word+`"`)
		}
	}
}
