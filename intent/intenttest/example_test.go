package intenttest_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/intenttest"
	"github.com/intently/intently/pack"
)

func homePacks() []*pack.Pack {
	packs, err := pack.Load("testdata/home.yaml")
	if err != nil {
		log.Fatal(err)
	}
	return packs
}

func home(options ...intent.Option) *intent.Processor {
	p, err := intent.New(append(options, intent.WithPacks(homePacks()...))...)
	if err != nil {
		log.Fatal(err)
	}
	return p
}

// printingT stands in for the *testing.T of a test.
type printingT struct{ testing.TB }

func (printingT) Helper()                           {}
func (printingT) Context() context.Context          { return context.Background() }
func (printingT) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }

func ExampleAssert() {
	t, p := printingT{}, home()

	intenttest.Assert(t, p, "lounge lights on", "lights.on", intenttest.Slots{"room": "living_room"})
	intenttest.Assert(t, p, "recommend a novel", intent.Unknown, nil)
	intenttest.Assert(t, p, "set a timer for 120 seconds", "timer.set", intenttest.Slots{"length": 60})
	// Output:
	// "set a timer for 120 seconds"
	//   slot length: want 60, got 2m0s (said "120 seconds")
	//   why: the template `(set|start) a timer for {length}` covers the sentence
}

func ExampleAssertDialog() {
	kitchen, err := pack.Load("testdata/kitchen.yaml")
	if err != nil {
		log.Fatal(err)
	}
	t, p := printingT{}, home(intent.WithPacks(kitchen...))

	intenttest.AssertDialog(t, p,
		intenttest.Say("preheat the oven").Ends(intent.StatusNeedsSlot),
		intenttest.Say("180").Runs("oven.heat", intenttest.Slots{"degrees": 180}),
		intenttest.Say("don't preheat the oven to 200"))

	intenttest.AssertDialog(t, p, intenttest.Say("preheat the oven to 200"))
	// Output:
	// "preheat the oven to 200"
	//   turn 1, "preheat the oven to 200": ran oven.heat degrees=200
	//   why: the template `preheat the oven [to {degrees}]` covers the sentence
}

func ExampleAssertCases() {
	t, p := printingT{}, home()

	cases, err := pack.LoadCases("testdata/actions.yaml")
	if err != nil {
		log.Fatal(err)
	}
	intenttest.AssertCases(t, p, cases...)
	// Output:
}

func ExampleEvaluate() {
	ctx, p := context.Background(), home()

	cases, err := pack.LoadCases("testdata/cases.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	report, err := intenttest.Evaluate(ctx, p, cases, intenttest.Config{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Accuracy, report.AllSlots.F1, report.Confusions)
	// Output: 0.75 1 [{timer.set heating.plan 1}]
}

func ExampleCrossValidate() {
	report, err := intenttest.CrossValidate(context.Background(), homePacks(), 5, intenttest.Config{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Cases, "examples in", report.Folds, "folds")
	// Output: 18 examples in 5 folds
}

func ExampleCheck() {
	door := &pack.Pack{ID: "door", Intents: []pack.Intent{{ID: "door.lock", Examples: []pack.Example{{Text: "lock the door"}}}}}
	found, err := intenttest.Check(context.Background(), []*pack.Pack{door}, intenttest.Config{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(found.Errors), found.Warnings[0])
	// Output: 0 door: intents[0]: too few examples: door.lock has 1, counting its templates' sentences; give it 5 or more to understand other wordings
}
