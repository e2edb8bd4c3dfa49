package entity_test

import (
	"context"
	"fmt"
	"log"
	"regexp"
	"time"

	"github.com/intently/intently/entity"
)

func ExampleQuantities() {
	ctx := context.Background()
	found, err := entity.Quantities().Extract(ctx, entity.Input{
		Text: "book two dozen seats a week from Friday at half past two, for an hour and a half",
		Now:  time.Date(2026, time.March, 10, 9, 30, 0, 0, time.UTC), // in the user's zone
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range found {
		switch v := e.Normalized.(type) {
		case float64, time.Duration:
			fmt.Println(e.Value, "=", v)
		case entity.Date:
			fmt.Println(e.Value, "=", v.Start.Format(time.DateTime), v.Grain)
		}
	}
	// Output:
	// two dozen = 24
	// a week from Friday at half past two = 2026-03-20 14:30:00 minute
	// an hour and a half = 1h30m0s
}

func ExampleRecurrence_Next() {
	rule := entity.Recurrence{Rule: "FREQ=WEEKLY;BYDAY=MO;BYHOUR=9"}
	asked := time.Date(2026, time.March, 10, 14, 30, 0, 0, time.UTC) // in the user's zone
	next, err := rule.Next(asked, asked)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(next.Format(time.DateTime))
	// Output: 2026-03-16 09:00:00
}

func ExampleNewIndex() {
	ctx := context.Background()
	contacts := entity.NewIndex("en", map[string][]entity.Value{
		"contact": {{Value: "Ana Ruiz", Synonyms: []string{"my sister"}}},
	})
	found, err := entity.Builtin(entity.TypeCustom).Extract(ctx, entity.Input{Text: "ring my sister", Index: contacts})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found[0].Name, found[0].Normalized)
	// Output: contact Ana Ruiz
}

func ExampleChain() {
	ctx := context.Background()
	pattern := regexp.MustCompile(`[A-Z]+-\d+`)
	tickets := entity.ExtractorFunc(func(_ context.Context, in entity.Input) (found []entity.Entity, _ error) {
		for _, at := range pattern.FindAllStringIndex(in.Text, -1) {
			id := in.Text[at[0]:at[1]]
			found = append(found, entity.Entity{Name: "ticket", Value: id, Normalized: id, Start: at[0], End: at[1], Confidence: 1})
		}
		return found, nil
	})
	found, err := entity.Chain(tickets, entity.Quantities()).Extract(ctx, entity.Input{Text: "log 3 hours on OPS-41"})
	if err != nil {
		log.Print(err) // found still holds what the other extractors found
	}
	for _, e := range found {
		fmt.Println(e.Type, e.Normalized)
	}
	// Output:
	// Duration 3h0m0s
	// Custom OPS-41
}

func ExampleBuiltin() {
	files, err := entity.NewFiles("api/routes.go")
	if err != nil {
		log.Fatal(err)
	}
	found, err := entity.Builtin(entity.TypeFilePath, entity.TypeLineNumber).Extract(context.Background(),
		entity.Input{Text: "routes dot go, line twelve", Workspace: &entity.Workspace{Files: files}})
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range found {
		fmt.Println(e.Type, e.Normalized)
	}
	// Output:
	// FilePath api/routes.go
	// LineNumber 12
}
