package web

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/examples/outliner/internal/copilot"
	"github.com/intently/intently/examples/outliner/internal/notes"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/pack"
)

const (
	// maxSessions bounds the conversations in memory. Each tab has one.
	maxSessions = 32
	// maxMessage bounds what the user types, in bytes.
	maxMessage = 64 << 10
)

type session struct {
	id   string
	conv *copilot.Conversation
}

type chatRequest struct {
	Text, Session, Locale, TimeZone string
	Provider, Model                 string
	View                            copilot.View
	Allow                           pack.Access
}

// chat runs the copilot, and streams its steps as lines of JSON. Closing the connection stops the run.
func (s *server) chat(w http.ResponseWriter, r *http.Request) {
	var in chatRequest
	var model llm.Model
	err := readJSON(r, &in)
	if err == nil {
		model, err = s.openModel(in)
	}
	if err == nil && len(in.Text) > maxMessage {
		err = fmt.Errorf("%w: the message is longer than %d KiB", notes.ErrInvalid, maxMessage>>10)
	}
	if err != nil {
		s.fail(w, r, err)
		return
	}
	now := time.Now()
	if zone, err := time.LoadLocation(in.TimeZone); err == nil && in.TimeZone != "" {
		now = now.In(zone)
	}

	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	out := &transcript{out: newStream(w, "application/x-ndjson"), store: s.Store, stop: stop}
	conv := s.conversation(in.Session)
	for step, err := range s.Copilot.Run(ctx, conv, copilot.Request{
		Text: in.Text, Locale: in.Locale, Now: now, View: in.View, Allow: in.Allow, Model: model,
		Approve: func(ctx context.Context, p copilot.Preview) (bool, error) { return s.ask(ctx, out, p) },
		Moved:   func(v copilot.View) { out.send(event{Type: "view", View: &v}) },
	}) {
		if err != nil {
			out.send(event{Type: "error", Text: err.Error(), Reason: whyRunFailed(err)})
			break
		}
		out.step(step)
	}
	if needs := conv.Needs(); needs > pack.AccessNone {
		out.send(event{Type: "needs", Access: needs.String()})
	}
	out.send(event{Type: "done"})
}

func (s *server) openModel(in chatRequest) (llm.Model, error) {
	i := slices.IndexFunc(s.Providers, func(p Provider) bool { return p.Name == in.Provider || in.Provider == "" })
	if i < 0 {
		return nil, fmt.Errorf("%w: the provider %q is not set up on the server", notes.ErrInvalid, in.Provider)
	}
	p, name := s.Providers[i], strings.TrimSpace(in.Model)
	if name == "" && len(p.Models) > 0 {
		name = p.Models[0]
	}
	model, err := p.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", notes.ErrInvalid, err)
	}
	return model, nil
}

func (s *server) providers(*http.Request) (any, error) {
	providers := []Provider{}
	for _, p := range s.Providers {
		p.Models = append([]string{}, p.Models...) // not null
		providers = append(providers, p)
	}
	return map[string]any{"providers": providers, "setup": append([]Setup{}, s.Setup...)}, nil
}

// conversation returns a session's Conversation. An empty id shares nothing.
func (s *server) conversation(id string) *copilot.Conversation {
	found := session{id, new(copilot.Conversation)}
	if id == "" {
		return found.conv
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.sessions, func(known session) bool { return known.id == id }); i >= 0 {
		found = s.sessions[i]
		s.sessions = slices.Delete(s.sessions, i, i+1)
	} else if len(s.sessions) == maxSessions {
		s.sessions = slices.Delete(s.sessions, 0, 1)
	}
	s.sessions = append(s.sessions, found)
	return found.conv
}

func (s *server) clear(r *http.Request) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions = slices.DeleteFunc(s.sessions, func(known session) bool { return known.id == r.PathValue("id") })
	return struct{}{}, nil
}

// ask shows a preview, and waits for the request that answers it.
func (s *server) ask(ctx context.Context, out *transcript, preview copilot.Preview) (bool, error) {
	id, answer := rand.Text(), make(chan bool, 1)
	s.mu.Lock()
	s.approvals[id] = answer
	s.mu.Unlock()
	defer s.takeApproval(id)

	out.send(event{Type: "approval", ID: id, Preview: &preview})
	select {
	case approved := <-answer:
		return approved, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func (s *server) answer(r *http.Request) (any, error) {
	var in struct{ Approve bool }
	if err := readJSON(r, &in); err != nil {
		return nil, err
	}
	answer := s.takeApproval(r.PathValue("id"))
	if answer == nil {
		return nil, fmt.Errorf("%w: the question is no longer open", notes.ErrNotFound)
	}
	answer <- in.Approve
	return struct{}{}, nil
}

func (s *server) takeApproval(id string) chan bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	answer := s.approvals[id]
	delete(s.approvals, id)
	return answer
}
