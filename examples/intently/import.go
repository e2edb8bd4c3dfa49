package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/intently/intently/pack"
)

func setupImport(flags *flag.FlagSet) action {
	force := flags.Bool("force", false, "replace files of the same name in DIR")
	id := flags.String("id", "", "the packs' `ID` and file name (default the bot's name, or the source's)")
	language := flags.String("language", "", "the `LANGUAGE` to take from Home Assistant's intents, or of a source that names none")
	return func(_ context.Context, c console, args []string) error {
		if len(args) != 2 {
			return errors.New("give a SOURCE (a file, a folder or a zip) and a DIR for the packs")
		}
		return importPacks(c, args[0], args[1], *id, *language, *force)
	}
}

func importPacks(c console, source, dir, id, language string, force bool) error {
	if id != "" && (!filepath.IsLocal(id) || filepath.Base(id) != id || id[0] == '.') {
		return fmt.Errorf("--id %q is not a plain file name", id)
	}
	imported, err := pack.ImportLanguage(source, language)
	if err != nil {
		return err
	}
	if id != "" {
		if err := renameImported(imported.Packs, id); err != nil {
			return err
		}
	}
	// Every file is checked before any is written, so that a refusal leaves DIR as it was.
	paths, contents := make([]string, len(imported.Packs)), make([]bytes.Buffer, len(imported.Packs))
	for i, p := range imported.Packs {
		paths[i] = filepath.Join(dir, p.ID+".yaml")
		if err := p.WriteYAML(&contents[i]); err != nil {
			return err
		}
		if _, err := pack.Parse(paths[i], contents[i].Bytes()); err != nil {
			return fmt.Errorf("the pack would not load: %w", err)
		}
		if err := checkImportTarget(source, paths[i], force); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, note := range imported.Notes {
		fmt.Fprintln(c.out, note)
	}
	for i, p := range imported.Packs {
		if err := replaceImported(paths[i], contents[i].Bytes()); err != nil {
			return err
		}
		examples, patterns := 0, 0
		for _, in := range p.Intents {
			examples, patterns = examples+len(in.Examples), patterns+len(in.Patterns)
		}
		fmt.Fprintf(c.out, "Wrote %s (intents: %d, examples: %d, patterns: %d, entities: %d)\n",
			paths[i], len(p.Intents), examples, patterns, len(p.Entities))
	}
	if !slices.ContainsFunc(imported.Packs, hasCategories) {
		fmt.Fprintln(c.out, "Every intent is a command. Give those that only answer the category query or conversational.")
	}
	fmt.Fprintf(c.out, "Format: %s. Notes on what was dropped or changed: %d. Next: intently check --pack %s\n",
		imported.Format, len(imported.Notes), dir)
	return nil
}

func hasCategories(p *pack.Pack) bool {
	return slices.ContainsFunc(p.Intents, func(in pack.Intent) bool { return in.Category != "" })
}

// renameImported follows the naming of Import: ID, or ID-1, ID-2, and ID-entities.
func renameImported(packs []*pack.Pack, id string) error {
	split := len(packs) > 1 && len(packs[1].Intents) > 0
	for i, p := range packs {
		switch {
		case len(p.Intents) == 0:
			p.ID = id + "-entities"
		case split:
			p.ID = fmt.Sprintf("%s-%d", id, i+1)
		default:
			p.ID = id
		}
	}
	return pack.Validate(packs...)
}

func checkImportTarget(source, path string, force bool) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	from, _ := os.Stat(source)
	to, _ := os.Stat(path)
	switch {
	case os.SameFile(from, to):
		return fmt.Errorf("%s is the source itself; choose another DIR or --id", path)
	case !force:
		return fmt.Errorf("%s exists; choose another DIR or --id, or replace it with --force", path)
	}
	return nil
}

// replaceImported leaves the old file whole if the new one can't be written.
func replaceImported(path string, data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".import-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Close(), os.Chmod(temp.Name(), 0o644)); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
