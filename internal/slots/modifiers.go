package slots

import (
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/internal/values"
)

// Modifiers returns the names of the modifiers that were said outside the entities.
func Modifiers(s *values.Sentence, scope schema.Scope, entities []entity.Entity) []string {
	names := []string{}
	for i := range s.Words {
		n, m := s.Reader.Schema.Modifiers.Longest(s.Words[i:])
		if n == 0 || slices.Contains(names, m.Name) || !scope.HasPack(m.Pack) {
			continue
		}
		inName := s.Joined(i) || s.Joined(i+n) && s.Token(i+n).Kind == text.Digits
		start, end := s.Token(i).Start, s.Token(i+n-1).End
		inValue := slices.ContainsFunc(entities, func(e entity.Entity) bool { return e.Start < end && start < e.End })
		if !s.Info[i].Quoted && !inName && !inValue {
			names = append(names, m.Name)
		}
	}
	return names
}
