package review

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/packio/charset"
)

// A turn is what the log says of one sentence. intent/log.go writes the fields.
type turn struct {
	Message     string `json:"msg"`
	Time        time.Time
	Session     string
	Text        string
	Locale      string
	Intent      string
	Confidence  float64
	Method      intent.Method
	Model       string
	Negated     bool
	Rivals      []string
	Slots       []words
	Unexplained []words
	Rest        int
	// Status is empty for a call of Classify.
	Status intent.Status
	// Answer is true if the sentence means something only after an earlier one.
	Answer   bool
	Replayed bool
}

// words are a part of a sentence, with the slot that they fill or the reason why they are unexplained.
type words struct{ Text, Slot, Reason string }

// ReadLog gathers what deserves a look in a JSON log. It passes over the lines
// of other programs, and whatever stands before a line's JSON.
func (r *Review) ReadLog(log io.Reader) error {
	// Process logs a sentence twice, and Classify only the first time.
	type sighting struct {
		*turn
		times int
	}
	unreplied := map[[2]string]sighting{}
	in := bufio.NewReader(charset.NewReader(log))
	for {
		line, err := in.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if t := r.parse(line); t != nil {
			key := [2]string{t.Session, t.Text}
			s := sighting{t, unreplied[key].times + 1}
			if t.Status != "" {
				s.times -= 2
				r.follow(t)
			}
			if unreplied[key] = s; s.times <= 0 {
				delete(unreplied, key)
			}
		}
		if err != nil {
			break
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(unreplied), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		s := unreplied[key]
		if r.Turns += s.times; !s.Answer {
			r.add(&request{turn: s.turn}, s.times)
		}
	}
	return nil
}

// parse returns the turn that a line tells of, or nil.
func (r *Review) parse(line []byte) *turn {
	const classified, replied = "intently: classified", "intently: replied"
	start := bytes.IndexByte(line, '{')
	if start < 0 || !bytes.Contains(line, []byte(classified)) && !bytes.Contains(line, []byte(replied)) {
		return nil
	}
	t := &turn{}
	if err := json.Unmarshal(line[start:], t); err != nil {
		r.Unreadable++
		return nil
	}
	if t.Intent == "" || t.Message != classified && t.Message != replied {
		return nil
	}
	if t.Message == classified {
		t.Status = ""
	}
	return t
}
