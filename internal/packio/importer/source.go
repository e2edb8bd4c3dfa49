package importer

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/intently/intently/internal/packio/datafile"
)

// The limits on a folder or a zip. They count the files that might be read.
const (
	MaxFiles = 50_000
	MaxBytes = 256 << 20
	// maxNodes bounds memory, since files that refer to each other are held together.
	maxNodes = 2 * datafile.MaxNodes
)

// A Failure says why nothing could be imported.
type Failure struct{ Notes []Note }

func (f *Failure) Error() string { return f.Notes[0].Message }

func fail(file string, err error) *Failure {
	line, message := datafile.Explain(err)
	return &Failure{Notes: []Note{{File: file, Line: line, Message: message}}}
}

// A file has either a root or a table.
type file struct {
	name  string
	root  *node
	table *datafile.Table
}

// A format is one tool's files.
type format struct {
	name string
	// holds reports whether the file has intents or examples of this format,
	// and helps whether it has something else that the reader uses.
	holds, helps func(file) bool
	read         func(*Bot, []file)
}

// formats is in order of preference, for a folder that holds several.
func formats() []format {
	never := func(file) bool { return false }
	return []format{
		{"Dialogflow ES", isDialogflowIntent, isDialogflowPart, readDialogflow},
		{"Rasa", isRasaNLU, isRasaPart, readRasa},
		{"hassil", isHassil, isHassilPart, readHassil},
		{"Alexa", isAlexa, never, readAlexa},
		{"LUIS", isLUIS, never, readLUIS},
		{"CLU", isCLU, never, readCLU},
		{"Snips", isSnips, never, readSnips},
		{"table", func(f file) bool { return f.table != nil }, never, readTables},
	}
}

// Read detects the format of a file, a folder or a zip, and converts it. The
// error is a *Failure, unless root can't be opened at all.
// The language, which may be empty, chooses among those of Home Assistant, and is
// that of a source which names none.
func Read(fsys fs.FS, root, language string) (*Bot, error) {
	if language != "" && !datafile.IsLocale(language) {
		return nil, fail(root, fmt.Errorf("%.40q is not a language such as de or pt-BR", language))
	}
	if checkout, own, ok := checkoutOf(fsys, root); ok {
		root, language = checkout, own
	}
	s := &source{language: language}
	if err := s.gather(fsys, root, ""); err != nil {
		return nil, err
	}
	known := formats()
	i := slices.IndexFunc(known, func(f format) bool { return slices.ContainsFunc(s.files, f.holds) })
	if i < 0 {
		return nil, s.explain(root)
	}
	chosen := known[i]
	b := newBot(chosen.name)
	b.Notes, b.assumed = s.unread, language
	var files []file
	for _, f := range s.files {
		if chosen.holds(f) || chosen.helps(f) {
			files = append(files, f)
		} else if i := slices.IndexFunc(known, func(other format) bool { return other.holds(f) }); i >= 0 {
			b.file = f.name
			b.note(nil, "left out, since it is in another format (%s); import it by itself", known[i].name)
		} else if advice := otherTool(f); advice != "" {
			b.file = f.name
			b.note(nil, "left out: %s", advice)
		}
	}
	chosen.read(b, files)
	b.finish(root)
	if len(b.Intents)+len(b.Entities) == 0 {
		return nil, &Failure{Notes: append(b.Notes, Note{File: root, Message: "there are no intents to import"})}
	}
	return b, nil
}

// A source is the files that were parsed, and those that couldn't be.
type source struct {
	files        []file
	unread       []Note
	bytes, nodes int
	language     string
}

// gather reads root. The prefix is the name of the zip that fsys is, if any.
func (s *source) gather(fsys fs.FS, root, prefix string) error {
	names, folder, err := datafile.Files(fsys, root, ".json", ".jsonc", ".yaml", ".yml", ".csv", ".tsv", ".lu")
	if err != nil {
		return err
	}
	whole := cmp.Or(prefix, root)
	if names, err = oneLanguage(names, s.language); err != nil {
		return fail(whole, err)
	}
	if len(names) > MaxFiles {
		return fail(whole, fmt.Errorf("there are more than %d files; import a part at a time", MaxFiles))
	}
	for _, name := range names {
		data, err := datafile.ReadFile(fsys, name)
		if !folder && err != nil {
			return fail(name, err)
		}
		if !folder && bytes.HasPrefix(data, []byte("PK\x03\x04")) {
			return s.unzip(name, data)
		}
		if s.bytes += len(data); s.bytes > MaxBytes {
			return fail(whole, errTooMuch)
		}
		f := file{name: path.Join(prefix, name)}
		if err == nil {
			err = f.parse(data)
		}
		switch {
		case err == nil:
			s.files = append(s.files, f)
		case !folder:
			return fail(name, err)
		default:
			note := fail(f.name, err).Notes[0]
			note.Message = "left the file out: " + note.Message
			s.unread = append(s.unread, note)
		}
		if s.nodes += f.size(); s.nodes > maxNodes {
			return fail(whole, fmt.Errorf("the files hold more than %d values; import a part at a time", maxNodes))
		}
	}
	return nil
}

var errTooMuch = fmt.Errorf("the files hold more than %d MiB; import a part at a time", MaxBytes>>20)

// unzip reads an archive in memory: nothing is written, so no name in it can do harm.
func (s *source) unzip(name string, data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return fail(name, fmt.Errorf("the archive is damaged: %w", err))
	}
	if len(archive.File) > MaxFiles {
		return fail(name, fmt.Errorf("the archive holds more than %d files", MaxFiles))
	}
	// The reader fails on an entry that is larger than it says, so the sizes can be trusted.
	var size uint64
	for _, f := range archive.File {
		if size += min(f.UncompressedSize64, MaxBytes+1); size > MaxBytes {
			return fail(name, errTooMuch)
		}
		if len(f.Name) > 1024 || strings.Count(f.Name, "/")+strings.Count(f.Name, `\`) > datafile.MaxDepth {
			return fail(name, fmt.Errorf("the archive holds a path that is too long or too deep: %.60q", f.Name))
		}
		if f.Name == "xl/workbook.xml" {
			return fail(name, errors.New("this is an Excel workbook; save the sheet as CSV UTF-8"))
		}
	}
	err = s.gather(archive, ".", name)
	if _, ok := errors.AsType[*Failure](err); err != nil && !ok {
		return fail(name, fmt.Errorf("the archive is damaged: %w", err))
	}
	return err
}

func (f *file) parse(data []byte) error {
	text, err := datafile.Text(data)
	if err != nil {
		return err
	}
	switch datafile.Ext(f.name) {
	case ".csv", ".tsv":
		f.table, err = datafile.ReadTable(text)
	case ".json", ".jsonc":
		f.root, err = datafile.Parse(f.name, text)
	case ".yaml", ".yml":
		if f.root, err = datafile.Parse(f.name, text); err != nil { // Snips has several documents in a file
			if f.root, _ = datafile.YAMLDocuments(text); isSnips(*f) {
				err = nil
			}
		}
	case ".lu":
		err = errLU
	case ".md":
		err = errMarkdown
	default:
		f.root, err = datafile.Parse(f.name, text)
		if !slices.ContainsFunc(formats(), func(known format) bool { return known.holds(*f) }) && !datafile.LooksLikeJSON(text) {
			f.root = nil
			f.table, err = datafile.ReadTable(text)
		}
	}
	return err
}

func (f *file) size() int {
	if f.table != nil {
		return len(f.table.Rows) * max(len(f.table.Header.Cells), 2)
	}
	return count(f.root)
}

func count(n *node) int {
	if n == nil {
		return 0
	}
	total := 1
	for _, item := range n.Items {
		total += count(item)
	}
	return total
}
