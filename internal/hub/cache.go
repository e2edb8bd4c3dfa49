package hub

import (
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// A cache is the folder of one repository:
//
//	blobs/HASH             a file's content
//	snapshots/COMMIT/FILE  a link to a blob
//	refs/REVISION          a commit
//	.no_exist/COMMIT/FILE  a file that the commit lacks
//
// Everything gets its name by a rename, once it is whole. So processes need no
// lock, and one that is killed leaves only a temporary file.
type cache string

const (
	temporarySuffix = ".intently.incomplete"
	// abandonedAfter is how long a temporary file is left unwritten before it is deleted.
	abandonedAfter = time.Hour
)

func (c cache) path(parts ...string) string         { return filepath.Join(string(c), filepath.Join(parts...)) }
func (c cache) blob(hash string) string             { return c.path("blobs", hash) }
func (c cache) snapshot(commit, name string) string { return c.path("snapshots", commit, name) }

func (c cache) hasSnapshot(commit string) bool { return commit != "" && exists(c.snapshot(commit, "")) }
func (c cache) isAbsent(commit, name string) bool {
	return exists(c.path(".no_exist", commit, name))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// markAbsent may fail, which only costs a request the next time.
func (c cache) markAbsent(commit, name string) {
	_ = c.write(c.path(".no_exist", commit, name), func(*os.File) error { return nil })
}

func (c cache) commitOf(revision string) string {
	data, _ := os.ReadFile(c.path("refs", revision))
	return commitHash.FindString(strings.TrimSpace(string(data)))
}

func (c cache) setCommit(revision, commit string) error {
	return c.write(c.path("refs", revision), func(to *os.File) error {
		_, err := to.WriteString(commit)
		return err
	})
}

// has reports whether the file is there, and whole if its link gives its hash.
func (c cache) has(commit, name string) bool {
	path := c.snapshot(commit, name)
	if target, err := os.Readlink(path); err == nil && contentHash.MatchString(filepath.Base(target)) {
		return matches(path, filepath.Base(target))
	}
	return exists(path)
}

// link gives a blob its name in a commit.
func (c cache) link(commit, name, hash string) error {
	path, temporary := c.snapshot(commit, name), c.temporary()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	target := filepath.Join(strings.Repeat("../", strings.Count(name, "/")+2), "blobs", hash)
	if os.Symlink(target, temporary) != nil { // Windows lets few users make one
		return c.write(path, func(to *os.File) error { return copyFile(to, c.blob(hash)) })
	}
	defer os.Remove(temporary)
	return os.Rename(temporary, path)
}

func (c cache) temporary() string { return c.blob(rand.Text() + temporarySuffix) }

// write creates or replaces the file at path, or else leaves nothing.
func (c cache) write(path string, fill func(*os.File) error) error {
	c.sweep()
	if err := errors.Join(os.MkdirAll(c.blob(""), 0o777), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return cacheError(err)
	}
	file, err := os.Create(c.temporary())
	if err != nil {
		return cacheError(err)
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := fill(file); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return cacheError(err)
	}
	return cacheError(os.Rename(file.Name(), path))
}

// cacheError hides fs.ErrNotExist, which would be taken for the hub's word.
func cacheError(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New(err.Error())
	}
	if err != nil {
		return fmt.Errorf("writing to the cache: %w", err)
	}
	return nil
}

// sweep deletes what killed processes left.
func (c cache) sweep() {
	entries, _ := os.ReadDir(c.blob(""))
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasSuffix(entry.Name(), temporarySuffix) && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(c.blob(entry.Name()))
		}
	}
}

// contentHash is the SHA-256 of a large file, or git's name for a small one.
var contentHash = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// hasher returns the kind of hash that want is, for a file of that size.
func hasher(want string, size int64) hash.Hash {
	if len(want) == hex.EncodedLen(sha256.Size) {
		return sha256.New()
	}
	h := sha1.New()
	fmt.Fprintf(h, "blob %d\x00", size)
	return h
}

func matches(path, want string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	h := hasher(want, info.Size())
	return copyFile(h, path) == nil && hex.EncodeToString(h.Sum(nil)) == want
}

func copyFile(to io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}
