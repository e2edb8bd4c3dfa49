package notes

import (
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/intently/intently/examples/outliner/internal/outline"
)

// link matches code, which holds no links, or the target of [[Page|label]], or that of [label](file.md).
var link = regexp.MustCompile(code.String() + `|\[\[([^\[\]|\n]+)(?:\|[^\[\]\n]*)?\]\]|\]\((<[^<>\n]+>|[^\s()]+)(?: "[^"\n]*")?\)`)

// A renaming is a file's move, with the pages before and after it.
type renaming struct {
	store         *Store
	from, to      string
	before, after *Snapshot
}

// relink plans the edits after which each link leads where it did before a file was moved.
func (s *Store) relink(from, to string) (plans []*Plan) {
	r := renaming{store: s, from: from, to: to, before: s.Snapshot()}
	pages := slices.Clone(r.before.Pages)
	for i, p := range pages {
		if p.Path == from {
			pages[i] = &Page{Name: PageName(to), Path: to}
		}
	}
	r.after = newSnapshot(0, pages)
	for _, p := range r.before.Pages {
		if text := r.rewrite(p); text != p.Doc.Source {
			plan := &Plan{Action: Edit, Path: p.Path, Before: p.Doc.Source, After: text}
			if len(outline.Parse(text).Blocks) == len(p.ids) {
				plan.ids = p.ids
			}
			plans = append(plans, plan)
		}
	}
	return plans
}

func (r renaming) moved(file string) string {
	if file == r.from {
		return r.to
	}
	return file
}

func (r renaming) rewrite(p *Page) string {
	var out strings.Builder
	source, at := p.Doc.Source, 0
	for _, m := range link.FindAllStringSubmatchIndex(source, -1) {
		if start, end := m[2], m[3]; start >= 0 {
			out.WriteString(source[at:start] + r.pageLink(source[start:end]))
			at = end
		} else if start, end := m[4], m[5]; start >= 0 {
			out.WriteString(source[at:start] + r.fileLink(source[start:end], p.Path))
			at = end
		}
	}
	return out.String() + source[at:]
}

// pageLink keeps a short name short, as long as it names one page.
func (r renaming) pageLink(target string) string {
	name := target
	if len(r.before.Named(name)) == 0 { // "C# tips" is a name, "Tips#Loops" a heading in one
		name, _, _ = strings.Cut(target, "#")
	}
	old, err := r.before.Page(name)
	if err != nil {
		return target
	}
	file := r.moved(old.Path)
	names := []string{name, PageName(file), file}
	if !strings.Contains(name, "/") {
		names = slices.Insert(names, 1, path.Base(PageName(file)))
	}
	for _, now := range names {
		if p, err := r.after.Page(now); err == nil && p.Path == file {
			return now + target[len(name):]
		}
	}
	return target
}

// fileLink mends a relative link whose file or whose page has moved.
func (r renaming) fileLink(target, page string) string {
	u, err := url.Parse(strings.Trim(target, "<>"))
	if err != nil || u.Scheme != "" || u.Host != "" || u.Path == "" {
		return target
	}
	folder, newFolder := path.Dir(page), path.Dir(r.moved(page))
	if path.IsAbs(u.Path) {
		folder, newFolder = ".", "."
	}
	old := path.Join(folder, u.Path)
	if path.Join(newFolder, u.Path) == r.moved(old) {
		return target
	}
	relative, err := filepath.Rel(path.Dir(r.moved(page)), r.moved(old))
	if _, missing := r.store.statFile(old); err != nil || missing != nil {
		return target
	}
	u.Path = filepath.ToSlash(relative)
	return u.String()
}
