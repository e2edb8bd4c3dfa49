package probe_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/probe"
	"github.com/intently/intently/internal/rules/template"
)

func TestOnlyOrdersAreChanged(t *testing.T) {
	m := probe.NewMaker(lang.For("en"))
	for example, want := range map[string]string{
		"Could you please Water the ferns?": "water the ferns", "water [ferns](plant)": "water ferns",
		"the ferns are dry": "", "is the hose on": "", "[ferns](plant) need a drink": "", "watering the ferns helps": "", "hose": "", "hose on": "",
	} {
		order, ok := m.Order(template.ParseExample(example))
		assert.Equal(t, want, order.Text, example)
		assert.Equal(t, want != "", ok)
	}
	_, ok := probe.NewMaker(lang.For("xx")).Order("water the ferns", nil)
	assert.False(t, ok)
}

func TestEachKindChangesItsOwnPart(t *testing.T) {
	m := probe.NewMaker(lang.For("en"))
	order, ok := m.Order(template.ParseExample("roll up the [attic](room) sun blind for me"))
	require.True(t, ok)
	for kind, want := range map[probe.Kind][2]string{
		probe.Object: {"roll up the attic aquarium for me", "aquarium"},
		probe.Verb:   {"photograph the attic sun blind for me", "photograph"},
		probe.Time:   {order.Text + " at dawn", " at dawn"},
		probe.Joined: {order.Text + " and feed the cat", " and feed the cat"},
	} {
		p := m.Make(kind, order, "feed the cat")[0]
		assert.Equal(t, want, [2]string{p.Text, p.Text[p.Start:p.End]})
	}
	for _, kind := range probe.Kinds() {
		probes := m.Make(kind, order, "")
		assert.NotEmpty(t, probes, kind)
		for _, p := range probes {
			assert.False(t, p.HasOther)
			assert.NotContains(t, p.Text, "{")
		}
	}
}

func TestEnquiries(t *testing.T) {
	m := probe.NewMaker(lang.For("en"))
	for sentence, want := range map[string]bool{"is it wet": true, "can you tell me the level": true, "can you water it?": false, "how about watering it": false} {
		assert.Equal(t, want, m.Enquires(sentence), sentence)
	}
}

func FuzzOrder(f *testing.F) {
	m := probe.NewMaker(lang.For("en"))
	f.Add("please İnk the [a](b) page on.")
	f.Fuzz(func(t *testing.T, example string) {
		if order, ok := m.Order(template.ParseExample(example)); ok {
			for _, kind := range probe.Kinds() {
				for _, p := range m.Make(kind, order, "x") {
					require.LessOrEqual(t, p.End, len(p.Text))
				}
			}
		}
	})
}
