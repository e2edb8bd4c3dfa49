package pretrained_test

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/intent/pretrained"
)

const modelName = "acme/tiny"

var firstCommit, secondCommit = strings.Repeat("1a", 20), strings.Repeat("2b", 20)

// A hub answers as the real one does: it redirects within itself for a small
// file, and to another server for the weights.
type hub struct {
	*testing.T
	cache    string // the model's folder
	commits  map[string]fstest.MapFS
	requests atomic.Int32

	mu          sync.Mutex
	refs        map[string]string
	token       string
	sendWeights func(w http.ResponseWriter, r *http.Request, data []byte)
}

func newHub(t *testing.T) *hub {
	home := t.TempDir()
	h := &hub{T: t, cache: filepath.Join(home, "hub", "models--acme--tiny"),
		commits: map[string]fstest.MapFS{firstCommit: tiny(), secondCommit: tiny(replace("sentence_bert_config.json", "40", "5"))},
		refs:    map[string]string{"main": firstCommit, "refs/pr/1": secondCommit}}
	storage := httptest.NewServer(http.HandlerFunc(h.store))
	t.Cleanup(storage.Close)

	routes := http.NewServeMux()
	routes.HandleFunc("/acme/tiny/resolve/{revision}/{file...}", func(w http.ResponseWriter, r *http.Request) { h.resolve(w, r, storage.URL) })
	routes.HandleFunc("/acme/renamed/", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, strings.Replace(r.URL.Path, "renamed", "tiny", 1), http.StatusTemporaryRedirect)
	})
	routes.HandleFunc("/small/{commit}/{file...}", func(w http.ResponseWriter, r *http.Request) {
		data := h.commits[r.PathValue("commit")][r.PathValue("file")].Data
		w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data))))
		w.Header().Set("Content-Length", strconv.Itoa(len(data)))
		_, _ = w.Write(data)
	})
	routes.HandleFunc("/acme/portal/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Sign in to use this network") })
	routes.HandleFunc("/acme/busy/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) })
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)

	for _, name := range []string{"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_TOKEN", "HF_TOKEN_PATH", "HF_HUB_OFFLINE"} {
		t.Setenv(name, "")
	}
	t.Setenv("HF_HOME", home)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	return h
}

func (h *hub) resolve(w http.ResponseWriter, r *http.Request, storage string) {
	h.requests.Add(1)
	h.mu.Lock()
	defer h.mu.Unlock()
	commit, name := cmp.Or(h.refs[r.PathValue("revision")], r.PathValue("revision")), r.PathValue("file")
	file := h.commits[commit][name]
	w.Header().Set("X-Repo-Commit", commit)
	switch {
	case h.token != "" && r.Header.Get("Authorization") != "Bearer "+h.token:
		w.WriteHeader(http.StatusUnauthorized)
	case file == nil:
		w.WriteHeader(http.StatusNotFound)
	case name == weights:
		w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(file.Data)))
		w.Header().Set("X-Linked-Size", strconv.Itoa(len(file.Data)))
		http.Redirect(w, r, storage+"/"+commit, http.StatusFound)
	default:
		http.Redirect(w, r, "/small/"+commit+"/"+name, http.StatusTemporaryRedirect)
	}
}

func (h *hub) store(w http.ResponseWriter, r *http.Request) {
	assert.Empty(h, r.Header.Get("Authorization"), "the token is for the hub alone")
	h.mu.Lock()
	send, data := h.sendWeights, h.commits[r.URL.Path[1:]][weights].Data
	h.mu.Unlock()
	if send != nil {
		send(w, r, data)
	} else {
		_, _ = w.Write(data)
	}
}

func (h *hub) change(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f()
}

func (h *hub) download(o pretrained.Options) *pretrained.Model {
	h.Helper()
	model, err := pretrained.Download(h.Context(), modelName, o)
	require.NoError(h, err)
	return model
}

func (h *hub) refusal(o pretrained.Options) error {
	_, err := pretrained.Download(h.Context(), modelName, o)
	return err
}

// blobs counts the files that hold content, whole or not.
func (h *hub) blobs() int {
	entries, _ := os.ReadDir(filepath.Join(h.cache, "blobs"))
	return len(entries)
}

// commitOf tells the two commits' models apart by their length.
func commitOf(model *pretrained.Model) string {
	if len(model.Tokens("several letters")) == 5 {
		return secondCommit
	}
	return firstCommit
}

func TestDownloadFillsTheUsualCacheAndThenNeedsNoHub(t *testing.T) {
	h := newHub(t)
	progress := map[string][]int64{}
	options := pretrained.Options{Progress: func(file string, done, total int64) {
		assert.EqualValues(t, len(tiny()[file].Data), total)
		progress[file] = append(progress[file], done)
	}}
	want := vector(t, load(t, tiny()), "hello")
	assert.Equal(t, want, vector(t, h.download(options), "hello"))
	for name, file := range tiny() {
		require.NotEmpty(t, progress[name], name)
		assert.IsIncreasing(t, progress[name])
		assert.Equal(t, []int64{0, int64(len(file.Data))}, []int64{progress[name][0], progress[name][len(progress[name])-1]})
	}

	ref, err := os.ReadFile(filepath.Join(h.cache, "refs", "main"))
	require.NoError(t, err)
	assert.Equal(t, firstCommit, string(ref))
	assert.FileExists(t, filepath.Join(h.cache, "blobs", fmt.Sprintf("%x", sha256.Sum256(tiny()[weights].Data))))
	moved := filepath.Join(t.TempDir(), "elsewhere")
	require.NoError(t, os.Rename(h.cache, moved))
	_, err = pretrained.Load(filepath.Join(moved, "snapshots", firstCommit))
	require.NoError(t, err, "the links are relative")
	require.NoError(t, os.Rename(moved, h.cache))

	clear(progress)
	h.requests.Store(0)
	assert.Equal(t, want, vector(t, h.download(options), "hello"))
	assert.Zero(t, h.requests.Load())
	assert.Empty(t, progress)
}

func TestOfflineUsesOnlyTheCache(t *testing.T) {
	h := newHub(t)
	delete(h.commits[firstCommit], "modules.json") // which a model may lack
	t.Setenv("HF_HUB_OFFLINE", "true")
	assert.ErrorContains(t, h.refusal(pretrained.Options{}), "HF_HUB_OFFLINE")
	assert.Zero(t, h.requests.Load())

	t.Setenv("HF_HUB_OFFLINE", "0")
	h.download(pretrained.Options{})
	t.Setenv("HF_HUB_OFFLINE", "1")
	h.download(pretrained.Options{})

	require.NoError(t, os.Remove(filepath.Join(h.cache, "snapshots", firstCommit, "sentence_bert_config.json")))
	assert.ErrorContains(t, h.refusal(pretrained.Options{}), "sentence_bert_config.json: the file is missing", "its defaults might be wrong")
}

func TestARevisionIsABranchOrACommit(t *testing.T) {
	h := newHub(t)
	assert.Equal(t, secondCommit, commitOf(h.download(pretrained.Options{Revision: "refs/pr/1"})))
	assert.Equal(t, firstCommit, commitOf(h.download(pretrained.Options{Revision: firstCommit})))
	assert.Equal(t, len(tiny())+1, h.blobs(), "commits share the files that are the same")
	assert.ErrorContains(t, h.refusal(pretrained.Options{Revision: "v9"}), "no such model, revision or file")
	assert.ErrorContains(t, h.refusal(pretrained.Options{Revision: strings.Repeat("3c", 20)}), "no such model, revision or file")
	assert.ErrorContains(t, h.refusal(pretrained.Options{Revision: "../../up"}), "is not a branch")
}

func TestABranchThatMovesDoesNotMixTwoCommits(t *testing.T) {
	h := newHub(t)
	move := func(string, int64, int64) { h.change(func() { h.refs["main"] = secondCommit }) }
	assert.Equal(t, firstCommit, commitOf(h.download(pretrained.Options{Progress: move})))
}

func TestABadNameOrAnswerIsExplained(t *testing.T) {
	newHub(t)
	for name, want := range map[string]string{
		"acme/absent": "acme/absent: config.json: the hub has no such model",
		"acme/portal": "didn't say the file's commit, hash and size",
		"acme/busy":   "429 Too Many Requests",
		"":            "is not the name of a model",
		"../tiny":     "is not the name of a model",
		"acme--tiny":  "is not the name of a model",
		"a/b/c":       "is not the name of a model",
	} {
		_, err := pretrained.Download(t.Context(), name, pretrained.Options{})
		assert.ErrorContains(t, err, want)
	}
	_, err := pretrained.Download(t.Context(), "acme/renamed", pretrained.Options{})
	assert.NoError(t, err)
}

func TestAModelThatCannotBeRunIsRefusedBeforeItsWeightsAreFetched(t *testing.T) {
	h := newHub(t)
	replace("config.json", "bert", "llama")(h.commits[firstCommit])
	assert.ErrorContains(t, h.refusal(pretrained.Options{}), `"llama" is not supported`)
	assert.Equal(t, 1, h.blobs())
}

func TestWeightsThatWereNotFoundAreAskedForAgain(t *testing.T) {
	h := newHub(t)
	delete(h.commits[firstCommit], weights)
	assert.ErrorIs(t, h.refusal(pretrained.Options{}), fs.ErrNotExist)
	h.change(func() { h.commits[firstCommit] = tiny() })
	h.download(pretrained.Options{})
}

func TestAPrivateModelNeedsTheToken(t *testing.T) {
	h := newHub(t)
	h.token = "open-sesame"
	assert.ErrorContains(t, h.refusal(pretrained.Options{}), "HF_TOKEN")

	require.NoError(t, os.WriteFile(filepath.Join(os.Getenv("HF_HOME"), "token"), []byte(h.token+"\n"), 0o600))
	h.download(pretrained.Options{})

	h.change(func() { h.token = "another" })
	t.Setenv("HF_TOKEN", "another")
	h.download(pretrained.Options{Revision: secondCommit})
}

func TestTheCacheIsWhereTheVariablesSay(t *testing.T) {
	h, user := newHub(t), t.TempDir()
	t.Setenv("HOME", user)
	t.Setenv("USERPROFILE", user)
	t.Setenv("HF_HOME", "")
	for _, c := range []struct{ variable, value, want string }{ // each overrides those before it
		{"XDG_CACHE_HOME", "", ".cache/huggingface/hub"},
		{"XDG_CACHE_HOME", filepath.Join(user, "xdg"), "xdg/huggingface/hub"},
		{"HF_HOME", "~/hf", "hf/hub"},
		{"HF_HUB_CACHE", filepath.Join(user, "models"), "models"},
	} {
		t.Setenv(c.variable, c.value)
		h.download(pretrained.Options{})
		assert.DirExists(t, filepath.Join(user, c.want, "models--acme--tiny"))
	}
}

func TestAFailedDownloadLeavesNothingBroken(t *testing.T) {
	half := func(w http.ResponseWriter, data []byte) {
		_, _ = w.Write(data[:len(data)/2])
		_ = http.NewResponseController(w).Flush()
	}
	hang := func(w http.ResponseWriter, r *http.Request, data []byte) { half(w, data); <-r.Context().Done() }
	for want, send := range map[string]func(http.ResponseWriter, *http.Request, []byte){
		"unexpected EOF":   func(w http.ResponseWriter, _ *http.Request, data []byte) { half(w, data); panic(http.ErrAbortHandler) },
		"stopped after":    func(w http.ResponseWriter, _ *http.Request, data []byte) { half(w, data) },
		"its hash is":      func(w http.ResponseWriter, _ *http.Request, data []byte) { half(w, data); half(w, data); half(w, data) },
		"500":              func(w http.ResponseWriter, _ *http.Request, _ []byte) { w.WriteHeader(http.StatusInternalServerError) },
		"nothing for 2s":   hang,
		"context canceled": hang,
	} {
		t.Run(want, func(t *testing.T) {
			h := newHub(t)
			h.sendWeights = send
			if want == "nothing for 2s" {
				t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "2")
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			_, err := pretrained.Download(ctx, modelName, pretrained.Options{Progress: func(file string, done, _ int64) {
				if want == "context canceled" && file == weights && done > 0 {
					cancel()
				}
			}})
			assert.ErrorContains(t, err, want)
			assert.ErrorContains(t, err, "acme/tiny: model.safetensors: ")
			assert.Equal(t, len(tiny())-1, h.blobs())

			h.change(func() { h.sendWeights = nil })
			h.download(pretrained.Options{})
		})
	}
}

func TestADamagedFileInTheCacheIsFetchedAgain(t *testing.T) {
	h := newHub(t)
	want := vector(t, h.download(pretrained.Options{}), "hello")
	for name, file := range tiny() {
		file.Data[len(file.Data)-2] ^= 1
		require.NoError(t, os.WriteFile(filepath.Join(h.cache, "snapshots", firstCommit, name), file.Data, 0o666))
		var fetched []string
		model := h.download(pretrained.Options{Progress: func(file string, done, _ int64) {
			if done == 0 {
				fetched = append(fetched, file)
			}
		}})
		assert.Equal(t, []string{name}, fetched)
		assert.Equal(t, want, vector(t, model, "hello"))
	}
	require.NoError(t, os.WriteFile(filepath.Join(h.cache, "refs", "main"), nil, 0o666))
	require.NoError(t, os.RemoveAll(filepath.Join(h.cache, "blobs")))
	h.download(pretrained.Options{})
}

func TestACacheWithoutLinksIsRead(t *testing.T) {
	h := newHub(t)
	require.NoError(t, os.CopyFS(filepath.Join(h.cache, "snapshots", firstCommit), tiny()))
	require.NoError(t, os.CopyFS(filepath.Join(h.cache, "refs"), fstest.MapFS{"main": {Data: []byte(firstCommit)}}))
	h.download(pretrained.Options{})
	assert.Zero(t, h.requests.Load())
}

func TestWhatAKilledProcessLeftIsDeletedLater(t *testing.T) {
	h := newHub(t)
	blobs := filepath.Join(h.cache, "blobs")
	require.NoError(t, os.CopyFS(blobs, fstest.MapFS{"old.intently.incomplete": {}, "new.intently.incomplete": {}, "pythons.incomplete": {}}))
	for _, name := range []string{"old.intently.incomplete", "pythons.incomplete"} {
		require.NoError(t, os.Chtimes(filepath.Join(blobs, name), time.Time{}, time.Now().Add(-24*time.Hour)))
	}
	h.download(pretrained.Options{})
	left, err := fs.Glob(os.DirFS(blobs), "*.incomplete")
	require.NoError(t, err)
	assert.Equal(t, []string{"new.intently.incomplete", "pythons.incomplete"}, left)
}

// Downloads share nothing but the folder, so goroutines stand for processes.
func TestDownloadsAtOnceAllSucceed(t *testing.T) {
	const downloads = 4
	h := newHub(t)
	var arrived, done sync.WaitGroup
	arrived.Add(downloads)
	h.sendWeights = func(w http.ResponseWriter, _ *http.Request, data []byte) {
		_, _ = w.Write(data[:len(data)/2])
		arrived.Done()
		arrived.Wait()
		_, _ = w.Write(data[len(data)/2:])
	}
	for range downloads {
		done.Go(func() {
			if !assert.NoError(t, h.refusal(pretrained.Options{})) {
				arrived.Done()
			}
		})
	}
	done.Wait()
	assert.Equal(t, len(tiny()), h.blobs())
}
