package intent

import (
	"context"
	"maps"
	"slices"

	"github.com/intently/intently/history"
	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/text"
)

// WithMessages replaces built-in messages, such as "cancelled" or "confirm", in
// the language of a locale, or in every language if locale is "". {0} and {1}
// stand for a message's values. docs/conversations.md lists the names.
func WithMessages(locale string, messages map[string]string) Option {
	return func(c *config) {
		for _, name := range slices.Sorted(maps.Keys(messages)) {
			c.require(lang.For("en").Message(name) != "", "WithMessages: there is no message %.40q", name)
		}
		language := text.BaseLanguage(locale)
		if c.messages == nil {
			c.messages = map[string]map[string]string{}
		}
		if c.messages[language] == nil {
			c.messages[language] = map[string]string{}
		}
		maps.Copy(c.messages[language], messages)
	}
}

// conversation returns the user's state in a session, and the sentence as a turn of it.
func (j *job) conversation(session *history.Session) (dialog.State, dialog.Input, error) {
	req, in := &j.request, j.understood()
	in.Answers, in.Now, in.Clock = req.Answers, req.Now, j.began.Round(0)
	if req.Session != "" {
		in.Earlier = session.Recent(req.User)
	}
	in.Heard, in.ConfirmBelow = heard(req.RecognizerConfidence), j.p.confirmBelow
	if wish := req.Preferences.ConfirmBelow; wish > in.ConfirmBelow {
		in.ConfirmBelow = wish
	}
	in.HasLocale, in.Defaults, in.Messages = req.Locale != "", req.Defaults, j.p.messages
	if req.Workspace != nil {
		in.ActiveFile = req.Workspace.ActiveFile
	}
	state, err := dialog.Decode(session.State(req.User))
	j.secret = j.secret || dialog.IsSecret(state, in)
	return state, in, err
}

func heard(recognizerConfidence float64) float64 {
	switch {
	case recognizerConfidence == 0:
		return 1
	case recognizerConfidence > 0:
		return min(recognizerConfidence, 1)
	}
	return 0 // nonsense is no reason to be sure
}

// load returns the request's session. An empty Session is a new one each time.
func (j *job) load(ctx context.Context) (*history.Session, error) {
	if j.request.Session == "" {
		return &history.Session{}, nil
	}
	return j.p.store.Load(ctx, j.request.Session)
}

// askedIn returns the language of the open question, if the packs have several and
// the host names none: "vier" or "3,5" doesn't say which it is in.
func (j *job) askedIn(ctx context.Context, s *schema.Schema) string {
	if j.request.Locale != "" || j.request.Session == "" || len(s.LanguageSet.Codes()) < 2 {
		return ""
	}
	session, err := j.load(ctx)
	if err != nil {
		return "" // the turn will meet the error again, and report it
	}
	if state, _ := dialog.Decode(session.State(j.request.User)); state.Awaits(j.request.Now) {
		return state.Question.Language
	}
	return ""
}

// inContext returns what the sentence means after its session's turns. It changes nothing.
func (j *job) inContext(ctx context.Context) (*Result, error) {
	session, err := j.load(ctx)
	if err != nil {
		return nil, storeError(ctx, err)
	}
	state, in, err := j.conversation(session)
	if err != nil {
		return nil, storeError(ctx, err)
	}
	var frames []*frame.Frame
	for _, r := range dialog.Understand(in) {
		frames = append(frames, r.Frame)
	}
	j.encode(frames[0], &state)
	return resultOfAll(frames), nil
}

// staysHere reports whether the sentence must not go to an LLM: an answer to a
// question may be a secret, and "same for the hall" needs no help.
func (j *job) staysHere(session *history.Session) (bool, error) {
	state, in, err := j.conversation(session)
	return err != nil || j.secret || in.Answers != "" || state.Awaits(in.Now) || dialog.Leans(in), err
}

// encode gives a request its Vector, and keeps that for the next sentence to refine.
func (j *job) encode(f *frame.Frame, state *dialog.State) {
	if j.p.encoder == nil {
		return
	}
	vector := j.p.encoder.Refine(state.Vector, j.request.Text)
	// "Thanks" between two refinements must not end the thread.
	if f.Vector = &vector; vector.Confidence > 0 {
		state.Vector = vector
	}
}

// resultOfAll returns the requests of one sentence as a Result and its Rest.
func resultOfAll(frames []*frame.Frame) *Result {
	res := resultOf(frames[0])
	for _, f := range frames[1:] {
		res.Rest = append(res.Rest, resultOf(f))
	}
	return res
}

func storeError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return &Error{Code: CodeStoreUnavailable, Message: "the session store failed, so nothing was done: " + err.Error(), Recoverable: true, Err: err}
}

// History returns a session's turns, the oldest first.
func (p *Processor) History(ctx context.Context, session string) ([]history.Turn, error) {
	s, err := p.store.Load(ctx, session)
	if err != nil {
		return nil, storeError(ctx, err)
	}
	return s.Turns(), nil
}

// ClearHistory forgets a session's turns, its pending questions and its request IDs.
func (p *Processor) ClearHistory(ctx context.Context, session string) error {
	if err := p.store.Delete(ctx, session); err != nil {
		return storeError(ctx, err)
	}
	return nil
}
