package intenttest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/probe"
	"github.com/intently/intently/internal/rules/template"
	"github.com/intently/intently/internal/text"
	"github.com/intently/intently/pack"
)

// Findings are what Check has to say, by file and line.
type Findings struct {
	// Errors make a pack invalid, or are top-level examples that don't get their
	// intent and the slots that they name.
	Errors []pack.Problem `json:"errors"`
	// Warnings are examples that clash, rules that another intent shadows,
	// intents with too few examples, questions that are left as commands, and
	// languages that lack words.
	Warnings []pack.Problem `json:"warnings"`
	// Probes are sentences, made from the examples, that would run a command
	// which they don't ask for: one for each intent and kind. A message starts
	// with the kind: negation, question, remark, object, verb, time, condition
	// or joined. Tried counts all the sentences that were made.
	Probes []pack.Problem `json:"probes"`
	Tried  int            `json:"tried"`
}

// enoughExamples is the fewest sentences from which an intent generalises at all.
const enoughExamples = 5

// Check builds a Processor of the packs with the options, and tries the packs'
// examples and rules on it, and sentences made from them that must not run. An
// error means that it couldn't, for a reason other than the packs.
func Check(ctx context.Context, packs []*pack.Pack, config Config, options ...intent.Option) (*Findings, error) {
	found := &Findings{Errors: []pack.Problem{}, Warnings: []pack.Problem{}, Probes: []pack.Problem{}}
	options = append(slices.Clip(options), intent.WithPacks(packs...))
	if config.Progress != nil {
		options = append(options, intent.WithProgress(config.Progress))
	}
	p, err := intent.NewContext(ctx, options...)
	if invalid, ok := errors.AsType[*pack.Error](err); ok {
		found.Errors = invalid.Problems
		return found, nil
	} else if err != nil {
		return nil, err
	}
	c := checker{corpus: newCorpus(packs), Findings: found, processor: p, config: config, makers: map[string]*probe.Maker{}}
	c.checkExamples(ctx)
	samples := c.checkRules(ctx)
	c.checkCounts()
	c.checkCategories()
	c.checkLanguages()
	c.checkProbes(ctx, samples)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for _, list := range [][]pack.Problem{found.Errors, found.Warnings, found.Probes} {
		slices.SortStableFunc(list, func(a, b pack.Problem) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	}
	return found, nil
}

type checker struct {
	*corpus
	*Findings
	processor *intent.Processor
	config    Config
	makers    map[string]*probe.Maker // by language
}

func (c *checker) warn(p *pack.Pack, field, format string, args ...any) {
	c.Warnings = append(c.Warnings, p.Problem(field, fmt.Sprintf(format, args...)))
}

func (c *checker) checkExamples(ctx context.Context) {
	clashing := c.checkDuplicates()
	for _, e := range c.examples {
		res, err := c.processor.Classify(ctx, c.request(c.config, e.Case))
		if err != nil {
			c.Errors = append(c.Errors, e.pack.Problem(e.field, fmt.Sprintf("%s: %v", quote(e.Transcript), err)))
			continue
		}
		faults := intentFaults(e.ExpectedIntent, res)
		if other := rival(res); len(faults) == 0 && other != nil {
			faults = []string{fmt.Sprintf("%s ties with %s", res.Intent, other.Intent)}
		}
		if len(faults) > 0 {
			faults = append(faults, res.Metadata.Explanation)
		} else if e.checked {
			faults = slotFaults(slices.DeleteFunc(compareSlots(e.ExpectedEntities, res, said), func(m slotMatch) bool { return !m.listed }))
		}
		switch message := quote(e.Transcript) + ": " + strings.Join(faults, "; "); {
		case len(faults) == 0:
		case e.checked:
			c.Errors = append(c.Errors, e.pack.Problem(e.field, message))
		case !clashing[e.key]:
			c.warn(e.pack, e.field, "clashing example %s", message)
		}
	}
}

// checkDuplicates warns of a sentence that two intents claim, and returns the keys of those.
func (c *checker) checkDuplicates() map[string]bool {
	clashing, firsts := map[string]bool{}, map[string][]example{}
	for _, e := range c.examples {
		earlier := firsts[e.key]
		if i := slices.IndexFunc(earlier, func(first example) bool { return c.compete(first, e) }); i >= 0 {
			clashing[e.key] = true
			c.warn(e.pack, e.field, "clashing example %s: it is given to %s here, and to %s at %s",
				quote(e.Transcript), e.ExpectedIntent, earlier[i].ExpectedIntent, earlier[i].place())
		}
		if !slices.ContainsFunc(earlier, func(first example) bool { return first.ExpectedIntent == e.ExpectedIntent && first.Locale == e.Locale }) {
			firsts[e.key] = append(earlier, e)
		}
	}
	return clashing
}

// compete reports whether one request can be meant for either example.
func (c *checker) compete(a, b example) bool {
	first, second := c.states[a.ExpectedIntent], c.states[b.ExpectedIntent]
	return a.ExpectedIntent != b.ExpectedIntent &&
		(a.Locale == "" || b.Locale == "" || text.BaseLanguage(a.Locale) == text.BaseLanguage(b.Locale)) &&
		(len(first) == 0 || len(second) == 0 || overlap(first, second))
}

func (e example) place() string {
	at := e.pack.Problem(e.field, "")
	if at.Line > 0 {
		return fmt.Sprintf("%s:%d", at.File, at.Line)
	}
	return at.File + " " + at.Field
}

// checkRules returns the sentences that it made of templates.
func (c *checker) checkRules(ctx context.Context) (samples []example) {
	s := newSampler(c.corpus)
	for _, p := range c.packs {
		for i, in := range p.Intents {
			for k, rule := range in.Patterns {
				sentences, field := s.sentences(in.ID, rule), fmt.Sprintf("intents[%d].patterns[%d]", i, k)
				var lost []string
				for _, sentence := range sentences {
					sample := pack.Case{Transcript: sentence, ExpectedIntent: in.ID, Locale: cmp.Or(rule.Locale, p.Locale)}
					if rule.Type == pack.PatternTemplate {
						samples = append(samples, example{Case: sample, pack: p, field: field})
					}
					if res, err := c.processor.Classify(ctx, c.request(c.config, sample)); err == nil {
						if how := shadow(in.ID, res); how != "" {
							lost = append(lost, quote(sentence)+" "+how)
						}
					}
				}
				switch len(lost) {
				case 0:
				case len(sentences):
					c.warn(p, field, "shadowed rule of %s: %s", in.ID, lost[0])
				default:
					c.warn(p, field, "partly shadowed rule of %s (%d of %d sentences tried): %s", in.ID, len(lost), len(sentences), lost[0])
				}
			}
		}
	}
	return samples
}

// shadow says how another intent took a sentence of id's rule, if one did. A
// guess of the model is not counted: the sentence is made up, and may not fit
// the rule after all.
func shadow(id string, res *intent.Result) string {
	switch other := rival(res); {
	case other != nil && res.Intent == id:
		return fmt.Sprintf("ties with %s: %s", other.Intent, other.Reason)
	case res.Intent == id || res.Metadata.Method != intent.MethodRules:
		return ""
	case other != nil && other.Intent == id:
		return fmt.Sprintf("ties with %s: %s", res.Intent, res.Metadata.Explanation)
	case res.Intent == intent.Unknown && len(res.Alternatives) > 0 && res.Alternatives[0].Intent == id && !taughtToReject(res):
		return "" // the rule is weak, but no other is stronger
	}
	return fmt.Sprintf("goes to %s: %s", res.Intent, res.Metadata.Explanation)
}

// checkCounts counts a template's sentences too, as the model learns from them.
func (c *checker) checkCounts() {
	sentences := map[string]map[string]bool{}
	for id := range c.states {
		sentences[id] = map[string]bool{}
	}
	delete(sentences, intent.Unknown)
	for _, e := range c.examples {
		if keys := sentences[e.ExpectedIntent]; keys != nil {
			keys[e.key] = true
		}
	}
	for _, p := range c.packs {
		for _, in := range p.Intents {
			for _, rule := range in.Patterns {
				if rule.Type != pack.PatternTemplate || sentences[in.ID] == nil {
					continue
				}
				graph, _ := template.Compile(rule.Value) // validated
				for _, path := range graph.Sample(enoughExamples) {
					sentences[in.ID][spell(path, func(c template.Capture) string { return "{" + c.Slot + "}" })] = true
				}
			}
		}
	}
	for _, p := range c.packs {
		for i, in := range p.Intents {
			if keys, first := sentences[in.ID]; first && len(keys) < enoughExamples {
				c.warn(p, fmt.Sprintf("intents[%d]", i), "too few examples: %s has %d, counting its templates' sentences; give it %d or more to understand other wordings",
					in.ID, len(keys), enoughExamples)
			}
			delete(sentences, in.ID)
		}
	}
}
