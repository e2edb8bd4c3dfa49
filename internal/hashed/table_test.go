package hashed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/intently/intently/internal/hashed"
)

func TestATableAgreesWithAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var table hashed.Table[int32]
		want := map[hashed.Key]int32{}
		for _, word := range rapid.SliceOfN(rapid.StringMatching("[a-d]{0,3}"), 0, 200).Draw(t, "words") {
			k := hashed.Of(word)
			_, known := want[k]
			require.Equal(t, known, table.Find(k) != nil)
			if !known {
				want[k] = int32(len(want))
			}
			id, added := hashed.Number(&table, k)
			require.Equal(t, []any{want[k], !known}, []any{id, added})
		}
		got := map[hashed.Key]int32{}
		for k, v := range table.All() {
			got[k] = *v
		}
		require.Equal(t, want, got)
		table.Reset(3)
		require.Zero(t, table.Len())
	})
}

func TestTheKeyOfASequenceKeepsItsOrder(t *testing.T) {
	a, b := hashed.Of("a"), hashed.Of("b")
	assert.NotEqual(t, a.With(b), b.With(a))
}
