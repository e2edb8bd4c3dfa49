package outline

import "strings"

func (d *Doc) isNumbered(i int) bool { return d.isItem(i) && len(d.Blocks[i].Marker) > 1 }

// siblingBefore returns the block before i that has the same parent, or -1.
func (d *Doc) siblingBefore(i int) int {
	prev := i - 1
	for prev >= 0 && d.Blocks[prev].Depth > d.Blocks[i].Depth {
		prev = d.Blocks[prev].Parent
	}
	if prev == d.Blocks[i].Parent {
		return -1
	}
	return prev
}

// siblingAfter returns the block after i that has the same parent, or -1.
func (d *Doc) siblingAfter(i int) int {
	if b := d.Blocks[i]; b.End < len(d.Blocks) && d.Blocks[b.End].Parent == b.Parent {
		return b.End
	}
	return -1
}

// renumber gives a numbered item the number that follows its sibling's, or 1.
func (d *Doc) renumber(i int) *Doc {
	if !d.isNumbered(i) {
		return d
	}
	b := d.Blocks[i]
	marker := "1" + b.Marker[len(b.Marker)-1:]
	if prev := d.siblingBefore(i); d.isNumbered(prev) {
		marker = nextMarker(d.Blocks[prev].Marker, "", true)
	}
	return d.remark(i, marker)
}

// remark gives item i another bullet or number, unless that would change how the page is read.
func (d *Doc) remark(i int, marker string) *Doc {
	b := d.Blocks[i]
	if marker == b.Marker {
		return d
	}
	// Further lines are aligned with the text, so it has to stay in its column.
	if b.End > i+1 || b.lastLine != b.textStart {
		if len(marker) > len(b.Marker) {
			return d
		}
		marker += strings.Repeat(" ", len(b.Marker)-len(marker))
	}
	at := b.start + len(b.indent)
	if doc, err := expect(d.Source[:at]+marker+d.Source[at+len(b.Marker):], d.Blocks); err == nil {
		return doc
	}
	return d
}

// startAtOne renumbers item i if it opens a nested list. With any other number,
// Markdown reads it as more of the text before.
func (d *Doc) startAtOne(i int) *Doc {
	if d.isNumbered(i) && d.isItem(d.Blocks[i].Parent) && !d.isNumbered(d.siblingBefore(i)) {
		return d.renumber(i)
	}
	return d
}
