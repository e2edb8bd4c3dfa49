package intent_test

import (
	"context"
	"fmt"
	"log"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

func Example() {
	garden, err := pack.Parse("garden.yaml", []byte(`
id: garden
entities: [{name: bed, values: [herbs, roses, tomatoes]}]
intents:
  - id: water
    examples: ["water the [herbs](bed)", "give the [roses](bed) some water"]
  - id: heater.set
    examples: ["set the heater to [18](degrees)", "heater to [21](degrees) degrees"]
    slots: [{name: degrees, type: Number}]`))
	if err != nil {
		log.Fatal(err)
	}
	p, _ := intent.New(intent.WithPacks(garden), intent.WithMaxRequests(3))
	for _, text := range []string{"um, water the tomatoes and set the heater to twenty", "water the roses at dusk", "set the oven to 200"} {
		first, _ := p.Classify(context.Background(), intent.Request{Text: text})
		for _, res := range append([]*intent.Result{first}, first.Rest...) {
			var args struct {
				Bed     string
				Degrees int
			}
			_ = res.Bind(&args)
			fmt.Println(res.Intent, args, res.Actionable(), res.Unexplained)
		}
	}
	// Output:
	// water {tomatoes 0} true []
	// heater.set { 20} true []
	// water {roses 0} false [{at dusk 16 23 time}]
	// unknown { 0} false []
}
