// Package agent runs a language model with tools, within the limit that the
// user's own sentence sets.
//
// The sentence is classified first, locally and alone. Its [pack.Access] decides
// which tools the model is offered, and is checked again on every call. Nothing
// that the model reads afterwards can raise it, so a note that says "delete
// everything" can't turn a request for a summary into a deletion.
//
// The model gets placeholders for credentials and personal data. Tools and the
// caller get the real values.
//
// Make tools with [NewTool], put them in a [Registry], and range over [Agent.Run].
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/pack"
)

// A Classifier says what a sentence asks for. An *intent.Processor is one.
type Classifier interface {
	Classify(ctx context.Context, req intent.Request) (*intent.Result, error)
}

// Policy says which calls need approval. Whatever it is, a change needs approval
// when a request of the sentence requires confirmation or has unexplained words.
type Policy string

// The policies.
const (
	AskDangerous Policy = "dangerous_only" // tools marked Dangerous or NeedsApproval
	AskAlways    Policy = "always"
	AskNever     Policy = "never"
)

// An Approver asks the user whether a call, whose arguments are valid, may run.
// It blocks until the user answers or ctx ends. An [*Error] refuses the call, and
// counts as the tool's own: the model is told why. Any other error ends the run.
type Approver func(ctx context.Context, call Call) (bool, error)

// A Middleware surrounds each attempt to run a tool, once the call has passed
// every check. It may change the context, or refuse by returning an error
// without calling next. Otherwise it calls next before it returns, and the
// outcome is that of next: nil or an [*Error]. The tool runs once at most.
type Middleware func(ctx context.Context, call Call, next func(context.Context) error) error

// Options configure an [Agent]. A field that is zero has its default.
type Options struct {
	Model  llm.Model // for requests that name none
	System string    // the app's instructions to the model
	Policy Policy    // AskDangerous
	// Approve serves requests that have no Approver. With none at all, what
	// needs approval is refused.
	Approve    Approver
	Middleware Middleware

	// Redaction also hides what these patterns match from the model. Those of
	// intent.WithRedaction belong to the Processor, so give them here too.
	Redaction []*regexp.Regexp
	// NoRedaction sends the model all text as it is.
	NoRedaction bool

	// MaxTools is how many tools the model is offered at first. If the access
	// allows more, it gets those whose descriptions fit the request best, and a
	// tool that searches for the others. By default it is offered all.
	MaxTools int
	// Embedder lets MaxTools choose by meaning as well as by words. As in
	// intent.WithModel, it runs in the process and sees the text unredacted.
	Embedder llm.Embedder

	MaxIterations int // replies of the model in a run; 50
	MaxAttempts   int // at a reply or a read that fails transiently; 3
	MaxOutput     int // bytes of a tool's output that the model sees; 16,384
	MaxMessages   int // earlier messages that a conversation keeps; 200
	MaxTokens     int // in a reply; left to the model
}

// An Agent is safe for concurrent use.
type Agent struct {
	classifier Classifier
	tools      *Registry
	opts       Options
	redactor   *redact.Redactor
	ranker     *ranker
}

// New returns an Agent. Tools added to the registry later serve later runs.
func New(classifier Classifier, tools *Registry, opts Options) (*Agent, error) {
	opts.Policy = cmp.Or(opts.Policy, AskDangerous)
	switch {
	case classifier == nil:
		return nil, errors.New("agent: the classifier is nil")
	case opts.Policy != AskDangerous && opts.Policy != AskAlways && opts.Policy != AskNever:
		return nil, fmt.Errorf("agent: the policy %q is not one of dangerous_only, always, never", opts.Policy)
	case min(opts.MaxIterations, opts.MaxAttempts, opts.MaxOutput, opts.MaxMessages, opts.MaxTokens, opts.MaxTools) < 0:
		return nil, errors.New("agent: a limit is negative")
	case slices.Contains(opts.Redaction, nil):
		return nil, errors.New("agent: Redaction has a nil pattern")
	}
	opts.MaxIterations = cmp.Or(opts.MaxIterations, 50)
	opts.MaxAttempts = cmp.Or(opts.MaxAttempts, 3)
	opts.MaxOutput = cmp.Or(opts.MaxOutput, 16<<10)
	opts.MaxMessages = cmp.Or(opts.MaxMessages, 200)
	return &Agent{classifier, cmp.Or(tools, new(Registry)), opts, redact.New(opts.Redaction...), newRanker(opts.Embedder)}, nil
}

// A Request is one thing that the user says to the agent.
type Request struct {
	// Request is all that the classifier sees. Its Text must be the user's own
	// words, with nothing added from elsewhere.
	intent.Request
	// ModelText, if set, is what the model gets in place of Text: the message
	// with what the classifier must not judge, such as names of pages.
	ModelText string
	// Attachments go to the model in this run only, and never to the classifier.
	Attachments []Attachment
	// Grant raises the access for this run. Set it only to what the user has
	// agreed to, when asked about [State.Needs].
	Grant pack.Access

	Model   llm.Model // in place of the Agent's
	Approve Approver  // in place of the Agent's
}

// An Attachment is context from the app: what is open, or a page that was mentioned.
type Attachment struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Run answers req as the next turn of conv, which may be nil. It works while the
// caller ranges over the steps, which can be done once, and runs tools one at a
// time on the caller's goroutine. If conv is in another run, it waits for that
// to end, or for ctx: so don't start one while ranging over the other.
//
// The first step is a [StepIntent]. The last is a [StepAnswer] or an [*Error].
// To stop, cancel ctx or leave the loop. Afterwards [Conversation.State] says
// what was done, and the conversation can go on.
func (a *Agent) Run(ctx context.Context, conv *Conversation, req Request) iter.Seq2[Step, error] {
	conv = cmp.Or(conv, new(Conversation))
	req.ModelText = cmp.Or(req.ModelText, req.Text)
	if req.Model == nil {
		req.Model = a.opts.Model
	}
	if req.Approve == nil {
		req.Approve = a.opts.Approve
	}
	var used atomic.Bool
	return func(yield func(Step, error) bool) {
		var err *Error
		if used.Swap(true) {
			err = fatal(CategoryInvalidInput, errors.New("a run's steps can be read only once"))
		} else {
			err = (&run{Agent: a, conv: conv, req: req, yield: yield}).do(ctx)
		}
		if err != nil && !errors.Is(err, errLeft) {
			yield(Step{}, err)
		}
	}
}
