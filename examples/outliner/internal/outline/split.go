package outline

import "slices"

// Split reads a text that does not fit in one block, such as a pasted list.
func Split(text string) []Draft {
	if drafts := Drafts(text); len(drafts) > 1 {
		return drafts
	}
	return Drafts("- " + text) // after a paragraph's line "2. Stir" is no item, but after an item's it is
}

// Expand replaces the text of block i by several blocks.
func (d *Doc) Expand(i int, text string) (Edit, error) {
	b, drafts := d.Blocks[i], Split(text)
	if len(drafts) < 2 {
		return d.Update(i, text)
	}
	if b.Kind != Heading && b.End == i+1 && b.Anchor == "" && itemMarker.MatchString(clean(text, false)) {
		// Nothing of the block is left, so the list keeps its own numbers.
		added, err := d.InsertBelow(i, drafts)
		if err != nil {
			return Edit{}, err
		}
		cut, err := added.Doc.Cut(i)
		return Edit{Doc: cut.Doc, At: i, Removed: 1, Added: added.Added}, err
	}
	edit, err := d.Update(i, drafts[0].Text)
	drafts = drafts[1:]
	end := slices.IndexFunc(drafts, func(draft Draft) bool { return draft.Depth == 0 })
	if end < 0 {
		end = len(drafts)
	}
	for n := range end {
		drafts[n].Depth--
	}
	if b.Kind != Item {
		end = 0 // it can't take them as children
	}
	if err == nil && end > 0 {
		edit, err = edit.Doc.InsertUnder(i, drafts[:end])
	}
	if err == nil && end < len(drafts) {
		edit, err = edit.Doc.InsertBelow(i, drafts[end:])
		edit.At, edit.Added = edit.At-end, len(drafts)
	}
	return edit, err
}
