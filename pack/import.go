package pack

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/packio/datafile"
	"github.com/intently/intently/internal/packio/importer"
)

// Imported is what Import made of another tool's files.
type Imported struct {
	// Format is Rasa, LUIS, CLU, Dialogflow ES, Alexa, Snips, hassil or table.
	Format string
	// Packs are valid together. Their IDs are safe as file names.
	Packs []*Pack
	// Notes lists what was dropped or changed, with its place in the source.
	Notes []Problem
}

// Import converts a file, a folder or a zip of another tool: Rasa, LUIS, Azure
// CLU, Dialogflow ES, Alexa, Snips, hassil, or a CSV or TSV of text and intent.
// It detects the format. What it can't carry over is a note; an *Error means that nothing
// could be read.
func Import(path string) (*Imported, error) { return ImportLanguage(path, "") }

// ImportLanguage is Import for one language, such as "de", of a checkout of Home
// Assistant's intents. Any other source gets the language if it names none itself.
func ImportLanguage(path, language string) (*Imported, error) {
	return importFS(datafile.Disk{}, path, language)
}

func importFS(fsys fs.FS, path, language string) (*Imported, error) {
	bot, err := importer.Read(fsys, filepath.ToSlash(path), language)
	if failure, ok := errors.AsType[*importer.Failure](err); ok {
		return nil, &Error{Problems: asProblems(failure.Notes)}
	} else if err != nil {
		return nil, fmt.Errorf("importing: %w", err)
	}
	base := path
	if full, err := filepath.Abs(path); err == nil { // "." has a name too
		base = full
	}
	base = filepath.Base(base)
	id := cmp.Or(slug(bot.Name), slug(strings.TrimSuffix(base, filepath.Ext(base))), "imported")
	packs := asPacks(id, bot)
	if err := Validate(packs...); err != nil {
		return nil, fmt.Errorf("importing %s gave an invalid pack: %w", path, err)
	}
	return &Imported{Format: bot.Format, Packs: packs, Notes: asProblems(bot.Notes)}, nil
}

func asProblems(notes []importer.Note) []Problem {
	var out []Problem
	for _, n := range notes {
		out = append(out, Problem{File: n.File, Line: n.Line, Message: n.Message})
	}
	return out
}

func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) })
	return strings.Trim(fmt.Sprintf("%.40s", strings.Join(words, "-")), "-")
}

// manyValues is where lists would bury the intents, and get a file of their own.
const manyValues = 300

func asPacks(id string, bot *importer.Bot) []*Pack {
	var entities []Entity
	declared, values := map[string]bool{}, 0
	for _, e := range bot.Entities {
		entities = append(entities, asEntity(e))
		declared[e.Name], values = true, values+len(e.Values)
	}
	var packs []*Pack
	for part := range slices.Chunk(bot.Intents, maxIntents) {
		p := &Pack{ID: id, Name: bot.Name, Description: bot.Description, Locale: bot.Locale}
		if len(bot.Intents) > maxIntents {
			p.ID = fmt.Sprintf("%s-%d", id, len(packs)+1)
		}
		var used names
		for _, in := range part {
			p.Intents = append(p.Intents, asIntent(in))
			for _, name := range in.Types() {
				if declared[name] && used.add(name) { // so that each file also loads alone
					p.Entities = append(p.Entities, Entity{Name: name})
				}
			}
		}
		packs = append(packs, p)
	}
	if len(packs) == 1 && values <= manyValues {
		packs[0].Entities = entities
	} else if len(entities) > 0 {
		packs = append(packs, &Pack{ID: id + "-entities", Locale: bot.Locale, Entities: entities})
	}
	if len(bot.Ignored) > 0 {
		packs[0].Modifiers = map[string][]string{"skip": bot.Ignored}
	}
	return packs
}

func asEntity(e *importer.Entity) Entity {
	if e.BuiltIn != "" {
		return Entity{Type: entity.Type(e.BuiltIn), Values: e.Values}
	}
	return Entity{Name: e.Name, Values: e.Values, Patterns: e.Patterns, Open: e.Open, Range: e.Range, Step: e.Step, Multiplier: e.Multiplier}
}

func asIntent(in *importer.Intent) Intent {
	out := Intent{ID: in.ID, Category: Category(in.Category), ConfirmationRequired: in.Confirm, Priority: in.Priority, States: in.States}
	for _, t := range in.Templates {
		out.Patterns = append(out.Patterns, Pattern{Type: PatternTemplate, Value: t.Text, Locale: t.Locale})
	}
	for _, e := range in.Examples {
		out.Examples = append(out.Examples, Example(e))
	}
	for _, s := range in.Slots {
		slot := Slot{Name: s.Name, Type: s.Type, Required: s.Required, Prompt: s.Prompts[""], DefaultValue: s.Default, ValidationRule: s.Rule}
		if others := maps.Clone(s.Prompts); len(others) > 0 {
			if delete(others, ""); len(others) > 0 {
				slot.Prompts = others
			}
		}
		out.Slots = append(out.Slots, slot)
	}
	return out
}
