package rewrite

import (
	"slices"

	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/slots"
	"github.com/intently/intently/internal/syntax"
	"github.com/intently/intently/internal/text"
)

// Name is the Step that reads a run of capitalised words, or what follows a colon, as if
// it stood in quotes, so that a title isn't lost for holding a command's words: "put on Don't Stop Me Now".
func (w *Rewriter) Name(r *Reading) *Round {
	explained := r.Confidence() >= firm && r.Account.LeftOver == 0 && !r.MayNegate()
	if !w.Schema.HasFreeText || !w.Schema.HasCommands || explained || r.Quotes() {
		return nil
	}
	name := afterColon(r)
	if name.Len() == 0 {
		name = longestName(r)
	}
	if name.Len() < 2 {
		return nil
	}
	first, last := r.Info[name.From].Token, r.Info[name.To-1].Token
	mark := func(at int) []text.Token {
		return []text.Token{{Text: `"`, Start: at, End: at, Kind: text.Symbol}}
	}
	tokens := slices.Concat(r.Tokens[:first], mark(r.Tokens[first].Start), r.Tokens[first:last+1], mark(r.Tokens[last].End), r.Tokens[last+1:])
	h := r.with(tokens)
	h.AddedQuotes = true
	return &Round{[]Hypothesis{h}, func(read []*Reading) (*Reading, *Round) {
		quoted := read[0]
		isValue := slices.ContainsFunc(quoted.Spans, func(s slots.Span) bool { return s.Value == nil && s.From <= name.From && name.To <= s.To })
		if isValue && quoted.Confidence() >= likely && quoted.Account.LeftOver+quoted.Account.Missing == 0 {
			return quoted, nil
		}
		return r, nil
	}}
}

func afterColon(r *Reading) syntax.Range {
	for i := r.Start + 1; i < r.End; i++ {
		if r.AfterColon(i) && !r.Token(i).Glued {
			return syntax.Range{From: i, To: len(r.Words)}
		}
	}
	return syntax.Range{}
}

// longestName returns the longest run of capitalised words after the first, with
// the small words between them. A "by" or a "from" ends it.
func longestName(r *Reading) (longest syntax.Range) {
	const mostSmallWords = 2
	for i := r.Start + 1; i < len(r.Words); i++ {
		if !r.Capitalised(i) || r.BreakBefore(i) {
			continue
		}
		run := syntax.Range{From: i, To: i + 1}
		for k := i + 1; k < len(r.Words) && k <= run.To+mostSmallWords && !r.BreakBefore(k); k++ {
			if r.Capitalised(k) {
				run.To = k + 1
			} else if !r.Info[k].Common || r.Evident(k+1) != nil && r.ListAt(list.Preposition, k) > 0 || r.ListAt(list.RoleBy, k)+r.ListAt(list.RoleFrom, k) > 0 {
				break
			}
		}
		if i = run.To; run.Len() > longest.Len() {
			longest = run
		}
	}
	return longest
}
