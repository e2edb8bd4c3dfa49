package learn

import (
	"slices"
	"strings"
	"sync"

	"github.com/intently/intently/internal/lang"
)

// kin has, for a stem, the families of words that it belongs to.
var kin = sync.OnceValue(func() *table[[]key] {
	t := new(table[[]key])
	for line := range strings.Lines(lang.For("en").Table("synonyms")) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		family := kinSalt.with(hash(strings.TrimSpace(line)))
		for word := range strings.FieldsSeq(line) {
			if families, _ := t.put(stemKey(word)); !slices.Contains(*families, family) {
				*families = slices.Insert(*families, 0, family)
			}
		}
	}
	return t
})

// families returns the families of a word, the first in the file last. Any
// number is in that of "0".
func families(word string, stem key) []key {
	if shape(word) != 0 {
		stem = hash("0")
	}
	if f := kin().find(stem); f != nil {
		return *f
	}
	return nil
}
