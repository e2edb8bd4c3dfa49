// Package learntest has the examples that the tests of learn and its packages share.
package learntest

import (
	"regexp"

	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/text"
)

// markup is [value](slot), or [value](slot:entity) for a value that also is a hint.
var markup = regexp.MustCompile(`\[(.*?)\]\((\w*)(?::(\w+))?\)`)

// Example reads a sentence with markup.
func Example(s string) features.Example {
	e, at := features.Example{Text: s}, 0
	for _, m := range markup.FindAllStringSubmatchIndex(s, -1) {
		e.Words = append(e.Words, text.Words(s[at:m[0]])...)
		start := len(e.Words)
		e.Words = append(e.Words, text.Words(s[m[2]:m[3]])...)
		if m[4] < m[5] {
			e.Slots = append(e.Slots, features.Span{Start: start, End: len(e.Words), Name: s[m[4]:m[5]]})
		}
		if m[6] >= 0 {
			e.Hints = append(e.Hints, features.Span{Start: start, End: len(e.Words), Name: s[m[6]:m[7]]})
		}
		at = m[1]
	}
	e.Words = append(e.Words, text.Words(s[at:])...)
	return e
}

// Say is Example for a sentence that is asked about.
func Say(s string) features.Sentence { return Example(s).Sentence }

// Class returns a class that gets a tagger if it has slots.
func Class(name string, examples ...string) features.Class {
	c := features.Class{Name: name}
	for _, s := range examples {
		e := Example(s)
		c.Examples, c.Tag = append(c.Examples, e), c.Tag || len(e.Slots) > 0
	}
	return c
}

// Garden returns a small pack. Its class 3 has slots.
func Garden() []features.Class {
	return []features.Class{
		Class("sprinkler.start", "start the sprinkler", "water the lawn", "turn the sprinkler on", "give the grass some water"),
		Class("sprinkler.stop", "stop the sprinkler", "turn the sprinkler off", "that is enough water", "shut off the water"),
		Class("photo.delete", "delete this photo", "remove the last photo", "erase that photo", "delete the blurry photo", "discard my newest photo"),
		Class("plant", "plant [tulips](what) by the [fence](where)", "plant some [sweet peas](what) by the [old shed](where)",
			"sow [radishes](what) by the [pond](where)", "plant [garlic](what)", "sow some [wild flowers](what)"),
		Class("praise", "lovely", "well done", "nice work"),
	}
}

// Trips returns two classes that share their slots.
func Trips() []features.Class {
	return []features.Class{
		Class("train",
			"a train from [leeds](from:city) to [york](to:city)",
			"get me to [bath](to:city) from [hull](from:city)",
			"trains from [derby](from:city) to [leeds](to:city)",
			"next train to [hull](to:city)"),
		Class("fare", "the fare to [york](to:city)", "what does it cost from [bath](from:city)"),
	}
}
