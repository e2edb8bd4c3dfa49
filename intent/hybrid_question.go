package intent

import (
	"context"
	"fmt"
	"slices"

	"github.com/intently/intently/history"
	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/internal/remote/consult"
	"github.com/intently/intently/internal/rules/template"
)

// Every text that leaves the process is made in this file.

// How much of each is sent. Lengths are in bytes.
const (
	longestSentence = 2000
	longestContext  = 500 // a turn, a selection, an example or a name
	sentTurns       = 3
	sentExamples    = 3
	sentNames       = 10
	// searched is how much of a context is read, so that a secret which begins in
	// the part that is sent is recognised by its whole.
	searched = 8 << 10
)

// maskedSentence returns the sentence without what may be a secret if it has one
// of some intents, and those secrets.
func (j *judgement) maskedSentence(intents []*engine.Intent) (m consult.Masked, secrets []string) {
	text := j.request.Text
	spans := append(j.secretSpans(nil), asSpans(j.analysis.Secrets(intents, j.p.shortlistSize()))...)
	const shortest, most = 3, 64 // shorter ones are in every other word
	for _, s := range spans {
		if s.End-s.Start >= shortest && len(secrets) < most {
			secrets = append(secrets, text[s.Start:s.End])
		}
	}
	return consult.Mask(text, append(spans, redact.Occurrences(text, secrets...)...), longestSentence), secrets
}

// conceal returns the start of a text, without spans, secrets and what the redactor finds.
func (p *Processor) conceal(text string, secrets []string, spans ...redact.Span) string {
	text = text[:min(len(text), searched)]
	return consult.Mask(text, slices.Concat(p.redactor.Spans(text), spans, redact.Occurrences(text, secrets...)), longestContext).Text
}

// concealSlots is conceal for a text that may fill a sensitive slot, of some
// intents or of the first that the model ranks for it.
func (p *Processor) concealSlots(ctx context.Context, e *engine.Engine, in engine.Input, secrets []string, intents []*engine.Intent, ranked int) string {
	if in.Text = in.Text[:min(len(in.Text), searched)]; !e.HasSecrets() || in.Text == "" {
		return p.conceal(in.Text, secrets)
	}
	a := e.Analyze(ctx, in)
	defer a.Release()
	return p.conceal(in.Text, secrets, asSpans(a.Secrets(intents, ranked))...)
}

// concealExamples redacts an intent's examples in place.
func (p *Processor) concealExamples(ctx context.Context, c *compiled, in *engine.Intent, examples []string) []string {
	if !in.HasSecrets() {
		for i, example := range examples {
			examples[i] = p.conceal(example, nil)
		}
		return examples
	}
	secrets := c.exampleSecrets(in)
	for i, example := range examples {
		examples[i] = p.concealSlots(ctx, c.engine, engine.Input{Text: example}, secrets, []*engine.Intent{in}, 0)
	}
	return examples
}

// exampleSecrets returns the values that the packs' examples give an intent's sensitive slots.
func (c *compiled) exampleSecrets(in *engine.Intent) (secrets []string) {
	sensitive := func(name string) bool { return in.Slot(name) != nil && in.Slot(name).Sensitive }
	add := func(marked string) {
		text, marks := template.ParseExample(marked)
		for _, m := range marks {
			if sensitive(m.Slot) {
				secrets = append(secrets, text[m.Start:m.End])
			}
		}
	}
	for _, p := range c.packs {
		for _, declared := range p.Intents {
			for i := 0; declared.ID == in.ID && i < len(declared.Examples); i++ {
				add(declared.Examples[i].Text)
			}
		}
		for _, example := range p.Examples {
			if example.ExpectedIntent != in.ID {
				continue
			}
			add(example.Transcript)
			for name, value := range example.ExpectedEntities {
				if sensitive(name) {
					secrets = append(secrets, fmt.Sprint(value))
				}
			}
		}
	}
	return secrets
}

// question returns what the LLM is asked, and the sentence as it has it.
func (j *judgement) question(ctx context.Context, offered []*engine.Intent, session *history.Session) (consult.Question, consult.Masked) {
	p, req := j.p, &j.request
	sentence, secrets := j.maskedSentence(offered)
	q := consult.Question{Data: consult.Data{Sentence: sentence.Text, Locale: p.conceal(req.Locale, nil)}}
	for _, in := range offered {
		option := consult.Intent{ID: in.ID, Description: p.redactor.Text(in.Description),
			Examples: p.concealExamples(ctx, j.compiled, in, j.analysis.Nearest(in, sentExamples))}
		for _, hint := range in.Hints {
			option.Hints = append(option.Hints, p.redactor.Text(hint))
		}
		for _, slot := range in.Slots {
			option.Slots = append(option.Slots, consult.Slot{Name: slot.Name, Type: slot.TypeName()})
		}
		q.Intents = append(q.Intents, option)
	}
	// History hides the secrets of a turn's likely intents. What was kept from the
	// LLM then, for a longer list, must be kept from it now.
	said := func(text string) string {
		in := engine.Input{Text: text, Locale: req.Locale, Now: req.Now, Workspace: req.Workspace, Values: req.Values, States: req.States}
		return p.concealSlots(ctx, j.engine, in, secrets, offered, p.shortlistSize())
	}
	for turn := range session.Recent(req.User) {
		if len(q.Data.Turns) == sentTurns {
			break
		}
		q.Data.Turns = slices.Insert(q.Data.Turns, 0, consult.Turn{Sentence: said(turn.Text), Intent: turn.Intent, Status: turn.Status})
	}
	names := func(all []string) (some []string) {
		for _, name := range all[:min(len(all), sentNames)] {
			some = append(some, p.conceal(name, secrets))
		}
		return some
	}
	if w := req.Workspace; w != nil {
		q.Data.Workspace = consult.Workspace{ActiveFile: p.conceal(w.ActiveFile, secrets), Language: p.conceal(w.Language, secrets),
			Branch: p.conceal(w.Branch, secrets), OpenFiles: names(w.OpenFiles), RecentSymbols: names(w.RecentSymbols), Selection: said(w.Selection)}
	}
	return q, sentence
}
