package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/intently/intently/intent"
)

func TestClassifyShowsEachRequestAndWhatIsUnexplained(t *testing.T) {
	var out strings.Builder
	classified{&intent.Result{Intent: "water", Unexplained: []intent.Unexplained{{Text: "at dawn", Reason: "time"}}, Rest: []*intent.Result{{Intent: "mow"}}}}.describe(&out)
	assert.Regexp(t, `(?s)^water .*\n  unexplained "at dawn"  \(time\)\n.*\nmow `, out.String())
}
