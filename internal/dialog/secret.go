package dialog

import (
	"slices"
	"time"

	"github.com/intently/intently/internal/schema"
)

// A Secret says that the conversation was lately about an intent with a
// sensitive slot. After "wrong PIN", people say the PIN again.
type Secret struct {
	Intent string    `json:"intent"`
	Until  time.Time `json:"until"`
}

// IsSecret reports whether a sentence may be the value of a sensitive slot,
// though nothing in its own words says so.
func IsSecret(state State, in Input) bool {
	if !in.Schema.HasSecrets {
		return false
	}
	t := turn{Input: in, state: state}
	// Even an answer that comes too late is a secret.
	var intents []string
	for _, q := range state.tasks() {
		intents = append(intents, q.Frame.Intent)
		if intent := in.Schema.Intent(q.Frame.Intent); q == state.Question && intent != nil {
			if slot := intent.Slot(q.Slot); slot != nil && slot.Sensitive {
				return true
			}
		}
	}
	if s := state.Secret; s != nil && !in.Now.After(s.Until) {
		intents = append(intents, s.Intent)
	}
	// A session of the first release has no Secret.
	if turns := t.recent(); len(turns) > 0 {
		intents = append(intents, turns[0].Intent)
	}
	if in.Meaning.Settled() || in.Response.Act() != NoAct {
		return false
	}
	return slices.ContainsFunc(intents, func(id string) bool {
		intent := in.Schema.Intent(id)
		return intent != nil && slices.ContainsFunc(intent.Slots, func(s *schema.Slot) bool {
			// A passphrase can be any sentence, and is tried again unless it worked.
			return s.Sensitive && (in.Response.MayHold(s) || s.Kind == "" && !t.succeeded(id) && !t.isClear(in.Meaning.Requests(nil)))
		})
	})
}

// succeeded reports whether the user's last request for an intent was executed.
func (t *turn) succeeded(intent string) bool {
	for _, turn := range t.recent() {
		if turn.Intent == intent {
			return Status(turn.Status) == Executed
		}
	}
	return false
}

// guardSecrets starts the state's Secret at a request with a sensitive slot, and ends it in time.
func (t *turn) guardSecrets() {
	if s := t.state.Secret; s != nil && t.Now.After(s.Until) {
		t.state.Secret = nil
	}
	for _, part := range t.plan.Parts {
		if in := t.Schema.Intent(part.Frame.Intent); in != nil && in.HasSecrets() {
			t.state.Secret = &Secret{Intent: in.ID, Until: t.Now.Add(questionLife)}
		}
	}
}
