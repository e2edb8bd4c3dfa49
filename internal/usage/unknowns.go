package usage

import (
	"slices"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
)

// dropCovered drops what a built-in pack calls unknown and another pack is about.
// The editor pack rejects "dim the lights", and must not when a pack for lights is
// loaded beside it. What the caller's own packs reject stays rejected.
func dropCovered(s *schema.Schema, examples [][]schema.Example) {
	unknown := s.Intent(schema.Unknown)
	if unknown == nil || !slices.ContainsFunc(unknown.Examples, func(e schema.Example) bool { return e.Builtin }) {
		return
	}
	rejected, english := examples[unknown.Index], lang.For("en")
	content := func(e schema.Example) (stems []string) {
		for _, word := range text.Words(e.Text) {
			if english.Match([]string{word}, lang.Common) == 0 {
				stems = append(stems, english.Stem(word))
			}
		}
		return stems
	}
	type user struct {
		intent int
		pack   string
	}
	users := map[string][]user{} // by stem
	for i := range examples {
		for _, e := range examples[i] {
			onlyRejecter := e.Pack == rejected[0].Pack && e.Pack == rejected[len(rejected)-1].Pack
			if i == unknown.Index || onlyRejecter {
				continue
			}
			for _, stem := range content(e) {
				if u, list := (user{i, e.Pack}), users[stem]; len(list) == 0 || list[len(list)-1] != u {
					users[stem] = append(list, u)
				}
			}
		}
	}
	if len(users) == 0 {
		return
	}
	examples[unknown.Index] = slices.DeleteFunc(rejected, func(e schema.Example) bool {
		stems, shared := content(e), map[user]int{}
		for _, stem := range stems {
			for _, u := range users[stem] {
				if shared[u]++; e.Builtin && u.pack != e.Pack && 2*shared[u] >= len(stems) {
					return true
				}
			}
		}
		return false
	})
}
