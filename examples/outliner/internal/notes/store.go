// Package notes keeps a folder of Markdown pages, and never damages one.
//
// The files are the only state. Every call looks at the folder first, so other
// programs may edit it at any time. A change is made in two steps: a Plan
// method works out what would happen, which can be shown to a person, and
// [Store.Commit] carries out exactly that, or nothing. [Store.Undo] takes it back.
package notes

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/intently/intently/examples/outliner/internal/outline"
)

// What can go wrong, besides failures of the disk. Test with [errors.Is].
var (
	ErrNotFound  = errors.New("not found")
	ErrExists    = errors.New("name taken")
	ErrConflict  = errors.New("conflict")
	ErrForbidden = errors.New("not allowed")
	ErrInvalid   = errors.New("invalid")
)

// A Store is a folder of notes. It is safe for concurrent use.
type Store struct {
	root *os.Root

	mu      sync.Mutex
	pages   map[string]*Page // by path
	seen    map[string]stamp // by path
	issued  map[string]bool  // every block id so far, so that a stale one never finds another block
	current *Snapshot
	changed chan struct{}

	done, undone []Change // the latest comes last
}

// A stamp is how a file looked when it was last read.
type stamp struct {
	size           int64
	mode           fs.FileMode
	modified, read time.Time
}

// clockGrain is the coarsest step of file times. A file that was read within
// it of being written may have been written again without its time changing.
const clockGrain = 2 * time.Second

func (was stamp) vouchesFor(now stamp) bool {
	return was.size == now.size && was.mode == now.mode && was.modified.Equal(now.modified) && was.read.Sub(was.modified).Abs() > clockGrain
}

// Open opens the folder, and creates it if need be.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("opening the notes folder: %w", err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("opening the notes folder: %w", err)
	}
	return &Store{
		root: root, pages: map[string]*Page{}, seen: map[string]stamp{}, issued: map[string]bool{},
		current: newSnapshot(0, nil), changed: make(chan struct{}),
	}, nil
}

// Close releases the folder.
func (s *Store) Close() error { return s.root.Close() }

// Snapshot returns the pages as they are on disk now.
func (s *Store) Snapshot() *Snapshot {
	snapshot, _ := s.Watch()
	return snapshot
}

// Watch is Snapshot, with a channel that is closed when the Store makes or
// notices the next change. It notices outside edits whenever it is called.
func (s *Store) Watch() (*Snapshot, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scan()
	return s.current, s.changed
}

// Knows reports whether a block has had this id since the Store was opened.
func (s *Store) Knows(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.issued[id]
}

// scan brings the pages up to date with the disk.
func (s *Store) scan() {
	found := s.walk()
	dirty := false
	gone := map[string]*Page{} // by text, to recognise a page that was renamed
	for name, p := range s.pages {
		if _, ok := found[name]; !ok {
			gone[p.Doc.Source], dirty = p, true
			delete(s.pages, name)
			delete(s.seen, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		now, was := found[name], s.seen[name]
		old := s.pages[name]
		if old != nil && was.vouchesFor(now) {
			continue
		}
		s.seen[name] = now
		text, err := s.readText(name)
		if old != nil && old.Doc.Source == text && (old.Err == nil) == (err == nil) {
			continue
		}
		if old == nil {
			old = gone[text]
			delete(gone, text)
		}
		doc := outline.Parse(text)
		p := s.newPage(name, doc, matchIDs(old, doc))
		p.Err, p.Modified, dirty = err, now.modified, true
		s.pages[name] = p
	}
	if dirty {
		s.publish()
	}
}

// walk finds the pages. What cannot be listed is passed over, so that it does not hide the rest.
func (s *Store) walk() map[string]stamp {
	found, now := map[string]stamp{}, time.Now()
	_ = fs.WalkDir(s.root.FS(), ".", func(name string, e fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case strings.HasPrefix(e.Name(), "."):
			if e.IsDir() {
				return fs.SkipDir
			}
		case e.Type().IsRegular() && isPage(name):
			if info, err := e.Info(); err == nil {
				found[name] = stamp{size: info.Size(), mode: info.Mode(), modified: info.ModTime(), read: now}
			}
		}
		return nil
	})
	return found
}

func (s *Store) publish() {
	s.current = newSnapshot(s.current.Version+1, slices.Collect(maps.Values(s.pages)))
	close(s.changed)
	s.changed = make(chan struct{})
}

func isPage(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".md" || ext == ".markdown"
}

// PageName returns the name of the page at a path.
func PageName(file string) string {
	if isPage(file) {
		return strings.TrimSuffix(file, path.Ext(file))
	}
	return file
}

// fold makes equal what a person takes for the same; macOS stores Hangul in names decomposed.
func fold(s string) string { return strings.ToLower(norm.NFC.String(s)) }
