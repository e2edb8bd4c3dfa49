package api

import (
	"net/http"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/history"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/rules/template"
)

func (s *server) classify(r *http.Request) (any, error) {
	req, err := s.read(r, "")
	if err != nil {
		return nil, err
	}
	return s.Processor.Classify(r.Context(), req)
}

func (s *server) turn(r *http.Request) (any, error) {
	req, err := s.read(r, r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return s.Processor.Process(r.Context(), req)
}

func (s *server) history(r *http.Request) (any, error) {
	turns, err := s.Processor.History(r.Context(), r.PathValue("id"))
	return map[string]any{"turns": append([]history.Turn{}, turns...)}, err
}

func (s *server) forget(r *http.Request) (any, error) {
	return nil, s.Processor.ClearHistory(r.Context(), r.PathValue("id"))
}

func (s *server) extract(r *http.Request) (any, error) {
	req, err := s.readText(r)
	if err != nil {
		return nil, err
	}
	found, err := s.extractor.Extract(r.Context(), entity.Input{Text: req.Text, Locale: req.Locale, Now: req.Now, Workspace: req.Workspace})
	if err != nil {
		return nil, &intent.Error{Code: intent.CodeEntityExtractionFailed, Message: err.Error(), Err: err}
	}
	return map[string]any{"entities": append([]entity.Entity{}, found...)}, nil
}

func (s *server) encode(r *http.Request) (any, error) {
	req, err := s.readText(r)
	if err != nil {
		return nil, err
	}
	return s.encoder.Encode(req.Text), nil
}

type (
	packsAnswer struct {
		Packs  []packSummary `json:"packs"`
		Loaded time.Time     `json:"loadedAt"`
		Error  string        `json:"reloadError,omitempty"`
	}
	packSummary struct {
		ID      string          `json:"id"`
		Version string          `json:"version,omitempty"`
		Intents []intentSummary `json:"intents"`
	}
	intentSummary struct {
		ID          string `json:"id"`
		Description string `json:"description,omitempty"`
		Example     string `json:"example,omitempty"`
	}
)

func (s *server) packs(*http.Request) (any, error) {
	status := s.Packs.Status()
	answer := packsAnswer{Loaded: status.Loaded}
	if status.Err != nil {
		answer.Error = status.Err.Error()
	}
	for _, p := range status.Packs {
		summary := packSummary{ID: p.ID, Version: p.Version, Intents: []intentSummary{}}
		for _, in := range p.Intents {
			if in.ID == intent.Unknown {
				continue
			}
			listed := intentSummary{ID: in.ID, Description: in.Description}
			if len(in.Examples) > 0 {
				listed.Example, _ = template.ParseExample(in.Examples[0].Text)
			}
			summary.Intents = append(summary.Intents, listed)
		}
		answer.Packs = append(answer.Packs, summary)
	}
	return answer, nil
}

func alive(*http.Request) (any, error) { return map[string]string{"status": "ok"}, nil }

// ready reads the session that no turn can name.
func (s *server) ready(r *http.Request) (any, error) {
	if _, err := s.Processor.History(r.Context(), ""); err != nil {
		return nil, err
	}
	return alive(r)
}
