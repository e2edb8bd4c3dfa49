package notes

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/intently/intently/examples/outliner/internal/outline"
)

// Action is what a Plan does to its file.
type Action string

// The actions.
const (
	Create    Action = "create"
	Edit      Action = "edit"      // changes some blocks
	Overwrite Action = "overwrite" // replaces the text, and keeps the old one in the trash
	Move      Action = "move"
	Trash     Action = "trash"
)

// A Plan is a change to a file that has not been made yet.
type Plan struct {
	Action        Action
	Path          string
	To            string // the new path of a Move
	Before, After string // the file's text, as far as it is text
	// Others are edits of further pages that are made with it, or not at all.
	Others []*Plan

	file    fs.FileInfo // what is moved or trashed
	edit    outline.Edit
	ids     []string // of edit.Doc's blocks, and "" for new ones
	written string   // the new text, whose references need anchors
	moves   bool     // blocks
}

// A Result is what a Plan came to.
type Result struct {
	Path  string  // where the file is now
	Added []Block // the new blocks
}

// PlanUpdate replaces the block's text.
func (b Block) PlanUpdate(text string) (*Plan, error) {
	edit, err := b.Page.Doc.Update(b.Index, text)
	return b.Page.plan(edit, text, err)
}

// PlanExpand replaces the block's text by one that holds several blocks, such as a list.
func (b Block) PlanExpand(text string) (*Plan, error) {
	edit, err := b.Page.Doc.Expand(b.Index, text)
	return b.Page.plan(edit, text, err)
}

// PlanMove takes the block and its descendants, with their ids, to a place in any page.
func (b Block) PlanMove(page *Page, to outline.Place) (*Plan, error) {
	ids := b.Page.ids[b.Index:b.End]
	if page.Path == b.Page.Path {
		doc, at, err := page.Doc.Move(b.Index, to)
		plan, err := page.plan(outline.Edit{Doc: doc, At: b.Index, Removed: len(ids)}, "", err)
		if err == nil {
			plan.ids, plan.moves = slices.Insert(plan.ids, at, ids...), true
		}
		return plan, err
	}
	copied, err := page.Doc.Copy(b.Page.Doc, b.Index, to)
	arrival, err := page.plan(copied, "", err)
	if err != nil {
		return nil, err
	}
	copy(arrival.ids[copied.At:], ids)
	cut, err := b.Page.Doc.Cut(b.Index)
	plan, err := b.Page.plan(cut, "", err)
	if err == nil {
		plan.Others, plan.moves = []*Plan{arrival}, true
	}
	return plan, err
}

// PlanAppend adds to the block's text.
func (b Block) PlanAppend(text string) (*Plan, error) {
	edit, err := b.Page.Doc.Append(b.Index, text)
	return b.Page.plan(edit, text, err)
}

// PlanDelete removes the block and its descendants.
func (b Block) PlanDelete() (*Plan, error) {
	edit, err := b.Page.Doc.Delete(b.Index)
	return b.Page.plan(edit, "", err)
}

// PlanIndent makes the block a child of the one before.
func (b Block) PlanIndent() (*Plan, error) {
	edit, err := b.Page.Doc.Indent(b.Index)
	return b.Page.plan(edit, "", err)
}

// PlanOutdent moves the block out of its parent.
func (b Block) PlanOutdent() (*Plan, error) {
	edit, err := b.Page.Doc.Outdent(b.Index)
	return b.Page.plan(edit, "", err)
}

// PlanBelow adds siblings after the block.
func (b Block) PlanBelow(drafts []outline.Draft) (*Plan, error) {
	edit, err := b.Page.Doc.InsertBelow(b.Index, drafts)
	return b.Page.plan(edit, textOf(drafts), err)
}

// PlanUnder adds children after those that the block has.
func (b Block) PlanUnder(drafts []outline.Draft) (*Plan, error) {
	edit, err := b.Page.Doc.InsertUnder(b.Index, drafts)
	return b.Page.plan(edit, textOf(drafts), err)
}

// PlanAdd adds blocks at the end of the page.
func (p *Page) PlanAdd(drafts []outline.Draft) (*Plan, error) {
	edit, err := p.Doc.InsertUnder(-1, drafts)
	return p.plan(edit, textOf(drafts), err)
}

func (p *Page) plan(edit outline.Edit, written string, err error) (*Plan, error) {
	if p.Err != nil {
		return nil, p.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	if err := checkText(p.Path, edit.Doc.Source); err != nil {
		return nil, err
	}
	ids := slices.Concat(p.ids[:edit.At], make([]string, edit.Added), p.ids[edit.At+edit.Removed:])
	return &Plan{Action: Edit, Path: p.Path, Before: p.Doc.Source, After: edit.Doc.Source, edit: edit, ids: ids, written: written}, nil
}

func textOf(drafts []outline.Draft) string {
	var text strings.Builder
	for _, d := range drafts {
		text.WriteString(d.Text + "\n")
	}
	return text.String()
}
