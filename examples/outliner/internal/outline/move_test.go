package outline_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/intently/intently/examples/outliner/internal/outline"
)

func TestMovingOneStep(t *testing.T) {
	for name, c := range map[string]struct {
		upper, lower string // the page with the block in either place
		from, to     int
	}{
		"children go along":       {"- a\n  - x\n- b\n", "- b\n- a\n  - x\n", 0, 1},
		"numbers stay in order":   {"5. a\n6. b\n7. c", "5. b\n6. a\n7. c", 0, 1},
		"a loose list":            {"- a\n\n- b\n", "- b\n\n- a\n", 0, 1},
		"CRLF and tabs":           {"- p\r\n\t- a ^x\r\n\t- b\r\n", "- p\r\n\t- b\r\n\t- a ^x\r\n", 1, 2},
		"to the next parent":      {"- p\n  - a\n- q\n  * b\n", "- p\n- q\n  * a\n  * b\n", 1, -1},
		"to a childless parent":   {"- p\n  - a\n- q\n", "- p\n- q\n  - a\n", 1, 2},
		"to the next section":     {"# A\n\n- x\n- a\n\n# B\n\n- b\n", "# A\n\n- x\n\n# B\n\n- a\n- b\n", 2, 3},
		"a whole section":         {"# A\n\n- a\n\n# B\n\n- b\n", "# B\n\n- b\n\n# A\n\n- a\n", 0, 2},
		"a paragraph":             {"text\n\n- a\n", "- a\n\ntext\n", 0, 1},
		"front matter stays":      {"---\na: 1\n---\n- a\n- b\n", "---\na: 1\n---\n- b\n- a\n", 0, 1},
		"a byte order mark stays": {"\ufeff- a\n- b\n", "\ufeff- b\n- a\n", 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			doc := outline.Parse(c.upper)
			place, ok := doc.Below(c.from)
			require.True(t, ok)
			doc, at, err := doc.Move(c.from, place)
			require.NoError(t, err)
			require.Equal(t, c.lower, doc.Source)
			if c.to < 0 {
				return // it has taken another bullet
			}
			require.Equal(t, c.to, at)
			place, ok = doc.Above(at)
			require.True(t, ok)
			doc, _, err = doc.Move(at, place)
			require.NoError(t, err)
			assert.Equal(t, c.upper, doc.Source)
		})
	}
}

func TestAMoveThatCannotBeMade(t *testing.T) {
	doc := outline.Parse("- a\n  - b\n\ntext\n\n# H\n")
	for from, to := range map[int]outline.Place{0: {Side: outline.Under, Block: 1}, 1: {Side: outline.Under, Block: 2}, 2: {Side: "beside"}, 3: {Side: outline.Before}} {
		_, _, err := doc.Move(from, to)
		assert.Error(t, err, to)
	}
	_, up := doc.Above(0)
	_, down := doc.Below(3)
	assert.False(t, up || down)
}

func TestAnItemCanGoAnywhereAndNothingIsLost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		doc := outline.Parse(drawPage(t).source())
		blocks := rapid.IntRange(0, len(doc.Blocks)-1)
		i := blocks.Draw(t, "block")
		to := outline.Place{Side: rapid.SampledFrom([]outline.Side{outline.Before, outline.After, outline.Under}).Draw(t, "side"), Block: blocks.Draw(t, "target")}
		moved, at, err := doc.Move(i, to)
		end := doc.Blocks[i].End
		if to.Block >= i && to.Block < end {
			require.Error(t, err)
			return
		}
		require.NoError(t, err)
		require.Equal(t, textsAfterMove(doc, i, at), texts(outline.Parse(moved.Source).Blocks))
		require.Equal(t, end-i, moved.Blocks[at].End-at)
	})
}

func TestExpand(t *testing.T) {
	for _, c := range []struct{ source, text, want string }{
		{"-\n- z\n", "1. a\n2. b", "1. a\n2. b\n- z\n"},
		{"- x ^id\n  - y\n", "* a\n  * b\n* c", "- a ^id\n  - y\n  - b\n- c\n"},
		{"- x\n", "x\n2. a\n3. b", "- x\n1. a\n2. b\n"},
		{"# H\n", "H\n+ a\n+ b", "# H\n\n- a\n- b\n"},
	} {
		doc := outline.Parse(c.source)
		edit, err := doc.Expand(0, c.text)
		require.NoError(t, err)
		assert.Equal(t, c.want, edit.Doc.Source)
		assert.Len(t, edit.Doc.Blocks, len(doc.Blocks)+edit.Added-edit.Removed)
	}
}

func FuzzMove(f *testing.F) {
	f.Add("---\na: 1\n---\n# T\r\n1. a ^x\n\t- ```\n\t  b\n\t  ```\n\ntext\n## U\n2. c", "x\n* y\n  * z", uint8(1), uint8(4))
	f.Fuzz(func(t *testing.T, source, text string, n, m uint8) {
		doc := outline.Parse(source)
		if len(doc.Blocks) == 0 {
			return
		}
		i, target := int(n)%len(doc.Blocks), int(m)%len(doc.Blocks)
		places := []outline.Place{{Side: outline.Before, Block: target}, {Side: outline.After, Block: target}, {Side: outline.Under, Block: target - 1}}
		for _, step := range []func(int) (outline.Place, bool){doc.Above, doc.Below} {
			if place, ok := step(i); ok {
				places = append(places, place)
			}
		}
		for _, to := range places {
			if moved, at, err := doc.Move(i, to); err == nil {
				require.Equal(t, textsAfterMove(doc, i, at), texts(outline.Parse(moved.Source).Blocks))
			}
		}
		if edit, err := doc.Expand(i, text); err == nil {
			require.Len(t, edit.Doc.Blocks, len(doc.Blocks)+edit.Added-edit.Removed)
		}
	})
}

func texts(blocks []outline.Block) (all []string) {
	for _, b := range blocks {
		all = append(all, b.Text+"^"+b.Anchor)
	}
	return all
}

func textsAfterMove(doc *outline.Doc, from, to int) []string {
	end := doc.Blocks[from].End
	return slices.Insert(slices.Delete(texts(doc.Blocks), from, end), to, texts(doc.Blocks[from:end])...)
}
