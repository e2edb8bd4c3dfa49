package dialog

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/history"
	"github.com/intently/intently/quaternion"
)

// version is that of State's JSON. Stores hold it, so every later release must
// read it. Version 1 had only a question and a vector, under the same names.
const version = 2

// The limits of a State.
const (
	mostInterrupted = 3
	mostWaiting     = 12 // behind one question
	mostRunning     = 32
)

// How long a question waits for its answer, by Input.Now.
const (
	confirmationLife = 2 * time.Minute
	questionLife     = 10 * time.Minute
	// clockSkew is how far another replica's clock may be ahead.
	clockSkew = 10 * time.Second
)

// A State is what a session keeps for one user besides turns.
type State struct {
	Version int `json:"version"`
	// Question is the task whose question the user's next turn may answer.
	Question *Task `json:"question,omitempty"`
	// Interrupted has the tasks that other requests came between, the oldest first.
	Interrupted []*Task `json:"interrupted,omitempty"`
	// Running has the IDs of the turns that wait for their handlers.
	Running  []string          `json:"running,omitempty"`
	Secret   *Secret           `json:"secret,omitempty"`
	Receipts []Receipt         `json:"receipts,omitempty"`
	Vector   quaternion.Vector `json:"vector,omitzero"`
}

// A Task is a request that is being worked on, and the question that it raises.
type Task struct {
	Request
	// Heard is the recogniser's lowest confidence in any of its turns.
	Heard float64 `json:"heard"`
	// Replaces has the values of the request that ran, and that this one corrects.
	Replaces []entity.Entity `json:"replaces,omitempty"`
	// Then has the further requests of its sentence.
	Then []*Task `json:"then,omitempty"`

	Status Status `json:"status,omitempty"`
	// Slot is the one that is asked about. A choice without one is between Rivals.
	Slot string `json:"slot,omitempty"`
	// Number is an answer for Slot that still needs its unit.
	Number string `json:"number,omitempty"`
	// Rejected has the values of Slot that a handler refused. "8 then" keeps the day of one.
	Rejected []entity.Entity `json:"rejected,omitempty"`
	// Prompt is the question, if a handler worded it.
	Prompt   string `json:"prompt,omitempty"`
	Language string `json:"language,omitempty"`
	Token    string `json:"token,omitempty"`
	// Asked is by Input.Now, and Opened by the host's clock.
	Asked  time.Time `json:"asked,omitzero"`
	Opened time.Time `json:"opened,omitzero"`
	// Unseen is true until the question is known to have been returned to the
	// caller. A store may save it and still report an error.
	Unseen bool `json:"unseen,omitempty"`
	// Useless counts the turns that didn't answer it.
	Useless int `json:"useless,omitempty"`
}

// Decode reads a stored state. One that is damaged counts as none, which runs
// nothing; one from a later release is an error, so that it is kept.
func Decode(data []byte) (State, error) {
	if len(data) == 0 {
		return State{}, nil
	}
	var state State
	err := json.Unmarshal(data, &state)
	if state.Version > version {
		return State{}, fmt.Errorf("the dialog has the format %d: %w", state.Version, history.ErrNewerFormat)
	}
	if err != nil || state.Version < 1 || slices.ContainsFunc(state.tasks(), (*Task).damaged) {
		return State{}, nil
	}
	return state, nil
}

// Encode returns the state for a store, which is nothing if it is empty.
func (s State) Encode() ([]byte, error) {
	lists := len(s.Interrupted) + len(s.Running) + len(s.Receipts)
	if lists == 0 && s.Question == nil && s.Secret == nil && s.Vector == (quaternion.Vector{}) {
		return nil, nil
	}
	s.Version = version
	return json.Marshal(s)
}

// Token returns that of the open question, or "".
func (s *State) Token() string {
	if s.Question == nil {
		return ""
	}
	return s.Question.Token
}

// Awaits reports whether a question is open at a time.
func (s *State) Awaits(now time.Time) bool { return s.Question != nil && !s.Question.expired(now) }

// Unseen reports whether a token's question is open, and not known to have reached the caller.
func (s *State) Unseen(token string) bool {
	return token != "" && s.Token() == token && s.Question.Unseen
}

// MarkSeen notes that a token's question is being returned to the caller.
func (s *State) MarkSeen(token string) {
	if s.Unseen(token) {
		s.Question.Unseen = false
	}
}

func (s *State) tasks() []*Task {
	if s.Question == nil {
		return s.Interrupted
	}
	return append(slices.Clip(s.Interrupted), s.Question)
}

func (q *Task) damaged() bool {
	return q == nil || q.Frame == nil || slices.Contains(q.Rivals, nil) ||
		slices.ContainsFunc(q.Then, func(next *Task) bool { return next.damaged() || len(next.Then) > 0 })
}

func (q *Task) expired(now time.Time) bool {
	life := questionLife
	if q.Status == NeedsConfirmation {
		life = confirmationLife
	}
	age := now.Sub(q.Asked)
	return age > life || age < -clockSkew
}

// forgetStale drops the questions that have waited too long, or that the packs
// or the host's states no longer allow.
func (t *turn) forgetStale() {
	stale := func(q *Task) bool {
		in := t.intent(q.Frame)
		return q.expired(t.Now) || in == nil || (q.Slot != "" || q.Status == NeedsSlot) && in.Slot(q.Slot) == nil
	}
	if q := t.state.Question; q != nil && stale(q) {
		t.state.Question = nil
	}
	t.state.Interrupted = slices.DeleteFunc(t.state.Interrupted, stale)
}
