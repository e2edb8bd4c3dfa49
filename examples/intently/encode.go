package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/quaternion"
)

func setupEncode(flags *flag.FlagSet) action {
	l := newLines(flags)
	var paths []string
	flags.Func("vocabulary", "a JSON `FILE` of words to add to English and Arabic; repeats", func(path string) error {
		paths = append(paths, path)
		return nil
	})
	return func(ctx context.Context, c console, args []string) error {
		vocabularies := []quaternion.Vocabulary{quaternion.English(), quaternion.Arabic()}
		for _, path := range paths {
			v, err := readVocabulary(path)
			if err != nil {
				return err
			}
			vocabularies = append(vocabularies, v)
		}
		encoder, err := quaternion.NewEncoder(vocabularies...)
		if err != nil {
			return err
		}
		return l.serve(ctx, c, args, func(_ context.Context, q query) (answer, error) {
			return encoded{encoder.Encode(q.Text)}, nil
		})
	}
}

func readVocabulary(path string) (v quaternion.Vocabulary, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return v, err
	}
	text, err := datafile.Text(data)
	if err != nil {
		return v, fmt.Errorf("%s: %w", path, err)
	}
	in := json.NewDecoder(strings.NewReader(text))
	in.DisallowUnknownFields()
	if err := in.Decode(&v); err != nil {
		return v, fmt.Errorf("%s is not a vocabulary in JSON: %w", path, err)
	}
	if _, err := in.Token(); !errors.Is(err, io.EOF) {
		return v, fmt.Errorf("%s has more text after its vocabulary", path)
	}
	// Checked alone, so that a problem is reported with its file.
	if _, err := quaternion.NewEncoder(v); err != nil {
		return v, fmt.Errorf("%s: %w", path, err)
	}
	return v, nil
}

type encoded struct{ quaternion.Vector }

func (e encoded) describe(w io.Writer) {
	entity := e.Entity()
	if entity == "" {
		entity = "(no entity)"
	}
	if e.Negated {
		entity += ", negated"
	}
	fmt.Fprintf(w, "%s %s  (confidence %.2f)\n", e.Action, entity, e.Confidence)
	if others := e.Others(); len(others) > 0 {
		fmt.Fprintf(w, "  also        %s\n", strings.Join(others, ", "))
	}
	if e.Attributes != 0 {
		fmt.Fprintf(w, "  attributes  %s\n", strings.ReplaceAll(e.Attributes.String(), "|", ", "))
	}
	q := e.Quaternion
	fmt.Fprintf(w, "  type        %s (%d)\n  regime      %s\n  quaternion  w %.2f  x %.2f  y %.2f  z %.2f\n", e.Type, e.Type, e.Regime, q.W, q.X, q.Y, q.Z)
}
