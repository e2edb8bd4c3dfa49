package gate

import (
	"errors"
	"fmt"
	"math/bits"
	"sync"
	"time"
)

const (
	remembered = 8 // answers: the bits of Quality.useless
	// A model is in doubt while this many of the remembered answers are useless.
	mostUseless      = 5
	mostFailedChecks = 2 // in a row
)

// ErrUseless is wrapped by the error for an answer that arrived and can't be used.
var ErrUseless = errors.New("its answer was discarded")

// A Quality stops calls to a model whose answers are mostly useless. Since a user
// can word a sentence so that the answer is useless, such answers only raise a doubt.
// What settles it is a check: a question that holds no word of any user.
//
// The zero value has no doubt. It is safe for concurrent use.
type Quality struct {
	mu       sync.Mutex
	useless  uint8 // a bit for each of the last answers
	answers  int   // since a check was passed
	checking bool
	failed   int // checks
	pause    time.Duration
	until    time.Time
	cause    error
}

// Record notes how a question ended. A failure of the call says nothing about answers.
func (q *Quality) Record(err error) {
	useless := errors.Is(err, ErrUseless)
	if err != nil && !useless {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.useless <<= 1; useless {
		q.useless |= 1
	}
	// One lucky check doesn't make the next pause short again.
	if q.answers++; q.answers >= remembered && !q.inDoubt() {
		q.pause = 0
	}
}

// Admit returns an error if the model is not to be asked. While the model is in
// doubt it runs check first, for one caller at a time.
func (q *Quality) Admit(check func() error) error {
	if !q.startCheck() {
		return q.refusal()
	}
	q.endCheck(check())
	return q.refusal()
}

func (q *Quality) inDoubt() bool { return bits.OnesCount8(q.useless) >= mostUseless }

func (q *Quality) startCheck() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	due := (q.inDoubt() || q.cause != nil) && !q.checking && !time.Now().Before(q.until)
	q.checking = q.checking || due
	return due
}

func (q *Quality) endCheck(err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.checking = false
	switch {
	case err == nil:
		q.useless, q.answers, q.failed, q.cause = 0, 0, 0, nil
	case errors.Is(err, ErrUseless):
		if q.failed++; q.failed >= mostFailedChecks {
			q.pause = min(max(2*q.pause, pause), longestPause)
			q.until, q.cause = time.Now().Add(q.pause), err
		}
	}
}

func (q *Quality) refusal() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.cause == nil {
		return nil
	}
	return fmt.Errorf("not called for %v, as most of its answers are useless, even about the packs' own examples; "+
		"it may be too weak a model, or MaxTokens too low: %w", q.pause, q.cause)
}
