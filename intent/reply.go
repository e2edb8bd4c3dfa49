package intent

import (
	"github.com/intently/intently/internal/dialog"
)

// Status says how a turn ended.
type Status string

// The statuses.
const (
	StatusExecuted          Status = "executed"           // a handler ran
	StatusFailed            Status = "failed"             // a handler failed, panicked or was refused
	StatusNeedsSlot         Status = "needs_slot"         // the Prompt asks for a value
	StatusNeedsChoice       Status = "needs_choice"       // the Prompt offers Choices
	StatusNeedsConfirmation Status = "needs_confirmation" // the Prompt asks for a yes
	StatusCancelled         Status = "cancelled"          // the pending request was dropped
	StatusDeclined          Status = "declined"           // the request was negated
	StatusUnknown           Status = "unknown"            // it wasn't understood
	StatusUnhandled         Status = "unhandled"          // no handler took it
)

// A Reply is the end of one turn.
type Reply struct {
	Status Status `json:"status"`
	// Prompt is what to say to the user: a question, or a handler's Message. That
	// of the first Reply includes those of its Rest, the question last.
	Prompt string `json:"prompt"`
	// Slot is the one that StatusNeedsSlot asks for.
	Slot string `json:"slot,omitempty"`
	// Choices are what StatusNeedsChoice offers, in the Prompt's order.
	Choices []string `json:"choices,omitempty"`
	// Result is the request that is being worked on, with all its slots so far:
	// after "yes", the one that was confirmed.
	Result *Result `json:"result"`
	// Outcome is set when the Status is executed, failed or unhandled, and when a handler asks.
	Outcome *Outcome `json:"outcome,omitempty"`
	// Rest has the further requests that the turn worked on, in order. If the turn
	// ends in a question, that is the last of them.
	Rest []*Reply `json:"rest,omitempty"`
	// Question is an opaque token, set whenever an answer is awaited. Send it back
	// as the next Request's Answers.
	Question string `json:"question,omitempty"`
	// Replayed is true if the request repeated an ID, and so nothing ran. The
	// Reply is the first one's, without sensitive values or Outcome.Data.
	Replayed bool `json:"replayed,omitempty"`
}

// replyOf returns the Reply to a finished plan. outcomes are by part.
func (j *job) replyOf(plan dialog.Plan, outcomes map[int]*Outcome) *Reply {
	replies := make([]*Reply, len(plan.Parts))
	for i, part := range plan.Parts {
		replies[i] = &Reply{Status: Status(part.Status), Prompt: part.Prompt, Slot: part.Slot, Choices: part.Choices,
			Result: resultOf(part.Frame), Outcome: outcomes[i]}
	}
	first := replies[0]
	first.Prompt, first.Question = plan.Prompt(), plan.Question
	if len(replies) > 1 {
		first.Rest = replies[1:]
	}
	return first
}

// all returns a Reply and its Rest.
func (r *Reply) all() []*Reply { return append([]*Reply{r}, r.Rest...) }
