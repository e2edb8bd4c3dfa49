package outline

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Side says where a Place is, seen from its block.
type Side string

// The sides.
const (
	Before Side = "before"
	After  Side = "after" // after a heading, anything but a heading comes first in its section
	Under  Side = "under" // as the last child
)

// A Place is where a block can be moved to. Under block -1 is the end of the page.
type Place struct {
	Side  Side
	Block int
}

// Above returns the place one step up from block i: before its sibling, or else last under its parent's.
func (d *Doc) Above(i int) (Place, bool) {
	if prev := d.siblingBefore(i); prev >= 0 {
		return Place{Before, prev}, true
	}
	parent := d.Blocks[i].Parent
	if parent < 0 {
		return Place{}, false
	}
	if prev := d.siblingBefore(parent); d.isItem(prev) && d.isItem(parent) {
		return Place{Under, prev}, true
	}
	return Place{Before, parent}, true
}

// Below returns the place one step down from block i: after its sibling, or else first under its parent's.
func (d *Doc) Below(i int) (Place, bool) {
	b := d.Blocks[i]
	next, last := b.End, b.End == len(d.Blocks)
	switch {
	case !last && (d.Blocks[next].Parent == b.Parent || d.Blocks[next].Kind == Heading):
		return Place{After, next}, true
	case d.isItem(next) && d.Blocks[next].End > next+1:
		return Place{Before, next + 1}, true
	case d.isItem(next):
		return Place{Under, next}, true
	}
	return Place{After, b.Parent}, d.isItem(b.Parent)
}

// Move takes block i and its descendants to another place, and returns the block's new index.
func (d *Doc) Move(i int, to Place) (*Doc, int, error) {
	if to.Block >= i && to.Block < d.Blocks[i].End {
		return nil, 0, errors.New("a block cannot be moved to itself or to a block under it")
	}
	copied, err := d.Copy(d, i, to)
	if err != nil {
		return nil, 0, err
	}
	at := copied.At
	if at <= i {
		i += copied.Added
	} else {
		at -= copied.Added
	}
	cut, err := copied.Doc.Cut(i)
	if err != nil {
		return nil, 0, err
	}
	return cut.Doc, at, nil
}

// Cut is Delete for a block that goes elsewhere: it leaves no gap in a numbered list, and no blank line at an end of the page.
func (d *Doc) Cut(i int) (Edit, error) {
	edit, err := d.Delete(i)
	if err != nil {
		return Edit{}, err
	}
	b, source := d.Blocks[i], edit.Doc.Source
	if b.start == 0 {
		source = strings.TrimPrefix(source, d.eol)
	}
	if b.End == len(d.Blocks) && strings.HasSuffix(source, d.eol+d.eol) {
		source = strings.TrimSuffix(source, d.eol)
	}
	edit.Doc, err = expect(source, edit.Doc.Blocks)
	if err == nil && d.isNumbered(i) && d.isNumbered(d.siblingAfter(i)) {
		edit.Doc = edit.Doc.remark(i, b.Marker).countOn(i)
	}
	return edit, err
}

// Copy inserts the lines of from's block i and of its descendants. Only their indentation and the block's marker change.
func (d *Doc) Copy(from *Doc, i int, to Place) (Edit, error) {
	b := from.Blocks[i]
	at, depth, indent, err := d.locate(to, b.Kind)
	if err != nil {
		return Edit{}, err
	}
	old := b.indent
	if b.Kind == Prose {
		old = b.pad // what goes beyond it is part of the text
	}
	lines := strings.Split(lineEnds.Replace(from.Source[b.start:from.Blocks[b.End-1].end]), "\n")
	for n, line := range lines {
		if strings.Trim(line, blanks) != "" && indent != old {
			lines[n] = indent + unindent(line, width(old))
		}
	}
	doc := Parse(d.splice(at, strings.Join(lines, d.eol), b.Kind, to))

	moved := slices.Clone(from.Blocks[i:b.End])
	if b.Kind == Heading && at < len(doc.Blocks) {
		depth = doc.Blocks[at].Depth // its level decides
	}
	for n := range moved {
		moved[n].Depth += depth - b.Depth
	}
	if doc.mustBe(slices.Concat(d.Blocks[:at], moved, d.Blocks[at:])) != nil {
		return Edit{}, fmt.Errorf("%w, so the block cannot go there", ErrShape)
	}
	return Edit{Doc: doc.joinList(at), At: at, Added: len(moved)}, nil
}

// locate returns the index, depth and indentation that a block of some kind gets at a place.
func (d *Doc) locate(to Place, kind Kind) (at, depth int, indent string, err error) {
	if to.Block < 0 {
		at = len(d.Blocks)
		return at, d.sectionDepth(at), "", nil
	}
	b := d.Blocks[to.Block]
	if indent = b.indent; b.Kind != Item {
		indent = b.pad
	}
	switch {
	case to.Side == Before && b.Kind == Heading:
		return to.Block, d.sectionDepth(to.Block), "", nil
	case to.Side == Before:
		return to.Block, b.Depth, indent, nil
	case to.Side != After && to.Side != Under:
		return 0, 0, "", fmt.Errorf("%q is not one of before, after, under", to.Side)
	case b.Kind == Heading && kind != Heading:
		for at = to.Block + 1; to.Side == Under && at < b.End && d.Blocks[at].Kind != Heading; {
			at++
		}
		return at, b.Depth + 1, "", nil
	case to.Side == After || b.Kind == Heading:
		return b.End, b.Depth, indent, nil
	case b.Kind == Prose:
		return 0, 0, "", errors.New("a paragraph cannot have children")
	}
	indent, _ = d.childStyle(to.Block)
	return b.End, b.Depth + 1, indent, nil
}

// sectionDepth returns the depth of an unindented item that is put before block at.
func (d *Doc) sectionDepth(at int) int {
	for i := at - 1; i >= 0; i = d.Blocks[i].Parent {
		if d.Blocks[i].Kind == Heading {
			return d.Blocks[i].Depth + 1
		}
	}
	return 0
}

// splice returns the source with text before block at. Only the items of a tight list go without a blank line between them.
func (d *Doc) splice(at int, text string, kind Kind, to Place) string {
	gap := func(neighbour int) string {
		if kind == Item && d.isItem(neighbour) && (to.Side == Under || !d.isLoose(to.Block)) {
			return d.eol
		}
		return d.eol + d.eol
	}
	aboveBlock := to.Side == Before && d.Blocks[at].Kind != Heading
	opensList := to.Side == After && !d.isItem(at-1) && d.isItem(at)
	switch {
	case len(d.Blocks) == 0:
		if s := strings.TrimPrefix(d.Source, bom); s != "" && !strings.HasSuffix(s, d.eol) {
			text = d.eol + text
		}
		return d.Source + text + d.eol
	case at == 0 || aboveBlock || opensList:
		start := d.Blocks[at].start
		if at > 0 && (kind != Item || !d.isItem(at)) && !d.followsBlank(at) {
			text = d.eol + text
		}
		return d.Source[:start] + text + gap(at) + d.Source[start:]
	}
	end := d.Blocks[at-1].end
	if at < len(d.Blocks) && !d.followsBlank(at) && (kind != Item || d.Blocks[at].Kind == Prose) {
		text += d.eol
	}
	return d.Source[:end] + gap(at-1) + text + d.Source[end:]
}

func (d *Doc) followsBlank(i int) bool {
	_, next := lineAt(d.Source, d.Blocks[i-1].end)
	return next < d.Blocks[i].start
}

// isLoose reports whether a blank line parts item i from the item beside it.
func (d *Doc) isLoose(i int) bool {
	if !d.isItem(i) {
		return false
	}
	if next := d.siblingAfter(i); d.isItem(next) {
		return d.followsBlank(next)
	}
	return d.isItem(d.siblingBefore(i)) && d.followsBlank(i)
}

// joinList gives item i the bullet of the list that it has come into, or its number there.
func (d *Doc) joinList(i int) *Doc {
	prev, next := d.siblingBefore(i), d.siblingAfter(i)
	switch {
	case !d.isItem(i):
		return d
	case d.isItem(prev):
		return d.remark(i, nextMarker(d.Blocks[prev].Marker, "", d.isNumbered(prev))).countOn(i)
	case d.isItem(next):
		return d.remark(i, d.Blocks[next].Marker).countOn(i)
	}
	return d.renumber(i)
}

// countOn numbers the items that follow item i in its list.
func (d *Doc) countOn(i int) *Doc {
	for next := d.siblingAfter(i); d.isNumbered(i) && d.isNumbered(next); i, next = next, d.siblingAfter(next) {
		d = d.renumber(next)
	}
	return d
}
