// This folder runs docs/tutorial.md. Up to its Examples, this file is the tutorial's main.go.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// handle does what was asked. Here it only says so.
func handle(_ context.Context, call *intent.Call) (intent.Outcome, error) {
	var args struct {
		Room, Colleague string
		When            time.Time
	}
	if err := call.Result.Bind(&args); err != nil {
		return intent.Outcome{}, err
	}
	switch call.Result.Intent {
	case "room.book":
		return intent.Outcome{Message: "The " + args.Room + " is yours on " + args.When.Format("Monday at 15:04.")}, nil
	case "room.cancel":
		return intent.Outcome{Message: "The " + args.Room + " is free again."}, nil
	case "colleague.call":
		return intent.Outcome{Message: "Dialling " + args.Colleague + "."}, nil
	case "canteen.menu":
		return intent.Outcome{Message: "Lentil soup."}, nil
	}
	return intent.Outcome{}, intent.ErrSkip
}

func newAssistant(options ...intent.Option) (*intent.Processor, error) {
	packs, err := pack.Load("packs")
	if err != nil {
		return nil, err
	}
	p, err := intent.New(append(options, intent.WithPacks(packs...), intent.WithMaxRequests(10))...)
	if err != nil {
		return nil, err
	}
	_, err = p.Handle("*", intent.HandlerFunc(handle))
	return p, err
}

// colleagues would come from your directory.
var colleagues = []entity.Value{
	{Value: "Noor Haddad", Synonyms: []string{"Noor"}},
	{Value: "Tomas Berg", Synonyms: []string{"Tomas", "Tom"}},
}

func answer(p *intent.Processor, text string) string {
	reply, err := p.Process(context.Background(), intent.Request{
		Text:    text,
		Session: "terminal",
		Values:  map[string][]entity.Value{"colleague": colleagues},
	})
	if err != nil {
		return err.Error()
	}
	return reply.Prompt
}

func main() {
	logger := slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelDebug}))
	p, err := newAssistant(intent.WithLogger(logger))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print("> ")
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); fmt.Print("> ") {
		fmt.Println(answer(p, lines.Text()))
	}
}

func Example_questions() {
	talk("book the loft", "Friday at 3pm", "ring Noor and book the big room for Monday at 9am", "what's for lunch")
	// Output:
	// > book the loft
	// For when?
	// > Friday at 3pm
	// The loft is yours on Friday at 15:00.
	// > ring Noor and book the big room for Monday at 9am
	// Dialling Noor Haddad. The boardroom is yours on Monday at 09:00.
	// > what's for lunch
	// Lentil soup.
}

func Example_confirmation() {
	talk("cancel the loft", "no, the library", "yes")
	// Output:
	// > cancel the loft
	// Cancel your booking of the loft?
	// > no, the library
	// Cancel your booking of the library?
	// > yes
	// The library is free again.
}
