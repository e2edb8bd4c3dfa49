package notes_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/intently/intently/examples/outliner/internal/notes"
	"github.com/intently/intently/examples/outliner/internal/notes/notestest"
	"github.com/intently/intently/examples/outliner/internal/outline"
)

func outsideTrash(f notestest.Folder) map[string]string {
	files := f.Files()
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, "trash:") })
	return files
}

func TestEveryChangeIsUndoneAndRedone(t *testing.T) {
	f := notestest.Open(t, map[string]string{"a.md": "- one\r\n\t- two\r\n- six", "b.md": "- See [[a]]\n", "c.txt": "x"})
	two := f.Block("two").ID
	states := []map[string]string{f.Files()}
	for _, plan := range []func() (*notes.Plan, error){
		func() (*notes.Plan, error) { return f.Block("See [[a]]").PlanAppend("((" + two + "))") },
		func() (*notes.Plan, error) { return f.Block("six").PlanIndent() },
		func() (*notes.Plan, error) { return f.PlanMove("a.md", "d/e.md") },
		func() (*notes.Plan, error) { return f.PlanPage("new", nil) },
		func() (*notes.Plan, error) {
			return f.Block("two").PlanMove(f.Snapshot().Named("new")[0], outline.Place{Side: outline.Under, Block: -1})
		},
		func() (*notes.Plan, error) { return f.Block("one").PlanDelete() },
		func() (*notes.Plan, error) { return f.PlanWrite("c.txt", "y") },
		func() (*notes.Plan, error) { return f.PlanTrash("b.md") },
	} {
		f.Must(plan())
		states = append(states, outsideTrash(f))
	}
	for range 2 {
		for i := len(states) - 2; i >= 0; i-- {
			_, err := f.Undo()
			require.NoError(t, err)
			require.Equal(t, states[i], outsideTrash(f))
		}
		assert.Equal(t, two, f.Block("two").ID)
		_, err := f.Undo()
		require.ErrorIs(t, err, notes.ErrNotFound)
		for _, want := range states[1:] {
			_, err := f.Redo()
			require.NoError(t, err)
			require.Equal(t, want, outsideTrash(f))
		}
	}
}

func TestUndoNeverOverwritesAnOutsideEdit(t *testing.T) {
	f := notestest.Open(t, map[string]string{"a.md": "- one\n- two\n- six\n"})
	f.Must(f.Block("one").PlanDelete())
	f.Must(f.Block("six").PlanUpdate("ten"))
	f.Write("a.md", "- two\n- theirs\n")

	_, err := f.Undo()
	require.ErrorIs(t, err, notes.ErrConflict)
	require.ErrorContains(t, err, notes.TrashFolder)
	assert.Equal(t, map[string]string{"a.md": "- two\n- theirs\n", "trash:a.md": "- two\n- six\n"}, f.Files())

	_, err = f.Undo()
	require.NoError(t, err, "the deletion touched other lines")
	assert.Equal(t, "- one\n- two\n- theirs\n", f.Files()["a.md"])

	f.Must(f.PlanTrash("a.md"))
	f.Write("a.md", "- another\n")
	_, err = f.Undo()
	require.ErrorIs(t, err, notes.ErrExists)
	assert.Equal(t, "- another\n", f.Files()["a.md"])
}

func TestLinksFollowARenamedPage(t *testing.T) {
	f := notestest.Open(t, map[string]string{
		"Home/Yard.md": "- [[Yard#Beds]] ![](map.png) [up](../Index.md) [gone](none.md) ^top\n",
		"Home/map.png": "", "Work/Big plot.md": "",
		"Index.md": "- [[yard|it]] [[Home/Yard#^top]] [it](Home/Yard.md#beds) `[[Yard]]` [[Yardstick]]\r\n- [[Big plot]] [web](https://example.com/Home/Yard.md)\r\n",
	})
	f.Must(f.PlanMove("Home/Yard.md", "Big plot.md"))
	assert.Equal(t, map[string]string{
		"Big plot.md":  "- [[Big plot#Beds]] ![](Home/map.png) [up](Index.md) [gone](none.md) ^top\n",
		"Home/map.png": "", "Work/Big plot.md": "",
		"Index.md": "- [[Big plot|it]] [[Big plot#^top]] [it](Big%20plot.md#beds) `[[Yard]]` [[Yardstick]]\r\n- [[Work/Big plot]] [web](https://example.com/Home/Yard.md)\r\n",
	}, f.Files())

	_, err := f.PlanMove("Big plot.md", "Plot [old].md")
	assert.ErrorIs(t, err, notes.ErrInvalid)
}

func TestARenamingIsMadeWholeOrNotAtAll(t *testing.T) {
	files := map[string]string{"a.md": "- a\n", "b.md": "- [[a]]\n", "c.md": "- [[a]]\n"}
	f := notestest.Open(t, files)
	require.NoError(t, os.Chmod(filepath.Join(f.Dir, "c.md"), 0o444))
	plan, err := f.PlanMove("a.md", "z.md")
	require.NoError(t, err)
	_, err = f.Commit(plan)
	require.ErrorContains(t, err, `"c.md" is read-only`)
	assert.Equal(t, files, f.Files())
}
