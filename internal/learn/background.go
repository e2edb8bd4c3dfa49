package learn

import (
	"strconv"
	"strings"
	"sync"

	"github.com/intently/intently/internal/lang"
)

// background is a class that every model has and never predicts. Without it, a
// small pack takes "the" for a sign of whichever intent happens to use it.
var background = sync.OnceValue(func() Class {
	class, blanks := Class{Name: unknownClass}, 0
	for line := range strings.Lines(lang.For("en").Table("frames")) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		words := strings.Fields(line)
		for i, word := range words {
			if word == "_" {
				blanks++
				words[i] = "< " + strconv.Itoa(blanks) // like no other word
			}
		}
		class.Examples = append(class.Examples, Example{Sentence: Sentence{Words: words}})
	}
	return class
})
