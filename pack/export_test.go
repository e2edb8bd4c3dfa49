package pack

import "io/fs"

// ImportFS lets tests import without a disk.
func ImportFS(fsys fs.FS, path string) (*Imported, error) { return importFS(fsys, path, "") }
