// Package review turns the log of a running service into new examples.
//
// A Review reads logs, keeps the sentences that deserve a look, and groups them
// with a suggested intent. A Notebook writes down what the operator decides.
package review

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/intent/llm"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

// A Reason is why a sentence deserves a look.
type Reason string

// The reasons.
const (
	Unknown     Reason = "unknown"
	Unsure      Reason = "unsure"
	Unexplained Reason = "unexplained" // it had words that its intent has no place for
	Refused     Reason = "refused"     // the user said no to a question about it
	Corrected   Reason = "corrected"   // the next sentence began like "no, I meant"
	Chosen      Reason = "chosen"      // the user picked its intent, or agreed to a guess
	LLM         Reason = "llm"         // the LLM answered
)

const (
	// longestSentence, in bytes, keeps a pasted page from becoming an example.
	longestSentence = 500
	// leastSuggested is the confidence below which a guess is not worth showing.
	leastSuggested = 0.3
)

// A Sentence is all the times that the same words were said.
type Sentence struct {
	// Text is as it was logged. Example is what would be learned: it has its
	// slots marked, and no placeholder.
	Text    string `json:"text"`
	Example string `json:"example"`
	Locale  string `json:"locale,omitempty"`
	Count   int    `json:"count"`
	// Reasons are in alphabetical order.
	Reasons     []Reason `json:"reasons"`
	Unexplained []string `json:"unexplained,omitempty"`

	// seen is the last time that it was said, or the last that settled it.
	seen *request
	// settled has the intents that the LLM or users gave it.
	settled []string
	// meant is the intent that a correction named.
	meant string
}

// A Review is the sentences of some logs, set against the packs as they are now.
type Review struct {
	// Turns counts the sentences that were read, and Unreadable the broken records.
	Turns, Unreadable int
	// Embedder, if set, groups sentences that share no word.
	Embedder llm.Embedder

	processor *intent.Processor
	intents   map[string]pack.Intent
	states    []string
	// unlisted is true for the entities that only requests fill.
	unlisted map[string]bool
	// known has the keys of sentences that have been decided on.
	known     map[string]bool
	sentences map[string]*Sentence
	open      map[string]*request // by session
}

// New trains on the packs, with the options of [intent.New].
func New(ctx context.Context, packs []*pack.Pack, options ...intent.Option) (*Review, error) {
	const overrule = 1e9
	options = append(slices.Clip(options), intent.WithPacks(packs...), intent.WithMinConfidence(0), intent.WithMode(intent.ModeLocal),
		intent.WithClassifier(intent.ClassifierFunc(proposeLabel), overrule))
	p, err := intent.NewContext(ctx, options...)
	if err != nil {
		return nil, err
	}
	r := &Review{processor: p, intents: map[string]pack.Intent{}, unlisted: map[string]bool{},
		known: map[string]bool{}, sentences: map[string]*Sentence{}, open: map[string]*request{}}
	for _, p := range packs {
		for _, e := range p.Entities {
			unlisted, declared := r.unlisted[e.Name]
			r.unlisted[e.Name] = (unlisted || !declared) && len(e.Values)+len(e.Patterns) == 0
		}
		for _, in := range p.Intents {
			if _, declared := r.intents[in.ID]; !declared {
				r.intents[in.ID], r.states = in, append(r.states, in.States...)
			}
			for _, e := range in.Examples {
				r.Skip(e.Text)
			}
		}
		for _, e := range p.Examples {
			r.Skip(e.Transcript)
		}
	}
	r.intents[intent.Unknown] = pack.Intent{ID: intent.Unknown}
	return r, nil
}

// Intents returns the ids that a sentence can be given, in order.
func (r *Review) Intents() []string { return slices.Sorted(maps.Keys(r.intents)) }

// Skip keeps a sentence, which may have markup, out of the review.
func (r *Review) Skip(sentence string) {
	plain, _ := template.ParseExample(sentence)
	r.known[keyOf(plain)] = true
}

// keyOf returns a sentence without its letter case, punctuation and placeholders.
func keyOf(sentence string) string {
	return strings.Join(text.Words(placeholder.ReplaceAllString(sentence, " ")), " ")
}

func (r *Review) add(q *request, times int) {
	reasons, key := q.reasons(), keyOf(q.Text)
	if len(reasons) == 0 || key == "" || len(q.Text) > longestSentence || isDialogAct(q.turn) {
		return
	}
	s := r.sentences[key]
	if s == nil {
		s = &Sentence{}
		r.sentences[key] = s
	}
	if id := q.settles(); id != "" || len(s.settled) == 0 {
		s.seen, s.Text, s.Locale = q, q.Text, q.Locale
		s.settled = union(s.settled, id)
	}
	s.Count, s.Reasons, s.meant = s.Count+times, union(s.Reasons, reasons...), cmp.Or(q.meant, s.meant)
	for _, w := range q.Unexplained {
		s.Unexplained = union(s.Unexplained, w.Text)
	}
}

// padding is what may stand beside a yes or a no without changing it.
const padding = lang.Hesitation | lang.Filler | lang.Closing

// isDialogAct reports whether a sentence is only a yes, a no or the like that came
// with nothing to answer, or whose question the log doesn't show.
func isDialogAct(t *turn) bool {
	const acts = lang.Yes | lang.No | lang.Cancel | lang.Again
	return lang.Choose(t.Locale, t.Text).Consists(text.Words(t.Text), acts, padding)
}

// union returns a sorted set with the items that aren't empty.
func union[S ~string](set []S, items ...S) []S {
	for _, item := range items {
		if i, has := slices.BinarySearch(set, item); !has && item != "" {
			set = slices.Insert(set, i, item)
		}
	}
	return set
}

func (s *Sentence) wasObjectedTo() bool {
	return slices.Contains(s.Reasons, Refused) || slices.Contains(s.Reasons, Corrected)
}

// A suggestion is the intent that a sentence probably has, or "".
type suggestion struct {
	intent  string
	settled bool
}

// suggest returns false if the packs have come to understand the sentence.
func (r *Review) suggest(ctx context.Context, s *Sentence) (suggestion, bool, error) {
	now, err := r.classify(ctx, s, "")
	if err != nil {
		return suggestion{}, false, err
	}
	isSure := now.Confidence >= sure && !now.Metadata.Ambiguous && len(now.Unexplained) == 0
	if len(s.settled) > 0 && r.has(s.settled[0]) {
		agreed := len(s.settled) == 1 && !s.wasObjectedTo()
		return suggestion{cmp.Or(r.existing(s.meant), s.settled[0]), agreed}, !agreed || !isSure || now.Intent != s.settled[0], nil
	}
	rejectedByLLM := s.seen.Intent == intent.Unknown && s.seen.Model != ""
	switch {
	case isSure && !s.wasObjectedTo():
		return suggestion{}, false, nil
	case r.has(s.meant):
		return suggestion{intent: s.meant}, true, nil
	case rejectedByLLM || s.seen.asksForMore():
		return suggestion{}, true, nil
	case s.seen.Intent != intent.Unknown && r.has(s.seen.Intent):
		return suggestion{intent: s.seen.Intent}, true, nil
	case now.Confidence >= leastSuggested:
		return suggestion{intent: now.Intent}, true, nil
	}
	return suggestion{}, true, nil
}

func (r *Review) has(id string) bool { return r.existing(id) != "" }

// existing returns id if the packs still have it, and else "".
func (r *Review) existing(id string) string { return r.intents[id].ID }

// labelKey is that of the intent which a sentence must be read as, in a context.
type labelKey struct{}

func proposeLabel(ctx context.Context, _ intent.Input) ([]intent.Candidate, error) {
	if id, _ := ctx.Value(labelKey{}).(string); id != "" {
		return []intent.Candidate{{Intent: id, Confidence: 1}}, nil
	}
	return nil, nil
}

// classify reads a sentence in every state at once, since the log has none, and as
// the intent id unless that is "".
func (r *Review) classify(ctx context.Context, s *Sentence, id string) (*intent.Result, error) {
	plain, _ := learnable(s.Text, nil)
	return r.processor.Classify(context.WithValue(ctx, labelKey{}, id), intent.Request{Text: plain, Locale: s.Locale, States: r.states})
}
