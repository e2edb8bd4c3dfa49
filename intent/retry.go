package intent

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"

	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/redact"
)

// replay returns the Reply that the request's ID has already had, if any.
func (t *turn) replay(state *dialog.State) (*Reply, error) {
	if t.request.ID == "" {
		return nil, nil
	}
	receipt := state.Receipt(fingerprint(t.request.ID, [2]int{}))
	if receipt == nil {
		return nil, nil
	}
	if receipt.Text != fingerprint(t.request.Text, receipt.Hidden) {
		return nil, &Error{Code: CodeRequestIDReused, Message: "the request's ID was used for another text", Remediation: "give each request an ID of its own"}
	}
	var reply Reply
	if json.Unmarshal(receipt.Reply, &reply) != nil || !reply.isWhole() {
		return nil, &Error{Code: CodeRequestInProgress, Recoverable: true,
			Message: "a request with this ID was taken and hasn't finished, so its handler may have run"}
	}
	reply.Replayed, t.hidden = true, receipt.Hidden != [2]int{}
	return &reply, nil
}

func (r *Reply) isWhole() bool {
	for _, part := range r.all() {
		if part == nil || part.Result == nil {
			return false
		}
	}
	return true
}

// openReceipt notes that the request's ID is taken.
func (t *turn) openReceipt(state *dialog.State, secrets []redact.Span) {
	if t.request.ID == "" {
		return
	}
	r := dialog.Receipt{ID: fingerprint(t.request.ID, [2]int{}), Turn: t.id}
	for i, s := range secrets {
		if i == 0 {
			r.Hidden[0] = s.Start
		}
		r.Hidden = [2]int{min(r.Hidden[0], s.Start), max(r.Hidden[1], s.End)}
	}
	r.Text = fingerprint(t.request.Text, r.Hidden)
	state.AddReceipt(r)
}

// closeReceipt keeps the reply for a retry, unless the session was cleared meanwhile.
func (t *turn) closeReceipt(state *dialog.State) {
	if t.request.ID == "" {
		return
	}
	if r := state.Receipt(fingerprint(t.request.ID, [2]int{})); r != nil && r.Turn == t.id {
		r.Reply, _ = json.Marshal(t.keptReply(t.reply)) // it holds only JSON values
	}
}

// fingerprint stands for s in a store. The bytes from hidden[0] to hidden[1] don't count.
func fingerprint(s string, hidden [2]int) string {
	data := []byte(s)
	for i := max(hidden[0], 0); i < min(hidden[1], len(data)); i++ {
		data[i] = 0
	}
	sum := sha256.Sum256(data)
	return base64.RawStdEncoding.EncodeToString(sum[:16])
}
