package tag

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/internal/learn/numeric"
)

// The lattice must give what listing every way to cut the sentence gives.
func TestLatticeAgreesWithEnumeration(t *testing.T) {
	const words, slots = 5, 2
	var rng numeric.Random
	draw := func() float32 { return float32(rng.Below(200))/100 - 1 }
	scores, o := make([]float32, words*roles*slots), make(order, (slots+1)*(slots+1))
	for i := range scores {
		scores[i] = draw()
	}
	for i := range o {
		o[i] = step{float64(numeric.Exp(draw())), float64(numeric.Exp(draw()))}
	}
	factor := func(word, role, slot int) float64 { return float64(numeric.Exp(scores[(word*roles+role)*slots+slot])) }
	transition := func(last sampleSpan, start, slot int) float64 {
		if last.end == start {
			return o[last.slot*(slots+1)+slot].touching
		}
		return o[last.slot*(slots+1)+slot].apart
	}

	var total float64
	mass := map[sampleSpan]float64{}
	var extend func(path []sampleSpan, p float64)
	extend = func(path []sampleSpan, p float64) {
		last := path[len(path)-1]
		whole := p * transition(last, words, slots)
		total += whole
		for _, s := range path[1:] {
			mass[s] += whole
		}
		for start := max(last.end, 0); start < words; start++ {
			for slot := range slots {
				q := p * transition(last, start, slot) * factor(start, opens, slot)
				for end, bonus := start+1, factor(start, alone, slot); end <= words; end, bonus = end+1, 1 {
					q *= factor(end-1, inside, slot)
					extend(append(path, sampleSpan{start, end, slot}), q*bonus*factor(end-1, closes, slot))
				}
			}
		}
	}
	extend([]sampleSpan{{end: -1, slot: slots}}, 1)

	var l lattice
	l.fill(scores, words, slots)
	l.sum(o)
	names := []string{"a", "b"}
	spans := l.spans(nil, names, 0.01, make([]bool, words))
	require.NotEmpty(t, spans)
	for _, s := range spans {
		assert.InDelta(t, mass[sampleSpan{s.Start, s.End, slices.Index(names, s.Name)}]/total, s.Confidence, 1e-6)
	}
	var want [words][slots][roles]float64
	for s, p := range mass {
		want[s.start][s.slot][opens] += p / total
		want[s.end-1][s.slot][closes] += p / total
		for w := s.start; w < s.end; w++ {
			want[w][s.slot][inside] += p / total
		}
		if s.end-s.start == 1 {
			want[s.start][s.slot][alone] += p / total
		}
	}
	for w := range words {
		for s := range slots {
			got := l.at(w)[s].chances()
			assert.InDeltaSlice(t, want[w][s][:], got[:], 1e-6)
		}
	}
}
