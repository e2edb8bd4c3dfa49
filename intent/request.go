package intent

import (
	"time"

	"github.com/intently/intently/entity"
)

// A Request is a sentence and its circumstances. Only Text is required.
type Request struct {
	Text string
	// Session and User say whose conversation this is. Pending questions, "it"
	// and "again" belong to one pair of them; an empty Session shares nothing.
	Session, User string
	// ID makes a retry safe. Process runs nothing for an ID that the Session and
	// User have had, and returns the first Reply again.
	ID string
	// Answers is the Question of the Reply that Text answers. If another question
	// is open by now, or none, Process does nothing.
	Answers string
	// Locale is a BCP 47 tag. Without one the text's script decides.
	Locale string
	// Now anchors relative dates, and its zone is the user's. Zero means the
	// host's clock and zone.
	Now time.Time
	// RecognizerConfidence is the speech recogniser's, up to 1. Zero means that
	// there is none.
	RecognizerConfidence float64
	Workspace            *entity.Workspace
	// Values adds to the packs' entities, by name, what is known only now:
	// this user's contacts or rooms.
	Values map[string][]entity.Value
	// Index does the same for long lists that serve many requests. Build it once,
	// with entity.NewIndex.
	Index *entity.Index
	// Defaults gives values, by a slot's name, to slots that the sentence leaves
	// empty: {"room": "kitchen"}. They have the form of a pack's defaultValue.
	Defaults map[string]any
	// States are the host's conversation states, which switch on the intents
	// that name them.
	States      []string
	Preferences Preferences
}

// Preferences are one user's settings. The zero value changes nothing.
type Preferences struct {
	// Mode replaces that of WithMode.
	Mode Mode
	// Packs, if not empty, are the ids of the only packs to use.
	Packs []string
	// ConfirmBelow raises the threshold of WithConfirmBelow for this request.
	ConfirmBelow float64
	// PreferPast reads "March" or "Friday" as the last one, not the next.
	PreferPast bool
}
