package intent

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/internal/values"
)

const hidden = "[" + string(redact.Custom) + "]"

// Redact returns text as events, logs and LLMs get it: without credentials,
// personal data, the matches of WithRedaction and the values of sensitive slots.
func (p *Processor) Redact(text string) string {
	j := job{p: p, request: Request{Text: text}}
	if len(text) <= p.maxLength {
		var err error
		if j.parse, err = p.current.Load().engine.Parse(context.Background(), engine.Input{Input: values.Input{Text: text}}); err != nil {
			return hidden // nobody knows what it holds
		}
		defer j.parse.Release()
	}
	return redact.Replace(text, j.secretSpans(nil))
}

// sensitiveSpans returns where the text has, or may have, the value of a sensitive slot.
func (j *job) sensitiveSpans(res *Result) []redact.Span {
	if j.secret {
		return []redact.Span{{End: len(j.request.Text), Kind: redact.Custom}}
	}
	spans := slices.Concat(j.slotSecrets(), j.filled)
	if res == nil {
		return spans
	}
	for _, r := range append([]*Result{res}, res.Rest...) {
		for _, e := range r.Entities {
			if e.Metadata.Sensitive && e.Start >= 0 {
				spans = append(spans, redact.Span{Start: e.Start, End: e.End, Kind: redact.Custom})
			}
		}
	}
	return spans
}

// withoutSensitive returns a copy of values for a store, with those of sensitive slots blanked.
func withoutSensitive(values []entity.Entity, spans []redact.Span) []entity.Entity {
	values = slices.Clone(values)
	for i := range values {
		e := &values[i]
		if e.Metadata.Sensitive || overlaps(*e, spans) {
			blank(e)
		}
		if len(spans) > 0 {
			e.Start, e.End = -1, -1
		}
	}
	return values
}

func blank(e *entity.Entity) {
	e.Value, e.Normalized, e.Metadata.Choices, e.Metadata.Sensitive = hidden, nil, nil, true
	if e.Metadata.ValidationError != "" {
		e.Metadata.ValidationError = hidden
	}
}

// keptReply returns a copy of a reply for a store, without sensitive values or a handler's data.
func (t *turn) keptReply(reply *Reply) *Reply {
	spans := t.sensitiveSpans(nil)
	var secrets []string
	for _, s := range spans {
		secrets = append(secrets, t.request.Text[max(s.Start, 0):min(s.End, len(t.request.Text))])
	}
	for _, part := range t.plan.Parts {
		for _, e := range part.Frame.Entities {
			if e.Metadata.Sensitive {
				secrets = append(secrets, e.Value, fmt.Sprint(e.Normalized))
			}
		}
	}
	scrub := func(s string) string { return redact.Replace(s, redact.Occurrences(s, secrets...)) }
	var kept []*Reply
	for _, r := range reply.all() {
		c, res := *r, *r.Result
		c.Result, c.Prompt = &res, scrub(c.Prompt)
		if res.Entities = withoutSensitive(res.Entities, spans); len(secrets) > 0 {
			res.Alternatives, res.Metadata.Explanation, res.Unexplained = []Alternative{}, hidden, hideUnexplained(res.Unexplained)
		}
		for i, e := range res.Entities {
			if _, err := json.Marshal(e); err != nil {
				res.Entities[i].Normalized = nil
			}
		}
		if o := r.Outcome; o != nil {
			c.Outcome = &Outcome{Message: scrub(o.Message), Ask: o.Ask, Next: o.Next}
			if e := o.Error; e != nil {
				c.Outcome.Error = &Error{Code: e.Code, Message: scrub(e.Message), Recoverable: e.Recoverable, Remediation: scrub(e.Remediation)}
			}
		}
		kept = append(kept, &c)
	}
	kept[0].Rest = kept[1:]
	return kept[0]
}

// hideUnexplained returns a copy without the words, among which a secret may be.
func hideUnexplained(all []Unexplained) (hiddenAll []Unexplained) {
	for _, u := range all {
		hiddenAll = append(hiddenAll, Unexplained{Text: hidden, Start: -1, End: -1, Reason: u.Reason})
	}
	return hiddenAll
}

// secretSpans returns all that must be hidden in the text. res may be nil.
func (j *job) secretSpans(res *Result) []redact.Span {
	return append(j.p.redactor.Spans(j.request.Text), j.sensitiveSpans(res)...)
}

func overlaps(e entity.Entity, spans []redact.Span) bool {
	return slices.ContainsFunc(spans, func(s redact.Span) bool { return s.Start < e.End && e.Start < s.End })
}

// redactEvent gives an event its text, and replaces its result and error by copies without secrets.
func (j *job) redactEvent(e *Event) {
	var spans []redact.Span
	var secrets []string
	// Without a result, nobody knows what the text was the answer to.
	if e.Result != nil {
		spans = j.secretSpans(e.Result)
		e.Text = redact.Replace(j.request.Text, spans)
		for _, s := range spans {
			secrets = append(secrets, j.request.Text[max(s.Start, 0):min(s.End, len(j.request.Text))])
		}
		e.Result, secrets = j.redactResult(e.Result, spans, secrets)
	}
	if e.Error != nil {
		e.Error = &Error{Code: e.Error.Code, Recoverable: e.Error.Recoverable,
			Message: j.scrub(e.Error.Message, secrets), Remediation: j.scrub(e.Error.Remediation, secrets)}
	}
}

// scrub hides secrets in words that a caller's code wrote, and that may quote them.
func (j *job) scrub(message string, secrets []string) string {
	return redact.Replace(message, append(redact.Occurrences(message, secrets...), j.p.redactor.Spans(message)...))
}

// redactResult returns a copy of res without secrets, and adds the values that it hid to them.
func (j *job) redactResult(res *Result, spans []redact.Span, secrets []string) (*Result, []string) {
	c := *res
	c.MissingSlots, c.Modifiers, c.Metadata.Normalizations = slices.Clone(c.MissingSlots), slices.Clone(c.Modifiers), slices.Clone(c.Metadata.Normalizations)
	c.Entities, c.Alternatives = slices.Clone(c.Entities), slices.Clone(c.Alternatives)
	for i := range c.Entities {
		e := &c.Entities[i]
		// The words that made an earlier turn's value a secret aren't here to see.
		unseen := e.Start < 0 && e.Metadata.ContextHint != frame.HintDefault &&
			(e.Type == entity.TypeCustom || e.Type == entity.TypeNumber || e.Type == entity.TypeCodeSymbol)
		normalized := fmt.Sprint(e.Normalized)
		_, isDate := e.Normalized.(entity.Date)
		if e.Metadata.Sensitive || unseen || overlaps(*e, spans) || !isDate && len(j.p.redactor.Spans(normalized)) > 0 {
			secrets = append(secrets, e.Value, normalized)
			blank(e)
		}
		if len(spans) > 0 {
			e.Start, e.End = -1, -1 // they no longer fit the text
		}
	}
	// An explanation quotes single words, which nothing would recognise as secrets.
	explain := func(s string) string {
		if len(spans) > 0 {
			return hidden
		}
		return j.scrub(s, secrets)
	}
	c.Metadata.Explanation = explain(c.Metadata.Explanation)
	for i := range c.Alternatives {
		c.Alternatives[i].Reason = explain(c.Alternatives[i].Reason)
	}
	for i := range c.Entities {
		c.Entities[i].Metadata.ValidationError = j.scrub(c.Entities[i].Metadata.ValidationError, secrets)
	}
	// Unexplained words of an earlier turn may be its secret.
	if c.Unexplained = slices.Clone(c.Unexplained); len(spans) > 0 || slices.ContainsFunc(c.Unexplained, func(u Unexplained) bool { return u.Start < 0 }) {
		c.Unexplained = hideUnexplained(c.Unexplained)
	}
	c.Rest = slices.Clone(c.Rest)
	for i := range c.Rest {
		c.Rest[i], secrets = j.redactResult(c.Rest[i], spans, secrets)
	}
	if c.Vector != nil {
		c.Vector = new(*c.Vector)
	}
	return &c, secrets
}
