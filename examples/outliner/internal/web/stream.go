package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/intently/intently/examples/outliner/internal/copilot"
	"github.com/intently/intently/examples/outliner/internal/notes"
	"github.com/intently/intently/examples/outliner/internal/render"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/agent"
)

const (
	// writeTimeout is how long a client may leave a piece of a stream unread.
	writeTimeout = 30 * time.Second
	// renderInterval keeps a long answer from being rendered afresh for each word.
	renderInterval = 50 * time.Millisecond
	// shortAnswer is the length up to which that costs too little to matter.
	shortAnswer = 1 << 10
)

// A stream is a response that outlasts the server's time-outs, and has one for each piece instead.
type stream struct {
	w       http.ResponseWriter
	control *http.ResponseController
}

func newStream(w http.ResponseWriter, contentType string) stream {
	w.Header().Set("Content-Type", contentType)
	return stream{w, http.NewResponseController(w)}
}

func (s stream) write(piece []byte) error {
	_ = s.control.SetWriteDeadline(time.Now().Add(writeTimeout)) // a writer without deadlines needs none extended
	_, err := s.w.Write(piece)
	return errors.Join(err, s.control.Flush())
}

// An event is one line of a chat's response. static/api.js says which fields each type has.
type event struct {
	Type    string           `json:"type"`
	ID      string           `json:"id,omitempty"`
	Tool    string           `json:"tool,omitempty"`
	Text    string           `json:"text,omitempty"`
	HTML    string           `json:"html,omitempty"`
	Failed  bool             `json:"failed,omitempty"`
	Reason  string           `json:"reason,omitempty"` // of a failure, in plain words
	Access  string           `json:"access,omitempty"`
	Result  *intent.Result   `json:"result,omitempty"`
	Preview *copilot.Preview `json:"preview,omitempty"`
	View    *copilot.View    `json:"view,omitempty"`
}

// A transcript sends a run's steps to the panel.
type transcript struct {
	out   stream
	store *notes.Store
	stop  func() // ends the run

	answer   strings.Builder // the reply so far
	pages    *notes.Snapshot // as they were when it began
	rendered time.Time
}

func (t *transcript) step(step agent.Step) {
	switch step.Kind {
	case agent.StepIntent:
		t.send(event{Type: "intent", Result: step.Result, Access: step.Access.String()})
	case agent.StepThought:
		t.send(event{Type: "thought", Text: step.Text})
	case agent.StepText:
		t.text(step.Text)
	case agent.StepCall:
		t.send(event{Type: "call", ID: step.Call.ID, Tool: step.Call.Tool.Name, Text: step.Call.Arguments})
	case agent.StepObservation:
		reason := whyCallFailed(step.Call, step.Access)
		t.send(event{Type: "result", ID: step.Call.ID, Text: step.Call.Output, Failed: step.Call.Err != nil, Reason: reason})
	case agent.StepRetry:
		t.answer.Reset()
		t.send(event{Type: "retry", Text: step.Err.Error(), Reason: whyRunFailed(step.Err)})
	}
}

// text sends the whole reply as HTML, or between renderings just the new words.
func (t *transcript) text(more string) {
	if t.answer.Len() == 0 {
		t.pages = t.store.Snapshot()
	}
	t.answer.WriteString(more)
	if t.answer.Len() > shortAnswer && time.Since(t.rendered) < renderInterval {
		t.write(event{Type: "text", Text: more})
	} else {
		t.render()
	}
}

func (t *transcript) render() {
	if html := render.HTML(t.answer.String(), t.pages, "."); html != "" {
		t.write(event{Type: "text", HTML: html})
	}
	t.rendered = time.Now()
}

// send ends the reply so far, and then sends e.
func (t *transcript) send(e event) {
	if t.answer.Len() > shortAnswer {
		t.render()
	}
	t.answer.Reset()
	t.write(e)
}

func (t *transcript) write(e event) {
	line, err := json.Marshal(e)
	if err != nil || t.out.write(append(line, '\n')) != nil {
		t.stop() // nothing may happen to the notes that the user cannot see
	}
}
