// Up to its Example, this file is the tutorial's main_test.go.

package main

import (
	"testing"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/intenttest"
)

func TestAssistant(t *testing.T) {
	p, err := newAssistant()
	if err != nil {
		t.Fatal(err)
	}
	intenttest.Assert(t, p, "please release the big room", "room.cancel", intenttest.Slots{"room": "boardroom"})
	intenttest.Assert(t, p, "water the plants", intent.Unknown, nil)
	intenttest.AssertDialog(t, p,
		intenttest.Say("cancel the loft").Ends(intent.StatusNeedsConfirmation),
		intenttest.Say("yes").Runs("room.cancel", intenttest.Slots{"room": "loft"}),
		intenttest.Say("don't book the loft for Monday at 9am"))
}

func Example_caution() {
	talk("don't call Tom", "call Tom at 5pm", "no", "how do I book the loft", "what's cooking", "buzz Tom", "yes")
	// Output:
	// > don't call Tom
	// All right, I won't.
	// > call Tom at 5pm
	// I can call Tomas Berg now, but not "at 5pm". Go ahead?
	// > no
	// Cancelled.
	// > how do I book the loft
	// Sorry, I didn't understand.
	// > what's cooking
	// Sorry, I didn't understand.
	// > buzz Tom
	// Call Tomas Berg?
	// > yes
	// Dialling Tomas Berg.
}
