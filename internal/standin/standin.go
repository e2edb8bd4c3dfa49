// Package standin lets a command load packs that name a program's Go functions.
package standin

import (
	"context"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/pack"
)

// Functions registers every normalizer and validator that the packs name. The
// normalizers "upper" and "lower" are real; the rest leave a value as it is.
func Functions(packs []*pack.Pack) (options []intent.Option) {
	cases := map[string]func(string) string{"upper": strings.ToUpper, "lower": strings.ToLower}
	for _, p := range packs {
		for _, e := range p.Entities {
			if change := cases[e.Normalizer]; e.Normalizer != "" {
				options = append(options, intent.WithNormalizer(e.Normalizer, func(_ context.Context, e entity.Entity) (any, error) {
					if s, ok := e.Normalized.(string); ok && change != nil {
						return change(s), nil
					}
					return e.Normalized, nil
				}))
			}
			if e.Validator != "" {
				options = append(options, intent.WithValidator(e.Validator, func(context.Context, entity.Entity) error { return nil }))
			}
		}
	}
	return options
}
