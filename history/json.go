package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/intently/intently/entity"
)

const formatVersion = 1

// ErrNewerFormat means that a session was saved by a later release, in a format
// that this one can't read. A Store must not overwrite such a session.
var ErrNewerFormat = errors.New("the session was saved by a newer release of intently")

// The stored format has its own types, so that a change to Turn can't change it.
type (
	storedSession struct {
		Version int           `json:"version"`
		Turns   []storedTurn  `json:"turns,omitempty"`
		States  []storedState `json:"states,omitempty"`
	}
	storedTurn struct {
		Text     exact           `json:"text"`
		User     exact           `json:"user,omitempty"`
		Intent   string          `json:"intentId,omitempty"`
		Status   string          `json:"status,omitempty"`
		Entities []entity.Entity `json:"entities,omitempty"`
		Time     time.Time       `json:"timestamp"`
		ID       string          `json:"id,omitempty"` // the first release neither writes nor needs it
	}
	storedState struct {
		User exact  `json:"user"`
		Data []byte `json:"data"`
	}
)

// MarshalJSON writes s in a versioned format that every later release reads.
func (s Session) MarshalJSON() ([]byte, error) {
	out := storedSession{Version: formatVersion}
	for _, t := range s.turns {
		out.Turns = append(out.Turns, storedTurn{exact(t.Text), exact(t.User), t.Intent, t.Status, t.Entities, t.Time, t.ID})
	}
	for _, st := range s.states {
		out.States = append(out.States, storedState{exact(st.user), st.data})
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads what MarshalJSON wrote. After an error, which may be
// [ErrNewerFormat], s is unchanged.
func (s *Session) UnmarshalJSON(data []byte) error {
	var in storedSession
	err := json.Unmarshal(data, &in)
	if err != nil {
		// A later format may fail to decode before its version is reached.
		var head struct{ Version int }
		_ = json.Unmarshal(data, &head)
		in.Version = head.Version
	}
	switch {
	case in.Version > formatVersion:
		return fmt.Errorf("%w: its format is version %d, and this release reads version %d", ErrNewerFormat, in.Version, formatVersion)
	case err != nil:
		return fmt.Errorf("not a stored session: %w", err)
	case in.Version < 1:
		return errors.New("not a stored session: it has no version")
	}
	var out Session
	for _, t := range in.Turns {
		out.turns = append(out.turns, &Turn{string(t.Text), string(t.User), t.Intent, t.Status, t.Entities, t.Time, t.ID})
	}
	seen := make(map[exact]bool, len(in.States))
	for i, st := range in.States {
		if seen[st.User] || len(st.Data) == 0 {
			return fmt.Errorf("not a stored session: state %d is empty or repeats a user", i+1)
		}
		seen[st.User] = true
		out.states = append(out.states, state{string(st.User), st.Data})
	}
	*s = out
	return nil
}

// exact is a string that survives JSON even if it isn't UTF-8. Otherwise two
// users could become one, and entities' offsets would slip.
type exact string

type rawBytes struct {
	Bytes []byte `json:"bytes"`
}

func (e exact) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(e)) {
		return json.Marshal(string(e))
	}
	return json.Marshal(rawBytes{[]byte(e)})
}

func (e *exact) UnmarshalJSON(data []byte) error {
	if len(data) == 0 || data[0] != '{' {
		return json.Unmarshal(data, (*string)(e))
	}
	var raw rawBytes
	err := json.Unmarshal(data, &raw)
	*e = exact(raw.Bytes)
	return err
}
