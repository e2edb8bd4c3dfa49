package remote

import (
	"context"
	"fmt"
	"slices"

	"github.com/intently/intently/internal/engine"
	"github.com/intently/intently/internal/redact"
	"github.com/intently/intently/internal/remote/consult"
	"github.com/intently/intently/internal/schema"
	"github.com/intently/intently/internal/secrets"
	"github.com/intently/intently/internal/values"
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

// maskedSentence returns a request's words without what may be a secret if it has one
// of some intents, and those secrets.
func (s *Services) maskedSentence(p *engine.Parse, r *engine.Request, intents []*schema.Intent) (m consult.Masked, hidden []string) {
	const shortest, most = 3, 64 // shorter ones are in every other word
	text := p.Said.Raw
	spans := append(s.Redactor.Spans(text), secrets.Of(p, intents, s.shortlistSize())...)
	for _, span := range spans {
		if span.End-span.Start >= shortest && len(hidden) < most {
			hidden = append(hidden, text[span.Start:span.End])
		}
	}
	m = consult.Mask(text, append(spans, redact.Occurrences(text, hidden...)...), longestSentence)
	if len(p.Requests) > 1 {
		m = m.Part(r.Text())
	}
	return m, hidden
}

// conceal returns the start of a text, without spans, hidden words and what the redactor finds.
func (s *Services) conceal(text string, hidden []string, spans ...redact.Span) string {
	text = text[:min(len(text), searched)]
	return consult.Mask(text, slices.Concat(s.Redactor.Spans(text), spans, redact.Occurrences(text, hidden...)), longestContext).Text
}

// concealSlots is conceal for a text that may fill a sensitive slot, of some
// intents or of the first that the model ranks for it. What can't be parsed is hidden whole.
func (s *Services) concealSlots(ctx context.Context, e *engine.Engine, in engine.Input, hidden []string, intents []*schema.Intent, ranked int) string {
	if in.Text = in.Text[:min(len(in.Text), searched)]; !e.Schema.HasSecrets || in.Text == "" {
		return s.conceal(in.Text, hidden)
	}
	p, err := e.Parse(ctx, in)
	if err != nil {
		return s.conceal(in.Text, nil, redact.Span{End: len(in.Text), Kind: redact.Custom})
	}
	defer p.Release()
	return s.conceal(in.Text, hidden, secrets.Of(p, intents, ranked)...)
}

// concealExamples redacts an intent's examples in place.
func (s *Services) concealExamples(ctx context.Context, e *engine.Engine, in *schema.Intent, examples []string) []string {
	hidden := exampleSecrets(in)
	for i, example := range examples {
		if in.HasSecrets() {
			examples[i] = s.concealSlots(ctx, e, engine.Input{Input: values.Input{Text: example}}, hidden, []*schema.Intent{in}, 0)
		} else {
			examples[i] = s.conceal(example, nil)
		}
	}
	return examples
}

// exampleSecrets returns the values that an intent's examples give its sensitive slots.
func exampleSecrets(in *schema.Intent) (hidden []string) {
	if !in.HasSecrets() {
		return nil
	}
	for _, e := range in.Examples {
		for _, m := range e.Marks {
			if in.Slot(m.Slot).Sensitive {
				hidden = append(hidden, e.Text[m.Start:m.End])
			}
		}
		for name, value := range e.Expected {
			if in.Slot(name).Sensitive {
				hidden = append(hidden, fmt.Sprint(value))
			}
		}
	}
	return hidden
}

// question returns what the LLM is asked, and the sentence as it has it.
func (c *Call) question(ctx context.Context, p *engine.Parse, r *engine.Request, offered []*schema.Intent) (consult.Question, consult.Masked) {
	sentence, hidden := c.maskedSentence(p, r, offered)
	q := consult.Question{Data: consult.Data{Sentence: sentence.Text, Locale: c.conceal(c.Input.Locale, nil)}}
	for _, words := range p.Doubts(r, c.LLM.AskBelow) {
		q.Data.Unexplained = append(q.Data.Unexplained, sentence.Part(words.From, words.To).Text)
	}
	for _, in := range offered {
		option := consult.Intent{ID: in.ID, Description: c.Redactor.Text(in.Description),
			Examples: c.concealExamples(ctx, p.Engine, in, p.Nearest(r.Reading, in, sentExamples))}
		for _, hint := range in.Hints {
			option.Hints = append(option.Hints, c.Redactor.Text(hint))
		}
		for _, slot := range in.Slots {
			option.Slots = append(option.Slots, consult.Slot{Name: slot.Name, Type: slot.TypeName()})
		}
		q.Intents = append(q.Intents, option)
	}
	// History hides the secrets of a turn's likely intents. What was kept from the
	// LLM then, for a longer list, must be kept from it now.
	said := func(text string) string {
		in := c.Input
		in.Text, in.Extracted, in.Packs = text, nil, nil
		return c.concealSlots(ctx, p.Engine, in, hidden, offered, c.shortlistSize())
	}
	for turn := range c.earlier {
		if len(q.Data.Turns) == sentTurns {
			break
		}
		q.Data.Turns = slices.Insert(q.Data.Turns, 0, consult.Turn{Sentence: said(turn.Text), Intent: turn.Intent, Status: turn.Status})
	}
	names := func(all []string) (some []string) {
		for _, name := range all[:min(len(all), sentNames)] {
			some = append(some, c.conceal(name, hidden))
		}
		return some
	}
	if w := c.Input.Workspace; w != nil {
		q.Data.Workspace = consult.Workspace{ActiveFile: c.conceal(w.ActiveFile, hidden), Language: c.conceal(w.Language, hidden),
			Branch: c.conceal(w.Branch, hidden), OpenFiles: names(w.OpenFiles), RecentSymbols: names(w.RecentSymbols), Selection: said(w.Selection)}
	}
	return q, sentence
}
