package engine

import (
	"fmt"
	"strings"

	"github.com/intently/intently/internal/evidence"
	"github.com/intently/intently/internal/frame"
	"github.com/intently/intently/internal/schema"
)

// explain names the rule, or the words and nearest example, behind a score.
func (p *Parse) explain(r *Request, s evidence.Score) string {
	var b strings.Builder
	b.Grow(160)
	switch {
	case s.Source == evidence.Rules && s.Match.Whole:
		b.WriteString(s.Why())
		b.WriteString(" covers the sentence")
	case s.Source == evidence.Rules:
		b.WriteString(s.Why())
		b.WriteString(" covers a part of the sentence")
	case s.Reason != "":
		b.WriteString(s.Reason)
	default:
		words, nearest := p.Model.Explain(s.Intent.Index, r.ForModel(), &p.Scorer.Scratch)
		b.WriteString("learned")
		separator := " from the words "
		for _, word := range words {
			b.WriteString(separator + `"` + strings.ReplaceAll(word, "\x00", "") + `"`)
			separator = ", "
		}
		if nearest != "" { // the intent may have only a description
			b.WriteString(`; the nearest example is "` + nearest + `"`)
		}
	}
	for _, typo := range r.Typos {
		b.WriteString(`; "` + typo.Said + `" was read as "` + typo.Meant + `"`)
	}
	if r.Negates(s.Intent) {
		b.WriteString("; it is negated")
	}
	return b.String()
}

// whyUnknown explains why none of some scores wins.
func (p *Parse) whyUnknown(r *Request, scores []evidence.Score) string {
	why := "no rule and no example fits"
	if len(scores) > 0 {
		if best := scores[0]; best.Intent.ID == schema.Unknown {
			why = "the packs reject such sentences: " + p.explain(r, best)
		} else if objection := p.objection(r, best); objection != "" {
			why = objection
		} else {
			why = fmt.Sprintf("the best guess, %s, has %.2f of the %.2f that it needs: %s", best.Intent.ID, best.Confidence, p.Policy.MinConfidence, p.explain(r, best))
		}
	}
	for i := 0; i < len(p.Schema.Intents) && !r.Stance.Plain(); i++ {
		if v := r.Stance.Against(p.Schema.Intents[i]); v.Reason != "" {
			return why + "; " + v.String()
		}
	}
	return why
}

// objection returns why an intent isn't the answer however high its score is, or "".
func (p *Parse) objection(r *Request, s evidence.Score) string {
	if v := r.VetoOn(s.Intent); v.Reason != "" {
		return "it resembles " + s.Intent.ID + ", but " + v.String()
	}
	if s.Intent.IsCommand() {
		if f := p.accounted(r, s); f.Intent == frame.Unknown {
			return f.Metadata.Explanation
		}
	}
	return ""
}

// whyUnexplained returns what to add to the explanation of a frame with unexplained words.
func whyUnexplained(u frame.Unexplained) string {
	if first, _, _ := strings.Cut(u.Text, " "); u.Reason == frame.ReasonCondition {
		return fmt.Sprintf("; but %q sets a condition", first)
	}
	return fmt.Sprintf("; but it doesn't explain %q", u.Text)
}
