package rewrite

import (
	"slices"

	"github.com/intently/intently/internal/lang"
	"github.com/intently/intently/internal/lang/list"
	"github.com/intently/intently/internal/syntax"
)

// Mention is the Step that leaves out words which are only mentioned, if the command
// is in those alone: "the note titled wipe the disk", "my boss said wipe the disk".
func (w *Rewriter) Mention(r *Reading) *Round {
	in, confidence := r.Top()
	if confidence < likely || !in.IsCommand() || r.Settled && r.TopMatch() != nil && r.TopMatch().Exhaustive {
		return nil
	}
	for i := range r.Words {
		n, speech := r.ListAt(list.TitleCue, i), r.ListAt(list.Speech, i)
		byOther := speech > 0 && i > 0 && r.PhraseBefore(i+speech, lang.Social|lang.Opener) == 0 && !w.Usage.Of(in).Says(r.Stem(i))
		if byOther {
			n = max(n, speech)
		}
		mentioned := syntax.Range{From: i + n, To: i + n + 1}
		if n == 0 || mentioned.To > len(r.Words) || r.Spans.Overlap(syntax.Range{From: i, To: i + 1}) || speech == 0 && r.Spans.Overlap(mentioned) {
			continue
		}
		for mentioned.To < len(r.Words) && !r.BreakBefore(mentioned.To) {
			mentioned.To++
		}
		rest := syntax.AppendSpan(slices.Clone(r.Span(0, mentioned.From)), r.Span(mentioned.To, len(r.Words)))
		return &Round{[]Hypothesis{r.with(rest)}, func(read []*Reading) (*Reading, *Round) {
			if other, confidence := read[0].Top(); other == in && confidence >= likely {
				return r, nil
			}
			return read[0], nil
		}}
	}
	return nil
}
