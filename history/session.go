package history

import (
	"bytes"
	"iter"
	"slices"
	"time"

	"github.com/intently/intently/entity"
)

// A Turn is one thing that a user said, and what came of it.
type Turn struct {
	Text     string          `json:"text"`
	User     string          `json:"user,omitempty"`
	Intent   string          `json:"intentId"`
	Status   string          `json:"status"`
	Entities []entity.Entity `json:"entities,omitempty"`
	Time     time.Time       `json:"timestamp"`
	// ID, if it is set, tells the turn from every other of its session.
	ID string `json:"-"`
}

// A Session is one conversation's turns, and a state for each of its users.
// The zero value is an empty session.
//
// Assigning a Session makes an independent copy, at no cost, and its methods
// copy what goes in and out. A Store outside the process keeps it as JSON.
type Session struct {
	// Neither slice, nor anything that it points to, is ever written in place.
	turns  []*Turn // oldest first
	states []state // least recently set first
}

type state struct {
	user string
	data []byte
}

// IsZero reports whether s has no turn and no state.
func (s *Session) IsZero() bool { return len(s.turns) == 0 && len(s.states) == 0 }

// Append adds the newest turn.
func (s *Session) Append(t Turn) {
	t = t.clone()
	s.turns = with(s.turns, &t)
}

// SetStatus changes the status of the turn with an ID, if the session still has it.
func (s *Session) SetStatus(id, status string) {
	if i := slices.IndexFunc(s.turns, func(t *Turn) bool { return t.ID == id }); i >= 0 && id != "" {
		t := *s.turns[i]
		t.Status, s.turns = status, slices.Clone(s.turns)
		s.turns[i] = &t
	}
}

// Turns returns every user's turns, oldest first.
func (s *Session) Turns() []Turn {
	turns := make([]Turn, len(s.turns))
	for i, t := range s.turns {
		turns[i] = t.clone()
	}
	return turns
}

// Recent yields one user's turns, newest first.
func (s *Session) Recent(user string) iter.Seq[Turn] {
	turns := s.turns
	return func(yield func(Turn) bool) {
		for _, t := range slices.Backward(turns) {
			if t.User == user && !yield(t.clone()) {
				return
			}
		}
	}
}

// State returns what SetState was last given for the user, or nil.
func (s *Session) State(user string) []byte {
	if i := s.find(user); i >= 0 {
		return bytes.Clone(s.states[i].data)
	}
	return nil
}

// SetState keeps data, such as a pending question, for the user. Empty data
// removes the state. The bytes mean nothing to a Store: whoever writes them
// gives them a version.
func (s *Session) SetState(user string, data []byte) {
	i := s.find(user)
	if i < 0 && len(data) == 0 {
		return
	}
	states := append(make([]state, 0, len(s.states)+1), s.states...)
	if i >= 0 {
		states = slices.Delete(states, i, i+1)
	}
	if len(data) > 0 {
		states = append(states, state{user, bytes.Clone(data)})
	}
	s.states = states
}

// Trim keeps at most the newest turns, and the states of the users whose state
// was set last. A Store calls it before saving.
func (s *Session) Trim(turns, users int) {
	s.turns, s.states = last(s.turns, turns), last(s.states, users)
}

func (s *Session) find(user string) int {
	return slices.IndexFunc(s.states, func(st state) bool { return st.user == user })
}

func with[T any](list []T, item T) []T {
	return append(append(make([]T, 0, len(list)+1), list...), item)
}

// last copies, so that what was dropped can be collected.
func last[T any](list []T, n int) []T {
	if len(list) <= n {
		return list
	}
	return append([]T(nil), list[len(list)-max(n, 0):]...)
}
