package copilot

import (
	"fmt"
	"path"
	"strings"

	"github.com/intently/intently/examples/outliner/internal/notes"
	"github.com/intently/intently/intent/agent"
)

func fileTools() []agent.Tool {
	const c = "file"
	return []agent.Tool{
		reads(c, "list_directory", "List a folder's files and folders.", listDirectory),
		reads(c, "read_file", "Read a text file as it is on disk.", readFile),
		changes(c, replaces, "write_file", "Replace a file's whole text. Read all of it first.", writeFile),
		changes(c, adds, "create_file", "Create a text file that does not exist yet.", createFile),
		changes(c, replaces, "rename_file", "Rename a file or page within its folder. Links to it follow.", renameFile),
		changes(c, replaces, "move_file", "Move a file or page to another folder, which is created if need be. Links to it follow.", moveFile),
		changes(c, deletes, "delete_file", "Move a file to the trash.", deleteFile),
	}
}

type (
	pathArg struct {
		Path string `json:"path" jsonschema:"within the notes folder: Home/Garden.md"`
	}
	contentArgs struct {
		pathArg
		Content string `json:"content"`
	}
	directory struct {
		Entries    []notes.Entry `json:"entries"`
		NextOffset int           `json:"next_offset,omitempty"`
	}
	excerpt struct {
		Path       string `json:"path"`
		NextOffset int    `json:"next_offset,omitempty"`
		Content    string `json:"content"`
	}
)

func listDirectory(t *turn, in struct {
	Path string `json:"path,omitempty" jsonschema:"default: the notes folder"`
	offsetArg
}) (d directory, err error) {
	entries, err := t.store.List(in.Path)
	d.Entries, d.NextOffset = window(entries, in.Offset, func(e notes.Entry) int { return len(e.Name) })
	return d, err
}

func readFile(t *turn, in struct {
	pathArg
	offsetArg
}) (excerpt, error) {
	file, text, err := t.store.Read(in.Path)
	if err != nil {
		return excerpt{}, err
	}
	start := len(head(text, max(in.Offset, 0)))
	if start == 0 {
		t.conv.files.note(file, text)
	}
	e := excerpt{Path: file, Content: head(text[start:], budget)}
	if end := start + len(e.Content); end < len(text) {
		e.NextOffset = end
	} else if start == 0 {
		t.conv.noteFile(t.store.Snapshot(), file, text)
	}
	return e, nil
}

func writeFile(t *turn, in contentArgs) (*change, error) {
	plan, err := t.store.PlanWrite(in.Path, in.Content)
	switch {
	case err != nil:
		return nil, err
	case plan.Action == notes.Create:
		return createFile(t, in)
	}
	return &change{Plan: plan, title: fmt.Sprintf("Overwrite “%s”?", plan.Path)}, t.conv.files.check(plan.Path, plan.Before)
}

func createFile(t *turn, in contentArgs) (*change, error) {
	plan, err := t.store.PlanCreate(in.Path, in.Content)
	return &change{Plan: plan, title: fmt.Sprintf("Create “%s”?", in.Path)}, err
}

func renameFile(t *turn, in struct {
	pathArg
	Name string `json:"new_name"`
}) (*change, error) {
	name, from := strings.TrimSpace(in.Name), path.Clean(strings.TrimSpace(in.Path))
	if name == "" || strings.Contains(name, "/") {
		return nil, fmt.Errorf("%w: the new name must be one without a folder; move_file changes the folder", notes.ErrInvalid)
	}
	// A page stays a page when it is renamed to "Plan v1.2".
	if ext := path.Ext(from); path.Ext(name) == "" || notes.PageName(from) != from && notes.PageName(name) == name {
		name += ext
	}
	plan, err := t.store.PlanMove(from, path.Dir(from)+"/"+name)
	return &change{Plan: plan, title: fmt.Sprintf("Rename “%s”?", from)}, err
}

func moveFile(t *turn, in struct {
	pathArg
	Folder string `json:"folder" jsonschema:"empty for the notes folder itself"`
}) (*change, error) {
	from := path.Clean(strings.TrimSpace(in.Path))
	folder := strings.TrimSpace(in.Folder)
	if path.Base(folder) == path.Base(from) { // models also give the whole new path
		folder = path.Dir(folder)
	}
	plan, err := t.store.PlanMove(from, path.Join(strings.TrimRight(folder, "/"), path.Base(from)))
	return &change{Plan: plan, title: fmt.Sprintf("Move “%s”?", from)}, err
}

func deleteFile(t *turn, in pathArg) (*change, error) {
	plan, err := t.store.PlanTrash(in.Path)
	return &change{Plan: plan, title: fmt.Sprintf("Delete “%s”?", in.Path)}, err
}
