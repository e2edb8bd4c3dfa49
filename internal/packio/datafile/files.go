package datafile

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// Disk is the host's file system. Unlike os.DirFS it takes any path, so that
// a message names a file as the user did.
type Disk struct{}

// Open opens a file or a folder.
func (Disk) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat follows links, and doesn't block on a pipe as opening one would.
func (Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// Files returns root if it is a file. If it is a folder, it returns the files
// below it that have one of the extensions, sorted, leaving out what is hidden
// or belongs to other tools. Links to files are followed, links to folders not.
func Files(fsys fs.FS, root string, extensions ...string) (files []string, folder bool, err error) {
	if root != "" {
		root = path.Clean(root)
	}
	info, err := fs.Stat(fsys, root)
	if err != nil {
		return nil, false, err
	}
	if !info.IsDir() {
		return []string{root}, false, nil
	}
	err = fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == root:
			return err
		case entry.IsDir() && ignored(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || ignored(entry.Name()) || !slices.Contains(extensions, Ext(name)):
			return nil
		}
		// A broken link is kept, so that reading it reports the fault.
		if info, err := fs.Stat(fsys, name); err != nil || info.Mode().IsRegular() {
			files = append(files, name)
		}
		return nil
	})
	slices.Sort(files)
	return files, true, err
}

func ignored(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".agentvoice" || strings.HasPrefix(name, "~$") ||
		name == "node_modules" || name == "__MACOSX"
}
