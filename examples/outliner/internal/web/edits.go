package web

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/intently/intently/examples/outliner/internal/notes"
	"github.com/intently/intently/examples/outliner/internal/outline"
)

// An editRequest is what the user did in the outline.
type editRequest struct {
	Op, Page, Block string
	Was             string   // the block's text as the user saw it
	Under           []string // for a deletion, the revisions of the descendants that the user saw
	Text            string
}

// An editAnswer is the block as it is afterwards.
type editAnswer struct {
	blockView
	// Last is set if the text became several blocks. The next one is to follow it.
	Last *blockView `json:"last,omitempty"`
}

func (s *server) edit(r *http.Request) (any, error) {
	var in editRequest
	if err := readJSON(r, &in); err != nil {
		return nil, err
	}
	pages := s.Store.Snapshot()
	if in.Block != "" && !s.Store.Knows(in.Block) {
		in.findByText(pages)
	}
	result, err := s.commit(in.plan(pages))
	if err != nil || in.Op == "delete" {
		return struct{}{}, err
	}
	pages = s.Store.Snapshot()
	added := result.Added
	b, err := pages.Block(in.Page + "#^" + in.Block)
	if len(added) > 0 && (in.Op == "insert" || err != nil) {
		b, added, err = added[0], added[1:], nil
	}
	if err != nil {
		return nil, err
	}
	answer := editAnswer{blockView: viewBlock(b, pages)}
	last := b
	for _, next := range added {
		if next.Depth == b.Depth || next.Parent == b.Index && b.Kind == outline.Heading {
			last = next
		}
	}
	if len(added) > 0 {
		answer.Last = new(viewBlock(last, pages))
	}
	return answer, nil
}

// findByText replaces an id from before the server was restarted, if just one block of the page has the text.
func (in *editRequest) findByText(pages *notes.Snapshot) {
	if p, err := pages.Page(in.Page); err == nil {
		if same := slices.DeleteFunc(p.Blocks(), func(b notes.Block) bool { return b.Text != in.Was }); len(same) == 1 {
			in.Block = same[0].ID
		}
	}
}

func (in *editRequest) plan(pages *notes.Snapshot) (*notes.Plan, error) {
	b, err := pages.Block(in.Page + "#^" + in.Block)
	switch {
	case err != nil && in.Op == "insert": // no block was named, or it has gone
		p, err := pages.Page(in.Page)
		if err != nil {
			return nil, err
		}
		return planInsert(p.PlanAdd, in.Text)
	case err != nil:
		return nil, err
	case in.Op == "delete" && (b.Text != in.Was || !slices.Equal(b.Under(), in.Under)):
		return nil, fmt.Errorf("%w: this block or one under it was changed elsewhere in the meantime, so nothing was deleted", notes.ErrConflict)
	case in.Op == "update" && b.Text != in.Was && b.Text != strings.TrimSpace(in.Text): // it may be sent again after a lost answer
		return nil, fmt.Errorf("%w: this block was changed elsewhere in the meantime; copy your text and press Esc to see it", notes.ErrConflict)
	}
	switch in.Op {
	case "insert":
		return planInsert(b.PlanBelow, in.Text)
	case "update":
		plan, err := b.PlanUpdate(in.Text)
		if needsSeveralBlocks(in.Text, err) {
			return b.PlanExpand(in.Text)
		}
		return plan, err
	case "delete":
		return b.PlanDelete()
	case "indent":
		return b.PlanIndent()
	case "outdent":
		return b.PlanOutdent()
	case "up", "down":
		step := b.Page.Doc.Above
		if in.Op == "down" {
			step = b.Page.Doc.Below
		}
		if to, ok := step(b.Index); ok {
			return b.PlanMove(b.Page, to)
		}
		return nil, fmt.Errorf("%w: this block cannot go further %s", notes.ErrInvalid, in.Op)
	}
	return nil, fmt.Errorf("%w: the op %q is not one of insert, update, delete, indent, outdent, up, down", notes.ErrInvalid, in.Op)
}

func planInsert(insert func([]outline.Draft) (*notes.Plan, error), text string) (*notes.Plan, error) {
	plan, err := insert([]outline.Draft{{Text: text}})
	if needsSeveralBlocks(text, err) {
		return insert(outline.Split(text))
	}
	return plan, err
}

func needsSeveralBlocks(text string, err error) bool {
	return errors.Is(err, outline.ErrShape) && len(outline.Split(text)) > 1
}

// takeBack answers a request to undo or redo. "page" is the page that shows the outcome, and "left" its name until now.
func (s *server) takeBack(act func() (notes.Change, error)) func(*http.Request) (any, error) {
	return func(*http.Request) (any, error) {
		c, err := act()
		if err != nil {
			return nil, err
		}
		answer, pages := map[string]string{"change": c.Name, "left": notes.PageName(c.From)}, s.Store.Snapshot()
		if p, err := pages.Page(c.To); err == nil && p.Path == c.To {
			answer["page"] = pages.Address(p)
		}
		return answer, nil
	}
}
