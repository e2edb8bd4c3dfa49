package intent_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// turn says a sentence, and prints the reply.
func turn(p *intent.Processor, req intent.Request) *intent.Reply {
	reply, err := p.Process(context.Background(), req)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Status+":", reply.Prompt)
	return reply
}

// A handler can reject a value, and the dialog goes on from there.
func ExampleOutcome_ask() {
	p := editor()
	_, err := p.Handle("navigation.*", intent.HandlerFunc(func(_ context.Context, call *intent.Call) (intent.Outcome, error) {
		var args struct{ Line int }
		if err := call.Result.Bind(&args); err != nil {
			return intent.Outcome{}, err
		}
		if args.Line > 100 {
			return intent.Outcome{Ask: "line", Message: "The file has 100 lines. Which one?"}, nil
		}
		return intent.Outcome{Message: fmt.Sprintf("This is line %d.", args.Line)}, nil
	}))
	if err != nil {
		log.Fatal(err)
	}
	turn(p, intent.Request{Text: "go to line 400", Session: "desk"})
	turn(p, intent.Request{Text: "40 then", Session: "desk"})
	// Output:
	// needs_slot: The file has 100 lines. Which one?
	// executed: This is line 40.
}

// With an ID and the question's token, a yes counts once however often it is sent.
func ExampleRequest_retry() {
	p, deleted := editor(), 0
	_, err := p.Handle("*", intent.HandlerFunc(func(context.Context, *intent.Call) (intent.Outcome, error) {
		deleted++
		return intent.Outcome{Message: "Deleted."}, nil
	}))
	if err != nil {
		log.Fatal(err)
	}
	asked := turn(p, intent.Request{Text: "delete line 3", Session: "desk", ID: rand.Text()})
	req := intent.Request{Text: "yes", Session: "desk", ID: rand.Text(), Answers: asked.Question}
	turn(p, req)
	fmt.Println(turn(p, req).Replayed, deleted)
	// Output:
	// needs_confirmation: Delete a line: line 3. Go ahead?
	// executed: Deleted.
	// executed: Deleted.
	// true 1
}

func ExampleWithMessages() {
	p, err := intent.New(intent.WithPacks(pack.Editor()),
		intent.WithMessages("en", map[string]string{"cancelled": "All right, forget it.", "confirm": "{0}: are you sure?"}))
	if err != nil {
		log.Fatal(err)
	}
	turn(p, intent.Request{Text: "delete a line", Session: "desk"})
	turn(p, intent.Request{Text: "never mind", Session: "desk"})
	// Output:
	// needs_slot: Which line should I delete?
	// cancelled: All right, forget it.
}
