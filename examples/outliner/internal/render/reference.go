package render

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/intently/intently/examples/outliner/internal/notes"
)

// referenceParser reads [[Page]], [[Page|label]], [[Page#^id]] and ((id)).
type referenceParser struct{}

var (
	pageReference  = regexp.MustCompile(`^\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\]`)
	blockReference = regexp.MustCompile(`^\(\(([A-Za-z0-9-]+)\)\)`)
)

func (referenceParser) Trigger() []byte { return []byte{'[', '('} }

func (referenceParser) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	pages := pc.Get(snapshotKey).(*notes.Snapshot)
	line, _ := reader.PeekLine()
	if m := blockReference.FindSubmatch(line); m != nil {
		b, err := pages.Block(string(m[1]))
		if err != nil {
			return nil
		}
		reader.Advance(len(m[0]))
		return blockLink(b, "")
	}
	m := pageReference.FindSubmatch(line)
	if m == nil {
		return nil
	}
	reader.Advance(len(m[0]))
	target, label := string(m[1]), string(m[2])
	if strings.Contains(target, "#^") {
		if b, err := pages.Block(target); err == nil {
			return blockLink(b, label)
		}
	}
	name, _, _ := strings.Cut(target, "#")
	for _, name := range []string{target, name} { // "C# tips" is a name, "Tips#Loops" a heading in one
		if p, err := pages.Page(name); err == nil {
			return newLink("#/"+escapePath(pages.Address(p)), cmp.Or(label, target), "")
		}
		if len(pages.Named(name)) > 1 { // the app offers the choice
			return newLink("#/"+escapePath(name), cmp.Or(label, target), "")
		}
	}
	return newLink("#/"+escapePath(name), cmp.Or(label, target), "missing")
}

func blockLink(b notes.Block, label string) ast.Node {
	return newLink("#/"+escapePath(b.Page.Name)+"?"+b.ID, cmp.Or(label, b.Summary(), b.ID), "quote")
}
