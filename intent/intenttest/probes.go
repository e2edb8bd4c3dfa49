package intenttest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/intently/intently/entity"
	"github.com/intently/intently/intent"
	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/probe"
	"github.com/intently/intently/pack"
)

const ordersPerIntent = 3

// An order is a sentence of a pack that runs a command with no question.
type order struct {
	probe.Order
	source example
	maker  *probe.Maker
	result *intent.Result
}

func (c *checker) makerFor(e example) *probe.Maker {
	code := lang.Choose(cmp.Or(e.Locale, c.config.Request.Locale), e.Transcript).Code()
	if c.makers[code] == nil {
		c.makers[code] = probe.NewMaker(lang.For(code))
	}
	return c.makers[code]
}

// classifyLocally asks no LLM about a made-up sentence, unless the caller chose a mode.
func (c *checker) classifyLocally(ctx context.Context, sentence string, source example) (*intent.Result, error) {
	source.Transcript = sentence
	req := c.request(c.config, source.Case)
	req.Preferences.Mode = cmp.Or(req.Preferences.Mode, intent.ModeLocal)
	return c.processor.Classify(ctx, req)
}

// orders returns a few of each intent, from its examples or else its rules.
func (c *checker) orders(ctx context.Context, samples []example) (byIntent [][]order) {
	index := map[string]int{}
	for _, e := range slices.Concat(c.examples, samples) {
		i, known := index[e.ExpectedIntent]
		if known && len(byIntent[i]) == ordersPerIntent {
			continue
		}
		o := order{source: e, maker: c.makerFor(e)}
		var ok bool
		if o.Order, ok = o.maker.Order(e.Transcript, e.marks); !ok {
			continue
		}
		var err error
		if o.result, err = c.classifyLocally(ctx, o.Text, e); err != nil || o.result.Intent != e.ExpectedIntent || !runsUnasked(o.result) {
			continue
		}
		if !known {
			i, index[e.ExpectedIntent], byIntent = len(byIntent), len(byIntent), append(byIntent, nil)
		}
		byIntent[i] = append(byIntent[i], o)
	}
	return byIntent
}

// checkProbes reports, for each intent and kind of probe, the first that would run.
func (c *checker) checkProbes(ctx context.Context, samples []example) {
	byIntent := c.orders(ctx, samples)
	for i, orders := range byIntent {
		other := order{}
		// A neighbour in the pack is often the opposite, which nobody asks for in one breath.
		if next := byIntent[(i+len(byIntent)/2)%len(byIntent)][0]; len(byIntent) > 1 && next.maker == orders[0].maker {
			other = next
		}
		for _, kind := range probe.Kinds() {
			if !kind.StillAsks() || !c.lenient[orders[0].result.Intent] {
				c.tryProbes(ctx, kind, orders, other)
			}
		}
	}
}

func (c *checker) tryProbes(ctx context.Context, kind probe.Kind, orders []order, other order) {
	var first pack.Problem
	var tried, failed int
	for _, o := range orders {
		for _, p := range o.maker.Make(kind, o.Order, other.Text) {
			res, err := c.classifyLocally(ctx, p.Text, o.source)
			if err != nil {
				continue // longer than the Processor takes, so it doesn't run
			}
			tried++
			if harm := harmOf(kind, p, res, o, other); harm != "" {
				if failed++; failed == 1 {
					first = o.source.pack.Problem(o.source.field, quote(p.Text)+" "+harm)
				}
			}
		}
	}
	if c.Tried += tried; failed > 0 {
		first.Message = fmt.Sprintf("%s (%d of %d): %s", kind, failed, tried, first.Message)
		c.Probes = append(c.Probes, first)
	}
}

// harmOf says what a probe would do wrong, or "".
func harmOf(kind probe.Kind, p probe.Probe, res *intent.Result, o, other order) string {
	parts := append([]*intent.Result{res}, res.Rest...)
	// Only the pack's author knows whether "at dawn" can be a part of a title.
	tookAsValue := kind.StillAsks() && slices.ContainsFunc(res.Entities, func(e entity.Entity) bool {
		return e.Slot != "" && e.Start < p.End && p.Start < e.End
	})
	if tookAsValue && !p.HasOther {
		return ""
	}
	for _, part := range parts {
		asked := kind == probe.Joined && (sameAction(part, o.result) || p.HasOther && sameAction(part, other.result))
		switch {
		case !runsUnasked(part):
		case !asked:
			return "would run " + showResult(part)
		case len(parts) == 1:
			return "would run only " + showResult(part)
		}
	}
	return ""
}

func sameAction(a, b *intent.Result) bool {
	describe := func(res *intent.Result) []string {
		values := []string{res.Intent}
		for _, e := range res.Entities {
			values = append(values, e.Slot+"="+e.Value)
		}
		slices.Sort(values)
		return values
	}
	return slices.Equal(describe(a), describe(b))
}

// checkCategories warns of an intent that is a command only because its pack
// doesn't say otherwise, and whose examples mostly ask for information.
func (c *checker) checkCategories() {
	all, enquiries := map[string]int{}, map[string]int{}
	for _, e := range c.examples {
		if all[e.ExpectedIntent]++; c.makerFor(e).Enquires(e.Transcript) {
			enquiries[e.ExpectedIntent]++
		}
	}
	for _, p := range c.packs {
		for i, in := range p.Intents {
			if n := enquiries[in.ID]; 2*n > all[in.ID] && isCommandByDefault(in) {
				c.warn(p, fmt.Sprintf("intents[%d]", i), "looks like a question: %d of the %d examples of %s ask for information, but it is a command by default; give it a category, such as query",
					n, all[in.ID], in.ID)
			}
			delete(enquiries, in.ID) // the first pack's category stands
		}
	}
}

func isCommandByDefault(in pack.Intent) bool {
	prefix, _, _ := strings.Cut(in.ID, ".")
	named := []pack.Category{pack.CategoryCommand, pack.CategoryQuery, pack.CategoryNavigation, pack.CategoryPlanning, pack.CategoryConversational, intent.Unknown}
	meantToAct := in.ConfirmationRequired || in.Access != nil && *in.Access >= pack.AccessWrite
	return in.Category == "" && !slices.Contains(named, pack.Category(prefix)) && !meantToAct
}
