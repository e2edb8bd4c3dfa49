package review

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/text"
)

const (
	// sure is the confidence from which a local answer needs no look. It is where
	// the hybrid mode stops asking the LLM.
	sure = 0.8
	// settledByLLM is the confidence from which an LLM's answer may be learned unseen.
	settledByLLM = 0.6
	// atOnce is how soon a "no, I meant…" is about the request before it.
	atOnce = 30 * time.Second
)

// A request is a turn that asks for something, with what the turns after it showed.
type request struct {
	*turn
	// last is the latest turn of its dialog.
	last *turn
	// leans is true if it seems to need the turn before it: "and the porch".
	leans bool
	// chosen is the intent that the user picked or agreed to, and meant that of a correction.
	chosen, meant      string
	refused, corrected bool
	// amended is true if a correction kept its intent and changed a value: "no, the library".
	amended bool
}

// follow takes the next turn of a conversation.
func (r *Review) follow(t *turn) {
	if r.Turns++; t.Replayed {
		return
	}
	current := r.open[t.Session]
	if current != nil && current.isAnsweredBy(t) {
		current.hear(t)
		return
	}
	next := &request{turn: t, last: t}
	if current != nil {
		if current.Intent != intent.Unknown && t.objects() && t.Time.Sub(current.last.Time) <= atOnce {
			current.correct(t)
		}
		next.leans = startsWith(t, correction|lang.Cancel|lang.FollowUp|lang.SameFor|lang.Again)
		r.add(current, 1)
		delete(r.open, t.Session)
	}
	switch {
	case t.Answer:
	case t.Session == "":
		r.add(next, 1)
	default:
		r.open[t.Session] = next
	}
}

const correction = lang.Correction | lang.WeakCorrection | lang.No

// objects reports whether a turn begins by taking back the one before it.
// "Cancel that, mow the lawn" does, and "cancel the delivery" is a request of its own.
func (t *turn) objects() bool {
	clause := t.Text
	if end := strings.IndexFunc(clause, func(r rune) bool { return unicode.Is(unicode.Terminal_Punctuation, r) }); end >= 0 {
		clause = clause[:end]
	}
	return startsWith(t, correction) || lang.Choose(t.Locale, t.Text).Consists(text.Words(clause), lang.Cancel, padding)
}

// correct takes a turn that objects to the request.
func (q *request) correct(t *turn) {
	switch {
	case t.Intent == intent.Unknown || t.Negated:
		q.corrected = true
	case t.Intent == q.last.Intent:
		q.amended = true
	default:
		q.corrected, q.meant = true, t.Intent
	}
}

func startsWith(t *turn, roles lang.Role) bool {
	return lang.Choose(t.Locale, t.Text).Match(text.Words(t.Text), roles) > 0
}

// isAnsweredBy reports whether a turn goes on with the question that the request raised.
func (q *request) isAnsweredBy(t *turn) bool {
	waits := strings.HasPrefix(string(q.last.Status), "needs_")
	return waits && (t.Intent == q.last.Intent || slices.Contains(q.last.Rivals, t.Intent))
}

func (q *request) hear(answer *turn) {
	asked := q.last
	q.last = answer
	// Sessions that were redacted alike, such as "[EMAIL]", may be different people's.
	if placeholder.MatchString(q.Session) {
		return
	}
	switch answer.Status {
	case intent.StatusCancelled, intent.StatusDeclined:
		q.refused = true
	case intent.StatusUnknown, asked.Status:
	default:
		picked := asked.Status == intent.StatusNeedsChoice && len(asked.Rivals) > 0
		agreed := asked.Status == intent.StatusNeedsConfirmation && (q.isUnsure() || len(q.Unexplained) > 0)
		if picked || agreed {
			q.chosen = answer.Intent
		}
	}
}

func (t *turn) isUnsure() bool {
	return len(t.Rivals) > 0 || t.Confidence < sure && t.Method != intent.MethodRules
}

// asksForMore reports whether the sentence has a time, a condition or the like that
// its intent can't take. Such words must never be learned as its wording.
func (t *turn) asksForMore() bool {
	return slices.ContainsFunc(t.Unexplained, func(w words) bool { return w.Reason != "words" })
}

// reasons says why the request deserves a look.
func (q *request) reasons() (reasons []Reason) {
	known, byLLM := q.Intent != intent.Unknown, q.Model != "" && (q.Method == intent.MethodHybrid || q.Method == intent.MethodLLM)
	for reason, applies := range map[Reason]bool{
		Unknown: !known, Unsure: known && !byLLM && q.isUnsure(), Unexplained: len(q.Unexplained) > 0,
		Refused: q.refused, Corrected: q.corrected, Chosen: q.chosen != "", LLM: known && byLLM,
	} {
		if applies {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

// settles returns the intent that the user or the LLM gave the whole sentence, or "".
func (q *request) settles() string {
	whole := !q.Negated && q.Rest == 0 && !q.leans && !q.asksForMore()
	switch {
	case !whole || q.refused || q.corrected || q.amended:
		return ""
	case q.chosen != "":
		return q.chosen
	case slices.Contains(q.reasons(), LLM) && q.Confidence >= settledByLLM && len(q.Rivals)+len(q.Unexplained) == 0:
		return q.Intent
	}
	return ""
}
