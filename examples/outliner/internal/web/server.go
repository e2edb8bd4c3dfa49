// Package web serves the outliner's page and the JSON API behind it.
package web

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"

	"github.com/intently/intently/examples/outliner/internal/copilot"
	"github.com/intently/intently/examples/outliner/internal/notes"
	"github.com/intently/intently/intent/llm"
)

//go:embed static
var static embed.FS

// maxBody bounds a request's JSON.
const maxBody = 1 << 20

// A Provider is a service that the user can choose. Its key stays inside Open.
type Provider struct {
	Name   string   `json:"name"`
	Label  string   `json:"label"`
	Models []string `json:"models"` // suggestions; the user may type another

	Open func(model string) (llm.Model, error) `json:"-"`
}

// A Setup tells the user how to get a Provider.
type Setup struct {
	Label string `json:"label"`
	How   string `json:"how"`
}

// Config is what a server needs. Store and Copilot are required.
type Config struct {
	Store     *notes.Store
	Copilot   *copilot.Copilot
	Providers []Provider
	Setup     []Setup

	// Host is a name under which the server may be asked for, besides localhost and its own address.
	Host string
	// Password, if set, is demanded of every request by basic authentication.
	Password string
	Logger   *slog.Logger
}

type server struct {
	Config

	mu        sync.Mutex
	sessions  []session            // the one used last comes last
	approvals map[string]chan bool // open questions, by id
}

// New returns the app's handler. Its streams end when their request's context does.
func New(cfg Config) http.Handler {
	cfg.Logger = cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler))
	s := &server{Config: cfg, approvals: map[string]chan bool{}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, static, "static/index.html") })
	mux.Handle("GET /static/{file}", http.FileServerFS(static))
	mux.HandleFunc("GET /images/{path...}", s.image)
	mux.HandleFunc("GET /api/changes", s.changes)
	mux.HandleFunc("POST /api/chat", s.chat)
	for pattern, handler := range map[string]func(*http.Request) (any, error){
		"GET /api/pages":            s.listPages,
		"POST /api/pages":           s.createPage,
		"GET /api/page":             s.getPage,
		"DELETE /api/page":          s.deletePage,
		"GET /api/blocks":           s.findBlocks,
		"POST /api/edits":           s.edit,
		"POST /api/renames":         s.renamePage,
		"POST /api/undo":            s.takeBack(s.Store.Undo),
		"POST /api/redo":            s.takeBack(s.Store.Redo),
		"GET /api/providers":        s.providers,
		"POST /api/approvals/{id}":  s.answer,
		"DELETE /api/sessions/{id}": s.clear,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if answer, err := handler(r); err != nil {
				s.fail(w, r, err)
			} else {
				writeJSON(w, http.StatusOK, answer)
			}
		})
	}
	return s.guard(http.MaxBytesHandler(mux, maxBody))
}

func readJSON(r *http.Request, into any) error {
	body, err := io.ReadAll(r.Body) // to its end, after which the server notices a client that leaves
	if err == nil {
		err = json.Unmarshal(body, into)
	}
	if err != nil {
		return fmt.Errorf("%w: the request's JSON: %w", notes.ErrInvalid, err)
	}
	return nil
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client has left
}

func writeError(w http.ResponseWriter, status int, code, message string) {
	writeJSON(w, status, map[string]any{"error": map[string]string{"code": code, "message": message}})
}

func (s *server) fail(w http.ResponseWriter, r *http.Request, err error) {
	status, code := http.StatusInternalServerError, "UNKNOWN"
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		status, code = http.StatusRequestEntityTooLarge, "TOO_LARGE"
	case errors.Is(err, notes.ErrNotFound):
		status, code = http.StatusNotFound, "NOT_FOUND"
	case errors.Is(err, notes.ErrConflict), errors.Is(err, notes.ErrExists):
		status, code = http.StatusConflict, "CONFLICT"
	case errors.Is(err, notes.ErrForbidden):
		status, code = http.StatusForbidden, "FORBIDDEN"
	case errors.Is(err, notes.ErrInvalid):
		status, code = http.StatusBadRequest, "INVALID"
	default:
		s.Logger.Error("a request failed", "route", r.Pattern, "error", err)
	}
	writeError(w, status, code, err.Error())
}
