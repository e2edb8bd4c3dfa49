package pretrained_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/pretrained"
	"github.com/intently/intently/pack"
)

func Example() {
	ctx, packs := context.Background(), []*pack.Pack{pack.Editor()}
	model, err := pretrained.Download(ctx, "sentence-transformers/all-MiniLM-L6-v2", pretrained.Options{})
	if err != nil {
		log.Fatal(err)
	}
	p, err := intent.New(intent.WithPacks(packs...), intent.WithModel(model))
	if err != nil {
		log.Fatal(err)
	}
	res, err := p.Classify(ctx, intent.Request{Text: "tidy up the layout of this code"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(res.Intent)
}

func ExampleDownload() {
	ctx := context.Background()
	model, err := pretrained.Download(ctx, "sentence-transformers/all-MiniLM-L6-v2", pretrained.Options{})
	if err != nil {
		log.Fatal(err)
	}
	vectors, err := model.Embed(ctx, []string{"it's too dark in here", "turn on the lamp"})
	if err != nil {
		log.Fatal(err)
	}
	var similarity float32 // this model's vectors have the length 1
	for i := range vectors[0] {
		similarity += vectors[0][i] * vectors[1][i]
	}
	fmt.Printf("%.2f\n", similarity)
}

func ExampleOptions() {
	ctx := context.Background()
	model, err := pretrained.Download(ctx, "sentence-transformers/all-MiniLM-L6-v2", pretrained.Options{
		Revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
		Progress: func(file string, done, total int64) { fmt.Fprintf(os.Stderr, "\r%s: %d of %d", file, done, total) },
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Tokens("hello"))
}

func ExampleLoad() {
	model, err := pretrained.Load("models/all-MiniLM-L6-v2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Tokens("hello"))
}
