package entity

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/intently/intently/internal/extract"
)

// A Workspace is what the user is looking at. Every field is optional.
type Workspace struct {
	// Files are what paths are resolved in. Without them a path is reported as said.
	Files *Files
	// ActiveFile is the path of the file in front, and Language its VS Code
	// language id.
	ActiveFile string
	Language   string
	Selection  string
	OpenFiles  []string
	// RecentSymbols gives spoken names their spelling: "load all" is loadAll.
	RecentSymbols []string
	Branch        string
}

// Files is an immutable index of a workspace's files. Build it once, and again
// when files come or go.
type Files extract.Files

const maxFiles = 1_000_000

// IndexFiles lists the regular files of fsys. It leaves out links, folders that
// it may not read, and .git, .hg, .svn and node_modules.
func IndexFiles(fsys fs.FS) (*Files, error) {
	return IndexRoots(map[string]fs.FS{".": fsys})
}

// IndexRoots is IndexFiles for several roots. Each path starts with its root's name.
func IndexRoots(roots map[string]fs.FS) (*Files, error) {
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(roots)) {
		if roots[name] == nil || !fs.ValidPath(name) {
			return nil, fmt.Errorf("entity: the root %q needs a file system and a name that is a relative path", name)
		}
		err := fs.WalkDir(roots[name], ".", func(p string, d fs.DirEntry, err error) error {
			switch {
			case p == ".":
				return err
			case errors.Is(err, fs.ErrPermission), errors.Is(err, fs.ErrNotExist):
				return nil
			case err != nil:
				return err
			case d.IsDir() && slices.Contains([]string{".git", ".hg", ".svn", "node_modules"}, d.Name()):
				return fs.SkipDir
			case len(paths) == maxFiles:
				return fmt.Errorf("there are more than %d files", maxFiles)
			case d.Type().IsRegular():
				paths = append(paths, path.Join(name, p))
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("entity: indexing the root %q: %w", name, err)
		}
	}
	return (*Files)(extract.NewFiles(paths)), nil
}

// NewFiles indexes a list of paths, such as an editor already has. They are
// relative to the workspace, with either kind of slash.
func NewFiles(paths ...string) (*Files, error) {
	if len(paths) > maxFiles {
		return nil, fmt.Errorf("entity: there are %d paths, and the most is %d", len(paths), maxFiles)
	}
	clean := make([]string, len(paths))
	for i, p := range paths {
		clean[i] = path.Clean(strings.ReplaceAll(p, `\`, "/"))
		if !fs.ValidPath(clean[i]) || clean[i] == "." || strings.Contains(clean[i], ":/") {
			return nil, fmt.Errorf("entity: %q is not a path inside the workspace", p)
		}
	}
	return (*Files)(extract.NewFiles(clean)), nil
}
