package agent

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/intently/intently/intent/llm"
)

// What is offered only saves the model reading. What may run is up to the gate.

const (
	searchName = "search_tools"
	// searchResults is the most tools that one search adds.
	searchResults = 5
)

func (r *run) offered() toolbox { return slices.Concat(r.chosen, r.found) }

func (r *run) allowed(tools toolbox) toolbox {
	return slices.DeleteFunc(slices.Clone(tools), func(e *entry) bool { return !r.allows(e) })
}

// chooseTools settles the tools that the model gets at first.
func (r *run) chooseTools(ctx context.Context) error {
	all, most := r.box, r.opts.MaxTools
	if r.chosen = r.allowed(all); most == 0 || len(r.chosen) <= most {
		return nil
	}
	lastRun := newest(r.earlier, 0)
	wish := r.req.Text
	if r.agrees && len(lastRun) > 0 { // to what was asked before, and what the model proposed
		wish = lastRun[0].Text + "\n" + lastRun[len(lastRun)-1].Text
	}
	ranked, err := r.ranker.rank(ctx, all, wish)
	if err != nil {
		return err
	}
	// "And in Lisbon?" has no word of the tool that it needs again.
	recent := firstDistinct(r.allowed(all.calledIn(lastRun)), most/2)
	search, err := r.searchTool(all)
	r.chosen = append(firstDistinct(slices.Concat(recent, r.allowed(ranked)), most), search)
	r.box = append(slices.Clone(all), search)
	return err
}

// calledIn lists the tools that the messages call, the latest first.
func (b toolbox) calledIn(messages []message) (called toolbox) {
	for _, m := range messages {
		for _, call := range m.ToolCalls {
			if e := b.find(call.Name); e != nil {
				called = append(called, e)
			}
		}
	}
	slices.Reverse(called)
	return called
}

func firstDistinct(tools toolbox, n int) (first toolbox) {
	for _, e := range tools {
		if len(first) < n && !slices.Contains(first, e) {
			first = append(first, e)
		}
	}
	return first
}

type searchQuery struct {
	Query string `json:"query" jsonschema:"what the tool should do, in a few words, or its name"`
}

func (q searchQuery) Validate() error {
	if strings.TrimSpace(q.Query) == "" {
		return errors.New("the query is empty")
	}
	return nil
}

// searchTool makes the tool with which the model finds others among all.
func (r *run) searchTool(all toolbox) (*entry, error) {
	tool := Tool{Name: searchName, Description: searchDescription, Effect: Read, builtIn: true}
	for all.find(tool.Name) != nil {
		tool.Name += "_"
	}
	return compile(NewTool(tool, func(ctx context.Context, in searchQuery) ([]llm.Tool, error) {
		ranked, err := r.ranker.rank(ctx, all, in.Query)
		if named := all.find(strings.TrimSpace(in.Query)); named != nil {
			ranked = slices.Insert(ranked, 0, named)
		}
		var results []llm.Tool
		best := firstDistinct(r.allowed(ranked), min(searchResults, r.opts.MaxTools))
		for _, e := range best {
			results = append(results, llm.Tool{Name: e.Name, Description: e.Description})
		}
		// The finds of older searches make way, since providers limit the number of tools.
		fresh := slices.DeleteFunc(best, func(e *entry) bool { return slices.Contains(r.chosen, e) })
		r.found = firstDistinct(slices.Concat(fresh, r.found), r.opts.MaxTools)
		return results, err
	}))
}
