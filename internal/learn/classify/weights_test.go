package classify

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestALongRowKeepsItsGreatestWeights(t *testing.T) {
	m := weights{columns: 1000, classMask: 1023}
	list := make([]weight, m.columns)
	for c := range list {
		list[c] = weight{int32(c), float32(c - 500)}
	}
	r := m.store(list)
	assert.Equal(t, longestRow, int(r.size))
	assert.InEpsilon(t, -500, m.weightOf(r, 0), 1e-3)
	assert.InEpsilon(t, 499, m.weightOf(r, 999), 1e-3)
	assert.Zero(t, m.weightOf(r, 600))
}
