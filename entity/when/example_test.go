package when_test

import (
	"context"
	"fmt"
	"regexp"
	"time"

	olebedev "github.com/olebedev/when"
	"github.com/olebedev/when/rules"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/entity/when"
)

func ExampleExtractor() {
	parser := olebedev.New(nil)
	parser.Add(&rules.F{
		RegExp: regexp.MustCompile(`(?i)(after the stand-up)`),
		Applier: func(_ *rules.Match, c *rules.Context, _ *rules.Options, _ time.Time) (bool, error) {
			hour, minute := 9, 45
			c.Hour, c.Minute = &hour, &minute
			return true, nil
		},
	})
	found, _ := when.Extractor(parser).Extract(context.Background(), entity.Input{
		Text: "deploy after the stand-up",
		Now:  time.Date(2030, 5, 6, 8, 12, 30, 0, time.UTC),
	})
	date := found[0].Normalized.(entity.Date)
	fmt.Println(found[0].Value, date.Start.Format(time.DateTime), date.Grain)
	// Output: after the stand-up 2030-05-06 09:45:00 minute
}
