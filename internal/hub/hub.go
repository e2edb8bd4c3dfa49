// Package hub presents a repository of the Hugging Face hub as a file system.
// Opening a file fetches it into the cache that the hub's own clients use.
package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Options are those of pretrained.Download.
type Options struct {
	Revision string
	Progress func(file string, done, total int64)
	Client   *http.Client
}

// A Repository is one revision of a model. It is not for concurrent use.
type Repository struct {
	ctx      context.Context
	remote   remote
	cache    cache
	offline  bool
	revision string
	// commit is empty until the cache or the hub has said what revision means.
	commit string
	absent []string
}

var (
	validName  = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)?$`)
	commitHash = regexp.MustCompile(`^[0-9a-f]{40}$`)
)

// Open reads the environment, and makes no request yet.
func Open(ctx context.Context, name string, o Options) (*Repository, error) {
	r := &Repository{ctx: ctx, revision: cmp.Or(o.Revision, "main")}
	if !validName.MatchString(name) || strings.Contains(name, "--") {
		return nil, fmt.Errorf("%q is not the name of a model, such as sentence-transformers/all-MiniLM-L6-v2", name)
	}
	if !isLocal(r.revision) {
		return nil, fmt.Errorf("%q is not a branch, a tag or a commit", r.revision)
	}
	home := homeDir()
	root := cmp.Or(pathVariable("HF_HUB_CACHE"), pathVariable("HUGGINGFACE_HUB_CACHE"), within(home, "hub"))
	if root == "" {
		return nil, errors.New("there is no home folder for the cache: set HF_HOME")
	}
	r.cache = cache(filepath.Join(root, "models--"+strings.ReplaceAll(name, "/", "--")))
	r.offline = slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv("HF_HUB_OFFLINE")))
	r.remote = remote{Options: o, token: token(home), patience: patience(),
		url: strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/") + "/" + name}
	if r.commit = r.revision; !commitHash.MatchString(r.commit) {
		r.commit = r.cache.commitOf(r.revision)
	}
	return r, ctx.Err()
}

// isLocal reports whether a name with slashes stays within a folder.
func isLocal(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil && name != "."
}

func homeDir() string {
	user, _ := os.UserHomeDir()
	return cmp.Or(pathVariable("HF_HOME"), within(cmp.Or(pathVariable("XDG_CACHE_HOME"), within(user, ".cache")), "huggingface"))
}

// pathVariable expands "~", which a Dockerfile or a service's unit leaves as it is.
func pathVariable(name string) string {
	if rest, ok := strings.CutPrefix(os.Getenv(name), "~/"); ok {
		user, _ := os.UserHomeDir()
		return within(user, rest)
	}
	return os.Getenv(name)
}

// within is empty if dir is.
func within(dir, name string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, name)
}

// token is the variable's, or the one that "hf auth login" saved.
func token(home string) string {
	saved, _ := os.ReadFile(cmp.Or(pathVariable("HF_TOKEN_PATH"), within(home, "token")))
	return strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), string(saved)))
}

func patience() time.Duration {
	if seconds, err := strconv.ParseInt(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT"), 10, 32); err == nil && seconds > 0 {
		return time.Duration(seconds) * time.Second
	}
	return time.Minute
}

// Open returns fs.ErrNotExist only if the hub has said that there is no such
// file. A model would be run wrongly without settings that it does have.
func (r *Repository) Open(name string) (fs.File, error) {
	if !isLocal(name) {
		return nil, fs.ErrInvalid
	}
	if r.commit != "" && r.cache.isAbsent(r.commit, name) {
		return nil, fs.ErrNotExist
	}
	if r.commit == "" || !r.cache.has(r.commit, name) {
		if r.offline {
			return nil, fmt.Errorf("the file is missing or damaged in %s, and HF_HUB_OFFLINE forbids fetching it", r.cache)
		}
		if err := r.fetch(name); err != nil {
			return nil, err
		}
	}
	return os.Open(r.cache.snapshot(r.commit, name))
}

// RememberAbsent notes in the cache which files the hub lacked, so that they
// aren't asked for again. Call it once they have proved needless: a mirror's
// passing 404 for the weights must not last.
func (r *Repository) RememberAbsent() {
	for _, name := range r.absent {
		r.cache.markAbsent(r.commit, name)
	}
}

func (r *Repository) fetch(name string) error {
	file, err := r.remote.describe(r.ctx, cmp.Or(r.commit, r.revision), name)
	if errors.Is(err, errNotFound) && r.cache.hasSnapshot(r.commit) {
		r.absent = append(r.absent, name)
		return fs.ErrNotExist
	}
	if err != nil {
		return err
	}
	// Every later file is asked for by commit, so that a branch that moves can't mix two.
	commit := cmp.Or(r.commit, file.commit)
	if !matches(r.cache.blob(file.hash), file.hash) {
		if err := r.cache.write(r.cache.blob(file.hash), func(to *os.File) error { return r.remote.download(r.ctx, commit, file, to) }); err != nil {
			return err
		}
	}
	if err := r.cache.link(commit, name, file.hash); err != nil {
		return cacheError(err)
	}
	if r.commit == "" {
		r.commit = commit
		return r.cache.setCommit(r.revision, commit)
	}
	return nil
}
