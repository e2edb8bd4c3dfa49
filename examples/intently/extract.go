package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/entity"
)

func setupExtract(flags *flag.FlagSet) action {
	l, workspace := newLines(flags), workspaceFlag(flags)
	var types []entity.Type
	flags.Func("types", "the `TYPES` to find, such as Money,Date (default: numbers, times, files, symbols, lines and languages)", func(list string) error {
		builtinTypes := entity.Types()
		for name := range strings.SplitSeq(list, ",") {
			i := slices.IndexFunc(builtinTypes, func(t entity.Type) bool { return strings.EqualFold(string(t), strings.TrimSpace(name)) })
			if i < 0 {
				return fmt.Errorf("there is no type %q; the types are %v", name, builtinTypes)
			}
			types = append(types, builtinTypes[i])
		}
		return nil
	})
	preferPast := flags.Bool("prefer-past", false, `read "March" or "Friday" as the last one, not the next`)
	return func(ctx context.Context, c console, args []string) error {
		extractor := entity.Builtin(types...)
		// Only these types are worth indexing a folder for.
		needsWorkspace := len(types) == 0 || slices.Contains(types, entity.TypeFilePath) || slices.Contains(types, entity.TypeCodeSymbol)
		return l.serve(ctx, c, args, func(ctx context.Context, q query) (answer, error) {
			in := entity.Input{Text: q.Text, Locale: q.Locale, Now: q.now, PreferPast: *preferPast}
			if needsWorkspace {
				var err error
				if in.Workspace, err = workspace(q); err != nil {
					return nil, err
				}
			}
			found, err := extractor.Extract(ctx, in)
			return extraction{Entities: append([]entity.Entity{}, found...)}, err
		})
	}
}

type extraction struct {
	Entities []entity.Entity `json:"entities"`
}

func (x extraction) describe(w io.Writer) {
	if len(x.Entities) == 0 {
		fmt.Fprintln(w, "nothing found")
	}
	for _, e := range x.Entities {
		fmt.Fprintf(w, "%-12s %q: %s\n", e.Type, e.Value, meaningOf(e))
	}
}

func meaningOf(e entity.Entity) string {
	if e.Metadata.ValidationError != "" && len(e.Metadata.Choices) == 0 {
		return "invalid: " + e.Metadata.ValidationError
	}
	if len(e.Metadata.Choices) > 0 {
		return "one of " + strings.Join(e.Metadata.Choices, ", ")
	}
	switch v := e.Normalized.(type) {
	case entity.Date:
		return strings.TrimSpace(fmt.Sprintf("%s %s to %s (%s)", v.Bound, v.Start.Format(time.RFC3339), v.End.Format(time.RFC3339), v.Grain))
	case entity.Money:
		return strings.TrimSpace(fmt.Sprint(v.Amount, " ", v.Currency))
	case entity.Measure:
		return fmt.Sprint(v.Amount, " ", v.Unit)
	case entity.Recurrence:
		return v.Rule
	}
	return fmt.Sprint(e.Normalized)
}
