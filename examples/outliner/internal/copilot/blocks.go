package copilot

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/intently/intently/examples/outliner/internal/notes"
	"github.com/intently/intently/examples/outliner/internal/outline"
	"github.com/intently/intently/intent/agent"
)

func blockTools() []agent.Tool {
	const c = "block"
	return []agent.Tool{
		reads(c, "get_block", "Read a block with its descendants.", getBlock),
		reads(c, "get_page_blocks", "Read a page's blocks, in order.", getPageBlocks),
		reads(c, "query_blocks", "Find the blocks that hold all of some words.", queryBlocks),
		reads(c, "get_block_references", "Find the blocks that refer to a block.", getBlockReferences),
		changes(c, adds, "create_block", "Add one block at the end of a page, or as the last child of a block.", createBlock),
		changes(c, adds, "create_blocks_batch", "Add a tree of blocks at the end of a page, or under a block. All or none are added.", createBlocksBatch),
		changes(c, adds, "create_blocks_from_markdown", "Add an indented Markdown list at the end of a page, or under a block.", createBlocksFromMarkdown),
		changes(c, adds, "insert_block_below", "Add a block as the next sibling of a block, or first under a heading.", insertBlockBelow),
		changes(c, adds, "insert_block_below_current", "Add a block below the one that the user has selected, or else at the end of the open page.", insertBlockBelowCurrent),
		changes(c, adds, "append_to_block", "Add text to the end of a block's text. Start it with a line break for a new line.", appendToBlock),
		changes(c, replaces, "update_block", "Replace a block's text. Its children stay.", updateBlock),
		changes(c, replaces, "move_block", "Move a block with its descendants next to or under a block of any page, or to the end of a page.", moveBlock),
		changes(c, deletes, "delete_block", "Delete a block with its descendants.", deleteBlock),
		reads(c, "validate_markdown_structure", "Check an outline for staircases and uneven indentation before you add it.", validateMarkdown),
		reads(c, "get_markdown_template", "Get an outline to fill in: "+strings.Join(outline.Templates(), ", ")+".", getTemplate),
	}
}

type (
	blockArg struct {
		ID string `json:"block_id"`
	}
	textArg struct {
		Text string `json:"text"`
	}
	pageArg struct {
		Page string `json:"page,omitempty" jsonschema:"default: the open page"`
	}
	offsetArg struct {
		Offset int `json:"offset,omitempty" jsonschema:"a result's next_offset"`
	}
	placeArgs struct {
		pageArg
		Parent string `json:"parent_id,omitempty" jsonschema:"a block to add under"`
	}
	blockTextArgs struct {
		blockArg
		textArg
	}
	blockListArgs struct {
		blockArg
		offsetArg
	}
	markdownArg struct {
		Markdown string `json:"markdown"`
	}
	newBlock struct {
		textArg
		Depth int `json:"depth,omitempty" jsonschema:"0 at the top; a child follows its parent and is 1 deeper"`
	}
)

func draftsOf(blocks []newBlock) []outline.Draft {
	var drafts []outline.Draft
	for _, b := range blocks {
		drafts = append(drafts, draftOf(b.Text, b.Depth))
	}
	return drafts
}

// draftOf drops the bullet that models add in spite of the prompt.
func draftOf(text string, depth int) outline.Draft {
	return outline.Draft{Text: strings.TrimPrefix(strings.TrimSpace(text), "- "), Depth: depth}
}

// page finds a page, which is the open one if name is empty.
func (t *turn) page(name string) (*notes.Page, error) {
	if strings.TrimSpace(name) == "" {
		if name = t.view.place(); isFolder(name) {
			return nil, fmt.Errorf("%w: no page is open, so name one", notes.ErrInvalid)
		}
	}
	return t.store.Snapshot().Page(name)
}

func getBlock(t *turn, in blockListArgs) (listing, error) {
	b, err := t.store.Snapshot().Block(in.ID)
	if err != nil {
		return listing{}, err
	}
	return t.list(b.Page, b.Subtree(), in.Offset), nil
}

func getPageBlocks(t *turn, in struct {
	pageArg
	offsetArg
}) (listing, error) {
	p, err := t.page(in.Page)
	if err != nil {
		return listing{}, err
	}
	return t.listPage(p, in.Offset), p.Err
}

func queryBlocks(t *turn, in struct {
	Query string `json:"query"`
	Page  string `json:"page,omitempty" jsonschema:"default: all pages"`
	offsetArg
}) (listing, error) {
	pages := t.store.Snapshot()
	var only *notes.Page
	if in.Page != "" {
		var err error
		if only, err = pages.Page(in.Page); err != nil {
			return listing{}, err
		}
	}
	var found []notes.Block
	matches := notes.Matcher(in.Query)
	for b := range pages.All() {
		if (only == nil || b.Page == only) && matches(b.Text) {
			found = append(found, b)
		}
	}
	return t.list(only, found, in.Offset), nil
}

func getBlockReferences(t *turn, in blockListArgs) (listing, error) {
	pages := t.store.Snapshot()
	b, err := pages.Block(in.ID)
	if err != nil {
		return listing{}, err
	}
	return t.list(nil, pages.References(b), in.Offset), nil
}

func createBlock(t *turn, in struct {
	textArg
	placeArgs
}) (*change, error) {
	return t.add(in.placeArgs, []outline.Draft{draftOf(in.Text, 0)})
}

func createBlocksBatch(t *turn, in struct {
	Blocks []newBlock `json:"blocks"`
	placeArgs
}) (*change, error) {
	return t.add(in.placeArgs, draftsOf(in.Blocks))
}

func createBlocksFromMarkdown(t *turn, in struct {
	markdownArg
	placeArgs
}) (*change, error) {
	return t.add(in.placeArgs, outline.Drafts(in.Markdown))
}

func (t *turn) add(at placeArgs, drafts []outline.Draft) (*change, error) {
	if at.Parent != "" {
		parent, err := t.store.Snapshot().Block(at.Parent)
		if err != nil {
			return nil, err
		}
		plan, err := parent.PlanUnder(drafts)
		return &change{Plan: plan, title: addTitle(parent.Page)}, err
	}
	p, err := t.page(at.Page)
	if err != nil {
		return nil, err
	}
	plan, err := p.PlanAdd(drafts)
	return &change{Plan: plan, title: addTitle(p)}, err
}

func addTitle(p *notes.Page) string { return fmt.Sprintf("Add to “%s”?", p.Name) }

func insertBlockBelow(t *turn, in blockTextArgs) (*change, error) {
	b, err := t.store.Snapshot().Block(in.ID)
	if err != nil {
		return nil, err
	}
	plan, err := b.PlanBelow([]outline.Draft{draftOf(in.Text, 0)})
	return &change{Plan: plan, title: addTitle(b.Page)}, err
}

func insertBlockBelowCurrent(t *turn, in textArg) (*change, error) {
	if b, ok := t.selected(); ok {
		return insertBlockBelow(t, blockTextArgs{blockArg{b.Page.Name + "#^" + b.ID}, in})
	}
	return t.add(placeArgs{}, []outline.Draft{draftOf(in.Text, 0)})
}

func appendToBlock(t *turn, in blockTextArgs) (*change, error) {
	b, err := t.unchanged(in.ID)
	if err != nil {
		return nil, err
	}
	plan, err := b.PlanAppend(in.Text)
	return &change{Plan: plan, title: addTitle(b.Page), block: in.ID}, err
}

func updateBlock(t *turn, in blockTextArgs) (*change, error) {
	b, err := t.unchanged(in.ID)
	if err != nil {
		return nil, err
	}
	if b.Kind == outline.Item {
		in.Text = draftOf(in.Text, 0).Text
	}
	plan, err := b.PlanUpdate(in.Text)
	return &change{Plan: plan, title: fmt.Sprintf("Change a block of “%s”?", b.Page.Name), block: in.ID}, err
}

func moveBlock(t *turn, in struct {
	blockArg
	Target   string `json:"target_id,omitempty" jsonschema:"the block to move it to"`
	Position string `json:"position,omitempty" jsonschema:"before, after (the default) or under the target"`
	Page     string `json:"page,omitempty" jsonschema:"instead of a target: the page at whose end it goes"`
}) (*change, error) {
	pages := t.store.Snapshot()
	b, err := pages.Block(in.ID)
	if err != nil {
		return nil, err
	}
	target, side := notes.Block{Index: -1}, outline.Under
	switch {
	case in.Target != "":
		target, err = pages.Block(in.Target)
		side = cmp.Or(outline.Side(in.Position), outline.After)
	case in.Page != "":
		target.Page, err = pages.Page(in.Page)
	default:
		err = fmt.Errorf("%w: give a target_id or a page", notes.ErrInvalid)
	}
	if err != nil {
		return nil, err
	}
	plan, err := b.PlanMove(target.Page, outline.Place{Side: side, Block: target.Index})
	return &change{Plan: plan, title: fmt.Sprintf("Move %s of “%s”?", count(b.End-b.Index, "block"), b.Page.Name), block: in.ID}, err
}

func deleteBlock(t *turn, in blockArg) (*change, error) {
	b, err := t.unchanged(in.ID)
	if err != nil {
		return nil, err
	}
	if err := t.conv.checkUnder(b); err != nil {
		return nil, err
	}
	c := &change{title: fmt.Sprintf("Delete %s of “%s”?", count(b.End-b.Index, "block"), b.Page.Name)}
	if n := len(t.store.Snapshot().References(b)); n > 0 {
		c.note = fmt.Sprintf("It is referred to by %s.", count(n, "block"))
	}
	c.Plan, err = b.PlanDelete()
	return c, err
}

// unchanged finds a block, provided that it still has the text that the model last saw.
func (t *turn) unchanged(id string) (notes.Block, error) {
	b, err := t.store.Snapshot().Block(id)
	if err != nil {
		return b, err
	}
	return b, t.conv.blocks.check(b.ID, b.Text)
}

type verdict struct {
	Valid    bool              `json:"valid"`
	Problems []outline.Problem `json:"problems,omitempty"`
}

func validateMarkdown(_ *turn, in markdownArg) (verdict, error) {
	problems := outline.Validate(in.Markdown)
	return verdict{len(problems) == 0, problems}, nil
}

func getTemplate(_ *turn, in struct {
	Name string `json:"name"`
}) (string, error) {
	text, err := outline.Template(in.Name)
	if err != nil {
		return "", fmt.Errorf("%w: %w", notes.ErrInvalid, err)
	}
	return text, nil
}
