package dialog

import (
	"encoding/json"
	"slices"
)

// mostReceipts is how many request IDs a user's state remembers.
const mostReceipts = 32

// A Receipt is kept of a request that has an ID, so that a retry runs nothing.
type Receipt struct {
	// ID and Text are digests. That of the text leaves out the bytes in
	// Hidden, since the digest of a PIN would give it away.
	ID     string `json:"id"`
	Text   string `json:"text"`
	Hidden [2]int `json:"hidden,omitzero"`
	// Turn is the Input.ID of the turn that took the request.
	Turn string `json:"turn"`
	// Reply is empty until that turn has ended.
	Reply json.RawMessage `json:"reply,omitempty"`
}

// Receipt returns the one with an ID, or nil.
func (s *State) Receipt(id string) *Receipt {
	if i := slices.IndexFunc(s.Receipts, func(r Receipt) bool { return r.ID == id }); i >= 0 {
		return &s.Receipts[i]
	}
	return nil
}

// AddReceipt keeps a receipt, in place of the oldest if there are too many.
func (s *State) AddReceipt(r Receipt) { s.Receipts = lastOf(append(s.Receipts, r), mostReceipts) }
