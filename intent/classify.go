package intent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/answer"
	"github.com/intently/intently/internal/dialog"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/internal/rules/pattern"
	"github.com/intently/intently/internal/secrets"
	"github.com/intently/intently/internal/values"
)

// Classify understands one sentence and changes nothing. If the request names a
// session, "it" and "again" are resolved from its history. An error means that
// the request couldn't be judged; "I don't know" and "one of these two" are results.
func (p *Processor) Classify(ctx context.Context, req Request) (*Result, error) {
	j := job{p: p, request: req}
	if err := j.start(ctx); err != nil {
		return nil, j.abort(ctx, err)
	}
	defer j.parse.Release()
	res, err := j.inContext(ctx)
	if err != nil {
		return nil, j.abort(ctx, err)
	}
	j.classified(ctx, res)
	return res, nil
}

// A job is one call of Classify or Process.
type job struct {
	p       *Processor
	request Request
	began   time.Time
	parse   *engine.Parse
	// secret is true if the sentence answers a question about a sensitive slot.
	secret bool
	// filled is where the sentence gave any of its requests a sensitive value.
	filled []redact.Span
	// failures didn't fail the call, and are told as events.
	failures []*Error
}

func (j *job) fail(code Code, err error) {
	j.failures = append(j.failures, &Error{Code: code, Message: err.Error(), Recoverable: true, Err: err})
}

// start does the part of the work that is done once, however often a store retries.
func (j *job) start(ctx context.Context) error {
	j.began = time.Now()
	req := &j.request
	if len(req.Text) > j.p.maxLength {
		return &Error{Code: CodeTranscriptTooLong, Recoverable: true,
			Message: fmt.Sprintf("the text has %d bytes, and the limit is %d", len(req.Text), j.p.maxLength)}
	}
	if !strings.ContainsFunc(req.Text, visible) {
		return &Error{Code: CodeTranscriptEmpty, Message: "the text is blank", Recoverable: true}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if req.Now.IsZero() {
		req.Now = j.began.Round(0)
	}
	in := engine.Input{States: req.States, Packs: req.Preferences.Packs, Input: values.Input{Text: req.Text, Locale: req.Locale,
		Now: req.Now, PreferPast: req.Preferences.PreferPast, Workspace: req.Workspace, Values: req.Values, Index: req.Index}}
	if j.p.extractor != nil {
		var err error
		in.Extracted, err = j.p.extractor.Extract(ctx, entity.Input{Text: in.Text, Locale: in.Locale, Now: in.Now,
			PreferPast: in.PreferPast, Workspace: in.Workspace, Values: in.Values, Index: in.Index})
		if err != nil {
			j.fail(CodeEntityExtractionFailed, err)
		}
	}
	packs := j.p.current.Load()
	in.AskedIn = j.askedIn(ctx, packs.engine.Schema)
	sources, err := j.sources(packs, in)
	if err != nil {
		return err
	}
	if j.parse, err = packs.engine.Parse(ctx, in, sources...); errors.Is(err, pattern.ErrTimeout) {
		return &Error{Code: CodeEntityExtractionFailed, Message: err.Error(), Recoverable: true, Err: err}
	}
	return err
}

// understood returns the part of the dialog's input that comes from the engine.
func (j *job) understood() dialog.Input {
	s := answer.Of(j.parse)
	return dialog.Input{Schema: j.parse.Schema, Meaning: s, Response: s, MaxRequests: j.parse.MaxRequests}
}

// slotSecrets returns where the sentence may fill a sensitive slot.
func (j *job) slotSecrets() []redact.Span {
	if j.parse == nil {
		return nil
	}
	return secrets.In(j.parse)
}

func visible(r rune) bool {
	return r > ' ' && r < 0x7f || !unicode.IsSpace(r) && !unicode.IsControl(r) && !unicode.Is(unicode.Cf, r)
}
