package intent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/intent"
)

const studio = `
id: studio
locale: en
entities:
  - {name: potter, values: [Ines, Otto, Ravi]}
  - {name: glaze, values: [celadon, tenmoku, {value: ashblue, synonyms: [ash blue]}]}
  - {name: way, values: [left, right]}
  - {name: kiln, values: [gas, electric]}
intents:
  - id: potter.call
    examples: ["call [Ines](potter)", "ring [Otto](potter)", "phone [Ravi](potter)"]
    slots: [{name: potter, type: potter, required: true}]
  - id: bill.send
    examples: ["send the bill to [Ines](potter)", "send the bill to [Otto](potter) and [Ravi](potter)", "forward this to [Ravi](potter)"]
    slots: [{name: potter, type: potter, required: true}]
  - id: shelf.create
    patterns: [{type: template, value: "make a shelf (called|named) {name}"}]
    examples: ["make a shelf called [Seconds](name)", "new shelf named [Mugs](name)", "add a shelf called [Bowls](name)"]
    slots: [{name: name, type: Text, required: true}]
  - id: label.set
    patterns: [{type: template, value: "label it {text}"}]
    examples: ["label this [hand wash only](text)", "change the label to [not for food](text)", "add a label saying [sold](text)"]
    slots: [{name: text, type: Text, required: true}]
  - id: glaze.pick
    examples: ["switch to the [celadon](glaze) glaze", "use the [tenmoku](glaze) glaze", "change to [tenmoku](glaze)"]
    slots: [{name: glaze, type: glaze, required: true}]
  - id: wheel.spin
    examples: [spin the wheel, "spin it [right](way)", start the wheel]
    slots: [{name: way, type: way}]
  - id: sign.on
    examples: [hang up do not enter, put up the do not enter sign, do not enter]
  - id: sign.off
    examples: [cancel do not enter, remove the do not enter sign, let people in]
  - id: kiln.fire
    examples: ["fire the [gas](kiln) kiln for [2 hours](length)", "fire the [electric](kiln) kiln", "heat the [gas](kiln) kiln"]
    slots: [{name: kiln, type: kiln, required: true}, {name: length, type: Duration}]
  - id: kiln.pause
    examples: [pause the firing, go on pause, turn off the burner]
  - id: book.lend
    examples: ["lend [Clay Bodies](title) to [Ines](potter)", "lend [Otto](potter) [Salt Firing](title)", "give [Raku](title) to [Ravi](potter)"]
    slots: [{name: title, type: Text, required: true}, {name: potter, type: potter, required: true}]
  - id: mould.cast
    patterns: [{type: template, value: "cast [the] {mould}"}]
    examples: ["cast the [teapot](mould)", "pour the [paint pot](mould) now", "cast a [soap dish](mould)"]
    slots: [{name: mould, type: Text, required: true}]
  - id: potter.write
    examples: ["write to [Ines](potter) that [the kiln is cool](text)", "write to [Otto](potter) [I am late](text)", "tell [Ravi](potter): [we are out of clay](text)"]
    slots: [{name: potter, type: potter, required: true}, {name: text, type: Text, required: true}]
  - id: pots.log
    examples: ["I threw [4](count) pots", "I did [12](count) pots today", "log [7](count) pots"]
    slots: [{name: count, type: Number, required: true}]
  - id: class.book
    examples: ["book [raku](title) on [Friday at 5pm](when)", "book [glazing](title) for [tomorrow](when)", "schedule [wedging](title) [Monday at 9am](when)"]
    slots: [{name: title, type: Text, required: true}, {name: when, type: Date, required: true}]
`

func TestEachWordIsGivenItsOwnPart(t *testing.T) {
	p := fromYAML(t, studio, intent.WithMaxRequests(3))
	for text, want := range map[string]string{
		"hey studio, spin the wheel":                                     "wheel.spin",
		"spin the wheel, mate":                                           "wheel.spin",
		"call Otto, somebody's at the kiln":                              "potter.call potter=Otto",
		"make a shelf called Vases, cheers":                              "shelf.create name=Vases",
		"change the label to very fragile":                               "label.set text=very fragile",
		"change from the celadon glaze to tenmoku":                       "glaze.pick glaze=tenmoku",
		`label it "glaze test" and spin the wheel`:                       "label.set text=glaze test; wheel.spin",
		"spin it left and call Ravi":                                     "wheel.spin way=left; potter.call potter=Ravi",
		"cancel do not enter, then spin the wheel":                       "sign.off; wheel.spin",
		"send the bill of Ines to Otto":                                  "bill.send potter=Otto (value: of Ines)",
		"send the bill to Ines and to Otto":                              "bill.send potter=Ines potter=Otto",
		"fire the electric one":                                          "kiln.fire kiln=electric",
		"call Ravi and send the bill to him":                             "potter.call potter=Ravi; bill.send potter=Ravi",
		"lend Never Fire Alone to Otto":                                  "book.lend title=Never Fire Alone potter=Otto",
		"fire the gas kiln for 3 hours and the electric kiln for 1 hour": "kiln.fire kiln=gas length=3h0m0s; kiln.fire kiln=electric length=1h0m0s",
		"busy morning 😅 spin the wheel":                                  "wheel.spin",
		"spin the wheel & call Ravi":                                     "wheel.spin; potter.call potter=Ravi",
		"Call Ravi. Next, spin the wheel":                                "potter.call potter=Ravi; wheel.spin",
		"make a shelf called Vases too":                                  "shelf.create name=Vases",
		"switch out of celadon and into tenmoku":                         "glaze.pick glaze=tenmoku",
		"call Ravi and send him the bill":                                "potter.call potter=Ravi; bill.send potter=Ravi",
		"switch to the ashblue glaze":                                    "glaze.pick glaze=ashblue",
		"change to tenmoku from celadon":                                 "glaze.pick glaze=tenmoku",
		"fire the gas kiln for 2 hours, the electric kiln for 4 hours":   "kiln.fire kiln=gas length=2h0m0s; kiln.fire kiln=electric length=4h0m0s",
		"spin the wheel, if you would be so good":                        "wheel.spin",
	} {
		assert.Equal(t, want, requests(classifyText(t, p, text)), text)
	}
}

func TestWordsWithNoPartKeepACommandFromRunning(t *testing.T) {
	p := fromYAML(t, studio, intent.WithMaxRequests(3))
	for _, text := range []string{
		"have Ines call me", "my mate did 9 pots", "book raku every Friday at 5pm", "make a shelf called Jugs and one named Plates",
		"take the firing off pause", "lend Ines a sponge", "cast the jug tomorrow at 8am", "cast the jug with 20 percent grog", "call her studio",
		"Otto went on and on about spinning the wheel", "spin a number", "write to Ravi in Hindi",
	} {
		assert.False(t, classifyText(t, p, text).Actionable(), text)
	}
}

func TestAnotherSlotsValueInTheIntentsWordsIsNoName(t *testing.T) {
	talks(t, handled(t, fromYAML(t, `
id: p
locale: en
intents:
  - id: race
    examples: ["start the [spring](name) race with [2 minutes](pace) per lap", "start the [club](name) race", start a race]
    slots: [{name: name, type: Text, required: true}, {name: pace, type: Duration}]`)),
		"start a race → slot name | 3 minutes per lap → slot name | autumn → race name=autumn pace=3m0s")
}

func TestAChangeOfDateIsNoStretchOfTime(t *testing.T) {
	p := fromYAML(t, `
id: p
locale: en
intents:
  - id: move
    examples: ["move the firing to [Friday](day)", "shift the firing to [tomorrow](day)", "fire on [Monday](day) instead"]
    slots: [{name: day, type: Date, required: true}]`)
	res := classifyText(t, p, "move the firing from Tuesday to Thursday")
	assert.True(t, res.Actionable())
	assert.Equal(t, "Thursday", res.Entities[0].Value)
}

func TestWhatSomebodySaidIsNoMessageForThem(t *testing.T) {
	p := fromYAML(t, `
id: p
locale: en
intents:
  - id: note
    examples: ["tell the porter [the door is open](text)", "ask the porter [can you wait](text)", "note for the porter: [I am upstairs](text)"]
    slots: [{name: text, type: Text, required: true}]`)
	assert.True(t, classifyText(t, p, "tell the porter the lift is stuck").Actionable())
	assert.False(t, classifyText(t, p, "the porter said the lift is stuck").Actionable())
}
