package web

import (
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/intently/intently/examples/outliner/internal/notes"
	"github.com/intently/intently/examples/outliner/internal/outline"
	"github.com/intently/intently/examples/outliner/internal/render"
)

// pollInterval is how soon an edit by another program shows.
const pollInterval = time.Second

type pageEntry struct {
	Name    string `json:"name"`
	Blocks  int    `json:"blocks"`
	Preview string `json:"preview"`
}

type pageView struct {
	Name    string      `json:"name"`
	Path    string      `json:"path"`
	Problem string      `json:"problem,omitempty"`
	Blocks  []blockView `json:"blocks"`
}

type blockView struct {
	ID       string       `json:"id"`
	Kind     outline.Kind `json:"kind"`
	Marker   string       `json:"marker"`
	Depth    int          `json:"depth"`
	Indent   int          `json:"indent"` // a heading's section is not indented
	Text     string       `json:"text"`
	HTML     string       `json:"html"`
	Task     string       `json:"task,omitempty"`
	Revision string       `json:"revision"`
}

var taskStates = map[string]string{"[ ] ": "open", "[x] ": "done", "[X] ": "done"}

func viewBlock(b notes.Block, pages *notes.Snapshot) blockView {
	v := blockView{ID: b.ID, Kind: b.Kind, Marker: b.Marker, Depth: b.Depth, Text: b.Text, Revision: b.Revision()}
	for i, blocks := b.Parent, b.Page.Doc.Blocks; i >= 0 && blocks[i].Kind == outline.Item && v.Indent < outline.MaxDepth; i = blocks[i].Parent {
		v.Indent++
	}
	text := b.Text
	if box := text[:min(len(text), 4)]; b.Kind == outline.Item && taskStates[box] != "" {
		v.Task, text = taskStates[box], text[len(box):]
	}
	if b.Kind == outline.Heading {
		text = "\u200b" + text // or "## 1. Plan" would show as a list
	}
	v.HTML = render.HTML(text, pages, path.Dir(b.Page.Path))
	return v
}

func (s *server) listPages(*http.Request) (any, error) {
	entries, pages := []pageEntry{}, s.Store.Snapshot()
	for _, p := range pages.Pages {
		var starts []string
		for i := range min(len(p.Doc.Blocks), 3) {
			starts = append(starts, p.Block(i).Summary())
		}
		entries = append(entries, pageEntry{pages.Address(p), len(p.Doc.Blocks), strings.Join(starts, " · ")})
	}
	undo, redo := s.Store.History()
	return map[string]any{"pages": entries, "undo": undo, "redo": redo}, nil
}

func (s *server) getPage(r *http.Request) (any, error) {
	pages := s.Store.Snapshot()
	p, err := pages.Page(r.URL.Query().Get("name"))
	if err != nil {
		return nil, err
	}
	v := pageView{Name: p.Name, Path: p.Path, Blocks: []blockView{}}
	if p.Err != nil {
		v.Problem = p.Err.Error()
	}
	for _, b := range p.Blocks() {
		v.Blocks = append(v.Blocks, viewBlock(b, pages))
	}
	return v, nil
}

func (s *server) commit(plan *notes.Plan, err error) (notes.Result, error) {
	if err != nil {
		return notes.Result{}, err
	}
	return s.Store.Commit(plan)
}

func (s *server) createPage(r *http.Request) (any, error) {
	var in struct{ Name string }
	if err := readJSON(r, &in); err != nil {
		return nil, err
	}
	result, err := s.commit(s.Store.PlanPage(in.Name, nil))
	return pageEntry{Name: notes.PageName(result.Path)}, err
}

func (s *server) deletePage(r *http.Request) (any, error) {
	p, err := s.Store.Snapshot().Page(r.URL.Query().Get("name"))
	if err != nil {
		return nil, err
	}
	result, err := s.commit(s.Store.PlanTrash(p.Path))
	return map[string]string{"path": result.Path}, err
}

func (s *server) renamePage(r *http.Request) (any, error) {
	var in struct{ Name, To string }
	if err := readJSON(r, &in); err != nil {
		return nil, err
	}
	p, err := s.Store.Snapshot().Page(in.Name)
	if err != nil {
		return nil, err
	}
	to := notes.PageName(strings.TrimSpace(in.To))
	if to == "" || strings.HasSuffix(to, "/") {
		return nil, fmt.Errorf("%w: a page needs a name", notes.ErrInvalid)
	}
	result, err := s.commit(s.Store.PlanMove(p.Path, to+path.Ext(p.Path)))
	return pageEntry{Name: notes.PageName(result.Path)}, err
}

// findBlocks serves the search and the completion of mentions.
func (s *server) findBlocks(r *http.Request) (any, error) {
	const defaultLimit = 8
	query, pages := r.URL.Query().Get("query"), s.Store.Snapshot()
	limit, err := strconv.Atoi(r.URL.Query().Get("limit"))
	if err != nil {
		limit = defaultLimit
	}
	hits, total, matches := []map[string]string{}, 0, notes.Matcher(query)
	for b := range pages.All() {
		if b.Text == "" || !matches(b.Text) {
			continue
		}
		if total++; total <= limit {
			hits = append(hits, map[string]string{"id": b.ID, "page": pages.Address(b.Page), "text": b.Summary(), "excerpt": b.Excerpt(query)})
		}
	}
	return map[string]any{"blocks": hits, "total": total}, nil
}

// changes sends an event at once, and another whenever the notes change.
func (s *server) changes(w http.ResponseWriter, r *http.Request) {
	out := newStream(w, "text/event-stream")
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for sent := -1; ; {
		pages, changed := s.Store.Watch()
		if pages.Version != sent {
			sent = pages.Version
			if out.write(fmt.Appendf(nil, "data: %d\n\n", sent)) != nil {
				return
			}
		}
		select {
		case <-changed:
		case <-poll.C:
		case <-r.Context().Done():
			return
		}
	}
}

// SVG is missing on purpose: it can hold scripts.
var imageTypes = []string{"image/png", "image/jpeg", "image/gif", "image/webp"}

// image serves a picture of the notes folder, and no other kind of file.
func (s *server) image(w http.ResponseWriter, r *http.Request) {
	f, err := s.Store.OpenFile(r.PathValue("path"))
	if err != nil {
		s.fail(w, r, err)
		return
	}
	defer f.Close()
	start := make([]byte, 512)
	n, _ := io.ReadFull(f, start) // a short file is judged by what there is
	kind := http.DetectContentType(start[:n])
	if !slices.Contains(imageTypes, kind) {
		s.fail(w, r, fmt.Errorf("%w: the file is no PNG, JPEG, GIF or WebP image", notes.ErrForbidden))
		return
	}
	w.Header().Set("Content-Type", kind)
	http.ServeContent(w, r, "", time.Time{}, f)
}
