package classify

import (
	"slices"

	"github.com/intently/intently/internal/hashed"
	"github.com/intently/intently/internal/learn/calibrate"
	"github.com/intently/intently/internal/learn/features"
	"github.com/intently/intently/internal/learn/numeric"
)

const (
	// smallWords is what all words such as "the" weigh together, in content words.
	smallWords = 0.5
	// fullSupport is the number of known content words beyond which more say nothing.
	fullSupport = 8
)

// Describe notes in e how well a sentence fits the examples of a class.
func (m *Model) Describe(class int, r *Input, e *calibrate.Evidence) {
	p := &m.profiles[class]
	missing := p.habits
	var content, small struct{ known, all float32 }
	for i, f := range r.found {
		if f.block != features.StemBlock {
			continue
		}
		u := p.usage.Find(f.key)
		if u != nil {
			missing -= u.habit
		}
		if i >= r.distinct {
			continue
		}
		tally := &content
		if f.small {
			tally = &small
		}
		tally.all++
		if u != nil || p.knowsAny(r.families(f)) {
			tally.known++
		}
	}
	e[calibrate.Missing] = missing
	e[calibrate.Content] = (content.known + smallWords*small.known/max(small.all, 1)) / (max(content.all, 1) + smallWords)
	e[calibrate.Support] = numeric.Log(1 + min(content.known, fullSupport))
	if content.known == 1 && content.all > 1 {
		e[calibrate.OneWord] = 1
	}
	if len(p.texts) == 0 {
		e[calibrate.NoExamples] = 1
	} else {
		e[calibrate.Similarity] = p.nearest(r).similarity * r.scale[features.StemBlock] * numeric.Sqrt(features.Blocks)
	}
}

func (p *profile) knowsAny(keys []hashed.Key) bool {
	return slices.ContainsFunc(keys, func(k hashed.Key) bool { return p.usage.Find(k) != nil })
}
