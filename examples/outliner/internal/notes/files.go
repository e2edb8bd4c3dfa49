package notes

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/intently/intently/examples/outliner/internal/outline"
)

// An Entry is a file or a folder.
type Entry struct {
	Name   string `json:"name"`
	Folder bool   `json:"folder,omitempty"`
	Size   int64  `json:"size,omitempty"`
}

// List returns what is in a folder, less hidden files and links. The notes folder itself is "".
func (s *Store) List(dir string) ([]Entry, error) {
	dir, err := s.checkPath(dir)
	if err != nil {
		return nil, err
	}
	if info, err := s.root.Lstat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%w: there is no folder %q", ErrNotFound, dir)
	}
	found, err := fs.ReadDir(s.root.FS(), dir)
	entries := []Entry{}
	for _, e := range found {
		switch info, err := e.Info(); {
		case err != nil || strings.HasPrefix(e.Name(), "."):
		case e.IsDir():
			entries = append(entries, Entry{Name: e.Name(), Folder: true})
		case e.Type().IsRegular():
			entries = append(entries, Entry{Name: e.Name(), Size: info.Size()})
		}
	}
	return entries, err
}

// Read returns a text file's clean path and its text.
func (s *Store) Read(name string) (file, text string, err error) {
	if file, err = s.checkPath(name); err == nil {
		text, err = s.readText(file)
	}
	return file, text, err
}

// OpenFile opens any plain file for reading.
func (s *Store) OpenFile(name string) (*os.File, error) {
	name, err := s.checkPath(name)
	if err != nil {
		return nil, err
	}
	if _, err := s.statFile(name); err != nil {
		return nil, err
	}
	return s.root.Open(name)
}

// PlanPage creates a page with its blocks, all at once. A "/" in the name puts it in a folder.
func (s *Store) PlanPage(name string, drafts []outline.Draft) (*Plan, error) {
	name = strings.TrimSpace(PageName(strings.TrimSpace(name)))
	if name == "" || strings.HasSuffix(name, "/") {
		return nil, fmt.Errorf("%w: a page needs a name", ErrInvalid)
	}
	text := ""
	if len(drafts) > 0 {
		edit, err := outline.Parse("").InsertUnder(-1, drafts)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
		}
		text = edit.Doc.Source
	}
	return s.PlanCreate(name+".md", text)
}

// PlanCreate creates a file, and the folders above it.
func (s *Store) PlanCreate(name, text string) (*Plan, error) {
	name, err := s.checkNew(name, "")
	if err == nil {
		err = checkText(name, text)
	}
	if err != nil {
		return nil, err
	}
	return &Plan{Action: Create, Path: name, After: text, written: text}, nil
}

// PlanWrite replaces a file's text, or creates the file.
func (s *Store) PlanWrite(name, text string) (*Plan, error) {
	file, before, err := s.Read(name)
	if errors.Is(err, ErrNotFound) {
		return s.PlanCreate(name, text)
	}
	if err != nil {
		return nil, err
	}
	// Models write "\n" and no byte order mark, whatever they read.
	if n := strings.Count(before, "\n"); n > 0 && n == strings.Count(before, "\r\n") && !strings.Contains(text, "\r") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if strings.HasPrefix(before, "\ufeff") {
		text = "\ufeff" + strings.TrimPrefix(text, "\ufeff")
	}
	if err := checkText(file, text); err != nil {
		return nil, err
	}
	return &Plan{Action: Overwrite, Path: file, Before: before, After: text, written: text}, nil
}

// PlanMove gives a file a path that is free. The links to it, and its own, are rewritten to lead where they did.
func (s *Store) PlanMove(from, to string) (*Plan, error) {
	plan, err := s.PlanTrash(from)
	if err != nil {
		return nil, err
	}
	if plan.To, err = s.checkNew(to, plan.Path); err != nil {
		return nil, err
	}
	plan.Action, plan.After = Move, plan.Before
	plan.Others = s.relink(plan.Path, plan.To)
	if len(plan.Others) > 0 && strings.ContainsAny(plan.To, "[]|`") {
		return nil, fmt.Errorf("%w: a link cannot hold a name with [, ], | or `", ErrInvalid)
	}
	return plan, nil
}

// PlanTrash moves a file to the trash folder.
func (s *Store) PlanTrash(name string) (*Plan, error) {
	name, err := s.checkPath(name)
	if err != nil {
		return nil, err
	}
	info, err := s.statFile(name)
	if err != nil {
		return nil, err
	}
	text, _ := s.readText(name) // a picture can be moved too, with nothing to show
	return &Plan{Action: Trash, Path: name, Before: text, file: info}, nil
}

// checkNew is checkPath for a file that is yet to be, perhaps as the new name of self.
func (s *Store) checkNew(name, self string) (string, error) {
	name, err := s.checkPath(name)
	if err != nil {
		return "", err
	}
	// The folder may be synchronised to a system that cannot tell these two apart.
	for _, p := range s.Snapshot().byName[fold(PageName(name))] {
		if isPage(name) && p.Path != self {
			return "", fmt.Errorf("%w: the page %q is there already", ErrExists, p.Name)
		}
	}
	return name, s.checkFree(name, self)
}
