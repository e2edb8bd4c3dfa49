package notes

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/intently/intently/examples/outliner/internal/outline"
)

// A Page is a Markdown file as it was at one time.
type Page struct {
	Name     string // the path without its extension: "Projects/Garden"
	Path     string
	Modified time.Time
	Doc      *outline.Doc
	Err      error // why the file could not be read; Doc is empty then

	ids []string // of Doc.Blocks
}

// A Block is a block of a Page.
type Block struct {
	outline.Block
	ID    string
	Page  *Page
	Index int // in Page.Doc.Blocks
}

// Block returns the page's i-th block.
func (p *Page) Block(i int) Block {
	return Block{Block: p.Doc.Blocks[i], ID: p.ids[i], Page: p, Index: i}
}

// Blocks returns all the page's blocks, in order.
func (p *Page) Blocks() []Block { return p.span(0, len(p.ids)) }

// Subtree returns b and its descendants.
func (b Block) Subtree() []Block { return b.Page.span(b.Index, b.End) }

// Revision changes when the block's id, depth or text does.
func (b Block) Revision() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", b.ID, b.Depth, b.Text))
	return hex.EncodeToString(sum[:8])
}

// Under returns the revisions of the block's descendants, in order.
func (b Block) Under() []string {
	var revisions []string
	for _, descendant := range b.Subtree()[1:] {
		revisions = append(revisions, descendant.Revision())
	}
	return revisions
}

// Ancestors returns the blocks around b, outermost first.
func (b Block) Ancestors() []Block {
	var blocks []Block
	for b.Parent >= 0 {
		b = b.Page.Block(b.Parent)
		blocks = append(blocks, b)
	}
	slices.Reverse(blocks)
	return blocks
}

var markup = strings.NewReplacer("[ ] ", "", "[x] ", "", "**", "", "[[", "", "]]", "", "`", "")

// Summary returns the start of the block's first line, without the commonest markup.
func (b Block) Summary() string {
	line, _, _ := strings.Cut(b.Text, "\n")
	return shorten(line)
}

// Excerpt is Summary, from shortly before the first word of a query.
func (b Block) Excerpt(query string) string {
	const lead = 2 // words
	first, _, _ := strings.Cut(strings.TrimSpace(query), " ")
	words := strings.Fields(markup.Replace(b.Text))
	if at := slices.IndexFunc(words, Matcher(first)); at > lead {
		return "…" + shorten(strings.Join(words[at-lead:], " "))
	}
	return shorten(strings.Join(words, " "))
}

func shorten(line string) string {
	const most = 80
	line = markup.Replace(line)
	if short := fmt.Sprintf("%.*s", most, line); short != line {
		return short + "…"
	}
	return line
}

func (p *Page) span(from, to int) []Block {
	blocks := make([]Block, 0, to-from)
	for i := from; i < to; i++ {
		blocks = append(blocks, p.Block(i))
	}
	return blocks
}

// A Snapshot is all the pages at one time. It is never changed.
type Snapshot struct {
	Version int     // grows with each change
	Pages   []*Page // by name

	byName map[string][]*Page // by folded name and path
	byBase map[string][]*Page // by the folded last part of the name
	byID   map[string][]place // more than one if an anchor was copied to another page
}

type place struct {
	page  *Page
	index int
}

func newSnapshot(version int, pages []*Page) *Snapshot {
	slices.SortFunc(pages, func(a, b *Page) int {
		return cmp.Or(cmp.Compare(fold(a.Name), fold(b.Name)), cmp.Compare(a.Path, b.Path))
	})
	s := &Snapshot{Version: version, Pages: pages, byName: map[string][]*Page{}, byBase: map[string][]*Page{}, byID: map[string][]place{}}
	for _, p := range pages {
		name, file := fold(p.Name), fold(p.Path)
		s.byName[name] = append(s.byName[name], p)
		s.byName[file] = append(s.byName[file], p)
		s.byBase[path.Base(name)] = append(s.byBase[path.Base(name)], p)
		for i, id := range p.ids {
			s.byID[id] = append(s.byID[id], place{p, i})
		}
	}
	return s
}

// Named returns the pages that have a name or path, in any letter case, or else those whose name ends in it.
func (s *Snapshot) Named(name string) []*Page {
	name = strings.TrimPrefix(strings.TrimSpace(name), "/")
	if found := s.byName[fold(name)]; len(found) > 0 {
		return found
	}
	return s.byBase[fold(PageName(name))]
}

// Address returns the page's name, or its path if "Plan.md" stands beside "Plan.markdown".
func (s *Snapshot) Address(p *Page) string {
	if found, _ := s.Page(p.Name); found != p {
		return p.Path
	}
	return p.Name
}

// Page returns the one page that a name means.
func (s *Snapshot) Page(name string) (*Page, error) {
	name = strings.TrimPrefix(strings.TrimSpace(name), "/")
	found := s.Named(name)
	var paths []string
	for _, p := range found {
		if len(found) == 1 || p.Path == name || p.Path == name+".md" {
			return p, nil
		}
		paths = append(paths, p.Path)
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%w: there is no page %q", ErrNotFound, name)
	}
	return nil, fmt.Errorf("%w: %q could be any of %q", ErrInvalid, name, paths)
}

// Block finds a block by its id, or by "Page#^id" where several pages have that anchor.
func (s *Snapshot) Block(id string) (Block, error) {
	page, anchor, qualified := strings.Cut(strings.Trim(id, " ()[]"), "#^")
	if !qualified {
		anchor = strings.TrimPrefix(page, "^")
	}
	found := s.byID[anchor]
	if len(found) > 1 && qualified {
		p, _ := s.Page(page)
		found = slices.DeleteFunc(slices.Clone(found), func(at place) bool { return at.page != p })
	}
	switch len(found) {
	case 0:
		return Block{}, fmt.Errorf("%w: there is no block %q", ErrNotFound, id)
	case 1:
		return found[0].page.Block(found[0].index), nil
	}
	return Block{}, fmt.Errorf("%w: several pages have the anchor ^%s; say which, as in %q", ErrInvalid, anchor, found[0].page.Name+"#^"+anchor)
}

// All yields every block of every page.
func (s *Snapshot) All() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for _, p := range s.Pages {
			for i := range p.ids {
				if !yield(p.Block(i)) {
					return
				}
			}
		}
	}
}

// Matcher returns a test for whether a text holds all the words of query, in any letter case.
func Matcher(query string) func(text string) bool {
	words := strings.Fields(fold(query))
	return func(text string) bool {
		text = fold(text)
		return !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(text, w) })
	}
}

// References returns the blocks that refer to target.
func (s *Snapshot) References(target Block) []Block {
	var blocks []Block
	for b := range s.All() {
		if !strings.Contains(b.Text, target.ID) {
			continue
		}
		if slices.ContainsFunc(s.referredTo(b.Text), func(to Block) bool { return to.ID == target.ID && to.Page.Path == target.Page.Path }) {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

var (
	reference = regexp.MustCompile(`\(\(([A-Za-z0-9-]+)\)\)|\[\[([^\[\]|#\n]*#\^[A-Za-z0-9-]+)(?:\|[^\[\]\n]*)?\]\]`)
	code      = regexp.MustCompile("(?s)```.*?```|~~~.*?~~~|`[^`\n]*`")
)

// referredTo returns the blocks that text refers to, as ((id)) or [[Page#^id]].
func (s *Snapshot) referredTo(text string) []Block {
	var blocks []Block
	for _, m := range reference.FindAllStringSubmatch(code.ReplaceAllString(text, " "), -1) {
		if b, err := s.Block(m[1] + m[2]); err == nil {
			blocks = append(blocks, b)
		}
	}
	return blocks
}
