package pack

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"

	"github.com/intently/intently/internal/packio/datafile"
)

// Load reads a JSON or YAML file, or every pack in a folder and the folders
// below it, in the order of their paths. A folder's other files are passed
// over. The packs are validated together, and an *Error lists what is wrong.
func Load(path string) ([]*Pack, error) { return load(datafile.Disk{}, filepath.ToSlash(path)) }

// LoadFS is Load for a file system such as an embed.FS.
func LoadFS(fsys fs.FS, path string) ([]*Pack, error) {
	if fsys == nil {
		return nil, fmt.Errorf("loading packs from %s: the file system is nil", path)
	}
	return load(fsys, path)
}

// Parse reads and validates one pack. The name places its problems, and its
// extension, if it has one, chooses between JSON and YAML.
func Parse(name string, data []byte) (*Pack, error) {
	var l loader
	l.parse(name, data, false)
	packs, err := l.finish()
	if err != nil {
		return nil, err
	}
	return packs[0], nil
}

func load(fsys fs.FS, root string) ([]*Pack, error) {
	files, inFolder, err := datafile.Files(fsys, root, ".json", ".jsonc", ".yaml", ".yml")
	if err != nil {
		return nil, fmt.Errorf("loading packs: %w", err)
	}
	var l loader
	for _, file := range files {
		if data, err := datafile.ReadFile(fsys, file); err != nil {
			l.skip(unreadable(file, err))
		} else {
			l.parse(file, data, inFolder)
		}
	}
	if len(l.packs) == 0 && len(l.problems) == 0 {
		l.skip(Problem{File: root, Message: "the folder holds no pack: no .json, .yaml or .yml file with an id and intents"})
	}
	return l.finish()
}

type loader struct {
	packs    []*Pack
	problems problems
	// partial is true when a pack couldn't be read, so that a name which seems
	// undeclared may be declared there.
	partial bool
}

func (l *loader) skip(p Problem) {
	l.problems.add(p)
	l.partial = true
}

// packWords tells a broken pack from a broken file of another kind.
var packWords = regexp.MustCompile(`(?im)\bintents\b|^(\{\s*| {0,4}")"?id"?\s*:`)

// parse adds the pack in data. In a folder, a file that is plainly something
// else is no fault.
func (l *loader) parse(file string, data []byte, inFolder bool) {
	text, err := datafile.Text(data)
	var root *node
	if err == nil {
		root, err = datafile.Parse(file, text)
	} else {
		text = string(data)
	}
	switch {
	case err != nil:
		if !inFolder || packWords.MatchString(text) {
			l.skip(unreadable(file, err))
		}
	case inFolder && !looksLikePack(root):
	case root == nil:
		l.skip(Problem{File: file, Line: 1, Message: "the file is empty; a pack needs an id and intents"})
	case foreign(root) != "":
		l.skip(Problem{File: file, Line: root.Line, Message: fmt.Sprintf(
			`this is a file of %s, not a pack; convert it with "intently import" or pack.Import`, foreign(root))})
	default:
		if p := newDecoder(file, &l.problems).pack(root); p != nil {
			l.packs = append(l.packs, p)
		} else {
			l.partial = true
		}
	}
}

func looksLikePack(root *node) bool {
	if root.Is(datafile.List) { // a pack in brackets deserves its error
		return len(root.Items) > 0 && root.Items[0].Get("intents") != nil
	}
	if root.Get("id") == nil {
		return root.Get("intents") != nil && foreign(root) == ""
	}
	return hasNear(root, "intents") || root.Get("entities") != nil || root.Get("modifiers") != nil || root.Get("words") != nil && root.Get("locale") != nil
}

// foreign names the tool that a file without an id was written for, if it shows.
func foreign(root *node) string {
	switch {
	case root.Get("id") != nil:
	case root.Get("nlu") != nil, root.Get("responses") != nil && root.Get("language") == nil:
		return "Rasa"
	case root.Get("luis_schema_version") != nil:
		return "LUIS"
	case root.Get("interactionModel") != nil:
		return "Alexa"
	case root.Get("language") != nil && root.Get("intents").Is(datafile.Map):
		return "hassil"
	}
	return ""
}

func (l *loader) finish() ([]*Pack, error) {
	spellSlotTypes(l.packs)
	// A value that couldn't be read would fail validation too, confusingly.
	type place struct{ file, field string }
	failed, misspelt := map[place]bool{}, map[place]bool{}
	var all problems
	for _, p := range l.problems {
		if at := (place{p.File, p.Field}); !failed[at] || p.Message != weightRule {
			failed[at] = true
			all.add(p)
		}
		if name := suggested.FindStringSubmatch(p.Message); name != nil {
			misspelt[place{p.File, parent(p.Field) + "." + name[1]}] = true
		}
	}
next:
	for _, p := range validate(l.packs, l.partial, true) {
		if misspelt[place{p.File, p.Field}] || misspelt[place{p.File, "." + p.Field}] {
			continue
		}
		for field := p.Field; ; field = parent(field) {
			if failed[place{p.File, field}] {
				continue next
			}
			if field == "" {
				break
			}
		}
		all.add(p)
	}
	if err := all.err(); err != nil {
		return nil, err
	}
	return l.packs, nil
}

var suggested = regexp.MustCompile(`^unknown field; did you mean "(.+)"\?$`)

// spellSlotTypes reads "number" as Number, unless an entity has that name.
func spellSlotTypes(packs []*Pack) {
	declared := map[string]bool{}
	for _, p := range packs {
		for _, e := range p.Entities {
			declared[e.Name] = true
		}
	}
	for _, p := range packs {
		for _, in := range p.Intents {
			for i, s := range in.Slots {
				if !declared[s.Type] {
					in.Slots[i].Type = spelt(s.Type, slotTypes)
				}
			}
		}
	}
}
